//! The shape that `docs/architecture.md` describes, read from the source.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// Each crate may depend only on those before it, and may not use the words beside it.
const CRATES: [(&str, &[&str]); 7] = [
    ("solver", &["fs"]),
    ("figures", &["Store"]),
    ("calculator", &["pulldown_cmark", "resvg", "fs"]),
    ("grammar", &["Store", "Evaluator", "fs"]),
    ("claims", &["pulldown_cmark", "resvg", "fs"]),
    ("site", &["Store"]),
    ("cli", &["Store"]),
];

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(name)
}

/// The code of each top-level module, less its comments.
fn modules(name: &str) -> BTreeMap<String, String> {
    let (source, mut modules) = (folder(name).join("src"), BTreeMap::<String, String>::new());
    for file in walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        if file.extension().is_some_and(|extension| extension == "rs") {
            let top = Path::new(file.strip_prefix(&source).unwrap().iter().next().unwrap());
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            modules.entry(top.file_stem().unwrap().to_string_lossy().into()).or_default().extend(code);
        }
    }
    modules
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first word of each path that follows `crate::`.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut depth = 0;
        for piece in path.split_inclusive(['{', '}', ',']) {
            names.extend(words(piece).next().filter(|_| depth <= 1));
            depth += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
            if depth == 0 || !path.starts_with('{') {
                break;
            }
        }
    }
    names
}

/// The modules that are in a circle, or that import one.
fn tangled(modules: &BTreeMap<String, String>) -> Vec<&str> {
    let root = modules.get("lib").or(modules.get("main")).unwrap();
    let exports = root.split("use ").skip(1).filter_map(|line| line.split(';').next()?.split_once("::"));
    let mut homes: BTreeMap<&str, &str> =
        exports.flat_map(|(home, names)| words(names).map(move |name| (name, home))).collect();
    homes.extend(modules.keys().map(|name| (name.as_str(), name.as_str())));
    let mut left: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (name, code) in modules {
        left.insert(name, imports(code).iter().filter_map(|name| homes.get(name).copied()).collect());
    }
    let is_free = |left: &BTreeMap<&str, BTreeSet<&str>>, name: &str| {
        left[name].iter().all(|other| *other == name || !left.contains_key(other))
    };
    while let Some(free) = left.keys().copied().find(|name| is_free(&left, name)) {
        left.remove(free);
    }
    left.into_keys().collect()
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let sample = [("lib", "pub use a::A;"), ("a", "use crate::{b::{B, c}};"), ("b", "crate::A"), ("c", "")];
    assert_eq!(tangled(&sample.map(|(name, code)| (name.into(), code.into())).into()), ["a", "b"]);
    for (name, _) in CRATES {
        assert_eq!(tangled(&modules(name)), [""; 0], "{name}");
    }
}

#[test]
fn each_crate_knows_only_what_is_below_it() {
    for (place, (name, barred)) in CRATES.into_iter().enumerate() {
        let manifest = fs::read_to_string(folder(name).join("Cargo.toml")).unwrap();
        for (above, _) in &CRATES[place + 1..] {
            assert!(!manifest.contains(&format!("upstar-{above}")), "{name} depends on {above}");
        }
        for (module, code) in modules(name) {
            assert_eq!(words(&code).find(|word| barred.contains(word)), None, "{name}/{module}");
        }
    }
}
