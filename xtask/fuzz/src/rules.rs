//! The text of a `rules` fence is refused at a place in it, or else its boards can be valued and played.
#![no_main]

use upstar_claims::Checker;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut checker = Checker::new(fuzz::limits());
    match checker.calculator.define_rules("own", text) {
        Err(fault) => fault.span.iter().for_each(|span| fuzz::assert_within(text, span)),
        Ok(()) => {
            for board in ["xo.", "x.|#o", "..|.."] {
                let _ = checker.answer(&format!("value(own(\"{board}\"))"));
                let _ = checker.calculator.figure(&format!("playable(own(\"{board}\"))"));
            }
        }
    }
});
