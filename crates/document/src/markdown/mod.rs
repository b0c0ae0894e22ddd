//! Markdown as a tree, each node with its place in the author's file.

pub(crate) mod attributes;
mod groups;
pub mod html;
mod layout;
mod mask;
mod reader;
mod residue;
mod slips;
pub(crate) mod spelling;

use crate::{excerpt::Span, fault::Fault, tree::Node};
use layout::Layout;

/// How often a text is masked before its layout must have settled. Two times are enough for any but a contrived one.
const ROUNDS: usize = 6;

/// Parses `text[span]` as blocks, or as one line of inline content.
pub(crate) fn parse(text: &str, span: Span, is_line: bool, faults: &mut Vec<Fault>) -> Node {
    // What to mask depends on where the code and the tables are, and they on what is masked.
    let layout_of = |text: &str| if is_line { Layout::default() } else { Layout::of(text) };
    let (mut layout, mut rounds) = (layout_of(&text[span.clone()]), 1..ROUNDS);
    let masked = loop {
        let mut masked = mask::mask(text, span.clone(), &layout);
        let next = layout_of(&masked.text);
        let Some(place) = next.first_difference(&layout) else { break masked };
        if rounds.next().is_none() {
            masked.faults.push(reader::unclear(span.start + place.start..span.start + place.end));
            break masked;
        }
        layout = next;
    };
    faults.extend_from_slice(&masked.faults);
    let mut root = reader::read(text, &masked, span, is_line, faults);
    groups::form(&mut root, text, faults);
    slips::find(&root, text, &masked, faults);
    residue::find(&root, text, &masked, faults);
    root
}
