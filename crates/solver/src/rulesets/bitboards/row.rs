//! Clobber on a line of 64 squares.

use super::{Packed, bits, stones::TERNARY};
use crate::{
    Cell, Part, Player, Result,
    evaluate::Game,
    rulesets::grid::Grid,
    search::{Feature, Field, Judged},
};
use smallvec::SmallVec;

/// The occupied squares, and which of them are Left's. As a field it holds several groups in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Row {
    all: u64,
    left: u64,
}

impl Row {
    fn of(self, player: Player) -> u64 {
        if player == Player::Left { self.left } else { self.all ^ self.left }
    }

    fn len(self) -> u32 {
        64 - self.all.leading_zeros()
    }

    /// One group that starts at bit 0, and its negative, each in the lesser of its two directions.
    #[inline]
    fn images(self) -> [Row; 2] {
        let reversed = self.left.reverse_bits() >> self.all.leading_zeros();
        [0, self.all].map(|swap| Row { all: self.all, left: (self.left ^ swap).min(reversed ^ swap) })
    }

    /// The groups that have a move, each shifted to bit 0.
    #[inline]
    fn groups(self) -> impl Iterator<Item = Row> {
        let mut rest = self.all;
        let runs = std::iter::from_fn(move || {
            let lowest = bits(rest).next()?;
            let run = rest & !rest.wrapping_add(lowest);
            rest ^= run;
            Some(Row {
                all: run >> lowest.trailing_zeros(),
                left: (self.left & run) >> lowest.trailing_zeros(),
            })
        });
        runs.filter(|run| run.left != 0 && run.left != run.all)
    }

    /// Groups, given by their images, laid end to end in order: the sum or its negative.
    #[inline]
    fn laid(groups: &[[Row; 2]]) -> Part<Row> {
        let [sum, negative] = [0, 1].map(|sign| {
            let mut sorted: SmallVec<[Row; 8]> = groups.iter().map(|images| images[sign]).collect();
            sorted.sort_unstable();
            let (mut row, mut end) = (Row { all: 0, left: 0 }, 0);
            for group in sorted {
                row = Row { all: row.all | group.all << end, left: row.left | group.left << end };
                end += group.len() + 1;
            }
            row
        });
        Part::least(sum, negative)
    }
}

impl Game for Row {
    #[inline]
    fn options(&self, player: Player) -> impl Iterator<Item = Row> {
        let (row, ours, theirs) = (*self, self.of(player), self.of(!player));
        let up = bits(ours & theirs >> 1).map(|from| (from, from << 1));
        let down = bits(ours & theirs << 1).map(|from| (from, from >> 1));
        up.chain(down).map(move |(from, to)| Row { all: row.all ^ from, left: (row.left ^ to) & !from })
    }

    #[inline]
    fn parts(&self, each: impl FnMut(Part<Row>)) {
        self.groups().map(Row::images).map(|[row, negative]| Part::least(row, negative)).for_each(each);
    }

    fn is_small(&self) -> bool {
        self.all.count_ones() <= 8
    }
}

impl Field for Row {
    type Piece = Row;

    fn words(&self) -> Option<[u64; 3]> {
        Some([1, self.all, self.left])
    }

    #[inline]
    fn children(
        &self,
        player: Player,
        _skipped: u128,
        mut each: impl FnMut(Option<Part<Row>>, &[Part<Row>]) -> Result<()>,
    ) -> Result<()> {
        let (mut small, mut large) = (SmallVec::<[Part<Row>; 8]>::new(), SmallVec::<[[Row; 2]; 8]>::new());
        self.options(player).try_for_each(|after| {
            small.clear();
            large.clear();
            for images @ [group, negative] in after.groups().map(Row::images) {
                if group.is_small() {
                    small.push(Part::least(group, negative));
                } else if let Some(place) = large.iter().position(|other| other[0] == negative) {
                    large.swap_remove(place);
                } else {
                    large.push(images);
                }
            }
            each((!large.is_empty()).then(|| Row::laid(&large)), &small)
        })
    }
}

impl Judged for Row {
    /// Each stone's pattern is the four squares on either side, as far as its group reaches.
    #[inline]
    fn features(&self, mut each: impl FnMut(Feature)) -> u32 {
        for group in self.groups() {
            for index in 0..group.len() {
                let player = Player::Left.swapped(group.left >> index & 1 == 0);
                let window = |p| (u128::from(group.of(p)) << 4 >> index) as usize & 511;
                each((usize::from(TERNARY[window(player)] + 2 * TERNARY[window(!player)]), player));
            }
        }
        self.all.count_ones()
    }

    fn lead(&self) -> f32 {
        let [left, right] = Player::BOTH.map(|player| (self.of(player) & self.of(player) >> 1).count_ones());
        left as f32 - right as f32
    }
}

impl Packed for Row {
    fn from_grid(grid: &Grid) -> Option<Part<Row>> {
        let word = |keep: fn(Cell) -> bool| {
            grid.cells.iter().fold(0, |word, &cell| word << 1 | u64::from(keep(cell)))
        };
        let fits = grid.cells.len() <= 64 && (grid.width == 1 || grid.height() == 1);
        let row = Row {
            all: word(|cell| cell != Cell::Empty),
            left: word(|cell| cell == Cell::Stone(Player::Left)),
        };
        fits.then_some(Part::plain(row))
    }

    fn join(parts: &[Part<Row>]) -> Option<Part<Row>> {
        let images = |part: &Part<Row>| {
            let [row, negative] = part.game.images();
            if part.negated { [negative, row] } else { [row, negative] }
        };
        let fits = parts.iter().map(|part| part.game.len() + 1).sum::<u32>() <= 65;
        fits.then(|| Row::laid(&parts.iter().map(images).collect::<Vec<_>>()))
    }
}
