//! Checking one essay: its definitions first, then its prose in the order that it is read.

use super::{
    answers::{Part, Parts},
    blocks,
    common::Common,
    content::{Content, Gathered, Link},
    fences,
    input::Input,
    inspector::{Borrowed, Inspector},
    memory::{Memory, Start},
};
use crate::{Kind, Report, Source, Totals, settings::FrontMatter};
use std::sync::Arc;
use upstar_claims::{Limits, Setting};
use upstar_document::{Context, Document, Draft, Fault, Fence, Macros, Span, Typesetter};

pub(crate) struct Essay {
    pub source: Arc<Source>,
    pub front: FrontMatter,
    pub content: Content,
    pub report: Report,
    pub common: Common,
    pub macros: Macros,
    /// Its fences, and the settings that bear on them, as text.
    pub definitions: String,
}

impl Essay {
    /// Whether its page can change with another essay.
    pub fn borrows_words(&self) -> bool {
        self.content.gathered.links.iter().any(Link::borrows_words)
    }

    /// Checks an essay, and returns what a later check of it could start from.
    pub(super) fn check(
        input: &Input,
        limits: &Limits,
        typesetter: &Typesetter,
        start: Start,
    ) -> (Essay, Memory) {
        let Input { source, front, common, errors } = input.clone();
        let mut report =
            Report { errors, summary: Totals { essays: 1, ..Totals::default() }, ..Report::default() };
        // The title, description and abstract are on the page too, so they are read as Markdown and checked.
        let (mut text, mut borrowed) = (source.text.clone(), Vec::new());
        let [title, description, summary] = [0, 1, 2].map(|place| {
            let Some((value, line)) = &front.texts[place] else { return 0..0 };
            let (key, start) = (["title", "description", "abstract"][place], text.len() + 2);
            let is_unwanted = |c: char| c.is_control() && (c != '\n' || key != "abstract");
            text += &format!("\n\n{}", value.trim().replace(is_unwanted, " "));
            borrowed.push(Borrowed { key, value: start..text.len(), line: line.clone() });
            start..text.len()
        });
        let prelude = common.prelude.as_ref();
        let mut macros = prelude.map(|prelude| prelude.macros.clone()).unwrap_or_default();
        let draft = Draft::parse(
            &text,
            [title, description, front.body..source.text.len(), summary],
            &mut macros,
            typesetter,
        );
        let is_text = |line: &Span| {
            draft.root.walk().any(|node| node.as_text().is_some() && node.span.contains(&line.start))
        };
        report.errors.extend(front.check_draft(&source, is_text));
        let (works, style) = (&common.works, front.style.unwrap_or(common.style));
        let fences = Vec::from_iter(draft.root.walk().filter_map(|node| node.fence().cloned()));
        let mut limits = limits.clone();
        limits.work = (limits.work as f64 * front.budget.unwrap_or(1.0)) as u64;
        // The work that a team does varies from run to run, and with it what fits the budget.
        limits.threads = 1;
        let ruleset = front.ruleset.as_ref().or(common.ruleset.as_ref());
        let is_black_and_white = front.is_black_and_white.unwrap_or(common.is_black_and_white);
        let parts = Parts::of(&draft.root);
        let is_exercise = |fence: &Fence| parts.at(fence.info.span().start) == Part::Exercise;
        let definitions = format!(
            "{:?}",
            (
                limits.work,
                is_black_and_white,
                ruleset.map(|own| &own.path),
                prelude.map(|own| &own.source.text),
                Vec::from_iter(fences.iter().map(|own| (&own.info.text, &own.body.text, is_exercise(own))))
            )
        );
        let (stop, known) = (limits.stop.clone(), report.errors.len());
        let Memory { mut checker, notes } = start.memory(&definitions, limits);
        checker.calculator.solver.is_black_and_white = is_black_and_white;
        if let Some(prelude) = prelude.filter(|_| !notes.is_warm) {
            report.errors.extend(prelude.define(&mut checker));
        }
        let mut inspector = Inspector {
            source: &source,
            front: &front,
            text: &text,
            borrowed,
            gathered: Gathered::default(),
            report,
            checker,
            notes,
            stop,
            typesetter,
            strict: front.strict.unwrap_or(common.strict),
            range: None,
            kinds: Vec::new(),
            lead: Default::default(),
            footnotes: Default::default(),
            miniatures: 0,
        };
        fences::define_rules(&mut inspector, &fences);
        fences::choose_ruleset(&mut inspector, ruleset);
        let mut is_sound = inspector.report.errors.len() == known;
        let figure = |fence: &Fence| fences::figure_name(&inspector.kinds, fence);
        let context = Context {
            typesetter,
            bibliography: works.as_ref().map(|own| (own.bibliography(), style)),
            numbers_sections: front.numbers_sections,
            figure: &figure,
        };
        let Document { root, works: cited, faults, bibliography_faults } = draft.resolve(&text, &context);
        inspector
            .report
            .errors
            .extend(bibliography_faults.into_iter().filter_map(|fault| Some(works.as_ref()?.error(fault))));
        for Fault { span, is_link, message, hint, edits } in faults {
            let edits = Vec::from_iter(
                edits.into_iter().map(|(by, title, changes)| inspector.edit(by, title, changes)),
            );
            let error = inspector.error(if is_link { Kind::Link } else { Kind::Markup }, span, message, hint);
            edits.into_iter().for_each(|edit| error.offer(edit));
        }
        // Names hold throughout the essay, so that a relation is checked even above the board that it names.
        let mut root = root.with_room();
        let known = inspector.report.errors.len();
        let parts = Parts::of(&root);
        fences::define_all(&mut inspector, &mut root, &parts);
        is_sound &= inspector.report.errors.len() == known;
        // A fault in a definition is reported only where that is made.
        if !inspector.notes.is_warm {
            inspector.notes.definitions = is_sound.then(|| definitions.clone());
        }
        blocks::check(&mut inspector, &mut root.children, Setting::Body);
        let Inspector { mut gathered, mut report, checker, notes, .. } = inspector;
        gathered.functions = checker.calculator.scope.functions().map(String::from).collect();
        gathered.rules = checker.calculator.solver.rule_texts.clone();
        report.summary.boards = gathered.drawn.len();
        report.summary.boards_unaudited =
            gathered.drawn.iter().filter(|(drawn, _)| drawn.all_small.is_none()).count();
        report.summary.positions = checker.calculator.positions_walked();
        report.settle();
        let content = Content::new(root, cited, gathered, parts);
        (Essay { source, front, content, report, common, macros, definitions }, Memory { checker, notes })
    }
}
