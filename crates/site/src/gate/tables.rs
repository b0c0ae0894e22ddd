//! Typed tables.

use super::{
    content::Node,
    flat::Flat,
    inspector::Inspector,
    runs::{self, Visit},
};
use upstar_claims::{Prose, Setting, Verdict};
use upstar_document::Kind;

pub(super) fn check(inspector: &mut Inspector, table: &mut Node, setting: Setting, on_aside: &mut Visit) {
    let count = table.children.iter().take_while(|row| !matches!(row.kind, Kind::Caption)).count();
    let (rows, caption) = table.children.split_at_mut(count);
    let prose = |cell: &Node| Flat::of(&cell.children).prose();
    let mut lead = Vec::from_iter(caption.iter().map(prose));
    lead.iter().for_each(|caption| inspector.checker.hear(caption));
    lead.extend_from_slice(&inspector.lead);
    let cells = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.children.iter().map(prose))));
    let (known, found) = (inspector.report.claims.len(), inspector.judge_table(&cells, &lead));
    for (cell, findings) in rows.iter_mut().flat_map(|row| &mut row.children).zip(found) {
        // A cell that no heading explains may be one of several cases, or an example of an error.
        let judge = |inspector: &mut Inspector, prose: &Prose| {
            findings.unwrap_or_else(|| inspector.judge(prose, Setting::Quoted))
        };
        runs::check(inspector, &mut cell.children, setting, judge, on_aside);
    }
    let is_checked = inspector.report.claims[known..].iter().any(|claim| claim.verdict != Verdict::Exempt);
    for caption in caption {
        runs::check(
            inspector,
            &mut caption.children,
            setting,
            |inspector, prose| inspector.judge(prose, setting),
            on_aside,
        );
    }
    if !is_checked {
        let headings =
            || Vec::from_iter(table.children[0].children.iter().map(|cell| cell.text(&|_| None))).join(", ");
        let name = table
            .label
            .as_ref()
            .and_then(|label| label.name())
            .unwrap_or_else(|| format!("the table headed “{}”", headings()));
        let hint = "head one column Position, over boards or values, and another Value or Outcome; or head one `$n$`, and another `[Value](?B(n))`";
        inspector.leave_unchecked(table, "table", name, hint.into());
    }
}
