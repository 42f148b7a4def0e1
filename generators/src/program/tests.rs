use arbitrary::Unstructured;

use super::tree::{Binary, Declaration, Expression, Kind, Overflow, Parameter, Statement, Unary};
use super::*;
use crate::reduce::{Refusal, reduce};

const WITH_CLAIMS: Settings = Settings { size: 1152, claims: Some(Aim::Mixed) };

fn generate(origin: Origin, settings: Settings) -> Program {
    Program::generate(&mut Unstructured::new(&origin.bytes(settings)), settings)
}

fn case(case: u64, settings: Settings) -> Program {
    generate(Origin { seed: 1, stream: 0, case }, settings)
}

fn median_length(count: u64, settings: Settings) -> usize {
    let mut lengths: Vec<_> =
        (0..count).map(|number| case(number, settings).print().text.len()).collect();
    lengths.sort_unstable();
    lengths[lengths.len() / 2]
}

#[test]
fn every_part_of_an_origin_counts() {
    let origin = Origin { seed: 5, stream: 1, case: 2 };
    let text = |origin| generate(origin, WITH_CLAIMS).print().text;
    assert_eq!(text(origin), text(origin));
    let others = [
        Origin { seed: 5 | 1 << 63, ..origin },
        Origin { seed: 5 | 1 << 32, ..origin },
        Origin { stream: 2, ..origin },
        Origin { case: 2 | 1 << 63, ..origin },
        Origin { seed: 2, case: 5, ..origin },
    ];
    for other in others {
        assert_ne!(text(origin), text(other), "{other:?}");
    }
}

#[test]
fn programs_are_as_long_as_asked() {
    assert!((1024..1536).contains(&median_length(201, Settings::default())));
    assert!(
        (26_000..36_000).contains(&median_length(11, Settings { size: 30 * 1024, claims: None }))
    );
}

#[test]
fn any_bytes_give_a_program() {
    for settings in [Settings::default(), WITH_CLAIMS, Settings { size: 0, ..WITH_CLAIMS }] {
        let repeated = (0..=255).map(|byte| vec![byte; 4096]);
        let whole = Origin { seed: 0, stream: 0, case: 0 }.bytes(settings);
        let cut_short = (0..600).step_by(7).map(|length| whole[..length].to_vec());
        for bytes in repeated.chain(cut_short) {
            let text = Program::generate(&mut Unstructured::new(&bytes), settings).print().text;
            assert!(text.contains(" Run("), "{text}");
        }
    }
}

#[test]
fn rows_that_spend_no_depth_do_not_call_each_other_for_ever() {
    use Construct::{Checked, Try, Unchecked};
    let is_on = |construct| [Checked, Unchecked, Try].contains(construct);
    let swarm = Vec::from_iter(Construct::ALL.iter().map(|it| if is_on(it) { 255 } else { 0 }));
    let most_contexts = (0..200).map(|case| {
        let rest = Origin { seed: 0, stream: 0, case }.bytes(Settings::default());
        let bytes = [&swarm, &rest[..case as usize]].concat();
        let program = Program::generate(&mut Unstructured::new(&bytes), Settings::default());
        program.print().text.lines().map(|line| line.matches("checked(").count()).max()
    });
    assert!(most_contexts.flatten().max() >= Some(12), "no program nests up to the limit");
}

#[test]
fn a_stored_program_is_read_back_or_refused() {
    for number in 0..100 {
        let program = case(number, WITH_CLAIMS);
        assert_eq!(
            serde_json::from_str::<Program>(&serde_json::to_string(&program).unwrap()).unwrap(),
            program
        );
    }
    let stored = serde_json::to_string(&case(0, WITH_CLAIMS)).unwrap();
    let problem = |from, to| {
        serde_json::from_str::<Program>(&stored.replacen(from, to, 1)).unwrap_err().to_string()
    };
    assert!(problem("\"version\":1", "\"version\":2").contains("format version 2"));
    assert!(problem("{\"Variable\":0}", "{\"Variable\":999}").contains("not in scope"));
}

#[test]
fn a_damaged_program_never_panics() {
    for number in 0..4 {
        let stored = serde_json::to_string(&case(number, WITH_CLAIMS)).unwrap();
        let numbers = stored.match_indices(|c: char| c.is_ascii_digit()).map(|(offset, _)| offset);
        let refused = numbers.step_by(5).filter(|&offset| {
            let damaged = format!("{}7{}", &stored[..offset], &stored[offset + 1..]);
            serde_json::from_str::<Program>(&damaged).map(|program| program.print()).is_err()
        });
        assert!(refused.count() > 0);
    }
}

#[test]
fn each_claim_points_at_its_text() {
    use crate::claims::ClaimKind::*;
    for number in 0..100 {
        let source = case(number, WITH_CLAIMS).print();
        for claim in source.claims {
            let text = &source.text.lines().nth(claim.line - 1).unwrap()[claim.column - 1..];
            let starts: &[&str] = match claim.kind {
                Postcondition => &["Contract.Ensures(", "InRange(", "Positive]", "NotNull]"],
                Precondition => &["M", "O", "new T"],
                Pure => &["EnforcePure]"],
                ZeroAllocations => &["ZeroAllocations]"],
                DoesNotThrow => &["DoesNotThrow]"],
                AllowedExceptions => &["AllowedExceptions("],
                AllowedCapabilities => &["AllowedCapabilities("],
            };
            assert!(starts.iter().any(|start| text.starts_with(start)), "{claim:?}: {text}");
        }
    }
}

/// The type that `var x = ...` gets, where `v0` is a `uint`, `v1` a `byte`, `v2` a `ulong`,
/// `v3` an `int` and `v4` a `bool`.
fn type_of(kind: Kind) -> Result<String, Invalid> {
    use Integer::{Byte, Int, UInt, ULong};
    let types = [UInt, Byte, ULong, Int].map(Type::Integer).into_iter().chain([Type::Bool]);
    let parameters = types.zip(0..).map(|(ty, variable)| Parameter::new(variable, ty)).collect();
    let body = vec![Statement::Declare(Declaration::Typed, Type::Object, 9, kind.into())];
    let program = Program::new(Tree {
        methods: vec![Method { parameters, body, ..Method::default() }],
        ..Tree::default()
    })?;
    let Statement::Declare(.., value) = &program.entry().body[0] else { unreachable!() };
    Ok(program.type_name(value.ty))
}

#[test]
fn constants_take_part_in_typing() {
    let (int, variable) = (|value| Kind::literal(Type::INT, value), Kind::Variable);
    let boxed = |kind: Kind| Box::new(Expression::from(kind));
    let add = |left, right| Kind::binary(Binary::Add, left, right);
    let overflow = || add(int(i32::MAX.into()), int(1));
    let typed = [
        (add(variable(0), int(1)), "uint"),
        (add(variable(0), int(-1)), "long"),
        (add(variable(0), variable(3)), "long"),
        (add(variable(2), int(1)), "ulong"),
        (Kind::Unary(Unary::Negate, boxed(variable(0))), "long"),
        (Kind::Conditional(boxed(variable(4)), boxed(int(1)), boxed(variable(1))), "int"),
        (Kind::Conditional(boxed(variable(4)), boxed(int(1)), boxed(variable(0))), "uint"),
        (Kind::Context(Overflow::Unchecked, boxed(overflow())), "int"),
    ];
    for (kind, expected) in typed {
        assert_eq!(type_of(kind.clone()).as_deref(), Ok(expected), "{kind:?}");
    }
    let refused = [
        add(variable(2), variable(3)),
        add(variable(2), int(-1)),
        overflow(),
        Kind::Cast(Type::Integer(Integer::Byte), boxed(int(256))),
        Kind::binary(Binary::Divide, variable(3), int(0)),
        Kind::Assign(Some(Binary::Add), boxed(variable(1)), boxed(int(256))),
    ];
    for kind in refused {
        assert!(type_of(kind.clone()).is_err(), "{kind:?}");
    }
}

fn shifts_right(program: &Program) -> bool {
    program.print().text.contains(" >>> ")
}

#[test]
fn a_long_program_is_reduced_to_what_matters() {
    let long = (0..)
        .map(|number| case(number, Settings { size: 30 * 1024, claims: None }))
        .find(shifts_right)
        .unwrap();
    let (mut asked, mut bests) = (Vec::new(), Vec::new());
    let judge = |candidate: &Program| {
        asked.push(candidate.print().text);
        shifts_right(candidate)
    };
    let reduction = reduce(&long, 1000, judge, |best| bests.push(best.clone())).unwrap();
    let text = reduction.program.print().text;
    assert!(reduction.finished && text.len() < 128 && shifts_right(&reduction.program), "{text}");
    assert_eq!(bests.last(), Some(&reduction.program));
    // The input and the empty program are asked about too.
    assert_eq!(
        asked.iter().collect::<std::collections::BTreeSet<_>>().len(),
        reduction.attempts + 2
    );
    assert_eq!(asked.len(), reduction.attempts + 2);
}

#[test]
fn reduction_is_bounded_and_refuses_a_meaningless_predicate() {
    let program = (0..).map(|number| case(number, WITH_CLAIMS)).find(shifts_right).unwrap();
    let reduction = reduce(&program, 3, shifts_right, |_| ()).unwrap();
    assert_eq!((reduction.attempts, reduction.finished), (3, false));
    assert!(shifts_right(&reduction.program));
    assert_eq!(reduce(&program, 9, |_: &Program| true, |_| ()).unwrap_err(), Refusal::AcceptsEmpty);
    assert_eq!(
        reduce(&program, 9, |_: &Program| false, |_| ()).unwrap_err(),
        Refusal::RejectsInput
    );
}
