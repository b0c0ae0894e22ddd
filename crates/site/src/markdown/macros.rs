//! An author's TeX macros. They are expanded here, so that the gate checks the formula that the reader sees.

use super::{Excerpt, Item, Node, Trap};
use pulldown_cmark::Event;
use std::collections::HashMap;

/// Bytes of one formula, and expansions in it.
const MAX_LENGTH: usize = 20_000;
const MAX_EXPANSIONS: usize = 1_000;

/// Each macro's number of arguments, the default of its first, and its body.
#[derive(Clone, Default)]
pub(crate) struct Macros(HashMap<String, (usize, Option<String>, String)>);

impl Macros {
    /// Expands every formula of `items`.
    pub fn expand_all(&mut self, items: &mut [Item], traps: &mut Vec<Trap>) {
        for item in items {
            let Node::Math(tex, _) = &mut item.node else { continue };
            match self.expand(&tex.text) {
                Ok(text) if text == tex.text => {}
                Ok(text) if text.trim().is_empty() => item.node = Node::Markdown(Event::Text("".into())),
                Ok(text) => *tex = Excerpt::of(&text, tex.locate(&(0..tex.text.len()))),
                Err(why) => {
                    traps.push(Trap::new(item.span.clone(), why, ""));
                    item.node = Node::Markdown(Event::Text("".into()));
                }
            }
        }
    }

    fn expand(&mut self, tex: &str) -> Result<String, &'static str> {
        const RUNAWAY: &str =
            "this formula's macros are past the limit of 1,000 expansions or 20,000 characters";
        let (mut done, mut pending, mut expansions) = (String::new(), tex.to_string(), 0);
        let mut at = 0;
        while let Some(start) = pending[at..].find('\\').map(|length| at + length) {
            done += &pending[at..start];
            let mut rest = &pending[start..];
            let name = argument(&mut rest).unwrap_or_default();
            if let Some((count, default, body)) = self.0.get(name) {
                let mut arguments =
                    Vec::from_iter(default.as_deref().map(|own| optional(&mut rest).unwrap_or(own)));
                while arguments.len() < *count {
                    arguments.push(argument(&mut rest).ok_or("a macro in this formula lacks an argument")?);
                }
                let mut pieces = body.split('#');
                let mut text = pieces.next().unwrap_or_default().to_string();
                for piece in pieces {
                    let index = piece.chars().next().and_then(|c| (c.to_digit(10)? as usize).checked_sub(1));
                    match index.and_then(|index| arguments.get(index)) {
                        Some(argument) => text = joined(&joined(&text, argument), &piece[1..]),
                        None => text += &format!("#{piece}"),
                    }
                    if text.len() > MAX_LENGTH {
                        return Err(RUNAWAY);
                    }
                }
                (pending, at, expansions) = (joined(&text, rest), 0, expansions + 1);
                done = joined(&done, "a").strip_suffix('a').unwrap_or_default().to_string();
                if expansions > MAX_EXPANSIONS || done.len() + pending.len() > MAX_LENGTH {
                    return Err(RUNAWAY);
                }
                continue;
            }
            if !self.define(name, &mut rest)? {
                done += name;
            }
            at = pending.len() - rest.len();
        }
        Ok(done + &pending[at..])
    }

    /// Takes a definition from `rest`, if `command` starts one.
    fn define(&mut self, command: &str, rest: &mut &str) -> Result<bool, &'static str> {
        const FORM: &str = "write a macro as `\\newcommand{\\name}[arguments]{body}`";
        // Every macro is global already.
        if command == "\\global" && rest.trim_start().starts_with("\\def") {
            return Ok(true);
        }
        let is_def = ["\\def", "\\gdef", "\\edef", "\\xdef"].contains(&command);
        let is_operator = command == "\\DeclareMathOperator";
        if !is_def
            && !is_operator
            && !["\\newcommand", "\\renewcommand", "\\providecommand"].contains(&command)
        {
            return Ok(false);
        }
        *rest = rest.trim_start_matches('*');
        let name = argument(rest).map(str::trim).filter(|name| name.starts_with('\\')).ok_or(FORM)?;
        let mut count = optional(rest).map_or(Ok(0), |count| count.trim().parse::<u8>()).map_err(|_| FORM)?;
        let default = optional(rest).map(String::from);
        while let Some(after) = rest.trim_start().strip_prefix('#').filter(|_| is_def && count < 9) {
            (*rest, count) = (after.get(1..).ok_or(FORM)?, count + 1);
        }
        let body = argument(rest).ok_or(FORM)?;
        let body = if is_operator { format!("\\operatorname{{{body}}}") } else { body.to_string() };
        self.0.insert(name.to_string(), (count.into(), default, body));
        Ok(true)
    }
}

/// Two pieces of TeX, with a space between if a command would otherwise run on into a letter.
fn joined(first: &str, second: &str) -> String {
    let stem = first.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let runs_on = stem.len() < first.len() && stem.ends_with('\\') && second.starts_with(char::is_alphabetic);
    format!("{first}{}{second}", if runs_on { " " } else { "" })
}

/// Takes a command, a character, or what is inside a pair of braces.
fn argument<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = rest.trim_start();
    let (inner, length) = match text.chars().next()? {
        '{' => {
            let (mut depth, mut is_escaped) = (0, false);
            let end = text.find(|c: char| {
                depth += if is_escaped { 0 } else { i32::from(c == '{') - i32::from(c == '}') };
                is_escaped = !is_escaped && c == '\\';
                depth == 0
            })?;
            (1..end, end + 1)
        }
        '\\' => {
            let letters = text[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
            let length = 1 + letters.max(text[1..].chars().next().map_or(0, char::len_utf8));
            (0..length, length)
        }
        c => (0..c.len_utf8(), c.len_utf8()),
    };
    *rest = &text[length..];
    Some(&text[inner])
}

fn optional<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (inner, after) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
    *rest = after;
    Some(inner)
}
