//! The speed of making programs, of establishing the truth of their claims, and of reducing them.

use std::hint::black_box;

use arbitrary::Unstructured;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sharpgate_csharp::syntax::parse;
use sharpgate_generators::claims::{Claim, ClaimKind};
use sharpgate_generators::program::{Aim, Construct, Origin, Program, Settings};
use sharpgate_oracles::truth::{Case, Truth};

const LONG: usize = 30 * 1024;

fn origins(count: u64) -> impl Iterator<Item = Origin> {
    (0..count).map(|case| Origin { seed: 1, stream: 0, case })
}

/// Measures some work by the amount that it says it has done.
fn measure(
    criterion: &mut Criterion,
    name: &str,
    unit: fn(u64) -> Throughput,
    work: impl Fn() -> usize,
) {
    let mut group = criterion.benchmark_group("generator");
    group.sample_size(20).throughput(unit(work() as u64)).bench_function(name, |b| b.iter(&work));
}

/// From the seed to the text, with the random bytes and the check of the whole tree.
fn printing(criterion: &mut Criterion) {
    for (name, count, size) in [("print", 200, Settings::default().size), ("print long", 10, LONG)]
    {
        let settings = Settings { size, claims: None };
        let print = |origin: Origin| {
            Program::generate(&mut Unstructured::new(&origin.bytes(settings)), settings).print()
        };
        measure(criterion, name, Throughput::Bytes, || {
            origins(count).map(|origin| black_box(print(origin)).text.len()).sum()
        });
    }
}

fn cases(criterion: &mut Criterion) {
    let plain = Settings::default();
    measure(criterion, "cases with inputs", Throughput::Bytes, || {
        origins(100).map(|origin| Case::generate(origin, plain).source.len()).sum()
    });
    let claiming = Settings { claims: Some(Aim::Mixed), ..plain };
    measure(criterion, "claims", Throughput::Elements, || {
        origins(100).map(|origin| Case::generate(origin, claiming).claims.len()).sum()
    });
}

/// The predicate parses each candidate, so that it costs more on a longer one, as a verifier would.
fn reduction(criterion: &mut Criterion) {
    let is_interesting = |case: &Case| {
        let fails = |(claim, truth): &(Claim, Truth)| {
            claim.kind == ClaimKind::Postcondition && matches!(truth, Truth::Fails(_))
        };
        parse("input.cs", &case.source, &[]).is_ok()
            && case.evaluated.contains(Construct::UnsignedShiftRight)
            && case.claims.iter().any(fails)
    };
    let settings = Settings { size: LONG, claims: Some(Aim::False) };
    let long = origins(100)
        .map(|origin| Case::generate(origin, settings))
        .find(|case| case.source.len() >= LONG && is_interesting(case));
    let long = long.expect("some long program shifts and has a false postcondition");
    measure(criterion, "reduce long", Throughput::Elements, || {
        let (reduced, reduction) =
            long.reduce(2000, is_interesting, |_| ()).expect("the predicate is sound");
        assert!(reduced.source.len() < 512, "{}", reduced.source);
        reduction.attempts
    });
}

criterion_group!(benches, printing, cases, reduction);
criterion_main!(benches);
