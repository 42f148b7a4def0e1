//! Statements and blocks.

use std::mem::replace;

use super::table::{OVERFLOWS, STATEMENTS, sort};
use super::{Generator, Goal, Nesting};
use crate::program::tree::{
    Binary, Block, Declaration, Expression, Fit, Kind, Loop, LoopForm, Overflow, Section, Statement,
};
use crate::program::typing::Local;
use crate::program::{Construct, Exception, Integer, Type};

const DEEPEST_BLOCK: u8 = 3;

/// The most values that one expression mixes together.
pub(super) const MOST_MIXED: usize = 6;

impl Generator<'_, '_> {
    pub(super) fn statement(&mut self) -> Statement {
        self.nodes += 1;
        let emitted = (0..4).find_map(|_| {
            let row = self.choices.pick(&self.statement_deck);
            STATEMENTS[usize::from(row)].2(self)
        });
        emitted.unwrap_or_else(|| self.declaration())
    }

    fn goal(&mut self, ty: Type) -> Goal {
        Goal::new(ty, self.choices.pick(&[1, 1, 2, 2, 2, 3]))
    }

    pub(super) fn declaration(&mut self) -> Statement {
        let reference = if self.choices.percent(35) { self.reference_type() } else { None };
        let ty = reference.unwrap_or_else(|| self.scalar_type());
        let can_be_safe =
            self.has(Construct::New) || self.bindings.iter().any(|b| b.safe && b.local.ty == ty);
        let safe = ty.is_reference() && can_be_safe && self.choices.percent(70);
        let goal = Goal { safe, ..self.goal(ty) };
        let value = self.expression(goal);
        self.declare(ty, value, safe)
    }

    pub(super) fn declare(&mut self, ty: Type, value: Expression, safe: bool) -> Statement {
        let infers = value.ty == ty && self.sometimes(Construct::Var, 30);
        let variable = self.bind(Local { ty, constant: None, writable: true }, safe);
        Statement::Declare(
            if infers { Declaration::Var } else { Declaration::Typed },
            ty,
            variable,
            value,
        )
    }

    pub(super) fn constant(&mut self) -> Option<Statement> {
        let ty = self.scalar_type();
        let mut value = self.literal(ty);
        if ty.integer().is_some() && self.sometimes(Construct::ConstantFolding, 60) {
            use Binary::*;
            let operator = self.choices.pick(&[
                Add,
                Subtract,
                Multiply,
                Divide,
                Remainder,
                Xor,
                ShiftLeft,
                ShiftRight,
                UnsignedShiftRight,
            ]);
            let other = if self.choices.percent(50) { Type::INT } else { self.integer_type() };
            let other = self.literal(other);
            value = self.within(Overflow::Unchecked, |generator| {
                generator.node(Kind::binary(operator, value, other))
            })?;
            value = self.sure(Kind::Context(Overflow::Unchecked, Box::new(value)));
            value = self.coerce(value, ty);
        }
        let variable = self.bind(Local { ty, constant: value.constant, writable: false }, false);
        self.set_unread(variable, true);
        Some(Statement::Declare(Declaration::Const, ty, variable, value))
    }

    pub(super) fn action(&mut self) -> Option<Statement> {
        let goal = Goal::new(Type::Void, self.choices.pick(&[1, 2, 2, 3]));
        self.row(sort(Type::Void), goal).map(Statement::Expression)
    }

    fn condition(&mut self) -> Expression {
        let goal = Goal::new(Type::Bool, self.choices.pick(&[0, 1, 1, 2, 2, 3]));
        let condition = self.loose(goal);
        if condition.constant.is_some() && self.choices.percent(90) {
            self.even_odds(goal)
        } else {
            condition
        }
    }

    fn can_nest(&self) -> Option<()> {
        (self.nesting.depth < DEEPEST_BLOCK && self.nodes < self.budget).then_some(())
    }

    fn block(&mut self) -> Block {
        self.block_in(self.nesting.clone())
    }

    /// A few statements. Whatever they declare and leave unread flows into an outer variable.
    fn block_in(&mut self, nesting: Nesting) -> Block {
        let outer = replace(&mut self.nesting, Nesting { depth: nesting.depth + 1, ..nesting });
        let outside = self.bindings.len();
        let mut block = Block::new();
        for _ in 0..self.choices.pick(&[1, 1, 1, 2, 2, 3]) {
            let action = if self.choices.percent(50) { self.action() } else { None };
            block.push(action.unwrap_or_else(|| self.statement()));
        }
        block.extend(self.spill(outside));
        for binding in self.bindings.drain(outside..) {
            self.scope.set(binding.variable, None);
        }
        self.nesting = outer;
        block
    }

    /// Mixes the unread variables from position `first` on into one that comes before.
    pub(super) fn spill(&mut self, first: usize) -> Option<Statement> {
        let earlier = self.bindings[..first]
            .iter()
            .filter(|b| b.local.writable && matches!(b.local.ty, Type::Integer(_)));
        let target = *self.choices.one_of(earlier)?;
        let mixed = self.mix(first, target.local.ty)?;
        let (mixed, target) =
            (self.coerce(mixed, target.local.ty), self.sure(Kind::Variable(target.variable)));
        self.assign(Some(Binary::Xor), target, mixed).map(Statement::Expression)
    }

    /// An integer that depends on the unread variables from position `first` on.
    pub(super) fn mix(&mut self, first: usize, ty: Type) -> Option<Expression> {
        let ty = if matches!(ty, Type::Integer(Integer::Long | Integer::ULong | Integer::UInt)) {
            ty
        } else {
            Type::INT
        };
        let mut mixed = None;
        for _ in 0..MOST_MIXED {
            let Some(binding) = self.bindings[first..].iter().rfind(|binding| binding.unread)
            else {
                break;
            };
            let value = self.read(binding.variable);
            let Some(term) = self.digest(value) else { continue };
            let term = self.coerce(term, ty);
            mixed = match mixed {
                // Only `^` is sure not to overflow.
                Some(sum)
                    if term.constant.is_some()
                        || self.scope.overflow == Some(Overflow::Checked) =>
                {
                    self.node(Kind::binary(Binary::Xor, sum, term))
                }
                Some(sum) => {
                    let operator = self.choices.pick(&[Binary::Xor, Binary::Add, Binary::Subtract]);
                    self.node(Kind::binary(operator, sum, term))
                }
                None => Some(term),
            };
        }
        mixed
    }

    /// A number that tells something about a variable of any type, and cannot throw.
    fn digest(&mut self, value: Expression) -> Option<Expression> {
        let safe = matches!(value.kind, Kind::Variable(v) if self.bindings.iter().any(|b| b.variable == v && b.safe));
        let part = match value.ty {
            Type::Integer(_) | Type::Enum(..) => return Some(value),
            Type::Bool => {
                let [then, otherwise] = [self.choices.between(1, 9), 0]
                    .map(|n| self.sure(Kind::literal(Type::INT, n as i128)));
                return self.node(Kind::Conditional(
                    Box::new(value),
                    Box::new(then),
                    Box::new(otherwise),
                ));
            }
            ty if ty.is_reference() && !safe => {
                return self.compare_with_null(true, value).and_then(|test| self.digest(test));
            }
            Type::Array(element) if Type::from(element).is_scalar() => {
                let index = self.choices.below(2) as i128;
                Kind::Element(Box::new(value), Box::new(self.sure(Kind::literal(Type::INT, index))))
            }
            Type::Array(_) | Type::String => Kind::Length(Box::new(value)),
            ty => {
                let fields = self.tree.records[ty.record()?].fields.iter().enumerate();
                Kind::Field(
                    Box::new(value),
                    self.choices.one_of(fields.filter(|(_, field)| field.ty.is_scalar()))?.0,
                )
            }
        };
        let part = self.node(part)?;
        self.digest(part)
    }

    pub(super) fn branch(&mut self) -> Option<Statement> {
        self.can_nest()?;
        let (condition, then) = (self.condition(), self.block());
        Some(Statement::If(
            condition,
            then,
            if self.choices.percent(50) { self.block() } else { Block::new() },
        ))
    }

    pub(super) fn switch(&mut self) -> Option<Statement> {
        self.can_nest()?;
        let on_enum = if self.choices.percent(50) { self.enum_type() } else { None };
        let value = match on_enum {
            Some(ty) => self.exact(Goal::new(ty, 1)),
            None => self.small_number(Goal::new(Type::INT, 2), 3)?,
        };
        let mut labels = Vec::new();
        for _ in 0..self.choices.between(2, 5) {
            let label = match self.choices.below(8) {
                7 => None,
                _ if on_enum.is_some() => Some(self.value(value.ty)),
                6 => Some(self.value(value.ty)),
                _ => Some(self.choices.below(4) as i128),
            };
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        if !labels.contains(&None) && self.choices.percent(50) {
            labels.push(None);
        }
        let (mut sections, mut rest) = (Vec::new(), labels.as_slice());
        while !rest.is_empty() {
            let own;
            (own, rest) = rest.split_at(self.choices.pick(&[1, 1, 1, 2]).min(rest.len()));
            let mut body = self.block_in(Nesting {
                can_break: true,
                depth: DEEPEST_BLOCK - 1,
                ..self.nesting
            });
            let goes_on = !rest.is_empty() && self.sometimes(Construct::Goto, 35);
            body.push(if goes_on {
                Statement::Goto(self.choices.pick(rest))
            } else {
                Statement::Break
            });
            sections.push(Section { labels: own.to_vec(), body });
        }
        Some(Statement::Switch(value, sections))
    }

    pub(super) fn repeat(&mut self, form: LoopForm) -> Option<Statement> {
        self.can_nest()?;
        let count = self.choices.between(1, 4);
        let repeats = Some(self.nesting.repeats.unwrap_or(1) * count);
        let counter = self.bind(Local { ty: Type::INT, constant: None, writable: false }, false);
        self.set_unread(counter, true);
        let outer = replace(&mut self.nesting.repeats, repeats);
        let condition = self.choices.percent(30).then(|| self.condition());
        let body = self.block_in(Nesting { can_break: true, ..self.nesting });
        self.nesting.repeats = outer;
        self.bindings.pop();
        self.scope.set(counter, None);
        Some(Statement::Loop(Loop { form, counter, count: count as u8, condition, body }))
    }

    /// `break`, `continue` or `return`, under a condition.
    pub(super) fn exit(&mut self, jump: Statement) -> Option<Statement> {
        let legal = match jump {
            Statement::Break => self.nesting.can_break,
            Statement::Continue => self.nesting.repeats.is_some(),
            // An early return from a long entry would leave most of the program unused.
            _ => !self.in_entry || self.nodes + 200 > self.budget,
        };
        if !legal || self.nesting.in_finally {
            return None;
        }
        let (condition, jump) = match jump {
            Statement::Return(_) if self.scope.returns != Type::Void => {
                let condition = self.rare_condition()?;
                let goal = Goal {
                    safe: self.scope.returns.is_reference(),
                    ..Goal::new(self.scope.returns, 1)
                };
                (condition, Statement::Return(Some(self.expression(goal))))
            }
            Statement::Return(_) => (self.rare_condition()?, jump),
            _ => (self.condition(), jump),
        };
        Some(Statement::If(condition, vec![jump], Block::new()))
    }

    fn rare_condition(&mut self) -> Option<Expression> {
        if self.choices.percent(30) {
            return Some(self.condition());
        }
        let operand = self.variable(Type::INT)?;
        let operator = self.choices.pick(&[Binary::Equal, Binary::Greater, Binary::Less]);
        self.threshold(operator, operand, Fit::Median)
    }

    pub(super) fn throw(&mut self) -> Option<Statement> {
        let condition = self.takes_risk(100).then(|| self.rare_condition())??;
        Some(Statement::If(condition, vec![Statement::Throw(self.thrown())], Block::new()))
    }

    pub(super) fn thrown(&mut self) -> Exception {
        use Exception::*;
        let unusual = self.sometimes(Construct::ThrowUnspecified, 60);
        self.choices.pick(if unusual {
            &[Argument, ArgumentNull, Overflow]
        } else {
            &[InvalidOperation, InvalidOperation, Any]
        })
    }

    pub(super) fn try_statement(&mut self) -> Option<Statement> {
        use Exception::*;
        self.can_nest()?;
        let mut body = self.block_in(Nesting { in_try: true, ..self.nesting });
        if let Some(condition) = self.choices.percent(50).then(|| self.rare_condition()).flatten() {
            body.push(Statement::If(
                condition,
                vec![Statement::Throw(self.thrown())],
                Block::new(),
            ));
        }
        let mut catches = Vec::new();
        if self.choices.percent(50) {
            let caught = self.choices.pick(&[
                Arithmetic,
                Overflow,
                DivideByZero,
                NullReference,
                IndexOutOfRange,
                InvalidOperation,
            ]);
            catches.push((caught, self.block()));
        }
        if self.choices.percent(75) {
            catches.push((self.choices.pick(&[Any, Any, System]), self.block()));
        }
        let has_finally = catches.is_empty() || self.sometimes(Construct::Finally, 45);
        let finally =
            has_finally.then(|| self.block_in(Nesting { in_finally: true, ..self.nesting }));
        Some(Statement::Try(body, catches, finally))
    }

    pub(super) fn lock(&mut self) -> Option<Statement> {
        self.can_nest()?;
        let ty = self.binding(|b| b.local.ty.is_reference())?.local.ty;
        let gate = self.receiver(ty, Goal::new(ty, 1))?;
        Some(Statement::Lock(gate, self.block()))
    }

    pub(super) fn context(&mut self, overflow: Overflow) -> Option<Statement> {
        self.can_nest()?;
        if overflow == Overflow::Unchecked {
            return Some(Statement::Context(overflow, self.within(overflow, Self::block)));
        }
        let (target, _) = self.takes_risk(100).then(|| self.place(Goal::new(Type::INT, 0)))??;
        let action = self.within(overflow, |generator| {
            let value = generator.row(OVERFLOWS, Goal::new(target.ty, 1))?;
            if matches!(value.kind, Kind::Assign(..) | Kind::Step(..)) {
                return Some(value);
            }
            let value = generator.coerce(value, target.ty);
            generator.assign(None, target, value)
        })?;
        Some(Statement::Context(overflow, vec![Statement::Expression(action)]))
    }
}
