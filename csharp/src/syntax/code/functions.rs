//! Lambdas, anonymous methods and local functions, with their parameters and attributes.

use super::types::Context;
use super::{Parsed, Parser};

const ATTRIBUTE_TARGETS: [&str; 10] = [
    "assembly", "module", "field", "event", "method", "param", "property", "return", "type",
    "typevar",
];

impl Parser<'_> {
    pub(super) fn at_lambda(&mut self) -> Parsed<bool> {
        // Most expressions are ruled out by their second token.
        if !self.at("(") && matches!(self.kind(1), ")" | "," | ";" | "=") {
            return Ok(false);
        }
        self.look_ahead(|p| {
            while p.at("[") {
                p.skip(p.past_brackets(0));
            }
            while p.at_lambda_modifier() {
                p.skip(1);
            }
            if p.at_lambda_parameters() {
                return Ok(true);
            }
            if p.at_await_keyword() {
                return Ok(false);
            }
            p.variable_type()?;
            if !p.at("(") || !p.at_lambda_parameters() {
                return Ok(false);
            }
            // `a ? () => b : c` is a conditional, not a lambda that returns an `a?`.
            Ok(p.previous_kind() != "?"
                || !p.look_ahead(|p| {
                    p.lambda()?;
                    Ok(p.at(":"))
                })?)
        })
    }

    fn at_lambda_modifier(&self) -> bool {
        self.at("static") || (self.word(0) == "async" && self.kind(1) != "=>")
    }

    fn at_lambda_parameters(&self) -> bool {
        match self.kind(0) {
            "identifier" => self.kind(1) == "=>",
            "(" => self.kind(self.past_brackets(0)) == "=>",
            _ => false,
        }
    }

    /// Returns whether `await` is a keyword in the body, as it also is inside an async function.
    fn lambda_modifiers(&mut self) -> bool {
        let mut is_async = self.in_async;
        while self.at_lambda_modifier() {
            is_async |= !self.at("static");
            self.leaf("modifier");
        }
        is_async
    }

    pub(super) fn lambda(&mut self) -> Parsed {
        self.node("lambda_expression", |p| {
            p.attribute_lists()?;
            let is_async = p.lambda_modifiers();
            if !p.at_lambda_parameters() {
                p.field("type", Self::variable_type)?;
            }
            if p.at("(") {
                p.parameter_list()?;
            } else {
                p.leaf("implicit_parameter");
            }
            p.tree.label("parameters");
            p.expect("=>")?;
            let body = if p.at("{") { Self::block } else { Self::expression };
            p.field("body", |p| p.function_body(is_async, body))
        })
    }

    pub(super) fn at_anonymous_method(&self) -> bool {
        let is_modifier = |ahead| self.kind(ahead) == "static" || self.word(ahead) == "async";
        self.kind((0..2).take_while(|&ahead| is_modifier(ahead)).count()) == "delegate"
    }

    pub(super) fn anonymous_method(&mut self) -> Parsed {
        self.node("anonymous_method_expression", |p| {
            let is_async = p.lambda_modifiers();
            p.take();
            if p.at("(") {
                p.field("parameters", Self::parameter_list)?;
            }
            p.function_body(is_async, Self::block)
        })
    }

    fn function_body(&mut self, is_async: bool, read: fn(&mut Self) -> Parsed) -> Parsed {
        let outer = (self.in_async, self.forces_element_access);
        (self.in_async, self.forces_element_access) = (is_async, false);
        let outcome = read(self);
        (self.in_async, self.forces_element_access) = outer;
        outcome
    }

    /// A local function from its name on.
    pub(super) fn local_function_rest(&mut self, is_async: bool) -> Parsed {
        self.declared_name()?;
        if self.at("<") {
            self.node("type_parameter_list", |p| p.list(["<", ">"], Self::type_parameter))?;
            self.tree.label("type_parameters");
        }
        self.field("parameters", Self::parameter_list)?;
        while self.at_constraints() {
            self.node("type_parameter_constraints_clause", |p| {
                p.expect("where")?;
                p.identifier()?;
                p.take();
                p.separated(|p| p.node("type_parameter_constraint", Self::constraint))
            })?;
        }
        if self.at("{") {
            return self.field("body", |p| p.function_body(is_async, Self::block));
        }
        if self.at("=>") {
            self.node("arrow_expression_clause", |p| {
                p.take();
                p.function_body(is_async, Self::expression)
            })?;
            self.tree.label("body");
        }
        self.expect(";")
    }

    fn type_parameter(&mut self) -> Parsed {
        self.node("type_parameter", |p| {
            p.attribute_lists()?;
            p.declared_name()
        })
    }

    fn constraint(&mut self) -> Parsed {
        if self.eat("class") {
            self.eat("?");
        } else if self.at("new") {
            self.node("constructor_constraint", |p| {
                p.take();
                p.in_parentheses(|_| Ok(()))
            })?;
        } else if self.kind(1) == "ref" && self.eat_word("allows") {
            self.take();
            self.expect("struct")?;
        } else if !(self.eat("struct") || self.eat_word("notnull") || self.eat_word("unmanaged")) {
            self.type_field()?;
        }
        Ok(())
    }

    fn parameter_list(&mut self) -> Parsed {
        self.node("parameter_list", |p| p.list(["(", ")"], Self::parameter))
    }

    fn parameter(&mut self) -> Parsed {
        let mark = self.tree.mark();
        self.attribute_lists()?;
        // The grammar gives a `params` parameter no node of its own.
        if self.eat("params") {
            self.field("type", Self::variable_type)?;
            return self.declared_name();
        }
        self.extend(mark, "parameter", |p| {
            while matches!(p.kind(0), "ref" | "out" | "in" | "readonly" | "this")
                || p.at_scoped_modifier()?
            {
                p.leaf("modifier");
            }
            if !matches!(p.kind(1), "," | ")") || !p.at("identifier") {
                p.type_field()?;
            }
            p.declared_name()?;
            if p.eat("=") { p.expression() } else { Ok(()) }
        })
    }

    pub(super) fn attribute_lists(&mut self) -> Parsed {
        while self.at("[") {
            self.attribute_list()?;
        }
        Ok(())
    }

    pub(in crate::syntax) fn attribute_list(&mut self) -> Parsed {
        self.node("attribute_list", |p| {
            p.take();
            if p.kind(1) == ":" {
                p.node("attribute_target_specifier", Self::attribute_target)?;
            }
            p.attributes()
        })
    }

    pub(in crate::syntax) fn global_attribute(&mut self) -> Parsed {
        self.node("global_attribute", |p| {
            p.take();
            p.attribute_target()?;
            p.attributes()
        })
    }

    fn attribute_target(&mut self) -> Parsed {
        // The compiler only warns of a target that it does not know.
        if !ATTRIBUTE_TARGETS.iter().any(|target| self.eat(target) || self.eat_word(target)) {
            self.identifier()?;
        }
        self.expect(":")
    }

    fn attributes(&mut self) -> Parsed {
        self.attribute()?;
        while self.eat(",") && !self.at("]") {
            self.attribute()?;
        }
        self.expect("]")
    }

    fn attribute(&mut self) -> Parsed {
        let argument = |p: &mut Self| {
            if matches!(p.kind(1), ":" | "=") {
                p.declared_name()?;
                p.take();
            }
            p.expression()
        };
        self.node("attribute", |p| {
            p.field("name", |p| p.type_name(Context::Declaration))?;
            if !p.at("(") {
                return Ok(());
            }
            p.node("attribute_argument_list", |p| {
                p.list(["(", ")"], |p| p.node("attribute_argument", argument))
            })
        })
    }
}
