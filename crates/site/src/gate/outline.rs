//! An essay's anchors and footnotes.

use super::essay::Inspector;
use crate::{
    Kind,
    markdown::{Item, Node},
};
use pulldown_cmark::{Event, Tag};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The words of `items`, with formulas as they were typed.
pub(super) fn words(items: &[Item]) -> String {
    let words = items.iter().map(|item| match &item.node {
        Node::Markdown(Event::Text(text)) => text,
        Node::Code(excerpt) | Node::Math(excerpt, _) => excerpt.text.as_str(),
        _ => "",
    });
    words.collect()
}

/// The anchor for a heading with these items, as GitHub would make it.
pub(super) fn slug(items: &[Item]) -> String {
    let text = words(items).to_lowercase();
    text.trim()
        .chars()
        .filter(|&c| c.is_alphanumeric() || " -_".contains(c))
        .map(|c| if c == ' ' { '-' } else { c })
        .collect()
}

/// The anchors that every page has already.
pub(super) const RESERVED: [&str; 3] = ["main", "ledger", "contents"];

pub(super) fn is_reserved(anchor: &str) -> bool {
    let is_numbered = |start: &&str| anchor.strip_prefix(start).is_some_and(|n| n.parse::<u32>().is_ok());
    RESERVED.contains(&anchor) || ["claim-", "note-"].iter().any(is_numbered)
}

pub(super) fn name_anchors(inspector: &mut Inspector) {
    let mut taken: HashSet<String> =
        inspector.content.anchors.values().cloned().chain(RESERVED.map(String::from)).collect();
    let mut repeats = HashMap::new();
    for (index, item) in inspector.items.iter().enumerate() {
        if let Node::Markdown(Event::Start(Tag::Heading { .. })) = item.node
            && !inspector.content.anchors.contains_key(&index)
        {
            let slug = slug(&inspector.items[index..inspector.end_of(index)]);
            let is_ours = is_reserved(&slug) && !RESERVED.contains(&slug.as_str());
            let mut anchor =
                if slug.is_empty() || is_ours { format!("section-{slug}") } else { slug.clone() };
            while !taken.insert(anchor.clone()) {
                let count = repeats.entry(slug.clone()).and_modify(|count| *count += 1).or_insert(1);
                anchor = format!("{slug}-{count}");
            }
            inspector.content.anchors.insert(index, anchor);
        }
    }
}

/// Where each footnote is first defined.
pub(super) fn footnotes(items: &[Item]) -> BTreeMap<String, usize> {
    let definition = |(index, item): (usize, &Item)| match &item.node {
        Node::Markdown(Event::Start(Tag::FootnoteDefinition(name))) => Some((name.to_lowercase(), index)),
        _ => None,
    };
    items.iter().enumerate().rev().filter_map(definition).collect()
}

/// A footnote is shown where it is first referred to, so one with no reference would be lost.
pub(super) fn check_footnotes(inspector: &mut Inspector) {
    let shown: HashSet<usize> = inspector.content.notes.values().map(|note| note.start - 1).collect();
    for (index, item) in inspector.items.iter().enumerate() {
        if let Node::Markdown(Event::Start(Tag::FootnoteDefinition(name))) = &item.node
            && !shown.contains(&index)
        {
            let span = item.span.start..item.span.start + name.len() + 3;
            inspector.error(
                Kind::Markup,
                span,
                "this footnote is defined twice, or nothing refers to it",
                format!("put `[^{name}]` where it belongs, and define it once"),
            );
        }
    }
}
