//! Checked items as plain text, for titles, the contents, search, previews and screen readers.

use super::{Content, Inline, end_of};
use crate::{markdown::Node, math};
use pulldown_cmark::{Event, Tag, TagEnd};
use std::ops::Range;
use upstar_figures::Scene;

/// Characters in the preview of a reference.
const PREVIEW: usize = 300;

impl Content {
    /// The words of the items in `range`, on one line. A footnote's own words are left out.
    pub fn text(&self, range: Range<usize>) -> String {
        let (mut text, mut at) = (String::new(), range.start);
        while at < range.end {
            match &self.items[at].node {
                Node::Markdown(Event::Start(Tag::FootnoteDefinition(_))) => at = end_of(&self.items, at) - 1,
                _ => text += &self.words_at(at),
            }
            at += 1;
        }
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn words_at(&self, at: usize) -> String {
        match (&self.items[at].node, self.inlines.get(&at)) {
            (_, Some(inline)) => inline.text(),
            (Node::Code(typed) | Node::Math(typed, _), _) => typed.text.clone(),
            (Node::Markdown(Event::Text(text)), _) => text.to_string(),
            (Node::Markdown(Event::Html(pre)), _) => math::unescaped(&String::from_iter(
                pre.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)),
            )),
            (Node::Reference(_), _) => {
                self.references.get(&at).into_iter().flatten().map(|piece| piece.0.as_str()).collect()
            }
            (Node::Block(_), _) => {
                self.anchors
                    .get(&at)
                    .and_then(|name| self.targets.get(name)?.name.clone())
                    .unwrap_or_default()
                    + " "
            }
            (Node::Fence(_, code), _) => match self.figures.get(&at) {
                None => code.text.clone(),
                Some(figure) => match figure.as_ref().map(|figure| &figure.scene) {
                    Some(Scene::Table { rows, .. }) => {
                        let head = self.headings.get(&at).into_iter().flatten();
                        let head = head.map(|parts| parts.iter().map(Inline::text).collect());
                        head.chain(rows.concat()).map(|cell: String| cell + " ").collect()
                    }
                    _ => String::new(),
                },
            },
            (Node::Markdown(Event::Start(Tag::Link { dest_url, .. })), _)
                if end_of(&self.items, at) == at + 2 =>
            {
                dest_url
                    .strip_prefix('#')
                    .and_then(|anchor| self.targets.get(anchor)?.name.clone())
                    .unwrap_or_default()
            }
            (
                Node::Markdown(Event::End(
                    TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
                )),
                _,
            ) => String::new(),
            (Node::Markdown(Event::End(_) | Event::SoftBreak | Event::HardBreak), _) => " ".into(),
            _ => String::new(),
        }
    }

    /// The words of each caption's title.
    pub fn title_words(&self) -> Vec<String> {
        let piece = |(at, within): &(usize, Range<usize>)| match &self.items[*at].node {
            Node::Markdown(Event::Text(text)) => text[within.clone()].to_string(),
            _ => self.words_at(*at),
        };
        self.titles.iter().map(|title| title.iter().map(piece).collect()).collect()
    }

    /// What a reference to `anchor` says, such as "Theorem 2".
    pub fn name_of(&self, anchor: &str) -> Option<String> {
        let target = self.targets.get(anchor)?;
        Some(target.name.clone().unwrap_or_else(|| format!("“{}”", self.text(target.items.clone()))))
    }

    /// How what `anchor` marks begins.
    pub fn preview(&self, anchor: &str) -> String {
        let opening = |items: &Range<usize>| items.start..items.end.min(items.start + PREVIEW);
        let text = self.targets.get(anchor).map(|target| self.text(opening(&target.items)));
        text.unwrap_or_default().chars().take(PREVIEW).collect()
    }
}

impl Inline {
    pub fn text(&self) -> String {
        match self {
            Inline::Text(text) => text.clone(),
            Inline::Math(mathml) => math::as_text(mathml),
            Inline::Miniature(_) => String::new(),
        }
    }
}
