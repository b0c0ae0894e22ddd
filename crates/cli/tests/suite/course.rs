//! Exercises, solutions and handouts.

use crate::{Folder, repository, words};

const SHEET: &str = "---\nbibliography: works.bib\n---\nFirst, $1 + 1 = 2$. See @sol-a.\n\n\
    ::: {#exr-a for=\"n in 1..3\"}\nTrue or false?\n\n(a) $n + 0 = n$.\n(b) [$\\uparrow = 0$](?false).\n:::\n\n\
    ::: {#exr-b}\n```figure asked\ngallery(clobber(\"oxxxx\"), domineering(2,2))\n```\n\n```figure\nplayable(nim(5, 6))\n```\n\n\
    ::: {#sol-a}\nSECRET[^n] words, by @book. [The first player wins](?nim(9)).\n\n```clobber\nxoxoxoxx\n```\n> A SECRET row.\n\n![SECRET](secret.png)\n:::\n:::\n\n\
    [^n]: A SECRET note.\n\nLast, $2 + 2 = 4$, after @exr-b.\n";

fn course() -> Folder {
    let site = Folder::with_essay(SHEET);
    site.write("content/works.bib", "@book{book, title = {SECRET Book}, author = {Secret, A.}, year = 2000}");
    site.write("content/secret.png", "SECRET");
    site.write(
        "content/other.md",
        "```clobber\noxxxx\n```\n\n```clobber\nxxo\n```\n\nSee [](essay.md#sol-a) and [](essay.md#exr-b).",
    );
    site
}

#[test]
fn an_exercise_is_checked_and_shows_no_verdict_or_value() {
    let site = course();
    site.run(&["build"]).expect(0, &["Checked 6 claims"]);
    let page = site.read("public/essay.html");
    let exercises =
        &page[page.find("id=\"exr-a\"").unwrap()..page.find("<details class=\"block solution\"").unwrap()];
    assert!(
        ["claim", "Checked", "↑∗", "3↑", "±1", "data-game", "explore"]
            .iter()
            .all(|own| !exercises.contains(own)),
        "{exercises}"
    );
    assert_eq!(exercises.matches("<li>").count(), 2);
    // The entries that are left are numbered as their marks are.
    assert!(
        page.contains("href=\"#claim-4\"")
            && !page.contains("claim-5")
            && page.contains("id=\"claim-2\" class=\"in-solution\"")
    );
    let listed = site.read("public/search-index.js");
    assert!(
        listed.contains("xxo")
            && ["oxxxx", "domineering", "nim(5", "xoxoxoxx", "SECRET words"]
                .iter()
                .all(|own| !listed.contains(own))
    );
    site.write("content/essay.md", SHEET.replace("$n + 0 = n$", "$n + 1 = n$"));
    site.run(&["build"]).expect(1, &["essay.md:9:", "is false"]);
}

#[test]
fn a_footnote_that_a_solution_shares_with_the_text_is_in_the_handout() {
    let site = Folder::with_essay("::: {.solution}\nFirst.[^n]\n:::\n\nSecond.[^n]\n\n[^n]: Shared words.\n");
    for flags in [&[][..], &["--without-solutions"]] {
        site.run(&[&["build"], flags].concat()).expect(0, &[]);
        site.run(&[&["export", "content/essay.md", "-o", "paper"], flags].concat()).expect(0, &[]);
        for file in ["public/essay.html", "paper/essay.tex"] {
            assert_eq!(site.read(file).matches("Shared words.").count(), 1, "{file} {flags:?}");
        }
    }
}

#[test]
fn no_file_of_a_handout_has_a_word_of_a_solution() {
    let site = course();
    let has_secret = |folder| {
        site.files(folder).iter().any(|(path, bytes)| {
            format!("{path:?}{}", String::from_utf8_lossy(bytes)).to_lowercase().contains("secret")
        })
    };
    for (command, folder) in
        [(&["build"][..], "public"), (&["export", "content/essay.md", "-o", "paper", "--ledger"], "paper")]
    {
        site.run(command).expect(0, &[]);
        assert!(has_secret(folder));
        site.run(&[command, &["--without-solutions"]].concat()).expect(0, &[]);
        assert!(!has_secret(folder), "{:?}", site.files(folder).keys());
    }
    assert!(
        ["essay", "other"].iter().all(|page| !site.read(&format!("public/{page}.html")).contains("#sol-a"))
    );
    assert!(
        !site.read("paper/essay.tex").contains("sol-a") && !site.read("paper/essay.tex").contains("struck")
    );
    site.write("content/essay.md", SHEET.replace("(?nim(9))", "(?nim(0))"));
    site.run(&["build", "--without-solutions"]).expect(1, &["`The first player wins` is false"]);
}

#[test]
fn the_handout_of_this_sites_exercises_gives_no_answer() {
    let (site, path) = (Folder::new(), repository().join("content/infinitesimals/exercises.md"));
    site.write("content/essay.md", std::fs::read_to_string(path).unwrap());
    ["star-and-up", "counting-ups", "all-small-games"]
        .iter()
        .for_each(|name| site.write(&format!("content/{name}.md"), "Words."));
    site.run(&["build", "--without-solutions"]).expect(0, &[]);
    for name in ["essay.html", "positions.html", "search-index.js", "index.html", "feed.xml"] {
        let text = site.read(&format!("public/{name}"));
        let answers = [
            "False.",
            "c2b2",
            "Left wins",
            "atomic weight 5",
            "{0|∗,↑}",
            "class=\"claim",
            "is not all-small",
            "Solution",
        ];
        assert_eq!(answers.iter().find(|own| text.contains(*own)), None, "{name}");
    }
}

#[test]
fn lines_with_letters_in_order_are_a_list_and_others_are_text() {
    let lists = |text: &str| {
        let site = Folder::with_essay(text);
        site.run(&["build"]).expect(0, &[]);
        let page = site.read("public/essay.html");
        let tags = page.split('<').filter_map(|tag| match tag.split_once('>')? {
            ("li", words) => Some(words.trim().to_string()),
            ("/ol", _) => Some("]".into()),
            (tag, _) => Some(format!(
                "{}[",
                String::from_iter(tag.strip_prefix("ol class=\"lettered")?.split('"').skip(2).step_by(2))
            )),
        });
        Vec::from_iter(tags).join(" ")
    };
    assert_eq!(lists("Show:\n(a) one\nand more\n(b) two\n\n(c) three"), "a1[ one\nand more two three ]");
    assert_eq!(
        lists("(a) one\n(i) in\n(ii) too\n(b) two\n\nWords.\n\n(c) three"),
        "a1[ one i1[ in too ] two ] a3[ three ]"
    );
    assert_eq!(lists("We need\n(a) this and (b) that, by\n(c) above."), "");
}

#[test]
fn an_abstract_is_shown_and_checked_and_sections_can_have_numbers() {
    let text = "---\nabstract: |\n  So $1 + 1 = 2$.\n\n  Done.\nnumber-sections: true\n---\n# Title\n\n## One\n### Inner {#sec-in}\n## Aside {-}\n## Two\nSee @sec-in.\n";
    let site = Folder::with_essay(text);
    site.run(&["build"]).expect(0, &["Checked 1 claim"]);
    let page = Vec::from_iter(words(&site.read("public/essay.html")).split_whitespace()).join(" ");
    assert!(
        page.contains("Abstract. So 1+1=2. Done. 1 One 1.1 Inner Aside 2 Two See Section 1.1."),
        "{page}"
    );
    site.write("content/essay.md", text.replace("= 2", "= 3"));
    site.run(&["check"]).expect(1, &["essay.md:2:1", "is false"]);
}

#[test]
fn black_and_white_stones_are_drawn_and_called_so() {
    let text = "---\nstones: black-white\n---\n```clobber\nxxo\n```\n> Two black stones.\n\n```hackenbush\nBR\n```\n> One red edge.\n";
    let site = Folder::with_essay(text);
    site.run(&["build"]).expect(0, &[]);
    for page in ["essay", "positions"].map(|page| site.read(&format!("public/{page}.html"))) {
        assert!(
            page.contains("black at a1 b1, white at c1")
                && page.contains("red 1-2")
                && !page.contains("class=\"left\"")
        );
    }
    site.write("content/essay.md", text.replace("Two black", "Two blue"));
    site.run(&["check"]).expect(1, &["essay.md:7:7", "nothing here is `blue`", "write `black`"]);
}

#[test]
fn dominoes_keep_their_colours_and_a_bush_stands_where_it_is_put() {
    let folder = Folder::new();
    let draw = |expression: &str| (folder.run(&["draw", expression, "-o", "a.svg"]), folder.read("a.svg"));
    for (moves, counts) in [("a1a2 b1b2", [2, 0]), ("a1b1 a2b2", [0, 2]), ("a1a2", [1, 0])] {
        let svg = draw(&format!("nim(1) + play(domineering(2,2), \"{moves}\")")).1;
        assert_eq!(
            ["left", "right"].map(|own| svg.matches(&format!("<rect class=\"{own}\"")).count()),
            counts
        );
    }
    let table = "hackenbush(\"0-1B,1-2B,2-3B,0-3B\")";
    let svg = draw(&format!("board({table}, at: [[0,1], [1,1], [2,1]], feet: [-1, 2])")).1;
    let ends = Vec::from_iter(svg.split("left-line\" d=\"M").skip(1).map(|path| {
        let numbers = Vec::from_iter(
            path.split('"').next().unwrap().split([' ', 'Q']).map(|own| own.parse::<f64>().unwrap()),
        );
        [numbers[4] - numbers[0], numbers[1] - numbers[5]].map(|pixels| pixels / 38.0)
    }));
    assert_eq!(ends, [[1.0, 1.0], [1.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    draw(&format!("board({table}, at: [[0,1]])"))
        .0
        .expect(1, &["`at` gives 1, but the number of vertices above the ground is 3"]);
    draw("board(nim(1), feet: [1])").0.expect(1, &["for Hackenbush drawings"]);
}
