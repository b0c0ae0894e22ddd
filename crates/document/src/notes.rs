//! Each footnote goes to the first reference to it. One in a solution comes last, since a handout leaves those out.

use crate::{
    fault::Fault,
    tree::{Kind, Node},
};
use pulldown_cmark::Tag;
use std::collections::HashMap;

/// Footnotes inside one another, and all the levels of the tree that they may add up to.
const MAX_NOTES: usize = 20;
const MAX_DEPTH: usize = 100;

pub(crate) fn place(root: &mut Node, faults: &mut Vec<Fault>) {
    let (mut definitions, mut spare) = (HashMap::new(), Vec::new());
    let mut all = Vec::new();
    take_definitions(root, &mut all);
    for (name, node) in all {
        match definitions.contains_key(&name.to_lowercase()) {
            true => spare.push((name, node)),
            false => _ = definitions.insert(name.to_lowercase(), (name, node)),
        }
    }
    for in_solutions in [false, true] {
        adopt(root, &mut definitions, in_solutions, [0, 0], faults);
    }
    for (name, node) in spare.into_iter().chain(definitions.into_values()) {
        let (message, hint) = (
            "this footnote is defined twice, or nothing refers to it",
            format!("put `[^{name}]` where it belongs, and define it once"),
        );
        faults.push(Fault::new(node.span.start..node.span.start + name.len() + 3, message, hint));
    }
}

fn take_definitions(node: &mut Node, all: &mut Vec<(String, Node)>) {
    for mut child in std::mem::take(&mut node.children) {
        take_definitions(&mut child, all);
        match child.tag() {
            Some(Tag::FootnoteDefinition(name)) => all.push((name.to_string(), child)),
            _ => node.children.push(child),
        }
    }
}

fn adopt(
    node: &mut Node,
    definitions: &mut HashMap<String, (String, Node)>,
    in_solutions: bool,
    [mut notes, depth]: [usize; 2],
    faults: &mut Vec<Fault>,
) {
    if !in_solutions && node.label.as_ref().is_some_and(|label| label.kind == "Solution") {
        return;
    }
    notes += usize::from(matches!(node.kind, Kind::Note(_)));
    if let Kind::Note(name) = &node.kind
        && let Some((_, definition)) = definitions.remove(name)
    {
        if notes > MAX_NOTES || depth > MAX_DEPTH {
            return faults.push(Fault::new(
                node.span.clone(),
                "footnotes are nested past the limit of 20",
                "",
            ));
        }
        node.children = definition.children;
    }
    node.children
        .iter_mut()
        .for_each(|child| adopt(child, definitions, in_solutions, [notes, depth + 1], faults));
}
