//! Reading boards, and finding their moves by name.

use super::{Solver, spell::shortened};
use crate::{
    fault::{Fault, Result},
    object::Object,
};
use upstar_solver::{Player, Position, Step};

impl Solver {
    pub fn parse_board(&mut self, ruleset: &str, text: &str) -> Result<Position> {
        self.store.spend(16 + text.len() as u64)?;
        let position = self
            .rules
            .get(ruleset)
            .map_or_else(|| Position::parse(ruleset, text), |rules| rules.board(text))?;
        let unproved = |error| {
            Box::<Fault>::from(error).note("these rules might let play go on for ever, so every position must be walked to see that it cannot")
        };
        if let Some(found) = self.store.find_loop(&position).map_err(unproved)? {
            let listed = |moves: &[(Player, String)]| {
                shortened(
                    &Vec::from_iter(moves.iter().map(|(player, name)| format!("{player} {name}"))).join(", "),
                    200,
                )
            };
            let lead = if found.lead.is_empty() {
                String::new()
            } else {
                format!("after {}, ", listed(&found.lead))
            };
            return Err(Fault::undefined("play on this board can go on for ever")
                .note(format!("{lead}the moves {} bring the same position back", listed(&found.round)))
                .hint("only games that must end have values: give the rule a direction, or have it use something up"));
        }
        self.store.spend(position.size() as u64 / 4)?;
        Ok(position)
    }

    pub fn periodicity(&mut self, code: &Object) -> Result<[usize; 2]> {
        let unplaced =
            |error: upstar_solver::ParseError| Box::new(Fault { span: None, ..*Box::<Fault>::from(error) });
        let proved = self.store.periodicity(code.text()?).map_err(unplaced)?;
        proved.map_err(|error| {
            Box::<Fault>::from(error)
                .note("no period is proved by the nim-values so far, and there may be none")
        })
    }

    pub fn steps(&mut self, position: &Position, player: Player) -> Result<Vec<Step>> {
        let steps = position.moves(player);
        self.store.spend(((1 + steps.len()) * (8 + position.size() / 8)) as u64)?;
        Ok(steps)
    }

    /// The move called `name`, if there is one. If both players have it, it is `favoured`'s.
    pub fn find_step(&mut self, position: &Position, name: &str, favoured: Player) -> Result<Option<Step>> {
        let steps = [self.steps(position, favoured)?, self.steps(position, !favoured)?].concat();
        let (names, rulesets) = (position.names(&steps), position.traits());
        // The board's number can be left off in a sum, when only one board has the move.
        let fits =
            |own: &str, name: &str| own == name || own.split_once(':').is_some_and(|(_, own)| own == name);
        // A domino, a cut and an edge can be named from either end.
        let is_two_way = |step: &Step| rulesets[step.board].has.contains(&upstar_solver::Trait::TwoWay);
        let backwards = reversed(name);
        let is_meant =
            |(step, own): &(&Step, &String)| fits(own, name) || is_two_way(step) && fits(own, &backwards);
        let found: Vec<&Step> = steps.iter().zip(&names).filter(is_meant).map(|(step, _)| step).collect();
        match found[..] {
            [first, ..] if found.iter().any(|step| step.board != first.board) => {
                Err(Fault::unreadable(format!("`{name}` is a move on more than one board"))
                    .hint(format!("put the board's number first, as in `{}:{name}`", first.board + 1)))
            }
            _ => Ok(found.first().map(|step| **step)),
        }
    }

    /// As [`Solver::find_step`], but the move must exist.
    pub fn step(&mut self, position: &Position, name: &str, favoured: Player) -> Result<Step> {
        self.find_step(position, name, favoured)?.ok_or_else(|| {
            let names = position.names(&[position.moves(favoured), position.moves(!favoured)].concat());
            let hint = match names.is_empty() {
                true => "no one can move there".into(),
                false => format!("the moves are {}", shortened(&names.join(" "), 160)),
            };
            Fault::undefined(format!("`{name}` is not a move in {}", shortened(&position.to_string(), 80)))
                .hint(hint)
        })
    }
}

/// `a1a2` for `a2a1`, and `0-1` for `1-0`.
fn reversed(name: &str) -> String {
    let second = || {
        name.char_indices()
            .find(|&(at, c)| c.is_alphabetic() && name[..at].ends_with(|c: char| c.is_ascii_digit()))
    };
    match name.split_once('-') {
        _ if name.contains(':') => String::new(),
        Some((from, to)) => format!("{to}-{from}"),
        None => second().map_or(String::new(), |(at, _)| format!("{}{}", &name[at..], &name[..at])),
    }
}
