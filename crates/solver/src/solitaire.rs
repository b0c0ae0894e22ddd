//! Solitaire Clobber: one player moves either colour, in any order, to leave as few stones as possible.
//!
//! Each stone left at the end has absorbed a connected set of the original stones. On a line that
//! set is a stretch, which can only be eaten from its two ends inwards, so it reduces to one stone
//! exactly when it is a single stone or reads `a bⁱ aʲ b` for opposite colours `a` and `b`. Lines
//! are therefore cut into the fewest such stretches in linear time, as Blondel, Hendrickx and
//! Jungers showed can be done (*Integers* 8, 2008). Other graphs are searched.

use crate::{Cell, Error, Picture, Player, Position, Result, Step, Store, rulesets::connected};
use rustc_hash::FxHashMap;

/// A best way to play solitaire.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reduction {
    /// The fewest stones that can be left: the reducibility.
    pub stones: usize,
    /// Moves that leave that many.
    pub steps: Vec<Step>,
}

/// Moves as `[from, to]`.
type Plan = Vec<[usize; 2]>;

impl Store {
    /// Solves Solitaire Clobber on `position`.
    ///
    /// Refuses other rulesets. A group that is neither a line nor a cycle may have up to 128 stones.
    pub fn reduce_solitaire(&mut self, position: &Position) -> Result<Reduction> {
        let mut best = Reduction { stones: 0, steps: Vec::new() };
        for (board, term) in position.terms.iter().enumerate() {
            let (mut cells, neighbours) = graph(term.game.name(), term.game.picture())?;
            self.spend(8 * cells.len() as u64)?;
            for group in
                connected(cells.len(), |v| cells[v] != Cell::Empty, |v| neighbours[v].iter().copied())
            {
                let plan = self.plan(&group, &cells, &neighbours)?;
                best.stones += group.len() - plan.len();
                for spots @ [from, to] in plan {
                    let player = cells[from].owner().ok_or(Error::NotClobber)?;
                    cells[to] = std::mem::replace(&mut cells[from], Cell::Empty);
                    best.steps.push(Step {
                        player: player.swapped(term.negated),
                        board,
                        spots,
                        chosen: crate::Move { player, from, to },
                    });
                }
            }
        }
        Ok(best)
    }

    fn plan(&mut self, group: &[usize], cells: &[Cell], neighbours: &[Vec<usize>]) -> Result<Plan> {
        if group.iter().all(|&vertex| cells[vertex] == cells[group[0]]) {
            return Ok(Plan::new());
        }
        if group.iter().any(|&vertex| neighbours[vertex].len() > 2) {
            return Search::plan(self, group, cells, neighbours);
        }
        let end = group.iter().find(|&&vertex| neighbours[vertex].len() == 1);
        let mut order = vec![*end.unwrap_or(&group[0])];
        while order.len() < group.len() {
            let (here, before) = (order[order.len() - 1], order[order.len().saturating_sub(2)]);
            order.extend(neighbours[here].iter().find(|&&next| next != before));
        }
        // Some edge of a cycle goes unused, and no stretch spans four changes of colour.
        let (mut best, mut changes) = (line_plan(&order, cells), 0);
        for _ in 1..if end.is_some() { 0 } else { order.len() } {
            if changes == 4 {
                break;
            }
            self.spend(order.len() as u64)?;
            changes += usize::from(cells[order[0]] != cells[order[1]]);
            order.rotate_left(1);
            best = std::cmp::max_by_key(line_plan(&order, cells), best, Vec::len);
        }
        Ok(best)
    }
}

/// The stones of a Clobber board, and for each the stones next to it.
fn graph(ruleset: &str, picture: Picture) -> Result<(Vec<Cell>, Vec<Vec<usize>>)> {
    let (cells, edges) = match picture {
        _ if !ruleset.starts_with("clobber") => return Err(Error::NotClobber),
        Picture::Graph { cells, edges } => (cells, edges),
        Picture::Grid { width, cells } => {
            let across = (1..cells.len()).filter(|index| index % width != 0).map(|index| [index - 1, index]);
            let edges = across.chain((width..cells.len()).map(|index| [index - width, index])).collect();
            (cells, edges)
        }
        _ => return Err(Error::NotClobber),
    };
    let mut neighbours = vec![Vec::new(); cells.len()];
    for [a, b] in edges.into_iter().filter(|ends| ends.iter().all(|&end| cells[end] != Cell::Empty)) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    Ok((cells, neighbours))
}

/// The best plan for the stones at `order`, taken as a line.
fn line_plan(order: &[usize], cells: &[Cell]) -> Plan {
    // A cut is (stretches so far, where the last one starts). `done[n]` is the best for the first
    // n stones. `open` has the best unfinished stretch for each first colour: in `a bⁱ`, and in `aʲ`.
    type Cut = (usize, usize);
    const NONE: Cut = (usize::MAX, 0);
    let (mut done, mut open): (Vec<Cut>, [[Cut; 2]; 2]) = (vec![(0, 0)], [[NONE; 2]; 2]);
    for (index, &vertex) in order.iter().enumerate() {
        let colour = cells[vertex].owner().unwrap_or(Player::Left);
        let fresh = (done[index].0 + 1, index);
        done.push(fresh.min(open[!colour][0]).min(open[!colour][1]));
        open[colour] = [fresh, open[colour][0].min(open[colour][1])];
        open[!colour][1] = NONE;
    }
    let (mut plan, mut end) = (Plan::new(), order.len());
    while end > 0 {
        let stretch = &order[done[end].1..end];
        let eaten = stretch[1..].iter().take_while(|&&vertex| cells[vertex] != cells[stretch[0]]).count();
        plan.extend((0..eaten).map(|index| [stretch[index], stretch[index + 1]]));
        plan.extend((eaten + 1..stretch.len()).rev().map(|index| [stretch[index], stretch[index - 1]]));
        end = done[end].1;
    }
    plan
}

/// Occupied vertices, and which of them are Left's.
type Group = (u128, u128);

/// Branch and bound over connected groups.
struct Search {
    neighbours: Vec<u128>,
    /// For each group, a lower bound on its reducibility, and a first move once that is exact.
    known: FxHashMap<Group, (u32, Option<[u8; 2]>)>,
}

fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let vertex = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(vertex)
    })
}

impl Search {
    fn plan(store: &mut Store, group: &[usize], cells: &[Cell], neighbours: &[Vec<usize>]) -> Result<Plan> {
        if group.len() > 128 {
            return Err(Error::Size);
        }
        let set = |vertices: &[usize]| {
            vertices.iter().filter_map(|v| group.binary_search(v).ok()).map(|v| 1 << v).sum()
        };
        let lefts: Vec<usize> =
            group.iter().copied().filter(|&v| cells[v] == Cell::Stone(Player::Left)).collect();
        let neighbours = group.iter().map(|&vertex| set(&neighbours[vertex])).collect();
        let mut search = Search { neighbours, known: FxHashMap::default() };
        let mut pending = vec![(set(group), set(&lefts))];
        let held = store.budget.bytes;
        let found = search.exact(store, pending[0], u32::MAX);
        store.budget.bytes = held;
        found?;
        let mut plan = Plan::new();
        while let Some(part) = pending.pop() {
            if let Some(&(_, Some(chosen))) = search.known.get(&part) {
                plan.push(chosen.map(|vertex| group[usize::from(vertex)]));
                pending.extend(search.after(part, chosen.map(usize::from)));
            }
        }
        Ok(plan)
    }

    fn after(&self, (all, left): Group, [from, to]: [usize; 2]) -> Vec<Group> {
        let (mut rest, mut parts) = (all ^ 1 << from, Vec::new());
        while rest != 0 {
            let (mut part, mut fringe) = (0, rest & rest.wrapping_neg());
            while fringe != 0 {
                part |= fringe;
                fringe = members(fringe).fold(0, |set, vertex| set | self.neighbours[vertex]) & rest & !part;
            }
            rest ^= part;
            parts.push((part, (left ^ 1 << to) & part));
        }
        parts.sort_by_key(|part| part.0.count_ones());
        parts
    }

    fn bound(&self, group @ (all, left): Group) -> u32 {
        if left == 0 || left == all {
            all.count_ones()
        } else {
            self.known.get(&group).map_or(1, |known| known.0)
        }
    }

    /// The reducibility of `group` if it is at most `limit`, else some number above `limit`.
    fn exact(&mut self, store: &mut Store, group @ (all, left): Group, limit: u32) -> Result<u32> {
        let mut target = self.bound(group);
        if left == 0 || left == all || self.known.get(&group).is_some_and(|known| known.1.is_some()) {
            return Ok(target);
        }
        let opposing =
            |from: usize| self.neighbours[from] & if left >> from & 1 == 1 { all ^ left } else { left };
        let mut moves: Vec<[usize; 2]> =
            members(all).flat_map(|a| members(opposing(a)).map(move |b| [a, b])).collect();
        // Stones with few neighbours are the ones in danger of being stranded.
        moves.sort_by_key(|ends| ends.map(|end| (self.neighbours[end] & all).count_ones()));
        if target <= limit && !self.known.contains_key(&group) {
            store.budget.bytes += crate::values::entry_bytes::<(Group, u64)>();
        }
        while target <= limit {
            for &chosen in &moves {
                let parts = self.after(group, chosen);
                let mut total: u32 = parts.iter().map(|&part| self.bound(part)).sum();
                store.spend(4 + u64::from(all.count_ones()) / 3)?;
                for part in parts {
                    if total <= target {
                        let others = total - self.bound(part);
                        total = others + store.deeper(8, |store| self.exact(store, part, target - others))?;
                    }
                }
                if total <= target {
                    self.known.insert(group, (target, Some(chosen.map(|vertex| vertex as u8))));
                    return Ok(target);
                }
            }
            target += 1;
            self.known.insert(group, (target, None));
        }
        Ok(target)
    }
}
