//! What each heading of a table is.

use super::{
    cells::{Column, described, is_blank, subject},
    rows::Table,
};
use crate::prose::{
    cases::{Case, blank},
    context::Context,
    findings::Findings,
    judge::Judge,
};
use upstar_calculator::{
    Evaluator,
    expression::{Expr, Node, parse_tokens},
    names::Names,
    object::Object,
};
use upstar_grammar::{
    english::Reader,
    formula::{
        counts::{letters_in, letters_of},
        tokens,
    },
    words::{LinkKind, Sort, Word},
};
use upstar_solver::syntax::Mode;

impl Table<'_> {
    /// The letter that a heading is or ends with, as "Length $n$" does.
    pub(super) fn letter(&mut self, place: [usize; 2]) -> Option<String> {
        let text = self.cells[place[0]][place[1]].text.trim();
        let letter =
            letters_of(text, |_| true).pop().filter(|letter| !self.evaluator.scope.is_bound(letter))?;
        let is_it = |_: &mut Judge, _: &Context, words: &[Word]| {
            let words = if let [rest @ .., close] = words
                && close.is("]")
            {
                rest
            } else {
                words
            };
            let Some((last, before)) = words.split_last() else { return false };
            matches!(&last.sort, Sort::Name(name) if *name == letter)
                && before.iter().all(|word| matches!(word.sort, Sort::Plain))
                && !(1..=before.len()).any(|end| Reader::default().is("Heading", &before[..end]))
        };
        let is_given =
            |judge: &mut Judge, context: &Context, words: &[Word]| subject(judge, context, "", words).is_ok();
        let is_letter = self.with(place, &blank(std::slice::from_ref(&letter)), is_it).0;
        let is_any = is_letter
            && (1..self.cells.len()).any(|row| self.with([row, place[1]], &Case::new(), is_given).0);
        is_any.then_some(letter)
    }

    pub(super) fn column(&mut self, column: usize, letters: &[String]) -> Column {
        let heading = self.heading(column);
        let read = |judge: &mut Judge, context: &Context, words: &[Word]| {
            let is_of_letters = |expr: &Expr| !letters_in(letters, expr).is_empty();
            if let [Word { sort: Sort::Link(link, _), .. }] = words {
                let target = parse_tokens(&tokens(judge.text, &link.target, Mode::Plain)).ok();
                return target
                    .filter(|target| link.kind == LinkKind::Subject && is_of_letters(target))
                    .map(Column::Claim);
            }
            let reader = Reader::new(context.backdrop.describe(judge.evaluator, &heading, words), false);
            let game = |judge: &mut Judge, words: &[Word]| match words {
                [Word { sort: Sort::Value(expr), .. }] => Some(expr.clone()),
                _ => described(judge, context, "Named", "", words).ok(),
            };
            match (1..=words.len())
                .rev()
                .find(|&end| reader.is("Heading", &words[..end]) || is_measure(&words[..end]))
            {
                Some(end) if end == words.len() => Some(Column::Measure(words.into(), None)),
                Some(end) => {
                    let rest = &words[end + usize::from(words[end].is("of on in for"))..];
                    // "Outcome $o(G)$" gives its measure twice.
                    let subject = game(judge, rest).filter(is_of_letters)?;
                    Some(if is_function(judge.evaluator, &subject) {
                        Column::Claim(subject)
                    } else {
                        Column::Measure(words[..end].into(), Some(subject))
                    })
                }
                None if reader.is("Move_heading", words) => Some(Column::Move),
                None if reader.is("Subject_heading", words) => Some(Column::Subject),
                None => game(judge, words).filter(is_of_letters).map(Column::Claim),
            }
        };
        let named = self.with([0, column], &blank(letters), read).0;
        let is_board = |judge: &mut Judge, context: &Context, words: &[Word]| {
            subject(judge, context, "", words).is_ok_and(|own| own.object.position().is_ok() && !matches!(words, [Word { sort: Sort::Value(count), .. }] if count.node.as_integer().is_some()))
        };
        let rows = Vec::from_iter((1..self.cells.len()).filter(|&row| !is_blank(self.cells[row][column])));
        match named {
            // Whole numbers under "Position" may be only labels.
            Some(Column::Subject) => {
                let is_game = |judge: &mut Judge, context: &Context, words: &[Word]| {
                    subject(judge, context, &heading, words)
                        .is_ok_and(|own| !matches!(own.object, Object::Number(count) if count.is_integer()))
                };
                if rows.iter().any(|&row| self.with([row, column], &Case::new(), is_game).0) {
                    Column::Subject
                } else {
                    Column::Other
                }
            }
            Some(named) => named,
            None if !rows.is_empty()
                && rows.iter().all(|&row| self.with([row, column], &Case::new(), is_board).0) =>
            {
                Column::Subject
            }
            None => Column::Other,
        }
    }

    /// Reads the table with its headings along the top, if that gives it anything to check.
    pub(super) fn by_columns(&mut self) -> bool {
        let own = Vec::from_iter((0..self.cells[0].len()).map(|column| self.letter([0, column])));
        let letters = Vec::from_iter(own.iter().flatten().cloned());
        let column = |(column, letter): (usize, Option<String>)| {
            letter.map_or_else(|| self.column(column, &letters), Column::Letter)
        };
        let mut columns = Vec::from_iter(own.into_iter().enumerate().map(column));
        let subjects = Vec::from_iter((0..columns.len()).map(|at| self.subject_of(&columns, at)));
        for (at, subject) in subjects.iter().enumerate() {
            if let Column::Measure(words, None) = &columns[at] {
                columns[at] = match subject.map(|subject| &columns[subject]) {
                    Some(Column::Letter(name)) => {
                        Column::Measure(words.clone(), Some(Node::Name(name.clone()).unplaced()))
                    }
                    Some(Column::Claim(expr)) => Column::Measure(words.clone(), Some(expr.clone())),
                    Some(_) => continue,
                    None => Column::Other,
                };
            }
        }
        if !columns.iter().any(|own| matches!(own, Column::Claim(_) | Column::Measure(..))) {
            return false;
        }
        for (column, _) in
            columns.iter().enumerate().filter(|own| matches!(own.1, Column::Claim(_) | Column::Measure(..)))
        {
            self.found[0][column] = Some(Findings::default());
        }
        (1..self.cells.len()).for_each(|row| self.row(row, &columns, &subjects));
        true
    }

    /// The column of games that the one `at` is a measure of. Where there are several, each must have its measures
    /// straight after it.
    fn subject_of(&self, columns: &[Column], at: usize) -> Option<usize> {
        let places = |test: &dyn Fn(&Column) -> bool| {
            Vec::from_iter((0..columns.len()).filter(|&at| test(&columns[at])))
        };
        let typed = places(&|own| {
            matches!(own, Column::Subject)
                || matches!(own, Column::Letter(name) if name.starts_with(char::is_uppercase))
        });
        let games = if typed.is_empty() {
            places(&|own| matches!(own, Column::Claim(expr) if !is_function(self.evaluator, expr)))
        } else {
            typed
        };
        let is_measured = |game: &usize| matches!(columns.get(game + 1), Some(Column::Measure(_, None)));
        let game = match &games[..] {
            [only] => *only,
            several => {
                *several.iter().rfind(|&&game| game < at).filter(|_| several.iter().all(is_measured))?
            }
        };
        (!columns[game.min(at)..at].iter().any(|own| matches!(own, Column::Move))).then_some(game)
    }
}

/// Whether `words` are a measure of some board's, such as the number of its stones.
fn is_measure(words: &[Word]) -> bool {
    let rulesets = upstar_solver::Traits::built_in()
        .map(|own| own.1)
        .filter(|own| !own.has.contains(&upstar_solver::Trait::Heaps))
        .collect();
    Reader::new(upstar_grammar::english::Figure { rulesets, ..Default::default() }, false)
        .is("Heading", words)
}

/// Whether `call` is of a built-in function that makes no board, as a measure is.
fn is_function(evaluator: &Evaluator, call: &Expr) -> bool {
    call.as_call().is_some_and(|(name, _)| {
        !evaluator.scope.is_bound(name) && upstar_solver::Position::rulesets().all(|own| own != name)
    })
}
