//! A gate that keeps its work gives the verdicts of one that does not.

use std::fs;
use upstar_site::{Gate, Options};

const ESSAY: &str = "[Zero](?{-1|1}) first.\n\n```figure big\ncheckerboard(3,6)\n```\n> The second player wins.\n\n\
    So [it is worth 0](?), like `= board(clobber(\"xxoo\"))`.\n";

#[test]
fn every_save_gets_the_report_and_the_page_of_a_fresh_check() {
    let site = tempfile::tempdir().unwrap();
    fs::create_dir(site.path().join("content")).unwrap();
    let mut preview = Gate::new(Options::default());
    preview.keep_work();
    let edits = [
        ("So", "And so", true),
        ("first.", "first.\n\nA new paragraph.", true),
        ("second player", "first player", false),
        ("player wins.\n", "player wins.\n>\n> It is worth 0.\n", true),
        ("worth 0", "worth 1", false),
        ("(?{-1|1})", "(?)", false),
        ("(3,6)", "(3,5)", false),
        ("xxoo", "oxxo", true),
        ("> The second player wins.", "[The second player wins](?).", true),
    ];
    for (from, to, builds) in edits {
        for (text, builds) in [(ESSAY.to_string(), true), (ESSAY.replace(from, to), builds)] {
            fs::write(site.path().join("content/essay.md"), &text).unwrap();
            let [kept, fresh] = [&mut preview, &mut Gate::new(Options::default())].map(|gate| {
                let (report, checked) = gate.check_site(site.path()).unwrap();
                let output =
                    checked.map(|checked| checked.render(true, &mut Default::default()).unwrap().unwrap());
                let pages = output.map(|output| {
                    ["essay.html", "positions.html"].map(|page| output.get(page).unwrap().to_vec())
                });
                (serde_json::json!(report), pages)
            });
            assert_eq!(fresh.1.is_some(), builds, "{text}");
            assert_eq!(kept.0, fresh.0, "{text}");
            assert!(kept.1 == fresh.1, "{text}");
        }
    }
}

#[test]
fn a_reference_to_another_essay_follows_its_number() {
    let site = tempfile::tempdir().unwrap();
    fs::create_dir(site.path().join("content")).unwrap();
    let write = |name: &str, text: &str| fs::write(site.path().join("content").join(name), text).unwrap();
    write("essay.md", "By [](other.md#thm-last).");
    let mut preview = Gate::new(Options::default());
    for (before, number) in [("", 1), ("::: {#thm-first}\nOne.\n:::\n", 2)] {
        write("other.md", &format!("# Rows\n\n{before}\n::: {{#thm-last}}\nTwo.\n:::\n"));
        let output = preview
            .check_site(site.path())
            .unwrap()
            .1
            .unwrap()
            .render(true, &mut Default::default())
            .unwrap()
            .unwrap();
        let page = String::from_utf8_lossy(output.get("essay.html").unwrap());
        let link = format!("title=\"Theorem {number} Two.\">Theorem&nbsp;{number} in “Rows”</a>");
        assert!(page.contains(&link), "{page}");
    }
}
