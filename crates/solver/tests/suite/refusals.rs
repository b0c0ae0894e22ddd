//! Past a limit, or outside a domain, the solver refuses.

use crate::{board, read};
use upstar_solver::{Dyadic, Error, Limits, Notation, Player, Store};

#[test]
fn ambiguous_or_oversized_notation_is_refused() {
    let deep = "{".repeat(100_000);
    let texts = [
        "1+-1",
        "2^3",
        r"\uparrow^2",
        "4·↑∗",
        "2 * 3",
        "{0|1|2}",
        "{0}",
        "1/3",
        "1/0",
        "*99999999999999999999",
        "9999999999999999999999",
        &deep,
    ];
    for text in texts {
        assert!(Store::new().parse(text).is_err(), "{text}");
    }
}

#[test]
fn each_limit_has_its_error() {
    let limited = |work, memory| {
        let mut limits = Limits::default();
        (limits.work, limits.memory) = (work, memory);
        Store::with_limits(limits)
    };
    let big = board("clobber", &["(xo)^4|(ox)^4"; 4].join("|"));
    assert_eq!(limited(100_000, usize::MAX).value(&big), Err(Error::Work));
    assert_eq!(limited(100_000, usize::MAX).outcome(&big), Err(Error::Work));
    assert_eq!(limited(100_000, usize::MAX).reachable(&big), Err(Error::Work));
    assert_eq!(limited(u64::MAX, 1 << 20).value(&big), Err(Error::Memory));
    assert_eq!(
        limited(u64::MAX, 1 << 20).reduce_solitaire(&board("clobber", &["(xo)^3|(ox)^3"; 3].join("|"))).err(),
        Some(Error::Memory)
    );

    let store = &mut Store::new();
    let [ups, switch, nimber, huge] =
        ["^1000000", "{*|v}", "*70000", "4611686018427387903"].map(|t| read(store, t));
    assert_eq!(store.add(ups, switch), Err(Error::Depth));
    assert_eq!(store.options(nimber, Player::Left), Err(Error::Size));
    assert_eq!(store.add(huge, huge), Err(Error::Magnitude));
    assert_eq!(store.cool(switch, -Dyadic::new(1, 2).unwrap()), Err(Error::NegativeCooling));
    assert_eq!(store.bracket(huge), Err(Error::NotAllSmall));
    let long = store.value(&board("clobber", "(xo)^12")).unwrap();
    assert_eq!(store.print(long, Notation::Ascii), Err(Error::Size));
}

#[test]
fn large_simple_values_cost_almost_nothing() {
    let store = &mut Store::new();
    assert_eq!(read(store, "{1000000|1000000}"), read(store, "1000000 + *"));
    assert_eq!(read(store, "{-1000000|}"), read(store, "0"));
    assert_eq!(read(store, "{0|^1000000}"), read(store, "^1000001*"));
    assert!(store.spent() < 1000);
}
