//! Verdicts, and what is said when one is not `holds`.

use std::ops::Range;
use upstar_solver::{Error, ParseError};

pub type Span = Range<usize>;
pub type Result<T> = std::result::Result<T, Box<Fault>>;

const REPORT_IT: &str = "this is a fault in Upstar, not in the essay: please report it";

/// What became of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The solver agrees.
    Holds,
    /// The solver disagrees.
    False,
    /// It has no answer.
    Undefined,
    /// Its answer lies past a limit.
    OverBudget,
    /// The gate cannot tell what it says.
    Unreadable,
    /// It is cited, not checked.
    Exempt,
}

/// Something that stops the build.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The kind of fault.
    pub verdict: Verdict,
    /// Where it is in the text that was read; `None` for all of it.
    pub span: Option<Span>,
    /// What is wrong, in one line.
    pub message: String,
    /// What the solver found instead.
    pub found: Option<String>,
    /// Reasons that a reader can follow.
    pub notes: Vec<String>,
    /// What to type.
    pub hint: Option<String>,
    /// The words that could be marked as a remark, if the fault is only that the gate cannot check them.
    pub remark: Option<Span>,
    /// Other words for some that stand in the text.
    pub wordings: Vec<Wording>,
    /// Whether it only follows from a fault that has been reported already.
    pub is_echo: bool,
}

/// Words that an author could put in the place of others.
#[derive(Clone, Debug)]
pub enum Wording {
    /// Words that are true.
    True(Span, String),
    /// The same words as a paraphrase of one of their readings: that reading in plain words, and its expression.
    Reading(Span, String, String),
}

impl Fault {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Box<Fault> {
        let (span, found, notes, hint, remark, wordings, is_echo) = Default::default();
        Box::new(Fault {
            verdict,
            span,
            message: message.into(),
            found,
            notes,
            hint,
            remark,
            wordings,
            is_echo,
        })
    }

    pub fn undefined(message: impl Into<String>) -> Box<Fault> {
        Fault::new(Verdict::Undefined, message)
    }

    pub fn unreadable(message: impl Into<String>) -> Box<Fault> {
        Fault::new(Verdict::Unreadable, message)
    }

    pub fn past_limit(message: impl Into<String>) -> Box<Fault> {
        Fault::new(Verdict::OverBudget, message)
    }

    /// A fault in Upstar itself, which two of its computations have exposed.
    pub fn ours(message: impl Into<String>) -> Box<Fault> {
        Fault::undefined(message).hint(REPORT_IT)
    }

    pub fn is_ours(&self) -> bool {
        self.hint.as_deref() == Some(REPORT_IT)
    }

    pub fn hint(mut self: Box<Self>, hint: impl Into<String>) -> Box<Fault> {
        self.hint = Some(hint.into());
        self
    }

    pub fn note(mut self: Box<Self>, note: impl Into<String>) -> Box<Fault> {
        self.notes.push(note.into());
        self
    }

    /// Offers to make a remark of `span`, unless the gate has read the words and found them wanting.
    pub fn or_remark(mut self: Box<Self>, span: &Span) -> Box<Fault> {
        self.remark = (self.verdict == Verdict::Unreadable).then(|| span.clone());
        self
    }

    /// Places the fault at `span`, wherever it was.
    pub fn at(mut self: Box<Self>, span: &Span) -> Box<Fault> {
        self.span = Some(span.clone());
        self
    }

    /// Places the fault at `span` if it has no place yet.
    pub fn within(self: Box<Self>, span: &Span) -> Box<Fault> {
        if self.span.is_none() { self.at(span) } else { self }
    }

    /// Moves a fault in the text at `part` to its place in the whole.
    pub fn inside(self: Box<Self>, part: &Span) -> Box<Fault> {
        let moved = self.span.as_ref().map(|span| part.start + span.start..part.start + span.end);
        self.at(&moved.unwrap_or(part.clone()))
    }
}

impl From<Error> for Box<Fault> {
    fn from(error: Error) -> Box<Fault> {
        let fault = Fault::new(
            if error.is_limit() { Verdict::OverBudget } else { Verdict::Undefined },
            error.to_string(),
        );
        match error {
            Error::Work => {
                fault.hint("allow N times as much with `--budget N`, or `budget: N` in the front matter")
            }
            Error::Memory => fault.hint("allow more with `--memory`, as in `--memory 8G`"),
            _ => fault,
        }
    }
}

impl From<ParseError> for Box<Fault> {
    fn from(error: ParseError) -> Box<Fault> {
        let verdict = if error.is_limit() { Verdict::OverBudget } else { Verdict::Unreadable };
        let mut fault = Fault::new(verdict, error.message).at(&error.span);
        fault.hint = error.hint;
        fault
    }
}
