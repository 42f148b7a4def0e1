//! Decides the claims of one callable: summaries first, then a proof, then a counterexample.

use sharpgate_ir::{Callable, Postcondition, Program, Site, Summaries, Trial};
use sharpgate_smt::{Answer, Encoding, Mode, Model, Solver, Term, Terms, encode};

use crate::claim::Verdict;
use crate::effects::{Conflict, Facet};
use crate::induction::{Induction, Unproven};
use crate::obligation::{Obligation, obligation, unmodelled};
use crate::plan::{CallSite, Goal, Plan};
use crate::replay::{Replay, replay};
use crate::{Aid, Outcome, Reason, Vacuity, recall, render, trials};

/// A counterexample with a longer array or string is only shown if no shorter one is found.
const SHORT: u32 = 8;

/// One verdict for each goal, in their order.
pub(crate) fn judge(
    program: &Program,
    summaries: &Summaries,
    plan: &Plan,
    solver: &mut Solver,
) -> Vec<Verdict> {
    let mut judge = plan
        .callable
        .as_ref()
        .map(|callable| Judge::new(program, summaries, callable, &plan.postconditions));
    let decide = |goal: &Goal| {
        let before = solver.queries;
        let verdict = match (goal, &mut judge) {
            (Goal::Settled(verdict), _) => verdict.clone(),
            (_, None) => unreachable!("only settled claims have no callable"),
            (Goal::Effect(facet), Some(judge)) if judge.summary_proves(facet) => {
                Verdict::proven(Vacuity::None)
            }
            (Goal::Precondition(call), Some(judge)) => {
                judge.call_site(solver, &plan.trial, goal, call)
            }
            (_, Some(judge)) => judge.decide(solver, &plan.trial, goal),
        };
        Verdict { solver_queries: solver.queries - before, ..verdict }
    };
    plan.goals.iter().map(decide).collect()
}

/// Whether the goal holds under this callable's assumptions. It looks for no counterexample.
pub(crate) fn proves(
    (program, summaries): (&Program, &Summaries),
    (callable, postconditions): (&Callable, &[Postcondition]),
    goal: &Goal,
    solver: &mut Solver,
) -> bool {
    let mut judge = Judge::new(program, summaries, callable, postconditions);
    if matches!(goal, Goal::Effect(facet) if judge.summary_proves(facet)) {
        return true;
    }
    let unproven = judge.unproven(goal);
    judge.is_impossible(solver, unproven) || judge.by_induction(solver, goal).is_ok()
}

struct Judge<'p> {
    program: &'p Program,
    summaries: &'p Summaries,
    callable: &'p Callable,
    postconditions: &'p [Postcondition],
    /// Made when first needed, and shared by the callable's claims.
    encodings: [Option<Encoding>; 2],
    induction: Option<Induction<'p>>,
    is_admissible: Option<bool>,
    can_return: Option<bool>,
}

/// How an attempt to refute a claim ended.
enum Attempt {
    /// Refuted, or a fault of the verifier.
    Final(Verdict),
    /// Refuted, but with a needlessly large input.
    Untidy(Verdict),
    Failed(Option<Site>),
}

impl<'p> Judge<'p> {
    fn new(
        program: &'p Program,
        summaries: &'p Summaries,
        callable: &'p Callable,
        postconditions: &'p [Postcondition],
    ) -> Self {
        Self {
            program,
            summaries,
            callable,
            postconditions,
            encodings: [None, None],
            induction: None,
            is_admissible: None,
            can_return: None,
        }
    }

    fn encoding(&mut self, mode: Mode) -> &mut Encoding {
        self.encodings[mode as usize].get_or_insert_with(|| {
            encode(self.program, self.summaries, self.callable, self.postconditions, mode)
        })
    }

    fn obligation(&mut self, mode: Mode, goal: &Goal) -> Obligation {
        obligation(self.program, self.callable, self.encoding(mode), goal)
    }

    fn unproven(&mut self, goal: &Goal) -> Term {
        self.obligation(Mode::Prove, goal).unproven(&mut self.encoding(Mode::Prove).terms)
    }

    /// Asks for an admitted input on which `formula` is true.
    fn find(&mut self, solver: &mut Solver, mode: Mode, formula: Term) -> Answer {
        let encoding = self.encoding(mode);
        let query = encoding.terms.and(encoding.admitted, formula);
        solver.check(&encoding.terms, query)
    }

    fn is_impossible(&mut self, solver: &mut Solver, formula: Term) -> bool {
        !self.encoding(Mode::Prove).is_cut_short
            && matches!(self.find(solver, Mode::Prove, formula), Answer::Unsatisfiable)
    }

    fn summary_proves(&self, facet: &Facet) -> bool {
        let summary = &self.summaries[self.callable.body];
        let before_entry =
            self.callable.before_entry.iter().flat_map(|behaviour| &behaviour.effects);
        let mut effects = summary.effects.iter().chain(before_entry);
        !summary.has_gap
            && effects.all(|&effect| facet.conflict(self.program, effect) == Conflict::None)
    }

    fn decide(&mut self, solver: &mut Solver, trial: &Trial, goal: &Goal) -> Verdict {
        let verdict = self.solve(solver, goal);
        if verdict.outcome != Outcome::Unknown || verdict.reason.is_fatal() {
            return verdict;
        }
        if let Some(refuted) =
            trials::refute(self.program, trial, (self.callable, self.postconditions), goal)
        {
            return refuted;
        }
        let lacks_only_a_proof = matches!(
            verdict.reason,
            Reason::CounterexampleNotReplayable | Reason::EffectContractNotEstablished
        );
        match self.by_induction(solver, goal) {
            Ok(aid) => Verdict { aid: Some(aid), ..Verdict::proven(self.vacuity(solver, goal)) },
            Err(Unproven::OutOfBudget) if lacks_only_a_proof => out_of_budget(),
            Err(_) => verdict,
        }
    }

    fn by_induction(&mut self, solver: &mut Solver, goal: &Goal) -> Result<Aid, Unproven> {
        let gaps = self.obligation(Mode::Prove, goal).open_gaps;
        let encoding = self.encoding(Mode::Prove);
        (encoding.is_weak && !encoding.is_cut_short).then_some(()).ok_or(Unproven::TooWeak)?;
        let callees = encoding.contracts_met.clone();
        // An invariant seldom rules out a gap, unless that is in an exception's message.
        match self.find(solver, Mode::Prove, gaps) {
            Answer::Unsatisfiable => {}
            Answer::OutOfBudget => return Err(Unproven::OutOfBudget),
            Answer::Satisfiable(_) | Answer::Malformed => return Err(Unproven::TooWeak),
        }
        let (code, subject) =
            ((self.program, self.summaries), (self.callable, self.postconditions));
        self.induction
            .get_or_insert_with(|| Induction::new(code, subject, &callees, solver))
            .prove(goal, solver)
    }

    fn solve(&mut self, solver: &mut Solver, goal: &Goal) -> Verdict {
        let Obligation { broken, doubts, .. } = self.obligation(Mode::Prove, goal);
        let encoding = self.encoding(Mode::Prove);
        let unproven = encoding.terms.any(doubts.iter().map(|doubt| doubt.0).chain([broken]));
        let (is_cut_short, is_exact) = (encoding.is_cut_short, encoding.is_exact);
        let answer = if is_cut_short {
            Answer::OutOfBudget
        } else {
            self.find(solver, Mode::Prove, unproven)
        };
        let first = match &answer {
            Answer::Unsatisfiable => return Verdict::proven(self.vacuity(solver, goal)),
            Answer::Malformed => return malformed(),
            Answer::OutOfBudget if is_exact && !is_cut_short && unproven == broken => {
                return out_of_budget();
            }
            Answer::Satisfiable(model) if model.holds(broken) => {
                self.attempt(Mode::Prove, goal, model)
            }
            _ => Attempt::Failed(None),
        };
        let attempt = match first {
            Attempt::Final(_) => first,
            _ if broken == Terms::FALSE && !is_cut_short => first,
            _ => self.search(solver, goal, first),
        };
        match (attempt, answer) {
            (Attempt::Final(verdict) | Attempt::Untidy(verdict), _) => verdict,
            (Attempt::Failed(stuck_at), Answer::Satisfiable(model)) => {
                self.explain(goal, doubts, &model, stuck_at)
            }
            _ => out_of_budget(),
        }
    }

    /// Looks for a counterexample among the runs that can be replayed, with short inputs first.
    fn search(&mut self, solver: &mut Solver, goal: &Goal, mut best: Attempt) -> Attempt {
        let (program, callable) = (self.program, self.callable);
        let broken = self.obligation(Mode::Search, goal).broken;
        let mut tried = Terms::FALSE;
        for longest in [Some(SHORT), None] {
            let encoding = self.encoding(Mode::Search);
            let realizable = encoding.realizable(program, callable, longest);
            let formula = encoding.terms.and(broken, realizable);
            if std::mem::replace(&mut tried, formula) == formula {
                break;
            }
            let is_cut_short = encoding.is_cut_short;
            match self.find(solver, Mode::Search, formula) {
                Answer::Satisfiable(model) => match self.attempt(Mode::Search, goal, &model) {
                    Attempt::Failed(None) if is_cut_short && matches!(best, Attempt::Failed(_)) => {
                        best = Attempt::Final(out_of_budget());
                    }
                    Attempt::Failed(_) => {}
                    found => return found,
                },
                Answer::Malformed => best = Attempt::Final(malformed()),
                _ if !matches!(best, Attempt::Failed(_)) => {}
                Answer::Unsatisfiable if !is_cut_short => continue,
                // A larger budget might have found one, so the code is not to blame.
                _ => best = Attempt::Final(out_of_budget()),
            }
            break;
        }
        best
    }

    /// Replays a model under which the encoding says that the claim is broken.
    fn attempt(&mut self, mode: Mode, goal: &Goal, model: &Model) -> Attempt {
        let (program, callable, postconditions) =
            (self.program, self.callable, self.postconditions);
        let encoding = self.encoding(mode);
        let Some(witness) = encoding.witness(program, callable, model) else {
            return Attempt::Failed(None);
        };
        match replay(program, (callable, postconditions), goal, &witness) {
            Replay::Broken(detail, cause) => {
                let model = render::model(program, callable, &witness);
                let arguments = recall::arguments(&witness);
                let verdict = Verdict { arguments, ..Verdict::refuted(model, detail, cause) };
                if witness.longest() > SHORT.into() {
                    Attempt::Untidy(verdict)
                } else {
                    Attempt::Final(verdict)
                }
            }
            Replay::Unbroken if encoding.is_exact && !encoding.is_cut_short => {
                let detail = "The interpreter contradicts the solver's counterexample. This is a bug in the verifier.";
                Attempt::Final(Verdict::unknown(Reason::CounterexampleReplayFailed, detail, None))
            }
            Replay::Unbroken => Attempt::Failed(None),
            Replay::Stuck(site) => Attempt::Failed(site),
        }
    }

    /// Why a claim is neither proven nor refuted. The code decides before the model does, so that
    /// equivalent spellings get the same reason.
    fn explain(
        &mut self,
        goal: &Goal,
        doubts: Vec<(Term, Verdict)>,
        model: &Model,
        stuck_at: Option<Site>,
    ) -> Verdict {
        let assumptions =
            self.encoding(Mode::Prove).assumption_gaps.iter().map(|gap| unmodelled(gap, goal));
        let stands = |(guard, verdict): &(Term, Verdict)| match verdict.reason {
            Reason::PostconditionMayBeUndefined | Reason::UnsupportedExpression => {
                model.holds(*guard)
            }
            _ => *guard != Terms::FALSE,
        };
        let doubts = doubts.into_iter().filter(stands).map(|doubt| doubt.1);
        doubts.chain(assumptions).min_by_key(|verdict| verdict.reason).unwrap_or_else(|| {
            let reason = match goal {
                Goal::Effect(_) => Reason::EffectContractNotEstablished,
                _ => Reason::CounterexampleNotReplayable,
            };
            let detail = "No proof was found, and no counterexample could be replayed. The claim may depend on a loop, on private state or on a library call.";
            Verdict::unknown(reason, detail, stuck_at)
        })
    }

    fn vacuity(&mut self, solver: &mut Solver, goal: &Goal) -> Vacuity {
        if matches!(goal, Goal::Postcondition(_)) {
            let returns = self.encoding(Mode::Prove).returns;
            let can_return =
                self.can_return.unwrap_or_else(|| !self.is_impossible(solver, returns));
            if *self.can_return.insert(can_return) {
                return Vacuity::None;
            }
        }
        let is_admissible =
            self.is_admissible.unwrap_or_else(|| !self.is_impossible(solver, Terms::TRUE));
        match (*self.is_admissible.insert(is_admissible), goal) {
            (false, _) => Vacuity::ContradictoryPreconditions,
            (true, Goal::Postcondition(_)) => Vacuity::NoModeledNormalReturn,
            (true, _) => Vacuity::None,
        }
    }

    fn always_fails(&mut self, solver: &mut Solver, goal: &Goal) -> bool {
        let not_broken = self.obligation(Mode::Prove, goal).not_broken;
        self.is_impossible(solver, not_broken)
    }

    fn call_site(
        &mut self,
        solver: &mut Solver,
        trial: &Trial,
        goal: &Goal,
        call: &CallSite,
    ) -> Verdict {
        let mut verdict = match call.number {
            Some(_) => self.decide(solver, trial, goal),
            None => Verdict::unknown(
                Reason::UnsupportedBody,
                "The call is inside a construct that is not modelled.",
                None,
            ),
        };
        if verdict.outcome == Outcome::Proven || verdict.reason.is_fatal() {
            return verdict;
        }
        if verdict.outcome == Outcome::Refuted && self.always_fails(solver, goal) {
            return Verdict { always_fails: true, ..verdict };
        }
        // What is so for all values of the call's variables is so wherever the call stands.
        let mut alone = Judge::new(self.program, self.summaries, &call.isolated, &[]);
        let unproven = alone.unproven(goal);
        if verdict.outcome == Outcome::Unknown && alone.is_impossible(solver, unproven) {
            return Verdict::proven(Vacuity::None);
        }
        let is_reached = verdict.outcome == Outcome::Refuted || !call.may_not_run;
        verdict.always_fails = is_reached && alone.always_fails(solver, goal);
        verdict
    }
}

fn out_of_budget() -> Verdict {
    Verdict::unknown(Reason::ResourceLimit, "The work budget ran out.", None)
}

fn malformed() -> Verdict {
    let detail = "The solver's model does not satisfy the query.";
    Verdict::unknown(Reason::MalformedBackendResult, detail, None)
}
