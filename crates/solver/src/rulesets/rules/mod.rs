//! Rulesets that are given as text: lines of squares, and what a move turns them into.

mod board;
mod loops;
mod packed;
mod pattern;
mod syntax;

use crate::{ParseError, Player, Position, Store, rulesets::text};
use board::Ruled;
pub use loops::Loop;
use pattern::{Pattern, Symmetry};
use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

/// Squares along one side of a board, and so in one match of a rule.
const MAX_SIDE: usize = 64;

/// A ruleset on a grid, read from lines such as `left: xo. -> ..x`.
///
/// ```
/// # use upstar_solver::{Notation, Rules, Store};
/// let rules = Rules::parse("dominoes", "left: .. -> ## vertical\nright: .. -> ## horizontal")?;
/// let (board, mut store) = (rules.board("..|..")?, Store::new());
/// assert!(store.find_loop(&board)?.is_none());
/// let value = store.value(&board)?;
/// assert_eq!(store.print(value, Notation::Unicode)?, "±1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Compiled>);

struct Compiled {
    name: &'static str,
    /// Each player's rules, in each direction and with each number of repeats, shortest first.
    patterns: [Vec<Pattern>; 2],
    symmetries: Vec<Symmetry>,
    /// Whether it is proved that play ends on every board.
    always_ends: bool,
}

impl Rules {
    /// Reads the rules of a game that is to be called `name`.
    ///
    /// Refuses a malformed line, and rules that come to more than 20,000 patterns.
    pub fn parse(name: &str, text: &str) -> Result<Rules, ParseError> {
        // A position gives its ruleset's name as `&'static str`, so each different name is kept for good.
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let patterns = syntax::patterns(text)?;
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let name = names.get(name).copied().unwrap_or_else(|| name.to_string().leak());
        names.insert(name);
        let (symmetries, always_ends) = (pattern::symmetries(&patterns), loops::always_ends(&patterns));
        Ok(Rules(Arc::new(Compiled { name, patterns, symmetries, always_ends })))
    }

    /// Reads a board of `x`, `o`, `#` and `.`, or the rows and columns of an empty one.
    ///
    /// Refuses one with a side of more than 64 squares. Unless [`Store::find_loop`] finds none in it,
    /// whatever is asked of it may end in [`Error::Depth`](crate::Error::Depth).
    pub fn board(&self, source: &str) -> Result<Position, ParseError> {
        let grid = super::grid::Grid::parse_or_size(source, text::SQUARES)?;
        if grid.width.max(grid.height()) > MAX_SIDE {
            return Err(ParseError::limit(
                0..source.len(),
                "this board is past the limit of 64 squares a side",
            ));
        }
        Ok(Position::new(Ruled::new(self, &grid)))
    }

    fn patterns(&self, player: Player) -> &[Pattern] {
        &self.0.patterns[player]
    }
}

impl Store {
    /// Moves that bring a board of `position` back to where it was, if play can. Only [`Rules`] allow that.
    pub fn find_loop(&mut self, position: &Position) -> crate::Result<Option<Loop>> {
        let mut boards = position.terms.iter().filter_map(|term| term.game.downcast::<Ruled>());
        let found = boards.find_map(|board| {
            if board.rules.0.always_ends { None } else { loops::find(self, board).transpose() }
        });
        found.transpose()
    }
}

/// Rules are the same only if they are one reading of one text.
impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Whether both players have the same rules, if `board` is of a game that is given as rules and is not built in.
pub(super) fn own_is_impartial(board: &crate::board::Board) -> Option<bool> {
    let rules = &board.downcast::<Ruled>()?.rules;
    let [left, right] = Player::BOTH.map(|player| BTreeSet::from_iter(rules.patterns(player)));
    [&KONANE, &CRAM, &FISSION].iter().all(|other| ***other != *rules).then_some(left == right)
}

fn built_in(name: &str, text: &str) -> Rules {
    Rules::parse(name, text).expect("the built-in rules are well formed")
}

/// Konane: jump an opposing neighbour, which is removed, and go on in the same direction if you like.
pub(super) static KONANE: LazyLock<Rules> =
    LazyLock::new(|| built_in("konane", "left: x(o.)*o. -> .(..)*.x\nright: o(x.)*x. -> .(..)*.o"));

/// Cram: cover two free squares, either way.
pub(super) static CRAM: LazyLock<Rules> = LazyLock::new(|| built_in("cram", "both: .. -> ##"));

/// Fission: split any stone onto its two opposite neighbours, Left upright and Right flat.
pub(super) static FISSION: LazyLock<Rules> = LazyLock::new(|| {
    let rules = "left: .x. -> x.x vertical\nright: .x. -> x.x horizontal\n";
    built_in("fission", &(rules.to_string() + &rules.replace('x', "o")))
});
