//! Remarks with a link inside. Markdown has no link within a link, and takes the outer brackets as text.

use super::{Excerpt, Item, Node};
use pulldown_cmark::{Event, TagEnd};

const TARGET: &str = "(?remark)";
/// Brackets inside one another, past which they stay text.
const MAX_OPEN: usize = 20;

/// `items`, with each `[` … `](?remark)` that was left as text made a remark.
pub(super) fn joined(text: &str, items: Vec<Item>) -> Vec<Item> {
    // Each `[` that is open, with how many spans are round it; and where the last remark's target ends.
    let (mut out, mut open, mut depth, mut target_end) = (Vec::<Item>::new(), Vec::new(), 0, 0);
    for mut item in items {
        match &item.node {
            Node::Markdown(Event::Start(_)) | Node::Claim(_) => depth += 1,
            Node::Markdown(Event::End(_)) => {
                while open.pop_if(|(_, own)| *own == depth).is_some() {}
                depth -= 1;
            }
            Node::Markdown(Event::Text(words)) if item.span.start < target_end => {
                let length = target_end.min(item.span.end) - item.span.start;
                item.node =
                    Node::Markdown(Event::Text(words.get(length..).unwrap_or_default().to_string().into()));
                item.span.start += length;
            }
            _ if item.is_bracket(text, "[") => open.push((out.len(), depth)),
            _ if item.is_bracket(text, "]")
                && let Some((start, _)) = open.pop_if(|(_, own)| *own == depth)
                && open.len() < MAX_OPEN
                && text[item.span.end..].starts_with(TARGET) =>
            {
                target_end = item.span.end + TARGET.len();
                let (span, end) = (out[start].span.start..target_end, target_end - 1);
                let parts = [Excerpt::of("remark", item.span.end + 2..end), Excerpt::of("", end..end)];
                out[start] = Item { node: Node::Claim(parts), span: span.clone() };
                item = Item { node: Node::Markdown(Event::End(TagEnd::Link)), span };
            }
            _ => {}
        }
        out.push(item);
    }
    out
}
