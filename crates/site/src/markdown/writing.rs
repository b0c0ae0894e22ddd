//! The spellings for mathematical writing, and those of other tools that mean nothing here.

use super::Changes;
use crate::source::Span;

/// The start of each kind of label, and the word for it.
pub(crate) const KINDS: [(&str, &str); 11] = [
    ("thm", "Theorem"),
    ("lem", "Lemma"),
    ("cor", "Corollary"),
    ("prp", "Proposition"),
    ("cnj", "Conjecture"),
    ("def", "Definition"),
    ("exm", "Example"),
    ("exr", "Exercise"),
    ("eq", "Equation"),
    ("fig", "Figure"),
    ("sec", "Section"),
];

/// The word for what `label` names, if it starts like `thm-`.
pub(crate) fn kind_of(label: &str) -> Option<&'static str> {
    let start = label.split_once(['-', ':'])?.0;
    KINDS.iter().find(|kind| kind.0 == start).map(|kind| kind.1)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    /// A line that starts `:::`.
    Block,
    /// `{#name}` at the end of a heading or after a displayed formula.
    Attributes,
    /// `@name`, `[@key]` or `\eqref{name}`.
    Reference,
    Address,
    Comment,
    /// What to type in its place.
    Foreign(&'static str),
}

/// The spelling that starts at `at` in `body`, and its bytes.
pub(super) fn at(body: &str, at: usize) -> Option<(Spelling, Span)> {
    let (before, rest) = body.split_at(at);
    if !rest.starts_with([':', '{', '@', '[', '\\', '%', 'h']) {
        return None;
    }
    let near = &rest[..rest.floor_char_boundary(2_000)];
    let line = near.split('\n').next()?;
    let recent = &before[before.ceil_char_boundary(at.saturating_sub(2_000))..];
    let opening = recent.rsplit('\n').next()?;
    let through = |close: &str| line.get(2..)?.find(close).map(|end| end + 2 + close.len());
    let starts_word = !before.ends_with(|c: char| c.is_alphanumeric() || "/\"'=<[]".contains(c));
    let (spelling, length) = match line.as_bytes() {
        [b':', b':', b':', ..] if opening.trim_matches([' ', '>']).is_empty() => {
            (Spelling::Block, line.trim_end().len())
        }
        [b'{', b'%', ..] => {
            (Spelling::Foreign("remove it: an essay is never read as a template"), through("%}")?)
        }
        [b'{', b'#', ..] if line.starts_with("{#tbl") => (
            Spelling::Foreign("a typed table has no caption or label: describe it in the text"),
            through("}")?,
        ),
        [b'{', b'#' | b'f', ..] if line.starts_with("{#") || line.starts_with("{for=") => {
            let length = if line.contains('=') { line.rfind('}')? + 1 } else { through("}")? };
            let ends_heading = opening.starts_with('#') && line[length..].trim().is_empty();
            let is_game = line[..length].contains('|') && !line.contains('=');
            (!is_game && (ends_heading || opening.trim_end().ends_with("$$")))
                .then_some((Spelling::Attributes, length))?
        }
        [b'{', b'.' | b'-', ..]
            if opening.starts_with('#') && ["{.unnumbered}", "{-}"].contains(&line.trim_end()) =>
        {
            (Spelling::Foreign("remove it: headings have no numbers here"), line.trim_end().len())
        }
        [b'[', ..] if is_citation(line) => {
            let length = near.find(']')? + 1;
            (!near[length..].starts_with(['(', '[', ':']) && !near[..length].contains("\n\n"))
                .then_some((Spelling::Reference, length))?
        }
        [b'[', b'[', c, ..] if c.is_ascii_alphabetic() && starts_word => {
            let length = through("]]").filter(|&length| !line[2..length - 2].contains(['[', ']', ',']))?;
            (Spelling::Foreign("write a link as `[words](other.md)`"), length)
        }
        [b'@', c, ..] if c.is_ascii_alphabetic() && starts_word => {
            let end = line[1..]
                .find(|c: char| !c.is_alphanumeric() && !"-_:".contains(c))
                .map_or(line.len(), |end| end + 1);
            let length = line[..end].trim_end_matches(['-', '_', ':']).len();
            let locator = line[length..].strip_prefix(" [").and_then(|rest| rest.split_once(']'));
            let is_page = |(place, after): &(&str, &str)| {
                ["p.", "pp.", "ch.", "Ch."].iter().any(|start| place.starts_with(start))
                    && !after.starts_with(['(', '['])
            };
            (Spelling::Reference, length + locator.filter(is_page).map_or(0, |(place, _)| place.len() + 3))
        }
        [b'\\', b'\\', b'(', ..] => (Spelling::Foreign("write a formula as `$…$`"), through("\\\\)")?),
        [b'\\', b'\\', b'[', ..] => {
            (Spelling::Foreign("write a displayed formula as `$$…$$`"), through("\\\\]")?)
        }
        [b'\\', ..] if line.starts_with("\\eqref{") || line.starts_with("\\ref{") => {
            (Spelling::Reference, through("}")?)
        }
        [b'\\', ..] if line.starts_with("\\cite") => {
            (Spelling::Foreign("write a citation as `[@key]`"), through("}")?)
        }
        [b'\\', ..] => latex(line).map(|(hint, length)| (Spelling::Foreign(hint), length))?,
        [b'%', b' ', ..] if opening.is_empty() && !before.trim_end().ends_with(char::is_numeric) => {
            (Spelling::Foreign("write a comment as `<!-- … -->`, or `\\%` for a percent sign"), line.len())
        }
        [b'%', b'%', ..] => match rest[2..].find("%%") {
            Some(end) => (Spelling::Comment, end + 4),
            None => (Spelling::Foreign("close the comment with `%%`"), 2),
        },
        [b'h', ..] if (line.starts_with("https://") || line.starts_with("http://")) && starts_word => {
            let address = line
                .split([' ', '<', '>', ']', '|', '`'])
                .next()?
                .trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '_']);
            let address = if address.contains('(') { address } else { address.split(')').next()? };
            (!opening.trim_end().ends_with("]:")).then_some((Spelling::Address, address.len()))?
        }
        _ => return None,
    };
    (length > 2 || spelling != Spelling::Reference).then_some((spelling, at..at + length))
}

/// The escapes that make plain text of the spelling at `span`.
pub(crate) fn escaped(text: &str, span: &Span) -> Changes {
    let (typed, start) = (&text[span.clone()], span.start);
    let backslash = |at: usize| (start + at..start + at, "\\".to_string());
    // A backslash before a bracket would open a formula, so those two take a character's number.
    match typed.as_bytes() {
        [b'[', b'[', ..] => vec![(start..start + 1, "&#91;".into())],
        [b'\\', b'\\', ..] => vec![(start..start + 2, "&#92;".into())],
        [b'[', ..] => typed.match_indices('@').map(|(at, _)| backslash(at)).collect(),
        _ => vec![backslash(typed.len() - typed.trim_start().len())],
    }
}

/// Whether `line` opens with `[@key`, `[-@key` or `[see @key`.
fn is_citation(line: &str) -> bool {
    let before = line[1..].split_once('@').map(|(before, _)| before);
    before.is_some_and(|before| {
        ["", "-"].contains(&before)
            || before.len() < 30 && before.ends_with(' ') && !before.contains(['[', ']'])
    })
}

/// LaTeX's commands and environments for text, and what to type in their place.
const LATEX: [(&str, &str); 9] = [
    ("section subsection subsubsection paragraph chapter", "write a heading as `## Words`"),
    ("emph textit textbf", "write `*words*` or `**words**`"),
    ("footnote", "write a footnote as `^[words]`"),
    (
        "label",
        "name a block like `::: {#thm-name}`, a heading like `## Words {#sec-name}`, or a figure after its fence's first word",
    ),
    ("newcommand renewcommand DeclareMathOperator", "put the definition between dollars"),
    (
        "theorem lemma corollary proposition conjecture definition example remark proof",
        "write a block like `::: {#thm-name}` or `::: proof`, and close it with `:::`",
    ),
    ("itemize enumerate item", "start each item with `- ` or `1. `"),
    ("abstract title author maketitle", "put `title`, `author` and `description` in the front matter"),
    (
        "tabular table figure center document thebibliography qed noindent",
        "this is Markdown: docs/coming-from.md has its spellings",
    ),
];

/// The hint for a command of LaTeX's text at the start of `line`, and its length.
fn latex(line: &str) -> Option<(&'static str, usize)> {
    let start = if line.starts_with("\\begin{") { "\\begin{".len() } else { 1 };
    let name = line[start..].split(|c: char| !c.is_ascii_alphabetic()).next()?;
    let (end, known) =
        (start + name.len(), LATEX.iter().find(|(names, _)| names.split(' ').any(|known| known == name)));
    let is_command = start > 1
        || line[end..].starts_with(['{', '*'])
        || ["item", "qed", "noindent", "maketitle"].contains(&name);
    let other = (start == 1 && name.len() > 2 && name != "end" && line[end..].starts_with('{'))
        .then_some("outside dollars this is Markdown, not LaTeX; write `\\\\` for a plain backslash");
    let hint = known.filter(|_| is_command).map(|known| known.1).or(other)?;
    Some((hint, end + usize::from(start > 1 && line[end..].starts_with('}'))))
}

/// What `{#name .class for="…"}` says.
#[derive(Default)]
pub(crate) struct Attributes<'a> {
    pub label: Option<&'a str>,
    pub class: Option<&'a str>,
    pub range: Option<&'a str>,
}

impl Attributes<'_> {
    /// The error is the first word that is none of the three.
    pub fn read(text: &str) -> Result<Attributes<'_>, &str> {
        let text = text.trim_start_matches(':').trim();
        let mut rest =
            text.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(text).trim();
        let mut found = Attributes::default();
        while !rest.is_empty() {
            let (word, mut after) = rest.split_once(' ').unwrap_or((rest, ""));
            if let Some(quoted) = rest.strip_prefix("for=") {
                let range = quoted
                    .strip_prefix(['"', '“'])
                    .and_then(|inner| inner.rsplit_once(['"', '”']))
                    .ok_or(word)?;
                (found.range, after) = (Some(range.0), range.1);
            } else if let Some(label) = word.strip_prefix('#').filter(|label| !label.is_empty()) {
                found.label = Some(label);
            } else if word.contains('=') || found.class.replace(word.trim_start_matches('.')).is_some() {
                return Err(word);
            }
            rest = after.trim_start();
        }
        Ok(found)
    }
}
