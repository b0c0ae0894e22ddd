//! What a theorem's letter runs over when no range says: larger and larger sets of small cases.

use std::{collections::HashMap, sync::Arc};
use upstar_calculator::{
    Evaluator,
    expression::{Expr, Node, parse},
    object::Object,
    solver::{HasSolver, grouped},
};
use upstar_solver::{Notation, Trait, Traits, syntax::Mode};

/// Work to list one set. The games born by day 3 take the most.
const WORK: u64 = 20_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Domain {
    /// From this one up.
    Whole(i128),
    Numbers,
    /// Up to this day.
    Games(usize),
    /// Of the ruleset with this function and this title, and with this set or code if it takes one.
    Positions(String, &'static str, Option<Expr>),
    /// The one thing that the statement says it is.
    Defined(Expr),
}

/// The sets that have been listed, by their expressions. Each member has its ASCII, and the shortest names come first.
#[derive(Default)]
pub(super) struct Sets(HashMap<String, Option<Members>>);

type Members = Arc<[(String, Object)]>;

impl Domain {
    /// The last size that adds anything, when a theorem has so many `letters`.
    pub fn last_size(&self, letters: usize) -> usize {
        match self {
            Domain::Whole(_) => [23, 11, 5].get(letters - 1).copied().unwrap_or(3),
            Domain::Games(day) => *day,
            Domain::Numbers => 3,
            Domain::Positions(..) => 6_usize.div_ceil(letters),
            Domain::Defined(_) => 0,
        }
    }

    /// The expression for its members up to `size`, which the calculator can list.
    pub fn expression(&self, evaluator: &mut Evaluator, sets: &mut Sets, size: usize) -> Option<String> {
        let tries = match self {
            Domain::Whole(first) => vec![format!("{first}..{}", first + size as i128)],
            Domain::Numbers => vec![format!("[quarters/4 for quarters in -{0}..{0}]", 4 * size)],
            Domain::Games(_) => vec![format!("born_by({size})")],
            Domain::Positions(name, _, Some(rule)) => {
                vec![format!(
                    "[{name}({rule},heap,beside) for heap in 0..{} for beside in 0..min(heap,2)]",
                    4 * size
                )]
            }
            Domain::Positions(name, ..) if has_heaps(name) => {
                vec![format!("heap_rows(1..3,1..{},\"{name}\")", size.max(1))]
            }
            // Only its ruleset knows which letters a board may have, and whether it can have two rows.
            Domain::Positions(name, ..) => Vec::from_iter(
                ["xo.", ".#", "TF.", "BRG", "BR"]
                    .iter()
                    .flat_map(|letters| {
                        let rows = format!("rows(1..{},\"{letters}\",\"{name}\")", size.max(1));
                        [format!("{rows} + grids(2,1..{},\"{letters}\",\"{name}\")", size.max(2) / 2), rows]
                    })
                    .chain([format!(
                        "[{name}(down,across) for down in 1..{0} for across in 1..{0}]",
                        size.clamp(1, 4)
                    )]),
            ),
            Domain::Defined(_) => Vec::new(),
        };
        tries.into_iter().find(|text| sets.members(evaluator, text).is_some())
    }

    /// In words, what `letter` has run over.
    pub fn said(&self, letter: &str, size: usize, count: usize) -> Option<String> {
        let count = grouped(count as i128);
        let among = if letter.len() > 3 { "the".into() } else { format!("{letter} among the") };
        Some(match self {
            Domain::Whole(first) => {
                format!("{letter} from {first} to {}", first + size as i128).replace('-', "−")
            }
            Domain::Numbers => format!("{among} multiples of ¼ from −{size} to {size}"),
            Domain::Games(_) => format!("{among} {count} games born by day {size}"),
            Domain::Positions(_, title, _) => format!("{among} {count} smallest {title} positions"),
            Domain::Defined(_) => return None,
        })
    }
}

fn has_heaps(ruleset: &str) -> bool {
    Traits::built_in().any(|(name, traits)| name == ruleset && traits.has.contains(&Trait::Heaps))
}

/// The expression `text`, whose functions are the built-in ones whatever the author has named.
pub(super) fn built_in(text: &str) -> Option<Expr> {
    let mut expr = parse(text, Mode::Plain).ok()?;
    expr.rewrite(&mut |expr| {
        if let Node::Call(name, arguments) = &expr.node {
            expr.node = Node::Builtin(name.clone(), arguments.clone());
        }
    });
    Some(expr)
}

impl Sets {
    pub fn members(&mut self, evaluator: &mut Evaluator, text: &str) -> Option<Arc<[(String, Object)]>> {
        let list = |evaluator: &mut Evaluator| {
            let (all, mut members) = (evaluator.evaluate(&built_in(text)?).ok()?, Vec::new());
            for member in all.one_or_many() {
                let ascii = evaluator.solver.spell(member, Notation::Ascii).ok()?;
                let name =
                    if let Object::Game(_) = member { evaluator.solver.brief(member) } else { String::new() };
                members.push((name.chars().count(), (ascii, member.clone())));
            }
            members.sort_by_key(|member| member.0);
            Some(members.into_iter().map(|member| member.1).collect())
        };
        self.0.entry(text.into()).or_insert_with(|| evaluator.aside(WORK, list)).clone()
    }
}
