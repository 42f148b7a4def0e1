//! Invocations, and the arguments that they share with constructors.

use super::arguments::Argument;
use super::names::{Bound, MethodGroup, Through};
use super::overloads::Candidate;
use super::*;
use crate::symbols::lookup::Wanted;
use crate::symbols::{Access, INDEXER, Member, TypeKind};

impl Binder<'_> {
    pub(super) fn invocation(&mut self, node: Node<'_>) -> Option<ExpressionId> {
        let (function, list) = (node.field("function")?, node.field("arguments")?);
        let span = node.span();
        if self.is_contextual_keyword(function, "nameof", Wanted::Anything) {
            let named = list.child_of_kind("argument")?.children().next_back()?;
            let last = named.field("name").unwrap_or(named);
            let text = last.child_of_kind("identifier").unwrap_or(last).identifier();
            let value = Constant::String(text.encode_utf16().collect());
            return Some(self.constant(value, Type::String, span));
        }
        let callee = self.callee(function);
        self.forget_unless_invocable(function, &callee);
        let before_dot = function.field("expression").map(Node::span);
        let receiver = self.body.notes.written.last().filter(|last| Some(last.0) == before_dot);
        let receiver = receiver.map(|last| last.1);
        let arguments = self.arguments(list);
        let call = match callee {
            Bound::Methods(group) => self.call_group(group, &arguments, span),
            Bound::Named(_) | Bound::Missing(..) => Err(self.unresolved_name(function)),
            Bound::Value(value) => {
                Err(self.give_up(&[value], |_| "a call through a delegate".to_owned(), span))
            }
        };
        Some(call.unwrap_or_else(|unsupported| {
            // It may be an extension method's first argument.
            self.forget_conversions(receiver.as_slice());
            self.forget_arguments(&arguments, unsupported)
        }))
    }

    /// A call's name passes over members and types that cannot be invoked, and our lookup does not.
    fn forget_unless_invocable(&mut self, function: Node<'_>, callee: &Bound<'_>) {
        let is_invocable = match *callee {
            Bound::Methods(_) => true,
            Bound::Named(_) | Bound::Missing(..) => false,
            Bound::Value(value) => {
                matches!(self.body[value].kind, ExpressionKind::Variable(_))
                    || self.code.kind_of(&self.body[value].ty) == Some(TypeKind::Delegate)
            }
        };
        if !is_invocable {
            let name = function.field("name").unwrap_or(function);
            let token = name.child_of_kind("identifier").unwrap_or(name).span();
            self.body.notes.references.pop_if(|reference| reference.0 == token);
        }
    }

    /// What the arguments of an unresolved call convert to is not known.
    pub(super) fn forget_arguments(
        &mut self,
        arguments: &[Argument<'_>],
        result: ExpressionId,
    ) -> ExpressionId {
        let values = arguments.iter().map(|argument| (argument.value, Type::Unknown));
        self.body.notes.converted.extend(values);
        result
    }

    pub(super) fn call_group(
        &mut self,
        MethodGroup { name, mut members, through }: MethodGroup<'_>,
        arguments: &[Argument<'_>],
        span: Span,
    ) -> Result<ExpressionId, ExpressionId> {
        let code = self.code;
        if let Through::Instance(value) = through
            && self.leaves_call_to_extensions(&members, &name, value, arguments)
        {
            return self.extension_call(&name, value, arguments, span);
        }
        if members.found.is_empty() {
            return Err(self.unseen(format!("the unresolved name `{}`", name.text), span));
        }
        let is_overloaded = members.found.len() > 1 || members.unseen_from.is_some();
        let wants_static = match through {
            Through::Nothing if self.has_this => None,
            Through::Nothing | Through::Type => Some(true),
            Through::Instance(_) | Through::Base(_) => Some(false),
        };
        // A static method hides its base classes' methods before it is itself ruled out, and that
        // can leave the call to an extension method.
        let hides_base = |(at, (member, owner)): (usize, &(Member, Type))| {
            code.is_static(*member) && members.found[at..].iter().any(|later| later.1 != *owner)
        };
        if wants_static == Some(false) && members.found.iter().enumerate().any(hides_base) {
            return Err(self.unresolved_call(&name.text, arguments, span));
        }
        members.retain(|member| wants_static.is_none_or(|wanted| wanted == code.is_static(member)));
        let is_last_resort = !matches!(through, Through::Instance(_));
        let resolved = self
            .resolve_overload(&members, &name.arguments, arguments, is_last_resort)
            .and_then(|chosen| {
                let is_static = code[chosen.method].is_static;
                Some((self.receiver(through, chosen.owner.clone(), is_static, span)?, chosen))
            })
            .filter(|(receiver, chosen)| !self.is_overridden_unseen(receiver, chosen.method));
        let Some((receiver, chosen)) = resolved else {
            return Err(self.unresolved_call(&name.text, arguments, span));
        };
        self.refer(name.token, Referent::Method(chosen.method));
        self.finish_call(chosen, receiver, arguments, is_overloaded, span)
    }

    pub(super) fn finish_call(
        &mut self,
        chosen: Candidate,
        receiver: Receiver,
        arguments: &[Argument<'_>],
        is_overloaded: bool,
        span: Span,
    ) -> Result<ExpressionId, ExpressionId> {
        let code = self.code;
        if code.may_be_intercepted(chosen.method) {
            return Err(self.unseen("a call that an interceptor may replace".to_owned(), span));
        }
        let symbol = &code[chosen.method];
        let ty = code.member_type(&chosen.owner, &symbol.return_type);
        let ty = ty.substitute(&symbol.type_parameters, &chosen.type_arguments);
        let call = self.call(chosen, receiver, arguments, is_overloaded, span);
        Ok(self.add(ExpressionKind::Call(call), ty, span))
    }

    /// A call to an instance method that the compiler adds. `None` unless it surely is that one.
    pub(super) fn implied_call(
        &mut self,
        (object, ty): (ExpressionId, &Type),
        name: &str,
        arguments: &[Argument<'_>],
        span: Span,
    ) -> Option<ExpressionId> {
        let code = self.code;
        let members = code.lookup_member(self.scope, ty, (name, 0), Wanted::Anything, Some(ty));
        let chosen = self.resolve_overload(&members, &[], arguments, false)?;
        let symbol = &code[chosen.method];
        (symbol.access == Access::Public && symbol.parameters.len() == arguments.len())
            .then_some(())?;
        let receiver =
            self.receiver(Through::Instance(object), chosen.owner.clone(), symbol.is_static, span)?;
        let call = self.finish_call(chosen, receiver, arguments, false, span).ok()?;
        Some(self.unwritten(call))
    }

    pub(super) fn unwritten(&mut self, id: ExpressionId) -> ExpressionId {
        if let ExpressionKind::Call(call) | ExpressionKind::New(call) =
            &mut self.body.expressions[id.0].kind
        {
            call.is_written = false;
        }
        id
    }

    /// A read of an instance property that the compiler adds.
    pub(super) fn implied_property(
        &mut self,
        object: ExpressionId,
        name: &str,
        span: Span,
    ) -> Option<ExpressionId> {
        let (code, ty) = (self.code, self.type_of(object));
        let members = code.lookup_member(self.scope, &ty, (name, 0), Wanted::Anything, Some(&ty));
        let (Member::Property(property), owner) = members.found.first()?.clone() else {
            return None;
        };
        let ty = code.member_type(&owner, &code[property].ty);
        let receiver =
            self.receiver(Through::Instance(object), owner, code[property].is_static, span)?;
        Some(self.add(ExpressionKind::Property { receiver, property }, ty, span))
    }

    pub(super) fn indexer(
        &mut self,
        object: ExpressionId,
        arguments: &[Argument<'_>],
        span: Span,
    ) -> Option<ExpressionId> {
        let (code, ty) = (self.code, self.type_of(object));
        arguments.iter().all(|argument| argument.name.is_none()).then_some(())?;
        let members =
            code.lookup_member(self.scope, &ty, (INDEXER, 0), Wanted::Anything, Some(&ty));
        // No last resort: an `Index` or a `Range` works with no indexer that takes it.
        let chosen = self.resolve_overload(&members, &[], arguments, false)?;
        let receiver =
            self.receiver(Through::Instance(object), chosen.owner.clone(), false, span)?;
        let element = code.member_type(&chosen.owner, &code[chosen.method].return_type);
        let call = self.call(chosen, receiver, arguments, members.found.len() > 1, span);
        Some(self.add(ExpressionKind::Indexer(call), element, span))
    }

    /// `ValueType` and `Enum`, which we leave out of the hierarchy, override `object`'s methods.
    fn is_overridden_unseen(&self, receiver: &Receiver, method: MethodId) -> bool {
        let is_value = |ty: &Type| !self.code.is_reference(ty) && !matches!(ty, Type::Parameter(_));
        receiver.owner == Type::Object
            && self.code[method].is_overridable
            && receiver.instance.is_some_and(|value| is_value(&self.body[value].ty))
    }

    pub(super) fn unresolved_call(
        &mut self,
        name: &str,
        arguments: &[Argument<'_>],
        span: Span,
    ) -> ExpressionId {
        let values: Vec<ExpressionId> = arguments.iter().map(|argument| argument.value).collect();
        match values.iter().all(|&value| self.body[value].ty.is_known()) {
            true => self.unseen(format!("an unresolved overload of `{name}`"), span),
            false => self.give_up(&values, |_| String::new(), span),
        }
    }

    /// Converts the arguments, packs `params` and fills in defaults.
    pub(super) fn call(
        &mut self,
        chosen: Candidate,
        receiver: Receiver,
        written: &[Argument<'_>],
        is_overloaded: bool,
        span: Span,
    ) -> Call {
        let (code, method) = (self.code, chosen.method);
        let parameters = &code[method].parameters;
        let (mut arguments, mut packed) = (Vec::new(), Vec::new());
        for (argument, (at, ty)) in written.iter().zip(&chosen.slots) {
            if let Some(name) = argument.name {
                self.refer(name, Referent::Parameter(method, *at));
            }
            let value = self.pass(&parameters[*at], ty, argument);
            if !(chosen.is_expanded && parameters[*at].is_params) {
                arguments.push((*at, value));
            } else if argument.name.is_none() {
                packed.push(value);
            }
        }
        for (at, parameter) in parameters.iter().enumerate() {
            if arguments.iter().any(|argument| argument.0 == at) {
                continue;
            }
            let ty = code.member_type(&chosen.owner, &parameter.ty);
            let ty = ty.substitute(&code[method].type_parameters, &chosen.type_arguments);
            let value = match parameter.is_params {
                true if packed.is_empty() => {
                    self.unsupported("an empty or named `params` list", span)
                }
                true => self.array_with(ty, std::mem::take(&mut packed), span),
                false if parameter.is_by_reference() => {
                    self.unsupported("an omitted `in` argument", span)
                }
                false => self.default_argument(method, at, ty, span),
            };
            arguments.push((at, value));
        }
        let file = self.scope.file.map(|file| &code.trees()[file]);
        let is_defined = |symbol: &String| file.is_some_and(|tree| tree.is_defined(symbol));
        let conditions = code.conditions(chosen.introduced_by);
        Call {
            receiver,
            method,
            type_arguments: chosen.type_arguments,
            arguments,
            is_erased: !conditions.is_empty() && !conditions.iter().any(is_defined),
            is_written: true,
            written: chosen.slots.iter().map(|slot| slot.0).collect(),
            is_expanded: chosen.is_expanded,
            is_overloaded,
        }
    }

    fn default_argument(
        &mut self,
        method: MethodId,
        at: usize,
        ty: Type,
        span: Span,
    ) -> ExpressionId {
        let symbol = &self.code[method];
        let parameter = &symbol.parameters[at];
        // A caller-information attribute, which we would not resolve, replaces the default.
        let is_plain = parameter.attributes.iter().all(|attribute| attribute.class.is_some());
        // A valid default holds no call, so this cannot recurse but on broken input.
        let syntax = parameter.default.map(|node| self.code.node(node));
        let syntax = syntax.filter(|_| is_plain && !self.in_declaration);
        let mut declaration = Binder::for_declaration(self.code, symbol.scope);
        let value = declaration.converted(syntax, &ty);
        match &declaration.body[value].kind {
            kind @ (ExpressionKind::Constant(_) | ExpressionKind::Default) => {
                self.add(kind.clone(), ty, span)
            }
            _ => self.unsupported(format!("the default value of `{}`", parameter.name), span),
        }
    }

    /// `+` on two strings, as the call that it compiles to.
    pub(super) fn concatenate(
        &mut self,
        parts: [ExpressionId; 2],
        span: Span,
    ) -> Option<ExpressionId> {
        let members = self.code.lookup_member(
            self.scope,
            &Type::String,
            ("Concat", 0),
            Wanted::Anything,
            None,
        );
        let arguments = parts.map(Argument::plain);
        let chosen = self.resolve_overload(&members, &[], &arguments, false)?;
        let receiver = Receiver { instance: None, owner: Type::String, is_exact: true };
        let call = self.call(chosen, receiver, &arguments, true, span);
        Some(self.add(ExpressionKind::Call(Call { is_written: false, ..call }), Type::String, span))
    }
}
