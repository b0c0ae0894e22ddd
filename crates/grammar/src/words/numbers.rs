//! Numbers spelled out: "twenty-two", "three quarters".

use super::word::{Sort, Word};
use upstar_calculator::expression::parse;
use upstar_solver::syntax::Mode;

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const SCALES: [(&str, i128); 5] =
    [("dozen", 12), ("hundred", 100), ("thousand", 1000), ("million", 1_000_000), ("billion", 1_000_000_000)];
const PARTS: [(&str, i128); 6] = [
    ("half halves", 2),
    ("thirds", 3),
    ("quarter quarters fourths", 4),
    ("fifths", 5),
    ("eighth eighths", 8),
    ("sixteenth sixteenths", 16),
];

/// `words` with each English number made one word.
pub(super) fn numbers(words: Vec<Word>) -> Vec<Word> {
    let (mut merged, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let (word, length) = match number(&words[at..])
            .and_then(|(ascii, length)| Some((parse(&ascii, Mode::Plain).ok()?, length)))
        {
            Some((number, length)) => {
                let span = words[at].span.start..words[at + length - 1].span.end;
                let text = words[at..at + length].iter().map(Word::plain).collect::<Vec<_>>().join("_");
                (Word { text, sort: Sort::Value(number), span }, length)
            }
            None => (words[at].clone(), 1),
        };
        merged.push(word);
        at += length;
    }
    merged
}

/// The number that starts `words`, in ASCII, and how many words it takes.
fn number(words: &[Word]) -> Option<(String, usize)> {
    let plain = |at: usize| words.get(at).map_or("", Word::plain);
    let part = |at: usize| {
        PARTS.iter().find(|(names, _)| words.get(at).is_some_and(|w| w.is(names))).map(|part| part.1)
    };
    match [plain(0), plain(1), plain(2)] {
        ["a" | "an", ..] if part(1).is_some() && plain(2) != "turn" => {
            return Some((format!("1/{}", part(1)?), 2));
        }
        ["nought" | "nil", ..] => return Some(("0".into(), 1)),
        _ => {}
    }
    let (whole, length) = whole(words)?;
    Some(match (part(length), plain(length), part(length + 2)) {
        // "Two halves" may be two games, and "three quarters" is one.
        (Some(2), ..) if whole == 2 => (whole.to_string(), length),
        (Some(below), ..) => (format!("{whole}/{below}"), length + 1),
        (_, "third", _) if whole == 1 => ("1/3".into(), length + 1),
        (_, "and", Some(below)) if plain(length + 1) == "a" => {
            (format!("{}/{below}", whole * below + 1), length + 3)
        }
        _ => (whole.to_string(), length),
    })
}

fn whole(words: &[Word]) -> Option<(i128, usize)> {
    // `room` is the most that the next word may add, so that "two three" stays two numbers.
    let (mut total, mut group, mut room, mut length) = (0, 0, 99, 0);
    for (at, word) in words.iter().enumerate().take(16) {
        let index = |list: &str| list.split(' ').position(|name| name == word.plain()).map(|n| n as i128);
        match (
            index(SMALL).or(index(TENS).map(|n| 10 * n + 20)),
            SCALES.iter().find(|scale| word.is(scale.0)),
        ) {
            (Some(n), _) if n <= room && (n > 0 || at == 0) => {
                (group, room) = (group + n, if n >= 20 { 9 } else { 0 })
            }
            (_, Some(&(_, scale @ ..1000))) if group < 100 => (group, room) = (group.max(1) * scale, 99),
            (_, Some(&(_, scale @ 1000..))) => (total, group, room) = (total + group.max(1) * scale, 0, 99),
            _ if at == 0 && word.is("a") => {
                room = 0;
                continue;
            }
            _ if at > 0 && at == length && room == 99 && word.is("and") => continue,
            _ => break,
        }
        length = at + 1;
    }
    (length > 0).then_some((total + group, length))
}
