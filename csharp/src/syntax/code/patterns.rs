//! Patterns, and the arms of a `switch` expression.
//!
//! `outer` is the precedence at which a constant in the pattern stops: `x is 1 | y` tests against
//! `1`, but `case 1 | y:` against `1 | y`.

use super::operators::{Precedence, infix_precedence};
use super::types::{Context, is_predefined_type};
use super::{Parsed, Parser};
use crate::syntax::builder::Mark;

impl Parser<'_> {
    /// Whether the `is` that comes next is followed by a type and no more.
    pub(super) fn at_type_test(&mut self) -> Parsed<bool> {
        self.look_ahead(|p| {
            p.skip(1);
            Ok(!p.at_negation()
                && p.pattern_type(Precedence::Relational)?
                && !matches!(p.kind(0), "(" | "{")
                && !p.at_designation()
                && !matches!(p.word(0), "and" | "or"))
        })
    }

    pub(super) fn pattern_after_is(&mut self) -> Parsed {
        self.pattern(Precedence::Relational)
    }

    /// A `case` label's pattern and guard. A lone `_` is a name there.
    pub(super) fn case_pattern(&mut self) -> Parsed {
        if self.word(0) == "_" && (self.kind(1) == ":" || self.word(1) == "when") {
            self.node("constant_pattern", Self::identifier)?;
        } else {
            self.pattern(Precedence::Conditional)?;
        }
        self.guard(Precedence::Assignment)
    }

    pub(super) fn switch_arms(&mut self) -> Parsed {
        self.take();
        self.list(["{", "}"], |p| {
            p.node("switch_expression_arm", |p| {
                p.pattern(Precedence::Coalescing)?;
                p.guard(Precedence::Conditional)?;
                p.keyword_and_expression("=>")
            })
        })
    }

    fn guard(&mut self, outer: Precedence) -> Parsed {
        if self.word(0) != "when" {
            return Ok(());
        }
        self.node("when_clause", |p| {
            p.expect("when")?;
            p.operand(outer)
        })
    }

    fn pattern(&mut self, outer: Precedence) -> Parsed {
        self.combined("or", "or_pattern", |p| {
            p.combined("and", "and_pattern", |p| p.negated_pattern(outer))
        })
    }

    fn combined(
        &mut self,
        keyword: &'static str,
        kind: &'static str,
        operand: impl Fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let mark = self.tree.mark();
        operand(self)?;
        while self.word(0) == keyword {
            self.tree.label("left");
            self.extend(mark, kind, |p| {
                p.field("operator", |p| p.expect(keyword))?;
                p.field("right", &operand)
            })?;
        }
        Ok(())
    }

    fn at_negation(&mut self) -> bool {
        self.word(0) == "not" && self.is_pattern_after_next()
    }

    fn is_pattern_after_next(&mut self) -> bool {
        self.after_next(|p| p.at_expression() || matches!(p.kind(0), "{" | "<" | "<=" | ">" | ">="))
    }

    /// Whether this identifier joins two patterns or begins a guard.
    pub(super) fn at_pattern_keyword(&mut self) -> bool {
        matches!(self.word(0), "and" | "or" | "when") && self.is_pattern_after_next()
    }

    fn at_designation(&mut self) -> bool {
        self.at_identifier() && !self.at_pattern_keyword()
    }

    fn negated_pattern(&mut self, outer: Precedence) -> Parsed {
        if !self.at_negation() {
            return self.primary_pattern(outer);
        }
        self.node("negated_pattern", |p| {
            p.expect("not")?;
            p.negated_pattern(outer)
        })
    }

    fn primary_pattern(&mut self, outer: Precedence) -> Parsed {
        match self.kind(0) {
            "identifier" if self.word(0) == "_" => {
                self.leaf("discard");
                return Ok(());
            }
            "[" => {
                return self.node("list_pattern", |p| {
                    p.list(["[", "]"], Self::list_element)?;
                    p.optional_designation()
                });
            }
            "<" | "<=" | ">" | ">=" => {
                return self.node("relational_pattern", |p| {
                    p.take();
                    p.operand(Precedence::Relational)
                });
            }
            _ => {}
        }
        if self.at_var_pattern() {
            return self.node("var_pattern", |p| {
                p.expect("var")?;
                p.designation()
            });
        }
        let mark = self.tree.mark();
        if self.attempt(|p| Ok(p.pattern_type(outer)? && !p.is_constant_name()))? {
            self.tree.label("type");
            if self.at("(") || self.at("{") {
                return self.extend(mark, "recursive_pattern", Self::pattern_clauses);
            }
            let kind = if self.at_designation() { "declaration_pattern" } else { "type_pattern" };
            return self.extend(mark, kind, Self::optional_designation);
        }
        if self.at("{") {
            self.node("recursive_pattern", Self::pattern_clauses)
        } else if self.at("(") && !self.at_cast(true)? {
            self.pattern_in_parentheses(outer)
        } else {
            self.node("constant_pattern", |p| p.operand(outer))
        }
    }

    fn at_var_pattern(&mut self) -> bool {
        self.word(0) == "var" && self.after_next(|p| p.at("(") || p.at_designation())
    }

    /// Reads a type, and says whether a pattern can have it for its type.
    fn pattern_type(&mut self, outer: Precedence) -> Parsed<bool> {
        let may_be_type = match self.kind(0) {
            "identifier" => self.word(0) != "nameof" || self.kind(1) != "(",
            "(" => matches!(self.kind(self.past_brackets(0)), "[" | "?"),
            kind => is_predefined_type(kind) || kind == "delegate",
        };
        if !may_be_type {
            return Ok(false);
        }
        let is_discard = self.word(0) == "_";
        self.type_in(Context::Pattern)?;
        let may_be_constant = match self.tree.newest_kind() {
            "tuple_type" => return Ok(false),
            "alias_qualified_name" => false,
            _ => self.previous_kind() == "identifier" && !is_discard,
        };
        let continues = infix_precedence(self.operator().0).is_some_and(|next| next > outer);
        Ok(!(matches!(self.kind(0), "." | "->" | "!" | "[") || (may_be_constant && continues)))
    }

    /// Whether the type just read is a bare name. Only the binder can tell such a name from a
    /// constant's, and the tree holds it as a constant.
    fn is_constant_name(&mut self) -> bool {
        self.previous_kind() == "identifier"
            && !matches!(self.kind(0), "(" | "{")
            && !self.at_designation()
    }

    /// A parenthesized pattern, a positional one, or a constant that begins with a parenthesis.
    fn pattern_in_parentheses(&mut self, outer: Precedence) -> Parsed {
        let mark = self.tree.mark();
        self.take();
        let first = self.tree.mark();
        if !self.at(")") {
            let is_named = self.nested(Self::subpattern_parts)?;
            if !is_named && self.at(")") && !self.after_next(|p| p.at("{") || p.at_designation()) {
                return self.close_parenthesized_pattern(mark, outer);
            }
            self.wrap(first, "subpattern")?;
            while self.eat(",") {
                self.subpattern()?;
            }
        }
        self.expect(")")?;
        self.wrap(mark, "positional_pattern_clause")?;
        self.extend(mark, "recursive_pattern", Self::clauses_after_positional)
    }

    fn close_parenthesized_pattern(&mut self, mark: Mark, outer: Precedence) -> Parsed {
        if self.tree.newest_kind() != "constant_pattern" {
            self.take();
            return self.wrap(mark, "parenthesized_pattern");
        }
        // The constant may go on, as in `case (1 + 2) * 3:`.
        self.tree.unwrap_newest();
        self.take();
        self.wrap(mark, "parenthesized_expression")?;
        self.extend(mark, "constant_pattern", |p| p.infix_operators(mark, outer))
    }

    fn pattern_clauses(&mut self) -> Parsed {
        if self.at("(") {
            self.node("positional_pattern_clause", |p| p.list(["(", ")"], Self::subpattern))?;
        }
        self.clauses_after_positional()
    }

    fn clauses_after_positional(&mut self) -> Parsed {
        if self.at("{") {
            self.node("property_pattern_clause", |p| p.list(["{", "}"], Self::subpattern))?;
        }
        self.optional_designation()
    }

    fn subpattern(&mut self) -> Parsed {
        self.node("subpattern", |p| p.subpattern_parts().map(drop))
    }

    /// Returns whether a member's name came before the pattern.
    fn subpattern_parts(&mut self) -> Parsed<bool> {
        let mut ahead = 0;
        while self.kind(ahead) == "identifier" && self.kind(ahead + 1) == "." {
            ahead += 2;
        }
        let is_named = self.kind(ahead) == "identifier" && self.kind(ahead + 1) == ":";
        if is_named {
            self.primary()?;
            self.take();
        }
        self.pattern(Precedence::Conditional)?;
        Ok(is_named)
    }

    fn list_element(&mut self) -> Parsed {
        if !self.at("..") {
            return self.pattern(Precedence::Conditional);
        }
        self.node("slice_pattern", |p| {
            p.take();
            if p.at(",") || p.at("]") { Ok(()) } else { p.pattern(Precedence::Conditional) }
        })
    }

    fn optional_designation(&mut self) -> Parsed {
        if self.at_designation() { self.designation() } else { Ok(()) }
    }

    pub(super) fn designation(&mut self) -> Parsed {
        if self.at("(") {
            self.node("parenthesized_variable_designation", |p| {
                p.list(["(", ")"], Self::designation)
            })
        } else if self.word(0) == "_" {
            self.leaf("discard");
            Ok(())
        } else {
            self.declared_name()
        }
    }
}
