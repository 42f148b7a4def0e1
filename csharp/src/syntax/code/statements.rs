//! Statements.

use super::{Parsed, Parser};
use crate::syntax::lex::END;

type Read<'s> = fn(&mut Parser<'s>) -> Parsed;

impl<'s> Parser<'s> {
    pub(in crate::syntax) fn global_statement(&mut self) -> Parsed {
        self.in_async = true;
        self.node("global_statement", Self::statement)
    }

    pub(in crate::syntax) fn block(&mut self) -> Parsed {
        self.node("block", |p| {
            p.expect("{")?;
            while !p.at_end_of_statements() {
                p.statement()?;
            }
            p.expect("}")
        })
    }

    /// A member's modifier ends a block too, since it means that the `}` was forgotten.
    fn at_end_of_statements(&self) -> bool {
        matches!(self.kind(0), "}" | END | "public" | "private" | "protected" | "internal")
    }

    fn statement(&mut self) -> Parsed {
        if self.at("{") {
            return self.block();
        }
        match self.keyword_statement() {
            Some((kind, read)) => self.node(kind, read),
            None if self.at_local_declaration()? => self.local_declaration(),
            None if !self.at_expression() => Err(self.expected("a statement")),
            None => self.node("expression_statement", |p| {
                p.expression()?;
                p.expect(";")
            }),
        }
    }

    /// The statement that the next few tokens announce, if they do.
    fn keyword_statement(&self) -> Option<(&'static str, Read<'s>)> {
        Some(match (self.kind(0), self.kind(1)) {
            ("identifier", ":") => ("labeled_statement", |p| {
                p.identifier()?;
                p.take();
                p.statement()
            }),
            ("identifier", "return" | "break") if self.word(0) == "yield" => {
                ("yield_statement", |p| {
                    p.expect("yield")?;
                    p.jump()
                })
            }
            ("identifier", "foreach") | ("foreach", _) => ("foreach_statement", Self::foreach),
            ("identifier", "using") if self.kind(2) == "(" => ("using_statement", Self::using),
            ("using", "(") => ("using_statement", Self::using),
            (";", _) => ("empty_statement", |p| p.expect(";")),
            ("if", _) => ("if_statement", Self::if_else),
            ("return", _) => ("return_statement", Self::jump),
            ("throw", _) => ("throw_statement", Self::jump),
            ("break", _) => ("break_statement", Self::jump),
            ("continue", _) => ("continue_statement", Self::jump),
            ("goto", _) => ("goto_statement", Self::jump),
            ("for", _) => ("for_statement", Self::for_loop),
            ("while", _) => ("while_statement", |p| {
                p.keyword_and_condition("while")?;
                p.body()
            }),
            ("do", _) => ("do_statement", |p| {
                p.take();
                p.body()?;
                p.keyword_and_condition("while")?;
                p.expect(";")
            }),
            ("switch", _) => ("switch_statement", Self::switch),
            ("try", _) => ("try_statement", Self::try_catch),
            ("checked" | "unchecked", "{") => ("checked_statement", Self::keyword_and_block),
            ("unsafe", "{") => ("unsafe_statement", Self::keyword_and_block),
            ("lock", _) => ("lock_statement", |p| p.guarded_statement(Self::expression)),
            ("fixed", _) => ("fixed_statement", |p| p.guarded_statement(Self::variables)),
            _ => return None,
        })
    }

    fn body(&mut self) -> Parsed {
        self.field("body", Self::statement)
    }

    fn keyword_and_block(&mut self) -> Parsed {
        self.take();
        self.block()
    }

    fn keyword_and_condition(&mut self, keyword: &'static str) -> Parsed {
        self.expect(keyword)?;
        self.in_parentheses(|p| p.field("condition", Self::expression))
    }

    fn guarded_statement(&mut self, guard: Read<'s>) -> Parsed {
        self.take();
        self.in_parentheses(guard)?;
        self.statement()
    }

    fn if_else(&mut self) -> Parsed {
        self.keyword_and_condition("if")?;
        self.field("consequence", Self::statement)?;
        if self.eat("else") { self.field("alternative", Self::statement) } else { Ok(()) }
    }

    fn jump(&mut self) -> Parsed {
        let keyword = self.kind(0);
        self.take();
        match keyword {
            "goto" if self.eat("case") => self.expression()?,
            "goto" if !self.eat("default") => self.identifier()?,
            "return" | "throw" if self.at_expression() => self.expression()?,
            _ => {}
        }
        self.expect(";")
    }

    fn for_loop(&mut self) -> Parsed {
        let expressions = |p: &mut Self| {
            if p.at(";") || p.at(")") { Ok(()) } else { p.separated(Self::expression) }
        };
        self.take();
        self.in_parentheses(|p| {
            if !p.at_await_keyword() && p.at_typed_name(&["=", ",", ";"])? {
                p.field("initializer", Self::variables)?;
            } else {
                p.field("initializer", expressions)?;
            }
            p.expect(";")?;
            if !p.at(";") {
                p.field("condition", Self::expression)?;
            }
            p.expect(";")?;
            p.field("update", expressions)
        })?;
        self.body()
    }

    fn foreach(&mut self) -> Parsed {
        self.eat_word("await");
        self.expect("foreach")?;
        self.in_parentheses(|p| {
            if p.at_typed_name(&["in"])? {
                p.field("type", Self::variable_type)?;
                p.field("left", Self::identifier)?;
            } else {
                p.field("left", Self::expression)?;
            }
            p.expect("in")?;
            p.field("right", Self::expression)
        })?;
        self.body()
    }

    fn using(&mut self) -> Parsed {
        self.eat_word("await");
        self.expect("using")?;
        self.in_parentheses(|p| {
            if !p.at_await_keyword() && p.at_typed_name(&["="])? {
                p.variables()
            } else {
                p.expression()
            }
        })?;
        self.body()
    }

    fn switch(&mut self) -> Parsed {
        self.take();
        if !self.at("(") {
            return Err(self.missing("("));
        }
        // The parentheses belong to the statement, unless they make a tuple.
        self.field("value", Self::parenthesized_or_tuple)?;
        if self.tree.newest_kind() == "parenthesized_expression" {
            self.tree.unwrap_newest();
            let close = self.tree.detach();
            self.tree.label("value");
            self.tree.attach(close);
        }
        self.node("switch_body", |p| {
            p.expect("{")?;
            while p.at_switch_label() {
                p.node("switch_section", Self::switch_section)?;
            }
            p.expect("}")
        })?;
        self.tree.label("body");
        Ok(())
    }

    fn at_switch_label(&self) -> bool {
        self.at("case") || (self.at("default") && self.kind(1) == ":")
    }

    /// As in the grammar, each label begins a section, so a section may have no statements.
    fn switch_section(&mut self) -> Parsed {
        if !self.eat("default") {
            self.take();
            self.case_pattern()?;
        }
        self.expect(":")?;
        while !self.at_switch_label() && !self.at_end_of_statements() {
            self.statement()?;
        }
        Ok(())
    }

    fn try_catch(&mut self) -> Parsed {
        self.take();
        self.field("body", Self::block)?;
        if !self.at("catch") && !self.at("finally") {
            return Err(self.expected("`catch` or `finally`"));
        }
        while self.at("catch") {
            self.node("catch_clause", Self::catch)?;
        }
        if self.at("finally") {
            self.node("finally_clause", Self::keyword_and_block)
        } else {
            Ok(())
        }
    }

    fn catch(&mut self) -> Parsed {
        self.take();
        if self.at("(") {
            self.node("catch_declaration", |p| {
                p.in_parentheses(|p| {
                    p.type_field()?;
                    if p.at_identifier() { p.declared_name() } else { Ok(()) }
                })
            })?;
        }
        if self.word(0) == "when" {
            self.node("catch_filter_clause", |p| {
                p.expect("when")?;
                p.in_parentheses(Self::expression)
            })?;
        }
        self.field("body", Self::block)
    }
}
