//! Chooses the facts of a loop head.
//!
//! A fact is left out if it follows from the types, from what the loop does not change, and from
//! other facts of its own domain or a weaker one.

use sharpgate_ir::Register;

use crate::fixpoint::Head;
use crate::guesses::Guesses;
use crate::intervals::Intervals;
use crate::linear::{Linear, Variable};
use crate::octagon::LARGEST_USEFUL_BOUND;
use crate::{Domain, Fact, Relation, Symbol, simplex};

const MAXIMUM_SOUND_FACTS: usize = 28;
const MAXIMUM_FACTS: usize = 40;

pub(crate) fn of(head: &Head<'_>, guesses: Guesses) -> Vec<Fact> {
    let is_assigned = |variable| head.assigned.contains(&variable);
    let changes = |form: &Linear| form.variables().any(is_assigned);
    let (mut found, mut known): (Vec<_>, Vec<_>) = head.invariant.constraints().partition(changes);
    // A bound near that of the type is not worth having twice, whatever implies it.
    for at in (0..found.len()).rev() {
        if found[at].constant < -LARGEST_USEFUL_BOUND && follows_from_others(&found, at, &known) {
            found.remove(at);
        }
    }
    let mut facts = Vec::new();
    for domain in [Domain::Intervals, Domain::Octagons, Domain::Polyhedra] {
        let own = found.iter().filter(|form| domain_of(form) == domain);
        let kept = irredundant(own.cloned().collect(), &known);
        for (at, form) in kept.iter().enumerate() {
            match kept.iter().position(|other| other.is_opposite_of(form)) {
                None => facts.extend(fact(form, Relation::AtMost, domain)),
                Some(other) if at < other => facts.extend(fact(form, Relation::Equal, domain)),
                Some(_) => {}
            }
        }
        known.extend(kept);
    }
    facts.truncate(MAXIMUM_SOUND_FACTS);

    let at_entry = |it: Variable| if is_assigned(it) { it.at_entry() } else { Some(it) };
    known.extend(head.entry.constraints().filter(changes).filter_map(|it| it.renamed(at_entry)));
    let is_known = |form: &Linear| follows(form, known.iter());
    for form in guesses.congruences.iter().filter(|form| changes(form)) {
        let bits = form.variables().filter(|&it| is_assigned(it)).map(|it| it.ty().bits()).min();
        if let Some(bits) = bits.filter(|_| !(is_known(form) && is_known(&form.negated()))) {
            facts.extend(fact(form, Relation::Congruent { bits }, Domain::Wrapping));
        }
    }
    // One guess must not displace another, since either may be false.
    let inequalities = guesses.inequalities.iter().filter(|form| changes(form) && !is_known(form));
    facts.extend(inequalities.filter_map(|form| fact(form, Relation::AtMost, Domain::Wrapping)));
    facts.truncate(MAXIMUM_FACTS);
    facts
}

fn domain_of(form: &Linear) -> Domain {
    match form.terms.len() {
        1 => Domain::Intervals,
        _ if form.is_octagonal() => Domain::Octagons,
        _ => Domain::Polyhedra,
    }
}

fn follows<'a>(form: &Linear, premises: impl Iterator<Item = &'a Linear>) -> bool {
    simplex::maximum(form, &premises.collect::<Vec<_>>(), &Intervals::default()) <= 0
}

fn follows_from_others(forms: &[Linear], at: usize, known: &[Linear]) -> bool {
    follows(&forms[at], known.iter().chain(&forms[..at]).chain(&forms[at + 1..]))
}

/// Of forms that imply each other, equalities and then the simplest stay.
fn irredundant(all: Vec<Linear>, known: &[Linear]) -> Vec<Linear> {
    let mut forms = all.clone();
    forms.sort_by_cached_key(|form| {
        let is_equality = all.iter().any(|other| other.is_opposite_of(form));
        (!is_equality, form.terms.len(), form.constant.abs(), form.variables().collect::<Vec<_>>())
    });
    for at in (0..forms.len()).rev() {
        if follows_from_others(&forms, at, known) {
            forms.remove(at);
        }
    }
    forms
}

fn fact(form: &Linear, relation: Relation, domain: Domain) -> Option<Fact> {
    let term = |&(variable, coefficient): &(Variable, i128)| {
        let symbol = match variable {
            Variable::Value(index, _) => Symbol::Value(Register(index as usize)),
            Variable::Length(index) => Symbol::Length(Register(index as usize)),
            Variable::AtEntry(index, _) => Symbol::AtEntry(Register(index as usize)),
            Variable::Fresh(..) => return None,
        };
        Some((coefficient, symbol))
    };
    let terms = form.terms.iter().map(term).collect::<Option<_>>()?;
    Some(Fact { terms, relation, bound: -form.constant, domain })
}
