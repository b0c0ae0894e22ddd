//! A site's folder: where its parts are, and which files are in them.

use crate::{Diagnostic, FileError, Kind, Place, addresses::page_of, files::shown, output::MARKER};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

pub(crate) const SETTINGS: &str = "site.toml";

/// Files by their paths within a folder.
pub(crate) type Listing = BTreeMap<String, PathBuf>;

/// The files of a site.
pub(crate) struct Folder {
    /// `content/`, or the site's own folder if it has none.
    pub content: PathBuf,
    pub essays: Listing,
    /// The rest of the content, less the settings.
    pub others: Listing,
    pub statics: Listing,
    pub templates: Listing,
    /// The folders of the content that are links to somewhere else, and have essays.
    pub linked: Vec<String>,
    /// Files that are named like the settings, and are somewhere else.
    pub misplaced: Vec<PathBuf>,
}

impl Folder {
    /// A link that loops or leads nowhere is an error in `faults`.
    pub fn read(root: &Path, faults: &mut Vec<Diagnostic>) -> Result<Folder, FileError> {
        if !root.is_dir() {
            return Err(FileError::new(root, "there is no such folder"));
        }
        let content = content_of(root);
        let [statics, templates] = ["static", "templates"].map(|name| root.join(name));
        let is_content = |path: &Path| path != statics && path != templates && !path.join(MARKER).is_file();
        let mut found = walk(&content, &is_content, faults)?;
        found.remove(SETTINGS);
        let (essays, mut others): (Listing, Listing) =
            found.into_iter().partition(|(name, _)| page_of(name).is_some() && !is_conflict_copy(name));
        if essays.is_empty() && content == root {
            let why = "there is no essay here, and no `content` folder; `upstar new DIR` starts a site";
            return Err(FileError::new(root, why));
        }
        let (statics, templates) = (walk(&statics, &|_| true, faults)?, walk(&templates, &|_| true, faults)?);
        let is_settings =
            |path: &Path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SETTINGS));
        let beside = Some(root.join(SETTINGS)).filter(|path| content != root && path.is_file());
        let misplaced =
            others.extract_if(.., |_, path| is_settings(path)).map(|(_, path)| path).chain(beside).collect();
        let linked = linked(&content, &essays)?;
        Ok(Folder { content, essays, others, statics, templates, linked, misplaced })
    }
}

/// The folder that holds the essays of the site in `root`.
pub fn content_of(root: &Path) -> PathBuf {
    Some(root.join("content")).filter(|content| content.is_dir()).unwrap_or(root.to_path_buf())
}

/// The content of the site that the essay at `path` is in, or else the essay's own folder.
pub(crate) fn content_around(path: &Path) -> &Path {
    let folders = || path.ancestors().skip(1);
    let content = folders().find(|folder| folder.ends_with("content") || folder.join(SETTINGS).is_file());
    content.or(folders().next()).unwrap_or(path)
}

/// Hidden files, and the backups and locks that editors and merges leave.
fn is_litter(name: &str) -> bool {
    let ends = ["~", ".bak", ".swp", ".swo", ".tmp", ".orig", ".rej"];
    ends.iter().any(|end| name.to_lowercase().ends_with(end))
        || name.starts_with('.') && name != ".well-known"
        || name.starts_with('#') && name.ends_with('#')
        || name.starts_with("~$")
        || name == "Thumbs.db"
}

/// Whether `name` is that of the copy which a program that syncs folders keeps of a file: they say so, with a date.
fn is_conflict_copy(name: &str) -> bool {
    name.to_lowercase().split_once("conflict").is_some_and(|(_, after)| {
        after.starts_with("ed copy") || after.bytes().filter(u8::is_ascii_digit).count() >= 8
    })
}

/// The outermost folders on the way to `essays` that lie outside `content`, by their paths within it.
fn linked(content: &Path, essays: &Listing) -> Result<Vec<String>, FileError> {
    let inside = content.canonicalize().map_err(FileError::at(content))?;
    let leads_out =
        |folder: &&str| content.join(folder).canonicalize().is_ok_and(|real| !real.starts_with(&inside));
    let outermost =
        |name: &String| name.match_indices('/').map(|(at, _)| &name[..at]).find(leads_out).map(String::from);
    let mut linked: Vec<String> = essays.keys().filter_map(outermost).collect();
    linked.dedup();
    Ok(linked)
}

fn walk(
    folder: &Path,
    is_part: &dyn Fn(&Path) -> bool,
    faults: &mut Vec<Diagnostic>,
) -> Result<Listing, FileError> {
    let mut files = Listing::new();
    let is_wanted = |path: &Path| {
        path == folder
            || !path.file_name().is_some_and(|name| is_litter(&name.to_string_lossy())) && is_part(path)
    };
    let entries = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| is_wanted(entry.path()));
    for entry in entries.take_while(|_| folder.is_dir()) {
        let mut fault = |path: &Path, message: &str, hint: &str| {
            faults.push(Diagnostic::new(Kind::File, Place::file(&shown(path)), message, hint));
        };
        match entry {
            Ok(entry) if !entry.file_type().is_file() => {}
            Ok(entry) => {
                match entry.path().strip_prefix(folder).ok().filter(|path| path.to_str().is_some()) {
                    Some(path) => drop(files.insert(shown(path), entry.path().to_path_buf())),
                    None => fault(entry.path(), "this file's name is not valid Unicode", "rename it"),
                }
            }
            Err(error) => match error.path() {
                Some(path) if !is_wanted(path) => {}
                Some(path) if path.is_symlink() => fault(
                    path,
                    "this symbolic link loops, or leads nowhere",
                    "remove it, or point it at a file",
                ),
                path => return Err(FileError::new(path.unwrap_or(folder), &error)),
            },
        }
    }
    Ok(files)
}
