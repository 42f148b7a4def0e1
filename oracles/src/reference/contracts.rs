//! Evaluates contract clauses, and notes the values that limits are compared with.

use std::mem::swap;

use sharpgate_generators::program::Type;
use sharpgate_generators::program::tree::{Binary, Constraint, Expression, Fit, Limit};

use super::arithmetic::{compare, number};
use super::expressions::integer;
use super::memory::NULL;
use super::{Check, Machine, Stop, Word};

/// By a limit's number: the type of what it is compared with, and each value seen there.
pub(crate) type Sightings = Vec<(Type, Vec<i128>)>;

impl<'a> Machine<'a> {
    pub(super) fn against_limit(
        &mut self,
        operator: Binary,
        ty: Type,
        word: Word,
        limit: &Limit,
    ) -> bool {
        let value = number(integer(ty), word);
        let (Some(sightings), Some(fit)) = (&mut self.sightings, limit.fit) else {
            return compare(operator, value, limit.value);
        };
        let (seen_type, seen) = &mut sightings[limit.number];
        *seen_type = ty;
        seen.push(value);
        if fit == Fit::Median {
            return compare(operator, value, seen[0]);
        }
        // As if the value were inside every range and equal to no constant. Then no guard fires, and
        // a chain of `== ||` or of `>= &&` reaches all of its limits, whatever they are now.
        matches!(operator, Binary::NotEqual | Binary::LessOrEqual | Binary::GreaterOrEqual)
    }

    /// The worst of the current method's parameter attributes and `Requires` clauses.
    pub(super) fn preconditions(&mut self) -> Check {
        let method = self.frame.method;
        let mut worst = Check::Held;
        for parameter in &method.parameters {
            let word = self.memory.cells[self.frame.base + usize::from(parameter.variable)];
            worst = worst.max(self.constraint(parameter.constraint.as_ref(), parameter.ty, word));
        }
        // A later clause may rely on an earlier one, as `a.Length > 0` does on `[NotNull]`.
        for clause in &method.contract.requires {
            if worst == Check::Held {
                worst = self.clause(clause);
            }
        }
        worst
    }

    pub(super) fn postconditions(&mut self, result: Word) {
        let method = self.frame.method;
        self.result = result;
        self.trace.return_attribute =
            self.constraint(method.contract.result.as_ref(), method.returns, result);
        for (index, clause) in method.contract.ensures.iter().enumerate() {
            self.trace.ensures[index] = self.clause(clause);
        }
    }

    fn constraint(&mut self, constraint: Option<&Constraint>, ty: Type, word: Word) -> Check {
        let holds = match constraint {
            None => return Check::NotReached,
            Some(Constraint::NotNull) => word != NULL,
            Some(Constraint::Positive) => number(integer(ty), word) > 0,
            Some(Constraint::InRange(limits)) => {
                self.against_limit(Binary::GreaterOrEqual, ty, word, &limits[0])
                    && self.against_limit(Binary::LessOrEqual, ty, word, &limits[1])
            }
        };
        if holds { Check::Held } else { Check::False }
    }

    fn clause(&mut self, clause: &'a Expression) -> Check {
        let before = (self.trace.reads_statics, self.trace.evaluated);
        let outcome = self.holds(clause);
        (self.trace.reads_statics, self.trace.evaluated) = before;
        outcome.map_or(Check::Threw, |holds| if holds { Check::Held } else { Check::False })
    }

    pub(super) fn old(&mut self, operand: &'a Expression) -> Result<Word, Stop> {
        self.swap_old_cells();
        let word = self.value(operand);
        self.swap_old_cells();
        word
    }

    /// Exchanges only the cells that existed at entry, so that later objects keep their addresses.
    fn swap_old_cells(&mut self) {
        self.old_cells.iter_mut().zip(&mut self.memory.cells).for_each(|(old, now)| swap(old, now));
    }
}
