//! One position or value, with the marks and labels that a figure's options ask for.

use crate::expression::OPTIONS;
use crate::names::nearest;
use crate::{
    call::{Call, Named, move_names},
    fault::{Fault, Result, Span},
    object::Object,
    solver::{Solver, boards_of, who_wins},
};
use std::collections::BTreeSet;
use upstar_figures::{Panel, Places};
use upstar_solver::{Picture, Player, Position, Step};

/// Panels in one figure: more than fit on several screens.
pub(super) const MAX_PANELS: usize = 200;

const LABELS: [&str; 8] =
    ["value", "outcome", "weight", "bracket", "mean", "temperature", "reducibility", "none"];

/// Squares, vertices, edges or heaps on one drawn board: about three screens across.
const MAX_SPOTS: usize = 2500;
/// Characters of a value in a label. A longer one is summed up by its atomic weight or its heat.
pub(super) const ROOM: usize = 28;

#[derive(Clone, Default)]
pub(super) struct Style {
    /// `None` leaves them to the board.
    coordinates: Option<bool>,
    arrows: Option<(Vec<Named>, Span)>,
    components: bool,
    places: Option<(Places, Span)>,
    labels: Vec<&'static str>,
    pub head: Option<Object>,
    pub is_one_sided: bool,
}

impl Style {
    /// The options of `call`, with `labels` unless it says otherwise.
    pub fn of(solver: &mut Solver, call: &Call, labels: &str) -> Result<Style> {
        let labels = if solver.is_exercise { "" } else { labels };
        let mut style = Style { labels: label_kinds(labels)?, ..Style::default() };
        for (name, object, span) in &call.options {
            let mut set = || {
                match *name {
                    "coordinates" => style.coordinates = Some(object.truth()?),
                    "components" => style.components = object.truth()?,
                    "arrows" => style.arrows = Some((move_names(object)?, (*span).clone())),
                    "show" => style.labels = label_kinds(object.text()?)?,
                    "at" | "feet" => {
                        let (places, _) = style.places.get_or_insert((Places::default(), (*span).clone()));
                        if *name == "at" {
                            places.vertices = object
                                .items()?
                                .iter()
                                .map(|own| point(solver, own))
                                .collect::<Result<_>>()?;
                        } else {
                            places.feet = object
                                .items()?
                                .iter()
                                .map(|own| length(solver, own))
                                .collect::<Result<_>>()?;
                        }
                    }
                    "head" => style.head = Some(object.clone()),
                    "both_sides" => style.is_one_sided = !object.truth()?,
                    _ => return Err(unknown("option", name, &OPTIONS)),
                }
                Ok(())
            };
            set().map_err(|fault| fault.at(span))?;
        }
        Ok(style)
    }

    pub fn with_flags(flags: &[&str]) -> Style {
        Style {
            coordinates: flags.contains(&"coordinates").then_some(true),
            components: flags.contains(&"components"),
            ..Style::default()
        }
    }

    pub fn labelled(solver: &Solver) -> Style {
        Style {
            labels: Vec::from_iter((!solver.is_exercise).then_some("value")),
            coordinates: Some(false),
            ..Style::default()
        }
    }

    pub fn with_default_coordinates(self) -> Style {
        Style { coordinates: self.coordinates.or(Some(true)), ..self }
    }

    pub fn without_default_coordinates(self) -> Style {
        Style { coordinates: self.coordinates.or(Some(false)), ..self }
    }

    /// The moves that are marked on `game`, by their full names.
    pub fn marked(&self, solver: &mut Solver, game: &Object) -> Result<Vec<(Player, String)>> {
        let (Some((names, _)), Ok(position)) = (&self.arrows, game.position()) else { return Ok(Vec::new()) };
        let steps = names
            .iter()
            .map(|(name, owner)| solver.step(position, name, owner.unwrap_or(Player::Left)))
            .collect::<Result<Vec<_>>>()?;
        Ok(steps.iter().map(|step| step.player).zip(position.names(&steps)).collect())
    }

    pub fn unmarked(&self) -> Style {
        Style { arrows: None, ..self.clone() }
    }
}

fn length(solver: &mut Solver, object: &Object) -> Result<f64> {
    let number = solver.number(object)?;
    Some(*number.numer() as f64 / *number.denom() as f64)
        .filter(|length| length.abs() <= 50.0)
        .ok_or_else(|| Fault::past_limit("this place is past the limit of 50 edges from the origin"))
}

fn point(solver: &mut Solver, object: &Object) -> Result<[f64; 2]> {
    match object.items()? {
        [across, up] if length(solver, up)? > 0.0 => Ok([length(solver, across)?, length(solver, up)?]),
        _ => Err(Fault::unreadable("a vertex's place is `[across, up]`, above the ground")),
    }
}

/// Refuses `places` unless they are for just the vertices and the feet of `picture`, and keep its vertices apart.
fn check_places(places: &Places, picture: &Picture) -> Result<()> {
    let Picture::Bush(edges) = picture else {
        return Err(Fault::unreadable("`at` and `feet` are for Hackenbush drawings"));
    };
    let vertices =
        BTreeSet::from_iter(edges.iter().flat_map(|edge| edge.0).filter(|&vertex| vertex != 0)).len();
    let feet = edges.iter().filter(|edge| edge.0.contains(&0)).count();
    let counts = [
        ("at", places.vertices.len(), vertices, "vertices above the ground"),
        ("feet", places.feet.len(), feet, "edges on the ground"),
    ];
    if let Some((name, given, wanted, what)) = counts.into_iter().find(|own| own.1 != 0 && own.1 != own.2) {
        return Err(Fault::unreadable(format!(
            "`{name}` gives {given}, but the number of {what} is {wanted}"
        )));
    }
    match (1..places.vertices.len()).any(|at| places.vertices[..at].contains(&places.vertices[at])) {
        true => Err(Fault::unreadable("two vertices are in one place")),
        false => Ok(()),
    }
}

fn label_kinds(text: &str) -> Result<Vec<&'static str>> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty() && *word != "none");
    words
        .map(|word| {
            LABELS.into_iter().find(|label| *label == word).ok_or_else(|| unknown("label", word, &LABELS))
        })
        .collect()
}

fn unknown(kind: &str, word: &str, known: &[&str]) -> Box<Fault> {
    let hint = nearest(word, known.iter().copied()).map(|other| format!("did you mean `{other}`?"));
    Fault::unreadable(format!("figures have no {kind} `{word}`"))
        .hint(hint.unwrap_or(format!("they have {}", known.join(", "))))
}

fn spots(picture: &Picture) -> usize {
    match picture {
        Picture::Grid { cells, .. } => cells.len(),
        Picture::Graph { cells, edges } => cells.len().max(edges.len()),
        Picture::Bush(edges) => edges.len() * 5,
        Picture::Heaps(heaps) => heaps.len() * 5,
        Picture::Pieces { width, pieces } => {
            width * pieces.iter().map(|piece| piece[0] + piece[2]).max().unwrap_or(0)
        }
    }
}

/// The panel of `game`. A position keeps the layout of `origin`, and is audited.
pub(super) fn panel(
    solver: &mut Solver,
    game: &Object,
    style: &Style,
    origin: Option<&Position>,
) -> Result<Panel> {
    let mut panel = Panel::default();
    let Object::Position(position) = game else {
        let value = solver.value(game)?;
        panel.notes.push(solver.label(value, 3 * ROOM)?);
        for kind in style.labels.iter().filter(|&&kind| kind != "value") {
            panel.notes.push(note(solver, game, kind)?);
        }
        return Ok(panel);
    };
    panel.boards = boards_of(
        position,
        origin.unwrap_or(position),
        style.coordinates.or(style.arrows.as_ref().map(|_| true)),
    );
    let size: usize = panel.boards.iter().map(|board| spots(&board.picture)).sum();
    if size > MAX_SPOTS {
        return Err(Fault::past_limit(
            "this board is past the limit for drawing: 2,500 squares, or 500 edges or heaps",
        )
        .hint("a `let` fence names a position without drawing it"));
    }
    for board in &mut panel.boards {
        board.is_black_and_white = solver.is_black_and_white;
        if let Some((places, span)) = &style.places {
            check_places(places, &board.origin).map_err(|fault| fault.at(span))?;
            board.places = places.clone();
        }
    }
    solver.store.spend(100 * size as u64)?;
    solver.audit_drawn(position)?;
    panel.source = Some(position.to_string());
    if let Some((names, span)) = &style.arrows {
        for (name, owner) in names {
            let step =
                solver.step(position, name, owner.unwrap_or(Player::Left)).map_err(|fault| fault.at(span))?;
            mark(&mut panel, position, step);
        }
    }
    if style.components {
        let kind = if style.labels.contains(&"weight") { "weight" } else { "value" };
        for (index, component) in solver.store.components(position)?.into_iter().enumerate() {
            let tag = Picture::column_name(index).to_uppercase();
            panel
                .notes
                .push(format!("{tag}: {}", note(solver, &Object::Position(component.position), kind)?));
            let spots = if component.spots.is_empty() { vec![0] } else { component.spots };
            panel.boards[component.board].shades.push((tag, spots));
        }
    }
    for kind in &style.labels {
        let in_all = if style.components { "in all: " } else { "" };
        panel.notes.push(format!("{in_all}{}", note(solver, game, kind)?));
    }
    Ok(panel)
}

pub(super) fn mark(panel: &mut Panel, position: &Position, step: Step) {
    panel.boards[step.board].mark(step.player, step.spots, &position.play(step).pictures()[step.board].game);
}

fn note(solver: &mut Solver, game: &Object, kind: &str) -> Result<String> {
    let number = match kind {
        "outcome" => {
            return solver
                .form(game)
                .and_then(|form| Ok(who_wins(solver.outcome(&form)?).replace("the ", "")));
        }
        "reducibility" => {
            return Ok(format!("reduces to {}", solver.store.reduce_solitaire(game.position()?)?.stones));
        }
        "mean" | "temperature" => {
            let value = solver.value(game)?;
            let graph = solver.store.thermograph(value)?;
            if kind == "mean" { graph.mean } else { graph.temperature }
        }
        _ => {
            let value = solver.value(game)?;
            return Ok(match kind {
                "bracket" => format!("{:?}", solver.store.bracket(value)?).replace('-', "−"),
                "weight" => {
                    let weight = solver.store.atomic_weight(value)?;
                    format!("atomic weight {}", solver.label(weight, ROOM)?)
                }
                _ => solver.label(value, ROOM)?,
            });
        }
    };
    Ok(format!("{kind} {number}").replace('-', "−"))
}

/// A list of subjects, or the only one.
pub(super) fn several(subjects: &[Object]) -> Result<Object> {
    if let [only] = subjects { Ok(only.clone()) } else { Object::list(subjects.iter().cloned()) }
}

pub(super) fn few<T>(items: &[T]) -> Result<&[T]> {
    match items.len() {
        0 => Err(Fault::undefined("there is nothing here to draw")),
        1..=MAX_PANELS => Ok(items),
        _ => Err(too_many()),
    }
}

pub(super) fn too_many() -> Box<Fault> {
    Fault::past_limit("this figure is past the limit of 200 boards, bars or rows")
        .hint("draw less, as in `list[0..9]` or `tree(p, 2)`")
}
