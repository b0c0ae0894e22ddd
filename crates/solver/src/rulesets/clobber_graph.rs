//! Clobber on a cycle or on any graph: a stone clobbers along an edge.

use super::{
    clobber::{Clobber, STONES, capture, captures, is_live},
    connected,
    grid::Grid,
    text,
};
use crate::{Cell, Move, ParseError, Part, Picture, Player, Result, Ruleset, Store, Value, board::Board};
use std::sync::Arc;

/// Written as its stones in order: `xoxoxo`.
pub(super) type Cycle = Web<true>;
/// Written as its stones, then a `;` or a new line, then its edges: `xoo; 0-1,1-2,0-2`.
pub(super) type Graph = Web<false>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Web<const CYCLE: bool> {
    cells: Vec<Cell>,
    neighbours: Arc<[Vec<usize>]>,
}

impl<const CYCLE: bool> Web<CYCLE> {
    fn new(cells: Vec<Cell>, edges: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let mut neighbours = vec![Vec::new(); cells.len()];
        for [a, b] in edges.into_iter().filter(|[a, b]| a != b) {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        Web { cells, neighbours: neighbours.into() }
    }

    fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let lists = self.neighbours.iter().enumerate();
        lists.flat_map(|(a, list)| list.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
    }

    fn edge_list(&self) -> String {
        text::list(self.edges().map(|[a, b]| format!("{a}-{b}")))
    }

    /// The same stones as a row, if this graph is a connected path.
    pub fn as_row(&self) -> Option<Grid> {
        let mut at = self.neighbours.iter().position(|list| list.len() == 1)?;
        let (mut order, mut previous) = (vec![at], at);
        while let [_] | [_, _] = self.neighbours[at][..]
            && let Some(&next) = self.neighbours[at].iter().find(|&&next| next != previous)
        {
            order.push(next);
            (previous, at) = (at, next);
        }
        let cells = order.iter().map(|&vertex| self.cells[vertex]).collect();
        let is_path = order.len() == self.cells.len() && self.neighbours[at].len() == 1;
        is_path.then_some(Grid { width: order.len(), cells })
    }
}

impl<const CYCLE: bool> Ruleset for Web<CYCLE> {
    const NAME: &'static str = if CYCLE { "clobber_cycle" } else { "clobber_graph" };

    fn parse(source: &str) -> Result<Self, ParseError> {
        if CYCLE {
            let cells = text::row(source, STONES)?;
            let count = cells.len();
            return Ok(Web::new(cells, (0..count).map(|vertex| [vertex, (vertex + 1) % count])));
        }
        let blank = source.len() - source.trim_start().len();
        let end = source[blank..].find([';', '\n']).map_or(source.len(), |end| blank + end);
        let cells = text::row(&source[..end], STONES)?;
        let edges = text::pieces(&source[end..], |c| matches!(c, ',' | ';' | '\n'));
        let edges = edges.map(|(at, edge)| text::edge(edge, end + at, cells.len()));
        let edges: Vec<_> = edges.collect::<Result<_, _>>()?;
        Ok(Web::new(cells, edges))
    }

    fn text(&self) -> String {
        let stones = text::spell(&self.cells, STONES);
        if CYCLE { stones } else { format!("{stones};{}", self.edge_list()) }
    }

    fn source(&self) -> String {
        format!("{}(\"{}\")", Self::NAME, self.text().replace(';', "\",\""))
    }

    fn moves(&self, player: Player) -> Vec<Move> {
        captures(&self.cells, player, |vertex| self.neighbours[vertex].iter().copied())
    }

    fn play(&self, chosen: Move) -> Self {
        let mut after = self.clone();
        capture(&mut after.cells, chosen);
        after
    }

    fn picture(&self) -> Picture {
        Picture::Graph { cells: self.cells.clone(), edges: self.edges().collect() }
    }

    fn size(&self) -> usize {
        self.neighbours.iter().map(|list| 8 + 2 * list.len()).sum()
    }

    fn regions(&self) -> Option<Vec<Vec<usize>>> {
        let is_stone = |vertex: usize| self.cells[vertex] != Cell::Empty;
        let groups = connected(self.cells.len(), is_stone, |vertex| self.neighbours[vertex].iter().copied());
        Some(groups.into_iter().filter(|group| is_live(&self.cells, group)).collect())
    }

    fn only(&self, region: &[usize]) -> Self {
        let kept = |(vertex, &cell)| if region.binary_search(&vertex).is_ok() { cell } else { Cell::Empty };
        Web { cells: self.cells.iter().enumerate().map(kept).collect(), neighbours: self.neighbours.clone() }
    }

    fn split(&self) -> Vec<Part<Self>> {
        let part = |region: &Vec<usize>| {
            let renumbered =
                |list: &Vec<usize>| list.iter().filter_map(|b| region.binary_search(b).ok()).collect();
            let neighbours = region.iter().map(|&vertex| renumbered(&self.neighbours[vertex])).collect();
            let cells: Vec<Cell> = region.iter().map(|&vertex| self.cells[vertex]).collect();
            let swapped = cells.iter().map(|cell| cell.swapped()).collect();
            Part::least(cells, swapped).map(|cells| Web { cells, neighbours })
        };
        self.regions().iter().flatten().map(part).collect()
    }

    fn is_small(&self) -> bool {
        self.cells.len() <= 8
    }

    fn shortcut(&self, store: &mut Store) -> Option<Result<Value>> {
        self.as_row().map(|row| store.evaluate(&Clobber(row)))
    }
}

/// The grid of a Clobber board, or the row of one that is a path.
pub(crate) fn grid_of(board: &Board) -> Option<Grid> {
    (board.downcast::<Clobber>().map(|clobber| clobber.0.clone()))
        .or_else(|| board.downcast::<Cycle>()?.as_row())
        .or_else(|| board.downcast::<Graph>()?.as_row())
}
