//! Small pieces of English: lists, counts, moves and boards.

use upstar_calculator::solver::{grouped, shortened};
use upstar_solver::{Cell, Picture, Player, Position, Trait};

/// `text`, set apart as code.
pub(super) fn code(text: &str) -> String {
    format!("`{}`", shortened(&text.replace('`', "'"), 400))
}

/// "a, b and c".
pub(super) fn listed(items: &[String]) -> String {
    match items {
        [] => "none".into(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// "no moves", "one move", "1,200 moves".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("one {noun}"),
        _ => format!("{} {noun}s", grouped(count as i128)),
    }
}

/// "first" for 1.
pub(super) fn ordinal(place: usize) -> String {
    let words =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    let ending =
        ["th", "st", "nd", "rd"].get(if place % 100 / 10 == 1 { 0 } else { place % 10 }).unwrap_or(&"th");
    words.get(place.wrapping_sub(1)).map_or(format!("{place}{ending}"), |word| word.to_string())
}

/// The move called `name`, if that is a move's name. One between squares keeps it, since its board has them marked.
pub(super) fn move_words(name: &str, has_edges: bool) -> Option<String> {
    let number = |text: &str| text.parse::<usize>().ok();
    if let Some((board, own)) = name.split_once(':') {
        return Some(format!("{} on the {} board", move_words(own, has_edges)?, ordinal(number(board)?)));
    }
    let Some((from, to)) = name.split_once('-') else {
        let is_squares = name.starts_with(char::is_lowercase)
            && name.ends_with(|c: char| c.is_ascii_digit())
            && name.chars().all(char::is_alphanumeric);
        return is_squares.then(|| name.into());
    };
    Some(match (from.strip_prefix('h'), to.split_once('/')) {
        (Some("1h2"), _) => format!("taking {} from both heaps", number(to)?),
        (Some(heap), Some(("0", part))) => {
            format!("splitting {} off the {} heap", number(part)?, ordinal(number(heap)?))
        }
        (Some(heap), Some((taken, part))) => format!(
            "taking {} from the {} heap and splitting off {}",
            number(taken)?,
            ordinal(number(heap)?),
            number(part)?
        ),
        (Some(heap), None) => format!("taking {} from the {} heap", number(to)?, ordinal(number(heap)?)),
        _ if has_edges => {
            format!("cutting the edge from {} to {}", number(from)?, number(to.trim_end_matches('\''))?)
        }
        _ => format!("the move from {} to {}", number(from)?, number(to)?),
    })
}

/// The words for a move of `position`.
pub(super) fn move_in(position: &Position, name: &str) -> String {
    let board = name.split_once(':').and_then(|(board, _)| board.parse::<usize>().ok()).unwrap_or(1);
    let has_edges =
        position.traits().get(board.wrapping_sub(1)).is_some_and(|own| own.has.contains(&Trait::Edges));
    move_words(name, has_edges).unwrap_or_else(|| code(name))
}

/// What `position` is made of, as can be counted in its picture.
pub(super) fn described(position: &Position) -> String {
    let board = |(part, traits): (upstar_solver::Part<Picture>, upstar_solver::Traits)| {
        let (picture, title, has) =
            (&part.game, traits.title.replace('_', " "), |own| traits.has.contains(&own));
        let title =
            format!("{} {title}", if title.starts_with(|c| "AEIOUaeiou".contains(c)) { "an" } else { "a" });
        let [blue, red] = Player::BOTH.map(|player| picture.count(Some(player)));
        let pieces = match () {
            _ if has(Trait::Animals) => vec![counted(blue, "toad"), counted(red, "frog")],
            _ if blue + red == 0 => Vec::new(),
            _ => vec![counted(blue, "piece") + " of Left’s", counted(red, "piece") + " of Right’s"],
        };
        let with = |more: Vec<String>| {
            Some([pieces.clone(), more].concat())
                .filter(|all| !all.is_empty())
                .map_or(String::new(), |all| format!(", with {}", listed(&all)))
        };
        match picture {
            Picture::Grid { width, cells } => {
                let count = |kind: Cell, noun: &str| {
                    Some(cells.iter().filter(|&&cell| cell == kind).count())
                        .filter(|&count| count > 0)
                        .map(|count| counted(count, noun))
                };
                let others = count(Cell::Empty, "empty square")
                    .into_iter()
                    .chain(count(Cell::Blocked, "other square"))
                    .collect();
                format!(
                    "{title} board of {} and {}{}",
                    counted(cells.len() / width, "row"),
                    counted(*width, "column"),
                    with(others)
                )
            }
            Picture::Graph { cells, edges } => format!(
                "{title} graph of {} and {}{}",
                counted(cells.len(), "point"),
                counted(edges.len(), "edge"),
                with(Vec::new())
            ),
            Picture::Bush(edges) => {
                let colour = |owner: Option<Player>| owner.map_or("green", |owner| ["blue", "red"][owner]);
                if (1..=12).contains(&edges.len())
                    && edges.iter().enumerate().all(|(at, edge)| edge.0 == [at, at + 1])
                {
                    let colours = Vec::from_iter(edges.iter().map(|edge| colour(edge.1).to_string()));
                    return format!(
                        "{title} stalk of {}: from the ground up, {}",
                        counted(edges.len(), "edge"),
                        listed(&colours)
                    );
                }
                format!(
                    "{title} drawing of {}: {blue} blue, {red} red and {} green",
                    counted(edges.len(), "edge"),
                    edges.len() - blue - red
                )
            }
            Picture::Heaps(heaps) => format!(
                "{title} position with {}, of {}",
                counted(heaps.len(), "heap"),
                listed(&Vec::from_iter(heaps.iter().map(usize::to_string)))
            ),
            Picture::Pieces { pieces, .. } => {
                format!(
                    "{title} position with {}, of {}",
                    counted(pieces.len(), "piece"),
                    listed(&Vec::from_iter(pieces.iter().map(|own| format!("{} by {}", own[2], own[3]))))
                )
            }
        }
    };
    match &Vec::from_iter(position.pictures().into_iter().zip(position.traits()).take(7).map(board))[..] {
        [only] => shortened(only, 300),
        all @ ([_, _] | [_, _, _]) => format!("the sum of {}", all.join("; and ")),
        _ => format!("a sum of {}", counted(position.traits().len(), "board")),
    }
}
