//! Checking an essay's blocks, in the order that they are read.

use super::{
    content::{Extent, Node},
    edits::{as_remarks, remark},
    fences,
    flat::Flat,
    footnotes,
    inspector::Inspector,
    runs, tables, theorems,
};
use crate::{By, Kind as Error};
use pulldown_cmark::{Event, Tag};
use std::hash::{DefaultHasher, Hash, Hasher};
use upstar_claims::{Prose, Setting, Verdict};
use upstar_document::{Kind, Span, escaped, mathml};

pub(super) fn check(inspector: &mut Inspector, nodes: &mut [Node], setting: Setting) {
    let mut at = 0;
    while at < nodes.len() && !inspector.is_stopped() {
        // An equation with a range is checked apart from the words round it.
        let is_in_run = |node: &&Node| node.is_inline() && range_of(node).is_none();
        let end = at + nodes[at..].iter().take_while(is_in_run).count().max(1);
        let is_list = setting == Setting::Body && at > 0 && matches!(nodes[at].tag(), Some(Tag::List(_)));
        let is_asked = is_list && inspector.checker.asks(&Flat::of(&nodes[at - 1..at]).prose());
        let setting = if is_asked { Setting::Quoted } else { setting };
        let (own, later) = nodes[at..].split_at_mut(end - at);
        match range_of(&own[0]) {
            Some((range, typed)) => in_range(inspector, own, setting, &range, typed),
            None => check_one(inspector, own, setting),
        }
        check_after(inspector, &own[0], later);
        at = end;
    }
}

fn range_of(node: &Node) -> Option<(String, Span)> {
    node.label.as_ref().and_then(|label| Some((label.range.clone()?, label.span.clone())))
}

/// Checks one block, or one run of text.
fn check_one(inspector: &mut Inspector, nodes: &mut [Node], setting: Setting) {
    match nodes {
        [figure @ Node { kind: Kind::Figure(_), .. }] => {
            inspector.checker.show(figure.found.drawing.as_ref().map(|drawing| &drawing.figure));
            let mut hasher = DefaultHasher::new();
            figure
                .walk()
                .skip(1)
                .filter(|node| matches!(node.kind, Kind::Caption | Kind::Note(_)))
                .flat_map(Node::walk)
                .for_each(|node| match &node.kind {
                    Kind::Formula(own) => own.tex.text.hash(&mut hasher),
                    _ => inspector.text.get(node.span.clone()).hash(&mut hasher),
                });
            inspector.notes.shown =
                (figure.found.drawing.as_ref().map_or(usize::MAX, |own| own.fence + 1), hasher.finish());
            for paragraph in figure.walk().filter(|node| matches!(node.tag(), Some(Tag::Paragraph))) {
                inspector.checker.foresee(&Flat::of(&paragraph.children).prose());
            }
            check(inspector, &mut figure.children, Setting::Caption);
            inspector.notes.shown.1 = 0;
        }
        [table]
            if matches!(table.tag(), Some(Tag::Table(_)))
                && setting != Setting::Caption
                && inspector.range.is_none() =>
        {
            tables::check(inspector, table, setting, &mut |inspector, aside| {
                check_aside(inspector, aside, setting)
            })
        }
        [block] if !block.is_inline() => {
            runs::gather_links(inspector, block);
            if setting == Setting::Caption {
                check_list(inspector, block);
            }
            let (known, label) =
                (inspector.report.claims.len(), block.label.as_deref().cloned().unwrap_or_default());
            // A quotation may report, an exercise may ask, and a theorem's sentences are not read one by one.
            let is_quoted = matches!(block.tag(), Some(Tag::BlockQuote(None)))
                || label.kind == "Exercise"
                || label.is_theorem();
            let setting = if is_quoted && setting == Setting::Body { Setting::Quoted } else { setting };
            let setting =
                if label.kind == "Solution" && setting == Setting::Quoted { Setting::Body } else { setting };
            let (title, statement) = theorems::parts(block);
            let (head, rest) = block.children.split_at_mut(title);
            check(inspector, head, setting);
            let tested = match statement {
                Some(Ok(())) => theorems::test(inspector, rest, &mut |inspector, aside| {
                    check_aside(inspector, aside, setting)
                }),
                _ => {
                    check(inspector, rest, setting);
                    Err(statement.and_then(Result::err))
                }
            };
            theorems::settle(inspector, block, tested, known);
        }
        _ => {
            let judge = |inspector: &mut Inspector, prose: &Prose| {
                inspector.checker.hear(prose);
                inspector.lead = [prose.clone(), std::mem::take(&mut inspector.lead[0])];
                inspector.judge(prose, setting)
            };
            runs::check(inspector, nodes, setting, judge, &mut |inspector, aside| {
                check_aside(inspector, aside, setting)
            })
        }
    }
}

/// The marks of a list in a caption are not read, so one must not be an answer, and an item may turn to another game.
fn check_list(inspector: &mut Inspector, block: &Node) {
    match (block.tag(), &block.children[..]) {
        (Some(Tag::Item), _) => inspector.checker.open_item(),
        (Some(Tag::List(start)), [item]) if start.is_some() || item.children.is_empty() => {
            let Some(mark) = inspector.text[item.span.clone()].find(['.', ')', '*', '+', '-']) else {
                return;
            };
            let mark = item.span.start + mark..item.span.start + mark + 1;
            let edit = inspector.edit(By::Remarks, "keep it as text", escaped(inspector.text, &mark));
            let place = item.span.start..mark.end;
            let message = format!(
                "`{}` starts a list here, so the gate does not read it",
                inspector.text[place.clone()].trim()
            );
            inspector
                .error(Error::Markup, place, message, "if it is a value, set it between dollar signs")
                .offer(edit);
        }
        _ => {}
    }
}

/// A footnote is checked where it is first referred to, and as part of each caption that refers to it.
fn check_aside(inspector: &mut Inspector, aside: &mut Node, setting: Setting) {
    let Kind::Note(name) = &aside.kind else { return check(inspector, &mut aside.children, Setting::Quoted) };
    if setting == Setting::Caption {
        inspector.checker.open_note();
    }
    if !aside.children.is_empty() {
        footnotes::keep(inspector, name, &aside.children);
        check(inspector, &mut aside.children, setting)
    } else if setting == Setting::Caption {
        footnotes::check_again(inspector, name, |inspector, copy| check(inspector, copy, setting))
    }
}

/// Checks `nodes` in every case of their `range`.
fn in_range(inspector: &mut Inspector, nodes: &mut [Node], setting: Setting, range: &str, typed: Span) {
    let as_text = inspector.edit(By::Remarks, "keep it as text", escaped(inspector.text, &typed));
    if inspector.range.is_some() {
        let hint = "give one range both letters, as in `m in 1..3, n in 1..3`";
        return inspector.error(Error::Markup, typed, "this range is inside another", hint).offer(as_text);
    }
    let before = (inspector.report.claims.len(), inspector.report.errors.len());
    match inspector.checker.range(range) {
        Ok(range) => inspector.range = Some(range),
        Err(fault) => {
            return inspector
                .error(Error::Unreadable, typed, fault.message, fault.hint.unwrap_or_default())
                .offer(as_text);
        }
    }
    check_one(inspector, nodes, setting);
    inspector.range = None;
    if nodes[0].found.extent.is_none() {
        let has_more = nodes[0].walk().any(is_unchecked_relation)
            || nodes[0].label.as_ref().is_some_and(|own| own.is_theorem());
        nodes[0].found.extent = Some(if has_more { Extent::Part } else { Extent::Marked }.into());
    }
    if inspector.report.claims[before.0..].iter().any(|claim| claim.verdict == Verdict::Holds)
        || inspector.report.errors.len() > before.1
    {
        return;
    }
    let message = "nothing here is checked, or only a hypothesis, so the range would test nothing";
    let unread = nodes[0].walk().filter(|node| is_unchecked_relation(node));
    let notes = unread.map(|node| format!("the gate did not check `{}`", node.typed_words().trim()));
    let attributes = &inspector.text[typed.clone()];
    let unranged = attributes.find("for=").zip(attributes.rfind(['"', '”'])).map(|(start, end)| {
        (typed.start + start..inspector.text.ceil_char_boundary(typed.start + end + 1), String::new())
    });
    let edit = inspector.edit(By::Remarks, "take the range away", Vec::from_iter(unranged));
    let error = inspector.error(
        Error::Unchecked,
        typed,
        message,
        "define the formula's other names in a `let` fence, or link a claim",
    );
    error.notes = notes.take(3).collect();
    error.offer(edit);
}

fn is_unchecked_relation(node: &Node) -> bool {
    node.found.marks.is_empty()
        && matches!(&node.kind, Kind::Formula(formula) if mathml::as_text(&formula.mathml).contains(mathml::is_relation))
}

/// Refuses what comes after `node` if it may be meant as a caption and is none.
fn check_after(inspector: &mut Inspector, node: &Node, later: &[Node]) {
    let (words, message, hint) = match (&node.kind, later.first()) {
        (Kind::Fence(fence), next) if !node.found.is_hidden => {
            return fences::check_unknown(inspector, node, &fence.info, next);
        }
        (Kind::Fence(_), Some(quote)) if quote.is_quote() => (
            quote.children.first(),
            "this reads like a caption, but a `let` fence draws nothing for it to be about",
            "put it straight after its board or figure",
        ),
        (Kind::Figure(_), Some(next))
            if node.children.is_empty()
                && matches!(next.tag(), Some(Tag::Paragraph | Tag::HtmlBlock))
                && !is_only_tags(next) =>
        {
            (
                Some(next),
                "this reads like a caption that has lost its `>`, so nothing checks it",
                "start the paragraph with `> `, or link its claims",
            )
        }
        _ => {
            let last =
                std::iter::successors(Some(node), |own| own.children.last().filter(|_| !own.is_inline()))
                    .last();
            let is_bare = last.is_some_and(|own| matches!(own.kind, Kind::Figure(_)));
            let Some(quote) =
                later.iter().find(|own| !is_only_tags(own)).filter(|own| is_bare && own.is_quote())
            else {
                return;
            };
            let edit = inspector.edit(
                By::Remarks,
                "mark the quotation as a remark",
                as_remarks(inspector.text, quote),
            );
            if !edit.changes.is_empty() {
                let (message, hint) = (
                    "this quotation is parted from the figure above it, so it is no caption and nothing checks it",
                    "put it straight after the fence; if it is no caption, put a paragraph before it",
                );
                inspector
                    .error(Error::Unchecked, quote.span.start..quote.span.start + 1, message, hint)
                    .offer(edit);
            }
            return;
        }
    };
    let run = words.map_or(&[][..], |own| {
        &own.children[..own.children.iter().take_while(|node| node.is_inline()).count()]
    });
    let flat = Flat::of(run);
    if let Some(span) = inspector.checker.reads_as_caption(&flat.prose()) {
        let span = flat.excerpt.locate(&span);
        let edit =
            inspector.edit(By::Remarks, "mark it as a remark", remark(inspector.text, run, span.clone()));
        inspector.error(Error::Unchecked, span, message, hint).offer(edit);
    }
}

/// Whether `node` is HTML that only opens or closes something, such as `</center>`.
fn is_only_tags(node: &Node) -> bool {
    let is_tag = |own: &Node| {
        own.is_blank() || matches!(&own.kind, Kind::Leaf(Event::InlineHtml(tag)) if !tag.starts_with("<img"))
    };
    matches!(node.tag(), Some(Tag::HtmlBlock)) && node.children.iter().all(is_tag)
}
