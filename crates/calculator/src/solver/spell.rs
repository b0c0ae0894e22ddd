//! Objects as text.

use super::{HasSolver, Solver};
use crate::{
    fault::{Fault, Result},
    object::Object,
};
use upstar_solver::{Dyadic, Error, Notation, Outcome, Uptimal, Value, syntax::RAISED};

/// What a label may spend on looking for a shorter spelling.
const UPTIMAL_WORK: u64 = 100_000;

impl Solver {
    /// `object` in `notation`. In ASCII it reads back as the same thing, so a position is its board.
    pub fn spell(&mut self, object: &Object, notation: Notation) -> Result<String> {
        self.store.spend(4)?;
        Ok(match object {
            Object::Truth(truth) => truth.to_string(),
            Object::Number(number) => {
                let sign = if *number.numer() >= 0 { "" } else { ["-", "−", "-"][notation as usize] };
                match (number.numer().abs(), number.denom(), notation) {
                    (whole, 1, _) => format!("{sign}{whole}"),
                    (above, below, Notation::Tex) => format!("{sign}\\tfrac{{{above}}}{{{below}}}"),
                    (above, below, _) => format!("{sign}{above}/{below}"),
                }
            }
            Object::Position(position) if notation == Notation::Ascii => position.to_string(),
            Object::Game(_) | Object::Position(_) => {
                let value = self.value(object)?;
                self.store.print(value, notation)?
            }
            Object::FarStar(form) => {
                format!("far_star + {}", self.spell(&Object::Game(form.clone()), notation)?)
                    .replace(" + 0", "")
            }
            Object::Outcome(outcome) if notation == Notation::Tex => format!("\\mathrm{{{outcome}}}"),
            Object::Outcome(outcome) => outcome.to_string(),
            Object::Player(player) if notation == Notation::Ascii => player.to_string().to_lowercase(),
            Object::Player(player) => player.to_string(),
            Object::Text(text, _) if notation == Notation::Ascii => {
                format!("\"{}\"", text.replace(['\n', '\r'], "|"))
            }
            Object::Text(text, _) => text.to_string(),
            Object::List(items, _) => {
                let mut text = String::from("[");
                for (index, item) in items.iter().enumerate() {
                    text += if index == 0 { "" } else { [",", ", ", ","][notation as usize] };
                    text += &self.spell(item, notation)?;
                    if text.len() > 10_000_000 {
                        return Err(Fault::past_limit(
                            "this list is past the limit of 10,000,000 characters",
                        ));
                    }
                }
                text + "]"
            }
            Object::Figure(_) => {
                return Err(Fault::unreadable("a figure cannot be written as text")
                    .hint("put it in a `figure` fence, or use `upstar draw`"));
            }
        })
    }

    /// `object` for a message: short, and never a refusal.
    pub fn brief(&mut self, object: &Object) -> String {
        match self.aside(2_000_000, |solver| solver.spell(object, Notation::Unicode)) {
            Ok(text) => shortened(&text, 120),
            Err(_) => {
                format!("{} too large to show", if object.is_game() { "a value" } else { object.kind() })
            }
        }
    }

    /// `value` for a label: itself if it fits in `room` characters, else what best sums it up.
    pub fn label(&mut self, value: Value, room: usize) -> Result<String> {
        let canonical = match self.store.print_within(value, Notation::Unicode, room * 3) {
            Ok(text) if !text.contains('{') => return Ok(text),
            Err(Error::Size) => None,
            other => Some(other?),
        };
        let uptimal = self.aside(UPTIMAL_WORK, |solver| solver.as_uptimal(value)).ok().flatten();
        let shortest = canonical.into_iter().chain(uptimal).min_by_key(|text| text.chars().count());
        if let Some(text) = shortest.filter(|text| text.chars().count() <= room) {
            return Ok(text);
        }
        if self.store.is_all_small(value)? {
            let weight = self.store.atomic_weight(value)?;
            return Ok(format!("atomic weight {}", self.label(weight, room)?));
        }
        let graph = self.store.thermograph(value)?;
        Ok(format!("mean {}, temperature {}", graph.mean, graph.temperature).replace('-', "−"))
    }

    /// `value` as a sum such as `1+⇑+3·↓²+∗`, or as `↑[3]`, if it is an uptimal.
    fn as_uptimal(&mut self, value: Value) -> Result<Option<String>> {
        let Some(Uptimal { number, nimber, digits, .. }) = self.store.uptimal(value)? else {
            return Ok(None);
        };
        let arrow = |digit: i64| if digit > 0 { '↑' } else { '↓' };
        let term = |(&digit, power): (&i64, usize)| {
            let raised = |c: char| RAISED.chars().nth(c.to_digit(10)? as usize);
            let power = String::from_iter(power.to_string().chars().filter(|_| power > 1).filter_map(raised));
            let count = if digit.abs() > 1 { format!("{}·", digit.abs()) } else { String::new() };
            let term = format!("{count}{}{power}", arrow(digit));
            (digit != 0).then(|| match &*term {
                "2·↑" => "⇑".into(),
                "2·↓" => "⇓".into(),
                _ => term,
            })
        };
        let ups = match digits[..] {
            [first @ (-1 | 1), _, _, ..] if digits.iter().all(|&digit| digit == first) => {
                vec![format!("{}[{}]", arrow(first), digits.len())]
            }
            _ => digits.iter().zip(1..).filter_map(term).collect(),
        };
        let mut simple = |number, nimber| -> Result<Option<String>> {
            let value = self.store.number_up_star(number, 0, nimber)?;
            Ok((value != Value::ZERO).then_some(self.store.print(value, Notation::Unicode)?))
        };
        let terms = simple(number, 0)?.into_iter().chain(ups).chain(simple(Dyadic::ZERO, nimber)?);
        Ok(Some(terms.collect::<Vec<_>>().join("+")))
    }
}

pub fn shortened(text: &str, room: usize) -> String {
    text.char_indices().nth(room).map_or(text.to_string(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn who_wins(outcome: Outcome) -> &'static str {
    ["Left wins", "Right wins", "the first player wins", "the second player wins"][outcome as usize]
}

/// A whole number as prose writes it: 9,840.
pub fn grouped(number: i128) -> String {
    match number {
        ..0 => format!("−{}", grouped(-number)),
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
