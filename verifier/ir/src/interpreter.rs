//! Runs the IR on concrete inputs. Whatever it reports really happens in the C# program.

use std::collections::BTreeMap;

use crate::*;

/// Instructions that one machine may run, and how deep its calls may nest.
const FUEL: u32 = 200_000;
const MAXIMUM_CALL_DEPTH: u32 = 200;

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
    fuel: u32,
    depth: u32,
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
            fuel: FUEL,
            depth: 0,
        }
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
        let exit = self.call(function, arguments);
        self.clause_objects = outer;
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
        exit
    }

    fn run(&mut self, function: &Function, arguments: &[Value]) -> Result<Exit, Stop> {
        let mut registers = vec![Value::Unknown; function.registers.len()];
        for (input, &argument) in function.inputs.iter().zip(arguments) {
            registers[input.register.0] = argument;
        }
        let mut block = &function.blocks[0];
        loop {
            let (terminator, site) = (&block.terminator.0, block.terminator.1);
            let cost = block.instructions.len() as u32 + 1;
            if self.fuel < cost || self.depth > MAXIMUM_CALL_DEPTH {
                return Err(Stop::Stuck(site));
            }
            self.fuel -= cost;
            for (instruction, site) in &block.instructions {
                let value = self.execute(function, &registers, instruction, *site)?;
                self.note_touch(&registers, instruction, *site);
                if let Some(register) = instruction.destination() {
                    registers[register.0] = value;
                }
            }
            let next = match *terminator {
                Terminator::Jump(target) => target,
                Terminator::Branch { condition, then, otherwise } => match registers[condition.0] {
                    Value::Bool(true) => then,
                    Value::Bool(false) => otherwise,
                    _ => return Err(Stop::Stuck(site)),
                },
                Terminator::Return(result) => {
                    let inputs = function.inputs.iter().map(|input| registers[input.register.0]);
                    let result = result.map(|register| registers[register.0]);
                    return Ok(Exit { result, inputs: inputs.collect() });
                }
                Terminator::Throw(declared, exception) => {
                    let own = exception.map(|it| registers[it.0]).filter(|&it| self.is_own(it));
                    let made = own.and_then(|it| self.object(it));
                    let thrown = made.map_or(declared, |it| Thrown { ty: it.ty, is_exact: true });
                    self.note(Effect::Throws(thrown), site);
                    return Err(Stop::Threw(thrown, site));
                }
                Terminator::Gap(_) => return Err(Stop::Stuck(site)),
            };
            block = &function.blocks[next.0];
        }
    }

    fn note(&mut self, effect: Effect, site: Site) {
        if self.clause_objects.is_none() && self.effects.iter().all(|known| known.0 != effect) {
            self.effects.push((effect, site));
        }
    }

    fn note_touch(&mut self, registers: &[Value], instruction: &Instruction, site: Site) {
        let Some((what, object, true)) = instruction.touch() else { return };
        match object.map(|object| registers[object.0]) {
            None => self.note(Effect::Touches(what, Some(Origin::Static)), site),
            Some(value @ Value::Object(id))
                if self.clause_objects.is_none() && !self.is_own(value) =>
            {
                self.touched.entry((what, id)).or_insert(site);
            }
            Some(_) => {}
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
            Instruction::Call { function, arguments, .. } => {
                let arguments: Vec<Value> = arguments.iter().map(read).collect();
                return Ok(self.call(*function, &arguments)?.result.unwrap_or(Value::Unknown));
            }
            Instruction::Require { clauses, arguments } => {
                if self.depth == 1 && self.clause_objects.is_none() {
                    let arguments: Vec<Value> = arguments.iter().map(read).collect();
                    let truth = self.clauses(clauses, &arguments);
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
                let (array, Value::Integer(index)) = (self.object(read(array))?, read(index))
                else {
                    return None;
                };
                let unwritten = if array.is_hidden { Value::Unknown } else { Value::zero(sort) };
                array.elements.get(&index).copied().unwrap_or(unwritten)
            }
            Operation::Length(value) | Operation::Bound(value) => match read(value) {
                Value::Literal(id) => Value::Integer(self.program[id].len() as i128),
                value => self.object(value)?.length,
            },
            Operation::New { ty, length } => {
                let length = length.map_or(Value::Integer(0), read);
                matches!(length, Value::Integer(0..=MAXIMUM_ARRAY_LENGTH)).then_some(())?;
                self.note(Effect::Allocates, site);
                self.heap.add(Object::new(ty, length))
            }
            _ => compute(function, registers, operation, sort).unwrap_or(Value::Unknown),
        })
    }

    fn object(&self, value: Value) -> Option<&Object> {
        match value {
            Value::Object(id) => self.heap.objects.get(id.0),
            _ => None,
        }
    }

    /// Whether the run, or the clause being evaluated, made this object.
    fn is_own(&self, value: Value) -> bool {
        let first = self.clause_objects.unwrap_or(self.first_own_object);
        matches!(value, Value::Object(id) if id.0 >= first && !self.heap.objects[id.0].is_hidden)
    }

    fn write_to(&mut self, value: Value, site: Site) -> Option<&mut Object> {
        let Value::Object(id) = value else { return None };
        if !self.is_own(value) {
            self.clause_objects.is_none().then_some(())?;
            self.note(Effect::Writes, site);
        }
        self.heap.objects.get_mut(id.0)
    }

    fn load_field(&mut self, holder: Option<Value>, id: FieldId, site: Site) -> Option<Value> {
        let field = &self.program[id];
        let (stored, is_new, is_hidden) = match holder {
            Some(value @ Value::Object(index)) => {
                let object = self.object(value)?;
                let is_new = index.0 >= self.first_own_object && !object.is_hidden;
                (object.fields.get(&id), is_new, object.is_hidden)
            }
            Some(_) => return None,
            None => (self.heap.statics.get(&id), false, self.statics_are_hidden),
        };
        let stored = stored.copied();
        if holder.is_none() && !field.is_readonly {
            self.note(Effect::ReadsStatic, site);
        }
        let zero = Value::zero(self.program[field.ty].sort);
        Some(match (stored, field.at_entry) {
            (Some(value), _) => value,
            _ if is_new => zero,
            _ if is_hidden => Value::Unknown,
            (_, EntryValue::Free) => zero,
            (_, EntryValue::Hidden) => Value::Unknown,
            (_, EntryValue::Created { length }) => {
                let length = length.map_or(Value::Unknown, Value::Integer);
                let created =
                    self.heap.add(Object { is_hidden: true, ..Object::new(field.ty, length) });
                match holder {
                    Some(Value::Object(index)) => {
                        self.heap.objects[index.0].fields.insert(id, created)
                    }
                    _ => self.heap.statics.insert(id, created),
                };
                created
            }
        })
    }
}

/// An operation on scalars. `None` if an operand is unknown.
fn compute(
    function: &Function,
    registers: &[Value],
    operation: &Operation,
    sort: Sort,
) -> Option<Value> {
    let integer = |register: Register| match (registers[register.0], function.sort(register)) {
        (Value::Integer(value), Sort::Integer(ty)) => Some((value, ty)),
        _ => None,
    };
    let known = |register: Register| Some(registers[register.0]).filter(|v| *v != Value::Unknown);
    Some(match (operation, sort) {
        (&Operation::Not(operand), Sort::Bool) => {
            Value::Bool(known(operand)? == Value::Bool(false))
        }
        (&Operation::Not(operand), Sort::Integer(ty)) => {
            Value::Integer(ty.wrap(!integer(operand)?.0))
        }
        (&Operation::Arithmetic(operator, left, right), Sort::Bool) => {
            let [left, right] = [known(left)?, known(right)?].map(|v| v == Value::Bool(true));
            Value::Bool(scalar::apply(operator, Integer::Int, left.into(), right.into())? != 0)
        }
        (&Operation::Arithmetic(operator, left, right), Sort::Integer(ty)) => {
            Value::Integer(scalar::apply(operator, ty, integer(left)?.0, integer(right)?.0)?)
        }
        (&Operation::Overflows(operator, left, right), _) => {
            let (left, ty) = integer(left)?;
            Value::Bool(scalar::overflows(operator, ty, left, integer(right)?.0))
        }
        (&Operation::Compare(Comparison::Equal, left, right), _) => {
            Value::Bool(known(left)? == known(right)?)
        }
        (&Operation::Compare(Comparison::Less, left, right), _) => {
            Value::Bool(integer(left)?.0 < integer(right)?.0)
        }
        (&Operation::Convert(operand), Sort::Integer(ty)) => {
            Value::Integer(ty.wrap(integer(operand)?.0))
        }
        (&Operation::Fits(operand, ty), _) => Value::Bool(ty.contains(integer(operand)?.0)),
        _ => return None,
    })
}
