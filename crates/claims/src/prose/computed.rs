//! Computed values: the page shows the solver's own answer.

use super::{
    findings::{Basis, Claim, Evidence, Shown},
    judge::Judge,
};
use upstar_calculator::{
    expression::Expr,
    fault::{Fault, Result, Span, Verdict},
    object::Object,
    solver::grouped,
};
use upstar_figures::Scene;
use upstar_solver::{Notation, ParseError};

pub(super) fn judge(judge: &mut Judge, expr: &std::result::Result<Expr, ParseError>, span: &Span) {
    judge.evaluator.solver.begin();
    if let Err(fault) =
        expr.as_ref().map_err(|error| error.clone().into()).and_then(|expr| compute(judge, expr, span))
    {
        judge.refuse(span, fault);
    }
}

fn compute(judge: &mut Judge, expr: &Expr, span: &Span) -> Result<()> {
    let object = judge.evaluator.evaluate(expr)?;
    let shown = match &object {
        Object::Figure(figure) => {
            let Scene::Gallery(panels) = &figure.scene else { return Err(only_boards()) };
            let [panel] = &panels[..] else { return Err(only_boards()) };
            if panel.boards.is_empty() || figure.play.is_some() {
                return Err(only_boards());
            }
            let mut panel = panel.clone();
            panel.boards.iter_mut().for_each(|board| board.coordinates = false);
            judge.out.shown.push((span.start, Shown::Miniature(panel)));
            return Ok(());
        }
        Object::Truth(false) => {
            judge.judge(judge.question(expr, span, None));
            return Ok(());
        }
        Object::Number(number) if number.is_integer() => Shown::Text(grouped(number.to_integer())),
        Object::List(items, _)
            if !items.is_empty()
                && items.iter().all(|item| matches!(item, Object::Text(..) | Object::Outcome(_))) =>
        {
            let names = items
                .iter()
                .map(|item| judge.evaluator.solver.spell(item, Notation::Unicode))
                .collect::<Result<Vec<_>>>()?;
            Shown::Text(names.join(", "))
        }
        Object::Truth(_) | Object::Text(..) | Object::Outcome(_) | Object::Player(_) => {
            Shown::Text(judge.evaluator.solver.spell(&object, Notation::Unicode)?)
        }
        _ => Shown::Tex(judge.evaluator.solver.spell(&object, Notation::Tex)?),
    };
    let twice = judge.evaluator.solver.opinion.confirms();
    let source = judge.evaluator.scope.source(expr, Vec::new()).map(|source| source.0);
    let check =
        source.map(|source| if object.position().is_ok() { format!("value({source})") } else { source });
    let (computed, basis) = (Some(judge.evaluator.solver.brief(&object)), Basis::Computed);
    let mut reasons = crate::reasons::source(judge.evaluator, expr, &object);
    let words = judge.say(None, expr, &mut reasons.named);
    let reading = Some(if object.position().is_ok() { format!("the value of {words}") } else { words });
    let evidence =
        Evidence { reading, reasons: reasons.notes, pictures: reasons.pictures, named: reasons.named };
    let claim = Claim::unchecked(span, Verdict::Holds, basis);
    judge.out.claims.push(Claim { computed, check, twice, evidence, ..claim });
    judge.out.shown.push((span.start, shown));
    Ok(())
}

fn only_boards() -> Box<Fault> {
    Fault::unreadable("only one board or sum fits in a line of text")
        .hint("write `= board(name)`, or use a `figure` fence")
}
