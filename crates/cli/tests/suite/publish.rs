//! What a site publishes, and what it keeps back.

use crate::{ESSAY, Folder};

fn leaks(site: &Folder) -> bool {
    site.files("public").values().any(|bytes| String::from_utf8_lossy(bytes).contains("SECRET"))
}

#[test]
fn a_file_that_no_page_uses_is_left_out_and_named() {
    let site = Folder::with_essay("A file `<img src=\"grades.csv\">` in code is not used.");
    site.write("content/later.md", "---\ndraft: true\n---\n![A board](later.svg)");
    let unused = [
        "later.svg",
        "refs.bib.sav",
        "paper.qmd",
        "grades.csv",
        "part/site.toml",
        "essay.html",
        "essay.sync-conflict-20240101-120000-ABCDEFG.md",
        "essay (Someone's conflicted copy 2024-01-01).md",
    ];
    unused.iter().chain(&["essay.md.BAK"]).for_each(|name| site.write(&format!("content/{name}"), "SECRET"));
    site.run(&["build"]).expect(0, &["1 essay", "1 warning", "no page uses them"]).expect(0, &unused);
    assert!(!leaks(&site));
    site.run(&["build", "--drafts"]).expect(0, &[]);
    assert_eq!(site.read("public/later.svg"), "SECRET");
}

#[test]
fn whatever_a_page_uses_is_published() {
    let site = Folder::with_essay(
        "![A](<a b.png>) [B](notes/b.pdf#page=2) [C](demo/) <img src=\"c.png\" srcset=\"c.png 1x, d.png 2x\" alt=\"\">\n\
         <span style=\"background: url('e.png')\">E</span>",
    );
    site.write("content/site.toml", "base_url = \"https://example.org/games\"\n");
    site.write("templates/search.html", "<meta property=og:image content=\"{{ site.base_url }}logo.png\">");
    site.write("static/more.css", "@import 'own.css';");
    site.write("content/own.css", "body { background: url(paper.png) }");
    site.write("content/demo/index.html", "<script src=demo.js></script>");
    site.write("content/demo/demo.js", "fetch('moves.json')");
    let used = [
        "a b.png",
        "notes/b.pdf",
        "c.png",
        "d.png",
        "e.png",
        "logo.png",
        "paper.png",
        "demo/moves.json",
        "icon.svg",
    ];
    used.iter().for_each(|name| site.write(&format!("content/{name}"), name));
    assert!(!site.run(&["build"]).expect(0, &[]).out.contains("warning"));
    assert_eq!(used.map(|name| site.read(&format!("public/{name}"))), used);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_elsewhere_publishes_nothing_unasked() {
    let site = Folder::with_essay(ESSAY);
    site.write("private/marks.csv", "SECRET");
    std::os::unix::fs::symlink("../private", site.path("content/grades")).unwrap();
    site.run(&["build"]).expect(0, &["no page uses it: content/grades/marks.csv"]);
    site.write("private/comments.md", "[SECRET](?0)");
    let run = site.run(&["build"]).expect(1, &["--> content/grades", "a folder outside the site"]);
    assert!(!leaks(&site) && !run.err.contains("SECRET"));
}

#[test]
fn whatever_says_draft_keeps_the_essay_back_or_stops_the_build() {
    let honoured = [
        "---\ndraft: true\n---\n",
        "---\npublished: false\n---\n",
        "---\ndate created: 2024-01-01\ndraft: true\n---\n",
        "+++\ndraft = true\n+++\n",
    ];
    for opening in honoured {
        let site = Folder::with_essay(format!("{opening}SECRET"));
        site.run(&["build"]).expect(0, &["0 essays"]);
        assert!(!leaks(&site), "{opening}");
    }
    let refused = [
        ("---\npublish: false\n---\n", "2:1"),
        ("---\nPublished: no\n---\n", "2:1"),
        ("---\npublished: \"false\"\n---\n", "2:1"),
        ("---\npublshed: false # for now\n---\n", "2:1"),
        ("---\nis_draft: true\n---\n", "2:1"),
        ("---\nunpublished: yes\n---\n", "2:1"),
        ("---\nStatus: draft\n---\n", "2:1"),
        ("---\nprivate: true\n---\n", "2:1"),
        ("---\n  publish: false\t# for now\n---\n", "2:3"),
        ("---\npublish:\n  false\n---\n", "2:1"),
        ("---\ndraft true\n---\n", "2:1"),
        ("--- title: T draft: true ---\n\n", "1:1"),
        ("+++\n[meta]\ndraft = true\n+++\n", "3:1"),
        ("<!-- a note -->\n---\ndraft: true\n---\n", "3:1"),
        ("# A title\n\n---\ndraft: true\n---\n", "4:1"),
        ("----\ndraft: true\n----\n", "2:1"),
        ("—\ndraft: true\n—\n", "2:1"),
        ("draft: true\n\n", "1:1"),
        ("{ \"title\": \"T\", \"draft\": true }\n\n", "1:1"),
    ];
    for (opening, place) in refused {
        let site = Folder::with_essay(format!("{opening}SECRET"));
        site.run(&["build"]).expect(1, &[&format!("essay.md:{place}"), "make the essay a draft"]);
        site.run(&["fix", "--remarks"]).expect(0, &[]);
        site.run(&["build"]).expect(0, &["0 essays"]);
    }
}

#[test]
fn keys_and_words_that_only_resemble_those_are_left_alone() {
    let front = "---\npublished: 2002-02-17\npublisher: no\npublish: true\nextra.draft: true\n# draft: true\npaper:\n  published: false\n---\n";
    let site =
        Folder::with_essay(format!("{front}Draft: 1\n\nWrite `draft: true`.\n\n```yaml\ndraft: true\n```\n"));
    site.write("content/games-of-conflict-1944-1976.md", "[An old copy](notes.BAK)");
    site.write("content/notes.BAK", "Old.");
    site.run(&["build"]).expect(0, &["2 essays"]);
}

#[test]
fn a_draft_says_so_and_is_in_no_feed_or_sitemap() {
    let site = Folder::with_essay("---\ndate: 2002-02-17\n---\nDone.");
    site.write("content/later.md", "---\ndraft: true\ndate: 2020-01-01\n---\nText.");
    site.write("content/index.md", "---\npublished: false\n---\nText.");
    site.write("templates/essay.html", "{{ essay.body | safe }}");
    site.run(&["build", "--drafts", "--base-url", "https://example.org"]).expect(0, &["3 essays"]);
    let says =
        ["later", "index", "essay"].map(|name| site.read(&format!("public/{name}.html")).contains("Draft"));
    assert_eq!(says, [true, true, false]);
    for list in ["feed.xml", "sitemap.xml"].map(|name| site.read(&format!("public/{name}"))) {
        assert!(list.contains("essay.html") && !list.contains("later") && !list.contains("2020"), "{list}");
    }
}

#[test]
fn settings_in_the_wrong_place_stop_the_build() {
    let cases = [
        ("site.toml", "# Mine\nstrict = true\n", "site.toml:2:1", "not read from this file"),
        (
            "Site.toml",
            "strict = true
",
            "Site.toml:1:1",
            "not read from this file",
        ),
        ("content/site.toml", "[links]\nhome = \"x\"\nstrict = true\n", "site.toml:3:1", "under `[links]`"),
        (
            "content/site.toml",
            "[[menu]]\ntitle = \"A\"\nstrict = true\n",
            "site.toml:3:1",
            "under `[[menu]]`",
        ),
        ("content/site.toml", "[site]\ntitle = \"A\"\n", "site.toml:2:1", "under `[site]`"),
    ];
    for (name, text, place, message) in cases {
        let site = Folder::with_essay(ESSAY);
        site.write(name, text);
        site.run(&["build"]).expect(1, &[place, message, "Refused: 1 error"]);
    }
}

#[test]
fn a_bare_folder_of_notes_is_a_site() {
    let notes = Folder::new();
    notes.write("one.md", "[Next](week/two.md) ![A board](board.svg)");
    notes.write("week/two.md", ESSAY);
    notes.write("board.svg", "<svg/>");
    notes.write("static/source.md", "Not an essay.");
    notes.write("node_modules/tool/README.md", "Nor is this.");
    notes.write("site.toml", "title = \"Notes\"\nstrict = true\n");
    for command in ["build", "build", "check"] {
        assert!(!notes.run(&[command]).expect(0, &["2 claims in 2 essays"]).out.contains("warning"));
    }
    assert!(notes.read("public/week/two.html").contains("Notes") && notes.path("public/board.svg").exists());
    notes.write("week/two.md", "It is worth ↑.");
    notes.run(&["check", "week/two.md"]).expect(1, &["two.md:1:7", "nothing checks"]);
}
