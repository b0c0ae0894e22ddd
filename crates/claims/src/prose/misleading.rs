//! A link in a caption that is true of its subject, and would be taken of the figure.

use super::{
    judge::Judge,
    links,
    sentences::{Agreement, Trials},
    topic::Topic,
};
use upstar_calculator::{fault::Fault, object::Object};
use upstar_grammar::{
    english::{Layout, Sentence, Unlinked},
    words::{Link, LinkKind, Sort, Word, span_of},
};

/// Refuses `sentence` if a reader, who does not see the subjects of its links, would be misled. None of its `unlinked`
/// readings may be false. If none is true either, its links must say what they are about, or be about boards that are drawn.
pub(super) fn refuse(judge: &mut Judge, topic: &Topic, sentence: &Sentence, unlinked: Unlinked) {
    let Unlinked { readings, is_self_named } = unlinked;
    let is_fair = if readings.is_empty() {
        is_self_named || !sentence.words.iter().any(|word| is_of_undrawn(judge, word, topic))
    } else {
        let trials = Trials::run(judge, topic, readings, false);
        !trials.has_false() && (is_self_named || trials.agreement() != Agreement::Undecided)
    };
    if !is_fair && topic.subject().is_some() {
        let span = span_of(&sentence.words);
        let fault = Fault::unreadable(format!(
            "`{}` will be taken of the figure, but was checked of its link's subject",
            judge.said(&span)
        ))
        .note("a reader does not see the subject of a link")
        .hint("if the link is about another game, name that game in the words; if not, take the link off");
        judge.refuse(&span, fault);
    }
}

/// Whether `word` is a link about a board that is not among those of `shown`.
fn is_of_undrawn(judge: &mut Judge, word: &Word, shown: &Topic) -> bool {
    let Sort::Link(link @ Link { kind: LinkKind::Subject, .. }, _) = &word.sort else { return false };
    let Ok(own) = links::topic(judge, &link.target, Some(shown)) else { return false };
    let [own, drawn] = [&own, shown].map(|topic| {
        Vec::from_iter(
            topic.subject().iter().flat_map(|own| own.object.one_or_many()).flat_map(Object::position),
        )
    });
    // A line of play is about the board that it starts from.
    let count = if shown.description.layout == Layout::Sequence { 1 } else { drawn.len() };
    own.iter().any(|position| !drawn.iter().take(count).any(|other| other == position))
}
