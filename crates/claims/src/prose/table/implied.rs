//! A table that leaves its game to the words before it, as one headed "n" and "Value" does.
//!
//! Those words may change the rules in a way that the gate cannot read. So the table itself must bear the reading out:
//! it is checked only if nearly all its cells agree, and they are not much alike.

use super::{cells::Column, rows::Table};
use crate::prose::{
    cases::blank,
    findings::{Findings, Prose},
    judge::Judge,
};
use upstar_calculator::{
    expression::{Expr, Node},
    fault::Verdict,
};
use upstar_grammar::{
    english::{self, Reader},
    formula::counts::{letters_in, letters_of},
    words::{self, Sort, Word},
};
use upstar_solver::Trait;

/// The telling cells that must agree. One more may be false for each `FOR_EACH_FALSE` that do.
const AGREEING: usize = 3;
const FOR_EACH_FALSE: usize = 10;
/// The functions of a heap that are its nim-value.
const NIM_VALUES: [&str; 4] = ["g", "G", "SG", "sg"];
/// One table may have the essay's budget divided by this, besides it.
const SHARE: u64 = 20;
/// The most words on either side of a letter that can be part of a family's description.
const REACH: usize = 8;

impl Table<'_> {
    /// Reads the table as being of the game that its headings or its `lead` name, if its cells bear that out.
    pub(super) fn by_lead(&mut self, lead: &[Prose]) -> bool {
        let headings = Prose {
            text: String::from_iter(self.cells[0].iter().map(|cell| format!("{} ", cell.text))),
            insets: Vec::new(),
        };
        let texts = [std::slice::from_ref(&headings), lead].concat();
        let Some(game) = texts.iter().find_map(|text| self.game_in(text)).unwrap_or(Some(String::new()))
        else {
            return false;
        };
        self.game = game;
        let remaining = self.evaluator.solver.store.remaining();
        self.evaluator.solver.store.allow(self.evaluator.solver.budget / SHARE);
        let (rows, columns) = (1..self.cells.len(), 1..self.cells[0].len());
        let is_count = |cell: &Prose| cell.text.trim().parse::<u32>().is_ok();
        let down = rows.clone().filter(|&row| is_count(self.cells[row][0])).count() > 1;
        let across = columns.clone().filter(|&column| is_count(self.cells[0][column])).count() > 1;
        let is_two_way =
            self.operation().or_else(|| (down && across).then(|| self.two_counts(lead))?).is_some();
        if !is_two_way && (!down || self.one_count(lead).is_none()) && !self.game.is_empty() {
            self.by_columns();
        }
        self.evaluator.solver.store.allow(remaining);
        self.keep_what_agrees(is_two_way)
    }

    /// If `text` names any ruleset: the words for it, with its set or code, if it is one that the gate knows.
    fn game_in(&mut self, text: &Prose) -> Option<Option<String>> {
        let words = Judge::new(self.evaluator, text).words();
        let description = self.context.backdrop.describe(self.evaluator, &text.text, &words);
        description.is_ruleset_named.then_some(())?;
        let rule = description
            .rule
            .map(|rule| rule.to_string().replace('[', "{").replace(']', "}").replace('"', ""));
        Some(description.ruleset.map(|(_, title)| format!("{title} {} : ", rule.unwrap_or_default())))
    }

    /// What the grammar is told of `words`, in a table of this game.
    fn describe(&mut self, words: &[Word]) -> english::Figure {
        let named = words::read(&self.evaluator.scope, &self.game, 0..self.game.len(), &[]);
        let others = words.iter().filter(|word| !matches!(word.sort, Sort::Rule(_)));
        self.context.backdrop.describe(
            self.evaluator,
            &self.game,
            &Vec::from_iter(named.iter().chain(others).cloned()),
        )
    }

    /// The board for `letters`: the one that `lead` describes with them, or else the one that has just those sizes.
    fn family(&mut self, lead: &[Prose], letters: &[String]) -> Option<Expr> {
        for text in lead {
            let words =
                Judge::new(self.evaluator, text).in_case(&blank(letters), false, |judge| judge.words());
            let has_letter =
                |word: &Word| letters_of(&text.text[word.span.clone()], |_| false).contains(&letters[0]);
            let description = english::Figure { letters: letters.into(), ..self.describe(&words) };
            for at in (0..words.len()).rev().filter(|&at| has_letter(&words[at])).take(3) {
                for start in at.saturating_sub(REACH)..=at {
                    for end in (at + 1..=words.len().min(at + REACH)).rev() {
                        let mut reader = Reader::new(description.clone(), false);
                        let readings = reader.phrase(&self.evaluator.scope, "Named", &words[start..end]);
                        let mut games = readings.into_iter().flatten().map(|reading| reading.asserts.expr);
                        if let Some(game) =
                            games.find(|game| letters_in(letters, game).len() == letters.len())
                        {
                            return Some(game);
                        }
                    }
                }
            }
        }
        let description = self.describe(&[]);
        let mut sizes = Vec::from_iter(letters.iter().map(|letter| Node::Name(letter.clone()).unplaced()));
        if sizes.len() == 1 && !has(&description, Trait::Heaps) {
            self.cells[0][0].text.to_lowercase().contains("length").then_some(())?;
            sizes.insert(0, Node::integer(1).unplaced());
        }
        description.board(Node::List(sizes).unplaced())
    }

    /// Reads a table whose first column counts something, such as the counters in a heap.
    fn one_count(&mut self, lead: &[Prose]) -> Option<()> {
        let (first, headings) = (self.cells[0][0].text.trim(), self.cells[0][1..].to_vec());
        let words = Judge::new(self.evaluator, self.cells[0][0]).words();
        let is_size =
            words.first().is_some_and(|word| word.is("heap pile pins counters tokens size length row"));
        let letters = [self.letter([0, 0]).or(is_size.then(|| "n".into()))?];
        // A table that is folded has its first heading again.
        headings.iter().all(|heading| heading.text.trim() != first).then_some(())?;
        let game = self.family(lead, &letters)?;
        let mut columns = vec![Column::Letter(letters[0].clone())];
        for column in 1..self.cells[0].len() {
            let words = Judge::new(self.evaluator, self.cells[0][column]).words();
            let reader = Reader::new(self.describe(&words), false);
            let after_game = (0..words.len()).find(|&start| {
                (start == 0 || reader.is("Ruleset_word", &words[..start]))
                    && reader.is("Heading", &words[start..])
            });
            columns.push(match after_game {
                Some(start) => Column::Measure(words[start..].into(), Some(game.clone())),
                _ if is_nim_value(&self.cells[0][column].text, &letters[0]) => Column::Claim(game.clone()),
                _ => Column::Other,
            });
        }
        (1..self.cells.len()).for_each(|row| self.row(row, &columns, &vec![None; columns.len()]));
        Some(())
    }

    /// Reads a table whose rows and columns both count something.
    fn two_counts(&mut self, lead: &[Prose]) -> Option<()> {
        let corner =
            letters_of(&self.cells[0][0].text.replace("\\backslash", " ").replace('\\', " "), |_| true);
        let of_grid = (!has(&self.describe(&[]), Trait::Heaps)).then(|| ["m", "n"].map(String::from));
        let letters = <[String; 2]>::try_from(corner).ok().or(of_grid)?;
        let game = self.family(lead, &letters)?;
        self.cross(letters, &Column::Claim(game));
        Some(())
    }

    /// Reads a table of sums, which has the sign in its corner.
    fn operation(&mut self) -> Option<()> {
        let letters = ["m", "n"].map(String::from);
        let terms = letters.clone().map(|letter| Node::Name(letter).unplaced());
        let result = match self.cells[0][0].text.trim() {
            // Whole numbers may be added in some other way.
            "+" if self.cells[0][1..].iter().any(|cell| cell.text.trim().parse::<u32>().is_err()) => {
                Node::Sum(terms.map(|term| (false, term)).into())
            }
            "\\oplus" | "⊕" => Node::builtin("nim_sum", terms),
            _ => return None,
        };
        self.cross(letters, &Column::Claim(result.unplaced()));
        Some(())
    }

    /// Forgets what was found in each column that does not bear the reading out, and says whether any is left.
    /// A table that `is_two_way` stands or falls as a whole.
    fn keep_what_agrees(&mut self, is_two_way: bool) -> bool {
        let verdict =
            |found: &Option<Findings>| match found.as_ref().map(|own| (&own.claims[..], &own.errors[..])) {
                Some(([_, ..], [])) => Some(true),
                Some((_, [fault])) if fault.verdict == Verdict::False => Some(false),
                _ => None,
            };
        let group = |column: usize| if is_two_way { 0 } else { column };
        // For each column, how many cells are false, and the text of those that agree and are not their row's first again.
        let mut groups = vec![(0, Vec::new()); self.found[0].len()];
        for (cells, found) in self.cells.iter().zip(&self.found) {
            for (column, (cell, found)) in cells.iter().zip(found).enumerate() {
                let (wrong, right) = &mut groups[group(column)];
                *wrong += usize::from(verdict(found) == Some(false));
                right.extend(
                    (verdict(found) == Some(true) && (is_two_way || cell.text != cells[0].text))
                        .then_some(&cell.text),
                );
            }
        }
        let agrees =
            Vec::from_iter(groups.iter().map(|(wrong, right)| *wrong <= 1 + right.len() / FOR_EACH_FALSE));
        // The commonest answer counts once, since most games are first-player wins.
        let telling = |right: &Vec<&String>| {
            let mut sorted = right.clone();
            sorted.sort_unstable();
            sorted.chunk_by(|a, b| a == b).map(<[_]>::len).max().map_or(0, |most| right.len() - most + 1)
        };
        let agreeing = groups.iter().zip(&agrees).filter(|own| *own.1);
        let is_borne_out = agreeing.map(|(own, _)| telling(&own.1)).sum::<usize>() >= AGREEING;
        for (column, found) in self.found.iter_mut().flat_map(|row| row.iter_mut().enumerate()) {
            if !is_borne_out || !agrees[group(column)] || verdict(found).is_none() {
                *found = None;
            }
            for fault in found.iter_mut().flat_map(|found| &mut found.errors) {
                fault.notes.push(
                    "the table does not name its game in full, but its other cells are true of this one"
                        .into(),
                );
            }
        }
        is_borne_out
    }
}

/// Whether the TeX of a `heading` is like `g(n)`, for this `letter`.
fn is_nim_value(heading: &str, letter: &str) -> bool {
    let plain = ["\\mathcal", "\\mathscr", "\\operatorname", "\\mathrm"]
        .iter()
        .fold(heading.to_string(), |text, font| text.replace(font, ""));
    plain
        .replace(['{', '}', ' '], "")
        .strip_suffix(&format!("({letter})"))
        .is_some_and(|name| NIM_VALUES.contains(&name))
}

fn has(description: &english::Figure, wanted: Trait) -> bool {
    upstar_solver::Traits::built_in().any(|(name, traits)| {
        description.ruleset.as_ref().is_some_and(|own| own.0 == name) && traits.has.contains(&wanted)
    })
}
