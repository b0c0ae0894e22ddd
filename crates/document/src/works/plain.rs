//! The TeX of a field as plain text.

use crate::tex::{Typesetter, mathml, tokens};
use biblatex::{Chunk, Chunks, ChunksExt, Person, Spanned};

/// What must not be read as TeX is set aside, and a character from here on holds its place.
const HOLDERS: u32 = 0xf0000;

pub(super) fn text(tex: &str, typesetter: &Typesetter) -> String {
    let (mut rest, mut done, mut aside) = (tex, String::new(), Vec::new());
    while let Some(at) = rest.find(['\\', '$']) {
        done += &rest[..at];
        rest = &rest[at..];
        let kept = match tokens::argument(&mut rest).unwrap_or_default() {
            open @ ("$" | "\\(") => match rest.split_once(if open == "$" { "$" } else { "\\)" }) {
                Some((formula, after)) => {
                    rest = after;
                    typesetter.typeset(formula, false).map_or(formula.into(), |own| mathml::as_text(&own))
                }
                None => "$".into(),
            },
            "\\url" | "\\doi" | "\\path" => address(tokens::argument(&mut rest).unwrap_or_default()),
            "\\textbackslash" => "\\".into(),
            "\\unicode" => tokens::argument(&mut rest)
                .and_then(|number| char::from_u32(number.parse().ok()?))
                .into_iter()
                .collect(),
            "\\href" => tokens::argument(&mut rest).map(|_| String::new()).unwrap_or_default(),
            command => {
                done += command;
                continue;
            }
        };
        done.extend(char::from_u32(HOLDERS + aside.len() as u32));
        aside.push(kept);
    }
    let held = |c: char| {
        (c as u32).checked_sub(HOLDERS).and_then(|at| aside.get(at as usize).cloned()).unwrap_or(c.into())
    };
    bare(&chunks(&(done + rest)).format_verbatim()).chars().map(held).collect()
}

/// An address or a DOI, less the escapes and braces that keep TeX from reading it.
pub(super) fn address(tex: &str) -> String {
    tex.trim().trim_start_matches("\\url").replace("\\~{}", "~").replace(['\\', '{', '}'], "")
}

/// The people in a list of names, in which `and` may have any case.
pub(super) fn people(tex: &str) -> Vec<Person> {
    let words =
        tex.split_whitespace().map(|word| if word.eq_ignore_ascii_case("and") { "and" } else { word });
    // A command that is left takes the space after it, which would otherwise part a name.
    let mut list = chunks(&Vec::from_iter(words).join(" "));
    for chunk in &mut list {
        *chunk.v.get_mut() = without_commands(chunk.v.get());
    }
    let people = list.parse::<Vec<Person>>().unwrap_or_default();
    let mended = |own: Person| {
        let [name, given_name, prefix, suffix] =
            [&own.name, &own.given_name, &own.prefix, &own.suffix].map(|part| bare(part));
        let [name, prefix] = if name.is_empty() { [prefix, name] } else { [name, prefix] };
        Person { name, given_name, prefix, suffix, ..own }
    };
    people.into_iter().map(mended).filter(|own| !own.name.is_empty()).collect()
}

/// `tex` with its accents and signs as characters. A tie is a space, and an accent on `\i` is on an `i`.
fn chunks(tex: &str) -> Chunks {
    // MathSciNet has commands of its own for the soft sign and the ogonek.
    let tex = tex.replace("\\cprime ", "’").replace("\\cprime", "’").replace("\\polhk", "\\k");
    let mut tex = tex.replace("\\~", "\u{1}").replace('~', " ").replace('\u{1}', "\\~");
    for accent in ["\\'", "\\`", "\\^", "\\\"", "\\~", "\\=", "\\u", "\\v"] {
        tex = ["\\i ", "\\i"]
            .iter()
            .fold(tex, |tex, dotless| tex.replace(&format!("{accent}{dotless}"), &format!("{accent}{{i}}")));
    }
    let parsed = biblatex::Bibliography::parse(&format!("@misc{{k, note = {{{tex}}}}}")).ok();
    parsed
        .and_then(|own| Some(own.get("k")?.get("note")?.to_vec()))
        .unwrap_or(vec![Spanned::detached(Chunk::Normal(tex))])
}

/// `text` less its braces and the commands that are left, which only set a style of type.
fn bare(text: &str) -> String {
    let whole = without_commands(text).replace(['{', '}'], "").replace("``", "“").replace("''", "”");
    Vec::from_iter(whole.split_whitespace()).join(" ")
}

fn without_commands(text: &str) -> String {
    let mut pieces = text.split('\\');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |done, piece| {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        done + if rest.len() < piece.len() { rest.trim_start() } else { rest }
    })
}
