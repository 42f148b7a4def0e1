//! Lowers what the claims need. After this, judging reads only the IR.

use serde::{Deserialize, Serialize};
use sharpgate_csharp::Compilation;
use sharpgate_ir::{Callable, Postcondition, Program, Span, Trial};
use sharpgate_lower::{ClauseKind, Contracts, Lowerer};

use crate::claim::{Claimant, Question, Verdict};
use crate::effects::{Facet, input_origins};
use crate::{AssumptionKind, Vacuity};

/// The claims of one callable, in their order.
#[derive(Serialize, Deserialize)]
pub(crate) struct Plan {
    pub callable: Option<Callable>,
    /// One for each of the callable's assumptions.
    pub assumption_kinds: Vec<AssumptionKind>,
    pub postconditions: Vec<Postcondition>,
    pub trial: Trial,
    pub goals: Vec<Goal>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Goal {
    Postcondition(usize),
    Precondition(CallSite),
    Effect(Facet),
    Settled(Verdict),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CallSite {
    pub span: Span,
    pub callee: String,
    /// `None` if the call is inside an unsupported construct.
    pub number: Option<usize>,
    pub may_not_run: bool,
    /// The call alone, for when the code around it is not modelled.
    pub isolated: Callable,
}

pub(crate) fn lower(
    code: &Compilation,
    contracts: &Contracts,
    claimants: &[Claimant],
) -> (Program, Vec<Plan>) {
    let mut lowerer = Lowerer::new(code, contracts);
    let plans =
        claimants.iter().map(|claimant| plan(code, contracts, &mut lowerer, claimant)).collect();
    (lowerer.finish(), plans)
}

fn plan(
    code: &Compilation,
    contracts: &Contracts,
    lowerer: &mut Lowerer<'_>,
    claimant: &Claimant,
) -> Plan {
    let (callable, postconditions) = claimant.method.map(|method| lowerer.callable(method)).unzip();
    let calls = claimant.claims.iter().filter_map(|claim| match claim.question {
        Question::Precondition { call, .. } => Some(call),
        _ => None,
    });
    let calls: Vec<_> = calls.collect();
    let caller = claimant.method.filter(|_| !calls.is_empty());
    let mut isolated =
        caller.map_or_else(Vec::new, |method| lowerer.isolated_calls(method, &calls)).into_iter();
    let goals = claimant.claims.iter().map(|claim| match &claim.question {
        Question::Postcondition(position) => Goal::Postcondition(*position),
        Question::Precondition { callee, may_not_run, .. } => Goal::Precondition(CallSite {
            span: claim.site.span,
            callee: callee.clone(),
            number: caller.and_then(|method| lowerer.site_number(method, claim.site.span)),
            may_not_run: *may_not_run,
            isolated: isolated.next().expect("each call has been isolated"),
        }),
        Question::Effect(permission) => Goal::Effect(Facet {
            kind: claim.kind,
            permission: permission.with_classes(|&id| lowerer.intern_type(&code.own_type(id))),
            inputs: claimant.method.map_or_else(Vec::new, |method| input_origins(code, method)),
        }),
        Question::Trusted => Goal::Settled(Verdict::proven(Vacuity::None)),
        Question::Unanswerable(reason, why) => Goal::Settled(Verdict::unknown(*reason, why, None)),
    });
    let clauses = claimant.method.into_iter().flat_map(|method| &contracts.of(method).clauses);
    let kinds = clauses.filter_map(|clause| match clause.kind {
        ClauseKind::Requires => Some(AssumptionKind::Precondition),
        ClauseKind::Assume => Some(AssumptionKind::UserAssume),
        ClauseKind::Ensures => None,
    });
    Plan {
        goals: goals.collect(),
        trial: claimant.method.map(|method| lowerer.trial(method)).unwrap_or_default(),
        callable,
        assumption_kinds: kinds.collect(),
        postconditions: postconditions.unwrap_or_default(),
    }
}
