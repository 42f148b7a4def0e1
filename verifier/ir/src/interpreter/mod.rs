//! Runs the IR on concrete inputs. Whatever it reports really happens in the C# program.

mod compute;
mod memory;

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};

use self::compute::compute;
use crate::*;

/// Instructions that one machine may run, and how deep its calls may nest.
const FUEL: u32 = 200_000;
const MAXIMUM_CALL_DEPTH: u32 = 200;
const LONGEST_IN_SAMPLE: i128 = 1 << 20;

/// A normal return.
#[derive(Debug)]
pub struct Exit {
    pub result: Option<Value>,
    /// The function's inputs as it left them.
    pub inputs: Vec<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Threw(Thrown, Site),
    /// The run needs something that cannot be executed, or it ran out of fuel.
    Stuck(Site),
}

/// What a clause evaluated to, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    Holds,
    Throws,
    Undecided,
    Fails,
}

pub struct Machine<'p> {
    program: &'p Program,
    pub heap: Heap,
    /// Each effect with where it first happened, in that order.
    pub effects: Vec<(Effect, Site)>,
    /// Each use of an object that existed at entry, with where it first happened.
    pub touched: BTreeMap<(Use, ObjectId), Site>,
    /// The worst that each call site of the outermost function has come to.
    pub sites: BTreeMap<Span, Truth>,
    /// The run's own objects start here, but for hidden ones, which existed before.
    first_own_object: usize,
    /// While a clause is evaluated, where its own objects start.
    clause_objects: Option<usize>,
    statics_are_hidden: bool,
    /// Nobody has chosen the static fields that a caller could assign.
    statics_are_open: bool,
    /// A call that breaks a precondition, at any depth, is stuck.
    pub keeps_preconditions: bool,
    /// A run that needs a longer array is stuck.
    longest: i128,
    pub fuel: u32,
    depth: u32,
    /// The last call from the source.
    call_site: Site,
    /// The object that is being thrown, unless the runtime makes it.
    in_flight: Option<Value>,
    /// How many of the running calls are under a filter.
    filters: u32,
}

impl<'p> Machine<'p> {
    /// `heap` holds the objects that exist at entry.
    pub fn new(program: &'p Program, callable: &Callable, heap: Heap) -> Self {
        Self {
            program,
            first_own_object: heap.objects.len(),
            heap,
            effects: Vec::new(),
            touched: BTreeMap::new(),
            sites: BTreeMap::new(),
            clause_objects: None,
            statics_are_hidden: callable.is_type_initializer,
            statics_are_open: false,
            keeps_preconditions: false,
            longest: MAXIMUM_ARRAY_LENGTH,
            fuel: FUEL,
            depth: 0,
            call_site: callable.name,
            in_flight: None,
            filters: 0,
        }
    }

    /// For inputs that say nothing of static fields, and whose numbers may be extreme.
    pub fn limit_to_sample(&mut self, fuel: u32) {
        (self.statics_are_open, self.longest, self.fuel) = (true, LONGEST_IN_SAMPLE, fuel);
    }

    /// Where the callable's static constructor is sure to throw, so that the body never runs.
    pub fn failed_start(program: &'p Program, callable: &Callable) -> Option<Site> {
        let machine = Self::new(program, callable, Heap::default());
        let mut machine = Self { statics_are_hidden: true, ..machine };
        match machine.call(callable.static_constructor?, &[]) {
            Err(Stop::Threw(_, site)) => Some(site),
            _ => None,
        }
    }

    /// Evaluates a function that the compiler erases, and which must therefore change nothing.
    pub fn observe(&mut self, function: FunctionId, arguments: &[Value]) -> Result<Value, Stop> {
        let outer = self.clause_objects.replace(self.heap.objects.len());
        let filters = std::mem::take(&mut self.filters);
        let exit = self.call(function, arguments);
        (self.clause_objects, self.filters) = (outer, filters);
        Ok(exit?.result.unwrap_or(Value::Unknown))
    }

    pub fn clause(&mut self, function: FunctionId, arguments: &[Value]) -> Truth {
        match self.observe(function, arguments) {
            Ok(Value::Bool(true)) => Truth::Holds,
            Ok(Value::Bool(false)) => Truth::Fails,
            Err(Stop::Threw(..)) => Truth::Throws,
            _ => Truth::Undecided,
        }
    }

    /// The truth of the first clause that does not hold.
    pub fn clauses(&mut self, functions: &[FunctionId], arguments: &[Value]) -> Truth {
        let mut truths = functions.iter().map(|&function| self.clause(function, arguments));
        truths.find(|&truth| truth != Truth::Holds).unwrap_or(Truth::Holds)
    }

    pub fn call(&mut self, function: FunctionId, arguments: &[Value]) -> Result<Exit, Stop> {
        self.depth += 1;
        let exit = self.run(&self.program[function], arguments);
        self.depth -= 1;
        if let (0, Err(Stop::Threw(thrown, site))) = (self.depth, &exit) {
            self.note(Effect::Throws(*thrown), *site);
        }
        exit
    }

    fn run(&mut self, function: &Function, arguments: &[Value]) -> Result<Exit, Stop> {
        let mut registers = vec![Value::Unknown; function.registers.len()];
        for (input, &argument) in function.inputs.iter().zip(arguments) {
            registers[input.register.0] = argument;
        }
        let (mut block, caller) = (&function.blocks[0], self.call_site);
        let mut caught: BTreeMap<Register, (Thrown, Site)> = BTreeMap::new();
        loop {
            let is_filtered = u32::from(block.handler.is_some_and(|handler| handler.is_filtered));
            self.filters += is_filtered;
            let end = self.block(function, block, &mut registers, &caught, caller);
            let is_under_filter = self.filters > 0;
            self.filters -= is_filtered;
            let next = match (end, block.handler) {
                (Ok(Continue(next)), _) => next,
                (Ok(Break(result)), _) => {
                    let inputs = function.inputs.iter().map(|input| registers[input.register.0]);
                    return Ok(Exit { result, inputs: inputs.collect() });
                }
                (Err(Stop::Threw(_, site)), Some(handler))
                    if handler.cleans_up && is_under_filter =>
                {
                    return Err(Stop::Stuck(site));
                }
                (Err(Stop::Threw(thrown, site)), Some(handler)) => {
                    let made = || self.heap.add(Object::made(thrown.ty, Value::Unknown));
                    registers[handler.exception.0] = self.in_flight.unwrap_or_else(made);
                    caught.insert(handler.exception, (thrown, site));
                    handler.block
                }
                (Err(stop), _) => return Err(stop),
            };
            block = &function.blocks[next.0];
        }
    }

    /// Gives the next block, or the result.
    fn block(
        &mut self,
        function: &Function,
        block: &Block,
        registers: &mut [Value],
        caught: &BTreeMap<Register, (Thrown, Site)>,
        caller: Site,
    ) -> Result<ControlFlow<Option<Value>, BlockId>, Stop> {
        let (terminator, site) = (&block.terminator.0, block.terminator.1.or(caller));
        let cost = block.instructions.len() as u32 + 1;
        if self.fuel < cost || self.depth > MAXIMUM_CALL_DEPTH {
            return Err(Stop::Stuck(site));
        }
        self.fuel -= cost;
        for (instruction, site) in &block.instructions {
            let site = site.or(caller);
            self.call_site = site;
            let value = self.execute(function, registers, instruction, site)?;
            self.note_touch(registers, instruction, site);
            if let Some(register) = instruction.destination() {
                registers[register.0] = value;
            }
        }
        match *terminator {
            Terminator::Jump(target) => Ok(Continue(target)),
            Terminator::Branch { condition, then, otherwise } => match registers[condition.0] {
                Value::Bool(true) => Ok(Continue(then)),
                Value::Bool(false) => Ok(Continue(otherwise)),
                _ => Err(Stop::Stuck(site)),
            },
            Terminator::Return(result) => Ok(Break(result.map(|register| registers[register.0]))),
            Terminator::Throw(declared, exception) => {
                self.in_flight = exception.map(|it| registers[it.0]);
                let made = self.in_flight.and_then(|it| self.object(it)).filter(|it| it.is_made);
                let thrown = made.map_or(declared, |it| Thrown { ty: it.ty, is_exact: true });
                Err(Stop::Threw(thrown, site))
            }
            Terminator::Rethrow(exception) => {
                self.in_flight = Some(registers[exception.0]);
                let (thrown, site) = caught[&exception];
                Err(Stop::Threw(thrown, site))
            }
            Terminator::Gap(_) => Err(Stop::Stuck(site)),
        }
    }

    fn note(&mut self, effect: Effect, site: Site) {
        if self.clause_objects.is_none() && self.effects.iter().all(|known| known.0 != effect) {
            self.effects.push((effect, site));
        }
    }

    /// The value for the instruction's destination, if it has one.
    fn execute(
        &mut self,
        function: &Function,
        registers: &[Value],
        instruction: &Instruction,
        site: Site,
    ) -> Result<Value, Stop> {
        let read = |register: &Register| registers[register.0];
        let stuck = Stop::Stuck(site);
        match instruction {
            Instruction::Assign(destination, operation) => {
                let sort = function.sort(*destination);
                return self.evaluate(function, registers, operation, sort, site).ok_or(stuck);
            }
            Instruction::StoreField { object: None, field, value } => {
                self.clause_objects.is_none().then_some(()).ok_or(stuck)?;
                self.note(Effect::Writes, site);
                self.heap.statics.insert(*field, read(value));
            }
            Instruction::StoreField { object: Some(object), field, value } => {
                self.write_to(read(object), site).ok_or(stuck)?.fields.insert(*field, read(value));
            }
            Instruction::StoreElement { array, index, value } => {
                let Value::Integer(index) = read(index) else { return Err(stuck) };
                self.write_to(read(array), site).ok_or(stuck)?.elements.insert(index, read(value));
            }
            Instruction::CheckStore { array, value, ty, .. } => {
                let is_exact = self.object(read(array)).is_some_and(|array| array.ty == *ty);
                (is_exact || read(value) == Value::Null).then_some(()).ok_or(stuck)?;
            }
            Instruction::Lock => self.note(Effect::Synchronizes, site),
            Instruction::Assume(fact) => {
                (read(fact) != Value::Bool(false)).then_some(()).ok_or(stuck)?
            }
            Instruction::Call { function, arguments, .. } => {
                let arguments: Vec<Value> = arguments.iter().map(read).collect();
                return Ok(self.call(*function, &arguments)?.result.unwrap_or(Value::Unknown));
            }
            Instruction::Require { clauses, arguments } => {
                if (self.depth == 1 || self.keeps_preconditions) && self.clause_objects.is_none() {
                    let arguments: Vec<Value> = arguments.iter().map(read).collect();
                    let truth = self.clauses(clauses, &arguments);
                    (truth == Truth::Holds || !self.keeps_preconditions)
                        .then_some(())
                        .ok_or(stuck)?;
                    let worst = self.sites.entry(site.span).or_insert(truth);
                    *worst = truth.max(*worst);
                }
            }
            Instruction::External { receiver, behaviour, .. } => {
                let writes_old = behaviour.writes_receiver
                    && !receiver.is_some_and(|receiver| self.is_own(read(&receiver)));
                if writes_old || !behaviour.is_replayable() {
                    return Err(stuck);
                }
            }
        }
        Ok(Value::Unknown)
    }

    /// `None` if the run cannot go on.
    fn evaluate(
        &mut self,
        function: &Function,
        registers: &[Value],
        operation: &Operation,
        sort: Sort,
        site: Site,
    ) -> Option<Value> {
        let read = |register: Register| registers[register.0];
        Some(match *operation {
            Operation::Bool(value) => Value::Bool(value),
            Operation::Integer(value) => Value::Integer(value),
            Operation::Default => Value::zero(sort),
            Operation::String(id) => Value::Literal(id),
            Operation::Copy(source) => read(source),
            Operation::LoadField { object, field } => {
                self.load_field(object.map(read), field, site)?
            }
            Operation::LoadElement { array, index } => {
                let Value::Integer(index) = read(index) else { return None };
                self.load_element(read(array), index, sort)?
            }
            Operation::Length(value) | Operation::Bound(value) => match read(value) {
                Value::Literal(id) => Value::Integer(self.program[id].len() as i128),
                Value::Unknown => Value::Unknown,
                value => self.object(value)?.length,
            },
            Operation::New { ty, length } => {
                let length = length.map_or(Value::Integer(0), read);
                matches!(length, Value::Integer(it) if (0..=self.longest).contains(&it))
                    .then_some(())?;
                self.note(Effect::Allocates, site);
                self.heap.add(Object::made(ty, length))
            }
            Operation::Reserve(ty) => self.heap.add(Object::made(ty, Value::Unknown)),
            Operation::IsInstance { value, ty, string } => {
                let is_instance =
                    |class| self.program.is_instance(Thrown { ty: class, is_exact: true }, ty);
                let answer = match read(value) {
                    Value::Null => Some(false),
                    Value::Literal(_) => is_instance(string),
                    other => self.object(other).and_then(|object| is_instance(object.ty)),
                };
                answer.map_or(Value::Unknown, Value::Bool)
            }
            Operation::IsKnownAs(value, ty) => {
                Value::Bool(self.object(read(value)).is_some_and(|object| object.ty == ty))
            }
            _ => compute(function, registers, operation, sort).unwrap_or(Value::Unknown),
        })
    }
}
