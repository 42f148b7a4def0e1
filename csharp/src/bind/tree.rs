//! The bound tree: a body with every name resolved and every conversion written out.
//!
//! Sugar is already gone. Whatever the binder is not sure of is an `Unsupported` node.

use std::ops::Index;

use crate::Constant;
use crate::symbols::{FieldId, MethodId, NamespaceId, NodeRef, PropertyId, Type};
use crate::syntax::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExpressionId(pub(crate) usize);

/// Parameters come first, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VariableId(pub usize);

#[derive(Default)]
pub struct Body {
    /// For a constructor, the call to its base or to a sibling.
    pub constructor_call: Option<ExpressionId>,
    /// The outermost statements. An expression body is one statement.
    pub statements: Vec<Statement>,
    pub variables: Vec<Variable>,
    pub(crate) expressions: Vec<Expression>,
    pub(crate) notes: Notes,
}

/// What no lowering needs.
#[derive(Default)]
pub(crate) struct Notes {
    pub references: Vec<(Span, Referent)>,
    pub type_syntax: Vec<NodeRef>,
    /// Each written expression, by the span of its syntax.
    pub written: Vec<(Span, ExpressionId)>,
    /// The type that each expression was implicitly converted to.
    pub converted: Vec<(ExpressionId, Type)>,
    pub unresolved_conversions: Vec<(Span, Type, Type)>,
    pub desugared: Vec<Span>,
}

#[derive(Clone, Debug)]
pub(crate) enum Referent {
    Namespace(NamespaceId),
    Type(Type),
    Method(MethodId),
    Field(FieldId),
    Property(PropertyId),
    Parameter(MethodId, usize),
    Variable(VariableId),
}

impl Body {
    /// Every expression, including those inside unsupported constructs.
    pub fn expressions(&self) -> impl Iterator<Item = (ExpressionId, &Expression)> {
        self.expressions.iter().enumerate().map(|(id, expression)| (ExpressionId(id), expression))
    }

    /// Each written expression, by the span of its syntax.
    pub fn written(&self) -> &[(Span, ExpressionId)] {
        &self.notes.written
    }

    /// The conversions that are not modelled, each from one type to another.
    pub fn unresolved_conversions(&self) -> &[(Span, Type, Type)] {
        &self.notes.unresolved_conversions
    }

    /// The `in` or `{` of each construct for which the bodies of all the compiler's calls are known.
    pub fn desugared(&self) -> &[Span] {
        &self.notes.desugared
    }

    /// Every resolved call and object creation, wherever it stands.
    pub fn calls(&self) -> impl Iterator<Item = (ExpressionId, &Call)> {
        self.expressions().filter_map(|(id, expression)| match &expression.kind {
            ExpressionKind::Call(call) | ExpressionKind::New(call) => Some((id, call)),
            _ => None,
        })
    }
}

impl Index<ExpressionId> for Body {
    type Output = Expression;

    fn index(&self, id: ExpressionId) -> &Expression {
        &self.expressions[id.0]
    }
}

pub struct Variable {
    /// Empty for one that the binder made up.
    pub name: String,
    pub ty: Type,
    pub declaration: Option<Span>,
    /// That of a `foreach` or a `using`.
    pub is_readonly: bool,
    pub(crate) constant: Option<Constant>,
}

pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

pub enum StatementKind {
    Block(Vec<Statement>),
    Expression(ExpressionId),
    If {
        condition: ExpressionId,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    Loop(Box<Loop>),
    /// A section without statements shares those of the next.
    Switch {
        value: ExpressionId,
        sections: Vec<(CaseLabel, Vec<Statement>)>,
    },
    GotoCase(CaseLabel),
    Break,
    Continue,
    Return(Option<ExpressionId>),
    Lock {
        gate: ExpressionId,
        body: Box<Statement>,
    },
    Try(Box<Try>),
    /// `throw;`, in the innermost `catch`.
    Rethrow,
    Unsupported(String),
}

pub struct Try {
    pub body: Statement,
    pub catches: Vec<Catch>,
    pub finally: Option<Statement>,
}

pub struct Catch {
    /// `None` takes every exception.
    pub class: Option<Type>,
    pub variable: Option<ExpressionId>,
    pub filter: Option<ExpressionId>,
    pub body: Statement,
}

pub struct Loop {
    pub condition: Option<ExpressionId>,
    /// False for `do`.
    pub tests_first: bool,
    pub body: Statement,
    pub step: Vec<ExpressionId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaseLabel {
    /// `false` is 0 and `true` is 1.
    Value(i128),
    /// A pattern with its guard. These are tried in their order.
    Test(ExpressionId),
    Default,
}

#[derive(Clone)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone)]
pub enum ExpressionKind {
    /// Every constant expression is folded to this.
    Constant(Constant),
    /// The zero of a type that has no constants, or the bare `default` before its conversion.
    Default,
    This,
    Variable(VariableId),
    Field {
        receiver: Receiver,
        field: FieldId,
    },
    Property {
        receiver: Receiver,
        property: PropertyId,
    },
    Element {
        array: ExpressionId,
        index: ExpressionId,
    },
    /// The call to its getter, whether it is read or assigned.
    Indexer(Call),
    ArrayLength(ExpressionId),
    Unary {
        operator: UnaryOperator,
        operand: ExpressionId,
        checked: bool,
    },
    /// The operands have one type, but for a shift, whose count is an `int`.
    Binary {
        operator: BinaryOperator,
        left: ExpressionId,
        right: ExpressionId,
        checked: bool,
    },
    Convert {
        operand: ExpressionId,
        conversion: Conversion,
    },
    Conditional {
        condition: ExpressionId,
        then: ExpressionId,
        otherwise: ExpressionId,
    },
    Assign {
        target: ExpressionId,
        value: ExpressionId,
    },
    /// Reads the target into `current`, then assigns `value`. The target is evaluated once.
    Update {
        target: ExpressionId,
        current: VariableId,
        value: ExpressionId,
        yields_old: bool,
    },
    /// `target ??= value`.
    AssignIfNull {
        target: ExpressionId,
        value: ExpressionId,
    },
    /// Evaluates each in turn, and has the value of the last.
    Sequence(Vec<ExpressionId>),
    Call(Call),
    New(Call),
    /// `elements` is empty, or has exactly `length` entries.
    NewArray {
        length: ExpressionId,
        elements: Vec<ExpressionId>,
    },
    Throw(ExpressionId),
    /// No arm of a `switch` expression applies.
    NoMatch,
    /// An argument for a `ref`, `out` or `in` parameter: the variable itself, if it is one.
    Reference(ExpressionId),
    /// Whether a value is not null and of this type.
    IsInstance {
        operand: ExpressionId,
        class: Type,
    },
    /// Of a value whose type is a type parameter.
    IsNull(ExpressionId),
    /// An operation on reals. It cannot throw, and its value is not modelled.
    Real(Vec<ExpressionId>),
    /// A new string, made from strings and scalars.
    Text(Vec<ExpressionId>),
    Unsupported(Unsupported),
}

#[derive(Clone, Debug)]
pub struct Unsupported {
    /// A noun phrase, such as "a lambda expression".
    pub what: String,
    /// The construct is modelled, but it refers to code that we cannot see or resolve.
    pub is_unseen: bool,
}

/// What a member is reached through.
#[derive(Clone, Debug)]
pub struct Receiver {
    /// `None` for a static member or a constructor of a new object.
    pub instance: Option<ExpressionId>,
    /// The constructed type that declares the member.
    pub owner: Type,
    /// Written `base.`, or of a sealed type, so that no override can take the call.
    pub is_exact: bool,
}

#[derive(Clone)]
pub struct Call {
    pub receiver: Receiver,
    pub method: MethodId,
    pub type_arguments: Vec<Type>,
    /// One for each parameter, with its position, in the order of evaluation.
    pub arguments: Vec<(usize, ExpressionId)>,
    /// The compiler drops the call, arguments and all.
    pub is_erased: bool,
    /// False for a call that the compiler adds, such as `base()` or `string.Concat` for `+`, and
    /// for one to an extension method, whose arguments it rearranges.
    pub is_written: bool,
    pub(crate) written: Vec<usize>,
    pub(crate) is_expanded: bool,
    pub(crate) is_overloaded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Between integers, `char` and enums.
    Integer { checked: bool },
    /// To a base class or an interface.
    Reference,
    /// From a type parameter, it boxes only if the argument is a value type.
    Boxing,
    /// A cast between references, which can fail.
    Downcast,
    /// Of a value that has passed a test for the type.
    Tested,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Negate,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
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
    ShiftRightUnsigned,
    /// On references, identity.
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    AndAlso,
    OrElse,
    /// Equality of two strings by their characters.
    TextEqual,
}

/// The type that `typeof` names in an attribute, or a constant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AttributeValue {
    Constant(Constant),
    Type(Type),
}
