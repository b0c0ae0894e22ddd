//! The nim-value of an impartial game, without that of every position in it.
//!
//! `G` is `∗n` just when the player to move loses `G + ∗n`, and one winning move settles that. A sum is judged by its
//! largest part, once the others have their values (Lemoine and Viennot, "Nimbers are inevitable", 2012).

use crate::{Player, Result, Store, evaluate::Game};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A game in which both players have the same moves.
pub(crate) trait Impartial: Game {
    /// How much is in play. Smaller positions are tried first.
    fn weight(&self) -> u32;
}

/// What is known of a part's nim-value.
#[derive(Clone, Copy)]
enum Known {
    Is(u32),
    /// The values below 32 that it is not, as bits.
    IsNot(u32),
}

impl Known {
    fn settles(self, nimber: u32) -> Option<bool> {
        match self {
            Known::Is(value) => Some(value == nimber),
            Known::IsNot(others) => (others.unbounded_shr(nimber) & 1 == 1).then_some(false),
        }
    }
}

struct Table<G>(FxHashMap<G, Known>);

impl<G> Default for Table<G> {
    fn default() -> Table<G> {
        Table(FxHashMap::default())
    }
}

/// An option, as its largest part and the nim-sum of the others.
struct Child<G> {
    part: Option<G>,
    others: u32,
}

impl Store {
    pub(crate) fn nim_value<G: Impartial>(&mut self, game: &G) -> Result<u32> {
        self.with_memo(|store, table: &mut Table<G>| {
            let Child { part, others } = table.child(store, game)?;
            Ok(others ^ part.map_or(Ok(0), |part| table.value(store, &part))?)
        })
    }

    /// Whether `game` is `∗nimber`.
    pub(crate) fn is_nimber<G: Impartial>(&mut self, game: &G, nimber: u32) -> Result<bool> {
        self.with_memo(|store, table: &mut Table<G>| match table.child(store, game)? {
            Child { part: Some(part), others } => table.is(store, &part, nimber ^ others),
            Child { others, .. } => Ok(others == nimber),
        })
    }
}

impl<G: Impartial> Table<G> {
    #[inline]
    fn child(&mut self, store: &mut Store, game: &G) -> Result<Child<G>> {
        store.spend(game.cost())?;
        let (mut largest, mut smaller) = (None::<G>, SmallVec::<[G; 4]>::new());
        game.parts(|part| match &mut largest {
            Some(old) if old.weight() < part.game.weight() => smaller.push(std::mem::replace(old, part.game)),
            Some(_) => smaller.push(part.game),
            None => largest = Some(part.game),
        });
        // Twins cancel.
        if let Some(twin) = smaller.iter().position(|other| Some(other) == largest.as_ref()) {
            smaller.swap_remove(twin);
            largest = smaller.pop();
        }
        let others = smaller.iter().try_fold(0, |sum, part| Ok(sum ^ self.value(store, part)?))?;
        Ok(Child { part: largest, others })
    }

    #[inline]
    fn value(&mut self, store: &mut Store, part: &G) -> Result<u32> {
        match self.0.get(part) {
            Some(&Known::Is(value)) => Ok(value),
            _ => Ok(self.search(store, part, None)?.unwrap_or_default()),
        }
    }

    #[inline]
    fn is(&mut self, store: &mut Store, part: &G, nimber: u32) -> Result<bool> {
        match self.0.get(part).and_then(|known| known.settles(nimber)) {
            Some(is) => Ok(is),
            None => Ok(self.search(store, part, Some(nimber))? == Some(nimber)),
        }
    }

    /// The value of `part`, unless it turns out first that this is not the one `asked` about.
    fn search(&mut self, store: &mut Store, part: &G, asked: Option<u32>) -> Result<Option<u32>> {
        store.deeper(12, |store| {
            let mut others = if let Some(&Known::IsNot(others)) = self.0.get(part) { others } else { 0 };
            let mut open = Vec::new();
            let is_refuted = |others: u32| asked.is_some_and(|asked| others.unbounded_shr(asked) & 1 == 1);
            // The values of 32 or more that options are known to have.
            let mut large = Vec::new();
            for option in part.options(Player::Left) {
                let child = self.child(store, &option)?;
                match child.part.as_ref().map_or(Some(Known::Is(0)), |own| self.0.get(own).copied()) {
                    Some(Known::Is(value)) if value ^ child.others < 32 => {
                        others |= 1 << (value ^ child.others)
                    }
                    Some(Known::Is(value)) => large.push(value ^ child.others),
                    known => open.extend(child.part.map(|own| (own, child.others, known))),
                }
                if is_refuted(others) {
                    break;
                }
            }
            open.sort_by_key(|child| child.0.weight());
            let mut value = None;
            for nimber in (0..).take_while(|&nimber| asked.is_none_or(|asked| nimber <= asked)) {
                if is_refuted(others) {
                    break;
                }
                let mut is_reached = others.unbounded_shr(nimber) & 1 == 1 || large.contains(&nimber);
                for (child, rest, known) in &open {
                    is_reached = is_reached
                        || known.and_then(|own| own.settles(nimber ^ rest)).is_none()
                            && self.is(store, child, nimber ^ rest)?;
                }
                if !is_reached {
                    value = Some(nimber);
                    break;
                }
                others |= 1_u32.unbounded_shl(nimber);
            }
            if self.0.insert(part.clone(), value.map_or(Known::IsNot(others), Known::Is)).is_none() {
                store.budget.bytes += crate::values::entry_bytes::<(G, Known)>() + part.heap_bytes();
            }
            Ok(value)
        })
    }
}
