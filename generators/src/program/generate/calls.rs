//! Calls, with overloads and with named, optional and `ref` arguments.

use super::expressions::suits;
use super::{Callee, Generator, Goal};
use crate::program::tree::{Argument, Call, Expression, Kind, Role};
use crate::program::{Construct, Type};

impl Callee {
    pub(super) fn is_called(&self) -> bool {
        self.called_from_helper || self.calls_from_entry > 0
    }
}

impl Generator<'_, '_> {
    pub(super) fn call(&mut self, goal: Goal) -> Option<Expression> {
        // Only finished methods have a `Callee`, which keeps a family of overloads from calling itself.
        let suitable =
            self.tree.methods.iter().take(self.callees.len()).enumerate().filter(|(_, method)| {
                let fits = if goal.ty == Type::Void {
                    method.returns == Type::Void
                } else {
                    suits(method.returns, goal.ty)
                };
                fits && !matches!(method.role, Role::Constructor(_))
            });
        let uncalled = self
            .choices
            .one_of(suitable.clone().filter(|(index, _)| !self.callees[*index].is_called()));
        let (method, _) = uncalled.or_else(|| self.choices.one_of(suitable))?;
        self.call_of(method, goal)
    }

    pub(super) fn call_of(&mut self, method: usize, goal: Goal) -> Option<Expression> {
        // Calls within calls and loops multiply, so a method is called again only while it is cheap.
        let callee = self.callees.get(method)?;
        let cost = callee.cost * self.nesting.repeats.unwrap_or(1);
        let is_free = !callee.is_called() && self.nesting.repeats.is_none();
        if !is_free && self.callee_cost + cost > self.budget.min(1000) {
            return None;
        }
        let role = self.tree.methods[method].role;
        let receiver = match role {
            Role::Instance(id) => Some(Box::new(self.receiver(Type::Class(id), goal)?)),
            _ => None,
        };
        let arguments = self.arguments(method, goal)?;
        let call = self.node(Kind::Call(Call { method, receiver, arguments, site: None }))?;

        self.callee_cost += cost;
        let is_rival = |index: usize| {
            matches!(role, Role::Overload(_)) && self.tree.methods[index].role == role
        };
        for (_, callee) in self
            .callees
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| *index == method || is_rival(*index))
        {
            callee.calls_from_entry += usize::from(self.in_entry);
            callee.called_from_helper |= !self.in_entry;
        }
        Some(call)
    }

    fn arguments(&mut self, method: usize, goal: Goal) -> Option<Vec<Argument>> {
        let count = self.tree.methods[method].parameters.len();
        let mut order: Vec<_> = (0..count).collect();
        let uses_names = self.sometimes(Construct::NamedArgument, 35);
        if uses_names {
            for position in 1..count {
                order.swap(position, self.choices.below(position + 1));
            }
        }
        let mut arguments = Vec::with_capacity(count);
        let mut named = false;
        for position in order {
            let parameter = self.tree.methods[method].parameters[position].clone();
            if parameter.default.is_some() && self.choices.percent(45) {
                continue;
            }
            named |= position != arguments.len() || uses_names && self.choices.percent(50);
            let value = if parameter.by_ref {
                (0..3)
                    .find_map(|_| {
                        self.place(goal.inner(parameter.ty))
                            .filter(|(place, _)| place.ty == parameter.ty)
                    })?
                    .0
            } else {
                self.expression(Goal {
                    safe: self.callees[method].safe_parameters[position],
                    ..goal.inner(parameter.ty)
                })
            };
            arguments.push(Argument { parameter: parameter.variable, named, value });
        }
        Some(arguments)
    }
}
