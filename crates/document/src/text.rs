//! A tree as plain text, for titles, anchors, search, previews and screen readers.

use crate::{
    tex::mathml,
    tree::{Kind, Node},
};
use pulldown_cmark::Event;

impl<F> Node<F> {
    /// Its words on one line, less those of its footnotes. `own` gives the words of a node that has others than it was typed with.
    pub fn text(&self, own: &impl Fn(&Node<F>) -> Option<String>) -> String {
        let mut text = String::new();
        self.write(own, &mut text);
        Vec::from_iter(text.split_whitespace()).join(" ")
    }

    fn write(&self, own: &impl Fn(&Node<F>) -> Option<String>, text: &mut String) {
        *text += &own(self).unwrap_or_else(|| match &self.kind {
            Kind::Leaf(Event::Text(words)) => words.to_string(),
            Kind::Leaf(Event::Html(pre)) => mathml::unescaped(&String::from_iter(
                pre.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)),
            )),
            Kind::Leaf(Event::SoftBreak | Event::HardBreak) => " ".into(),
            Kind::Formula(formula) => mathml::as_text(&formula.mathml),
            Kind::Code(code) => code.text.clone(),
            Kind::Fence(fence) => fence.body.text.clone(),
            Kind::Reference(reference) => reference.words.clone(),
            Kind::Block => {
                self.anchors().filter_map(|(_, label)| label.name()).map(|name| name + " ").collect()
            }
            _ => String::new(),
        });
        if !matches!(self.kind, Kind::Note(_)) {
            self.children.iter().for_each(|child| child.write(own, text));
        }
        text.extend((!self.is_inline()).then_some(' '));
    }

    /// Its words, with formulas as they were typed.
    pub fn typed_words(&self) -> String {
        match &self.kind {
            Kind::Code(typed) => typed.text.clone(),
            Kind::Formula(formula) => formula.tex.text.clone(),
            Kind::Note(_) | Kind::Citation => String::new(),
            _ => self
                .as_text()
                .map_or_else(|| self.children.iter().map(Node::typed_words).collect(), String::from),
        }
    }

    /// The anchor for a heading with these words, as GitHub would make it.
    pub(crate) fn slug(&self) -> String {
        let words = self.typed_words().to_lowercase();
        let kept = words.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.map(|c| if c == ' ' { '-' } else { c }).collect()
    }
}
