//! Claims: which ones a case makes, its postconditions, and the preconditions of its callees.
//!
//! They are written with limits whose values are placeholders. Fitting the limits to what the program
//! really computes then makes each claim just true or just false.

use super::bounds::{Bounds, compare, either};
use super::{Aim, Generator};
use crate::program::tree::{
    Binary, Constraint, Effect, Expression, Fit, Kind, Limit, Method, Role,
};
use crate::program::{Construct, Constructs, Integer, Type};

pub(super) struct Plan {
    aim: Aim,
    /// Each effect attribute, and whether it is meant to hold.
    pub(super) effects: Vec<(Effect, bool)>,
}

impl Generator<'_, '_> {
    /// Chooses the effect claims. What would plainly break one is switched off, so that its truth
    /// hangs on a guard.
    pub(super) fn plan(&mut self, aim: Aim) -> Plan {
        use Construct::*;
        let about_exceptions = if self.choices.percent(50) {
            Effect::DoesNotThrow
        } else {
            Effect::AllowedExceptions(Vec::new())
        };
        let synchronization = aim != Aim::False && self.choices.percent(10);
        let candidates = [
            (Effect::Pure, 45, Constructs::of(&[StaticField, Lock])),
            (
                Effect::ZeroAllocations,
                35,
                Constructs::of(&[New, Constructor, Boxing, Concatenation, Throw]),
            ),
            (about_exceptions, 80, Constructs::default()),
            (Effect::AllowedCapabilities { synchronization }, 25, Constructs::of(&[Lock])),
        ];
        let mut effects = Vec::new();
        for (effect, chance, breaking) in candidates {
            if self.choices.percent(chance) {
                if self.choices.percent(85) {
                    self.enabled = self.enabled.without(breaking);
                }
                effects.push((effect, self.intends_truth(aim)));
            }
        }
        Plan { aim, effects }
    }

    fn intends_truth(&mut self, aim: Aim) -> bool {
        aim == Aim::True || aim == Aim::Mixed && self.choices.percent(50)
    }

    pub(super) fn contract(&mut self, plan: Option<&Plan>, entry: &mut Method) {
        let bounds = self.bound_inputs(entry, plan.is_some());
        let Some(plan) = plan else { return };
        entry.contract.effects = plan.effects.iter().map(|(effect, _)| effect.clone()).collect();
        for position in 0..self.choices.between(2, 4) {
            let holds = self.intends_truth(plan.aim);
            let subject = if position < 2 { self.node(Kind::Result) } else { None };
            let subject =
                subject.or_else(|| self.final_value()).and_then(|subject| self.measure(subject));
            entry
                .contract
                .ensures
                .extend(subject.and_then(|subject| self.postcondition(&bounds, subject, holds)));
        }
        if self.choices.percent(30) {
            let holds = self.intends_truth(plan.aim);
            entry.contract.result = self.constraint(entry.returns, holds);
        }
        for method in 0..self.callees.len() {
            let callee = &self.callees[method];
            let is_eligible =
                (1..=3).contains(&callee.calls_from_entry) && !callee.called_from_helper;
            if is_eligible
                && !matches!(self.tree.methods[method].role, Role::Instance(_))
                && self.choices.percent(80)
            {
                let holds = self.intends_truth(plan.aim);
                self.precondition(method, holds);
            }
        }
    }

    /// A parameter, a static or a field as the entry leaves it, or how it has changed.
    fn final_value(&mut self) -> Option<Expression> {
        let binding = self.binding(|_| true)?;
        let parameter = self.sure(Kind::Variable(binding.variable));
        let value = match binding.local.ty.record() {
            Some(record) if binding.safe => {
                let index = self.choices.below(self.tree.records[record].fields.len());
                self.node(Kind::Field(Box::new(parameter), index))?
            }
            _ if binding.safe && matches!(binding.local.ty, Type::Array(_)) => {
                let index = self.sure(Kind::literal(Type::INT, 1));
                self.node(Kind::Element(Box::new(parameter), Box::new(index)))?
            }
            _ => parameter,
        };
        if !matches!(value.ty, Type::Integer(_)) || self.choices.percent(30) {
            return Some(value);
        }
        let old = self.node(Kind::Old(Box::new(value.clone())))?;
        let now = self
            .node(Kind::Result)
            .filter(|result| result.ty.integer().is_some() && self.choices.percent(60));
        let now = now.map_or(value, |result| self.coerce(result, old.ty));
        let operator = self.choices.pick(&[Binary::Subtract, Binary::Xor]);
        self.node(Kind::binary(operator, now, old))
    }

    /// A scalar that stands for the value.
    fn measure(&mut self, value: Expression) -> Option<Expression> {
        match value.ty {
            Type::Struct(_) => self.node(Kind::Field(Box::new(value), 0)),
            ty if ty.is_reference() => self.compare_with_null(true, value),
            _ => Some(value),
        }
    }

    fn postcondition(
        &mut self,
        bounds: &Bounds,
        subject: Expression,
        holds: bool,
    ) -> Option<Expression> {
        // For one value of some parameters there are few results, so the claim can be exact.
        let pins = if subject.ty == Type::Bool { 100 } else { self.choices.pick(&[0, 0, 60, 100]) };
        let pinned = bounds.varying.iter().filter(|_| self.choices.percent(pins)).map(
            |(parameter, value)| {
                let old = Kind::Old(Box::new(Kind::Variable(parameter.variable).into())).into();
                compare(&old, Binary::NotEqual, parameter.ty, *value)
            },
        );
        let elsewhere = pinned.reduce(either);
        let listed = if elsewhere.is_some() { 0 } else { self.choices.below(6) };
        let claim = self.predicate(subject, holds, listed)?;
        elsewhere.into_iter().chain([claim]).reduce(either)
    }

    /// Holds of every value that the subject takes, or else of all but one. A true one names the
    /// `listed` least values and bounds the others.
    fn predicate(&mut self, subject: Expression, holds: bool, listed: usize) -> Option<Expression> {
        use Binary::*;
        if !holds || subject.ty == Type::Bool || self.choices.percent(15) {
            let (operator, fit) = self.edge(subject.ty, holds);
            let negated = match operator {
                Greater => LessOrEqual,
                Less => GreaterOrEqual,
                _ => NotEqual,
            };
            return self.threshold(negated, subject, fit);
        }
        let low = self.threshold(GreaterOrEqual, subject.clone(), Fit::Nth(listed as u8))?;
        let high = self.threshold(LessOrEqual, subject.clone(), Fit::Greatest)?;
        let rest = self.node(Kind::binary(AndAlso, low, high));
        (0..listed)
            .filter_map(|nth| self.threshold(Equal, subject.clone(), Fit::Nth(nth as u8)))
            .chain(rest)
            .reduce(either)
    }

    /// A comparison that just never holds, or that holds for a single value.
    pub(super) fn edge(&mut self, ty: Type, never: bool) -> (Binary, Fit) {
        let options = if never {
            [
                (Binary::Equal, Fit::Unseen),
                (Binary::Greater, Fit::Greatest),
                (Binary::Less, Fit::Least),
            ]
        } else {
            [
                (Binary::Equal, Fit::Rarest),
                (Binary::Greater, Fit::BelowGreatest),
                (Binary::Less, Fit::AboveLeast),
            ]
        };
        // Equality is the tightest: it is off for any other value, and not only for a greater one.
        if ty == Type::Bool || !never && self.choices.percent(50) {
            options[0]
        } else {
            self.choices.pick(&options)
        }
    }

    fn constraint(&mut self, ty: Type, holds: bool) -> Option<Constraint> {
        match ty {
            Type::Integer(Integer::Char) => None,
            Type::Integer(_) if self.choices.percent(20) => Some(Constraint::Positive),
            Type::Integer(integer) if integer != Integer::ULong => {
                let near_misses =
                    [[Fit::AboveLeast, Fit::Greatest], [Fit::Least, Fit::BelowGreatest]];
                let fits = if holds {
                    [Fit::Least, Fit::Greatest]
                } else {
                    self.choices.pick(&near_misses)
                };
                Some(Constraint::InRange(Box::new(fits.map(|fit| Limit::new(0, Some(fit))))))
            }
            _ => ty.is_reference().then_some(Constraint::NotNull),
        }
    }

    fn precondition(&mut self, method: usize, holds: bool) -> Option<()> {
        let position = self.choices.below(self.tree.methods[method].parameters.len());
        let parameter = self.tree.methods[method].parameters[position].clone();
        if !parameter.by_ref && self.choices.percent(35) {
            self.tree.methods[method].parameters[position].constraint =
                self.constraint(parameter.ty, holds);
            return Some(());
        }
        // The callee's scope is gone, and this is the one node that needs it.
        let subject = Expression { ty: parameter.ty, ..Kind::Variable(parameter.variable).into() };
        let listed = self.choices.below(3);
        let clause =
            self.measure(subject).and_then(|subject| self.predicate(subject, holds, listed))?;
        self.tree.methods[method].contract.requires.push(clause);
        Some(())
    }
}
