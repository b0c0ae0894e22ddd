//! Figures of values rather than of boards.

use super::panels::{ROOM, Style, few, panel, several};
use crate::{
    call::Call,
    fault::{Fault, Result},
    object::{Figure, Object, Sources},
    solver::{Solver, shortened},
};
use upstar_figures::{Bracket, Scene};
use upstar_solver::Notation;

pub(super) fn brackets(solver: &mut Solver, call: &Call) -> Result<Object> {
    let (style, mut brackets) = (Style::of(solver, call, "")?.without_default_coordinates(), Vec::new());
    for game in few(call.spread())? {
        let value = solver.value(game)?;
        let weight = solver.store.atomic_weight(value)?;
        let weight = solver.store.as_number(weight).map(|weight| weight.to_f64());
        brackets.push(Bracket {
            panel: panel(solver, game, &style, None)?,
            ups: solver.store.bracket(value)?,
            weight,
        });
    }
    Ok(Figure::of(Scene::Brackets(brackets), Some(&several(call.spread())?)).into())
}

/// The rows of a chart: the arguments, or the items of a lone list of lists.
fn rows<'a>(call: &'a Call) -> Result<&'a [Object]> {
    few(if call.spread().iter().all(|row| row.items().is_ok()) { call.spread() } else { &call.objects })
}

pub(super) fn bars(solver: &mut Solver, call: &Call) -> Result<Object> {
    Style::of(solver, call, "")?;
    let mut bars = Vec::new();
    for pair in rows(call)? {
        let Ok([label, amount]) = pair.items() else {
            return Err(Fault::unreadable("each bar is a label and a number")
                .hint("as in `bars(tally(list))` or `bars([1,4], [2,22])`"));
        };
        let number = solver.number(amount)?;
        if *number.numer() < 0 {
            return Err(Fault::undefined("a bar cannot have a negative length"));
        }
        bars.push((
            cell(solver, label)?,
            *number.numer() as f64 / *number.denom() as f64,
            cell(solver, amount)?,
        ));
    }
    Ok(Figure::of(Scene::Bars(bars), None).into())
}

pub(super) fn table(solver: &mut Solver, call: &Call) -> Result<Object> {
    let mut head = Vec::new();
    for item in Style::of(solver, call, "")?.head.iter().flat_map(Object::one_or_many) {
        head.push(if let Object::Text(text, _) = item { heading(text)? } else { cell(solver, item)? });
    }
    let mut table = Vec::new();
    for row in rows(call)? {
        table.push(few(row.items()?)?.iter().map(|item| cell(solver, item)).collect::<Result<Vec<_>>>()?);
    }
    if table.iter().chain((!head.is_empty()).then_some(&head)).any(|row| row.len() != table[0].len()) {
        return Err(Fault::undefined("the rows of a table, and its head, must all be of one length"));
    }
    Ok(Figure::of(Scene::Table { head, rows: table }, None).into())
}

fn cell(solver: &mut Solver, item: &Object) -> Result<String> {
    Ok(match item {
        Object::Truth(truth) => if *truth { "yes" } else { "no" }.to_string(),
        Object::Text(text, _) => heading(text)?,
        Object::Number(number) if number.is_integer() => crate::solver::grouped(number.to_integer()),
        // A position names itself by its text: a column of values is `value(p)`.
        Object::Position(position) => {
            let source = position.to_string();
            shortened(
                if position.boards().len() == 1 {
                    source.split('"').nth(1).unwrap_or(&source)
                } else {
                    &source
                },
                4 * ROOM,
            )
        }
        Object::Game(_) => solver.value(item).and_then(|value| solver.label(value, 2 * ROOM))?,
        Object::List(items, _) if items.iter().all(|item| matches!(item, Object::Text(..))) => {
            let names = items.iter().map(|name| cell(solver, name)).collect::<Result<Vec<_>>>()?;
            if names.is_empty() { "none".into() } else { shortened(&names.join(", "), 4 * ROOM) }
        }
        _ => shortened(&solver.spell(item, Notation::Unicode)?, 4 * ROOM),
    })
}

/// The nim-values of an octal game, a period to a row, with those that break the pattern in brackets.
pub(super) fn nim_sequence(solver: &mut Solver, call: &Call) -> Result<Object> {
    Style::of(solver, call, "")?;
    let [start, period] = call.get(0, |code| solver.periodicity(code))?;
    // A short period is repeated to fill a row, and a long one is folded.
    let width = if period > 40 {
        (10..=40).rev().find(|width| period % width == 0).unwrap_or(20)
    } else {
        period * 10_usize.div_ceil(period)
    };
    let (count, mut values) = ((start.next_multiple_of(width) + period).next_multiple_of(width), Vec::new());
    few(&vec![(); count / width])?;
    let (code, mut sources) = (call.objects[0].text()?, Sources::default());
    for heap in 0..count + period {
        let heap = solver.parse_board("octal", &format!("{code};{heap}"))?;
        let value = solver.store.value(&heap)?;
        values.push(solver.store.birthday(value)?);
        sources.boards.push(heap);
    }
    sources.boards.truncate(count);
    let settled = |heap: usize| values[heap + start.saturating_sub(heap).next_multiple_of(period)];
    let cell = |heap: usize| {
        if values[heap] == settled(heap) { values[heap].to_string() } else { format!("({})", values[heap]) }
    };
    let row =
        |first: usize| [format!("{first}+")].into_iter().chain((first..first + width).map(cell)).collect();
    let head = [format!("period {period} from {start}")]
        .into_iter()
        .chain((0..width).map(|column| column.to_string()))
        .collect();
    let scene = Scene::Table { head, rows: (0..count).step_by(width).map(row).collect() };
    Ok(Figure { sources: Some(sources), ..Figure::of(scene, None) }.into())
}

pub(super) fn thermograph(solver: &mut Solver, call: &Call) -> Result<Object> {
    Style::of(solver, call, "")?;
    let value = call.get(0, |game| solver.value(game))?;
    Ok(Figure::of(
        Scene::Thermograph(solver.label(value, 2 * ROOM)?, solver.store.thermograph(value)?),
        Some(&call.objects[0]),
    )
    .into())
}

/// Typed text for a chart. Values in a figure are computed, so this may have none.
fn heading(text: &str) -> Result<String> {
    if text.contains(|c| "↑↓⇑⇓∗*{}⧾⧿±=≠≤≥‖".contains(c)) {
        return Err(Fault::unreadable(format!("the typed label \"{text}\" has a value or a relation in it"))
            .hint("every value that a figure prints is computed: take it out of the quotes"));
    }
    Ok(shortened(text, 4 * ROOM))
}
