//! Theorems: a statement that is read whole is tested, and a counterexample stops the build.

use super::{
    cases::{self, Case, Range, blank},
    context::Context,
    domains::Domain,
    findings::{Basis, CASES, Claim, Evidence, Setting, Tested},
    judge::{Judge, Question, Trial},
    links,
    search::{Finding, Passed, Problem},
    statement::{read, without_credit},
    topic::Topic,
};
use crate::reasons;
use upstar_calculator::{
    expression::Expr,
    fault::{Fault, Result, Span, Verdict},
    names::Names,
    solver::{HasSolver, grouped, shortened},
};
use upstar_grammar::{
    english::{self, Implication, Parts, Reader, Sentence, Statement, UNNAMED},
    formula::{
        FAMILY,
        counts::{is_bound, letters_in, letters_of},
    },
    words::{self, LinkKind, Mark, Sort, Word, span_of},
};

/// The readings of one sentence that are tested, and the cases that a page lists.
const MAX_PROBLEMS: usize = 24;
const LISTED: usize = 100;
/// One theorem may have the essay's budget divided by this.
const SHARE: u64 = 60;

/// A sentence, with each way of reading it and the hypotheses before it.
struct Assertion {
    sentence: Sentence,
    statement: Statement,
    problems: Vec<Problem>,
    /// Whether a failure may come of a wrong guess at what is meant.
    is_loose: bool,
}

/// What one reading of the sentences so far leaves for the next.
#[derive(Clone, Default, PartialEq)]
struct Earlier {
    supposed: Vec<Expr>,
    /// The hypotheses of the last sentence, which the next may go on under.
    open: Vec<Expr>,
    sorts: Vec<(String, String)>,
}

/// Tests the statement in `judge`'s text. With no `range` it gives up at a sentence that it cannot read or decide, and says why.
pub(super) fn test(
    judge: &mut Judge,
    context: &mut Context,
    marks: &[(Span, Mark)],
    range: Option<&Range>,
) -> Result<Option<Tested>> {
    let (text, scope) = (judge.text, &judge.evaluator.scope);
    let mut letters = letters_of(text, |at| {
        marks.iter().any(|(span, mark)| matches!(mark, Mark::Math) && span.contains(&at))
    });
    let ranged = range.map_or(&[][..], |range| &range.letters);
    // G_1 and H_1 are more often any games than members of a family.
    let is_member = |letter: &str| {
        scope.is_family(&letter[..1])
            || letter.contains('_')
                && !letter.starts_with(['G', 'H'])
                && scope.is_family(&format!("{}{FAMILY}", &letter[..1]))
    };
    letters.retain(|letter| !is_member(letter) && !ranged.contains(letter));
    // A letter that the essay has named is that game, unless the statement brings it in anew.
    let named = Vec::from_iter(letters.iter().filter(|letter| scope.is_bound(letter)).cloned());
    letters.extend(UNNAMED.map(String::from));
    let mut unknown = blank(&[&letters[..letters.len() - UNNAMED.len()], ranged].concat());
    unknown
        .iter_mut()
        .for_each(|(letter, object)| *object = judge.evaluator.look_up(letter).unwrap_or(object.clone()));
    unknown.extend(range.into_iter().flat_map(|range| range.cases[0].clone()));
    let (words, description) = judge.in_case(&unknown, false, |judge| {
        let words = words::read(&judge.evaluator.scope, text, 0..text.len(), marks);
        let description = context.backdrop.describe(judge.evaluator, text, &words);
        (words, description)
    });
    let (mut reader, mut earlier) = (Reader::new(description.clone(), false), vec![Earlier::default()]);
    let is_narrowed = context.backdrop.may_be_narrowed(judge.evaluator.scope.ruleset());
    let (mut assertions, mut others) = (Vec::new(), Vec::new());
    for sentence in english::sentences(without_credit(text, &words)) {
        let readings =
            judge.in_case(&unknown, false, |judge| read(judge, &mut reader, &sentence, range.is_some()));
        let plan = |readings: Vec<(english::Claim, Parts)>| {
            let mut assertion = Assertion {
                sentence: sentence.clone(),
                statement: readings[0].0.asserts.clone(),
                problems: Vec::new(),
                is_loose: false,
            };
            let mut next = Vec::new();
            for ((claim, parts), before) in
                readings.iter().flat_map(|reading| earlier.iter().map(move |before| (reading, before)))
            {
                let after = before.after(parts);
                let is_brought_in = |letter: &String| after.sorts.iter().any(|own| own.0 == *letter);
                let free = Vec::from_iter(
                    letters.iter().filter(|letter| is_brought_in(letter) || !named.contains(letter)).cloned(),
                );
                for implications in before.scopes(parts) {
                    let is_supposed = |letter: &&str| {
                        implications
                            .iter()
                            .flat_map(|own| &own.hypotheses)
                            .any(|own| letters_in(&free, own).contains(letter))
                    };
                    let mut unbound = implications
                        .iter()
                        .flat_map(|own| letters_in(&free, &own.conclusion))
                        .filter(|letter| !is_supposed(letter));
                    // The text before may have said what the letter is.
                    assertion.is_loose |= claim.is_loose
                        || unbound.any(|letter| {
                            !is_brought_in(&letter.into())
                                && (letter.contains('_')
                                    || context.backdrop.letters.iter().any(|own| own == letter))
                        });
                    // Or how the game is won.
                    assertion.is_loose |=
                        description.may_be_misere && readings.iter().all(|own| !own.0.asserts.is_misere);
                    let givens = claim.givens.iter().map(|given| given.expr.clone()).collect();
                    let problem = Problem::new(implications, givens, &free, &after.sorts, &description);
                    let problem = problem.ok_or_else(|| {
                        Fault::unreadable("the gate cannot tell what game these are positions of")
                    })?;
                    assertion.is_loose |=
                        is_narrowed && problem.free().iter().any(|own| matches!(own.1, Domain::Games(_)));
                    if let (Some(_), [(letter, _), ..]) = (range, problem.free()) {
                        return Err(Fault::unreadable(format!("the range does not say what `{letter}` is")));
                    }
                    assertion.problems.extend((!assertion.problems.contains(&problem)).then_some(problem));
                }
                next.extend((!next.contains(&after)).then_some(after));
            }
            match assertion.problems.len().max(next.len()) {
                ..=MAX_PROBLEMS => Ok((assertion, next)),
                _ => Err(Fault::unreadable("this sentence can be read in too many ways")),
            }
        };
        match readings.and_then(plan).map_err(|fault| fault.within(&span_of(&sentence.words))) {
            Ok((assertion, next)) => {
                assertions.extend((!assertion.problems.is_empty()).then_some(assertion));
                earlier = next;
            }
            Err(fault) if range.is_none() => return Err(fault),
            Err(fault) => others.push((sentence, fault)),
        }
    }
    if assertions.is_empty() && range.is_none() {
        return Err(Fault::unreadable("it has no conclusion"));
    }
    let (topic, mut tested) =
        (Topic::of_text(description), Tested { is_whole: others.is_empty(), ..Tested::default() });
    let mut doubt = None;
    for assertion in &assertions {
        match decide(judge, context, assertion, range) {
            Ok((problem, Finding::Holds(passed))) => {
                record(judge, context, &topic, assertion, problem, passed, range, &mut tested)
            }
            Ok((_, Finding::Fails(case, conclusion, fault))) => {
                refute(judge, &topic, assertion, &case, &conclusion, fault)
            }
            Ok(_) => unreachable!("`decide` makes a fault of the rest"),
            Err(fault) if range.is_none() => doubt = doubt.or(Some(fault)),
            Err(fault) => {
                let span = span_of(&assertion.sentence.words);
                judge.refuse(
                    &span,
                    fault.or_remark(&unmarked(&assertion.sentence.words, ranged).unwrap_or(span.clone())),
                )
            }
        }
    }
    if let Some(range) = range {
        others.into_iter().for_each(|(sentence, fault)| in_part(judge, context, &sentence, fault, range));
    }
    match doubt {
        Some(fault) if judge.out.errors.is_empty() => Err(fault),
        _ => Ok(Some(tested).filter(|tested| range.is_some() || !tested.extent.is_empty())),
    }
}

impl Earlier {
    fn after(&self, parts: &Parts) -> Earlier {
        let own = parts.implications.first().map_or(&[][..], |own| &own.hypotheses);
        let is_continued = own.is_empty() && parts.supposed.is_empty();
        Earlier {
            supposed: [&self.supposed[..], &parts.supposed].concat(),
            open: if is_continued { self.open.clone() } else { own.into() },
            sorts: [&self.sorts[..], &parts.sorts].concat(),
        }
    }

    /// The implications of `parts` under each set of earlier hypotheses that may still hold. A sentence with none of its
    /// own goes on under all of them.
    fn scopes(&self, parts: &Parts) -> Vec<Vec<Implication>> {
        let is_continued =
            parts.implications.iter().all(|own| own.hypotheses.is_empty()) && parts.supposed.is_empty();
        let under = |kept: usize| {
            let widened = |own: &Implication| Implication {
                hypotheses: [&self.supposed[..], &self.open[..kept], &parts.supposed, &own.hypotheses]
                    .concat(),
                conclusion: own.conclusion.clone(),
            };
            Vec::from_iter(parts.implications.iter().map(widened))
        };
        (if is_continued { self.open.len() } else { 0 }..=self.open.len())
            .map(under)
            .filter(|own| !own.is_empty())
            .collect()
    }
}

/// The finding on which all the readings that have a case agree, which is that it holds or that it fails.
fn decide<'p>(
    judge: &mut Judge,
    context: &mut Context,
    assertion: &'p Assertion,
    range: Option<&Range>,
) -> Result<(&'p Problem, Finding)> {
    let mut agreed: Option<(&Problem, Finding)> = None;
    for problem in &assertion.problems {
        let finding = match range {
            Some(range) => problem.search_range(judge, range),
            None => judge
                .unasked(&mut context.spare_work, SHARE, |judge| problem.search(judge, &mut context.sets)),
        };
        match (finding, &agreed) {
            (Finding::Vacuous, _) => {}
            (Finding::Undecided(fault), _) => return Err(fault),
            (Finding::Fails(case, ..), _) if assertion.is_loose => {
                let case = cases::said(&mut judge.evaluator.solver, &case);
                return Err(Fault::unreadable(format!(
                    "as the gate reads it, it fails{}{case}, but it may be meant in another way",
                    if case.is_empty() { "" } else { " at " }
                )));
            }
            (finding, None) => agreed = Some((problem, finding)),
            (finding, Some((_, other)))
                if std::mem::discriminant(&finding) == std::mem::discriminant(other) => {}
            _ => {
                return Err(Fault::unreadable("this sentence can be read in two ways, and only one is true"));
            }
        }
    }
    agreed.ok_or_else(|| Fault::unreadable("no case that was tried meets the hypotheses"))
}

#[expect(clippy::too_many_arguments)]
fn record(
    judge: &mut Judge,
    context: &Context,
    topic: &Topic,
    assertion: &Assertion,
    problem: &Problem,
    passed: Passed,
    range: Option<&Range>,
    tested: &mut Tested,
) {
    let (words, span) = (&assertion.sentence.words, span_of(&assertion.sentence.words));
    let links = &mut |judge: &mut Judge| links::judge_all(judge, words, context.shown());
    match range {
        Some(range) => judge.in_each(range, &Vec::from_iter(&passed.cases), links),
        None => links(judge),
    }
    match &problem.implications[..] {
        [only] if problem.domains.is_empty() && range.is_none() && !english::is_true(&only.conclusion) => {
            judge.evaluator.solver.begin();
            let question = judge.question(&only.conclusion, &span, Some(topic));
            return judge.judge(Question { statements: vec![&assertion.statement], ..question });
        }
        all if all.iter().all(|own| english::is_true(&own.conclusion)) => {}
        _ => {
            let computed = Some(format!(
                "it holds in {} case{}",
                grouped(passed.cases.len() as i128),
                if passed.cases.len() == 1 { "" } else { "s" }
            ));
            let (check, evidence) =
                (problem.check(judge, &passed), evidence(judge, topic, assertion, problem, &passed.cases));
            let claim = Claim::unchecked(&span, Verdict::Holds, Basis::Words);
            judge.out.claims.push(Claim { computed, check, twice: passed.twice, evidence, ..claim });
        }
    }
    tested.is_filtered |= problem.implications.iter().any(|own| !own.hypotheses.is_empty())
        && passed.cases.len() < passed.tried;
    tested.has_undefined |= passed.has_undefined;
    for extent in passed.extent {
        tested.extent.extend((!tested.extent.contains(&extent)).then_some(extent));
    }
    let listed = passed.cases.iter().take(LISTED).map(|case| cases::said(&mut judge.evaluator.solver, case));
    tested.cases.push((listed.collect(), passed.cases.len()));
}

/// The reading of `assertion`, and why it holds in a few of its `cases`, which are spread among them all.
fn evidence(
    judge: &mut Judge,
    topic: &Topic,
    assertion: &Assertion,
    problem: &Problem,
    cases: &[Case],
) -> Evidence {
    let mut evidence = Evidence::default();
    for case in cases.iter().step_by(if cases.len() > CASES { cases.len().div_ceil(6) } else { 1 }) {
        let Some((case, conclusion)) = judge.aside(200_000, |judge| problem.conclusion_in(judge, case))
        else {
            continue;
        };
        let own = judge.in_case(&case, false, |judge| {
            let mut reasons = reasons::support(judge.evaluator, topic.about(), conclusion, None);
            let reading = Some(judge.reading(Some(topic), &[&assertion.statement], &mut reasons.named));
            for (_, game) in &case {
                reasons.name(&mut judge.evaluator.solver, game);
            }
            Evidence { reading, reasons: reasons.notes, named: reasons.named, ..Evidence::default() }
        });
        evidence.add_case(cases::said(&mut judge.evaluator.solver, &case), &own);
    }
    evidence.of_cases(cases.len())
}

/// Refuses the sentence, with the reasons why its `conclusion` fails in `case`. The referee has its say first.
fn refute(
    judge: &mut Judge,
    topic: &Topic,
    assertion: &Assertion,
    case: &Case,
    conclusion: &Expr,
    fault: Option<Box<Fault>>,
) {
    let (span, known) = (span_of(&assertion.sentence.words), judge.out.errors.len());
    judge.in_case(case, true, |judge| {
        judge.evaluator.solver.begin();
        let trial = fault.map_or_else(|| judge.try_claim(conclusion, Some(topic)), Trial::failed);
        let question = judge.question(conclusion, &span, Some(topic));
        judge.record(Question { statements: vec![&assertion.statement], ..question }, trial);
    });
    let said = cases::said(&mut judge.evaluator.solver, case);
    let is_defined = assertion.problems[0].domains.iter().all(|own| matches!(own.1, Domain::Defined(_)));
    for fault in &mut judge.out.errors[known..] {
        fault
            .notes
            .splice(0..0, (!said.is_empty()).then(|| format!("it fails at {}", shortened(&said, 300))));
        if !is_defined {
            fault.hint = Some("mend the statement; if it rests on something that it does not say, put `.untested` among the block's attributes".into());
        }
    }
}

/// The first stretch of `words` that is no link and no formula that could be checked alone.
fn unmarked(words: &[Word], letters: &[String]) -> Option<Span> {
    let is_marked = |word: &Word| match &word.sort {
        Sort::Formula(formula, _) => formula.claim().is_some_and(|claim| !is_bound(letters, &claim)),
        sort => matches!(sort, Sort::Link(..) | Sort::Computed(_)),
    };
    let is_mark = |word: &Word| word.is(", ; : — [ ]");
    let stretch = words.split(is_marked).find(|stretch| !stretch.iter().all(is_mark))?;
    Some(span_of(
        &stretch[stretch.iter().position(|word| !is_mark(word))?
            ..=stretch.iter().rposition(|word| !is_mark(word))?],
    ))
}

/// A sentence of a ranged statement that was not read. Its links and formulas are checked, and its other words must be remarks.
fn in_part(judge: &mut Judge, context: &Context, sentence: &Sentence, mut fault: Box<Fault>, range: &Range) {
    if let Some(span) = unmarked(&sentence.words, &range.letters) {
        if sentence.words.iter().any(|word| word.is_link(LinkKind::Remark) || word.is_link(LinkKind::Cited)) {
            fault = Fault::unreadable(
                "a sentence with a remark or a cited result in it is not read, so nothing checks these words",
            )
            .at(&span);
        }
        let hint = "with `for=`, all of a statement is read: reword it, or mark what is not to be tested with `[…](?remark)`";
        judge.refuse(&span, fault.hint(hint).or_remark(&span));
    }
    judge.in_each(range, &Vec::from_iter(&range.cases), &mut |judge| {
        links::judge_all(judge, &sentence.words, context.shown());
        judge.formulas(&sentence.words, Setting::Quoted, &|_| false);
    });
}
