//! Under every ruleset, a board is refused at a place in its text, or else can be played and drawn.
#![no_main]

use upstar_claims::Checker;
use upstar_solver::{Player, Position};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for ruleset in Position::rulesets() {
        match Position::parse(ruleset, text) {
            Err(error) => fuzz::assert_within(text, &error.span),
            Ok(position) if position.size() < 7 => {
                let steps = Player::BOTH.map(|player| position.moves(player)).concat();
                assert_eq!(position.names(&steps).len(), steps.len());
                let mut checker = Checker::new(fuzz::limits());
                let same = format!("{position} === {position}");
                assert!(
                    checker
                        .answer(&same)
                        .map_or_else(|fault| fault.message.contains("limit"), |a| a.text == "true"),
                    "{same}"
                );
                let _ =
                    checker.calculator.board(ruleset, text, &["components"]).map(|figure| figure.scene.svg());
            }
            Ok(position) => drop(position.to_string()),
        }
    }
});
