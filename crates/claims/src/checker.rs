//! The front door: one essay's names, values and budget.

use crate::{
    evaluate::{Evaluator, Function, Meaning, broken},
    fault::{Fault, Result, Span},
    figures::depict,
    functions,
    object::{Figure, Object},
    prose::{self, Context, Findings, Prose, Setting},
    reasons::refute,
    solver::{Drawn, HasSolver, Solver},
};
use std::sync::Arc;
use upstar_grammar::{
    expression::{Argument, KEYWORDS, Node, parse},
    names::{CONSTANTS, Names},
};
use upstar_solver::{
    Limits, Notation, Position, Rules,
    syntax::{Kind, Mode, lex},
};

/// Evaluates expressions and judges claims, remembering names and values as it goes.
pub struct Checker {
    evaluator: Evaluator,
    context: Context,
}

/// What an expression comes to.
#[derive(Clone, Debug)]
pub struct Answer {
    /// One line of ASCII that reads back as the same thing.
    pub text: String,
    /// For a false claim, why it is false.
    pub refutation: Option<Vec<String>>,
    /// For a position, its value, if that is quickly found.
    pub value: Option<String>,
}

impl Checker {
    /// A checker with no names, which may do `limits.work` in all.
    pub fn new(limits: Limits) -> Checker {
        Checker { context: Context::new(limits.work), evaluator: Evaluator::new(Solver::new(limits)) }
    }

    /// The names of the built-in rulesets.
    pub fn rulesets() -> impl Iterator<Item = &'static str> {
        Position::rulesets()
    }

    /// The signatures of the built-in functions, in order.
    pub fn functions() -> Vec<&'static str> {
        functions::signatures()
    }

    /// Starts the budget afresh.
    pub fn renew(&mut self) {
        let solver = &mut self.evaluator.solver;
        solver.store.allow(solver.budget);
        self.context.caption_work = solver.budget;
    }

    /// Goes back to the top of the essay, with every name and value kept: a fresh budget, and no figure shown.
    pub fn rewind(&mut self) {
        self.renew();
        self.context = Context::new(self.evaluator.solver.budget);
    }

    /// Evaluates one expression.
    pub fn answer(&mut self, text: &str) -> Result<Answer> {
        self.evaluator.solver.begin();
        let expr = parse(text, Mode::Plain)?;
        let object = self.evaluator.evaluate(&expr)?;
        let refutation =
            matches!(object, Object::Truth(false)).then(|| refute(&mut self.evaluator, &expr).notes);
        let value = |solver: &mut Solver| {
            let value = solver.value(&object).ok()?;
            solver.store.print_within(value, Notation::Ascii, 400).ok()
        };
        let solver = &mut self.evaluator.solver;
        let value = matches!(object, Object::Position(_)).then(|| solver.aside(1_000_000, value)).flatten();
        Ok(Answer { text: solver.spell(&object, Notation::Ascii)?, refutation, value })
    }

    /// Whether `line` has the shape of a definition whose name is still free, and shadows nothing.
    pub fn is_definition(&self, line: &str) -> bool {
        head(line).is_ok_and(|(name, _, parameters, _)| {
            let is_builtin = if parameters.is_some() {
                functions::exists(&name)
            } else {
                CONSTANTS.contains(&name.as_str())
            };
            !is_builtin && self.check_name(&name).is_ok()
        })
    }

    /// Reads `name = expression`, or `name(a, b) = expression` for a function.
    pub fn define(&mut self, line: &str) -> Result<()> {
        let (name, span, parameters, start) = head(line)?;
        self.check_name(&name).map_err(|fault| fault.at(&span))?;
        let meaning = |evaluator: &mut Evaluator| {
            let body = parse(&line[start..], Mode::Plain)?;
            let Some(parameters) = parameters else {
                return Ok(Meaning::Thing(
                    evaluator.evaluate(&body)?,
                    evaluator.scope.source(&body, Vec::new()),
                ));
            };
            // Any circle of calls has one to a function that was not yet defined.
            let is_later = |other: &String| {
                *other == name || !evaluator.scope.is_bound(other) && !functions::exists(other)
            };
            let is_recursive = body.has(&|node| matches!(node, Node::Call(other, _) if is_later(other)));
            Ok(Meaning::Function(Arc::new(Function { parameters, body, is_recursive })))
        };
        self.evaluator.solver.begin();
        let (meaning, result) = match meaning(&mut self.evaluator) {
            Ok(meaning) => (meaning, Ok(())),
            Err::<_, Box<Fault>>(fault) => (Meaning::Broken, Err(fault.inside(&(start..line.len())))),
        };
        // What the referee could not vouch for in a definition, it cannot vouch for in a use.
        self.evaluator.solver.opinion.remember(&name);
        if functions::exists(&name) || CONSTANTS.contains(&name.as_str()) {
            self.evaluator.forget_answers();
        }
        self.evaluator.scope.set(&name, Some(meaning));
        result
    }

    /// Reads the text of a `rules` fence, and makes `name` a ruleset for [`Checker::board`] and a function.
    ///
    /// A fault in the text has its place there, and one in the name has none.
    pub fn define_rules(&mut self, name: &str, text: &str) -> Result<()> {
        if name.is_empty() || name.contains(' ') {
            return Err(Fault::unreadable("a `rules` fence needs one name for its game")
                .hint("start it like ```rules jumps"));
        }
        self.check_name(name)?;
        self.evaluator.scope.set(name, Some(Meaning::Broken));
        self.evaluator.solver.store.spend(20_000)?;
        self.evaluator.solver.rules.insert(name.to_string(), Rules::parse(name, text)?);
        self.evaluator.scope.set(name, Some(Meaning::Rules));
        Ok(())
    }

    /// Takes away the meaning that the author gave `name`.
    pub fn forget(&mut self, name: &str) {
        self.evaluator.scope.set(name, None);
        self.evaluator.forget_answers();
    }

    /// The names that [`Checker::define_rules`] has given.
    pub fn own_rulesets(&self) -> Vec<String> {
        self.evaluator.solver.rules.keys().cloned().collect()
    }

    /// Gives `name` to what `figure` is of. With no figure, later uses of the name are not faults again.
    pub fn name(&mut self, name: &str, figure: Option<&Figure>) -> Result<()> {
        self.check_name(name)?;
        let subject = figure.and_then(|figure| figure.subject.clone());
        self.evaluator
            .scope
            .set(name, Some(subject.map_or(Meaning::Broken, |s| Meaning::Thing(s.object, s.source))));
        Ok(())
    }

    /// As [`Checker::define`], but as a calculator should: a name may be bound again, and a fault binds nothing.
    pub fn redefine(&mut self, line: &str) -> Result<()> {
        let name = head(line)?.0;
        let old = self.evaluator.scope.set(&name, None);
        self.evaluator.forget_answers();
        self.define(line).inspect_err(|_| drop(self.evaluator.scope.set(&name, old)))
    }

    fn check_name(&self, name: &str) -> Result<()> {
        let is_word =
            matches!(&lex(name, Mode::Plain)[..], [token] if token.kind == Kind::Name(name.to_string()));
        if !is_word || name.starts_with('\\') {
            let hint = "a name is a letter and then letters, digits or `_`; `v`, `vv` and `v2` are values";
            Err(Fault::unreadable(format!("`{name}` cannot be a name")).hint(hint))
        } else if KEYWORDS.contains(&name) {
            Err(Fault::unreadable(format!("`{name}` already has a meaning in the language"))
                .hint("choose another name"))
        } else if self.evaluator.scope.is_bound(name) {
            Err(Fault::unreadable(format!("`{name}` is bound twice"))
                .hint("a name is bound once in an essay: choose another"))
        } else {
            Ok(())
        }
    }

    /// The figure of an expression: a figure, a game, or a list of games.
    pub fn figure(&mut self, text: &str) -> Result<Figure> {
        self.evaluator.solver.begin();
        let expr = parse(text, Mode::Plain)?;
        let object = self.evaluator.evaluate(&expr)?;
        depict(&mut self.evaluator.solver, &object, &[]).map_err(|fault| fault.within(&expr.span))
    }

    /// The figure of a board in a fence, with `flags` such as `coordinates` turned on.
    pub fn board(&mut self, ruleset: &str, text: &str, flags: &[&str]) -> Result<Figure> {
        self.evaluator.solver.begin();
        if let Some(Meaning::Broken) =
            self.evaluator.scope.get(ruleset).filter(|_| !functions::exists(ruleset))
        {
            return Err(broken(ruleset));
        }
        let position = self.evaluator.parse_board(ruleset, text)?;
        depict(&mut self.evaluator.solver, &Object::Position(position), flags)
    }

    /// Makes `figure` the subject of captions and of `(?)`. `None` stands for one that had a fault.
    pub fn show(&mut self, figure: Option<&Figure>) {
        self.context.show(&mut self.evaluator.solver, figure);
    }

    /// The positions first drawn since this was last called.
    pub fn take_drawn(&mut self) -> Vec<Drawn> {
        std::mem::take(&mut self.evaluator.solver.audits.drawn)
    }

    /// The work done so far, on every budget.
    pub fn spent(&self) -> u64 {
        self.evaluator.solver.store.spent()
    }

    /// How many positions audits have visited.
    pub fn positions_walked(&self) -> usize {
        self.evaluator.solver.audits.positions_walked
    }

    /// Judges every claim in `prose`, and says which of its words are not checked.
    pub fn judge(&mut self, prose: &Prose, setting: Setting) -> Findings {
        prose::judge(&mut self.evaluator, &mut self.context, prose, setting)
    }

    /// Where `prose` says something of the figure last shown, unchecked, just as a caption would.
    pub fn reads_as_caption(&mut self, prose: &Prose) -> Option<Span> {
        prose::reads_as_caption(&self.evaluator.scope, prose)
    }
}

/// A definition's name and its span, its parameters, and where its expression starts.
fn head(line: &str) -> Result<(String, Span, Option<Vec<String>>, usize)> {
    let malformed = || Fault::unreadable("expected a definition").hint("as in `five = clobber(\"xoxox\")`");
    let equals = line.find('=').filter(|&at| !line[at + 1..].starts_with('=')).ok_or_else(malformed)?;
    let name = line[..equals].split('(').next().unwrap_or_default().trim();
    let span = line.find(name).unwrap_or(0)..line.find(name).unwrap_or(0) + name.len();
    let parameters = match parse(&line[..equals], Mode::Plain).map(|head| head.node) {
        Ok(Node::Call(_, arguments)) => {
            let parameter = |(_, expr): Argument| {
                if let Node::Name(name) = expr.node { Some(name) } else { None }
            };
            Some(arguments.into_iter().map(parameter).collect::<Option<_>>().ok_or_else(malformed)?)
        }
        _ if name.is_empty() || name.len() != line[..equals].trim().len() => return Err(malformed()),
        _ => None,
    };
    Ok((name.to_string(), span, parameters, equals + 1))
}

#[cfg(test)]
mod tests {
    use super::{Checker, Meaning, Object};
    use upstar_solver::{Move, ParseError, Picture, Player, Position, Result, Ruleset, Store, Value};

    /// A heap from which only Left can take, with a shortcut that wrongly calls it zero.
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Wrong(usize);

    impl Ruleset for Wrong {
        const NAME: &str = "wrong";
        fn parse(text: &str) -> Result<Wrong, ParseError> {
            Ok(Wrong(text.len()))
        }
        fn text(&self) -> String {
            "x".repeat(self.0)
        }
        fn moves(&self, player: Player) -> Vec<Move> {
            (0..self.0).filter(|_| player == Player::Left).map(|to| Move { player, from: 0, to }).collect()
        }
        fn play(&self, chosen: Move) -> Wrong {
            Wrong(chosen.to)
        }
        fn picture(&self) -> Picture {
            Picture::Heaps(vec![self.0])
        }
        fn shortcut(&self, _: &mut Store) -> Option<Result<Value>> {
            Some(Ok(Value::ZERO))
        }
    }

    #[test]
    fn the_referee_stops_a_solver_that_is_wrong() {
        let mut checker = Checker::new(Default::default());
        checker
            .evaluator
            .scope
            .set("heap", Some(Meaning::Thing(Object::Position(Position::new(Wrong(2))), None)));
        for claim in ["heap = 0", "heap <= 0", "outcome(heap) = P", "value(heap)", "defined(value(heap))"] {
            assert!(checker.answer(claim).unwrap_err().message.contains("referee disagree"), "{claim}");
        }
    }
}
