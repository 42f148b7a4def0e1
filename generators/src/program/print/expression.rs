//! Prints expressions with the parentheses that C# needs, and those that the tree asks for.

use super::Printer;
use crate::claims::{ClaimKind, Site};
use crate::program::tree::{Binary, Call, Expression, Kind, Overflow, Role, Step, Unary};
use crate::program::{Integer, Program, Type};

/// How tightly an operator binds, from the loosest.
type Precedence = u8;

const ASSIGNMENT: Precedence = 0;
const CONDITIONAL: Precedence = 1;
pub(super) const AND_ALSO: Precedence = 4;
const RELATIONAL: Precedence = 9;
const UNARY: Precedence = 13;
const PRIMARY: Precedence = 14;

fn operator(operator: Binary) -> (&'static str, Precedence) {
    match operator {
        Binary::Coalesce => ("??", 2),
        Binary::OrElse => ("||", 3),
        Binary::AndAlso => ("&&", AND_ALSO),
        Binary::Or => ("|", 5),
        Binary::Xor => ("^", 6),
        Binary::And => ("&", 7),
        Binary::Equal => ("==", 8),
        Binary::NotEqual => ("!=", 8),
        Binary::Less => ("<", RELATIONAL),
        Binary::LessOrEqual => ("<=", RELATIONAL),
        Binary::Greater => (">", RELATIONAL),
        Binary::GreaterOrEqual => (">=", RELATIONAL),
        Binary::ShiftLeft => ("<<", 10),
        Binary::ShiftRight => (">>", 10),
        Binary::UnsignedShiftRight => (">>>", 10),
        Binary::Add => ("+", 11),
        Binary::Subtract => ("-", 11),
        Binary::Multiply => ("*", 12),
        Binary::Divide => ("/", 12),
        Binary::Remainder => ("%", 12),
    }
}

fn precedence(kind: &Kind) -> Precedence {
    match kind {
        Kind::Assign(..) => ASSIGNMENT,
        Kind::Conditional(..) => CONDITIONAL,
        Kind::Binary(binary, ..) | Kind::Threshold(binary, ..) => operator(*binary).1,
        Kind::IsNull(..) => RELATIONAL,
        Kind::Unary(..)
        | Kind::Cast(..)
        | Kind::Step(Step::PreIncrement | Step::PreDecrement, _) => UNARY,
        // A literal may be printed with a sign or a cast.
        Kind::Literal(..) => UNARY,
        // Roslyn takes the `[0]` or the `?` after `new int[2]` as more of the type.
        Kind::NewArray(..) => CONDITIONAL,
        _ => PRIMARY,
    }
}

fn starts_with_sign(expression: &Expression) -> bool {
    !expression.parenthesized
        && match expression.kind {
            Kind::Literal(Type::Integer(Integer::Int | Integer::Long), value, _) => value < 0,
            Kind::Unary(operator, _) => matches!(operator, Unary::Plus | Unary::Negate),
            Kind::Step(step, _) => matches!(step, Step::PreIncrement | Step::PreDecrement),
            _ => false,
        }
}

pub(super) fn keyword(overflow: Overflow) -> &'static str {
    match overflow {
        Overflow::Checked => "checked",
        Overflow::Unchecked => "unchecked",
    }
}

impl Printer<'_> {
    pub(super) fn expression(&mut self, expression: &Expression) -> &mut Self {
        self.operand(expression, ASSIGNMENT)
    }

    /// Prints an expression in a place that takes only what binds at least as tightly as `least`.
    pub(super) fn operand(&mut self, expression: &Expression, least: Precedence) -> &mut Self {
        if expression.parenthesized || precedence(&expression.kind) < least {
            self.put("(").bare(expression).put(")")
        } else {
            self.bare(expression)
        }
    }

    /// `- -x` must not become `--x`, and `(E)-x` would be a subtraction.
    fn unsigned_operand(&mut self, operand: &Expression) -> &mut Self {
        self.operand(operand, if starts_with_sign(operand) { PRIMARY } else { UNARY })
    }

    /// `a < b, c > (d)` would be a call of a generic method.
    fn item(&mut self, item: &Expression, is_last: bool) -> &mut Self {
        let is_less = |node: &Expression| {
            matches!(node.kind, Kind::Binary(Binary::Less, ..) | Kind::Threshold(Binary::Less, ..))
        };
        let ambiguous = !is_last && precedence(&item.kind) <= RELATIONAL && item.any(&is_less);
        self.operand(item, if ambiguous { PRIMARY } else { ASSIGNMENT }).put(if is_last {
            ""
        } else {
            ", "
        })
    }

    fn bare(&mut self, expression: &Expression) -> &mut Self {
        match &expression.kind {
            Kind::Literal(ty, value, spelling) => self.literal(*ty, *value, *spelling),
            Kind::Text(text) => self.put("\"").put(text).put("\""),
            Kind::Null => self.put("null"),
            Kind::Default(ty) => self.put("default(").ty(*ty).put(")"),
            Kind::This => self.put("this"),
            Kind::Variable(variable) => self.name('v', (*variable).into()),
            Kind::Static(id) => self.qualifier().name('S', *id),
            Kind::Field(receiver, index) => self.receiver(receiver).name('F', *index),
            Kind::Element(array, index) => {
                self.operand(array, PRIMARY).put("[").expression(index).put("]")
            }
            Kind::Length(operand) => self.receiver(operand).put("Length"),
            Kind::Unary(Unary::Plus, operand) => self.put("+").unsigned_operand(operand),
            Kind::Unary(Unary::Negate, operand) => self.put("-").unsigned_operand(operand),
            Kind::Unary(Unary::Complement, operand) => self.put("~").operand(operand, UNARY),
            Kind::Unary(Unary::Not, operand) => self.put("!").operand(operand, UNARY),
            Kind::Binary(binary, left, right) => {
                let (symbol, own) = operator(*binary);
                let (before, after) =
                    if *binary == Binary::Coalesce { (own + 1, own) } else { (own, own + 1) };
                self.operand(left, before).put(" ").put(symbol).put(" ").operand(right, after)
            }
            Kind::Threshold(binary, operand, limit) => {
                let (symbol, own) = operator(*binary);
                self.operand(operand, own).put(" ").put(symbol).put(" ");
                self.converted_constant(operand.ty, limit.value)
            }
            Kind::IsNull(is_null, operand) => self.operand(operand, RELATIONAL).put(if *is_null {
                " is null"
            } else {
                " is not null"
            }),
            Kind::Conditional(condition, then, otherwise) => {
                self.operand(condition, CONDITIONAL + 1).put(" ? ").expression(then);
                self.put(" : ").operand(otherwise, CONDITIONAL)
            }
            Kind::Cast(ty @ Type::Enum(..), operand) => {
                self.put("(").ty(*ty).put(")").unsigned_operand(operand)
            }
            Kind::Cast(ty, operand) => self.put("(").ty(*ty).put(")").operand(operand, UNARY),
            Kind::Context(overflow, operand) => {
                self.put(keyword(*overflow)).put("(").expression(operand).put(")")
            }
            Kind::Assign(binary, target, value) => {
                let symbol = binary.map_or("", |binary| operator(binary).0);
                self.expression(target).put(" ").put(symbol).put("= ").expression(value)
            }
            Kind::Step(Step::PreIncrement, target) => self.put("++").expression(target),
            Kind::Step(Step::PreDecrement, target) => self.put("--").expression(target),
            Kind::Step(Step::PostIncrement, target) => self.expression(target).put("++"),
            Kind::Step(Step::PostDecrement, target) => self.expression(target).put("--"),
            Kind::Call(call) => self.call(call),
            Kind::New(ty) => self.put("new ").ty(*ty).put("()"),
            Kind::NewArray(element, size) => {
                self.put("new ").ty((*element).into()).put("[").expression(size).put("]")
            }
            Kind::ArrayOf(_, items) => {
                self.put("new ").ty(expression.ty).put(" { ");
                for (index, item) in items.iter().enumerate() {
                    self.item(item, index + 1 == items.len());
                }
                self.put(" }")
            }
            Kind::Result => self.put("Contract.Result<").ty(expression.ty).put(">()"),
            Kind::Old(operand) => self.put("Contract.Old(").expression(operand).put(")"),
        }
    }

    fn call(&mut self, call: &Call) -> &mut Self {
        let callee = &self.program.tree.methods[call.method];
        if let Some(site) = call.site {
            self.claim(Site::Call(site.into()), ClaimKind::Precondition);
        }
        match (&call.receiver, callee.role) {
            (Some(receiver), _) => self.receiver(receiver),
            (None, Role::Constructor(_)) => self.put("new "),
            (None, _) => self.qualifier(),
        };
        self.method_name(call.method).put("(");
        for (index, argument) in call.arguments.iter().enumerate() {
            if argument.named {
                self.name('v', argument.parameter.into()).put(": ");
            }
            if callee.parameter(argument.parameter).is_some_and(|parameter| parameter.by_ref) {
                self.put("ref ");
            }
            self.item(&argument.value, index + 1 == call.arguments.len());
        }
        self.put(")")
    }

    /// Constructors spell out `this.` and instance methods leave it implicit, so both forms occur.
    fn receiver(&mut self, receiver: &Expression) -> &mut Self {
        let implicit =
            matches!((&receiver.kind, self.method.role), (Kind::This, Role::Instance(_)));
        if implicit { self } else { self.operand(receiver, PRIMARY).put(".") }
    }

    /// Names the static class, when printing a member of another type.
    fn qualifier(&mut self) -> &mut Self {
        match self.method.role {
            Role::Instance(_) | Role::Constructor(_) => self.put(Program::CLASS).put("."),
            Role::Static | Role::Overload(_) => self,
        }
    }
}
