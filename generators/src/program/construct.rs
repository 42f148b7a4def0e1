//! The constructs of C# that programs are made of. They name what a case may use, what it really
//! evaluated, and what the verifier promises to decide.

use std::ops::{BitOr, BitOrAssign};

use super::tree::{
    Binary, Declaration, Expression, Kind, LoopForm, Overflow, Role, Spelling, Statement, Step,
    Tree, Unary,
};
use super::typing::converts;
use super::{Exception, Integer, Type};

macro_rules! constructs {
    ($($name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Construct { $($name,)* }

        impl Construct {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)* }
            }
        }
    };
}

constructs! {
    Bool SByte Byte Short UShort Char Int UInt Long ULong Enum String Object Class Struct Array
    SpelledLiteral Null Default ConstLocal ConstField ConstantFolding Parentheses Var
    Add Subtract Multiply Divide Remainder And Or Xor ShiftLeft ShiftRight UnsignedShiftRight
    Plus Negate Complement Not Equality Ordering AndAlso OrElse BooleanOperator Conditional
    EnumOperator Cast ImplicitConversion Checked Unchecked CheckedBlock UncheckedBlock
    Assign AddAssign SubtractAssign MultiplyAssign DivideAssign RemainderAssign AndAssign OrAssign
    XorAssign ShiftLeftAssign ShiftRightAssign UnsignedShiftRightAssign CoalesceAssign
    PrefixStep PostfixStep
    StaticField StaticWrite Field FieldWrite Element ElementWrite CovariantStore WideIndex Length
    NullTest IsNull ReferenceEquality Coalesce StringEquality Concatenation Boxing
    New NewStruct Constructor FieldInitializer NewArray ArrayInitializer
    Call InstanceCall Overload NamedArgument OptionalArgument RefArgument
    If Switch Goto For While Do Break Continue Return
    Throw ThrowUnspecified Try Catch Finally Lock
}

const _: () = assert!(Construct::ALL.len() <= u128::BITS as usize);

/// A set of constructs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Constructs(u128);

impl Constructs {
    pub(crate) const fn of(mut constructs: &[Construct]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = constructs {
            bits |= 1 << *first as u32;
            constructs = rest;
        }
        Self(bits)
    }

    pub fn contains(self, construct: Construct) -> bool {
        self.0 >> construct as u32 & 1 == 1
    }

    pub fn insert(&mut self, construct: Construct) {
        self.0 |= 1 << construct as u32;
    }

    pub fn iter(self) -> impl Iterator<Item = Construct> {
        Construct::ALL.iter().copied().filter(move |&construct| self.contains(construct))
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    fn add(&mut self, construct: Construct, present: bool) {
        self.0 |= u128::from(present) << construct as u32;
    }

    /// What a typed node exercises, leaving its children aside.
    pub(crate) fn of_expression(tree: &Tree, expression: &Expression) -> Self {
        use Construct as C;
        let mut found = Self::of_type(expression.ty);
        found.add(C::Parentheses, expression.parenthesized);
        let constant = expression.constant.is_some();
        match &expression.kind {
            Kind::Literal(_, _, spelling) => {
                found.add(C::SpelledLiteral, *spelling != Spelling::Plain);
            }
            Kind::Text(_) | Kind::This | Kind::Result | Kind::Old(_) => {}
            Kind::Null => found.insert(C::Null),
            Kind::Default(_) => found.insert(C::Default),
            Kind::Variable(_) => found.add(C::ConstLocal, constant),
            Kind::Static(_) => found.insert(if constant { C::ConstField } else { C::StaticField }),
            // The compiler does this operation, so it must not count as evaluated.
            _ if constant => found.insert(C::ConstantFolding),
            Kind::Field(..) => found.insert(C::Field),
            Kind::Element(_, index) => {
                found.insert(C::Element);
                found.add(C::WideIndex, index.ty == Type::Integer(Integer::ULong));
            }
            Kind::Length(_) => found.insert(C::Length),
            Kind::Unary(operator, operand) => found.insert(match operator {
                _ if matches!(operand.ty, Type::Enum(..)) => C::EnumOperator,
                Unary::Plus => C::Plus,
                Unary::Negate => C::Negate,
                Unary::Complement => C::Complement,
                Unary::Not => C::Not,
            }),
            Kind::Binary(operator, left, right) => {
                found.insert(binary(*operator, left.ty, right.ty));
                let promotes =
                    matches!((left.ty, right.ty), (Type::Integer(a), Type::Integer(b)) if a != b);
                found.add(C::ImplicitConversion, promotes && !operator.is_shift());
            }
            Kind::Threshold(operator, operand, _) => {
                found.insert(binary(*operator, operand.ty, operand.ty));
            }
            Kind::IsNull(..) => found.insert(C::IsNull),
            Kind::Conditional(..) => found.insert(C::Conditional),
            Kind::Cast(ty, operand) => {
                found.insert(C::Cast);
                found.add(C::Boxing, operand.is_boxed_as(*ty));
            }
            Kind::Context(Overflow::Checked, _) => found.insert(C::Checked),
            Kind::Context(Overflow::Unchecked, _) => found.insert(C::Unchecked),
            Kind::Assign(operator, target, value) => {
                found.insert(operator.map_or(C::Assign, compound));
                found.add(
                    C::Concatenation,
                    *operator == Some(Binary::Add) && target.ty == Type::String,
                );
                found.add(
                    C::EnumOperator,
                    operator.is_some() && matches!(target.ty, Type::Enum(..)),
                );
                found.add(C::Boxing, value.is_boxed_as(target.ty));
                found |= Self::of_write(tree, target);
            }
            Kind::Step(step, target) => {
                let prefix = matches!(step, Step::PreIncrement | Step::PreDecrement);
                found.insert(if prefix { C::PrefixStep } else { C::PostfixStep });
                found |= Self::of_write(tree, target);
            }
            Kind::Call(call) => {
                let callee = &tree.methods[call.method];
                found.insert(match callee.role {
                    Role::Static => C::Call,
                    Role::Overload(_) => C::Overload,
                    Role::Instance(_) => C::InstanceCall,
                    Role::Constructor(_) => C::Constructor,
                });
                found.add(C::OptionalArgument, call.arguments.len() < callee.parameters.len());
                for argument in &call.arguments {
                    found.add(C::NamedArgument, argument.named);
                    if let Some(parameter) = callee.parameter(argument.parameter) {
                        found.add(C::RefArgument, parameter.by_ref);
                        found.add(C::Boxing, argument.value.is_boxed_as(parameter.ty));
                    }
                }
                if let Role::Constructor(_) = callee.role {
                    found |= Self::of_creation(tree, expression.ty);
                }
            }
            Kind::New(ty) => found |= Self::of_creation(tree, *ty),
            Kind::NewArray(_, size) => {
                found.insert(C::NewArray);
                found.add(C::WideIndex, !converts(size, Type::INT));
            }
            Kind::ArrayOf(element, items) => {
                found.insert(C::ArrayInitializer);
                found.add(C::Boxing, items.iter().any(|item| item.is_boxed_as((*element).into())));
            }
        }
        found
    }

    /// What a statement exercises, leaving its expressions and inner statements aside.
    pub fn of_statement(statement: &Statement) -> Self {
        use Construct as C;
        let mut found = Self::default();
        match statement {
            Statement::Declare(declaration, ty, _, value) => {
                found = Self::of_type(*ty);
                found.add(C::Var, *declaration == Declaration::Var);
                found.add(C::Boxing, value.is_boxed_as(*ty));
            }
            Statement::Expression(_) => {}
            Statement::If(..) => found.insert(C::If),
            Statement::Switch(..) => found.insert(C::Switch),
            Statement::Loop(repeat) => found.insert(match repeat.form {
                LoopForm::For => C::For,
                LoopForm::While => C::While,
                LoopForm::Do => C::Do,
            }),
            Statement::Break => found.insert(C::Break),
            Statement::Continue => found.insert(C::Continue),
            Statement::Goto(_) => found.insert(C::Goto),
            Statement::Return(_) => found.insert(C::Return),
            // These two constructors are the ones that the verifier has specifications for.
            Statement::Throw(Exception::Any | Exception::InvalidOperation) => {
                found.insert(C::Throw)
            }
            Statement::Throw(_) => found.insert(C::ThrowUnspecified),
            Statement::Try(..) => found.insert(C::Try),
            Statement::Lock(..) => found.insert(C::Lock),
            Statement::Context(Overflow::Checked, _) => found.insert(C::CheckedBlock),
            Statement::Context(Overflow::Unchecked, _) => found.insert(C::UncheckedBlock),
        }
        found
    }

    pub(crate) fn of_type(ty: Type) -> Self {
        use Construct as C;
        Self::of(&[match ty {
            Type::Void | Type::Null => return Self::default(),
            Type::Bool => C::Bool,
            Type::Integer(Integer::SByte) => C::SByte,
            Type::Integer(Integer::Byte) => C::Byte,
            Type::Integer(Integer::Short) => C::Short,
            Type::Integer(Integer::UShort) => C::UShort,
            Type::Integer(Integer::Char) => C::Char,
            Type::Integer(Integer::Int) => C::Int,
            Type::Integer(Integer::UInt) => C::UInt,
            Type::Integer(Integer::Long) => C::Long,
            Type::Integer(Integer::ULong) => C::ULong,
            Type::Enum(..) => C::Enum,
            Type::String => C::String,
            Type::Object => C::Object,
            Type::Class(_) => C::Class,
            Type::Struct(_) => C::Struct,
            Type::Array(super::Element::Struct(_)) => return Self::of(&[C::Array, C::Struct]),
            Type::Array(_) => C::Array,
        }])
    }

    fn of_write(tree: &Tree, target: &Expression) -> Self {
        let mut found = Self::default();
        found.add(Construct::StaticWrite, matches!(target.kind, Kind::Static(_)));
        found.add(Construct::FieldWrite, matches!(target.kind, Kind::Field(..)));
        if let Kind::Element(..) = target.kind {
            found.insert(Construct::ElementWrite);
            found.add(Construct::CovariantStore, tree.is_unsealed(target.ty));
        }
        found
    }

    fn of_creation(tree: &Tree, ty: Type) -> Self {
        let mut found = Self::default();
        found.insert(if ty.is_reference() { Construct::New } else { Construct::NewStruct });
        if let Some(id) = ty.record() {
            let initializes = tree.records[id].fields.iter().any(|field| field.value.is_some());
            found.add(Construct::FieldInitializer, initializes);
        }
        found
    }
}

impl Expression {
    /// Whether converting this value to `target` boxes it.
    pub fn is_boxed_as(&self, target: Type) -> bool {
        target == Type::Object && !self.ty.is_reference()
    }
}

fn binary(operator: Binary, left: Type, right: Type) -> Construct {
    use Construct as C;
    let either = |test: fn(Type) -> bool| test(left) || test(right);
    match operator {
        Binary::AndAlso => C::AndAlso,
        Binary::OrElse => C::OrElse,
        Binary::Coalesce => C::Coalesce,
        Binary::Add if either(|ty| ty == Type::String) => C::Concatenation,
        _ if either(|ty| ty == Type::Null) => C::NullTest,
        _ if left == Type::String => C::StringEquality,
        _ if left.is_reference() => C::ReferenceEquality,
        _ if left == Type::Bool => C::BooleanOperator,
        _ if either(|ty| matches!(ty, Type::Enum(..))) => C::EnumOperator,
        Binary::Add => C::Add,
        Binary::Subtract => C::Subtract,
        Binary::Multiply => C::Multiply,
        Binary::Divide => C::Divide,
        Binary::Remainder => C::Remainder,
        Binary::And => C::And,
        Binary::Or => C::Or,
        Binary::Xor => C::Xor,
        Binary::ShiftLeft => C::ShiftLeft,
        Binary::ShiftRight => C::ShiftRight,
        Binary::UnsignedShiftRight => C::UnsignedShiftRight,
        Binary::Equal | Binary::NotEqual => C::Equality,
        Binary::Less | Binary::LessOrEqual | Binary::Greater | Binary::GreaterOrEqual => {
            C::Ordering
        }
    }
}

fn compound(operator: Binary) -> Construct {
    use Construct as C;
    match operator {
        Binary::Add => C::AddAssign,
        Binary::Subtract => C::SubtractAssign,
        Binary::Multiply => C::MultiplyAssign,
        Binary::Divide => C::DivideAssign,
        Binary::Remainder => C::RemainderAssign,
        Binary::And => C::AndAssign,
        Binary::Or => C::OrAssign,
        Binary::Xor => C::XorAssign,
        Binary::ShiftLeft => C::ShiftLeftAssign,
        Binary::ShiftRight => C::ShiftRightAssign,
        Binary::UnsignedShiftRight => C::UnsignedShiftRightAssign,
        Binary::Coalesce => C::CoalesceAssign,
        _ => C::Assign,
    }
}

impl BitOr for Constructs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Constructs {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
