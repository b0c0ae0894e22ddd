//! One run of text: its links, its sentences, its formulas, and what looks like a claim and is none.

use super::{
    caption,
    cases::Range,
    context::Context,
    families,
    findings::{Claim, Findings, Inset, Prose, Setting},
    judge::Judge,
    links, sentences, text, theorem,
    topic::Topic,
};
use upstar_calculator::{
    Evaluator,
    fault::{Fault, Span, Wording},
    object::Figure,
    solver::shortened,
};
use upstar_grammar::{
    english::{self, Layout, Reader, body},
    formula::{NEEDS_RULESET, counts::letters_of},
    words::{Sort, Word},
};

pub(crate) fn hear(evaluator: &mut Evaluator, context: &mut Context, prose: &Prose) {
    let is_math = |at| {
        let inset = prose.insets.get(prose.insets.partition_point(|own| own.0.end <= at));
        matches!(inset, Some((span, Inset::Math)) if span.contains(&at))
    };
    context.backdrop.hear(&prose.text, &letters_of(&prose.text, is_math));
    families::define(&mut Judge::new(evaluator, prose), &mut context.backdrop)
}

/// A paragraph of the caption to come may say that the whole of it is of misère play.
pub(crate) fn foresee(evaluator: &mut Evaluator, context: &mut Context, prose: &Prose) {
    if let Some((topic, _)) = &mut context.shown
        && topic.subject().is_some()
    {
        let words = Judge::new(evaluator, prose).words();
        topic.description.may_be_misere |=
            english::sentences(&words).iter().any(english::Sentence::is_misere_note);
    }
}

/// Judges `prose`, in every case of its `range` if it has one.
pub(crate) fn judge(
    evaluator: &mut Evaluator,
    context: &mut Context,
    prose: &Prose,
    setting: Setting,
    range: Option<&Range>,
) -> Findings {
    let mut judge = Judge::new(evaluator, prose);
    match range {
        Some(range) => {
            let setting = if setting == Setting::Body { Setting::Quoted } else { setting };
            judge.in_each(range, &Vec::from_iter(&range.cases), &mut |judge| {
                judge_once(judge, context, setting)
            })
        }
        None => judge_once(&mut judge, context, setting),
    }
    judge.finish()
}

/// Tests the statement of a theorem. If that cannot be done, its links and formulas are judged as any others are.
pub(crate) fn test(
    evaluator: &mut Evaluator,
    context: &mut Context,
    prose: &Prose,
    range: Option<&Range>,
) -> Findings {
    let mut judge = Judge::new(evaluator, prose);
    let marks = judge.marks();
    match theorem::test(&mut judge, context, &marks, range) {
        Ok(tested) => judge.out.tested = tested,
        Err(why) => {
            judge.out = Findings { untested: Some(*why), ..Findings::default() };
            judge_once(&mut judge, context, Setting::Quoted);
        }
    }
    judge.finish()
}

fn judge_once(judge: &mut Judge, context: &mut Context, setting: Setting) {
    let (text, words) = (judge.text, judge.words());
    judge.may_be_misere =
        setting == Setting::Caption && context.shown().is_some_and(|own| own.description.may_be_misere);
    links::judge_all(judge, &words, context.shown());
    // The stretches that were read as whole clauses, with any formula or negation in them.
    let read = match (setting, &mut context.shown) {
        (Setting::Caption, Some((topic, reader))) => {
            let reader = reader.get_or_insert_with(|| Reader::new(topic.description.clone(), true));
            let remaining = judge.evaluator.solver.store.remaining();
            judge.evaluator.solver.store.allow(context.caption_work);
            let words = reader.words(&judge.evaluator.scope, text, 0..text.len(), &judge.marks());
            let read = caption::judge(judge, topic, reader, &words);
            context.caption_work = judge.evaluator.solver.store.remaining();
            judge.evaluator.solver.store.allow(remaining);
            read
        }
        (Setting::Body, _) => text::sentences(judge, &context.backdrop, &mut context.spare_work, &words),
        _ => Vec::new(),
    };
    let is_read = |span: &Span| read.iter().any(|read: &Span| read.contains(&span.start));
    judge.formulas(&words, setting, &is_read);
    refuse_negations(judge, &words, setting, &is_read);
    if judge.evaluator.solver.is_black_and_white {
        refuse_colours(judge, &words);
    }
    if setting != Setting::Caption {
        warn_of_unchecked(judge, &words, &is_read);
    }
}

fn refuse_negations(judge: &mut Judge, words: &[Word], setting: Setting, is_read: &dyn Fn(&Span) -> bool) {
    let text = judge.text;
    for [negation, claim] in body::negations(words, setting == Setting::Caption) {
        let is_link = words.iter().any(|word| word.span == claim && matches!(word.sort, Sort::Link(..)));
        let is_claimed = judge.out.claims.iter().any(|own| own.span.contains(&negation.start));
        if is_link && !is_read(&negation) || !is_claimed || judge.is_paraphrase(&claim) {
            let fault = Fault::unreadable(format!(
                "`{}` stands just outside a claim, and may change it",
                &text[negation.clone()]
            ));
            let hint = "put it inside the words, as in `[not all-small](?row)`, or mark a false relation with `(?false)`";
            judge
                .out
                .errors
                .push(*fault.hint(hint).at(&(negation.start.min(claim.start)..negation.end.max(claim.end))));
        }
    }
}

/// Where the pieces are black and white, only the edges of a bush are blue or red.
fn refuse_colours(judge: &mut Judge, words: &[Word]) {
    for word in words {
        let is_of_pieces = |claim: &Claim| {
            claim.span.contains(&word.span.start)
                && claim.check.as_ref().is_some_and(|check| !check.contains("hackenbush"))
        };
        if let Sort::Link(_, inner) = &word.sort {
            refuse_colours(judge, inner);
        } else if word.is("blue red") && judge.out.claims.iter().any(is_of_pieces) {
            let (said, other) = (&judge.text[word.span.clone()], usize::from(word.is("red")));
            let meant =
                if said.starts_with(char::is_uppercase) { ["Black", "White"] } else { ["black", "white"] }
                    [other];
            let mut fault =
                Fault::unreadable(format!("nothing here is `{said}`: the pieces are black and white"))
                    .hint(format!("write `{meant}`"));
            fault.wordings.push(Wording::True(word.span.clone(), meant.into()));
            judge.out.errors.push(*fault.at(&word.span));
        }
    }
}

fn warn_of_unchecked(judge: &mut Judge, words: &[Word], is_read: &dyn Fn(&Span) -> bool) {
    let text = judge.text;
    for (span, kind) in body::unchecked(words).into_iter().filter(|found| !is_read(&found.0)) {
        let said = shortened(&text[span.clone()], 60);
        let hint = match kind {
            body::Unchecked::Value => format!(
                "say what it is about with a link, `[{said}](?name)`, or compute it, as in `` worth `= name` ``"
            ),
            body::Unchecked::Relation => {
                "outside a caption a relation is checked only in `$…$`, or as the words of a link to `(?)`"
                    .into()
            }
            body::Unchecked::Board if judge.evaluator.scope.ruleset.is_none() => {
                let fault = Fault::unreadable(format!("the gate cannot tell what game the board in `{said}` is of"));
                judge.refuse(&span, fault.hint(NEEDS_RULESET).or_remark(&span));
                continue;
            }
            body::Unchecked::Board => "make it a sentence of its own, or put the whole relation in one `$…$`, with the board in `\\texttt{…}`".into(),
            body::Unchecked::Split => "put the whole relation in one `$…$`".into(),
        };
        judge.out.warnings.push(*Fault::unreadable(format!("nothing checks `{said}`")).hint(hint).at(&span));
    }
}

/// The first clause of `prose` that a caption could have, with a value or an outcome in it and no link.
pub(crate) fn reads_as_caption(evaluator: &mut Evaluator, prose: &Prose) -> Option<Span> {
    let mut reader = Reader::new(english::Figure { layout: Layout::Board, ..Default::default() }, false);
    let words = Judge::new(evaluator, prose).words();
    english::sentences(&words).iter().take(8).find_map(|sentence| body::stray_claim(&mut reader, sentence))
}

pub(crate) fn true_of(evaluator: &mut Evaluator, figure: &Figure) -> Vec<String> {
    let topic = Topic::of_figure(&mut evaluator.solver, figure);
    sentences::true_sentences(&mut Judge::new(evaluator, &Prose::default()), &topic)
}

/// Whether `prose` leads to a list whose items may be false.
pub(crate) fn asks(evaluator: &mut Evaluator, prose: &Prose) -> bool {
    let last = english::sentences(&Judge::new(evaluator, prose).words()).pop();
    last.is_some_and(|last| {
        last.is_question || ["Asking", "Supposing"].iter().any(|name| Reader::default().is(name, &last.words))
    })
}
