//! Verification in its stages, so that judging can happen in another process.
//!
//! [`Discovered`] has the source and never meets the solver. [`Lowered`] can be stored, and is all
//! that a [`Bench`] needs. This is not a stable interface.

use serde::{Deserialize, Serialize};
use sharpgate_csharp::Compilation;
use sharpgate_ir::{Footprint, Program, Site, Summaries};
use sharpgate_lower::Contracts;
use sharpgate_smt::{Budget, Solver};
use sharpgate_support::sha256_hex;

pub use crate::claim::Verdict;
use crate::claim::{Claimant, Question};
use crate::diagnostics::diagnostics;
pub use crate::identity::Identity;
use crate::plan::{Goal, Plan};
use crate::proof_core::proof_core;
pub use crate::recall::Argument;
use crate::reliances::reliances;
use crate::{
    ClaimKind, Features, Location, Options, Outcome, Reason, Report, assemble, discover, identity,
    judge, plan, recall,
};

/// The claims of a compilation, callable by callable. Every list of verdicts is in that order.
pub struct Discovered<'c> {
    code: &'c Compilation,
    contracts: Contracts,
    features: Features,
    claimants: Vec<Claimant>,
    identities: Vec<Identity>,
}

/// A callable that makes claims.
pub struct Selected<'d> {
    pub identity: &'d Identity,
    pub name: &'d str,
    pub location: Location,
    pub kinds: Vec<ClaimKind>,
}

impl<'c> Discovered<'c> {
    pub fn new(code: &'c Compilation, options: &'c Options) -> Self {
        let contracts = discover::contracts(code, options.features);
        let claimants = discover::claimants(code, &contracts, options);
        let identities = identity::identities(code, &claimants);
        Self { code, contracts, features: options.features, claimants, identities }
    }

    pub fn callables(&self) -> impl Iterator<Item = Selected<'_>> {
        self.claimants.iter().zip(&self.identities).map(|(claimant, identity)| Selected {
            identity,
            name: &claimant.name,
            location: assemble::locate(self.code, claimant.site),
            kinds: claimant.claims.iter().map(|claim| claim.kind).collect(),
        })
    }

    pub fn lower(&self) -> Lowered {
        let (program, plans) = plan::lower(self.code, &self.contracts, &self.claimants);
        Lowered { program, plans }
    }

    /// The same Unknown for every claim.
    pub fn unjudged(&self, reason: Reason, detail: &str) -> Vec<Vec<Verdict>> {
        let verdict = Verdict::unknown(reason, detail, None);
        self.claimants.iter().map(|it| vec![verdict.clone(); it.claims.len()]).collect()
    }

    /// Whether judging could have given this verdict to that claim of that callable.
    pub fn admits(&self, (callable, claim): (usize, usize), verdict: &Verdict) -> bool {
        let is_in_source = |site: Site| {
            let tree = self.code.trees().get(site.file);
            tree.is_some_and(|tree| tree.text().get(site.span.range()).is_some())
        };
        let premises = verdict.core.iter().flatten().map(|premise| premise.location);
        let question = &self.claimants[callable].claims[claim].question;
        let is_unknown = verdict.outcome == Outcome::Unknown;
        is_unknown == (verdict.reason != Reason::None)
            && (is_unknown || !matches!(question, Question::Unanswerable(..)))
            && (verdict.model.is_empty() || verdict.outcome == Outcome::Refuted)
            && (verdict.core.is_none() || verdict.outcome == Outcome::Proven)
            && premises.chain(verdict.cause).all(is_in_source)
    }

    pub fn report(&self, verdicts: Vec<Vec<Verdict>>) -> Report {
        let Self { code, contracts, features, claimants, identities } = self;
        Report {
            diagnostics: diagnostics(code, contracts, claimants, &verdicts),
            claims: assemble::results(code, claimants, identities, verdicts),
            reliances: reliances(code, contracts, *features),
        }
    }
}

/// The code that the claims need, and what is asked of it. It holds no source text.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lowered {
    pub(crate) program: Program,
    pub(crate) plans: Vec<Plan>,
}

impl Lowered {
    /// Whether its goals are claims of exactly these kinds, callable by callable.
    pub fn asks(&self, kinds: &[Vec<ClaimKind>]) -> bool {
        let fits = |(goal, &kind): (&Goal, &ClaimKind)| match goal {
            Goal::Postcondition(_) => kind == ClaimKind::Postcondition,
            Goal::Precondition(_) => kind == ClaimKind::Precondition,
            Goal::Effect(facet) => kind == facet.kind,
            Goal::Settled(_) => true,
        };
        let all_fit = |(plan, kinds): (&Plan, &Vec<ClaimKind>)| {
            plan.goals.len() == kinds.len() && plan.goals.iter().zip(kinds).all(fits)
        };
        self.plans.len() == kinds.len() && self.plans.iter().zip(kinds).all(all_fit)
    }
}

/// How hard to try. None of it is measured by the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Effort {
    /// Z3 resource units for one query, and for all the queries of one callable.
    pub query_rlimit: u32,
    pub method_rlimit: u32,
    /// Cores take further queries, which have a budget of their own and so change no verdict.
    pub proof_cores: bool,
}

impl Default for Effort {
    fn default() -> Self {
        let Budget { query, callable } = Budget::default();
        Self { query_rlimit: query, method_rlimit: callable, proof_cores: false }
    }
}

/// Holds a counterexample for each claim of a callable.
pub trait Cache {
    fn get(&self, key: &str) -> Option<Vec<Vec<Argument>>>;
    /// Whether it was stored.
    fn put(&self, key: &str, entry: Vec<Vec<Argument>>) -> bool;
}

/// How many callables were answered from the cache, were looked up in vain, and were stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CacheUse {
    pub hits: u32,
    pub misses: u32,
    pub written: u32,
}

/// Judges callables, in any order and on any thread with a large stack.
pub struct Bench {
    lowered: Lowered,
    summaries: Summaries,
    effort: Effort,
}

impl Bench {
    pub fn new(lowered: Lowered, effort: Effort) -> Self {
        Self { summaries: Summaries::of(&lowered.program), lowered, effort }
    }

    pub fn judge(&self, callable: usize, cache: Option<&dyn Cache>) -> (Vec<Verdict>, CacheUse) {
        let (program, plan) = (&self.lowered.program, &self.lowered.plans[callable]);
        let Some(cache) = cache.filter(|_| recall::is_eligible(plan)) else {
            return (self.solve((program, &self.summaries), plan), CacheUse::default());
        };
        let Effort { query_rlimit, method_rlimit, proof_cores: _ } = self.effort;
        let tools = (env!("CARGO_PKG_VERSION"), sharpgate_z3::loaded_version());
        let (footprint, read) = Footprint::of(program, &(tools, query_rlimit, method_rlimit, plan));
        let key = sha256_hex(read);
        // In a debug build, the judge can read nothing that the key leaves out.
        let confined = cfg!(debug_assertions).then(|| program.confined_to(footprint));
        let summaries = confined.as_ref().map(Summaries::of);
        let program = confined.as_ref().unwrap_or(program);
        if let Some(hit) = cache.get(&key).and_then(|entry| recall::recall(program, plan, &entry)) {
            return (hit, CacheUse { hits: 1, ..CacheUse::default() });
        }
        let verdicts = self.solve((program, summaries.as_ref().unwrap_or(&self.summaries)), plan);
        let entry: Option<Vec<_>> = verdicts.iter().map(|it| it.arguments.clone()).collect();
        let entry = entry.filter(|entry| recall::recall(program, plan, entry).is_some());
        let written = entry.is_some_and(|entry| cache.put(&key, entry));
        (verdicts, CacheUse { hits: 0, misses: 1, written: written.into() })
    }

    fn solve(&self, code: (&Program, &Summaries), plan: &Plan) -> Vec<Verdict> {
        let budget =
            Budget { query: self.effort.query_rlimit, callable: self.effort.method_rlimit };
        let mut verdicts = judge::judge(code.0, code.1, plan, &mut Solver::new(budget));
        let mut solver = Solver::new(budget);
        for (goal, verdict) in plan.goals.iter().zip(&mut verdicts) {
            let is_wanted = self.effort.proof_cores && verdict.outcome == Outcome::Proven;
            let settled = verdict.core.take();
            verdict.core = is_wanted
                .then(|| settled.unwrap_or_else(|| proof_core(code, plan, goal, &mut solver)));
        }
        verdicts
    }
}
