//! A file of definitions that hold in every essay.

use super::fences;
use crate::{
    Diagnostic, Edit, FileError, Kind, Place, Source,
    files::read_text,
    markdown::{self, Item, Macros, Node, Trap},
};
use std::{path::Path, sync::Arc};
use upstar_claims::Checker;

/// The `let` fences, `rules` fences and macros of a Markdown file. The rest of the file is its author's notes.
pub struct Prelude {
    pub(crate) source: Arc<Source>,
    pub(crate) macros: Macros,
    pub(crate) items: Vec<Item>,
    errors: Vec<Diagnostic>,
}

impl Prelude {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Prelude, FileError> {
        read_text(path).map(|(source, fault)| Prelude::of(source, fault))
    }

    pub(super) fn of(source: Arc<Source>, fault: Option<Diagnostic>) -> Prelude {
        let (mut traps, mut macros) = (Vec::new(), Macros::default());
        let mut items = markdown::parse(&source.text, 0..source.text.len(), false, &mut traps);
        macros.expand_all(&mut items, &mut traps);
        let error = |Trap { span, message, hint, edit }| {
            let edit = edit.map(|(by, title, changes)| Edit::new(by, title, &source, changes));
            let error = Diagnostic::new(Kind::Markup, Place::new(&source, span), message, hint);
            edit.into_iter().fold(error, Diagnostic::with)
        };
        let errors = fault.into_iter().chain(traps.into_iter().map(error)).collect();
        Prelude { source, macros, items, errors }
    }

    /// Gives `checker` the definitions, and returns what is wrong with them.
    pub fn define(&self, checker: &mut Checker) -> Vec<Diagnostic> {
        let mut errors = self.errors.clone();
        for item in &self.items {
            let Node::Fence(info, body) = &item.node else { continue };
            for (fault, span) in fences::definitions(checker, info, body) {
                errors.push(Diagnostic::of(fault, Place::new(&self.source, span)));
            }
        }
        checker.calculator.take_drawn();
        errors
    }
}
