//! Expressions and their answers. The cases are in `expressions.txt`.
//!
//! A line is a comment after `#`, a definition after `let`, or `EXPR ⟹ ANSWER`. With no arrow the
//! answer is `true`. An answer is what `upstar eval` prints, or a verdict; `«fragments»` after it
//! must be among the reasons given.

use upstar_claims::Checker;

#[test]
fn every_expression_gets_its_answer() {
    let (mut checker, mut failures) = (Checker::new(Default::default()), Vec::new());
    let cases =
        include_str!("../expressions.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    for case in cases {
        checker.renew();
        if let Some(definition) = case.strip_prefix("let ") {
            checker.calculator.define(definition).expect(case);
            continue;
        }
        let (expression, expected) = case.split_once(" ⟹ ").unwrap_or((case, "true"));
        let (answer, reasons) = match checker.answer(expression) {
            Ok(answer) => (answer.text, answer.refutation.unwrap_or_default().join("; ")),
            Err(fault) => (format!("{:?}", fault.verdict), format!("{}; {:?}", fault.message, fault.hint)),
        };
        let mut pieces = expected.split(['«', '»']);
        if pieces.next().unwrap().trim() != answer || !pieces.step_by(2).all(|part| reasons.contains(part)) {
            failures.push(format!("{case}\n    {answer}: {reasons}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn an_answer_reads_back_as_the_same_thing() {
    let mut checker = Checker::new(Default::default());
    for expression in [
        r#"clobber("(xo)^2|x..o") - nim(1,2) + col("x.#")"#,
        r#"component(clobber("xo.xxo"), "d1")"#,
        r#"cutcake(2,3) + hackenbush("0-1B,0-1R,1-1G")"#,
        r#"play(clobber_cycle("xoxo"), "0-1") + clobber_graph("xoo", "0-1,0-2") + end_nim(3,2)"#,
        r#"[1/3, -2, [left, N], "a1b1", value(2 + ^^*3), tiny(1/4), true]"#,
    ] {
        let printed = checker.answer(expression).unwrap().text;
        assert!(printed.is_ascii() && !printed.contains('\n'), "{printed}");
        assert_eq!(
            checker.answer(&format!("({printed}) === ({expression})")).unwrap().text,
            "true",
            "{printed}"
        );
    }
}
