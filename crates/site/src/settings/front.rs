//! An essay's front matter.

use super::{
    drafts::{is_draft_status, says_draft, withholds},
    keys::{self, Keys, NamedFile},
};
use crate::{By, Diagnostic, Edit, Kind, Place, Source, source::Span};
use serde_json::{Map, Value};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use upstar_document::Style;

/// What an essay's front matter says.
#[derive(Clone, Debug, Default)]
pub(crate) struct FrontMatter {
    /// The title, the description and the abstract, each with the place of its line.
    pub texts: [Option<(String, Span)>; 3],
    pub numbers_sections: bool,
    pub is_black_and_white: Option<bool>,
    pub author: Option<String>,
    /// As typed. The feed uses it if it starts like `2002-02-17`.
    pub date: Option<String>,
    pub ladder: Option<String>,
    pub rung: Option<(u32, Span)>,
    pub draft: bool,
    /// The line that sets `draft`.
    draft_line: Option<Span>,
    /// The line of a key that is like `draft: true` or `published: false`.
    withheld: Option<Span>,
    pub strict: Option<bool>,
    pub budget: Option<f64>,
    /// Whether the essay may take the address of one of the site's own pages.
    pub replaces_page: bool,
    pub extra: Map<String, Value>,
    pub bibliography: Option<NamedFile>,
    pub style: Option<Style>,
    pub ruleset: Option<NamedFile>,
    is_toml: bool,
    /// Where its first key may go, and where the Markdown starts.
    top: usize,
    pub body: usize,
}

impl FrontMatter {
    /// The essay's own bibliography.
    pub fn bibliography_path(&self, essay: &Source) -> Option<(PathBuf, NamedFile)> {
        let named = self.bibliography.as_ref()?;
        Some((Path::new(&essay.name).parent()?.join(&named.path), named.clone()))
    }

    /// The line that gives `key` this `value`, which is JSON.
    pub fn line(&self, key: &str, value: impl std::fmt::Display) -> String {
        format!("{key}{} {value}", if self.is_toml { " =" } else { ":" })
    }

    /// The change that adds `key` and turns it on.
    pub fn turn_on(&self, source: &Source, key: &str) -> (Span, String) {
        let indent = source.text[self.top..self.body].chars().take_while(|&c| c == ' ');
        let line = String::from_iter(indent) + &self.line(key, true);
        (self.top..self.top, if self.body == 0 { format!("---\n{line}\n---\n\n") } else { line + "\n" })
    }

    /// The error for an essay that is no draft, though a line says that it is: with another key or value, under
    /// a table, or outside the front matter. `is_text` tells the body's words from its code and comments.
    pub fn check_draft(&self, source: &Arc<Source>, is_text: impl Fn(&Span) -> bool) -> Option<Diagnostic> {
        let mut lines = source.lines_in(if self.is_toml { 0 } else { self.body }..source.text.len());
        let mut stray =
            || lines.find(|(line, span)| says_draft(line) && (span.start < self.body || is_text(span)));
        let line = self.withheld.clone().or_else(|| stray().map(|(_, span)| span)).filter(|_| !self.draft)?;
        let (message, hint) = match line.start < self.body {
            true => (
                "this does not make the essay a draft",
                "write `draft: true` or `published: false`, with no quotes; or, if the key is only for a template, put `extra.` before it",
            ),
            false => (
                "this is not in the front matter, so it does not make the essay a draft",
                "front matter opens the file, between two lines `---`; if this is only text, set it as code",
            ),
        };
        let change = self
            .draft_line
            .clone()
            .map_or(self.turn_on(source, "draft"), |line| (line, self.line("draft", true)));
        // An essay that says `draft: false` as well says two things.
        let by = if self.draft_line.is_some() { By::Author } else { By::Remarks };
        let edit = Edit::new(by, "make the essay a draft", source, [change]);
        Some(Diagnostic::new(Kind::Setting, Place::new(source, line), message, hint).with(edit))
    }

    pub fn read(source: &Arc<Source>, errors: &mut Vec<Diagnostic>) -> FrontMatter {
        let text = source.text.as_str();
        let start = text.len() - text.trim_start().len();
        let mut lines = text[start..].split_inclusive('\n');
        let (first, second) = (
            lines.next().unwrap_or_default(),
            lines.clone().find(|line| !line.trim().is_empty()).unwrap_or_default(),
        );
        let (fence, top) = (first.trim_end(), start + first.len());
        if fence != "+++" && fence != "---" {
            return FrontMatter::default();
        }
        let mut end = top;
        let close = lines.find(|line| {
            let closes = line.trim_end() == fence || fence == "---" && line.trim_end() == "...";
            end += if closes { 0 } else { line.len() };
            closes
        });
        let is_toml = fence == "+++" || second[second.find([':', '=']).unwrap_or(0)..].starts_with('=');
        // A rule at the top of an essay is not front matter, unless a key follows it or there is a setting below.
        let key = second.split([':', '=']).next().unwrap_or_default().trim();
        let has_key = key.len() < second.trim().len() && !key.contains(' ')
            || key.starts_with(['#', '[']) && text[top..].starts_with(second);
        let has_setting = || {
            let has = |keys: Map<String, Value>| {
                ["title", "draft", "published"].iter().any(|key| keys.contains_key(*key))
            };
            close.is_some() && keys::parse(&text[top..end], is_toml).is_ok_and(has)
        };
        if fence == "---" && !has_key && second.trim_end() != fence && !has_setting() {
            return FrontMatter::default();
        }
        let Some(close) = close else {
            let (place, hint) =
                (Place::new(source, start..start + fence.len()), format!("end it with a line `{fence}`"));
            errors.push(Diagnostic::new(Kind::Setting, place, "this front matter is never closed", hint));
            return FrontMatter::default();
        };
        let mut keys = Keys::parse(source, top..end, is_toml, errors);
        let withheld = keys
            .find(|key, value| withholds(key, value) || is_draft_status(key, value))
            .map(|key| keys.line_of(key));
        let draft_line = keys.peek("draft").map(|_| keys.line_of("draft"));
        // Templates have the abstract too.
        let summary = keys
            .peek("abstract")
            .and_then(Value::as_str)
            .map(|text| (text.to_string(), keys.line_of("abstract")));
        let [title, description] =
            ["title", "description"].map(|key| keys.text(key).map(|text| (text, keys.line_of(key))));
        FrontMatter {
            texts: [title, description, summary],
            numbers_sections: keys.flag("number-sections").unwrap_or(false),
            is_black_and_white: keys.stones(),
            bibliography: keys.file("bibliography"),
            style: keys.citation_style(),
            ruleset: keys.name("ruleset"),
            author: keys.text("author"),
            date: keys.text("date"),
            ladder: keys.text("ladder"),
            rung: keys.take_if("rung", "a whole number", |_| true).map(|rung| (rung, keys.line_of("rung"))),
            draft: keys.flag("draft").unwrap_or(false) || keys.peek("published") == Some(&Value::Bool(false)),
            draft_line,
            withheld,
            strict: keys.flag("strict"),
            budget: keys.take_if("budget", "a number above 0", |&times: &f64| times > 0.0),
            replaces_page: keys.flag("replaces_page").unwrap_or(false),
            extra: keys.rest(),
            is_toml,
            top,
            body: end + close.len(),
        }
    }
}
