//! Simple names and member access, which may mean a value, a type, a namespace or methods.

use super::*;
use crate::symbols::lookup::{Meaning, Members, SimpleName, Wanted};
use crate::symbols::{Evaluation, Member, Named};

pub(super) enum Bound<'t> {
    Value(ExpressionId),
    Named(Named),
    Methods(MethodGroup<'t>),
    /// This value has no such member that we can see.
    Missing(SimpleName<'t>, Members, ExpressionId),
}

pub(super) struct MethodGroup<'t> {
    pub name: SimpleName<'t>,
    pub members: Members,
    pub through: Through,
}

/// How a member was named, which decides whether static or instance members can be meant.
#[derive(Clone, Copy)]
pub(super) enum Through {
    Nothing,
    Type,
    Instance(ExpressionId),
    Base(ExpressionId),
}

impl Binder<'_> {
    pub(super) fn name_as_value(&mut self, node: Node<'_>) -> ExpressionId {
        match self.name(node) {
            Bound::Value(value) => value,
            Bound::Methods(_) => self.unsupported("a method group", node.span()),
            Bound::Named(_) | Bound::Missing(..) => self.unresolved_name(node),
        }
    }

    pub(super) fn member_as_value(
        &mut self,
        name: SimpleName<'_>,
        members: Members,
        through: Through,
        node: Node<'_>,
    ) -> ExpressionId {
        match self.member(name, members, through, node.span()) {
            Bound::Value(value) => value,
            _ => self.unresolved_name(node),
        }
    }

    pub(super) fn unresolved_name(&mut self, node: Node<'_>) -> ExpressionId {
        let last = node.field("name").unwrap_or(node);
        let last = last.child_of_kind("identifier").unwrap_or(last).identifier();
        self.unseen(format!("the unresolved name `{last}`"), node.span())
    }

    pub(super) fn name<'t>(&mut self, node: Node<'t>) -> Bound<'t> {
        match node.kind() {
            "identifier" | "generic_name" => self.simple(node),
            "predefined_type" => Bound::Named(Named::Type(self.written_type(Some(node)))),
            "alias_qualified_name" => {
                self.body.notes.type_syntax.push(self.scope.refer(node));
                Bound::Named(self.code.resolve_name(self.scope, node))
            }
            "member_access_expression" | "qualified_name" => {
                let outer = node.field("expression").or(node.field("qualifier"));
                match (outer, node.field("name"), node.child_of_kind("->")) {
                    (Some(outer), Some(name), None) => self.member_access(outer, name, node.span()),
                    _ => Bound::Value(self.unsupported_expression(node)),
                }
            }
            "member_binding_expression" => match (self.tested_receiver, node.field("name")) {
                (Some(value), Some(name)) => {
                    let (name, ty) = (self.simple_name(name), self.type_of(value));
                    self.member_of(Through::Instance(value), ty, name, node.span())
                }
                _ => Bound::Value(self.unsupported_expression(node)),
            },
            _ => Bound::Value(self.expression(Some(node))),
        }
    }

    fn simple_name<'t>(&mut self, node: Node<'t>) -> SimpleName<'t> {
        let mut name = self.code.simple_name(self.scope, node);
        let written = node.children_of_kind("type_argument_list").flat_map(Node::named_children);
        for (argument, syntax) in name.arguments.iter_mut().zip(written) {
            *argument = self.written_type(Some(syntax));
        }
        name
    }

    fn variable_named(&self, name: &str) -> Option<VariableId> {
        self.visible.get(name)?.last().copied()
    }

    /// Whether a contextual keyword such as `nameof` names nothing that we can see. Unseen code
    /// is assumed not to declare such names.
    pub(super) fn is_contextual_keyword(&self, node: Node<'_>, word: &str, wanted: Wanted) -> bool {
        let is_local = self.variable_named(word).is_some() || self.unsure_names.contains(word);
        let name = SimpleName { token: node, text: word.to_owned(), arguments: Vec::new() };
        node.text() == word
            && (wanted == Wanted::Types || !is_local)
            && matches!(self.code.lookup(self.scope, &name, wanted), Meaning::Missing)
    }

    pub(super) fn means_var(&self, ty: Node<'_>) -> bool {
        self.is_contextual_keyword(ty, "var", Wanted::Types)
    }

    pub(super) fn is_discard(&self, target: Node<'_>) -> bool {
        self.is_contextual_keyword(target, "_", Wanted::Anything)
    }

    fn simple<'t>(&mut self, node: Node<'t>) -> Bound<'t> {
        let (name, span) = (self.simple_name(node), node.span());
        let is_visible = !self.in_function && self.variable_named(&name.text).is_some();
        if self.unsure_names.contains(&name.text) && !is_visible {
            let what = format!("`{}`, which an unsupported construct declares", name.text);
            return Bound::Value(self.unsupported(what, span));
        }
        if let Some(id) = self.variable_named(&name.text).filter(|_| name.arguments.is_empty()) {
            self.refer(name.token, Referent::Variable(id));
            let variable = &self.body.variables[id.0];
            let constant = variable.constant.clone().map(ExpressionKind::Constant);
            let ty = variable.ty.clone();
            return Bound::Value(self.add(
                constant.unwrap_or(ExpressionKind::Variable(id)),
                ty,
                span,
            ));
        }
        match self.code.lookup(self.scope, &name, Wanted::Anything) {
            Meaning::Named(named) => self.named(&name, named),
            Meaning::Members(members) => self.member(name, members, Through::Nothing, span),
            Meaning::Missing => Bound::Named(Named::Type(Type::Unknown)),
        }
    }

    fn named<'t>(&mut self, name: &SimpleName<'_>, named: Named) -> Bound<'t> {
        self.refer(name.token, named.clone().into());
        Bound::Named(named)
    }

    fn member_access<'t>(&mut self, outer: Node<'t>, name: Node<'t>, span: Span) -> Bound<'t> {
        let (code, name) = (self.code, self.simple_name(name));
        let (through, ty) = match self.qualifier(outer, &name) {
            Ok(found) => found,
            Err(Named::Type(ty)) => (Through::Type, ty),
            Err(namespace) => {
                return self.named(&name, code.lookup_inside(self.scope, &namespace, &name));
            }
        };
        self.member_of(through, ty, name, span)
    }

    fn member_of<'t>(
        &mut self,
        through: Through,
        ty: Type,
        name: SimpleName<'t>,
        span: Span,
    ) -> Bound<'t> {
        let code = self.code;
        let access_type = match through {
            Through::Instance(_) => Some(&ty),
            _ => None,
        };
        let members =
            code.lookup_member(self.scope, &ty, name.key(), Wanted::Anything, access_type);
        match (through, code.nested_type(&members, &name)) {
            (_, Some(nested)) => self.named(&name, nested),
            (Through::Instance(array), _)
                if matches!(ty, Type::Array(_)) && name.text == "Length" =>
            {
                Bound::Value(self.add(ExpressionKind::ArrayLength(array), Type::INT, span))
            }
            (Through::Instance(value), _) if ty == Type::Unknown => {
                Bound::Value(self.give_up(&[value], |_| String::new(), span))
            }
            _ => self.member(name, members, through, span),
        }
    }

    /// What stands before the dot: a value with its type, or else a type or namespace.
    fn qualifier(
        &mut self,
        outer: Node<'_>,
        member: &SimpleName<'_>,
    ) -> Result<(Through, Type), Named> {
        let unknown = Named::Type(Type::Unknown);
        if outer.kind() == "base" {
            let this = self.this(outer.span()).ok_or(unknown)?;
            let base = self.code.base_chain(&self.type_of(this)).nth(1);
            return Ok((Through::Base(this), base.unwrap_or(Type::Unknown)));
        }
        let references = self.body.notes.references.len();
        let value = match self.name(outer) {
            Bound::Value(value) => value,
            Bound::Named(named) => return Err(named),
            Bound::Methods(_) | Bound::Missing(..) => return Err(unknown),
        };
        let ty = self.type_of(value);
        let takes_value = self.takes_value_over_type(outer, &ty, member);
        if takes_value == Some(true) {
            self.body.notes.written.push((outer.span(), value));
            return Ok((Through::Instance(value), ty));
        }
        self.body.notes.references.truncate(references);
        if takes_value.is_none() {
            return Err(unknown);
        }
        self.refer(outer, Referent::Type(ty.clone()));
        Err(Named::Type(ty))
    }

    /// In `Color.Red`, with a variable `Color` of type `Color`, the member decides what is meant.
    fn takes_value_over_type(
        &self,
        outer: Node<'_>,
        ty: &Type,
        member: &SimpleName<'_>,
    ) -> Option<bool> {
        if outer.kind() != "identifier" || matches!(ty, Type::Array(_)) {
            return Some(true);
        }
        let as_type = self.code.resolve_type(self.scope, outer);
        if as_type != *ty || *ty == Type::Unknown {
            // With both unknown, a capital suggests a type, and then no fact is safer than one.
            let may_be_type = *ty == Type::Unknown && outer.text().starts_with(char::is_uppercase);
            return (!may_be_type).then_some(true);
        }
        let members = self.code.lookup_member(self.scope, ty, member.key(), Wanted::Anything, None);
        let mut kinds = members.found.iter().map(|&(member, _)| !self.code.is_static(member));
        let first = kinds.next()?;
        kinds.all(|kind| kind == first).then_some(first)
    }

    fn member<'t>(
        &mut self,
        name: SimpleName<'t>,
        members: Members,
        through: Through,
        span: Span,
    ) -> Bound<'t> {
        let code = self.code;
        let Some((member, owner)) = members.found.first().cloned() else {
            return match through {
                Through::Instance(value) => Bound::Missing(name, members, value),
                _ => Bound::Named(Named::Type(Type::Unknown)),
            };
        };
        if let Member::Method(_) = member {
            return Bound::Methods(MethodGroup { name, members, through });
        }
        let receiver = self.receiver(through, owner.clone(), code.is_static(member), span);
        Bound::Value(match (member, receiver) {
            (Member::Field(field), Some(receiver)) => {
                self.refer(name.token, Referent::Field(field));
                self.field(receiver, field, span)
            }
            (Member::Property(property), Some(receiver)) => {
                self.refer(name.token, Referent::Property(property));
                let ty = code.member_type(&owner, &code[property].ty);
                self.add(ExpressionKind::Property { receiver, property }, ty, span)
            }
            _ => self.unsupported(format!("the member `{}`", name.text), span),
        })
    }

    /// `None` if the member cannot be reached this way.
    pub(super) fn receiver(
        &mut self,
        through: Through,
        owner: Type,
        is_static: bool,
        span: Span,
    ) -> Option<Receiver> {
        let instance = match (through, is_static) {
            (Through::Nothing | Through::Type, true) => None,
            (Through::Instance(value) | Through::Base(value), false) => Some(value),
            (Through::Nothing, false) => {
                let this = self.this(span)?;
                let owner = self.code.definition(&owner)?;
                self.code.derives_from(&self.type_of(this), owner)?.then_some(())?;
                Some(this)
            }
            _ => return None,
        };
        let is_exact = matches!(through, Through::Base(_))
            || instance
                .and_then(|value| self.code.definition(&self.body[value].ty))
                .is_some_and(|id| self.code[id].is_sealed);
        Some(Receiver { instance, owner, is_exact })
    }

    fn field(&mut self, receiver: Receiver, field: FieldId, span: Span) -> ExpressionId {
        let symbol = &self.code[field];
        let mut ty = self.code.member_type(&receiver.owner, &symbol.ty);
        let Some(constant) = &symbol.constant else {
            return self.add(ExpressionKind::Field { receiver, field }, ty, span);
        };
        if let Some(underlying) = self.code.enum_underlying(&ty).filter(|_| self.in_enum_member) {
            ty = Type::Integer(underlying);
        }
        match &constant.state {
            Evaluation::Done(Some(value)) => return self.constant(value.clone(), ty, span),
            Evaluation::Pending => self.awaited.push(field),
            _ => {}
        }
        self.unsupported(format!("the constant `{}`, whose value is unknown", symbol.name), span)
    }
}

impl From<Named> for Referent {
    fn from(named: Named) -> Self {
        match named {
            Named::Namespace(id) => Referent::Namespace(id),
            Named::Type(ty) => Referent::Type(ty),
        }
    }
}
