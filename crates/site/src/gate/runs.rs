//! Checking one run of inline nodes: a paragraph, a heading or a table cell.

use super::{
    content::{Found, Inline, Link, Node},
    edits,
    flat::{Flat, is_aside},
    inspector::Inspector,
};
use crate::{By, ClaimRecord, Diagnostic, Kind as Error};
use pulldown_cmark::{Event, LinkType, Tag};
use upstar_claims::{Claim, Drawn, Fault, Findings, Prose, Setting, Shown, Verdict, has_modulus};
use upstar_document::{
    Kind, Span,
    html::{address_in, reaches_out, tag_name},
    mathml,
};

use upstar_figures::Panel;

pub(super) type Visit<'a> = dyn FnMut(&mut Inspector, &mut Node) + 'a;

/// Records what `judge` finds in `run`, and then calls `on_aside` for each of its footnotes and citations.
pub(super) fn check(
    inspector: &mut Inspector,
    run: &mut [Node],
    setting: Setting,
    judge: impl FnOnce(&mut Inspector, &Prose) -> Findings,
    on_aside: &mut Visit,
) {
    let flat = Flat::of(run);
    let (known, findings) = (inspector.report.errors.len(), judge(inspector, &flat.prose()));
    let is_read = findings.tested.is_some();
    let found = record(inspector, run, &flat, findings);
    if inspector.report.errors.len() == known && !is_read {
        check_as_set(inspector, run, setting);
    }
    flat.nodes.iter().for_each(|node| gather_links(inspector, node));
    keep(inspector, run, &mut found.into_iter(), on_aside);
}

fn keep(
    inspector: &mut Inspector,
    nodes: &mut [Node],
    found: &mut impl Iterator<Item = Found>,
    on_aside: &mut Visit,
) {
    for node in nodes {
        node.found = found.next().unwrap_or_default();
        if is_aside(node) {
            on_aside(inspector, node)
        } else {
            keep(inspector, &mut node.children, found, on_aside)
        }
    }
}

/// Puts `findings` in the report, and returns what they are for each node of `flat`.
fn record(inspector: &mut Inspector, run: &[Node], flat: &Flat, findings: Findings) -> Vec<Found> {
    let mut found = Vec::from_iter(flat.nodes.iter().map(|_| Found::default()));
    let diagnostic = |fault: Fault| {
        let place = inspector.place(flat.locate(&fault.span.clone().unwrap_or(0..0)));
        let remark = fault.remark.as_ref().map(|span| edits::remark(inspector.text, run, flat.locate(span)));
        let remark = remark.map(|changes| inspector.edit(By::Remarks, "mark it as a remark", changes));
        let wordings = fault
            .wordings
            .iter()
            .map(|wording| edits::reworded(inspector.text, run, wording, |span| flat.locate(span)));
        let edits = Vec::from_iter(
            wordings.map(|(title, changes)| inspector.edit(By::Author, title, changes)).chain(remark),
        );
        edits.into_iter().fold(Diagnostic::of(fault, place), Diagnostic::with)
    };
    let errors = Vec::from_iter(findings.errors.into_iter().filter(|fault| !fault.is_echo).map(diagnostic));
    let warnings = Vec::from_iter(
        findings.warnings.into_iter().map(|fault| Diagnostic { kind: Error::Unchecked, ..diagnostic(fault) }),
    );
    let report = &mut inspector.report;
    report.summary.titles += usize::from(findings.title.is_some());
    report.summary.remarks += findings.remarks.len();
    report.errors.extend(errors);
    if inspector.strict { &mut report.errors } else { &mut report.warnings }.extend(warnings);
    inspector.gathered.titles.extend(findings.title.map(|title| {
        let words = flat.nodes_in(&title, &[]).map(|(index, within)| match flat.nodes[index] {
            node if let Some(text) = node.as_text() => text[within].to_string(),
            node if node.children.is_empty() => {
                Some(node.text(&|_| None)).filter(|text| !text.is_empty()).unwrap_or(" ".into())
            }
            _ => String::new(),
        });
        (words.collect(), flat.locate(&title).start)
    }));
    for claim in findings.claims {
        for (index, within) in flat.nodes_in(&claim.span, &findings.remarks) {
            found[index].marks.push((within, inspector.report.claims.len()));
        }
        let span = flat.locate(&claim.span);
        report_claim(inspector, claim, span);
    }
    let mut drawn = inspector.checker.calculator.take_drawn();
    for (start, shown) in findings.shown {
        let is_code = |(index, span): &&(usize, Span)| {
            span.start == start && matches!(flat.nodes[*index].kind, Kind::Code(_))
        };
        if let Some(&(index, _)) = flat.parts.iter().find(is_code) {
            found[index].inline = inline(inspector, flat.nodes[index], shown, &mut drawn).map(Box::new);
        }
    }
    inspector.gathered.drawn.extend(drawn.into_iter().map(|drawn| (drawn, "main".to_string())));
    found
}

/// What stands for the computed value `node`. Its boards are taken from those `drawn`.
fn inline(inspector: &mut Inspector, node: &Node, shown: Shown, drawn: &mut Vec<Drawn>) -> Option<Inline> {
    if inspector.range.is_some() {
        inspector.error(
            Error::Markup,
            node.span.clone(),
            "a computed value cannot stand for a whole range",
            "move it out of the block",
        );
    }
    match shown {
        Shown::Text(text) => Some(Inline::Text(text)),
        Shown::Miniature(panel) => {
            inspector.miniatures += 1;
            let anchor = format!("board:{}", inspector.miniatures);
            let is_here = |drawn: &mut Drawn| panel.has_boards_of(&drawn.panel);
            inspector
                .gathered
                .drawn
                .extend(drawn.extract_if(.., is_here).map(|drawn| (drawn, anchor.clone())));
            Some(Inline::Miniature(
                panel.coloured(inspector.checker.calculator.solver.is_black_and_white),
                anchor,
            ))
        }
        Shown::Tex(tex) => inspector.typeset(&tex, node.span.clone()),
    }
}

/// The gate has read the TeX that was typed. The symbols that the reader sees must not be false either, whatever
/// commands set them, and where one formula runs on into the next.
fn check_as_set(inspector: &mut Inspector, nodes: &[Node], setting: Setting) {
    let is_sign = |c: char| "+−±⋅·×/".contains(c) || mathml::is_relation(c);
    let mut runs: Vec<(String, Span)> = Vec::new();
    let mut is_open = false;
    for node in nodes.iter().filter(|node| !node.is_blank()) {
        if let Kind::Formula(formula) = &node.kind {
            let tex = mathml::as_tex(&formula.mathml);
            match runs
                .last_mut()
                .filter(|last| is_open && (tex.starts_with(is_sign) || last.0.trim_end().ends_with(is_sign)))
            {
                Some(last) => *last = (format!("{} {tex}", last.0), last.1.start..node.span.end),
                None => runs.push((tex, node.span.clone())),
            }
        } else if !is_aside(node)
            && (node.is_remark() && setting == Setting::Caption || !matches!(node.kind, Kind::Claim(_)))
        {
            check_as_set(inspector, &node.children, setting);
        }
        is_open = matches!(&node.kind, Kind::Formula(own) if !own.is_display);
    }
    // Words in ordinary mathematics may change what a relation means, as "mod 3" does.
    let text = inspector.text;
    let is_plain = |(tex, span): &(String, Span)| {
        tex.contains(['↑', '↓', '⇑', '⇓', '∗'])
            || !["\\text", "\\operatorname", "\\quad"].iter().any(|command| tex.contains(command))
                && !has_modulus(text, span)
    };
    for (tex, span) in runs.into_iter().filter(is_plain) {
        let mut findings = inspector.judge_formula(&tex);
        findings.claims.retain(|claim| claim.verdict == Verdict::False);
        findings.errors.retain(|fault| fault.verdict == Verdict::False);
        for mut fault in findings.errors {
            fault.notes.insert(0, "that is how the formula is set on the page".into());
            inspector.report.errors.push(Diagnostic::of(fault, inspector.place(span.clone())));
        }
        findings.claims.into_iter().for_each(|claim| report_claim(inspector, claim, span.clone()));
    }
}

fn report_claim(inspector: &mut Inspector, claim: Claim, span: Span) {
    let (Claim { verdict, basis, computed, subject, check, twice, mut evidence, .. }, place) =
        (claim, inspector.place(span));
    let text = place.text().to_string();
    let coloured = |panel: &mut Panel| {
        *panel = std::mem::take(panel).coloured(inspector.checker.calculator.solver.is_black_and_white)
    };
    evidence.pictures.iter_mut().chain(evidence.named.iter_mut().map(|own| &mut own.1)).for_each(coloured);
    inspector.gathered.evidence.push(evidence);
    inspector.report.claims.push(ClaimRecord {
        place,
        text,
        verdict,
        computed,
        check,
        confirmed_twice: twice,
        basis,
        subject,
    });
}

pub(super) fn gather_links(inspector: &mut Inspector, node: &Node) {
    let (address, words, is_html, is_image) = match &node.kind {
        Kind::Element(Tag::Link { link_type: LinkType::Email, .. }) => return,
        Kind::Element(tag @ (Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })) => (
            dest_url.to_string(),
            Flat::of(&node.children).excerpt.text,
            false,
            matches!(tag, Tag::Image { .. }),
        ),
        Kind::Leaf(Event::InlineHtml(tag) | Event::Html(tag)) => {
            if reaches_out(tag) {
                let (place, message) =
                    (inspector.place(node.span.clone()), "this may be fetched from another host");
                inspector.report.warnings.push(Diagnostic::new(
                    Error::Link,
                    place,
                    message,
                    "put a copy beside the essay",
                ));
            }
            let Some(address) = address_in(tag) else { return };
            (tag[address].replace("&amp;", "&"), tag_name(tag), true, tag_name(tag) == "img")
        }
        _ => return,
    };
    let removal =
        inspector.edit(By::Remarks, "take the link away", edits::without_link(inspector.text, node));
    inspector.gathered.links.push(Link {
        address,
        words,
        is_html,
        is_image,
        place: inspector.place(node.span.clone()),
        removal,
    });
}
