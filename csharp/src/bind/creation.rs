//! Object and array creation, and the call that starts every constructor.

use super::arguments::Argument;
use super::names::Through;
use super::*;
use crate::symbols::lookup::{Members, Wanted};
use crate::symbols::{Member, TypeId, TypeKind};

impl Binder<'_> {
    pub(super) fn object_creation(&mut self, node: Node<'_>, ty: Type) -> ExpressionId {
        let span = node.span();
        let list = node.child_of_kind("argument_list");
        let arguments = list.map_or_else(Vec::new, |list| self.arguments(list));
        let has_own_default = |id: TypeId| {
            let symbol = &self.code[id];
            symbol.is_library
                || symbol.constructors.iter().any(|&it| self.code[it].parameters.is_empty())
        };
        let is_zeroed = arguments.is_empty()
            && self.code.kind_of(&ty) == Some(TypeKind::Struct)
            && self.code.definition(&ty).is_some_and(|id| !has_own_default(id));
        let created = match self.constructor(&ty, None, &arguments, span) {
            _ if is_zeroed => {
                let zero = self.add(ExpressionKind::Default, ty, span);
                self.sequence(vec![zero], span)
            }
            Ok(call) => self.add(ExpressionKind::New(call), ty, span),
            Err(unsupported) => self.forget_arguments(&arguments, unsupported),
        };
        match node.child_of_kind("initializer_expression") {
            Some(initializer) => self.initialize(created, initializer),
            None => created,
        }
    }

    /// `: base(...)` or `: this(...)`, written or implied. `None` where there is no such call.
    pub(super) fn constructor_call(&mut self, constructor: MethodId) -> Option<ExpressionId> {
        let (code, symbol) = (self.code, &self.code[constructor]);
        let declaration = symbol.declaration.map(|node| code.node(node));
        let written = declaration.and_then(|node| node.child_of_kind("constructor_initializer"));
        // A primary or extern constructor, whose body we do not have.
        if declaration.is_some() && symbol.body.is_none() {
            return None;
        }
        let span = written.unwrap_or(code.node(symbol.name_token)).span();
        let this = self.this(span)?;
        let calls_sibling = written.is_some_and(|node| node.child_of_kind("this").is_some());
        if code[symbol.owner].kind == TypeKind::Struct && written.is_none() {
            return None;
        }
        let target = code.base_chain(&self.type_of(this)).nth(usize::from(!calls_sibling))?;
        self.has_this = false;
        let list = written.and_then(|node| node.child_of_kind("argument_list"));
        let arguments = list.map_or_else(Vec::new, |list| self.arguments(list));
        self.has_this = true;
        Some(match self.constructor(&target, Some(this), &arguments, span) {
            Ok(call) => {
                let call = Call { is_written: written.is_some(), ..call };
                self.add(ExpressionKind::Call(call), Type::Void, span)
            }
            Err(unsupported) => self.forget_arguments(&arguments, unsupported),
        })
    }

    fn constructor(
        &mut self,
        ty: &Type,
        instance: Option<ExpressionId>,
        arguments: &[Argument<'_>],
        span: Span,
    ) -> Result<Call, ExpressionId> {
        let code = self.code;
        let Some(id) = code.definition(ty) else {
            return Err(self.unseen("a constructor of an unresolved type", span));
        };
        if code[id].kind != TypeKind::Class && arguments.is_empty() {
            return Err(self.unsupported(format!("a new `{}`", code.display(ty)), span));
        }
        let mut members =
            Members { found: Vec::new(), unseen_from: code[id].may_hide(".ctor").then_some(0) };
        for &method in &code[id].constructors {
            let through = instance.is_none().then_some(ty);
            match code.is_accessible(self.scope, id, code[method].access, through) {
                Some(true) => members.found.push((Member::Method(method), ty.clone())),
                Some(false) => {}
                None => return Err(self.unresolved_call(&code[id].name, arguments, span)),
            }
        }
        // A struct has a constructor without parameters, whether or not it declares one.
        let is_overloaded = code[id].constructors.len() > 1
            || members.unseen_from.is_some()
            || code[id].kind == TypeKind::Struct;
        match self.resolve_overload(&members, &[], arguments, true) {
            Some(chosen) => {
                let receiver = Receiver { instance, owner: ty.clone(), is_exact: true };
                Ok(self.call(chosen, receiver, arguments, is_overloaded, span))
            }
            None => Err(self.unresolved_call(&code[id].name, arguments, span)),
        }
    }

    /// Each entry is a call to `Add`, which stands at the token before it.
    fn fill(&mut self, created: ExpressionId, initializer: Node<'_>) -> ExpressionId {
        let (ty, span) = (self.type_of(created), self.body[created].span);
        let (hold, object) = self.hold(created, span);
        let mut steps = vec![hold];
        for (before, entry) in initializer.children().step_by(2).zip(entries(initializer)) {
            let values: Vec<Node<'_>> = if entry.kind() == "initializer_expression" {
                entries(entry).collect()
            } else {
                vec![entry]
            };
            let arguments: Vec<Argument<'_>> = values
                .into_iter()
                .map(|value| Argument::plain(self.expression(Some(value))))
                .collect();
            steps.push(
                self.implied_call((object, &ty), "Add", &arguments, before.span()).unwrap_or_else(
                    || {
                        let unresolved = self.unresolved_call("Add", &arguments, entry.span());
                        self.forget_arguments(&arguments, unresolved)
                    },
                ),
            );
        }
        steps.push(object);
        let filled = self.sequence(steps, span);
        let brace =
            initializer.child_of_kind("{").filter(|_| self.body[filled].ty != Type::Unknown);
        self.body.notes.desugared.extend(brace.map(Node::span));
        filled
    }

    /// An object initializer that only assigns members.
    fn initialize(&mut self, created: ExpressionId, initializer: Node<'_>) -> ExpressionId {
        let (ty, span) = (self.type_of(created), self.body[created].span);
        let is_plain = |entry: Node<'_>| {
            entry.kind() == "assignment_expression"
                && entry.field("left").is_some_and(|left| left.kind() == "identifier")
                && entry
                    .field("right")
                    .is_some_and(|right| right.kind() != "initializer_expression")
        };
        if ty != Type::Unknown
            && entries(initializer).all(|entry| entry.kind() != "assignment_expression")
        {
            return self.fill(created, initializer);
        }
        if ty == Type::Unknown || !entries(initializer).all(is_plain) {
            self.look_inside(initializer);
            return self.give_up(
                &[created],
                |_| "a nested or indexed initializer".to_owned(),
                span,
            );
        }
        let (_, object) = self.hidden_variable(ty.clone(), span);
        let mut steps = vec![self.assign(object, created, span)];
        for entry in entries(initializer) {
            let left = entry.field("left").unwrap_or(entry);
            let name = self.code.simple_name(self.scope, left);
            let members =
                self.code.lookup_member(self.scope, &ty, name.key(), Wanted::Anything, Some(&ty));
            let target = self.member_as_value(name, members, Through::Instance(object), left);
            let value = self.converted(entry.field("right"), &self.type_of(target));
            steps.push(self.assign(target, value, entry.span()));
        }
        steps.push(object);
        self.add(ExpressionKind::Sequence(steps), ty, span)
    }

    pub(super) fn array_creation(&mut self, node: Node<'_>) -> Option<ExpressionId> {
        let syntax = node.field("type")?;
        let ty = self.written_type(Some(syntax));
        let ranks = std::iter::successors(Some(syntax), |inner| inner.field("type"));
        let sizes = ranks.filter_map(|inner| inner.field("rank")).flat_map(Node::named_children);
        let sizes: Vec<Node<'_>> = sizes.collect();
        let sizes: Vec<ExpressionId> =
            sizes.into_iter().map(|size| self.converted(Some(size), &Type::INT)).collect();
        Some(match (node.child_of_kind("initializer_expression"), sizes.as_slice(), &ty) {
            (Some(initializer), ..) => {
                let array = self.array_of(ty, initializer);
                if self.body[array].ty != Type::Unknown {
                    self.body.expressions[array.0].span = node.span();
                }
                array
            }
            (None, &[length], Type::Array(_)) => {
                self.add(ExpressionKind::NewArray { length, elements: Vec::new() }, ty, node.span())
            }
            (None, &[rows, columns], _) if self.code.grid_element(&ty).is_some() => {
                let arguments = [rows, columns].map(Argument::plain);
                match self.constructor(&ty, None, &arguments, node.span()) {
                    Ok(call) => self.add(
                        ExpressionKind::New(Call { is_written: false, ..call }),
                        ty,
                        node.span(),
                    ),
                    Err(unsupported) => unsupported,
                }
            }
            _ => self.unsupported("an array of several dimensions", node.span()),
        })
    }

    /// `new[] { ... }`, when all elements have one type.
    pub(super) fn inferred_array(&mut self, node: Node<'_>) -> Option<ExpressionId> {
        let initializer = node.child_of_kind("initializer_expression")?;
        let elements: Vec<ExpressionId> =
            entries(initializer).map(|entry| self.expression(Some(entry))).collect();
        let ty = elements.first().map_or(Type::Unknown, |&first| self.type_of(first));
        if !ty.is_known() || elements.iter().any(|&element| self.body[element].ty != ty) {
            let what = |_: &Self| "an array inferred from several types".to_owned();
            return Some(self.give_up(&elements, what, node.span()));
        }
        Some(self.array_with(Type::Array(Box::new(ty)), elements, node.span()))
    }

    pub(super) fn array_of(&mut self, ty: Type, initializer: Node<'_>) -> ExpressionId {
        let Type::Array(element) = &ty else { return self.unsupported_expression(initializer) };
        let elements = entries(initializer).map(|entry| self.converted(Some(entry), element));
        let elements = elements.collect();
        self.array_with(ty, elements, initializer.span())
    }

    pub(super) fn array_with(
        &mut self,
        ty: Type,
        elements: Vec<ExpressionId>,
        span: Span,
    ) -> ExpressionId {
        if !matches!(ty, Type::Array(_)) {
            return self.unsupported("a `params` collection", span);
        }
        let length = self.constant(Constant::Integer(elements.len() as i128), Type::INT, span);
        self.add(ExpressionKind::NewArray { length, elements }, ty, span)
    }
}

fn entries(initializer: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    initializer.children().filter(|child| !matches!(child.kind(), "{" | "}" | ","))
}
