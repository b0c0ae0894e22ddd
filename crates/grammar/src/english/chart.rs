//! Finding every parse of a run of words.
//!
//! First the chart learns where each category can end from each place, as a set of bits. Then
//! trees are made, only for the stretches that are part of a whole parse. No rule may start
//! with its own category.

use super::{
    figure::{Figure, Layout},
    fold::is_member,
    letters::Letters,
    load::TABLE,
    pattern::{Guard, Pattern, Token},
    table::{Flag, Rule},
};
use crate::words::{LinkKind, Sort, Word};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use upstar_calculator::expression::{Expr, Node};

/// Words in a sentence. Each place between two words is one bit of a `u128`.
pub(super) const MAX_WORDS: usize = 127;
/// Steps for one sentence: a hundred times what a long one takes.
pub(super) const MAX_WORK: usize = 3_000_000;
/// Parses of one stretch: many times what any caption that a person can follow has.
const MAX_PARSES: usize = 500;

type Places = u128;
type Parses = Rc<[Rc<Parse>]>;

/// A rule of a category, and what its parts have taken.
pub(super) struct Parse {
    pub category: usize,
    pub rule: &'static Rule,
    pub parts: Taken,
}

#[derive(Clone)]
pub(super) enum Part {
    Word(Rc<Expr>),
    Parse(Rc<Parse>),
}

/// The parts that have a meaning, by name.
type Taken = Vec<(&'static str, Part)>;

impl Parse {
    /// Whether any of its rules has `flag`.
    pub fn has(&self, flag: Flag) -> bool {
        self.rule.flags.contains(&flag)
            || self.parts.iter().any(|part| matches!(&part.1, Part::Parse(inner) if inner.has(flag)))
    }
}

pub(super) struct Chart<'a> {
    words: &'a [Word],
    numbers: Vec<Option<u32>>,
    figure: &'a Figure,
    letters: &'a Letters,
    /// `None` while it is being found.
    ends: FxHashMap<(usize, usize), Option<Places>>,
    parses: FxHashMap<(usize, usize, usize), Parses>,
    fits_any_figure: bool,
    /// The places where no clause can end.
    pub inside_lists: Places,
    /// How many words some rule has got through.
    pub furthest: usize,
    pub work: usize,
}

pub(super) fn places(mut set: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(place)
    })
}

impl<'a> Chart<'a> {
    /// A chart of at most [`MAX_WORDS`].
    pub fn new(words: &'a [Word], figure: &'a Figure, letters: &'a Letters) -> Chart<'a> {
        let numbers = words.iter().map(|word| TABLE.words.get(&word.text).copied()).collect();
        let (ends, parses) = Default::default();
        Chart {
            words,
            numbers,
            figure,
            letters,
            ends,
            parses,
            fits_any_figure: false,
            inside_lists: cuts_in_lists(words),
            furthest: 0,
            work: 0,
        }
    }

    /// A chart of the same words, in which a rule applies whatever it asks of the figure.
    pub fn for_any_figure(&self) -> Chart<'a> {
        Chart { fits_any_figure: true, ..Chart::new(self.words, self.figure, self.letters) }
    }

    /// Whether the figure is of some ruleset.
    pub fn has_board(&self) -> bool {
        !self.figure.rulesets.is_empty()
    }

    /// Whether the word at `at` may name a game, and the gate cannot tell which: a letter too many, or r(n) in "r(n) for n = 2".
    pub fn is_stray_name(&self, at: usize) -> bool {
        let is_member =
            matches!(self.words[at].sort, Sort::Unread(_)) && self.words.iter().any(|word| word.is("equals"));
        (self.figure.is_one() || self.figure.layout == Layout::Gallery)
            && self.letters.is_unclear(&self.words[at])
            || is_member && self.figure.layout != Layout::Chart
    }

    /// Where the category `name` can end, from any of `starts`.
    pub fn after(&mut self, name: &str, starts: Places) -> Places {
        let category = TABLE.category(name);
        places(starts).fold(0, |ends, start| ends | self.ends(category, start))
    }

    fn ends(&mut self, category: usize, start: usize) -> Places {
        if let Some(known) = self.ends.insert((category, start), None) {
            self.ends.insert((category, start), known);
            return known.expect("no rule starts with its own category");
        }
        let rules = &TABLE.categories[category].rules;
        let all = |chart: &mut Chart| {
            rules.iter().fold(0, |ends, rule| ends | chart.step(&rule.pattern, 1 << start))
        };
        let ends = stacker::maybe_grow(128 << 10, 2 << 20, || all(self));
        self.ends.insert((category, start), Some(ends));
        ends
    }

    fn step(&mut self, pattern: &Pattern, starts: Places) -> Places {
        self.work += 1;
        let past = |chart: &mut Chart, fits: &dyn Fn(&Chart, usize) -> bool| {
            let matched = places(starts).filter(|&at| at < chart.words.len() && fits(chart, at));
            let ends: Places = matched.fold(0, |ends, at| ends | 2 << at);
            chart.furthest = chart.furthest.max(ends.checked_ilog2().unwrap_or(0) as usize);
            ends
        };
        match pattern {
            Pattern::Words(words) => {
                past(self, &|chart, at| chart.numbers[at].is_some_and(|word| words.contains(&word)))
            }
            Pattern::Token(token, _) => past(self, &|chart, at| chart.token(*token, at).is_some()),
            Pattern::Category(category, _) => {
                places(starts).fold(0, |ends, start| ends | self.ends(*category, start))
            }
            Pattern::Guard(Guard::Figure(_), _) if self.fits_any_figure => starts,
            Pattern::Guard(guard, wanted) => places(starts)
                .filter(|&at| self.passes(guard, at) == *wanted)
                .fold(0, |ends, at| ends | 1 << at),
            Pattern::Sequence(parts) => self.steps(parts, starts),
            Pattern::Choice(choices) => {
                choices.iter().fold(0, |ends, choice| ends | self.step(choice, starts))
            }
            Pattern::Repeat(inner) => {
                let (mut all, mut new) = (starts, starts);
                while new != 0 {
                    new = self.step(inner, new) & !all;
                    all |= new;
                }
                all
            }
        }
    }

    fn steps(&mut self, parts: &[Pattern], starts: Places) -> Places {
        let next = |at: Places, part| Some(self.step(part, at)).filter(|&ends| ends != 0);
        parts.iter().try_fold(starts, next).unwrap_or(0)
    }

    fn passes(&self, guard: &Guard, at: usize) -> bool {
        let (before, next) = (self.words[..at].last(), self.words.get(at));
        match guard {
            Guard::Figure(fact) => fact.holds(self.figure),
            Guard::Start => before.is_none_or(|word| word.is("[ ; : —")),
            Guard::First => before.is_none(),
            Guard::After(words) => {
                self.words[..at].iter().any(|word| words.split('/').any(|one| one == word.text))
            }
            Guard::Listing => self.inside_lists >> at & 1 == 1,
            Guard::Pause => {
                next.is_none_or(|word| word.is(", ; : [ ] — and but so") || word.is_link(LinkKind::Remark))
            }
            Guard::Plural => {
                before.is_some_and(|word| word.text.ends_with('s') && !word.text.ends_with("ss"))
            }
            Guard::Singular => next.is_some_and(|word| word.text.ends_with('s')),
            Guard::Lead => {
                matches!(before, Some(Word { sort: Sort::Link(_, words), .. }) if is_whole(words, self.figure, "Lead"))
            }
            Guard::Behind(words) => before.is_some_and(|word| words.split('/').any(|one| one == word.text)),
            Guard::Before(words) => {
                let ahead = self.words[at..].iter().map(|word| &word.text[..]);
                words.split('/').any(|run| run.split('+').eq(ahead.clone().take(run.split('+').count())))
            }
        }
    }

    /// The meaning of the word at `at`, if it is such a `token`.
    fn token(&self, token: Token, at: usize) -> Option<Expr> {
        let word = &self.words[at];
        let text = |text: &str| Node::Text(text.into()).unplaced();
        let is_ruleset = self.figure.rulesets.iter().any(|own| own.title == word.text);
        let letter = match &word.sort {
            Sort::Name(name) if self.figure.letters.contains(name) && word.text != "a" => {
                Some(Node::Name(name.clone()).unplaced())
            }
            _ => None,
        };
        let (is_count, is_name) =
            (letter.as_ref().is_some_and(|own| self.figure.is_count(own)), |node: &Node| {
                matches!(node, Node::Name(_))
            });
        let expr = match (token, &word.sort) {
            (Token::Numeral, Sort::Value(count)) if count.node.as_integer() >= Some(0) => count.clone(),
            (Token::Numeral, Sort::Value(count)) if count.has(&is_name) && self.figure.is_count(count) => {
                count.clone()
            }
            (Token::Letter, _) => letter?,
            (Token::Numeral | Token::Value, _) if is_count => letter?,
            (Token::Name, _) if is_count => return None,
            (Token::Relation, Sort::Formula(formula, _)) if formula.has_words => return None,
            (Token::Numeral | Token::Value, Sort::Computed(Ok(value)))
            | (Token::Value, Sort::Value(value)) => value.clone(),
            (Token::Relation, Sort::Formula(formula, _)) => formula.claim()?,
            (Token::Ruleset, Sort::Name(_)) if is_ruleset => text(&word.text),
            // A name that is an English word too needs "the" before it, or to be set as code.
            (Token::Name, Sort::Name(_)) if self.numbers[at].is_some() && word.text.len() > 1 => return None,
            (Token::Name | Token::Noun, Sort::Name(name))
                if !is_ruleset && (word.text != "a" || self.figure.is_lettered) =>
            {
                Node::Name(name.clone()).unplaced()
            }
            (Token::Board, Sort::Board(own)) | (Token::Move, Sort::Move(own)) => text(own),
            (Token::Move, Sort::Value(_)) if word.text.contains('-') => text(&word.text),
            (Token::Link | Token::Remark, Sort::Link(link, _))
                if (link.kind == LinkKind::Remark) == (token == Token::Remark) =>
            {
                text("")
            }
            (Token::Year, Sort::Value(year)) if matches!(year.node.as_integer(), Some(1500..=2199)) => {
                text("")
            }
            (Token::Member, Sort::Value(call)) if is_member(&call.node) => call.clone(),
            (Token::Rule, Sort::Rule(_)) | (Token::Any, _) => text(""),
            _ => return None,
        };
        self.letters.replaced(expr)
    }

    /// Every parse of `start..end` as the category `name`.
    pub fn parses(&mut self, name: &str, start: usize, end: usize) -> Parses {
        self.derive(TABLE.category(name), start, end)
    }

    fn derive(&mut self, category: usize, start: usize, end: usize) -> Parses {
        if let Some(known) = self.parses.get(&(category, start, end)) {
            return known.clone();
        }
        let mut parses = Vec::new();
        for is_specific in [true, false] {
            for rule in TABLE.categories[category].rules.iter().filter(|rule| rule.is_specific == is_specific)
            {
                if self.step(&rule.pattern, 1 << start) >> end & 1 == 1 {
                    let taken =
                        stacker::maybe_grow(128 << 10, 2 << 20, || self.take(&rule.pattern, start, end));
                    parses.extend(taken.into_iter().map(|parts| Rc::new(Parse { category, rule, parts })));
                }
            }
            if !parses.is_empty() {
                break;
            }
        }
        let parses: Rc<[_]> = self.bounded(parses).into();
        self.parses.insert((category, start, end), parses.clone());
        parses
    }

    /// To drop a parse would be to guess, so too many use up the work instead.
    fn bounded<T>(&mut self, mut parses: Vec<T>) -> Vec<T> {
        self.work += parses.len() + if parses.len() > MAX_PARSES { MAX_WORK } else { 0 };
        parses.truncate(if self.work > MAX_WORK { 0 } else { MAX_PARSES });
        parses
    }

    /// Each way in which `pattern` takes `start..end`, which it is known to do.
    fn take(&mut self, pattern: &'static Pattern, start: usize, end: usize) -> Vec<Taken> {
        match pattern {
            _ if !binds(pattern) => vec![Taken::new()],
            Pattern::Token(token, name) => {
                Vec::from_iter(self.token(*token, start).map(|word| vec![(*name, Part::Word(word.into()))]))
            }
            Pattern::Category(category, name) => self
                .derive(*category, start, end)
                .iter()
                .map(|parse| vec![(*name, Part::Parse(parse.clone()))])
                .collect(),
            Pattern::Choice(choices) => {
                let mut all = Vec::new();
                for choice in choices {
                    if self.step(choice, 1 << start) >> end & 1 == 1 {
                        all.extend(self.take(choice, start, end));
                    }
                }
                all
            }
            Pattern::Sequence(parts) => self.take_all(parts, start, end),
            Pattern::Words(_) | Pattern::Guard(..) | Pattern::Repeat(_) => vec![Taken::new()],
        }
    }

    fn take_all(&mut self, parts: &'static [Pattern], start: usize, end: usize) -> Vec<Taken> {
        // Words with no meaning are passed in one step, since it cannot matter how they are shared out.
        let Some(first) = parts.iter().position(binds) else { return vec![Taken::new()] };
        let (part, rest, mut all) = (&parts[first], &parts[first + 1..], Vec::new());
        for from in places(self.steps(&parts[..first], 1 << start)) {
            for to in places(self.step(part, 1 << from)) {
                if to <= end && self.work <= MAX_WORK && self.steps(rest, 1 << to) >> end & 1 == 1 {
                    let heads = self.take(part, from, to);
                    for tail in if heads.is_empty() { Vec::new() } else { self.take_all(rest, to, end) } {
                        all.extend(heads.iter().map(|head| [&head[..], &tail].concat()));
                    }
                }
            }
        }
        self.bounded(all)
    }
}

/// Whether all of `words` are of the category `name`.
pub(super) fn is_whole(words: &[Word], figure: &Figure, name: &str) -> bool {
    words.len() <= MAX_WORDS
        && Chart::new(words, figure, &Letters::default()).after(name, 1) >> words.len() == 1
}

/// Whether `pattern` takes anything that has a meaning.
fn binds(pattern: &Pattern) -> bool {
    match pattern {
        Pattern::Token(token, _) => token.type_name().is_some(),
        Pattern::Category(category, _) => TABLE.categories[*category].signature.is_some(),
        Pattern::Sequence(parts) | Pattern::Choice(parts) => parts.iter().any(binds),
        Pattern::Words(_) | Pattern::Guard(..) | Pattern::Repeat(_) => false,
    }
}

/// The places inside a list of values, moves or classes.
fn cuts_in_lists(words: &[Word]) -> Places {
    let is_item = |word: &Word| {
        matches!(word.sort, Sort::Value(_) | Sort::Move(_) | Sort::Computed(_))
            || word.is("up down star l r n p")
    };
    let leads_on = |rest: &[Word]| match &rest[rest.iter().take_while(|word| word.is(", and")).count()..] {
        [item, after @ ..] if after.len() + 1 < rest.len() && is_item(item) => {
            after.first().is_none_or(|word| word.is(", ; : [ ] — and respectively"))
        }
        _ => false,
    };
    (1..words.len().min(MAX_WORDS))
        .filter(|&at| is_item(&words[at - 1]) && leads_on(&words[at..]))
        .fold(0, |cuts, at| cuts | 1 << at)
}
