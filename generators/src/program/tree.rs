//! The tree of a generated program.
//!
//! Declarations are referred to by position and variables by number, and names follow from those.
//! Only what the entry method can reach is printed, so an edit never has to renumber anything.
//! Fields marked `serde(skip)` are worked out by `Program::new`.

use serde::{Deserialize, Serialize};

use super::{Constructs, Element, Exception, Integer, Type};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    pub enums: Vec<Enumeration>,
    pub records: Vec<Record>,
    pub statics: Vec<Field>,
    /// A method calls only earlier ones, so there is no recursion. The last is the entry.
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enumeration {
    pub underlying: Integer,
    pub members: Vec<i128>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub kind: RecordKind,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RecordKind {
    Class,
    SealedClass,
    Struct,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub ty: Type,
    /// In a class, the field's initializer. Among the statics, it makes the field a `const`.
    pub value: Option<i128>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Method {
    pub role: Role,
    pub returns: Type,
    pub parameters: Vec<Parameter>,
    pub contract: Contract,
    pub body: Block,
    /// One more than the highest variable number.
    #[serde(skip)]
    pub variables: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Static,
    /// A static method that shares its name with the others of this family. Each takes one integer.
    Overload(usize),
    /// An instance method of this class.
    Instance(u8),
    /// The one explicit constructor of this class or struct.
    Constructor(u8),
}

/// The number of a parameter or a local, unique within its method.
pub type Variable = u16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub variable: Variable,
    pub ty: Type,
    pub by_ref: bool,
    pub default: Option<i128>,
    pub constraint: Option<Constraint>,
}

/// Only the entry has postconditions and effects, and only the entry calls a method that has a
/// precondition. So one enumeration of its inputs decides every claim.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    pub requires: Vec<Expression>,
    pub ensures: Vec<Expression>,
    pub result: Option<Constraint>,
    pub effects: Vec<Effect>,
}

/// An attribute on a parameter or on the return value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Constraint {
    NotNull,
    Positive,
    InRange(Box<[Limit; 2]>),
}

/// An effect attribute.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Pure,
    ZeroAllocations,
    DoesNotThrow,
    AllowedExceptions(Vec<Exception>),
    AllowedCapabilities { synchronization: bool },
}

/// A constant that some value is compared with, and the rule that chose it from the values really
/// seen there. Applying the rule again keeps a claim just true, or just false, after an edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    pub value: i128,
    pub fit: Option<Fit>,
    /// Its position among the program's limits.
    #[serde(skip)]
    pub number: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fit {
    Least,
    AboveLeast,
    Greatest,
    BelowGreatest,
    /// Counting distinct values upwards from 0, and stopping at the greatest.
    Nth(u8),
    /// The value seen least often.
    Rarest,
    /// A neighbour of a value seen, that was not seen itself.
    Unseen,
    /// The middle value, so that a branch goes both ways. It changes what runs afterwards, so it is
    /// applied once, before the other rules.
    Median,
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Statement {
    Declare(Declaration, Type, Variable, Expression),
    Expression(Expression),
    If(Expression, Block, Block),
    Switch(Expression, Vec<Section>),
    Loop(Loop),
    Break,
    Continue,
    /// `goto case`, or `goto default` for `None`. It goes to a later section, so it cannot loop.
    Goto(Option<i128>),
    Return(Option<Expression>),
    Throw(Exception),
    /// The body, the `catch` clauses and the `finally` block.
    Try(Block, Vec<(Exception, Block)>, Option<Block>),
    Lock(Expression, Block),
    Context(Overflow, Block),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Declaration {
    Typed,
    Var,
    Const,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overflow {
    Checked,
    Unchecked,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    /// `None` is `default`.
    pub labels: Vec<Option<i128>>,
    /// Ends in a jump.
    pub body: Block,
}

/// A loop whose counter only its header may change, so that it always ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loop {
    pub form: LoopForm,
    pub counter: Variable,
    pub count: u8,
    /// Tested after the counter, with `&&`.
    pub condition: Option<Expression>,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LoopForm {
    /// `for (int i = 0; i < count; i++) { }`
    For,
    /// `int i = 0; while (i++ < count) { }`
    While,
    /// `int i = 0; do { } while (++i < count);`
    Do,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expression {
    pub kind: Kind,
    /// Printed in parentheses even where it needs none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub parenthesized: bool,
    #[serde(skip)]
    pub ty: Type,
    /// For an operator, the type that it computes in, after promotion.
    #[serde(skip)]
    pub operands: Type,
    /// The value, if C# calls this a constant expression. It is 0 for a string and for `null`.
    #[serde(skip)]
    pub constant: Option<i128>,
    /// What this node exercises, leaving its children aside.
    #[serde(skip)]
    pub constructs: Constructs,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Literal(Type, i128, Spelling),
    /// A string literal of ASCII letters.
    Text(String),
    Null,
    Default(Type),
    This,
    Variable(Variable),
    Static(usize),
    Field(Box<Expression>, usize),
    Element(Box<Expression>, Box<Expression>),
    Length(Box<Expression>),
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<Expression>, Box<Expression>),
    /// A comparison with a fitted constant of the operand's type.
    Threshold(Binary, Box<Expression>, Box<Limit>),
    /// `is null`, or `is not null` for `false`.
    IsNull(bool, Box<Expression>),
    Conditional(Box<Expression>, Box<Expression>, Box<Expression>),
    Cast(Type, Box<Expression>),
    Context(Overflow, Box<Expression>),
    /// A simple or a compound assignment.
    Assign(Option<Binary>, Box<Expression>, Box<Expression>),
    Step(Step, Box<Expression>),
    /// A call of a method or of an explicit constructor.
    Call(Call),
    /// `new T()`, for a class, a struct or `object`.
    New(Type),
    NewArray(Element, Box<Expression>),
    ArrayOf(Element, Vec<Expression>),
    Result,
    Old(Box<Expression>),
}

/// How a literal is written. One that does not suit the value falls back to `Plain`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spelling {
    Plain,
    Hexadecimal,
    Binary,
    /// With `_` between digits.
    Separated,
    /// Without a suffix, where the magnitude alone gives the type.
    Bare,
    /// `MinValue` or `MaxValue`.
    Named,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unary {
    Plus,
    Negate,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    AndAlso,
    OrElse,
    Coalesce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    pub method: usize,
    pub receiver: Option<Box<Expression>>,
    /// In the order written, which is the order of evaluation.
    pub arguments: Vec<Argument>,
    /// Its position among the calls of methods that have a precondition, if it is one.
    #[serde(skip)]
    pub site: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Argument {
    pub parameter: Variable,
    pub named: bool,
    pub value: Expression,
}

impl Tree {
    /// Whether an array of this type may really be an array of a subclass.
    pub(crate) fn is_unsealed(&self, ty: Type) -> bool {
        ty == Type::Object
            || ty.record().is_some_and(|id| self.records[id].kind == RecordKind::Class)
    }
}

impl Method {
    pub fn parameter(&self, variable: Variable) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.variable == variable)
    }

    pub(crate) fn has_precondition(&self) -> bool {
        !self.contract.requires.is_empty() || self.parameters.iter().any(|p| p.constraint.is_some())
    }
}

impl Parameter {
    pub(crate) fn new(variable: Variable, ty: Type) -> Self {
        Self { variable, ty, by_ref: false, default: None, constraint: None }
    }
}

impl Limit {
    pub(crate) fn new(value: i128, fit: Option<Fit>) -> Self {
        Self { value, fit, number: 0 }
    }
}

impl Statement {
    /// Whether control certainly does not reach the next statement.
    pub(crate) fn jumps(&self) -> bool {
        match self {
            Self::Break | Self::Continue | Self::Goto(_) | Self::Return(_) | Self::Throw(_) => true,
            Self::If(_, then, otherwise) => ends_in_jump(then) && ends_in_jump(otherwise),
            Self::Lock(_, body) | Self::Context(_, body) => ends_in_jump(body),
            _ => false,
        }
    }
}

pub(crate) fn ends_in_jump(block: &[Statement]) -> bool {
    block.last().is_some_and(Statement::jumps)
}

impl From<Kind> for Expression {
    fn from(kind: Kind) -> Self {
        Self {
            kind,
            parenthesized: false,
            ty: Type::Void,
            operands: Type::Void,
            constant: None,
            constructs: Constructs::default(),
        }
    }
}

impl Kind {
    pub(crate) fn literal(ty: Type, value: i128) -> Self {
        Self::Literal(ty, value, Spelling::Plain)
    }

    pub(crate) fn binary(
        operator: Binary,
        left: impl Into<Expression>,
        right: impl Into<Expression>,
    ) -> Self {
        Self::Binary(operator, Box::new(left.into()), Box::new(right.into()))
    }

    /// Zero, `false`, `null` or an empty struct, with exactly this type.
    pub(crate) fn zero(ty: Type) -> Self {
        match ty {
            Type::Null => Self::Null,
            _ if ty.is_scalar() => Self::literal(ty, 0),
            _ => Self::Default(ty),
        }
    }
}

impl Binary {
    pub(crate) fn is_comparison(self) -> bool {
        self.is_equality()
            || matches!(self, Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual)
    }

    pub(crate) fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }

    pub(crate) fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    pub(crate) fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight | Self::UnsignedShiftRight)
    }
}
