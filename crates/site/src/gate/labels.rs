//! Theorems and equations get their numbers, and references and citations their targets.

use super::{
    bibliography::Work,
    essay::{Inspector, end_of},
};
use crate::{
    By, Kind,
    markdown::{Attributes, Item, KINDS, Node, kind_of},
    math::rows,
};
use pulldown_cmark::{Event, Tag, TagEnd};
use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};
use upstar_claims::nearest;

/// The blocks that have no number.
const UNNUMBERED: [&str; 3] = ["Proof", "Solution", "Remark"];

/// What heads a block or stands beside an equation.
#[derive(Default)]
pub(crate) struct Label {
    pub kind: &'static str,
    pub number: Option<usize>,
    /// The cases in which its claims are checked, as in `n in 1..12`.
    pub range: Option<String>,
}

/// What an anchor marks. A heading has no name but its words.
pub(crate) struct Target {
    pub name: Option<String>,
    pub items: Range<usize>,
    /// Whether it is one line of a display, which has no element of its own.
    pub is_line: bool,
}

/// A reference or a citation: pieces of text, some with an address and a preview.
pub(crate) type Pieces = Vec<(String, Option<(String, String)>)>;

pub(super) fn number(inspector: &mut Inspector) {
    let (items, mut counts, mut heading) = (inspector.items, HashMap::new(), 0);
    for (index, item) in items.iter().enumerate() {
        let is_blank = |at: &usize| matches!(&items[*at].node, Node::Markdown(Event::Text(text)) if text.trim().is_empty());
        let (owner, text) = match &item.node {
            Node::Markdown(Event::Start(Tag::Heading { .. })) => {
                heading = index;
                continue;
            }
            Node::Block(text) => (index, text.clone()),
            Node::Attributes(text) => match items.get(index + 1).map(|next| &next.node) {
                Some(Node::Markdown(Event::End(TagEnd::Heading(_)))) => (heading, text.clone()),
                _ => ((0..index).rev().find(|at| !is_blank(at)).unwrap_or(0), text.clone()),
            },
            Node::Math(tex, true) => {
                // Attributes after a display give it one number, as in Quarto.
                let next = (index + 1..items.len()).find(|at| !is_blank(at)).map(|at| &items[at].node);
                let is_whole = matches!(next, Some(Node::Attributes(text)) if text.contains('#'));
                let rows = rows::of(&tex.text);
                if rows.len() > 1 || rows.iter().any(|row| row.tag.is_some()) {
                    let count = (!is_whole).then(|| counts.entry("Equation").or_insert(0));
                    number_lines(inspector, index, rows, count);
                    continue;
                }
                let names: Vec<&str> =
                    tex.text.split("\\label{").skip(1).filter_map(|rest| rest.split('}').next()).collect();
                if names.len() > 1 {
                    let hint = "put the equations in `\\begin{align}`, one on each line";
                    refuse_label(
                        inspector,
                        index,
                        names[names.len() - 1],
                        "a formula can have one label".into(),
                        hint,
                    );
                }
                if rows.iter().any(|row| row.is_counted) {
                    let number = Some(*counts.entry("Equation").and_modify(|count| *count += 1).or_insert(1));
                    inspector.content.labels.insert(index, Label { kind: "Equation", number, range: None });
                }
                let Some(name) = names.first() else { continue };
                (index, format!("#{}", name.replace(' ', "-")))
            }
            _ => continue,
        };
        let Attributes { label, class, range } = match Attributes::read(&text) {
            Ok(attributes) => attributes,
            Err(word) => {
                let hint = "write `#name`, a kind such as `.proof`, or `for=\"n in 1..9\"`; a title goes on the next line, after `##`";
                refuse_label(inspector, index, &text[1..], format!("`{word}` is no attribute"), hint);
                continue;
            }
        };
        let words = KINDS[..8].iter().map(|kind| kind.1).chain(UNNUMBERED);
        let named = class.and_then(|class| words.clone().find(|word| word.eq_ignore_ascii_case(class)));
        let kind = match items[owner].node {
            Node::Math(..) => "Equation",
            Node::Block(_) => named
                .or(label.and_then(kind_of).filter(|kind| words.clone().any(|word| word == *kind)))
                .unwrap_or(""),
            _ => "Section",
        };
        if kind.is_empty() && (label.is_some() || class.is_some()) || kind == "Section" && range.is_some() {
            let hint = "start it like `::: {#thm-name}`, with `thm`, `lem`, `cor`, `prp`, `cnj`, `def`, `exm` or `exr`, or `::: {.proof}`; an abstract is the `description` in the front matter";
            inspector.refuse_spelling(Kind::Markup, index, "there is no such kind of block".into(), hint);
        }
        let entry = inspector.content.labels.entry(owner).or_default();
        let is_numbered = KINDS[..8].iter().any(|own| own.1 == kind) || kind == "Equation" && label.is_some();
        if is_numbered && entry.number.is_none() {
            entry.number = Some(*counts.entry(kind).and_modify(|count| *count += 1).or_insert(1));
        }
        (entry.kind, entry.range) = (kind, range.map(String::from));
        let Some(label) = label else { continue };
        refuse_if_taken(inspector, index, label);
        inspector.content.anchors.insert(owner, label.to_string());
    }
}

fn refuse_if_taken(inspector: &mut Inspector, index: usize, label: &str) {
    let content = &inspector.content;
    if content.anchors.values().any(|other| other == label)
        || content.targets.contains_key(label)
        || super::outline::is_reserved(label)
    {
        refuse_label(inspector, index, label, format!("the label `{label}` is taken"), "choose another name");
    }
}

/// Refuses the `label` of the item at `index`. In a formula it shows nothing, so the edit takes it away.
fn refuse_label(inspector: &mut Inspector, index: usize, label: &str, message: String, hint: &str) {
    let Item { node: Node::Math(..), span } = &inspector.items[index] else {
        inspector.refuse_spelling(Kind::Link, index, message, hint);
        return;
    };
    let (typed, command) =
        (inspector.text[span.clone()].replace(' ', "-"), format!("\\label{{{}}}", label.replace(' ', "-")));
    let change =
        typed.rfind(&command).map(|at| (span.start + at..span.start + at + command.len(), String::new()));
    let edit = inspector.edit(By::Remarks, "take the label away", Vec::from_iter(change));
    inspector.error(Kind::Link, span.clone(), message, hint).offer(edit);
}

/// Marks the lines of the display at `index`. With no `count` of equations, only the author's tags are shown.
fn number_lines(
    inspector: &mut Inspector,
    index: usize,
    rows: Vec<rows::Row>,
    mut count: Option<&mut usize>,
) {
    let mut marks = Vec::new();
    for row in rows {
        let next = count.as_mut().filter(|_| row.is_counted).map(|count| {
            **count += 1;
            count.to_string()
        });
        let mark = row.tag.or(next);
        match (row.label, &mark) {
            (Some(label), Some(mark)) => {
                refuse_if_taken(inspector, index, &label);
                let name = Some(format!("Equation\u{a0}{}", inspector.typesetter.words(mark)));
                inspector
                    .content
                    .targets
                    .insert(label, Target { name, items: index..index + 1, is_line: true });
            }
            (Some(label), None) => refuse_label(
                inspector,
                index,
                &label,
                format!("the line labelled `{label}` has no number"),
                "take away the environment's star, the `\\nonumber`, or the `{#…}` after the display",
            ),
            _ => {}
        }
        marks.push(mark);
    }
    if marks.iter().any(Option::is_some) {
        inspector.content.line_marks.insert(index, marks);
    }
}

/// Names what each anchor marks, once headings and figures have theirs.
pub(super) fn find_targets(inspector: &mut Inspector) {
    let content = &mut inspector.content;
    for (&index, anchor) in &content.anchors {
        let name = match (content.labels.get(&index), content.numbers.get(anchor)) {
            (Some(Label { kind, number: Some(number), .. }), _) => Some(format!("{kind}\u{a0}{number}")),
            (Some(Label { kind, .. }), _) if *kind != "Section" => Some(kind.to_string()),
            (_, number) => number.map(|number| format!("Figure\u{a0}{number}")),
        };
        let mut end = end_of(inspector.items, index);
        let is_quote = |item: &Item| matches!(item.node, Node::Markdown(Event::Start(Tag::BlockQuote(_))));
        if content.figures.contains_key(&index) && inspector.items.get(end).is_some_and(is_quote) {
            end = end_of(inspector.items, end);
        }
        content.targets.insert(anchor.clone(), Target { name, items: index..end, is_line: false });
    }
}

pub(super) fn resolve(inspector: &mut Inspector, works: Option<&BTreeMap<String, Work>>) {
    let items = inspector.items;
    for (index, item) in items.iter().enumerate() {
        let Node::Reference(text) = &item.node else { continue };
        let mut find = |name: &str, cited: &dyn Fn(&Work) -> String| {
            if let Some(words) = inspector
                .content
                .name_of(name)
                .filter(|_| works.is_none_or(|works| !works.contains_key(name)))
            {
                let number = words.rsplit('\u{a0}').next().unwrap_or_default();
                let words = match text.split('{').next() {
                    Some("\\eqref") => format!("({number})"),
                    Some("\\ref") => number.to_string(),
                    _ => words.clone(),
                };
                return Some((words, Some((format!("#{name}"), inspector.content.preview(name)))));
            }
            let work = works?.get(name)?;
            inspector.content.cited.insert(name.to_string(), work.clone());
            Some((cited(work), Some((format!("#ref-{name}"), work.title.clone()))))
        };
        let (mut pieces, mut missing): (Pieces, _) = (Vec::new(), None);
        if works.is_none() && text.starts_with('[') && !text.starts_with("[@") && !text.contains('-') {
            pieces.push((text.clone(), None));
        } else if let Some(list) = text.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')) {
            for (place, citation) in list.split(';').enumerate() {
                let (lead, citation) = citation.trim().split_once('@').unwrap_or(("", citation.trim()));
                let (key, locator) =
                    citation.split_at(citation.find([',', ' ', '\n']).unwrap_or(citation.len()));
                pieces.push((if place == 0 { "(" } else { "; " }.into(), None));
                pieces.push((lead.trim_end_matches('-').into(), None));
                let cited = |work: &Work| {
                    if lead.ends_with('-') {
                        work.year.clone()
                    } else {
                        format!("{} {}", work.surnames, work.year)
                    }
                };
                pieces.extend(find(key, &cited).or_else(|| missing.replace(key).and(None)));
                pieces.push((locator.replace('\n', " ").replace('~', "\u{a0}"), None));
            }
            pieces.push((")".into(), None));
        } else if text.starts_with("http") {
            pieces.push((text.clone(), Some((text.clone(), String::new()))));
        } else {
            let name = text.split_once('{').map_or(&text[1..], |(_, name)| name.trim_end_matches('}'));
            let (name, locator) = name.split_once(" [").map_or((name, String::new()), |(name, page)| {
                (name, format!(", {}", page.trim_end_matches(']')))
            });
            let (typed, name) = (name, &name.replace(' ', "-"));
            // With no bibliography, `@someone` is a person's handle.
            let is_handle = works.is_none() && text.starts_with('@') && kind_of(name).is_none();
            match find(name, &|work| format!("{} ({}{locator})", work.surnames, work.year))
                .filter(|_| !is_handle)
            {
                Some(piece) => pieces.push(piece),
                None if is_handle => pieces.push((text.clone(), None)),
                None => missing = Some(typed),
            }
        }
        if let Some(name) = missing {
            let known = inspector
                .content
                .targets
                .keys()
                .chain(works.into_iter().flat_map(BTreeMap::keys))
                .map(String::as_str);
            let otherwise = "label a block or an equation, or name a BibTeX file with `bibliography`; write `\\@` for a plain @";
            let hint =
                nearest(name, known).map_or(otherwise.into(), |meant| format!("did you mean `{meant}`?"));
            inspector.refuse_spelling(
                Kind::Link,
                index,
                format!("there is no label or work `{name}`"),
                &hint,
            );
        }
        inspector.content.references.insert(index, pieces);
    }
}
