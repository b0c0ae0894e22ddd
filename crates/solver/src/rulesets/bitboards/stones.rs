//! Clobber on a plane of 64 squares.

use super::{Packed, bits, plane::Plane};
use crate::{
    Cell, Part, Player, Result,
    evaluate::Game,
    rulesets::grid::Grid,
    search::{Feature, Field, Judged},
};
use smallvec::SmallVec;
use std::sync::LazyLock;

/// Each player's stones, in rows of `W`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stones<const W: u32>([u64; 2]);

impl<const W: u32> std::hash::Hash for Stones<W> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const W: u32> Stones<W> {
    fn all(self) -> u64 {
        self.0[0] | self.0[1]
    }

    /// The connected groups that have a move.
    #[inline]
    fn groups(self) -> impl Iterator<Item = u64> {
        Plane::<W>::groups(self.all(), self.0[0] & Plane::<W>::around(self.0[1]))
    }

    /// The least image of the stones in `mask` under the symmetries and the colour swap.
    #[inline]
    fn normalised(self, mask: u64) -> Part<Self> {
        let (shift, width, height) = Plane::<W>::bounds(mask);
        let (all, left) = (mask >> shift, (self.0[0] & mask) >> shift);
        let least = |all, left, width, height| {
            let [alls, lefts] = [all, left].map(|word| Plane::<W>::reflections(word, width, height));
            // The top bit of an image is in one colour or the other, which leaves bit 0 for the sign.
            let image = |i: usize| {
                let (left, right) = (lefts[i], alls[i] ^ lefts[i]);
                u128::from(alls[i]) << 64 | u128::from(left.min(right) << 1 | u64::from(right < left))
            };
            image(0).min(image(1)).min(image(2).min(image(3)))
        };
        let turned = || least(Plane::<W>::transposed(all), Plane::<W>::transposed(left), height, width);
        let image = match width.cmp(&height) {
            std::cmp::Ordering::Greater if W == 8 => turned(),
            std::cmp::Ordering::Equal if W == 8 => turned().min(least(all, left, width, height)),
            _ => least(all, left, width, height),
        };
        let (all, left) = ((image >> 64) as u64, image as u64 >> 1);
        Part { game: Stones([left, all ^ left]), negated: image & 1 == 1 }
    }
}

fn is_small(stones: u64) -> bool {
    stones.count_ones() <= 8
}

impl<const W: u32> Game for Stones<W> {
    #[inline]
    fn options(&self, player: Player) -> impl Iterator<Item = Self> {
        let (stones, ours, theirs) = (*self, self.0[player], self.0[!player]);
        let movers = bits(ours & Plane::<W>::around(theirs));
        movers.flat_map(move |from| {
            bits(Plane::<W>::around(from) & theirs).map(move |to| {
                let mut after = stones;
                after.0[player] ^= from | to;
                after.0[!player] ^= to;
                after
            })
        })
    }

    #[inline]
    fn parts(&self, each: impl FnMut(Part<Self>)) {
        self.groups().map(|group| self.normalised(group)).for_each(each);
    }

    fn is_small(&self) -> bool {
        is_small(self.all())
    }
}

impl<const W: u32> Field for Stones<W> {
    type Piece = Self;

    fn words(&self) -> Option<[u64; 3]> {
        Some([W.into(), self.0[0], self.0[1]])
    }

    #[inline]
    fn children(
        &self,
        player: Player,
        _skipped: u128,
        mut each: impl FnMut(Option<Part<Self>>, &[Part<Self>]) -> Result<()>,
    ) -> Result<()> {
        let mut small = SmallVec::<[Part<Self>; 8]>::new();
        self.options(player).try_for_each(|after| {
            let mut large = 0;
            small.clear();
            for group in after.groups() {
                if is_small(group) { small.push(after.normalised(group)) } else { large |= group }
            }
            each((large != 0).then(|| after.normalised(large)), &small)
        })
    }
}

impl<const W: u32> Judged for Stones<W> {
    /// Each stone's pattern is the eight squares around it.
    #[inline]
    fn features(&self, mut each: impl FnMut(Feature)) -> u32 {
        let patterns = &*PATTERNS;
        for player in Player::BOTH {
            for stone in bits(self.0[player]) {
                let [ours, theirs] =
                    [player, !player].map(|p| Plane::<W>::window(self.0[p], stone.trailing_zeros()));
                each((patterns[usize::from(TERNARY[ours] + 2 * TERNARY[theirs])].into(), player));
            }
        }
        self.all().count_ones()
    }

    /// Friendly neighbours are moves in reserve.
    #[inline]
    fn lead(&self) -> f32 {
        let pairs =
            |word: u64| (word & Plane::<W>::east(word)).count_ones() + (word & word << W).count_ones();
        pairs(self.0[0]) as f32 - pairs(self.0[1]) as f32
    }
}

/// Nine bits read as digits in base three.
pub(super) static TERNARY: [u16; 512] = {
    let (mut table, mut bits) = ([0; 512], 1);
    while bits < 512 {
        table[bits] = 3 * table[bits >> 1] + (bits as u16 & 1);
        bits += 1;
    }
    table
};

/// For each three-by-three window in base three, the least of its eight images.
static PATTERNS: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let least = |code: u16| {
        let mut digits: [u16; 9] = std::array::from_fn(|place| code / 3_u16.pow(place as u32) % 3);
        let images = (0..8).map(|turn| {
            let order = if turn % 2 == 0 { [0, 3, 6, 1, 4, 7, 2, 5, 8] } else { [2, 1, 0, 5, 4, 3, 8, 7, 6] };
            digits = order.map(|place| digits[place]);
            digits.iter().rev().fold(0, |code, digit| 3 * code + digit)
        });
        images.min().unwrap_or(code)
    };
    (0..3_u16.pow(9)).map(least).collect()
});

impl<const W: u32> Packed for Stones<W> {
    fn from_grid(grid: &Grid) -> Option<Part<Self>> {
        let pack = |grid: &Grid| {
            let [left, right] = Player::BOTH.map(|player| Plane::<W>::pack(grid, Cell::Stone(player)));
            Some(Part::plain(Stones([left?, right?])))
        };
        pack(grid).or_else(|| pack(&grid.transposed()))
    }
}
