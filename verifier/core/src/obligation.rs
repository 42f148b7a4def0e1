//! What a claim asks of an encoding: the formula that is true exactly where it may not hold.

use sharpgate_ir::{GapKind, Program};
use sharpgate_smt::{Encoding, Evaluation, Event, Happening, Term, Terms};

use crate::Reason;
use crate::claim::Verdict;
use crate::effects::{Conflict, Facet, describe};
use crate::plan::Goal;

pub(crate) struct Obligation {
    /// The claim is broken.
    pub broken: Term,
    /// What else keeps it from being proven, each with the verdict that explains it.
    pub doubts: Vec<(Term, Verdict)>,
    /// For a call site, the call is reached and its precondition is not plainly false.
    pub not_broken: Term,
}

pub(crate) fn obligation(program: &Program, encoding: &mut Encoding, goal: &Goal) -> Obligation {
    let Encoding { terms, events, postconditions, sites, .. } = encoding;
    let mut obligation =
        Obligation { broken: Terms::FALSE, doubts: Vec::new(), not_broken: Terms::FALSE };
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
    obligation
}

impl Obligation {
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
                let (verb, object) = describe(program, effect);
                let detail = sentence(&format!("{actor} may {verb} {object}"));
                self.doubts.push((event.guard, Verdict::unknown(reason, detail, Some(event.site))));
            }
        }
    }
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
