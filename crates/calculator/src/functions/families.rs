//! Every position or value of a kind, up to a size.

use crate::{
    call::{Builtin, Call},
    fault::{Fault, Result},
    object::Object,
    solver::Solver,
};
use std::collections::BTreeSet;
use upstar_solver::{Form, Value};

pub(super) const ALL: &[Builtin] = &[
    ("rows(lengths[, letters, ruleset])", |c, call| boards(c, call, &[1], 0, None)),
    ("cycles(lengths[, letters])", |c, call| boards(c, call, &[1], 0, Some("clobber_cycle"))),
    ("grids(heights, widths[, letters, ruleset])", |c, call| {
        sizes(c, call, 0).and_then(|heights| boards(c, call, &heights, 1, None))
    }),
    ("heap_rows(lengths, sizes[, ruleset])", |c, call| {
        let heaps: Vec<String> = sizes(c, call, 1)?.iter().map(|size| format!("{size} ")).collect();
        let (ruleset, mut rows) = (call.optional(2, Object::text)?.unwrap_or("end_nim"), Vec::new());
        for length in sizes(c, call, 0)? {
            each_word(c, &heaps, length, &mut rows, |c, word| c.parse_board(ruleset, &word.concat()))?;
        }
        Object::list(rows)
    }),
    ("groups(sizes[, reds])", groups),
    ("born_by(day)", born_by),
];

/// A size, or a list of them.
fn sizes(solver: &mut Solver, call: &Call, index: usize) -> Result<Vec<usize>> {
    call.get(index, |sizes| sizes.one_or_many().iter().map(|size| solver.natural(size)).collect())
}

/// Adds the board that `build` makes of each word of `length` letters.
fn each_word(
    solver: &mut Solver,
    letters: &[String],
    length: usize,
    out: &mut Vec<Object>,
    build: impl Fn(&mut Solver, &[&str]) -> Result<upstar_solver::Position>,
) -> Result<()> {
    let count =
        u32::try_from(length).ok().and_then(|length| letters.len().checked_pow(length)).unwrap_or(usize::MAX);
    solver.make_room(length, out.len().saturating_add(count.max(length)))?;
    for mut code in 0..count {
        let mut word = vec![""; length];
        for letter in word.iter_mut().rev() {
            (*letter, code) = (&letters[code % letters.len()], code / letters.len());
        }
        out.push(Object::Position(build(solver, &word).map_err(|mut fault| {
            fault.span = None;
            fault
        })?));
    }
    Ok(())
}

/// Every board of `heights` by the widths at argument `at`, from the letters and ruleset after it.
fn boards(
    solver: &mut Solver,
    call: &Call,
    heights: &[usize],
    at: usize,
    ruleset: Option<&str>,
) -> Result<Object> {
    let text = call.optional(at + 1, Object::text)?.unwrap_or("xo");
    let mut letters: Vec<String> = Vec::new();
    for letter in text.chars().map(String::from) {
        letters.extend((!letters.contains(&letter)).then_some(letter));
    }
    let by_letters =
        [("TF", "toads_and_frogs"), ("BRG", "hackenbush"), ("xo", "clobber"), ("#", "domineering")];
    let implied = by_letters
        .iter()
        .find(|(marks, _)| text.contains(|c| marks.contains(c)))
        .map_or("clobber", |pair| pair.1);
    let ruleset = ruleset.or(call.optional(at + 2, Object::text)?).unwrap_or(implied);
    let mut boards = Vec::new();
    for &height in heights {
        for width in sizes(solver, call, at)? {
            each_word(solver, &letters, height.saturating_mul(width), &mut boards, |solver, word| {
                solver.parse_board(
                    ruleset,
                    &word.chunks(width.max(1)).map(<[_]>::concat).collect::<Vec<_>>().join("|"),
                )
            })?;
        }
    }
    Object::list(boards)
}

/// Every connected Clobber group, its turns and reflections counted apart, with `reds` red stones or any number.
fn groups(solver: &mut Solver, call: &Call) -> Result<Object> {
    let (sizes, reds) = (sizes(solver, call, 0)?, call.optional(1, |reds| solver.natural(reds))?);
    let (mut shapes, mut groups) = (BTreeSet::from([vec![[0_i32, 0]]]), Vec::new());
    for size in 1..=sizes.iter().copied().max().unwrap_or(0) {
        if size > 1 {
            solver.store.spend((shapes.len() * size * size * 8) as u64)?;
            shapes = shapes.iter().flat_map(|shape| grown(shape)).collect();
        }
        if !sizes.contains(&size) {
            continue;
        }
        let colourings: Vec<u32> =
            (0..1_u32 << size).filter(|bits| reds.is_none_or(|n| bits.count_ones() as usize == n)).collect();
        solver.make_room(0, groups.len() + shapes.len() * colourings.len())?;
        for shape in &shapes {
            let [height, width] =
                [0, 1].map(|axis| shape.iter().map(|square| square[axis] as usize + 1).max().unwrap_or(1));
            for colouring in &colourings {
                let mut rows = vec![vec!['.'; width]; height];
                for (index, &[row, column]) in shape.iter().enumerate() {
                    rows[row as usize][column as usize] = if colouring >> index & 1 == 1 { 'o' } else { 'x' };
                }
                groups.push(Object::Position(
                    solver.parse_board("clobber", &String::from_iter(rows.join(&'|')))?,
                ));
            }
        }
    }
    Object::list(groups)
}

/// The shapes made by adding one square, each sorted and moved into the corner.
fn grown(shape: &[[i32; 2]]) -> impl Iterator<Item = Vec<[i32; 2]>> {
    let beside = shape.iter().flat_map(|&[r, c]| [[r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]]);
    beside.filter(|square| !shape.contains(square)).map(|new| {
        let mut larger: Vec<_> =
            shape.iter().chain([&new]).map(|&[r, c]| [r - new[0].min(0), c - new[1].min(0)]).collect();
        larger.sort_unstable();
        larger
    })
}

/// Each day's values are the games whose options on each side are an antichain of the day before's.
fn born_by(solver: &mut Solver, call: &Call) -> Result<Object> {
    let (day, mut born) = (call.get(0, |day| solver.natural(day))?, vec![Value::ZERO]);
    if day > 3 {
        return Err(Fault::past_limit(
            "no one knows how many values are born by day 4, so the limit is day 3",
        ));
    }
    for _ in 0..day {
        let mut antichains: Vec<Vec<Value>> = vec![Vec::new()];
        for &value in &born {
            for index in 0..antichains.len() {
                let orders = antichains[index].iter().map(|&other| solver.store.compare(value, other));
                if orders.collect::<upstar_solver::Result<Vec<_>>>()?.iter().all(Option::is_none) {
                    antichains.push([&antichains[index][..], &[value]].concat());
                }
            }
        }
        let sides: Vec<Vec<Form>> =
            antichains.iter().map(|side| side.iter().map(|&v| v.into()).collect()).collect();
        for (left, right) in sides.iter().flat_map(|left| sides.iter().map(move |right| (left, right))) {
            let value = solver.store.value(Form::braces(left.clone(), right.clone())?)?;
            born.extend((!born.contains(&value)).then_some(value));
        }
    }
    Object::list(born.into_iter().map(Object::from))
}
