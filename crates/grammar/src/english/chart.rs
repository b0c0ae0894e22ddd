//! Finding every parse of a run of words.
//!
//! First the chart learns where each category can end from each place, as a set of bits. Then
//! meanings are made, only for the stretches that are part of a whole parse. No rule may start
//! with its own category.

use super::{
    figure::Figure,
    letters::Letters,
    meaning::{Bindings, Composer, Meaning, Parameters},
    table::{Class, Pattern, Rule, TABLE},
};
use crate::{
    expression::Node,
    words::{LinkKind, Sort, Word},
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A place is a bit of a word, and the end is a place too.
pub(super) const MAX_WORDS: usize = 127;
/// Parses of one stretch: many times what any caption that a person can follow has.
const MAX_PARSES: usize = 500;

/// The words that can end a clause.
pub(super) const BOUNDARIES: &str =
    ", [ ] — … : and but so yet since because as while whereas though although hence therefore thus";

type Places = u128;

/// What each of the table's memories holds.
pub(super) type Memories = Vec<Option<Meaning>>;

/// A meaning, and what it leaves for the next clause.
#[derive(Clone)]
pub(super) struct Parse {
    pub meaning: Meaning,
    pub writes: Vec<(usize, Option<Meaning>)>,
}

/// What part of a pattern has taken.
#[derive(Clone, Default)]
struct Taken {
    bindings: Vec<(&'static str, Meaning)>,
    writes: Vec<(usize, Option<Meaning>)>,
}

pub(super) struct Chart<'a> {
    words: &'a [Word],
    numbers: Vec<Option<u32>>,
    figure: &'a Figure,
    letters: &'a Letters,
    /// `None` while it is being found.
    ends: FxHashMap<(usize, usize), Option<Places>>,
    parses: FxHashMap<(usize, usize, usize), Arc<[Parse]>>,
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
        Chart { words, numbers, figure, letters, ends, parses, furthest: 0, work: 0 }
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
            Pattern::Token(class, _) => past(self, &|chart, at| chart.token(*class, at).is_some()),
            Pattern::Category(category, _) => {
                places(starts).fold(0, |ends, start| ends | self.ends(*category, start))
            }
            Pattern::Guard(name, wanted) => match self.figure.has(name) {
                Some(holds) => starts * Places::from(holds == *wanted),
                None => places(starts)
                    .filter(|&at| self.is_at(name, at) == *wanted)
                    .fold(0, |ends, at| ends | 1 << at),
            },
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

    /// Whether the place `at` is of the kind that a rule calls `@name`.
    fn is_at(&self, name: &str, at: usize) -> bool {
        let (before, next) = (self.words[..at].last(), self.words.get(at));
        match name {
            "start" => before.is_none() || at == 1 && self.words[0].is("["),
            "first" => before.is_none_or(|word| word.is(": —")) || at == 1 && self.words[0].is("["),
            "apposed" => before.is_some_and(|word| word.is(", [ —")),
            "continued" => before.is_some_and(|word| word.is(", [ — :")),
            "last" => next.is_none_or(|word| word.is(": ] —") || word.is_link(LinkKind::Remark)),
            "pause" => {
                next.is_none_or(|word| word.is(", : [ ] — and but so") || word.is_link(LinkKind::Remark))
            }
            "plural" => before.is_some_and(|word| {
                word.text.ends_with('s') && !word.is("cross loss class toads frogs amazons kayles")
                    || word.is("vertices")
            }),
            "numeral" => before.is_some_and(
                |word| matches!(&word.sort, Sort::Value(count) if count.node.as_integer() >= Some(0)),
            ),
            "edge" => before.is_none_or(|word| word.is(BOUNDARIES)),
            "brink" => next.is_none_or(|word| word.is(BOUNDARIES)),
            "relation" => before.is_some_and(|word| matches!(word.sort, Sort::Formula(..))),
            "gerund" => before.is_some_and(|word| word.text.ends_with("ing") || word.is("time")),
            // Whether the value before this place has another on its far side, across a comma.
            "listed" => [at.wrapping_sub(3), at + 1].into_iter().any(|other| {
                let comma = self.words.get(if other > at { at } else { other + 1 });
                comma.is_some_and(|comma| comma.is(","))
                    && self
                        .words
                        .get(other)
                        .is_some_and(|word| matches!(word.sort, Sort::Value(_)) && word.text.is_empty())
            }),
            _ if let Some(words) = name.strip_prefix("behind:") => {
                before.is_some_and(|word| words.split('/').any(|one| one == word.text))
            }
            _ if let Some(words) = name.strip_prefix("before:") => {
                let ahead = self.words[at..].iter().map(|word| &word.text[..]);
                let opens = |run: &str| run.split('+').eq(ahead.clone().take(run.split('+').count()));
                words.split('/').any(opens)
            }
            _ => panic!("the rules have no guard `@{name}`"),
        }
    }

    /// The meaning of the word at `at`, if it is of `class`.
    fn token(&self, class: Class, at: usize) -> Option<Meaning> {
        let word = &self.words[at];
        let expr = match (class, &word.sort) {
            (Class::Numeral, Sort::Value(count))
                if count.node.as_integer().is_some_and(|count| count >= 0) =>
            {
                count.clone()
            }
            (Class::Numeral | Class::Notation, Sort::Computed(Ok(value)))
            | (Class::Notation, Sort::Value(value)) => value.clone(),
            (Class::Relation, Sort::Formula(formula, _)) => formula.claim()?,
            // A name that is an English word too needs "the" before it, or to be set as code.
            (Class::Name, Sort::Name(_)) if self.numbers[at].is_some() && word.text.len() > 1 => return None,
            (Class::Name | Class::Noun, Sort::Name(name)) if word.text != "a" || self.figure.is_lettered => {
                Node::Name(name.clone()).unplaced()
            }
            (Class::Board, Sort::Board(text)) | (Class::Move, Sort::Move(text)) => {
                Node::Text(text.clone()).unplaced()
            }
            (Class::Move, Sort::Value(_)) if word.text.contains('-') => {
                Node::Text(word.text.clone()).unplaced()
            }
            (Class::Ruleset, _) if self.figure.rulesets.contains(&word.text) => {
                Node::Text(word.text.clone()).unplaced()
            }
            (Class::Any, _) => super::meaning::truth(true).unplaced(),
            (_, Sort::Link(link, words)) => {
                let fits = match class {
                    Class::Link => link.kind != LinkKind::Remark,
                    Class::Wording => matches!(link.kind, LinkKind::Paraphrase | LinkKind::Cited),
                    Class::Remark => link.kind == LinkKind::Remark,
                    Class::Lead if link.kind == LinkKind::Remark && words.len() <= MAX_WORDS => {
                        Chart::new(words, self.figure, self.letters).after("Lead", 1) >> words.len() == 1
                    }
                    _ => false,
                };
                fits.then(|| super::meaning::truth(true).unplaced())?
            }
            _ => return None,
        };
        Some(Meaning::Term(Arc::new(self.letters.replaced(expr)?)))
    }

    /// Every parse of `start..end` as the category `name`, after a clause that left `memories`.
    pub fn parses(&mut self, name: &str, start: usize, end: usize, memories: &Memories) -> Arc<[Parse]> {
        self.parses.clear();
        self.derive(TABLE.category(name), start, end, memories)
    }

    fn derive(&mut self, category: usize, start: usize, end: usize, memories: &Memories) -> Arc<[Parse]> {
        if let Some(known) = self.parses.get(&(category, start, end)) {
            return known.clone();
        }
        let (mut parses, own) = (Vec::new(), &TABLE.categories[category]);
        for is_specific in [true, false] {
            for rule in own.rules.iter().filter(|rule| rule.is_specific == is_specific) {
                if self.step(&rule.pattern, 1 << start) >> end & 1 == 1 {
                    let taken = stacker::maybe_grow(128 << 10, 2 << 20, || {
                        self.take(&rule.pattern, start, end, memories)
                    });
                    parses.extend(
                        taken.iter().flat_map(|taken| senses(rule, &own.parameters, taken, memories)),
                    );
                }
            }
            if !parses.is_empty() {
                break;
            }
        }
        let parses: Arc<[Parse]> = self.bounded(parses).into();
        self.parses.insert((category, start, end), parses.clone());
        parses
    }

    /// To drop a parse would be to guess, so too many use up the work instead.
    fn bounded<T>(&mut self, mut parses: Vec<T>) -> Vec<T> {
        self.work += parses.len() + if parses.len() > MAX_PARSES { super::MAX_WORK } else { 0 };
        parses.truncate(if self.work > super::MAX_WORK { 0 } else { MAX_PARSES });
        parses
    }

    /// Each way in which `pattern` takes `start..end`, which it is known to do.
    fn take(
        &mut self,
        pattern: &'static Pattern,
        start: usize,
        end: usize,
        memories: &Memories,
    ) -> Vec<Taken> {
        match pattern {
            _ if !binds(pattern) => vec![Taken::default()],
            Pattern::Token(class, name) => Vec::from_iter(
                self.token(*class, start)
                    .map(|meaning| Taken { bindings: vec![(*name, meaning)], ..Taken::default() }),
            ),
            Pattern::Category(category, name) => {
                let taken = |parse: &Parse| Taken {
                    bindings: vec![(*name, parse.meaning.clone())],
                    writes: parse.writes.clone(),
                };
                self.derive(*category, start, end, memories).iter().map(taken).collect()
            }
            Pattern::Choice(choices) => {
                let mut all = Vec::new();
                for choice in choices {
                    if self.step(choice, 1 << start) >> end & 1 == 1 {
                        all.extend(self.take(choice, start, end, memories));
                    }
                }
                all
            }
            Pattern::Sequence(parts) => self.take_all(parts, start, end, memories),
            Pattern::Words(_) | Pattern::Guard(..) | Pattern::Repeat(_) => vec![Taken::default()],
        }
    }

    fn take_all(
        &mut self,
        parts: &'static [Pattern],
        start: usize,
        end: usize,
        memories: &Memories,
    ) -> Vec<Taken> {
        // Words with no meaning are passed in one step, since it cannot matter how they are shared out.
        let Some(first) = parts.iter().position(binds) else { return vec![Taken::default()] };
        let (part, rest, mut all) = (&parts[first], &parts[first + 1..], Vec::new());
        for from in places(self.steps(&parts[..first], 1 << start)) {
            for to in places(self.step(part, 1 << from)) {
                if to <= end && self.work <= super::MAX_WORK && self.steps(rest, 1 << to) >> end & 1 == 1 {
                    let heads = self.take(part, from, to, memories);
                    for tail in
                        if heads.is_empty() { Vec::new() } else { self.take_all(rest, to, end, memories) }
                    {
                        all.extend(heads.iter().map(|head| Taken {
                            bindings: [&head.bindings[..], &tail.bindings].concat(),
                            writes: [&head.writes[..], &tail.writes].concat(),
                        }));
                    }
                }
            }
        }
        self.bounded(all)
    }
}

/// Whether `pattern` takes anything that has a meaning.
fn binds(pattern: &Pattern) -> bool {
    match pattern {
        Pattern::Token(class, _) => !matches!(class, Class::Any | Class::Remark | Class::Lead),
        Pattern::Category(category, _) => TABLE.categories[*category].has_meaning,
        Pattern::Sequence(parts) | Pattern::Choice(parts) => parts.iter().any(binds),
        Pattern::Words(_) | Pattern::Guard(..) | Pattern::Repeat(_) => false,
    }
}

/// The meanings of `rule` over what it has `taken`. One that reads an empty memory is no meaning.
fn senses(
    rule: &'static Rule,
    parameters: &'static [String],
    taken: &Taken,
    memories: &Memories,
) -> Vec<Parse> {
    let parse = |sense: &'static super::table::Sense| {
        let recalled =
            sense.reads.iter().map(|&memory| Some((TABLE.memories[memory].name, memories[memory].clone()?)));
        let bindings: Bindings =
            Arc::new(taken.bindings.iter().cloned().map(Some).chain(recalled).collect::<Option<_>>()?);
        let meaning = match &sense.meaning {
            Some(body) => Meaning::Template(body, Parameters::Declared(parameters), bindings.clone()),
            None => taken
                .bindings
                .first()
                .map_or(Meaning::of(super::meaning::truth(true)), |first| first.1.clone()),
        };
        let own = sense.writes.iter().map(|(memory, value)| {
            (*memory, value.as_ref().map(|value| Composer::delayed(value, &bindings)))
        });
        Some(Parse { meaning, writes: taken.writes.iter().cloned().chain(own).collect() })
    };
    rule.senses.iter().filter_map(parse).collect()
}
