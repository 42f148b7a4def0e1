//! The .NET host against a real SDK. Without one these tests fail: run `gates setup` first.

mod allocations;
mod analyzers;
mod audit;
mod confirm;
mod contracts;
mod corpus;
mod differential;
mod equivalence;
mod facts;
mod frontend;
mod generated;
mod isolation;
mod library;
mod losses;
mod observed;
mod planted;
mod rewrites;
mod sketches;
mod state;
mod truth;
mod values;

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use sharpgate_oracles::dotnet::{
    Call, Execution, Failure, Host, Options, Outcome, Program, Ran, Sdk, Value,
};

fn start() -> Host {
    let sdk = Sdk::find().unwrap_or_else(|missing| panic!("{missing}"));
    Host::start(&sdk).unwrap_or_else(|error| panic!("{error}"))
}

/// Shared, because starting one and warming Roslyn up takes longer than all of a test's work.
fn host() -> MutexGuard<'static, Host> {
    static HOST: LazyLock<Mutex<Host>> = LazyLock::new(|| Mutex::new(start()));
    HOST.lock().unwrap_or_else(PoisonError::into_inner)
}

fn program(source: &str, calls: Vec<Call>) -> Program {
    Program { source: source.to_owned(), calls }
}

fn try_run(source: &str, calls: Vec<Call>, options: Options) -> Result<Ran, Failure> {
    host().run(&[program(source, calls)], options).unwrap().remove(0)
}

fn run(source: &str, calls: Vec<Call>, options: Options) -> Ran {
    try_run(source, calls, options).unwrap_or_else(|failure| panic!("{failure}"))
}

/// What debug and release agree on.
fn execute(source: &str, calls: Vec<Call>) -> Vec<Execution> {
    let ran = run(source, calls, Options::BOTH_BUILDS);
    assert_eq!(ran.debug, ran.release);
    ran.debug
}

/// A call of a static method of the class `C`.
fn call<const N: usize>(method: &str, arguments: [Value; N]) -> Call {
    Call::with_values("C", method, arguments.into())
}

fn returned(execution: &Execution) -> Value {
    match &execution.outcome {
        Outcome::Returned(Some(value)) => value.clone(),
        other => panic!("{other:?}"),
    }
}

fn fields<const N: usize>(fields: [(&str, Value); N]) -> BTreeMap<String, Value> {
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn object<const N: usize>(id: u32, type_name: &str, content: [(&str, Value); N]) -> Value {
    Value::Object { id, type_name: type_name.to_owned(), fields: fields(content) }
}

fn ints<const N: usize>(id: u32, elements: [i32; N]) -> Value {
    Value::Array { id, element_type: "int".to_owned(), elements: elements.map(Value::int).into() }
}
