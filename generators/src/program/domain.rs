//! The inputs that a program's entry may admit, as read from its preconditions.
//!
//! The reading errs on the wide side: a clause of an unknown shape narrows nothing. Whoever runs
//! the inputs still evaluates the preconditions, and skips the inputs that they reject.

use std::collections::BTreeMap;

use arbitrary::Unstructured;

use super::generate::Choices;
use super::tree::{Binary, Constraint, Expression, Kind, Unary, Variable};
use super::{Construct, Input, Program, Type, Value};

/// Arrays and strings are built up to this length.
const LONGEST: i128 = 4;

/// One independent part of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    /// A scalar's value. For a reference, 0 is null and 1 is not.
    Parameter(Variable),
    Static(usize),
    Field(Variable, usize),
    Length(Variable),
    Element(Variable, i128),
}

/// A union of closed intervals.
type Values = Vec<(i128, i128)>;

type Bounds = BTreeMap<Slot, Values>;

/// The inputs of one program.
pub struct Domain<'a> {
    program: &'a Program,
    bounds: Bounds,
}

/// Makes the choices that an input is built from.
trait Picker {
    fn among(&mut self, count: u128) -> u128;
    fn scalar(&mut self, _ty: Type, values: &Values) -> i128 {
        nth(values, self.among(count(values)))
    }
    /// Some inputs cannot be built, so the ones that can are not all there are.
    fn omit(&mut self) {}
}

impl<'a> Domain<'a> {
    pub fn of(program: &'a Program) -> Self {
        let entry = program.entry();
        let of_attributes = entry.parameters.iter().filter_map(|parameter| {
            let values = match parameter.constraint.as_ref()? {
                Constraint::NotNull | Constraint::Positive => (1, i128::MAX),
                Constraint::InRange(limits) => (limits[0].value, limits[1].value),
            };
            Some(Bounds::from([(Slot::Parameter(parameter.variable), vec![values])]))
        });
        let bounds = entry
            .contract
            .requires
            .iter()
            .map(implied)
            .chain(of_attributes)
            .fold(Bounds::new(), both);
        Self { program, bounds }
    }

    /// Every input, if there are at most `limit` and all of them can be built.
    pub fn enumerate(&self, limit: usize) -> Option<Vec<Input>> {
        let mut odometer = Odometer { limit: limit as u128, ..Odometer::default() };
        let mut inputs = Vec::new();
        loop {
            inputs.push(self.build(&mut odometer));
            if odometer.incomplete || inputs.len() > limit {
                return None;
            }
            if !odometer.advance() {
                return Some(inputs);
            }
        }
    }

    /// One input, with boundary values favoured.
    pub fn sample(&self, data: &mut Unstructured) -> Input {
        self.build(&mut Choices::new(data))
    }

    fn build(&self, picker: &mut impl Picker) -> Input {
        let mut input = Input::default();
        let parameters = &self.program.entry().parameters;
        for (position, parameter) in parameters.iter().enumerate() {
            let (variable, ty) = (parameter.variable, parameter.ty);
            let value = if ty.is_scalar() {
                self.leaf(picker, Slot::Parameter(variable), ty)
            } else if ty.is_reference()
                && self.pick(picker, Slot::Parameter(variable), Type::Bool) == 0
            {
                Value::Null
            } else {
                // Nothing can tell whether an `object` or a string is shared.
                let shareable = parameters[..position].iter().filter(|earlier| {
                    ty.is_reference()
                        && earlier.ty == ty
                        && matches!(
                            input.arguments[&earlier.variable],
                            Value::Record(_) | Value::Array(_)
                        )
                });
                let shareable: Vec<_> = shareable.map(|earlier| earlier.variable).collect();
                match shareable.get(picker.among(shareable.len() as u128 + 1) as usize) {
                    Some(&earlier) => Value::Alias(earlier),
                    None => self.fresh(picker, variable, ty),
                }
            };
            input.arguments.insert(variable, value);
        }
        for (id, ty) in self.program.mutable_statics() {
            input.statics.insert(id, self.pick(picker, Slot::Static(id), ty));
        }
        input
    }

    fn fresh(&self, picker: &mut impl Picker, variable: Variable, ty: Type) -> Value {
        if let Some(record) = ty.record() {
            let fields = self.program.fields(record);
            return Value::Record(
                fields
                    .map(|(index, ty)| (index, self.leaf(picker, Slot::Field(variable, index), ty)))
                    .collect(),
            );
        }
        if ty == Type::Object {
            return Value::Object;
        }
        let lengths = self.values(Slot::Length(variable), (0, i32::MAX.into()));
        let short = intersect(&lengths, &[(0, LONGEST)]);
        if short != lengths {
            picker.omit();
        }
        let length = nth(&short, picker.among(count(&short)));
        if let Type::Array(element) = ty {
            let items = (0..length)
                .map(|index| self.leaf(picker, Slot::Element(variable, index), element.into()));
            return Value::Array(items.collect());
        }
        let usage = &self.program.usage;
        if length > 0 && (usage.executable | usage.in_contracts).contains(Construct::StringEquality)
        {
            picker.omit();
        }
        Value::String("abcd"[..length as usize].to_owned())
    }

    /// A scalar, or a value inside an argument. A reference there is always built as null.
    fn leaf(&self, picker: &mut impl Picker, slot: Slot, ty: Type) -> Value {
        if ty.is_scalar() {
            return Value::Scalar(self.pick(picker, slot, ty));
        }
        if !ty.is_reference() || self.values(slot, (0, 1)) != [(0, 0)] {
            picker.omit();
        }
        if ty.is_reference() { Value::Null } else { Value::Record(BTreeMap::new()) }
    }

    fn pick(&self, picker: &mut impl Picker, slot: Slot, ty: Type) -> i128 {
        picker.scalar(ty, &self.values(slot, ty.range().unwrap_or_default()))
    }

    fn values(&self, slot: Slot, all: (i128, i128)) -> Values {
        self.bounds.get(&slot).map_or_else(|| vec![all], |bound| intersect(bound, &[all]))
    }
}

/// Counts through every sequence of picks, where later picks may depend on earlier ones.
#[derive(Default)]
struct Odometer {
    /// Each pick of the current input, and how many alternatives it has.
    digits: Vec<(u128, u128)>,
    position: usize,
    limit: u128,
    incomplete: bool,
}

impl Odometer {
    fn advance(&mut self) -> bool {
        self.position = 0;
        while let Some((digit, count)) = self.digits.pop() {
            if digit + 1 < count {
                self.digits.push((digit + 1, count));
                return true;
            }
        }
        false
    }
}

impl Picker for Odometer {
    fn among(&mut self, count: u128) -> u128 {
        self.incomplete |= count > self.limit;
        if self.position == self.digits.len() {
            self.digits.push((0, count));
        }
        self.position += 1;
        self.digits[self.position - 1].0
    }

    fn omit(&mut self) {
        self.incomplete = true;
    }
}

impl Picker for Choices<'_, '_> {
    fn among(&mut self, count: u128) -> u128 {
        self.below(count.min(1 << 16) as usize) as u128
    }

    fn scalar(&mut self, ty: Type, values: &Values) -> i128 {
        let value = self.value(ty);
        if values.iter().any(|&(low, high)| low <= value && value <= high) {
            return value;
        }
        nth(values, self.among(count(values)))
    }
}

fn count(values: &Values) -> u128 {
    values.iter().map(|(low, high)| high.abs_diff(*low) + 1).sum()
}

/// With no values to choose from, any will do: the preconditions reject it.
fn nth(values: &Values, mut position: u128) -> i128 {
    for &(low, high) in values {
        match position.checked_sub(high.abs_diff(low) + 1) {
            Some(rest) => position = rest,
            None => return low + position as i128,
        }
    }
    0
}

fn intersect(first: &[(i128, i128)], second: &[(i128, i128)]) -> Values {
    let pairs = first.iter().flat_map(|a| second.iter().map(|b| (a.0.max(b.0), a.1.min(b.1))));
    pairs.filter(|(low, high)| low <= high).collect()
}

fn both(mut first: Bounds, second: Bounds) -> Bounds {
    for (slot, values) in second {
        first.entry(slot).and_modify(|known| *known = intersect(known, &values)).or_insert(values);
    }
    first
}

/// What must hold of each slot that exists, when `clause` is true.
fn implied(clause: &Expression) -> Bounds {
    let single = |subject, values| slot(subject).map(|slot| (slot, values)).into_iter().collect();
    match &clause.kind {
        Kind::Binary(Binary::AndAlso, left, right) => both(implied(left), implied(right)),
        Kind::Binary(Binary::OrElse, left, right) => {
            let (first, mut second) = (implied(left), implied(right));
            second.retain(|slot, values| match first.get(slot) {
                Some(more) => {
                    values.extend(more);
                    values.sort_unstable();
                    values.dedup();
                    true
                }
                None => rules_out(&first, *slot),
            });
            second
        }
        Kind::Binary(operator, subject, bound) => {
            let values = match (operator, bound.constant) {
                _ if bound.ty.is_reference() && bound.ty != Type::Null => return Bounds::new(),
                (Binary::NotEqual, _) if bound.ty == Type::Null => (1, 1),
                (Binary::Equal, Some(value)) => (value, value),
                (Binary::Less, Some(value)) => (i128::MIN, value - 1),
                (Binary::LessOrEqual, Some(value)) => (i128::MIN, value),
                (Binary::Greater, Some(value)) => (value + 1, i128::MAX),
                (Binary::GreaterOrEqual, Some(value)) => (value, i128::MAX),
                _ => return Bounds::new(),
            };
            single(subject, vec![values])
        }
        Kind::Unary(Unary::Not, subject) => single(subject, vec![(0, 0)]),
        _ => single(clause, vec![(1, 1)]),
    }
}

/// Whether an input within `bounds` lacks this slot, as its array is too short or its owner null.
fn rules_out(bounds: &Bounds, slot: Slot) -> bool {
    let at_most =
        |slot, most| bounds.get(&slot).is_some_and(|values| values.iter().all(|v| v.1 <= most));
    match slot {
        Slot::Parameter(_) | Slot::Static(_) => false,
        Slot::Field(owner, _) | Slot::Length(owner) => at_most(Slot::Parameter(owner), 0),
        Slot::Element(owner, index) => {
            at_most(Slot::Parameter(owner), 0) || at_most(Slot::Length(owner), index)
        }
    }
}

fn slot(subject: &Expression) -> Option<Slot> {
    let owner = |receiver: &Expression| match receiver.kind {
        Kind::Variable(variable) => Some(variable),
        _ => None,
    };
    Some(match &subject.kind {
        Kind::Variable(variable) => Slot::Parameter(*variable),
        Kind::Static(id) => Slot::Static(*id),
        Kind::Field(receiver, index) => Slot::Field(owner(receiver)?, *index),
        Kind::Length(receiver) => Slot::Length(owner(receiver)?),
        Kind::Element(receiver, index) => Slot::Element(owner(receiver)?, index.constant?),
        _ => return None,
    })
}
