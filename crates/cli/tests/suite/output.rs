//! The output folder: it is replaced whole or not at all, and loses only what a build wrote.

use crate::{ESSAY, Folder};
use std::fs;

#[test]
fn pages_of_deleted_essays_and_drafts_go() {
    let site = Folder::with_essay(ESSAY);
    site.write("content/a/b.md", "Text.");
    site.write("content/draft.md", "---\ndraft: true\n---\n[zero](?^)");
    site.run(&["build"]).expect(0, &[]);
    assert!(site.path("public/a/b.html").exists() && !site.path("public/draft.html").exists());
    site.run(&["build", "--drafts"]).expect(1, &["draft.md:4:1"]);
    fs::remove_file(site.path("content/a/b.md")).unwrap();
    site.run(&["build"]).expect(0, &[]);
    assert!(!site.path("public/a").exists());
}

#[test]
fn the_output_never_replaces_what_upstar_did_not_write() {
    let site = Folder::with_essay(ESSAY);
    site.write("notes/mine.txt", "mine");
    let before = site.files("");
    for out in ["notes", "notes/mine.txt", ".", "content", "content/out"] {
        site.run(&["build", "--out", out]).expect(2, &[out]);
        assert!(site.files("") == before, "{out}");
    }
}

#[test]
fn a_build_killed_while_writing_leaves_one_whole_site() {
    let site = Folder::with_essay("Old.");
    (0..300).for_each(|n| site.write(&format!("static/{n}.txt"), "old"));
    site.run(&["build"]).expect(0, &[]);
    let old = site.files("public");
    (0..300).for_each(|n| site.write(&format!("static/{n}.txt"), "new"));
    let mut build = site.command(&["build"]).spawn().unwrap();
    while !site.path(".public.upstar-new").exists() && build.try_wait().unwrap().is_none() {}
    build.kill().and_then(|()| build.wait()).unwrap();
    let left = site.files("public");
    site.run(&["build"]).expect(0, &[]);
    assert!(left == old || left == site.files("public"));
    assert!(!site.path(".public.upstar-new").exists());
}

#[test]
fn a_build_keeps_what_no_build_wrote() {
    let (site, second) = (Folder::with_essay(ESSAY), Folder::with_essay("Second."));
    site.write("content/a/b.md", "Text.");
    site.run(&["build"]).expect(0, &[]);
    let mine = ["CNAME", ".git/HEAD", "docs/.git/HEAD", "a/mine.html", "fonts/mine.woff2"];
    mine.iter().for_each(|name| site.write(&format!("public/{name}"), name));
    fs::create_dir(site.path("public/empty")).unwrap();
    second.run(&["build", "--out", site.path("public/second").to_str().unwrap()]).expect(0, &[]);
    let inner = site.files("public/second");
    fs::remove_file(site.path("content/a/b.md")).unwrap();
    for _ in 0..2 {
        site.run(&["build"]).expect(0, &[]);
        assert_eq!(mine.map(|name| site.read(&format!("public/{name}"))), mine);
        assert!(site.files("public/second") == inner && site.path("public/empty").is_dir());
        assert!(!site.path("public/a/b.html").exists() && !site.path(".public.upstar-new").exists());
    }
}

#[test]
fn a_file_that_no_build_wrote_is_not_overwritten() {
    for (mine, essay, named) in [("about.html", "about.md", "public/about.html"), ("a", "a/b.md", "public/a")]
    {
        let site = Folder::with_essay(ESSAY);
        site.run(&["build"]).expect(0, &[]);
        site.write(&format!("public/{mine}"), "Mine.");
        site.write(&format!("content/{essay}"), "Text.");
        let before = site.files("");
        site.run(&["build"]).expect(2, &[named, "Upstar did not write this"]);
        assert!(site.files("") == before);
    }
}

#[test]
fn a_build_killed_after_the_swap_loses_nothing() {
    let site = Folder::with_essay(ESSAY);
    site.run(&["build"]).expect(0, &[]);
    fs::rename(site.path("public"), site.path("old")).unwrap();
    site.write("old/CNAME", "example.org");
    site.run(&["build"]).expect(0, &[]);
    fs::rename(site.path("old"), site.path(".public.upstar-new")).unwrap();
    site.run(&["build"]).expect(0, &[]);
    assert_eq!(site.read("public/CNAME"), "example.org");
}

#[test]
fn a_folder_with_no_list_loses_only_what_the_sources_gave() {
    let site = Folder::with_essay(ESSAY);
    site.write("content/grades.csv", "private");
    site.write("content/essay.md.BAK", "private");
    site.write("content/later.md", "---\npublished: false\n---\n");
    for name in [".upstar", "essay.html", "later.html", "grades.csv", "essay.md.BAK", "CNAME"] {
        site.write(&format!("public/{name}"), "Old.");
    }
    site.run(&["build"]).expect(0, &[]);
    assert!(
        ["grades.csv", "essay.md.BAK", "later.html"]
            .iter()
            .all(|name| !site.path("public").join(name).exists())
    );
    assert!(site.read("public/essay.html").contains("all-small") && site.read("public/CNAME") == "Old.");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_site_and_a_figure_as_they_were() {
    let site = Folder::with_essay(ESSAY);
    site.run(&["build"]).expect(0, &[]);
    site.write("public/CNAME", "example.org");
    site.write("content/essay.md", "New.");
    site.write("board.svg", "Old.");
    let before = site.files("");
    site.run_on_a_full_disk(&["build"]).expect(2, &["public/", "too large"]);
    site.run_on_a_full_disk(&["draw", "checkerboard(12,12)", "-o", "board.svg"])
        .expect(2, &["board.svg", "too large"]);
    assert!(site.files("") == before);
}
