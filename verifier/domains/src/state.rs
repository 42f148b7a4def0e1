//! What is known between two joins.
//!
//! A register holds a linear form over values that never change, and the polyhedron is about those
//! values. So a copy costs nothing, and a guard on a temporary refines the variable that was read.
//! Only a join restates everything in terms of the registers.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_ir::Integer;

use crate::linear::{Linear, Variable};
use crate::polyhedron::Polyhedron;

const LARGEST_CONDITION: usize = 16;

/// When a `bool` is true.
#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Unknown,
    AtMostZero(Linear),
    Zero(Linear),
    Not(Box<Self>),
    Both(Box<[Self; 2]>),
}

impl Condition {
    pub(crate) fn known(truth: bool) -> Self {
        Self::Zero(Linear::from(i128::from(!truth)))
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            _ => Self::Not(Box::new(self)),
        }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        let both = Self::Both(Box::new([self, other]));
        if both.leaves().len() > LARGEST_CONDITION { Self::Unknown } else { both }
    }

    fn leaves(&self) -> Vec<Option<&Linear>> {
        match self {
            Self::Unknown => vec![None],
            Self::AtMostZero(form) | Self::Zero(form) => vec![Some(form)],
            Self::Not(inner) => inner.leaves(),
            Self::Both(parts) => parts.iter().flat_map(Self::leaves).collect(),
        }
    }

    fn refine(&self, truth: bool, values: &mut Polyhedron) {
        match (self, truth) {
            (Self::Unknown, _) => {}
            (Self::AtMostZero(form), true) => values.assume(form.clone()),
            (Self::AtMostZero(form), false) => values.assume(form.negated().offset(1)),
            (Self::Zero(form), true) => {
                values.assume(form.clone());
                values.assume(form.negated());
            }
            (Self::Zero(form), false) => {
                if let Some(side) =
                    [form.clone(), form.negated()].iter().find(|it| values.implies(it))
                {
                    values.assume(side.clone().offset(1));
                }
            }
            (Self::Not(inner), _) => inner.refine(!truth, values),
            (Self::Both(parts), true) => parts.iter().for_each(|part| part.refine(true, values)),
            (Self::Both(parts), false) => {
                let mut second = values.clone();
                parts[0].refine(false, values);
                parts[1].refine(false, &mut second);
                *values = values.join(&second);
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub values: Polyhedron,
    /// Nothing is known of a register that is in neither map.
    pub forms: BTreeMap<Variable, Linear>,
    pub conditions: BTreeMap<Variable, Condition>,
    /// Values that may have wrapped, each with a form that it equals modulo the size of its type.
    residues: BTreeMap<Variable, Linear>,
    fresh_values: u32,
}

impl From<Polyhedron> for State {
    fn from(values: Polyhedron) -> Self {
        let forms = values.variables().into_iter().map(|it| (it, it.into())).collect();
        let (conditions, residues) = Default::default();
        Self { values, forms, conditions, residues, fresh_values: 0 }
    }
}

impl State {
    /// Any value of the type.
    pub(crate) fn fresh(&mut self, ty: Integer) -> Variable {
        self.fresh_values += 1;
        Variable::Fresh(self.fresh_values, ty)
    }

    pub(crate) fn fresh_within(&mut self, ty: Integer, least: i128, most: i128) -> Linear {
        let value = Linear::from(self.fresh(ty));
        self.values.octagon.assume(&value.negated().offset(least));
        self.values.octagon.assume(&value.clone().offset(-most));
        value
    }

    pub(crate) fn read(&mut self, register: Variable) -> Linear {
        if let Some(form) = self.forms.get(&register) {
            let value =
                form.as_variable().and_then(|it| self.values.octagon.intervals.constant(it));
            return value.map_or_else(|| form.clone(), Linear::from);
        }
        let (least, most) = register.range();
        let value = self.fresh_within(register.ty(), least, most);
        self.forms.insert(register, value.clone());
        value
    }

    pub(crate) fn project(&mut self, register: Variable) {
        self.forms.remove(&register);
        self.conditions.remove(&register);
    }

    /// The wrap gate. The form itself comes out only if it is proven to lie in the type.
    pub(crate) fn wrapped(&mut self, exact: &Linear, ty: Integer) -> Linear {
        let below = exact.negated().offset(ty.minimum());
        let above = exact.clone().offset(-ty.maximum());
        if self.values.implies(&below) && self.values.implies(&above) {
            return exact.clone();
        }
        let value = self.fresh(ty);
        // An earlier wrap at this width or more makes no difference, as in `(uint)(low + high)`.
        let earlier = exact.as_variable().filter(|it| it.ty().bits() >= ty.bits());
        let mut forms = std::iter::once(exact).chain(earlier.and_then(|it| self.residues.get(&it)));
        if let Some(certain) = forms.find_map(|form| self.unwrapped(value, form)) {
            return certain;
        }
        self.residues.insert(value, exact.clone());
        value.into()
    }

    /// The form that a value is equal to, if their bounds leave only one number of wraps.
    ///
    /// This reads `(uint)i < (uint)n` as `0 <= i < n` just when `n` is known not to be negative.
    fn unwrapped(&self, value: Variable, exact: &Linear) -> Option<Linear> {
        let (gap, size) = (Linear::from(value).minus(exact)?, 1 << value.ty().bits());
        let most = self.values.octagon.maximum(&gap).div_euclid(size);
        let fewest = -self.values.octagon.maximum(&gap.negated()).div_euclid(size);
        exact.combine(1, &size.into(), most).filter(|_| fewest == most)
    }

    pub(crate) fn assume(&mut self, register: Variable, truth: bool) {
        let Some(condition) = self.conditions.insert(register, Condition::known(truth)) else {
            return;
        };
        condition.refine(truth, &mut self.values);
        // The newest come first, since their forms may be about older ones.
        for (value, exact) in std::mem::take(&mut self.residues).into_iter().rev() {
            match self.unwrapped(value, &exact).and_then(|form| form.minus(&value.into())) {
                Some(difference) => self.values.equate(difference),
                None => self.residues.extend([(value, exact)]),
            }
        }
    }

    /// Forgets the other registers, and the values that only they held.
    pub(crate) fn retain(&mut self, is_live: impl Fn(Variable) -> bool) {
        self.forms.retain(|&register, _| is_live(register));
        self.conditions.retain(|&register, _| is_live(register));
        let compared = self.conditions.values().flat_map(Condition::leaves).flatten();
        let mut held: BTreeSet<Variable> =
            self.forms.values().chain(compared).flat_map(Linear::variables).collect();
        self.residues.retain(|value, _| held.contains(value));
        held.extend(self.residues.values().flat_map(Linear::variables));
        self.values.retain(|value| held.contains(&value));
    }

    /// The same knowledge, in terms of the registers alone.
    pub(crate) fn settled(mut self) -> Polyhedron {
        let (mut names, mut computed) = (BTreeMap::new(), Vec::new());
        for (register, form) in std::mem::take(&mut self.forms) {
            let plain = form.as_variable().filter(|value| !names.contains_key(value));
            let value = plain.unwrap_or_else(|| self.fresh(register.ty()));
            if let (None, Some(difference)) = (plain, form.minus(&value.into())) {
                self.values.equate(difference);
                self.values.reduce(value);
            }
            if plain.is_some_and(|value| matches!(value, Variable::Fresh(..))) {
                computed.push(value);
            }
            names.insert(value, register);
        }
        computed.into_iter().for_each(|value| self.values.reduce(value));
        self.values.renamed(&names)
    }
}
