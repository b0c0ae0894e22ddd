//! From a BibTeX entry to an item of the Citation Style Language.

use super::{bibtex::Entry, plain};
use crate::tex::Typesetter;
use serde_json::{Map, Value, json};

/// Each variable, and the fields that it may come from.
const VARIABLES: [(&str, &[&str]); 10] = [
    ("title", &["title"]),
    ("container-title", &["journal", "journaltitle", "booktitle"]),
    ("collection-title", &["series"]),
    ("volume", &["volume"]),
    ("issue", &["number", "issue"]),
    ("page", &["pages"]),
    ("edition", &["edition"]),
    ("publisher", &["publisher", "school", "institution", "organization"]),
    ("publisher-place", &["address", "location"]),
    ("genre", &["type"]),
];

pub(super) fn of(key: &str, entry: &Entry, is_by_year: bool, typesetter: &Typesetter) -> Value {
    let raw = |names: &[&str]| {
        names.iter().find_map(|name| entry.fields.get(*name).filter(|own| !own.trim().is_empty()))
    };
    let text = |names: &[&str]| raw(names).map(|tex| plain::text(tex, typesetter));
    let (kind, genre) = match entry.kind.as_str() {
        "article" => ("article-journal", None),
        "book" | "proceedings" | "collection" | "manual" | "booklet" => ("book", None),
        "inbook" | "incollection" | "inproceedings" | "conference" => ("chapter", None),
        "phdthesis" => ("thesis", Some("PhD thesis")),
        "mastersthesis" => ("thesis", Some("Master’s thesis")),
        "thesis" => ("thesis", None),
        "techreport" | "report" => ("report", None),
        _ => ("document", None),
    };
    let mut item = Map::new();
    let mut set =
        |name: &str, value: Option<Value>| item.extend(value.map(|value| (name.to_string(), value)));
    // In a language that is not English a style leaves the case of a title alone, and so that of its formulas.
    [("id", key), ("type", kind), ("language", "und")]
        .into_iter()
        .for_each(|(name, value)| set(name, Some(value.into())));
    set("genre", genre.map(Value::from));
    set("title", Some(key.into()));
    VARIABLES.iter().for_each(|(name, fields)| set(name, text(fields).map(Value::from)));
    let [mut authors, mut editors] = ["author", "editor"]
        .map(|role| Vec::from_iter(raw(&[role]).into_iter().flat_map(|tex| plain::people(tex)).map(name)));
    // The styles cite a book by its editors' initials too, unless they stand as its authors.
    if let (true, count, Some(last)) = (authors.is_empty(), editors.len(), editors.last_mut()) {
        (last["suffix"], last["comma-suffix"]) = (if count > 1 { "eds." } else { "ed." }.into(), true.into());
        authors = std::mem::take(&mut editors);
    }
    for (role, names) in [("author", authors), ("editor", editors)] {
        set(role, (!names.is_empty()).then(|| names.into()));
    }
    let date = text(&["year", "date"]);
    match date.as_ref().and_then(|date| date.split(['-', '–', '/']).next()?.parse::<i16>().ok()) {
        Some(year) => set("issued", Some(json!({ "date-parts": [[year]] }))),
        None => set("status", date.map(|words| words.replace(' ', "\u{a0}").into())),
    }
    let doi = raw(&["doi"]).map(|tex| plain::address(tex));
    let doi = doi.map(|own| own.find("10.").map_or(own.clone(), |at| own[at..].into()));
    let url = raw(&["url"]).map(|tex| plain::address(tex)).or(text(&["howpublished"]));
    set("DOI", doi.map(Value::from));
    set("URL", url.filter(|url| is_web(url)).map(Value::from));
    let eprint = raw(&["eprint"]).map(|tex| {
        format!(
            "{}{}",
            text(&["archiveprefix", "eprinttype"]).map_or(String::new(), |own| own + ":"),
            plain::address(tex)
        )
    });
    // Chicago gives no pages for a chapter.
    let pages =
        text(&["pages"]).filter(|_| kind == "chapter" && is_by_year).map(|own| format!("Pages {own}"));
    let notes = [pages, text(&["howpublished"]).filter(|own| !is_web(own)), eprint, text(&["note"])];
    set("annote", Some(Vec::from_iter(notes.into_iter().flatten()).join(". ").into()));
    item.into()
}

pub(super) fn is_web(address: &str) -> bool {
    (address.starts_with("https://") || address.starts_with("http://")) && !address.contains(' ')
}

fn name(person: biblatex::Person) -> Value {
    let parts = [
        ("family", &person.name),
        ("given", &person.given_name),
        ("dropping-particle", &person.prefix),
        ("suffix", &person.suffix),
    ];
    match (person.name.as_str(), person.given_name.is_empty() && person.prefix.is_empty()) {
        ("others", true) => json!({ "literal": "et al." }),
        (name, true) => json!({ "literal": name }),
        _ => Map::from_iter(
            parts
                .into_iter()
                .filter(|part| !part.1.is_empty())
                .map(|(key, part)| (key.into(), part.as_str().into())),
        )
        .into(),
    }
}
