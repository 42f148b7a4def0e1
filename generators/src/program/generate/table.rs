//! One row for each construct: where it is legal, how often it is tried, and how to emit it.

use super::{Generator, Goal};
use crate::program::tree::{Binary, Expression, LoopForm, Overflow, Statement, Unary};
use crate::program::{Construct, Type};

/// Each case switches every construct on or off (swarm testing). This is the chance of on, in percent.
pub(super) fn popularity(construct: Construct) -> usize {
    use Construct::*;
    match construct {
        // Outside what the verifier promises to decide, so these are kept to a minority of cases.
        Struct | Try | RefArgument | For | While | Do => 7,
        CovariantStore | WideIndex | CoalesceAssign | ThrowUnspecified => 10,
        Concatenation | StringEquality => 30,
        String | Object | Throw | CheckedBlock | Overload | Parentheses => 25,
        Enum | Class | Array | StaticField | Lock | ConstField | SpelledLiteral => 35,
        Checked | Call | Switch => 55,
        _ => 70,
    }
}

/// The places where a row may be used, as a set of bits.
pub(super) type Sorts = u8;

const INTEGER: Sorts = 1;
const BOOL: Sorts = 2;
const ENUM: Sorts = 4;
const REFERENCE: Sorts = 8;
const STRUCT: Sorts = 16;
/// An expression that is a statement of its own.
const ACTION: Sorts = 32;
/// Directly inside `checked`.
pub(super) const OVERFLOWS: Sorts = 64;
const SCALAR: Sorts = INTEGER | BOOL | ENUM;
const VALUE: Sorts = SCALAR | REFERENCE | STRUCT;

pub(super) const SORTS: usize = 7;

pub(super) fn sort(ty: Type) -> Sorts {
    match ty {
        Type::Integer(_) => INTEGER,
        Type::Bool => BOOL,
        Type::Enum(..) => ENUM,
        Type::Struct(_) => STRUCT,
        Type::Void => ACTION,
        _ => REFERENCE,
    }
}

/// Gives `None` when the construct turns out not to fit, and another row is then tried. Whatever it
/// gives is converted to the goal's type by its caller.
type Emit = fn(&mut Generator, Goal) -> Option<Expression>;

pub(super) const EXPRESSIONS: &[(Construct, Sorts, u8, Emit)] = {
    use Binary as B;
    use Construct as C;
    const STORE: Sorts = INTEGER | ACTION;
    &[
        (C::Add, INTEGER | OVERFLOWS, 10, |g, goal| g.arithmetic(B::Add, goal)),
        (C::Subtract, INTEGER | OVERFLOWS, 10, |g, goal| g.arithmetic(B::Subtract, goal)),
        (C::Multiply, INTEGER | OVERFLOWS, 6, |g, goal| g.arithmetic(B::Multiply, goal)),
        (C::Divide, INTEGER, 5, |g, goal| g.arithmetic(B::Divide, goal)),
        (C::Remainder, INTEGER, 5, |g, goal| g.arithmetic(B::Remainder, goal)),
        (C::And, INTEGER, 4, |g, goal| g.arithmetic(B::And, goal)),
        (C::Or, INTEGER, 4, |g, goal| g.arithmetic(B::Or, goal)),
        (C::Xor, INTEGER, 7, |g, goal| g.arithmetic(B::Xor, goal)),
        (C::ShiftLeft, INTEGER, 5, |g, goal| g.arithmetic(B::ShiftLeft, goal)),
        (C::ShiftRight, INTEGER, 5, |g, goal| g.arithmetic(B::ShiftRight, goal)),
        (C::UnsignedShiftRight, INTEGER, 5, |g, goal| g.arithmetic(B::UnsignedShiftRight, goal)),
        (C::Plus, INTEGER, 1, |g, goal| g.unary(Unary::Plus, goal)),
        (C::Negate, INTEGER | OVERFLOWS, 4, |g, goal| g.unary(Unary::Negate, goal)),
        (C::Complement, INTEGER | ENUM, 3, |g, goal| g.unary(Unary::Complement, goal)),
        (C::Not, BOOL, 4, |g, goal| g.unary(Unary::Not, goal)),
        (C::Equality, BOOL, 8, |g, goal| g.comparison(&[B::Equal, B::NotEqual], goal)),
        (C::Ordering, BOOL, 20, |g, goal| {
            g.comparison(&[B::Less, B::LessOrEqual, B::Greater, B::GreaterOrEqual], goal)
        }),
        (C::AndAlso, BOOL, 5, |g, goal| g.logical(&[B::AndAlso], goal)),
        (C::OrElse, BOOL, 5, |g, goal| g.logical(&[B::OrElse], goal)),
        (C::BooleanOperator, BOOL, 6, |g, goal| {
            g.logical(&[B::And, B::Or, B::Xor, B::Equal, B::NotEqual], goal)
        }),
        (C::EnumOperator, SCALAR | OVERFLOWS, 8, |g, goal| g.enum_operator(goal)),
        (C::Conditional, VALUE, 6, |g, goal| g.conditional(goal)),
        (C::Cast, INTEGER | ENUM | OVERFLOWS, 8, |g, goal| g.conversion(goal)),
        (C::Checked, INTEGER | ENUM, 10, |g, goal| g.checked(goal)),
        (C::Unchecked, INTEGER | OVERFLOWS, 2, |g, goal| g.unchecked(goal)),
        (C::Assign, VALUE | ACTION, 4, |g, goal| g.assignment(goal)),
        (C::FieldWrite, ACTION, 5, |g, goal| g.field_write(goal)),
        (C::ElementWrite, ACTION, 5, |g, goal| g.element_write(goal)),
        (C::AddAssign, STORE | ENUM | OVERFLOWS, 2, |g, goal| g.compound(B::Add, goal)),
        (C::SubtractAssign, STORE | ENUM | OVERFLOWS, 2, |g, goal| g.compound(B::Subtract, goal)),
        (C::MultiplyAssign, STORE | OVERFLOWS, 1, |g, goal| g.compound(B::Multiply, goal)),
        (C::DivideAssign, STORE, 1, |g, goal| g.compound(B::Divide, goal)),
        (C::RemainderAssign, STORE, 1, |g, goal| g.compound(B::Remainder, goal)),
        (C::AndAssign, SCALAR | ACTION, 1, |g, goal| g.compound(B::And, goal)),
        (C::OrAssign, SCALAR | ACTION, 1, |g, goal| g.compound(B::Or, goal)),
        (C::XorAssign, SCALAR | ACTION, 2, |g, goal| g.compound(B::Xor, goal)),
        (C::ShiftLeftAssign, STORE | OVERFLOWS, 1, |g, goal| g.compound(B::ShiftLeft, goal)),
        (C::ShiftRightAssign, STORE, 1, |g, goal| g.compound(B::ShiftRight, goal)),
        (C::UnsignedShiftRightAssign, STORE | OVERFLOWS, 1, |g, goal| {
            g.compound(B::UnsignedShiftRight, goal)
        }),
        (C::CoalesceAssign, REFERENCE | ACTION, 2, |g, goal| g.coalescing_assignment(goal)),
        (C::PrefixStep, STORE | ENUM | OVERFLOWS, 2, |g, goal| g.step(true, goal)),
        (C::PostfixStep, STORE | ENUM | OVERFLOWS, 3, |g, goal| g.step(false, goal)),
        (C::Field, SCALAR | REFERENCE, 14, |g, goal| g.field_read(goal)),
        (C::Element, VALUE, 14, |g, goal| g.element_read(goal)),
        (C::Length, INTEGER, 5, |g, goal| g.length(goal)),
        (C::NullTest, BOOL, 5, |g, goal| g.null_test(false, goal)),
        (C::IsNull, BOOL, 8, |g, goal| g.null_test(true, goal)),
        (C::ReferenceEquality, BOOL, 10, |g, goal| g.same_object(goal)),
        (C::StringEquality, BOOL, 20, |g, goal| g.same_text(goal)),
        (C::Coalesce, REFERENCE, 8, |g, goal| g.coalesce(goal)),
        (C::Concatenation, REFERENCE | ACTION, 8, |g, goal| g.concatenation(goal)),
        (C::Boxing, REFERENCE, 10, |g, goal| g.boxing(goal)),
        (C::New, REFERENCE | STRUCT, 12, |g, goal| g.creation(goal)),
        (C::Call, VALUE | ACTION, 12, |g, goal| g.call(goal)),
    ]
};

type EmitStatement = fn(&mut Generator) -> Option<Statement>;

/// Rows without a construct are always on.
pub(super) const STATEMENTS: &[(Option<Construct>, u8, EmitStatement)] = {
    use Construct as C;
    &[
        (None, 12, |g| Some(g.declaration())),
        (None, 14, |g| g.action()),
        (Some(C::ConstLocal), 2, |g| g.constant()),
        (Some(C::If), 9, |g| g.branch()),
        (Some(C::Switch), 3, |g| g.switch()),
        (Some(C::For), 6, |g| g.repeat(LoopForm::For)),
        (Some(C::While), 6, |g| g.repeat(LoopForm::While)),
        (Some(C::Do), 6, |g| g.repeat(LoopForm::Do)),
        (Some(C::Break), 3, |g| g.exit(Statement::Break)),
        (Some(C::Continue), 10, |g| g.exit(Statement::Continue)),
        (Some(C::Return), 1, |g| g.exit(Statement::Return(None))),
        (Some(C::Throw), 3, |g| g.throw()),
        (Some(C::Try), 7, |g| g.try_statement()),
        (Some(C::Lock), 4, |g| g.lock()),
        (Some(C::CheckedBlock), 4, |g| g.context(Overflow::Checked)),
        (Some(C::UncheckedBlock), 1, |g| g.context(Overflow::Unchecked)),
    ]
};
