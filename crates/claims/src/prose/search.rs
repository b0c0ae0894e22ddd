//! The search for a counterexample to one reading of one sentence of a theorem.

use super::{
    cases::{Case, Range},
    domains::{Domain, Sets, built_in},
    judge::Judge,
};
use std::collections::HashSet;
use upstar_calculator::{
    expression::{Expr, Family, Node},
    fault::{Fault, Result, Verdict},
    object::Object,
};
use upstar_grammar::{
    english::{Figure, Implication, UNNAMED, conjuncts},
    formula::counts::letters_in,
};
use upstar_solver::syntax::Relation;

/// What is tested, and on what.
#[derive(Clone, PartialEq)]
pub(super) struct Problem {
    pub implications: Vec<Implication>,
    /// What the words take for granted. A case in which one of these fails is no case.
    pub givens: Vec<Expr>,
    /// The letters that no range gives. Those that are defined come last.
    pub domains: Vec<(String, Domain)>,
}

pub(super) enum Finding {
    Holds(Passed),
    /// The case, and the conclusion that is false there or has no answer.
    Fails(Case, Expr, Option<Box<Fault>>),
    /// No case meets the hypotheses.
    Vacuous,
    /// Why not even the smallest case has an answer.
    Undecided(Box<Fault>),
}

#[derive(Default)]
pub(super) struct Passed {
    /// The cases that met the hypotheses, and how many were tried.
    pub cases: Vec<Case>,
    pub tried: usize,
    /// What the letters ran over, in words and as the clauses of a family.
    pub extent: Vec<String>,
    pub clauses: Vec<(Option<String>, Expr)>,
    /// Whether some case was passed over for having no answer; and whether the referee confirmed all.
    pub has_undefined: bool,
    pub twice: bool,
    /// Which of the implications have had a case.
    met: HashSet<usize>,
}

impl Problem {
    /// `letters` are those to find domains for, and `sorts` what the statement says that they stand for.
    pub fn new(
        implications: Vec<Implication>,
        givens: Vec<Expr>,
        letters: &[String],
        sorts: &[(String, String)],
        figure: &Figure,
    ) -> Option<Problem> {
        let all = || {
            implications.iter().flat_map(|own| own.hypotheses.iter().chain([&own.conclusion])).chain(&givens)
        };
        let used = letters
            .iter()
            .filter(|letter| all().any(|expr| !letters_in(std::slice::from_ref(letter), expr).is_empty()));
        // What is true of a letter in every case.
        let common = implications.first()?.hypotheses.iter().flat_map(conjuncts);
        let common = Vec::from_iter(common.filter(|fact| {
            implications
                .iter()
                .all(|own| own.hypotheses.iter().flat_map(conjuncts).any(|other| other == *fact))
        }));
        let every = Vec::from_iter(implications.iter().flat_map(|own| &own.hypotheses).flat_map(conjuncts));
        let mut domains = Vec::new();
        for letter in used {
            let is = |sort: &str| sorts.iter().any(|(own, other)| own == letter && other == sort);
            let is_game =
                is("games") || letter.starts_with(char::is_uppercase) || UNNAMED.contains(&letter.as_str());
            let definition = common.iter().find_map(|fact| match compared(letter, fact)? {
                (Relation::Equal, other) if letters_in(std::slice::from_ref(letter), other).is_empty() => {
                    Some(other.clone())
                }
                _ => None,
            });
            let domain = match definition {
                Some(definition) => Domain::Defined(definition),
                None if is("positions") => {
                    let (name, title) = figure.ruleset.clone()?;
                    Domain::Positions(name, title, figure.rule.clone())
                }
                None if is("numbers") => Domain::Numbers,
                None if is_game && !is("whole numbers") => Domain::Games(3),
                None => {
                    Domain::Whole(bound(letter, &common).max().or(bound(letter, &every).chain([1]).min())?)
                }
            };
            domains.push((letter.clone(), domain));
        }
        if domains.iter().filter(|own| matches!(own.1, Domain::Games(_))).count() > 1 {
            domains
                .iter_mut()
                .filter(|own| own.1 == Domain::Games(3))
                .for_each(|own| own.1 = Domain::Games(2));
        }
        domains.sort_by_key(|own| matches!(own.1, Domain::Defined(_)));
        Some(Problem { implications, givens, domains })
    }

    /// The letters that run over something.
    pub fn free(&self) -> &[(String, Domain)] {
        &self.domains[..self.domains.partition_point(|own| !matches!(own.1, Domain::Defined(_)))]
    }

    /// Tries the cases of `range`, all of which must have an answer.
    pub fn search_range(&self, judge: &mut Judge, range: &Range) -> Finding {
        let mut passed = Passed { clauses: range.clauses.clone(), twice: true, ..Passed::default() };
        for case in &range.cases {
            judge.evaluator.forget_answers();
            judge.evaluator.solver.begin();
            match self.try_case(judge, case.clone(), &mut passed) {
                Ok(None) => passed.twice &= judge.evaluator.solver.opinion.confirms(),
                Ok(Some((case, conclusion))) => return Finding::Fails(case, conclusion, None),
                Err(fault) => {
                    return Finding::Fails(
                        case.clone(),
                        self.implications[0].conclusion.clone(),
                        Some(fault),
                    );
                }
            }
        }
        self.verdict(passed, None)
    }

    /// Tries larger and larger cases until the work runs out. Only a size that was finished counts as tested.
    pub fn search(&self, judge: &mut Judge, sets: &mut Sets) -> Finding {
        let (free, mut passed, mut why) = (self.free(), Passed::default(), None);
        let mut lists: Vec<Vec<(String, Object)>> = vec![Vec::new(); free.len()];
        for size in 0..=free.iter().map(|own| own.1.last_size(free.len())).max().unwrap_or(0) {
            let (old, mut extent, mut clauses) =
                (Vec::from_iter(lists.iter().map(Vec::len)), Vec::new(), Vec::new());
            for ((letter, domain), list) in free.iter().zip(&mut lists) {
                let size = size.min(domain.last_size(free.len()));
                let Some(text) = domain.expression(judge.evaluator, sets, size) else {
                    return Finding::Undecided(Fault::undefined(
                        "the gate cannot list small positions of this game",
                    ));
                };
                let (members, known) = (
                    sets.members(judge.evaluator, &text).unwrap_or_default(),
                    HashSet::<String>::from_iter(list.iter().map(|own| own.0.clone())),
                );
                list.extend(members.iter().filter(|member| !known.contains(&member.0)).cloned());
                extent.extend(domain.said(letter, size, list.len()));
                clauses.extend(built_in(&text).map(|list| (Some(letter.clone()), list)));
            }
            let mut next = Passed { extent, clauses, cases: Vec::new(), met: passed.met.clone(), ..passed };
            for code in 0..lists.iter().fold(1, |count: usize, list| count.saturating_mul(list.len())) {
                let places =
                    Vec::from_iter(lists.iter().scan(code, |rest, list| {
                        Some(std::mem::replace(rest, *rest / list.len()) % list.len())
                    }));
                if size > 0 && places.iter().zip(&old).all(|(place, old)| place < old) {
                    continue;
                }
                let case = free
                    .iter()
                    .zip(&lists)
                    .zip(places)
                    .map(|((own, list), place)| (own.0.clone(), list[place].1.clone()));
                match self.try_case(judge, case.collect(), &mut next) {
                    Ok(None) => {}
                    Ok(Some((case, conclusion))) => return Finding::Fails(case, conclusion, None),
                    Err(fault) if fault.verdict == Verdict::Undefined && !fault.is_echo => {
                        (next.has_undefined, why) = (true, Some(fault))
                    }
                    Err(fault) => return self.verdict(passed, Some(fault)),
                }
            }
            passed.cases.append(&mut next.cases);
            passed = Passed { cases: passed.cases, ..next };
        }
        self.verdict(passed, why)
    }

    fn verdict(&self, passed: Passed, why: Option<Box<Fault>>) -> Finding {
        match why {
            _ if passed.met.len() == self.implications.len() => Finding::Holds(passed),
            Some(fault) => Finding::Undecided(fault),
            None => Finding::Vacuous,
        }
    }

    /// `case` with the letters that are defined by its own.
    fn completed(&self, judge: &mut Judge, mut case: Case) -> Result<Case> {
        for (letter, domain) in &self.domains {
            if let Domain::Defined(definition) = domain {
                let object = judge.in_case(&case, false, |judge| judge.evaluator.evaluate(definition))?;
                case.push((letter.clone(), object));
            }
        }
        Ok(case)
    }

    /// The whole of `case`, and the first conclusion whose hypotheses it meets.
    pub fn conclusion_in(&self, judge: &mut Judge, case: &Case) -> Option<(Case, &Expr)> {
        let case = self.completed(judge, case.clone()).ok()?;
        let own = judge.in_case(&case, false, |judge| {
            self.implications
                .iter()
                .find(|own| own.hypotheses.iter().all(|fact| judge.evaluator.holds(fact).unwrap_or(false)))
        })?;
        Some((case, &own.conclusion))
    }

    /// The whole case and its false conclusion, if it has one.
    fn try_case(&self, judge: &mut Judge, case: Case, passed: &mut Passed) -> Result<Option<(Case, Expr)>> {
        passed.tried += 1;
        let (listed, case) = (case.len(), self.completed(judge, case)?);
        let (mut met, all_hold) = (Vec::new(), |judge: &mut Judge, facts: &[Expr]| {
            facts
                .iter()
                .try_fold(true, |holds, fact| Ok::<_, Box<Fault>>(holds && judge.evaluator.holds(fact)?))
        });
        let failed = judge.in_case(&case, false, |judge| {
            for (place, Implication { hypotheses, conclusion }) in self.implications.iter().enumerate() {
                if !all_hold(judge, hypotheses)? {
                    continue;
                } else if !all_hold(judge, &self.givens)? {
                    passed.has_undefined = true;
                } else {
                    met.push(place);
                    if !judge.evaluator.holds(conclusion)? {
                        return Ok(Some(conclusion.clone()));
                    }
                }
            }
            Ok::<_, Box<Fault>>(None)
        })?;
        passed.cases.extend((!met.is_empty()).then(|| case[..listed].to_vec()));
        passed.met.extend(met);
        Ok(failed.map(|conclusion| (case, conclusion)))
    }

    /// The expression that repeats the test.
    pub fn check(&self, judge: &Judge, passed: &Passed) -> Option<String> {
        let defined = self.domains.iter().filter_map(|(letter, domain)| match domain {
            Domain::Defined(definition) => {
                Some((Some(letter.clone()), Node::List(vec![definition.clone()]).unplaced()))
            }
            _ => None,
        });
        let test = |Implication { hypotheses, conclusion }: &Implication| {
            let is_defined = |expr: &Expr| {
                passed.has_undefined.then(|| Node::builtin("defined", [expr.clone()]).unplaced())
            };
            let guards = hypotheses
                .iter()
                .chain(&self.givens)
                .flat_map(|fact| is_defined(fact).into_iter().chain([fact.clone()]));
            let guards = guards.chain(is_defined(conclusion)).map(|fact| (None, fact));
            let clauses = Vec::from_iter(passed.clauses.iter().cloned().chain(defined.clone()).chain(guards));
            match clauses.first() {
                Some((Some(_), _)) => Node::builtin(
                    "all",
                    [Node::Family(Family { body: conclusion.clone(), clauses }.into()).unplaced()],
                )
                .unplaced(),
                _ => conclusion.clone(),
            }
        };
        let whole = Node::Logic(true, self.implications.iter().map(test).collect()).unplaced();
        judge.source(&whole, None)
    }
}

/// How `fact` relates `letter` to something else, if it does only that.
fn compared<'e>(letter: &str, fact: &'e Expr) -> Option<(Relation, &'e Expr)> {
    let Node::Chain(sides, relations) = &fact.node else { return None };
    let is_letter = |side: &Expr| matches!(&side.node, Node::Name(name) if name == letter);
    match (&sides[..], &relations[..]) {
        ([own, other], &[relation]) if is_letter(own) => Some((relation, other)),
        ([other, own], [Relation::AtMost]) if is_letter(own) => Some((Relation::AtLeast, other)),
        ([other, own], [Relation::Less]) if is_letter(own) => Some((Relation::Greater, other)),
        _ => None,
    }
}

/// The least whole number that each of the `facts` allows `letter` to be, where it says.
fn bound(letter: &str, facts: &[&Expr]) -> impl Iterator<Item = i128> {
    facts.iter().filter_map(move |fact| match compared(letter, fact)? {
        (Relation::AtLeast, least) => least.node.as_integer(),
        (Relation::Greater, below) => Some(below.node.as_integer()? + 1),
        _ => None,
    })
}
