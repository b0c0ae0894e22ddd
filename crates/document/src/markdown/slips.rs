//! Mistakes that Markdown would turn into plain text, or drop, without a word.

use super::mask::Masked;
use crate::{
    excerpt::Span,
    fault::{By, Fault},
    tree::{Kind, Node},
};
use pulldown_cmark::{Event, Tag};

pub(super) fn find(root: &Node, text: &str, masked: &Masked, faults: &mut Vec<Fault>) {
    let mut columns = 0;
    for Node { kind, span, .. } in root.walk() {
        let mut trap = |span, message: &str, hint: &str, mend: Option<(Span, String)>| {
            faults.push(Fault::new(span, message, hint).with(By::Fix, "mend its spelling", mend));
        };
        match kind {
            Kind::Element(Tag::Table(alignments)) => columns = alignments.len(),
            Kind::Element(Tag::TableRow) => {
                let row = masked.slice(span).replace("\\|", "");
                let row = row.trim().strip_prefix('|').unwrap_or(&row).trim_end();
                if row.split('|').skip(columns).any(|cell| !cell.trim().is_empty()) {
                    trap(
                        span.start..span.end - 1,
                        "this row has more cells than the table has columns, and the rest would vanish",
                        "write `\\|` for a bar in text",
                        None,
                    );
                }
            }
            Kind::Leaf(Event::Text(shown))
                if shown.ends_with(['[', ']'])
                    && !text[..span.end - 1].ends_with('\\')
                    && text[..span.end].ends_with(['[', ']']) =>
            {
                let (at, rest) =
                    (span.end - 1, &text[span.end - 1..text.floor_char_boundary(span.end + 300)]);
                let rest = rest.lines().next().unwrap_or_default();
                let through = |close: char| at..at + rest.find(close).map_or(1, |end| end + 1);
                let target =
                    rest.strip_prefix("](").and_then(|after| after.split(')').next()).unwrap_or_default();
                let is_path = target.starts_with(['#', '/', '.'])
                    || [".md", ".html", ".png", ".svg", ".jpg", ".pdf", "://"]
                        .iter()
                        .any(|mark| target.to_lowercase().contains(mark));
                if rest.starts_with(']')
                    && (rest[1..].trim_start().starts_with("(?") || text[at + 1..].starts_with("\n(?"))
                    && !rest[1..].trim_start().starts_with("(?)")
                    || rest.starts_with("[?") && text[..at].ends_with(')')
                    || ["](?", "]?(", "]{?"].iter().any(|slip| rest.starts_with(slip))
                    || rest.starts_with('[')
                        && rest.split_once("(?").is_some_and(|(words, after)| {
                            !words.contains(']') && after.starts_with(char::is_alphabetic)
                        })
                    || rest.starts_with("] (?)")
                {
                    trap(
                        through(')'),
                        "this claim is not a link, so nothing would check it",
                        "write `[words](?subject)`, with matching brackets and no space before `(`",
                        rest.strip_prefix(']')
                            .filter(|after| after.starts_with(' ') && after.trim_start().starts_with("(?"))
                            .map(|after| {
                                (at + 1..at + 1 + after.len() - after.trim_start().len(), String::new())
                            }),
                    );
                } else if is_path {
                    trap(
                        through(')'),
                        "a space in a link's address makes the link plain text",
                        &format!("write `(<{target}>)`, or `%20` for each space"),
                        (!target.contains(['<', '>', '"']) && rest.contains(')'))
                            .then(|| (at + 2..at + 2 + target.len(), format!("<{target}>"))),
                    );
                } else if rest.starts_with("[^")
                    && rest[2..].split_once(']').is_some_and(|(name, _)| {
                        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
                    })
                {
                    trap(
                        through(']'),
                        "this footnote is not defined",
                        &format!("add a paragraph that starts `{}: `", &text[through(']')]),
                        None,
                    );
                }
            }
            // In "*3 to ↑*" the stars are values.
            Kind::Element(Tag::Emphasis) if is_starred(&text[span.clone()]) => {
                let escapes = [span.start, span.end - 1].map(|at| (at..at, "\\".to_string()));
                let kept =
                    [(span.start..span.start + 1, "<em>".into()), (span.end - 1..span.end, "</em>".into())];
                let fault = Fault::new(
                    span.clone(),
                    "these stars would vanish, and set the words between them in italics",
                    "write `∗` or `\\*` for a star, and `_words_` for italics",
                );
                faults.push(fault.with(By::Author, "show the stars", escapes).with(
                    By::Remarks,
                    "keep the italics",
                    kept,
                ));
            }
            Kind::Element(Tag::Image { dest_url, .. }) if dest_url.starts_with('?') => {
                trap(
                    span.clone(),
                    "a `!` before a claim makes it an image",
                    "put a space or `\\` before the `!`",
                    None,
                );
            }
            Kind::Leaf(Event::InlineHtml(tag)) if tag.contains("href=\"?") => {
                trap(
                    span.clone(),
                    "a claim in HTML is only a link, so nothing would check it",
                    "write `[words](?subject)`",
                    None,
                );
            }
            Kind::Code(code) if is_quotation(text, span, &code.text) => {
                let ticks = text[span.clone()].len() - text[span.clone()].trim_start_matches('`').len();
                let (message, hint) = (
                    "Markdown takes all from this quotation mark to the next as code",
                    "write a quotation as `\"words\"`",
                );
                let padded = [(span.start + ticks..span.start + ticks, " ".to_string())];
                faults.push(Fault::new(span.start..span.start + ticks, message, hint).with(
                    By::Remarks,
                    "keep it as code",
                    padded,
                ));
            }
            Kind::Code(code)
                if code.text.strip_prefix('=').is_some_and(|rest| {
                    rest.starts_with(|c: char| c.is_alphanumeric() || "({[^*↑↓".contains(c))
                }) =>
            {
                trap(
                    span.clone(),
                    "a computed value needs a space after its `=`",
                    &format!("write `= {}`", &code.text[1..]),
                    text[span.clone()]
                        .find('=')
                        .map(|at| (span.start + at..span.start + at + 1, "= ".into())),
                );
            }
            Kind::Fence(fence) if !fence.info.text.is_empty() => {
                let written = text[span.clone()].trim_end();
                let mark = written.get(..3).unwrap_or_default();
                if !written.contains('\n') || !written.ends_with(mark) {
                    trap(
                        fence.info.span(),
                        "this fence is never closed, so it would swallow the rest of the essay",
                        &format!("end it with a line {mark}"),
                        None,
                    );
                }
            }
            _ => {}
        }
    }
}

/// Whether emphasis has a star at each end that could be part of a value, as in `*3` and `↑*`.
fn is_starred(typed: &str) -> bool {
    let inner = typed.strip_prefix('*').and_then(|rest| rest.strip_suffix('*')).unwrap_or_default();
    let is_value = |c: char| c.is_ascii_digit() || "↑↓⇑⇓".contains(c);
    inner.starts_with(|c: char| c.is_ascii_digit() || "+=<>".contains(c))
        && inner.ends_with(is_value)
        && inner.contains(|c| " ↑↓⇑⇓".contains(c))
        && inner.bytes().take_while(u8::is_ascii_digit).count() < 3
}

/// Whether the `code` at `span` runs from one of LaTeX's opening quotation marks to the next.
fn is_quotation(text: &str, span: &Span, code: &str) -> bool {
    let inner = text[span.clone()].trim_matches('`');
    let opens = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || "$\\*".contains(c));
    code.contains(['\'', '"'])
        && opens(inner)
        && inner.ends_with([' ', '\n', '('])
        && opens(&text[span.end..])
}
