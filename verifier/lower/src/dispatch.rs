//! Virtual calls. Any class may be derived from elsewhere, so the model goes on only for an object
//! whose class is known.

use std::collections::BTreeMap;

use sharpgate_csharp::symbols::{self, Type, TypeKind};
use sharpgate_ir::*;

use crate::Lowerer;
use crate::builder::Builder;
use crate::calls::{Operand, Target};

/// A type with more classes than this is treated as if none were known.
const MAXIMUM_CLASSES: usize = 12;

impl Lowerer<'_> {
    /// The classes, of the source and the library, whose objects have this type.
    pub(crate) fn classes_of(&mut self, ty: &Type) -> Vec<Type> {
        let code = self.code;
        let heirs = self.heirs.get_or_insert_with(|| {
            let mut heirs: BTreeMap<symbols::TypeId, Vec<_>> = BTreeMap::new();
            for class in
                code.types().filter(|&id| code[id].kind == TypeKind::Class && !code[id].is_abstract)
            {
                for ancestor in code.supertypes(&code.own_type(class)) {
                    let definition = code.definition(&ancestor).into_iter();
                    definition.for_each(|id| {
                        heirs.entry(id).or_default().push((class, ancestor.clone()))
                    });
                }
            }
            heirs
        });
        let all = code
            .definition(ty)
            .and_then(|id| heirs.get(&id))
            .filter(|it| it.len() <= MAXIMUM_CLASSES);
        let instantiate = |(class, ancestor): &(symbols::TypeId, Type)| {
            let parameters = &code[*class].type_parameters;
            let argument = |parameter| {
                let position =
                    ancestor.arguments().iter().position(|it| *it == Type::Parameter(parameter));
                ty.arguments().get(position?).cloned()
            };
            let arguments: Vec<Type> =
                parameters.iter().copied().map(argument).collect::<Option<_>>()?;
            let class = code.construct(*class, arguments.clone());
            (ancestor.substitute(parameters, &arguments) == *ty
                && class.is_known()
                && (class == *ty || code.satisfies(&class, parameters, &arguments)))
            .then_some(class)
        };
        let mut classes: Vec<Type> = all.into_iter().flatten().filter_map(instantiate).collect();
        classes.sort_by_cached_key(|class| (class != ty, code.display(class)));
        classes
    }
}

impl Builder<'_, '_> {
    pub(crate) fn dispatch(
        &mut self,
        target: Target<'_>,
        operands: &[Operand],
        result: Option<Register>,
        span: Span,
    ) {
        let (code, owner) = (self.code, self.actual(&target.receiver.owner));
        let declared =
            target.receiver.instance.map_or(owner.clone(), |it| self.actual(&self.body[it].ty));
        let is_sealed = code.definition(&declared).is_some_and(|id| code[id].is_sealed);
        let end = self.new_block();
        let classes = if is_sealed { vec![declared] } else { self.lowerer.classes_of(&declared) };
        for class in classes {
            let Some((method, owner)) = code.implementation(&class, target.method, &owner) else {
                continue;
            };
            let next = self.new_block();
            if let (false, Operand::Value(object)) = (is_sealed, &operands[0]) {
                let test = Operation::IsKnownAs(*object, self.lowerer.intern_type(&class));
                let is_it = self.compute(Sort::Bool, test, span);
                self.jump_if(is_it, false, next, span);
            }
            self.initialize_for_call(method, span);
            self.enter_body((method, &owner), target.type_arguments, operands, result, span);
            self.end_block(Terminator::Jump(end), next, span);
        }
        let symbol = &code[target.method];
        let what = format!("a virtual call to `{}.{}`", code[symbol.owner].name, symbol.name);
        self.gap(GapKind::Unseen, what, span);
        self.enter(end, span);
    }
}
