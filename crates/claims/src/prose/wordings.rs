//! The true wording of a false clause. A wording is offered only once the gate has read it and found it true.

use super::{
    judge::Judge,
    sentences::{Agreement, Trials},
    topic::Topic,
};
use upstar_calculator::{
    fault::{Span, Verdict, Wording},
    solver::HasSolver,
};
use upstar_grammar::{
    english::{Reader, Sentence, lexicon},
    words::{Sort, Word, span_of},
};

/// Words that one slip turns into each other.
const OPPOSITES: [[&str; 2]; 10] = [
    ["Left", "Right"],
    ["first", "second"],
    ["wins", "loses"],
    ["winning", "losing"],
    ["positive", "negative"],
    ["greater", "less"],
    ["blue", "red"],
    ["Black", "White"],
    ["Vertical", "Horizontal"],
    ["hot", "cold"],
];
const NUMBERS: [&str; 13] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// Work for the wordings of one sentence, and how many are tried.
const WORK: u64 = 2_000_000;
const MOST: usize = 12;

/// Gives the first claim after the `known` errors its true wording. `reader` is as it was before `sentence`.
pub(super) fn offer(judge: &mut Judge, topic: &Topic, reader: &Reader, sentence: &Sentence, known: usize) {
    let Some(fault) = judge.out.errors.get(known).filter(|fault| fault.verdict != Verdict::OverBudget) else {
        return;
    };
    let (clause, found) = (fault.span.clone().unwrap_or_default(), fault.found.clone());
    let inside =
        Vec::from_iter(sentence.words.iter().filter(|word| clause.contains(&word.span.start)).cloned());
    // One word changed is the least edit. Failing that, the whole clause gives way to what the solver found.
    let mut tries = Vec::new();
    for (at, word) in inside.iter().enumerate() {
        let other = OPPOSITES.iter().find_map(|pair| {
            Some(pair[1 - pair.iter().position(|own| own.eq_ignore_ascii_case(&word.text))?])
        });
        let amount = found
            .as_deref()
            .and_then(|found| found.rsplit(' ').next())
            .filter(|_| matches!(word.sort, Sort::Value(_)));
        let count = amount.and_then(|amount| amount.parse::<usize>().ok());
        let spelt = count.filter(|_| !word.text.is_empty()).and_then(|count| NUMBERS.get(count).copied());
        let Some(text) = other.or(spelt).or(amount) else { continue };
        tries.extend(count.and_then(|count| with_noun(judge.text, &inside[at..], text, count == 1)));
        tries.push((word.span.clone(), text.to_string()));
    }
    tries.truncate(MOST);
    let values = Vec::from_iter(inside.iter().filter(|word| matches!(word.sort, Sort::Value(_))));
    let list =
        found.as_deref().and_then(|found| found.strip_suffix(']')?.split_once(": [")?.1.rsplit_once(", "));
    // Two numbers may be the sides of a board.
    if let (Some((rows, columns)), Some(by)) = (list, inside.windows(3).find(|three| three[1].is("by"))) {
        tries.push((span_of(by), format!("{rows}×{columns}")));
    }
    let list = list.map(|(most, last)| format!("{most} and {last}"));
    // A count may come before the list.
    for first in values.iter().take(2).rev() {
        tries.extend(list.clone().map(|list| (first.span.start..values[values.len() - 1].span.end, list)));
    }
    tries.extend(found.map(|found| (span_of(&inside), found)));
    let mut is_true = |(span, text): &&(Span, String)| {
        let new = reader.clone().words(&judge.evaluator.scope, text, 0..text.len(), &[]);
        let new = new.into_iter().map(|word| Word { span: span.clone(), ..word });
        let [before, after] = [0..span.start, span.end..clause.end]
            .map(|kept| sentence.words.iter().filter(move |word| kept.contains(&word.span.start)).cloned());
        let Ok(read) = reader
            .clone()
            .read(&Sentence { words: before.chain(new).chain(after).collect(), ..sentence.clone() })
        else {
            return false;
        };
        let trials = judge.aside(WORK, |judge| Trials::run(judge, topic, read.readings, false));
        trials.agreement() == Agreement::True && read.title.is_none_or(|title| title.end <= clause.start)
    };
    let Some((span, text)) = tries.iter().find(|one| is_true(one)) else { return };
    let mut text = text.clone();
    if judge.text[span.clone()].starts_with(char::is_uppercase)
        && text.starts_with(|c: char| c.is_ascii_lowercase())
    {
        text[..1].make_ascii_uppercase();
    }
    let whole = [
        &judge.text[clause.start.min(span.start)..span.start],
        &text,
        &judge.text[span.end.min(clause.end)..clause.end],
    ]
    .concat();
    judge.out.errors[known].hint =
        Some(format!("what is true is `{}`", Vec::from_iter(whole.split_whitespace()).join(" ")));
    judge.out.errors[known].wordings.push(Wording::True(span.clone(), text));
}

/// The edit that puts `count` in place of the first of `words`, if the noun that it counts must change its number too.
fn with_noun(text: &str, words: &[Word], count: &str, is_one: bool) -> Option<(Span, String)> {
    let known = lexicon::words();
    let stem = |word: &Word| word.text.strip_suffix('s').unwrap_or(&word.text).to_string();
    let has_plural =
        |word: &&Word| [stem(word), stem(word) + "s"].iter().all(|own| known.contains(&own.as_str()));
    let noun = words[1..].iter().take(2).take_while(|word| !word.is(", and of")).find(has_plural)?;
    let between = text.get(words[0].span.end..noun.span.start)?;
    let wording = format!("{count}{between}{}{}", stem(noun), if is_one { "" } else { "s" });
    (noun.text.ends_with('s') == is_one).then_some((words[0].span.start..noun.span.end, wording))
}

/// Gives a false cell, whose error is the first after the `known` ones, what the solver found in its place.
pub(super) fn offer_for_cell(judge: &mut Judge, known: usize, words: &[Word]) {
    let Some(fault) = judge.out.errors[known..].iter_mut().find(|fault| fault.verdict == Verdict::False)
    else {
        return;
    };
    let found = fault.found.as_deref().unwrap_or_default();
    let right = match (
        words,
        ["Left wins", "Right wins", "the first player wins", "the second player wins"]
            .iter()
            .position(|own| *own == found),
    ) {
        ([word], Some(class)) if word.is("l r n p") => ["L", "R", "N", "P"][class],
        ([word], _) if word.is("yes no") => {
            if word.is("yes") {
                "no"
            } else {
                "yes"
            }
        }
        (_, Some(_)) => found.trim_end_matches(" wins"),
        _ if found.is_empty() || found.ends_with('…') => return,
        _ => found
            .rsplit_once("worth ")
            .or(found.rsplit_once(" is "))
            .or(found.rsplit_once(": "))
            .map_or(found, |parts| parts.1),
    };
    fault.hint = Some(format!("what is true is `{right}`"));
    fault.wordings.push(Wording::True(span_of(words), right.into()));
}
