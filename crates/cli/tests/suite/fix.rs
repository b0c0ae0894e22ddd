//! `upstar fix`: which edits it makes, and that it loses nothing.

use crate::Folder;
use serde_json::{Value, json};

const BOARD: &str = "```clobber row\nxxo\n```\n";

#[test]
fn it_mends_slips_of_spelling() {
    let cases = [
        ("```clober\nxxo\n```\n", "```clobber\nxxo\n```\n"),
        ("---\ntitel: Ups\n---\n", "---\ntitle: Ups\n---\n"),
        ("---\ntitle: \"$2 \\times 2$\"\n---\n", "---\ntitle: \"$2 \\\\times 2$\"\n---\n"),
        ("It is `=1 + 1`.", "It is `= 1 + 1`."),
        ("It is [zero] (?0).", "It is [zero](?0)."),
        ("About $50%$.", "About $50\\%$."),
        ("See [it](https://example.org/a b).", "See [it](<https://example.org/a b>)."),
    ];
    for (before, after) in cases {
        let site = Folder::with_essay(before);
        site.run(&["fix"]).expect(0, &["content/essay.md:", "Changed content/essay.md"]);
        assert_eq!(site.read("content/essay.md"), after);
        site.run(&["fix"]).expect(0, &["No file was changed"]);
    }
}

#[test]
fn it_never_changes_or_hides_what_was_read() {
    let essays = [
        format!("{BOARD}> Worth ↓.\n"),
        format!("{BOARD}It is [negative](?row), and $\\uparrow = 0$.\n"),
        "```clobber\nxqo\n```\n".into(),
        "See [it](nowhere.md).\n".into(),
    ];
    for essay in essays {
        let site = Folder::with_essay(&essay);
        site.run(&["fix", "--remarks"]).expect(1, &["essay.md:", "No file was changed"]);
        assert_eq!(site.read("content/essay.md"), essay);
    }
}

#[test]
fn only_with_remarks_does_it_mark_what_cannot_be_read() {
    let before = format!("{BOARD}> Left wins. *Such* a zany thing is `xxo`.\n");
    let site = Folder::with_essay(&before);
    site.run(&["fix"]).expect(1, &["essay.md:4:15", "`upstar fix --remarks` will mark it as a remark"]);
    site.run(&["fix", "--remarks", "--dry-run"]).expect(0, &["+> Left wins. [*Such*"]);
    assert_eq!(site.read("content/essay.md"), before);
    let listed = "content/essay.md:4:14: mark it as a remark: *Such* a zany thing is `xxo`.";
    site.run(&["fix", "--remarks"]).expect(0, &[listed, "1 remark not checked"]);
    assert_eq!(
        site.read("content/essay.md"),
        format!("{BOARD}> Left wins. [*Such* a zany thing is `xxo`.](?remark)\n")
    );
}

#[test]
fn the_json_report_has_the_same_edits() {
    let run =
        Folder::with_essay("é\n```clober\nxxo\n```\n").run(&["check", "--format", "json"]).expect(1, &[]);
    let error = &serde_json::from_str::<Value>(&run.out).unwrap()["errors"][0];
    let change = json!({"file": "content/essay.md", "line": 2, "column": 4, "end_line": 2, "end_column": 10, "text": "clobber"});
    assert_eq!(error["kind"], "markup");
    assert_eq!(error["edits"], json!([{"title": "write `clobber`", "by": "fix", "changes": [change]}]));
}

#[test]
fn a_file_keeps_its_encoding_and_each_line_its_ending() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encoded in encodings {
        let site = Folder::with_essay(encoded("Erdős\r\n\n```clober\r\nxxo\r```\r\n> Left is zany.\r\n"));
        site.run(&["fix", "--remarks"]).expect(0, &[]);
        let after = encoded("Erdős\r\n\n```clobber\r\nxxo\r```\r\n> [Left is zany.](?remark)\r\n");
        assert_eq!(std::fs::read(site.path("content/essay.md")).unwrap(), after);
    }
}

#[test]
fn a_file_in_another_encoding_is_left_alone() {
    let site = Folder::with_essay(b"By Erd\xf5s.\n\n```clober\nxxo\n```\n");
    site.write("site.toml", b"title = 'Erd\xf5s'\n");
    let before = site.files("");
    site.run(&["fix", "--remarks"]).expect(1, &["essay.md:1:7", "site.toml:1:13", "save the file as UTF-8"]);
    assert!(site.files("") == before);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_changes_no_file_and_can_be_tried_again() {
    let site = Folder::with_essay(format!("{BOARD}> Left is zany.\n\n{}", "Many more words.\n".repeat(1500)));
    site.write("content/a.md", format!("{BOARD}> Left is zany.\n"));
    let before = site.files("");
    site.run_on_a_full_disk(&["fix", "--remarks"]).expect(2, &["content/essay.md", "too large"]);
    assert!(site.files("") == before);
    site.run(&["fix", "--remarks"]).expect(0, &["Changed content/a.md", "Changed content/essay.md"]);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_permissions_and_its_link() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let site = Folder::with_essay("Text.");
    site.write("real.md", "```clober\nxxo\n```\n");
    std::os::unix::fs::symlink("../real.md", site.path("content/linked.md")).unwrap();
    site.write("site.toml", "title = 'Mine'\n");
    std::os::unix::fs::symlink("../site.toml", site.path("content/site.toml")).unwrap();
    fs::set_permissions(site.path("real.md"), fs::Permissions::from_mode(0o440)).unwrap();
    site.run(&["fix"]).expect(2, &["content/linked.md", "read-only"]);
    fs::set_permissions(site.path("real.md"), fs::Permissions::from_mode(0o640)).unwrap();
    site.run(&["fix"]).expect(0, &[]);
    assert!(site.path("content/linked.md").is_symlink() && site.read("real.md").contains("clobber"));
    assert_eq!(site.path("real.md").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
