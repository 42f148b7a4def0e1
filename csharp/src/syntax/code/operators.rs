//! Prefix, binary, conditional and assignment operators, by precedence climbing.

use super::types::{Context, is_predefined_type};
use super::{Parsed, Parser};
use crate::syntax::builder::Mark;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Precedence {
    Assignment,
    Conditional,
    Coalescing,
    Or,
    And,
    BitwiseOr,
    Xor,
    BitwiseAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Switch,
    Range,
    Unary,
}

pub(super) fn infix_precedence(operator: &str) -> Option<Precedence> {
    Some(match operator {
        ")" | ";" | "," => return None,
        "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "??=" => {
            Precedence::Assignment
        }
        "<<=" | ">>=" | ">>>=" => Precedence::Assignment,
        "?" => Precedence::Conditional,
        "??" => Precedence::Coalescing,
        "||" => Precedence::Or,
        "&&" => Precedence::And,
        "|" => Precedence::BitwiseOr,
        "^" => Precedence::Xor,
        "&" => Precedence::BitwiseAnd,
        "==" | "!=" => Precedence::Equality,
        "<" | ">" | "<=" | ">=" | "is" | "as" => Precedence::Relational,
        "<<" | ">>" | ">>>" => Precedence::Shift,
        "+" | "-" => Precedence::Additive,
        "*" | "/" | "%" => Precedence::Multiplicative,
        "switch" | "with" => Precedence::Switch,
        ".." => Precedence::Range,
        _ => return None,
    })
}

fn is_prefix_operator(kind: &str) -> bool {
    matches!(kind, "+" | "-" | "!" | "~" | "++" | "--" | "&" | "*" | "^")
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed {
        self.operand(Precedence::Assignment)
    }

    /// An operand of an operator of precedence `outer`. It takes the operators that bind tighter,
    /// and those that bind as tightly and group to the right.
    pub(super) fn operand(&mut self, outer: Precedence) -> Parsed {
        let mark = self.tree.mark();
        self.unary(outer)?;
        self.infix_operators(mark, outer)
    }

    pub(super) fn at_expression(&self) -> bool {
        match self.kind(0) {
            "identifier" => self.at_identifier() || self.word(0) == "from",
            "(" | "[" | ".." | "interpolation_start" | "true" | "false" | "null" | "this" => true,
            "base" | "new" | "stackalloc" | "delegate" | "static" | "throw" | "ref" => true,
            "default" | "typeof" | "sizeof" | "checked" | "unchecked" => true,
            "__makeref" | "__reftype" | "__refvalue" => true,
            kind => {
                is_prefix_operator(kind) || is_predefined_type(kind) || kind.ends_with("_literal")
            }
        }
    }

    fn unary(&mut self, outer: Precedence) -> Parsed {
        if outer == Precedence::Assignment && self.at_lambda()? {
            return self.lambda();
        }
        let (kind, keyword, precedence) = match self.kind(0) {
            "identifier" => match self.word(0) {
                "await" if self.at_await() => ("await_expression", "await", Precedence::Unary),
                "from" if self.at_query()? => return self.query(),
                _ => return self.primary(),
            },
            "(" if self.at_cast(false)? => return self.cast(),
            ".." => return self.node("range_expression", Self::range_end),
            "throw" => ("throw_expression", "throw", Precedence::Coalescing),
            "ref" => ("ref_expression", "ref", Precedence::Assignment),
            kind if is_prefix_operator(kind) => {
                ("prefix_unary_expression", kind, Precedence::Unary)
            }
            _ => return self.primary(),
        };
        self.node(kind, |p| {
            p.take_as(keyword, 1);
            p.operand(precedence)
        })
    }

    pub(super) fn at_await_keyword(&self) -> bool {
        self.in_async && self.word(0) == "await"
    }

    /// Outside an async function `await` is a name where it can be one: `await (x)` is a call.
    fn at_await(&mut self) -> bool {
        self.word(0) == "await"
            && (self.in_async
                || self.after_next(|p| {
                    p.at_expression()
                        && p.kind(0).starts_with(char::is_alphabetic)
                        && !matches!(p.word(0), "with" | "and" | "or" | "when")
                }))
    }

    /// The operator that comes next, and how many tokens spell it.
    pub(in crate::syntax) fn operator(&self) -> (&'static str, usize) {
        let joined = |ahead: usize| {
            let touches = self.peek(ahead - 1).span.end == self.peek(ahead).span.start;
            if touches { self.kind(ahead) } else { "" }
        };
        match self.kind(0) {
            ">" => match (joined(1), joined(2)) {
                (">", ">") => (">>>", 3),
                (">", ">=") => (">>>=", 3),
                (">", _) => (">>", 2),
                (">=", _) => (">>=", 2),
                _ => (">", 1),
            },
            "identifier" if self.word(0) == "with" && self.kind(1) == "{" => ("with", 1),
            kind => (kind, 1),
        }
    }

    /// Continues the operand that began at `mark`.
    pub(super) fn infix_operators(&mut self, mark: Mark, outer: Precedence) -> Parsed {
        use Precedence::{Assignment, Coalescing, Conditional};
        loop {
            let (operator, count) = self.operator();
            let Some(precedence) = infix_precedence(operator) else { return Ok(()) };
            let groups_right = matches!(precedence, Assignment | Conditional | Coalescing);
            if precedence < outer || (precedence == outer && !groups_right) {
                return Ok(());
            }
            match operator {
                "?" => self.extend(mark, "conditional_expression", Self::conditional_branches),
                ".." => self.extend(mark, "range_expression", Self::range_end),
                "switch" => self.extend(mark, "switch_expression", Self::switch_arms),
                "with" => self.extend(mark, "with_expression", Self::with_initializers),
                "is" if !self.at_type_test()? => self.extend(mark, "is_pattern_expression", |p| {
                    p.tree.label("expression");
                    p.take();
                    p.field("pattern", Self::pattern_after_is)
                }),
                _ => self.binary(mark, (operator, count), precedence),
            }?;
        }
    }

    pub(super) fn binary(
        &mut self,
        mark: Mark,
        (operator, count): (&'static str, usize),
        precedence: Precedence,
    ) -> Parsed {
        let kind = match operator {
            "is" => "is_expression",
            "as" => "as_expression",
            _ if precedence == Precedence::Assignment => "assignment_expression",
            _ => "binary_expression",
        };
        self.extend(mark, kind, |p| {
            p.tree.label("left");
            p.take_as(operator, count);
            p.tree.label("operator");
            p.field("right", |p| match operator {
                "is" => p.type_in(Context::Pattern),
                "as" => p.type_in(Context::Conversion),
                _ => p.operand(precedence),
            })
        })
    }

    fn range_end(&mut self) -> Parsed {
        self.take();
        if self.at_expression() { self.operand(Precedence::Range) } else { Ok(()) }
    }

    fn conditional_branches(&mut self) -> Parsed {
        self.tree.label("condition");
        self.take();
        self.field("consequence", Self::consequence)?;
        self.expect(":")?;
        self.field("alternative", Self::expression)
    }

    /// In `a ? b?[0] : c` the inner `?` looks like a conditional, but that leaves the outer one
    /// without its `:`. The branch is then read again.
    fn consequence(&mut self) -> Parsed {
        let (start, checkpoint) = (self.next, self.tree.checkpoint());
        self.expression()?;
        let mut questions = self.bracket_questions.range(start..self.next);
        if self.at(":") || self.forces_element_access || !questions.any(|(_, &is)| is) {
            return Ok(());
        }
        self.rewind(start, checkpoint)?;
        self.forces_element_access = true;
        let outcome = self.expression();
        self.forces_element_access = false;
        outcome
    }

    /// Whether the next token is the `?` of `a?.b` or `a?[i]`, and not that of `a ? [b] : c`.
    pub(super) fn at_conditional_access(&mut self) -> Parsed<bool> {
        if !self.at("?") || self.kind(1) != "[" {
            return Ok(self.at("?") && self.kind(1) == ".");
        }
        if self.forces_element_access {
            return Ok(true);
        }
        if let Some(is_conditional) = self.bracket_questions.get(&self.next) {
            return Ok(!is_conditional);
        }
        let is_conditional = self.look_ahead(|p| {
            p.skip(1);
            p.nested(Self::expression)?;
            Ok(p.at(":"))
        })?;
        self.bracket_questions.insert(self.next, is_conditional);
        Ok(!is_conditional)
    }
}
