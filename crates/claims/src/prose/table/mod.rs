//! Typed tables: a heading says what the cells below it claim, and of what.

mod cells;
mod headings;
mod implied;
mod rows;

use super::{
    context::Context,
    findings::{Findings, Prose},
};
use rows::Table;
use upstar_calculator::Evaluator;

/// What is found in each cell that the table gives a meaning to. `lead` is its caption and the text before it.
pub(crate) fn judge(
    evaluator: &mut Evaluator,
    context: &Context,
    rows: &[Vec<Prose>],
    lead: &[Prose],
) -> Vec<Vec<Option<Findings>>> {
    let cells = Vec::from_iter(rows.iter().map(Vec::from_iter));
    let found = Vec::from_iter(rows.iter().map(|row| vec![None; row.len()]));
    let mut table = Table { evaluator, context, cells, found, game: String::new() };
    if !table.two_way() && !either_way(&mut table, Table::by_columns) {
        either_way(&mut table, |table| table.by_lead(lead));
    }
    table.found
}

/// Reads `table` with its headings along the top, or else down the side.
fn either_way<'a>(table: &mut Table<'a>, mut read: impl FnMut(&mut Table<'a>) -> bool) -> bool {
    read(table) || {
        table.turn();
        let is_read = read(table);
        table.turn();
        is_read
    }
}
