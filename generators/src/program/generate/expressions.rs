//! Chooses a row of the table for an expression, or a leaf.

use super::table::{self, Sorts};
use super::{Binding, Generator, Goal};
use crate::program::tree::{Expression, Kind, Overflow, Role, Spelling, Variable};
use crate::program::typing::converts;
use crate::program::{Construct, Type};

/// How many rows are tried before settling for a leaf.
const TRIES: usize = 5;
/// `checked` and `unchecked` spend no depth on each other, so choices that repeat would nest them
/// for ever. This is four times a goal's greatest depth, and still fits in a stored program.
const MOST_OPEN_ROWS: usize = 12;

/// Whether a value of one type can be cast to the other, keeping its meaning as a value.
pub(super) fn suits(found: Type, wanted: Type) -> bool {
    match wanted {
        Type::Void => true,
        Type::Integer(_) => found.integer().is_some(),
        _ => found == wanted,
    }
}

impl Generator<'_, '_> {
    /// An expression that converts to the goal's type without a cast.
    pub(super) fn expression(&mut self, goal: Goal) -> Expression {
        let loose = self.loose(goal);
        self.coerce(loose, goal.ty)
    }

    /// An expression of exactly the goal's type.
    pub(super) fn exact(&mut self, goal: Goal) -> Expression {
        let loose = self.loose(goal);
        if loose.ty == goal.ty { loose } else { self.cast(loose, goal.ty) }
    }

    /// An expression that can at least be cast to the goal's type.
    pub(super) fn loose(&mut self, goal: Goal) -> Expression {
        let inner = if goal.depth > 0 { self.row(table::sort(goal.ty), goal) } else { None };
        let mut expression = inner.unwrap_or_else(|| self.leaf(goal));
        expression.parenthesized = self.sometimes(Construct::Parentheses, 20);
        expression
    }

    pub(super) fn row(&mut self, sort: Sorts, goal: Goal) -> Option<Expression> {
        if self.open_rows == MOST_OPEN_ROWS {
            return None;
        }
        let deck = sort.trailing_zeros() as usize;
        self.open_rows += 1;
        let made = (0..TRIES).find_map(|_| {
            let row = *self.decks[deck].get(self.choices.below(self.decks[deck].len()))?;
            table::EXPRESSIONS[usize::from(row)].3(self, goal)
        });
        self.open_rows -= 1;
        made
    }

    pub(super) fn coerce(&mut self, value: Expression, ty: Type) -> Expression {
        if converts(&value, ty) { value } else { self.cast(value, ty) }
    }

    /// A constant that does not fit needs `unchecked` around its cast.
    pub(super) fn cast(&mut self, value: Expression, ty: Type) -> Expression {
        let overflows =
            ty.is_scalar() && value.constant.is_some_and(|constant| !ty.holds(constant));
        let cast = Kind::Cast(ty, Box::new(value));
        if !overflows || self.scope.overflow == Some(Overflow::Unchecked) {
            return self.sure(cast);
        }
        let inner = self.within(Overflow::Unchecked, |generator| generator.sure(cast));
        self.sure(Kind::Context(Overflow::Unchecked, Box::new(inner)))
    }

    pub(super) fn within<T>(&mut self, overflow: Overflow, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.overflow.replace(overflow);
        let made = make(self);
        self.scope.overflow = outer;
        made
    }

    fn leaf(&mut self, goal: Goal) -> Expression {
        if !goal.ty.is_scalar() {
            return self.reference_leaf(goal);
        }
        let found = match self.choices.below(16) {
            0..=2 => None,
            3..=5 => self.static_field(goal.ty, false).or_else(|| self.variable(goal.ty)),
            6..=8 => self.field_read(goal).or_else(|| self.variable(goal.ty)),
            _ => self.variable(goal.ty),
        };
        match found {
            Some(found) => found,
            // A constant condition would make a whole branch dead.
            None if goal.ty == Type::Bool && self.choices.percent(85) => self.even_odds(goal),
            None if self.sometimes(Construct::Default, 3) => self.sure(Kind::Default(goal.ty)),
            None => self.literal(goal.ty),
        }
    }

    pub(super) fn literal(&mut self, ty: Type) -> Expression {
        let value = self.value(ty);
        self.literal_of(ty, value)
    }

    pub(super) fn literal_of(&mut self, ty: Type, value: i128) -> Expression {
        use Spelling::{Bare, Binary, Hexadecimal, Named, Plain, Separated};
        let spelling = if self.has(Construct::SpelledLiteral) && matches!(ty, Type::Integer(_)) {
            self.choices.pick(&[Plain, Hexadecimal, Binary, Separated, Bare, Named, Named])
        } else {
            Plain
        };
        self.sure(Kind::Literal(ty, value, spelling))
    }

    /// A value of a scalar type. For an enum it is mostly a member.
    pub(super) fn value(&mut self, ty: Type) -> i128 {
        match ty {
            Type::Enum(id, _) if self.choices.percent(75) => {
                self.choices.pick(&self.tree.enums[usize::from(id)].members)
            }
            _ => self.choices.value(ty),
        }
    }

    /// Reads a variable that suits the type, preferring one whose value nothing has used yet.
    pub(super) fn variable(&mut self, ty: Type) -> Option<Expression> {
        let choosy = self.choices.percent(70);
        let unread =
            if choosy { self.binding(|b| b.unread && suits(b.local.ty, ty)) } else { None };
        let binding = unread.or_else(|| self.binding(|b| suits(b.local.ty, ty)))?;
        Some(self.read(binding.variable))
    }

    pub(super) fn binding(&mut self, wanted: impl Fn(&Binding) -> bool + Copy) -> Option<Binding> {
        self.choices.one_of(self.bindings.iter().filter(move |binding| wanted(binding))).copied()
    }

    pub(super) fn read(&mut self, variable: Variable) -> Expression {
        self.set_unread(variable, false);
        self.sure(Kind::Variable(variable))
    }

    pub(super) fn set_unread(&mut self, variable: Variable, unread: bool) {
        if let Some(binding) = self.bindings.iter_mut().find(|binding| binding.variable == variable)
        {
            binding.unread = unread;
        }
    }

    pub(super) fn this(&mut self) -> Option<Expression> {
        let has_this = matches!(self.scope.role, Role::Instance(_) | Role::Constructor(_));
        has_this.then(|| self.sure(Kind::This))
    }

    pub(super) fn static_field(&mut self, ty: Type, to_write: bool) -> Option<Expression> {
        let mutable = self.has(Construct::StaticField);
        let usable = self.tree.statics.iter().enumerate().filter(|(_, field)| {
            suits(field.ty, ty) && if field.value.is_some() { !to_write } else { mutable }
        });
        let (id, _) = self.choices.one_of(usable)?;
        self.node(Kind::Static(id))
    }

    pub(super) fn integer_type(&mut self) -> Type {
        Type::Integer(self.choices.pick(&self.palette))
    }

    pub(super) fn enum_type(&mut self) -> Option<Type> {
        let (id, enumeration) = self.choices.one_of(self.tree.enums.iter().enumerate())?;
        Some(Type::Enum(id as u8, enumeration.underlying))
    }

    pub(super) fn scalar_type(&mut self) -> Type {
        match self.choices.below(10) {
            9 => Type::Bool,
            7 | 8 => self.enum_type().unwrap_or_else(|| self.integer_type()),
            _ => self.integer_type(),
        }
    }
}
