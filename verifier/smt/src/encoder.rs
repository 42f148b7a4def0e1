//! Executes a callable with its contract: assumptions, `Old` values, the body, postconditions.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use sharpgate_domains::Analysis;
use sharpgate_ir::*;

use crate::contracts::Promises;
use crate::control::Return;
use crate::encoding::{Encoding, Evaluation, Event, Happening, Mode, Touch};
use crate::exceptions::{Guarding, Raised};
use crate::invariants::Candidate;
use crate::memory::{FIRST_FRESH, Memory};
use crate::term::{Term, Terms};

/// Instructions, terms and heap steps that one encoding may take.
const MAXIMUM_WORK: usize = 400_000;

/// The term of a register. Opaque values have none, and neither has a register not yet set.
pub(crate) type Slot = Option<Term>;

pub(crate) struct Encoder<'p> {
    pub program: &'p Program,
    pub summaries: &'p Summaries,
    pub root: &'p Callable,
    pub mode: Mode,
    /// With these, loops get candidates and recursion is judged by induction.
    pub promises: Option<&'p Promises>,
    pub analyses: BTreeMap<FunctionId, Rc<Analysis>>,
    pub candidates: Vec<Candidate>,
    pub contracts_met: BTreeSet<FunctionId>,
    is_weak: bool,
    pub terms: Terms,
    pub memory: Memory,
    pub events: Vec<Event>,
    pub touches: Vec<Touch>,
    pub sites: Vec<(Span, Evaluation)>,
    /// The functions being executed, each with the reach of the call that entered it.
    pub stack: Vec<(FunctionId, Reach)>,
    pub schedules: BTreeMap<FunctionId, Option<Rc<Vec<Step>>>>,
    /// Objects from this number on were made by the run, or by the clause being evaluated.
    pub first_own_object: u128,
    pub is_in_clause: bool,
    /// The last call from the source.
    pub call_site: Site,
    pub guarding: Guarding,
    /// Exceptions that no handler has taken yet.
    pub raised: Vec<Raised>,
    /// The classes of the exceptions that the run has not made.
    pub classes: BTreeMap<Term, Thrown>,
    /// Whether an object of unknown class is an instance of a type.
    pub instances: BTreeMap<(Term, TypeId), Term>,
    /// The inputs that are passed by reference: each one's field and cell.
    pub references: Vec<(FieldId, Term)>,
    pub statics_are_hidden: bool,
    pub is_exact: bool,
    pub steps: usize,
}

pub fn encode(
    program: &Program,
    summaries: &Summaries,
    callable: &Callable,
    postconditions: &[Postcondition],
    mode: Mode,
) -> Encoding {
    build((program, summaries), (callable, postconditions), mode, None)
}

/// Covers every real run only with switches that are shown to be safe, and promises that are kept.
pub fn encode_inductively(
    code: (&Program, &Summaries),
    subject: (&Callable, &[Postcondition]),
    promises: &Promises,
) -> Encoding {
    build(code, subject, Mode::Prove, Some(promises))
}

fn build(
    (program, summaries): (&Program, &Summaries),
    (callable, postconditions): (&Callable, &[Postcondition]),
    mode: Mode,
    promises: Option<&Promises>,
) -> Encoding {
    let mut encoder = Encoder {
        program,
        summaries,
        root: callable,
        mode,
        promises,
        analyses: BTreeMap::new(),
        candidates: Vec::new(),
        contracts_met: BTreeSet::new(),
        is_weak: false,
        terms: Terms::new(),
        memory: Memory::default(),
        events: Vec::new(),
        touches: Vec::new(),
        sites: Vec::new(),
        stack: Vec::new(),
        schedules: BTreeMap::new(),
        first_own_object: FIRST_FRESH,
        is_in_clause: false,
        call_site: callable.name,
        guarding: Guarding::default(),
        raised: Vec::new(),
        classes: BTreeMap::new(),
        instances: BTreeMap::new(),
        references: Vec::new(),
        statics_are_hidden: callable.is_type_initializer,
        is_exact: true,
        steps: 0,
    };
    let (inputs, well_formed) = encoder.inputs(callable);
    let (admitted, assumption_gaps) = encoder.assume(&callable.assumptions, &inputs, well_formed);
    let olds: Vec<_> =
        postconditions.iter().map(|each| encoder.olds(each, &inputs, Terms::TRUE)).collect();
    if let Some(behaviour) = &callable.before_entry {
        encoder.possible_effects(behaviour, Terms::TRUE, callable.name);
    }
    let exit = encoder.call(callable.body, &inputs, Terms::TRUE, Reach::EVERYTHING);
    let evaluate = |(postcondition, olds)| encoder.at_exit(postcondition, olds, &exit);
    let postconditions = postconditions.iter().zip(olds).map(evaluate).collect();
    let length_facts = encoder.length_facts();
    Encoding {
        admitted: encoder.terms.and(admitted, length_facts),
        assumption_gaps,
        returns: exit.guard,
        postconditions,
        is_exact: encoder.is_exact && !encoder.memory.has_guessed,
        is_cut_short: encoder.is_out_of_work(),
        inputs,
        result: exit.result,
        terms: encoder.terms,
        events: encoder.events,
        touches: encoder.touches,
        sites: encoder.sites,
        is_weak: encoder.is_weak,
        contracts_met: encoder.contracts_met,
        candidates: encoder.candidates,
        memory: encoder.memory,
    }
}

impl Encoder<'_> {
    pub(crate) fn is_out_of_work(&self) -> bool {
        self.steps + self.memory.work + self.terms.nodes.len() > MAXIMUM_WORK
    }

    pub(crate) fn note_weakness(&mut self) {
        self.is_weak |= !self.is_in_clause;
    }

    pub(crate) fn record(&mut self, what: Happening, guard: Term, site: Site) {
        if guard != Terms::FALSE {
            self.events.push(self.event(what, guard, site));
        }
    }

    pub(crate) fn event(&self, what: Happening, guard: Term, site: Site) -> Event {
        Event { guard, site, is_in_callee: self.stack.len() > 1, what }
    }

    /// A search leaves out the inputs on which a replay could not decide `condition`.
    pub(crate) fn where_known(&mut self, guard: Term, condition: Term) -> Term {
        if self.mode == Mode::Prove {
            return guard;
        }
        let is_known = self.terms.is_replayable(condition);
        self.terms.and(guard, is_known)
    }

    /// The arguments, and what is true of them whatever the contract says.
    fn inputs(&mut self, callable: &Callable) -> (Vec<Slot>, Term) {
        let (program, mut well_formed) = (self.program, Terms::TRUE);
        let mut value_of = |input: &Input| {
            if input.is_receiver
                && callable.constructs
                && self.program[input.ty].sort == Sort::Reference
            {
                return Some(self.memory.allocate(&mut self.terms, input.ty, None));
            }
            let value = self.terms.entry_value(self.program[input.ty].sort, false)?;
            let shape = program[input.ty].shape;
            if let Shape::Cell(field) = shape {
                self.references.push((field, value));
            }
            if matches!(shape, Shape::Cell(_))
                || (input.is_receiver && program[input.ty].sort == Sort::Reference)
            {
                let is_object = self.is_not_null(value);
                well_formed = self.terms.and(well_formed, is_object);
            }
            Some(value)
        };
        let inputs = program[callable.body].inputs.iter().map(&mut value_of).collect();
        (inputs, well_formed)
    }

    pub(crate) fn is_not_null(&mut self, value: Term) -> Term {
        let null = self.terms.reference(0);
        let is_null = self.terms.equal(value, null);
        self.terms.not(is_null)
    }

    /// A proof must also cover the inputs of which an assumption's truth is not known.
    fn assume(
        &mut self,
        clauses: &[FunctionId],
        inputs: &[Slot],
        mut admitted: Term,
    ) -> (Term, Vec<Event>) {
        let mut gaps = Vec::new();
        for &clause in clauses {
            let evaluation = self.clause(clause, inputs, admitted);
            let unknown =
                evaluation.gaps.iter().map(|gap| gap.guard).filter(|_| self.mode == Mode::Prove);
            admitted = self.terms.any(unknown.chain([evaluation.holds]));
            gaps.extend(evaluation.gaps);
        }
        (admitted, gaps)
    }

    pub(crate) fn at_exit(
        &mut self,
        postcondition: &Postcondition,
        (olds, at_entry): (Vec<Slot>, Evaluation),
        exit: &Return,
    ) -> Evaluation {
        let has_result =
            self.program[postcondition.condition].inputs.len() > exit.inputs.len() + olds.len();
        let result = has_result.then_some(exit.result);
        let arguments: Vec<Slot> = exit.inputs.iter().copied().chain(result).chain(olds).collect();
        let mut evaluation = self.on_path(at_entry, exit.guard);
        let condition = self.clause(postcondition.condition, &arguments, evaluation.holds);
        evaluation.then(&mut self.terms, condition);
        evaluation
    }

    pub(crate) fn olds(
        &mut self,
        postcondition: &Postcondition,
        inputs: &[Slot],
        guard: Term,
    ) -> (Vec<Slot>, Evaluation) {
        let mut evaluation = Evaluation::holding(guard);
        let mut values = Vec::new();
        for &old in &postcondition.olds {
            let (value, next) = self.observe(old, inputs, evaluation.holds);
            evaluation.then(&mut self.terms, next);
            values.push(value);
        }
        (values, evaluation)
    }

    fn on_path(&mut self, mut evaluation: Evaluation, guard: Term) -> Evaluation {
        let gaps = evaluation.gaps.iter_mut().map(|gap| &mut gap.guard);
        for term in gaps.chain([&mut evaluation.holds, &mut evaluation.throws]) {
            *term = self.terms.and(guard, *term);
        }
        evaluation
    }

    pub(crate) fn clause(
        &mut self,
        function: FunctionId,
        arguments: &[Slot],
        guard: Term,
    ) -> Evaluation {
        let (value, mut evaluation) = self.observe(function, arguments, guard);
        let value = value.unwrap_or(Terms::FALSE);
        let returns = self.where_known(evaluation.holds, value);
        let is_false = self.terms.not(value);
        evaluation.holds = self.terms.and(returns, value);
        evaluation.fails = self.terms.and(returns, is_false);
        evaluation
    }

    /// Runs code that the compiler erases. `holds` says where it returns.
    fn observe(
        &mut self,
        function: FunctionId,
        arguments: &[Slot],
        guard: Term,
    ) -> (Slot, Evaluation) {
        let (mark, first_event) = (self.memory.mark(), self.events.len());
        let outer_first = std::mem::replace(&mut self.first_own_object, self.memory.next_fresh());
        let outer_stack = std::mem::take(&mut self.stack);
        let outer_guarding = std::mem::take(&mut self.guarding);
        self.is_in_clause = true;
        let exit = self.call(function, arguments, guard, Reach::EVERYTHING);
        (self.is_in_clause, self.first_own_object, self.stack) = (false, outer_first, outer_stack);
        self.guarding = outer_guarding;
        self.is_exact &= !self.memory.undo(mark);
        let mut evaluation = Evaluation::holding(exit.guard);
        for event in self.events.split_off(first_event) {
            let what = match event.what {
                Happening::Gap(gap) => gap.what,
                Happening::Effect(effect) | Happening::PossibleEffect(effect, _) => match effect {
                    Effect::Writes => "a side effect inside a clause".to_owned(),
                    Effect::Throws(_) => {
                        evaluation.throws = self.terms.or(evaluation.throws, event.guard);
                        continue;
                    }
                    _ => continue,
                },
            };
            let gap = Gap { what, kind: GapKind::Contract, reach: Reach::EVERYTHING };
            evaluation.gaps.push(Event { what: Happening::Gap(gap), ..event });
        }
        (exit.result, evaluation)
    }

    /// Nothing is longer than .NET allows, and a string that is a literal has that one's length.
    fn length_facts(&mut self) -> Term {
        let mut facts = Terms::TRUE;
        let reads = self.memory.entry_reads.iter();
        let lengths = reads.filter(|read| read.location.region == crate::memory::Region::Length);
        let lengths: BTreeMap<Term, Term> =
            lengths.map(|read| (read.location.object, read.value)).collect();
        for (object, length) in lengths.into_iter() {
            let limit = self.terms.constant(MAXIMUM_ARRAY_LENGTH as u128 + 1, 32);
            let is_possible = self.terms.less(false, length, limit);
            facts = self.terms.and(facts, is_possible);
            for position in 0..self.memory.literals.len() {
                if self.is_out_of_work() {
                    return facts;
                }
                let units = self.program[self.memory.literals[position]].len();
                let (literal, units) = (
                    self.terms.reference(position as u128 + 1),
                    self.terms.constant(units as u128, 32),
                );
                let (is_it, has_its_length) =
                    (self.terms.equal(object, literal), self.terms.equal(length, units));
                let is_other = self.terms.not(is_it);
                let fact = self.terms.or(is_other, has_its_length);
                facts = self.terms.and(facts, fact);
            }
        }
        facts
    }
}
