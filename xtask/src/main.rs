//! Chores of this repository: `cargo xtask TASK`.

mod bench;
mod falsify;
mod mutants;
mod promises;
mod reach;

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "Usage: cargo xtask TASK

  build-site [FLAGS]  check the essays and write public/, as `upstar build` does
  serve [FLAGS]       preview them, as `upstar serve` does
  test [FLAGS]        run `cargo test --workspace`
  falsify             make each claim in content/ false, and require the gate to catch it
  promises            build each release's essays and theme with today's code
  reach               measure how many captions the gate reads, for the manual's table
  bench [GROUPS]      measure speed and memory; `bench list` names the groups";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (task, rest) = arguments.split_first().map_or(("", &[][..]), |(task, rest)| (task, rest));
    let on_site = |command: &str| {
        let here = env::current_dir()?.canonicalize()?;
        let site = if here == root().canonicalize()? { Path::new(".") } else { root() };
        status(Command::new(upstar(&[])?).arg(command).arg(site).args(rest))
    };
    let result = match task {
        "build-site" => on_site("build"),
        "serve" => on_site("serve"),
        "test" => status(cargo().args(["test", "--workspace"]).args(rest)),
        "falsify" if rest.is_empty() => falsify::run(),
        "promises" if rest.is_empty() => promises::run(),
        "reach" if rest.is_empty() => reach::run(),
        "bench" => bench::run(rest),
        "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(ExitCode::SUCCESS)
        }
        _ => Err(format!("expected a task\n\n{USAGE}").into()),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the repository")
}

/// Cargo, without the variables that `cargo run` set for this package: build scripts that watch
/// them would otherwise run again each time that one alternates with plain `cargo`.
fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let is_ours = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        cargo.env_remove(name);
    }
    cargo.current_dir(root());
    cargo
}

fn status(command: &mut Command) -> Result<ExitCode> {
    Ok(ExitCode::from(command.status()?.code().unwrap_or(130) as u8))
}

/// Compiles the `upstar` command, and returns its path.
fn upstar(flags: &[&str]) -> Result<PathBuf> {
    compile(&[&["--package", "upstar"], flags].concat())
}

/// Compiles the one program that `flags` select, and returns its path.
fn compile(flags: &[&str]) -> Result<PathBuf> {
    let build = ["build", "--locked", "--message-format=json-render-diagnostics"];
    let output = cargo().args(build).args(flags).stderr(Stdio::inherit()).output()?;
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let program = messages.flatten().find_map(|message| message["executable"].as_str().map(PathBuf::from));
    Ok(program.filter(|_| output.status.success()).ok_or("the compiler failed")?)
}

/// An empty folder beside this program, and so inside Cargo's `target`.
fn scratch(name: &str) -> Result<PathBuf> {
    let folder = env::current_exe()?.with_file_name(format!("xtask-{name}"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    Ok(folder)
}
