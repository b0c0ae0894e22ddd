//! The site of each release, with its theme, must build whole with today's code.

use crate::{Result, root, scratch, upstar};
use std::{
    fs,
    path::Path,
    process::{Command, ExitCode},
};

/// Each release, and the format of its files.
const RELEASES: [(&str, u8); 2] = [("7cb76ad", 1), ("e812921", 2)];

pub fn run() -> Result<ExitCode> {
    let upstar = upstar(&[])?;
    for (commit, format) in RELEASES {
        let site = scratch("promises")?;
        // The theme stands in the site's own folders, as that of an author who copied it would.
        let listing = git(&["ls-tree", "-r", "--name-only", commit, "content", "templates", "static"])
            .map_err(|error| format!("{error}; the promises need the whole Git history"))?;
        let mut essays = Vec::new();
        for name in listing.lines() {
            let text = git(&["show", &format!("{commit}:{name}")])?;
            fs::create_dir_all(site.join(name).parent().unwrap_or(&site))?;
            fs::write(site.join(name), &text)?;
            essays.extend(
                name.strip_prefix("content/").filter(|name| name.ends_with(".md")).map(|name| (name, text)),
            );
        }
        let listed = output(Command::new(&upstar).args(["fix", "--remarks"]).current_dir(&site))?;
        let report = output(Command::new(&upstar).args(["build", "--format", "json"]).current_dir(&site))?;
        let report: serde_json::Value = serde_json::from_str(&report)?;
        for (name, before) in &essays {
            let after = fs::read_to_string(site.join("content").join(name))?;
            if !site.join("public").join(Path::new(name).with_extension("html")).is_file() {
                return Err(format!("{commit}: {name} has no page").into());
            } else if unmarked(&after) != unmarked(before) {
                return Err(format!("{commit}: more than remarks changed in {name}:\n{listed}").into());
            }
        }
        let totals = &report["summary"];
        let left_out =
            report["warnings"].as_array().into_iter().flatten().find(|warning| warning["kind"] == "file");
        if essays.is_empty() || left_out.is_some() {
            return Err(
                format!("{commit}: the site has no essays, or leaves a file out: {left_out:?}").into()
            );
        }
        println!(
            "Format {format} ({commit}): {} essays build, with {} claims checked and {} remarks.",
            totals["essays"], totals["checked"], totals["remarks"]
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// `text` less the marks of remarks.
fn unmarked(text: &str) -> String {
    text.replace("](?remark)", "").replace('[', "")
}

fn git(arguments: &[&str]) -> Result<String> {
    output(Command::new("git").args(arguments).current_dir(root()))
}

/// What `command` prints, if it succeeds.
fn output(command: &mut Command) -> Result<String> {
    let done = command.output()?;
    let [out, err] = [done.stdout, done.stderr].map(String::from_utf8);
    if done.status.success() { Ok(out?) } else { Err(format!("{command:?} failed: {}{}", err?, out?).into()) }
}
