//! Cargo, and the programs that it builds.

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
};

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the repository")
}

/// Cargo, without the variables that `cargo run` set for this package: build scripts that watch
/// them would otherwise run again each time that one alternates with plain `cargo`.
pub(crate) fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let is_ours = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        cargo.env_remove(name);
    }
    cargo.current_dir(root());
    cargo
}

pub(crate) fn status(command: &mut Command) -> Result<ExitCode> {
    Ok(ExitCode::from(command.status()?.code().unwrap_or(130) as u8))
}

/// Compiles the `upstar` command, and returns its path.
pub(crate) fn upstar(flags: &[&str]) -> Result<PathBuf> {
    compile(&[&["--package", "upstar"], flags].concat())
}

/// Compiles the one program that `flags` select, and returns its path.
pub(crate) fn compile(flags: &[&str]) -> Result<PathBuf> {
    let build = ["build", "--locked", "--message-format=json-render-diagnostics"];
    let output = cargo().args(build).args(flags).stderr(Stdio::inherit()).output()?;
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let program = messages.flatten().find_map(|message| message["executable"].as_str().map(PathBuf::from));
    Ok(program.filter(|_| output.status.success()).ok_or("the compiler failed")?)
}

/// An empty folder beside this program, and so inside Cargo's `target`.
pub(crate) fn scratch(name: &str) -> Result<PathBuf> {
    let folder = env::current_exe()?.with_file_name(format!("xtask-{name}"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    Ok(folder)
}
