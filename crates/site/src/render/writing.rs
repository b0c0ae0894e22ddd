//! Theorems, equation numbers, references and the list of works cited, as HTML.

use crate::gate::{Content, Label, Pieces};
use upstar_figures::escape;

/// ` id="…"` for the item at `at`, if it has an anchor.
pub(super) fn id(content: &Content, at: usize) -> String {
    content.anchors.get(&at).map_or(String::new(), |anchor| format!(" id=\"{}\"", escape(anchor)))
}

/// An empty element for each label on a line of the display at `at`.
pub(super) fn line_anchors(content: &Content, at: usize) -> String {
    let lines = content.targets.iter().filter(|(_, target)| target.is_line && target.items.start == at);
    lines.map(|(anchor, _)| format!("<span id=\"{}\"></span>", escape(anchor))).collect()
}

/// What the page says of a range: how far its claims were checked, and no more.
pub(super) fn range(label: &Label) -> String {
    let say = |range| {
        format!(
            "<span class=\"range\">Checked for <code>{range}</code>. That check is a test, not a proof.</span>"
        )
    };
    label.range.as_deref().map(escape).map_or(String::new(), say)
}

pub(super) fn block(content: &Content, at: usize, title: &str, body: &str) -> String {
    let Some(label) = content.labels.get(&at) else { return body.to_string() };
    let number = label.number.map_or(String::new(), |number| format!("&nbsp;{number}"));
    let head = match (label.kind, title.trim()) {
        ("", title) => title.to_string(),
        (kind, "") => format!("<strong>{kind}{number}.</strong> "),
        (kind, title) => format!("<strong>{kind}{number}</strong> ({title}). "),
    };
    let body = body
        .strip_prefix("<p>")
        .map_or_else(|| format!("<p>{head}</p>{body}"), |rest| format!("<p>{head}{rest}"));
    format!(
        "<div class=\"block {}\"{}>{body}{}</div>\n",
        label.kind.to_lowercase(),
        id(content, at),
        range(label)
    )
}

pub(super) fn reference(pieces: &Pieces, may_link: bool) -> String {
    let piece =
        |(words, target): &(String, Option<(String, String)>)| match target.as_ref().filter(|_| may_link) {
            Some((address, preview)) => {
                format!("<a href=\"{}\" title=\"{}\">{}</a>", escape(address), escape(preview), escape(words))
            }
            None => escape(words),
        };
    pieces.iter().map(piece).collect()
}

pub(super) fn works(content: &Content, has_heading: bool) -> String {
    let mut works: Vec<_> = content.cited.iter().collect();
    works.sort_by_key(|(_, work)| (&work.surnames, &work.year));
    let mut list = String::new();
    for (key, work) in works {
        let [key, authors, year, title, details] =
            [key, &work.authors, &work.year, &work.title, &work.details].map(|text| escape(text));
        let title = work
            .address
            .as_ref()
            .map_or(title.clone(), |address| format!("<a href=\"{}\">{title}</a>", escape(address)));
        // The details stand as a sentence of their own.
        let details = details.strip_prefix("volume").map_or(details.clone(), |rest| format!("Volume{rest}"));
        let stop = if details.is_empty() { "" } else { "." };
        list +=
            &format!("<li id=\"ref-{key}\">{authors} ({year}). <cite>{title}</cite>. {details}{stop}</li>\n");
    }
    if list.is_empty() {
        list
    } else {
        let heading = if has_heading { "" } else { "<h2>References</h2>" };
        format!("<section class=\"works\">{heading}<ul>\n{list}</ul></section>\n")
    }
}
