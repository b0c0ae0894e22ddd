//! Text that knows its place in the author's file.

/// Some bytes of a text.
pub type Span = std::ops::Range<usize>;

/// Text gathered from one or more stretches of the file.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    /// The text.
    pub text: String,
    /// Where each stretch starts in `text`, and its bytes in the file.
    pub(crate) stretches: Vec<(usize, Span)>,
}

impl Excerpt {
    /// `text`, which stands for `span`.
    pub fn of(text: &str, span: Span) -> Excerpt {
        Excerpt { text: text.to_string(), stretches: vec![(0, span)] }
    }

    /// Adds `other`, and returns where it now is in the text.
    pub fn append(&mut self, other: &Excerpt) -> Span {
        let start = self.text.len();
        self.stretches.extend(other.stretches.iter().map(|(at, span)| (start + at, span.clone())));
        self.text += &other.text;
        start..self.text.len()
    }

    /// The bytes in the file of all the text.
    pub fn span(&self) -> Span {
        self.locate(&(0..self.text.len()))
    }

    /// The bytes in the file of `span` of the text. A stretch that was rewritten counts as a whole.
    pub fn locate(&self, span: &Span) -> Span {
        let place = |offset: usize, is_end: bool| {
            let index = self
                .stretches
                .partition_point(|(start, _)| *start + usize::from(is_end) <= offset)
                .saturating_sub(1);
            let (start, source) = self.stretches.get(index).cloned().unwrap_or_default();
            let length = self.stretches.get(index + 1).map_or(self.text.len(), |next| next.0) - start;
            match length == source.len() {
                true => source.start + (offset - start).min(length),
                false => {
                    if is_end {
                        source.end
                    } else {
                        source.start
                    }
                }
            }
        };
        place(span.start, false)..place(span.end, !span.is_empty())
    }
}
