//! Effects that happen for a single value of a variable, or that just fail to happen at all. They
//! make an effect claim hang on what the program computes.

use super::Generator;
use super::contracts::Plan;
use crate::program::tree::{
    Argument, Binary, Block, Call, Declaration, Effect, Expression, Kind, Method, Overflow,
    Parameter, Statement,
};
use crate::program::{Construct, Element, Integer, Type};

impl Generator<'_, '_> {
    pub(super) fn guards(&mut self, plan: &Plan, body: &mut Block) {
        for (effect, holds) in &plan.effects {
            // Otherwise the claim rests on what the program does anyway.
            if self.choices.percent(85) {
                body.extend(self.guard(effect, *holds));
            }
        }
    }

    fn guard(&mut self, effect: &Effect, holds: bool) -> Option<Statement> {
        let latest = self
            .bindings
            .iter()
            .rev()
            .filter(|b| b.local.writable && b.local.ty.integer().is_some())
            .take(3);
        let variable = self.choices.one_of(latest)?.variable;
        let operand = self.sure(Kind::Variable(variable));
        let (operator, fit) = self.edge(operand.ty, holds);
        let condition = self.threshold(operator, operand.clone(), fit)?;
        let violation = match effect {
            Effect::Pure => match self.entry_state() {
                Some(old) if self.sometimes(Construct::New, 30) => {
                    // The write always happens, and the guard decides whether its object is fresh.
                    let fresh = self.plain_creation(old.ty);
                    let owner = self.node(Kind::Conditional(
                        Box::new(condition),
                        Box::new(old),
                        Box::new(fresh),
                    ))?;
                    return self.overwrite(owner);
                }
                Some(old) if self.choices.percent(60) => self.overwrite(old),
                _ if self.choices.percent(15) => self.locking(),
                _ => self.static_access(),
            },
            Effect::ZeroAllocations => self.allocation(operand),
            Effect::DoesNotThrow | Effect::AllowedExceptions(_) => self.failure(operand),
            Effect::AllowedCapabilities { .. } => self.locking(),
        }?;
        let violation = if self.choices.percent(25) { self.extract(violation) } else { violation };
        Some(Statement::If(condition, vec![violation], Block::new()))
    }

    fn entry_state(&mut self) -> Option<Expression> {
        let binding =
            self.binding(|b| b.safe && matches!(b.local.ty, Type::Class(_) | Type::Array(_)))?;
        self.node(Kind::Variable(binding.variable))
    }

    fn overwrite(&mut self, owner: Expression) -> Option<Statement> {
        let target = match owner.ty {
            Type::Array(_) => {
                Kind::Element(Box::new(owner), Box::new(self.sure(Kind::literal(Type::INT, 0))))
            }
            _ => Kind::Field(Box::new(owner), 0),
        };
        let target = self.node(target).filter(|target| target.ty.is_scalar())?;
        // Writing the value that is there already is still a write.
        let (operator, value) = if self.choices.percent(50) {
            (Some(Binary::Xor), self.sure(Kind::zero(target.ty)))
        } else {
            (None, self.literal(target.ty))
        };
        self.assign(operator, target, value).map(Statement::Expression)
    }

    fn static_access(&mut self) -> Option<Statement> {
        let field = self.sure(Kind::Static(0));
        if self.choices.percent(35) {
            return Some(self.discard(field.ty, field));
        }
        let value = self.literal(field.ty);
        self.assign(None, field, value).map(Statement::Expression)
    }

    fn locking(&mut self) -> Option<Statement> {
        let gate = self
            .binding(|b| b.safe)
            .map_or(Kind::Text("a".to_owned()), |b| Kind::Variable(b.variable));
        Some(Statement::Lock(self.node(gate)?, Block::new()))
    }

    fn allocation(&mut self, operand: Expression) -> Option<Statement> {
        let value = match self.choices.below(8) {
            0 | 1 => operand,
            2 => return Some(Statement::Throw(self.thrown())),
            3 | 4 => self.plain_creation(Type::Array(operand.ty.as_element()?)),
            _ => {
                let ty = self.reference_type().filter(|ty| matches!(ty, Type::Class(_)));
                self.plain_creation(ty.unwrap_or(Type::Object))
            }
        };
        Some(self.discard(Type::Object, value))
    }

    fn failure(&mut self, operand: Expression) -> Option<Statement> {
        let byte = Type::Integer(Integer::Byte);
        let small = Expression::from(Kind::Cast(byte, Box::new(operand)));
        let int = |value| Expression::from(Kind::literal(Type::INT, value));
        let value = match self.choices.below(8) {
            0 => Kind::binary(Binary::Divide, int(1), Kind::binary(Binary::And, small, int(0))),
            1 => {
                let array = Kind::NewArray(Element::Integer(Integer::Int), Box::new(int(1)));
                Kind::Element(
                    Box::new(array.into()),
                    Box::new(Kind::binary(Binary::Or, small, int(1)).into()),
                )
            }
            2 => Kind::Length(Box::new(Kind::Default(Type::Array(Element::Bool)).into())),
            3 => {
                let odd = Kind::Context(
                    Overflow::Unchecked,
                    Box::new(Kind::binary(Binary::Or, small, int(1)).into()),
                );
                Kind::Context(
                    Overflow::Checked,
                    Box::new(Kind::binary(Binary::Add, odd, int(i32::MAX.into())).into()),
                )
            }
            _ => return Some(Statement::Throw(self.thrown())),
        };
        Some(self.discard(Type::INT, value.into()))
    }

    /// Evaluates a value into a local that nothing reads.
    fn discard(&mut self, ty: Type, value: Expression) -> Statement {
        self.next_variable += 1;
        Statement::Declare(Declaration::Typed, ty, self.next_variable - 1, value)
    }

    /// Moves a statement into a method of its own, so that its effect has to be found in a callee.
    fn extract(&mut self, statement: Statement) -> Statement {
        let mut method = Method { body: vec![statement], ..Method::default() };
        let mut used = Vec::new();
        method.walk_mut(&mut |node| {
            if let Kind::Variable(variable) = node.kind {
                used.push(variable);
            }
        });
        let passed = self.bindings.iter().filter(|binding| used.contains(&binding.variable));
        method.parameters =
            passed.map(|binding| Parameter::new(binding.variable, binding.local.ty)).collect();
        let arguments = method.parameters.iter().map(|parameter| Argument {
            parameter: parameter.variable,
            named: false,
            value: Kind::Variable(parameter.variable).into(),
        });
        let call = Call {
            method: self.tree.methods.len(),
            receiver: None,
            arguments: arguments.collect(),
            site: None,
        };
        self.tree.methods.push(method);
        Statement::Expression(Kind::Call(call).into())
    }
}
