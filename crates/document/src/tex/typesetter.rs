//! TeX to MathML at build time, with the repairs that make it look like TeX in a browser.

use super::{layout, mathml::as_text};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

/// Characters and nested groups in one formula: beyond these KaTeX is slow or runs out of stack.
const MAX_LENGTH: usize = 20_000;
const MAX_NESTING: i32 = 40;

/// KaTeX sets a command that it will not run in this colour, and reports success.
const REFUSED: &str = "#c0ffee";

const BREAK: &str = "linebreak=\"newline\"";

type Typeset = Result<Arc<str>, String>;

/// Typesets each distinct formula once.
#[derive(Default)]
pub struct Typesetter(Mutex<HashMap<(String, bool), Typeset>>);

impl Typesetter {
    /// A `<math>` element, or what is wrong with `tex`.
    pub fn typeset(&self, tex: &str, display: bool) -> Typeset {
        let (key, known) =
            ((tex.to_string(), display), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(typeset) = known().get(&key) {
            return typeset.clone();
        }
        let typeset = katex(tex, display).map(|mathml| repaired(&mathml, display).into());
        known().insert(key, typeset.clone());
        typeset
    }

    /// How many arguments `command` takes, if KaTeX knows it.
    pub(crate) fn arity(&self, command: &str) -> Option<usize> {
        (0..3).find(|&count| self.typeset(&format!("{command}{}", "{1}".repeat(count)), false).is_ok())
    }

    /// Words with formulas between dollars, as plain text.
    pub(crate) fn words(&self, text: &str) -> String {
        self.typeset(&format!("\\text{{{text}}}"), false).map_or(text.to_string(), |mathml| as_text(&mathml))
    }
}

fn katex(tex: &str, display: bool) -> Result<String, String> {
    let mut depth = 0;
    let nests_deeply =
        tex.replace("\\{", "").replace("\\}", "").replace("\\left", "{").replace("\\right", "}").chars().any(
            |c| {
                depth += i32::from(c == '{') - i32::from(c == '}');
                depth > MAX_NESTING
            },
        );
    if tex.len() > MAX_LENGTH || nests_deeply {
        return Err("it is past the limit of 20,000 characters or 40 nested groups".into());
    }
    let mut options = katex::Opts::default();
    options.set_display_mode(display);
    options.set_output_type(katex::OutputType::Mathml);
    options.set_error_color(REFUSED.into());
    for (command, meaning) in [("\\label", "\\@firstoftwo{}{#1}"), ("\\mbox", "\\text{#1}")] {
        if tex.contains(command) {
            options.add_macro(command.into(), meaning.into());
        }
    }
    let tex = tex.replace('\u{a0}', " ").replace('⧾', "\\mathord{⧾}").replace('⧿', "\\mathord{⧿}");
    // A browser ignores a line break that is in no environment. Where one cannot be put in any, it is a wide space.
    let gathered = |plain: String| {
        let whole = || {
            katex::render_with_opts(&format!("\\begin{{gathered}}{tex}\n\\end{{gathered}}"), &options).ok()
        };
        plain.contains(BREAK).then(whole).flatten().unwrap_or(plain).replace(BREAK, "width=\"2em\"")
    };
    match katex::render_with_opts(&tex, &options).map(gathered) {
        Ok(mathml) if mathml.contains(REFUSED) => {
            Err("it has a command that links, loads or styles, which is not allowed".into())
        }
        Ok(mathml) => Ok(mathml),
        Err(error) => {
            let text = error.to_string();
            let reason = text.split_once("KaTeX parse error: ").map_or(text.as_str(), |(_, reason)| reason);
            let reason = [" at position", " at end of input", "\"))"]
                .iter()
                .fold(reason, |r, end| r.split(end).next().unwrap_or(r));
            Err(reason.replace("\\\\", "\\").replace("\\'", "'").replace("\\\"", "\""))
        }
    }
}

fn repaired(katex: &str, display: bool) -> String {
    let inner = katex
        .split_once("<semantics>")
        .and_then(|(_, rest)| rest.rsplit_once("<annotation"))
        .map_or("", |(inner, _)| inner);
    let mut out = String::from(if display { "<math display=\"block\">" } else { "<math>" });
    let (mut operand_is_due, mut tags) = (true, inner.split('<').skip(1));
    while let Some((tag, text)) = tags.next().and_then(|piece| piece.split_once('>')) {
        let name = tag.split(' ').next().unwrap_or_default();
        if text.is_empty() || !["mo", "mi", "mn", "mtext"].contains(&name) {
            operand_is_due |= name == "mrow" && out.ends_with("<mtd>");
            out += &format!("<{tag}>{text}");
            continue;
        }
        tags.next();
        let variant = tag.split_once("mathvariant=\"").and_then(|(_, rest)| rest.split('"').next());
        let is_value = ["↑", "↓", "⇑", "⇓", "∗", "⋆", "★", "⧾", "⧿"].contains(&text);
        out += &match (name, variant) {
            // As operators these would stretch, and take the spacing of a relation.
            _ if is_value => format!("<mi>{text}</mi>"),
            ("mo", _) if text == "′" => format!("<{tag} class=\"prime\">′</mo>"),
            ("mo", _) if operand_is_due && ["−", "+", "±"].contains(&text) => {
                format!("<mo form=\"prefix\" lspace=\"0\" rspace=\"0\">{text}</mo>")
            }
            // Browsers know only the upright variant; the others are letters of their own.
            (_, Some(variant)) if variant != "normal" && !text.contains('&') => {
                format!(
                    "<{name} mathvariant=\"normal\">{}</{name}>",
                    text.chars().map(|c| styled(c, variant)).collect::<String>()
                )
            }
            _ => format!("<{tag}>{text}</{name}>"),
        };
        operand_is_due = !is_value
            && (name == "mo" && !")]}⟩⌋⌉!′".contains(text)
                || text == "∣" && tag.contains("normal") && out.contains(">{<"));
    }
    // A space keeps a numerator and its denominator apart for whatever reads the text alone.
    layout::rewritten(&(out + "</math>")).replace("</mn><mn>", "</mn> <mn>")
}

/// The letter or digit in Unicode's mathematical alphabets.
fn styled(c: char, variant: &str) -> char {
    let (letters, digits, older) = match variant {
        "bold" => (0x1d400, 0x1d7ce, ""),
        "italic" => (0x1d434, 0x30, "hℎ"),
        "bold-italic" => (0x1d468, 0x1d7ce, ""),
        "script" => (0x1d49c, 0x30, "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"),
        "fraktur" => (0x1d504, 0x30, "CℭHℌIℑRℜZℨ"),
        "double-struck" => (0x1d538, 0x1d7d8, "CℂHℍNℕPℙQℚRℝZℤ"),
        "sans-serif" => (0x1d5a0, 0x1d7e2, ""),
        "monospace" => (0x1d670, 0x1d7f6, ""),
        _ => return c,
    };
    let greek = match variant {
        "bold" => 0x1d6a8,
        "bold-italic" => 0x1d71c,
        _ => 0,
    };
    let code = match c {
        'Α'..='Ω' if greek > 0 => greek + (c as u32 - 'Α' as u32),
        'α'..='ω' if greek > 0 => greek + 26 + (c as u32 - 'α' as u32),
        'A'..='Z' => letters + (c as u32 - 'A' as u32),
        'a'..='z' => letters + 26 + (c as u32 - 'a' as u32),
        '0'..='9' => digits + (c as u32 - '0' as u32),
        _ => return c,
    };
    older.chars().skip_while(|&other| other != c).nth(1).or(char::from_u32(code)).unwrap_or(c)
}
