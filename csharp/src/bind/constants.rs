//! Evaluates `const` fields and enum members, which may refer to each other in any order.

use super::*;
use crate::symbols::{ConstantDefinition, Evaluation};

impl Compilation {
    /// Keeps its own stack, since a chain of constants can be as long as the project.
    pub(crate) fn evaluate_constants(&mut self) {
        let mut stack: Vec<FieldId> = (0..self.table.fields.len()).rev().map(FieldId).collect();
        while let Some(&field) = stack.last() {
            let definition = match &mut self.table[field].constant {
                Some(constant) if !matches!(constant.state, Evaluation::Done(_)) => {
                    constant.state = Evaluation::Started;
                    constant.definition
                }
                _ => {
                    stack.pop();
                    continue;
                }
            };
            match (self.evaluate(field, definition), &mut self.table[field].constant) {
                (Ok(value), Some(constant)) => constant.state = Evaluation::Done(value),
                (awaited, _) => stack.extend(awaited.err().into_iter().flatten()),
            }
        }
    }

    /// The value, or the constants that have to be evaluated first.
    fn evaluate(
        &self,
        field: FieldId,
        definition: ConstantDefinition,
    ) -> Result<Option<Constant>, Vec<FieldId>> {
        let symbol = &self[field];
        let underlying = self.enum_underlying(&self.own_type(symbol.owner));
        let syntax = match definition {
            ConstantDefinition::Expression(syntax) => self.node(syntax),
            ConstantDefinition::After(None) => return Ok(underlying.map(|_| Constant::Integer(0))),
            ConstantDefinition::After(Some(previous)) => {
                return match self[previous].constant.as_ref().map(|constant| &constant.state) {
                    Some(Evaluation::Pending) => Err(vec![previous]),
                    Some(Evaluation::Done(Some(Constant::Integer(value)))) => {
                        Ok(underlying.map(|ty| Constant::Integer(ty.wrap(value + 1))))
                    }
                    _ => Ok(None),
                };
            }
        };
        let (binder, value) = self.bind_constant(field, syntax);
        if binder.awaited.is_empty() {
            Ok(binder.constant_of(value).cloned())
        } else {
            Err(binder.awaited)
        }
    }

    pub(super) fn bind_constant(
        &self,
        field: FieldId,
        syntax: Node<'_>,
    ) -> (Binder<'_>, ExpressionId) {
        let symbol = &self[field];
        let underlying = self.enum_underlying(&self.own_type(symbol.owner));
        let mut binder = Binder::for_declaration(self, symbol.scope);
        binder.in_enum_member = underlying.is_some();
        let ty = underlying.map_or_else(|| symbol.ty.clone(), Type::Integer);
        let value = binder.converted(Some(syntax), &ty);
        (binder, value)
    }
}
