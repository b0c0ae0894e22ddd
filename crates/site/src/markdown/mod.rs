//! Markdown as a flat list of items, each with its place in the author's file.

mod html;
mod lines;
mod macros;
mod mask;
mod notes;
mod remarks;
mod traps;
mod writing;

use crate::{By, source::Span};
pub(crate) use html::{address_in, tag_name};
pub(crate) use macros::Macros;
use mask::Masked;
use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};
use writing::Spelling;
pub(crate) use writing::{Attributes, KINDS, escaped, kind_of};

/// A fault that parsing finds.
pub(crate) struct Trap {
    pub span: Span,
    pub message: String,
    pub hint: String,
    /// Who may mend it, what that does, and the new text for stretches of the old.
    pub edit: Option<(By, &'static str, Changes)>,
}

/// New text for stretches of the text that was parsed, in order.
pub(crate) type Changes = Vec<(Span, String)>;

impl Trap {
    fn new(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Trap {
        Trap { span, message: message.into(), hint: hint.into(), edit: None }
    }

    /// A trap for a spelling that its author may have meant as plain text.
    fn or_text(self, text: &str) -> Trap {
        Trap { edit: Some((By::Remarks, "keep it as text", escaped(text, &self.span))), ..self }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub node: Node,
    pub span: Span,
}

impl Item {
    /// Whether this is `bracket` as text, with no escape before it.
    pub fn is_bracket(&self, text: &str, bracket: &str) -> bool {
        matches!(self.node, Node::Markdown(Event::Text(_)))
            && text[self.span.clone()] == *bracket
            && !text[..self.span.start].ends_with('\\')
    }

    pub fn is_remark(&self) -> bool {
        matches!(&self.node, Node::Claim([target, title]) if target.text.trim() == "remark" && title.text.is_empty())
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Markdown(Event<'static>),
    /// TeX, and whether it is displayed.
    Math(Excerpt, bool),
    Code(Excerpt),
    /// The start of a claim link, with its target and title. It ends as any link does.
    Claim([Excerpt; 2]),
    /// A fenced block, with its first line and its contents.
    Fence(Excerpt, Excerpt),
    /// The line that opens a `:::` block, and the one that closes it.
    Block(String),
    BlockEnd,
    /// `{#name}`, after a heading's words or a displayed formula.
    Attributes(String),
    /// A reference, a citation or a bare address, as typed.
    Reference(String),
}

/// Text gathered from one or more stretches of the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Excerpt {
    pub text: String,
    /// Where each stretch starts in `text`, and its bytes in the file.
    stretches: Vec<(usize, Span)>,
}

impl Excerpt {
    pub fn of(text: &str, span: Span) -> Excerpt {
        Excerpt { text: text.to_string(), stretches: vec![(0, span)] }
    }

    pub fn append(&mut self, other: &Excerpt) -> Span {
        let start = self.text.len();
        self.stretches.extend(other.stretches.iter().map(|(at, span)| (start + at, span.clone())));
        self.text += &other.text;
        start..self.text.len()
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

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_SMART_PUNCTUATION)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

/// Parses `text[span]` as blocks, or as one line of inline content.
pub(crate) fn parse(text: &str, span: Span, inline: bool, traps: &mut Vec<Trap>) -> Vec<Item> {
    let masked = mask::mask(text, span.clone(), traps);
    let mut reader = Reader { text, masked: &masked, items: Vec::new(), traps, in_table: false };
    if inline {
        reader.inline(&masked.text, span.start)
    } else {
        reader.blocks(&masked.text, span.start)
    }
    let mut items = remarks::joined(text, html::vetted(reader.items, traps));
    traps::close_blocks(text, &mut items, traps);
    traps::find(text, &masked, &items, traps);
    if !inline {
        notes::lift(text, &mut items);
    }
    items
}

struct Reader<'a> {
    text: &'a str,
    masked: &'a Masked,
    items: Vec<Item>,
    traps: &'a mut Vec<Trap>,
    in_table: bool,
}

impl Reader<'_> {
    /// Reads `masked`, which starts at `offset` of the file.
    fn blocks(&mut self, masked: &str, offset: usize) {
        let mut missing = Vec::new();
        let on_broken = |link: BrokenLink| {
            let follows_word = masked[..link.span.start].ends_with(|c: char| c.is_alphanumeric() || c == ']');
            if link.link_type != LinkType::Shortcut
                && !follows_word
                && !link.reference.starts_with(|c: char| c == '^' || c.is_ascii_digit())
            {
                missing.push((offset + link.span.start..offset + link.span.end, link.reference.to_string()));
            }
            None
        };
        let mut events =
            Parser::new_with_broken_link_callback(masked, OPTIONS, Some(on_broken)).into_offset_iter();
        while let Some((event, at)) = events.next() {
            let span = offset + at.start..offset + at.end;
            let mut contents = || {
                let mut excerpt = Excerpt::default();
                while let Some((Event::Text(line) | Event::Html(line), at)) = events.next() {
                    excerpt.append(&Excerpt::of(&line, offset + at.start..offset + at.end));
                }
                excerpt
            };
            self.hold_to_mask(&event, &span);
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    let info =
                        if let CodeBlockKind::Fenced(info) = kind { info.to_string() } else { String::new() };
                    let start = span.start + self.text[span.clone()].find(&info).unwrap_or(0);
                    let (info, body) = (Excerpt::of(&info, start..start + info.len()), contents());
                    if info.text == "math" {
                        let nodes = [
                            Node::Markdown(Event::Start(Tag::Paragraph)),
                            Node::Math(body, true),
                            Node::Markdown(Event::End(TagEnd::Paragraph)),
                        ];
                        self.items.extend(nodes.map(|node| Item { node, span: span.clone() }));
                    } else {
                        self.items.push(Item { node: Node::Fence(info, body), span });
                    }
                }
                Event::Start(Tag::HtmlBlock) => self.html_block(&contents(), span),
                event => self.event(event, span),
            }
        }
        drop(events);
        for (span, name) in missing {
            self.traps.push(Trap::new(
                span,
                format!("no link is defined as `{name}`"),
                format!("add a line `[{name}]: address`, or write `\\[` for a plain bracket"),
            ));
        }
    }

    /// Code that was masked would be shown wrongly, and a formula that was not could pass unchecked.
    fn hold_to_mask(&mut self, event: &Event, span: &Span) {
        let typed = &self.text[span.clone()];
        let differs = match event {
            Event::Start(Tag::CodeBlock(_)) => self.masked.slice(span) != typed,
            Event::Text(_) | Event::InlineMath(_) | Event::DisplayMath(_) => {
                self.masked.is_in_code(span.start)
            }
            _ => false,
        };
        if differs {
            self.traps.push(Trap::new(
                span.clone(),
                "this could be read as code or as text",
                "put code in a fence, with a blank line before it; start text with no indent",
            ));
        }
    }

    /// Reads `masked` as one paragraph, whatever it starts with, and keeps what is inside it.
    fn inline(&mut self, masked: &str, offset: usize) {
        let (first, line) = (self.items.len(), format!("\u{1} {}", masked.replace('\n', " ")));
        for (event, at) in Parser::new_ext(&line, OPTIONS).into_offset_iter() {
            let span = (offset + at.start).saturating_sub(2).max(offset)
                ..(offset + at.end).saturating_sub(2).max(offset);
            match event {
                Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => {}
                Event::Text(text) if self.items.len() == first && at.start == 0 => {
                    self.event(Event::Text(text.get(2..).unwrap_or_default().into()), span);
                }
                event => self.event(event, span),
            }
        }
    }

    /// The text between a block's tags is read as Markdown, so that nothing in it escapes the gate.
    fn html_block(&mut self, block: &Excerpt, span: Span) {
        let mut flat = " ".repeat(span.len());
        for (_, stretch) in &block.stretches {
            flat.replace_range(
                stretch.start - span.start..stretch.end - span.start,
                self.masked.slice(stretch),
            );
        }
        if let Some(at) =
            flat.find("```").or(flat.find("~~~")).filter(|_| !flat.trim_start().starts_with("<!--"))
        {
            let (message, hint) = (
                "this fence is inside an HTML block, where it is only text",
                "leave a blank line between the tag and the fence",
            );
            self.traps.push(Trap::new(span.start + at..span.start + at + 3, message, hint));
        }
        self.items.push(Item { node: Node::Markdown(Event::Start(Tag::HtmlBlock)), span: span.clone() });
        if tag_name(&block.text) == "pre" {
            self.items.push(Item {
                node: Node::Markdown(Event::Html(self.text[span.clone()].to_string().into())),
                span: span.clone(),
            });
        } else {
            self.inline(&flat, span.start);
        }
        self.items.push(Item { node: Node::Markdown(Event::End(TagEnd::HtmlBlock)), span });
    }

    fn event(&mut self, event: Event, span: Span) {
        let excerpt = |span: &Span| Excerpt::of(&self.text[span.clone()], span.clone());
        let spelling = self.masked.spellings.get(&span.start);
        let typed = || spelling.map_or("", |(_, span)| &self.text[span.clone()]).to_string();
        self.in_table = (self.in_table || matches!(event, Event::Start(Tag::Table(_))))
            && event != Event::End(TagEnd::Table);
        let node = match event {
            Event::Rule if spelling.is_some() && typed().trim_matches(':').is_empty() => Node::BlockEnd,
            Event::Rule if spelling.is_some() => Node::Block(typed()),
            Event::Code(_) if matches!(spelling, Some((Spelling::Attributes, _))) => {
                Node::Attributes(typed())
            }
            Event::Code(_) if spelling.is_some() => Node::Reference(typed()),
            Event::InlineMath(_) | Event::DisplayMath(_) => {
                let tex = self.masked.formulas.get(&span.start).unwrap_or(&span);
                Node::Math(mask::without_quote_marks(self.text, tex), matches!(event, Event::DisplayMath(_)))
            }
            Event::Code(code) => {
                // In a table `\|` is the usual way to write a bar, even in code.
                let (code, written) = (mask::unmasked(&code), &self.text[span.clone()]);
                let code = if self.in_table { code.replace("\\|", "|") } else { code };
                let at = written
                    .find(&code)
                    .map_or(span.clone(), |at| span.start + at..span.start + at + code.len());
                Node::Code(Excerpt::of(&code, at))
            }
            Event::Start(Tag::Link { dest_url, title, .. }) if dest_url.starts_with('?') => {
                match self.masked.claims.get(&span.end) {
                    Some(parts) => {
                        Node::Claim(parts.each_ref().map(|part| mask::without_quote_marks(self.text, part)))
                    }
                    None => Node::Claim(
                        [&dest_url[1..], &title].map(|part| Excerpt::of(&mask::unmasked(part), span.clone())),
                    ),
                }
            }
            Event::Text(text) => Node::Markdown(Event::Text(mask::unmasked(&text).into())),
            Event::InlineHtml(html) if html.len() == span.len() => {
                Node::Markdown(Event::InlineHtml(excerpt(&span).text.into()))
            }
            event => Node::Markdown(event.into_static()),
        };
        self.items.push(Item { node, span });
    }
}
