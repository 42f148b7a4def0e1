//! C#'s rules for the type and the constant value of one expression node.
//!
//! The generator and the reducer both rely on these rules alone to stay inside what compiles. They
//! may refuse more than C# does, but never less, and what they accept has the type that C# gives it.

mod calls;
mod constants;
mod operators;

use super::tree::{Expression, Kind, Overflow, RecordKind, Role, Tree, Variable};
use super::{Element, Integer, Invalid, Type};

/// What is in force at a point of a method.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    pub(crate) role: Role,
    pub(crate) returns: Type,
    /// By variable number.
    locals: Vec<Option<Local>>,
    pub(crate) overflow: Option<Overflow>,
}

#[derive(Clone, Copy)]
pub(crate) struct Local {
    pub(crate) ty: Type,
    pub(crate) constant: Option<i128>,
    pub(crate) writable: bool,
}

impl Scope {
    pub(crate) fn new(role: Role, returns: Type) -> Self {
        Self { role, returns, locals: Vec::with_capacity(16), overflow: None }
    }

    pub(crate) fn set(&mut self, variable: Variable, local: Option<Local>) {
        let index = usize::from(variable);
        if self.locals.len() <= index {
            self.locals.resize(index + 1, None);
        }
        self.locals[index] = local;
    }

    fn get(&self, variable: Variable) -> Option<Local> {
        *self.locals.get(usize::from(variable))?
    }
}

/// What the rules work out for a node.
struct Typed {
    ty: Type,
    operands: Type,
    constant: Option<i128>,
}

impl Typed {
    fn value(ty: Type) -> Self {
        Self::maybe_constant(ty, None)
    }

    fn maybe_constant(ty: Type, constant: Option<i128>) -> Self {
        Self { ty, operands: Type::Void, constant }
    }
}

pub(crate) fn require(condition: bool, problem: &'static str) -> Result<(), Invalid> {
    if condition { Ok(()) } else { Err(Invalid(problem)) }
}

/// Fills in the type and the constant value of a node whose children have theirs.
pub(crate) fn annotate(tree: &Tree, scope: &Scope, node: &mut Expression) -> Result<(), Invalid> {
    Typed { ty: node.ty, operands: node.operands, constant: node.constant } =
        rules(tree, scope, &node.kind)?;
    Ok(())
}

fn rules(tree: &Tree, scope: &Scope, kind: &Kind) -> Result<Typed, Invalid> {
    Ok(match kind {
        Kind::Literal(ty, value, _) => {
            require(is_declared(tree, *ty) && ty.holds(*value), "a literal is outside its type")?;
            Typed::maybe_constant(*ty, Some(*value))
        }
        Kind::Text(text) => {
            require(text.bytes().all(|c| c.is_ascii_alphabetic()), "a string is not all letters")?;
            Typed::maybe_constant(Type::String, Some(0))
        }
        Kind::Null => Typed::maybe_constant(Type::Null, Some(0)),
        Kind::Default(ty) => {
            require(is_declared(tree, *ty), "a type is not declared")?;
            Typed::maybe_constant(*ty, (!matches!(ty, Type::Struct(_))).then_some(0))
        }
        Kind::This => match scope.role {
            Role::Instance(id) | Role::Constructor(id) => Typed::value(record_type(tree, id)?),
            _ => return Err(Invalid("`this` is in a static method")),
        },
        Kind::Variable(variable) => {
            let local = scope.get(*variable).ok_or(Invalid("a variable is not in scope"))?;
            Typed::maybe_constant(local.ty, local.constant)
        }
        Kind::Static(id) => {
            let field = tree.statics.get(*id).ok_or(Invalid("a static field is not declared"))?;
            Typed::maybe_constant(field.ty, field.value)
        }
        Kind::Field(receiver, index) => {
            let field = receiver.ty.record().and_then(|id| tree.records[id].fields.get(*index));
            Typed::value(field.ok_or(Invalid("a field is not declared"))?.ty)
        }
        Kind::Element(array, index) => {
            let Type::Array(element) = array.ty else {
                return Err(Invalid("only arrays are indexed"));
            };
            require(matches!(index.ty, Type::Integer(_)), "an index is not an integer")?;
            Typed::value(element.into())
        }
        Kind::Length(operand) => {
            require(matches!(operand.ty, Type::Array(_) | Type::String), "a value has no length")?;
            Typed::value(Type::INT)
        }
        Kind::Unary(operator, operand) => operators::unary(scope, *operator, operand)?,
        Kind::Binary(operator, left, right) => operators::binary(scope, *operator, left, right)?,
        Kind::Threshold(operator, operand, limit) => {
            let ordered = operator.is_comparison() && operand.ty != Type::Bool;
            require(ordered || operator.is_equality(), "a threshold is not a comparison")?;
            require(operand.constant.is_none(), "a threshold compares two constants")?;
            require(operand.ty.holds(limit.value), "a limit is outside its type")?;
            Typed { ty: Type::Bool, operands: operand.ty, constant: None }
        }
        Kind::IsNull(_, operand) => {
            require(
                operand.ty.is_reference() && operand.constant.is_none(),
                "nothing to test for null",
            )?;
            Typed::value(Type::Bool)
        }
        Kind::Conditional(condition, then, otherwise) => {
            operators::conditional(condition, then, otherwise)?
        }
        Kind::Cast(ty, operand) => {
            require(is_declared(tree, *ty), "a type is not declared")?;
            operators::cast(scope, *ty, operand)?
        }
        Kind::Context(_, operand) => {
            require(operand.ty.is_scalar(), "`checked` and `unchecked` take a scalar")?;
            Typed::maybe_constant(operand.ty, operand.constant)
        }
        Kind::Assign(operator, target, value) => {
            require(is_assignable(scope, target), "the target cannot be assigned")?;
            operators::assign(scope, *operator, target, value)?
        }
        Kind::Step(_, target) => {
            let counts = target.ty.integer().is_some();
            require(counts && is_assignable(scope, target), "the target cannot be stepped")?;
            Typed::value(target.ty)
        }
        Kind::Call(call) => Typed::value(calls::result(tree, scope, call)?),
        Kind::New(ty) => {
            let creatable = *ty == Type::Object || ty.record().is_some();
            require(creatable && is_declared(tree, *ty), "the type has no constructor")?;
            Typed::value(*ty)
        }
        Kind::NewArray(element, size) => {
            require(matches!(size.ty, Type::Integer(_)), "an array size is not an integer")?;
            let sane = size.constant.is_none_or(|size| (0..=i32::MAX.into()).contains(&size));
            require(sane, "a constant array size is out of range")?;
            array(tree, *element)?
        }
        Kind::ArrayOf(element, items) => {
            let fits = items.iter().all(|item| converts(item, (*element).into()));
            require(fits, "an item does not fit its array")?;
            array(tree, *element)?
        }
        Kind::Result => {
            require(scope.returns != Type::Void, "a void method has no result")?;
            Typed::value(scope.returns)
        }
        Kind::Old(operand) => {
            require(operand.ty != Type::Null, "`Old` needs a type")?;
            Typed::value(operand.ty)
        }
    })
}

fn array(tree: &Tree, element: Element) -> Result<Typed, Invalid> {
    require(is_declared(tree, element.into()), "a type is not declared")?;
    Ok(Typed::value(Type::Array(element)))
}

pub(crate) fn record_type(tree: &Tree, id: u8) -> Result<Type, Invalid> {
    let record = tree.records.get(usize::from(id)).ok_or(Invalid("a type is not declared"))?;
    Ok(if record.kind == RecordKind::Struct { Type::Struct(id) } else { Type::Class(id) })
}

/// Whether a variable can have this type.
pub(crate) fn is_declared(tree: &Tree, ty: Type) -> bool {
    match ty {
        Type::Void | Type::Null => false,
        Type::Bool | Type::Integer(_) | Type::String | Type::Object => true,
        Type::Enum(id, underlying) => {
            tree.enums.get(usize::from(id)).is_some_and(|found| found.underlying == underlying)
        }
        Type::Class(id) | Type::Struct(id) => record_type(tree, id) == Ok(ty),
        Type::Array(element) => is_declared(tree, element.into()),
    }
}

/// Whether C# converts `value` to `target` without a cast.
pub(crate) fn converts(value: &Expression, target: Type) -> bool {
    match (value.ty, target) {
        (Type::Void, _) => false,
        (source, _) if source == target => true,
        (Type::Integer(source), Type::Integer(target)) => {
            let narrows = match source {
                Integer::Int => target != Integer::Char,
                Integer::Long => target == Integer::ULong,
                _ => false,
            };
            source.widens_to(target) || narrows && value.constant.is_some_and(|c| target.holds(c))
        }
        (Type::INT, Type::Enum(..)) => value.constant == Some(0),
        (Type::Null, _) => target.is_reference(),
        (Type::Array(source), Type::Array(Element::Object)) => Type::from(source).is_reference(),
        _ => target == Type::Object,
    }
}

fn is_assignable(scope: &Scope, target: &Expression) -> bool {
    match &target.kind {
        Kind::Variable(variable) => scope.get(*variable).is_some_and(|local| local.writable),
        Kind::Static(_) => target.constant.is_none(),
        Kind::Field(receiver, _) => {
            receiver.ty.is_reference()
                || matches!(receiver.kind, Kind::This)
                || is_assignable(scope, receiver)
        }
        Kind::Element(..) => true,
        _ => false,
    }
}
