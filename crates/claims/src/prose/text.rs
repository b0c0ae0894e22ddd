//! Text that has no figure, and so is checked only where it names its subject.

use super::{
    backdrop::Backdrop,
    judge::Judge,
    sentences::{Agreement, Trials},
    topic::Topic,
};
use upstar_calculator::{fault::Span, solver::HasSolver};
use upstar_grammar::{
    english::{self, Reader},
    words::{Sort, Word, span_of},
};

/// Judges each sentence among `words` that is read whole and has one verdict, and returns their stretches.
pub(super) fn sentences(
    judge: &mut Judge,
    backdrop: &Backdrop,
    spare: &mut u64,
    words: &[Word],
) -> Vec<Span> {
    let (mut read, idle) = (Vec::new(), Reader::default());
    for sentence in english::sentences(words) {
        let (words, span) = (&sentence.words[..], span_of(&sentence.words));
        if idle.is("Supposing", words) {
            break;
        }
        let is_quoted = judge.text[..span.start].matches(['"', '“', '”']).count() % 2 == 1;
        // Links, computed values and formulas are claims already.
        let is_marked = words.iter().any(|word| matches!(word.sort, Sort::Link(..) | Sort::Computed(_)));
        let is_formulas = || idle.is("Relations", words);
        // A number in words names no subject: "a quarter is 3" is true of twelve.
        let is_share = words
            .windows(2)
            .find(|pair| !matches!(pair[0].sort, Sort::Plain))
            .is_some_and(|pair| pair[0].is_spelt_number() && pair[1].is("is are"));
        let is_aside = sentence.is_question || is_quoted || is_marked || is_share;
        if is_aside || !english::may_be_read(words) || is_formulas() {
            continue;
        }
        let description = backdrop.describe(judge.evaluator, &judge.text[span.clone()], words);
        let mut reader = Reader::new(description.clone(), false);
        let Ok(readings) = reader.phrase(&judge.evaluator.scope, "Remarking", words) else { continue };
        let (topic, readings) =
            (Topic::of_text(description), Vec::from_iter(readings.into_iter().map(|claim| vec![claim])));
        // A sentence that is dear to check is left, so that it takes nothing from the claims that are marked.
        let is_decided = judge.unasked(spare, 100, |judge| {
            [Agreement::True, Agreement::False]
                .contains(&Trials::run(judge, &topic, readings.clone(), false).agreement())
        });
        if is_decided {
            let remaining = judge.evaluator.solver.store.remaining();
            judge.evaluator.solver.store.allow(judge.evaluator.solver.budget / 10);
            let known = judge.out.errors.len();
            Trials::run(judge, &topic, readings, false).record(judge, &topic, &span, None);
            judge.evaluator.solver.store.allow(remaining);
            judge.out.errors[known..].iter_mut().for_each(|fault| {
                fault.notes.push("if you do not assert this, write `[…](?remark)` round it".into())
            });
            read.push(span);
        }
    }
    read
}

impl Judge<'_> {
    /// Runs `task` with no referee, on the essay's budget divided by `share`, and takes what it uses from `spare`.
    pub(super) fn unasked<T>(&mut self, spare: &mut u64, share: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let (before, work) = (self.evaluator.spent(), (self.evaluator.solver.budget / share).min(*spare));
        let result = self.aside(work, task);
        *spare -= (self.evaluator.spent() - before).min(work);
        result
    }
}
