//! Searches and a first build beside those of the last release, which is compiled from the Git history.

use super::{
    head, measure,
    solver::{eval, holds},
    timing::attempt,
    typical,
};
use crate::{Result, cargo, compile, root, scratch, upstar};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const RELEASE: &str = "e812921";
const PATIENCE: u64 = 120;

/// Each answer is published, but for that of the Amazons board, on which the two programs must agree.
const CLAIMS: [&str; 8] = [
    r#"periodicity("0.16") = [105351,149459]"#,
    r#"periodicity("0.56") = [326640,144]"#,
    r#"wins_first(nogo(".^22"), left)"#,
    r#"not wins_first(amazons(".xx.|x..x|o..o|.oo."), left)"#,
    "nim_value(cram(5,6)) = 2",
    "outcome(domineering(7,9)) = R",
    "outcome(domineering(8,8)) = N",
    "outcome(checkerboard(3,10)) = P",
];

/// Writes the files of `commit` into `folder`.
fn export(commit: &str, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let archive = folder.with_extension("tar");
    let mut steps = [Command::new("git"), Command::new("tar")];
    steps[0].args(["archive", commit, "--output"]).arg(&archive).current_dir(root());
    steps[1].arg("xf").arg(&archive).current_dir(folder);
    for mut step in steps {
        step.status()?.success().then_some(()).ok_or(format!("{step:?} failed"))?;
    }
    Ok(())
}

fn released() -> Result<PathBuf> {
    let folder = root().join("target").join(RELEASE);
    if !folder.join("Cargo.toml").exists() {
        export(RELEASE, &folder)?;
    }
    let [manifest, target] = ["Cargo.toml", "target"].map(|name| folder.join(name).display().to_string());
    compile(&["--release", "--package", "upstar", "--manifest-path", &manifest, "--target-dir", &target])
}

pub fn run() -> Result<()> {
    let (released, upstar) = (released()?, upstar(&["--release"])?);
    head(&["On one thread", "Now", &format!("`{RELEASE}`"), "Times as fast"]);
    for claim in CLAIMS {
        let ours = typical(|| holds(&upstar, claim, 1))?;
        let theirs = typical(|| attempt(&mut eval(&released, claim, 1, "7G"), PATIENCE))?;
        let (over, ratio) =
            (if theirs.output.is_empty() { "" } else { "over " }, theirs.seconds / ours.seconds);
        println!("| `{}` | {ours} | {} | {over}{ratio:.1} |", claim.replace('|', "\\|"), theirs.as_attempt());
    }
    Ok(())
}

/// The two are built at once with one job each, so that a change in the machine's speed falls on both.
pub fn first_build() -> Result<()> {
    let build = |commit: &str| -> Result<[f64; 2]> {
        let folder = scratch(&format!("first-{commit}"))?;
        export(commit, &folder)?;
        let run = |task: &[&str]| {
            let mut command = cargo();
            measure(
                command
                    .args(task)
                    .current_dir(&folder)
                    .env("CARGO_BUILD_JOBS", "1")
                    .env_remove("CARGO_TARGET_DIR"),
            )
        };
        run(&["fetch", "--quiet"])?;
        Ok([run(&["xtask", "build-site"])?, typical(|| run(&["xtask", "build-site"]))?]
            .map(|run| run.cpu_seconds))
    };
    let [ours, theirs] = std::thread::scope(|scope| {
        let builds = ["HEAD", RELEASE]
            .map(|commit| scope.spawn(move || build(commit).map_err(|error| error.to_string())));
        builds.map(|build| build.join().unwrap_or(Err("the build panicked".into())))
    });
    head(&["CPU seconds of `cargo xtask build-site`", "Now", &format!("`{RELEASE}`"), "Times as long"]);
    for ((name, ours), theirs) in ["the first time", "again"].into_iter().zip(ours?).zip(theirs?) {
        println!("| {name} | {ours:.1} | {theirs:.1} | {:.2} |", ours / theirs);
    }
    Ok(())
}
