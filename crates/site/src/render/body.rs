//! An essay's items as HTML.

use super::{
    Heading, Rendered, figure,
    ledger::{self, SHORT, Said},
    writing,
};
use crate::{
    addresses::href,
    gate::{Content, Essay, Inline, Site, end_of, reference},
    markdown::{Node, address_in},
    math,
    source::Span,
};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Tag, TagEnd};
use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};
use upstar_claims::Basis;
use upstar_figures::escape;

pub(super) struct Writer<'a> {
    site: &'a Site,
    pub essay: &'a Essay,
    pub page: &'a str,
    pub out: Rendered,
    /// Each claim's words, for the ledger.
    said: Vec<Said>,
    /// Whether this is the caption of a board to play, and the claims that have been in one.
    pub is_in_puzzle: bool,
    spoilers: HashSet<usize>,
    /// Footnotes' numbers by name, and those waiting to be written after the current block.
    numbers: HashMap<String, usize>,
    waiting: Vec<(usize, Range<usize>)>,
    /// Inside a link or a summary, where a claim cannot be a link too.
    link_depth: usize,
    /// How far to lower headings, so that the title alone is of the first level.
    demotion: usize,
}

pub(super) fn render(site: &Site, essay: &Essay, page: &str) -> Rendered {
    let content = &essay.content;
    let is_top = |index: usize| {
        matches!(
            content.items[index].node,
            Node::Markdown(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }))
        )
    };
    let (said, demotion) =
        (vec![Said::default(); essay.report.claims.len()], content.body.clone().any(is_top).into());
    let mut writer = Writer {
        site,
        essay,
        page,
        out: Rendered::default(),
        said,
        is_in_puzzle: false,
        spoilers: HashSet::new(),
        numbers: HashMap::new(),
        waiting: Vec::new(),
        link_depth: 0,
        demotion,
    };
    let [title_html, description_html] =
        [&content.title, &content.description].map(|range| writer.html(range.clone()));
    // In the body, so that a site's own templates show it too.
    let notice = if essay.front.draft {
        "<p class=\"draft\" role=\"note\">Draft: not yet published.</p>\n"
    } else {
        ""
    };
    let (mut body, mut at) = (notice.to_string(), content.body.start);
    writer.out.sections.push(Default::default());
    while at < content.body.end {
        let end = writer.block_end(at);
        let block = writer.html(at..end);
        writer.index(at..end);
        let notes = writer.notes();
        let is_whole = !matches!(content.items[at].node, Node::Markdown(Event::Start(Tag::HtmlBlock)));
        body += &if notes.is_empty() || !is_whole {
            block + &notes
        } else {
            format!("<div class=\"noted\"><div>{block}</div>{notes}</div>\n")
        };
        at = end;
    }
    let has_heading = writer.out.sections.last().is_some_and(|[_, heading, words]| {
        words.is_empty() && ["References", "Bibliography"].contains(&heading.as_str())
    });
    body += &writing::works(content, has_heading);
    let name = page.rsplit('/').next().unwrap_or(page).trim_end_matches(".html");
    let [title, description] =
        [&content.title, &content.description].map(|range| content.text(range.clone()));
    let (title, title_html) =
        if title_html.is_empty() { (name.into(), escape(name)) } else { (title, title_html) };
    let thumbnail =
        writer.out.first_board.as_ref().map(|panel| panel.thumbnail([132.0, 96.0]).svg).unwrap_or_default();
    let ledger = ledger::of(essay, writer.said, &writer.spoilers);
    Rendered { title, title_html, description, description_html, body, ledger, thumbnail, ..writer.out }
}

impl<'a> Writer<'a> {
    fn content(&self) -> &'a Content {
        &self.essay.content
    }

    /// The end of the block at `at`, a figure's captions included.
    fn block_end(&self, at: usize) -> usize {
        let mut end = end_of(&self.content().items, at);
        while self.content().captions.contains(&end) {
            end = end_of(&self.content().items, end);
        }
        end
    }

    /// Adds a block to the table of contents and to the words that search reads.
    fn index(&mut self, block: Range<usize>) {
        let (content, at) = (self.content(), block.start);
        let text = content.text(block.clone());
        if let Node::Markdown(Event::Start(Tag::Heading { level, .. })) = self.content().items[at].node {
            let anchor = self.content().anchors[&at].clone();
            self.out.sections.push([anchor.clone(), text.clone(), String::new()]);
            self.out
                .contents
                .extend((level as usize + self.demotion == 2).then_some(Heading { anchor, text }));
        } else if let Some([.., words]) = self.out.sections.last_mut() {
            let notes = content.notes.range(block).map(|(_, note)| content.text(note.clone()));
            words.extend([text].into_iter().chain(notes).map(|text| text + " "));
        }
    }

    fn notes(&mut self) -> String {
        let mut html = String::new();
        while !self.waiting.is_empty() {
            let (number, items) = self.waiting.remove(0);
            html += &format!(
                "<div class=\"note\" id=\"note-{number}\" role=\"note\"><span class=\"note-number\">{number}</span>{}</div>",
                self.html(items)
            );
        }
        if html.is_empty() { html } else { format!("<div class=\"notes\">{html}</div>") }
    }

    pub fn html(&mut self, range: Range<usize>) -> String {
        let (content, mut events, mut at) = (self.content(), Vec::new(), range.start);
        while at < range.end {
            let (mut next, inside) = (at + 1, || at + 1..end_of(&content.items, at) - 1);
            let raw = |html: String| Event::InlineHtml(html.into());
            match &content.items[at].node {
                Node::Fence(info, code) if !content.figures.contains_key(&at) => {
                    let language = info.text.split_whitespace().next().unwrap_or_default().to_string();
                    let mut html = String::new();
                    let block = [
                        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language.into()))),
                        Event::Text(code.text.as_str().into()),
                        Event::End(TagEnd::CodeBlock),
                    ];
                    pulldown_cmark::html::push_html(&mut html, block.into_iter());
                    events.push(raw(html.replacen("<pre>", "<pre tabindex=\"0\">", 1)));
                }
                Node::Fence(..) => {
                    next = self.block_end(at);
                    events.extend(
                        content.figures[&at]
                            .as_ref()
                            .map(|drawn| raw(figure::html(self, drawn, at, at + 1..next))),
                    );
                }
                Node::Claim(_) if content.items[at].is_remark() => {
                    next = inside().end + 1;
                    let words = self.html(inside());
                    events.push(raw(format!(
                        "<span class=\"remark\" title=\"The author’s remark: not checked\">{words}</span>"
                    )));
                }
                Node::Claim(_) => {
                    next = inside().end + 1;
                    self.link_depth += 1;
                    let words = self.html(inside());
                    self.link_depth -= 1;
                    self.claims_at(at).into_iter().for_each(|claim| self.said[claim] = Said::default());
                    events.push(raw(self.marked(at, words)));
                }
                Node::Block(_) => {
                    let (mut body, mut title) = (inside(), String::new());
                    next = body.end + 1;
                    if let Node::Markdown(Event::Start(Tag::Heading { .. })) = content.items[body.start].node
                    {
                        let end = end_of(&content.items, body.start);
                        (title, body.start) = (self.html(body.start + 1..end - 1), end);
                    }
                    events.push(raw(writing::block(content, at, &title, &self.html(body))));
                }
                Node::BlockEnd | Node::Attributes(_) => {}
                Node::Reference(_) => {
                    events.push(raw(writing::reference(&content.references[&at], self.link_depth == 0)))
                }
                Node::Markdown(image @ Event::Start(Tag::Image { .. })) => {
                    next = inside().end;
                    self.markdown(at, image.clone(), &mut events);
                    events.push(Event::Text(content.text(inside()).into()));
                    // Its claims still need their words in the ledger.
                    self.html(inside());
                }
                Node::Math(..) | Node::Code(_) => events.push(raw(self.inline(at))),
                Node::Markdown(Event::Text(text))
                    if content.marks.contains_key(&at) && self.link_depth == 0 =>
                {
                    events.push(raw(self.marked_text(at, text)))
                }
                Node::Markdown(Event::Start(Tag::FootnoteDefinition(_))) => next = inside().end + 1,
                Node::Markdown(Event::Start(Tag::Heading { level, .. })) => {
                    next = inside().end + 1;
                    let (level, anchor, words) = (
                        (*level as usize + self.demotion).min(6),
                        escape(&content.anchors[&at]),
                        self.html(inside()),
                    );
                    let link = format!(
                        "<a class=\"anchor\" href=\"#{anchor}\" aria-label=\"Link to this section\"></a>"
                    );
                    events.push(raw(format!("<h{level} id=\"{anchor}\">{words}{link}</h{level}>\n")));
                }
                Node::Markdown(event) => self.markdown(at, event.clone(), &mut events),
            }
            at = next;
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
        html
    }

    fn markdown(&mut self, at: usize, mut event: Event<'static>, events: &mut Vec<Event<'static>>) {
        let (content, mut after) = (self.content(), None);
        if let Event::InlineHtml(tag) = &mut event
            && let Some(span) = address_in(tag)
        {
            let address = escape(&href(self.page, &tag[span.clone()].replace("&amp;", "&")));
            *tag = format!("{}{address}{}", &tag[..span.start], &tag[span.end..]).into();
        }
        match &mut event {
            Event::Start(Tag::Link { link_type, dest_url, title, .. }) => {
                self.link_depth += 1;
                if end_of(&content.items, at) == at + 2
                    && let Some([words, preview]) = reference(self.site, self.page, dest_url)
                {
                    after = Some(escape(&words).replace('\u{a0}', "&nbsp;"));
                    if title.is_empty() {
                        *title = preview.into();
                    }
                }
                if *link_type != LinkType::Email {
                    *dest_url = href(self.page, dest_url).into();
                }
            }
            Event::End(TagEnd::Link) => self.link_depth -= 1,
            Event::Start(Tag::Image { dest_url, .. }) => *dest_url = href(self.page, dest_url).into(),
            Event::InlineHtml(tag) if ["a", "summary"].contains(&crate::markdown::tag_name(tag).as_str()) => {
                self.link_depth = if tag.starts_with("</") {
                    self.link_depth.saturating_sub(1)
                } else {
                    self.link_depth + 1
                };
            }
            Event::Start(Tag::Table(_)) => {
                events.push(Event::InlineHtml("<div class=\"scroll\" tabindex=\"0\">".into()))
            }
            Event::End(TagEnd::Table) => after = Some("</div>".into()),
            Event::End(TagEnd::HtmlBlock) => after = Some("\n".into()),
            Event::FootnoteReference(name) => {
                let next = self.numbers.len() + 1;
                let number = *self.numbers.entry(name.to_lowercase()).or_insert(next);
                self.waiting.extend(content.notes.get(&at).map(|items| (number, items.clone())));
                event = Event::InlineHtml(format!("<sup class=\"note-ref\"><a href=\"#note-{number}\" aria-label=\"Note {number}\">{number}</a></sup>").into());
            }
            _ => {}
        }
        events.push(event);
        events.extend(after.map(|html| Event::InlineHtml(html.into())));
    }

    fn inline(&mut self, at: usize) -> String {
        let html = match (self.content().inlines.get(&at), &self.content().items[at].node) {
            (Some(Inline::Math(mathml)), Node::Math(_, true)) => {
                let mark = self.mark(at, "", mathml);
                let (id, label) = (writing::id(self.content(), at), self.content().labels.get(&at));
                let number = label
                    .and_then(|label| label.number)
                    .map(|n| format!("<span class=\"equation-number\">({n})</span>"));
                let (number, range) =
                    (number.unwrap_or_default(), label.map(writing::range).unwrap_or_default());
                let lines = writing::line_anchors(self.content(), at);
                return format!(
                    "<span class=\"display\"{id}>{lines}<span class=\"scroll\" tabindex=\"0\">{mathml}</span>{number}{mark}</span>{range}"
                );
            }
            (Some(Inline::Math(mathml)), _) if math::as_text(mathml).chars().count() > SHORT => {
                let focus = if self.link_depth > 0 || self.content().marks.contains_key(&at) {
                    ""
                } else {
                    " tabindex=\"0\""
                };
                return format!("<span class=\"long\"{focus}>{}</span>", self.marked(at, mathml.to_string()));
            }
            (Some(Inline::Math(mathml)), _) => mathml.to_string(),
            (Some(Inline::Text(text)), _) => escape(text),
            (Some(Inline::Miniature(panel)), _) => {
                format!(
                    "<span{}>{}</span>",
                    writing::id(self.content(), at),
                    figure::small(panel, panel.miniature(), "miniature")
                )
            }
            (None, Node::Code(code)) => format!("<code>{}</code>", escape(&code.text)),
            (None, _) => String::new(),
        };
        self.marked(at, html)
    }

    fn claims_at(&self, at: usize) -> Vec<usize> {
        self.content().marks.get(&at).into_iter().flatten().map(|(_, claim)| *claim).collect()
    }

    /// `html` with the mark of the claims that the item at `at` is part of, if any.
    fn marked(&mut self, at: usize, html: String) -> String {
        if self.content().marks.contains_key(&at) { self.mark(at, &html, &html) } else { html }
    }

    fn mark(&mut self, at: usize, html: &str, said: &str) -> String {
        let (claims, content) = (self.claims_at(at), self.content());
        self.mark_claims(&claims, html, said, &content.text(at..end_of(&content.items, at)))
    }

    /// A link to the claims' entries in the ledger, which works with no script.
    fn mark_claims(&mut self, claims: &[usize], html: &str, said: &str, text: &str) -> String {
        let Some(&first) = claims.first() else { return html.to_string() };
        self.spoilers.extend(claims.iter().filter(|_| self.is_in_puzzle));
        for &claim in claims {
            let own = &mut self.said[claim];
            if self.link_depth > 0 {
                *own = Said::default();
            }
            own.html += said;
            own.length += text.chars().count();
        }
        if self.link_depth > 0 {
            return html.to_string();
        }
        let class = match self.essay.report.claims[first].basis {
            Basis::Paraphrase => "claim paraphrase",
            Basis::Cited(_) => "claim cited",
            Basis::Denied => "claim denied",
            Basis::Words | Basis::Computed => "claim",
        };
        let numbers: Vec<String> = claims.iter().map(|claim| (claim + 1).to_string()).collect();
        let others =
            if claims.len() > 1 { format!(" data-claims=\"{}\"", numbers.join(" ")) } else { String::new() };
        let label = match html {
            "" => " aria-label=\"How this was checked\"".to_string(),
            _ if html.starts_with("<math") || html.starts_with("<span") => {
                let denial = if class.ends_with("denied") { ", which is false" } else { "" };
                // A name must hold the words that are seen, and what it has in brackets does not count.
                let has_added = text.matches('(').count() > html.matches('(').count();
                let text = if has_added { text.replace(['(', ')'], " ") } else { text.into() };
                format!(" aria-label=\"{}{denial}\"", escape(text.trim_end()))
            }
            _ => String::new(),
        };
        format!("<a class=\"{class}\" href=\"#claim-{}\"{others}{label}>{html}</a>", first + 1)
    }

    /// Plain text, cut wherever a claim starts or ends.
    fn marked_text(&mut self, at: usize, text: &str) -> String {
        let marks: &[(Span, usize)] = self.content().marks.get(&at).map_or(&[], Vec::as_slice);
        let mut cuts: Vec<usize> =
            marks.iter().flat_map(|(span, _)| [span.start, span.end]).chain([0, text.len()]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let piece = |cut: &[usize]| {
            let claims: Vec<usize> =
                marks.iter().filter(|(span, _)| span.contains(&cut[0])).map(|(_, claim)| *claim).collect();
            let html = escape(&text[cut[0]..cut[1]]);
            if html.trim().is_empty() {
                html
            } else {
                let text = &text[cut[0]..cut[1]];
                let html = if claims.is_empty() { html } else { math::with_games(text) };
                self.mark_claims(
                    &claims,
                    &html,
                    &html,
                    &if html.starts_with("<math") { math::as_text(&html) } else { text.into() },
                )
            }
        };
        cuts.windows(2).map(piece).collect()
    }
}
