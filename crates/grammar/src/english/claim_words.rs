//! The words that state a value, a count or an outcome, whether or not their sentence can be read.

use super::{
    chart::{BOUNDARIES, Chart, MAX_WORDS},
    doubts::NOUNS,
    figure::Figure,
    letters::Letters,
};
use crate::{
    expression::Node,
    words::{Sort, Word},
};

/// Words that state a value or an outcome.
const CLAIMING: &str = "win wins winning winner winners won winnable lose loses losing loser loss lost beats beat victory \
    victorious prevails triumphs defeats defeated favours favors advantage worth valued infinitesimals infinitesimally \
    incomparable confused fuzzy star stars nimber nimbers miny ups downs tepid impartial equal equals equivalent exceeds \
    zeros zeroes integer integers hundreds thousands dozens millions favourable favorable unfavourable unfavorable disadvantage \
    ahead unbeatable doomed hopeless numerical numeric dyadic fraction null class beaten victor outnumber outnumbers vanishes ditto increasing decreasing ascending descending \
    positive fuzzy infinitesimal hot cold dicotic dicot nonzero nonnegative nonpositive worthless allsmall dead terminal";

/// These do so after "is".
const PREDICATES: &str = "behind better worse balanced fair unfair level draw tie tied switch tiny \
    rational real favoured favored favourite favorite hotter colder lukewarm number numbers \
    largest biggest greatest smallest least hottest coldest opposite opposites negative negatives inverse inverses same";

/// These do so before "is".
pub(super) const MEASURES: &str =
    "value weight form outcome temperature mean birthday bracket stop stops reducibility";

/// A number after one of these is a name, not a count.
const LABELS: &str = "figure figures fig table problem problems section chapter part page step example exercise lemma \
    theorem diagram vertex heap row column rank move day case rule position board essay volume pages fig. p. pp. ch. vol. no. sec. thm.";

/// A verb, a player, a value or a ruleset. Words with none of these are a title or an instruction, and may be meant of anything.
const ASSERTING: &str = "is are has have does do goes holds can must favour favor left right pair up down half \
    clobber domineering col snort cutcake nim hackenbush toads frogs";

/// Whether `words` surely assert something.
pub fn asserts(words: &[Word]) -> bool {
    words
        .iter()
        .any(|word| word.is(ASSERTING) || !word.is("a") && !matches!(word.sort, Sort::Plain | Sort::Move(_)))
        || claim_words(words).contains(&true)
}

/// For each of `words`, whether it states a value, a count or an outcome.
pub fn claim_words(words: &[Word]) -> Vec<bool> {
    let mut claims: Vec<bool> = (0..words.len()).map(|at| claims_alone(words, at)).collect();
    let (figure, letters) = (Figure::default(), Letters::default());
    for at in 0..words.len() {
        let mut chart = Chart::new(&words[at..words.len().min(at + MAX_WORDS / 8)], &figure, &letters);
        let length = chart.after("Claiming", 1).checked_ilog2().unwrap_or(0) as usize;
        (at..at + length).for_each(|at| claims[at] |= !words[at].is(BOUNDARIES));
    }
    claims
}

fn claims_alone(words: &[Word], at: usize) -> bool {
    let is = |at: usize, list: &str| words.get(at).is_some_and(|word| word.is(list));
    let is_checked =
        |at: usize| matches!(words.get(at), Some(Word { sort: Sort::Link(..) | Sort::Computed(_), .. }));
    let leads_to_link = |from: usize| {
        let passes = |&at: &usize| is(at, "a an also still exactly just is are has have to with of than");
        (from..from + 4).find(|at| !passes(at)).is_some_and(is_checked)
    };
    let (word, before) = (&words[at], at.wrapping_sub(1));
    let previous = words[..at]
        .iter()
        .rev()
        .find(|word| !word.is("a an also still not the its far well different of in"));
    match &word.sort {
        Sort::Value(value) => {
            let is_year = word.span.len() == 4 && matches!(value.node.as_integer(), Some(1500..=2199));
            let is_label = is(before, LABELS)
                && !word.text.contains('_')
                && !value.to_string().contains(['*', '^', 'v', '{']);
            // The numbers in "2×n", "C₅" and "n = 1, 2, 3" name boards.
            let list = words[..at]
                .iter()
                .rposition(|word| !matches!(word.sort, Sort::Value(_)) && !word.is(", … to"));
            let is_index = list
                .is_some_and(|at| is(at, "c_ p_ k_") || is(at, "equals") && is(at.wrapping_sub(1), "n t"))
                || is(at + 1, "by") && is(at + 2, "n")
                || is(before, "by") && is(before.wrapping_sub(1), "n");
            let is_board = value.has(&|node| matches!(node, Node::Text(_)));
            !is_year && !is_board && !word.is("one") && !is_label && !is_index
        }
        Sort::Unread(is_value) => *is_value,
        Sort::Formula(formula, _) => {
            !formula.is_whole && (formula.is_game || formula.has_capital || !formula.is_open)
        }
        Sort::Move(_) => {
            !is(before, "on at square from to")
                && words.iter().any(|word| word.is("win wins winning best key"))
        }
        _ if word.is("yes no true false l r n p") => (at == 0 || is(before, ":")) && at + 1 == words.len(),
        _ if word.is("up down") => {
            is(before, "just exactly value is") && (at + 1 == words.len() || is(at + 1, "again ,"))
        }
        _ if word.is("negative") => !is(before, "its their") && !is(at + 1, "of"),
        _ if word.is("equals") && is(before, "n t") => false,
        _ if word.is("than") => {
            is(before, "greater less more fewer better worse larger smaller bigger hotter")
                && !leads_to_link(at + 1)
        }
        _ if word.is(MEASURES) => {
            is(at + 1, "is are")
                && !leads_to_link(at + 1)
                && !is(at + 2, "shown drawn printed given marked computed written")
        }
        _ if word.is(CLAIMING) => {
            !(leads_to_link(at + 1) || word.is("winning ups downs") && is_checked(before))
        }
        _ if word.is(PREDICATES) => {
            previous.is_some_and(|word| word.is("is are stays remains"))
                && !is(at + 1, NOUNS)
                && (!is(at + 1, "of") || word.is("opposite inverse"))
        }
        _ => false,
    }
}
