//! From a scene to drawings. Labels are measured, and every box is as large as what it holds.

use crate::{
    Scene, Tree, charts,
    drawing::{COLUMN, Drawing, wrap},
    panel::{aligned, draw},
};
use upstar_solver::Player;

const GAP: f64 = 24.0;

impl Scene {
    /// Rows of drawings. The drawings in a row may wrap as words do.
    pub(crate) fn rows(&self) -> Vec<Vec<Drawing>> {
        let alone = |drawing| vec![vec![drawing]];
        match self {
            Scene::Gallery(panels) | Scene::Sequence(panels) => vec![aligned(panels.iter())],
            Scene::Tree(tree) => {
                let whole = branches(tree).0;
                let is_shallow =
                    tree.options.iter().flatten().all(|option| option.options.iter().all(Vec::is_empty));
                if whole.width <= COLUMN * 0.75 || !is_shallow {
                    return alone(whole);
                }
                let sides = Player::BOTH.into_iter().filter(|&player| !tree.options[player].is_empty());
                let rows = sides.flat_map(|player| {
                    let options = aligned(tree.options[player].iter().map(|option| &option.panel));
                    [vec![Drawing::label(&format!("{player}’s options"))], options]
                });
                [vec![draw(&tree.panel)]].into_iter().chain(rows).collect()
            }
            Scene::Brackets(brackets) => alone(charts::brackets(brackets)),
            Scene::Bars(bars) => alone(charts::bars(bars)),
            Scene::Table { head, rows } => alone(charts::table(head, rows)),
            Scene::Thermograph(name, thermograph) => alone(charts::thermograph(name, thermograph)),
        }
    }

    /// The rows, as they wrap in a column of full width.
    fn lines(&self) -> impl Iterator<Item = Vec<Drawing>> {
        self.rows().into_iter().flat_map(|row| wrap(row, COLUMN + GAP, |part| part.width + GAP))
    }

    /// Whether it takes more than one line in a column of full width.
    pub fn wraps(&self) -> bool {
        self.lines().count() > 1
    }

    /// The whole scene in one drawing.
    pub(crate) fn drawing(&self) -> Drawing {
        Drawing::column(self.lines().map(|line| Drawing::row(line, GAP, 0.0).0).collect(), GAP / 2.0)
    }
}

/// A tree, and how far across it its root is. Left's options hang to the left and Right's to the right.
fn branches(tree: &Tree) -> (Drawing, f64) {
    const DROP: f64 = 36.0;
    let root = draw(&tree.panel);
    let below: Vec<(Drawing, f64)> = tree.options.iter().flatten().map(branches).collect();
    let (parts, offsets): (Vec<_>, Vec<_>) = below.into_iter().unzip();
    let (row, corners) = Drawing::row(parts, GAP * 0.75, 0.0);
    let tops: Vec<f64> = corners.iter().zip(offsets).map(|(corner, offset)| corner[0] + offset).collect();
    let (left, right) = tops.split_at(tree.options[Player::Left].len());
    let middle = match (left.last(), right.first()) {
        (Some(left), Some(right)) => (left + right) / 2.0,
        (Some(left), None) => left + GAP,
        (None, Some(right)) => right - GAP,
        (None, None) => return (root.clone(), root.width / 2.0),
    };
    let shift = (root.width / 2.0 - middle).max(0.0);
    let (foot, width) =
        ([shift + middle, root.height + 2.0], shift + row.width.max(middle + root.width / 2.0));
    let mut whole = Drawing::new(width, root.height + DROP + row.height);
    for (index, top) in tops.iter().enumerate() {
        let class = if index < left.len() { "branch left-line" } else { "branch right-line dashed" };
        whole.line(class, foot, [shift + top, root.height + DROP - 2.0]);
    }
    whole.put(row, [shift, root.height + DROP]);
    whole.put(root.clone(), [foot[0] - root.width / 2.0, 0.0]);
    (whole, foot[0])
}
