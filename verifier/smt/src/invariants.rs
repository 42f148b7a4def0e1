//! Candidate invariants. Each is assumed at its loop's head only where its own switch is on.
//!
//! A set of switches may be left on once the solver has shown that, with just those on, none of
//! their candidates can be violated. Until then nothing here is believed.

use std::collections::BTreeSet;
use std::rc::Rc;

use sharpgate_domains::{Domain, Fact, Relation, Symbol, analyse};
use sharpgate_ir::*;

use crate::control::State;
use crate::encoder::Encoder;
use crate::memory::{Location, Region};
use crate::term::{BOOL, Operator, Purpose, Term, Terms};

/// References that get candidates in one loop, and fields that are tried for each.
const MAXIMUM_REFERENCES: usize = 6;
const MAXIMUM_FIELDS: usize = 4;

pub struct Candidate {
    pub switch: Term,
    /// It is false when the loop is entered, or after a round.
    pub violated: Term,
    /// `None` for one about references.
    pub domain: Option<Domain>,
}

#[derive(Clone)]
enum Guess {
    Numbers(Fact),
    IsObject(Register),
    IsOwnOrNull(Register),
    /// The field of this object keeps the value that it had at entry.
    Keeps(Location, Sort, Term),
}

/// The candidates of a loop that is being executed.
#[derive(Default)]
pub(crate) struct Pending {
    at_entry: Vec<Option<Term>>,
    guesses: Vec<(Guess, usize)>,
}

impl<'p> Encoder<'p> {
    /// Before the loop's variables are forgotten.
    pub(crate) fn propose(
        &mut self,
        id: FunctionId,
        (head, blocks): (BlockId, &[BlockId]),
        entry: &State,
        stores: &BTreeSet<Store>,
    ) -> Pending {
        // An invariant that a precondition relied on could rule out the very inputs that refute it.
        if self.promises.is_none() || self.is_in_clause {
            return Pending::default();
        }
        let program = self.program;
        let assumptions =
            if self.stack.len() == 1 { self.root.assumptions.as_slice() } else { &[] };
        let analysis = self
            .analyses
            .entry(id)
            .or_insert_with(|| Rc::new(analyse(program, id, assumptions)))
            .clone();
        let mut guesses: Vec<Guess> =
            analysis.loops.get(&head).into_iter().flatten().cloned().map(Guess::Numbers).collect();
        guesses.extend(self.about_references(&program[id], blocks, entry, stores));
        let mut pending = Pending { at_entry: entry.registers.clone(), guesses: Vec::new() };
        for guess in guesses {
            let Some(holds) = self.truth(&program[id], &guess, entry, &pending.at_entry) else {
                continue;
            };
            let fails = self.terms.not(holds);
            let violated = self.terms.and(entry.guard, fails);
            let domain = if let Guess::Numbers(fact) = &guess { Some(fact.domain) } else { None };
            pending.guesses.push((guess, self.candidates.len()));
            let switch = self.terms.variable(BOOL, Purpose::Scalar, true);
            self.candidates.push(Candidate { switch, violated, domain });
        }
        pending
    }

    /// Gives the guard at the head, once the variables are forgotten.
    pub(crate) fn assume_candidates(
        &mut self,
        function: &Function,
        pending: &Pending,
        head: &State,
    ) -> Term {
        let mut assumed = Terms::TRUE;
        for (guess, number) in &pending.guesses {
            let holds = self.truth(function, guess, head, &pending.at_entry).unwrap_or(Terms::TRUE);
            let is_off = self.terms.not(self.candidates[*number].switch);
            let fact = self.terms.or(is_off, holds);
            assumed = self.terms.and(assumed, fact);
        }
        self.terms.and(head.guard, assumed)
    }

    pub(crate) fn check_candidates(
        &mut self,
        function: &Function,
        pending: &Pending,
        next: &State,
    ) {
        for (guess, number) in &pending.guesses {
            let holds =
                self.truth(function, guess, next, &pending.at_entry).unwrap_or(Terms::FALSE);
            let fails = self.terms.not(holds);
            let violated = self.terms.and(next.guard, fails);
            self.candidates[*number].violated =
                self.terms.or(self.candidates[*number].violated, violated);
        }
    }

    fn about_references(
        &mut self,
        function: &Function,
        blocks: &[BlockId],
        entry: &State,
        stores: &BTreeSet<Store>,
    ) -> Vec<Guess> {
        let blocks = || blocks.iter().map(|block| &function.blocks[block.0]);
        // A variable is read by a copy, before the loop has set it. A temporary is set first.
        let (mut seen, mut read) = (BTreeSet::new(), Vec::new());
        for (instruction, _) in blocks().flat_map(|block| &block.instructions) {
            if let Instruction::Assign(
                _,
                Operation::Copy(source) | Operation::LoadField { object: Some(source), .. },
            ) = *instruction
                && function.sort(source) == Sort::Reference
                && seen.insert(source)
            {
                read.extend(entry.registers[source.0].map(|value| (source, value)));
            }
            seen.extend(instruction.destination());
        }
        let assigned: BTreeSet<Register> = blocks().flat_map(Block::assigned).collect();
        let fields = stores
            .iter()
            .filter_map(|store| if let Store::Field(id) = store { Some(*id) } else { None });
        let mut guesses = Vec::new();
        for (register, object) in read.into_iter().take(MAXIMUM_REFERENCES) {
            if assigned.contains(&register) {
                guesses.extend([Guess::IsObject(register), Guess::IsOwnOrNull(register)]);
                continue;
            }
            for id in fields.clone().filter(|&id| !self.program[id].is_static).take(MAXIMUM_FIELDS)
            {
                self.memory.declare(id, &self.program[id]);
                let location =
                    Location { region: Region::Field(id), object, index: self.terms.reference(0) };
                let sort = self.program[self.program[id].ty].sort;
                let value = self.memory.read(&mut self.terms, entry.guard, location, sort, true);
                guesses.extend(value.map(|value| Guess::Keeps(location, sort, value)));
            }
        }
        guesses
    }

    /// `None` if it mentions a register that is not set.
    fn truth(
        &mut self,
        function: &Function,
        guess: &Guess,
        state: &State,
        at_entry: &[Option<Term>],
    ) -> Option<Term> {
        match *guess {
            Guess::Numbers(ref fact) => self.linear(function, fact, state, at_entry),
            Guess::IsObject(register) => Some(self.is_not_null(state.registers[register.0]?)),
            Guess::IsOwnOrNull(register) => {
                let object = state.registers[register.0]?;
                let is_object = self.is_not_null(object);
                let is_foreign = self.is_foreign(is_object, object);
                Some(self.terms.not(is_foreign))
            }
            Guess::Keeps(location, sort, old) => {
                let value = self.memory.read(&mut self.terms, state.guard, location, sort, true)?;
                Some(self.terms.equal(value, old))
            }
        }
    }

    fn linear(
        &mut self,
        function: &Function,
        fact: &Fact,
        state: &State,
        at_entry: &[Option<Term>],
    ) -> Option<Term> {
        let mut values = Vec::new();
        for &(coefficient, symbol) in &fact.terms {
            let is_signed =
                |it: Register| matches!(function.sort(it), Sort::Integer(ty) if ty.is_signed());
            values.push(match symbol {
                Symbol::Value(it) => (coefficient, state.registers[it.0]?, is_signed(it)),
                Symbol::AtEntry(it) => (coefficient, at_entry[it.0]?, is_signed(it)),
                Symbol::Length(it) => {
                    (coefficient, self.length(state.guard, state.registers[it.0]?), false)
                }
            });
        }
        let magnitude = |value: i128| i128::BITS - value.unsigned_abs().leading_zeros();
        let widths = values.iter().map(|it| self.terms.width(it.1) + magnitude(it.0));
        let width = match fact.relation {
            Relation::Congruent { bits } => bits,
            _ => widths.chain([magnitude(fact.bound)]).max()? + magnitude(values.len() as i128) + 1,
        };
        (width < i128::BITS).then_some(())?;
        // Each side has only positive coefficients, which keeps the circuits small.
        let mut sides =
            [self.terms.constant(0, width), self.terms.constant(fact.bound as u128, width)];
        for (coefficient, value, is_signed) in values {
            let mut term = self.terms.resize(value, width, is_signed);
            if coefficient.abs() != 1 {
                let factor = self.terms.constant(coefficient.unsigned_abs(), width);
                term = self.terms.binary(Operator::Multiply, factor, term);
            }
            let side = &mut sides[usize::from(coefficient < 0)];
            *side = match self.terms.value(*side) {
                Some(0) => term,
                _ => self.terms.binary(Operator::Add, *side, term),
            };
        }
        Some(match fact.relation {
            Relation::AtMost => {
                let exceeds = self.terms.less(true, sides[1], sides[0]);
                self.terms.not(exceeds)
            }
            Relation::Equal | Relation::Congruent { .. } => self.terms.equal(sides[0], sides[1]),
        })
    }
}
