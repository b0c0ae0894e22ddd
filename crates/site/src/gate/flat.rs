//! A run of inline nodes as the gate reads it: one text, with its formulas, code and claims marked.

use super::content::Node;
use pulldown_cmark::{Event, Tag};
use upstar_claims::{Inset, Prose};
use upstar_document::{Excerpt, Kind, Span, html::tag_name};

#[derive(Default)]
pub(super) struct Flat<'a> {
    pub excerpt: Excerpt,
    insets: Vec<(Span, Inset)>,
    /// Every node of the run but those in a footnote or a citation, outer ones first.
    pub nodes: Vec<&'a Node>,
    /// Each of them that shows something, by its place there, with its bytes in the text. A claim has all of its own.
    pub parts: Vec<(usize, Span)>,
}

/// Whether `node` holds words that are no part of the run round it.
pub(super) fn is_aside(node: &Node) -> bool {
    matches!(node.kind, Kind::Note(_) | Kind::Citation)
}

impl<'a> Flat<'a> {
    pub fn of(run: &'a [Node]) -> Flat<'a> {
        let mut flat = Flat::default();
        run.iter().for_each(|node| flat.add(node));
        flat
    }

    fn add(&mut self, node: &'a Node) {
        let (index, from, first) = (self.nodes.len(), self.excerpt.text.len(), self.insets.len());
        self.nodes.push(node);
        let mut say = |text: &str| self.excerpt.append(&Excerpt::of(text, node.span.clone()));
        let part = match &node.kind {
            Kind::Leaf(Event::Text(text)) => Some((say(text), None)),
            Kind::Leaf(Event::SoftBreak | Event::HardBreak) => Some((say(" "), None)),
            Kind::Leaf(Event::InlineHtml(tag)) => match tag_name(tag).as_str() {
                "br" => Some((say(" "), None)),
                "details" | "summary" => Some((say(". "), None)),
                _ => (!is_plain_emphasis(tag)).then(|| (say("markup"), Some(Inset::Opaque))),
            },
            Kind::Element(Tag::Strikethrough | Tag::Image { .. }) => {
                Some((say("markup"), Some(Inset::Opaque)))
            }
            Kind::Formula(formula) => Some((self.excerpt.append(&formula.tex), Some(Inset::Math))),
            Kind::Code(code) if is_computed(&code.text) => {
                // The reader sees no `=`.
                let span = self.excerpt.append(code);
                self.excerpt.text.replace_range(span.start..span.start + 1, " ");
                Some((span, Some(Inset::Computed)))
            }
            Kind::Code(code) => Some((self.excerpt.append(code), Some(Inset::Code))),
            // A reference says what the reader sees, but is a link already, and so takes no mark.
            Kind::Reference(reference) => Some(say(&reference.words.replace('\u{a0}', " "))).and(None),
            // Its words are filled in once the whole site is known.
            Kind::Element(Tag::Link { .. }) if node.children.is_empty() => {
                Some(say("cross-reference")).and(None)
            }
            _ => None,
        };
        if let Some((span, inset)) = part {
            self.insets.extend(inset.map(|inset| (span.clone(), inset)));
            self.parts.push((index, span));
        }
        node.children.iter().filter(|_| !is_aside(node)).for_each(|child| self.add(child));
        // A theorem's sentence may run on through several paragraphs.
        if !node.is_inline() {
            self.excerpt.append(&Excerpt::of(" ", node.span.end..node.span.end));
        }
        if let Kind::Claim(parts) = &node.kind {
            let (words, inner) = (from..self.excerpt.text.len(), self.insets.split_off(first));
            let [target, title] = parts.each_ref().map(|part| self.excerpt.append(part));
            let whole = from..self.excerpt.append(&Excerpt::of(")", node.span.end - 1..node.span.end)).end;
            self.insets.push((whole.clone(), Inset::Link { words, inner, target, title }));
            self.parts.push((index, whole));
        }
    }

    /// The place in the file of `span`. A claim that is a whole link or code span is placed with its brackets or ticks.
    pub fn locate(&self, span: &Span) -> Span {
        let whole = self.parts.iter().rev().find(|(index, own)| {
            own == span && matches!(self.nodes[*index].kind, Kind::Claim(_) | Kind::Code(_))
        });
        whole.map_or_else(|| self.excerpt.locate(span), |(index, _)| self.nodes[*index].span.clone())
    }

    pub fn prose(&self) -> Prose {
        Prose { text: self.excerpt.text.clone(), insets: self.insets.clone() }
    }

    /// Each node that `whole` reaches, with the bytes of its own text that it covers. It has no part in the
    /// `remarks` that interrupt it.
    pub fn nodes_in(&self, whole: &Span, remarks: &[Span]) -> impl Iterator<Item = (usize, Span)> {
        let inner = Vec::from_iter(
            remarks.iter().filter(|remark| whole.start <= remark.start && remark.end <= whole.end),
        );
        let reached = self.parts.iter().filter(move |(_, span)| {
            span.start < whole.end
                && whole.start < span.end
                && !inner.iter().any(|remark| remark.contains(&span.start))
        });
        reached.map(|(index, span)| {
            (*index, whole.start.max(span.start) - span.start..whole.end.min(span.end) - span.start)
        })
    }
}

fn is_computed(code: &str) -> bool {
    code.strip_prefix('=').is_some_and(|rest| rest.starts_with(char::is_whitespace))
}

/// Whether a tag changes only how its words look.
fn is_plain_emphasis(tag: &str) -> bool {
    ["em", "strong", "b", "i", "u", "mark", "small", "span", "cite", "dfn", "var", "wbr", "p", "figcaption"]
        .contains(&tag_name(tag).as_str())
        && !tag.contains(' ')
}
