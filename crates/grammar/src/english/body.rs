//! Words round a link or a formula: no negation may stand just outside one, and a value that is asserted with
//! neither is warned of.

use super::{
    chart::{Chart, places},
    claim::Claim,
    figure::Figure,
    letters::Letters,
    reader::Reader,
    sentence::Sentence,
};
use crate::{
    Span,
    words::{LinkKind, Sort, Word},
};
use upstar_solver::syntax::Mode;

const NEGATIONS: &str = "not non no never neither nor hardly scarcely barely";

/// These can name the whole of what a figure shows.
const NOUNS: &str = "row rows board boards position positions game games sum strip strips line lines cycle cycles ring \
    graph grid stones stone heap heaps stalk stalks cake checkerboard chessboard problem puzzle example figure diagram picture \
    configuration arrangement shape string bush flower total value values form one ones whole rectangle square \
    staircase triangle cross layout pattern setup pile piles root clobber nim domineering col snort cutcake hackenbush";

/// Between a negation and a claim, these leave the negation applying to the claim.
const BRIDGES: &str = "a an the be been being even quite really exactly always ever yet also itself at all worth equal to \
    true that case so have has value of it is does necessarily actually in fact simply longer more strictly equivalent however course , [ ] —";
/// Each word that may change a claim beside it, as in "not [all-small](?row)", and that claim.
pub fn negations(words: &[Word], is_caption: bool) -> Vec<[Span; 2]> {
    let mut found = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let is_claim = match &word.sort {
            Sort::Link(link, inner) if link.kind == LinkKind::Remark => {
                // Outside a caption a remark asserts nothing.
                found.extend(negations(inner, is_caption).into_iter().filter(|found| {
                    is_caption
                        || inner
                            .iter()
                            .any(|word| word.span == found[1] && !matches!(word.sort, Sort::Formula(..)))
                }));
                false
            }
            Sort::Link(link, _) => matches!(link.kind, LinkKind::Subject | LinkKind::Paraphrase),
            Sort::Formula(formula, mode) => {
                *mode == Mode::Tex && formula.is_ours && !formula.pairs.is_empty()
            }
            sort => matches!(sort, Sort::Computed(_)),
        };
        if !is_claim {
            continue;
        }
        let is_link = matches!(word.sort, Sort::Link(..));
        let is_denial = |word: &&Word| word.is("false untrue wrong");
        let lead = words[..at]
            .iter()
            .rev()
            .take(8)
            .position(|word| !word.is(BRIDGES) && !word.is(NOUNS))
            .map(|back| at - 1 - back);
        // Commas in a pair only interrupt: "not, in fact, …".
        let lead =
            lead.filter(|&lead| words[lead..at].iter().filter(|word| word.is(", [ ] —")).count() % 2 == 0);
        let before = lead.and_then(|lead| match &words[..=lead] {
            [.., word] if word.is(NEGATIONS) => Some(word),
            [.., word] if is_denial(&word) && words[at - 1].is("that") => Some(word),
            [.., word] if word.is("fails fail ceases") && words[lead + 1].is("to") => Some(word),
            [.., word, last]
                if is_link
                    && (word.is("far") && last.is("from") || word.is("anything") && last.is("but")) =>
            {
                Some(word)
            }
            [.., word] if word.is("lacks lack") => Some(word),
            [.., word]
                if is_link
                    && lead + 1 == at
                    && word.is("minus double triple")
                    && !words[..lead].last().is_some_and(is_operand) =>
            {
                Some(word)
            }
            _ => None,
        });
        let after =
            words.get(at + 1).filter(|word| word.is("is does")).and_then(|_| match &words[at + 2..] {
                [not, next, ..] if not.is("not") && next.is("true hold so") => Some(not),
                rest => rest.first().filter(is_denial),
            });
        let goes_on = match &words[at + 1..] {
            [next, ..]
                if next.is("fails")
                    && !is_link
                    && words.get(at + 2).is_none_or(|word| word.is(". , ; [ ] —")) =>
            {
                Some(next)
            }
            [next @ Word { sort: Sort::Value(value), .. }, ..]
                if is_link && next.span.start == word.span.end && value.node.as_integer().is_none() =>
            {
                Some(next)
            }
            [next, last, ..]
                if is_link
                    && (next.is("moving going") && last.is("first second")
                        || next.is("of") && last.is("each")) =>
            {
                Some(last)
            }
            _ => None,
        };
        found.extend(before.or(after).or(goes_on).map(|negation| [negation.span.clone(), word.span.clone()]));
    }
    found
}

/// Whether `word` stands for a sign such as `=`, or for a part of one.
fn is_sign_of(word: &Word) -> bool {
    word.is("equals less greater than at most least confused with not equal to")
        && word.span.len() != word.text.len()
}

fn is_operand(word: &Word) -> bool {
    !matches!(word.sort, Sort::Plain | Sort::Formula(..) | Sort::Move(_) | Sort::Opaque)
}

/// Something that is asserted in body text, where nothing says what it is about.
pub enum Unchecked {
    /// "Worth ↑" and its like.
    Value,
    /// A relation between games that is not set as mathematics.
    Relation,
    /// A relation whose sides are in formulas of their own.
    Split,
    /// A relation between a board's text and a game.
    Board,
}

pub fn unchecked(words: &[Word]) -> Vec<(Span, Unchecked)> {
    let (mut found, figure, letters) = (Vec::new(), Figure::default(), Letters::default());
    for (at, word) in words.iter().enumerate() {
        let previous = words[..at].last();
        let is_game = |word: &Word| matches!(&word.sort, Sort::Value(value) if value.node.as_integer().is_none() && word.text.is_empty());
        let is_sign = word.is("equals") && word.span.len() == 1;
        match &word.sort {
            Sort::Formula(formula, Mode::Plain)
                if formula.is_game
                    && formula.pairs.iter().any(|pair| pair.claim.is_ok() && !pair.is_ordinary) =>
            {
                found.push((word.span.clone(), Unchecked::Relation))
            }
            _ if let (true, Some(before), Some(next)) = (is_sign, previous, words.get(at + 1))
                && is_game(before)
                && is_operand(next) =>
            {
                found.push((before.span.start..next.span.end, Unchecked::Split))
            }
            Sort::Board(_)
                if let Some(sign) = words.get(at + 1).filter(|sign| is_sign_of(sign))
                    && let Some(other) = words[at + 1..]
                        .iter()
                        .find(|other| !is_sign_of(other) || other.span != sign.span)
                    && matches!(other.sort, Sort::Value(_) | Sort::Name(_)) =>
            {
                found.push((word.span.start..other.span.end, Unchecked::Board))
            }
            _ if word.is("worth value temperature uppitiness")
                || word.is("weight form") && previous.is_some_and(|word| word.is("atomic canonical")) =>
            {
                let from = at
                    + 1
                    + words[at + 1..].iter().take(2).take_while(|word| word.is("is of exactly just")).count();
                let rest = &words[from..words.len().min(from + 12)];
                let Some(length) = places(Chart::new(rest, &figure, &letters).after("Value", 1)).last()
                else {
                    continue;
                };
                if !rest[..length].iter().any(|word| matches!(word.sort, Sort::Computed(_))) {
                    let start = previous.filter(|_| word.is("weight form")).unwrap_or(word).span.start;
                    found.push((start..rest[length - 1].span.end, Unchecked::Value));
                }
            }
            _ => {}
        }
    }
    found
}

/// Where `sentence` gives a value or an outcome of the figure, with no link or formula, just as a caption would.
pub fn stray_claim(reader: &mut Reader, sentence: &Sentence) -> Option<Span> {
    const CLAIMING: &str = "worth value wins loses win positive negative fuzzy infinitesimal small hot cold weight temperature mean";
    let is_own = |word: &Word| {
        matches!(word.sort, Sort::Plain | Sort::Value(_))
            || matches!(word.sort, Sort::Name(_)) && word.text.len() > 1
    };
    let first = reader.read(sentence).ok().filter(|_| sentence.words.iter().all(is_own))?.readings.remove(0);
    let states = |claim: &&Claim| {
        let mut inside = sentence.words.iter().filter(|word| claim.span.contains(&word.span.start));
        inside.any(|word| word.is(CLAIMING))
    };
    first.iter().find(states).map(|claim| claim.span.clone())
}
