//! A site's essays and files.

use super::essay::Essay;
use crate::{folder::Listing, settings::SiteSettings};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

/// What the renderer may read of a checked site.
pub(crate) struct Site {
    pub root: PathBuf,
    pub settings: SiteSettings,
    /// By page.
    pub essays: BTreeMap<String, Arc<Essay>>,
    /// The pages that the drafts would be, if they are left out.
    pub drafts: Vec<String>,
    /// The rest of the content, of which only what is used is published.
    pub others: Listing,
    pub statics: Listing,
    pub templates: Listing,
    /// The files that are named as a bibliography, with their links followed.
    pub bibliographies: Vec<PathBuf>,
}

impl Site {
    pub fn has_file(&self, path: &str) -> bool {
        self.others.contains_key(path) || self.statics.contains_key(path)
    }

    pub fn is_bibliography(&self, file: &Path) -> bool {
        file.canonicalize().is_ok_and(|file| self.bibliographies.contains(&file))
    }
}
