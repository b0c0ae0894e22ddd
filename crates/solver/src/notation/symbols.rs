//! What single characters and TeX commands mean.

use super::token::{Bracket, Kind, Relation, Relation::*};

pub(super) fn character(c: char) -> Kind {
    const VULGAR: &str = "½¼¾⅛⅜⅝⅞⅓⅔";
    const VALUES: [(i128, i128); 9] =
        [(1, 2), (1, 4), (3, 4), (1, 8), (3, 8), (5, 8), (7, 8), (1, 3), (2, 3)];
    if let Some((_, (numerator, denominator))) = VULGAR.chars().zip(VALUES).find(|(sign, _)| *sign == c) {
        return Kind::Fraction(numerator, denominator);
    }
    match c {
        '⇑' => Kind::Ups(2, false),
        '⇓' => Kind::Ups(-2, false),
        '⤊' => Kind::Ups(3, false),
        '⤋' => Kind::Ups(-3, false),
        '(' => Kind::Open(Bracket::Round),
        ')' => Kind::Close(Bracket::Round),
        '[' => Kind::Open(Bracket::Square),
        ']' => Kind::Close(Bracket::Square),
        '{' => Kind::Open(Bracket::Brace),
        '}' => Kind::Close(Bracket::Brace),
        '⟨' | '〈' => Kind::Open(Bracket::Angle),
        '⟩' | '〉' => Kind::Close(Bracket::Angle),
        '|' | '∣' => Kind::Bars(1),
        '‖' | '∥' => Kind::Bars(2),
        ',' => Kind::Comma,
        ':' => Kind::Colon,
        '+' => Kind::Plus,
        '-' | '−' | '–' | '‐' | '‑' | '‒' => Kind::Minus,
        '±' => Kind::Switch(false),
        '/' | '⁄' | '÷' => Kind::Slash,
        '·' | '⋅' | '×' | '∙' => Kind::Times,
        '⊕' => Kind::NimPlus,
        '∅' => Kind::Command("emptyset".into()),
        '∈' => Kind::Command("in".into()),
        '∉' => Kind::Command("notin".into()),
        '∫' => Kind::Command("int".into()),
        '&' => Kind::Align,
        '☆' | '★' => Kind::Name("far_star".into()),
        '=' | '≔' | '≝' | '≜' | '＝' => Kind::Relation(Equal),
        '≠' => Kind::Relation(Unequal),
        '<' => Kind::Relation(Less),
        '>' => Kind::Relation(Greater),
        '≤' | '⩽' | '≦' => Kind::Relation(AtMost),
        '≥' | '⩾' | '≧' => Kind::Relation(AtLeast),
        '≮' => Kind::Relation(NotLess),
        '≯' => Kind::Relation(NotGreater),
        '≰' | '⧐' => Kind::Relation(NotAtMost),
        '≱' | '⧏' => Kind::Relation(NotAtLeast),
        '≹' | '≸' => Kind::Relation(Confused),
        '∦' => Kind::Relation(Comparable),
        '≡' | '≅' => Kind::Relation(Identical),
        _ => Kind::Unknown("this sign is not part of the notation"),
    }
}

pub(super) enum Command {
    Token(Kind),
    /// Spacing or sizing, with no argument.
    Invisible,
    /// Shows its last argument, after some that the reader does not see.
    Wrapper {
        skipped: usize,
    },
    /// Takes an argument that the reader does not see.
    Setting(Option<Kind>),
    /// Shows its argument, with a label in a script.
    Labelled,
    Words,
    Fraction,
    Not,
    /// An equation's own label.
    Tag,
    Other,
}

pub(super) fn command(name: &str) -> Command {
    let same_as = match name {
        "ast" | "star" => return Command::Token(Kind::Star(1)),
        "uparrow" | "uarr" => return Command::Token(Kind::Ups(1, false)),
        "downarrow" | "darr" => return Command::Token(Kind::Ups(-1, false)),
        "Uparrow" | "Uarr" | "uArr" | "upuparrows" => '⇑',
        "Downarrow" | "Darr" | "dArr" | "downdownarrows" => '⇓',
        "{" | "lbrace" => '{',
        "}" | "rbrace" => '}',
        "lbrack" => '[',
        "rbrack" => ']',
        "langle" | "lang" => '⟨',
        "rangle" | "rang" => '⟩',
        "mid" | "vert" | "lvert" | "rvert" => '|',
        "|" | "Vert" | "parallel" | "shortparallel" => '‖',
        "pm" | "plusmn" => '±',
        "cdot" | "times" | "sdot" => '·',
        "div" => '/',
        "oplus" => '⊕',
        "bigstar" => '☆',
        "coloneqq" | "coloneq" | "eqqcolon" | "triangleq" => '=',
        "ne" | "neq" => '≠',
        "lt" => '<',
        "gt" => '>',
        "le" | "leq" | "leqslant" | "leqq" => '≤',
        "ge" | "geq" | "geqslant" | "geqq" => '≥',
        "nless" => '≮',
        "ngtr" => '≯',
        "nleq" | "nleqslant" | "rhd" | "vartriangleright" | "triangleright" => '≰',
        "ngeq" | "ngeqslant" | "lhd" | "vartriangleleft" | "triangleleft" => '≱',
        "nparallel" => '∦',
        "equiv" | "cong" => '≡',
        _ => return layout(name),
    };
    Command::Token(character(same_as))
}

fn layout(name: &str) -> Command {
    match name {
        "\\" | "cr" | "newline" => Command::Token(Kind::Row),
        "quad" | "qquad" | "colon" | "land" | "wedge" | "checkmark" | "square" | "blacksquare" => {
            Command::Token(Kind::Gap)
        }
        "implies" | "iff" | "Rightarrow" | "Longrightarrow" | "therefore" | "because" => {
            Command::Token(Kind::Gap)
        }
        "" | " " | "\n" | "," | ";" | ":" | "!" | ">" | "left" | "right" | "middle" | "thinspace"
        | "enspace" | "displaystyle" | "textstyle" | "scriptstyle" | "nonumber" | "notag" | "allowbreak"
        | "bf" | "rm" | "small" | "large" | "Large" | "space" | "hline" => Command::Invisible,
        _ if matches!(name.trim_end_matches(['l', 'r', 'm']), "big" | "Big" | "bigg" | "Bigg") => {
            Command::Invisible
        }
        "mathord" | "mathbin" | "mathrel" | "mathop" | "mathopen" | "mathclose" | "mathinner" | "mathbf"
        | "boldsymbol" | "bm" | "boxed" | "underline" | "mathit" | "pmb" => Command::Wrapper { skipped: 0 },
        "textcolor" | "overset" | "underset" | "stackrel" => Command::Wrapper { skipped: 1 },
        "color" | "hspace" | "phantom" | "vphantom" | "hphantom" | "label" => Command::Setting(None),
        "begin" | "end" => Command::Setting(Some(Kind::Gap)),
        "tag" => Command::Tag,
        "text" | "textrm" | "textit" | "textbf" | "texttt" | "mbox" | "mathrm" | "mathsf" | "mathtt"
        | "operatorname" | "textsc" | "textsf" | "textnormal" | "hbox" | "fbox" => Command::Words,
        "underbrace" | "overbrace" => Command::Labelled,
        "frac" | "tfrac" | "dfrac" | "cfrac" => Command::Fraction,
        "not" => Command::Not,
        _ if name.len() > 1 && LETTERS.split(' ').any(|letter| letter.eq_ignore_ascii_case(name)) => {
            Command::Token(Kind::Name(format!("\\{name}")))
        }
        _ => Command::Other,
    }
}

/// Commands that stand for something unspecified, as a letter does.
const LETTERS: &str = "alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho \
    sigma tau phi varphi chi psi omega ell infty dots ldots cdots";

pub(super) fn negation(relation: Relation) -> Option<Relation> {
    let pairs = [
        (Equal, Unequal),
        (Less, NotLess),
        (Greater, NotGreater),
        (AtMost, NotAtMost),
        (AtLeast, NotAtLeast),
    ];
    pairs.iter().find(|pair| pair.0 == relation).map(|pair| pair.1)
}
