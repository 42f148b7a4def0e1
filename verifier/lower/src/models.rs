//! What the library's models are written in: the members of `Model`, and the siblings that stand
//! for a member whose signature cannot say enough.

use sharpgate_csharp::bind::{Call, ExpressionKind};
use sharpgate_csharp::symbols::{MODEL_NAMESPACE, MethodId, Type};
use sharpgate_ir::*;

use crate::builder::Builder;
use crate::calls::{Operand, registers};

impl Builder<'_, '_> {
    /// `None`, with nothing lowered, for any other call.
    pub(crate) fn modelled_call(
        &mut self,
        call: &Call,
        operands: &[Operand],
        ty: &Type,
        span: Span,
    ) -> Option<Register> {
        let (symbol, owner) = (&self.code[call.method], &self.code[self.code[call.method].owner]);
        (owner.is_library && symbol.body.is_none()).then_some(())?;
        if owner.full_name.starts_with(MODEL_NAMESPACE) {
            return Some(self.intrinsic(call, operands, ty, span));
        }
        let (sibling, type_arguments) = self.sibling_model(call)?;
        let result = self.temporary(self.sort_of(ty));
        let wanted = (*ty != Type::Void).then_some(result);
        self.enter_body((sibling, &call.receiver.owner), &type_arguments, operands, wanted, span);
        Some(result)
    }

    /// Where the member takes any `Array`, its sibling takes arrays of one element type.
    fn sibling_model(&self, call: &Call) -> Option<(MethodId, Vec<Type>)> {
        let (code, symbol) = (self.code, &self.code[call.method]);
        let mut arguments = call.arguments.clone();
        arguments.sort();
        let written = |id| match self.body[id].kind {
            ExpressionKind::Convert { operand, .. }
                if code.is_reference(&self.body[operand].ty) =>
            {
                self.body[operand].ty.clone()
            }
            _ => self.body[id].ty.clone(),
        };
        let types: Vec<Type> = arguments.iter().map(|argument| written(argument.1)).collect();
        let element = types
            .iter()
            .find_map(|ty| if let Type::Array(it) = ty { Some((**it).clone()) } else { None });
        code[symbol.owner].methods.iter().find_map(|&id| {
            let other = &code[id];
            (other.name.strip_suffix("Of")? == symbol.name).then_some(())?;
            let own: Vec<Type> =
                other.type_parameters.iter().map(|_| element.clone()).collect::<Option<_>>()?;
            let taken =
                other.parameters.iter().map(|it| it.ty.substitute(&other.type_parameters, &own));
            taken.eq(types.iter().cloned()).then_some((id, own))
        })
    }

    fn intrinsic(&mut self, call: &Call, operands: &[Operand], ty: &Type, span: Span) -> Register {
        let (values, sort) = (registers(operands), self.sort_of(ty));
        let subject = call.type_arguments.first().map_or(Type::Void, |it| self.actual(it));
        let is_scalar = subject == Type::Bool || self.code.integer_of(&subject).is_some();
        let is_wide = matches!(subject, Type::Integer(it) if it.bits() >= 32);
        match (self.code[call.method].name.as_str(), &values[..]) {
            ("Assume", &[fact]) => self.emit(Instruction::Assume(fact), span),
            ("Check", &[condition]) => {
                let class = self.lowerer.intern_type(&subject);
                self.raise_if(condition, false, class, span);
            }
            ("MayAllocate", []) => self.may_allocate("a collection that grows", None, span),
            ("Any", []) => return self.any_value(sort, span),
            ("AnyText", &[length]) => return self.any_text(length, span),
            ("Load", &[array, index]) => {
                return self.compute(sort, Operation::LoadElement { array, index }, span);
            }
            ("Store", &[array, index, value]) => {
                self.emit(Instruction::StoreElement { array, index, value }, span)
            }
            ("RequireKey", []) if is_scalar || subject == Type::String => {}
            ("RequireInvariant", []) if !self.may_be_covariant(&subject) => {}
            ("IsSame", &[first, second]) if is_scalar => {
                return self.compare(Comparison::Equal, first, second, span);
            }
            ("IsLess", &[first, second]) if is_wide => {
                return self.compare(Comparison::Less, first, second, span);
            }
            ("IsSame", _) if subject == Type::String => {
                let mut siblings = self.code[self.code[call.method].owner].methods.iter().copied();
                let method = siblings
                    .find(|&id| self.code[id].name == "IsSameText")
                    .expect("the library has it");
                let result = self.temporary(sort);
                self.enter_body((method, &call.receiver.owner), &[], operands, Some(result), span);
                return result;
            }
            ("Unmodelled", []) => {
                self.gap(GapKind::Unseen, "a comparer, or another state of a library type", span)
            }
            _ => {
                let what = format!("the library's use of `{}`", self.code.display(&subject));
                self.gap(GapKind::Unseen, what, span);
            }
        }
        self.temporary(sort)
    }

    /// A string of that length, which need not be new.
    fn any_text(&mut self, length: Register, span: Span) -> Register {
        let limit = self.integer(Integer::Int, MAXIMUM_STRING_LENGTH + 1, span);
        let is_possible = self.compare(Comparison::Less, length, limit, span);
        self.emit(Instruction::Assume(is_possible), span);
        let text = self.new_text([Effect::Allocates].into(), span);
        let own = self.compute(Sort::Integer(Integer::Int), Operation::Bound(text), span);
        let has_it = self.compare(Comparison::Equal, own, length, span);
        self.emit(Instruction::Assume(has_it), span);
        text
    }

    pub(crate) fn new_text(
        &mut self,
        effects: std::collections::BTreeSet<Effect>,
        span: Span,
    ) -> Register {
        let (text, what) = (self.temporary(Sort::Reference), "making a string".to_owned());
        let behaviour =
            Behaviour { what, effects, result_is_not_null: true, ..Behaviour::default() };
        self.external(behaviour, Some(text), None, span);
        text
    }
}
