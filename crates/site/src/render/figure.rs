//! A figure and its caption as HTML.

use super::body::Writer;
use crate::{
    addresses::{encoded, root_from},
    gate::{Inline, end_of},
};
use std::ops::Range;
use upstar_claims::Figure;
use upstar_figures::{Panel, Piece, Scene, escape};

/// The width of the text on the narrowest screen, and how far a drawing shrinks before it scrolls.
const NARROWEST: f64 = 260.0;
const SMALLEST: f64 = 0.7;

/// The figure of the fence at item `at`, with the block quotes in `captions`.
pub(super) fn html(writer: &mut Writer, figure: &Figure, at: usize, captions: Range<usize>) -> String {
    let content = &writer.essay.content;
    let (anchor, mut caption, mut quote) = (&content.anchors[&at], String::new(), captions.start);
    writer.is_in_puzzle = figure.play.is_some();
    while quote < captions.end {
        let end = end_of(&content.items, quote);
        caption += &writer.html(quote + 1..end - 1);
        quote = end;
    }
    writer.is_in_puzzle = false;
    let number = format!("<span class=\"figure-number\">Figure&nbsp;{}.</span>", content.numbers[anchor]);
    let caption = caption
        .strip_prefix("<p>")
        .map_or_else(|| format!("<p>{number}</p>{caption}"), |rest| format!("<p>{number} {rest}"));
    if writer.out.first_board.is_none() {
        writer.out.first_board = figure.scene.first_position();
    }
    let mut play = String::new();
    if let Some(table) = &figure.play {
        let path = format!("{}.play-{}.js", writer.page.trim_end_matches(".html"), content.numbers[anchor]);
        play = format!(" data-play=\"{}{}\"", root_from(writer.page), encoded(&path));
        let table = serde_json::to_string(table).unwrap_or_default();
        writer.out.scripts.push((
            path,
            format!("document.currentScript.dispatchEvent(new CustomEvent(\"table\",{{detail:{table}}}));\n"),
        ));
        writer.out.has_play = true;
    }
    format!(
        "<figure id=\"{}\"{play}>{}<figcaption>{caption}</figcaption></figure>\n",
        escape(anchor),
        scene(&figure.scene, content.headings.get(&at).map_or(&[], Vec::as_slice))
    )
}

/// A drawing of `panel` that can stand in a line of text.
pub(super) fn small(panel: &Panel, drawing: Piece, class: &str) -> String {
    format!(
        "<span class=\"{class}\" role=\"img\" aria-label=\"{}\">{}</span>",
        escape(&panel.describe()),
        drawing.svg
    )
}

fn scene(scene: &Scene, headings: &[Vec<Inline>]) -> String {
    if let Scene::Table { rows, .. } = scene {
        let piece = |piece: &Inline| match piece {
            Inline::Math(mathml) => mathml.to_string(),
            other => escape(&other.text()),
        };
        let heading =
            |pieces: &Vec<Inline>| format!("<th>{}</th>", String::from_iter(pieces.iter().map(piece)));
        let head = String::from_iter(headings.iter().map(heading));
        let head = if head.is_empty() { head } else { format!("<thead><tr>{head}</tr></thead>") };
        let row = |cells: &Vec<String>| {
            format!(
                "<tr>{}</tr>",
                String::from_iter(cells.iter().map(|cell| format!("<td>{}</td>", escape(cell))))
            )
        };
        let rows = String::from_iter(rows.iter().map(row));
        return format!(
            "<div class=\"scroll\" tabindex=\"0\"><table class=\"computed\">{head}<tbody>{rows}</tbody></table></div>"
        );
    }
    let rows = scene.pieces();
    let widest = rows.iter().flatten().map(|piece| piece.width).fold(0.0, f64::max) * SMALLEST;
    let scrolls = if widest > NARROWEST {
        format!(" tabindex=\"0\" style=\"--least:{widest:.0}px\"")
    } else {
        String::new()
    };
    let row = |pieces: &Vec<Piece>| {
        format!("<div>{}</div>", String::from_iter(pieces.iter().map(|piece| piece.svg.as_str())))
    };
    format!(
        "<div class=\"scene\" role=\"img\" aria-label=\"{}\"{scrolls}>{}</div>",
        escape(&scene.describe()),
        String::from_iter(rows.iter().map(row))
    )
}
