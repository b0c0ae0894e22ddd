//! Reads `rules/*.txt` into a table, and refuses a rule that is ill-typed. `rules/README.md` gives the format.

use super::{
    pattern::{self, Pattern, Vocabulary},
    table::{Category, Flag, Function, Kind, Lifetime, Meaning, Rule, Signature, Table, Type},
    types::{self, Checker, Scope},
};
use std::sync::LazyLock;
use upstar_calculator::expression::{Expr, Node, parse};
use upstar_solver::{Traits, syntax::Mode};

const LEXICON: &str = include_str!("../../rules/lexicon.txt");
const RIVALS: &str = include_str!("../../rules/rivals.txt");
const SYNTAX: [&str; 17] = [
    include_str!("../../rules/basics.txt"),
    include_str!("../../rules/referents.txt"),
    include_str!("../../rules/values.txt"),
    include_str!("../../rules/games.txt"),
    include_str!("../../rules/features.txt"),
    include_str!("../../rules/groups.txt"),
    include_str!("../../rules/moves.txt"),
    include_str!("../../rules/players.txt"),
    include_str!("../../rules/clauses.txt"),
    include_str!("../../rules/options.txt"),
    include_str!("../../rules/fragments.txt"),
    RIVALS,
    include_str!("../../rules/sentences.txt"),
    include_str!("../../rules/titles.txt"),
    include_str!("../../rules/named.txt"),
    include_str!("../../rules/statements.txt"),
    include_str!("../../rules/tables.txt"),
];

/// The types that `<T>` stands for.
const SORTS: [&str; 4] = ["Value", "Outcome", "Form", "Bracket"];

pub(super) static TABLE: LazyLock<Table> =
    LazyLock::new(|| load(LEXICON, &SYNTAX).unwrap_or_else(|faults| panic!("{}", faults.join("\n"))));

type Loaded<T> = Result<T, String>;

/// A line with no indent, and the lines under it.
struct Block {
    head: &'static str,
    lines: Vec<&'static str>,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Lexicon,
    Syntax,
    Rivals,
}

/// The table, or every fault with its line.
fn load(lexicon: &'static str, syntax: &[&'static str]) -> Result<Table, Vec<String>> {
    let (mut table, mut faults) = (Table::default(), Vec::new());
    let mut note =
        |line: &str, result: Loaded<()>| faults.extend(result.err().map(|why| format!("{why}, in: {line}")));
    let mut blocks = blocks(lexicon, Source::Lexicon);
    blocks.extend(
        syntax.iter().flat_map(|&file| {
            self::blocks(file, if file == RIVALS { Source::Rivals } else { Source::Syntax })
        }),
    );
    // A ruleset's name is known only to the solver.
    let mut titles = Vec::from_iter(Traits::built_in().map(|(_, traits)| traits.title));
    titles.dedup();
    let rule = |title: &str| -> &str {
        let words = title.to_lowercase().replace("'s game", " ('s game)?");
        let joined =
            if words.contains('-') { format!(" | {}", words.replace('-', "")) } else { String::new() };
        format!("{}{joined} => \"{title}\"", words.replace('-', " ")).leak()
    };
    blocks.push(Block {
        head: "Ruleset_name: Text",
        lines: titles.into_iter().map(rule).collect(),
        source: Source::Syntax,
    });
    let is_kind = |block: &&Block| block.head.starts_with("referent ");
    for block in blocks.iter().filter(is_kind).chain(blocks.iter().filter(|block| !is_kind(block))) {
        note(block.head, table.declare(block.head));
    }
    for block in &blocks {
        let Some(&number) = table.numbers.get(name_in(block.head)) else { continue };
        block.lines.iter().for_each(|line| note(line, table.add_rules(number, line, block.source)));
    }
    let own = table
        .functions
        .iter()
        .flat_map(|(name, all)| all.iter().map(move |own| (*name, &own.signature, &own.meaning)));
    let defaults =
        table.categories.iter().filter_map(|own| Some((own.name, own.signature.as_ref()?, &own.default)));
    for (name, signature, meaning) in own.chain(defaults) {
        meaning.iter().for_each(|meaning| note(name, table.check(signature, Scope::new(), meaning)));
    }
    // What has a phrase is expanded after the readings have been counted.
    let chooses =
        |node: &Node| matches!(node, Node::Builtin(name, _) if crate::is_in(name, "either recent G T"));
    for function in table
        .functions
        .values()
        .flatten()
        .filter(|own| own.meaning.as_ref().is_some_and(|own| own.body.has(&chooses)))
    {
        function
            .phrase
            .iter()
            .for_each(|phrase| note(phrase, Err("what has a phrase cannot have readings".into())));
    }
    if faults.is_empty() { Ok(table) } else { Err(faults) }
}

/// The blocks of `file`. One that has a `<T>` is there once for each sort, with the rules that apply to it.
fn blocks(file: &'static str, source: Source) -> Vec<Block> {
    let named = |line: &str, sort: &str| -> &'static str {
        let line = line.replace("<T>", &format!("<{sort}>"));
        SORTS.iter().fold(line, |line, sort| line.replace(&format!("<{sort}>"), &format!("_{sort}"))).leak()
    };
    let (mut blocks, file): (Vec<Block>, &str) = (Vec::new(), file.replace("\n    ", " ").leak());
    for line in file.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')) {
        match (line.strip_prefix("  "), blocks.last_mut()) {
            (Some(rule), Some(block)) => block.lines.push(rule),
            _ => blocks.push(Block { head: line, lines: Vec::new(), source }),
        }
    }
    let instances = |block: Block| {
        let is_generic = block.head.contains("<T>");
        Vec::from_iter(SORTS.iter().take(if is_generic { 4 } else { 1 }).map(|sort| {
            let sorts =
                |line: &str| if is_generic || !line.contains("<T>") { vec![*sort] } else { SORTS.to_vec() };
            let lines =
                block.lines.iter().flat_map(|line| sorts(line).into_iter().map(|sort| named(line, sort)));
            let head = block.head.replace(": T", &format!(": {sort}")).replace("[T]", &format!("[{sort}]"));
            Block {
                head: named(if is_generic { &head } else { block.head }, sort),
                lines: lines.collect(),
                source,
            }
        }))
    };
    blocks.into_iter().flat_map(instances).collect()
}

fn name_in(head: &str) -> &str {
    head.trim_start_matches("words ").split(['(', ':']).next().unwrap_or_default()
}

/// Reads `name(S: Game, Player): Claim`.
fn signature(text: &'static str) -> Loaded<Signature> {
    let (head, result) = text.rsplit_once(": ").ok_or("a type is missing")?;
    let parameters = head.split_once('(').map_or("", |(_, rest)| rest.trim_end_matches(')'));
    let parameter = |text: &'static str| {
        let (name, own) = text.split_once(':').unwrap_or(("", text));
        Ok((name.trim(), types::parse(own)?))
    };
    let parameters =
        parameters.split(',').filter(|text| !text.is_empty()).map(parameter).collect::<Loaded<_>>()?;
    Ok(Signature { parameters, result: types::parse(result)? })
}

/// Reads a meaning. Its own variables keep their names, and all else is marked as built in.
fn expression(text: &str, variables: &[&str]) -> Loaded<Expr> {
    fn mark(expr: &mut Expr, variables: &mut Vec<String>) {
        let outer = variables.len();
        match &mut expr.node {
            Node::Family(family) => {
                variables.extend(family.clauses.iter().filter_map(|clause| clause.0.clone()))
            }
            Node::Call(name, parts) if name == "fn" => {
                variables.extend(parts.iter().rev().skip(1).map(|own| own.1.to_string()))
            }
            Node::Call(name, parts) if !variables.contains(name) => {
                variables.extend(
                    parts
                        .first()
                        .filter(|_| ["recent", "recalls", "uses"].contains(&name.as_str()))
                        .map(|kind| kind.1.to_string()),
                );
                expr.node = Node::Builtin(name.clone(), std::mem::take(parts));
            }
            Node::Name(name) if !variables.contains(name) => expr.node = Node::builtin(name, []),
            _ => {}
        }
        expr.operands_mut().into_iter().for_each(|operand| mark(operand, variables));
        variables.truncate(outer);
    }
    let mut expr = parse(text, Mode::Plain)
        .map_err(|error| format!("{} at `{}`", error.message, &text[error.span.start..]))?;
    mark(&mut expr, &mut variables.iter().map(|name| name.to_string()).collect());
    Ok(expr)
}

fn split<'a>(text: &'a str, mark: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
}

impl Vocabulary for Table {
    fn word(&mut self, word: String) -> u32 {
        let next = self.words.len() as u32;
        *self.words.entry(word).or_insert(next)
    }

    fn category(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }
}

impl Table {
    fn declare(&mut self, head: &'static str) -> Loaded<()> {
        match split(head, " ") {
            ("referent", Some(rest)) => {
                let (own, lifetime) = match split(rest, " for the ") {
                    (own, Some("clause")) => (own, Lifetime::Clause),
                    (own, Some("next clause")) => (own, Lifetime::NextClause),
                    (own, Some("sentence")) => (own, Lifetime::Sentence),
                    (own, Some("caption")) => (own, Lifetime::Caption),
                    _ => return Err("a referent must say how long it lasts".into()),
                };
                self.kinds.push(Kind { name: name_in(own), holds: signature(own)?.result, lifetime });
            }
            ("function" | "define", Some(rest)) => {
                let (rest, phrase) = split(rest, " :: ");
                let (own, body) = split(rest, " = ");
                let signature = signature(own)?;
                let meaning = body.map(|body| self.meaning(body, &signature, &[])).transpose()?;
                self.add_function(name_in(own), signature, meaning.map(|own| own.0), phrase);
            }
            _ if self.numbers.contains_key(name_in(head)) => {}
            (keyword, _) => {
                let (own, default) = split(head, " else ");
                let signature = (keyword != "words").then(|| signature(own)).transpose()?;
                let default = default.zip(signature.as_ref()).map(|(body, own)| self.meaning(body, own, &[]));
                let default = default.transpose()?.map(|own| own.0);
                self.numbers.insert(name_in(head), self.categories.len());
                self.categories.push(Category { name: name_in(head), signature, default, rules: Vec::new() });
            }
        }
        Ok(())
    }

    fn add_function(
        &mut self,
        name: &'static str,
        signature: Signature,
        meaning: Option<Meaning>,
        phrase: Option<&str>,
    ) {
        let numbered = |phrase: String, (place, own): (usize, &(&str, Type))| {
            phrase.replace(&format!("{{{}}}", own.0), &format!("{{{place}}}"))
        };
        let phrase =
            phrase.map(|phrase| signature.parameters.iter().enumerate().fold(phrase.to_string(), numbered));
        self.functions.entry(name).or_default().push(Function { signature, meaning, phrase });
    }

    /// Reads `body ; Kind = referent ; given fact ; flag`.
    fn meaning(
        &self,
        text: &str,
        signature: &Signature,
        scope: &[(String, Type)],
    ) -> Loaded<(Meaning, Vec<Flag>)> {
        let variables = Vec::from_iter(
            signature.parameters.iter().map(|own| own.0).chain(scope.iter().map(|own| &*own.0)),
        );
        let expression = |text| expression(text, &variables);
        const FLAGS: [Flag; 7] =
            [Flag::Menu, Flag::Anew, Flag::Passing, Flag::Loose, Flag::Affirmed, Flag::Misere, Flag::Normal];
        let mut parts = text.split(" ; ").map(str::trim);
        let body = expression(parts.next().unwrap_or_default())?;
        let (mut meaning, mut flags) =
            (Meaning { body, mentions: Vec::new(), givens: Vec::new() }, Vec::new());
        for part in parts {
            if let Some(fact) = part.strip_prefix("given ") {
                meaning.givens.push(expression(fact)?);
            } else if let (kind, Some(referent)) = split(part, " = ") {
                meaning.mentions.push((
                    self.kind(kind).ok_or(format!("`{kind}` is no kind of referent"))?,
                    expression(referent)?,
                ));
            } else {
                let flag = FLAGS.into_iter().find(|flag| format!("{flag:?}").eq_ignore_ascii_case(part));
                flags.push(flag.ok_or(format!("there is no flag `{part}`"))?);
            }
        }
        Ok((meaning, flags))
    }

    /// Adds a rule for each alternative of `line`.
    fn add_rules(&mut self, number: usize, line: &'static str, source: Source) -> Loaded<()> {
        let (rule, phrase) = split(line, " :: ");
        let (words, sense) = split(rule, " =>");
        let alternatives = match pattern::parse(words, self)? {
            Pattern::Choice(alternatives) => alternatives,
            only => vec![only],
        };
        let signature = self.categories[number].signature.clone();
        let parameters =
            Vec::from_iter(signature.iter().flat_map(|own| &own.parameters).map(|own| own.0)).join(", ");
        let applied = |name: &str| {
            if parameters.is_empty() { name.to_string() } else { format!("{name}({parameters})") }
        };
        let mut text = sense.map(|sense| sense.trim_start_matches('!').to_string());
        // An entry with a phrase is a function of its own, so that a statement can be said in its words.
        if let (Some(signature), Some(_), Some(body)) = (&signature, phrase, &text) {
            let name = format!("entry{}", self.functions.len()).leak();
            self.add_function(name, signature.clone(), Some(self.meaning(body, signature, &[])?.0), phrase);
            text = Some(applied(name) + body.find(" ; ").map_or("", |at| &body[at..]));
        } else if source == Source::Lexicon
            && !parameters.is_empty()
            && text.as_ref().is_some_and(|text| text.trim() != "true")
        {
            return Err("an entry that says something needs its plain phrase".into());
        }
        for pattern in alternatives {
            let (mut meaning, mut flags, mut optional) = (None, Vec::new(), Vec::new());
            if let Some(signature) = &signature {
                let scope = self.scope_of(&pattern, &mut optional)?;
                let (own, own_flags) = match (&text, &scope[..]) {
                    (Some(text), _) => self.meaning(text, signature, &scope)?,
                    (None, [(only, _)]) => self.meaning(&applied(only), signature, &scope)?,
                    _ => return Err("only a rule with one part can go without a meaning".into()),
                };
                let is_used = |name: &str| {
                    text.as_ref().is_none_or(|text| {
                        text.trim() == "impossible"
                            || text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
                    })
                };
                if let Some((name, _)) = scope.iter().find(|(name, _)| !is_used(name)) {
                    return Err(format!("`{name}` has no part in the meaning"));
                }
                self.check(signature, scope, &own)?;
                (meaning, flags) = (Some(own), own_flags);
            }
            let is_specific = sense.is_some_and(|sense| sense.starts_with('!'));
            let entry = (source == Source::Lexicon).then_some(words);
            flags.extend((source == Source::Rivals).then_some(Flag::Rival));
            self.categories[number].rules.push(Rule {
                pattern,
                meaning,
                flags,
                is_specific,
                optional,
                entry,
            });
        }
        Ok(())
    }

    /// The name and the type of each part of `pattern` that has a meaning. Those that may be left out go in `optional`.
    fn scope_of(
        &self,
        pattern: &Pattern,
        optional: &mut Vec<(&'static str, Option<usize>)>,
    ) -> Loaded<Scope> {
        let (mut scope, mut repeated) = (Scope::new(), None);
        pattern.parts(false, false, &mut |part, is_optional, repeats| {
            let (name, own, category) = match *part {
                Pattern::Token(token, name) => (name, token.type_name().map(Type::Named), None),
                Pattern::Category(number, name) => {
                    let category = &self.categories[number];
                    (
                        name,
                        category.signature.as_ref().map(Signature::as_type),
                        category.default.as_ref().map(|_| number),
                    )
                }
                _ => return,
            };
            let Some(own) = own else { return };
            repeated = repeated.or((repeats || scope.iter().any(|(other, _)| other == name)).then_some(name));
            optional.extend(is_optional.then_some((name, category)));
            scope.push((
                name.into(),
                if is_optional && category.is_none() { Type::Optional(own.into()) } else { own },
            ));
        });
        repeated.map_or(Ok(scope), |name| Err(format!("`{name}` has a meaning, so it can stand only once")))
    }

    fn check(&self, signature: &Signature, mut scope: Scope, meaning: &Meaning) -> Loaded<()> {
        scope.extend(signature.parameters.iter().map(|(name, own)| (name.to_string(), own.clone())));
        Checker { table: self, scope }.meaning(meaning, &signature.result)
    }
}

#[cfg(test)]
mod tests {
    use super::{LEXICON, SYNTAX, load};

    #[test]
    fn a_rule_that_is_ill_typed_or_drops_a_word_is_refused() {
        let cases = [
            ("Player wins => Player", "not Named(\"Claim\")"),
            ("Player? wins => wins_first(G, Player)", "Optional"),
            ("Player wins => true", "`Player` has no part in the meaning"),
            ("is Value => G = Value", "compares"),
            ("Player* wins => wins_first(G, Player)", "only once"),
            ("@odd_one wins => true", "no guard"),
        ];
        for (rule, fault) in cases {
            let more = format!("Clause: Claim\n  {rule}").leak();
            let faults = load(LEXICON, &[&SYNTAX[..], &[more]].concat()).unwrap_err();
            assert!(faults.len() == 1 && faults[0].contains(fault) && faults[0].contains(rule), "{faults:?}");
        }
    }
}
