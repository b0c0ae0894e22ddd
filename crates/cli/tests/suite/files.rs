//! Files as people save them: each gives the clean page, or a message that names the cause.

use crate::Folder;

const TEXT: &str =
    "---\ntitle: Café\n---\n\n```clobber\nxxo\n```\n> Worth ^, and Left can't lose.\n\nA $\\frac12 > 0$.\n";

fn page(bytes: impl AsRef<[u8]>, fragments: &[&str]) -> String {
    let site = Folder::with_essay(bytes);
    site.run(&["build"]).expect(0, fragments);
    site.read("public/essay.html")
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_page() {
    let text = TEXT.replace(", and Left can't lose", "");
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let variants: [Vec<u8>; 7] = [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        text.replace('\n', " \n").into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
    ];
    let clean = page(&text, &["Checked 2 claims"]);
    for (index, bytes) in variants.iter().enumerate() {
        assert_eq!(page(bytes, &[]), clean, "variant {index}");
    }
}

#[test]
fn a_false_claim_keeps_its_place_in_every_encoding() {
    let text = TEXT.replace("Worth ^", "Left\u{a0}wins. Worth\u{a0}v").replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16] {
        Folder::with_essay(bytes).run(&["check"]).expect(1, &["essay.md:8:14", "is false"]);
    }
}

#[test]
fn no_encoding_is_guessed() {
    let unmarked: Vec<u8> = "By Erdős.".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, place) in [(&b"By Erd\xf5s."[..], "essay.md:1:7"), (&unmarked, "essay.md:1:2")] {
        Folder::with_essay(bytes).run(&["check"]).expect(1, &[place, "save", "as UTF-8"]);
    }
}

#[test]
fn a_file_that_is_not_text_is_refused() {
    Folder::with_essay(b"PK\x03\x04\x14\0\x06\0").run(&["check"]).expect(1, &["may not be text"]);
    Folder::with_essay(b"\xef\xbb\xbfWorth \xe2\x86")
        .run(&["check"])
        .expect(1, &["essay.md:1:7", "not valid"]);
}

#[test]
fn any_name_is_published_and_backups_are_not() {
    let site = Folder::with_essay("[Next](<Deux étoiles.MD>)");
    site.write("content/Deux étoiles.MD", "[Back](essay.md)");
    for backup in ["essay.md~", ".essay.md.swp", "#essay.md#", ".#essay.md", "essay.md.bak", "._essay.md"] {
        site.write(&format!("content/{backup}"), "[zero](?^)");
    }
    site.run(&["build"]).expect(0, &["2 essays"]);
    assert!(site.read("public/essay.html").contains("href=\"Deux%20%C3%A9toiles.html\""));
    assert!(site.path("public/Deux étoiles.html").exists());
    assert!(site.files("public").values().all(|bytes| bytes != b"[zero](?^)"));
}

#[cfg(unix)]
#[test]
fn a_link_that_loops_or_dangles_is_named() {
    for (target, link) in [(".", "loop"), ("self.md", "self.md"), ("nowhere", "lost.md")] {
        let site = Folder::with_essay("Text.");
        std::os::unix::fs::symlink(target, site.path(&format!("content/{link}"))).unwrap();
        site.run(&["build"]).expect(1, &[link]);
    }
}
