use std::collections::BTreeSet;
use std::sync::LazyLock;

use sharpgate_generators::claims::{ClaimKind, Site};
use sharpgate_generators::program::{Aim, Construct, GENERATOR_VERSION};

use super::*;
use crate::reference::{self, Check};

fn case(case: u64, claims: Option<Aim>) -> Case {
    Case::generate(Origin { seed: 1, stream: 0, case }, Settings { claims, ..Settings::default() })
}

static MIXED: LazyLock<Vec<Case>> =
    LazyLock::new(|| (0..200).map(|number| case(number, Some(Aim::Mixed))).collect());

fn claims() -> impl Iterator<Item = &'static (Claim, Truth)> {
    MIXED.iter().flat_map(|case| &case.claims)
}

/// Findings are reproduced from their seeds. If this changes, `GENERATOR_VERSION` must too.
#[test]
fn the_same_seed_gives_the_same_bytes() {
    let sources: String = MIXED.iter().map(|case| case.source.as_str()).collect();
    assert_eq!(
        (GENERATOR_VERSION, &sharpgate_support::sha256_hex(sources)[..16]),
        (3, "2c31a72544f519d8")
    );
}

#[test]
fn every_construct_is_evaluated() {
    let mut missing: BTreeSet<_> = Construct::ALL.iter().copied().collect();
    for number in 0..3000 {
        let evaluated = case(number, None).evaluated;
        missing.retain(|&construct| !evaluated.contains(construct));
        if missing.is_empty() {
            return;
        }
    }
    panic!("never evaluated: {missing:?}");
}

#[test]
fn every_kind_is_true_and_false_inside_and_outside_the_subset() {
    let seen: BTreeSet<_> = claims()
        .map(|(claim, truth)| (claim.kind, claim.promised, *truth == Truth::Holds))
        .collect();
    assert_eq!(seen.len(), 7 * 2 * 2, "{seen:?}");
    let (all, promised) = (claims().count(), claims().filter(|(claim, _)| claim.promised).count());
    assert!(promised * 2 > all, "{promised} of {all} are promised");
    let undecided = claims().filter(|(_, truth)| matches!(truth, Truth::Undecided(_))).count();
    assert!(undecided * 100 < all, "{undecided} of {all} are undecided");
}

#[test]
fn programs_are_distinct_and_mostly_return() {
    assert_eq!(MIXED.iter().map(|case| &case.source).collect::<BTreeSet<_>>().len(), MIXED.len());
    assert!(MIXED.iter().filter(|case| case.returned > 0).count() * 10 > MIXED.len() * 9);
}

#[test]
fn an_aim_holds_for_all_but_calls() {
    for (aim, number) in
        [Aim::True, Aim::False].into_iter().flat_map(|aim| (0..30).map(move |number| (aim, number)))
    {
        for (claim, truth) in case(number, Some(aim)).claims {
            assert!(
                claim.kind == ClaimKind::Precondition
                    || (truth == Truth::Holds) == (aim == Aim::True)
            );
        }
    }
}

#[test]
fn witnesses_are_admitted_and_some_are_the_only_one() {
    let mut lone = 0;
    for case in &MIXED[..60] {
        for (claim, truth) in
            case.claims.iter().filter(|(claim, _)| !matches!(claim.site, Site::Effect(_)))
        {
            let Truth::Fails(witness) = truth else { continue };
            let trace = |input| reference::run(&case.program, input).unwrap().trace;
            assert_eq!(
                (trace(witness).requires, trace(witness).check(claim.site)),
                (Check::Held, Check::False)
            );
            let breaking =
                case.inputs.iter().filter(|input| trace(input).check(claim.site) == Check::False);
            lone += usize::from(case.inputs.len() >= 8 && breaking.count() == 1);
        }
    }
    assert!(lone >= 10, "{lone}");
}

#[test]
fn truth_survives_storage() {
    for case in &MIXED[..60] {
        let stored = serde_json::to_string(&case.program).unwrap();
        assert_eq!(
            Case::establish(serde_json::from_str(&stored).unwrap(), &[]).claims,
            case.claims
        );
    }
}

#[test]
fn without_bounds_nothing_holds_but_witnesses_remain() {
    let mut undecided = 0;
    for case in &MIXED[..60] {
        let mut tree = case.program.tree().clone();
        let entry = tree.methods.last_mut().unwrap();
        if entry.parameters.iter().any(|parameter| !parameter.ty.is_scalar())
            || entry.parameters[0].ty.range().is_some_and(|(_, greatest)| greatest < 1 << 15)
        {
            continue;
        }
        entry.contract.requires.clear();
        entry.parameters[0].constraint = None;
        let unbounded = Case::establish(Program::new(tree).unwrap(), &case.witnesses());
        for ((claim, before), (_, after)) in case.claims.iter().zip(&unbounded.claims) {
            assert!(matches!(after, Truth::Fails(_)) || *before == Truth::Holds, "{after:?}");
            assert!(*after != Truth::Holds || matches!(claim.site, Site::Effect(_)));
            undecided += usize::from(*after == Truth::Undecided(Doubt::TooManyInputs));
        }
    }
    assert!(undecided > 0);
}

/// A verifier that misreads one construct as another, and is otherwise exact.
struct Misreading(&'static str, &'static str);

impl Misreading {
    fn gives_a_wrong_verdict(&self, case: &Case, on_truth: bool) -> bool {
        let stored = serde_json::to_string(&case.program).unwrap();
        let Ok(misread) = serde_json::from_str(&stored.replace(self.0, self.1)) else {
            return false;
        };
        let verdicts = Case::establish(misread, &case.witnesses()).claims;
        case.claims.iter().zip(verdicts).any(|((_, truth), (_, verdict))| match (truth, verdict) {
            (Truth::Holds, Truth::Fails(_)) => on_truth,
            (Truth::Fails(_), Truth::Holds) => !on_truth,
            _ => false,
        })
    }
}

#[test]
fn a_misread_construct_is_caught_by_true_and_false_claims_and_reduced() {
    let faults = [
        Misreading("\"UnsignedShiftRight\"", "\"ShiftRight\""),
        Misreading("\"Checked\"", "\"Unchecked\""),
        Misreading("\"PostIncrement\"", "\"PreIncrement\""),
        Misreading("\"Remainder\"", "\"Divide\""),
        Misreading("\"Less\"", "\"LessOrEqual\""),
    ];
    for (fault, on_truth) in faults.iter().flat_map(|fault| [(fault, true), (fault, false)]) {
        let is_wrong = |case: &Case| fault.gives_a_wrong_verdict(case, on_truth);
        let found = MIXED.iter().find(|case| is_wrong(case));
        let found = found.unwrap_or_else(|| panic!("{} went unnoticed", fault.0));
        let (reduced, _) = found.reduce(1500, is_wrong, |_| ()).unwrap();
        assert!(is_wrong(&reduced) && reduced.source.lines().count() <= 15, "{}", reduced.source);
    }
}

#[test]
fn a_construct_that_no_input_reaches_is_not_counted() {
    let seen = MIXED
        .iter()
        .map(|it| (it.source.contains("catch"), it.evaluated.contains(Construct::Catch)));
    assert_eq!(BTreeSet::from_iter(seen), [(false, false), (true, false), (true, true)].into());
}
