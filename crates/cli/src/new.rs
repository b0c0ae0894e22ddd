//! `upstar new`: a starter site.

use crate::Outcome;
use std::{
    fs,
    io::{Write, stdout},
    path::Path,
};
use upstar_site::FileError;

const FILES: [(&str, &str); 4] = [
    ("content/site.toml", include_str!("starter/site.toml")),
    ("content/three-stones.md", include_str!("starter/three-stones.md")),
    (".github/workflows/publish.yml", include_str!("starter/publish.yml")),
    (".gitignore", "/public/\n/.public.*\n"),
];

pub fn new(dir: &Path) -> Outcome {
    let exists = |name: &str| dir.join(name).symlink_metadata().is_ok();
    // A repository may well have its own `.gitignore`; any other file means that there is a site here.
    if let Some((name, _)) = FILES.iter().find(|(name, _)| *name != ".gitignore" && exists(name)) {
        return Err(format!("{} exists already, so nothing was written", dir.join(name).display()).into());
    }
    for (name, text) in FILES.into_iter().filter(|(name, _)| !exists(name)) {
        let (path, text) = (dir.join(name), text.replace("THIS_COMMIT", env!("UPSTAR_REV")));
        let create = |()| fs::File::create_new(&path)?.write_all(text.as_bytes());
        fs::create_dir_all(path.parent().unwrap_or(dir)).and_then(create).map_err(FileError::at(&path))?;
        // A reader that has gone away must not leave half a site.
        let _ = writeln!(stdout(), "Wrote {}", path.display());
    }
    let _ =
        writeln!(stdout(), "\nNext: run `upstar serve` in that folder, and edit content/three-stones.md.");
    Ok(true)
}
