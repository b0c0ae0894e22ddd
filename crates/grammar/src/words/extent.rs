//! How far a word, or a stretch of notation, runs in plain text.

pub(super) const INVISIBLE: &str = "\u{ad}\u{200b}\u{200c}\u{200d}\u{2060}\u{feff}";
pub(super) const HYPHENS: &str = "-‐‑‒–−";
const OPERATORS: &str = "=≠≤≥⩽⩾≮≯≰≱⧐⧏≡≅≈∈∉⊕∦‖∥+±·⋅×/<>−";
const SIGNS: &str = "*∗⁎⋆✱＊★☆↑↓⇑⇓⤊⤋⬆⬇⇧⇩⇈⇊↟↡^{}⟨⟩〈〉|∣±⧾⧿∓⁻⁰¹⁴⁵⁶⁷⁸⁹′″½¼¾⅛⅜⅝⅞⅓⅔\\";

/// Whether `word` has the shape of a move that is no sum or number: `c2c3`, `b1`, `h2-1`, `0-1'`, `2:0-1`.
pub(crate) fn is_move(word: &str) -> bool {
    let class = |c: char| {
        if c.is_ascii_digit() {
            '1'
        } else if c.is_ascii_lowercase() {
            'a'
        } else {
            c
        }
    };
    let mut shape: Vec<char> = word.chars().take(20).map(class).collect();
    shape.dedup();
    let shape = String::from_iter(shape);
    let own = shape.strip_prefix("1:").unwrap_or(&shape);
    ["a1", "a1a1", "a1a1a1", "a1a1'", "1-1'"].contains(&own)
        || ["a1-1", "a1-1/1", "a1a1-1"].contains(&own) && word.contains('h')
        || shape == "1:1-1"
}

/// The bytes of the word that starts `text`: `row`, `Left's`, `c2c3`, `3rd`.
pub(super) fn word_length(text: &str) -> usize {
    let is_part = |c: char| c.is_alphabetic() || c.is_ascii_digit() || INVISIBLE.contains(c);
    let ends = |&(at, c): &(usize, char)| {
        !(is_part(c)
            || at > 0 && "'’ʼ_".contains(c) && text[at + c.len_utf8()..].starts_with(char::is_alphabetic))
    };
    let word = &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)];
    let letters = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_ordinal = ["st", "nd", "rd", "th", "s"].contains(&letters.to_lowercase().as_str());
    if word.starts_with(char::is_alphabetic) || is_ordinal { word.len() } else { 0 }
}

/// Whether `text` starts with a letter that can only stand for a game. A hyphen before that is a minus.
pub(super) fn starts_with_game(text: &str) -> bool {
    let is_game = |c: char| c.is_ascii_uppercase() && !"AILRNP".contains(c);
    text.starts_with(is_game) && !text[1..].starts_with(|c: char| c.is_alphabetic() || HYPHENS.contains(c))
}

/// The bytes of the notation that starts `text`: operands that touch, or have operators between them.
pub(super) fn notation_length(text: &str, before: Option<char>) -> usize {
    let (mut end, mut depth, mut wants_operand) = (0, 0, true);
    let mut last_was_word = false;
    loop {
        let at = end + if end > 0 { text[end..].len() - text[end..].trim_start().len() } else { 0 };
        let rest = &text[at..];
        let Some(c) = rest.chars().next() else { return end };
        let (touches, next) = (at == end, rest[c.len_utf8()..].chars().next());
        let starts_operand = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit() || SIGNS.contains(c));
        let word = word_length(rest);
        let is_minus = HYPHENS.contains(c)
            && match end {
                0 => {
                    (starts_operand(next) || next == Some('_') || starts_with_game(&rest[c.len_utf8()..]))
                        && !before.is_some_and(char::is_alphanumeric)
                }
                // `↑ - ↓` and `1-1` subtract, but the hyphens of `3-stone` and `tiny-1` do not.
                _ => {
                    wants_operand
                        || starts_with_game(rest[c.len_utf8()..].trim_start())
                        || starts_operand(rest[c.len_utf8()..].trim_start().chars().next())
                            && !(last_was_word && touches)
                            && (c != '–' || touches)
                }
            };
        let opens_game =
            c == '<' && wants_operand && rest.bytes().take(200).take_while(|&b| b != b'>').any(|b| b == b'|');
        let is_operator = is_minus
            || OPERATORS.contains(c) && !opens_game
            || rest.starts_with("!=")
            || rest.starts_with("||");
        let opens = opens_game
            || "{⟨〈".contains(c)
            || c == '(' && end > 0 && (wants_operand || touches)
            || c == '[' && (starts_operand(next) || next.is_some_and(|c| HYPHENS.contains(c)));
        let closes = depth > 0 && "}⟩〉)]>".contains(c);
        let joins = touches && (c == '_' || "²³".contains(c) || ('₀'..='₉').contains(&c)) && end > 0
            || touches
                && end > 0
                && ".,".contains(c)
                && next.is_some_and(|c| c.is_ascii_digit())
                && !last_was_word
            // The prime of G'.
            || "'’".contains(c) && touches && end > 0 && text[..end].ends_with(char::is_uppercase)
            || end > 0 && c == 'x' && touches && next.is_some_and(|c| c.is_ascii_digit()) && !last_was_word;
        let is_operand = word > 0 || starts_operand(Some(c));
        let hyphenates = c == '/' && last_was_word && next.is_some_and(char::is_alphabetic);
        if hyphenates
            || !(depth > 0 && !rest.starts_with(". ")
                || is_operator
                || joins
                || (opens || is_operand) && (touches || wants_operand))
        {
            return end;
        }
        depth += usize::from(opens);
        depth -= usize::from(closes);
        (wants_operand, last_was_word) = (!closes && (is_operator || opens || depth > 0), word > 0 && !joins);
        end = at + if joins { c.len_utf8() } else { word.max(c.len_utf8()) };
    }
}

/// Whether `word` is two squares, as `c2c3` is.
pub(super) fn is_square_pair(word: &str) -> bool {
    is_move(word)
        && word.chars().all(|c| c.is_ascii_alphanumeric())
        && word.split(char::is_numeric).filter(|file| file.len() == 1).count() == 2
}
