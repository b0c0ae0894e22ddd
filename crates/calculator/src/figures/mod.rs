//! From an expression to a scene. Every label is computed here; nothing is drawn.

mod charts;
mod panels;
mod play;

use crate::expression::Source;
use crate::{
    call::{Builtin, Call, move_names},
    fault::Result,
    object::{Figure, Object, Play, Subject},
    solver::{HasSolver, Solver},
};
use panels::{MAX_PANELS, Style, few, mark, panel, several, too_many};
pub use play::PLAY_WORK;
use upstar_figures::{Panel, Scene, Tree};
use upstar_solver::Player;

pub(crate) const ALL: &[Builtin] = &[
    ("board(position)", |c, call| {
        let (style, game) = (Style::of(c, call, "")?, &call.objects[0]);
        let scene = Scene::Gallery(vec![call.get(0, |game| panel(c, game, &style, None))?]);
        Ok(Figure { moves: style.marked(c, game)?, ..Figure::of(scene, Some(game)) }.into())
    }),
    ("gallery(game, …)", |c, call| {
        let style = Style::of(c, call, "value")?.without_default_coordinates();
        let panels =
            few(call.spread())?.iter().map(|game| panel(c, game, &style, None)).collect::<Result<_>>()?;
        Ok(Figure::of(Scene::Gallery(panels), Some(&several(call.spread())?)).into())
    }),
    ("options(game)", |c, call| tree(c, call, 1)),
    ("tree(game[, depth])", |c, call| {
        call.optional(1, |n| c.natural(n)).and_then(|depth| tree(c, call, depth.unwrap_or(usize::MAX)))
    }),
    ("sequence(position, moves)", sequence),
    ("playable(position)", |c, call| {
        let (style, position) =
            (Style::of(c, call, "")?.with_default_coordinates(), call.get(0, Object::position)?);
        let panel = panel(c, &call.objects[0], &style, None)?;
        let play = (!c.is_exercise).then_some(Play { has_both_sides: !style.is_one_sided });
        if play.is_some() {
            play::check(c, position)?;
        }
        Ok(Figure { play, ..Figure::of(Scene::Gallery(vec![panel]), Some(&call.objects[0])) }.into())
    }),
    ("brackets(game, …)", charts::brackets),
    ("bars(pairs, …)", charts::bars),
    ("table(rows, …)", charts::table),
    ("nim_sequence(code)", charts::nim_sequence),
    ("thermograph(game)", charts::thermograph),
];

pub(crate) fn is_figure(name: &str) -> bool {
    ALL.iter().any(|(signature, _)| signature.split('(').next() == Some(name))
}

fn tree(solver: &mut Solver, call: &Call, depth: usize) -> Result<Object> {
    let style = Style::of(solver, call, "value")?;
    let root = call.objects[0].position().ok().cloned();
    fn grow(
        c: &mut Solver,
        game: &Object,
        root: Option<&upstar_solver::Position>,
        style: &Style,
        depth: usize,
        count: &mut usize,
    ) -> Result<Tree> {
        *count += 1;
        if *count > MAX_PANELS {
            return Err(too_many());
        }
        // The moves are named by the coordinates on the root.
        let own = if *count == 1 {
            style.clone().with_default_coordinates()
        } else {
            style.clone().without_default_coordinates()
        };
        let mut tree = Tree { panel: panel(c, game, &own, root)?, options: Default::default() };
        for player in Player::BOTH.into_iter().filter(|_| depth > 0) {
            if let Object::Position(position) = game {
                let steps = c.steps(position, player)?;
                for (&step, name) in steps.iter().zip(position.names(&steps)) {
                    let mut option = grow(
                        c,
                        &Object::Position(position.play_and_keep(step)),
                        root,
                        &style.unmarked(),
                        depth - 1,
                        count,
                    )?;
                    option.panel.title = Some(name);
                    tree.options[player].push(option);
                }
            } else {
                let form = c.form(game)?;
                for option in c.store.form_options(&form, player)? {
                    tree.options[player].push(grow(c, &Object::Game(option), None, style, depth - 1, count)?);
                }
            }
        }
        Ok(tree)
    }
    let scene = Scene::Tree(grow(solver, &call.objects[0], root.as_ref(), &style, depth, &mut 0)?);
    let is_whole = depth == usize::MAX || ends_within(solver, &call.objects[0], depth)?;
    let moves = style.marked(solver, &call.objects[0])?;
    Ok(Figure { moves, depth, is_whole, ..Figure::of(scene, Some(&call.objects[0])) }.into())
}

/// Whether every line of play from `game` has at most so many `moves`.
fn ends_within(solver: &mut Solver, game: &Object, moves: usize) -> Result<bool> {
    for player in Player::BOTH {
        let options = match game {
            Object::Position(position) => Vec::from_iter(
                solver.steps(position, player)?.into_iter().map(|step| Object::Position(position.play(step))),
            ),
            _ => {
                let form = solver.form(game)?;
                Vec::from_iter(solver.store.form_options(&form, player)?.into_iter().map(Object::Game))
            }
        };
        for option in options {
            if moves == 0 || !ends_within(solver, &option, moves - 1)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Each position shows the move that is about to be made in it.
fn sequence(solver: &mut Solver, call: &Call) -> Result<Object> {
    let (style, first) =
        (Style::of(solver, call, "")?.with_default_coordinates(), call.get(0, Object::position)?);
    let (mut positions, mut panels, mut next) =
        (vec![Object::Position(first.clone())], Vec::new(), Player::Left);
    let mut moves = Vec::new();
    for (name, owner) in few(&call.get(1, move_names)?)? {
        let before = positions[panels.len()].position()?.clone();
        let step = call.get(1, |_| solver.step(&before, name, owner.unwrap_or(next)))?;
        let mut shown = panel(solver, &positions[panels.len()], &style.unmarked(), Some(first))?;
        mark(&mut shown, &before, step);
        shown.title = Some(format!("{}. {} {name}", panels.len() + 1, step.player));
        panels.push(shown);
        positions.push(Object::Position(before.play_and_keep(step)));
        moves.push((step.player, before.names(&[step]).remove(0)));
        next = !step.player;
    }
    let last = panel(solver, &positions[panels.len()], &style.unmarked(), Some(first))?;
    panels.push(Panel { title: Some("Result".into()), ..last });
    // A position that is written out may not keep the names of its moves, as a cake that has been cut does not.
    let names = Vec::from_iter(moves.iter().map(|own: &(Player, String)| own.1.as_str()));
    let played = String::from_iter(
        (1..=names.len()).map(|count| format!(",play({first},\"{}\")", names[..count].join(" "))),
    );
    let source = Some(Source(format!("[{first}{played}]"), 7)).filter(|own| own.0.len() < 4000);
    let subject = Some(Subject { object: Object::list(positions)?, source });
    Ok(Figure { moves, subject, ..Figure::of(Scene::Sequence(panels), None) }.into())
}

pub(crate) fn depict(solver: &mut Solver, object: &Object, flags: &[&str]) -> Result<Figure> {
    let mut figure = match object {
        Object::Figure(figure) => Figure::clone(figure),
        _ => {
            let style =
                if object.position().is_ok() { Style::with_flags(flags) } else { Style::labelled(solver) };
            let panels = few(object.one_or_many())?.iter().map(|game| panel(solver, game, &style, None));
            let scene = Scene::Gallery(panels.collect::<Result<_>>()?);
            Figure::of(scene, Some(&several(object.one_or_many())?))
        }
    };
    if let Some(subject) = figure.subject.as_mut().filter(|subject| subject.source.is_none()) {
        let spelled = solver
            .aside(1_000_000, |solver| solver.spell(&subject.object, upstar_solver::Notation::Ascii))
            .ok();
        let is_sum = matches!(&subject.object, Object::Position(p) if p.boards().len() > 1)
            || matches!(subject.object, Object::Game(_));
        subject.source =
            spelled.filter(|text| text.len() < 4000).map(|text| Source(text, if is_sum { 5 } else { 7 }));
    }
    Ok(figure)
}
