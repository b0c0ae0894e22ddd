//! Inline footnotes: `^[words]` becomes a reference, and a definition at the end.

use super::{Item, Node};
use pulldown_cmark::{Event, Tag, TagEnd};

pub(super) fn lift(text: &str, items: &mut Vec<Item>) {
    let mut at = 1;
    while at < items.len() {
        let before = &text[..items[at].span.start];
        let opens = items[at].is_bracket(text, "[") && before.ends_with('^') && !before.ends_with("\\^");
        // The note ends at its own bracket, unless what it stands in ends first.
        let (mut brackets, mut spans) = (0, 0);
        let ends = |item: &Item| {
            brackets += i32::from(item.is_bracket(text, "[")) - i32::from(item.is_bracket(text, "]"));
            spans += i32::from(matches!(item.node, Node::Markdown(Event::Start(_)) | Node::Claim(_)));
            spans -= i32::from(matches!(item.node, Node::Markdown(Event::End(_))));
            brackets == 0 || spans < 0
        };
        if let Some(length) =
            opens.then(|| items[at..].iter().position(ends)).flatten().filter(|_| spans == 0)
            && let Item { node: Node::Markdown(Event::Text(lead)), span } = &mut items[at - 1]
        {
            (*lead, span.end) = (lead.strip_suffix('^').unwrap_or(lead).to_string().into(), span.end - 1);
            let span = items[at].span.start - 1..items[at + length].span.end;
            let name = || format!("\u{1}{}", span.start).into();
            let item = |event| Item { node: Node::Markdown(event), span: span.clone() };
            let words: Vec<Item> =
                items.splice(at..=at + length, [item(Event::FootnoteReference(name()))]).collect();
            items.extend([Tag::FootnoteDefinition(name()), Tag::Paragraph].map(Event::Start).map(item));
            items.extend(words.into_iter().take(length).skip(1));
            items.extend([TagEnd::Paragraph, TagEnd::FootnoteDefinition].map(Event::End).map(item));
        }
        at += 1;
    }
}
