//! Titles: the words that open a caption and only name its figure.

use super::chart::{Chart, places};
use crate::{
    Span,
    words::{Sort, Word},
};
use std::collections::BTreeSet;

/// The stretches of `words[..end]` that are checked, each with its category, if those words can be a title. `text` is
/// what they were read from, and `foreign` is as [`foreign`] gives it.
pub(super) fn checked_in(
    chart: &mut Chart,
    words: &[Word],
    end: usize,
    is_question: bool,
    text: &str,
    foreign: u128,
) -> Option<Vec<(&'static str, Span)>> {
    // What comes before a claim must not be able to change it, and so must be the name of something.
    let is_followed = end < words.len();
    let is_participle =
        words[0].text.len() > 4 && ["ing", "ed"].iter().any(|ending| words[0].text.ends_with(ending));
    let [is_command, is_name] =
        ["Command", "Name_of_figure"].map(|name| chart.after(name, 1) >> end & 1 == 1);
    let is_listed = is_followed && chart.after("Rest_of_list", 1 << (end - 1)) != 0;
    let mut longest = |name: &str, at: usize| {
        places(chart.after(name, 1 << at)).filter(|&stop| at < stop && stop <= end).last()
    };
    let is_asked = longest("Wh_word", 0).is_some();
    if is_followed
        && (!is_name
            || is_participle
            || is_question
            || is_command
            || is_listed
            || longest("Setting_word", 0).is_some())
        || is_question && !is_asked
    {
        return None;
    }
    // A word that runs on from a title is about its last noun, so it must have only one.
    let runs_on = is_followed && !words[end].is(", ; : — [");
    // So is "which" or a bracket, though "the tree of a row" is one thing.
    let leans =
        is_followed && (words[end].is("[") || words.get(end + 1).is_some_and(|next| next.is("which whose")));
    if (1..end).any(|at| {
        (runs_on || leans && !words[at - 1].is("of")) && words[at].is("a an the")
            || is_followed && longest("Clause_opener", at).is_some()
    }) || is_followed && (is_asked || words[end - 1].is("each all both , ; : — ["))
    {
        return None;
    }
    let (mut checked, mut at, mut is_in_clause) = (Vec::new(), 0, false);
    while at < end {
        let word = &words[at];
        // The "up" of "warm-up" or "setting up a board" is no value.
        let (before, has_object) =
            (&text[..word.span.start], words.get(at + 1).is_some_and(|next| next.is("a an the")));
        let is_particle =
            word.is("up down") && (before.ends_with('-') || before.ends_with("ing ") && has_object);
        is_in_clause |= longest("Clause_opener", at).is_some();
        checked.extend(longest("Title_part", at).map(|stop| ("Title_part", at..stop)));
        if let Some(stop) =
            longest("Harmless", at).or(longest("Asked", at).filter(|_| is_asked && (is_question || at == 1)))
        {
            at = stop;
        } else if let Some(stop) = longest("Title_word", at) {
            checked.push(("Title_word", at..stop));
            at = stop;
        } else if !matches!(word.sort, Sort::Plain | Sort::Name(_) | Sort::Unread(false))
            || longest("Claiming", at).is_some() && !is_particle
            || foreign >> at & 1 == 1
            || is_symbol(&text[word.span.clone()], &text[word.span.end..])
            || longest("Finite_verb", at).is_some() && !is_in_clause
            || longest("Change", at).is_some() && is_followed
        {
            return None;
        } else {
            checked.extend(longest("Title_joint", at).map(|stop| ("Title_joint", at..stop)));
            at += 1;
        }
    }
    if let Some(last) = checked.iter_mut().rfind(|own| own.0 == "Title_word") {
        last.0 = "Last_title_word";
    }
    Some(checked)
}

/// Whether `word`, with the text `after` it, may give a size, a board or a relation that is not read, as 3xn, C₅, BWB and ●○ do.
fn is_symbol(word: &str, after: &str) -> bool {
    let bare = Vec::from_iter(word.replace("\\times", "×").chars().filter(|c| !c.is_whitespace()));
    let next =
        after.trim_start_matches(['_', '{']).chars().next().filter(|_| word.ends_with(char::is_alphabetic));
    bare.iter()
        .chain(&next)
        .any(|&c| c.is_numeric() || matches!(c, '■'..='◿' | '⚪' | '⚫') || "=<>≤≥≠∈≈∼".contains(c))
        || bare.contains(&'\\') && !word.ends_with("dots")
        || matches!(bare[..], [rows, '×' | 'x', columns] if rows == columns)
        || matches!(bare[..], ['×' | '+' | '−' | '/', ..] | ['C' | 'K' | 'P', '_' | 'ₙ', ..])
        || bare.len() > 2
            && bare.iter().all(|&c| c.is_uppercase() && c != 'I')
            && BTreeSet::from_iter(&bare).len() < 3
        || matches!(bare[..], ['C' | 'K' | 'P']) && after.starts_with('_')
        || bare
            .iter()
            .position(|&c| c == '_')
            .is_some_and(|at| bare[at + 1..].iter().take_while(|c| c.is_alphabetic()).count() > 1)
        || matches!(bare[..], ['x' | 'o'] | ['o', 'x'])
}

/// The places before `end` of words that describe only the boards of other rulesets, as "stalk" does under a grid,
/// and of stray names.
pub(super) fn foreign(chart: &mut Chart, end: usize) -> u128 {
    let (mut any, end) = (chart.for_any_figure(), if chart.has_board() { end } else { 0 });
    let is_foreign = |&at: &usize| {
        any.after("Describing", 1 << at) != 0 && chart.after("Describing", 1 << at) == 0
            || chart.is_stray_name(at)
    };
    (0..end).filter(is_foreign).fold(0, |set, at| set | 1 << at)
}

/// The first word that claims something, and so keeps `words` from being a title.
pub(super) fn claim_word(chart: &mut Chart, words: &[Word], foreign: u128) -> Option<Span> {
    let claims = |at: &usize| {
        matches!(words[*at].sort, Sort::Value(_) | Sort::Move(_))
            || foreign >> at & 1 == 1
            || chart.after("Claiming", 1 << at) != 0
    };
    (0..words.len()).find(claims).map(|at| words[at].span.clone())
}
