//! What a claim asks of an encoding: the formula that is true exactly where it may not hold.

use sharpgate_ir::{Callable, Effect, GapKind, Program, Site};
use sharpgate_smt::{Encoding, Evaluation, Event, Happening, Term, Terms};

use crate::claim::Verdict;
use crate::effects::{Conflict, Facet, describe};
use crate::plan::Goal;
use crate::{ClaimKind, Reason};

pub(crate) struct Obligation {
    /// The claim is broken.
    pub broken: Term,
    /// What else keeps it from being proven, each with the verdict that explains it.
    pub doubts: Vec<(Term, Verdict)>,
    /// The gaps among them after which the body may go on.
    pub open_gaps: Term,
    /// For a call site, the call is reached and its precondition is not plainly false.
    pub not_broken: Term,
}

pub(crate) fn obligation(
    program: &Program,
    callable: &Callable,
    encoding: &mut Encoding,
    goal: &Goal,
) -> Obligation {
    let Encoding { terms, events, postconditions, sites, .. } = encoding;
    let mut obligation = Obligation {
        broken: Terms::FALSE,
        doubts: Vec::new(),
        open_gaps: Terms::FALSE,
        not_broken: Terms::FALSE,
    };
    for event in events.iter() {
        let Happening::Gap(gap) = &event.what else { continue };
        let matters = match goal {
            Goal::Postcondition(_) => gap.reach.may_return,
            Goal::Precondition(call) => {
                gap.reach.source.contains(call.span)
                    && call.number.is_none_or(|number| number >= gap.reach.first_site)
            }
            Goal::Effect(_) | Goal::Settled(_) => true,
        };
        if matters && gap.reach.may_return {
            obligation.open_gaps = terms.or(obligation.open_gaps, event.guard);
        }
        if matters {
            obligation.doubts.push((event.guard, unmodelled(event, goal)));
            obligation.not_broken = terms.or(obligation.not_broken, event.guard);
        }
    }
    match goal {
        Goal::Postcondition(position) => {
            let undefined = Verdict::unknown(
                Reason::PostconditionMayBeUndefined,
                "The postcondition itself may throw.",
                None,
            );
            obligation.add_clause(terms, &postconditions[*position], goal, undefined);
        }
        Goal::Precondition(call) => {
            for (_, evaluation) in sites.iter().filter(|site| site.0 == call.span) {
                let undefined = Verdict::unknown(
                    Reason::UnsupportedExpression,
                    "The precondition itself may throw.",
                    None,
                );
                obligation.add_clause(terms, evaluation, goal, undefined);
            }
        }
        Goal::Effect(facet) => {
            events.iter().for_each(|event| obligation.add_effect(program, terms, facet, event));
        }
        Goal::Settled(_) => {}
    }
    if let Goal::Effect(facet @ Facet { kind: ClaimKind::EffectContract, .. }) = goal {
        obligation.add_touches(program, callable, encoding, facet);
    }
    obligation
}

impl Obligation {
    pub(crate) fn unproven(&self, terms: &mut Terms) -> Term {
        terms.any(self.doubts.iter().map(|doubt| doubt.0).chain([self.broken]))
    }

    fn add_clause(
        &mut self,
        terms: &mut Terms,
        clause: &Evaluation,
        goal: &Goal,
        undefined: Verdict,
    ) {
        self.broken = terms.or(self.broken, clause.fails);
        let gaps = clause.gaps.iter().map(|gap| gap.guard);
        self.not_broken = terms.any(gaps.chain([self.not_broken, clause.holds, clause.throws]));
        self.doubts.extend(clause.gaps.iter().map(|gap| (gap.guard, unmodelled(gap, goal))));
        self.doubts.push((clause.throws, undefined));
    }

    fn add_effect(&mut self, program: &Program, terms: &mut Terms, facet: &Facet, event: &Event) {
        let (effect, reason, actor) = match &event.what {
            Happening::Effect(effect) => (*effect, Reason::EffectContractNotEstablished, "it"),
            Happening::PossibleEffect(effect, actor) => {
                (*effect, Reason::EffectSummaryIncomplete, actor.as_str())
            }
            Happening::Gap(_) => return,
        };
        match (facet.conflict(program, effect), &event.what) {
            (Conflict::None, _) => {}
            (Conflict::Certain, Happening::Effect(_)) => {
                self.broken = terms.or(self.broken, event.guard)
            }
            _ => {
                let verdict = possible(program, actor, effect, reason, event.site);
                self.doubts.push((event.guard, verdict));
            }
        }
    }

    /// Only an effect contract asks whose objects a run reads and writes.
    fn add_touches(
        &mut self,
        program: &Program,
        callable: &Callable,
        encoding: &mut Encoding,
        facet: &Facet,
    ) {
        let origins = encoding.origins(program, callable);
        let Encoding { terms, touches, .. } = encoding;
        for touch in touches.iter() {
            for (origin, has_it) in origins.of(touch.object) {
                let effect = Effect::Touches(touch.what, origin);
                let conflict = facet.conflict(program, effect);
                if conflict == Conflict::None {
                    continue;
                }
                let guard = terms.and(touch.guard, has_it);
                let reason = Reason::EffectContractNotEstablished;
                self.doubts.push((guard, possible(program, "it", effect, reason, touch.site)));
                // A search knows the origins that a proof has forgotten in a loop.
                if (conflict == Conflict::Certain || origin.is_none()) && touch.is_certain {
                    let shown = terms.and(guard, origins.apart);
                    self.broken = terms.or(self.broken, shown);
                }
            }
        }
    }
}

fn possible(program: &Program, actor: &str, effect: Effect, reason: Reason, site: Site) -> Verdict {
    let (verb, object) = describe(program, effect);
    Verdict::unknown(reason, sentence(&format!("{actor} may {verb} {object}")), Some(site))
}

/// The verdict for a claim that a gap stands in the way of.
pub(crate) fn unmodelled(event: &Event, goal: &Goal) -> Verdict {
    let Happening::Gap(gap) = &event.what else { unreachable!("only gaps are unmodelled") };
    let reason = match gap.kind {
        GapKind::Contract => Reason::UnsupportedContract,
        _ if matches!(goal, Goal::Effect(_))
            && (event.is_in_callee || gap.kind == GapKind::Unseen) =>
        {
            Reason::EffectSummaryIncomplete
        }
        GapKind::Callable if !event.is_in_callee => Reason::UnsupportedCallable,
        _ => Reason::UnsupportedBody,
    };
    let place = if event.is_in_callee { " in a callee" } else { "" };
    Verdict::unknown(reason, format!("Not modelled{place}: {}.", gap.what), Some(event.site))
}

fn sentence(words: &str) -> String {
    let mut characters = words.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).chain(['.']).collect()
}
