//! The table of replies that lets a reader play a board with no rules in the browser.

use serde::Serialize;

/// Every turn that a reader can come to, and the perfect reply to each move there.
///
/// A picture is a set of shapes and a set of spots to point at, and a move toggles some of each.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PlayTable {
    /// The width and height of the opening picture.
    pub(crate) size: [f64; 2],
    /// SVG elements, from back to front. The first `start` of them are the opening picture.
    pub(crate) shapes: Vec<String>,
    pub(crate) start: usize,
    /// Likewise, with `start_spots`.
    pub(crate) spots: Vec<Spot>,
    pub(crate) start_spots: usize,
    /// What each player moves, in words.
    pub(crate) sides: [String; 2],
    pub(crate) moves: Vec<Motion>,
    /// What positions are worth.
    pub(crate) labels: Vec<String>,
    /// Turn 0 has the reader as Left and turn 1 as Right. A turn is its label, and then five numbers
    /// for each choice: the move, 1 if it wins, the label after it, the reply, and the next turn.
    /// With no reply, the last two are −1.
    pub(crate) turns: Vec<Vec<i32>>,
    /// For the reader as each player, the computer's first move and the turn after it, or −1 twice.
    pub(crate) openings: Option<[[i32; 2]; 2]>,
    /// Turns for a reader who takes both sides. Each reply is −1, and the next turn is the other side's.
    pub(crate) both: Option<Vec<Vec<i32>>>,
    #[serde(skip)]
    pub(crate) wants_both: bool,
}

impl PlayTable {
    /// The ways of playing that are missing because their tables would be too large.
    pub fn left_out(&self) -> Vec<&'static str> {
        let modes = [
            (self.openings.is_none(), "let the computer start"),
            (self.wants_both && self.both.is_none(), "take both sides"),
        ];
        modes.into_iter().filter_map(|(is_missing, mode)| is_missing.then_some(mode)).collect()
    }
}

/// See [`upstar_figures::Spot`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Spot {
    pub(crate) name: String,
    pub(crate) owner: Option<usize>,
    pub(crate) at: [i32; 2],
    pub(crate) size: Option<[i32; 2]>,
    pub(crate) line: Vec<[i32; 2]>,
    pub(crate) levels: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Motion {
    pub(crate) name: String,
    /// The middle and the direction, which a site's own script may use.
    pub(crate) at: [i32; 2],
    pub(crate) heading: Option<i32>,
    pub(crate) toggles: Vec<i32>,
    pub(crate) spots: Vec<i32>,
    /// See [`upstar_figures::Touch`]. A pick is a spot and a level.
    pub(crate) ways: Vec<Vec<[i32; 2]>>,
    pub(crate) ordered: bool,
}
