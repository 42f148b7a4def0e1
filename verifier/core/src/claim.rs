//! Claims as they are found in the source, and the verdicts that they get.

use serde::{Deserialize, Serialize};
use sharpgate_csharp::bind::ExpressionId;
use sharpgate_csharp::symbols::{MethodId, TypeId};
use sharpgate_ir::Site;
use sharpgate_lower::Permission;

use crate::recall::Argument;
use crate::{Aid, ClaimKind, Outcome, Premise, Reason, Vacuity};

/// A callable that makes claims.
pub(crate) struct Claimant {
    /// `None` for one that cannot be executed, such as a local function.
    pub method: Option<MethodId>,
    pub name: String,
    /// Its name with its type and parameters, from which claim identifiers are made.
    pub signature: String,
    pub site: Site,
    pub claims: Vec<Claim>,
}

pub(crate) struct Claim {
    pub kind: ClaimKind,
    /// In another file than its claimant, if a companion makes it.
    pub site: Site,
    pub question: Question,
}

pub(crate) enum Question {
    /// The method's postcondition at this position.
    Postcondition(usize),
    /// `may_not_run` if the call could be quoted, erased, or behind a branch that is never taken.
    Precondition {
        callee: String,
        call: ExpressionId,
        may_not_run: bool,
    },
    Effect(Permission<TypeId>),
    /// The effect contract of a trusted boundary.
    Trusted,
    Unanswerable(Reason, String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    pub outcome: Outcome,
    pub reason: Reason,
    pub vacuity: Vacuity,
    pub model: Vec<(String, String)>,
    pub detail: String,
    pub cause: Option<Site>,
    /// A precondition that is false whenever its call is reached.
    pub always_fails: bool,
    pub solver_queries: u32,
    pub aid: Option<Aid>,
    pub core: Option<Vec<Premise<Site>>>,
    /// The counterexample, if a cache could hold it.
    #[serde(skip)]
    pub(crate) arguments: Option<Vec<Argument>>,
}

impl Verdict {
    pub(crate) fn proven(vacuity: Vacuity) -> Self {
        Self {
            outcome: Outcome::Proven,
            reason: Reason::None,
            vacuity,
            model: Vec::new(),
            detail: String::new(),
            cause: None,
            always_fails: false,
            solver_queries: 0,
            aid: None,
            core: None,
            arguments: None,
        }
    }

    pub(crate) fn refuted(
        model: Vec<(String, String)>,
        detail: String,
        cause: Option<Site>,
    ) -> Self {
        Self { outcome: Outcome::Refuted, model, detail, cause, ..Self::proven(Vacuity::None) }
    }

    pub fn unknown(reason: Reason, detail: impl Into<String>, cause: Option<Site>) -> Self {
        let detail = detail.into();
        Self { outcome: Outcome::Unknown, reason, detail, cause, ..Self::proven(Vacuity::None) }
    }
}
