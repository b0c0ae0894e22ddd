//! The front door: one essay's names, values and budget.

use crate::{
    prose::{self, Context, Findings, Prose, Setting},
    reasons::refute,
};
use upstar_calculator::{
    Evaluator,
    expression::parse,
    fault::{Result, Span},
    object::{Figure, Object},
    solver::{HasSolver, Solver},
};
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

    /// Goes back to the top of the essay, with every name and value kept: a fresh budget, and no figure shown.
    pub fn rewind(&mut self) {
        self.renew();
        self.context = Context::new(self.calculator.solver.budget);
    }

    /// Evaluates one expression.
    pub fn answer(&mut self, text: &str) -> Result<Answer> {
        self.calculator.solver.begin();
        let expr = parse(text, Mode::Plain)?;
        let object = self.calculator.evaluate(&expr)?;
        let refutation =
            matches!(object, Object::Truth(false)).then(|| refute(&mut self.calculator, &expr).notes);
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

    /// Judges every claim in `prose`, and says which of its words are not checked.
    pub fn judge(&mut self, prose: &Prose, setting: Setting) -> Findings {
        prose::judge(&mut self.calculator, &mut self.context, prose, setting)
    }

    /// Where `prose` says something of the figure last shown, unchecked, just as a caption would.
    pub fn reads_as_caption(&mut self, prose: &Prose) -> Option<Span> {
        prose::reads_as_caption(&self.calculator.scope, prose)
    }
}
