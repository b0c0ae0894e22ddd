//! Comments, which never reach the page.

use super::{masked::NOTHING, scanner::Scanner};
use crate::fault::{By, Fault};

impl Scanner<'_> {
    /// Markdown ends a comment in a paragraph at a blank line, so all that is in one is made a single word.
    pub(super) fn html_comment(&mut self, at: usize) -> Option<usize> {
        let end = self.find(at + 2, "-->")?;
        let inside = (at + 4).min(end)..end;
        let starts_line = self.body[..at].trim_end_matches([' ', '>']).ends_with('\n') || at == 0;
        // Its end was mistyped, and the one that was found is another's.
        if !starts_line
            && self.body[inside.clone()].split_once("\n\n").is_some_and(|(_, later)| later.contains("<!--"))
        {
            return None;
        }
        if let Some(inner) = self.body[inside.clone()].find("<!--").map(|length| inside.start + length)
            && self.find(end + 3, "-->").is_some_and(|last| !self.body[end..last].contains("<!--"))
        {
            let (message, hint) = (
                "a comment cannot hold another, so the first `-->` ends both",
                "take away the inner comment's marks",
            );
            let fault = Fault::new(self.placed(inner..inner + 4), message, hint);
            let fault =
                fault.with(By::Remarks, "let it end there", [(self.placed(inner..inner + 4), String::new())]);
            self.masked.faults.push(fault);
        }
        self.bytes[inside].fill(b'x');
        Some(end + 3)
    }

    /// `%% … %%`. Two lines that each start with `%%` are LaTeX's comments, and no pair.
    pub(super) fn percent_comment(&mut self, at: usize) -> usize {
        let (body, past) =
            (self.body, |from: usize| self.body.len() - self.body[from..].trim_start_matches('%').len());
        let start = past(at);
        let Some(close) = self.find(start, "%%") else { return start };
        let end = body.len() - body[close..].trim_start_matches('%').len();
        let starts_line = |at: usize| {
            body[..at].trim_end_matches([' ', '\t', '>']).chars().next_back().is_none_or(|c| c == '\n')
        };
        let ends_line =
            |at: usize| body[at..].trim_start_matches([' ', '\t']).chars().next().is_none_or(|c| c == '\n');
        let has_gap = body[start..close]
            .split('\n')
            .skip(1)
            .collect::<Vec<_>>()
            .split_last()
            .is_some_and(|(_, lines)| lines.iter().any(|line| line.trim().is_empty()));
        if starts_line(close) && !ends_line(end)
            || has_gap && !ends_line(end)
            || has_gap && !ends_line(start) && starts_line(close)
        {
            let (open, shut) = (self.placed(at..start), self.placed(close..end));
            let fault = Fault::new(
                open.clone(),
                "this `%%` and the next would hide all that is between them",
                "write each comment as `<!-- … -->`",
            );
            let inner = body[start..close]
                .match_indices("--")
                .map(|(at, _)| (self.placed(start + at + 1..start + at + 2), " ".to_string()));
            let changes = [(open, "<!--".into())].into_iter().chain(inner).chain([(shut, "-->".into())]);
            let fault = fault.with(By::Remarks, "keep it all hidden", changes);
            self.masked.faults.push(fault);
        }
        self.bytes[at..end].fill(
            if starts_line(at) && ends_line(end) && !body[..at].trim_end_matches(' ').ends_with('>') {
                b' '
            } else {
                NOTHING
            },
        );
        end
    }
}
