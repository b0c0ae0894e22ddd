//! Tells the masking pass which lines are code, which it must leave alone, and which are rows of a table.
//! The parser has the last word: `Reader` refuses an essay where the two would disagree about code.

use super::{tag_name, traps::MAX_NESTING};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Line {
    /// A blank line, or one that no later line can continue, such as a heading.
    #[default]
    Closed,
    Words,
    Row,
    Code,
}

#[derive(Clone, Copy)]
enum Margin {
    Quote,
    /// A list item, and how far its later lines are indented.
    Item(usize),
    Footnote,
}

/// What ends a block that blank lines do not end.
#[derive(Clone, Copy)]
enum Close {
    /// A mark, at least so many times.
    Fence(char, usize),
    Pre,
    Comment,
}

#[derive(Default)]
pub(super) struct Lines {
    margins: Vec<Margin>,
    close: Option<Close>,
    /// Whether a line since the last blank one opens with a tag. This one may then be in an HTML block, and is no code.
    after_tag: bool,
    /// Whether the last line opened a list item and put nothing in it. A blank line then ends the item.
    is_bare: bool,
    pub last: Line,
}

impl Lines {
    /// Reads the first line of `text`.
    pub fn read(&mut self, text: &str) {
        let mut lines = text.split('\n').map(in_columns);
        let line = lines.next().unwrap_or_default();
        if self.is_bare && self.within(&line).1.trim().is_empty() {
            self.margins.pop();
        }
        let (kept, within) = self.within(&line);
        let (mut rest, is_inside) = (within.as_str(), kept == self.margins.len());
        if let Some(close) = self.close.take().filter(|_| is_inside) {
            return self.go_on(close, rest);
        }
        let (mut opened, is_open) = (Vec::new(), self.last == Line::Words);
        while kept + opened.len() < MAX_NESTING as usize
            && let Some((margin, inner)) = opening(rest, is_open && is_inside && opened.is_empty())
        {
            opened.push(margin);
            rest = inner;
        }
        let (before, words) = (if opened.is_empty() { self.last } else { Line::Closed }, rest.trim());
        self.is_bare = words.is_empty() && matches!(opened.last(), Some(Margin::Item(_)));
        let is_underline = |mark| before == Line::Words && is_inside && words.trim_matches(mark).is_empty();
        self.last = match words {
            "" => Line::Closed,
            _ if indent(rest) >= 4 && (before == Line::Words || before == Line::Row && is_inside) => before,
            _ if indent(rest) >= 4 && self.after_tag => Line::Words,
            _ if indent(rest) >= 4 => Line::Code,
            _ if is_heading(words) || is_rule(words) || is_underline('=') || is_underline('-') => {
                Line::Closed
            }
            _ if before == Line::Row && is_inside => Line::Row,
            _ => Line::Words,
        };
        match start(words).filter(|_| indent(rest) < 4) {
            Some(fence @ Close::Fence(..)) => (self.close, self.last) = (Some(fence), Line::Code),
            Some(close) if !self.after_tag => self.go_on(close, rest),
            _ => {}
        }
        let is_tag = self.last == Line::Words && indent(rest) < 4 && words.starts_with('<');
        self.after_tag = is_tag || self.after_tag && self.last != Line::Code && !within.trim().is_empty();
        // Words may continue a paragraph without its margins.
        if (before, self.last) != (Line::Words, Line::Words) {
            self.margins.splice(kept.., opened);
            // A footnote ends the one that it would stand in.
            self.margins.dedup_by(|a, b| matches!((a, b), (Margin::Footnote, Margin::Footnote)));
        }
        if self.last == Line::Words && lines.next().is_some_and(|next| is_under_head(&self.within(&next).1)) {
            self.last = Line::Row;
        }
    }

    /// How many of the open margins `line` keeps to, and what follows them.
    fn within(&self, line: &str) -> (usize, String) {
        let mut line = line.to_string();
        let kept = self.margins.iter().map_while(|margin| {
            let width = match *margin {
                Margin::Quote => {
                    // The parser finds the mark after a tab that it has begun, and counts the rest of the tab later.
                    let (from, mark) = (indent(&line).min(3), indent(&line));
                    if !line[from..].trim_start_matches('\t').starts_with('>') {
                        return None;
                    }
                    line.replace_range(..=mark, &" ".repeat(mark - from));
                    indent(&line).min(1)
                }
                _ if indent(&line) == line.len() => line.len(),
                Margin::Item(width) => width,
                Margin::Footnote => 4,
            };
            (indent(&line) >= width).then(|| line.replace_range(..width, ""))
        });
        (kept.count(), line.replace('\t', " "))
    }

    fn go_on(&mut self, close: Close, line: &str) {
        let (kind, ends) = match close {
            Close::Fence(mark, length) => {
                let words = line.trim();
                (Line::Code, indent(line) < 4 && words.len() >= length && words.trim_matches(mark).is_empty())
            }
            Close::Pre => (Line::Code, line.contains("</pre>")),
            Close::Comment => (Line::Closed, line.contains("-->")),
        };
        (self.last, self.close) = (kind, (!ends).then_some(close));
    }
}

/// `line` with one character to a column: a tab becomes a space, and a tab for each further column that it fills.
fn in_columns(line: &str) -> String {
    line.split('\t')
        .map(String::from)
        .reduce(|line, piece| {
            let gap = &" \t\t\t"[..4 - line.len() % 4];
            line + gap + &piece
        })
        .unwrap_or_default()
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The quote, list item or footnote that `line` opens, and the rest of the line.
fn opening(line: &str, in_paragraph: bool) -> Option<(Margin, &str)> {
    let words = &line[indent(line).min(3)..];
    if let Some(inner) = words.strip_prefix('>') {
        return Some((Margin::Quote, inner.strip_prefix(' ').unwrap_or(inner)));
    }
    if let Some((_, after)) = words.strip_prefix("[^").and_then(|rest| rest.split_once(']')) {
        return Some((Margin::Footnote, after.strip_prefix(':')?.trim_start()));
    }
    let (number, after) = words.split_at(words.bytes().take(9).take_while(u8::is_ascii_digit).count());
    let marks: &[char] = if number.is_empty() { &['-', '+', '*'] } else { &['.', ')'] };
    let inner = after.strip_prefix(marks).filter(|_| !is_rule(words))?;
    let (gap, is_empty) = (indent(inner), inner.trim().is_empty());
    if gap == 0 && !is_empty || in_paragraph && (is_empty || !["", "1"].contains(&number)) {
        return None;
    }
    let gap = if gap > 4 || is_empty { 1 } else { gap };
    Some((Margin::Item(line.len() - inner.len() + gap), inner.get(gap..).unwrap_or_default()))
}

/// What will end the block that `words` start.
fn start(words: &str) -> Option<Close> {
    match words.chars().next()? {
        mark @ ('`' | '~') => {
            let info = words.trim_start_matches(mark);
            let length = words.len() - info.len();
            (length >= 3 && (mark == '~' || !info.contains('`'))).then_some(Close::Fence(mark, length))
        }
        _ if words.starts_with("<!--") => Some(Close::Comment),
        _ => (tag_name(words) == "pre" && !words.starts_with("</")).then_some(Close::Pre),
    }
}

fn is_heading(words: &str) -> bool {
    let marks = words.split(' ').next().unwrap_or_default();
    marks.len() <= 6 && marks.trim_matches('#').is_empty()
}

fn is_rule(words: &str) -> bool {
    let is_of = |mark| words.trim_matches([mark, ' ']).is_empty() && words.matches(mark).count() >= 3;
    ['-', '*', '_'].into_iter().any(is_of)
}

/// Whether `line` is the one of dashes and bars under a table's head.
fn is_under_head(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.trim_matches(['|', '-', ':', ' ']).is_empty()
}

#[cfg(test)]
mod tests {
    use super::{Line, Lines};
    use crate::markdown::{OPTIONS, tag_name};
    use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
    use pulldown_cmark::{Event, Parser, Tag};

    const MARGINS: &[&str] =
        &["", "", "", " ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "*   ", "1. ", "12) ", "[^a]: "];
    const ENDS: &[&str] = &[
        "",
        "",
        "",
        "w",
        "w",
        "w",
        "```",
        "``` w",
        "````",
        "~~~",
        "```w```",
        "# w",
        "---",
        "===",
        "* * *",
        "<!--",
        "-->",
        "<pre>",
        "<pre>w</pre>",
    ];

    fn line() -> impl Strategy<Value = String> {
        (vec(select(MARGINS), 0..3), select(ENDS)).prop_map(|(margins, end)| margins.concat() + end + "\n")
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn a_word_is_code_just_when_the_parser_says_so(lines in vec(line(), 1..8)) {
            let (text, mut scan) = (lines.concat(), Lines::default());
            let code = Parser::new_ext(&text, OPTIONS).into_offset_iter().filter(|(event, at)| match event {
                Event::Start(Tag::HtmlBlock) => tag_name(&text[at.clone()]) == "pre",
                event => matches!(event, Event::Start(Tag::CodeBlock(_))),
            });
            let (code, mut start): (Vec<_>, _) = (code.map(|(_, at)| at).collect(), 0);
            for line in &lines {
                scan.read(&text[start..]);
                if let Some(word) = line.find('w') {
                    let is_code = code.iter().any(|block| block.contains(&(start + word)));
                    prop_assert_eq!(scan.last == Line::Code, is_code, "{:?} in {:?}", line, text);
                }
                start += line.len();
            }
        }
    }
}
