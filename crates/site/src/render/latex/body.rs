//! An essay's tree as LaTeX.

use super::{
    sheet::{STRUCK, Sheet},
    text::{self, guarded, key, optional, prose},
};
use crate::gate::{Inline, Node};
use pulldown_cmark::{Event, Tag};
use std::collections::HashMap;
use upstar_claims::Basis;
use upstar_document::{
    Kind, Label, Span,
    html::{address_in, tag_name},
};

/// Characters of code that fit a line, in the smallest type.
const LINE: usize = 100;

/// The HTML tags that have a command.
const TAGS: [(&str, &str); 8] = [
    ("b strong summary dt", "textbf"),
    ("i em cite dfn var", "emph"),
    ("sub", "textsubscript"),
    ("sup", "textsuperscript"),
    ("code kbd samp", "texttt"),
    ("u ins", "underline"),
    ("s del strike", "struck"),
    ("small", "textnormal"),
];

pub(super) struct Writer<'a> {
    pub sheet: Sheet<'a>,
    /// Each claim's words, for the ledger.
    pub said: Vec<String>,
    pub is_numbered: bool,
    /// The level of the outermost headings.
    top: usize,
    /// Whether this is inside a command's argument, where there can be no paragraph, display or footnote.
    pub is_in_line: bool,
    /// Footnotes' numbers by name, and those whose text must wait for the end of a caption, a table or a heading.
    numbers: HashMap<&'a str, usize>,
    waiting: Vec<&'a [Node]>,
    /// The text of each footnote, which may belong to a later reference than the first.
    texts: HashMap<&'a str, &'a [Node]>,
    /// The lists that are open, and how many of them are numbered.
    depth: [usize; 2],
}

impl<'a> Writer<'a> {
    pub fn new(sheet: Sheet<'a>) -> Writer<'a> {
        let essay = sheet.view.essay;
        let level = |node: &Node| {
            if let Some(Tag::Heading { level, .. }) = node.tag() { Some(*level as usize) } else { None }
        };
        let top = essay.content.body().children.iter().filter_map(level).min().unwrap_or(1);
        let is_numbered = essay.front.style.unwrap_or(essay.common.style) == upstar_document::Style::Numbered;
        let (said, (is_in_line, numbers, waiting, depth)) =
            (vec![String::new(); essay.report.claims.len()], Default::default());
        let text = |node: &'a Node| match &node.kind {
            Kind::Note(name) if !node.children.is_empty() => Some((name.as_str(), &node.children[..])),
            _ => None,
        };
        let texts = essay.content.root.walk().filter_map(text).collect();
        Writer { sheet, said, is_numbered, top, is_in_line, numbers, waiting, texts, depth }
    }

    pub fn all(&mut self, nodes: &'a [Node]) -> String {
        let (mut out, mut open) = (String::new(), Vec::new());
        for node in nodes {
            let tex = match &node.kind {
                _ if !self.sheet.view.shows(node.span.start) => continue,
                Kind::Leaf(Event::InlineHtml(tag)) => self.tag(tag, &node.span, &mut open),
                _ => self.one(node),
            };
            if self.is_in_line && !node.is_inline() {
                out = format!("{} {}", out.trim_end(), tex.trim());
            } else if out.ends_with("\n\n")
                && ["\\[", "\\begin{equation", "\\begin{align"].iter().any(|own| tex.starts_with(own))
            {
                // A display belongs to the paragraph that leads to it.
                out = format!("{}\n{}\n\n", out.trim_end(), tex.trim());
            } else if !node.is_inline() && !tex.is_empty() {
                out = format!(
                    "{}{}\n\n{}\n\n",
                    out.trim_end(),
                    "}".repeat(std::mem::take(&mut open).len()),
                    tex.trim()
                );
            } else if tex.starts_with('\n') {
                out = out.trim_end_matches([' ', '\n']).to_string() + &tex;
            } else {
                out += if "$<>-".chars().any(|c| out.ends_with(c) && tex.starts_with(c)) { "{}" } else { "" };
                out += if out.ends_with('\n') { tex.trim_start() } else { &tex };
            }
        }
        out + &"}".repeat(open.len())
    }

    /// `nodes` as a command's argument.
    pub fn line(&mut self, nodes: &'a [Node]) -> String {
        let was = std::mem::replace(&mut self.is_in_line, true);
        let tex = self.all(nodes);
        self.is_in_line = was;
        tex.trim().into()
    }

    /// The text of the footnotes that have waited.
    pub fn notes(&mut self) -> String {
        let mut out = String::new();
        while !self.is_in_line && !self.waiting.is_empty() {
            let note = self.waiting.remove(0);
            out += &format!("\n\\stepcounter{{footnote}}\\footnotetext{{{}}}", self.line(note));
        }
        out
    }

    fn one(&mut self, node: &'a Node) -> String {
        let (children, label) = (&node.children[..], node.label.as_deref());
        let tex = match &node.kind {
            Kind::Element(tag) => self.element(node, tag),
            Kind::Leaf(Event::Text(words)) => {
                node.found.marks.iter().for_each(|(span, claim)| {
                    self.said[*claim] += &prose(words.get(span.clone()).unwrap_or_default())
                });
                return prose(words);
            }
            Kind::Leaf(Event::SoftBreak) => "\n".into(),
            Kind::Leaf(Event::HardBreak) => self.line_break(),
            Kind::Leaf(Event::Rule) if !self.is_in_line => {
                "\\begin{center}\\rule{0.3\\linewidth}{0.4pt}\\end{center}".into()
            }
            Kind::Leaf(Event::TaskListMarker(is_done)) => {
                if *is_done { "$\\boxtimes$ " } else { "$\\square$ " }.into()
            }
            Kind::Leaf(Event::Html(pre)) => {
                let words =
                    String::from_iter(pre.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)));
                self.listing(&upstar_document::mathml::unescaped(&words))
            }
            Kind::Leaf(_) | Kind::Attributes(_) => String::new(),
            Kind::Part | Kind::Caption => self.all(children),
            Kind::Fence(_) if node.found.is_hidden => String::new(),
            Kind::Fence(fence) => self.listing(&fence.body.text),
            Kind::Figure(_) => {
                node.found.drawing.as_ref().map(|drawing| self.figure(node, drawing)).unwrap_or_default()
            }
            Kind::Claim(_) => {
                let words = self.all(children);
                node.found.marks.iter().for_each(|(_, claim)| self.said[*claim].clear());
                let is_denied = |claim: usize| {
                    self.sheet.view.number(claim).is_some()
                        && self.sheet.view.essay.report.claims[claim].basis == Basis::Denied
                };
                if node.found.marks.iter().any(|own| is_denied(own.1)) && !words.contains("\n\\") {
                    self.sheet.struck(&words)
                } else {
                    words
                }
            }
            Kind::Block => self.block(children, label),
            Kind::Note(name) => self.note(name),
            Kind::Citation => self.citation(children),
            Kind::Reference(own) => self.reference(own),
            Kind::Formula(own) if own.is_display && !self.is_in_line => {
                let said = self.sheet.inline(own);
                node.found.marks.iter().for_each(|(_, claim)| self.said[*claim] += &said);
                return self.sheet.display(own, label);
            }
            Kind::Formula(own) => self.sheet.inline(own) + &self::label(label),
            Kind::Code(code) => match node.found.inline.as_deref() {
                Some(inline) => self.computed(inline, &node.span),
                None => format!("\\texttt{{{}}}", text::code(&code.text, false)),
            },
        };
        node.found.marks.iter().for_each(|(_, claim)| self.said[*claim] += &tex);
        tex
    }

    fn line_break(&self) -> String {
        if self.is_in_line { " " } else { "\\leavevmode\\newline\n" }.into()
    }

    pub fn computed(&mut self, inline: &Inline, span: &Span) -> String {
        match inline {
            Inline::Text(words) => prose(words),
            Inline::Math(_, tex) => format!("${}$", self.sheet.tex(tex)),
            Inline::Miniature(panel, _) => self.sheet.miniature(panel, span),
        }
    }

    fn element(&mut self, node: &'a Node, tag: &Tag) -> String {
        let (children, label) = (&node.children[..], node.label.as_deref());
        match tag {
            Tag::Emphasis => format!("\\emph{{{}}}", self.all(children)),
            Tag::Strong => format!("\\textbf{{{}}}", self.all(children)),
            Tag::Strikethrough => {
                let words = self.line(children);
                self.sheet.struck(&words)
            }
            Tag::Link { dest_url, link_type, .. } => {
                let mail = if *link_type == pulldown_cmark::LinkType::Email { "mailto:" } else { "" };
                self.link(&format!("{mail}{dest_url}"), children)
            }
            Tag::Image { dest_url, .. } => self.image(dest_url, &node.span),
            Tag::Table(alignments) => self.typed_table(node, alignments),
            _ if self.is_in_line => self.all(children) + &self::label(label),
            Tag::Heading { level, .. } => {
                let depth = (*level as usize).saturating_sub(self.top).min(3);
                let is_starred = self.sheet.view.essay.front.numbers_sections
                    && depth < 3
                    && label.is_none_or(|own| own.number.is_none());
                let command = ["section", "subsection", "subsubsection", "paragraph"][depth];
                let (star, words) = (if is_starred { "*" } else { "" }, self.line(children));
                format!("\\{command}{star}{{{words}}}{}{}", self::label(label), self.notes())
            }
            Tag::BlockQuote(kind) => {
                let head = kind.map_or(String::new(), |kind| format!("\\textbf{{{kind:?}.}} "));
                self.nested(node, false, |own| environment("quote", "", &(head + own.all(children).trim())))
            }
            Tag::List(start) => self.nested(node, start.is_some(), |own| {
                let letters = label
                    .and_then(|own| own.letters)
                    .map_or(String::new(), |letters| format!("[({letters})]"));
                let counter = ["", "i", "ii", "iii", "iv"][own.depth[1]];
                let start = start
                    .filter(|&start| start != 1)
                    .map(|start| format!("\\setcounter{{enum{counter}}}{{{}}}\n", start as i64 - 1));
                let items =
                    children.iter().map(|item| format!("\\item {}\n", guarded(&own.all(&item.children))));
                let items = String::from_iter(start.into_iter().chain(items));
                environment(
                    if matches!(tag, Tag::List(None)) { "itemize" } else { "enumerate" },
                    &letters,
                    &items,
                )
            }),
            _ => self.all(children).trim().to_string() + &self.notes(),
        }
    }

    fn nested(&mut self, node: &Node, is_numbered: bool, write: impl FnOnce(&mut Self) -> String) -> String {
        let old = self.depth;
        if old[0] == 4 {
            return self.sheet.refuse(
                &node.span,
                "LaTeX cannot nest lists and quotations more than four deep",
                "",
            );
        }
        self.depth = [old[0] + 1, old[1] + usize::from(is_numbered)];
        let tex = write(self);
        self.depth = old;
        tex
    }

    fn block(&mut self, children: &'a [Node], label: Option<&Label>) -> String {
        let (title, body) = children.split_at(usize::from(children.first().is_some_and(Node::is_heading)));
        let title = title.first().map(|heading| {
            self.line(&heading.children)
                + &self::label(heading.label.as_deref().filter(|own| !own.span.is_empty()))
        });
        let (kind, body) = (label.map_or("", |own| own.kind).to_lowercase(), self.all(body) + &self.notes());
        let is_starred =
            ["remark", "solution"].contains(&kind.as_str()) && label.is_some_and(|own| own.number.is_none());
        let title = match title {
            title if kind.is_empty() || self.is_in_line => {
                return format!("{} {body}{}", title.unwrap_or_default(), self::label(label));
            }
            Some(title) if kind == "proof" => optional(&format!("Proof ({title})")),
            title => title.map(|own| optional(&own)).unwrap_or_default(),
        };
        // A list or a figure would take the line of the block's name.
        let lead = if body.trim_start().starts_with("\\begin{") && kind != "abstract" {
            "\\leavevmode\n"
        } else {
            ""
        };
        environment(
            &(kind + if is_starred { "*" } else { "" }),
            &(title + &self::label(label)),
            &format!("{lead}{}", body.trim()),
        )
    }

    fn listing(&mut self, code: &str) -> String {
        let lines = code.trim_end_matches('\n').split('\n').map(|line| {
            Vec::from_iter(Vec::from_iter(line.chars()).chunks(LINE).map(String::from_iter)).join("\n")
        });
        let code = &Vec::from_iter(lines).join("\n");
        let tex = match code.is_ascii() && !code.contains("\\end{verbatim}") && !code.contains('\t') {
            _ if self.is_in_line => return format!("\\texttt{{{}}}", text::code(code, false)),
            true => format!("\\begin{{verbatim}}\n{code}\n\\end{{verbatim}}"),
            false => format!("\\begin{{alltt}}\n{}\n\\end{{alltt}}", text::code(code, true)),
        };
        match code.lines().map(|line| line.chars().count()).max().unwrap_or(0) {
            ..=72 => tex,
            73..=90 => format!("{{\\footnotesize\n{tex}\n}}"),
            _ => format!("{{\\scriptsize\n{tex}\n}}"),
        }
    }

    fn note(&mut self, name: &'a str) -> String {
        let (next, children) = (self.numbers.len() + 1, self.texts.get(name).copied().unwrap_or_default());
        let number = *self.numbers.entry(name).or_insert(next);
        if number == next && !self.is_in_line && self.waiting.is_empty() {
            return format!("\\footnote{{{}}}", self.line(children));
        }
        self.waiting.extend((number == next).then_some(children));
        format!("\\textsuperscript{{{number}}}")
    }

    /// A tag of HTML. `open` are those whose commands have not been closed.
    fn tag(&mut self, tag: &str, span: &Span, open: &mut Vec<String>) -> String {
        let name = tag_name(tag);
        let command = TAGS.iter().find(|own| own.0.split(' ').any(|own| own == name)).map(|own| own.1);
        match (name.as_str(), command) {
            (_, Some(_)) if tag.starts_with("</") => {
                "}".repeat(open.iter().rposition(|own| *own == name).map_or(0, |at| open.drain(at..).count()))
            }
            (_, Some(command)) => {
                if command == "struck" {
                    self.sheet.need(STRUCK);
                }
                open.push(name);
                format!("\\{command}{{")
            }
            ("img", _) => address_in(tag)
                .map(|own| self.image(&tag[own].replace("&amp;", "&"), span))
                .unwrap_or_default(),
            ("br", _) => self.line_break(),
            ("tr" | "li" | "p" | "dd", _) if tag.starts_with("</") => self.line_break(),
            ("td" | "th", _) if tag.starts_with("</") => "\\quad ".into(),
            _ => String::new(),
        }
    }
}

pub(super) fn label(label: Option<&Label>) -> String {
    label
        .and_then(|own| own.anchor.as_ref())
        .map_or(String::new(), |anchor| format!("\\label{{{}}}", key(anchor)))
}

fn environment(name: &str, options: &str, body: &str) -> String {
    format!("\\begin{{{name}}}{options}\n{}\n\\end{{{name}}}", guarded(body))
}
