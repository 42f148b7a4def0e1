//! What one instruction does to a state. One that is not modelled projects its destination.

use sharpgate_ir::{
    Arithmetic, Comparison, Function, Instruction, Integer, Operation, Register, Sort, scalar,
};

use crate::linear::{Linear, Variable};
use crate::state::{Condition, State};

const LONGEST_FORM: usize = 4;

/// The result before any wrapping, if it is linear.
pub(crate) fn exact(operator: Arithmetic, left: &Linear, right: &Linear) -> Option<Linear> {
    let form = match (operator, left.as_constant(), right.as_constant()) {
        (Arithmetic::Add, ..) => left.combine(1, right, 1),
        (Arithmetic::Subtract, ..) => left.minus(right),
        (Arithmetic::Multiply, Some(factor), _) => right.times(factor),
        (Arithmetic::Multiply, _, Some(factor)) => left.times(factor),
        (Arithmetic::ShiftLeft, _, Some(count @ 0..64)) => left.times(1 << count),
        _ => None,
    };
    form.filter(|form| form.terms.len() <= LONGEST_FORM)
}

pub(crate) struct Transfer<'a> {
    pub function: &'a Function,
    pub state: &'a mut State,
}

impl Transfer<'_> {
    pub(crate) fn execute(&mut self, instruction: &Instruction) {
        let Some(destination) = instruction.destination() else { return };
        let Some(register) = Variable::of(self.function, destination) else { return };
        let (mut form, mut condition) = (None, None);
        if let Instruction::Assign(_, operation) = instruction {
            match self.function.sort(destination) {
                Sort::Integer(ty) => form = self.integer(operation, ty),
                Sort::Bool => condition = self.condition(operation),
                _ => form = self.length(operation),
            }
        }
        self.state.project(register);
        self.state.forms.extend(form.map(|form| (register, form)));
        self.state.conditions.extend(condition.map(|condition| (register, condition)));
    }

    /// For an integer addition or subtraction, whether it is proven not to wrap.
    pub(crate) fn adds_without_wrap(&mut self, instruction: &Instruction) -> Option<bool> {
        use Arithmetic::{Add, Subtract};
        let &Instruction::Assign(
            _,
            Operation::Arithmetic(operator @ (Add | Subtract), left, right),
        ) = instruction
        else {
            return None;
        };
        let ((left, ty), (right, _)) = (self.number(left)?, self.number(right)?);
        let sum = left.combine(1, &right, if operator == Add { 1 } else { -1 });
        let values = &self.state.values;
        Some(
            sum.is_some_and(|it| {
                ty.contains(values.minimum(&it)) && ty.contains(values.maximum(&it))
            }),
        )
    }

    fn number(&mut self, register: Register) -> Option<(Linear, Integer)> {
        let Sort::Integer(ty) = self.function.sort(register) else { return None };
        Some((self.state.read(Variable::of(self.function, register)?), ty))
    }

    fn length_of(&mut self, register: Register) -> Option<Linear> {
        let variable = Variable::of(self.function, register)?;
        matches!(variable, Variable::Length(_)).then(|| self.state.read(variable))
    }

    fn length(&mut self, operation: &Operation) -> Option<Linear> {
        match *operation {
            Operation::Copy(source) => self.length_of(source),
            Operation::New { length: Some(length), .. } => Some(self.number(length)?.0),
            _ => None,
        }
    }

    fn integer(&mut self, operation: &Operation, ty: Integer) -> Option<Linear> {
        let exact = match *operation {
            Operation::Integer(value) => return ty.contains(value).then(|| value.into()),
            Operation::Default => return Some(0.into()),
            Operation::Length(object) | Operation::Bound(object) => return self.length_of(object),
            Operation::Copy(source) | Operation::Convert(source) => match self.number(source)? {
                (form, from) if from == ty => return Some(form),
                (form, _) => form,
            },
            Operation::Not(source) => self.number(source)?.0.negated().offset(-1),
            Operation::Arithmetic(operator, left, right) => {
                let (left, right) = (self.number(left)?.0, self.number(right)?.0);
                if let Some((left, right)) = left.as_constant().zip(right.as_constant()) {
                    return scalar::apply(operator, ty, left, right).map(Linear::from);
                }
                let Some(exact) = exact(operator, &left, &right) else {
                    return self.estimate(operator, ty, &left, &right);
                };
                exact
            }
            _ => return None,
        };
        Some(self.state.wrapped(&exact, ty))
    }

    /// A new value, with what is known of a result that is not linear.
    fn estimate(
        &mut self,
        operator: Arithmetic,
        ty: Integer,
        left: &Linear,
        right: &Linear,
    ) -> Option<Linear> {
        use Arithmetic::*;
        let values = &self.state.values;
        let [(least, most), (least_right, most_right)] = [left, right].map(|form| {
            let ends = [values.minimum(form), values.maximum(form)];
            let [least, most] = ends.map(|end| end.clamp(-(1 << 64), 1 << 64));
            (least, most)
        });
        // With the forms that the result is at most.
        let (low, high, ceilings) = match (operator, right.as_constant()) {
            (Add, _) => (least + least_right, most + most_right, vec![]),
            (Subtract, _) => (least - most_right, most - least_right, vec![]),
            (Multiply, _) => {
                let corners =
                    [least, most].map(|a| [least_right, most_right].map(|b| a.checked_mul(b)));
                let corners: Vec<i128> = corners.into_iter().flatten().collect::<Option<_>>()?;
                (*corners.iter().min()?, *corners.iter().max()?, vec![])
            }
            (Divide, Some(divisor @ 1..)) => {
                return Some(self.quotient(
                    ty,
                    left,
                    divisor,
                    [least / divisor, most / divisor],
                    least < 0,
                ));
            }
            (ShiftRight, Some(count @ 0..64)) => {
                return Some(self.quotient(
                    ty,
                    left,
                    1 << count,
                    [least >> count, most >> count],
                    false,
                ));
            }
            (Divide | ShiftRight, _) if least >= 0 && least_right >= 0 => {
                (0, most, vec![left.clone()])
            }
            (Remainder, _) if least >= 0 && least_right >= 0 => {
                (0, most, vec![left.clone(), right.clone().offset(-1)])
            }
            (Remainder, _) if least >= 0 => (0, most, vec![left.clone()]),
            (Remainder, _) if least_right >= 0 => {
                (1 - most_right, most.max(0), vec![right.clone().offset(-1)])
            }
            (And, _) if least >= 0 || least_right >= 0 => {
                let masks =
                    [(left, least), (right, least_right)].into_iter().filter(|it| it.1 >= 0);
                (0, ty.maximum(), masks.map(|mask| mask.0.clone()).collect())
            }
            (Or | Xor, _) if least >= 0 && least_right >= 0 => {
                (0, (most + most_right).min(ty.maximum()), vec![])
            }
            _ => return None,
        };
        (ty.contains(low) && ty.contains(high)).then_some(())?;
        let result = self.state.fresh_within(ty, low, high);
        let excesses = ceilings.iter().filter_map(|ceiling| result.minus(ceiling));
        excesses.for_each(|excess| self.state.values.assume(excess));
        Some(result)
    }

    fn quotient(
        &mut self,
        ty: Integer,
        dividend: &Linear,
        divisor: i128,
        [least, most]: [i128; 2],
        may_round_up: bool,
    ) -> Linear {
        let quotient = self.state.fresh_within(ty, least, most);
        if let Some(rest) = dividend.combine(1, &quotient, -divisor) {
            let least_rest = if may_round_up { 1 - divisor } else { 0 };
            self.state.values.assume(rest.negated().offset(least_rest));
            self.state.values.assume(rest.offset(1 - divisor));
        }
        quotient
    }

    fn truth(&self, register: Register) -> Condition {
        let known =
            Variable::of(self.function, register).and_then(|it| self.state.conditions.get(&it));
        known.cloned().unwrap_or(Condition::Unknown)
    }

    fn condition(&mut self, operation: &Operation) -> Option<Condition> {
        let fits = |form: Linear, ty: Integer| {
            let is_high_enough = Condition::AtMostZero(form.negated().offset(ty.minimum()));
            is_high_enough.and(Condition::AtMostZero(form.offset(-ty.maximum())))
        };
        Some(match *operation {
            Operation::Bool(truth) => Condition::known(truth),
            Operation::Copy(source) => self.truth(source),
            Operation::Not(source) => self.truth(source).negated(),
            Operation::Arithmetic(Arithmetic::And, left, right) => {
                self.truth(left).and(self.truth(right))
            }
            Operation::Arithmetic(Arithmetic::Or, left, right) => {
                self.truth(left).negated().and(self.truth(right).negated()).negated()
            }
            Operation::Compare(Comparison::Equal, left, right) => {
                Condition::Zero(self.number(left)?.0.minus(&self.number(right)?.0)?)
            }
            Operation::Compare(Comparison::Less, left, right) => {
                Condition::AtMostZero(self.number(left)?.0.minus(&self.number(right)?.0)?.offset(1))
            }
            Operation::Fits(source, ty) => fits(self.number(source)?.0, ty),
            Operation::Overflows(operator, left, right) if operator != Arithmetic::ShiftLeft => {
                let ((left, ty), (right, _)) = (self.number(left)?, self.number(right)?);
                if matches!(operator, Arithmetic::Divide | Arithmetic::Remainder) {
                    let is_least = Condition::Zero(left.offset(-ty.minimum()));
                    return Some(Condition::Zero(right.offset(1)).and(is_least));
                }
                fits(exact(operator, &left, &right)?, ty).negated()
            }
            _ => return None,
        })
    }
}
