//! What a caption or a link is about: the objects, and the description that the grammar is given.

use crate::reasons::About;
use std::collections::{BTreeSet, HashSet};
use upstar_calculator::{
    drawn_parts,
    expression::{Expr, Source},
    object::{Figure, Object, Sources, Subject},
    solver::{HasSolver, Solver},
};
use upstar_figures::Scene;
use upstar_grammar::english::{self, BOARDS, FIGURE, Layout, MOVERS, MOVES, RANGES};
use upstar_solver::{Notation, Picture, Position};

#[derive(Clone, Default)]
pub(super) struct Topic {
    pub description: english::Figure,
    /// The names that the grammar's expressions use.
    pub given: Vec<(&'static str, Subject)>,
    /// The author's expression for the subject, if it is not the figure.
    pub origin: Option<Expr>,
}

impl Topic {
    /// The topic of words that must name their own subject.
    pub fn of_text(description: english::Figure) -> Topic {
        Topic { description, ..Topic::default() }
    }

    pub fn about(&self) -> About<'_> {
        About::of(&self.description, self.origin.as_ref())
    }

    pub fn subject(&self) -> Option<&Subject> {
        self.given.iter().find(|given| given.0 == FIGURE).map(|given| &given.1)
    }

    /// The same with each written game in canonical form, which is all that a figure other than a tree shows of it.
    /// `None` if that changes nothing.
    pub fn as_drawn(&self, solver: &mut Solver) -> Option<Topic> {
        let is_form = |game: &Object| matches!(game, Object::Game(form) if form.as_value().is_none());
        let games = self.subject()?.object.one_or_many();
        if matches!(self.description.layout, Layout::Tree(_)) || !games.iter().any(is_form) {
            return None;
        }
        let drawn = |game: &Object| match is_form(game) {
            true => Some(Object::Game(solver.value(game).ok()?.into())),
            false => Some(game.clone()),
        };
        let mut games = games.iter().map(drawn).collect::<Option<Vec<_>>>()?;
        let object = if self.description.layout == Layout::Gallery {
            Object::list(games).ok()?
        } else {
            games.pop()?
        };
        let mut topic = self.clone();
        topic.given[0].1 = Subject { object, source: None };
        Some(topic)
    }

    pub fn of(solver: &mut Solver, subject: Subject) -> Topic {
        let games = subject.object.one_or_many();
        let positions = || games.iter().take(200).flat_map(Object::position);
        let mut description = english::Figure {
            rulesets: positions().flat_map(|position| position.traits()).collect(),
            negated: positions().flat_map(|position| position.pictures()).map(|term| term.negated).collect(),
            ..Default::default()
        };
        (description.layout, description.parts) = match &subject.object {
            Object::List(items, _) => {
                description.is_nested = has_split(solver, positions().cloned());
                (Layout::Gallery, items.len())
            }
            Object::Position(sum) if description.rulesets.len() > 1 => {
                description.is_nested = has_split(solver, sum.boards());
                (Layout::Board, description.rulesets.len())
            }
            Object::Position(position) => {
                let parts =
                    solver.aside(1_000_000, |solver| solver.store.components(position)).unwrap_or_default();
                let drawn = solver.aside(1_000_000, |solver| drawn_parts(solver, position));
                description.has_dead_part = drawn.is_ok_and(|drawn| drawn > parts.len());
                // Each part must end before the next one starts.
                let rises = |place: &dyn Fn(usize) -> Option<usize>| {
                    let places = |spots: &[usize]| Vec::from_iter(spots.iter().flat_map(|&spot| place(spot)));
                    parts
                        .windows(2)
                        .all(|pair| places(&pair[0].spots).iter().max() < places(&pair[1].spots).iter().min())
                };
                match &position.pictures()[0].game {
                    Picture::Grid { width, .. } | Picture::Pieces { width, .. } => {
                        description.is_stacked = rises(&|spot| Some(spot / width));
                        description.is_scattered = !rises(&|spot| Some(spot % width));
                    }
                    // A bush is drawn in the order of the edges that stand on the ground, with a loop there in the middle.
                    Picture::Bush(edges) => {
                        description.is_scattered = edges.iter().any(|edge| edge.0 == [0, 0])
                            || !rises(&|spot| edges[spot].0.contains(&0).then_some(spot));
                    }
                    Picture::Graph { .. } => description.is_scattered = true,
                    Picture::Heaps(_) => {}
                }
                (Layout::Board, parts.len())
            }
            _ => (Layout::Board, 1),
        };
        Topic { description, given: vec![(FIGURE, subject)], origin: None }
    }

    pub fn of_figure(solver: &mut Solver, figure: &Figure) -> Topic {
        let Some(subject) = figure.subject.clone() else {
            return Topic::of_chart(
                solver,
                figure.sources.as_ref().unwrap_or(&Sources::default()),
                &figure.scene,
            );
        };
        let mut topic = Topic::of(solver, subject);
        let description = &mut topic.description;
        match &figure.scene {
            Scene::Tree(_) => {
                (description.layout, description.is_whole_tree) =
                    (Layout::Tree(figure.depth), figure.is_whole)
            }
            Scene::Thermograph(..) => description.layout = Layout::Thermograph,
            Scene::Brackets(_) => (description.is_stacked, description.is_scattered) = (true, true),
            Scene::Sequence(_) => description.layout = Layout::Sequence,
            Scene::Gallery(panels) => {
                let boards = &panels[0].boards;
                description.is_wrapped = panels.len() > 2 && figure.scene.wraps();
                description.is_lettered = boards.iter().any(|board| !board.shades.is_empty());
                description.is_scattered |=
                    boards.iter().any(|board| board.places.vertices.len() + board.places.feet.len() > 0);
            }
            _ => {}
        }
        description.movers = figure.moves.iter().map(|own| own.0).collect();
        description.is_playable = figure.play.is_some();
        description.is_played = figure.sources.as_ref().is_some_and(|own| own.is_played);
        description.arrows = if description.layout == Layout::Sequence { 0 } else { figure.moves.len() };
        let names = figure.moves.iter().map(|(_, name)| Object::from(name.clone()));
        let players = figure.moves.iter().map(|(player, _)| Object::Player(*player));
        topic.give(solver, MOVES, names);
        topic.give(solver, MOVERS, players);
        topic
    }

    fn of_chart(solver: &mut Solver, sources: &Sources, scene: &Scene) -> Topic {
        let mut rulesets = Vec::from_iter(sources.boards.iter().flat_map(Position::traits));
        rulesets.sort_by_key(|own| own.title);
        rulesets.dedup_by_key(|own| own.title);
        let (is_ranged, may_be_misere) = (!sources.ranges.is_empty(), sources.is_misere);
        let mut topic = Topic::of_text(english::Figure {
            layout: Layout::Chart,
            rulesets,
            is_ranged,
            may_be_misere,
            is_played: sources.is_played,
            is_thinned: is_thinned(sources, scene),
            ..Default::default()
        });
        let numbers = |range: &BTreeSet<i128>| Object::list(range.iter().map(|&n| Object::Number(n.into())));
        topic.give(solver, BOARDS, sources.boards.iter().cloned().map(Object::Position));
        topic.give(solver, RANGES, sources.ranges.values().chain(&first_column(scene)).flat_map(numbers));
        topic
    }

    /// Lets the grammar's expressions call the list of `items` by `name`.
    fn give(&mut self, solver: &mut Solver, name: &'static str, items: impl Iterator<Item = Object>) {
        let Ok(object) = Object::list(items) else { return };
        let source = solver.aside(100_000, |solver| solver.spell(&object, Notation::Ascii)).ok();
        self.given.push((name, Subject { object, source: source.map(|text| Source(text, 7)) }));
    }
}

/// Whether one of `games` is not one component, or is too large to tell.
fn has_split(solver: &mut Solver, games: impl IntoIterator<Item = Position>) -> bool {
    solver.aside(1_000_000, |solver| {
        games.into_iter().any(|game| !solver.store.components(&game).is_ok_and(|parts| parts.len() == 1))
    })
}

/// Whether `scene` is a table that cannot have a line for each case of `sources`, or as many boards in each row.
fn is_thinned(sources: &Sources, scene: &Scene) -> bool {
    let Scene::Table { head, rows } = scene else { return false };
    let boards = HashSet::<&Position>::from_iter(&sources.boards).len();
    sources.ranges.values().any(|range| range.len() > rows.len().max(head.len()))
        || boards > rows.len() && !boards.is_multiple_of(rows.len())
}

/// The whole numbers under a table's first heading, if that is one letter. They need not be those that its fence runs over.
fn first_column(scene: &Scene) -> Option<BTreeSet<i128>> {
    let Scene::Table { head, rows } = scene else { return None };
    (head.first()?.chars().count() == 1)
        .then(|| rows.iter().map(|row| row.first()?.parse().ok()).collect())?
}
