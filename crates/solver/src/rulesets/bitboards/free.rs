//! Domineering on up to 120 bits, searched with floors: from counted moves, and from strips.

use super::{
    Packed,
    counted::{self, Side},
    counts::{Rows, disjoint},
    strips::{Cutting, Strips},
};
use crate::{
    Cell, Part, Player, Result, Store, Value,
    board::Board,
    evaluate::Game,
    rulesets::{domineering::Domineering, grid::Grid},
    search::{Feature, Field, HOPELESS, Judged, Terms, Turn, UNIT},
};
use smallvec::SmallVec;

const BITS: u32 = 120;
/// With fewer free squares than this, strips cost more than the search that they save: on an even width, and an odd one.
const ROOMY: [u32; 2] = [24, 40];

type Lines = SmallVec<[u64; 16]>;

/// The free squares, row by row with a blank after each row. The top byte is the step between rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Free([u64; 2]);

fn bits(mut word: u128) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        index
    })
}

impl Free {
    /// Whether floors repay their cost. Small boards, thin ones and sums go faster as [`super::Squares`].
    pub fn suits(parts: &[Part<Board>]) -> bool {
        let is_roomy = |grid: Grid| {
            grid.width.min(grid.height()) > 3
                && grid.cells.iter().filter(|&&cell| cell == Cell::Empty).count() >= 36
        };
        matches!(parts, [only] if Domineering::grid_of(&only.game).is_some_and(is_roomy))
    }

    fn new(squares: u128, stride: u32) -> Free {
        Free([squares as u64, (squares >> 64) as u64 | u64::from(stride) << (BITS - 64)])
    }

    fn squares(self) -> u128 {
        (u128::from(self.0[1]) << 64 | u128::from(self.0[0])) & ((1 << BITS) - 1)
    }

    /// A board is stored with its shorter side across, so this is small. The mask tells the compiler.
    fn stride(self) -> u32 {
        (self.0[1] >> (BITS - 64)) as u32 & 15
    }

    /// Whether the board that it started as has an odd width.
    fn is_odd(self) -> bool {
        self.stride().is_multiple_of(2)
    }

    fn with(self, squares: u128) -> Free {
        Free::new(squares, self.stride())
    }

    /// The step from one square of `player`'s domino to the other.
    fn step(self, player: Player) -> u32 {
        [self.stride(), 1][player]
    }

    /// The regions with room for a domino.
    #[inline]
    fn regions(self) -> impl Iterator<Item = u128> {
        let around = move |word: u128| word << 1 | word >> 1 | word << self.stride() | word >> self.stride();
        let mut rest = self.squares() & around(self.squares());
        std::iter::from_fn(move || {
            let mut region = (rest != 0).then(|| rest & rest.wrapping_neg())?;
            loop {
                // A carry runs along a whole row at once.
                let grown = (region | around(region) | (rest + region) ^ rest) & rest;
                if grown == region || grown == rest {
                    rest ^= grown;
                    return Some(grown);
                }
                region = grown;
            }
        })
    }

    /// The least image under reflection. An all but empty square board is also transposed, which negates it.
    #[inline]
    fn normalised(self) -> Part<Free> {
        let stride = self.stride();
        let (plain, [width, height]) = self.least_reflection();
        if width != height || plain.count_ones() + 4 < width * height {
            return Part::plain(self.with(plain));
        }
        let turned = bits(plain).map(|index| 1 << (index % stride * stride + index / stride)).sum();
        Part::least(plain, self.with(turned).least_reflection().0).map(|squares| self.with(squares))
    }

    #[inline]
    fn least_reflection(self) -> (u128, [u32; 2]) {
        let stride = self.stride();
        let word = self.squares() >> (self.squares().trailing_zeros() / stride * stride);
        let (mut rest, mut flipped, mut columns, mut height) = (word, 0, 0, 0);
        while rest != 0 {
            let row = rest as u32 & ((1 << stride) - 1);
            (flipped, columns) = (flipped << stride | u128::from(row), columns | row);
            (rest, height) = (rest >> stride, height + 1);
        }
        let (left, width) = (columns.trailing_zeros(), (columns >> columns.trailing_zeros()).ilog2() + 1);
        let or_turned = |word: u128| word.min(word.reverse_bits() >> (128 - (height - 1) * stride - width));
        (or_turned(word >> left).min(or_turned(flipped >> left)), [width, height])
    }

    /// A guess at Left's lead: dominoes that fit at once, and those of them that the opponent cannot
    /// touch. One spare move counts 2.
    #[inline]
    fn mobility(self) -> i32 {
        let free = self.squares();
        let of = |step: u32, across: u32| {
            let (places, safe) = (free & free >> step, free & !(free << across | free >> across));
            let safe = safe & safe >> step;
            disjoint(places, step).count_ones() + disjoint(safe, step).count_ones()
        };
        of(self.stride(), 1) as i32 - of(1, self.stride()) as i32
    }

    /// Asks the counts of both players about `player`'s moves, as [`Field::sift`] does.
    #[inline]
    fn sift_by_counts(
        self,
        store: &mut Store,
        player: Player,
        rest: Value,
        lines: &[Lines; 2],
    ) -> Result<Option<u128>> {
        let (free, stride, step) = (self.squares(), self.stride(), lines[0].len() as u32 + 1);
        // A board has under 128 squares, so this divides exactly, and sooner than the processor does.
        let inverse = (1 << 16) / stride + 1;
        let transposed = move |index: u32| {
            let row = (index * inverse) >> 16;
            (index - row * stride) * step + row
        };
        let columns = lines[1].iter().rfold(0, |word, &column| word << (step & 63) | u128::from(column));
        let rows = [Rows { free, step: stride }, Rows { free: columns, step }];
        let mut side = |side: Player| Side::new(store, rows[side], side.view(rest));
        let sides = [side(player)?, side(!player)?];
        let moves = bits(free & free >> self.step(player)).map(|index| [index, transposed(index)]);
        counted::sift(store, sides, moves.map(|views| [views[player], views[!player]]))
    }

    /// For each player, the board in lines along the opponent's dominoes.
    fn lines(self) -> [Lines; 2] {
        let (stride, mut rest) = (self.stride(), self.squares());
        let (mut rows, mut columns) = (Lines::new(), Lines::from_elem(0, stride as usize - 1));
        while rest != 0 {
            let row = rest as u64 & ((1 << stride) - 1);
            columns.iter_mut().zip(0..).for_each(|(column, at)| *column |= (row >> at & 1) << rows.len());
            rows.push(row);
            rest >>= stride;
        }
        [rows, columns]
    }
}

impl Game for Free {
    #[inline]
    fn options(&self, player: Player) -> impl Iterator<Item = Free> {
        let (board, free, step) = (*self, self.squares(), self.step(player));
        bits(free & free >> step).map(move |index| board.with(free ^ u128::from(1_u32 | 1 << step) << index))
    }

    fn parts(&self, each: impl FnMut(Part<Free>)) {
        self.regions().map(|region| self.with(region).normalised()).for_each(each);
    }

    fn is_small(&self) -> bool {
        self.squares().count_ones() <= 12
    }
}

impl Field for Free {
    type Piece = Free;

    fn words(&self) -> Option<[u64; 3]> {
        Some([0, self.0[0], self.0[1]])
    }

    /// Most positions that are won are won at once, so that is asked of every move before any is set aside.
    fn sift(&self, store: &mut Store, player: Player, rest: Value) -> Result<Option<u128>> {
        let places = self.squares() & self.squares() >> self.step(player);
        let mut lines = self.lines();
        let Some(mut losing) = self.sift_by_counts(store, player, rest, &lines)? else { return Ok(None) };
        if self.squares().count_ones() < ROOMY[usize::from(self.is_odd())]
            || losing.count_ones() == places.count_ones()
        {
            return Ok(Some(losing));
        }
        store.with_memo(|store, strips: &mut Strips| {
            let skipped = losing;
            for (side, turn) in [(player, Turn::Second), (!player, Turn::First)] {
                // Right's strips would leave a column over, and seldom settle anything.
                if self.is_odd() && side == Player::Right {
                    continue;
                }
                let (length, rest) = (lines[!side].len() as u32, side.view(rest));
                let (lines, mean) = (&mut lines[side][..], store.rough_mean(rest)?);
                let mut before = SmallVec::<[Cutting; 12]>::from_elem(Cutting::default(), 1);
                for (index, &line) in lines.iter().enumerate() {
                    before.push(strips.read(store, before[index], line, length)?);
                }
                // One move seldom makes up for a floor that is short by more than half of one.
                if before[lines.len()].closed.mean() + mean < -UNIT / 2 {
                    continue;
                }
                let mut wins = |lines: &[u64], changed: usize, turn| {
                    store.spend(1 + (lines.len() - changed) as u64 / 4)?;
                    let cut = strips.cut(store, before[changed], (lines, length))?;
                    store.floor_wins(cut.mean() + mean, turn, |store| {
                        strips.terms(store, (lines, length), cut, rest)
                    })
                };
                if side == player && wins(lines, lines.len(), Turn::First)? {
                    return Ok(None);
                }
                for (order, index) in bits(places).enumerate().filter(|(order, _)| skipped >> order & 1 == 0)
                {
                    let at = [index / self.stride(), index % self.stride()];
                    let (line, square) = (at[side] as usize, 1 << at[!side]);
                    // Her own domino crosses two of her lines, and the opponent's lies along one.
                    let flip = |lines: &mut [u64]| match side == player {
                        true => lines[line..line + 2].iter_mut().for_each(|line| *line ^= square),
                        false => lines[line] ^= 3 * square,
                    };
                    flip(lines);
                    match wins(lines, line, turn)? {
                        true if side == player => return Ok(None),
                        settled => losing |= u128::from(settled) << order,
                    }
                    flip(lines);
                }
            }
            Ok(Some(losing))
        })
    }

    /// Where mobility alone orders the moves, it needs none of them to be made in full.
    fn favourite(&self, player: Player, skipped: u128) -> u128 {
        if !self.is_odd() {
            return 0;
        }
        let moves = self.options(player).enumerate().filter(|(order, _)| skipped >> order & 1 == 0);
        moves.min_by_key(|(_, after)| -player.view(after.mobility())).map_or(0, |(order, _)| 1 << order)
    }

    #[inline]
    fn children(
        &self,
        player: Player,
        skipped: u128,
        mut each: impl FnMut(Option<Part<Free>>, &[Part<Free>]) -> Result<()>,
    ) -> Result<()> {
        let mut small = SmallVec::<[Part<Free>; 8]>::new();
        self.options(player).enumerate().filter(|(order, _)| skipped >> order & 1 == 0).try_for_each(
            |(_, after)| {
                let mut large = 0;
                small.clear();
                for region in after.regions() {
                    if self.with(region).is_small() {
                        small.push(self.with(region).normalised())
                    } else {
                        large |= region
                    }
                }
                each((large != 0).then(|| self.with(large).normalised()), &small)
            },
        )
    }
}

impl Judged for Free {
    const IS_HOT: bool = true;

    fn features(&self, _each: impl FnMut(Feature)) -> u32 {
        0
    }

    /// By mobility, and on a board of even width half by the floor. On an odd one the floor favours moves that lose.
    fn promise(&self, store: &mut Store, player: Player) -> Result<i32> {
        let mobility = player.view(self.mobility()) * UNIT / 2;
        if self.is_odd() {
            return Ok(mobility);
        }
        let lines = self.lines();
        let length = lines[!player].len() as u32;
        let cut = store.with_memo(|store, strips: &mut Strips| {
            strips.cut(store, Cutting::default(), (&lines[player], length))
        })?;
        Ok((cut.mean() + mobility) / 2)
    }

    fn floor(&self, store: &mut Store, player: Player) -> Result<Option<Terms>> {
        let lines = self.lines();
        let (lines, length) = (&lines[player][..], lines[!player].len() as u32);
        store.with_memo(|store, strips: &mut Strips| {
            let cut = strips.cut(store, Cutting::default(), (lines, length))?;
            (cut.mean() > HOPELESS / 2)
                .then(|| strips.terms(store, (lines, length), cut, Value::ZERO))
                .transpose()
        })
    }
}

impl Packed for Free {
    fn from_grid(grid: &Grid) -> Option<Part<Free>> {
        let negated = grid.width > grid.height();
        let grid = if negated { &grid.transposed() } else { grid };
        let free = grid.cells.iter().enumerate().filter(|(_, cell)| **cell == Cell::Empty);
        ((grid.width + 1) * grid.height() <= BITS as usize).then(|| {
            let squares = free.map(|(index, _)| 1 << (index + index / grid.width)).sum();
            Part { game: Free::new(squares, grid.width as u32 + 1), negated }
        })
    }
}
