//! `try`, and `using` as the `try` that it stands for.

use super::*;

impl Binder<'_> {
    pub(super) fn try_statement(&mut self, node: Node<'_>) -> Option<StatementKind> {
        let body = self.statement(node.field("body")?);
        let catches: Vec<Option<Catch>> = (node.children_of_kind("catch_clause"))
            .map(|clause| self.in_new_scope(|binder| binder.catch(clause)))
            .collect();
        let finally = node.child_of_kind("finally_clause").and_then(|it| it.child_of_kind("block"));
        let finally = finally.map(|block| self.statement(block));
        Some(match catches.into_iter().collect() {
            Some(catches) => StatementKind::Try(Box::new(Try { body, catches, finally })),
            None => StatementKind::Unsupported("a `catch` of an unresolved class".to_owned()),
        })
    }

    fn catch(&mut self, clause: Node<'_>) -> Option<Catch> {
        let declaration = clause.child_of_kind("catch_declaration");
        let class = declaration.map(|it| self.written_type(it.field("type")));
        let name = declaration.and_then(|it| it.field("name"));
        let variable = name.zip(class.clone()).map(|(name, ty)| self.declare_named(name, ty).1);
        let filter = clause.child_of_kind("catch_filter_clause");
        let filter = filter.map(|it| self.converted(it.child_after("("), &Type::Bool));
        let body = self.statement(clause.field("body")?);
        class.iter().all(|it| it.is_known() && self.code.is_reference(it)).then_some(())?;
        let class = class
            .filter(|it| self.code.definition(it) != self.code.library_type("System.Exception"));
        Some(Catch { class, variable, filter, body })
    }

    /// `resources` is a declaration or an expression.
    pub(super) fn using(
        &mut self,
        node: Node<'_>,
        resources: Node<'_>,
        body: impl FnOnce(&mut Self) -> StatementKind,
    ) -> StatementKind {
        let span = node.child_of_kind("using").unwrap_or(node).span();
        let acquisitions = match resources.kind() {
            "variable_declaration" => match self.locals(resources, false) {
                StatementKind::Block(assignments) => assignments,
                _ => Vec::new(),
            },
            _ => {
                let value = self.expression(Some(resources));
                self.forget_conversions(&[value]);
                vec![Statement { kind: StatementKind::Expression(self.hold(value, span).0), span }]
            }
        };
        let mut kind = body(self);
        for acquisition in acquisitions.into_iter().rev() {
            let target = match acquisition.kind {
                StatementKind::Expression(id) => match self.body[id].kind {
                    ExpressionKind::Assign { target, .. } => Some(target),
                    _ => None,
                },
                _ => None,
            };
            let disposed = target.and_then(|target| {
                if let ExpressionKind::Variable(id) = self.body[target].kind {
                    self.body.variables[id.0].is_readonly =
                        !self.body.variables[id.0].name.is_empty();
                }
                self.disposing(
                    target,
                    Statement { kind: std::mem::replace(&mut kind, StatementKind::Break), span },
                    span,
                )
            });
            let rest = disposed
                .unwrap_or_else(|| StatementKind::Unsupported("a `using` of this type".to_owned()));
            kind = StatementKind::Block(vec![acquisition, Statement { kind: rest, span }]);
        }
        kind
    }

    /// Runs the body, and then disposes of the variable. `None` unless it is an `IDisposable`.
    pub(super) fn disposing(
        &mut self,
        variable: ExpressionId,
        body: Statement,
        span: Span,
    ) -> Option<StatementKind> {
        let (code, ty) = (self.code, self.type_of(variable));
        let disposable = code.own_type(code.library_type("System.IDisposable")?);
        // A `ref struct` is disposed of by a pattern, with or without the interface.
        (code.supertypes(&ty).contains(&disposable) && !code.is_ref_struct(&ty)).then_some(())?;
        let call = self.implied_call((variable, &disposable), "Dispose", &[], span)?;
        let mut finally = Statement { kind: StatementKind::Expression(call), span };
        if let Some(is_null) = self.is_null(variable, span) {
            let (condition, then) = (self.not(is_null, span), Box::new(finally));
            finally =
                Statement { kind: StatementKind::If { condition, then, otherwise: None }, span };
        }
        Some(StatementKind::Try(Box::new(Try {
            body,
            catches: Vec::new(),
            finally: Some(finally),
        })))
    }
}
