//! Domineering on a plane of 64 squares.

use super::{Packed, bits, plane::Plane};
use crate::{
    Cell, Part, Player, Result,
    evaluate::Game,
    rulesets::grid::Grid,
    search::{Feature, Field, Judged},
};
use smallvec::SmallVec;

/// The free squares, in rows of `W`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Squares<const W: u32>(u64);

impl<const W: u32> Squares<W> {
    /// The regions with room for a domino.
    #[inline]
    fn regions(self) -> impl Iterator<Item = Self> {
        let paired = self.0 & Plane::<W>::around(self.0);
        Plane::<W>::groups(paired, paired).map(Squares)
    }

    /// The least image under reflection, with transposition as negation.
    #[inline]
    fn normalised(self) -> Part<Self> {
        let (shift, width, height) = Plane::<W>::bounds(self.0);
        let least = |word, width, height| {
            let [a, b, c, d] = Plane::<W>::reflections(word, width, height);
            a.min(b).min(c.min(d))
        };
        let (word, plain) = (self.0 >> shift, least(self.0 >> shift, width, height));
        let negative = if W == 8 { least(Plane::<W>::transposed(word), height, width) } else { plain };
        Part::least(plain, negative).map(Squares)
    }

    /// The upper or left square of each place for one of `player`'s dominoes, and the step to the other.
    #[inline]
    fn places(self, player: Player) -> (u64, u32) {
        [(self.0 & self.0 >> W, W), (self.0 & Plane::<W>::west(self.0), 1)][player]
    }
}

impl<const W: u32> Game for Squares<W> {
    #[inline]
    fn options(&self, player: Player) -> impl Iterator<Item = Self> {
        let (free, (places, step)) = (self.0, self.places(player));
        bits(places).map(move |square| Squares(free ^ square ^ square << step))
    }

    #[inline]
    fn parts(&self, each: impl FnMut(Part<Self>)) {
        self.regions().map(Self::normalised).for_each(each);
    }

    fn is_small(&self) -> bool {
        self.0.count_ones() <= 12
    }
}

impl<const W: u32> Field for Squares<W> {
    type Piece = Self;

    fn words(&self) -> Option<[u64; 3]> {
        Some([(16 + W).into(), self.0, 0])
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
            for region in after.regions() {
                if region.is_small() { small.push(region.normalised()) } else { large |= region.0 }
            }
            each((large != 0).then(|| Self(large).normalised()), &small)
        })
    }
}

impl<const W: u32> Judged for Squares<W> {
    /// Each free square's pattern is the eight squares around it.
    fn features(&self, mut each: impl FnMut(Feature)) -> u32 {
        bits(self.0)
            .for_each(|square| each((Plane::<W>::window(self.0, square.trailing_zeros()), Player::Left)));
        self.0.count_ones()
    }

    fn lead(&self) -> f32 {
        let [left, right] = Player::BOTH.map(|player| self.places(player).0.count_ones());
        left as f32 - right as f32
    }
}

impl<const W: u32> Packed for Squares<W> {
    fn from_grid(grid: &Grid) -> Option<Part<Self>> {
        let pack = |grid: &Grid, negated| {
            Some(Part { game: Squares(Plane::<W>::pack(grid, Cell::Empty)?), negated })
        };
        pack(grid, false).or_else(|| pack(&grid.transposed(), true))
    }
}
