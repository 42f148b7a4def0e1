//! Objects, arrays, strings and null.

use super::{Generator, Goal};
use crate::program::tree::{Binary, Expression, Kind, Role};
use crate::program::typing::record_type;
use crate::program::{Construct, Element, Type};

impl Generator<'_, '_> {
    /// A class, struct, array, string or `object` type that this case uses.
    pub(super) fn reference_type(&mut self) -> Option<Type> {
        use Construct::{Array, Class, Object, String, Struct};
        let kinds = [Class, Class, Struct, Array, Array, String, Object].into_iter();
        let enabled = self.enabled;
        let (kind, inner) = (
            self.choices.one_of(kinds.clone().filter(|&kind| enabled.contains(kind)))?,
            self.choices.one_of(kinds)?,
        );
        let mut plain = |kind| match kind {
            Class | Struct => self.record_type(),
            String => self.has(String).then_some(Type::String),
            Object => self.has(Object).then_some(Type::Object),
            _ => None,
        };
        if kind != Array {
            return plain(kind);
        }
        let element = plain(inner);
        let covariant = self.sometimes(Construct::CovariantStore, 50).then_some(Type::Object);
        covariant.or(element).unwrap_or_else(|| self.scalar_type()).as_element().map(Type::Array)
    }

    fn record_type(&mut self) -> Option<Type> {
        let id = self.choices.below(self.tree.records.len());
        record_type(&self.tree, id as u8).ok()
    }

    pub(super) fn reference_leaf(&mut self, goal: Goal) -> Expression {
        let ty = goal.ty;
        if ty.is_reference() && !goal.safe && self.sometimes(Construct::Null, 20) {
            return self.sure(Kind::Null);
        }
        if ty == Type::String && self.choices.percent(40) {
            return self.text();
        }
        // Any reference converts to `object`, and an array of references to `object[]`.
        let fits = |found: Type| match (found, ty) {
            (_, Type::Object) => found.is_reference(),
            (Type::Array(element), Type::Array(Element::Object)) => {
                Type::from(element).is_reference()
            }
            _ => found == ty,
        };
        if let Some(binding) = self.binding(|b| fits(b.local.ty) && (b.safe || !goal.safe)) {
            return self.read(binding.variable);
        }
        match self.this() {
            Some(this) if this.ty == ty && ty.is_reference() => this,
            _ if ty == Type::String => self.text(),
            _ if !goal.safe && !self.has(Construct::New) => self.sure(Kind::Default(ty)),
            _ => self.plain_creation(ty),
        }
    }

    pub(super) fn text(&mut self) -> Expression {
        let text = self.choices.pick(&["a", "", "ab", "b", "abc"]);
        self.sure(Kind::Text(text.to_owned()))
    }

    pub(super) fn plain_creation(&mut self, ty: Type) -> Expression {
        let Type::Array(element) = ty else { return self.sure(Kind::New(ty)) };
        let size = self.choices.between(2, 4) as i128;
        let size = self.sure(Kind::literal(Type::INT, size));
        self.sure(Kind::NewArray(element, Box::new(size)))
    }

    pub(super) fn creation(&mut self, goal: Goal) -> Option<Expression> {
        match goal.ty {
            Type::String => None,
            Type::Array(Element::Object) if self.sometimes(Construct::CovariantStore, 50) => {
                self.array(Element::String, goal)
            }
            Type::Array(element) => self.array(element, goal),
            Type::Class(id) | Type::Struct(id) if self.choices.percent(70) => {
                let constructor =
                    self.tree.methods.iter().position(|m| m.role == Role::Constructor(id));
                constructor
                    .and_then(|method| self.call_of(method, goal))
                    .or_else(|| self.node(Kind::New(goal.ty)))
            }
            ty => self.node(Kind::New(ty)),
        }
    }

    fn array(&mut self, element: Element, goal: Goal) -> Option<Expression> {
        if self.sometimes(Construct::ArrayInitializer, 65) {
            let count = self.choices.between(if goal.safe { 2 } else { 1 }, 3);
            let items = (0..count).map(|_| self.expression(goal.inner(element.into()))).collect();
            return self.node(Kind::ArrayOf(element, items));
        }
        let mut size = self.small_number(goal, 3)?;
        if !self.has(Construct::WideIndex) {
            size = self.coerce(size, Type::INT);
        }
        if goal.safe {
            let two = self.sure(Kind::literal(Type::INT, 2));
            size = self.node(Kind::binary(Binary::Add, size, two))?;
        }
        self.node(Kind::NewArray(element, Box::new(size)))
    }

    pub(super) fn boxing(&mut self, goal: Goal) -> Option<Expression> {
        if goal.ty != Type::Object {
            return None;
        }
        let ty = self.scalar_type();
        Some(self.loose(goal.inner(ty)))
    }

    pub(super) fn null_test(&mut self, as_pattern: bool, goal: Goal) -> Option<Expression> {
        let ty = self.binding(|b| b.local.ty.is_reference())?.local.ty;
        let (operand, is_null) = (self.exact(goal.inner(ty)), self.choices.percent(50));
        if as_pattern {
            self.node(Kind::IsNull(is_null, Box::new(operand)))
        } else {
            self.compare_with_null(is_null, operand)
        }
    }

    pub(super) fn compare_with_null(
        &mut self,
        is_null: bool,
        operand: Expression,
    ) -> Option<Expression> {
        let null = self.sure(Kind::Null);
        self.node(Kind::binary(
            if is_null { Binary::Equal } else { Binary::NotEqual },
            operand,
            null,
        ))
    }

    pub(super) fn same_object(&mut self, goal: Goal) -> Option<Expression> {
        let ty = self.binding(|b| matches!(b.local.ty, Type::Class(_) | Type::Array(_)))?.local.ty;
        self.equality(goal.inner(ty))
    }

    pub(super) fn same_text(&mut self, goal: Goal) -> Option<Expression> {
        self.binding(|b| b.local.ty == Type::String)?;
        self.equality(goal.inner(Type::String))
    }

    fn equality(&mut self, operands: Goal) -> Option<Expression> {
        let operator = self.choices.pick(&[Binary::Equal, Binary::NotEqual]);
        let (left, right) = (self.exact(operands), self.exact(operands));
        self.node(Kind::binary(operator, left, right))
    }

    pub(super) fn coalesce(&mut self, goal: Goal) -> Option<Expression> {
        let left = self.exact(goal.inner(goal.ty));
        let is_known = left.constant.is_some()
            || matches!(left.kind, Kind::New(_) | Kind::NewArray(..) | Kind::ArrayOf(..));
        // An array that is not null may still be too short to be safe.
        if is_known || goal.safe && matches!(goal.ty, Type::Array(_)) && !self.takes_risk(40) {
            return None;
        }
        let right = self.exact(Goal { safe: goal.safe, ..goal.inner(goal.ty) });
        self.node(Kind::binary(Binary::Coalesce, left, right))
    }

    pub(super) fn coalescing_assignment(&mut self, goal: Goal) -> Option<Expression> {
        let ty = match goal.ty {
            Type::Void => self.binding(|b| b.local.ty.is_reference() && !b.safe)?.local.ty,
            ty => ty,
        };
        let (target, _) = self.place(Goal { ty, ..goal })?;
        let value = self.exact(goal.inner(ty).safe());
        self.assign(Some(Binary::Coalesce), target, value)
    }

    /// One side is a literal, so that a string cannot double in every round of a loop.
    pub(super) fn concatenation(&mut self, goal: Goal) -> Option<Expression> {
        let text = matches!(goal.ty, Type::String | Type::Void).then(|| self.text())?;
        if goal.ty == Type::Void {
            let (target, _) = self.place(Goal::new(Type::String, goal.depth))?;
            return self.assign(Some(Binary::Add), target, text);
        }
        let other = self.exact(goal.inner(Type::String));
        let (left, right) = if self.choices.percent(50) { (text, other) } else { (other, text) };
        self.node(Kind::binary(Binary::Add, left, right))
    }
}
