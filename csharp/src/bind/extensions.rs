//! Calls to the source's extension methods.

use super::arguments::Argument;
use super::names::{Bound, MethodGroup, Through};
use super::*;
use crate::symbols::lookup::{Members, SimpleName};
use crate::symbols::{Extensions, Member, Passing};

impl Binder<'_> {
    /// What stands before an argument list. There, a member that is not found is no error yet.
    pub(super) fn callee<'t>(&mut self, function: Node<'t>) -> Bound<'t> {
        match self.name(function) {
            Bound::Missing(name, members, value) => {
                Bound::Methods(MethodGroup { name, members, through: Through::Instance(value) })
            }
            other => other,
        }
    }

    /// Whether no method of the receiver, seen or not, can take the call.
    pub(super) fn leaves_call_to_extensions(
        &self,
        members: &Members,
        name: &SimpleName<'_>,
        receiver: ExpressionId,
        arguments: &[Argument<'_>],
    ) -> bool {
        let (code, ty) = (self.code, &self.body[receiver].ty);
        let is_primitive = !matches!(ty, Type::Named(..) | Type::Parameter(_) | Type::Unknown)
            || code.grid_element(ty).is_some();
        let is_whole = members.unseen_from.is_none() && code.enum_underlying(ty).is_none();
        let has_listed_names = is_primitive || code.enum_underlying(ty).is_some();
        (is_whole || (has_listed_names && !Compilation::is_taken(&name.text)))
            && self.candidates(members, &name.arguments, arguments).is_some_and(|it| it.is_empty())
    }

    pub(super) fn extension_call(
        &mut self,
        name: &SimpleName<'_>,
        receiver: ExpressionId,
        written: &[Argument<'_>],
        span: Span,
    ) -> Result<ExpressionId, ExpressionId> {
        let code = self.code;
        // The receiver's conversion cannot use that it is a constant.
        let first = self.sequence(vec![receiver], self.body[receiver].span);
        let arguments = [&[Argument::plain(first)], written].concat();
        for Extensions { mut methods, may_be_more } in code.extensions(self.scope, &name.text) {
            let arity = name.arguments.len();
            methods.retain(|&id| arity == 0 || code[id].type_parameters.len() == arity);
            let is_plain =
                methods.iter().all(|&id| code[id].parameters[0].passing == Passing::Value);
            let found =
                methods.iter().map(|&id| (Member::Method(id), code.own_type(code[id].owner)));
            let members = Members { found: found.collect(), unseen_from: may_be_more.then_some(0) };
            let Some(mut candidates) =
                self.candidates(&members, &name.arguments, &arguments).filter(|_| is_plain)
            else {
                break;
            };
            let own = &self.body[receiver].ty;
            let is_numeric = |ty: &Type| matches!(ty, Type::Integer(_) | Type::Real(_));
            candidates.retain(|it| {
                it.slots[0].1 == *own || !is_numeric(&it.slots[0].1) || !is_numeric(own)
            });
            if candidates.is_empty() && !may_be_more {
                continue;
            }
            let Some(chosen) = self.choose_overload(candidates, &members, &arguments, false) else {
                break;
            };
            self.forget_conversions(&[receiver]);
            self.refer(name.token, Referent::Method(chosen.method));
            let receiver = Receiver { instance: None, owner: chosen.owner.clone(), is_exact: true };
            let call = self.finish_call(chosen, receiver, &arguments, true, span)?;
            return Ok(self.unwritten(call));
        }
        Err(self.unseen(format!("the unresolved name `{}`", name.text), span))
    }
}
