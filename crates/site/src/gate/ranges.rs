//! `for="n in 1..12"`: claims that are checked in every case of a range.

use upstar_claims::{Checker, Fault, Findings, Prose, Setting, Verdict};

const MAX_CASES: usize = 1_000;

/// The cases of one range, each as the definitions that make it.
pub(super) struct Cases {
    pub text: String,
    names: Vec<String>,
    cases: Vec<Vec<String>>,
}

impl Cases {
    /// The error is a message and a hint.
    pub fn read(checker: &mut Checker, text: &str) -> Result<Cases, (String, String)> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (mut names, mut clauses) = (Vec::new(), String::new());
        for (at, word) in words.iter().enumerate() {
            let starts_clause = |at: usize| {
                words.get(at + 1) == Some(&"in")
                    && (at == 0 || words[at - 1] == "for" || words[at - 1].ends_with(','))
            };
            names.extend(starts_clause(at).then(|| word.to_string()));
            clauses += &match word.strip_suffix(',').filter(|_| starts_clause(at + 1)) {
                Some(word) => format!("{word} for "),
                None => format!("{word} "),
            };
        }
        let refusal =
            |message: &str| (message.to_string(), "write a range like `for=\"n in 1..12\"`".to_string());
        if let Some(name) =
            names.iter().find(|name| !checker.calculator.is_definition(&format!("{name} = 0")))
        {
            return Err((
                format!("`{name}` is a name already"),
                "choose another letter for the range".into(),
            ));
        }
        let mut ask = |question: String| {
            let explain = |fault: Box<Fault>| refusal(&format!("cannot read this range: {}", fault.message));
            checker.answer(&question).map(|answer| answer.text).map_err(explain)
        };
        let count = ask(format!("len([0 for {clauses}])"))?.parse().unwrap_or(0);
        if !(1..=MAX_CASES).contains(&count) {
            return Err(refusal("a range must have from 1 to 1,000 cases"));
        }
        let mut case = |index: usize| -> Result<Vec<String>, (String, String)> {
            names
                .iter()
                .map(|name| Ok(format!("{name} = {}", ask(format!("[{name} for {clauses}][{index}]"))?)))
                .collect()
        };
        let cases = (0..count).map(&mut case).collect::<Result<_, _>>()?;
        Ok(Cases { text: text.to_string(), names, cases })
    }

    /// Whether the relation `typed` only bounds the range's own letters, as `n \ge 1` does, and so says nothing of them.
    pub fn is_hypothesis(&self, typed: &str) -> bool {
        let is_bound = |word: &str| {
            let is_sign = ["ge", "geq", "geqslant", "le", "leq", "leqslant", "ne", "neq", "gt", "lt"]
                .iter()
                .any(|own| word.strip_prefix('\\') == Some(own));
            is_sign || word.chars().all(|c| c.is_ascii_digit()) || self.names.iter().any(|name| name == word)
        };
        typed.replace('\\', " \\").split(|c: char| c.is_whitespace() || "$,<>=≤≥≠-".contains(c)).all(is_bound)
    }

    /// The findings of the first case that fails, or else one that stands for them all.
    pub fn judge(&self, checker: &mut Checker, prose: &Prose, setting: Setting) -> Findings {
        let (mut findings, mut checks) = (Findings::default(), Vec::<(Vec<String>, bool)>::new());
        for case in &self.cases {
            let faults: Vec<Fault> = case
                .iter()
                .filter_map(|line| checker.calculator.redefine(line).err())
                .map(|fault| *fault)
                .collect();
            findings = checker.judge(prose, setting);
            findings.errors.extend(faults.into_iter().map(|fault| Fault { span: None, ..fault }));
            if !findings.errors.is_empty() {
                findings
                    .errors
                    .iter_mut()
                    .for_each(|fault| fault.notes.insert(0, format!("it fails at {}", case.join(", "))));
                break;
            }
            checks.resize(findings.claims.len(), (Vec::new(), true));
            for ((texts, twice), claim) in checks.iter_mut().zip(&findings.claims) {
                texts.extend(claim.check.as_ref().map(|check| format!("({check})")));
                *twice &= claim.twice;
            }
        }
        self.names.iter().for_each(|name| checker.calculator.forget(name));
        if findings.errors.is_empty() {
            let claims = findings.claims.iter_mut().zip(checks);
            for (claim, (texts, twice)) in claims.filter(|(claim, _)| claim.verdict == Verdict::Holds) {
                claim.computed = Some(format!("it holds in all {} cases of {}", self.cases.len(), self.text));
                claim.check = Some(texts.join(" and ")).filter(|check| (1..4_000).contains(&check.len()));
                (claim.twice, claim.subject, claim.evidence) = (twice, None, Default::default());
            }
        }
        findings
    }
}
