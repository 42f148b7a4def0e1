//! Every variant of every seed compiles, and behaves as its baseline does.

use sharpgate_csharp::symbols::{Access, MethodKind, Type, TypeId};
use sharpgate_generators::rewrites::{REWRITES, Source};
use sharpgate_oracles::dotnet::{Call, Check, Options, Outcome, Program, Ran, Value};

use super::names::Names;
use super::{File, SEEDS, assert_none, run_all};
use crate::program;

const DRAWS: usize = 24;

/// For seeds whose code a plain call does not run: an expression over the integer `n` that does.
const DRIVERS: [(&str, &str); 3] = [
    ("U01", "Downloads.Total(Task.FromResult(n), n * 3, n + 7).Result"),
    ("U02", "string.Join(' ', Neighbours.Around(n))"),
    ("U06", "new Chunk().Remaining(n, n * 3)"),
];

struct Form {
    key: &'static str,
    text: String,
    names: Names,
}

fn forms(seed: &File) -> Vec<Form> {
    let facts = seed.code.facts(0);
    let source = Source { tree: seed.tree(), facts: &facts, standalone: true };
    let variants = REWRITES.iter().filter_map(|it| Some((it.key(), it.variant(source).ok()?)));
    variants
        .map(|(key, it)| Form { key, text: it.text().to_owned(), names: Names::of(&it, &facts) })
        .collect()
}

/// The seed's calls, and the code that they need beside the seed's own.
fn exercise(seed: &File) -> (Vec<Call>, String) {
    // The host cannot build a receiver whose base class is the library's.
    let is_buildable = |ty: TypeId| matches!(seed.code[ty].base, None | Some(Type::Object));
    // A private method may rely on its callers, say to keep the size of an array small.
    let methods = seed.methods().filter(|it| {
        let is_callable = matches!(it.kind, MethodKind::Ordinary | MethodKind::Constructor);
        is_callable && it.access == Access::Public && it.body.is_some() && is_buildable(it.owner)
    });
    let mut calls: Vec<_> = methods.flat_map(|it| seed.draw_calls(it, DRAWS)).collect();
    let Some((_, driver)) = DRIVERS.iter().find(|it| it.0 == seed.name) else {
        return (calls, String::new());
    };
    let drive = |n| Call::with_values("__Driver", "Drive", vec![Value::int(n)]);
    calls.extend([i32::MIN, -1, 0, 5, i32::MAX].map(drive));
    (calls, format!("\nstatic class __Driver {{ static object Drive(int n) => {driver}; }}"))
}

/// All that .NET saw of one call, apart from source positions.
fn behaviour(ran: &Ran, call: usize, names: &Names) -> impl PartialEq + std::fmt::Debug {
    let checks = |checks: &[Check]| -> Vec<_> {
        checks.iter().map(|it| (it.kind, it.result, it.call_site.is_some())).collect()
    };
    let trace = ran.traces[call].as_ref().unwrap();
    let contracts = (checks(&trace.own), checks(&trace.callees), trace.locked);
    (names.execution(&ran.debug[call]), ran.allocations.get(call).copied(), contracts)
}

/// Measuring allocation costs more than all the rest, so it is kept for these seeds.
fn is_about_allocation(seed: &File) -> bool {
    seed.text().contains("ZeroAllocations")
}

/// One line for each form that does not compile or that behaves differently.
fn differences(seeds: &[(&File, Vec<Form>)]) -> Vec<String> {
    let mut programs: Vec<Program> = Vec::new();
    for (seed, forms) in seeds {
        let (calls, driver) = exercise(seed);
        programs.push(program(&format!("{}{driver}", seed.text()), calls.clone()));
        programs.extend(forms.iter().map(|Form { text, names, .. }| Program {
            source: format!("{text}{}", names.text(&driver)),
            calls: calls.iter().map(|call| names.call(call)).collect(),
        }));
    }
    let allocation = seeds.iter().any(|it| is_about_allocation(it.0));
    let options = Options { allocation, ..Options::CLAIMS };
    let mut results = programs.iter().zip(run_all(&programs, options));
    let (mut faults, same) = (Vec::new(), Names::default());
    for (File { name, .. }, forms) in seeds {
        let (Program { calls, .. }, baseline) = results.next().unwrap();
        let baseline = baseline.unwrap_or_else(|failure| panic!("{name}: {failure}"));
        let returns = baseline.debug.iter().filter(|it| matches!(it.outcome, Outcome::Returned(_)));
        assert!(returns.count() >= 4, "{name} hardly runs: it may need a driver");
        for (Form { key, names, .. }, (_, ran)) in forms.iter().zip(&mut results) {
            let fault = match ran {
                Err(failure) => Some(failure.to_string()),
                Ok(ran) => calls.iter().enumerate().find_map(|(at, call)| {
                    let (old, new) = (behaviour(&baseline, at, names), behaviour(&ran, at, &same));
                    (old != new).then(|| format!("differs on {call:?}:\n  {old:?}\n  {new:?}"))
                }),
            };
            faults.extend(fault.map(|fault| format!("{name}.{key} {fault}")));
        }
    }
    faults
}

#[test]
fn every_variant_compiles_and_behaves_as_its_baseline() {
    let seeds = File::all_in(SEEDS);
    let seeds: Vec<_> = seeds.iter().map(|seed| (seed, forms(seed))).collect();
    let variants: usize = seeds.iter().map(|it| it.1.len()).sum();
    assert!(seeds.len() >= 63 && variants >= 500, "only {variants} variants");
    let (measured, others): (Vec<_>, Vec<_>) =
        seeds.into_iter().partition(|it| is_about_allocation(it.0));
    assert_none(&[differences(&measured), differences(&others)].concat());
}

#[test]
fn a_rewrite_that_changes_meaning_is_caught() {
    let planted = [
        ("E01", "result", "width + 1", "width + 2"),
        ("E24", "exception", "new Exception", "new ArgumentException"),
        ("E02", "static", "Remember(quantity);", ""),
        ("E04", "receiver", "Offset = offset;", ""),
        ("P01", "clause", "Requires(low <= high)", "Requires(low >= high)"),
        ("E19", "lock", "lock (this)", ""),
        ("E09", "allocation", "int index = 0;", "int index = new int[0].Length;"),
        ("U02", "iterator", "centre + 1", "centre + 2"),
        ("C01", "compilation", "long finished", "short finished"),
    ];
    for (name, key, old, new) in planted {
        let seed = File::seed(name);
        let form = Form { key, text: seed.text().replace(old, new), names: Names::default() };
        let expected = if key == "compilation" { "does not compile" } else { "differs" };
        let faults = differences(&[(&seed, vec![form])]).concat();
        assert!(faults.starts_with(&format!("{name}.{key} {expected}")), "{name}: {faults}");
    }
}
