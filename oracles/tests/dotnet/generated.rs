//! Generated programs compile, and the reference evaluator agrees with .NET about them.

use sharpgate_generators::program::{Aim, Construct, Exception, Origin, Settings};
use sharpgate_oracles::dotnet::{Options, Ran};
use sharpgate_oracles::reference::{self, Check, Execution, Occurrence, Outcome, dotnet};
use sharpgate_oracles::truth::Case;

use crate::host;

/// Each with its witnesses and a few more of its inputs.
fn cases(count: u64, claims: Option<Aim>) -> Vec<Case> {
    let settings = Settings { claims, ..Settings::default() };
    let generate = |case| {
        let mut case = Case::generate(Origin { seed: 3, stream: 0, case }, settings);
        case.inputs.truncate(6);
        case.inputs.extend(case.witnesses());
        case
    };
    (0..count).map(generate).collect()
}

fn observe(cases: &[Case], options: Options) -> Vec<(Vec<Execution>, Ran)> {
    let requests: Vec<_> =
        cases.iter().map(|case| dotnet::request(&case.program, &case.inputs)).collect();
    let results = host().run(&requests, options).unwrap();
    let both = cases.iter().zip(results).map(|(case, ran)| {
        let expected =
            case.inputs.iter().map(|input| reference::run(&case.program, input).unwrap());
        (expected.collect(), ran.unwrap_or_else(|failure| panic!("{failure}\n{}", case.source)))
    });
    both.collect()
}

fn assert_agreement(cases: &[Case], options: Options) {
    for (case, (expected, ran)) in cases.iter().zip(observe(cases, options)) {
        dotnet::compare(&case.program, &expected, &ran)
            .unwrap_or_else(|difference| panic!("{difference}\n{}", case.source));
    }
}

#[test]
fn values_exceptions_and_state_agree_in_both_builds() {
    assert_agreement(&cases(150, None), Options::BOTH_BUILDS);
}

#[test]
fn contracts_allocations_and_locks_agree() {
    assert_agreement(&cases(40, Some(Aim::Mixed)), Options::CLAIMS);
}

#[test]
fn what_the_reducer_tries_compiles_and_agrees() {
    let mut candidates = Vec::new();
    for (case, construct) in
        cases(4, Some(Aim::Mixed)).iter().zip([Construct::Cast, Construct::If].into_iter().cycle())
    {
        let keep = |candidate: &Case| {
            candidates.push(Case { inputs: case.inputs.clone(), ..candidate.clone() });
            candidate.evaluated.contains(construct) && !candidate.claims.is_empty()
        };
        case.reduce(40, keep, |_| ()).unwrap();
    }
    assert_agreement(&candidates, Options::BOTH_BUILDS);
}

#[test]
fn a_wrong_evaluator_is_noticed() {
    let cases = cases(20, Some(Aim::True));
    let observed = observe(&cases, Options::CLAIMS);
    let (case, (expected, ran)) = (cases.iter().zip(observed))
        .find(|(case, (expected, _))| {
            let trace = &expected[0].trace;
            let is_quiet = trace.allocates == Occurrence::No && trace.locks == Occurrence::No;
            is_quiet
                && !case.evaluated.contains(Construct::Try)
                && trace.ensures.first() == Some(&Check::Held)
        })
        .unwrap();
    let aspect = |plant: fn(&mut Execution)| {
        let mut wrong = expected.clone();
        plant(&mut wrong[0]);
        dotnet::compare(&case.program, &wrong, &ran).err().map_or("none", |it| it.aspect)
    };
    assert_eq!(
        aspect(|wrong| wrong.outcome = Outcome::Threw(Exception::Overflow)),
        "debug outcome"
    );
    assert_eq!(aspect(|wrong| wrong.state.arguments.clear()), "debug state");
    assert_eq!(aspect(|wrong| wrong.trace.allocates = Occurrence::Yes), "allocation");
    assert_eq!(aspect(|wrong| wrong.trace.ensures[0] = Check::False), "contracts");
    assert_eq!(aspect(|wrong| wrong.trace.locks = Occurrence::Yes), "locking");
}
