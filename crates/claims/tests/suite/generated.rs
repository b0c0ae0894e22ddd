//! Laws that every sentence of the grammar must keep, tried on sentences that its own rules make up.

use crate::{Shown, one_board};
use upstar_grammar::english::{Figure, Layout, lexicon::Sampler};

/// Each is a figure, the same with its colours exchanged, and some moves in it.
const FIGURES: [(&str, &str, &[&str]); 8] = [
    (r#"clobber("xxo")"#, r#"clobber("oox")"#, &["b1c1", "c1b1"]),
    (r#"clobber("xo|oo")"#, r#"clobber("ox|xx")"#, &["a2b2", "a1a2"]),
    (r#"clobber("xxo.xo")"#, r#"clobber("oox.ox")"#, &["b1c1", "f1e1"]),
    (r#"hackenbush("BRR")"#, r#"hackenbush("RBB")"#, &["0-1", "2-3"]),
    (r#"snort("x...")"#, r#"snort("o...")"#, &["b1", "c1", "d1"]),
    (r#"col("x..") + clobber("xxo")"#, r#"col("o..") + clobber("oox")"#, &[]),
    (r#"gallery(clobber("xxo"), clobber("xo"))"#, r#"gallery(clobber("oox"), clobber("ox"))"#, &[]),
    (
        r#"sequence(clobber("xoxo"), "a1b1 d1c1")"#,
        r#"sequence(clobber("oxox"), "a1b1 d1c1")"#,
        &["a1b1", "d1c1"],
    ),
];

fn description(figure: &str) -> Figure {
    let named = ["clobber", "hackenbush", "snort", "col"].into_iter().filter(|name| figure.contains(name));
    let (layout, parts) = match figure.split('(').next() {
        Some("gallery") => (Layout::Gallery, 2),
        Some("sequence") => (Layout::Sequence, 3),
        _ => (Layout::Board, 1 + figure.matches(".xo").chain(figure.matches('+')).count()),
    };
    Figure {
        layout,
        parts,
        rulesets: named.flat_map(|name| one_board(name).rulesets).collect(),
        ..Figure::default()
    }
}

/// A sentence and its negation. Each category in braces is made up once for both.
const NEGATIONS: [[&str; 2]; 12] = [
    ["{Thing} is {Property}", "{Thing} is not {Property}"],
    ["It is {Quality}", "It is not {Quality}"],
    ["It is {Comparison}", "It is not {Comparison}"],
    ["It has {Feature}", "It does not have {Feature}"],
    ["Its {Measure_Value} is {Said_Value}", "Its {Measure_Value} is not {Said_Value}"],
    ["Its {Measure_Outcome} is {Said_Outcome}", "Its {Measure_Outcome} is not {Said_Outcome}"],
    ["Its {Measure_Form} is {Said_Form}", "Its {Measure_Form} is not {Said_Form}"],
    ["{Player} has {Amount} {Move_kind}", "{Player} does not have {Amount} {Move_kind}"],
    ["{Player} wins {Turn}", "{Player} does not win {Turn}"],
    ["{Move} is {Status}", "{Move} is not {Status}"],
    ["All of them are {Property}", "Not all of them are {Property}"],
    ["Some of them are {Property}", "None of them is {Property}"],
];

#[test]
fn negating_a_claim_flips_its_verdict() {
    let (mut dice, mut decided, mut wrong) = (fastrand::Rng::with_seed(25), [0; NEGATIONS.len()], Vec::new());
    for (figure, _, moves) in FIGURES {
        let (mut shown, description) = (Shown::new(figure), description(figure));
        let values = &["0", "1", "1/4", "↑", "∗", "↑∗", "-1"];
        let mut sampler =
            Sampler { figure: &description, dice: &mut |n| dice.usize(..n), values, moves, barred: &[] };
        for (form, pair) in NEGATIONS.iter().enumerate().cycle().take(40 * NEGATIONS.len()) {
            let mut slots = pair[0].split(['{', '}']).skip(1).step_by(2);
            let filled = slots.try_fold(pair.map(String::from), |pair, slot| {
                let phrase =
                    if slot == "Move" { moves.first()?.to_string() } else { sampler.phrase(slot)? };
                Some(pair.map(|text| text.replace(&format!("{{{slot}}}"), &phrase)))
            });
            let Some([plain, negated]) = filled else { continue };
            if let (Some(one), Some(other)) = (shown.verdict(&plain), shown.verdict(&negated)) {
                decided[form] += 1;
                wrong.extend(
                    (one == other).then(|| format!("{figure}: `{plain}` and `{negated}` are both {one}")),
                );
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(decided.iter().all(|&count| count >= 15), "too few sentences had verdicts: {decided:?}");
}

const OPPOSITES: [[&str; 2]; 10] = [
    ["left", "right"],
    ["she", "he"],
    ["her", "his"],
    ["blue", "red"],
    ["black", "white"],
    ["solid", "hollow"],
    ["lefty", "rita"],
    ["l", "r"],
    ["positive", "negative"],
    ["nonpositive", "nonnegative"],
];

/// These tell of places on the page, or of values in words that have no mirror image.
const ONE_SIDED: &[&str] = &[
    "Side",
    "Place",
    "In_order",
    "Ordinal_heap",
    "Wall",
    "More",
    "Measure_Value",
    "Measure_Form",
    "Measure_Bracket",
    "Comparative",
    "Larger",
    "Reckons",
    "Margin",
    "Look",
    "Counts",
];

#[test]
fn exchanging_the_colours_in_the_board_and_the_words_keeps_the_verdict() {
    let (mut dice, mut decided, mut wrong) = (fastrand::Rng::with_seed(52), [0; 2], Vec::new());
    for (figure, exchanged, moves) in FIGURES {
        let (mut shown, mut mirror, description) =
            (Shown::new(figure), Shown::new(exchanged), description(figure));
        let values = &["0", "∗", "∗2", "±1"];
        let mut sampler = Sampler {
            figure: &description,
            dice: &mut |n| dice.usize(..n),
            values,
            moves,
            barred: ONE_SIDED,
        };
        for caption in
            ["Clause", "Plain_clause"].repeat(700).into_iter().filter_map(|name| sampler.phrase(name))
        {
            let Some((verdict, other)) = shown.verdict(&caption).zip(with_colours_exchanged(&caption)) else {
                continue;
            };
            decided[usize::from(verdict)] += 1;
            // Of a part that is false and one that has no answer, either may be met first.
            if mirror.verdict(&other).unwrap_or(false) != verdict {
                wrong.push(format!("{figure}: `{caption}` is {verdict}, but `{other}` is not"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(decided.iter().all(|&count| count >= 100), "too few sentences had verdicts: {decided:?}");
}

/// `None` if it has words that have no opposite, such as "she", which may be Left, or the "left" of "no moves left".
fn with_colours_exchanged(caption: &str) -> Option<String> {
    const UNPAIRED: &str = "she|her|up|ups|down|downs|half|tiny|miny|minus|stops|increasing|ascending|decreasing|descending|\
        greater|less|smaller|larger|largest|biggest|smallest|between|l tromino|l shape|its negative|the negative|own negative|\
        is left|are left|be left|move left|moves left|left for|left :|right :";
    let other = |word: &str| {
        let (stem, rest) = word.split_at(word.find('\'').unwrap_or(word.len()));
        let opposite =
            OPPOSITES.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|own| *own == stem)?]));
        format!("{}{rest}", opposite.unwrap_or(stem))
    };
    let is_paired = UNPAIRED
        .split('|')
        .all(|words| !format!(" {caption} ").replace('\'', " ").contains(&format!(" {words} ")));
    is_paired.then(|| Vec::from_iter(caption.split(' ').map(other)).join(" "))
}
