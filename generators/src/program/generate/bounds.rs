//! The entry's preconditions. They keep its references safe where the body relies on that and, when
//! it makes claims, leave so few inputs that all of them can be run.

use super::Generator;
use crate::program::tree::{Binary, Constraint, Expression, Kind, Limit, Method, Parameter, Unary};
use crate::program::{Construct, Integer, Type};

/// The state of bounding one entry.
pub(super) struct Bounds {
    /// By how much the number of inputs may still be multiplied. `None` leaves scalars unbounded.
    room: Option<usize>,
    /// The scalar parameters that have several values, each with one of those.
    pub(super) varying: Vec<(Parameter, i128)>,
    /// The condition last put on each type of reference, which the next parameter of that type gets
    /// too. Otherwise the two could never be the same object.
    shapes: Vec<(Type, Expression)>,
}

fn both(left: Expression, right: Expression) -> Expression {
    Kind::binary(Binary::AndAlso, left, right).into()
}

pub(super) fn either(left: Expression, right: Expression) -> Expression {
    Kind::binary(Binary::OrElse, left, right).into()
}

pub(super) fn compare(subject: &Expression, operator: Binary, ty: Type, value: i128) -> Expression {
    let is_small =
        matches!(ty, Type::Integer(integer) if integer.width() < 32 && integer != Integer::Char);
    Kind::binary(
        operator,
        subject.clone(),
        Kind::literal(if is_small { Type::INT } else { ty }, value),
    )
    .into()
}

fn between(subject: &Expression, ty: Type, (low, high): (i128, i128)) -> Expression {
    match ty {
        Type::Bool if low == 1 => subject.clone(),
        Type::Bool => Kind::Unary(Unary::Not, Box::new(subject.clone())).into(),
        _ if low == high => compare(subject, Binary::Equal, ty, low),
        _ => both(
            compare(subject, Binary::GreaterOrEqual, ty, low),
            compare(subject, Binary::LessOrEqual, ty, high),
        ),
    }
}

impl Generator<'_, '_> {
    pub(super) fn bound_inputs(&mut self, entry: &mut Method, enumerable: bool) -> Bounds {
        // Few inputs make for exact postconditions, and many for near misses that are hard to see.
        let room = self.choices.pick(&[6, 8, 12, 12, 16, 24, 24, 48, 96, 256]);
        let room = (room * 256 / self.budget.max(256)).max(6);
        let mut bounds =
            Bounds { room: enumerable.then_some(room), varying: Vec::new(), shapes: Vec::new() };
        let scalars = entry.parameters.iter().filter(|parameter| parameter.ty.is_scalar()).count();
        for (parameter, binding) in entry.parameters.iter_mut().zip(self.bindings.clone()) {
            let clause = if parameter.ty.is_scalar() {
                self.bound_scalar(&mut bounds, parameter, scalars)
            } else {
                self.bound_reference(&mut bounds, parameter, binding.safe)
            };
            entry.contract.requires.extend(clause);
        }
        let mut mentioned = vec![false; self.tree.statics.len()];
        for method in self
            .tree
            .methods
            .iter_mut()
            .filter(|_| enumerable)
            .chain(enumerable.then_some(&mut *entry))
        {
            method.walk_mut(&mut |node| {
                if let (Kind::Static(id), None) = (&node.kind, node.constant) {
                    mentioned[*id] = true;
                }
            });
        }
        for id in (0..mentioned.len()).filter(|&id| mentioned[id]) {
            let ty = self.tree.statics[id].ty;
            entry.contract.requires.extend(self.bound_part(&mut bounds, Kind::Static(id), ty));
        }
        bounds
    }

    /// Takes up to `most` values out of the room that is left.
    fn claim_room(bounds: &mut Bounds, most: usize) -> Option<usize> {
        let room = bounds.room.as_mut()?;
        let width = most.clamp(1, *room);
        *room /= width;
        Some(width)
    }

    /// So many neighbouring values, around a boundary.
    fn window(&mut self, ty: Type, width: usize) -> (i128, i128) {
        let ((least, greatest), extra) = (ty.range().unwrap_or_default(), width as i128 - 1);
        let low =
            (self.value(ty) - self.choices.below(width) as i128).min(greatest - extra).max(least);
        (low, (low + extra).min(greatest))
    }

    fn bound_scalar(
        &mut self,
        bounds: &mut Bounds,
        parameter: &mut Parameter,
        scalars: usize,
    ) -> Option<Expression> {
        let (ty, subject) = (parameter.ty, Expression::from(Kind::Variable(parameter.variable)));
        let (least, greatest) = ty.range()?;
        let all = usize::try_from(greatest - least + 1).unwrap_or(usize::MAX);
        let room = bounds.room?;
        let wanted = if all <= room {
            all
        } else if scalars == 1 {
            room / 2
        } else {
            self.choices.between(2, room.isqrt() + 1)
        };
        let width = Self::claim_room(bounds, wanted)?;
        let (low, high) = self.window(ty, width);
        if width > 1 {
            bounds.varying.push((parameter.clone(), low));
        }
        let is_number = matches!(ty, Type::Integer(integer) if integer != Integer::Char);
        match self.choices.below(8) {
            _ if width == all => None,
            // Values far apart tell more about signs and widths than neighbours do.
            0..=3 if width <= 5 && ty != Type::Bool => {
                let values = (0..width).map(|index| if index == 0 { low } else { self.value(ty) });
                values.map(|value| between(&subject, ty, (value, value))).reduce(either)
            }
            4 | 5 if is_number && Integer::Long.holds(high) => {
                parameter.constraint = Some(Constraint::InRange(Box::new(
                    [low, high].map(|end| Limit::new(end, None)),
                )));
                None
            }
            6 if is_number && self.choices.percent(50) => {
                parameter.constraint = Some(Constraint::Positive);
                bounds
                    .varying
                    .iter_mut()
                    .filter(|(p, _)| p.variable == parameter.variable)
                    .for_each(|(_, value)| *value = 1);
                Some(compare(&subject, Binary::LessOrEqual, ty, (width as i128).min(greatest)))
            }
            _ => Some(between(&subject, ty, (low, high))),
        }
    }

    /// Bounds a static, a field or an element.
    fn bound_part(&mut self, bounds: &mut Bounds, part: Kind, ty: Type) -> Option<Expression> {
        let wanted = self.choices.pick(&[1, 1, 2]);
        let width = Self::claim_room(bounds, wanted)?;
        match ty {
            Type::Bool if width == 2 => None,
            _ if ty.is_scalar() => Some(between(&part.into(), ty, self.window(ty, width))),
            _ => Some(Kind::binary(Binary::Equal, part, Kind::Null).into()),
        }
    }

    fn bound_reference(
        &mut self,
        bounds: &mut Bounds,
        parameter: &mut Parameter,
        safe: bool,
    ) -> Option<Expression> {
        let (ty, subject) = (parameter.ty, Expression::from(Kind::Variable(parameter.variable)));
        let shape = match bounds
            .shapes
            .iter()
            .find(|(known, _)| *known == ty && self.choices.percent(85))
        {
            Some((_, known)) => {
                let mut shape = known.clone();
                shape.walk_mut(&mut |node| {
                    if let Kind::Variable(variable) = &mut node.kind {
                        *variable = parameter.variable;
                    }
                });
                Some(shape)
            }
            None => self.shape(bounds, &subject, ty, safe),
        };
        if safe || !matches!(ty, Type::Array(_)) {
            bounds.shapes.extend(shape.clone().map(|shape| (ty, shape)));
        }
        let null_test =
            |operator| Expression::from(Kind::binary(operator, subject.clone(), Kind::Null));
        if !ty.is_reference() {
            shape
        } else if !safe {
            Self::claim_room(bounds, 2);
            shape.map(|shape| either(null_test(Binary::Equal), shape))
        } else if self.choices.percent(50) {
            parameter.constraint = Some(Constraint::NotNull);
            shape
        } else {
            [null_test(Binary::NotEqual)].into_iter().chain(shape).reduce(both)
        }
    }

    /// What must hold of an object that is not null.
    fn shape(
        &mut self,
        bounds: &mut Bounds,
        subject: &Expression,
        ty: Type,
        safe: bool,
    ) -> Option<Expression> {
        let (owner, length) = (
            || Box::new(subject.clone()),
            Expression::from(Kind::Length(Box::new(subject.clone()))),
        );
        if let Some(record) = ty.record() {
            let fields = self.tree.records[record].fields.clone().into_iter().enumerate();
            return fields
                .filter_map(|(index, field)| {
                    self.bound_part(bounds, Kind::Field(owner(), index), field.ty)
                })
                .reduce(both);
        }
        let shortest = match ty {
            Type::Object => return None,
            Type::Array(_) if safe => 2,
            _ => self.choices.below(3) as i128,
        };
        let wanted = self.choices.between(1, 2);
        let Some(width) = Self::claim_room(bounds, wanted) else {
            return (safe && ty != Type::String)
                .then(|| compare(&length, Binary::GreaterOrEqual, Type::INT, 2));
        };
        // The letters of a string cannot be enumerated, so where they matter it has none.
        let lengths = if ty == Type::String && self.has(Construct::StringEquality) {
            (0, 0)
        } else {
            (shortest, shortest + width as i128 - 1)
        };
        let mut shape = between(&length, Type::INT, lengths);
        let Type::Array(element) = ty else { return Some(shape) };
        for index in 0..=lengths.1 - 1 {
            let item = Kind::Element(owner(), Box::new(Kind::literal(Type::INT, index).into()));
            shape = match self.bound_part(bounds, item, element.into()) {
                Some(bound) if index < lengths.0 => both(shape, bound),
                Some(bound) => both(
                    shape,
                    either(compare(&length, Binary::LessOrEqual, Type::INT, index), bound),
                ),
                None => shape,
            };
        }
        Some(shape)
    }
}
