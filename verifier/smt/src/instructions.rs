//! The symbolic meaning of each instruction.

use sharpgate_ir::*;

use crate::control::State;
use crate::encoder::{Encoder, Slot};
use crate::encoding::{Evaluation, Happening, Mode, Touch};
use crate::memory::{Location, Region, width_of};
use crate::term::{Purpose, Term, Terms};

impl Encoder<'_> {
    /// The term of a register that is not opaque. One that is unset could be anything.
    pub(crate) fn read(&mut self, function: &Function, state: &State, register: Register) -> Term {
        state.registers[register.0].unwrap_or_else(|| {
            let width = width_of(function.sort(register)).unwrap_or_default();
            self.terms.variable(width, Purpose::Scalar, true)
        })
    }

    pub(crate) fn instruction(
        &mut self,
        function: &Function,
        state: &mut State,
        instruction: &Instruction,
        site: Site,
    ) {
        let slots = |registers: &[Register]| -> Vec<Slot> {
            registers.iter().map(|register| state.registers[register.0]).collect()
        };
        let guard = state.guard;
        let sort =
            instruction.destination().map_or(Sort::Opaque, |register| function.sort(register));
        let mut value = None;
        self.touch(state, instruction, site);
        match instruction {
            Instruction::Assign(_, operation) => {
                value = self.operation(function, state, operation, sort, site)
            }
            Instruction::StoreField { object, field, value } => {
                let Location { region, object, index } =
                    self.field_location(function, state, *object, *field);
                let value = self.stored(function, state, *value);
                self.store(guard, (Some(region), object, index), value, site);
            }
            Instruction::StoreElement { array, index, value } => {
                let [object, index] = [array, index].map(|&each| self.read(function, state, each));
                let region = Region::of_elements(function.sort(*value));
                let value = self.stored(function, state, *value);
                self.store(guard, (region, object, index), value, site);
            }
            Instruction::CheckStore { array, value, ty, exception } => {
                let array = self.read(function, state, *array);
                if self.memory.allocation(&self.terms, array).is_none_or(|made| made.0 != *ty) {
                    let is_object =
                        state.registers[value.0].map_or(Terms::TRUE, |v| self.is_not_null(v));
                    let thrown = Thrown { ty: *exception, is_exact: true };
                    let what = "a store into an array that may be of a derived type";
                    let checked = self.terms.and(guard, is_object);
                    let passed = self.may_throw(thrown, what, checked, site);
                    if passed != checked {
                        let is_null = self.terms.not(is_object);
                        let unchecked = self.terms.and(guard, is_null);
                        state.guard = self.terms.or(passed, unchecked);
                    }
                }
            }
            Instruction::Assume(fact) => {
                let fact = self.read(function, state, *fact);
                state.guard = self.terms.and(guard, fact);
            }
            Instruction::Lock => self.record(Happening::Effect(Effect::Synchronizes), guard, site),
            Instruction::Call { function: callee, arguments, reach, .. } => {
                let exit = self.invoke(*callee, &slots(arguments), (guard, *reach), sort);
                (state.guard, value) = (exit.guard, exit.result);
            }
            Instruction::Require { clauses, arguments } => {
                if self.stack.len() == 1 && !self.is_in_clause {
                    let (arguments, mut evaluation) =
                        (slots(arguments), Evaluation::holding(guard));
                    for &clause in clauses {
                        let next = self.clause(clause, &arguments, evaluation.holds);
                        evaluation.then(&mut self.terms, next);
                    }
                    self.sites.push((site.span, evaluation));
                }
            }
            Instruction::External { receiver, behaviour, .. } => {
                let receiver = receiver.map(|receiver| self.read(function, state, receiver));
                value = self.terms.any_value(sort);
                state.guard = self.external(behaviour, receiver, value, guard, site);
            }
        }
        if let Some(register) = instruction.destination() {
            state.registers[register.0] = value;
        }
    }

    fn stored(&mut self, function: &Function, state: &State, value: Register) -> Slot {
        (function.sort(value) != Sort::Opaque).then(|| self.read(function, state, value))
    }

    fn touch(&mut self, state: &State, instruction: &Instruction, site: Site) {
        let is_state = !self.is_in_clause && !instruction.is_on_record(self.program);
        let Some((what, object, is_certain)) = instruction.touch().filter(|_| is_state) else {
            return;
        };
        let guard = state.guard;
        match object.map(|object| state.registers[object.0]) {
            Some(Some(object)) => {
                self.touches.push(Touch { guard, site, what, object, is_certain })
            }
            Some(None) => {
                let effect = Effect::Touches(what, None);
                self.record(Happening::PossibleEffect(effect, "it".to_owned()), guard, site);
            }
            None => {
                self.record(
                    Happening::Effect(Effect::Touches(what, Some(Origin::Static))),
                    guard,
                    site,
                );
            }
        }
    }

    fn operation(
        &mut self,
        function: &Function,
        state: &State,
        operation: &Operation,
        sort: Sort,
        site: Site,
    ) -> Slot {
        let integer_type = |register: Register| match function.sort(register) {
            Sort::Integer(ty) => ty,
            _ => Integer::UInt,
        };
        let read = |encoder: &mut Self, register| encoder.read(function, state, register);
        Some(match *operation {
            Operation::Bool(value) => self.terms.constant(value.into(), width_of(sort)?),
            Operation::Integer(value) => self.terms.constant(value as u128, width_of(sort)?),
            Operation::Default => self.terms.constant(0, width_of(sort)?),
            Operation::String(id) => self.memory.literal(&mut self.terms, id),
            Operation::Copy(source) => {
                state.registers[source.0].filter(|_| sort == function.sort(source))?
            }
            Operation::Not(operand) => {
                let operand = read(self, operand);
                self.terms.not(operand)
            }
            Operation::Arithmetic(operator, left, right) => {
                let (a, b) = (read(self, left), read(self, right));
                self.terms.arithmetic(operator, integer_type(left).is_signed(), a, b)
            }
            Operation::Overflows(operator, left, right) => {
                let (a, b) = (read(self, left), read(self, right));
                self.terms.overflows(operator, integer_type(left), a, b)
            }
            Operation::Compare(comparison, left, right) => {
                let (a, b) = (read(self, left), read(self, right));
                match comparison {
                    Comparison::Equal => self.terms.equal(a, b),
                    Comparison::Less => self.terms.less(integer_type(left).is_signed(), a, b),
                }
            }
            Operation::Convert(operand) => {
                let value = read(self, operand);
                self.terms.resize(value, width_of(sort)?, integer_type(operand).is_signed())
            }
            Operation::Fits(operand, ty) => {
                let value = read(self, operand);
                self.terms.is_between(integer_type(operand), value, ty.minimum(), ty.maximum())
            }
            Operation::LoadField { object, field } => {
                let location = self.field_location(function, state, object, field);
                self.load_field(state.guard, location, field, object.is_none(), site)?
            }
            Operation::LoadElement { array, index } => {
                let region = Region::of_elements(sort)?;
                let location =
                    Location { region, object: read(self, array), index: read(self, index) };
                self.load_element(state.guard, location, sort)?
            }
            Operation::Reserve(ty) => self.memory.allocate(&mut self.terms, ty, None),
            Operation::IsInstance { value, ty, string } => {
                let value = read(self, value);
                self.is_instance(value, ty, string)
            }
            Operation::IsKnownAs(value, ty) => {
                let value = read(self, value);
                self.is_known_as(value, ty)
            }
            Operation::Length(object) | Operation::Bound(object) => {
                let object = read(self, object);
                self.length(state.guard, object)
            }
            Operation::New { ty, length } => {
                self.record(Happening::Effect(Effect::Allocates), state.guard, site);
                let length = length.map(|length| read(self, length));
                self.memory.allocate(&mut self.terms, ty, length)
            }
        })
    }

    fn load_element(&mut self, guard: Term, location: Location, sort: Sort) -> Slot {
        let is_character = sort == Sort::Integer(Integer::Char);
        let number = self.terms.value(location.object).filter(|_| is_character);
        let Some(literal) = number.and_then(|it| self.memory.literal_numbered(it)) else {
            // The holder may turn out to be a literal, whose characters a model does not respect.
            self.is_exact &= !is_character;
            return self.memory.read(&mut self.terms, guard, location, sort, false);
        };
        self.steps += self.program[literal].len();
        let mut character = self.terms.constant(0, 16);
        for (&unit, position) in self.program[literal].iter().zip(0..) {
            let (unit, position) =
                (self.terms.constant(unit.into(), 16), self.terms.constant(position, 32));
            let is_there = self.terms.equal(location.index, position);
            character = self.terms.choose(is_there, unit, character);
        }
        Some(character)
    }

    pub(crate) fn length(&mut self, guard: Term, object: Term) -> Term {
        match self.terms.value(object).and_then(|number| self.memory.literal_numbered(number)) {
            Some(id) => self.terms.constant(self.program[id].len() as u128, 32),
            None => self.memory.length(&mut self.terms, guard, object),
        }
    }

    fn field_location(
        &mut self,
        function: &Function,
        state: &State,
        object: Option<Register>,
        field: FieldId,
    ) -> Location {
        self.memory.declare(field, &self.program[field]);
        let zero = self.terms.reference(0);
        let object = object.map_or(zero, |object| self.read(function, state, object));
        Location { region: Region::Field(field), object, index: zero }
    }

    fn load_field(
        &mut self,
        guard: Term,
        location: Location,
        id: FieldId,
        is_static: bool,
        site: Site,
    ) -> Slot {
        let field = &self.program[id];
        if is_static && field.is_readonly {
            let what = format!("`{}`, which is static but read-only,", field.name);
            self.record(Happening::PossibleEffect(Effect::ReadsStatic, what), guard, site);
        } else if is_static {
            self.record(Happening::Effect(Effect::ReadsStatic), guard, site);
        }
        // A replay knows a created object's identity and length, whatever the model says of them.
        self.is_exact &= !matches!(field.at_entry, EntryValue::Created { .. });
        let is_hidden =
            field.at_entry == EntryValue::Hidden || (is_static && self.statics_are_hidden);
        let sort = self.program[field.ty].sort;
        let width = width_of(sort)?;
        if field.home != Home::Record {
            return self.memory.read(&mut self.terms, guard, location, sort, is_hidden);
        }
        let (is_made, zero) = (self.is_not_null(location.object), self.terms.constant(0, width));
        if is_made == Terms::FALSE {
            return Some(zero);
        }
        let guard = self.terms.and(guard, is_made);
        let value = self.memory.read(&mut self.terms, guard, location, sort, is_hidden)?;
        Some(self.terms.choose(is_made, value, zero))
    }

    /// Gives the guard on which it does not throw. Whatever it stores must have been forgotten.
    pub(crate) fn possible_effects(
        &mut self,
        behaviour: &Behaviour,
        guard: Term,
        site: Site,
    ) -> Term {
        let mut returns = guard;
        for &effect in &behaviour.effects {
            match effect {
                Effect::Throws(thrown) => {
                    returns = self.may_throw(thrown, &behaviour.what, returns, site)
                }
                _ => self.record(
                    Happening::PossibleEffect(effect, behaviour.what.clone()),
                    guard,
                    site,
                ),
            }
        }
        returns
    }

    /// Gives the guard of a normal return, with what the specification says of the result.
    fn external(
        &mut self,
        behaviour: &Behaviour,
        receiver: Slot,
        result: Slot,
        mut guard: Term,
        site: Site,
    ) -> Term {
        if self.mode == Mode::Search {
            return if behaviour.is_replayable() { guard } else { Terms::FALSE };
        }
        let returns = self.possible_effects(behaviour, guard, site);
        if let Some(receiver) = receiver.filter(|_| behaviour.writes_receiver) {
            let guard = self.is_foreign(guard, receiver);
            self.record(
                Happening::PossibleEffect(Effect::Writes, behaviour.what.clone()),
                guard,
                site,
            );
        }
        if behaviour.effects.contains(&Effect::Writes) {
            self.filter_meets_finally(guard, site);
            self.memory.forget(guard, [Store::Anything].into());
        }
        guard = returns;
        let Some(result) = result else { return guard };
        let zero = self.terms.constant(0, self.terms.width(result));
        if behaviour.result_is_not_null {
            let fact = self.is_not_null(result);
            guard = self.terms.and(guard, fact);
        }
        if behaviour.result_is_empty {
            let length = self.length(guard, result);
            let fact = self.terms.equal(length, zero);
            guard = self.terms.and(guard, fact);
        }
        guard
    }
}
