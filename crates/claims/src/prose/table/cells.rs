//! What one cell stands for, or claims.

use crate::prose::{
    context::Context,
    findings::Prose,
    judge::Judge,
    links,
    sentences::{Agreement, Trials, unread},
    topic::Topic,
    wordings,
};
use upstar_calculator::{
    expression::Expr,
    fault::{Fault, Result},
    object::{Object, Subject},
    solver::HasSolver,
};
use upstar_grammar::{
    english::Reader,
    words::{Sort, Word, span_of},
};
use upstar_solver::syntax::Mode;

/// What a heading makes of the cells below it.
#[derive(Clone)]
pub(super) enum Column {
    Letter(String),
    /// Each is said of this expression.
    Claim(Expr),
    /// Each is a game, and its heading's words may say of which ruleset.
    Subject,
    /// Each is this measure of an expression, or else of the subject in another column.
    Measure(Vec<Word>, Option<Expr>),
    /// A move, after which a measure may be of another position.
    Move,
    Other,
}

/// Whether a cell claims nothing.
pub(super) fn is_blank(cell: &Prose) -> bool {
    let text = ["\\cdots", "\\ldots", "\\dots", "\\vdots"]
        .iter()
        .fold(cell.text.clone(), |text, dots| text.replace(dots, ""));
    ["...", "n/a", "unknown"].contains(&text.trim().to_lowercase().as_str())
        || text.chars().all(|c| c.is_whitespace() || "?—–-…⋯⋮".contains(c))
}

/// The one expression that `words` are, as a phrase of the category `name`. Their `heading` may name a ruleset.
pub(super) fn described(
    judge: &mut Judge,
    context: &Context,
    name: &str,
    heading: &str,
    words: &[Word],
) -> Result<Expr> {
    let headed = upstar_grammar::words::read(&judge.evaluator.scope, heading, 0..heading.len(), &[]);
    let description = context.backdrop.describe(
        judge.evaluator,
        &format!("{heading} {}", judge.text),
        &[&headed[..], words].concat(),
    );
    let mut reader = Reader::new(description, false);
    let unclear = || Fault::unreadable("the gate cannot tell which game this is");
    let readings = reader.phrase(
        &judge.evaluator.scope,
        name,
        Some(words).filter(|words| !words.is_empty()).ok_or_else(unclear)?,
    );
    let mut readings = readings.map_err(|stop| unread(judge, &stop))?;
    readings.dedup_by(|a, b| a.asserts.expr == b.asserts.expr);
    let [reading] = &readings[..] else { return Err(unclear()) };
    let is_fit = reading
        .givens
        .iter()
        .all(|given| judge.evaluator.aside(100_000, |own| own.holds(&given.expr)).unwrap_or(true));
    is_fit.then(|| reading.asserts.expr.clone()).ok_or_else(unclear)
}

/// What the `words` of a cell under `heading` stand for.
pub(super) fn subject(
    judge: &mut Judge,
    context: &Context,
    heading: &str,
    words: &[Word],
) -> Result<Subject> {
    let expr = match words {
        [Word { sort: Sort::Computed(Ok(expr)), .. }] => match expr.as_call() {
            Some(("board", [(_, game), ..])) => game.clone(),
            _ => expr.clone(),
        },
        // `1-3` may be a run of cases.
        [word @ Word { sort: Sort::Value(_), .. }] if word.text.contains('-') => {
            return Err(Fault::unreadable("this may be a difference, or several cases"));
        }
        [Word { sort: Sort::Value(expr), .. }] if heading.is_empty() => expr.clone(),
        _ => described(judge, context, "Subject_cell", heading, words)?,
    };
    judge.evaluator.solver.begin();
    let object = judge.evaluator.evaluate(&expr).map_err(|fault| fault.at(&span_of(words)))?;
    Ok(Subject { object, source: judge.evaluator.scope.source(&expr, Vec::new()) })
}

/// Judges the `words` of a cell under `heading`. `own` is the subject of its row.
pub(super) fn cell(
    judge: &mut Judge,
    context: &Context,
    words: &[Word],
    heading: &Column,
    own: Option<&Subject>,
) -> Result<()> {
    let (span, (measure, subject)) = (
        span_of(words),
        match heading {
            Column::Measure(measure, subject) => (&measure[..], subject.as_ref()),
            Column::Claim(subject) => (&[][..], Some(subject)),
            _ => return Ok(()),
        },
    );
    judge.evaluator.solver.begin();
    let origin = subject
        .cloned()
        .or_else(|| upstar_calculator::expression::parse(&own?.source.as_ref()?.0, Mode::Plain).ok());
    let subject = match subject {
        Some(expr) => Subject {
            object: judge.evaluator.evaluate(expr)?,
            source: judge.evaluator.scope.source(expr, Vec::new()),
        },
        None => own.expect("the row has a subject").clone(),
    };
    let (is_game, mut topic) = (
        subject.object.is_game() || matches!(subject.object, Object::Outcome(_)),
        Topic::of(&mut judge.evaluator.solver, subject),
    );
    topic.origin = origin;
    topic.description.may_be_misere =
        context.backdrop.is_misere && topic.subject().is_some_and(|own| own.object.position().is_ok());
    let colon = Word { text: ":".into(), sort: Sort::Plain, span: span.clone() };
    let lead = measure.iter().map(|word| Word { span: span.clone(), ..word.clone() }).chain([colon]);
    let entry = Vec::from_iter(lead.chain(words.iter().cloned()));
    let read = |judge: &mut Judge, words: &[Word]| {
        let readings =
            Reader::new(topic.description.clone(), false).phrase(&judge.evaluator.scope, "Entry", words)?;
        Ok(Vec::from_iter(readings.into_iter().map(|claim| vec![claim])))
    };
    let known = judge.out.errors.len();
    match read(judge, &entry) {
        Ok(readings) if is_game => {
            let trials = Trials::run(judge, &topic, readings, true);
            // The text has left open how the game is won.
            if trials.agreement() != Agreement::Mixed || !topic.description.may_be_misere {
                trials.record(judge, &topic, &span, None);
            }
        }
        Err(stop) if !measure.is_empty() => {
            return Err(unread(judge, &stop).hint("write what its heading asks for, or `?` to claim nothing"));
        }
        _ => links::assertion(judge, &span, None, words, &topic)?,
    }
    wordings::offer_for_cell(judge, known, words);
    Ok(())
}
