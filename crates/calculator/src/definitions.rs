//! What an essay gives its calculator: names, functions, rules, boards and figures.

use crate::{
    evaluate::{Evaluator, Function, Meaning, broken},
    expression::{Argument, Expr, KEYWORDS, Node, parse},
    fault::{Fault, Result, Span},
    figures::depict,
    functions,
    names::{CONSTANTS, Names},
    object::{Figure, Object, Sources},
    solver::{Drawn, HasSolver},
};
use std::sync::Arc;
use upstar_solver::{
    Rules,
    syntax::{Kind, Mode, lex},
};

impl Evaluator {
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
        self.solver.begin();
        let (meaning, result) = match meaning(self) {
            Ok(meaning) => (meaning, Ok(())),
            Err::<_, Box<Fault>>(fault) => (Meaning::Broken, Err(fault.inside(&(start..line.len())))),
        };
        // What the referee could not vouch for in a definition, it cannot vouch for in a use.
        self.solver.opinion.remember(&name);
        if functions::exists(&name) || CONSTANTS.contains(&name.as_str()) {
            self.forget_answers();
        }
        self.scope.set(&name, Some(meaning));
        result
    }

    /// Reads the text of a `rules` fence, and makes `name` a ruleset for [`Evaluator::board`] and a function.
    ///
    /// A fault in the text has its place there, and one in the name has none.
    pub fn define_rules(&mut self, name: &str, text: &str) -> Result<()> {
        if name.is_empty() || name.contains(' ') {
            return Err(Fault::unreadable("a `rules` fence needs one name for its game")
                .hint("start it like ```rules jumps"));
        }
        self.check_name(name)?;
        self.scope.set(name, Some(Meaning::Broken));
        self.solver.store.spend(20_000)?;
        self.solver.rules.insert(name.to_string(), Rules::parse(name, text)?);
        self.solver.rule_texts.insert(name.into(), text.into());
        self.scope.set(name, Some(Meaning::Rules));
        Ok(())
    }

    /// The names that [`Evaluator::define_rules`] has given.
    pub fn own_rulesets(&self) -> Vec<String> {
        self.solver.rules.keys().cloned().collect()
    }

    /// Gives `name` to what `figure` is of. With no figure, later uses of the name are not faults again.
    pub fn name(&mut self, name: &str, figure: Option<&Figure>) -> Result<()> {
        self.check_name(name)?;
        let subject = figure.and_then(|figure| figure.subject.clone());
        self.scope.set(name, Some(subject.map_or(Meaning::Broken, |s| Meaning::Thing(s.object, s.source))));
        Ok(())
    }

    /// As [`Evaluator::define`], but as a calculator should: a name may be bound again, and a fault binds nothing.
    pub fn redefine(&mut self, line: &str) -> Result<()> {
        let name = head(line)?.0;
        let old = self.scope.set(&name, None);
        self.forget_answers();
        self.define(line).inspect_err(|_| drop(self.scope.set(&name, old)))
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
        } else if self.scope.is_bound(name) {
            Err(Fault::unreadable(format!("`{name}` is bound twice"))
                .hint("a name is bound once in an essay: choose another"))
        } else {
            Ok(())
        }
    }

    /// The figure of an expression: a figure, a game, or a list of games.
    pub fn figure(&mut self, text: &str) -> Result<Figure> {
        self.solver.begin();
        let expr = parse(text, Mode::Plain)?;
        let (object, mut sources) = self.with_sources(&expr)?;
        let figure = depict(&mut self.solver, &object, &[]).map_err(|fault| fault.within(&expr.span))?;
        // A chart's data may have been made in a `let`, so its names are written out and it is made again.
        let is_named = |node: &Node| matches!(node, Node::Name(name) if self.scope.is_bound(name));
        let written = expr
            .has(&is_named)
            .then(|| self.scope.source(&expr, Vec::new()))
            .flatten()
            .and_then(|own| parse(&own.0, Mode::Plain).ok());
        if figure.subject.is_none()
            && sources.boards.is_empty()
            && let Some(whole) = &written
            && let Ok(again) = self.aside(self.solver.budget / 10, |own| own.with_sources(whole))
        {
            sources = again.1;
        }
        // A board may have been made there by a move.
        sources.is_played |=
            written.is_some_and(|own| own.has(&|node| matches!(node, Node::Call(name, _) if name == "play")));
        Ok(Figure { sources: figure.sources.or(Some(sources)), ..figure })
    }

    fn with_sources(&mut self, expr: &Expr) -> Result<(Object, Sources)> {
        self.sources = Some(Sources::default());
        let (object, sources) = (self.evaluate(expr), self.sources.take());
        Ok((object?, sources.unwrap_or_default()))
    }

    /// The figure of a board in a fence, with `flags` such as `coordinates` turned on.
    pub fn board(&mut self, ruleset: &str, text: &str, flags: &[&str]) -> Result<Figure> {
        self.solver.begin();
        if let Some(Meaning::Broken) = self.scope.get(ruleset).filter(|_| !functions::exists(ruleset)) {
            return Err(broken(ruleset));
        }
        let position = self.parse_board(ruleset, text)?;
        depict(&mut self.solver, &Object::Position(position), flags)
    }

    /// The positions first drawn since this was last called.
    pub fn take_drawn(&mut self) -> Vec<Drawn> {
        std::mem::take(&mut self.solver.audits.drawn)
    }

    /// The work done so far, on every budget.
    pub fn spent(&self) -> u64 {
        self.solver.store.spent()
    }

    /// How many positions audits have visited.
    pub fn positions_walked(&self) -> usize {
        self.solver.audits.positions_walked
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
    use super::{Evaluator, Meaning, Mode, Object, parse};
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
        let mut calculator = Evaluator::new(Default::default());
        calculator.scope.set("heap", Some(Meaning::Thing(Object::Position(Position::new(Wrong(2))), None)));
        for claim in ["heap = 0", "heap <= 0", "outcome(heap) = P", "value(heap)", "defined(value(heap))"] {
            calculator.solver.begin();
            assert!(
                calculator
                    .evaluate(&parse(claim, Mode::Plain).unwrap())
                    .err()
                    .unwrap()
                    .message
                    .contains("referee disagree"),
                "{claim}"
            );
        }
    }
}
