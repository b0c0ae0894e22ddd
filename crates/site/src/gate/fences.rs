//! Fences: boards, `let`, `rules` and `figure`.

use super::{
    edits::in_link,
    essay::{Inspector, is_inline},
};
use crate::{
    By, Diagnostic, Kind,
    markdown::{Changes, Excerpt, Item, Node},
    source::Span,
};
use pulldown_cmark::{Event, Tag};
use upstar_claims::{Checker, Fault, Figure, nearest};

const FLAGS: [&str; 2] = ["coordinates", "components"];

/// Languages whose names happen to be a slip away from one of ours.
const LANGUAGES: [&str; 10] = ["vim", "coq", "sol", "lex", "cl", "net", "nix", "cql", "yml", "sort"];

/// A faulty fence of one of these kinds can only be a slip. One of any other may be a block of code, as it is
/// in format 1, so `upstar fix --remarks` makes it one.
const NEVER_CODE: &str = "clobber clobber_cycle clobber_graph col cutcake domineering end_nim hackenbush nim snort toads_and_frogs let figure";

pub(super) fn define_all(inspector: &mut Inspector) {
    let built_in = Checker::rulesets().chain(["let", "figure"]).map(String::from);
    let (mut count, mut kinds) =
        (0, Vec::from_iter(built_in.chain(inspector.checker.calculator.own_rulesets())));
    let is_warm = inspector.is_warm();
    // Rules come first, so that a board may stand above the rules that it is played by.
    for item in inspector.items {
        let Node::Fence(info, body) = &item.node else { continue };
        if let ["rules", names @ ..] = &info.text.split_whitespace().collect::<Vec<_>>()[..] {
            let known = inspector.report.errors.len();
            kinds.extend(names.first().map(|name| name.to_string()));
            define(inspector, info, body);
            offer_as_code(inspector, info, known);
        }
    }
    for (index, item) in inspector.items.iter().enumerate() {
        let Node::Fence(info, body) = &item.node else { continue };
        let mut words = info.text.split_whitespace();
        let (kind, rest) = (words.next().unwrap_or_default(), words.collect::<Vec<_>>());
        let (flags, names): (Vec<&str>, Vec<&str>) =
            rest.iter().partition(|word| FLAGS.contains(word) && kind != "figure");
        let whole = info.locate(&(0..info.text.len()));
        if !kinds.iter().any(|known| known == kind) {
            if kind != "rules" {
                unknown(inspector, index, info, &kinds);
            }
            continue;
        }
        let known = inspector.report.errors.len();
        if names.len() > usize::from(kind != "let") {
            inspector.error(
                Kind::Markup,
                whole,
                "this fence has too many words on its first line",
                "a board or figure may have one name; its contents go on the lines below",
            );
        }
        let figure = match kind {
            "let" => {
                define(inspector, info, body);
                inspector.content.figures.insert(index, None);
                continue;
            }
            _ if let Some(Some(known)) =
                inspector.notes.as_ref().and_then(|notes| notes.figures.get(count)) =>
            {
                Ok(known.clone())
            }
            "figure" => inspector.checker.calculator.figure(&body.text),
            ruleset => inspector.checker.calculator.board(ruleset, &body.text, &flags),
        };
        let figure: Option<Figure> = figure
            .map_err(|fault| inspector.fault(*fault, if body.text.trim().is_empty() { info } else { body }))
            .ok();
        if let Some(Err(fault)) = names
            .first()
            .filter(|_| !is_warm)
            .map(|name| inspector.checker.calculator.name(name, figure.as_ref()))
        {
            inspector.fault(*fault, info);
        }
        if !NEVER_CODE.split(' ').any(|other| other == kind) {
            offer_as_code(inspector, info, known);
        }
        if let Some(changes) = unstaggered(body).filter(|_| kind != "figure") {
            let edit = inspector.edit(By::Remarks, "start every row in the same column", changes);
            let hint = "start every row in the same column, and write `#` for a square that is not there";
            let span = body.locate(&(0..body.text.trim_end().len()));
            inspector
                .error(Kind::Markup, span, "the rows of this board are indented unequally", hint)
                .offer(edit);
        }
        let left_out = figure.iter().flat_map(|figure| &figure.play).flat_map(|table| table.left_out());
        if let modes @ [_, ..] = &left_out.collect::<Vec<_>>()[..] {
            let message = format!("this board is too large for a reader to {}", modes.join(" or "));
            let hint = "it can still be played against the computer; `both_sides: false` in `playable` asks for no more";
            let place = inspector.place(body.locate(&(0..body.text.trim_end().len())));
            inspector.report.warnings.push(Diagnostic::new(Kind::OverBudget, place, message, hint));
        }
        if let Some(notes) = inspector.notes.as_mut().filter(|_| !is_warm) {
            notes.figures.push(figure.clone());
        }
        count += 1;
        let anchor = names.first().map_or(format!("figure-{count}"), |name| format!("fig-{name}"));
        inspector.content.drawn.extend(
            inspector.checker.calculator.take_drawn().into_iter().map(|drawn| (drawn, anchor.clone())),
        );
        inspector.content.numbers.insert(anchor.clone(), count);
        inspector.content.anchors.insert(index, anchor);
        inspector.content.figures.insert(index, figure);
    }
}

/// Offers to show the fence as code, in each error since the first `known`.
fn offer_as_code(inspector: &mut Inspector, info: &Excerpt, known: usize) {
    let edit = inspector.edit(By::Remarks, "show it as code", vec![(info.locate(&(0..0)), "text ".into())]);
    inspector.report.errors[known..].iter_mut().for_each(|error| error.offer(edit.clone()));
}

/// An indent is dropped, so a row that was shifted to the right would be drawn in the wrong place. If there is
/// such a row, these changes set the rows as they would be drawn.
fn unstaggered(board: &Excerpt) -> Option<Changes> {
    let (mut indents, mut at) = (Vec::new(), 0);
    for row in board.text.split_inclusive('\n') {
        if !row.trim().is_empty() && row.trim().chars().all(|c| ".xo#".contains(c)) {
            indents.push(at..at + row.len() - row.trim_start().len());
        }
        at += row.len();
    }
    let changes = indents
        .iter()
        .filter(|indent| !indent.is_empty())
        .map(|indent| (board.locate(indent), String::new()));
    indents.iter().any(|indent| indent.len() != indents[0].len()).then(|| changes.collect())
}

/// A fence that is shown as code, though its author may have meant more by it.
fn unknown(inspector: &mut Inspector, index: usize, info: &Excerpt, kinds: &[String]) {
    let kind = info.text.split_whitespace().next().unwrap_or_default();
    let span =
        if kind.is_empty() { inspector.items[index].span.clone() } else { info.locate(&(0..kind.len())) };
    if let Some(meant) = near_miss(kind, kinds) {
        let edit = inspector.edit(By::Fix, format!("write `{meant}`"), vec![(span.clone(), meant.into())]);
        let (message, hint) =
            (format!("there is no fence named `{kind}`"), format!("did you mean `{meant}`?"));
        return inspector.error(Kind::Markup, span, message, hint).offer(edit);
    }
    let changes = quotation_as_remarks(inspector, index + 1);
    if !changes.is_empty() {
        let message = match kind {
            "" => "this fence names no game, so nothing checks the caption under it".to_string(),
            _ => format!("there is no game named `{kind}`, so nothing checks the caption under it"),
        };
        let hint = "name a built-in game, or define yours in a `rules` fence; if this is code, put a paragraph before the quotation";
        let edit = inspector.edit(By::Remarks, "mark the quotation as a remark", changes);
        inspector.error(Kind::Unchecked, span, message, hint).offer(edit);
    }
}

/// The changes that leave only remarks in the quotation at `start`, if one starts there.
fn quotation_as_remarks(inspector: &Inspector, start: usize) -> Changes {
    let Some(Node::Markdown(Event::Start(Tag::BlockQuote(_)))) =
        inspector.items.get(start).map(|item| &item.node)
    else {
        return Vec::new();
    };
    let mut changes = Vec::new();
    for run in inspector.items[start..inspector.end_of(start)].split(|item| !is_inline(item)) {
        let is_shown = |item: &&Item| match &item.node {
            Node::Markdown(Event::Text(text)) => !text.trim().is_empty(),
            node => !matches!(
                node,
                Node::Markdown(Event::SoftBreak | Event::TaskListMarker(_)) | Node::Attributes(_)
            ),
        };
        let (mut marked, mut is_loose) = (0, false);
        for item in run.iter().filter(is_shown) {
            marked = if item.is_remark() { marked.max(item.span.end) } else { marked };
            is_loose |= item.span.end > marked;
        }
        if let (true, Some(first), Some(last)) =
            (is_loose, run.iter().find(is_shown), run.iter().rfind(is_shown))
        {
            changes.extend(in_link(inspector.text, run, first.span.start..last.span.end, "remark"));
        }
    }
    changes
}

fn near_miss<'a>(kind: &str, kinds: &'a [String]) -> Option<&'a str> {
    let (kind, ours) =
        (kind.trim_matches(['{', '}', '.']).to_lowercase(), || kinds.iter().map(String::as_str));
    let shortened = ours()
        .find(|name| kind.len() > 2 && name.starts_with(&kind) || kind.starts_with(&format!("{name}(")));
    nearest(&kind, ours()).or(shortened).filter(|_| !LANGUAGES.contains(&kind.as_str()))
}

fn define(inspector: &mut Inspector, info: &Excerpt, body: &Excerpt) {
    if inspector.is_warm() {
        return;
    }
    for (fault, span) in definitions(&mut inspector.checker, info, body) {
        inspector.report.errors.push(Diagnostic::of(fault, inspector.place(span)));
    }
}

/// Gives `checker` what a `let` or `rules` fence defines, and returns each fault with its place in the file.
pub(super) fn definitions(checker: &mut Checker, info: &Excerpt, body: &Excerpt) -> Vec<(Fault, Span)> {
    let placed = |fault: Box<Fault>, excerpt: &Excerpt| {
        let span = excerpt.locate(&fault.span.clone().unwrap_or(0..excerpt.text.trim_end().len()));
        (!fault.is_echo).then_some((*fault, span))
    };
    match &info.text.split_whitespace().collect::<Vec<_>>()[..] {
        ["let", ..] => statements(body)
            .iter()
            .filter_map(|line| placed(checker.calculator.define(&line.text).err()?, line))
            .collect(),
        ["rules", names @ ..] => Vec::from_iter(
            checker.calculator.define_rules(&names.join(" "), &body.text).err().and_then(|fault| {
                let is_in_body = fault.span.is_some() && !body.text.trim().is_empty();
                placed(fault, if is_in_body { body } else { info })
            }),
        ),
        _ => Vec::new(),
    }
}

/// A definition runs on while a bracket is open or the next line is indented. `#` starts a comment line.
fn statements(body: &Excerpt) -> Vec<Excerpt> {
    let (mut statements, mut at, mut depth): (Vec<Excerpt>, _, _) = (Vec::new(), 0, 0);
    let indent = |line: &str| line.len() - line.trim_start().len();
    for line in body.text.split_inclusive('\n') {
        let excerpt = Excerpt::of(line, body.locate(&(at..at + line.len())));
        at += line.len();
        if line.trim().is_empty() || line.trim_start().starts_with('#') {
            continue;
        }
        let starts_anew = line
            .split_once('=')
            .is_some_and(|(name, _)| indent(line) == 0 && !name.trim().contains([' ', '(']));
        match statements.last_mut() {
            Some(last) if depth > 0 && !starts_anew || indent(line) > indent(&last.text) => {
                last.append(&excerpt);
            }
            _ => {
                statements.push(excerpt);
                depth = 0;
            }
        }
        depth += line.matches(['(', '[', '{']).count() as i64 - line.matches([')', ']', '}']).count() as i64;
    }
    statements
}
