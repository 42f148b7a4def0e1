//! The reference evaluator: runs a generated program's own tree.
//!
//! It takes the types of nodes from the generator and nothing else, and it shares no arithmetic with
//! the verifier or the front end. Real .NET remains the authority, and [`dotnet`] compares the two.

mod arithmetic;
mod contracts;
pub mod dotnet;
mod expressions;
mod memory;
mod statements;
mod values;

use sharpgate_generators::claims::Site;
use sharpgate_generators::program::tree::Method;
use sharpgate_generators::program::{Constructs, Exception, Input, Program, Value};

pub(crate) use contracts::Sightings;
use memory::Memory;

/// A generated program needs a few steps for each byte of its text. An edited one may need any number.
const MOST_STEPS: usize = 2_000_000;

/// The run took too many steps or too much memory. It says nothing about the program's meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the program is too costly to evaluate")]
pub struct TooCostly;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Execution {
    pub outcome: Outcome,
    /// The statics, and the arguments as the caller holds them, after a return or an exception.
    pub state: Input,
    pub trace: Trace,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// `None` for `void`.
    Returned(Option<Value>),
    Threw(Exception),
}

/// What happened on the way. Contracts are only looked at: they stop nothing and have no effects.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    /// All of the entry's preconditions together. `Held` means that the input is admitted.
    pub requires: Check,
    /// One for each `Ensures` of the entry.
    pub ensures: Vec<Check>,
    pub return_attribute: Check,
    /// By call site, the worst that the callee's preconditions came to.
    pub calls: Vec<Check>,
    pub allocates: Occurrence,
    pub locks: Occurrence,
    pub reads_statics: bool,
    pub writes_statics: bool,
    /// Whether it wrote to an object that existed at entry, even the value that was there.
    pub writes_arguments: bool,
    /// Leaves out dead code, contracts and what the compiler folds.
    pub evaluated: Constructs,
}

impl Trace {
    /// What became of a claim's clause. An effect attribute has none.
    pub fn check(&self, site: Site) -> Check {
        match site {
            Site::Effect(_) => Check::NotReached,
            Site::ReturnAttribute => self.return_attribute,
            Site::Ensures(index) => self.ensures[index],
            Site::Call(site) => self.calls[site],
        }
    }
}

/// What became of a clause, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    #[default]
    NotReached,
    Held,
    False,
    Threw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occurrence {
    #[default]
    No,
    /// It was begun and did not complete, as in `lock (null)`, or the runtime may skip it, as when
    /// a concatenation has an empty side. No claim is judged by this.
    Debatable,
    Yes,
}

/// Runs the entry, whether or not its preconditions admit the input.
pub fn run(program: &Program, input: &Input) -> Result<Execution, TooCostly> {
    execute(Machine::new(program, None), input)
}

/// As .NET's JIT may run it, against the specification: in `x.F += y`, `y` can throw before a null
/// `x` does.
fn run_with_late_null_checks(program: &Program, input: &Input) -> Result<Execution, TooCostly> {
    execute(Machine { checks_null_late: true, ..Machine::new(program, None) }, input)
}

fn execute(mut machine: Machine, input: &Input) -> Result<Execution, TooCostly> {
    let arguments = machine.build(input);
    let outcome = match machine.enter(&arguments)? {
        Ok(word) => Outcome::Returned(machine.result(word, &arguments)),
        Err(exception) => Outcome::Threw(exception),
    };
    Ok(Execution { outcome, state: machine.state(&arguments), trace: machine.trace })
}

/// The input as a run really takes it: without what the program lacks, and with the rest filled in.
pub fn complete(program: &Program, input: &Input) -> Input {
    let mut machine = Machine::new(program, None);
    let arguments = machine.build(input);
    machine.state(&arguments)
}

/// The result as a bare word, which is only good for telling whether two runs differ.
pub(crate) type Ending = Result<i64, Exception>;

/// Like [`run`], without the cost of describing the final state.
pub(crate) fn trace(
    program: &Program,
    input: &Input,
    sightings: Option<&mut Sightings>,
) -> Result<(Ending, Trace), TooCostly> {
    let mut machine = Machine::new(program, sightings);
    let arguments = machine.build(input);
    Ok((machine.enter(&arguments)?, machine.trace))
}

/// Why evaluation did not go on.
#[derive(Clone, Copy)]
enum Stop {
    Threw(Exception),
    TooCostly,
}

impl From<Exception> for Stop {
    fn from(exception: Exception) -> Self {
        Self::Threw(exception)
    }
}

/// Every value is one word, and its static type says how to read it. An integer is extended by its
/// own sign, a bool is 0 or 1, and a reference or a struct is the number of an object.
type Word = i64;

/// The running method.
#[derive(Clone, Copy)]
struct Frame<'a> {
    method: &'a Method,
    /// The address of variable 0.
    base: usize,
    this: Word,
    checked: bool,
}

struct Machine<'a> {
    program: &'a Program,
    memory: Memory,
    frame: Frame<'a>,
    trace: Trace,
    steps: usize,
    /// For `Old`: the cells as they were at entry.
    old_cells: Vec<Word>,
    result: Word,
    sightings: Option<&'a mut Sightings>,
    checks_null_late: bool,
}

impl<'a> Machine<'a> {
    fn new(program: &'a Program, sightings: Option<&'a mut Sightings>) -> Self {
        let entry = program.entry();
        let trace = Trace {
            ensures: vec![Check::NotReached; entry.contract.ensures.len()],
            calls: vec![Check::NotReached; program.call_sites()],
            ..Trace::default()
        };
        Self {
            program,
            memory: Memory::new(program.tree().statics.len()),
            frame: Frame { method: entry, base: 0, this: 0, checked: false },
            trace,
            steps: 0,
            old_cells: Vec::new(),
            result: 0,
            sightings,
            checks_null_late: false,
        }
    }

    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MOST_STEPS { Err(Stop::TooCostly) } else { Ok(()) }
    }

    fn enter(&mut self, arguments: &[Word]) -> Result<Ending, TooCostly> {
        let entry = self.program.entry();
        self.memory.seal();
        self.frame.base = self.memory.reserve(entry.variables);
        for (parameter, &argument) in entry.parameters.iter().zip(arguments) {
            let word = self.copy(parameter.ty, argument);
            self.memory.cells[self.frame.base + usize::from(parameter.variable)] = word;
        }
        self.trace.requires = self.preconditions();
        // Limits are fitted to admitted inputs alone.
        if self.trace.requires != Check::Held {
            self.sightings = None;
        }
        if !entry.contract.ensures.is_empty() {
            self.old_cells.clone_from(&self.memory.cells);
        }
        match self.body() {
            Ok(word) => {
                self.postconditions(word);
                Ok(Ok(word))
            }
            Err(Stop::Threw(exception)) => Ok(Err(exception)),
            Err(Stop::TooCostly) => Err(TooCostly),
        }
    }
}
