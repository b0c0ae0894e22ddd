//! An expression is refused at a place in its text, or else has an answer or a drawing.
#![no_main]

use upstar_claims::Checker;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut checker = Checker::new(fuzz::limits());
    let faults = [
        checker.calculator.define(text).err(),
        checker.answer(text).err(),
        checker.calculator.figure(text).map(|figure| figure.scene.svg()).err(),
    ];
    for fault in faults.into_iter().flatten() {
        assert!(!fault.hint.is_some_and(|hint| hint.contains("a fault in Upstar")), "{}", fault.message);
        fault.span.iter().for_each(|span| fuzz::assert_within(text, span));
    }
});
