//! What one run of text leaves for the next.

use super::{backdrop::Backdrop, domains::Sets, topic::Topic};
use upstar_calculator::{object::Figure, solver::Solver};
use upstar_grammar::english::Reader;

pub(crate) struct Context {
    /// The figure last shown, and the reader of its caption. `None` for one whose fault has been reported.
    /// The reader is made when it is needed, since the first one takes longer than most expressions.
    pub(super) shown: Option<(Topic, Option<Reader>)>,
    /// Captions have a budget of their own, so that reading more of them takes nothing from the rest.
    pub caption_work: u64,
    /// So have the sentences and theorems that no one has marked for checking.
    pub(super) spare_work: u64,
    pub backdrop: Backdrop,
    pub(super) sets: Sets,
}

impl Context {
    pub fn new(work: u64) -> Context {
        let (backdrop, sets) = Default::default();
        Context {
            shown: Some((Topic::default(), None)),
            caption_work: work,
            spare_work: work / 2,
            backdrop,
            sets,
        }
    }

    pub fn show(&mut self, solver: &mut Solver, figure: Option<&Figure>) {
        let games = figure
            .and_then(|figure| figure.subject.as_ref())
            .map_or(&[][..], |subject| subject.object.one_or_many());
        games
            .iter()
            .take(200)
            .flat_map(|game| game.position())
            .for_each(|position| self.backdrop.see(position));
        let topic = figure.map(|figure| Topic::of_figure(solver, figure));
        self.shown = topic.map(|topic| (topic, None));
    }

    /// The reader of the caption, if it has begun.
    pub fn reader(&mut self) -> Option<&mut Reader> {
        self.shown.as_mut()?.1.as_mut()
    }

    pub(super) fn shown(&self) -> Option<&Topic> {
        self.shown.as_ref().map(|shown| &shown.0)
    }
}
