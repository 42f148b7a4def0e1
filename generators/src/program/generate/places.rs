//! Variables, fields and array elements, read and written.

use super::expressions::suits;
use super::{Generator, Goal};
use crate::program::tree::{Binary, Expression, Kind, Step};
use crate::program::{Construct, Element, Integer, Type};

impl Generator<'_, '_> {
    /// Something assignable, and whether it must be kept safe.
    pub(super) fn place(&mut self, goal: Goal) -> Option<(Expression, bool)> {
        let found = match self.choices.below(8) {
            0 | 1 if self.has(Construct::StaticWrite) && !goal.safe => {
                self.static_field(goal.ty, true)
            }
            2..=4 if self.has(Construct::FieldWrite) => self.field(goal),
            5 | 6 if self.has(Construct::ElementWrite) => self.writable_element(goal),
            _ => None,
        };
        if let Some(found) = found {
            return Some((found, false));
        }
        let binding = self.binding(|b| {
            b.local.writable && suits(b.local.ty, goal.ty) && (b.safe || !goal.safe)
        })?;
        Some((self.sure(Kind::Variable(binding.variable)), binding.safe))
    }

    fn writable_element(&mut self, goal: Goal) -> Option<Expression> {
        let element = self.element(goal)?;
        (self.has(Construct::CovariantStore) || !self.tree.is_unsealed(element.ty))
            .then_some(element)
    }

    pub(super) fn field_write(&mut self, goal: Goal) -> Option<Expression> {
        let target = self.field(goal)?;
        self.write(target, goal)
    }

    pub(super) fn element_write(&mut self, goal: Goal) -> Option<Expression> {
        let target = self.writable_element(goal)?;
        self.write(target, goal)
    }

    fn write(&mut self, target: Expression, goal: Goal) -> Option<Expression> {
        let value = self.expression(goal.inner(target.ty));
        self.assign(None, target, value)
    }

    /// Types an assignment, whose target then holds a value that is yet to be used.
    fn store(&mut self, kind: Kind) -> Option<Expression> {
        if let Kind::Assign(_, target, _) | Kind::Step(_, target) = &kind
            && let Kind::Variable(variable) = target.kind
        {
            self.set_unread(variable, true);
        }
        self.node(kind)
    }

    pub(super) fn assign(
        &mut self,
        operator: Option<Binary>,
        target: Expression,
        value: Expression,
    ) -> Option<Expression> {
        self.store(Kind::Assign(operator, Box::new(target), Box::new(value)))
    }

    pub(super) fn assignment(&mut self, goal: Goal) -> Option<Expression> {
        let (target, safe) = self.place(goal)?;
        let value = self.expression(Goal { safe, ..goal.inner(target.ty) });
        let is_unread = |variable| self.bindings.iter().any(|b| b.variable == variable && b.unread);
        // Overwriting a value that nothing has read would make all that computed it dead.
        let wasteful =
            target.ty.is_scalar() && matches!(target.kind, Kind::Variable(v) if is_unread(v));
        let keeps = wasteful && (self.nesting.depth == 0 || self.choices.percent(70));
        self.assign(keeps.then_some(Binary::Xor), target, value)
    }

    pub(super) fn compound(&mut self, operator: Binary, goal: Goal) -> Option<Expression> {
        let wanted = if goal.ty == Type::Void { self.scalar_type() } else { goal.ty };
        let (target, _) = self.place(Goal::new(wanted, goal.depth))?;
        let value = match target.ty {
            Type::Integer(_) => {
                self.afford(operator, target.ty)?;
                let value = self.right_operand(operator, &target, goal)?;
                if operator.is_shift() { value } else { self.coerce(value, target.ty) }
            }
            _ if operator.is_bitwise() => self.expression(goal.inner(target.ty)),
            Type::Enum(_, underlying) if matches!(operator, Binary::Add | Binary::Subtract) => {
                self.expression(goal.inner(Type::Integer(underlying)))
            }
            _ => return None,
        };
        self.assign(Some(operator), target, value)
    }

    pub(super) fn step(&mut self, prefix: bool, goal: Goal) -> Option<Expression> {
        let wanted = if goal.ty == Type::Void { Type::INT } else { goal.ty };
        let (target, _) = self.place(Goal::new(wanted, goal.depth))?;
        let steps = if prefix {
            [Step::PreIncrement, Step::PreDecrement]
        } else {
            [Step::PostIncrement, Step::PostDecrement]
        };
        let step = self.choices.pick(&steps);
        self.store(Kind::Step(step, Box::new(target)))
    }

    pub(super) fn field_read(&mut self, goal: Goal) -> Option<Expression> {
        let field = self.field(goal)?;
        self.guard_receiver(field, goal)
    }

    pub(super) fn element_read(&mut self, goal: Goal) -> Option<Expression> {
        let element = self.element(goal)?;
        self.guard_receiver(element, goal)
    }

    pub(super) fn length(&mut self, goal: Goal) -> Option<Expression> {
        let binding = self.binding(|b| matches!(b.local.ty, Type::Array(_) | Type::String))?;
        let receiver = self.receiver(binding.local.ty, goal)?;
        let length = self.node(Kind::Length(Box::new(receiver)))?;
        self.guard_receiver(length, goal)
    }

    /// Sometimes turns `v.F` into `v == null ? other : v.F`.
    fn guard_receiver(&mut self, access: Expression, goal: Goal) -> Option<Expression> {
        let (Kind::Field(receiver, _) | Kind::Element(receiver, _) | Kind::Length(receiver)) =
            &access.kind
        else {
            return Some(access);
        };
        let nullable = matches!(receiver.kind, Kind::Variable(v) if self.bindings.iter().any(|b| b.variable == v && !b.safe));
        if !(nullable && receiver.ty.is_reference() && goal.depth > 0 && self.choices.percent(60)) {
            return Some(access);
        }
        self.risks += usize::from(!self.nesting.in_try);
        let test = self.compare_with_null(true, (**receiver).clone())?;
        let other = self.exact(Goal::new(access.ty, 0));
        self.node(Kind::Conditional(Box::new(test), Box::new(other), Box::new(access)))
    }

    fn field(&mut self, goal: Goal) -> Option<Expression> {
        if goal.safe || self.tree.records.is_empty() {
            return None;
        }
        let this = if self.choices.percent(70) { self.this() } else { None };
        let ty = match &this {
            Some(this) => this.ty,
            None => {
                self.binding(|b| holder(b.local.ty).is_some()).and_then(|b| holder(b.local.ty))?
            }
        };
        let fields = self.tree.records[ty.record()?].fields.iter().enumerate();
        let (index, _) =
            self.choices.one_of(fields.filter(|(_, field)| suits(field.ty, goal.ty)))?;
        let receiver = this.or_else(|| self.receiver(ty, goal))?;
        self.node(Kind::Field(Box::new(receiver), index))
    }

    fn element(&mut self, goal: Goal) -> Option<Expression> {
        let fits = |ty| matches!(ty, Type::Array(element) if suits(element.into(), goal.ty));
        let binding = self.binding(|b| fits(b.local.ty) && !goal.safe)?;
        let array = self.receiver(binding.local.ty, goal)?;
        let index = self.index(goal)?;
        self.node(Kind::Element(Box::new(array), Box::new(index)))
    }

    /// Safe arrays have the elements 0 and 1.
    fn index(&mut self, goal: Goal) -> Option<Expression> {
        if goal.depth == 0 || self.choices.percent(40) {
            let index = self.choices.below(2) as i128;
            return self.node(Kind::literal(Type::INT, index));
        }
        let index = self.small_number(goal, 1)?;
        let narrows = index.ty == Type::Integer(Integer::ULong) && !self.has(Construct::WideIndex);
        Some(if narrows { self.cast(index, Type::Integer(Integer::Long)) } else { index })
    }

    /// From 0 to `mask`, unless it takes a risk. Then it may be a little more, or anything at all.
    pub(super) fn small_number(&mut self, goal: Goal, mask: i128) -> Option<Expression> {
        let ty = self.integer_type();
        let number = self.exact(goal.inner(ty));
        let (operator, bound) = if self.takes_risk(50) {
            match self.choices.below(4) {
                0 if mask == 1 => return Some(number),
                1 => (Binary::Remainder, 4),
                _ => (Binary::And, 3),
            }
        } else {
            (Binary::And, mask)
        };
        let bound = self.sure(Kind::literal(Type::INT, bound));
        self.node(Kind::binary(operator, number, bound))
    }

    /// A value to take a field, an element or a length from. It is null only by taking a risk.
    pub(super) fn receiver(&mut self, ty: Type, goal: Goal) -> Option<Expression> {
        let variable = self.binding(|b| b.local.ty == ty);
        match variable {
            Some(b) if !ty.is_reference() => Some(self.read(b.variable)),
            Some(b)
                if if b.safe {
                    goal.depth == 0 || self.choices.percent(75)
                } else {
                    self.takes_risk(60)
                } =>
            {
                Some(self.read(b.variable))
            }
            _ if goal.depth == 0 => None,
            _ if !ty.is_reference() => self.element(goal.inner(ty)),
            _ => Some(self.exact(goal.inner(ty).safe())),
        }
    }
}

/// The class or struct whose fields a variable of this type leads to.
fn holder(ty: Type) -> Option<Type> {
    match ty {
        Type::Class(_) | Type::Struct(_) => Some(ty),
        Type::Array(element @ (Element::Class(_) | Element::Struct(_))) => Some(element.into()),
        _ => None,
    }
}
