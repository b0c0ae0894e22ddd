//! Every entry of the lexicon on every ruleset, and the manual's page that lists them.

use crate::{Shown, one_board};
use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::Path,
};
use upstar_grammar::english::lexicon::{self, Entry};
use upstar_solver::Traits;

/// The arguments of some small boards of each ruleset.
fn boards(ruleset: &str) -> &'static [&'static str] {
    match ruleset {
        "amazons" => &[r#""x.o""#, r#""x.|.o""#, r#""x..""#, r#""xo""#],
        "chomp" | "cutcake" => &["1, 2", "2, 2", "2, 3", "3, 1", "1, 1"],
        "clobber" => &[
            r#""xxo""#,
            r#""xo|ox""#,
            r#""xo.xo""#,
            r#""xox""#,
            r#""x|o""#,
            r#""xx""#,
            r#""x..|o..|xox""#,
            r#""xox|.x.|.o.""#,
        ],
        "clobber_cycle" => &[r#""xoxo""#, r#""xxo""#, r#""xxxoo""#, r#""xoxoxo""#],
        "clobber_graph" => {
            &[r#""xoo", "0-1,1-2,0-2""#, r#""oxxx", "0-1,0-2,0-3""#, r#""xoxo", "0-1,1-2,2-3""#]
        }
        "col" | "snort" => &[r#""...""#, r#""x..""#, r#""..|..""#, r#""x.o""#, r#"".""#],
        "cram" | "domineering" => &[
            r#""..|..""#,
            r#""...""#,
            r#"".#|..""#,
            r#"".|.""#,
            r#""...|...""#,
            r#""....|....""#,
            r#""...|#.#""#,
            r#""...|..#""#,
        ],
        "end_nim" | "nim" => &["1", "2, 2", "1, 2", "0", "3, 5, 2"],
        "fission" => &[r#"".|x|.""#, r#"".x.""#, r#""x""#],
        "grundys_game" | "kayles" => &["0", "1", "3", "4", "3, 3", "3, 4"],
        "hackenbush" => &[
            r#""BR""#,
            r#""BG""#,
            r#""G""#,
            r#""RR""#,
            r#""0-1B,1-2R,2-0G""#,
            r#""0-1G,1-1B,1-1B""#,
            r#""0-1B,1-2R,1-3R""#,
        ],
        "konane" | "nogo" => &[r#""xo.""#, r#""x..""#, r#"".xo.""#],
        "octal" => &[r#""0.77", 2"#, r#""0.07", 1"#, r#""0.07", 4"#, r#""0.77", 2, 2"#, r#""0.77", 1, 2"#],
        "subtraction" => &["[1, 2], 3", "[1, 2], 4", "[1, 2], 2", "[1, 2], 2, 2", "[1, 2], 1, 2"],
        "toads_and_frogs" => &[r#""T.F""#, r#""TT.F""#, r#""T..""#, r#""FT""#],
        "toppling_dominoes" => &[r#""xo""#, r#""xeo""#, r#""e""#, r#""xx""#],
        "wythoff" => &["1, 2", "1, 1", "0, 2"],
        other => panic!("add some boards of {other}"),
    }
}

/// What each category is called in the manual, and the captions that try it. `_` is an entry's words, and `N` a count.
fn uses(category: &str) -> (&'static str, &'static [&'static str]) {
    match category {
        "Player" => ("Players", &["_ has N moves"]),
        "Colour" => ("Colours", &["It is all _"]),
        "Class" => ("Outcome classes", &["Its outcome is _"]),
        "Sign" => ("Signs", &["Its value is _"]),
        "Number_kind" => ("Kinds of value", &["Its value is a _"]),
        "Comparative" => ("Comparisons", &["Its value is _ 0", "Its value is _ 1", "Its value is _ -1"]),
        "Adjective" => ("What a game can be", &["It is _"]),
        "Look" => ("How a board can look", &["It is _", "It has 2 _ heaps", "It is an _ graph"]),
        "Noun" => ("What a board can be", &["It is a _"]),
        "Piece" => ("Pieces", &["It has N _", "It has N blue _"]),
        "Own_piece" => ("Pieces of one player", &["It has N _"]),
        "Gap" => ("Empty squares", &["It has N _"]),
        "Division" => ("Parts", &["It has N _"]),
        "Countable" => ("What else can be counted", &["It has N _"]),
        "Measure_Value" => ("Measures", &["Its _ is N"]),
        "Measure_Outcome" => ("The outcome", &["Its _ is P"]),
        "Measure_Form" => ("Forms", &["Its _ is 0", "Its _ is ∗", "Its _ is 1"]),
        "Measure_Bracket" => ("The bracket", &["Its _ is [-2, 2]", "Its _ is [0, 0]"]),
        "More" => (
            "Comparisons between games",
            &[
                "It is _ than its negative",
                "It is _ than two copies",
                "The position after a1a2 is _ than the figure",
                "The position after a1b1 is _ than the figure",
                "The position after 1-2 is _ than the figure",
                "The position shown is _ than the position shown",
                "It is _ than the position reached by 1-2",
            ],
        ),
        "Move_kind" => ("Moves", &["Left has N _"]),
        "Place" => (
            "Places",
            &[
                "Left can play on the _ square",
                "Right can play on the _ square",
                "Left can play on one of the _ squares",
                "Right can play on one of the _ squares",
            ],
        ),
        other => panic!("say how {other} is used"),
    }
}

/// The captions that affirm `words`, each with the one that denies them.
fn captions(entry: &Entry, words: &str) -> Vec<[String; 2]> {
    let counted = |template: &&str| {
        Vec::from_iter(
            (0..if template.contains('N') { 7 } else { 1 }).map(|n| template.replace('N', &n.to_string())),
        )
    };
    let denied = |text: &str| {
        text.replacen(" is ", " is not ", 1).replacen(" has ", " does not have ", 1).replacen(
            "Left can",
            "Neither player can",
            1,
        )
    };
    let plain = uses(entry.category).1.iter().flat_map(counted).map(|template| template.replace('_', words));
    plain.map(|text| [text.clone(), denied(&text)]).collect()
}

#[test]
fn every_entry_has_a_true_caption_and_a_false_one_on_each_ruleset_that_it_applies_to() {
    let shown = |(name, _): (&'static str, Traits)| {
        (name, Vec::from_iter(boards(name).iter().map(|board| Shown::new(&format!("{name}({board})")))))
    };
    let (mut rulesets, mut lacking) = (Vec::from_iter(Traits::built_in().map(shown)), Vec::new());
    // The first two nouns, such as "position" and "board", claim nothing.
    for entry in lexicon::entries()
        .iter()
        .filter(|entry| !entry.text.starts_with("Any_noun") && !entry.text.contains(" board"))
    {
        let mut is_affirmed = false;
        for (name, boards) in &mut rulesets {
            let Some(words) = entry.wordings(&one_board(name)).into_iter().next() else { continue };
            let captions = captions(entry, &words);
            let mut some = |ways: usize, wanted: bool| {
                let texts = || captions.iter().flat_map(|pair| &pair[..ways]);
                boards.iter_mut().any(|board| texts().any(|text| board.verdict(text) == Some(wanted)))
            };
            is_affirmed = is_affirmed || some(1, true);
            lacking.extend((!some(2, true) || !some(2, false)).then(|| format!("`{words}` on {name}")));
        }
        lacking.extend((!is_affirmed).then(|| format!("`{}` is true of no board", entry.text)));
    }
    assert!(lacking.is_empty(), "{}", lacking.join("\n"));
}

#[test]
fn the_manual_lists_the_lexicon() {
    let mut page = String::from(
        "# The words that the gate knows\n\nThis page is made from [the lexicon](../crates/grammar/rules/lexicon.txt). \
         The words on one line mean the same, and plurals are read too.\nA word that does not apply to a figure's ruleset is not read.\n",
    );
    for entries in lexicon::entries().chunk_by(|a, b| a.category == b.category) {
        page += &format!("\n## {}\n\n", uses(entries[0].category).0);
        page.extend(entries.iter().map(line));
    }
    page += "\n## Every word\n\nThe rules have these words, in the places where [captions](captions.md) have them. A title may have others.\n\n";
    page.extend(lexicon::words().chunks(14).map(|words| words.join(" ") + "\n"));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/words.md");
    if env::var("INSTA_UPDATE").is_ok_and(|value| value == "always") {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(page.lines()),
        "run this test with INSTA_UPDATE=always"
    );
}

/// Some wordings of `entry`, and the rulesets that it applies to or those that it does not, whichever are fewer.
fn line(entry: &Entry) -> String {
    let (mut wordings, mut titles) = (Vec::new(), BTreeMap::new());
    for (name, traits) in Traits::built_in() {
        let own = entry.wordings(&one_board(name));
        *titles.entry(traits.title).or_insert(false) |= !own.is_empty();
        wordings.extend(own);
    }
    let mut seen = BTreeSet::new();
    wordings.retain(|words| seen.insert(words.clone()));
    if wordings.len() > 10 {
        wordings.splice(8.., ["…".into()]);
    }
    let rulesets = match [true, false]
        .map(|applies| Vec::from_iter(titles.iter().filter(|own| *own.1 == applies).map(|own| *own.0)))
    {
        [_, others] if others.is_empty() => String::new(),
        [own, others] if own.len() <= others.len() => format!(" (*{}*)", own.join(", ")),
        [_, others] => format!(" (*not {}*)", others.join(", ")),
    };
    format!("- {}{rulesets}\n", wordings.join(", "))
}
