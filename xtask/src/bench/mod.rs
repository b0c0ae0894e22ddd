//! Time and peak memory, printed as the tables of `docs/performance.md`. Each run is a fresh process.

mod estimate;
mod preview;
mod release;
mod sites;
mod solver;
mod timing;

use crate::Result;
use std::process::ExitCode;
use timing::{Dice, Run, attempt, head, measure, typical};

/// A name, what it measures, whether it runs unasked, and its body.
type Group = (&'static str, &'static str, bool, fn() -> Result<()>);

const GROUPS: [Group; 12] = [
    ("values", "canonical forms beside `cgt` 0.11.0", true, solver::values),
    ("release", "searches beside the last release's", true, release::run),
    ("boards", "who wins Clobber checkerboards", true, solver::boards),
    ("domineering", "who wins Domineering", true, solver::domineering),
    ("rows", "who wins Clobber rows", true, solver::rows),
    ("rules", "games given as `rules`, beside the built-in ones", true, solver::rules),
    ("sites", "this site, and 200 and 2,000 generated essays", true, sites::run),
    ("preview", "a changed word in `upstar lsp`", true, preview::run),
    ("engine", "the slowest reply of the solver in the page; needs Node", true, replies),
    (
        "first",
        "a first build of the last commit, beside the release's; takes minutes",
        false,
        release::first_build,
    ),
    ("large", "who wins Clobber 5×6 and Domineering 9×9; takes half an hour", false, solver::large),
    ("6x6", "the cost of Clobber 6×6, estimated from samples; takes minutes", false, estimate::run),
];

fn replies() -> Result<()> {
    let status =
        std::process::Command::new("node").arg(crate::root().join("xtask/web/replies.js")).status()?;
    status.success().then_some(()).ok_or("the engine gave no answer".into())
}

pub fn run(names: &[String]) -> Result<ExitCode> {
    if names.iter().any(|name| GROUPS.iter().all(|group| group.0 != name)) {
        for (name, about, is_default, _) in GROUPS {
            println!("{name:13}{about}{}", if is_default { "" } else { " (only if named)" });
        }
        return Ok(ExitCode::from(if names == ["list"] { 0 } else { 2 }));
    }
    for (name, about, is_default, body) in GROUPS {
        if names.iter().any(|wanted| wanted == name) || names.is_empty() && is_default {
            println!("\n## {name}: {about}\n");
            body()?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
