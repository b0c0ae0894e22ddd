//! The lines of `align` and `gather`, which LaTeX numbers one by one.

use super::tokens::argument;
use std::sync::Arc;

/// What one line says of its number.
pub(crate) struct Row {
    pub labels: Vec<String>,
    /// The TeX of the author's own mark, with no brackets.
    pub tag: Option<String>,
    /// Whether it takes the next number.
    pub is_counted: bool,
    /// Whether it is a line of an environment. KaTeX sets the `\tag` of any other formula itself.
    pub is_in_table: bool,
}

/// The lines of the environments in `tex` that number theirs. With none, it is one line, which a label numbers.
pub(crate) fn of(tex: &str) -> Vec<Row> {
    let row = |line: &str, counts: bool, is_in_table: bool| {
        let tag = arguments(line, "\\tag").chain(arguments(line, "\\tag*")).next();
        let is_counted = counts && tag.is_none() && !line.contains("\\nonumber") && !line.contains("\\notag");
        Row { labels: arguments(line, "\\label").collect(), tag, is_counted, is_in_table }
    };
    let mut rows = Vec::new();
    for (name, body) in
        tex.match_indices("\\begin{").filter_map(|(at, start)| tex[at + start.len()..].split_once('}'))
    {
        let is_known = ["align", "alignat", "gather", "equation"].contains(&name.trim_end_matches('*'));
        let mut lines =
            lines(body.split(&format!("\\end{{{name}}}")).next().filter(|_| is_known).unwrap_or_default());
        lines.pop_if(|last| last.trim().is_empty());
        rows.extend(lines.into_iter().map(|line| row(line, !name.ends_with('*'), true)));
    }
    if rows.is_empty() { vec![row(tex, tex.contains("\\label"), false)] } else { rows }
}

/// Each sign of `tex`, such as `x` or `\\`, with its offset and how many groups and environments hold it.
fn signs(tex: &str) -> impl Iterator<Item = (usize, i32)> {
    let (mut chars, mut depth) = (tex.char_indices(), 0);
    std::iter::from_fn(move || {
        let (at, c) = chars.next()?;
        depth += i32::from(c == '{' || tex[at..].starts_with("\\begin{"));
        depth -= i32::from(c == '}' || tex[at..].starts_with("\\end{"));
        if c == '\\' {
            chars.next();
        }
        Some((at, depth))
    })
}

fn lines(body: &str) -> Vec<&str> {
    let breaks = signs(body).filter(|&(at, depth)| depth == 0 && body[at..].starts_with("\\\\"));
    let mut start = 0;
    let ends = breaks.map(|(at, _)| at).chain([body.len()]);
    ends.map(|end| &body[std::mem::replace(&mut start, end + 2)..end]).collect()
}

fn arguments<'a>(line: &'a str, command: &'a str) -> impl Iterator<Item = String> {
    let rests = line.split(command).skip(1).filter(|rest| rest.trim_start().starts_with('{'));
    rests.filter_map(|mut rest| argument(&mut rest).map(String::from))
}

/// `mathml`, which is a table, with each line's mark, a `<math>` element, in a column of its own.
pub(crate) fn marked(mathml: &str, marks: &[Option<Arc<str>>]) -> String {
    // Where each line of the outermost table ends, and how many cells it has.
    let (mut depth, mut cells, mut ends) = (0, 0, Vec::new());
    for (at, _) in mathml.match_indices('<') {
        let is = |tag: &str| mathml[at + 1..].starts_with(tag);
        depth += i32::from(is("mtable")) - i32::from(is("/mtable"));
        cells += usize::from(depth == 1 && is("mtd"));
        if depth == 1 && is("/mtr") {
            ends.push((at, std::mem::take(&mut cells)));
        }
    }
    let (mut out, width) = (mathml.to_string(), ends.iter().map(|end| end.1).max().unwrap_or(0));
    for (&(at, cells), mark) in ends.iter().zip(marks).rev() {
        let mark =
            mark.as_deref().unwrap_or_default().trim_start_matches("<math>").trim_end_matches("</math>");
        let padding = "<mtd></mtd>".repeat(width - cells);
        out.insert_str(at, &format!("{padding}<mtd style=\"padding-left:2em\">{mark}</mtd>"));
    }
    out
}
