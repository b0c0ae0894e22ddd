//! The works that an essay may cite, from a BibTeX file.

use crate::{
    Diagnostic, Kind, Place, Report,
    files::read_text,
    math::{self, Typesetter},
    settings::NamedFile,
};
use biblatex::{Bibliography, Chunk, ChunksExt, ChunksRef, Entry};
use std::{collections::BTreeMap, path::Path};

/// One work, as plain text.
#[derive(Clone)]
pub(crate) struct Work {
    /// As a citation has them: "Guy and Smith", "Albert et al.".
    pub surnames: String,
    pub authors: String,
    pub year: String,
    pub title: String,
    /// The journal or publisher, with the volume and pages.
    pub details: String,
    pub address: Option<String>,
}

/// The works in the file at `path`, by key.
pub(super) fn read(
    path: &Path,
    named: &NamedFile,
    typesetter: &Typesetter,
    report: &mut Report,
) -> BTreeMap<String, Work> {
    let parsed = read_text(path).map_err(|error| (named.place.clone(), error.to_string())).and_then(
        |(source, fault)| {
            report.errors.extend(fault);
            Bibliography::parse(&source.text)
                .map_err(|error| (Place::new(&source, error.span), error.kind.to_string()))
        },
    );
    match parsed {
        Ok(works) => {
            told_apart(works.iter().map(|entry| (entry.key.clone(), work(entry, typesetter))).collect())
        }
        Err((place, why)) => {
            let error =
                Diagnostic::new(Kind::Setting, place, format!("cannot read the bibliography: {why}"), "");
            report.errors.push(error.with(named.unset.clone()));
            BTreeMap::new()
        }
    }
}

/// Works that would be cited alike get a letter after their year, in the order of their keys.
fn told_apart(mut works: BTreeMap<String, Work>) -> BTreeMap<String, Work> {
    let mut alike = BTreeMap::<_, Vec<&mut Work>>::new();
    works
        .values_mut()
        .for_each(|work| alike.entry((work.surnames.clone(), work.year.clone())).or_default().push(work));
    for (work, letter) in
        alike.into_values().filter(|alike| alike.len() > 1).flat_map(|alike| alike.into_iter().zip('a'..='z'))
    {
        work.year += &format!("{}{letter}", if work.year.ends_with('.') { "-" } else { "" });
    }
    works
}

fn work(entry: &Entry, typesetter: &Typesetter) -> Work {
    let field = |names: &[&str]| {
        names.iter().find_map(|name| entry.get(name)).map(|chunks| plain(chunks, typesetter))
    };
    let people: Vec<biblatex::Person> = entry.author().or(entry.get_as("editor")).unwrap_or_default();
    let words = |parts: &[&str]| parts.join(" ").split_whitespace().collect::<Vec<_>>().join(" ");
    let listed = |names: Vec<String>| match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    };
    let (title, surnames) =
        (field(&["title"]), Vec::from_iter(people.iter().map(|p| words(&[&p.prefix, &p.name]))));
    let details = [
        &["journal", "journaltitle", "booktitle", "school", "institution", "howpublished"][..],
        &["series"],
        &["volume"],
        &["edition"],
        &["publisher"],
        &["pages"],
        &["eprint"],
        &["note"],
    ];
    let detail =
        |names: &[&str]| match (field(names), field(&["number", "issue"]).filter(|_| names == ["volume"])) {
            (Some(volume), Some(number)) => Some(format!("{volume}({number})")),
            (Some(volume), None) if names == ["volume"] && field(&["journal", "journaltitle"]).is_none() => {
                Some(format!("volume {volume}"))
            }
            (Some(edition), _) if names == ["edition"] => Some(match edition.parse::<u32>() {
                Ok(number) => format!("edition {number}"),
                Err(_) => format!("{} edition", edition.trim_end_matches(" edition")),
            }),
            (either, or) => either.or(or),
        };
    let verbatim = |name: &str| entry.get(name).map(|chunks| chunks.format_verbatim());
    let is_web = |url: &String| url.starts_with("https://") || url.starts_with("http://");
    Work {
        surnames: match surnames.len() {
            0 => title.clone().unwrap_or(entry.key.clone()),
            1 | 2 => listed(surnames),
            _ => format!("{} et al.", surnames[0]),
        },
        authors: listed(
            people.iter().map(|p| words(&[&p.given_name, &p.prefix, &p.name, &p.suffix])).collect(),
        ),
        year: field(&["year", "date"]).map_or("n.d.".into(), |date| date.split('-').take(1).collect()),
        title: title.unwrap_or_default(),
        details: details.into_iter().filter_map(detail).collect::<Vec<_>>().join(", "),
        address: verbatim("url")
            .filter(is_web)
            .or(verbatim("doi").map(|doi| format!("https://doi.org/{doi}"))),
    }
}

/// A field as plain text: its formulas as they would be read out, and no commands for type styles.
fn plain(chunks: ChunksRef, typesetter: &Typesetter) -> String {
    let piece = |chunk: &Chunk| match chunk {
        Chunk::Math(tex) => typesetter.typeset(tex, false).map_or(tex.clone(), |mathml| {
            math::unescaped(&math::as_text(mathml.trim_start_matches("<math").trim_end_matches("</math>")))
        }),
        _ => {
            let styles = ["\\textsc", "\\textit", "\\textbf", "\\emph", "{", "}"];
            styles.iter().fold(chunk.get().replace('~', "\u{a0}"), |text, style| text.replace(style, ""))
        }
    };
    chunks.iter().map(|chunk| piece(&chunk.v)).collect()
}
