//! Where the parser finds code and tables.

use super::html::tag_name;
use crate::excerpt::Span;
use pulldown_cmark::{Event, Options, Parser, Tag};

pub(super) const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_SMART_PUNCTUATION)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

#[derive(Default)]
pub(super) struct Layout {
    code: Vec<Span>,
    tables: Vec<Span>,
}

impl Layout {
    pub fn of(text: &str) -> Layout {
        let mut layout = Layout::default();
        for (event, span) in Parser::new_ext(text, OPTIONS).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(_)) => layout.code.push(span),
                Event::Start(Tag::HtmlBlock) if tag_name(&text[span.clone()]) == "pre" => {
                    layout.code.push(span)
                }
                Event::Start(Tag::Table(_)) => layout.tables.push(span),
                _ => {}
            }
        }
        layout
    }

    /// The first block of code that starts at `at` or later.
    pub fn code_from(&self, at: usize) -> Option<&Span> {
        self.code.get(self.code.partition_point(|block| block.start < at))
    }

    pub fn is_in_table(&self, at: usize) -> bool {
        self.tables
            .get(self.tables.partition_point(|table| table.end <= at))
            .is_some_and(|table| table.contains(&at))
    }

    /// A block that only one of the two has.
    pub fn first_difference(&self, other: &Layout) -> Option<Span> {
        let differing = |[a, b]: [&Vec<Span>; 2]| {
            (0..a.len().max(b.len()))
                .find(|&at| a.get(at) != b.get(at))
                .and_then(|at| a.get(at).or(b.get(at)).cloned())
        };
        differing([&self.code, &other.code]).or_else(|| differing([&self.tables, &other.tables]))
    }
}
