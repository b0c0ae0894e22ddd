//! The edits that an essay's errors offer.

use super::essay::{Inspector, end_of};
use crate::{
    By, Diagnostic, Edit, Kind,
    markdown::{Changes, Item, Node, escaped},
    source::Span,
};
use pulldown_cmark::{Event, Tag};
use std::ops::Range;
use upstar_claims::Wording;

impl Inspector<'_> {
    /// An edit to the essay. One to the title or the description writes its whole line anew, in quotes.
    pub fn edit(&self, by: By, title: impl Into<String>, changes: Changes) -> Edit {
        let start = changes.first().map_or(0, |(span, _)| span.start);
        let Some(borrowed) = self.borrowed.iter().find(|borrowed| borrowed.holds(start)) else {
            return Edit::new(by, title, self.source, changes);
        };
        let (value, mut text) = (&borrowed.value, self.text[borrowed.value.clone()].to_string());
        for (span, new) in changes.iter().rev() {
            text.replace_range(span.start - value.start..span.end - value.start, new);
        }
        let line = self.front.line(borrowed.key, serde_json::Value::from(text));
        Edit::new(by, title, self.source, [(borrowed.line.clone(), line)])
    }

    /// Refuses the item at `at`, which is a spelling that its author may have meant as plain text.
    pub fn refuse_spelling(&mut self, kind: Kind, at: usize, message: String, hint: &str) -> &mut Diagnostic {
        let span = self.items[at].span.clone();
        let edit = self.edit(By::Remarks, "keep it as text", escaped(self.text, &span));
        let fault = self.error(kind, span, message, hint);
        fault.offer(edit);
        fault
    }

    /// The edit that makes a remark of the words at `span`, which are among the inline items of `run`.
    pub fn remark(&self, run: Range<usize>, span: Span) -> Edit {
        let link = run
            .clone()
            .find(|&at| matches!(self.items[at].node, Node::Claim(_)) && self.items[at].span == span);
        let changes = match link {
            Some(at) => {
                vec![(self.items[end_of(self.items, at) - 2].span.end..span.end, "](?remark)".into())]
            }
            None => in_link(self.text, &self.items[run], span, "remark"),
        };
        self.edit(By::Remarks, "mark it as a remark", changes)
    }

    /// The edit for a `wording` of some of the inline items of `run`. `locate` gives the place of its words.
    pub fn reworded(&self, run: Range<usize>, wording: &Wording, locate: impl Fn(&Span) -> Span) -> Edit {
        let items = &self.items[run];
        match wording {
            Wording::True(span, text) => {
                // A formula or a code span goes whole, and words that are only a part of some other markup stay.
                let (span, leaves) =
                    (locate(span), |item: &&Item| matches!(item.node, Node::Math(..) | Node::Code(_)));
                let span = widened(&Vec::from_iter(items.iter().filter(leaves).cloned()), span);
                let is_cut = |item: &Item| {
                    reached(item, &span) && (item.span.start < span.start) != (span.end < item.span.end)
                };
                let is_whole = !items
                    .iter()
                    .any(|item| is_cut(item) && !matches!(item.node, Node::Markdown(Event::Text(_))));
                self.edit(
                    By::Author,
                    format!("write `{text}`"),
                    Vec::from_iter(is_whole.then(|| (span.clone(), text.clone()))),
                )
            }
            Wording::Reading(span, said, check) => self.edit(
                By::Author,
                format!("claim only this: {said}"),
                in_link(self.text, items, locate(span), &format!(" '{check}'")),
            ),
        }
    }

    /// The edit that leaves only the words of the link at `at`. Its address stays in the file, and leads nowhere.
    pub fn without_link(&self, at: usize) -> Edit {
        let (Item { node, span }, last) =
            (&self.items[at], &self.items[end_of(self.items, at).max(at + 2) - 2]);
        let changes = match node {
            Node::Markdown(Event::Start(Tag::Link { dest_url, .. })) if last.span.end < span.end => {
                vec![
                    (span.start..span.start + 1, String::new()),
                    (last.span.end..span.end, format!("<!-- {dest_url} -->")),
                ]
            }
            Node::Markdown(Event::InlineHtml(tag)) => {
                let key = if tag.starts_with("<img") { "src" } else { "href" };
                let typed = self.text[span.clone()].to_ascii_lowercase();
                let mut places = typed.match_indices(key).map(|(at, _)| at);
                let is_key = |&at: &usize| {
                    typed[..at].ends_with(char::is_whitespace)
                        && typed[at + key.len()..].trim_start().starts_with('=')
                };
                Vec::from_iter(
                    places.find(is_key).map(|at| (span.start + at..span.start + at, "data-".into())),
                )
            }
            _ => Vec::new(),
        };
        self.edit(By::Remarks, "take the link away", changes)
    }
}

fn reached(item: &Item, span: &Span) -> bool {
    item.span.start < span.end && span.start < item.span.end
}

/// `span` with all of any emphasis, link, code or formula that it cuts into.
fn widened(items: &[Item], mut span: Span) -> Span {
    let given = span.clone();
    for item in items
        .iter()
        .filter(|item| reached(item, &given) && !matches!(item.node, Node::Markdown(Event::Text(_))))
    {
        span = span.start.min(item.span.start)..span.end.max(item.span.end);
    }
    span
}

/// Makes the words at `span` those of a link to `?target`.
pub(super) fn in_link(text: &str, items: &[Item], span: Span, target: &str) -> Changes {
    let mut span = widened(items, span);
    // Quotation marks are no words, and the backslash of an escape is no part of its text.
    span.start = text[..span.start].trim_end_matches(['\\', '"', '\'', '“', '‘']).len();
    span.end = text.len() - text[span.end..].trim_start_matches(['"', '\'', '”', '’']).len();
    // A bracket with no partner would end the remark, or take its end.
    let (mut changes, mut open) = (vec![(span.start..span.start, "[".to_string())], Vec::new());
    for item in items.iter().filter(|item| reached(item, &span)) {
        if item.is_bracket(text, "[") {
            open.push(item);
        } else if item.is_bracket(text, "]") && open.pop().is_none() {
            changes.push((item.span.clone(), "&#93;".into()));
        }
    }
    changes.extend(open.into_iter().map(|item| (item.span.clone(), "&#91;".into())));
    changes.push((span.end..span.end, format!("](?{target})")));
    changes
}
