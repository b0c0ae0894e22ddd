//! A statement in plain words, so that a misreading is seen at once.
//!
//! Each function and each entry of the lexicon brings its own phrase. What has none stays an expression, between
//! backticks. So does a position, which a page replaces by its picture.

use super::words::{code, listed, move_words, ordinal};
use upstar_calculator::{
    Evaluator,
    expression::{Expr, Family, Node},
    object::Object,
    solver::HasSolver,
};
use upstar_figures::Panel;
use upstar_grammar::english::{
    BOARDS, FIGURE, Layout, MOVERS, MOVES, RANGES, UNNAMED, conjuncts, is_true, phrase_of,
};
use upstar_solver::{
    Trait,
    syntax::{Relation, Written},
};

/// What the figure of a statement is.
#[derive(Clone, Copy, Default)]
pub(crate) struct About<'a> {
    pub layout: Layout,
    /// The expression for it, if it is the subject of a link or a cell, and so is not drawn.
    pub origin: Option<&'a Expr>,
    pub has_edges: bool,
}

pub(crate) struct Speaker<'a> {
    evaluator: &'a mut Evaluator,
    about: About<'a>,
    /// The positions that have been named, with their pictures.
    named: &'a mut Vec<(String, Panel)>,
    /// The words for each variable of a family that is open.
    variables: Vec<(String, String)>,
    /// Whether the figure has been named, and is the only game so far.
    is_it: bool,
    /// Whether a position is called by its picture, and not by the name that it was given.
    pub draws: bool,
}

impl<'a> Speaker<'a> {
    pub fn new(
        evaluator: &'a mut Evaluator,
        about: About<'a>,
        named: &'a mut Vec<(String, Panel)>,
    ) -> Speaker<'a> {
        Speaker { evaluator, about, named, variables: Vec::new(), is_it: false, draws: false }
    }

    /// `expr` as a sentence or a noun, with no capital and no stop.
    pub fn say(&mut self, expr: &Expr) -> String {
        let (known, is_it) = (self.named.len(), self.is_it);
        self.plain(expr).unwrap_or_else(|| {
            self.named.truncate(known);
            self.is_it = is_it;
            self.as_code(expr)
        })
    }

    fn as_code(&mut self, expr: &Expr) -> String {
        let mut expr = expr.clone();
        expr.rewrite(&mut |own| *own = self.about.resolved(own).clone());
        // A name alone does not say what it is of.
        let source = self
            .evaluator
            .scope
            .source(&expr, Vec::new())
            .filter(|own| matches!(expr.node, Node::Name(_)) && own.0.len() < 160);
        code(&source.map_or_else(|| expr.to_string(), |own| own.0))
    }

    /// Words that may stand inside others. `None` if they would have to be code with a variable in it.
    fn part(&mut self, expr: &Expr) -> Option<String> {
        let words = if self.is_open(expr) { self.plain(expr)? } else { self.say(expr) };
        Some(if matches!(expr.node, Node::Logic(false, _)) { format!("either {words}") } else { words })
    }

    fn parts<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Option<Vec<String>> {
        exprs.into_iter().map(|expr| self.part(expr)).collect()
    }

    fn is_open(&self, expr: &Expr) -> bool {
        expr.has(&|node| matches!(node, Node::Name(name) if self.variables.iter().any(|own| own.0 == *name)))
    }

    fn plain(&mut self, expr: &Expr) -> Option<String> {
        if let Some(picture) = self.picture(expr) {
            return Some(picture);
        }
        Some(match &expr.node {
            Node::Constant(name) if name == FIGURE => self.figure(),
            Node::Name(name) if let Some(own) = self.variables.iter().rfind(|own| own.0 == *name) => {
                own.1.clone()
            }
            Node::Name(name) if name == UNNAMED[0] => "the game".into(),
            Node::Name(name) if name == UNNAMED[1] => "the other".into(),
            Node::Constant(name) | Node::Name(name) => match name.as_str() {
                MOVES => "the moves shown",
                MOVERS => "the players of the moves shown",
                BOARDS => "the boards that the figure is made from",
                RANGES => "the ranges of the figure's letters",
                "unknown" => "a position that the gate cannot name",
                "far_star" => "far star",
                "left" | "Left" => "Left",
                "right" | "Right" => "Right",
                letter if letter.len() == 1 => letter,
                _ => return None,
            }
            .into(),
            Node::Text(text) => move_words(text, self.about.has_edges).unwrap_or_else(|| {
                if text.chars().all(|c| c.is_alphabetic() || " '-".contains(c))
                    && text.contains(|c| !"xoTFBRG".contains(c))
                {
                    text.clone()
                } else {
                    code(text)
                }
            }),
            Node::Logic(true, _) => {
                let mut parts = Vec::new();
                for part in conjuncts(expr).into_iter().filter(|part| !says_nothing(part)) {
                    let words = self.part(part)?;
                    parts.extend((!parts.contains(&words)).then_some(words));
                }
                parts.join(", and ")
            }
            Node::Logic(false, parts) => self.parts(parts)?.join(", or "),
            Node::Not(inner) => self.denied(inner)?,
            Node::Chain(sides, relations) => {
                let pairs = sides
                    .windows(2)
                    .zip(relations)
                    .map(|(pair, relation)| self.comparison(&pair[0], *relation, &pair[1], true));
                pairs.collect::<Option<Vec<_>>>()?.join(", and ")
            }
            Node::In(pair) => self.membership(pair, "is")?,
            Node::Index(pair) => self.item(&pair[0], &pair[1])?,
            Node::List(items) => listed(&self.parts(items)?),
            Node::Range(ends) => {
                format!("the numbers from {} to {}", self.part(&ends[0])?, self.part(&ends[1])?)
            }
            Node::Negative(inner) if matches!(inner.node, Node::Written(Written::Literal(_))) => {
                self.brief(expr)?
            }
            Node::Negative(inner) if is_notation(inner) => format!("−{}", self.operand(inner)?),
            Node::Negative(inner) => format!("the negative of {}", self.part(inner)?),
            Node::Sum(terms) | Node::Product(terms) => {
                let signs = match (
                    &expr.node,
                    is_notation(expr) || terms.iter().all(|term| self.is_short(&term.1)),
                ) {
                    (Node::Sum(_), true) => [" + ", " − "],
                    (Node::Sum(_), false) => [" plus ", " minus "],
                    (_, true) => ["·", "/"],
                    _ => [" times ", " divided by "],
                };
                let mut text = String::new();
                for (place, (is_inverse, term)) in terms.iter().enumerate() {
                    text += if place == 0 { "" } else { signs[usize::from(*is_inverse)] };
                    text += &self.operand(term)?;
                }
                text
            }
            Node::Written(Written::Braces(sides)) => {
                format!("{{{}|{}}}", self.parts(&sides[0])?.join(","), self.parts(&sides[1])?.join(","))
            }
            Node::Written(Written::Switch(options)) if options.len() == 1 => {
                format!("±{}", self.operand(&options[0])?)
            }
            Node::Written(Written::Switch(options)) => format!("±({})", self.parts(options)?.join(",")),
            Node::Written(Written::Tiny(is_tiny, inner)) => {
                format!("{}-{}", if *is_tiny { "tiny" } else { "miny" }, self.operand(inner)?)
            }
            Node::Written(Written::Literal(_)) => self.brief(expr)?,
            Node::If(parts) if !self.is_authors(expr) => {
                let [test, yes, no] = &self.parts(&parts[..])?[..] else { return None };
                format!("{yes} if {test}, and otherwise {no}")
            }
            Node::Family(family) if !self.is_authors(expr) => self.family(family, "each of", false)?,
            Node::Call(..) | Node::Builtin(..) => self.call(expr)?,
            Node::If(_) | Node::Family(_) => return None,
        })
    }

    fn brief(&mut self, literal: &Expr) -> Option<String> {
        let object = self.evaluator.aside(10_000, |evaluator| evaluator.evaluate(literal)).ok()?;
        Some(self.evaluator.solver.brief(&object))
    }

    /// Whether `expr` has a call as an author types it, where the grammar's are all built in.
    fn is_authors(&self, expr: &Expr) -> bool {
        expr.has(&|node| matches!(node, Node::Call(name, _) if self.evaluator.scope.ruleset.as_ref() != Some(name)))
            || self.about.layout == Layout::Other
    }

    fn is_short(&mut self, term: &Expr) -> bool {
        is_notation(term) || self.picture(term).is_some()
    }

    /// A term or a factor, in brackets if it has terms of its own.
    fn operand(&mut self, expr: &Expr) -> Option<String> {
        let words = self.part(expr)?;
        Some(if matches!(expr.node, Node::Sum(_)) || words.starts_with('−') {
            format!("({words})")
        } else {
            words
        })
    }

    /// The name of the picture of `expr`, if the author gave it as a position.
    fn picture(&mut self, expr: &Expr) -> Option<String> {
        let scope = &self.evaluator.scope;
        let is_case =
            |expr: &Expr| !upstar_grammar::formula::counts::letters_in(&scope.variables, expr).is_empty();
        let is_given = matches!(expr.node, Node::Name(_) | Node::Call(..)) && !is_case(expr)
            || self.draws && !matches!(expr.node, Node::Written(_) | Node::Text(_));
        if !is_given || self.is_open(expr) {
            return None;
        }
        let object = self.evaluator.aside(20_000, |evaluator| evaluator.evaluate(expr)).ok()?;
        self.is_it &= object.position().is_err();
        match object {
            Object::Position(position) => super::pictures::name(&position, self.named),
            Object::Game(_) | Object::Number(_)
                if self.draws && matches!(expr.node, Node::Name(_) | Node::Constant(_)) =>
            {
                Some(self.evaluator.solver.brief(&object))
            }
            _ => None,
        }
    }

    fn figure(&mut self) -> String {
        match (self.about.origin, self.about.layout) {
            (Some(origin), _) => {
                let layout = std::mem::replace(&mut self.about.layout, Layout::Other);
                let words = self.say(origin);
                self.about.layout = layout;
                words
            }
            (_, Layout::Gallery | Layout::Sequence) => "the games drawn".into(),
            _ if std::mem::replace(&mut self.is_it, true) => "it".into(),
            _ => "the position as drawn".into(),
        }
    }

    fn call(&mut self, call: &Expr) -> Option<String> {
        let (name, arguments) = (call.as_call()?.0, call.operands());
        if matches!(call.node, Node::Call(..))
            && self
                .evaluator
                .scope
                .get(name)
                .is_some_and(|own| !matches!(own, upstar_calculator::Meaning::Thing(..)))
        {
            return None;
        }
        match (name, &arguments[..]) {
            ("all" | "any" | "count", [Expr { node: Node::Family(family), .. }])
                if !self.is_authors(call) =>
            {
                match name {
                    "all" => self.family(family, "each of", true),
                    "any" => self.family(family, "at least one of", true),
                    _ => {
                        let (list, body) = self.opened(family, None)?;
                        Some(format!("the number of {} for which {body}", list.trim_start_matches("the ")))
                    }
                }
            }
            ("play", [game, chosen, ..]) if is_played(game) => {
                let before = if let Node::Constant(_) = game.node {
                    "the position after".into()
                } else {
                    self.part(game)? + ", and then"
                };
                self.is_it = false;
                Some(format!("{before} {}", self.part(chosen)?))
            }
            ("implies", [hypothesis, conclusion]) if says_nothing(hypothesis) => self.part(conclusion),
            ("ranges", [letter, Expr { node: Node::Text(sort), .. }]) => {
                Some(format!("{} is a {}", self.part(letter)?, sort.trim_end_matches('s')))
            }
            ("len", [list]) => {
                let words = self.part(list)?;
                Some(format!(
                    "the number of {}{}",
                    if words.starts_with('`') { "items in " } else { "" },
                    words.trim_start_matches("the ")
                ))
            }
            _ => self.filled(phrase_of(name, arguments.len())?, &arguments),
        }
    }

    fn filled(&mut self, phrase: &str, arguments: &[&Expr]) -> Option<String> {
        let mut pieces = phrase.split('{');
        let mut text = pieces.next()?.to_string();
        for piece in pieces {
            let (place, rest) = piece.split_once('}')?;
            text += &(self.part(arguments.get(place.parse::<usize>().ok()?)?)? + rest);
        }
        Some(text)
    }

    /// The list of `family` and its body, in which the variable is called `word`, or else "that game" or the like.
    fn opened(&mut self, family: &Family, word: Option<&str>) -> Option<(String, String)> {
        let [(Some(variable), list), conditions @ ..] = &family.clauses[..] else { return None };
        let mut words = self.part(list).filter(|_| conditions.iter().all(|own| own.0.is_none()))?;
        let noun = ["number", "move"]
            .into_iter()
            .find(|noun| words.contains(&format!("{noun}s ")))
            .unwrap_or("game");
        let own = format!(
            "{} {noun}",
            if self.variables.iter().any(|own| own.1.ends_with(noun)) { "this" } else { "that" }
        );
        self.is_it = false;
        self.variables.push((variable.clone(), own));
        let conditions = self.parts(conditions.iter().map(|own| &own.1));
        words.extend(conditions.iter().flatten().map(|condition| format!(" where {condition}")));
        if let Some((word, last)) = word.zip(self.variables.last_mut()) {
            last.1 = format!("{word} {words}");
        }
        let body = self.plain(&family.body);
        self.variables.pop();
        conditions.and(Some((words, body?)))
    }

    /// A family whose variable is `quantifier` its list. It `is_claim`, or else a list itself.
    fn family(&mut self, family: &Family, quantifier: &str, is_claim: bool) -> Option<String> {
        let variable = family.clauses[0].0.as_deref()?;
        let mut uses = 0;
        family.body.clone().rewrite(&mut |own| {
            uses += usize::from(matches!(&own.node, Node::Name(name) if name == variable))
        });
        let is_simple = uses == 1
            && !family.body.has(&|node| matches!(node, Node::Family(_) | Node::Not(_) | Node::Logic(..)));
        let is_direct = family.body.operands().iter().any(|own| matches!(own.node, Node::Name(_)));
        let is_simple = is_simple && (is_direct || quantifier == "each of");
        let (list, body) = self.opened(family, is_simple.then_some(quantifier))?;
        Some(match () {
            _ if matches!(family.body.node, Node::Name(_)) => list,
            _ if is_simple => body,
            _ if is_claim => format!("for {quantifier} {list}, {body}"),
            _ => format!("{body}, for each of {list},"),
        })
    }

    /// The negation of `claim`, in its own words if its verb allows that.
    fn denied(&mut self, claim: &Expr) -> Option<String> {
        let phrase = claim
            .as_call()
            .and_then(|(name, arguments)| phrase_of(name, arguments.len()))
            .unwrap_or_default();
        let verb =
            [("} is ", "} is not "), ("} wins ", "} loses ")].into_iter().find(|own| phrase.contains(own.0));
        match (&claim.node, verb) {
            (Node::Chain(sides, relations), _) if relations.len() == 1 => {
                self.comparison(&sides[0], relations[0], &sides[1], false)
            }
            (Node::In(pair), _) => self.membership(pair, "is not"),
            (Node::Builtin(name, arguments), _)
                if let ("any", [(_, Expr { node: Node::Family(family), .. })]) =
                    (name.as_str(), &arguments[..]) =>
            {
                self.family(family, "none of", true)
            }
            (_, Some((verb, denial))) => self.filled(&phrase.replacen(verb, denial, 1), &claim.operands()),
            _ if phrase == "{0}" => self.denied(claim.operands()[0]),
            _ => Some(format!("it is false that {}", self.part(claim)?)),
        }
    }

    fn membership(&mut self, [item, list]: &[Expr; 2], verb: &str) -> Option<String> {
        match &list.node {
            Node::List(items) => {
                Some(format!("{} {verb} {}", self.part(item)?, self.parts(items)?.join(" or ")))
            }
            _ => Some(format!("{} {verb} one of {}", self.part(item)?, self.part(list)?)),
        }
    }

    fn item(&mut self, list: &Expr, place: &Expr) -> Option<String> {
        let which = match (place.node.as_integer(), &place.node) {
            (Some(place @ 0..), _) => ordinal(place as usize + 1),
            (Some(-1), _) | (_, Node::Negative(_)) if place.to_string().replace(['(', ')'], "") == "-1" => {
                "last".into()
            }
            // The grammar picks a part by its description.
            _ => {
                let only = place
                    .operands()
                    .pop()
                    .filter(|_| matches!(place.as_call(), Some(("only", _))) && !self.is_authors(place));
                return only.map(|_| "the one that is described".into());
            }
        };
        self.is_it = false;
        Some(match (list.as_call(), &list.node) {
            (Some(("boards", _)), _) if !self.is_authors(list) => format!("the {which} term"),
            (Some(("components", _)), _) if !self.is_authors(list) => format!("the {which} component"),
            (_, Node::Constant(name)) if name == FIGURE && self.about.origin.is_none() => {
                format!("the {which} game drawn")
            }
            (_, Node::Constant(name)) if name == MOVES => format!("the {which} move shown"),
            (_, Node::Constant(name)) if name == MOVERS => format!("the player of the {which} move shown"),
            _ => format!("the {which} of {}", self.part(list)?),
        })
    }

    /// That `a` stands in `relation` to `b`; or, unless it `holds`, that it does not.
    fn comparison(&mut self, a: &Expr, relation: Relation, b: &Expr, holds: bool) -> Option<String> {
        let (typed, a) = (a, self.about.resolved(a));
        if let (
            Some(("outcome", [(_, game)])),
            Relation::Equal,
            Node::Constant(class) | Node::Name(class),
            true,
        ) = (a.as_call(), relation, &b.node, holds)
            && let Some(class) = "LRNP".find(class.as_str())
        {
            let game = self.part(game)?;
            return Some(match class {
                0 | 1 => format!("{} wins {game}, whoever starts", ["Left", "Right"][class]),
                _ => format!("the {} player wins {game}", ["first", "second"][class - 2]),
            });
        }
        let (words, is_plain) = match relation {
            Relation::Equal => ("", true),
            Relation::Unequal => ("", false),
            Relation::Less | Relation::NotLess => (" less than", relation == Relation::Less),
            Relation::Greater | Relation::NotGreater => (" greater than", relation == Relation::Greater),
            Relation::AtMost => (" at most", true),
            Relation::AtLeast => (" at least", true),
            Relation::NotAtMost => (" greater than or confused with", true),
            Relation::NotAtLeast => (" less than or confused with", true),
            Relation::Confused | Relation::Comparable => (" confused with", relation == Relation::Confused),
            Relation::Identical => (" identical to", true),
        };
        let (first, second) = (self.part(typed)?, self.part(b)?);
        let is_plural = matches!(&b.node, Node::List(items) if items.len() > 1);
        // A game equals a value, and a measure is one.
        let is_measure =
            |side: &Expr| side.as_call().is_some_and(|call| call.0 != "worth") && !first.starts_with('`');
        let is_game = words.is_empty()
            && !is_measure(a)
            && !matches!(b.node, Node::List(_) | Node::Constant(_) | Node::Text(_));
        Some(match (is_plain == holds, is_game) {
            (true, true) => format!("{first} equals {second}"),
            (false, true) => format!("{first} does not equal {second}"),
            (true, _) if is_plural => format!("{first} comes to {second}"),
            (true, _) => format!("{first} is{words} {second}"),
            _ => format!("{first} is not{words} {second}"),
        })
    }
}

impl<'a> About<'a> {
    /// `expr`, or the subject's own expression if it stands for that.
    pub(super) fn resolved(self, expr: &'a Expr) -> &'a Expr {
        self.origin.filter(|_| matches!(&expr.node, Node::Constant(name) if name == FIGURE)).unwrap_or(expr)
    }

    pub fn of(figure: &upstar_grammar::english::Figure, origin: Option<&'a Expr>) -> About<'a> {
        About {
            layout: figure.layout,
            origin,
            has_edges: figure.rulesets.iter().any(|own| own.has.contains(&Trait::Edges)),
        }
    }
}

/// Whether `game` is the figure, or what some moves have made of it.
fn is_played(game: &Expr) -> bool {
    matches!(&game.node, Node::Constant(name) if name == FIGURE)
        || matches!(&game.node, Node::Builtin(name, arguments) if name == "play" && is_played(&arguments[0].1))
}

/// Whether `expr` is only values and letters, with signs between them.
pub(super) fn is_notation(expr: &Expr) -> bool {
    !expr.has(&|node| match node {
        Node::Name(name) => name.len() > 1,
        other => !matches!(other, Node::Written(_) | Node::Sum(_) | Node::Product(_) | Node::Negative(_)),
    })
}

/// Whether `claim` is true whatever it is about, as that a position is a position.
pub(crate) fn says_nothing(claim: &Expr) -> bool {
    match (claim.as_call(), &claim.node) {
        (Some(("all", [(_, Expr { node: Node::Family(family), .. })])), _) => says_nothing(&family.body),
        (Some(("ranges", [_, (_, Expr { node: Node::Text(sort), .. })])), _) => sort == "any",
        (_, Node::Logic(true, parts)) => parts.iter().all(says_nothing),
        _ => is_true(claim),
    }
}
