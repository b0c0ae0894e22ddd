//! Where a formula starts and ends.

use super::scanner::{Scanner, is_mathematical};
use crate::excerpt::Span;

impl Scanner<'_> {
    pub(super) fn formula(&mut self, tex: Span, delimiter: &[u8]) -> usize {
        let whole = tex.start - delimiter.len()..tex.end + delimiter.len();
        self.bytes[tex.clone()].fill(b'x');
        self.bytes[whole.start..tex.start].copy_from_slice(delimiter);
        self.bytes[tex.end..whole.end]
            .iter_mut()
            .zip(delimiter.iter().rev())
            .for_each(|(byte, mark)| *byte = *mark);
        self.masked.formulas.insert(self.masked.start + whole.start, self.placed(tex));
        whole.end
    }

    pub(super) fn bracketed_formula(&mut self, at: usize, close: &str, delimiter: &[u8]) -> Option<usize> {
        let end = self.seek(at + 2, false, |rest| rest.starts_with(close));
        let is_tex = |&end: &usize| {
            let inside = self.body[at + 2..end].trim();
            let is_short = inside.split(|c: char| !c.is_alphabetic()).all(|word| word.len() <= 3);
            let stands_alone = self.body[at + 2..].starts_with(char::is_whitespace) || close == "\\)";
            is_mathematical(inside)
                || is_short && stands_alone && !inside.is_empty()
                || close == "\\)" && !self.body[at..end].contains(' ') && end > at + 2
        };
        Some(end.filter(is_tex).map_or(at + 2, |end| self.formula(at + 2..end, delimiter)))
    }

    /// `\begin{align} … \end{align}` with no dollars round it, as LaTeX has it.
    pub(super) fn environment(&mut self, at: usize) -> Option<usize> {
        let name = self.body[at + 7..].split('}').next().filter(|name| name.len() < 20)?;
        let kinds = ["align", "aligned", "alignat", "equation", "gather"];
        let close = kinds.contains(&name.trim_end_matches('*')).then(|| format!("\\end{{{name}}}"))?;
        let end = self.seek(at, true, |rest| rest.starts_with(&close))? + close.len();
        self.formula(at + 2..end - 2, b"$$");
        self.masked.formulas.insert(self.masked.start + at, self.placed(at..end));
        Some(end)
    }

    pub(super) fn display(&mut self, at: usize) -> usize {
        let end =
            self.seek(at + 2, true, |rest| ["$$", "```", "](?"].iter().any(|mark| rest.starts_with(mark)));
        if let Some(end) = end.filter(|&end| end > at + 2 && self.body[end..].starts_with("$$")) {
            return self.formula(at + 2..end, b"$$");
        }
        self.trap(
            at..at + 2,
            "this `$$` is never closed",
            "end the formula with `$$`, or write `\\$` for a dollar sign",
        );
        self.hide(at..at + 2, "$");
        at + 2
    }

    /// A dollar opens a formula unless it reads as money, as in "$5 or $10".
    pub(super) fn inline(&mut self, at: usize) -> Option<usize> {
        // Inside `\text{…}` a dollar opens a formula of its own.
        let mut depth = 0;
        let end = self.seek(at + 1, false, |rest| {
            depth += i32::from(
                rest.starts_with("\\text")
                    && depth == 0
                    && rest
                        .split('}')
                        .next()
                        .is_some_and(|text| text.len() < 200 && text.matches('$').count() == 2),
            );
            depth -= i32::from(depth > 0 && rest.starts_with('}'));
            rest.starts_with('$') && depth == 0 || rest.starts_with('`') || rest.starts_with("](?")
        });
        let tex = &self.body[at + 1..end.unwrap_or(at + 1)];
        if let Some(end) = end.filter(|&end| self.body[end..].starts_with('$')) {
            let is_tight = tex.trim().len() == tex.len()
                && !self.body[end + 1..].starts_with(|c: char| c.is_ascii_digit());
            let is_padded = tex.starts_with(' ') && tex.ends_with(' ') && tex.trim().chars().count() == 1;
            if is_tight
                || is_padded
                || is_mathematical(tex) && !self.body[end + 1..].starts_with(|c: char| c.is_ascii_digit())
                || tex.contains('\\')
            {
                return Some(self.formula(at + 1..end, b"$"));
            }
        }
        let stop =
            self.seek(at + 1, false, |rest| rest.starts_with(['$', '\n', '`'])).unwrap_or(self.body.len());
        let after = &self.body[at + 1..stop];
        if is_mathematical(after)
            && (after.contains('\\') || !after.trim_start().starts_with(|c: char| c.is_ascii_digit()))
        {
            self.trap(
                at..at + 1,
                "this `$` opens a formula that is never closed",
                "end it with `$`, or write `\\$` for a dollar sign",
            );
        }
        self.hide(at..at + 1, "$");
        None
    }
}
