//! Mistakes that Markdown would turn into plain text, or drop, without a word.

use super::{Item, Node, Trap, mask::Masked};
use crate::{By, source::Span};
use pulldown_cmark::{Event, Tag};

/// Quotes and lists inside one another: a browser gives up not far beyond this.
pub(super) const MAX_NESTING: i32 = 100;

pub(super) fn find(text: &str, masked: &Masked, items: &[Item], traps: &mut Vec<Trap>) {
    let (mut columns, mut depth) = (0, 0);
    for Item { node, span } in items {
        let mut trap = |span, message: &str, hint: &str, mend: Option<(Span, String)>| {
            let edit = mend.map(|change| (By::Fix, "mend its spelling", vec![change]));
            traps.push(Trap { edit, ..Trap::new(span, message, hint) });
        };
        if let Node::Markdown(Event::Start(_)) | Node::Claim(_) = node {
            depth += 1;
            if depth == MAX_NESTING {
                return trap(
                    span.start..span.start + 1,
                    "this is nested past the limit of 100 levels",
                    "",
                    None,
                );
            }
        }
        match node {
            Node::Markdown(Event::End(_)) => depth -= 1,
            Node::Markdown(Event::Start(Tag::Table(alignments))) => columns = alignments.len(),
            Node::Markdown(Event::Start(Tag::TableRow)) => {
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
            Node::Markdown(Event::Text(shown))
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
            Node::Markdown(Event::Start(Tag::Image { dest_url, .. })) if dest_url.starts_with('?') => {
                trap(
                    span.clone(),
                    "a `!` before a claim makes it an image",
                    "put a space or `\\` before the `!`",
                    None,
                );
            }
            Node::Markdown(Event::InlineHtml(tag)) if tag.contains("href=\"?") => {
                trap(
                    span.clone(),
                    "a claim in HTML is only a link, so nothing would check it",
                    "write `[words](?subject)`",
                    None,
                );
            }
            Node::Code(code)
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
            Node::Fence(info, _) if !info.text.is_empty() => {
                let written = text[span.clone()].trim_end();
                let mark = written.get(..3).unwrap_or_default();
                if !written.contains('\n') || !written.ends_with(mark) {
                    trap(
                        info.locate(&(0..info.text.len())),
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

/// Each `:::` block must close in the quote or list item that it opens in. A line with no partner becomes a rule.
pub(super) fn close_blocks(text: &str, items: &mut [Item], traps: &mut Vec<Trap>) {
    let (mut open, mut depth, mut stray) = (Vec::new(), 0, Vec::new());
    for (index, item) in items.iter().enumerate() {
        match item.node {
            Node::Markdown(Event::Start(_)) | Node::Claim(_) => depth += 1,
            Node::Markdown(Event::End(_)) => {
                stray.extend(open.extract_if(.., |(_, own)| *own == depth).map(|(start, _)| start));
                depth -= 1;
            }
            Node::Block(_) if open.len() < 20 => open.push((index, depth)),
            Node::BlockEnd if open.pop_if(|(_, own)| *own == depth).is_some() => {}
            Node::Block(_) | Node::BlockEnd => stray.push(index),
            _ => {}
        }
    }
    for index in stray.into_iter().chain(open.into_iter().map(|(start, _)| start)) {
        let hint = "open a block like `::: {#thm-name}`, and close it with a line `:::`";
        traps.push(Trap::new(items[index].span.clone(), "this `:::` has no partner", hint).or_text(text));
        items[index].node = Node::Markdown(Event::Rule);
    }
}
