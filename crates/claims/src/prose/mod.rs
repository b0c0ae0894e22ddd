//! Judging the claims in a run of text. `upstar-grammar` finds them and says what they mean.

mod caption;
mod computed;
mod findings;
mod judge;
mod links;
mod sentences;
mod topic;
mod wordings;

pub use findings::{Basis, Claim, Evidence, Findings, Inset, Prose, Setting, Shown};
use judge::Judge;
use topic::Topic;
use upstar_calculator::{
    Evaluator, Scope,
    fault::{Fault, Span},
    object::Figure,
    solver::{Solver, shortened},
};
use upstar_grammar::{
    english::{self, Layout, Reader, body},
    words::{self, Link, LinkKind, Mark, Sort},
};

/// What one run of text leaves for the next.
pub(crate) struct Context {
    /// The figure last shown, and the reader of its caption. `None` for one whose fault has been reported.
    /// The reader is made when it is needed, since the first one takes longer than most expressions.
    shown: Option<(Topic, Option<Reader>)>,
    /// Captions have a budget of their own, so that reading more of them takes nothing from the rest.
    pub caption_work: u64,
}

impl Context {
    pub fn new(work: u64) -> Context {
        Context { shown: Some((Topic::default(), None)), caption_work: work }
    }

    pub fn show(&mut self, solver: &mut Solver, figure: Option<&Figure>) {
        let topic = figure.map(|figure| Topic::of_figure(solver, figure));
        self.shown = topic.map(|topic| (topic, None));
    }
}

fn marks(text: &str, insets: &[(Span, Inset)]) -> Vec<(Span, Mark)> {
    let mark = |inset: &Inset| match inset {
        Inset::Math => Mark::Math,
        Inset::Code => Mark::Code,
        Inset::Computed => Mark::Computed,
        Inset::Opaque => Mark::Opaque,
        Inset::Link { words, inner, target, title } => {
            let kind = match (text[target.clone()].trim(), text[title.clone()].trim()) {
                ("cited", _) => LinkKind::Cited,
                ("false", "") => LinkKind::Denial,
                ("remark", "") => LinkKind::Remark,
                (_, "") => LinkKind::Subject,
                _ => LinkKind::Paraphrase,
            };
            Mark::Link(Link {
                kind,
                words: words.clone(),
                inner: marks(text, inner),
                target: target.clone(),
                title: title.clone(),
            })
        }
    };
    insets.iter().map(|(span, inset)| (span.clone(), mark(inset))).collect()
}

pub(crate) fn judge(
    evaluator: &mut Evaluator,
    context: &mut Context,
    prose: &Prose,
    setting: Setting,
) -> Findings {
    let (text, marks) = (prose.text.as_str(), marks(&prose.text, &prose.insets));
    let words = words::read(&evaluator.scope, text, 0..text.len(), &marks);
    let mut judge = Judge { evaluator, text, insets: &prose.insets, out: Findings::default() };
    let shown = context.shown.as_ref().map(|shown| &shown.0);
    links::judge_all(&mut judge, &words, shown);
    // The stretches that were read as whole clauses, with any formula or negation in them.
    let mut read = Vec::new();
    if let (Setting::Caption, Some((topic, reader))) = (setting, &mut context.shown) {
        let reader = reader.get_or_insert_with(|| Reader::new(topic.description.clone(), true));
        let remaining = judge.evaluator.solver.store.remaining();
        judge.evaluator.solver.store.allow(context.caption_work);
        let words = reader.words(&judge.evaluator.scope, text, 0..text.len(), &marks);
        read = caption::judge(&mut judge, topic, reader, &words);
        context.caption_work = judge.evaluator.solver.store.remaining();
        judge.evaluator.solver.store.allow(remaining);
    }
    let is_read = |span: &Span| read.iter().any(|read: &Span| read.contains(&span.start));
    judge.formulas(&words, setting, &is_read);
    for [negation, claim] in body::negations(&words) {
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
    for (span, kind) in if setting == Setting::Body { body::unchecked(&words) } else { Vec::new() } {
        let said = shortened(&text[span.clone()], 60);
        let hint = match kind {
            body::Unchecked::Value => format!(
                "say what it is about with a link, `[{said}](?name)`, or compute it, as in `` worth `= name` ``"
            ),
            body::Unchecked::Relation => {
                "outside a caption a relation is checked only in `$…$`, or as the words of a link to `(?)`"
                    .into()
            }
            body::Unchecked::Split => "put the whole relation in one `$…$`".into(),
        };
        judge.out.warnings.push(*Fault::unreadable(format!("nothing checks `{said}`")).hint(hint).at(&span));
    }
    judge.finish()
}

/// The first clause of `prose` that a caption could have, with a value or an outcome in it and no link.
pub(crate) fn reads_as_caption(scope: &Scope, prose: &Prose) -> Option<Span> {
    let mut reader = Reader::new(english::Figure { layout: Layout::Board, ..Default::default() }, false);
    let words = words::read(scope, &prose.text, 0..prose.text.len(), &marks(&prose.text, &prose.insets));
    english::sentences(&words).iter().take(8).find_map(|sentence| body::stray_claim(&mut reader, sentence))
}
