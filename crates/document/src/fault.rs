//! What is wrong with some markup, and the edits that would mend it.

use crate::excerpt::Span;
use serde::Serialize;

/// A fault, placed in the text that was parsed.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Where it is.
    pub span: Span,
    /// Whether it is in a label, a reference or a citation.
    pub is_link: bool,
    /// What is wrong, in one line.
    pub message: String,
    /// What to type. It may be empty.
    pub hint: String,
    /// The ways to mend it.
    pub edits: Vec<Edit>,
}

/// Who may make an edit, what it does, and its changes.
pub type Edit = (By, &'static str, Changes);

/// New text for stretches of the old, in order.
pub type Changes = Vec<(Span, String)>;

/// Who may make an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum By {
    /// `upstar fix`: it is the only edit, and cannot change what is claimed.
    Fix,
    /// `upstar fix --remarks`: it takes the text as it stands, and leaves it unchecked.
    Remarks,
    /// Only the author can tell whether it is what was meant.
    Author,
}

impl Fault {
    pub(crate) fn new(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault { span, is_link: false, message: message.into(), hint: hint.into(), edits: Vec::new() }
    }

    pub(crate) fn of_link(span: Span, message: String, hint: impl Into<String>) -> Fault {
        Fault { is_link: true, ..Fault::new(span, message, hint) }
    }

    pub(crate) fn with(
        mut self,
        by: By,
        title: &'static str,
        changes: impl IntoIterator<Item = (Span, String)>,
    ) -> Fault {
        self.edits.push((by, title, changes.into_iter().collect()));
        self
    }

    /// For a spelling that its author may have meant as plain text.
    pub(crate) fn or_text(self, text: &str) -> Fault {
        let changes = escaped(text, &self.span);
        self.with(By::Remarks, "keep it as text", changes)
    }
}

/// The escapes that make plain text of the spelling at `span`.
pub fn escaped(text: &str, span: &Span) -> Changes {
    let (typed, start) = (&text[span.clone()], span.start);
    // A backslash before a bracket would open a formula, so those two take a character's number.
    match typed.as_bytes() {
        [b'[', ..] => vec![(start..start + 1, "&#91;".into())],
        [b'\\', b'\\', ..] => vec![(start..start + 2, "&#92;".into())],
        _ => {
            let at = start + typed.len() - typed.trim_start().len();
            vec![(at..at, "\\".into())]
        }
    }
}

/// The hint that names the one of `known` which `word` is a slip away from.
pub(crate) fn did_you_mean<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let word = String::from_iter(word.chars().take(40)).to_lowercase();
    let scored = known.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    scored
        .filter(|(slips, name)| *slips <= (name.len() / 3).min(2))
        .min()
        .map(|(_, name)| format!("did you mean `{name}`?"))
}
