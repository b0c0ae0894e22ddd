//! What a preview keeps of an essay that passed, so that a save which changes only its words is quick.
//!
//! Verdicts and costs follow from the definitions and the claims, in their order. So the essay is read
//! again with the old checker, figures and judgements, and the result stands only if its fences and its
//! claims are those that passed before. Anything else is checked afresh, as a build would check it.

use super::Essay;
use crate::{
    ClaimRecord,
    markdown::{Item, Node},
};
use std::collections::HashMap;
use upstar_claims::{Checker, Figure, Findings};

/// Work below which a fresh check is as quick, and no checker is worth its memory.
pub(super) const WORTH_KEEPING: u64 = 200_000;

/// The findings of one check, to be used by the next.
#[derive(Default)]
pub(crate) struct Notes {
    /// Whether the checker has every definition already.
    pub is_warm: bool,
    /// By the figure's number.
    pub figures: Vec<Option<Figure>>,
    /// The anchor of the figure last shown.
    pub shown: String,
    /// Whether its caption is one run, which no other refers back to.
    pub has_one_run: bool,
    /// By a run's words and all that stands round them.
    pub judged: HashMap<String, Findings>,
}

pub(crate) struct Memory {
    pub checker: Checker,
    pub notes: Notes,
    /// The fences and the settings, as text.
    pub definitions: String,
}

pub(super) fn fences(items: &[Item]) -> String {
    let fence = |item: &Item| {
        if let Node::Fence(info, body) = &item.node {
            Some((info.text.clone(), body.text.clone()))
        } else {
            None
        }
    };
    format!("{:?}", Vec::from_iter(items.iter().filter_map(fence)))
}

/// Whether `new` passes, and asks of the solver just what `old` did.
pub(super) fn asks_the_same(old: &Essay, new: &Essay) -> bool {
    let asked = |essay: &Essay| {
        // Captions have a budget of their own.
        let is_in_caption = |claim: &ClaimRecord| {
            essay
                .content
                .captions
                .iter()
                .any(|&at| essay.content.items[at].span.contains(&claim.place.span.start))
        };
        // A claim too long to have an expression is known by its words.
        let claims = essay.report.claims.iter().map(|claim| {
            (claim.verdict, is_in_caption(claim), claim.check.as_ref().unwrap_or(&claim.text).clone())
        });
        let code = essay.content.inlines.keys().filter_map(|at| match &essay.content.items[*at].node {
            Node::Code(code) => Some((code.text.clone(), essay.content.anchors.get(at).cloned())),
            _ => None,
        });
        let ranges = essay.content.labels.values().map(|label| label.range.clone());
        (Vec::from_iter(claims), Vec::from_iter(code), Vec::from_iter(ranges))
    };
    new.report.errors.is_empty() && asked(old) == asked(new)
}
