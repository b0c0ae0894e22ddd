//! Reading and replacing single files.

use crate::{Diagnostic, Kind, Place, Source, source::MAX_BYTES};
use std::{
    fmt, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

/// A file or folder that could not be read or written.
#[derive(Debug)]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl fmt::Display) -> FileError {
        FileError { path: path.to_path_buf(), cause: cause.to_string() }
    }

    /// Makes an I/O error into one about `path`.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> FileError {
        move |error| FileError::new(path, error)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", shown(&self.path), self.cause)
    }
}

impl std::error::Error for FileError {}

/// `path` as a user would type it.
pub(crate) fn shown(path: &Path) -> String {
    let short = path.strip_prefix(".").ok().filter(|short| short != &Path::new("")).unwrap_or(path);
    short.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    fs::read(path).map_err(FileError::at(path))
}

/// A file's text, and what is wrong with it as a file. One that cannot be text comes back empty.
pub(crate) fn read_text(path: &Path) -> Result<(Arc<Source>, Option<Diagnostic>), FileError> {
    let name = shown(path);
    let refusal = |place, message, hint| Some(Diagnostic::new(Kind::File, place, message, hint));
    if path.metadata().map_err(FileError::at(path))?.len() > MAX_BYTES {
        let (message, hint) = ("this file is past the limit of 4 MB", "split it into several essays");
        return Ok((Source::new(&name, ""), refusal(Place::file(&name), message, hint)));
    }
    let bytes = read(path)?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let source = Source::new(&name, &text);
    let first = |is_it: fn(char) -> bool| source.text.find(is_it).map(|at| Place::new(&source, at..at + 1));
    if let Some(place) = first(|c| c.is_ascii_control() && !c.is_ascii_whitespace()) {
        let message = "this file has a control character, so it may not be text, or not UTF-8";
        return Ok((
            Source::new(&name, ""),
            refusal(place, message, "save it as UTF-8, without that character"),
        ));
    }
    let damage = first(|c| c == '\u{fffd}').filter(|_| is_damaged);
    let fault =
        damage.and_then(|place| refusal(place, "these bytes are not valid UTF-8", "save the file as UTF-8"));
    Ok((source, fault))
}

/// A file's new contents, written in full beside it. If this is dropped, the file stays as it was.
pub struct Replacement {
    written: tempfile::NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    /// Writes `bytes` beside the file at `path`, or beside the one that it links to, with that file's permissions.
    pub fn prepare(path: &Path, bytes: &[u8]) -> Result<Replacement, FileError> {
        let prepare = || {
            let path = resolved(path)?;
            let permissions = path.metadata().ok().map(|old| old.permissions());
            if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
                return Err(io::Error::other("this file is read-only"));
            }
            let folder = path.parent().unwrap_or(&path);
            let mut written = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
            let file = written.as_file_mut();
            permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
            file.write_all(bytes)?;
            file.sync_all()?;
            Ok(Replacement { written, path })
        };
        prepare().map_err(FileError::at(path))
    }

    /// Puts the new contents in the file's place, in one step.
    pub fn commit(self) -> Result<(), FileError> {
        self.written
            .persist(&self.path)
            .map(drop)
            .map_err(|refusal| FileError::new(&self.path, refusal.error))
    }
}

/// `path` made absolute, with the links followed in as much of it as exists.
pub(crate) fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Err(error), Some(parent), Some(name)) if error.kind() == io::ErrorKind::NotFound => {
            Ok(resolved(parent)?.join(name))
        }
        (canonical, ..) => canonical,
    }
}
