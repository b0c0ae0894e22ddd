//! The checked form of an essay, of which its HTML and its plain text are functions.

use super::{
    bibliography::Work,
    labels::{Label, Pieces, Target},
    links::Link,
};
use crate::{markdown::Item, source::Span};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};
use upstar_claims::{Drawn, Evidence, Figure};
use upstar_figures::Panel;

/// An essay's items and everything found in them. The maps are keyed by the index of an item.
#[derive(Default)]
pub(crate) struct Content {
    /// The title's items, then the description's, then the body's.
    pub items: Arc<[Item]>,
    pub title: Range<usize>,
    pub description: Range<usize>,
    pub body: Range<usize>,
    /// `None` for a `let`, and for a figure with a fault.
    pub figures: BTreeMap<usize, Option<Figure>>,
    /// The block quotes that are captions.
    pub captions: BTreeSet<usize>,
    pub inlines: BTreeMap<usize, Inline>,
    /// Which bytes of an item's text belong to which claim.
    pub marks: BTreeMap<usize, Vec<(Span, usize)>>,
    /// Why each claim holds.
    pub evidence: Vec<Evidence>,
    /// The title of each caption that has one, as bytes of the text of each of its items.
    pub titles: Vec<Vec<(usize, Span)>>,
    /// The anchors of headings and figures, and each figure's number by its anchor.
    pub anchors: BTreeMap<usize, String>,
    pub numbers: BTreeMap<String, usize>,
    /// Each footnote's items, by the first reference to it.
    pub notes: BTreeMap<usize, Range<usize>>,
    pub links: Vec<Link>,
    pub labels: BTreeMap<usize, Label>,
    /// The TeX of the mark beside each line of a display that numbers its lines.
    pub line_marks: BTreeMap<usize, Vec<Option<String>>>,
    /// What a reference can name, by its anchor.
    pub targets: BTreeMap<String, Target>,
    pub references: BTreeMap<usize, Pieces>,
    /// The pieces of each heading of a computed table.
    pub headings: BTreeMap<usize, Vec<Vec<Inline>>>,
    /// The works cited, by key.
    pub cited: BTreeMap<String, Work>,
    /// Each position drawn, with the anchor of its figure.
    pub drawn: Vec<(Drawn, String)>,
    /// Boards in lines of text. Their anchors have a colon, which no heading's can.
    pub miniatures: usize,
}

/// What stands in the line for a formula or a computed value.
pub(crate) enum Inline {
    Text(String),
    Math(Arc<str>),
    Miniature(Panel),
}
