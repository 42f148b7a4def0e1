//! Statements. Any kind that is not listed here is unsupported.

use super::*;

impl Binder<'_> {
    pub(super) fn function_body(&mut self, body: Node<'_>) -> Vec<Statement> {
        if body.kind() == "block" {
            return self.statements(body);
        }
        let value = body.child_after("=>");
        let kind = match self.return_type {
            Type::Void => StatementKind::Expression(self.expression(value)),
            _ => StatementKind::Return(Some(self.converted(value, &self.return_type.clone()))),
        };
        vec![Statement { kind, span: body.span() }]
    }

    pub(super) fn field_initializer(&mut self, field: FieldId, value: Node<'_>) -> Statement {
        let (symbol, span) = (&self.code[field], value.span());
        let owner = self.code.own_type(symbol.owner);
        let instance = self.has_this.then(|| self.add(ExpressionKind::This, owner.clone(), span));
        self.has_this = false;
        let receiver = Receiver { instance, owner, is_exact: true };
        let target = self.add(ExpressionKind::Field { receiver, field }, symbol.ty.clone(), span);
        let value = self.initial_value(value, &symbol.ty);
        Statement { kind: StatementKind::Expression(self.assign(target, value, span)), span }
    }

    fn statements(&mut self, block: Node<'_>) -> Vec<Statement> {
        self.statements_from(&mut block.named_children())
    }

    /// A `using` declaration takes all that follows it as its body.
    pub(super) fn statements_from<'t>(
        &mut self,
        rest: &mut dyn Iterator<Item = Node<'t>>,
    ) -> Vec<Statement> {
        let mut statements = Vec::new();
        while let Some(node) = rest.next() {
            let is_using = node.kind() == "local_declaration_statement"
                && node.children().next().is_some_and(|first| first.kind() == "using");
            statements.push(
                match node.child_of_kind("variable_declaration").filter(|_| is_using) {
                    Some(resources) => {
                        let body =
                            |binder: &mut Self| StatementKind::Block(binder.statements_from(rest));
                        Statement { kind: self.using(node, resources, body), span: node.span() }
                    }
                    None => self.statement(node),
                },
            );
        }
        statements
    }

    /// The body of an `if` or a loop is a scope of its own.
    pub(super) fn embedded(&mut self, node: Node<'_>) -> Statement {
        self.in_new_scope(|binder| binder.statement(node))
    }

    pub(super) fn statement(&mut self, node: Node<'_>) -> Statement {
        let kind = self.statement_kind(node).unwrap_or_else(|| self.unsupported_statement(node));
        Statement { kind, span: node.span() }
    }

    /// `None` must come before anything inside the statement has been bound.
    fn statement_kind(&mut self, node: Node<'_>) -> Option<StatementKind> {
        let has_label = node.field("label").is_some();
        Some(match node.kind() {
            "block" => StatementKind::Block(self.in_new_scope(|binder| binder.statements(node))),
            "empty_statement" => StatementKind::Block(Vec::new()),
            "checked_statement" => {
                let block = node.child_of_kind("block")?;
                self.in_context_of(node, |binder| binder.statement(block)).kind
            }
            "expression_statement" => {
                StatementKind::Expression(self.expression(node.children().next()))
            }
            "local_declaration_statement" if node.child_of_kind("using").is_none() => {
                self.locals(node.child_of_kind("variable_declaration")?, node.has_modifier("const"))
            }
            "if_statement" => {
                let (consequence, alternative) =
                    (node.field("consequence")?, node.field("alternative"));
                StatementKind::If {
                    condition: self.converted(node.field("condition"), &Type::Bool),
                    then: Box::new(self.embedded(consequence)),
                    otherwise: alternative.map(|other| Box::new(self.embedded(other))),
                }
            }
            "while_statement" | "do_statement" | "for_statement" => {
                let body = node.field("body")?;
                self.in_new_scope(|binder| binder.any_loop(node, body))
            }
            "switch_statement" => self.switch(node)?,
            "goto_statement" if node.child_of_kind("default").is_some() => {
                StatementKind::GotoCase(CaseLabel::Default)
            }
            "goto_statement" => {
                StatementKind::GotoCase(self.case_label(node.child_after("case")?)?)
            }
            "break_statement" if !has_label => StatementKind::Break,
            "continue_statement" if !has_label => StatementKind::Continue,
            "return_statement" => {
                let value = node.child_after("return").filter(|value| value.kind() != ";");
                let ty = self.return_type.clone();
                StatementKind::Return(value.map(|value| self.converted(Some(value), &ty)))
            }
            "throw_statement" => match node.child_after("throw").filter(|it| it.kind() != ";") {
                Some(thrown) => StatementKind::Expression(self.throw(Some(thrown), node.span())),
                None => StatementKind::Rethrow,
            },
            "try_statement" => self.try_statement(node)?,
            "foreach_statement" => self.in_new_scope(|binder| binder.foreach(node))?,
            "using_statement" if node.child_of_kind("await").is_none() => {
                let (resources, body) = (node.child_after("(")?, node.field("body")?);
                self.in_new_scope(|it| it.using(node, resources, |it| it.embedded(body).kind))
            }
            "lock_statement" => {
                let body = node.child_after(")")?;
                let gate = self.expression(node.child_after("("));
                StatementKind::Lock { gate, body: Box::new(self.embedded(body)) }
            }
            _ => return None,
        })
    }

    pub(super) fn locals(&mut self, declaration: Node<'_>, is_constant: bool) -> StatementKind {
        let written = declaration.field("type");
        let is_inferred = written.is_some_and(|ty| self.means_var(ty));
        let declared = if is_inferred { Type::Unknown } else { self.written_type(written) };
        let mut assignments = Vec::new();
        for declarator in declaration.children_of_kind("variable_declarator") {
            let Some(name) = declarator.field("name") else { continue };
            // A local is in scope in its own initializer.
            let id =
                self.declare(name.identifier().into_owned(), declared.clone(), Some(name.span()));
            self.refer(name, Referent::Variable(id));
            let Some(value) = declarator.child_after("=") else { continue };
            let value = if is_inferred {
                let value = self.expression(Some(value));
                self.convert(value, &self.type_of(value))
            } else {
                self.initial_value(value, &declared)
            };
            let (ty, span) = (self.type_of(value), declarator.span());
            let constant = self.constant_of(value).filter(|_| is_constant).cloned();
            let variable = &mut self.body.variables[id.0];
            // Whether a value is constant can change which operator or overload takes it.
            if is_inferred || is_constant {
                variable.ty = if is_constant && constant.is_none() { Type::Unknown } else { ty };
            }
            variable.constant = constant;
            let ty = variable.ty.clone();
            let target = self.add(ExpressionKind::Variable(id), ty, span);
            let kind = StatementKind::Expression(self.assign(target, value, span));
            assignments.push(Statement { kind, span });
        }
        StatementKind::Block(assignments)
    }

    fn any_loop(&mut self, node: Node<'_>, body: Node<'_>) -> StatementKind {
        let parts = |field| {
            node.children()
                .filter(move |part| part.field_name() == Some(field) && part.kind() != ",")
        };
        let mut statements = Vec::new();
        for part in parts("initializer") {
            let kind = match part.kind() {
                "variable_declaration" => self.locals(part, false),
                _ => StatementKind::Expression(self.expression(Some(part))),
            };
            statements.push(Statement { kind, span: part.span() });
        }
        let condition = node.field("condition").map(|test| self.converted(Some(test), &Type::Bool));
        let step =
            self.in_new_scope(|it| parts("update").map(|part| it.expression(Some(part))).collect());
        let tests_first = node.kind() != "do_statement";
        let kind = Loop { condition, tests_first, body: self.embedded(body), step };
        statements.push(Statement { kind: StatementKind::Loop(Box::new(kind)), span: node.span() });
        StatementKind::Block(statements)
    }
}
