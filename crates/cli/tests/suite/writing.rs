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
    assert!(words.contains("Guy, R. 1991a. On 2×n rows. 2nd ed. Vol. 5"), "{words}");
    assert_eq!(words.matches("References").count(), 1);
}

#[test]
fn a_place_in_a_work_may_be_in_braces_and_its_authors_may_be_left_out() {
    let site = Folder::with_essay(
        "---\nbibliography: refs.bib\n---\nA [@a{ii, A}, again], B [@a, {pp. iv, vi} too], C [@a{}, 9 years on]. Guy -@a agrees [@a;@a].\n",
    );
    let work = "@article{a, author = {Guy, R.}, title = {Rows}, journal = {Games}, year = 1991, volume = 5, pages = {7--9}}";
    site.write("content/refs.bib", work);
    site.run(&["build"]).expect(0, &[]);
    let words = crate::words(&site.read("public/essay.html"));
    for fragment in [
        "A (Guy 1991, ii, A, again), B (Guy 1991, pp. iv, vi too), C (Guy 1991, 9 years on).",
        "Guy (1991) agrees (Guy 1991; Guy 1991).",
        "Games 5: 7–9.",
    ] {
        assert!(words.contains(fragment), "{fragment} is not in {words}");
    }
}

/// BibTeX reads all of this but the work that is never closed, and that one only if it is cited.
const UNTIDY: &str = r#"Kept by hand; write to me@example.org.
@STRING(TG = "Tiny " # "Games")
@ARTICLE{3a/b, AUTHOR = "Ren\'{e}e~M. Dupr\'e AND de la Mart{\'\i}n, Jos\'e", Title = {\emph{Hot} $2 \times n$ rows}, journal = tg,
  year = 1999, month = Spring, abstract = {It costs $5.}, doi = {https://doi.org/10.1/a\_b#c}}
@article{broken, title = {Never closed
@inproceedings{talk, author = {Zorn, Al and others}, title = {A talk}, crossref = {book}}
@proceedings{book, title = {Many Talks}, year = 2001, crossref = {talk}}
@misc{page, author = {{The Club}}, title = {A page}, year = 2020, howpublished = {\url{https://example.org/~a--b}}}
@book{eds, editor = {Mel\cprime nikov, O. and Nikolski{\u\i}, N.}, title = {On {\(\ast\)}2}, year = 2009}
@misc{other, author = {{The Club}}, title = {Not cited}, year = 2020}
"#;

#[test]
fn a_bibliography_is_read_as_bibtex_reads_it_in_either_style() {
    let site = Folder::with_essay("@talk [sec. 3] and @3a/b differ [@page; see @talk]: so. @eds.\n");
    site.write("content/refs.bib", UNTIDY);
    let page = |style: &str| {
        site.write("content/site.toml", format!("bibliography = 'refs.bib'\ncitation_style = '{style}'\n"));
        site.run(&["build"]).expect(0, &[]);
        site.read("public/essay.html")
    };
    let (by_year, numbered) = (page("author-year"), crate::words(&page("numbered")));
    for address in ["https://doi.org/10.1/a_b%23c", "https://example.org/~a--b"] {
        assert!(by_year.contains(&format!("href=\"{address}\"")), "{address} is not in {by_year}");
    }
    let by_year = crate::words(&by_year);
    for (page, fragment) in [
        (
            &by_year,
            "Zorn et al. (2001, sec. 3) and Dupré and de la Martín (1999) differ (The Club 2020; see Zorn et al. 2001): so.",
        ),
        (&by_year, "Dupré, Renée M., and José de la Martín. 1999. “Hot 2×n rows.” Tiny Games"),
        (&by_year, "Zorn, Al et al. 2001. “A talk.” In Many Talks."),
        (&by_year, "so. Mel’nikov and Nikolskiĭ (2009)."),
        (&by_year, "and N. Nikolskiĭ, eds. 2009. On ∗2."),
        (&numbered, "Zorn et al. [1, sec. 3] and Dupré and de la Martín [2] differ [3; see 1]: so."),
        (&numbered, "[2] R. M. Dupré and J. de la Martín"),
    ] {
        assert!(page.contains(fragment), "{fragment} is not in {page}");
    }
    site.write("content/essay.md", "See [@broken].\n");
    site.run(&["check"]).expect(1, &["cannot read the bibliography", "refs.bib:"]);
}

#[test]
fn the_fonts_ship_with_their_notices_and_licences() {
    let site = Folder::with_essay("Text.");
    site.run(&["build"]).expect(0, &[]);
    let notice = site.read("public/fonts/NOTICE.txt");
    for part in [
        "The Libertinus Project Authors",
        "PERMISSION & CONDITIONS",
        "Antonis Tsolomitis",
        "LPPL Version 1.3c",
    ] {
        assert!(notice.contains(part), "{part}");
    }
}

#[test]
fn the_feed_and_the_sitemap_are_well_formed() {
    let site = Folder::with_essay("# a&#1;b \u{ffff} & <c\n");
    site.run(&["build", "--base-url", "https://example.org/my notes&more"]).expect(0, &[]);
    assert!(site.read("public/feed.xml").contains("<title>a\u{fffd}b \u{fffd} &amp; &lt;c</title>"));
    assert!(
        site.read("public/sitemap.xml")
            .contains("<loc>https://example.org/my%20notes&amp;more/essay.html</loc>")
    );
}

#[test]
fn a_formula_past_its_limit_is_refused_however_long_it_is() {
    for [open, close] in [["$", "$"], ["\\(", "\\)"], ["$$", "$$"]] {
        let site = Folder::with_essay(format!("So {open}{}1 = 0{close}.\n", "1 + ".repeat(8_000)));
        site.run(&["check"]).expect(1, &["essay.md:1:4", "past the limit of 20,000 characters"]);
    }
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
