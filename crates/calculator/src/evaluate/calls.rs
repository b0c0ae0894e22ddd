//! Calling a function: the author's own, a built-in one, or a ruleset's.

use super::memo::Key;
use super::{Evaluator, Function, Meaning, broken};
use crate::expression::{Argument, Expr, Node, parse, with_counts};
use crate::names::nearest;
use crate::{
    call::Call,
    fault::{Fault, Result, Span, Verdict},
    figures,
    functions::{self, Entry, LAZY, TABLE},
    object::Object,
    solver::{Solver, shortened},
};
use std::{ops::ControlFlow, sync::Arc};
use upstar_solver::{Notation, Position, syntax::Mode};

/// Calls of recursive functions inside one another.
const MAX_CALLS: usize = 3000;

/// `None` for a game as written, which is not worth comparing.
fn key(solver: &mut Solver, object: &Object) -> Result<Option<Key>> {
    solver.store.spend(8)?;
    Ok(match object {
        Object::Number(number) => Some(Key::Number(*number)),
        Object::Game(form) => form.as_value().map(Key::Value),
        Object::Position(position) => Some(Key::Position(position.clone())),
        Object::List(items, _) => {
            items.iter().map(|item| key(solver, item)).collect::<Result<Option<_>>>()?.map(Key::List)
        }
        Object::Text(text, Some(player)) => Some(Key::Other(format!("{player} {text}"))),
        Object::FarStar(_) | Object::Figure(_) => None,
        _ => Some(Key::Other(solver.spell(object, Notation::Ascii)?)),
    })
}

impl Evaluator {
    /// Forgets what functions have answered, since a name has a new meaning.
    pub fn forget_answers(&mut self) {
        self.calls.answers.clear();
    }

    pub(super) fn call(&mut self, name: &str, arguments: &[Argument], span: &Span) -> Result<Object> {
        let function = match self.scope.get(name) {
            Some(Meaning::Function(function)) => function.clone(),
            Some(Meaning::Rules) => {
                return self.arguments(name, arguments, false).and_then(|call| self.construct(name, &call));
            }
            Some(Meaning::Broken) if !functions::exists(name) => return Err(broken(name)),
            _ => return self.call_builtin(name, arguments, span),
        };
        let objects = self.arguments(name, arguments, false)?.objects;
        if function.parameters.len() != objects.len() {
            return Err(Fault::unreadable(format!("`{name}` has the wrong number of arguments"))
                .hint(format!("it is `{name}({})`", function.parameters.join(", "))));
        }
        let answer = if function.is_recursive {
            self.recall(name, &function, objects)
        } else {
            self.enter(&function, objects)
        };
        answer.map_err(|fault| fault.at(span))
    }

    fn enter(&mut self, function: &Function, objects: Vec<Object>) -> Result<Object> {
        let bound = function.parameters.iter().map(|name| Arc::from(name.as_str())).zip(objects).collect();
        let outer = std::mem::replace(&mut self.locals, bound);
        let result = self.evaluate(&function.body);
        self.locals = outer;
        result
    }

    fn recall(&mut self, name: &str, function: &Function, objects: Vec<Object>) -> Result<Object> {
        let keys: Option<Vec<Key>> =
            objects.iter().map(|object| key(&mut self.solver, object)).collect::<Result<_>>()?;
        let call = keys.map(|keys| (name.to_string(), keys));
        let known = call.as_ref().and_then(|call| self.calls.answers.get(call));
        if let Some(Some((answer, abstained))) = known {
            if *abstained {
                self.solver.opinion.abstain();
            }
            return Ok(answer.clone());
        }
        let is_circular = known.is_some();
        self.calls.chain.push((name.to_string(), objects.clone()));
        let answer = match is_circular || self.calls.chain.len() > MAX_CALLS {
            true => Err(self.runaway(is_circular)),
            false => self.answer(call, function, objects),
        };
        self.calls.chain.pop();
        answer
    }

    fn answer(
        &mut self,
        call: Option<(String, Vec<Key>)>,
        function: &Function,
        objects: Vec<Object>,
    ) -> Result<Object> {
        // This pays for the memory too.
        self.solver.store.spend(60)?;
        self.calls.answers.extend(call.clone().map(|call| (call, None)));
        let earlier = self.solver.opinion.take_abstention();
        // A game that is built from its own kind is kept as a value, or its form would double at each step.
        let answer = self.enter(function, objects).and_then(|answer| match answer {
            Object::Game(_) => self.solver.value(&answer).map(Object::from),
            other => Ok(other),
        });
        let abstained = self.solver.opinion.take_abstention();
        if earlier || abstained {
            self.solver.opinion.abstain();
        }
        match (call, &answer) {
            (Some(call), Ok(answer)) => {
                drop(self.calls.answers.insert(call, Some((answer.clone(), abstained))))
            }
            (Some(call), Err(_)) => drop(self.calls.answers.remove(&call)),
            _ => {}
        }
        answer
    }

    fn runaway(&mut self, is_circular: bool) -> Box<Fault> {
        let chain = &self.calls.chain;
        let mut shown: Vec<String> = Vec::new();
        for (index, (name, objects)) in chain.iter().enumerate() {
            if index < 4 || index + 2 >= chain.len() {
                let spell =
                    |object| shortened(&self.solver.spell(object, Notation::Ascii).unwrap_or_default(), 40);
                shown.push(format!("{name}({})", objects.iter().map(spell).collect::<Vec<_>>().join(", ")));
            } else if index == 4 {
                shown.push("…".into());
            }
        }
        let fault = match is_circular {
            true => Fault::past_limit(
                "this recursion comes back to a call that it is still making, so it never ends",
            ),
            false => Fault::past_limit("this recursion is past the limit of 3,000 calls inside one another"),
        };
        fault
            .note(format!("the calls are {}", shown.join(" → ")))
            .hint("give it a case that ends, as in `if n = 0 then 0 else …`")
    }

    fn arguments<'a>(
        &mut self,
        name: &str,
        arguments: &'a [Argument],
        has_options: bool,
    ) -> Result<Call<'a>> {
        let mut call = Call { objects: Vec::new(), arguments: Vec::new(), options: Vec::new() };
        for argument @ (option, expr) in arguments {
            let object = self.evaluate(expr)?;
            match option {
                Some(option) if !has_options => {
                    return Err(Fault::unreadable(format!("`{name}` has no option `{option}`"))
                        .at(&expr.span)
                        .hint("figures have options, as in `board(p, coordinates: true)`"));
                }
                Some(option) => call.options.push((option, object, &expr.span)),
                None => {
                    call.objects.push(object);
                    call.arguments.push(argument);
                }
            }
        }
        Ok(call)
    }

    pub(super) fn call_builtin(&mut self, name: &str, arguments: &[Argument], span: &Span) -> Result<Object> {
        if LAZY.contains(&name) {
            let [(None, argument)] = arguments else {
                return Err(Fault::unreadable(format!("`{name}` takes one argument"))
                    .hint("to range over two things, repeat `for`: `for a in 1..3 for b in 1..3`"));
            };
            if name != "defined" {
                return self.quantify(name, argument);
            }
            return match self.evaluate(argument) {
                Err(fault) if fault.verdict != Verdict::Undefined || fault.is_echo || fault.is_ours() => {
                    Err(fault)
                }
                result => Ok(Object::Truth(result.is_ok())),
            };
        }
        if !functions::exists(name) {
            let mut fault = Fault::unreadable(format!("there is no function named `{name}`"));
            fault.hint =
                nearest(name, self.scope.names().chain(functions::names().map(|name| -> &str { name })))
                    .map(|other| format!("did you mean `{other}`?"));
            return Err(fault.at(&(span.start..span.start + name.len())));
        }
        let call = self.arguments(name, arguments, figures::is_figure(name))?;
        let Some(Entry { builtin: (signature, body), arity, is_refereed }) = TABLE.get(name) else {
            return self.construct(name, &call);
        };
        if !(arity.0..=arity.1).contains(&call.objects.len()) {
            return Err(Fault::unreadable(format!("`{name}` has the wrong number of arguments"))
                .hint(format!("it is `{signature}`")));
        }
        if !is_refereed {
            self.solver.opinion.abstain();
        }
        let made = body(&mut self.solver, &call)?;
        self.sources.iter_mut().for_each(|sources| sources.note_call(name, &call.objects, &made));
        Ok(made)
    }

    /// A ruleset's own function: its arguments, joined, are the board's text.
    fn construct(&mut self, ruleset: &str, call: &Call) -> Result<Object> {
        let mut parts = Vec::new();
        for object in call.spread() {
            parts.push(if let Object::Text(text, _) = object {
                text.to_string()
            } else {
                let numbers =
                    object.one_or_many().iter().map(|number| Ok(self.solver.integer(number)?.to_string()));
                numbers.collect::<Result<Vec<_>>>()?.join(",")
            });
        }
        let has_heading = matches!(call.spread(), [Object::Text(..) | Object::List(..), ..]);
        let text = parts.join(if has_heading { ";" } else { "," });
        let made = self.parse_board(ruleset, &text).map(Object::Position).map_err(|mut fault| {
            // A fault points into the quotes only when they hold the board's own text.
            let literal = call.arguments.first().map(|a| &a.1).filter(|a| a.span.len() == text.len() + 2);
            fault.span = fault
                .span
                .clone()
                .zip(literal)
                .map(|(at, a)| a.span.start + 1 + at.start..a.span.start + 1 + at.end);
            fault
        })?;
        self.sources.iter_mut().for_each(|sources| sources.note_boards(&made));
        Ok(made)
    }

    /// Reads a board whose repeat counts may be names or expressions.
    pub(crate) fn parse_board(&mut self, ruleset: &str, text: &str) -> Result<Position> {
        let mut failure = None;
        let expanded = with_counts(text, |count| {
            let is_word = count.chars().all(|c| c.is_alphanumeric() || c == '_');
            if is_word && !count.starts_with(|c: char| c.is_ascii_digit()) && self.look_up(count).is_err() {
                return None;
            }
            let number = parse(count, Mode::Plain)
                .map_err(Into::into)
                .and_then(|e| self.evaluate_as(&e, Solver::natural));
            number.map_err(|fault| failure = Some(fault)).ok().map(|n| n.to_string())
        });
        if let Some(fault) = failure {
            return Err(fault.at(&(0..text.len())));
        }
        let position = self.solver.parse_board(ruleset, &expanded);
        position.map_err(|fault| if expanded == text { fault } else { fault.at(&(0..text.len())) })
    }

    /// `all`, `any`, `count` or `first` of a family or a list, stopping as soon as it can.
    fn quantify(&mut self, name: &str, argument: &Expr) -> Result<Object> {
        let (mut members, mut counted, mut decided) = (0, 0, None);
        let mut take = |member: Object| -> Result<ControlFlow<()>> {
            members += 1;
            counted += usize::from(!matches!(member, Object::Truth(false)));
            let decides = name == "first" || name != "count" && member.truth()? == (name == "any");
            decided = decides.then_some(member);
            Ok(if decides { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        if let Node::Family(family) = &argument.node {
            let _ = self.each_member(family, 0, &mut |evaluator, body| {
                take(evaluator.evaluate(body)?).map_err(|f| f.within(&body.span))
            })?;
        } else {
            let list = self.evaluate(argument)?;
            self.solver.store.spend(list.items()?.len() as u64)?;
            for item in list.items()? {
                if take(item.clone())?.is_break() {
                    break;
                }
            }
        }
        match (name, decided) {
            (_, Some(member)) => Ok(member),
            ("count", _) => Ok(Object::count(counted)),
            ("all" | "first", _) if members == 0 => {
                Err(Fault::undefined(format!("`{name}` over nothing is undefined"))
                    .hint("check the range and the `if`"))
            }
            _ => Ok(Object::Truth(name == "all")),
        }
    }
}
