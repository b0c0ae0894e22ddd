//! Claim links: the words are the assertion, and the target is only its subject.

use super::{
    computed,
    findings::{Basis, Claim, Setting},
    judge::{Judge, Question},
    sentences::{Trials, unread},
    topic::Topic,
};
use upstar_calculator::{
    broken,
    expression::{Expr, Node, parse_tokens},
    fault::{Fault, Result, Span, Verdict},
    object::{Object, Subject},
    solver::shortened,
};
use upstar_grammar::{
    english::{self, FIGURE, Reader},
    formula::tokens,
    words::{Link, LinkKind, Sort, Word, folded, span_of},
};
use upstar_solver::syntax::{Mode, Relation};

/// Judges the links and computed values among `words`. `shown` is the figure last shown, unless it had a fault.
pub(super) fn judge_all(judge: &mut Judge, words: &[Word], shown: Option<&Topic>) {
    for word in words {
        match &word.sort {
            Sort::Link(link, inner) => judge_link(judge, &word.span, link, inner, shown),
            Sort::Computed(expr) => computed::judge(judge, expr, &word.span),
            _ => {}
        }
    }
}

fn judge_link(judge: &mut Judge, whole: &Span, link: &Link, words: &[Word], shown: Option<&Topic>) {
    judge_all(judge, words, shown);
    let [said, target, title] =
        [&link.words, &link.target, &link.title].map(|part| judge.text[part.clone()].trim());
    let judged = match link.kind {
        _ if said.is_empty() => {
            Err(Fault::unreadable("this claim has no words")
                .hint("to show a value, write `` `= expression` ``"))
        }
        LinkKind::Remark => {
            judge.out.remarks.push(whole.clone());
            Ok(())
        }
        LinkKind::Cited if title.is_empty() => Err(Fault::unreadable("an exemption needs its reason")
            .hint("as in `[solved in 2002](?cited \"Grossman\")`")),
        LinkKind::Cited => {
            judge.out.claims.push(Claim::unchecked(whole, Verdict::Exempt, Basis::Cited(title.into())));
            Ok(())
        }
        LinkKind::Denial => denial(judge, whole, words),
        LinkKind::Subject => match words {
            [Word { sort: Sort::Formula(formula, _), .. }] if target.is_empty() && formula.is_whole => {
                judge.formula(formula, whole);
                Ok(())
            }
            _ => topic(judge, &link.target, shown).and_then(|mut topic| {
                topic.description.may_be_misere |= judge.may_be_misere || is_near_misere(judge.text, whole);
                assertion(judge, whole, Some(link), words, &topic)
            }),
        },
        LinkKind::Paraphrase if target.is_empty() => {
            judge.formulas(words, Setting::Caption, &|_| false);
            parse_tokens(&tokens(judge.text, &link.title, Mode::Plain)).map_err(Into::into).map(|expr| {
                judge.evaluator.solver.begin();
                judge.judge(Question {
                    span: whole.clone(),
                    basis: Basis::Paraphrase,
                    ..judge.question(&expr, &link.words, None)
                });
            })
        }
        LinkKind::Paraphrase => {
            Err(Fault::unreadable("a claim has a subject or an expression in quotes, never both")
                .at(&link.title)
                .hint("write `[words](?subject)`, or `[words](? 'EXPR')` for a paraphrase"))
        }
    };
    if let Err(fault) = judged {
        judge.refuse(whole, fault);
    }
}

/// `[$↑ = 0$](?false)`
fn denial(judge: &mut Judge, whole: &Span, words: &[Word]) -> Result<()> {
    let formula = match words {
        [Word { sort: Sort::Formula(formula, _), .. }, rest @ ..]
            if formula.is_whole && rest.iter().all(|w| w.is(". , ;")) =>
        {
            formula
        }
        _ => {
            return Err(Fault::unreadable("`(?false)` goes on one closed relation and nothing else")
                .hint("as in `[$\\uparrow = 0$](?false)`"));
        }
    };
    let pairs = formula.pairs.iter().map(|pair| Ok(pair.claim.clone()?)).collect::<Result<Vec<_>>>()?;
    let at = |node| Expr { node, span: words[0].span.clone() };
    let denied = at(Node::Not(Box::new(if let [only] = &pairs[..] {
        only.clone()
    } else {
        at(Node::Logic(true, pairs))
    })));
    judge.evaluator.solver.begin();
    let said = format!("{} is false", judge.said(&words[0].span));
    judge.judge(Question { said, basis: Basis::Denied, ..judge.question(&denied, whole, None) });
    Ok(())
}

pub(super) fn topic(judge: &mut Judge, target: &Span, shown: Option<&Topic>) -> Result<Topic> {
    judge.evaluator.solver.begin();
    let tokens = tokens(judge.text, target, Mode::Plain);
    match shown {
        _ if !tokens.is_empty() => {
            let expr = parse_tokens(&tokens)?;
            let subject = Subject {
                object: judge.evaluator.evaluate(&expr)?,
                source: judge.evaluator.scope.source(&expr, Vec::new()),
            };
            Ok(Topic { origin: Some(expr), ..Topic::of(&mut judge.evaluator.solver, subject) })
        }
        Some(topic) if topic.subject().is_some() => Ok(topic.clone()),
        Some(_) => Err(Fault::unreadable("`(?)` means the game last shown, and there is none")
            .hint("name the subject, as in `(?row)`")),
        None => Err(broken("(?)")),
    }
}

/// Judges `words` as said of `topic`. They are those of a `link`, or of a cell.
pub(super) fn assertion(
    judge: &mut Judge,
    whole: &Span,
    link: Option<&Link>,
    words: &[Word],
    topic: &Topic,
) -> Result<()> {
    let Some(Subject { object, .. }) = topic.subject() else { return Ok(()) };
    let said = link.map_or(whole, |link| &link.words);
    let shown = shortened(&judge.said(said), 60);
    let paraphrase =
        format!("to check your own words, write `[{shown}](? 'EXPR')`; the page marks that as a paraphrase");
    if let Object::Truth(_) = object {
        return Err(Fault::unreadable("the target is a whole claim, but it should be only the subject")
            .hint(paraphrase));
    }
    let mut reader = Reader::new(topic.description.clone(), false);
    if let Some(mut items) = listed(judge.text, said, words, object).or_else(|| reader.values(words)) {
        let at = |node| Expr { node, span: whole.clone() };
        let is_whole_list = items.len() == 1
            && matches!(
                judge.evaluator.evaluate(&items[0]).map_err(|fault| fault.at(whole))?,
                Object::List(..)
            );
        let value = if object.items().is_ok() && !is_whole_list || items.len() != 1 {
            at(Node::List(items))
        } else {
            items.remove(0)
        };
        let expr = at(Node::Chain(vec![at(Node::Constant(FIGURE.into())), value], vec![Relation::Equal]));
        judge.judge(Question { span: whole.clone(), ..judge.question(&expr, said, Some(topic)) });
        judge.formulas(words, Setting::Caption, &|_| false);
        return Ok(());
    }
    let is_counted = |noun: &Word| matches!(noun.sort, Sort::Plain);
    if let ([count @ Word { sort: Sort::Value(_), .. }, nouns @ ..], Object::Number(_)) = (words, object)
        && nouns.iter().all(is_counted)
        && !nouns.iter().any(|word| word.is("for to , and is"))
    {
        return Err(Fault::unreadable("this subject is a count already, so only the number is checked")
            .hint(format!("write `[{}](?…) {}`", judge.said(&count.span), judge.said(&span_of(nouns)))));
    }
    let words = link.map_or(words.into(), |link| {
        reader.words(&judge.evaluator.scope, judge.text, said.clone(), &link.inner)
    });
    let sentences = english::sentences(&words);
    for sentence in &sentences {
        let (span, place) = (span_of(&sentence.words), Some(whole).filter(|_| sentences.len() == 1));
        let fault = match reader.read(sentence) {
            Ok(read) if read.readings[0].is_empty() => {
                Fault::unreadable(format!("`{shown}` does not say what it claims of this subject"))
            }
            Ok(read) => {
                let known = judge.out.errors.len();
                Trials::run(judge, topic, read.readings, true).record(judge, topic, &span, place);
                for fault in &mut judge.out.errors[known..] {
                    fault.remark = (fault.verdict == Verdict::Unreadable).then(|| whole.clone());
                }
                continue;
            }
            Err(stop) => unread(judge, &stop),
        };
        let hint = match &sentence.words[..] {
            [Word { sort: Sort::Move(_), .. }] => {
                format!("say what is claimed of the move: `[Left wins with {shown}](?…)`")
            }
            _ if object.items().is_ok() => {
                format!("of a list, say \"all\", \"each\" or \"none\"; or, {paraphrase}")
            }
            _ => format!(
                "keep only a value, a number, a move or a clause inside the brackets; or, {paraphrase}"
            ),
        };
        return Err(fault.hint(hint).or_remark(whole));
    }
    if sentences.is_empty() { Err(Fault::unreadable("this claim has no words")) } else { Ok(()) }
}

/// Whether the last convention that `text` names near `link`, up to the end of its clause, is misère play.
fn is_near_misere(text: &str, link: &Span) -> bool {
    const NEAR: usize = 1_000;
    let before = &text[text.ceil_char_boundary(link.start.saturating_sub(NEAR))..link.start];
    let after = text[link.end..text.floor_char_boundary(link.end + NEAR)]
        .split(['.', ';', ','])
        .next()
        .unwrap_or_default();
    let near = folded(&format!("{before} {after}"));
    near.rfind("misere") > near.rfind("normal")
}

/// The moves, outcomes, players or count that the words name, if they do nothing else.
fn listed(text: &str, said: &Span, words: &[Word], subject: &Object) -> Option<Vec<Expr>> {
    let at = |node| Expr { node, span: said.clone() };
    let names = || {
        text[said.clone()]
            .split([' ', ',', '\n', '[', ']', '"'])
            .filter(|name| !name.is_empty() && *name != "and")
    };
    match (subject.one_or_many().first(), words) {
        (_, [word]) if word.is("none no") => {
            Some(Vec::from_iter(subject.items().is_err().then(|| at(Node::integer(0)))))
        }
        (_, [word]) if word.is("once twice") => {
            Some(vec![at(Node::integer(if word.is("once") { 1 } else { 2 }))])
        }
        (Some(Object::Outcome(_)), [word]) if word.is("l r n p") => {
            Some(vec![at(Node::Constant(word.plain().to_uppercase()))])
        }
        (Some(Object::Text(..)), _) => names()
            .map(|name| {
                name.contains(|c: char| c.is_ascii_digit()).then(|| at(Node::Text(name.replace('’', "'"))))
            })
            .collect(),
        (Some(Object::Outcome(_) | Object::Player(_)), _) => names()
            .map(|name| {
                upstar_calculator::names::CONSTANTS.contains(&name).then(|| at(Node::Constant(name.into())))
            })
            .collect(),
        _ => None,
    }
}
