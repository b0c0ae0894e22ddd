//! Measures how much the gate reads, on the captions in `xtask/reach.jsonl`, and holds the manual's table to that.
//!
//! Each line has a `style`, a `fence`, a `true` caption and, unless it is a title, a `false` twin.

use crate::{Result, root, scratch, upstar};
use serde_json::Value;
use std::{
    fs,
    process::{Command, ExitCode},
};

pub fn run() -> Result<ExitCode> {
    let (site, text) = (scratch("reach")?, fs::read_to_string(root().join("xtask/reach.jsonl"))?);
    let pairs = text.lines().map(serde_json::from_str).collect::<std::result::Result<Vec<Value>, _>>()?;
    let name = |number: usize, side: &str| format!("{side}-{number}.md");
    fs::create_dir(site.join("content"))?;
    for (number, pair) in pairs.iter().enumerate() {
        for side in ["true", "false"] {
            if let (Some(fence), Some(caption)) = (pair["fence"].as_str(), pair[side].as_str()) {
                fs::write(site.join("content").join(name(number, side)), format!("{fence}\n> {caption}\n"))?;
            }
        }
    }
    let output =
        Command::new(upstar(&[])?).args(["check", "--format", "json"]).current_dir(&site).output()?;
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let errors = report["errors"].as_array().ok_or("the report has no errors")?;
    let kinds = |number: usize, side: &str| {
        let is_own =
            |error: &&Value| error["file"].as_str().is_some_and(|file| file.ends_with(&name(number, side)));
        Vec::from_iter(errors.iter().filter(is_own).map(|error| &error["kind"]))
    };
    let mut table = String::from(
        "| Style | Tried | Told apart | False, and builds | True, and called false |\n|---|---|---|---|---|\n",
    );
    for style in ["terse", "paper", "title"] {
        let own = Vec::from_iter((0..pairs.len()).filter(|&number| pairs[number]["style"] == style));
        let count = |test: &dyn Fn(usize) -> bool| own.iter().filter(|&&number| test(number)).count();
        let slips = |number: usize| pairs[number]["false"].is_string() && kinds(number, "false").is_empty();
        let told = count(&|number| kinds(number, "true").is_empty() && !slips(number));
        let wronged = count(&|number| kinds(number, "true").iter().any(|kind| *kind == "false"));
        let share = (200 * told + own.len()) / (2 * own.len());
        table += &format!("| {style} | {} | {share}% | {} | {wronged} |\n", own.len(), count(&slips));
    }
    print!("{table}");
    let manual = fs::read_to_string(root().join("docs/gate.md"))?.replace("\r\n", "\n");
    if manual.contains(&table) { Ok(ExitCode::SUCCESS) } else { Err("docs/gate.md has another table".into()) }
}
