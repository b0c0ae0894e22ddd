//! The front door: one essay's names, values and budget.

use crate::{
    prose::{self, Context, Findings, Prose, Range, Setting},
    reasons::refute,
};
use upstar_calculator::{
    Evaluator,
    expression::parse,
    fault::{Result, Span},
    object::{Figure, Object},
    solver::{HasSolver, Solver},
};
use upstar_grammar::english::Reader;
use upstar_solver::{Limits, Notation, Position, syntax::Mode};

/// Evaluates expressions and judges claims, remembering names and values as it goes.
pub struct Checker {
    /// The names, values and budget.
    pub calculator: Evaluator,
    context: Context,
}

/// What an expression comes to.
#[derive(Clone, Debug)]
pub struct Answer {
    /// One line of ASCII that reads back as the same thing.
    pub text: String,
    /// For a false claim, why it is false.
    pub refutation: Option<Vec<String>>,
    /// For a position, its value, if that is quickly found.
    pub value: Option<String>,
}

impl Checker {
    /// A checker with no names, which may do `limits.work` in all.
    pub fn new(limits: Limits) -> Checker {
        Checker { context: Context::new(limits.work), calculator: Evaluator::new(limits) }
    }

    /// The names of the built-in rulesets.
    pub fn rulesets() -> impl Iterator<Item = &'static str> {
        Position::rulesets()
    }

    /// The signatures of the built-in functions, in order.
    pub fn functions() -> Vec<&'static str> {
        upstar_calculator::signatures()
    }

    /// Starts the budget afresh.
    pub fn renew(&mut self) {
        let solver = &mut self.calculator.solver;
        solver.store.allow(solver.budget);
        self.context.caption_work = solver.budget;
    }

    /// Goes back to the top of the essay, with every name and value kept, no figure shown, and a twentieth of the budget.
    pub fn rewind(&mut self) {
        for (name, _) in &self.context.backdrop.families {
            self.calculator.scope.set(name, None);
        }
        let solver = &mut self.calculator.solver;
        self.context = Context::new(solver.budget);
        self.context.caption_work = solver.budget / 20;
        solver.store.allow(solver.budget / 20);
    }

    /// As [`Checker::rewind`], but with no names.
    pub fn forget(self, limits: Limits) -> Checker {
        let mut checker = Checker::new(limits);
        checker.calculator.solver.store = self.calculator.solver.store;
        checker.rewind();
        checker
    }

    /// Sentences that a caption of `figure` could have, if they are quickly found.
    pub fn true_sentences(&mut self, figure: &Figure) -> Vec<String> {
        prose::true_of(&mut self.calculator, figure)
    }

    /// Evaluates one expression.
    pub fn answer(&mut self, text: &str) -> Result<Answer> {
        self.calculator.solver.begin();
        let expr = parse(text, Mode::Plain)?;
        let object = self.calculator.evaluate(&expr)?;
        let refutation = matches!(object, Object::Truth(false))
            .then(|| refute(&mut self.calculator, Default::default(), &expr).notes);
        let value = |solver: &mut Solver| {
            let value = solver.value(&object).ok()?;
            solver.store.print_within(value, Notation::Ascii, 400).ok()
        };
        let solver = &mut self.calculator.solver;
        let value = matches!(object, Object::Position(_)).then(|| solver.aside(1_000_000, value)).flatten();
        Ok(Answer { text: solver.spell(&object, Notation::Ascii)?, refutation, value })
    }

    /// Makes `figure` the subject of captions and of `(?)`. `None` stands for one that had a fault.
    pub fn show(&mut self, figure: Option<&Figure>) {
        self.context.show(&mut self.calculator.solver, figure);
    }

    /// Looks ahead at one paragraph of that figure's caption, or of a footnote to it.
    pub fn foresee(&mut self, prose: &Prose) {
        prose::foresee(&mut self.calculator, &mut self.context, prose)
    }

    /// Makes ready for a footnote to the caption, whose mark may stand after any of its clauses.
    pub fn open_note(&mut self) {
        self.context.reader().into_iter().for_each(Reader::open_note);
    }

    /// Makes ready for an item of a list in the caption, which may turn to another game.
    pub fn open_item(&mut self) {
        self.context.reader().into_iter().for_each(Reader::open_item);
    }

    /// Takes note of what `prose` speaks of, since later text may leave that unsaid.
    pub fn hear(&mut self, prose: &Prose) {
        prose::hear(&mut self.calculator, &mut self.context, prose)
    }

    /// All that has been heard. Text is judged alike wherever this is the same.
    pub fn backdrop(&self) -> impl std::fmt::Debug {
        &self.context.backdrop
    }

    /// The cases of a range such as `n in 1..12`.
    pub fn range(&mut self, text: &str) -> Result<Range> {
        Range::read(&mut self.calculator, text)
    }

    /// Judges every claim in `prose`, in each case of its `range`, and says which of its words are not checked.
    pub fn judge(&mut self, prose: &Prose, setting: Setting, range: Option<&Range>) -> Findings {
        prose::judge(&mut self.calculator, &mut self.context, prose, setting, range)
    }

    /// Tests the statement of a theorem, in the cases of its `range` or else in small ones.
    pub fn test(&mut self, statement: &Prose, range: Option<&Range>) -> Findings {
        prose::test(&mut self.calculator, &mut self.context, statement, range)
    }

    /// Judges the cells of a table, whose rows are of one length. `None` is a cell that the table gives no meaning to.
    /// `lead` is its caption and the text before it.
    pub fn judge_table(&mut self, rows: &[Vec<Prose>], lead: &[Prose]) -> Vec<Vec<Option<Findings>>> {
        prose::table::judge(&mut self.calculator, &self.context, rows, lead)
    }

    /// Whether `prose` asks about what follows it, or supposes it.
    pub fn asks(&mut self, prose: &Prose) -> bool {
        prose::asks(&mut self.calculator, prose)
    }

    /// Where `prose` says something of the figure last shown, unchecked, just as a caption would.
    pub fn reads_as_caption(&mut self, prose: &Prose) -> Option<Span> {
        prose::reads_as_caption(&mut self.calculator, prose)
    }
}
