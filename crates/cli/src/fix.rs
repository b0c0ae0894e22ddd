//! `upstar fix`: the edits that errors offer.

use crate::{Outcome, arguments::Format, diagnostics, progress::Progress};
use std::{
    io::{self, Write},
    path::Path,
};
use upstar_site::Gate;

pub fn fix(gate: Gate, dir: &Path, remarks: bool, dry_run: bool, progress: &Progress) -> Outcome {
    let (fix, mut out) = (progress.during(|| gate.plan_fix(dir, remarks))?, io::stdout());
    if !dry_run {
        progress.uninterrupted(|| fix.write())?;
    }
    for (error, edit) in &fix.made {
        writeln!(out, "{}", diagnostics::made(error, edit))?;
    }
    for (name, file) in &fix.files {
        if dry_run {
            let changes = similar::TextDiff::from_lines(&file.before, &file.after);
            write!(out, "{}", changes.unified_diff().header(name, name))?;
        } else {
            writeln!(out, "Changed {name}")?;
        }
    }
    let ending = match (fix.files.is_empty(), dry_run) {
        (true, _) => "No file was changed.",
        (false, true) => "That is with these changes, which were not written.",
        (false, false) => "",
    };
    diagnostics::report(&fix.report, Format::Human, ending)?;
    Ok(fix.report.errors.is_empty())
}
