//! What the text so far has said that a sentence or a table may leave unsaid.

use upstar_calculator::{
    Evaluator,
    expression::{Expr, Node},
    names::Names,
    solver::HasSolver,
};
use upstar_grammar::{
    english::{self, Layout},
    words::{Sort, Word, folded},
};
use upstar_solver::{Position, Trait, Traits};

/// A ruleset's function, and what it is.
type Ruleset = (String, Traits);

#[derive(Debug, Default)]
pub(crate) struct Backdrop {
    /// Whether it has spoken of misère play since it last spoke of normal play.
    pub is_misere: bool,
    /// Whether it may have kept to some games, such as the impartial ones.
    is_narrowed: bool,
    /// The rulesets that it has named, and those that it has drawn.
    named: Vec<Ruleset>,
    drawn: Vec<Ruleset>,
    /// The capital letters that it has used, and so may have given a meaning.
    pub letters: Vec<String>,
    /// The families of boards that it has defined, each with its formula.
    pub families: Vec<(String, Expr)>,
}

fn add<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    items.into_iter().for_each(|item| list.extend((!list.contains(&item)).then_some(item)));
}

/// Whether `formula` calls `function`, with `rule` as its first argument if there is one.
pub(super) fn calls(formula: &Expr, function: &str, rule: Option<&Expr>) -> bool {
    formula.has(&|node| match node {
        Node::Call(name, arguments) | Node::Builtin(name, arguments) if name == function => {
            rule.is_none_or(|rule| arguments.first().is_some_and(|first| first.1 == *rule))
        }
        _ => false,
    })
}

/// What "nim" is a part of, where it names no game.
const NIM_TERMS: [&str; 7] = ["value", "sum", "sequence", "number", "addition", "product", "multiplication"];
/// Words by which the text keeps to impartial games, if it speaks of them.
const KEEPING: [&str; 5] = ["are impartial", "only", "assum", "throughout", "means"];
/// The title of a game such as Dawson's Kayles, which has the name of a ruleset and other rules.
const VARIANT: &str = "variant";

/// The rulesets that `text` names.
fn rulesets_in(text: &str) -> Vec<Ruleset> {
    // "Nim-value" names no game, and nor does "End-Nim" name Nim.
    let split = |text: &'_ str| {
        Vec::from_iter(
            text.split(|c: char| !c.is_alphabetic() && !"-'’".contains(c)).map(|word| word.replace('’', "'")),
        )
    };
    let (words, mut found) = (split(text), Vec::new());
    for (name, traits) in Traits::built_in() {
        let title = split(traits.title);
        let is_title = |at: &usize| {
            let is_term =
                words.get(at + 1).is_some_and(|next| NIM_TERMS.iter().any(|term| next.starts_with(term)));
            words.len() >= at + title.len()
                && title.iter().zip(&words[*at..]).all(|(own, word)| own.eq_ignore_ascii_case(word))
                && !(name == "nim" && is_term)
        };
        for at in (0..words.len()).filter(is_title) {
            let is_variant = words[..at].last().is_some_and(|before| {
                before.ends_with("'s")
                    || before.starts_with(char::is_uppercase) && !english::can_lead_ruleset(before)
            });
            let own = if is_variant {
                (VARIANT.into(), Traits { title: VARIANT, ..traits })
            } else {
                (name.into(), traits)
            };
            found.extend(found.iter().all(|other: &Ruleset| other.1.title != own.1.title).then_some(own));
        }
    }
    found
}

impl Backdrop {
    /// `letters` are those that stand alone in `text`.
    pub fn hear(&mut self, text: &str, letters: &[String]) {
        let lower = folded(text);
        let has = |words: &str| lower.contains(words);
        let last_loses = lower
            .split(['.', ';', ','])
            .any(|own| own.split_once("last").is_some_and(|own| own.1.contains("loses")));
        self.is_misere = has("misere") || last_loses || self.is_misere && !has("normal");
        // A heading says what is meant, and so does "all games are impartial".
        let keeps = |sentence: &str| {
            sentence.contains("impartial") && KEEPING.iter().any(|words| sentence.contains(words))
                || format!(" {sentence}").split_once(" all games ").is_some_and(|own| own.1.contains("are "))
        };
        let is_kept = lower.split(['.', ';']).any(keeps) || has("impartial") && !lower.contains(['.', ':']);
        let is_of_partizan = (has("partizan") || has("partisan")) && !has("unlike");
        self.is_narrowed = is_kept || self.is_narrowed && !is_of_partizan;
        add(&mut self.named, rulesets_in(text));
        add(
            &mut self.letters,
            letters.iter().filter(|letter| letter.starts_with(char::is_uppercase)).cloned(),
        );
    }

    /// Whether "every game" may mean only some, in an essay with this `ruleset`.
    pub fn may_be_narrowed(&self, ruleset: Option<&str>) -> bool {
        self.is_narrowed
            || Traits::built_in().any(|own| Some(own.0) == ruleset && own.1.has.contains(&Trait::Impartial))
    }

    pub fn see(&mut self, position: &Position) {
        add(&mut self.drawn, position.ruleset_names().into_iter().map(String::from).zip(position.traits()));
    }

    /// The ruleset of a board that `words` give only by its stones, its size or its heaps. Stones are of the essay's own.
    /// The others are of the one ruleset with such boards, if that is its own or has been drawn.
    fn ruleset(&self, key: Option<Ruleset>, words: &[Word]) -> Option<Ruleset> {
        let wanted = match () {
            _ if words.iter().any(|word| matches!(word.sort, Sort::Board(_))) => return key,
            _ if words.iter().any(|word| word.is("by columns")) => Trait::Grid,
            _ if words.iter().any(|word| word.is("heap heaps pile piles")) => Trait::Heaps,
            _ if key.as_ref().is_some_and(|own| own.1.has.contains(&Trait::Heaps)) => Trait::Heaps,
            _ => return key,
        };
        let fits = |own: &&Ruleset| own.1.has.contains(&wanted);
        let first = key.iter().chain(&self.drawn).find(fits)?;
        self.drawn
            .iter()
            .chain(&self.named)
            .filter(fits)
            .all(|own| own.1.title == first.1.title)
            .then(|| first.clone())
    }

    /// Forgets the families if `text` names a ruleset that none is of, and returns their names.
    pub fn end_families(&mut self, text: &str) -> Vec<String> {
        let named = if self.families.is_empty() { Vec::new() } else { rulesets_in(text) };
        let is_used = |maker: &str| self.families.iter().any(|own| calls(&own.1, maker, None));
        let is_over = named.iter().any(|own| !is_used(&own.0));
        Vec::from_iter(self.families.extract_if(.., |_| is_over).map(|own| own.0))
    }

    /// Whether `text` may have a family whose boards are not of `ruleset`, with this `rule`.
    fn has_other_family(&self, text: &str, ruleset: &Ruleset, rule: Option<&Expr>) -> bool {
        let is_used =
            |name: &str| ["_", "("].iter().any(|mark| text.contains(&format!("{}{mark}", &name[..1])));
        self.families.iter().any(|(name, formula)| is_used(name) && !calls(formula, &ruleset.0, rule))
    }

    /// What the grammar is told about `words`, which are those of `text`.
    pub fn describe(&self, evaluator: &mut Evaluator, text: &str, words: &[Word]) -> english::Figure {
        let traits = |name: &str| {
            Traits::built_in()
                .find(|own| own.0 == name)
                .map_or(Traits { title: "such", has: &[Trait::Grid, Trait::Stones] }, |own| own.1)
        };
        let (named, key) =
            (rulesets_in(text), evaluator.scope.ruleset().map(|name| (name.to_string(), traits(name))));
        let rules = Vec::from_iter(
            words.iter().filter_map(|word| if let Sort::Rule(rule) = &word.sort { Some(rule) } else { None }),
        );
        let ruleset = match &named[..] {
            _ if rules.len() > 1 => None,
            [only] if only.0 == VARIANT || self.has_other_family(text, only, rules.first().copied()) => None,
            [] => self.ruleset(key, words),
            [only] => key.filter(|own| own.1.title == only.1.title).or(Some(only.clone())),
            _ => None,
        };
        let mut rulesets = Vec::from_iter(named.iter().map(|own| own.1));
        for word in words {
            let expr: Expr = match (&word.sort, &ruleset) {
                (Sort::Name(name), _) => Node::Name(name.clone()).unplaced(),
                (Sort::Value(call), _)
                    if call.has(&|node| matches!(node, Node::Call(..) | Node::Name(_))) =>
                {
                    call.clone()
                }
                (Sort::Board(board), Some((name, _))) => {
                    Node::Call(name.clone(), vec![(None, Node::Text(board.clone()).unplaced())]).unplaced()
                }
                _ => continue,
            };
            let object = evaluator.aside(2_000, |evaluator| evaluator.evaluate(&expr));
            rulesets.extend(
                object.iter().flat_map(|object| object.position()).flat_map(|position| position.traits()),
            );
        }
        // A ruleset that is not named lends its words only to talk of boards, since they hide some that are for values.
        let is_of_boards = |word: &Word| {
            matches!(word.sort, Sort::Board(_))
                || word.is("by heap heaps pile piles position positions row rows board boards strip strips stalk stalks")
        };
        rulesets.extend(ruleset.iter().map(|own| own.1).filter(|_| words.iter().any(is_of_boards)));
        english::Figure {
            layout: Layout::Text,
            rulesets,
            may_be_misere: self.is_misere,
            ruleset: ruleset.map(|(name, traits)| (name, traits.title)),
            is_ruleset_named: !named.is_empty(),
            rule: rules.first().copied().cloned(),
            letters: evaluator.scope.variables().to_vec(),
            ..Default::default()
        }
    }
}
