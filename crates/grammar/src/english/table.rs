//! The rules in `rules/*.txt`, compiled. `rules/README.md` says how they are written.

use crate::expression::{Expr, Node, parse};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;
use upstar_solver::syntax::Mode;

const FILES: [&str; 10] = [
    include_str!("../../rules/basics.txt"),
    include_str!("../../rules/values.txt"),
    include_str!("../../rules/boards.txt"),
    include_str!("../../rules/subjects.txt"),
    include_str!("../../rules/predicates.txt"),
    include_str!("../../rules/players.txt"),
    include_str!("../../rules/acts.txt"),
    include_str!("../../rules/moves.txt"),
    include_str!("../../rules/figures.txt"),
    include_str!("../../rules/sentences.txt"),
];

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(Table::load);

#[derive(Default)]
pub(super) struct Table {
    pub categories: Vec<Category>,
    pub definitions: FxHashMap<String, (Vec<String>, Expr)>,
    /// What one clause can leave for the next.
    pub memories: Vec<Memory>,
    /// A number for each word that a rule has.
    pub words: FxHashMap<String, u32>,
    numbers: FxHashMap<&'static str, usize>,
}

pub(super) struct Category {
    pub parameters: Vec<String>,
    /// A category with no meaning is only a class of words.
    pub has_meaning: bool,
    pub rules: Vec<Rule>,
}

pub(super) struct Memory {
    pub name: &'static str,
    /// Whether it is forgotten after one clause.
    pub is_brief: bool,
    pub initial: Option<Expr>,
}

pub(super) struct Rule {
    pub pattern: Pattern,
    /// Whether it blocks its category's other rules on the same words.
    pub is_specific: bool,
    pub senses: Vec<Sense>,
}

/// One of a rule's meanings.
pub(super) struct Sense {
    /// `None` hands on the meaning of the first thing that the pattern took.
    pub meaning: Option<Expr>,
    /// The memories that it reads, and those that it sets or clears.
    pub reads: Vec<usize>,
    pub writes: Vec<(usize, Option<Expr>)>,
}

pub(super) enum Pattern {
    Words(Vec<u32>),
    /// With the name by which the meaning knows it.
    Token(Class, &'static str),
    Category(usize, &'static str),
    /// A fact about the figure or about this place, and whether it must hold or must fail.
    Guard(&'static str, bool),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat(Box<Pattern>),
}

/// Words that are told by their sort.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Numeral,
    Notation,
    Relation,
    Name,
    Noun,
    Board,
    Move,
    Link,
    Wording,
    Remark,
    Lead,
    Ruleset,
    Any,
}

impl Table {
    pub fn category(&self, name: &str) -> usize {
        *self.numbers.get(name).unwrap_or_else(|| panic!("the rules have no category `{name}`"))
    }

    pub fn memory(&self, name: &str) -> usize {
        self.memories
            .iter()
            .position(|memory| memory.name == name)
            .unwrap_or_else(|| panic!("no memory `{name}`"))
    }

    /// The rules are part of the program, so a fault in one is a panic that every test meets.
    fn load() -> Table {
        let entries: Vec<&str> = FILES.into_iter().flat_map(entries).collect();
        let mut table = Table::default();
        for entry in entries.iter().filter(|entry| !entry.starts_with(' ')) {
            if let Some((head, body)) = entry.strip_prefix("define ").and_then(|rest| rest.split_once(" =")) {
                let (name, parameters) = signature(head);
                table.definitions.insert(name.into(), (parameters, template(body)));
            } else if let Some((span, rest)) =
                entry.strip_prefix("remember ").and_then(|rest| rest.split_once(':'))
            {
                let (name, initial) =
                    rest.split_once('=').map_or((rest, None), |(name, first)| (name, Some(template(first))));
                table.memories.push(Memory { name: name.trim(), is_brief: span == "briefly", initial });
            } else {
                let (name, parameters) = signature(entry.trim_end().trim_end_matches(':'));
                assert!(
                    table.numbers.insert(name, table.categories.len()).is_none(),
                    "`{name}` is declared twice"
                );
                table.categories.push(Category {
                    parameters,
                    has_meaning: entry.contains('('),
                    rules: Vec::new(),
                });
            }
        }
        let mut category = 0;
        for entry in entries {
            if entry.starts_with(' ') {
                let has_place = table.categories[category].has_meaning || !entry.contains("=>");
                assert!(has_place, "`{entry}` gives a meaning to a class of words");
                let rule = table.rule(entry);
                table.categories[category].rules.push(rule);
            } else if entry.starts_with(char::is_uppercase) {
                category = table.category(signature(entry.trim_end().trim_end_matches(':')).0);
            }
        }
        table
    }

    fn rule(&mut self, entry: &'static str) -> Rule {
        let (pattern, sense) = entry.split_once("=>").unwrap_or((entry, ""));
        let mut pieces = pattern
            .split_whitespace()
            .flat_map(|piece| piece.split_inclusive(['(', ')', '?', '*']))
            .flat_map(|piece| {
                let is_sign = piece.len() > 1 && piece.ends_with(['(', ')', '?', '*']);
                let (word, sign) = piece.split_at(piece.len() - usize::from(is_sign));
                [word, sign].into_iter().filter(|part| !part.is_empty())
            });
        let pattern = self.pattern(&mut pieces);
        assert!(pieces.next().is_none(), "the brackets do not match in `{entry}`");
        let mut parts = sense.trim_start_matches('!').split(';').map(str::trim);
        let meaning = parts.next().filter(|meaning| !meaning.is_empty()).map(template);
        let write = |effect: &str| {
            let (name, value) = effect.split_once('=').unwrap_or((effect, ""));
            match name.strip_prefix("forget ") {
                Some(names) => names.split_whitespace().map(|name| (self.memory(name), None)).collect(),
                None => vec![(self.memory(name.trim()), Some(template(value)))],
            }
        };
        let writes: Vec<(usize, Option<Expr>)> = parts.flat_map(write).collect();
        // A phrase that was left out claims nothing, so a misspelt one must not pass for that.
        let is_unknown = |node: &Node| match node {
            Node::Name(name) | Node::Call(name, _)
                if name.len() > 2 && name.starts_with(char::is_uppercase) =>
            {
                let is_bound = |text: &str| {
                    text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
                };
                !self.definitions.contains_key(name)
                    && !is_bound(entry.split("=>").next().unwrap_or_default())
                    && !["Test", "Other", "Kind_of"].contains(&name.as_str())
            }
            _ => false,
        };
        assert!(
            !meaning.iter().chain(writes.iter().flat_map(|write| &write.1)).any(|expr| expr.has(&is_unknown)),
            "`{entry}` names what it has not taken"
        );
        let mut parts = meaning.iter().chain(writes.iter().flat_map(|write| &write.1));
        let has_choice =
            parts.any(|part| part.has(&|node| is_named(node, "either") || is_named(node, "loosely")));
        let sense_of = |side: usize| {
            let (mut meaning, mut writes) = (meaning.clone(), writes.clone());
            let mut used: Vec<&mut Expr> =
                meaning.iter_mut().chain(writes.iter_mut().flat_map(|write| &mut write.1)).collect();
            for expr in &mut used {
                expr.rewrite(&mut |expr| {
                    *expr = match expr.as_call() {
                        Some(("either" | "loosely", sides)) => {
                            sides.get(side).map_or(template("true"), |side| side.1.clone())
                        }
                        _ => return,
                    };
                });
            }
            let is_read = |memory: &usize| {
                used.iter().any(|expr| expr.has(&|node| is_named(node, self.memories[*memory].name)))
            };
            Sense { reads: (0..self.memories.len()).filter(is_read).collect(), meaning, writes }
        };
        Rule {
            pattern,
            is_specific: sense.starts_with('!'),
            senses: (0..=usize::from(has_choice)).map(sense_of).collect(),
        }
    }

    fn pattern(&mut self, pieces: &mut impl Iterator<Item = &'static str>) -> Pattern {
        let mut choices = vec![Vec::new()];
        while let Some(piece) = pieces.next().filter(|&piece| piece != ")") {
            let sequence = choices.last_mut().expect("there is always a choice");
            let mut last = || sequence.pop().expect("`?` and `*` follow something");
            let name = piece.trim_matches(['<', '>']);
            let kind = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let next = match piece {
                "|" => {
                    choices.push(Vec::new());
                    continue;
                }
                "(" => self.pattern(pieces),
                "?" => Pattern::Choice(vec![last(), Pattern::Sequence(Vec::new())]),
                "*" => Pattern::Repeat(Box::new(last())),
                _ if piece.starts_with('<') => Pattern::Token(class(kind), name),
                _ if piece.starts_with('@') => {
                    Pattern::Guard(piece.trim_start_matches(['@', '!']), !piece.contains('!'))
                }
                _ if piece.starts_with(char::is_uppercase) => Pattern::Category(self.category(kind), name),
                _ => Pattern::Words(
                    piece.split('/').flat_map(inflections).map(|word| self.word(word)).collect(),
                ),
            };
            sequence.push(next);
        }
        Pattern::Choice(choices.into_iter().map(Pattern::Sequence).collect())
    }

    fn word(&mut self, word: String) -> u32 {
        let next = self.words.len() as u32;
        *self.words.entry(word).or_insert(next)
    }
}

/// A file's declarations and rules. A line that is indented by four goes on from the last.
fn entries(file: &'static str) -> Vec<&'static str> {
    let (mut entries, mut at): (Vec<std::ops::Range<usize>>, _) = (Vec::new(), 0);
    for line in file.split_inclusive('\n') {
        match entries.last_mut() {
            _ if line.trim().is_empty() || line.trim_start().starts_with('#') => {}
            Some(last) if line.starts_with("    ") => last.end = at + line.len(),
            _ => entries.push(at..at + line.len()),
        }
        at += line.len();
    }
    entries.into_iter().map(|entry| &file[entry]).collect()
}

fn signature(head: &str) -> (&str, Vec<String>) {
    let (name, parameters) = head.split_once('(').unwrap_or((head, ""));
    (name, parameters.split([',', ')', ' ']).filter(|name| !name.is_empty()).map(String::from).collect())
}

fn template(text: &str) -> Expr {
    parse(text, Mode::Plain).unwrap_or_else(|error| panic!("{error} in `{text}`"))
}

fn is_named(node: &Node, name: &str) -> bool {
    matches!(node, Node::Name(own) | Node::Call(own, _) if own == name)
}

/// `row~` is "row" and "rows", and `move~~` is "moving" too.
fn inflections(word: &str) -> Vec<String> {
    let stem = word.trim_end_matches('~');
    let plural = match stem.strip_suffix('y') {
        Some(start) if !start.ends_with(['a', 'e', 'o']) => format!("{start}ies"),
        _ if ["s", "ch", "sh", "o"].iter().any(|end| stem.ends_with(end)) => format!("{stem}es"),
        _ => format!("{stem}s"),
    };
    let forms = [stem.to_string(), plural, format!("{}ing", stem.strip_suffix('e').unwrap_or(stem))];
    forms.into_iter().take(1 + word.len() - stem.len()).collect()
}

fn class(name: &str) -> Class {
    match name {
        "numeral" => Class::Numeral,
        "notation" => Class::Notation,
        "relation" => Class::Relation,
        "name" => Class::Name,
        "noun" => Class::Noun,
        "board" => Class::Board,
        "move" => Class::Move,
        "link" => Class::Link,
        "wording" => Class::Wording,
        "remark" => Class::Remark,
        "lead" => Class::Lead,
        "ruleset" => Class::Ruleset,
        "any" => Class::Any,
        _ => panic!("there is no class of words `<{name}>`"),
    }
}
