//! From a parse to its statements. A statement is an expression in which the lexicon's entries still stand, and
//! expanding those gives the expression that is evaluated.
//!
//! Where a meaning leaves a choice open, the parse is composed once for each way of choosing.

use super::{
    chart::{Parse, Part},
    figure::{BOARDS, FIGURE, Fact, Figure, Layout, MOVERS, MOVES, RANGES},
    fold::{constant, folded, is_constant, part, settled, settled_by_figure, truth},
    load::TABLE,
    table::{Flag, Lifetime, Meaning, Type},
};
use std::rc::Rc;
use upstar_calculator::expression::{Expr, Family, Node};

/// Something that a later clause can refer to. If it is a function, `$0` stands for its argument.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Referent {
    pub kind: usize,
    pub expr: Expr,
}

/// `referents` after a clause with these `mentions`. Each takes the place of those of its kind, and `nothing` leaves none.
pub(super) fn after(referents: &[Referent], mentions: &[Referent]) -> Vec<Referent> {
    let is_kept = |own: &&Referent| {
        TABLE.kinds[own.kind].lifetime > Lifetime::NextClause
            && mentions.iter().all(|new| new.kind != own.kind)
    };
    let mut next = Vec::from_iter(referents.iter().filter(is_kept).cloned());
    for mention in mentions {
        if is_constant(&mention.expr, "nothing") {
            next.retain(|own| own.kind != mention.kind);
        } else if !next.contains(mention) {
            next.push(mention.clone());
        }
    }
    next.sort_by_key(|own| own.kind);
    next
}

/// What a meaning comes to. `None`, wherever it stands for one, is a reading that is not possible.
#[derive(Clone)]
pub(super) enum Term<'a> {
    Expr(Expr),
    /// A part of a rule. It is composed where it is used, so that it has the position under discussion there.
    Part(Rc<Parse>),
    /// The default of this category.
    Absent(usize),
    Closure(&'a Expr, Rc<Scope<'a>>),
}

type Scope<'a> = Vec<(&'a str, Term<'a>)>;

/// The choices of one reading: where each is made, how many ways there are, and the way taken.
#[derive(Default)]
pub(super) struct Choices(Vec<([usize; 2], usize, usize)>);

impl Choices {
    /// Which of so many `ways` is taken at `place`. It is the same each time in one reading.
    pub fn choose(&mut self, place: [usize; 2], ways: usize) -> usize {
        let known = self.0.iter().find(|choice| (choice.0, choice.1) == (place, ways)).map(|choice| choice.2);
        self.0.extend(known.is_none().then_some((place, ways, 0)));
        known.unwrap_or(0)
    }

    /// Goes on to the next reading, if there is one.
    pub fn advance(&mut self) -> bool {
        while self.0.pop_if(|(_, ways, taken)| *taken + 1 >= *ways).is_some() {}
        self.0.last_mut().map(|(_, _, taken)| *taken += 1).is_some()
    }
}

/// Composes one reading of one clause.
pub(super) struct Composer<'a> {
    pub figure: &'a Figure,
    pub referents: &'a [Referent],
    /// The states that the clause may be about, unless it says which.
    pub scenes: &'a [&'a Expr],
    pub choices: &'a mut Choices,
    /// Names for the variables of families, which are none of the author's.
    pub variables: &'a [String],
    pub state: State,
}

#[derive(Default)]
pub(super) struct State {
    /// The position and the turn that the clause has set.
    pub game: Option<Expr>,
    pub turn: Option<Expr>,
    /// The clauses of the families that are open.
    families: Vec<(Option<String>, Expr)>,
    pub mentions: Vec<Referent>,
    pub givens: Vec<Expr>,
    /// The claims of its rules that must not be denied or counted.
    pub affirmed: Vec<Expr>,
    /// The kinds of referent that it has referred to.
    recalled: Vec<usize>,
    /// `Some` when a statement is being expanded: whether that is for misère play.
    pub misere: Option<bool>,
    /// How many of the mentions are among the referents already.
    heard: usize,
    pub work: usize,
}

impl<'a> Composer<'a> {
    pub fn statement(&mut self, parse: &Rc<Parse>) -> Option<Expr> {
        self.apply(Term::Part(parse.clone()), Vec::new())
    }

    /// The expression for `statement`. `None` if it asks misère play for a value.
    pub fn expanded(&mut self, statement: &'a Expr, is_misere: bool) -> Option<Expr> {
        self.state.misere = Some(is_misere);
        self.expr(statement, &Scope::new())
    }

    fn apply(&mut self, function: Term<'a>, arguments: Vec<Term<'a>>) -> Option<Expr> {
        let parameters = |category: usize| {
            let signature = TABLE.categories[category].signature.iter();
            signature.flat_map(|own| &own.parameters).map(|own| own.0).zip(arguments.clone())
        };
        match function {
            Term::Expr(expr) => Some(expr),
            Term::Absent(category) => {
                self.meaning(TABLE.categories[category].default.as_ref()?, parameters(category).collect())
            }
            Term::Part(parse) => {
                let absent = |(name, category): &(&'a str, Option<usize>)| {
                    (*name, category.map_or(Term::Expr(constant("nothing")), Term::Absent))
                };
                let taken = |(name, part): &(&'a str, Part)| match part {
                    Part::Word(word) => (*name, Term::Expr((**word).clone())),
                    Part::Parse(inner) => (*name, Term::Part(inner.clone())),
                };
                let scope = parse.rule.optional.iter().map(absent).chain(parse.parts.iter().map(taken));
                let expr = self.meaning(
                    parse.rule.meaning.as_ref()?,
                    scope.chain(parameters(parse.category)).collect(),
                )?;
                self.state.affirmed.extend(parse.rule.flags.contains(&Flag::Affirmed).then(|| expr.clone()));
                Some(expr)
            }
            Term::Closure(function, outer) => {
                let mut parts = function.operands();
                let (body, mut scope) = (parts.pop()?, (*outer).clone());
                let name =
                    |name: &'a Expr| if let Node::Name(name) = &name.node { name.as_str() } else { "" };
                scope.extend(parts.into_iter().map(name).zip(arguments));
                self.expr(body, &scope)
            }
        }
    }

    fn meaning(&mut self, meaning: &'a Meaning, scope: Scope<'a>) -> Option<Expr> {
        for (kind, referent) in &meaning.mentions {
            let mut expr = match self.term(referent, &scope)? {
                // What a function takes for granted or mentions, it does where it is used.
                // A later clause may deny it, so it must not be one that is only affirmed.
                function if matches!(TABLE.kinds[*kind].holds, Type::Function(..)) => {
                    let (mentions, givens, affirmed) =
                        (self.state.mentions.len(), self.state.givens.len(), self.state.affirmed.len());
                    let expr = self.apply(function, vec![Term::Expr(Node::Name("$0".into()).unplaced())]);
                    self.state.mentions.truncate(mentions);
                    self.state.givens.truncate(givens);
                    let is_affirmed = !self.state.affirmed.split_off(affirmed).is_empty();
                    expr.filter(|_| !is_affirmed || TABLE.kinds[*kind].lifetime > Lifetime::Clause)
                        .unwrap_or(constant("barred"))
                }
                other => self.apply(other, Vec::new())?,
            };
            if self.is_open(&expr) {
                expr = constant("unknown");
            }
            self.state
                .mentions
                .extend((!is_constant(&expr, "kept")).then_some(Referent { kind: *kind, expr }));
        }
        for given in &meaning.givens {
            let mut fact = self.expr(given, &scope)?;
            if self.is_open(&fact) {
                let family = Family { body: fact, clauses: self.state.families.clone() };
                fact = Node::builtin("all", [Node::Family(family.into()).unplaced()]).unplaced();
            }
            if !is_constant(&fact, "true") && !self.state.givens.contains(&fact) {
                self.state.givens.push(fact);
            }
        }
        self.expr(&meaning.body, &scope)
    }

    /// Whether `expr` has a variable of a family that is open.
    fn is_open(&self, expr: &Expr) -> bool {
        let is_bound = |name: &String| self.state.families.iter().any(|(own, _)| own.as_ref() == Some(name));
        !self.state.families.is_empty()
            && expr.has(&|node| matches!(node, Node::Name(name) if is_bound(name)))
    }

    /// An argument. A function stays one, and anything else is composed here.
    fn term(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Option<Term<'a>> {
        let takes_arguments = |category: usize| {
            TABLE.categories[category].signature.as_ref().is_some_and(|own| !own.parameters.is_empty())
        };
        match &expr.node {
            Node::Call(name, _) if name == "fn" => Some(Term::Closure(expr, scope.clone().into())),
            Node::Name(name) if let Some(term) = look_up(scope, name) => match term {
                Term::Part(parse) if !takes_arguments(parse.category) => {
                    self.expr(expr, scope).map(Term::Expr)
                }
                Term::Absent(category) if !takes_arguments(*category) => {
                    self.expr(expr, scope).map(Term::Expr)
                }
                _ => Some(term.clone()),
            },
            _ => self.expr(expr, scope).map(Term::Expr),
        }
    }

    pub fn expr(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Option<Expr> {
        self.state.work += 1;
        stacker::maybe_grow(128 << 10, 2 << 20, || self.node(expr, scope))
    }

    fn node(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Option<Expr> {
        match &expr.node {
            Node::Name(name) | Node::Call(name, _) if let Some(function) = look_up(scope, name) => {
                let arguments = expr.operands().into_iter().map(|argument| self.term(argument, scope));
                let arguments = arguments.collect::<Option<_>>()?;
                self.apply(function.clone(), arguments)
            }
            Node::Builtin(name, _) => self.call(name, expr, scope),
            Node::If(parts) => match self.expr(&parts[0], scope)? {
                test if is_constant(&test, "true") => self.expr(&parts[1], scope),
                test if is_constant(&test, "false") => self.expr(&parts[2], scope),
                test => Some(
                    Node::If([test, self.expr(&parts[1], scope)?, self.expr(&parts[2], scope)?].into())
                        .unplaced(),
                ),
            },
            // What is settled by its first parts does not need the rest to be possible.
            Node::Logic(is_and, parts) => {
                let mut so_far = truth(*is_and);
                for part in parts {
                    if so_far != truth(!is_and) {
                        so_far = folded(Node::Logic(*is_and, vec![so_far, self.expr(part, scope)?]));
                    }
                }
                Some(so_far)
            }
            Node::Family(family) => self.family(family, scope),
            node => {
                let mut copy = Expr { node: node.clone(), span: 0..0 };
                for (own, operand) in copy.operands_mut().into_iter().zip(expr.operands()) {
                    *own = self.expr(operand, scope)?;
                }
                Some(folded(copy.node))
            }
        }
    }

    fn family(&mut self, family: &'a Family, outer: &Scope<'a>) -> Option<Expr> {
        let (mut scope, open) = (outer.clone(), self.state.families.len());
        for (name, expr) in &family.clauses {
            let own = self.expr(expr, &scope)?;
            // A family over a list that is written out is written out too.
            if let (Some(name), Node::List(items), 1) = (name, &own.node, family.clauses.len()) {
                let member = |item: &Expr| {
                    self.expr(&family.body, &[&scope[..], &[(name, Term::Expr(item.clone()))]].concat())
                };
                return Some(Node::List(items.iter().map(member).collect::<Option<_>>()?).unplaced());
            }
            let depth = self.state.families.iter().filter(|clause| clause.0.is_some()).count();
            let variable =
                name.as_ref().map(|_| self.variables.get(depth).cloned().unwrap_or(format!("item{depth}")));
            scope.extend(
                name.as_deref().zip(variable.clone().map(|own| Term::Expr(Node::Name(own).unplaced()))),
            );
            self.state.families.push((variable, own));
        }
        let body = self.expr(&family.body, &scope);
        let clauses = self.state.families.split_off(open);
        Some(Node::Family(Family { body: body?, clauses }.into()).unplaced())
    }

    fn call(&mut self, name: &'a str, expr: &'a Expr, scope: &Scope<'a>) -> Option<Expr> {
        let arguments = expr.operands();
        let function = TABLE.function(name, arguments.len());
        let Some((function, meaning)) = function.and_then(|own| Some((own, own.meaning.as_ref()?))) else {
            return self.form(name, expr, scope);
        };
        let terms: Vec<Term> =
            arguments.into_iter().map(|argument| self.term(argument, scope)).collect::<Option<_>>()?;
        let plain = |term: &Term| if let Term::Expr(expr) = term { Some(expr.clone()) } else { None };
        let inner =
            Scope::from_iter(function.signature.parameters.iter().map(|own| own.0).zip(terms.clone()));
        if function.phrase.is_none() || self.state.misere.is_some() {
            return self.meaning(meaning, inner);
        }
        let exprs: Vec<Expr> = terms.iter().map(plain).collect::<Option<_>>()?;
        // The other player of Left is Right.
        if function.signature.parameters.iter().all(|own| own.1 == Type::Named("Player"))
            && let Some(own @ Expr { node: Node::Constant(_), .. }) = self.meaning(meaning, inner)
        {
            return Some(own);
        }
        Some(Node::builtin(name, exprs).unplaced())
    }

    /// A function of the calculator's, or one of the forms that `basics.txt` declares, which are settled here.
    fn form(&mut self, name: &'a str, expr: &'a Expr, scope: &Scope<'a>) -> Option<Expr> {
        let given = expr.operands();
        Some(match (name, &given[..]) {
            ("impossible", _) => return None,
            ("F", _) => self.figure.is_one().then(|| constant(FIGURE))?,
            ("Fs", _) => self.figure.is_several().then(|| constant(FIGURE))?,
            ("moves_shown", _) => constant(MOVES),
            ("movers_shown", _) => constant(MOVERS),
            ("boards_charted", _) => constant(BOARDS),
            ("ranges_charted", _) => constant(RANGES),
            ("part_count", _) => Node::integer(self.figure.parts as i128).unplaced(),
            ("arrow_count", _) => Node::integer(self.figure.arrows as i128).unplaced(),
            ("tree_depth", _) => {
                Node::integer(if let Layout::Tree(depth) = self.figure.layout { depth as i128 } else { 0 })
                    .unplaced()
            }
            ("G", _) => self.state.game.clone().or_else(|| {
                self.state.recalled.extend(TABLE.kind("Scene"));
                Some(part(self.scene()?, 0))
            })?,
            ("T", _) => self
                .state
                .turn
                .clone()
                .or_else(|| Some(part(self.scene()?, 1)))
                .unwrap_or(constant("nothing")),
            ("has_scene", _) => truth(self.state.game.is_some() || !self.scenes.is_empty()),
            ("is_set", _) => truth(self.state.game.is_some()),
            ("figure_is", [Expr { node: Node::Text(fact), .. }]) => {
                truth(Fact::named(fact)?.holds(self.figure))
            }
            ("either", _) => {
                let way = self.choose(std::ptr::from_ref(expr).addr(), given.len());
                self.expr(given[way], scope)?
            }
            ("has", [Expr { node: Node::Name(name), .. }])
                if let Some(Term::Part(_)) = look_up(scope, name) =>
            {
                truth(true)
            }
            ("named_here", _) => {
                let is_player = |own: &&Referent| TABLE.kinds[own.kind].holds == Type::Named("Player");
                self.state
                    .mentions
                    .iter()
                    .rfind(is_player)
                    .map_or(constant("nothing"), |own| own.expr.clone())
            }
            ("recalls", [kind]) => truth(!self.recent(kind).is_empty()),
            ("uses", [kind, wanted @ ..]) => {
                let kind = TABLE.kind(&kind.to_string())?;
                let wanted = wanted.first().and_then(|own| self.expr(own, scope));
                let fits = |own: &Referent| own.kind == kind && wanted.iter().all(|expr| *expr == own.expr);
                truth(
                    wanted.is_none() && self.state.recalled.contains(&kind)
                        || self.state.mentions.iter().any(fits),
                )
            }
            ("recent", [kind, arguments @ ..]) => {
                let all = self.recent(kind);
                self.state.recalled.push(all.first()?.kind);
                let referent = &all[self.choose(all.first()?.kind, all.len())].expr;
                match arguments {
                    _ if is_constant(referent, "barred") => return None,
                    [argument] => {
                        let scope = vec![("$0", self.term(argument, scope)?)];
                        self.expr(referent, &scope)?
                    }
                    _ => referent.clone(),
                }
            }
            ("onward", [inner]) => self.onward(inner, scope)?,
            ("at" | "turned", [setting, inner]) => {
                let (setting, outer) =
                    (self.expr(setting, scope)?, (self.state.game.clone(), self.state.turn.clone()));
                match name {
                    "at" => {
                        (self.state.game, self.state.turn) =
                            (Some(part(&setting, 0)), Some(part(&setting, 1)))
                    }
                    _ => self.state.turn = Some(setting),
                }
                let inner = self.expr(inner, scope);
                (self.state.game, self.state.turn) = outer;
                inner?
            }
            _ => {
                let arguments: Vec<_> =
                    given.into_iter().map(|argument| self.expr(argument, scope)).collect::<Option<_>>()?;
                settled_by_figure(self.figure, name, &arguments)
                    .unwrap_or_else(|| settled(name, arguments, self.state.misere))?
            }
        })
    }

    /// Composes `inner` as a clause of its own would be, after what has been mentioned so far.
    fn onward(&mut self, inner: &'a Expr, scope: &Scope<'a>) -> Option<Expr> {
        let referents = after(self.referents, &self.state.mentions);
        let is_scene = |own: &&Referent| ["Scene", "Nearby"].contains(&TABLE.kinds[own.kind].name);
        let scenes = Vec::from_iter(referents.iter().filter(is_scene).map(|own| &own.expr));
        let (heard, state) =
            (self.state.heard, State { heard: self.state.mentions.len(), ..std::mem::take(&mut self.state) });
        let (figure, variables) = (self.figure, self.variables);
        let mut later = Composer {
            figure,
            referents: &referents,
            scenes: &scenes,
            choices: self.choices,
            variables,
            state,
        };
        let expr = later.expr(inner, scope);
        self.state = State { heard, ..later.state };
        expr
    }

    fn choose(&mut self, place: usize, ways: usize) -> usize {
        self.choices.choose([self.state.heard, place], ways)
    }

    fn recent(&self, kind: &Expr) -> Vec<&'a Referent> {
        let kind = TABLE.kind(&kind.to_string());
        self.referents.iter().filter(|own| Some(own.kind) == kind).collect()
    }

    /// The state that this reading takes the clause to be about.
    fn scene(&mut self) -> Option<&'a Expr> {
        self.scenes.get(self.choose(usize::MAX, self.scenes.len())).copied()
    }
}

fn look_up<'s, 'a>(scope: &'s Scope<'a>, name: &str) -> Option<&'s Term<'a>> {
    scope.iter().rev().find(|own| own.0 == name).map(|own| &own.1)
}
