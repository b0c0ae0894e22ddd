//! Mathematical writing that takes more than one file: a prelude, a bibliography.

use crate::Folder;

const JUMPS: &str = "```rules jumps\nleft: xo. -> ..x\nright: ox. -> ..o\n```\n\n```let\none = jumps(\"xo.\")\n```\n\n$\\newcommand{\\unit}{1}$\n";

#[test]
fn a_prelude_holds_in_every_essay_and_is_not_published() {
    let site = Folder::with_essay(
        "```jumps\nox.\n```\n> Right wins.\n\nThe row is [positive](?one), and $\\unit > \\uparrow$.\n",
    );
    site.write("content/site.toml", "prelude = \"prelude.md\"\n");
    site.write("content/prelude.md", JUMPS);
    site.run(&["build"]).expect(0, &["3 claims in 1 essay"]);
    assert!(!site.path("public/prelude.html").exists());
    site.run(&["eval", "--prelude", "content/prelude.md", "one = 1"]).expect(0, &["true"]);
    site.write("content/prelude.md", JUMPS.replace("xo. ->", "xq. ->"));
    site.run(&["check"]).expect(1, &["prelude.md:2:8"]);
}

#[test]
fn a_citation_names_its_work_and_lists_it() {
    let site = Folder::with_essay("---\nbibliography: refs.bib\n---\nSee [@gs, p. 3] and @gs.\n");
    let work = "@article{gs, author = {Guy, Richard K. and Cedric A. B. Smith}, title = {The {G}-values of <various> games}, year = 1956}";
    site.write("content/refs.bib", work);
    site.run(&["build"]).expect(0, &[]);
    let page = site.read("public/essay.html");
    for fragment in
        ["Guy and Smith 1956</a>, p. 3)", "Guy and Smith (1956)", "id=\"ref-gs\"", "&lt;various&gt;"]
    {
        assert!(page.contains(fragment), "{fragment} is not in {page}");
    }
    assert!(!site.path("public/refs.bib").exists());
    site.write("content/refs.bib", "\n@article{gs, title = {Open");
    site.run(&["check"]).expect(1, &["cannot read the bibliography", "refs.bib:2"]);
}

#[test]
fn no_page_is_lost_and_the_feed_has_only_real_days() {
    let site = Folder::with_essay("---\ntitle: All $2^{10}$ of $\\frac n2$\ndate: 2021-02-29\n---\n");
    site.write("content/#2.md", "---\ndate: 2020-02-29\nauthor: The editors\n---\n");
    site.write("content/later.md", "---\npublished: false\n---\n");
    site.run(&["build"]).expect(0, &["2 essays"]);
    let feed = site.read("public/feed.xml");
    assert!(feed.contains("All 2^10 of n/2") && feed.contains("<name>The editors</name>"), "{feed}");
    assert_eq!((feed.matches("<updated>").count(), feed.matches("2020-02-29T").count()), (3, 3));
    site.run(&["build", "--base-url", "example.org"]).expect(1, &["--base-url:1:1", "no scheme"]);
    site.write("content/search.md", "Text.");
    site.run(&["build"]).expect(1, &["search.md:1:1", "the site's own `search.html`"]);
}

#[test]
fn citations_take_pandocs_forms_and_works_are_told_apart() {
    let text =
        "---\nbibliography: refs.bib\n---\nA~[see @a, Ch.~2], B [-@b], and @a [p. 19].\n\n## References\n";
    let site = Folder::with_essay(text);
    let work = |key| {
        format!(
            "@book{{{key}, author = {{R. Guy}}, year = 1991, title = {{On $2\\times n$ \\emph{{rows}}}}, volume = 5, number = 2, edition = {{2nd}}}}\n"
        )
    };
    site.write("content/refs.bib", &(work("a") + &work("b")));
    site.run(&["build"]).expect(0, &[]);
    let page = site.read("public/essay.html");
    let words = crate::words(&page);
    assert!(words.contains("A (see Guy 1991a, Ch. 2), B (1991b), and Guy (1991a, p. 19)."), "{words}");
    assert!(words.contains("R. Guy (1991a). On 2×n rows. 5(2), 2nd edition."), "{words}");
    assert_eq!(words.matches("References").count(), 1);
}

/// Left has one move, to a board with none, so the value is {0 | } = 1.
#[test]
fn the_command_that_repeats_a_check_loads_the_rules() {
    let site = Folder::with_essay("```rules fill\nleft: . -> x\n```\n\n```fill\n.\n```\n> Worth 1.\n");
    site.run(&["build", &site.path("").to_string_lossy()]).expect(0, &[]);
    let page = site.read("public/essay.html").replace("&#39;", "'").replace("&quot;", "\"");
    let command = page.split("upstar eval ").nth(1).and_then(|rest| rest.split('<').next()).unwrap();
    let words = Vec::from_iter(command.split('\'').map(str::trim).filter(|word| !word.is_empty()));
    assert_eq!(words[1..], ["--prelude", "content/essay.md"]);
    site.run(&[&["eval"], &words[..]].concat()).expect(0, &["true"]);
}
