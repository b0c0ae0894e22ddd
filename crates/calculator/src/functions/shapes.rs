//! The geometry behind words such as "row", "cycle", "L-shaped" and "centre".

use crate::fault::{Fault, Result};
use std::collections::{BTreeMap, BTreeSet};
use upstar_solver::{Cell, Picture};

/// The names that fit `picture`. A board of stones has the shape of its squares, and another `of_stones`.
pub(super) fn of(picture: &Picture, of_stones: bool) -> BTreeSet<&'static str> {
    let tests = match picture {
        Picture::Grid { width, cells } => {
            let is_in = |&at: &usize| match of_stones {
                true => matches!(cells[at], Cell::Stone(_)),
                false => cells[at] != Cell::Blocked,
            };
            let squares = (0..cells.len()).filter(is_in).map(|at| [at / width, at % width]);
            [region(squares.collect()), pattern(*width, cells)].concat()
        }
        Picture::Pieces { pieces, .. } => match pieces[..] {
            [[_, _, rows, columns]] => rectangle(rows, columns, true),
            _ => Vec::new(),
        },
        Picture::Graph { cells, edges } => {
            let differs = |edge: &[usize; 2]| {
                cells[edge[0]].owner().zip(cells[edge[1]].owner()).is_some_and(|(a, b)| a != b)
            };
            [graph(cells.len(), edges), vec![("alternating", edges.iter().all(differs))]].concat()
        }
        Picture::Bush(edges) => {
            let ends: Vec<[usize; 2]> = edges.iter().map(|edge| edge.0).collect();
            let mut tests = graph(degrees(&ends).len(), &ends);
            let is_rooted = degrees(&ends).get(&0) == Some(&1);
            tests.iter_mut().filter(|test| test.0 == "path").for_each(|test| test.1 &= is_rooted);
            let stem: Vec<[usize; 2]> =
                edges.iter().filter(|edge| edge.1.is_none()).map(|edge| edge.0).collect();
            let tip = degrees(&stem)
                .into_iter()
                .find(|&(vertex, degree)| vertex > 0 && degree == 1)
                .map(|(tip, _)| tip);
            let is_stem = is_rooted
                && degrees(&stem).contains_key(&0)
                && graph(stem.len() + 1, &stem).contains(&("path", true));
            let has_petals = edges
                .iter()
                .all(|(ends, owner)| owner.is_none() || tip.is_some_and(|tip| ends.contains(&tip)));
            let is_alternating =
                tests.contains(&("path", true)) && edges.windows(2).all(|pair| pair[0].1 != pair[1].1);
            [tests, vec![("flower", is_stem && has_petals), ("alternating", is_alternating)]].concat()
        }
        Picture::Heaps(heaps) => {
            let is_mirrored = heaps.iter().eq(heaps.iter().rev());
            vec![("path", true), ("row", true), ("palindrome", is_mirrored), ("symmetric", is_mirrored)]
        }
    };
    tests.into_iter().filter(|test| test.1).map(|test| test.0).collect()
}

/// The rows and columns of the least rectangle round the squares of `picture`, if it has squares.
pub(super) fn extent(picture: &Picture) -> Option<[usize; 2]> {
    match picture {
        Picture::Grid { width, cells } => {
            let open = || (0..cells.len()).filter(|&at| cells[at] != Cell::Blocked);
            let side = |line: &dyn Fn(usize) -> usize| open().map(line).max().zip(open().map(line).min());
            Some(
                [side(&|at| at / width), side(&|at| at % width)]
                    .map(|ends| ends.map_or(0, |(last, first)| last - first + 1)),
            )
        }
        Picture::Pieces { pieces, .. } if pieces.len() == 1 => Some([pieces[0][2], pieces[0][3]]),
        _ => None,
    }
}

/// Whether the squares of `picture` are in one line, with a hole between two of them.
pub(super) fn is_broken_line(picture: &Picture) -> bool {
    extent(picture).is_some_and(|sides| sides.contains(&1))
        && parts(picture, |&cell| cell != Cell::Blocked) > 1
}

/// How many separate parts `picture` has. Those of a grid or a graph are made of the cells that are seen.
pub(super) fn parts(picture: &Picture, is_seen: impl Fn(&Cell) -> bool) -> usize {
    let (cells, links) = match picture {
        Picture::Grid { width, cells } => {
            let across = (1..cells.len()).filter(|at| at % width != 0).map(|at| [at - 1, at]);
            (cells, across.chain((*width..cells.len()).map(|at| [at - width, at])).collect())
        }
        Picture::Graph { cells, edges } => (cells, edges.clone()),
        Picture::Heaps(heaps) => return heaps.len(),
        Picture::Pieces { pieces, .. } => return pieces.len(),
        Picture::Bush(edges) => return usize::from(!edges.is_empty()),
    };
    // Each cell points towards the one that stands for its part.
    let mut leaders = Vec::from_iter(0..cells.len());
    for link in links.iter().filter(|link| link.iter().all(|&at| is_seen(&cells[at]))) {
        let [a, b] = link.map(|mut at| {
            while leaders[at] != at {
                leaders[at] = leaders[leaders[at]];
                at = leaders[at];
            }
            at
        });
        leaders[a.max(b)] = a.min(b);
    }
    (0..cells.len()).filter(|&at| leaders[at] == at && is_seen(&cells[at])).count()
}

type Tests = Vec<(&'static str, bool)>;

fn rectangle(rows: usize, columns: usize, is_full: bool) -> Tests {
    let is_square = is_full && rows == columns;
    vec![
        ("row", rows == 1),
        ("column", columns == 1),
        ("path", rows.min(columns) == 1),
        ("rectangle", is_full),
        ("square", is_square),
    ]
}

fn region(squares: Vec<[usize; 2]>) -> Tests {
    let bounds = |axis: usize| {
        squares.iter().map(|square| square[axis]).min().zip(squares.iter().map(|square| square[axis]).max())
    };
    let (Some((top, bottom)), Some((left, right))) = (bounds(0), bounds(1)) else { return Vec::new() };
    let (rows, columns) = (bottom - top + 1, right - left + 1);
    let mut tests = rectangle(rows, columns, squares.len() == rows * columns);
    // An L and a T are one whole row and one whole column, and differ in where those cross.
    let line = |axis: usize, length: usize| {
        let mut counts = BTreeMap::new();
        squares.iter().for_each(|square| *counts.entry(square[axis]).or_insert(0) += 1);
        counts.into_iter().find(|&(_, count)| count == length).map(|(line, _)| line)
    };
    if let (Some(row), Some(column)) = (line(0, columns), line(1, rows))
        && rows.min(columns) > 1
        && squares.len() == rows + columns - 1
    {
        let edges = usize::from(row == top || row == bottom) + usize::from(column == left || column == right);
        tests.extend([("L", edges == 2), ("T", edges == 1)]);
    }
    let is_on_rim =
        |&[row, column]: &[usize; 2]| [top, bottom].contains(&row) || [left, right].contains(&column);
    let is_ring =
        (rows.min(columns) > 2 || [rows, columns] == [2, 2]) && squares.len() == 2 * (rows + columns - 2);
    tests.push(("cycle", is_ring && squares.iter().all(is_on_rim)));
    tests
}

fn pattern(width: usize, cells: &[Cell]) -> Tests {
    let height = cells.len() / width;
    let images: [&dyn Fn(usize) -> usize; 5] = [
        &|at| cells.len() - 1 - at,
        &|at| at - at % width + (width - 1 - at % width),
        &|at| (height - 1 - at / width) * width + at % width,
        &|at| if width == height { at % width * width + at / width } else { at },
        &|at| if width == height { cells.len() - 1 - (at % width * width + at / width) } else { at },
    ];
    let is_like = |a: Cell, b: Cell, swapped: bool| match (a.owner(), b.owner()) {
        (Some(a), Some(b)) => (a != b) == swapped,
        _ => a == b,
    };
    let keeps = |image: &dyn Fn(usize) -> usize, swapped| {
        (0..cells.len()).all(|at| is_like(cells[at], cells[image(at)], swapped))
    };
    let is_real =
        |image: &dyn Fn(usize) -> usize| cells.len() == 1 || (0..cells.len()).any(|at| image(at) != at);
    let colour = |at: usize| cells[at].owner().map(|owner| (owner as usize + at / width + at % width) % 2);
    // Empty squares at the ends of a row are no part of it.
    let [first, last] = [
        cells.iter().position(|cell| cell.owner().is_some()),
        cells.iter().rposition(|cell| cell.owner().is_some()),
    ];
    let (first, last) =
        first.zip(last).filter(|(first, last)| height == 1 && first < last).unwrap_or((0, cells.len() - 1));
    vec![
        ("alternating", (first..=last).all(|at| colour(at).is_some() && colour(at) == colour(first))),
        ("palindrome", keeps(images[0], false)),
        ("antisymmetric", images.iter().any(|image| is_real(image) && keeps(image, true))),
        (
            "symmetric",
            images.iter().any(|image| is_real(image) && (keeps(image, false) || keeps(image, true))),
        ),
    ]
}

fn degrees(edges: &[[usize; 2]]) -> BTreeMap<usize, usize> {
    let mut degrees = BTreeMap::new();
    edges.iter().flatten().for_each(|&end| *degrees.entry(end).or_insert(0) += 1);
    degrees
}

/// How many edges away from `start` each vertex is that can be reached.
fn distances(edges: &[[usize; 2]], start: usize) -> BTreeMap<usize, usize> {
    let mut beside: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &[a, b] in edges {
        beside.entry(a).or_default().push(b);
        beside.entry(b).or_default().push(a);
    }
    let (mut found, mut queue) = (BTreeMap::from([(start, 0)]), std::collections::VecDeque::from([start]));
    while let Some(vertex) = queue.pop_front() {
        for &next in beside.get(&vertex).into_iter().flatten() {
            if !found.contains_key(&next) {
                found.insert(next, found[&vertex] + 1);
                queue.push_back(next);
            }
        }
    }
    found
}

fn graph(vertices: usize, edges: &[[usize; 2]]) -> Tests {
    let is_connected = distances(edges, edges.first().map_or(0, |edge| edge[0])).len() == vertices;
    let (most, is_tree) =
        (degrees(edges).into_values().max().unwrap_or(0), is_connected && edges.len() + 1 == vertices);
    vec![
        ("tree", is_tree),
        ("path", is_tree && most <= 2),
        ("star", is_tree && most == edges.len()),
        ("cycle", is_connected && edges.len() == vertices && most == 2),
        ("complete", is_connected && 2 * edges.len() == vertices * (vertices - 1) && most + 1 == vertices),
    ]
}

/// Whether each of the `count` spots of `picture` lies at `place`.
pub(super) fn places(picture: &Picture, count: usize, place: &str) -> Result<Vec<bool>> {
    let is_open =
        |spot: usize| !matches!(picture, Picture::Grid { cells, .. } if cells[spot] == Cell::Blocked);
    let lies: Box<dyn Fn(usize) -> bool> = match (picture, place) {
        (_, "" | "all" | "empty" | "green") => Box::new(|_| true),
        (Picture::Bush(edges), "top" | "bottom") => {
            let heights = distances(&edges.iter().map(|edge| edge.0).collect::<Vec<_>>(), 0);
            let foot =
                move |spot: usize| edges[spot].0.iter().filter_map(|end| heights.get(end).copied()).min();
            let level = if place == "top" { (0..count).filter_map(&foot).max() } else { Some(0) };
            Box::new(move |spot| foot(spot) == level)
        }
        (Picture::Graph { edges, .. }, "centre" | "end") => {
            let degrees = degrees(edges);
            let degree = if place == "end" { Some(1) } else { degrees.values().max().copied() };
            Box::new(move |spot| degrees.get(&spot).copied() == degree)
        }
        (Picture::Bush(_) | Picture::Graph { .. }, _) => {
            return Err(Fault::undefined(format!("this drawing has no `{place}`")));
        }
        _ => {
            let width = if let Picture::Grid { width, .. } | Picture::Pieces { width, .. } = picture {
                *width
            } else {
                count
            };
            Box::new(move |spot| {
                let (at, sizes) = ([spot / width, spot % width], [count / width, width]);
                let [outer_row, outer_column] =
                    [0, 1].map(|axis| at[axis] == 0 || at[axis] + 1 == sizes[axis]);
                let [centre_row, centre_column] =
                    [0, 1].map(|axis| (2 * at[axis] + 1).abs_diff(sizes[axis]) <= 1);
                match place {
                    "top" => at[0] == 0,
                    "bottom" => at[0] + 1 == sizes[0],
                    "left" => at[1] == 0,
                    "right" => at[1] + 1 == width,
                    "centre" => centre_row && centre_column,
                    "centre row" => centre_row,
                    "centre column" => centre_column,
                    "inner" => (!outer_row || sizes[0] == 1) && (!outer_column || width == 1),
                    "outer row" => outer_row,
                    "outer column" => outer_column,
                    "end" if width != sizes[0] => [outer_row, outer_column][usize::from(width > sizes[0])],
                    _ => outer_row && outer_column,
                }
            })
        }
    };
    Ok((0..count).map(|spot| is_open(spot) && lies(spot)).collect())
}
