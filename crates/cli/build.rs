//! Finds the commit that is being built, so that a new site's workflow can install the same one.

use std::process::Command;

fn main() {
    let git = |arguments: &[&str]| {
        let output =
            Command::new("git").args(arguments).output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_string())
    };
    // A package that was unpacked inside some other repository is no part of it.
    let commit = git(&["ls-files", "--error-unmatch", "build.rs"]).and_then(|_| git(&["rev-parse", "HEAD"]));
    let log = commit.as_ref().and_then(|_| git(&["rev-parse", "--git-path", "logs/HEAD"]));
    println!(
        "cargo::rerun-if-changed={}",
        log.filter(|log| std::path::Path::new(log).exists()).unwrap_or("build.rs".into())
    );
    println!("cargo::rustc-env=UPSTAR_REV={}", commit.unwrap_or(format!("v{}", env!("CARGO_PKG_VERSION"))));
}
