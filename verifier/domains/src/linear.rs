//! Linear forms over mathematical integers. As a constraint, a form is at most zero.

use sharpgate_ir::{Function, Integer, MAXIMUM_ARRAY_LENGTH, Register, Sort};

/// Within these, evaluating a form on 64-bit values cannot overflow.
const COEFFICIENT_LIMIT: i128 = 1 << 31;
const CONSTANT_LIMIT: i128 = 1 << 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Variable {
    /// First, so that elimination removes it first.
    AtEntry(u32, Integer),
    Value(u32, Integer),
    Length(u32),
    /// A value that has arisen since the last join.
    Fresh(u32, Integer),
}

impl Variable {
    /// The number that stands for a register. A `bool` has one only for liveness.
    pub(crate) fn of(function: &Function, register: Register) -> Option<Self> {
        let index = u32::try_from(register.0).ok()?;
        match function.sort(register) {
            Sort::Integer(ty) => Some(Self::Value(index, ty)),
            Sort::Bool => Some(Self::Value(index, Integer::Byte)),
            Sort::Reference => Some(Self::Length(index)),
            _ => None,
        }
    }

    pub(crate) fn ty(self) -> Integer {
        match self {
            Self::AtEntry(_, ty) | Self::Value(_, ty) | Self::Fresh(_, ty) => ty,
            Self::Length(_) => Integer::Int,
        }
    }

    pub(crate) fn range(self) -> (i128, i128) {
        match self {
            Self::Length(_) => (0, MAXIMUM_ARRAY_LENGTH),
            _ => (self.ty().minimum(), self.ty().maximum()),
        }
    }

    pub(crate) fn at_entry(self) -> Option<Self> {
        let Self::Value(index, ty) = self else { return None };
        Some(Self::AtEntry(index, ty))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Linear {
    /// Sorted, and without a zero.
    pub terms: Vec<(Variable, i128)>,
    pub constant: i128,
}

impl From<Variable> for Linear {
    fn from(variable: Variable) -> Self {
        Self { terms: vec![(variable, 1)], constant: 0 }
    }
}

impl From<i128> for Linear {
    fn from(constant: i128) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl Linear {
    /// `factor * self + other_factor * other`, unless a number in it is too large.
    pub(crate) fn combine(&self, factor: i128, other: &Self, other_factor: i128) -> Option<Self> {
        let sum = |own: i128, others: i128, limit: i128| {
            let sum = own.checked_mul(factor)?.checked_add(others.checked_mul(other_factor)?)?;
            (-limit < sum && sum < limit).then_some(sum)
        };
        let mut terms = Vec::with_capacity(self.terms.len() + other.terms.len());
        let (mut own, mut others) = (self.terms.iter().peekable(), other.terms.iter().peekable());
        while let Some(next) = own.peek().into_iter().chain(others.peek()).map(|it| it.0).min() {
            let [left, right] = [&mut own, &mut others]
                .map(|terms| terms.next_if(|it| it.0 == next).map_or(0, |it| it.1));
            match sum(left, right, COEFFICIENT_LIMIT)? {
                0 => {}
                coefficient => terms.push((next, coefficient)),
            }
        }
        Some(Self { terms, constant: sum(self.constant, other.constant, CONSTANT_LIMIT)? })
    }

    pub(crate) fn minus(&self, other: &Self) -> Option<Self> {
        self.combine(1, other, -1)
    }

    pub(crate) fn times(&self, factor: i128) -> Option<Self> {
        self.combine(factor, &Self::default(), 0)
    }

    pub(crate) fn negated(&self) -> Self {
        let terms = self.terms.iter().map(|&(variable, factor)| (variable, -factor)).collect();
        Self { terms, constant: -self.constant }
    }

    pub(crate) fn offset(mut self, by: i128) -> Self {
        self.constant += by;
        self
    }

    pub(crate) fn coefficient(&self, variable: Variable) -> i128 {
        self.terms.iter().find(|term| term.0 == variable).map_or(0, |term| term.1)
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = Variable> {
        self.terms.iter().map(|term| term.0)
    }

    pub(crate) fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub(crate) fn as_variable(&self) -> Option<Variable> {
        let ([(variable, 1)], 0) = (&self.terms[..], self.constant) else { return None };
        Some(*variable)
    }

    pub(crate) fn is_octagonal(&self) -> bool {
        self.terms.len() <= 2 && self.terms.iter().all(|term| term.1.abs() == 1)
    }

    pub(crate) fn is_opposite_of(&self, other: &Self) -> bool {
        self.constant == -other.constant
            && self.terms.iter().map(|it| (it.0, -it.1)).eq(other.terms.iter().copied())
    }

    /// `rename` gives no two variables one name. `None` if it has none for some variable.
    pub(crate) fn renamed(&self, rename: impl Fn(Variable) -> Option<Variable>) -> Option<Self> {
        let terms = self.terms.iter().map(|term| Some((rename(term.0)?, term.1)));
        let mut terms: Vec<_> = terms.collect::<Option<_>>()?;
        terms.sort_unstable();
        Some(Self { terms, constant: self.constant })
    }

    /// A positive multiple of `self` plus a multiple of `other`, in which `variable` cancels.
    pub(crate) fn cancel(&self, variable: Variable, other: &Self) -> Option<Self> {
        let (own, others) = (self.coefficient(variable), other.coefficient(variable));
        let divisor = gcd(own, others).max(1);
        self.combine(others.abs() / divisor, other, -own * others.signum() / divisor)
    }

    /// The constraint with the least coefficients that the same integers satisfy.
    pub(crate) fn tightened(mut self) -> Self {
        let divisor = self.terms.iter().fold(0, |divisor, term| gcd(divisor, term.1));
        if divisor > 1 {
            self.terms.iter_mut().for_each(|term| term.1 /= divisor);
            self.constant = -(-self.constant).div_euclid(divisor);
        }
        self
    }
}

pub(crate) fn gcd(mut left: i128, mut right: i128) -> i128 {
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left.abs()
}
