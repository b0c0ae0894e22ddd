//! What an expression evaluates to, and how one kind of thing stands for another.

use crate::expression::Source;
use crate::fault::{Fault, Result};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};
use upstar_figures::Scene;
use upstar_solver::{Dyadic, Error, Form, Outcome, Player, Position, Value};

pub type Number = num_rational::Ratio<i128>;

/// Items in a list: several times the largest family that the default budget can walk.
pub const MAX_ITEMS: usize = 5_000_000;
const MAX_LIST_DEPTH: u8 = 32;

#[derive(Clone)]
pub enum Object {
    Truth(bool),
    /// Any exact fraction, whether or not it is a short game.
    Number(Number),
    Game(Form),
    Position(Position),
    /// Far star plus a game.
    FarStar(Form),
    Outcome(Outcome),
    Player(Player),
    /// With the player whose move it names, if it came from a list of moves. Both may have a move of that name.
    Text(Arc<str>, Option<Player>),
    /// With how deeply lists nest in it.
    List(Arc<[Object]>, u8),
    Figure(Arc<Figure>),
}

impl Object {
    pub fn count(count: usize) -> Object {
        Object::Number(Number::from(count as i128))
    }

    pub fn list(items: impl IntoIterator<Item = Object>) -> Result<Object> {
        let items: Arc<[Object]> = items.into_iter().collect();
        let depth = items.iter().map(|item| if let Object::List(_, depth) = item { *depth } else { 0 }).max();
        match depth.unwrap_or(0) {
            MAX_LIST_DEPTH => Err(Fault::past_limit("lists are nested past the limit of 32 levels")),
            depth => Ok(Object::List(items, depth + 1)),
        }
    }

    pub fn is_game(&self) -> bool {
        matches!(self, Object::Number(_) | Object::Game(_) | Object::Position(_))
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Object::Truth(_) => "a claim",
            Object::Number(_) => "a number",
            Object::Game(_) => "a value",
            Object::Position(_) => "a position",
            Object::FarStar(_) => "far star, which can only be added and compared",
            Object::Outcome(_) => "an outcome",
            Object::Player(_) => "a player",
            Object::Text(..) => "text",
            Object::List(..) => "a list",
            Object::Figure(_) => "a figure",
        }
    }

    pub fn mismatch(&self, wanted: &str) -> Box<Fault> {
        Fault::unreadable(format!("expected {wanted}, but this is {}", self.kind()))
    }

    pub fn truth(&self) -> Result<bool> {
        if let Object::Truth(truth) = self {
            Ok(*truth)
        } else {
            Err(self.mismatch("a claim that is true or false"))
        }
    }

    pub fn position(&self) -> Result<&Position> {
        if let Object::Position(position) = self { Ok(position) } else { Err(self.mismatch("a position")) }
    }

    pub fn player(&self) -> Result<Player> {
        if let Object::Player(player) = self { Ok(*player) } else { Err(self.mismatch("`left` or `right`")) }
    }

    pub fn text(&self) -> Result<&str> {
        if let Object::Text(text, _) = self { Ok(text) } else { Err(self.mismatch("text in quotes")) }
    }

    pub fn items(&self) -> Result<&[Object]> {
        if let Object::List(items, _) = self { Ok(items) } else { Err(self.mismatch("a list")) }
    }

    /// The items of a list, or anything else alone.
    pub fn one_or_many(&self) -> &[Object] {
        if let Object::List(items, _) = self { items } else { std::slice::from_ref(self) }
    }
}

impl From<Value> for Object {
    fn from(value: Value) -> Object {
        Object::Game(value.into())
    }
}

impl From<Dyadic> for Object {
    fn from(number: Dyadic) -> Object {
        Object::Number(number.fraction().into())
    }
}

impl From<String> for Object {
    fn from(text: String) -> Object {
        Object::Text(text.into(), None)
    }
}

/// A number if it is in range: sums and products of two such never wrap.
pub fn bounded(number: Option<Number>) -> Result<Number> {
    let fits =
        |n: &Number| *n.denom() <= 1 << 62 && n.numer().unsigned_abs() / n.denom().unsigned_abs() < 1 << 62;
    Ok(number.filter(fits).ok_or(Error::Magnitude)?)
}

pub fn dyadic(number: Number) -> Result<Dyadic> {
    Ok(Dyadic::new(*number.numer(), *number.denom())?)
}

/// What a claim is about, and the expression that builds it.
#[derive(Clone)]
pub struct Subject {
    pub object: Object,
    pub source: Option<Source>,
}

/// A figure that is ready to draw.
#[derive(Clone)]
pub struct Figure {
    /// What it shows.
    pub scene: Scene,
    /// Whether a reader can play it, and how.
    pub play: Option<Play>,
    /// What its caption is about: a game, or a list of them.
    pub subject: Option<Subject>,
    /// The moves that it marks or plays.
    pub moves: Vec<(Player, String)>,
    /// How many levels of options it was asked to show.
    pub depth: usize,
    /// Whether it is a tree that leaves out no position.
    pub is_whole: bool,
    /// What it was made from, if that was an expression.
    pub sources: Option<Sources>,
}

/// What a figure is made from.
#[derive(Clone, Default)]
pub struct Sources {
    /// The boards that it spells out or names. Those that it gets from other boards are left out.
    pub boards: Vec<Position>,
    /// The whole numbers that each of its letters takes.
    pub ranges: BTreeMap<Arc<str>, BTreeSet<i128>>,
    /// Whether it asks anything of misère play.
    pub is_misere: bool,
    /// Whether it plays a move to make a board.
    pub is_played: bool,
}

impl Figure {
    pub fn of(scene: Scene, subject: Option<&Object>) -> Figure {
        let subject = subject.map(|object| Subject { object: object.clone(), source: None });
        Figure { scene, play: None, subject, moves: Vec::new(), depth: 0, is_whole: false, sources: None }
    }
}

impl From<Figure> for Object {
    fn from(figure: Figure) -> Object {
        Object::Figure(Arc::new(figure))
    }
}

/// How a board may be played.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    /// Whether the reader may take both sides.
    pub has_both_sides: bool,
}
