//! What a verification run answers. The serialised names are SharpProof's.

use serde::{Deserialize, Serialize};
use sharpgate_csharp::syntax::{Position, Span};

/// Each list is in the order of files and then of source position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub claims: Vec<ClaimResult>,
    pub diagnostics: Vec<Diagnostic>,
    pub reliances: Vec<Reliance>,
}

/// An `Assume` of a callable, or the trust that covers it, whether or not a proof uses it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reliance {
    /// `UserAssume` or `TrustedBoundary`.
    pub kind: AssumptionKind,
    pub method: String,
    /// The callable's name.
    pub callable: Location,
    /// The clause or the attribute.
    pub site: Location,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The path under which the file was parsed.
    pub file: String,
    pub span: Span,
    pub start: Position,
    pub end: Position,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClaimResult {
    /// Unique within a run, and free of paths and positions.
    pub id: String,
    /// A hash of the callable's signature and the claim's tokens. Unlike `id`, it also survives
    /// when other claims of the callable come, go or move.
    pub stable_id: String,
    pub kind: ClaimKind,
    /// The callable's simple name. For a precondition, the caller's.
    pub method: String,
    /// The callable's name.
    pub callable: Location,
    /// The clause, attribute or call that makes the claim. The name, for an implied claim.
    pub site: Location,
    pub outcome: Outcome,
    pub reason: Reason,
    pub vacuity: Vacuity,
    /// For a Refuted claim, each input with its value as C# would spell it, parameters first.
    pub model: Vec<(String, String)>,
    /// What went wrong or what was not modelled, in a sentence. Empty for a Proven claim.
    pub detail: String,
    /// Where `detail` happens, which may be in a callee.
    pub cause: Option<Location>,
    /// How many queries reached Z3.
    pub solver_queries: u32,
    /// What the proof needed beyond executing the code once.
    pub aid: Option<Aid>,
    /// What a proof rests on. `None` unless the claim is Proven and cores were asked for.
    pub core: Option<Vec<Premise>>,
}

/// The strongest means that a proof of a loop or of a recursion needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Aid {
    /// A callee's postcondition, or induction over recursive calls.
    Contracts,
    /// That a reference is not null or is new, or that a field keeps its value.
    References,
    Intervals,
    Octagons,
    Polyhedra,
    /// A guess, such as an equality modulo 2^w.
    Wrapping,
}

/// Something that a proof takes for granted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Premise<Place = Location> {
    pub kind: AssumptionKind,
    /// The clause as it is written, or the member that is called.
    pub what: String,
    pub location: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AssumptionKind {
    Precondition,
    UserAssume,
    TrustedBoundary,
    ApiSpecification,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClaimKind {
    Postcondition,
    Precondition,
    Pure,
    ZeroAllocations,
    DoesNotThrow,
    AllowedExceptions,
    AllowedCapabilities,
    EffectContract,
}

impl ClaimKind {
    /// The kinds that can be asked of any method without touching its source. The two that take
    /// arguments then allow nothing.
    pub const IMPLIABLE: [Self; 5] = [
        Self::Pure,
        Self::ZeroAllocations,
        Self::DoesNotThrow,
        Self::AllowedExceptions,
        Self::AllowedCapabilities,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Postcondition => "postcondition",
            Self::Precondition => "precondition",
            Self::Pure => "pure",
            Self::ZeroAllocations => "zero-allocations",
            Self::DoesNotThrow => "does-not-throw",
            Self::AllowedExceptions => "allowed-exceptions",
            Self::AllowedCapabilities => "allowed-capabilities",
            Self::EffectContract => "effect-contract",
        }
    }
}

/// Ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    Proven,
    Unknown,
    Refuted,
}

/// Why a claim is Unknown. A decided claim has `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reason {
    None,
    UnsupportedCallable,
    UnsupportedContract,
    UnsupportedBody,
    UnsupportedExpression,
    ResourceLimit,
    MalformedBackendResult,
    CounterexampleReplayFailed,
    CounterexampleNotReplayable,
    PostconditionMayBeUndefined,
    EffectSummaryIncomplete,
    EffectContractNotEstablished,
    MethodTimeout,
    ProjectTimeout,
    Canceled,
    InfrastructureFailure,
}

impl Reason {
    /// Whether it shows a fault in the verifier or the solver, which fails the whole run.
    pub fn is_fatal(self) -> bool {
        matches!(
            self,
            Self::MalformedBackendResult
                | Self::CounterexampleReplayFailed
                | Self::InfrastructureFailure
        )
    }
}

/// Why a proof says nothing about real runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Vacuity {
    None,
    ContradictoryPreconditions,
    NoModeledNormalReturn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    Hidden,
    Info,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub id: &'static str,
    pub severity: Severity,
    pub location: Location,
    /// Holds no path and no line number, so that a snapshot of it survives unrelated edits.
    pub message: String,
}
