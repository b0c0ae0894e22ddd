//! An expression as ASCII with its names written out, so that `upstar eval` can repeat it alone.

use super::{Argument, Expr, Node};
use upstar_solver::syntax::{Literal, Relation, Written};

/// Past this, a line is of no use to a reader, and names could double it without end.
const LONGEST: usize = 4000;

/// An expression's text, and how tightly it binds: 0 for `or`, up to 7 for an operand.
#[derive(Clone, Debug)]
pub struct Source(pub String, pub u8);

/// The ASCII sign of `relation`, and whether `not` must come before it.
pub fn relation_sign(relation: Relation) -> (&'static str, bool) {
    match relation {
        Relation::Equal => ("=", false),
        Relation::Unequal => ("!=", false),
        Relation::Less | Relation::NotLess => ("<", relation == Relation::NotLess),
        Relation::Greater | Relation::NotGreater => (">", relation == Relation::NotGreater),
        Relation::AtMost | Relation::NotAtMost => ("<=", relation == Relation::NotAtMost),
        Relation::AtLeast | Relation::NotAtLeast => (">=", relation == Relation::NotAtLeast),
        Relation::Confused | Relation::Comparable => ("<>", relation == Relation::Comparable),
        Relation::Identical => ("===", false),
    }
}

/// What names stand for, so that they can be written out.
pub trait Definitions {
    /// The source of a bound name: `Some(None)` if it has none.
    fn thing(&self, _name: &str) -> Option<Option<Source>> {
        None
    }

    /// An author's function: its parameters and its body.
    fn function(&self, _name: &str) -> Option<(&[String], &Expr)> {
        None
    }
}

impl Definitions for () {}

/// `expr` with the `given` names, and those of `definitions`, written out; `None` if that is too long.
pub fn print(
    expr: &Expr,
    definitions: &dyn Definitions,
    given: Vec<(String, Option<Source>)>,
) -> Option<Source> {
    Printer { definitions, given, steps: 0 }.print(expr)
}

impl std::fmt::Display for Expr {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&print(self, &(), Vec::new()).map_or("…".into(), |source| source.0))
    }
}

/// `text` with each repeat count that is a name or a bracketed expression replaced by `count` of it.
/// In `x^no`, the longest name that `count` knows is the count.
pub fn with_counts(text: &str, mut count: impl FnMut(&str) -> Option<String>) -> String {
    let mut pieces = text.split('^');
    let mut out = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let mut depth = 0;
        let close = piece.find(|c| {
            depth += i32::from(matches!(c, '(' | '{')) - i32::from(matches!(c, ')' | '}'));
            depth <= 0
        });
        let word = piece.bytes().take(40).take_while(|b| b.is_ascii_alphanumeric() || *b == b'_').count();
        let found = match close {
            Some(end @ 1..) => count(&piece[1..end]).map(|n| (n, end + 1)),
            _ if piece.starts_with(|c: char| c.is_ascii_digit()) => None,
            _ => (1..=word).rev().find_map(|end| Some((count(&piece[..end])?, end))),
        };
        out += &found.map_or(format!("^{piece}"), |(n, end)| format!("^{n}{}", &piece[end..]));
    }
    out
}

struct Printer<'a> {
    definitions: &'a dyn Definitions,
    given: Vec<(String, Option<Source>)>,
    steps: usize,
}

impl Printer<'_> {
    fn tight(&mut self, expr: &Expr, least: u8) -> Option<String> {
        let Source(text, binding) = self.print(expr)?;
        Some(if binding < least { format!("({text})") } else { text })
    }

    fn all<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        least: u8,
        between: &str,
    ) -> Option<String> {
        Some(exprs.into_iter().map(|expr| self.tight(expr, least)).collect::<Option<Vec<_>>>()?.join(between))
    }

    fn run(&mut self, parts: &[(bool, Expr)], signs: [&str; 2], binding: u8) -> Option<Source> {
        let mut text = self.tight(&parts[0].1, binding)?;
        for (inverse, part) in &parts[1..] {
            text += &format!("{}{}", signs[usize::from(*inverse)], self.tight(part, binding + 1)?);
        }
        Some(Source(text, binding))
    }

    fn name(&self, name: &str) -> Option<Option<Source>> {
        let given =
            self.given.iter().rev().find(|(other, _)| other == name).map(|(_, source)| source.clone());
        given.or_else(|| self.definitions.thing(name))
    }

    fn print(&mut self, expr: &Expr) -> Option<Source> {
        self.steps += 1;
        let source = stacker::maybe_grow(64 << 10, 1 << 20, || {
            (self.steps < LONGEST).then(|| self.node(&expr.node))
        })??;
        (source.0.len() <= LONGEST).then_some(source)
    }

    fn node(&mut self, node: &Node) -> Option<Source> {
        let operand = |text| Source(text, 7);
        Some(match node {
            Node::Written(Written::Literal(value)) => literal(*value),
            Node::Written(Written::Braces([left, right])) => {
                operand(format!("{{{}|{}}}", self.all(left, 5, ",")?, self.all(right, 5, ",")?))
            }
            Node::Written(Written::Switch(options)) => operand(format!("+-({})", self.all(options, 5, ",")?)),
            Node::Written(Written::Tiny(is_tiny, inner)) => {
                operand(format!("{}({})", if *is_tiny { "tiny" } else { "miny" }, self.tight(inner, 0)?))
            }
            Node::Name(name) => self.name(name).unwrap_or_else(|| Some(operand(name.clone())))?,
            Node::Constant(name) => {
                match self.given.iter().find(|(other, _)| other == name && name.starts_with('$')) {
                    Some((_, source)) => source.clone()?,
                    None => operand(name.trim_start_matches('$').to_string()),
                }
            }
            Node::If(parts) => {
                let [condition, yes, no] = [0, 1, 2].map(|part| self.tight(&parts[part], 0));
                operand(format!("(if {} then {} else {})", condition?, yes?, no?))
            }
            Node::Text(text) => {
                let count = |name: &str| {
                    self.name(name)?.map(|s| if s.0 == name { s.0 } else { format!("({})", s.0) })
                };
                operand(format!("\"{}\"", with_counts(text, count).replace('\n', "|")))
            }
            Node::List(items) => operand(format!("[{}]", self.all(items, 0, ",")?)),
            Node::Family(family) => {
                let (outer, mut clauses) = (self.given.len(), String::new());
                for (name, expr) in &family.clauses {
                    clauses += &match name {
                        Some(name) => format!(" for {name} in {}", self.tight(expr, 4)?),
                        None => format!(" if {}", self.tight(expr, 0)?),
                    };
                    self.given.extend(name.iter().map(|name| (name.clone(), Some(operand(name.clone())))));
                }
                let body = self.tight(&family.body, 0)?;
                self.given.truncate(outer);
                operand(format!("[{body}{clauses}]"))
            }
            Node::Call(name, arguments) | Node::Builtin(name, arguments) => {
                if let (Node::Call(..), Some((parameters, body))) = (node, self.definitions.function(name)) {
                    let given =
                        parameters.iter().cloned().zip(arguments.iter().map(|a| self.print(&a.1))).collect();
                    let outer = std::mem::replace(&mut self.given, given);
                    let body = self.print(body);
                    self.given = outer;
                    return body;
                }
                let inside = match &arguments[..] {
                    [(None, family @ Expr { node: Node::Family(_), .. })] => {
                        let listed = self.tight(family, 0)?;
                        listed[1..listed.len() - 1].to_string()
                    }
                    _ => {
                        let printed = |(option, argument): &Argument| {
                            let option = option.as_ref().map_or(String::new(), |own| format!("{own}: "));
                            Some(option + &self.tight(argument, 0)?)
                        };
                        arguments.iter().map(printed).collect::<Option<Vec<_>>>()?.join(",")
                    }
                };
                operand(format!("{name}({inside})"))
            }
            Node::Index(pair) => {
                operand(format!("{}[{}]", self.tight(&pair[0], 7)?, self.tight(&pair[1], 4)?))
            }
            Node::Negative(inner) => Source(format!("-({})", self.tight(inner, 0)?), 6),
            Node::Sum(terms) => self.run(terms, [" + ", " - "], 5)?,
            Node::Product(factors) => {
                let mut product = self.print(&factors[0].1)?;
                for (divides, factor) in &factors[1..] {
                    let Source(before, binding) = product;
                    product = match (divides, binding < 6) {
                        (false, _) => operand(format!("times({before},{})", self.tight(factor, 0)?)),
                        (true, true) => Source(format!("({before})/{}", self.tight(factor, 7)?), 6),
                        (true, false) => Source(format!("{before}/{}", self.tight(factor, 7)?), 6),
                    };
                }
                product
            }
            Node::Range(ends) => Source(self.all(&**ends, 5, "..")?, 4),
            Node::Chain(sides, relations) => {
                let mut pairs = Vec::new();
                for (pair, &relation) in sides.windows(2).zip(relations) {
                    let (sign, negated) = relation_sign(relation);
                    pairs.push(format!(
                        "{}{}",
                        if negated { "not " } else { "" },
                        self.all(pair, 4, &format!(" {sign} "))?
                    ));
                }
                Source(pairs.join(" and "), if pairs.len() == 1 { 2 } else { 1 })
            }
            Node::In(pair) => Source(self.all(&**pair, 4, " in ")?, 2),
            Node::Not(inner) => Source(format!("not {}", self.tight(inner, 4)?), 2),
            Node::Logic(is_and, parts) => {
                let binding = u8::from(*is_and);
                Source(self.all(parts, binding + 1, if *is_and { " and " } else { " or " })?, binding)
            }
        })
    }
}

fn literal(Literal { numerator, denominator, ups, nimber }: Literal) -> Source {
    let number = match denominator {
        _ if numerator == 0 && (ups, nimber) != (0, 0) => String::new(),
        1 => numerator.to_string(),
        _ => format!("{numerator}/{denominator}"),
    };
    let arrow = if ups > 0 { "^" } else { "v" };
    let is_sum = ups.unsigned_abs() > 2 && !number.is_empty();
    let arrows = match ups.unsigned_abs() {
        count @ 0..=2 => arrow.repeat(count as usize),
        count => format!("{}{arrow}{count}", if is_sum { "+" } else { "" }),
    };
    let star = ["", "*"].get(nimber as usize).map_or(format!("*{nimber}"), |star| star.to_string());
    Source(number + &arrows + &star, if is_sum { 5 } else { 7 - u8::from(denominator != 1) })
}
