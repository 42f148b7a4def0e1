//! What .NET observed.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer};
use sharpgate_csharp::syntax::Position;

use super::Value;

/// Each list has one entry per call, or none if [`super::Options`] did not ask for it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Ran {
    pub debug: Vec<Execution>,
    pub release: Vec<Execution>,
    pub allocations: Vec<Allocation>,
    /// An error says why the contracts could not be judged. It is neither a pass nor a violation.
    pub traces: Vec<Result<Trace, String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Execution {
    pub outcome: Outcome,
    pub state: Option<State>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// `None` for `void`. A constructor returns its object.
    Returned(Option<Value>),
    /// `bases` runs from the direct base class up to `System.Exception`.
    Threw { type_name: String, bases: Vec<String> },
}

/// The final values, after a return or an exception alike.
///
/// A change is a difference between start and end in anything that was reachable at the start,
/// so a write that is undone, or that stores the value already there, is not one.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct State {
    pub receiver: Option<Value>,
    /// For a by-value parameter, what the caller still holds.
    pub arguments: Vec<Value>,
    /// By `Type.field`.
    pub statics: BTreeMap<String, Value>,
    pub receiver_changed: bool,
    pub arguments_changed: bool,
    pub statics_changed: bool,
    /// False if a change could have gone unseen: in the statics of a type that is generic or has a
    /// static constructor, which are left out above, or inside an opaque library object.
    pub complete: bool,
}

/// What the second run of the call allocated in the debug build, on its own thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Allocation {
    Nothing,
    Allocated,
    /// An exception was raised, caught or not. The runtime allocates for that by itself.
    Undecided,
}

/// What an instrumented debug build recorded. It ended as the plain build does.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Trace {
    /// The called method's clauses, in the order evaluated. After an exception there is no `Ensures`.
    pub own: Vec<Check>,
    /// Each distinct check that did not hold in any other activation, recursive ones included.
    pub callees: Vec<Check>,
    /// Whether the program's own code took a lock.
    pub locked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Check {
    pub kind: ClauseKind,
    /// The start of the `Contract` call or of the attribute's name.
    #[serde(with = "PositionFields")]
    pub position: Position,
    pub result: CheckResult,
    /// For a callee, the start of the call, `new` or constructor initializer that named it.
    /// `None` if it was reached in another way, as through a delegate, an override or an operator.
    #[serde(default, deserialize_with = "some_position")]
    pub call_site: Option<Position>,
}

/// An attribute on a parameter is a `Requires`, and one on the return value an `Ensures`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClauseKind {
    Requires,
    Assume,
    Ensures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheckResult {
    Held,
    False,
    Threw,
    /// The clause is malformed, or is a postcondition of an async, iterator or `ref` method.
    NotEvaluated,
}

/// Why one program has no results.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    #[error("does not compile{}", errors.iter().map(|error| format!("\n  {error}")).collect::<String>())]
    DoesNotCompile { errors: Vec<CompileError> },
    /// The call names nothing, or its inputs do not fit.
    #[error("call {call} cannot be made: {message}")]
    BadCall { call: usize, message: String },
    /// The program took the host down. `call` is `None` in [`Stage::Compilation`].
    #[serde(skip)]
    #[error("{cause} in the stage {stage:?}")]
    Lost { cause: Cause, stage: Stage, call: Option<usize> },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("ran past its time limit")]
    Hang,
    #[error("overflowed the stack")]
    StackOverflow,
    #[error("went over its memory limit")]
    Memory,
    #[error("exited with code {0}")]
    Exit(i32),
    #[error("gave results too large to send")]
    ResultsTooLarge,
    /// With the start of what the runtime printed.
    #[error("crashed with signal {signal}: {message}")]
    Crash { signal: i32, message: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Compilation,
    Debug,
    Release,
    Allocation,
    Trace,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct CompileError {
    /// Such as `CS0103`.
    pub id: String,
    pub message: String,
    #[serde(default, deserialize_with = "some_position")]
    pub position: Option<Position>,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(f, "{line}:{column}: ")?;
        }
        write!(f, "{}: {}", self.id, self.message)
    }
}

#[derive(Deserialize)]
#[serde(remote = "Position")]
struct PositionFields {
    line: u32,
    column: u32,
}

fn some_position<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Position>, D::Error> {
    PositionFields::deserialize(json).map(Some)
}
