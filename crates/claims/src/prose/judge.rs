//! From a claim as an expression to its verdict, its evidence, and its error.

use super::{
    findings::{Basis, Claim, Evidence, Findings, Inset, Prose, Setting},
    topic::Topic,
};
use crate::reasons::{self, Speaker, refute, says_nothing};
use upstar_calculator::{
    Evaluator,
    expression::{Expr, Node},
    fault::{Fault, Result, Span, Verdict},
    solver::{HasSolver, Solver, shortened},
};
use upstar_figures::Panel;
use upstar_grammar::{
    english::{Statement, is_mark},
    formula::{Formula, counts::is_bound},
    words::{self, Link, LinkKind, Mark, Sort, Word},
};
use upstar_solver::syntax::Mode;

/// Judges the claims of one run of text, and gathers what it finds.
pub(super) struct Judge<'a> {
    pub evaluator: &'a mut Evaluator,
    pub text: &'a str,
    pub insets: &'a [(Span, Inset)],
    /// Whether the text is in a caption that may be of misère play.
    pub may_be_misere: bool,
    pub out: Findings,
}

/// A claim that is ready to judge.
pub(super) struct Question<'a> {
    pub expr: &'a Expr,
    pub span: Span,
    /// Its words, for the error.
    pub said: String,
    pub basis: Basis,
    /// What it is about, if the grammar wrote its expression.
    pub topic: Option<&'a Topic>,
    /// How the grammar read it, if it did.
    pub statements: Vec<&'a Statement>,
    /// Whether it may be meant in another sense, and so is refused but not called false.
    pub is_loose: bool,
}

/// Whether a claim holds, and whether the referee confirmed that.
#[derive(Clone)]
pub(super) struct Trial {
    pub holds: Result<bool>,
    pub twice: bool,
}

impl Trial {
    pub fn failed(fault: Box<Fault>) -> Trial {
        Trial { holds: Err(fault), twice: false }
    }

    pub fn is_true(&self) -> bool {
        matches!(self.holds, Ok(true))
    }
}

impl HasSolver for Judge<'_> {
    fn solver(&mut self) -> &mut Solver {
        &mut self.evaluator.solver
    }
}

impl<'a> Judge<'a> {
    pub fn new(evaluator: &'a mut Evaluator, prose: &'a Prose) -> Judge<'a> {
        Judge {
            evaluator,
            text: &prose.text,
            insets: &prose.insets,
            may_be_misere: false,
            out: Findings::default(),
        }
    }

    pub fn marks(&self) -> Vec<(Span, Mark)> {
        marks(self.text, self.insets)
    }

    pub fn words(&self) -> Vec<Word> {
        words::read(&self.evaluator.scope, self.text, 0..self.text.len(), &self.marks())
    }

    /// The words at `span`, less the targets of the links among them.
    pub fn said(&self, span: &Span) -> String {
        let (mut said, mut from) = (String::new(), span.start);
        for (whole, inset) in self.insets {
            if let Inset::Link { words, .. } = inset
                && from <= words.end
                && span.start < words.end
                && whole.end <= span.end
            {
                said += &self.text[from..words.end];
                from = whole.end;
            }
        }
        said += &self.text[from..span.end];
        shortened(&said.split_whitespace().collect::<Vec<_>>().join(" "), 100)
    }

    pub fn question<'q>(&self, expr: &'q Expr, span: &Span, topic: Option<&'q Topic>) -> Question<'q> {
        Question {
            expr,
            span: span.clone(),
            said: self.said(span),
            basis: Basis::Words,
            topic,
            statements: Vec::new(),
            is_loose: false,
        }
    }

    /// Runs `task` with the names that `topic` gives.
    pub fn about<T>(&mut self, topic: Option<&Topic>, task: impl FnOnce(&mut Evaluator) -> T) -> T {
        let given = topic.into_iter().flat_map(|topic| &topic.given);
        self.evaluator.locals =
            given.map(|(name, subject)| ((*name).into(), subject.object.clone())).collect();
        let result = task(self.evaluator);
        self.evaluator.locals.clear();
        result
    }

    /// Evaluates `expr`, as part of the claim that has been begun.
    pub fn try_claim(&mut self, expr: &Expr, topic: Option<&Topic>) -> Trial {
        let holds = self.about(topic, |evaluator| evaluator.holds(expr));
        Trial { holds, twice: self.evaluator.solver.opinion.confirms() }
    }

    pub fn judge(&mut self, question: Question) {
        let trial = self.try_claim(question.expr, question.topic);
        self.record(question, trial);
    }

    /// `expr` as an expression that needs no essay round it; `None` if that is too long.
    pub fn source(&self, expr: &Expr, topic: Option<&Topic>) -> Option<String> {
        let given = topic.into_iter().flat_map(|topic| &topic.given);
        let sources = given.map(|(name, given)| (name.to_string(), given.source.clone())).collect();
        self.evaluator.scope.source(expr, sources).map(|source| source.0)
    }

    /// `statements` in plain words. The positions that stand in them join those that are `named`.
    pub fn reading(
        &mut self,
        topic: Option<&Topic>,
        statements: &[&Statement],
        named: &mut Vec<(String, Panel)>,
    ) -> String {
        let typed = Node::Logic(
            true,
            statements.iter().map(|own| own.typed.clone()).filter(|own| !says_nothing(own)).collect(),
        );
        let play = if statements.iter().any(|own| own.is_misere) { "under misère play, " } else { "" };
        play.to_string() + &self.say(topic, &typed.unplaced(), named)
    }

    pub fn say(&mut self, topic: Option<&Topic>, expr: &Expr, named: &mut Vec<(String, Panel)>) -> String {
        let about = topic.map(Topic::about).unwrap_or_default();
        self.about(topic, |evaluator| Speaker::new(evaluator, about, named).say(expr))
    }

    pub fn record(&mut self, question: Question, Trial { holds, twice }: Trial) {
        let Question { expr, span, said, basis, topic, statements, is_loose } = question;
        let (about, mut named) = (topic.map(Topic::about).unwrap_or_default(), Vec::new());
        let reading = if statements.is_empty() {
            self.say(topic, expr, &mut named)
        } else {
            self.reading(topic, &statements, &mut named)
        };
        let is_named = !statements.iter().any(|own| own.has_unknown());
        let read_as =
            topic.filter(|_| is_named).map(|_| format!("it was read as: {}", shortened(&reading, 600)));
        let check = self.source(expr, topic);
        let subject = topic.and_then(|topic| Some(topic.subject()?.source.clone()?.0));
        let mut evidence = Evidence { reading: Some(reading), named, ..Evidence::default() };
        let truth = holds
            .as_ref()
            .ok()
            .filter(|_| topic.is_some())
            .and_then(|&holds| self.about(topic, |e| reasons::what_is_true(e, about, expr, holds)));
        let (computed, fault) = match holds {
            Ok(true) => {
                let subject = topic.and_then(Topic::subject).map(|subject| &subject.object);
                // What a description takes for granted is checked too, and may be all that is said.
                let whole = Node::Logic(
                    true,
                    statements
                        .iter()
                        .map(|own| own.expr.clone())
                        .filter(|own| own != expr && !own.has(&is_mark))
                        .chain([expr.clone()])
                        .collect(),
                )
                .unplaced();
                let reasons =
                    self.about(topic, |evaluator| reasons::support(evaluator, about, &whole, subject));
                (evidence.reasons, evidence.pictures) = (reasons.notes, reasons.pictures);
                evidence.named.extend(reasons.named);
                (truth.or(Some((basis != Basis::Denied).to_string())), None)
            }
            Ok(false) => {
                let refutation = self.about(topic, |evaluator| refute(evaluator, about, expr));
                let mut fault = match is_loose {
                    true => Fault::unreadable(format!("`{said}` is not true as the gate reads it")),
                    false => Fault::new(Verdict::False, format!("`{said}` is false")),
                }
                .at(&span);
                fault.hint = match (&truth, &refutation.found) {
                    (Some(truth), _) if truth.contains(' ') && !truth.ends_with(']') => {
                        Some(format!("what is true is `{truth}`"))
                    }
                    (_, Some(found)) if topic.is_none() && basis == Basis::Words => {
                        let truth = if found.starts_with("both") {
                            found.clone()
                        } else {
                            format!("what is true is `{found}`")
                        };
                        Some(format!("{truth}; to show a relation as false, write `[…](?false)`"))
                    }
                    _ => is_loose.then(|| "if you meant something else, say it in other words".into()),
                };
                fault.found = truth.or(refutation.found);
                fault.notes = read_as.into_iter().chain(refutation.notes).collect();
                let mut arrows = ["↑", "↓", "\\uparrow", "\\downarrow"]
                    .into_iter()
                    .flat_map(|arrow| said.match_indices(arrow));
                if arrows.any(|(at, _)| said[..at].trim_end().ends_with(|c: char| c.is_ascii_digit())) {
                    fault.notes.push(
                        "a number beside an arrow is added to it: 2↑ is 2 + ↑, and two ups are `2·↑`".into(),
                    );
                }
                (fault.found.clone().or(Some("false".into())), Some(fault))
            }
            // The grammar's own expressions have no place in the author's text.
            Err(fault) => match read_as {
                Some(_) if !fault.notes.is_empty() && fault.span.is_none() => (None, Some(fault.at(&span))),
                Some(read_as) => (None, Some(fault.at(&span).note(read_as))),
                None if topic.is_some() => (None, Some(fault.at(&span))),
                None => (None, Some(fault.within(&span))),
            },
        };
        let verdict = fault.as_ref().map_or(Verdict::Holds, |fault| fault.verdict);
        let twice = twice && fault.is_none();
        self.out.claims.push(Claim { span, verdict, basis, computed, subject, check, twice, evidence });
        self.out.errors.extend(fault.map(|fault| *fault));
    }

    /// Records a claim that could not be judged.
    pub fn refuse(&mut self, span: &Span, fault: Box<Fault>) {
        self.out.claims.push(Claim::unchecked(span, fault.verdict, Basis::Words));
        self.out.errors.push(*fault.within(span));
    }

    pub fn is_paraphrase(&self, span: &Span) -> bool {
        self.out.claims.iter().any(|claim| claim.span == *span && claim.basis == Basis::Paraphrase)
    }

    /// Judges the formulas among `words`, and in a caption those in its remarks, unless a clause has taken them.
    pub fn formulas(&mut self, words: &[Word], setting: Setting, is_read: &dyn Fn(&Span) -> bool) {
        for word in words {
            match &word.sort {
                // It is only the end of a formula, as in "mex{0, 1} = 2".
                Sort::Formula(_, Mode::Plain)
                    if self.text[..word.span.start].ends_with(char::is_alphabetic) => {}
                Sort::Formula(formula, _)
                    if formula.has_family
                        && (setting == Setting::Quoted || !self.has_one_quick_answer(formula)) => {}
                Sort::Formula(formula, mode)
                    if (*mode == Mode::Tex || setting == Setting::Caption) && !is_read(&word.span) =>
                {
                    self.formula(formula, &word.span)
                }
                Sort::Link(link, inner) if link.kind == LinkKind::Remark && setting == Setting::Caption => {
                    self.formulas(inner, setting, is_read)
                }
                _ => {}
            }
        }
    }

    /// Whether each relation in `formula` has one meaning, and an answer within a sentence's share of the budget.
    fn has_one_quick_answer(&mut self, formula: &Formula) -> bool {
        let work = self.evaluator.solver.budget / 100;
        let mut is_answered = |claim: &Expr| {
            // An impartial game may be set equal to its nim-value.
            let has_count = claim.operands().iter().any(|side| side.node.as_integer() > Some(0));
            let is_impartial = |own: &mut Evaluator, side: &Expr| {
                own.holds(&Node::builtin("is_impartial", [side.clone()]).unplaced()).unwrap_or(false)
            };
            self.evaluator.aside(work, |own| {
                own.holds(claim).is_ok()
                    && !(has_count && claim.operands().into_iter().any(|side| is_impartial(own, side)))
            })
        };
        formula.pairs.iter().all(|pair| pair.claim.as_ref().is_ok_and(&mut is_answered))
    }

    pub fn is_remark(&self, span: &Span) -> bool {
        self.out.remarks.iter().any(|remark| remark.contains(&span.start))
    }

    /// A false relation always stops the build, but a true one counts only if the whole formula was read.
    /// One that the gate cannot read may stand in a remark.
    pub fn formula(&mut self, formula: &Formula, whole: &Span) {
        for pair in &formula.pairs {
            self.evaluator.solver.begin();
            let expr = match &pair.claim {
                Ok(expr) => expr,
                Err(_) if self.is_remark(whole) => continue,
                Err(error) => {
                    return self.refuse(&pair.span, Box::<Fault>::from(error.clone()).or_remark(whole));
                }
            };
            let mut trial = self.try_claim(expr, None);
            match &trial.holds {
                Ok(true) if !formula.is_whole || is_bound(&self.evaluator.scope.variables, expr) => {}
                Err(_) if pair.is_ordinary => {}
                Err(fault) if fault.verdict == Verdict::Unreadable && self.is_remark(whole) => {}
                _ => {
                    trial.holds = trial.holds.map_err(|fault| fault.or_remark(whole));
                    self.record(self.question(expr, &pair.span, None), trial)
                }
            }
        }
    }

    /// The findings, in the order of the text.
    pub fn finish(mut self) -> Findings {
        self.out.claims.sort_by_key(|claim| claim.span.start);
        self.out
    }
}

pub(super) fn marks(text: &str, insets: &[(Span, Inset)]) -> Vec<(Span, Mark)> {
    let mark = |inset: &Inset| match inset {
        Inset::Math => Mark::Math,
        Inset::Code => Mark::Code,
        Inset::Computed => Mark::Computed,
        Inset::Opaque => Mark::Opaque,
        Inset::Link { words, inner, target, title } => {
            let kind = match (text[target.clone()].trim(), text[title.clone()].trim()) {
                ("cited", _) => LinkKind::Cited,
                ("false", "") => LinkKind::Denial,
                ("remark", "") => LinkKind::Remark,
                (_, "") => LinkKind::Subject,
                _ => LinkKind::Paraphrase,
            };
            Mark::Link(Link {
                kind,
                words: words.clone(),
                inner: marks(text, inner),
                target: target.clone(),
                title: title.clone(),
            })
        }
    };
    insets.iter().map(|(span, inset)| (span.clone(), mark(inset))).collect()
}
