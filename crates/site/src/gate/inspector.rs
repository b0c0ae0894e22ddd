//! The state of one essay's check, and the errors that it reports.

use super::{
    content::{Gathered, Inline, Node},
    memory::Notes,
};
use crate::{By, Diagnostic, Edit, Kind, Place, Report, Source, Unchecked, settings::FrontMatter};
use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};
use upstar_claims::{Checker, Fault, Findings, Inset, Prose, Range, Setting};
use upstar_document::{Changes, Excerpt, Span, Typesetter};

pub(super) struct Inspector<'a> {
    pub source: &'a Arc<Source>,
    pub front: &'a FrontMatter,
    /// The working text: the file's, and then the title, the description and the abstract.
    pub text: &'a str,
    pub borrowed: Vec<Borrowed>,
    pub gathered: Gathered,
    pub report: Report,
    pub checker: Checker,
    pub notes: Notes,
    /// Set once no one wants the answer.
    pub stop: Option<Arc<AtomicBool>>,
    pub typesetter: &'a Typesetter,
    pub strict: bool,
    /// The first words of the fences that mean something.
    pub kinds: Vec<String>,
    /// The range of the block or equation that is being checked.
    pub range: Option<Range>,
    /// The last two paragraphs or headings, latest first, which may say what a table is of.
    pub lead: [Prose; 2],
    /// The text of each footnote so far, as it was before it was checked.
    pub footnotes: HashMap<String, Vec<Node>>,
    /// Boards in lines of text.
    pub miniatures: usize,
}

/// A stretch of the working text that stands for a line of front matter.
pub(super) struct Borrowed {
    pub key: &'static str,
    pub value: Span,
    pub line: Span,
}

impl Inspector<'_> {
    fn borrowed_at(&self, offset: usize) -> Option<&Borrowed> {
        self.borrowed.iter().find(|own| (own.value.start..=own.value.end).contains(&offset))
    }

    pub fn place(&self, span: Span) -> Place {
        Place::new(self.source, self.borrowed_at(span.start).map_or(span, |borrowed| borrowed.line.clone()))
    }

    pub fn error(
        &mut self,
        kind: Kind,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> &mut Diagnostic {
        self.report.errors.push_mut(Diagnostic::new(kind, self.place(span), message, hint))
    }

    /// Reports a fault in `excerpt`.
    pub fn fault(&mut self, fault: Fault, excerpt: &Excerpt) {
        let span = excerpt.locate(&fault.span.clone().unwrap_or(0..excerpt.text.trim_end().len()));
        if !fault.is_echo {
            self.report.errors.push(Diagnostic::of(fault, self.place(span)));
        }
    }

    /// An edit to the essay. One to the title or the description writes its whole line anew, in quotes.
    pub fn edit(&self, by: By, title: impl Into<String>, changes: Changes) -> Edit {
        let Some(borrowed) = self.borrowed_at(changes.first().map_or(0, |(span, _)| span.start)) else {
            return Edit::new(by, title, self.source, changes);
        };
        let (value, mut text) = (&borrowed.value, self.text[borrowed.value.clone()].to_string());
        for (span, new) in changes.iter().rev() {
            text.replace_range(span.start - value.start..span.end - value.start, new);
        }
        let line = self.front.line(borrowed.key, serde_json::Value::from(text));
        Edit::new(by, title, self.source, [(borrowed.line.clone(), line)])
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed))
    }

    pub fn judge(&mut self, prose: &Prose, setting: Setting) -> Findings {
        // A caption's paragraphs refer to one another, so two that are alike may not mean the same.
        self.notes.shown.1 = self.notes.shown.1.wrapping_add((setting == Setting::Caption).into());
        let judge =
            |checker: &mut Checker, range: Option<&Range>| vec![Some(checker.judge(prose, setting, range))];
        self.remembered((prose, setting), judge).pop().flatten().unwrap_or_default()
    }

    /// Tests the statement of a theorem.
    pub fn test(&mut self, prose: &Prose) -> Findings {
        self.remembered(prose, |checker, range| vec![Some(checker.test(prose, range))])
            .pop()
            .flatten()
            .unwrap_or_default()
    }

    /// What the headings of a table make of each of its cells, row by row.
    pub fn judge_table(&mut self, rows: &[Vec<Prose>], lead: &[Prose]) -> Vec<Option<Findings>> {
        self.remembered((rows, lead), |checker, _| checker.judge_table(rows, lead).concat())
    }

    fn remembered(
        &mut self,
        asked: impl std::fmt::Debug,
        judge: impl FnOnce(&mut Checker, Option<&Range>) -> Vec<Option<Findings>>,
    ) -> Vec<Option<Findings>> {
        if !self.notes.is_kept {
            return judge(&mut self.checker, self.range.as_ref());
        }
        let range = self.range.as_ref().map(|range| &range.text);
        let key = format!("{:?}", (self.notes.shown, range, self.checker.backdrop(), asked));
        let findings =
            self.notes.recall(&key).unwrap_or_else(|| judge(&mut self.checker, self.range.as_ref()));
        self.notes.note(key, &findings);
        findings
    }

    /// Lists a theorem or a table in which nothing was checked.
    pub fn leave_unchecked(&mut self, node: &Node, kind: &'static str, name: String, hint: String) {
        let place = self.place(node.span.clone());
        self.report.unchecked.push(Unchecked {
            place,
            kind,
            hint,
            name,
            anchor: node.anchors().next().map(|own| own.0.into()),
        });
    }

    /// Sets `tex`, which is not the essay's own but stands at `span`.
    pub fn typeset(&mut self, tex: &str, span: Span) -> Option<Inline> {
        let typesetter = self.typesetter;
        let refuse =
            |why| _ = self.error(Kind::Markup, span, format!("this formula cannot be typeset: {why}"), "");
        typesetter.typeset(tex, false).map(|mathml| Inline::Math(mathml, tex.into())).map_err(refuse).ok()
    }

    /// What the gate makes of `tex` alone.
    pub fn judge_formula(&mut self, tex: &str) -> Findings {
        self.judge(&Prose { text: tex.into(), insets: vec![(0..tex.len(), Inset::Math)] }, Setting::Quoted)
    }
}
