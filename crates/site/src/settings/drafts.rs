//! Whatever looks like a way to keep an essay back must do so, or stop the build.

use super::FrontMatter;
use crate::{By, Diagnostic, Edit, Kind, Place, Source, source::Span};
use std::sync::Arc;
use upstar_claims::nearest;

/// The error for an essay that is no draft, though a line says that it is: with another key or value, under
/// another key, or outside the front matter. `is_text` tells the body's words from its code and comments.
pub(crate) fn check_drafts(
    source: &Arc<Source>,
    front: &FrontMatter,
    is_text: impl Fn(&Span) -> bool,
) -> Option<Diagnostic> {
    let mut lines = source.lines_in(0..source.text.len()).filter(|_| !front.draft);
    let (_, line) = lines.find(|(line, span)| {
        !line.starts_with('#')
            && line.split([',', '{', '}']).any(withholds)
            && (span.start < front.body || is_text(span))
    })?;
    let (message, hint) = match line.start < front.body {
        true => (
            "this does not make the essay a draft",
            "write `draft: true` or `published: false`, with no quotes and no indent",
        ),
        false => (
            "this is not in the front matter, so it does not make the essay a draft",
            "front matter opens the file, and stands between two lines `---`",
        ),
    };
    let change =
        front.draft_line.clone().map_or(front.turn_on("draft"), |line| (line, front.line("draft", true)));
    // An essay that says `draft: false` as well says two things.
    let by = if front.draft_line.is_some() { By::Author } else { By::Fix };
    let edit = Edit::new(by, "make the essay a draft", source, [change]);
    Some(Diagnostic::new(Kind::Setting, Place::new(source, line), message, hint).with(edit))
}

/// Whether `entry` is a key and a value that are like `draft: true` or like `published: false`.
fn withholds(entry: &str) -> bool {
    let Some((key, value)) = entry.split_once([':', '=']) else { return false };
    let plain = |text: &str| text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let (key, value) = (plain(key), plain(value.split(" #").next().unwrap_or(value)));
    if key.len() > 20 || key.starts_with("extra.") || key.contains(char::is_whitespace) {
        return false;
    }
    let says =
        |word: &str, others: [&str; 4]| nearest(&value, [word]).is_some() || others.contains(&value.as_str());
    let is_yes = says("true", ["yes", "y", "on", "1"]);
    let is_no = says("false", ["no", "n", "off", "0"]) || ["never", "not yet"].contains(&value.as_str());
    let is_like = |word: &str| key.ends_with(word) || nearest(&key, [word]).is_some() && !key.ends_with("er");
    match (is_like("draft") || key.starts_with("unpublish"), is_like("publish") || is_like("published")) {
        (true, _) => is_yes,
        (_, is_about_publishing) => is_about_publishing && is_no,
    }
}
