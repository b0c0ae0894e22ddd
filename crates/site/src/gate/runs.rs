//! Checking one run of inline items: a paragraph, a heading or a table cell.

use super::{Inline, essay::Inspector, links::Link};
use crate::{
    By, ClaimRecord, Diagnostic, Kind,
    markdown::{Excerpt, Item, Node, address_in, tag_name},
    math::rows,
    source::Span,
};
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};
use std::ops::Range;
use upstar_claims::{Drawn, Fault, Findings, Inset, Prose, Setting, Shown};
use upstar_figures::{Scene, escape};

/// A run as the reader sees it.
#[derive(Default)]
pub(super) struct Flat {
    pub excerpt: Excerpt,
    insets: Vec<(Span, Inset)>,
    /// Each item that shows something, with its bytes in the text. A claim link has all of its own.
    parts: Vec<(usize, Span)>,
}

impl Flat {
    pub fn prose(&self) -> Prose {
        Prose { text: self.excerpt.text.clone(), insets: self.insets.clone() }
    }

    /// Each item that `whole` reaches, with the bytes of its own text that it covers. It has no part in the
    /// `remarks` that interrupt it.
    fn items_in(&self, whole: &Span, remarks: &[Span]) -> impl Iterator<Item = (usize, Span)> {
        let inner = Vec::from_iter(
            remarks.iter().filter(|remark| whole.start <= remark.start && remark.end <= whole.end),
        );
        let reached = self.parts.iter().filter(move |(_, span)| {
            span.start < whole.end
                && whole.start < span.end
                && !inner.iter().any(|remark| remark.contains(&span.start))
        });
        reached.map(|(index, span)| {
            (*index, whole.start.max(span.start) - span.start..whole.end.min(span.end) - span.start)
        })
    }
}

fn is_computed(code: &str) -> bool {
    code.strip_prefix('=').is_some_and(|rest| rest.starts_with(char::is_whitespace))
}

impl Inspector<'_> {
    pub fn flatten(&self, range: Range<usize>) -> Flat {
        let mut flat = Flat::default();
        // The links that are open. A claim has its item, its parts, where its words start, and its first inset.
        let mut links = Vec::new();
        for index in range {
            let item = &self.items[index];
            let mut say = |text: &str| flat.excerpt.append(&Excerpt::of(text, item.span.clone()));
            let (span, inset) = match &item.node {
                Node::Markdown(Event::Text(text)) => (say(text), None),
                Node::Markdown(Event::SoftBreak | Event::HardBreak) => (say(" "), None),
                Node::Markdown(Event::InlineHtml(tag)) if tag_name(tag) == "br" => (say(" "), None),
                Node::Markdown(Event::InlineHtml(tag))
                    if ["details", "summary"].contains(&tag_name(tag).as_str()) =>
                {
                    (say(". "), None)
                }
                Node::Markdown(Event::InlineHtml(tag)) if is_plain_emphasis(tag) => continue,
                Node::Markdown(
                    Event::InlineHtml(_) | Event::Start(Tag::Strikethrough | Tag::Image { .. }),
                ) => (say("markup"), Some(Inset::Opaque)),
                Node::Math(tex, _) => (flat.excerpt.append(tex), Some(Inset::Math)),
                Node::Code(code) if is_computed(&code.text) => {
                    // The reader sees no `=`.
                    let span = flat.excerpt.append(code);
                    flat.excerpt.text.replace_range(span.start..span.start + 1, " ");
                    (span, Some(Inset::Computed))
                }
                Node::Code(code) => (flat.excerpt.append(code), Some(Inset::Code)),
                // A citation in brackets says nothing, and a reference says what the reader sees.
                Node::Reference(typed) if !typed.starts_with('[') => {
                    let pieces = self.content.references.get(&index).into_iter().flatten();
                    say(&pieces.map(|piece| piece.0.replace('\u{a0}', " ")).collect::<String>());
                    continue;
                }
                Node::Claim(parts) => {
                    links.push(Some((index, parts, flat.excerpt.text.len(), flat.insets.len())));
                    continue;
                }
                Node::Markdown(Event::Start(Tag::Link { .. })) => {
                    links.push(None);
                    continue;
                }
                Node::Markdown(Event::End(TagEnd::Link)) => {
                    let Some((start, parts, from, first)) = links.pop().flatten() else { continue };
                    let (words, inner) = (from..flat.excerpt.text.len(), flat.insets.split_off(first));
                    let [target, title] = parts.each_ref().map(|part| flat.excerpt.append(part));
                    let whole =
                        from..flat.excerpt.append(&Excerpt::of(")", item.span.end - 1..item.span.end)).end;
                    flat.insets.push((whole.clone(), Inset::Link { words, inner, target, title }));
                    flat.parts.push((start, whole));
                    continue;
                }
                _ => continue,
            };
            flat.insets.extend(inset.map(|inset| (span.clone(), inset)));
            flat.parts.push((index, span));
        }
        flat
    }

    /// A caption's paragraphs refer to one another, so a caption of several is never taken from a preview's notes.
    fn judge(&mut self, prose: &Prose, setting: Setting) -> Findings {
        let range = self.cases.as_ref().map(|cases| &cases.text);
        let notes = self.notes.as_ref().filter(|notes| setting == Setting::Body || notes.has_one_run);
        let key = notes.map(|notes| format!("{} {range:?} {setting:?} {prose:?}", notes.shown));
        if let Some(known) =
            notes.filter(|notes| notes.is_warm).and_then(|notes| notes.judged.get(key.as_ref()?))
        {
            return known.clone();
        }
        let findings = match &self.cases {
            Some(cases) => cases.judge(&mut self.checker, prose, setting),
            None => self.checker.judge(prose, setting),
        };
        if let Some((notes, key)) = self.notes.as_mut().zip(key) {
            notes.judged.insert(key, findings.clone());
        }
        findings
    }

    pub fn run(&mut self, range: Range<usize>, setting: Setting) {
        let flat = self.flatten(range.clone());
        let findings = self.judge(&flat.prose(), setting);
        let mut drawn = self.checker.calculator.take_drawn();
        // A claim that is a whole link or code span is placed with its brackets or ticks.
        let whole = |span: &Span| {
            flat.parts.iter().rev().find(|(index, own)| {
                own == span && matches!(self.items[*index].node, Node::Claim(_) | Node::Code(_))
            })
        };
        let locate = |span: &Span| {
            whole(span)
                .map_or_else(|| flat.excerpt.locate(span), |(index, _)| self.items[*index].span.clone())
        };
        let diagnostic = |fault: Fault| {
            let place = self.place(locate(&fault.span.clone().unwrap_or(0..0)));
            let remark = fault.remark.as_ref().map(|span| self.remark(range.clone(), locate(span)));
            let wordings = fault.wordings.iter().map(|wording| self.reworded(range.clone(), wording, locate));
            let edits = Vec::from_iter(wordings.chain(remark));
            edits.into_iter().fold(Diagnostic::of(fault, place), Diagnostic::with)
        };
        let errors: Vec<_> =
            findings.errors.into_iter().filter(|fault| !fault.is_echo).map(diagnostic).collect();
        let unchecked = |fault| Diagnostic { kind: Kind::Unchecked, ..diagnostic(fault) };
        let warnings: Vec<_> = findings.warnings.into_iter().map(unchecked).collect();
        let places: Vec<_> = findings.claims.iter().map(|claim| self.place(locate(&claim.span))).collect();
        self.report.summary.titles += usize::from(findings.title.is_some());
        let title = findings.title.map(|title| Vec::from_iter(flat.items_in(&title, &[])));
        self.content.titles.extend(title);
        self.report.summary.remarks += findings.remarks.len();
        self.report.errors.extend(errors);
        if self.strict { &mut self.report.errors } else { &mut self.report.warnings }.extend(warnings);
        for (claim, place) in findings.claims.into_iter().zip(places) {
            for (index, within) in flat.items_in(&claim.span, &findings.remarks) {
                self.content.marks.entry(index).or_default().push((within, self.report.claims.len()));
            }
            let upstar_claims::Claim { verdict, basis, computed, subject, check, twice, evidence, .. } =
                claim;
            let text = place.text().to_string();
            self.content.evidence.push(evidence);
            self.report.claims.push(ClaimRecord {
                place,
                text,
                verdict,
                computed,
                check,
                confirmed_twice: twice,
                basis,
                subject,
            });
        }
        for (start, shown) in findings.shown {
            let is_code = |(index, span): &&(usize, Span)| {
                span.start == start && matches!(self.items[*index].node, Node::Code(_))
            };
            let Some(index) = flat.parts.iter().find(is_code).map(|part| part.0) else { continue };
            if self.cases.is_some() {
                self.error(
                    Kind::Markup,
                    self.items[index].span.clone(),
                    "a computed value cannot stand for a whole range",
                    "move it out of the block",
                );
            }
            match shown {
                Shown::Text(text) => drop(self.content.inlines.insert(index, Inline::Text(text))),
                Shown::Miniature(panel) => {
                    self.content.miniatures += 1;
                    let anchor = format!("board:{}", self.content.miniatures);
                    let is_here = |drawn: &mut Drawn| {
                        drawn
                            .panel
                            .boards
                            .iter()
                            .map(|b| &b.picture)
                            .eq(panel.boards.iter().map(|b| &b.picture))
                    };
                    self.content
                        .drawn
                        .extend(drawn.extract_if(.., is_here).map(|drawn| (drawn, anchor.clone())));
                    self.content.anchors.insert(index, anchor);
                    self.content.inlines.insert(index, Inline::Miniature(panel));
                }
                Shown::Tex(tex) => self.typeset(index, &tex, false),
            }
        }
        self.content.drawn.extend(drawn.into_iter().map(|drawn| (drawn, "main".to_string())));
        range.for_each(|index| self.inline_item(index, setting));
    }

    fn typeset(&mut self, index: usize, tex: &str, display: bool) {
        if tex.lines().last().is_some_and(|line| line.replace("\\%", "").contains('%')) && !display {
            self.refuse_percent(index);
        }
        let mark = |mark: &Option<String>| {
            let Some(mark) = mark else { return "".into() };
            let as_typed = |_| format!("<mtext>({})</mtext>", escape(mark)).into();
            self.typesetter.typeset(&format!("\\text{{({mark})}}"), false).unwrap_or_else(as_typed)
        };
        let typeset =
            self.typesetter.typeset(tex, display).map(|mathml| match self.content.line_marks.get(&index) {
                Some(marks) => rows::marked(&mathml, &Vec::from_iter(marks.iter().map(mark))).into(),
                None => mathml,
            });
        match typeset {
            Ok(mathml) => drop(self.content.inlines.insert(index, Inline::Math(mathml))),
            Err(why) => self.cannot_typeset(index, &why),
        }
    }

    /// Refuses the inline formula at `index`, whose last line has a `%`.
    fn refuse_percent(&mut self, index: usize) {
        let Item { node: Node::Math(tex, _), span } = &self.items[index] else { return };
        let inside = tex.locate(&(0..tex.text.len()));
        let last = self.text[inside.clone()].rsplit('\n').next().unwrap_or_default();
        let at = inside.end - last.len() + last.replace("\\%", "  ").find('%').unwrap_or(last.len());
        let hidden = &self.text[at..inside.end];
        let mut edits = vec![self.edit(
            if hidden.trim() == "%" { By::Fix } else { By::Author },
            "show the percent sign",
            vec![(at..at, "\\".into())],
        )];
        if hidden.trim() != "%" {
            let end = inside.start + self.text[inside.start..at].trim_end().len();
            let changes =
                vec![(end..inside.end, String::new()), (span.end..span.end, format!("<!-- {hidden} -->"))];
            edits.push(self.edit(By::Remarks, "move the rest into a comment", changes));
        }
        let (message, hint) = ("a `%` hides the rest of this formula", "write `\\%` for a percent sign");
        self.error(Kind::Markup, span.clone(), message, hint).edits = edits;
    }

    fn cannot_typeset(&mut self, index: usize, why: &str) {
        self.error(
            Kind::Markup,
            self.items[index].span.clone(),
            format!("this formula cannot be typeset: {why}"),
            "",
        );
    }

    /// Typesets the formulas in the headings of the table at `index`, if it is one.
    pub fn table_headings(&mut self, index: usize) {
        let Some(Scene::Table { head, .. }) =
            self.content.figures[&index].as_ref().map(|figure| &figure.scene)
        else {
            return;
        };
        let (span, mut headings) = (self.items[index].span.clone(), Vec::new());
        for heading in head.clone() {
            if !heading.contains('$') || heading.matches('$').count() % 2 == 1 {
                headings.push(vec![Inline::Text(heading)]);
                continue;
            }
            let mut pieces = Vec::new();
            for (place, piece) in heading.split('$').enumerate() {
                if place % 2 == 0 {
                    pieces.push(Inline::Text(piece.into()));
                    continue;
                }
                // A heading claims nothing, but a false relation in one stops the build.
                let prose = Prose { text: piece.into(), insets: vec![(0..piece.len(), Inset::Math)] };
                for fault in self.judge(&prose, Setting::Body).errors {
                    self.report.errors.push(Diagnostic::of(fault, self.place(span.clone())));
                }
                match self.typesetter.typeset(piece, false) {
                    Ok(mathml) => pieces.push(Inline::Math(mathml)),
                    Err(why) => self.cannot_typeset(index, &why),
                }
            }
            headings.push(pieces);
        }
        self.content.headings.insert(index, headings);
    }

    fn inline_item(&mut self, index: usize, setting: Setting) {
        let (items, place) = (self.items, || self.place(self.items[index].span.clone()));
        match &items[index].node {
            Node::Math(tex, display) => self.typeset(index, &tex.text, *display),
            Node::Markdown(Event::Start(Tag::Link { link_type: LinkType::Email, .. })) => {}
            Node::Markdown(Event::Start(
                tag @ (Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }),
            )) => {
                let words = self.flatten(index + 1..self.end_of(index) - 1).excerpt.text;
                let link = Link {
                    address: dest_url.to_string(),
                    words,
                    is_html: false,
                    is_image: matches!(tag, Tag::Image { .. }),
                    place: place(),
                    removal: self.without_link(index),
                };
                self.content.links.push(link);
            }
            Node::Markdown(Event::InlineHtml(tag)) => {
                let link = address_in(tag).map(|address| Link {
                    address: tag[address].replace("&amp;", "&"),
                    words: tag_name(tag),
                    is_html: true,
                    is_image: tag_name(tag) == "img",
                    place: place(),
                    removal: self.without_link(index),
                });
                self.content.links.extend(link);
            }
            // A footnote is checked where it is first referred to, and as part of a caption if it is one's.
            Node::Markdown(Event::FootnoteReference(name)) => {
                let Some(start) = self.footnotes.remove(&name.to_lowercase()) else { return };
                let note = start + 1..self.end_of(start) - 1;
                self.content.notes.insert(index, note.clone());
                if self.note_depth == 20 {
                    self.error(
                        Kind::Markup,
                        items[index].span.clone(),
                        "footnotes are nested past the limit of 20",
                        "",
                    );
                    return;
                }
                self.note_depth += 1;
                self.blocks(note, setting);
                self.note_depth -= 1;
            }
            _ => {}
        }
    }
}

/// Whether a tag changes only how its words look.
fn is_plain_emphasis(tag: &str) -> bool {
    ["em", "strong", "b", "i", "u", "mark", "small", "span", "cite", "dfn", "var", "wbr", "p", "figcaption"]
        .contains(&tag_name(tag).as_str())
        && !tag.contains(' ')
}
