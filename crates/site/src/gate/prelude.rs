//! A file of definitions that hold in every essay.

use super::definitions::definitions;
use crate::{Diagnostic, Edit, FileError, Kind, Place, Source, files::read_text};
use std::{path::Path, sync::Arc};
use upstar_claims::Checker;
use upstar_document::{Draft, Fault, Fence, Macros, Typesetter};

/// The `let` fences, `rules` fences and macros of a Markdown file. The rest of the file is its author's notes.
pub struct Prelude {
    pub(crate) source: Arc<Source>,
    pub(crate) macros: Macros,
    pub(crate) fences: Vec<Fence>,
    errors: Vec<Diagnostic>,
}

impl Prelude {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Prelude, FileError> {
        read_text(path).map(|(source, fault)| Prelude::of(source, fault))
    }

    pub(super) fn of(source: Arc<Source>, fault: Option<Diagnostic>) -> Prelude {
        let mut macros = Macros::default();
        let draft = Draft::parse(
            &source.text,
            [0..0, 0..0, 0..source.text.len()],
            &mut macros,
            &Typesetter::default(),
        );
        let error = |Fault { span, message, hint, edits, .. }| {
            let edits = edits.into_iter().map(|(by, title, changes)| Edit::new(by, title, &source, changes));
            edits.fold(
                Diagnostic::new(Kind::Markup, Place::new(&source, span), message, hint),
                Diagnostic::with,
            )
        };
        let errors = fault.into_iter().chain(draft.faults.into_iter().map(error)).collect();
        let fences = draft.root.walk().filter_map(|node| node.fence().cloned()).collect();
        Prelude { source, macros, fences, errors }
    }

    /// Gives `checker` the definitions, and returns what is wrong with them.
    pub fn define(&self, checker: &mut Checker) -> Vec<Diagnostic> {
        let mut errors = self.errors.clone();
        for (fault, span) in self.fences.iter().flat_map(|fence| definitions(checker, fence)) {
            errors.push(Diagnostic::of(fault, Place::new(&self.source, span)));
        }
        checker.calculator.take_drawn();
        errors
    }
}
