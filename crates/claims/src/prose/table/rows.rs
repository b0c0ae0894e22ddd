//! A table's cells, judged row by row.

use super::cells::{Column, cell, is_blank, subject};
use crate::prose::{
    cases::Case,
    context::Context,
    findings::{Findings, Prose},
    judge::Judge,
};
use upstar_calculator::{Evaluator, expression::parse_tokens, fault::Fault, names::Names, object::Subject};
use upstar_grammar::{
    formula::{
        counts::{letters_in, letters_of},
        tokens,
    },
    words::{LinkKind, Sort, Word, span_of},
};
use upstar_solver::syntax::Mode;

pub(super) struct Table<'a> {
    pub evaluator: &'a mut Evaluator,
    pub context: &'a Context,
    /// Row by row, with the headings first.
    pub cells: Vec<Vec<&'a Prose>>,
    /// `None` for a cell that is judged as any other text is.
    pub found: Vec<Vec<Option<Findings>>>,
    /// Words that name its game, if that is taken from the text before it.
    pub game: String,
}

impl Table<'_> {
    /// The words that may say what game the boards in `column` are of.
    pub(super) fn heading(&self, column: usize) -> String {
        format!("{}{}", self.game, self.cells[0][column].text)
    }

    /// Exchanges its rows and its columns.
    pub(super) fn turn(&mut self) {
        (self.cells, self.found) = (transposed(&self.cells), transposed(&self.found));
    }

    /// Runs `task` on the words of one cell, with the letters of `case` bound.
    pub(super) fn with<T>(
        &mut self,
        [row, column]: [usize; 2],
        case: &Case,
        task: impl FnOnce(&mut Judge, &Context, &[Word]) -> T,
    ) -> (T, Findings) {
        let mut judge = Judge::new(self.evaluator, self.cells[row][column]);
        let result = judge.in_case(case, true, |judge| {
            let mut words = judge.words();
            words.pop_if(|last| last.is(". ?"));
            task(judge, self.context, &words)
        });
        (result, judge.finish())
    }

    pub(super) fn row(&mut self, row: usize, columns: &[Column], subjects: &[Option<usize>]) {
        let claims = |own: &(usize, &Column)| {
            matches!(own.1, Column::Claim(_) | Column::Measure(..)) && !is_blank(self.cells[row][own.0])
        };
        let claims = Vec::from_iter(columns.iter().enumerate().filter(claims));
        let is_needed = |letter: &String| {
            claims.iter().any(|own| matches!(own.1, Column::Claim(expr) | Column::Measure(_, Some(expr)) if !letters_in(std::slice::from_ref(letter), expr).is_empty()))
        };
        let mut case = Case::new();
        for (column, own) in columns.iter().enumerate() {
            if let Column::Letter(letter) = own
                && is_needed(letter)
            {
                let Some(given) = self.given([row, column], "") else { return };
                case.push((letter.clone(), given.object));
            }
        }
        for (column, heading) in claims {
            let subject = subjects[column].filter(|_| matches!(heading, Column::Measure(_, None)));
            match subject.map(|subject| self.given([row, subject], &self.heading(subject))) {
                Some(None) => {}
                own => self.claim([row, column], &case, heading, own.flatten().as_ref()),
            }
        }
    }

    /// The game or the number in a cell that other cells are about. If there is none, nor does its row claim anything.
    pub(super) fn given(&mut self, [row, column]: [usize; 2], heading: &str) -> Option<Subject> {
        let read = |judge: &mut Judge, context: &Context, words: &[Word]| {
            let is_remark = words.iter().any(|word| word.is_link(LinkKind::Remark));
            let subject = (!is_remark).then(|| subject(judge, context, heading, words))?;
            let refuse = |fault: Box<Fault>| {
                let hint = "other cells are about this one: write a number, a value or a board; or mark it `[…](?remark)`";
                let fault = if fault.hint.is_some() { fault } else { fault.hint(hint) };
                judge.refuse(&span_of(words), Box::new(Fault { remark: Some(span_of(words)), ..*fault }))
            };
            subject.map_err(refuse).ok()
        };
        let (subject, findings) = Some(self.cells[row][column])
            .filter(|cell| !is_blank(cell))
            .map(|_| self.with([row, column], &Case::new(), read))?;
        self.found[row][column] = Some(findings).filter(|findings| !findings.errors.is_empty());
        subject
    }

    pub(super) fn claim(
        &mut self,
        [row, column]: [usize; 2],
        case: &Case,
        heading: &Column,
        own: Option<&Subject>,
    ) {
        let judged = |judge: &mut Judge, context: &Context, words: &[Word]| {
            // A cell that is marked says for itself what it claims.
            if words.is_empty()
                || words.iter().any(|word| matches!(word.sort, Sort::Link(..) | Sort::Computed(_)))
            {
                return false;
            }
            let (span, known) = (span_of(words), judge.out.errors.len());
            if let Err(fault) = cell(judge, context, words, heading, own) {
                judge.refuse(&span, fault.at(&span));
            }
            for fault in &mut judge.out.errors[known..] {
                fault.remark =
                    (fault.verdict != upstar_calculator::fault::Verdict::False).then(|| span.clone());
            }
            true
        };
        let (is_judged, findings) = self.with([row, column], case, judged);
        self.found[row][column] = is_judged.then_some(findings);
    }

    /// Reads the table as one of two letters, if its corner is a link such as `[$m \backslash n$](?cram(m, n))`.
    pub(super) fn two_way(&mut self) -> bool {
        let corner = |judge: &mut Judge, _: &Context, words: &[Word]| {
            let [Word { sort: Sort::Link(link, _), .. }] = words else { return None };
            let subject = parse_tokens(&tokens(judge.text, &link.target, Mode::Plain)).ok()?;
            let letters = letters_of(
                &judge.text[link.words.clone()]
                    .replace("\\backslash", " ")
                    .replace("\\ ", " ")
                    .replace('\\', " "),
                |_| true,
            );
            let is_pair = letters_in(&letters, &subject).len() == 2
                && !letters.iter().any(|letter| judge.evaluator.scope.is_bound(letter));
            Some((<[String; 2]>::try_from(letters).ok().filter(|_| is_pair)?, Column::Claim(subject)))
        };
        let Some(([down, across], heading)) = self.with([0, 0], &Case::new(), corner).0 else { return false };
        self.found[0][0] = Some(Findings::default());
        self.cross([down, across], &heading);
        true
    }

    /// Judges each cell as `heading` says, with one letter for its row and one for its column.
    pub(super) fn cross(&mut self, [down, across]: [String; 2], heading: &Column) {
        let tops =
            Vec::from_iter((1..self.cells[0].len()).map(|column| (column, self.given([0, column], ""))));
        for row in 1..self.cells.len() {
            let Some(side) = self.given([row, 0], "") else { continue };
            for (column, top) in &tops {
                if let Some(top) = top.as_ref().filter(|_| !is_blank(self.cells[row][*column])) {
                    let case =
                        vec![(down.clone(), side.object.clone()), (across.clone(), top.object.clone())];
                    self.claim([row, *column], &case, heading, None);
                }
            }
        }
    }
}

fn transposed<T: Clone>(rows: &[Vec<T>]) -> Vec<Vec<T>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect()
}
