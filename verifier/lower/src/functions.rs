//! Whole methods: what happens before, instead of and after their statements.

use sharpgate_csharp::bind::{ExpressionId, ExpressionKind};
use sharpgate_csharp::symbols::{MethodKind, Type, TypeKind};
use sharpgate_csharp::syntax::Node;
use sharpgate_ir::*;

use crate::builder::{Builder, Role};

impl Builder<'_, '_> {
    pub(crate) fn method(mut self) -> Function {
        let (code, body) = (self.code, self.body);
        let symbol = &code[self.method];
        let name = code.node(symbol.name_token).span();
        let parameters = self.declare_inputs();
        let syntax = || symbol.body.into_iter().flat_map(|body| code.node(body).descendants());
        let boundary = self.lowerer.contracts.boundary(code, self.method);
        if let Some(what) = self.unsupported_callable(syntax(), boundary.is_some()) {
            self.gap(GapKind::Callable, what, name);
        }
        if let Some(allowed) = boundary {
            return self.boundary(&allowed, name);
        }
        // Captured variables move to the heap where their scope starts, wherever the lambda is.
        if syntax().any(|node| node.is_nested_function() || node.kind() == "query_expression") {
            self.may_allocate("a closure", None, name);
        }
        if let Some(field) = symbol.backing_field {
            let owner = code.own_type(symbol.owner);
            let place = self.field_place(self.this.clone(), &owner, field, name);
            let result = match parameters.first().copied().flatten() {
                Some(value) => {
                    self.store(&place, value, name);
                    None
                }
                None => Some(self.load(&place, &symbol.return_type, name)),
            };
            return self.finish(result, name);
        }
        if let Some(call) = body.constructor_call {
            self.start_construction(call);
        } else if symbol.kind == MethodKind::StaticConstructor {
            self.initialize_fields(name);
        }
        body.statements.iter().for_each(|statement| self.statement(statement));
        if symbol.kind == MethodKind::Finalizer {
            self.gap(GapKind::Callable, "the call to the base class's finalizer", name);
        }
        // The compiler has seen to it that the end of a method with a result is never reached.
        let result = (symbol.return_type != Type::Void)
            .then(|| self.compute(self.sort_of(&symbol.return_type), Operation::Default, name));
        self.finish(result, name)
    }

    fn unsupported_callable<'t>(
        &self,
        mut syntax: impl Iterator<Item = Node<'t>>,
        is_trusted: bool,
    ) -> Option<&'static str> {
        let symbol = &self.code[self.method];
        let is_implicit = symbol.declaration.is_none() || symbol.backing_field.is_some();
        let causes = [
            (symbol.body.is_none() && !is_implicit && !is_trusted, "a method without a body"),
            (symbol.is_async, "an async method"),
            (syntax.any(|node| node.kind() == "yield_statement"), "an iterator"),
            (symbol.is_partial, "a partial member"),
            (
                is_trusted && !self.instance.routes.is_empty(),
                "a trusted method that gets a variable by reference",
            ),
            (
                symbol.kind == MethodKind::Constructor
                    && self.code[symbol.owner].kind == TypeKind::Struct
                    && !self.lowerer.is_record(&self.instance.owner(self.code)),
                "a constructor of this struct",
            ),
            (
                self.code.has_unmodelled_attribute(self.method),
                "an attribute that is unresolved or not modelled",
            ),
        ];
        causes.into_iter().find_map(|(applies, what)| applies.then_some(what))
    }

    pub(crate) fn isolated_call(mut self, call: ExpressionId) -> Function {
        self.role = Role::IsolatedCall;
        self.declare_receiver();
        self.find_shared_variables();
        let expression = &self.body[call];
        match &expression.kind {
            ExpressionKind::Call(call) | ExpressionKind::New(call) => {
                self.operands_and_precondition(call, expression.span);
            }
            _ => self.gap(GapKind::Construct, "an accessor in unsupported code", expression.span),
        }
        self.finish(None, expression.span)
    }
}
