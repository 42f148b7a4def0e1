//! Prints statements.

use super::Printer;
use super::expression::{AND_ALSO, keyword};
use crate::program::Type;
use crate::program::tree::{Declaration, Loop, LoopForm, Statement};

/// Whether a block may go without braces, on the line of the statement that holds it.
fn is_one_liner(block: &[Statement]) -> bool {
    use Statement::{Break, Continue, Expression, Goto, Return, Throw};
    matches!(block, [Expression(_) | Break | Continue | Goto(_) | Return(_) | Throw(_)])
}

impl Printer<'_> {
    pub(super) fn statements(&mut self, block: &[Statement]) -> &mut Self {
        self.statements_in(block, Type::Void)
    }

    /// `switched` is the type of the nearest enclosing switch, which `goto case` needs.
    fn statements_in(&mut self, block: &[Statement], switched: Type) -> &mut Self {
        for statement in block {
            self.line().statement(statement, switched);
        }
        self
    }

    fn braced(&mut self, block: &[Statement], switched: Type) -> &mut Self {
        match block {
            [] => self.put(" { }"),
            [only] if is_one_liner(block) => self.put(" { ").statement(only, switched).put(" }"),
            _ => self.open().statements_in(block, switched).close(),
        }
    }

    fn embedded(&mut self, block: &[Statement], switched: Type) -> &mut Self {
        match block {
            [only] if is_one_liner(block) => self.put(" ").statement(only, switched),
            _ => self.braced(block, switched),
        }
    }

    fn statement(&mut self, statement: &Statement, switched: Type) -> &mut Self {
        match statement {
            Statement::Declare(declaration, ty, variable, value) => {
                match declaration {
                    Declaration::Typed => self.ty(*ty),
                    Declaration::Var => self.put("var"),
                    Declaration::Const => self.put("const ").ty(*ty),
                };
                self.put(" ").name('v', (*variable).into()).put(" = ").expression(value).put(";")
            }
            Statement::Expression(expression) => self.expression(expression).put(";"),
            Statement::If(condition, then, otherwise) => {
                self.put("if (").expression(condition).put(")").embedded(then, switched);
                match otherwise.as_slice() {
                    [] => self,
                    [next @ Statement::If(..)] => self.put(" else ").statement(next, switched),
                    _ => self.put(" else").embedded(otherwise, switched),
                }
            }
            Statement::Switch(value, sections) => {
                self.put("switch (").expression(value).put(")").open();
                for section in sections {
                    self.line();
                    for (index, label) in section.labels.iter().enumerate() {
                        self.put(if index == 0 { "" } else { " " })
                            .label(value.ty, *label)
                            .put(":");
                    }
                    self.section(&section.body, value.ty);
                }
                self.close()
            }
            Statement::Loop(repeat) => self.repeat(repeat, switched),
            Statement::Break => self.put("break;"),
            Statement::Continue => self.put("continue;"),
            Statement::Goto(label) => self.put("goto ").label(switched, *label).put(";"),
            Statement::Return(None) => self.put("return;"),
            Statement::Return(Some(value)) => self.put("return ").expression(value).put(";"),
            Statement::Throw(exception) => self.put("throw new ").put(exception.name()).put("();"),
            Statement::Try(body, catches, finally) => {
                self.put("try").braced(body, switched);
                for (exception, handler) in catches {
                    self.put(" catch (").put(exception.name()).put(")").braced(handler, switched);
                }
                match finally {
                    Some(finally) => self.put(" finally").braced(finally, switched),
                    None => self,
                }
            }
            Statement::Lock(gate, body) => {
                self.put("lock (").expression(gate).put(")").embedded(body, switched)
            }
            Statement::Context(overflow, body) => {
                self.put(keyword(*overflow)).braced(body, switched)
            }
        }
    }

    fn label(&mut self, ty: Type, label: Option<i128>) -> &mut Self {
        match label {
            Some(value) => self.put("case ").converted_constant(ty, value),
            None => self.put("default"),
        }
    }

    fn section(&mut self, body: &[Statement], switched: Type) {
        if body.len() <= 2 && body.chunks(1).all(is_one_liner) {
            for statement in body {
                self.put(" ").statement(statement, switched);
            }
        } else {
            self.indent += 1;
            self.statements_in(body, switched).indent -= 1;
        }
    }

    fn repeat(&mut self, repeat: &Loop, switched: Type) -> &mut Self {
        let (counter, body) = (repeat.counter.into(), &repeat.body);
        self.put(if repeat.form == LoopForm::For { "for (int " } else { "int " });
        self.name('v', counter).put(" = 0; ");
        match repeat.form {
            LoopForm::For => {
                self.name('v', counter).loop_test(repeat).put("; ");
                self.name('v', counter).put("++)").embedded(body, switched)
            }
            LoopForm::While => {
                self.put("while (").name('v', counter).put("++").loop_test(repeat);
                self.put(")").embedded(body, switched)
            }
            LoopForm::Do => {
                self.put("do").braced(body, switched);
                self.put(" while (++").name('v', counter).loop_test(repeat).put(");")
            }
        }
    }

    fn loop_test(&mut self, repeat: &Loop) -> &mut Self {
        self.put(" < ").decimal(repeat.count.into());
        match &repeat.condition {
            Some(condition) => self.put(" && ").operand(condition, AND_ALSO + 1),
            None => self,
        }
    }
}
