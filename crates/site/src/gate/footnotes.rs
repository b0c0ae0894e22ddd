//! A footnote is published once, but must be true of each figure whose caption refers to it.

use super::{content::Node, inspector::Inspector};
use std::mem::take;
use upstar_claims::Verdict;

/// Keeps the `text` of the footnote `name` for any later caption, unless it has a fence, which can be read only once.
pub(super) fn keep(inspector: &mut Inspector, name: &str, text: &[Node]) {
    if text.iter().flat_map(Node::walk).all(|node| node.fence().is_none()) {
        inspector.footnotes.insert(name.into(), copied(text));
    }
}

/// Has `check` try a copy of the footnote `name`, and reports only its faults.
pub(super) fn check_again(
    inspector: &mut Inspector,
    name: &str,
    check: impl FnOnce(&mut Inspector, &mut [Node]),
) {
    let Some(mut copy) = inspector.footnotes.get(name).map(|text| copied(text)) else { return };
    // With the footnotes set aside too, one that refers to itself is not followed.
    let kept = (take(&mut inspector.report), take(&mut inspector.gathered), take(&mut inspector.footnotes));
    check(inspector, &mut copy);
    let found = take(&mut inspector.report);
    (inspector.report, inspector.gathered, inspector.footnotes) = kept;
    if found.errors.is_empty() {
        return;
    }
    inspector.footnotes.remove(name);
    inspector.report.claims.extend(found.claims.into_iter().filter(|claim| claim.verdict != Verdict::Holds));
    for mut error in found.errors {
        error.notes.push("a later caption refers to this footnote too".into());
        inspector.report.errors.push(error);
    }
}

/// `nodes`, with nothing found in them.
fn copied(nodes: &[Node]) -> Vec<Node> {
    let copy = |Node { kind, span, label, children, .. }: &Node| Node {
        kind: kind.clone(),
        span: span.clone(),
        label: label.clone(),
        children: copied(children),
        found: Default::default(),
    };
    nodes.iter().map(copy).collect()
}
