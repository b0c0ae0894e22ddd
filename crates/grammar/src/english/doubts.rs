//! Edition 1's reasons not to take a phrase at face value, where its sentence cannot be read whole.

use super::{chart::BOUNDARIES, claim_words::MEASURES, figure::Figure};
use crate::{
    Span,
    expression::Node,
    words::{Sort, Word},
};

/// These make a sentence conditional, or about another time.
const HEDGES: &str = "if unless would could might may should were was had been suppose supposing assume assuming imagine \
    after afterwards before once when whenever until then now later unlike except instead rather or either whether \
    perhaps maybe probably possibly seems seem appears appear looks apparently supposedly allegedly almost nearly approximately \
    roughly sometimes usually often rarely seldom false untrue wrong wrongly myth mistake mistaken mistakenly tempting \
    naively think thinks thought believe believed guess expect claim claims claimed deny denies doubt doubtful fails fail \
    otherwise provided compare compared versus vs misere misère apart aside besides excepting excluding through \
    error misconception fallacy";

/// These tell of a change to the position.
pub(super) const CHANGES: &str = "if after once suppose imagine moved moving plays played playing clobbers clobbered clobbering \
    takes take taking captures capture capturing cuts cut cutting jumps leaves leave leaving becomes become becoming gives giving \
    yields reaches add adds added adding plus minus remove removes removed removing delete deleting erase swap swaps swapped \
    swapping flip flipped flipping reverse reversed reversing negate negated negating change changed changing replace replaced \
    replacing extend extended extending append appending double doubled doubling repeat repeated rotate rotated turn turned \
    turning transpose transposed recolour recolor cool cooled cooling subtract subtracting exchange exchanged exchanging";

/// Those of them that tell of none where they are part of a phrase, as in "wins moving first".
const IN_PHRASES: &str = "if after moving plays playing add adds plus minus double turn";

/// These turn a clause to something other than the whole figure.
const SHIFTS: &str = "move moves option options reply replies response result results follower followers child children \
    leaf leaves part parts half halves piece pieces components groups regions corner top bottom upper lower \
    middle centre center end ends side leftmost rightmost mirror image opposite negative negation inverse twin other others another rest \
    remainder remaining resulting copy copies twice longer shorter larger smaller bigger previous following former latter \
    pair difference shaded marked circled highlighted extra additional similar different neighbour neighbor column edge new \
    largest smallest biggest longest shortest tallest";

pub(super) const NEGATIONS: &str =
    "not non no never neither nor hardly scarcely barely without nothing none nobody";

/// These can name the whole of what a figure shows.
pub(super) const NOUNS: &str = "row rows board boards position positions game games sum strip strips line lines cycle cycles ring \
    graph grid stones stone heap heaps stalk stalks cake checkerboard chessboard problem puzzle example figure diagram picture \
    configuration arrangement shape string bush flower total value values form one ones whole rectangle square \
    staircase triangle cross layout pattern setup pile piles root clobber nim domineering col snort cutcake hackenbush";

const PLAYERS: &str = "left right blue red black white";

/// These choose among several games.
const PICKS: &str = "all both each every they these their neither none first second third last former latter leftmost rightmost";

/// These may follow a phrase and change nothing.
const FILLERS: &str = "a an also still indeed again here too already clearly plainly certainly actually really itself themselves \
    exactly precisely just strictly simply always overall altogether together outright easily comfortably anyway nevertheless \
    however surprisingly remarkably likewise both all above below shown drawn does do";

/// The nouns that a number before them counts.
const COUNTED: &str = "stone stones heap heaps pile piles square one ones";

/// Whether `word` is notation for some game, which need not be the figure.
fn is_mention(word: &Word) -> bool {
    match &word.sort {
        Sort::Value(value) => value.has(&|node| matches!(node, Node::Name(_) | Node::Text(_))),
        sort => matches!(sort, Sort::Board(_) | Sort::Unread(_)),
    }
}

/// What unread sentences have left in doubt for the next.
#[derive(Clone, Default)]
pub(super) struct Doubts {
    /// A word that changed the position, one that turned to something else, and one that hedges a list to come.
    change: Option<String>,
    shift: Option<String>,
    all: Option<String>,
}

impl Doubts {
    /// A word that may have changed what `words` are about.
    pub fn over(&self, words: &[Word], figure: &Figure) -> Option<String> {
        let has = |list: &str| words.iter().any(|word| word.is(list));
        let is_bare = words.iter().all(|word| matches!(word.sort, Sort::Value(_)));
        let is_made = self.change.as_ref().is_some_and(|word| word.contains(char::is_numeric));
        let names_subject = has("the")
            || figure.is_several() && has(PICKS)
            || words.windows(2).any(|pair| pair[0].is(NOUNS) && pair[1].is("is are has have"));
        let change = self.change.clone().filter(|_| {
            !names_subject && !has("this each both all") || is_made && !has("original starting initial first")
        });
        self.all
            .clone()
            .or(change)
            .or(self.shift.clone().filter(|_| is_bare || has("it that which they") && !names_subject))
    }

    /// Keeps only what a sentence that was read whole cannot clear.
    pub fn settle(&mut self) {
        (self.change, self.shift) = (None, None);
    }
}

/// An unread sentence, and which of its words are in no phrase.
pub(super) struct Surroundings<'a> {
    pub words: &'a [Word],
    pub is_free: Vec<bool>,
    pub figure: &'a Figure,
}

impl Surroundings<'_> {
    fn find(&self, range: Span, test: impl Fn(&Word) -> bool) -> Option<String> {
        let name = |word: &Word| match &word.sort {
            Sort::Board(text) => text.clone(),
            Sort::Value(value) => value.to_string(),
            Sort::Unread(_) => "notation".into(),
            _ => word.text.clone(),
        };
        range
            .filter(|&at| self.is_free[at] && !self.is(at + 1, "'s"))
            .map(|at| &self.words[at])
            .find(|word| test(word))
            .map(name)
    }

    fn any(&self, list: &str) -> Option<String> {
        self.find(0..self.words.len(), |word| word.is(list))
    }

    fn is(&self, at: usize, list: &str) -> bool {
        self.words.get(at).is_some_and(|word| word.is(list))
    }

    /// A word that makes the whole sentence conditional, or about other games.
    pub fn hedge(&self) -> Option<String> {
        let opens =
            (self.is(0, "in at on for of") && self.is(1, "each every any some most all") && self.is_free[1]
                || self.is(0, "for") && self.is(1, "left right") && self.is(2, ","))
                && self.figure.is_one();
        let pairs = self
            .words
            .windows(2)
            .zip(&self.is_free[1.min(self.words.len())..])
            .filter(|(_, is_free)| **is_free);
        let idiom = pairs.map(|(pair, _)| pair).find(|pair| match pair {
            [a, b] if b.is("but") => a.is("all anything everything last"),
            // The release read no claim about "you", so a condition on one may be refused.
            [a, b] if b.is("long") => a.is("so as") && self.words.iter().any(|word| word.is("you")),
            [a, b] if b.is("more fewer") => a.is("with") || matches!(a.sort, Sort::Value(_)),
            [a, b] => a.is("not") && b.is("yet just simply …"),
            _ => false,
        });
        let opaque =
            self.find(0..self.words.len(), |word| matches!(word.sort, Sort::Opaque)).map(|_| "markup".into());
        // "Rows of three stones are …" speaks of every such row.
        let is_general = self.is(0, "rows boards positions games strips lines cycles stalks numbers")
            && self.words.iter().any(|word| word.is("are"))
            && self.figure.is_one();
        let reversal = (0..self.words.len())
            .find(|&at| self.is(at, "from") && self.is(at + 2, "right") && !self.is(at + 1, "left"))
            .filter(|&at| self.figure.is_several() && self.is_free[at]);
        let change = self.words.iter().find(|word| word.is(CHANGES) && !word.is(IN_PHRASES));
        self.any(HEDGES)
            .or(is_general.then_some(0).or(reversal).map(|at| self.words[at].text.clone()))
            .or(self.any(CHANGES))
            .or(change.map(|word| word.text.clone()))
            .or(opaque)
            .or(idiom.map(|pair| pair[1].text.clone()))
            .or(opens.then(|| self.words[1].text.clone()))
    }

    /// A word that turns to something other than the figure.
    pub fn shift(&self, range: Span) -> Option<String> {
        let has_place = range.start == 0
            && (self.is(0, "below underneath beneath") && self.is(1, BOUNDARIES)
                || self.is(0, "on to at") && self.is(2, "left right"))
            && self.figure.is_one();
        let has_end_nim = self.words.windows(2).any(|pair| pair[0].is("end") && pair[1].is("nim"));
        self.find(range.clone(), |word| {
            word.is(SHIFTS) && !(has_end_nim && word.is("end"))
                || is_mention(word) && !self.figure.is_named_by(word)
        })
        .or((has_place && !range.is_empty()).then(|| self.words[0].text.clone()))
    }

    /// Where the clause starts that has the word at `at`.
    pub fn clause_start(&self, at: usize) -> usize {
        (0..at).rev().find(|&at| self.is(at, BOUNDARIES)).map_or(0, |edge| edge + 1)
    }

    /// A word beside `phrase` that keeps it from being said of the figure just as it stands.
    pub fn obstacle(&self, phrase: &Span) -> Option<String> {
        let before = self.clause_start(phrase.start)..phrase.start;
        let is_count = matches!(self.words[phrase.start].sort, Sort::Value(_)) && phrase.len() > 1;
        let is_plural = |word: &Word| {
            word.is("rows boards positions games strips lines cycles heaps piles stalks numbers")
                || word.is("all both") && !is_count
        };
        let turn = self.find(before.clone(), |word| {
            word.is(NEGATIONS)
                || word.is(MEASURES) && !word.is("value form")
                || word.is("alone far next each every any some most many few several")
                || self.figure.is_one() && is_plural(word)
        });
        // What an earlier clause turned to is left behind by one that names its own subject.
        let names_subject = |&at: &usize| {
            let clause = self.clause_start(at);
            (self.is(at, NOUNS) || self.figure.is_several() && self.is(at, PICKS))
                && !self.is(clause, "a an that")
        };
        let own_subject = if self.is(phrase.start, "the this our") { phrase.end } else { phrase.start + 1 };
        let since =
            (0..own_subject).rfind(names_subject).map_or(0, |at| self.clause_start(at.min(phrase.start)));
        let earlier = self.shift(since..before.start);
        let next = (phrase.end..self.words.len()).find(|&at| !self.is(at, FILLERS));
        // A phrase that ends in the figure's own noun describes it, whatever more is then said of that noun.
        let last = phrase.end - 1;
        let ends_in_count =
            (phrase.start..last).rev().take(3).any(|at| matches!(self.words[at].sort, Sort::Value(_)));
        let ends_in_noun = phrase.len() > 1
            && self.is(last, NOUNS)
            && !self.is(last, COUNTED)
            && !(self.is(last, "rows") && self.figure.is_one());
        let goes_on = next.filter(|_| !ends_in_noun && !self.is(last, BOUNDARIES)).filter(|&at| {
            let is_noun = self.is(at, NOUNS) || self.is(at + 1, NOUNS) && !self.is(at, "is are");
            let is_harmless = self.is(at, BOUNDARIES)
                || self.is(at, "nor like despite by")
                || is_noun
                || self.words[at].text.starts_with(|emoji| emoji >= '\u{1F300}')
                || !self.is_free[at]
                || !matches!(self.words[at].sort, Sort::Plain);
            !(is_harmless
                || (is_count || ends_in_count)
                    && self.is(
                        at,
                        "of with on in from around round long that which next beside side is are have has",
                    ))
        });
        // "Left's is worth ↑" speaks of something of hers.
        let owner =
            before.clone().find(|&at| self.is(at, PLAYERS) && self.is(at + 1, "'s") && self.is_free[at + 1]);
        let turn = turn.or(owner.map(|at| self.words[at].text.clone()));
        turn.or(self.shift(before)).or(earlier).or(goes_on.map(|at| self.words[at].text.clone()))
    }

    /// Whether the word at `at` borrows a claim from other words, as in "and the others too".
    pub fn is_borrower(&self, at: usize) -> bool {
        let is_other = |at: usize| self.is(at, "others rest first second third fourth last left right");
        let ends = |at: usize| at >= self.words.len() || self.is(at, ", and but either");
        self.is(at, "is are does do has")
            && (ends(at + 1) && !self.is(at.wrapping_sub(1), "it")
                || self.is(at + 1, "not too also") && ends(at + 2))
            || self.is(at, "so as nor neither")
                && self.is(at + 1, "is are does do has")
                && !self.is(at + 2, "it usual well clear shown")
            || self.is(at, "like")
                && (self.is(at + 1, "the") && is_other(at + 2) && ends(at + 3)
                    || matches!(self.words.get(at + 1), Some(Word { sort: Sort::Board(_), .. })))
            || self.is(at, "too") && is_other(at.wrapping_sub(1))
            || self.is(at, "not")
                && (is_other(at + 1) && ends(at + 2)
                    || self.is(at + 1, "as") && is_other(at + 2)
                    || self.is(at + 1, "for") && self.is(at + 2, "left right") && ends(at + 3))
            || self.is(at, "for")
                && self.is(at + 1, "left right")
                && ends(at + 2)
                && self.figure.is_several()
                && self.clause_start(at) + 2 == at
                && at > 2
    }

    /// What this sentence leaves in doubt.
    pub fn doubts(&self, earlier: &Doubts) -> Doubts {
        let named = self.find(0..self.words.len(), |word| matches!(word.sort, Sort::Move(_)));
        let made = named.filter(|_| {
            self.words.iter().any(|word| {
                word.is("plays played moves moved replies answers responds opens starts takes after")
            })
        });
        let leads_on = self.words.last().is_some_and(|word| word.is(":"));
        let all = earlier.all.clone().or(self.hedge().or(self.any(NEGATIONS)).filter(|_| leads_on));
        Doubts { change: made.or(self.any(CHANGES)), shift: self.shift(0..self.words.len()), all }
    }
}
