//! The error for a sentence that is true in some of its readings alone.

use super::{
    judge::{Judge, Trial},
    topic::Topic,
};
use upstar_calculator::{
    expression::{Expr, Node},
    fault::{Fault, Span, Verdict, Wording},
    solver::shortened,
};
use upstar_grammar::english::{Claim, Reading};

/// Shows one true reading of the sentence at `span` and one that is not, and offers a wording for each.
pub(super) fn ambiguity(
    judge: &mut Judge,
    topic: &Topic,
    span: &Span,
    readings: &[(Reading, Vec<Trial>)],
) -> Box<Fault> {
    let [holding, failing] = [true, false]
        .map(|holds| readings.iter().find(|(_, trials)| trials.iter().all(Trial::is_true) == holds));
    let ((holding, _), (failing, trials)) = holding.zip(failing).expect("the readings are mixed");
    let (failed, trial) = failing.iter().zip(trials).find(|(_, trial)| !trial.is_true()).expect("it fails");
    let meets = |claim: &&Claim| claim.span.start < failed.span.end && failed.span.start < claim.span.end;
    let held = Vec::from_iter(holding.iter().filter(meets));
    let place = held
        .iter()
        .fold(failed.span.clone(), |own, claim| own.start.min(claim.span.start)..own.end.max(claim.span.end));
    let (said, other) = (say(judge, topic, &held), say(judge, topic, &[failed]));
    let (doubt, hint) = match (&trial.holds, added(&held, failed)) {
        _ if failed.has_unknown() => {
            ("it may also be meant of something else that the caption speaks of".into(), NAME_IT)
        }
        (Err(fault), _) if fault.verdict != Verdict::Unreadable => {
            (fault.message.clone(), "say it in words that have only the true reading")
        }
        (_, Some(more)) => (
            format!("it may also mean that {}", judge.say(Some(topic), &more, &mut Vec::new())),
            "add what it leaves out, or say it in other words",
        ),
        _ if other == said => ("the same, with the other player to move".into(), "say whose move it is"),
        _ => (other.clone(), NAME_IT),
    };
    let (but, label) = match failed.has_unknown() {
        true => ("the gate can check only one", "not checked"),
        false => ("only one is true", "not true"),
    };
    let true_one = if said.is_empty() { "it claims nothing of the figure" } else { &said };
    let mut fault = Fault::unreadable(format!("`{}` can be read in two ways, and {but}", judge.said(&place)))
        .note(format!("true: {}", shortened(true_one, 200)))
        .note(format!("{label}: {}", shortened(&doubt, 200)))
        .hint(hint)
        .at(if held.is_empty() { span } else { &place });
    for (claims, said) in [(held, said), (vec![failed], other)] {
        let whole = match &claims[..] {
            [] => continue,
            _ if claims.iter().any(|claim| claim.has_unknown()) => continue,
            [only] => only.asserts.expr.clone(),
            all => Node::Logic(true, all.iter().map(|claim| claim.asserts.expr.clone()).collect()).unplaced(),
        };
        let check = judge.source(&whole, Some(topic)).filter(|check| !check.contains('\''));
        fault.wordings.extend(check.map(|check| Wording::Reading(place.clone(), said, check)));
    }
    fault
}

pub(super) const NAME_IT: &str =
    "name what you mean, as in `After b1c1, …`, `The second board …` or `The position shown …`";

fn say(judge: &mut Judge, topic: &Topic, claims: &[&Claim]) -> String {
    judge.reading(Some(topic), &Vec::from_iter(claims.iter().map(|claim| &claim.asserts)), &mut Vec::new())
}

/// What `failed` says besides, if it says all that `held` does.
fn added(held: &[&Claim], failed: &Claim) -> Option<Expr> {
    fn parts(claim: &Claim) -> &[Expr] {
        match &claim.asserts.typed.node {
            Node::Logic(true, parts) => parts,
            _ => std::slice::from_ref(&claim.asserts.typed),
        }
    }
    let known = Vec::from_iter(held.iter().flat_map(|claim| parts(claim)));
    let more = Vec::from_iter(parts(failed).iter().filter(|part| !known.contains(part)).cloned());
    (!more.is_empty() && known.iter().all(|part| parts(failed).contains(part)))
        .then(|| Node::Logic(true, more).unplaced())
}
