//! Checking one essay: its definitions first, then its prose in the order that it is read.

use super::{
    Common, Content,
    bibliography::{self, Work},
    fences, labels,
    links::Link,
    memory::{self, Memory, Notes},
    outline,
    ranges::Cases,
};
use crate::{
    Diagnostic, Kind, Place, Report, Source,
    markdown::{self, Item, Node, Trap},
    math::Typesetter,
    settings::FrontMatter,
    source::Span,
};
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use std::{
    any::Any,
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, OnceLock},
};
use upstar_claims::{Checker, Fault, Limits, Setting};

pub(crate) struct Essay {
    pub source: Arc<Source>,
    pub front: FrontMatter,
    pub content: Content,
    pub report: Report,
    pub common: Common,
    /// Whether it was checked from a [`Memory`].
    pub is_warm: bool,
    /// A place for the renderer to keep its work.
    pub rendered: OnceLock<Box<dyn Any + Send + Sync>>,
}

/// The state of a check in progress.
pub(super) struct Inspector<'a> {
    pub source: &'a Arc<Source>,
    pub front: &'a FrontMatter,
    /// The working text: the file's, and then the title and the description.
    pub text: &'a str,
    pub borrowed: Vec<Borrowed>,
    pub items: &'a [Item],
    pub content: Content,
    pub report: Report,
    pub checker: Checker,
    /// `None` in a build, which keeps nothing.
    pub notes: Option<Notes>,
    pub typesetter: &'a Typesetter,
    pub strict: bool,
    /// The range of the block or equation that is being checked.
    pub cases: Option<Cases>,
    /// Where each footnote that has not been referred to yet is defined.
    pub footnotes: BTreeMap<String, usize>,
    pub note_depth: usize,
}

/// A stretch of the working text that stands for a line of front matter.
pub(super) struct Borrowed {
    pub key: &'static str,
    pub value: Span,
    pub line: Span,
}

impl Borrowed {
    pub fn holds(&self, offset: usize) -> bool {
        (self.value.start..=self.value.end).contains(&offset)
    }
}

impl Essay {
    /// Whether its page can change though its text does not.
    pub(super) fn reads_other_files(&self) -> bool {
        self.front.bibliography.is_some() || self.content.links.iter().any(Link::borrows_words)
    }

    /// `None` for a draft, unless `drafts`. With a `memory`, it uses what fits there and leaves its own.
    pub(super) fn check(
        source: Arc<Source>,
        mut report: Report,
        common: &Common,
        drafts: bool,
        limits: &Limits,
        typesetter: &Typesetter,
        mut memory: Option<&mut Option<Memory>>,
    ) -> Option<Essay> {
        let front = FrontMatter::read(&source, &mut report.errors);
        if front.draft && !drafts {
            return None;
        }
        // The title and description are on the page too, so they are read as Markdown and checked.
        let (mut text, mut borrowed, mut items, mut traps) =
            (source.text.clone(), Vec::new(), Vec::new(), Vec::new());
        let [title, description] =
            [("title", &front.texts[0]), ("description", &front.texts[1])].map(|(key, entry)| {
                let first = items.len();
                if let Some((value, line)) = entry {
                    let start = text.len() + 2;
                    text += &format!("\n\n{}", value.trim().replace(char::is_control, " "));
                    borrowed.push(Borrowed { key, value: start..text.len(), line: line.clone() });
                    items.extend(markdown::parse(&text, start..text.len(), true, &mut traps));
                }
                first..items.len()
            });
        items.extend(markdown::parse(&text, front.body..source.text.len(), false, &mut traps));
        let prelude = common.prelude.as_ref();
        let mut macros = prelude.map(|prelude| prelude.macros.clone()).unwrap_or_default();
        macros.expand_all(&mut items, &mut traps);
        let items = Arc::<[Item]>::from(items);
        let is_text = |line: &Span| {
            let mut words = items.iter().filter(|item| matches!(item.node, Node::Markdown(Event::Text(_))));
            words.any(|item| item.span.contains(&line.start))
        };
        report.errors.extend(front.check_draft(&source, is_text));
        let works = front
            .bibliography_path(&source)
            .or(common.bibliography.clone())
            .map(|(path, named)| bibliography::read(&path, &named, typesetter, &mut report));
        let mut limits = limits.clone();
        limits.work = (limits.work as f64 * front.budget.unwrap_or(1.0)) as u64;
        // The work that a team does varies from run to run, so only an essay allowed long searches gets one.
        if limits.work <= Limits::default().work {
            limits.threads = 1;
        }
        let body = description.end..items.len();
        let content = Content { items: items.clone(), body, title, description, ..Content::default() };
        let definitions = format!("{} {}", limits.work, memory::fences(&items));
        let kept =
            memory.as_mut().and_then(|memory| memory.take()).filter(|kept| kept.definitions == definitions);
        let (checker, notes) = match kept {
            Some(Memory { mut checker, notes, .. }) => {
                checker.rewind();
                (checker, Some(Notes { is_warm: true, shown: String::new(), ..notes }))
            }
            None => {
                let mut checker = Checker::new(limits);
                report.errors.extend(prelude.into_iter().flat_map(|prelude| prelude.define(&mut checker)));
                (checker, memory.is_some().then(Notes::default))
            }
        };
        let mut inspector = Inspector {
            source: &source,
            front: &front,
            text: &text,
            borrowed,
            items: &items,
            content,
            report,
            checker,
            notes,
            typesetter,
            strict: front.strict.unwrap_or(common.strict),
            cases: None,
            footnotes: outline::footnotes(&items),
            note_depth: 0,
        };
        for Trap { span, message, hint, edit } in traps {
            let edit = edit.map(|(by, title, changes)| inspector.edit(by, title, changes));
            inspector.error(Kind::Markup, span, message, hint).edits.extend(edit);
        }
        inspector.inspect(works.as_ref());
        let Inspector { content, report, checker, notes, .. } = inspector;
        let is_warm = notes.as_ref().is_some_and(|notes| notes.is_warm);
        if let Some((memory, notes)) =
            memory.zip(notes).filter(|_| checker.calculator.spent() > memory::WORTH_KEEPING)
        {
            *memory = Some(Memory { checker, notes, definitions });
        }
        Some(Essay {
            source,
            front,
            content,
            report,
            common: common.clone(),
            is_warm,
            rendered: OnceLock::new(),
        })
    }
}

impl Inspector<'_> {
    pub fn place(&self, span: Span) -> Place {
        let borrowed = self.borrowed.iter().find(|borrowed| borrowed.holds(span.start));
        Place::new(self.source, borrowed.map_or(span, |borrowed| borrowed.line.clone()))
    }

    pub fn error(
        &mut self,
        kind: Kind,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> &mut Diagnostic {
        self.report.errors.push_mut(Diagnostic::new(kind, self.place(span), message, hint))
    }

    /// Reports a fault in `excerpt`.
    pub fn fault(&mut self, fault: Fault, excerpt: &markdown::Excerpt) {
        let span = excerpt.locate(&fault.span.clone().unwrap_or(0..excerpt.text.trim_end().len()));
        if !fault.is_echo {
            self.report.errors.push(Diagnostic::of(fault, self.place(span)));
        }
    }

    pub fn is_warm(&self) -> bool {
        self.notes.as_ref().is_some_and(|notes| notes.is_warm)
    }

    /// The index after the end of the block or span that starts at `start`.
    pub fn end_of(&self, start: usize) -> usize {
        end_of(self.items, start)
    }

    fn inspect(&mut self, works: Option<&BTreeMap<String, Work>>) {
        // Names hold throughout the essay, so that a relation is checked even above the board that it names.
        fences::define_all(self);
        labels::number(self);
        outline::name_anchors(self);
        labels::find_targets(self);
        labels::resolve(self, works);
        self.take_heading_as_title();
        for part in [self.content.title.clone(), self.content.description.clone(), self.content.body.clone()]
        {
            self.blocks(part, Setting::Body);
        }
        // A reference to a heading repeats its formulas, which are typeset only now.
        labels::resolve(self, works);
        outline::check_footnotes(self);
        let summary = &mut self.report.summary;
        summary.boards = self.content.drawn.len();
        summary.boards_unaudited =
            self.content.drawn.iter().filter(|(drawn, _)| drawn.all_small.is_none()).count();
        summary.positions = self.checker.calculator.positions_walked();
        self.report.settle();
    }

    fn take_heading_as_title(&mut self) {
        let start = self.content.body.start;
        if let Some(Node::Markdown(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }))) =
            self.items.get(start).map(|item| &item.node)
        {
            let (end, words) = (self.end_of(start), |range: Range<usize>| outline::slug(&self.items[range]));
            if self.content.title.is_empty() || words(self.content.title.clone()) == words(start..end) {
                (self.content.title, self.content.body.start) = (start + 1..end - 1, end);
            }
        }
    }

    /// Checks the prose of `range`, which holds whole blocks.
    pub fn blocks(&mut self, range: Range<usize>, setting: Setting) {
        let mut at = range.start;
        while at < range.end {
            at = match &self.items[at].node {
                Node::Markdown(Event::Start(Tag::FootnoteDefinition(_))) => self.end_of(at),
                Node::Fence(..) if self.content.figures.contains_key(&at) => self.figure(at, range.end),
                Node::Block(_) => {
                    let end = self.end_of(at);
                    self.ranged(at, |inspector| inspector.blocks(at + 1..end - 1, setting));
                    end
                }
                _ if is_inline(&self.items[at]) => {
                    let end =
                        (at..range.end).find(|&index| !is_inline(&self.items[index])).unwrap_or(range.end);
                    // An equation with a range is checked apart from the words round it.
                    let has_range = |index: &usize| {
                        self.content.labels.get(index).is_some_and(|label| label.range.is_some())
                    };
                    let end = (at..end).find(has_range).map_or(end, |index| index.max(at + 1));
                    self.ranged(at, |inspector| inspector.run(at..end, setting));
                    end
                }
                _ => at + 1,
            };
        }
    }

    /// Runs `check` in every case of the range of the item at `at`, or just once if it has none.
    fn ranged(&mut self, at: usize, check: impl FnOnce(&mut Self)) {
        let Some(range) = self.content.labels.get(&at).and_then(|label| label.range.clone()) else {
            return check(self);
        };
        let is_range =
            |index: &usize| matches!(self.items[*index].node, Node::Block(_) | Node::Attributes(_));
        let typed = (at..self.items.len()).find(is_range).unwrap_or(at);
        let before = (self.report.claims.len(), self.report.errors.len());
        if self.cases.is_some() {
            let hint = "give one range both letters, as in `m in 1..3, n in 1..3`";
            self.refuse_spelling(Kind::Markup, typed, "this range is inside another".into(), hint);
            return;
        }
        match Cases::read(&mut self.checker, &range) {
            Ok(cases) => self.cases = Some(cases),
            Err((message, hint)) => {
                self.refuse_spelling(Kind::Unreadable, typed, message, &hint);
                return;
            }
        }
        check(self);
        self.cases = None;
        let holds =
            self.report.claims[before.0..].iter().any(|claim| claim.verdict == upstar_claims::Verdict::Holds);
        if !holds && self.report.errors.len() == before.1 {
            let formulas = self.items[at..self.end_of(at)].iter().filter_map(|item| match &item.node {
                Node::Math(tex, _) => Some(format!("the gate could not read `{}`", tex.text.trim())),
                _ => None,
            });
            let (message, hint) = (
                "nothing here is checked, so the range would test nothing",
                "define the formula's other names in a `let` fence, or link a claim",
            );
            let notes = formulas.filter(|note| note.contains(['=', '<', '>', '\\'])).take(3).collect();
            self.refuse_spelling(Kind::Unchecked, typed, message.into(), hint).notes = notes;
        }
    }

    /// Checks the captions after the fence at `at`, and returns where they end.
    fn figure(&mut self, at: usize, limit: usize) -> usize {
        let starts = |index: usize| match self.items[..limit].get(index).map(|item| &item.node) {
            Some(Node::Markdown(Event::Start(tag))) => Some(tag.to_end()),
            _ => None,
        };
        let (is_drawn, mut next) = (self.content.anchors.contains_key(&at), at + 1);
        self.table_headings(at);
        if is_drawn {
            self.checker.show(self.content.figures[&at].as_ref());
            if let Some(notes) = &mut self.notes {
                let is_plain = |item: &&Item| {
                    is_inline(item) && !matches!(item.node, Node::Markdown(Event::FootnoteReference(_)))
                };
                // The quote and its paragraph open before the run, and close after it.
                let end = at + 5 + self.items.iter().skip(at + 3).take_while(is_plain).count();
                notes.has_one_run =
                    end == end_of(self.items, at + 1) && !matches!(starts(end), Some(TagEnd::BlockQuote(_)));
                notes.shown = self.content.anchors[&at].clone();
            }
        }
        while is_drawn && matches!(starts(next), Some(TagEnd::BlockQuote(_))) {
            self.content.captions.insert(next);
            self.blocks(next..self.end_of(next), Setting::Caption);
            next = self.end_of(next);
        }
        let (first, message, hint) = match starts(next) {
            Some(TagEnd::Paragraph | TagEnd::HtmlBlock) if is_drawn && next == at + 1 => (
                next + 1,
                "this reads like a caption that has lost its `>`, so nothing checks it",
                "start the paragraph with `> `, or link its claims",
            ),
            Some(TagEnd::BlockQuote(_)) => (
                next + 2,
                "this reads like a caption, but a `let` fence draws nothing for it to be about",
                "put it straight after its board or figure",
            ),
            _ => return next,
        };
        let end = (first..limit).find(|&index| !is_inline(&self.items[index])).unwrap_or(limit);
        let flat = self.flatten(first.min(end)..end);
        if let Some(span) = self.checker.reads_as_caption(&flat.prose()) {
            let span = flat.excerpt.locate(&span);
            let edit = self.remark(first..end, span.clone());
            self.error(Kind::Unchecked, span, message, hint).offer(edit);
        }
        next
    }
}

pub(crate) fn end_of(items: &[Item], start: usize) -> usize {
    let mut depth = 0;
    let length = items[start..].iter().position(|item| {
        depth += match item.node {
            Node::Markdown(Event::Start(_)) | Node::Claim(_) | Node::Block(_) => 1,
            Node::Markdown(Event::End(_)) | Node::BlockEnd => -1,
            _ => 0,
        };
        depth <= 0
    });
    length.map_or(items.len(), |length| start + length + 1)
}

pub(super) fn is_inline(item: &Item) -> bool {
    let is_span = |tag: TagEnd| {
        matches!(
            tag,
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
        )
    };
    match &item.node {
        Node::Markdown(Event::Start(tag)) => is_span(tag.to_end()),
        Node::Markdown(Event::End(tag)) => is_span(*tag),
        Node::Markdown(Event::Rule | Event::Html(_)) | Node::Fence(..) | Node::Block(_) | Node::BlockEnd => {
            false
        }
        _ => true,
    }
}
