//! Judges SharpProof claims. Every claim gets exactly one result.

mod report;

pub use report::{
    ClaimKind, ClaimResult, Diagnostic, Location, Outcome, Reason, Report, Severity, Vacuity,
};
