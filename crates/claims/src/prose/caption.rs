//! Captions: every sentence is read whole and checked against the figure, or is not read at all.

use super::{
    findings::{Edition, Unchecked},
    judge::Judge,
    sentences::{Agreement, Trials, unread},
    topic::Topic,
};
use crate::{
    fault::{Fault, Span},
    solver::shortened,
};
use upstar_grammar::{
    english::{self, Reader, Sentence, Stop, asserts, claim_words},
    words::{LinkKind, Sort, Word, span_of},
};

/// Judges one paragraph of a caption, and returns the stretches that were read as clauses.
pub(super) fn judge(
    judge: &mut Judge,
    topic: &Topic,
    reader: &mut Reader,
    words: &[Word],
    opens: bool,
) -> Vec<Span> {
    let (mut read, mut follows_unread) = (Vec::new(), false);
    for (index, sentence) in english::sentences(words).iter().enumerate() {
        let span = span_of(&sentence.words);
        if let Err(error) = judge.evaluator.solver.store.spend(std::mem::take(&mut reader.work) as u64 / 8) {
            judge.refuse(&span, error.into());
            break;
        }
        let doubt = reader.doubt(sentence).filter(|_| judge.edition == Edition::First);
        let (fault, stop) = match reader.read(sentence) {
            Ok(_) if let Some(word) = doubt => {
                let message =
                    format!("the gate cannot tell whether `{}` is said of this figure", judge.said(&span));
                (
                    Some(
                        Fault::unreadable(message)
                            .note(format!(
                                "`{word}`, in the sentence before, may have turned to another game"
                            ))
                            .at(&span),
                    ),
                    None,
                )
            }
            Ok(readings) => {
                let clauses: Vec<Span> = readings[0].iter().map(|claim| claim.span.clone()).collect();
                let trials = Trials::run(judge, topic, readings, false);
                match trials.agreement() {
                    Agreement::Mixed
                        if judge.edition == Edition::First
                            && !(trials.refers_back() && claim_words(&sentence.words).contains(&true)) =>
                    {
                        (Some(trials.ambiguity(judge, &span)), None)
                    }
                    Agreement::False if judge.edition == Edition::First && !asserts(&sentence.words) => {
                        (Some(trials.doubt(judge, &span)), None)
                    }
                    Agreement::False if follows_unread => {
                        let message = format!("the gate cannot tell what `{}` is said of", judge.said(&span));
                        let note = "it is not true of the figure, but may be meant of something in the unread words before it";
                        (Some(Fault::unreadable(message).note(note).at(&span)), None)
                    }
                    Agreement::Undecided if judge.edition == Edition::First => (
                        Some(
                            Fault::unreadable(format!("the gate cannot decide `{}`", judge.said(&span)))
                                .at(&span),
                        ),
                        None,
                    ),
                    _ => {
                        trials.record(judge, topic, &span, None, opens && index == 0);
                        read.extend(clauses);
                        reader.settle();
                        (None, None)
                    }
                }
            }
            Err(stop) => (Some(unread(judge, &stop)), Some(stop.why)),
        };
        for word in &sentence.words {
            if let Sort::Link(link, inner) = &word.sort
                && link.kind == LinkKind::Remark
            {
                read.extend(remark(judge, topic, reader, inner));
            }
        }
        // A formula that cannot be read has an error of its own, which says more.
        let has_fault = |word: &Word| match &word.sort {
            Sort::Formula(formula, _) => {
                formula.pairs.iter().any(|pair| pair.claim.is_err() && !pair.is_new) && !formula.has_capital
            }
            sort => matches!(sort, Sort::Computed(Err(_))),
        };
        let Some(mut fault) = fault else { continue };
        follows_unread = judge.edition != Edition::First;
        if fault.hint.is_none() {
            advise(judge, topic, sentence, stop, &mut fault);
        }
        match judge.edition {
            Edition::First if stop == Some(Stop::NoSubject) && has_pronoun(sentence, fault.span.as_ref()) => {
                judge.refuse(&span, fault)
            }
            Edition::First => last_resort(judge, topic, reader, sentence, fault),
            _ if sentence.words.iter().any(has_fault) => judge.out.findings.errors.push(*fault),
            _ => judge.refuse(&span, fault),
        }
    }
    read
}

/// Whether the `clause` of `sentence` says something of an "it" or a "they".
fn has_pronoun(sentence: &Sentence, clause: Option<&Span>) -> bool {
    let words = &sentence.words;
    words
        .iter()
        .position(|word| word.is("it they") && clause.is_none_or(|clause| clause.contains(&word.span.start)))
        .is_some_and(|from| claim_words(words)[from..].contains(&true))
}

/// A remark that can be read as a claim about the figure is checked all the same.
fn remark(judge: &mut Judge, topic: &Topic, reader: &mut Reader, words: &[Word]) -> Vec<Span> {
    let mut read = Vec::new();
    for mut readings in reader.read_remark(words) {
        // A relation in a remark may be a general fact.
        readings.iter_mut().flatten().for_each(|claim| claim.is_shown = None);
        let clauses: Vec<Span> = readings[0].iter().map(|claim| claim.span.clone()).collect();
        let trials = Trials::run(judge, topic, readings, false);
        if [Agreement::True, Agreement::False].contains(&trials.agreement()) {
            trials.record(judge, topic, &span_of(words), None, false);
            read.extend(clauses);
        }
    }
    read
}

/// Gives `fault` text to paste.
fn advise(judge: &mut Judge, topic: &Topic, sentence: &Sentence, stop: Option<Stop>, fault: &mut Fault) {
    let truths = super::sentences::true_sentences(judge, topic);
    if !truths.is_empty() {
        fault.notes.push(format!("these are true of the figure, and can be pasted: {}", truths.join(" ")));
    }
    let is_plain = sentence
        .words
        .iter()
        .all(|word| matches!(word.sort, Sort::Plain | Sort::Move(_)) || !word.text.is_empty());
    let said = if is_plain {
        shortened(&judge.text[sentence.span.clone()].replace('\n', " "), 200)
    } else {
        "…".into()
    };
    let ways = format!(
        "check your own words with `[{said}](? 'EXPR')`, or mark them as commentary with `[{said}](?remark)`"
    );
    fault.hint = Some(match stop {
        Some(Stop::LeadingRemark) => "make the remark a sentence of its own, or put it after the claim".into(),
        Some(Stop::AfterChange) => "put the change in the claim, as in `After b1c1, Right wins`, or put the remark last".into(),
        Some(Stop::Letter) => "one letter stands for the figure, and the letters of a sum for its terms; name any other in a `let` fence".into(),
        Some(Stop::MisereValue) => "say who wins, as in `Under misère play, the first player wins`".into(),
        Some(Stop::TooLong) => "cut it into shorter sentences".into(),
        Some(Stop::NoSubject) if topic.subject().is_some() => format!("say which, as in \"each\", \"both\" or \"the second\"; or {ways}"),
        _ if topic.subject().is_none() => format!("this figure is not of a game, so link each claim to its subject; or {ways}"),
        _ => format!("reword it; or {ways}"),
    });
}

/// Edition 1 lets an unread sentence pass, marked as not checked, unless it may hold a false claim.
pub(super) fn last_resort(
    judge: &mut Judge,
    topic: &Topic,
    reader: &mut Reader,
    sentence: &Sentence,
    unread: Box<Fault>,
) {
    let found = reader.last_resort(sentence);
    let refusal = |judge: &Judge, span: &Span, message: &str| {
        let mut fault = Fault::unreadable(message.replace("{}", &judge.said(span))).at(span);
        (fault.notes, fault.hint) =
            ([vec![unread.message.clone()], unread.notes.clone()].concat(), unread.hint.clone());
        fault
    };
    let errors = judge.out.findings.errors.len();
    for phrase in found.phrases {
        if let Some(word) = phrase.hedge {
            let fault =
                refusal(judge, &phrase.span, "the gate cannot tell whether `{}` is said of this figure");
            judge.refuse(&phrase.span, fault.note(format!("`{word}` may shift or hedge it")));
            continue;
        }
        let trials = Trials::run(judge, topic, phrase.readings, false);
        let is_doubtful = trials.agreement() == Agreement::Undecided
            || trials.agreement() == Agreement::Mixed && trials.refers_back();
        if trials.agreement() == Agreement::False || is_doubtful && phrase.has_claim_word {
            trials.record(judge, topic, &phrase.span, None, false);
        }
    }
    if let Some(span) = found.loose {
        let fault = refusal(judge, &span, "`{}` looks like a claim, and nothing in this caption checks it");
        judge.refuse(&span, fault);
    }
    if judge.out.findings.errors.len() == errors {
        let is_checkable =
            |word: &Word| matches!(word.sort, Sort::Link(..) | Sort::Formula(..) | Sort::Computed(_));
        let has_claim =
            claim_words(&sentence.words).contains(&true) || sentence.words.iter().any(is_checkable);
        let kind = if has_claim { Unchecked::Unread } else { Unchecked::Commentary };
        judge.out.unchecked.push((sentence.span.clone(), kind));
        judge
            .out
            .notices
            .push(*unread.note("the page shows this sentence as not checked, and edition 2 would refuse it"));
    }
}
