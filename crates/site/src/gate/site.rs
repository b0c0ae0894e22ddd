//! A site's essays and files.

use super::essay::Essay;
use crate::{Files, folder::Listing, settings::SiteSettings};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

/// What the renderer may read of a checked site.
pub(crate) struct Site {
    pub root: PathBuf,
    pub files: Arc<Files>,
    pub settings: SiteSettings,
    pub has_solutions: bool,
    /// By page.
    pub essays: BTreeMap<String, Arc<Essay>>,
    /// The pages of the drafts that a build leaves out. A preview shows them all the same.
    pub drafts: Vec<String>,
    /// The pages of the essays that a live gate is still checking. Each stands as it last passed, if it ever has.
    pub waiting: Vec<String>,
    /// The rest of the content, of which only what is used is published.
    pub others: Listing,
    pub statics: Listing,
    pub templates: Listing,
    /// The files that are named as a bibliography, with their links followed.
    pub bibliographies: Vec<PathBuf>,
}

impl Site {
    /// A site of these `essays` and no other file.
    pub(super) fn new(
        root: &Path,
        files: Arc<Files>,
        has_solutions: bool,
        settings: SiteSettings,
        essays: BTreeMap<String, Arc<Essay>>,
    ) -> Site {
        Site {
            root: root.into(),
            files,
            settings,
            has_solutions,
            essays,
            drafts: Vec::new(),
            waiting: Vec::new(),
            others: Listing::new(),
            statics: Listing::new(),
            templates: Listing::new(),
            bibliographies: Vec::new(),
        }
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.others.contains_key(path) || self.statics.contains_key(path)
    }

    /// The page on which a reader explores boards. It gives way to any page or file of the author's.
    pub fn explorer(&self) -> String {
        let names = (0..).map(|count| format!("{}explore.html", "upstar-".repeat(count)));
        let is_taken = |name: &String| {
            self.essays.contains_key(name)
                || self.has_file(name)
                || self.drafts.contains(name)
                || self.waiting.contains(name)
        };
        names.into_iter().find(|name| !is_taken(name)).unwrap_or_default()
    }

    pub fn is_bibliography(&self, file: &Path) -> bool {
        file.canonicalize().is_ok_and(|file| self.bibliographies.contains(&file))
    }
}
