//! `build`, `check` and `new`: what they say, and what they leave on disk.

use crate::{ESSAY, Folder, repository};
use serde_json::{Value, json};

#[test]
fn a_false_caption_stops_the_build_and_leaves_the_site_as_it_was() {
    let site = Folder::with_essay(ESSAY);
    site.run(&["build"]).expect(0, &["Checked 2 claims in 1 essay", "Audited 5 positions"]);
    let before = site.files("public");
    let cases: [(String, &[&str]); 3] = [
        (ESSAY.replace('↑', "↓"), &["essay.md:4:3", "`Worth ↓ = <0|*>` is false", "finds: worth ↑"]),
        (ESSAY.replace("xxo", "xoo"), &["essay.md:4:3", "finds: worth ↓"]),
        (
            "```toads_and_frogs\nT.TF\n```\n> The row is all-small.\n".into(),
            &["essay.md:4:3", "`The row is all-small` is false", "only Left can move"],
        ),
    ];
    for (essay, fragments) in cases {
        site.write("content/essay.md", essay);
        site.run(&["build"]).expect(1, fragments).expect(1, &["Nothing was written"]);
        assert!(site.files("public") == before);
    }
}

#[test]
fn json_gives_each_claim_its_place_and_verdict() {
    let site = Folder::with_essay(
        "[zero](?0) [zero](?^)\n[atomic weight 1](?1) [nice](?0)\n[old](?cited \"A \\\"book\\\"\") `= *99999999999999999999`",
    );
    let run = site.run(&["check", "content/essay.md", "--format", "json"]).expect(1, &[]);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    let claims =
        report["claims"].as_array().unwrap().iter().map(|c| json!([c["line"], c["column"], c["verdict"]]));
    let expected = json!([
        [1, 1, "holds"],
        [1, 12, "false"],
        [2, 1, "undefined"],
        [2, 23, "unreadable"],
        [3, 1, "exempt"],
        [3, 28, "over-budget"]
    ]);
    assert_eq!(Value::from_iter(claims), expected);
    assert_eq!(report["claims"][1]["text"], "[zero](?^)");
    let kinds = report["errors"].as_array().unwrap().iter().map(|error| error["kind"].clone());
    assert_eq!(Value::from_iter(kinds), json!(["false", "undefined", "unreadable", "over-budget"]));
}

#[cfg(unix)]
#[test]
fn an_annotation_is_one_line_whatever_the_author_typed() {
    let site = Folder::new();
    site.write("content/a,b:c%.md", "[100%0A\n::error::x](?0)");
    let run = site.run(&["check", "--format", "github"]).expect(1, &["100%250A"]);
    let commands: Vec<&str> = run.out.lines().filter(|line| line.trim_start().starts_with("::")).collect();
    assert_eq!(commands.len(), 1);
    assert!(commands[0].starts_with("::error file=content/a%2Cb%3Ac%25.md,line=1,col=5,"), "{commands:?}");
}

#[test]
fn this_site_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    for threads in ["1", "3"] {
        folder
            .run(&["build", repository().to_str().unwrap(), "--out", threads, "--threads", threads])
            .expect(0, &[]);
    }
    assert!(folder.files("1") == folder.files("3"));
    assert!(folder.read("1/sitemap.xml").contains("infinitesimals/all-small-games.html"));
}

#[test]
fn a_title_stays_text_in_every_format() {
    let site = Folder::with_essay("---\ntitle: 'A </script> & \"B\" ]]>'\ndate: 2002-02-17\n---\nText.");
    site.run(&["build", "--base-url", "https://example.org/a&b"]).expect(0, &[]);
    for file in ["essay.html", "index.html", "feed.xml"] {
        let text = site.read(&format!("public/{file}"));
        assert!(
            text.contains("A &lt;/script&gt; &amp;") && !text.contains("]]>") && !text.contains("a&b"),
            "{text}"
        );
    }
}

#[test]
fn a_site_replaces_the_theme_file_by_file() {
    let site = Folder::with_essay("---\ntitle: Ups\nmood: calm\n---\nText.");
    site.write("static/style.css", "body {}");
    site.write("templates/essay.html", "{{ page.title }} is {{ page.extra.mood }}");
    site.run(&["build"]).expect(0, &[]);
    assert_eq!([site.read("public/style.css"), site.read("public/essay.html")], ["body {}", "Ups is calm"]);
    assert!(site.read("public/index.html").contains("<h1>"));
    site.write("templates/essay.html", "\n{{ page.title");
    site.run(&["build"]).expect(1, &["templates/essay.html:2"]);
}

#[test]
fn a_new_site_builds_and_nothing_is_overwritten() {
    let folder = Folder::new();
    folder.run(&["new", "site"]).expect(0, &[]);
    folder.run(&["build", "site"]).expect(0, &["Checked"]);
    assert!(folder.path("site/.github/workflows/publish.yml").exists());
    folder.write("site/content/site.toml", "title = \"Mine\"");
    let before = folder.files("site");
    folder.run(&["new", "site"]).expect(2, &["site.toml"]);
    assert!(folder.files("site") == before);
}

#[test]
fn a_mistaken_command_has_status_two() {
    for arguments in
        [&["build"][..], &["check", "missing.md"], &["build", "--skip-gate"], &["draw", "0", "-o", "a.gif"]]
    {
        Folder::new().run(arguments).expect(2, &["error"]);
    }
}
