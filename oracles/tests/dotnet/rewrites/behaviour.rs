//! The programs in `traps` hold code that a careless rewrite would break. Each logs what it does,
//! and every variant must compile and log the same.

use std::collections::BTreeSet;

use sharpgate_csharp::syntax::parse;
use sharpgate_generators::rewrites::{ALL_REWRITES, Site, apply};
use sharpgate_oracles::dotnet::{Call, Failure, Options, Outcome, Ran, Value};

use super::Bound;
use crate::{host, program};

const TRAPS: [(&str, &str); 6] = [
    ("names", include_str!("traps/names.cs")),
    ("operators", include_str!("traps/operators.cs")),
    ("order", include_str!("traps/order.cs")),
    ("overloads", include_str!("traps/overloads.cs")),
    ("recent", include_str!("traps/recent.cs")),
    ("structure", include_str!("traps/structure.cs")),
];

const OLD: &str = include_str!("traps/old.cs");

/// The string keeps the entry point from being renamed.
const LOG: &str = r#"
class Logged {
    static string log = "Probe Run";
    public static T Say<T>(T value) { log += "|" + value; return value; }
    public static string Pair(object first, object second) { return first + "&" + second; }
    public static string Said() { return log; }
}"#;

/// Sites that cannot be combined beyond this many variants go untried.
const MOST_LAYERS: usize = 6;

/// Variants that apply as many sites at once as they can, and between them each site.
fn layers(text: &str, sites: &[Site], most: usize) -> Vec<String> {
    let mut left: Vec<&Site> = sites.iter().collect();
    let mut layers = Vec::new();
    while let Some(variant) = apply(text, left.iter().copied()).filter(|_| layers.len() < most) {
        left = variant.left_out().iter().map(|&at| left[at]).collect();
        // Sites that exclude each other are then drawn from both ends.
        left.reverse();
        layers.push(variant.text().to_owned());
    }
    layers
}

fn log(result: Result<Ran, Failure>) -> Result<String, String> {
    match &result.map_err(|failure| failure.to_string())?.debug[0].outcome {
        Outcome::Returned(Some(Value::String(log))) => Ok(String::from_utf16_lossy(log)),
        other => Err(format!("ends with {other:?}")),
    }
}

/// One entry for each variant that does not parse, does not compile, or logs something else.
fn faults(baseline: &str, variants: &[(&str, String)]) -> Vec<String> {
    let texts = [baseline].into_iter().chain(variants.iter().map(|it| it.1.as_str()));
    let run = || vec![Call::with_values("Probe", "Run", Vec::new())];
    let programs: Vec<_> = texts.map(|text| program(text, run())).collect();
    let options = Options { debug: true, ..Options::default() };
    let mut logs = host().run(&programs, options).unwrap().into_iter().map(log);
    let expected = logs.next().unwrap().unwrap();
    let judged = variants.iter().zip(logs).filter_map(|((key, text), log)| {
        let fault = match (parse("variant.cs", text, &[]), log) {
            (_, Err(failure)) => failure,
            (Err(error), _) => format!("does not parse: {error}"),
            (_, Ok(log)) => {
                let steps = expected.split('|').zip(log.split('|').chain(["nothing"]));
                let (old, new) = steps.into_iter().find(|(old, new)| old != new).unzip();
                (log != expected).then(|| format!("logs {new:?} for {old:?}"))?
            }
        };
        let changed = text.lines().filter(|line| !baseline.contains(line)).take(8);
        Some(format!("{key} {fault}\n{}", changed.collect::<Vec<_>>().join("\n")))
    });
    judged.collect()
}

#[test]
#[ignore = "it compiles and runs every variant, so workflows/nightly runs it"]
fn every_variant_of_the_traps_compiles_and_behaves_alike() {
    let mut applied = BTreeSet::new();
    let mut all_faults = Vec::new();
    for (name, trap) in TRAPS {
        let text = format!("{trap}{LOG}");
        let bound = Bound::new(&text, None);
        let variants = ALL_REWRITES.iter().flat_map(|rewrite| {
            let layers = layers(&text, &rewrite.sites(bound.source()), MOST_LAYERS);
            layers.into_iter().map(|layer| (rewrite.key(), layer))
        });
        let variants: Vec<_> = variants.collect();
        applied.extend(variants.iter().map(|it| it.0));
        all_faults.extend(faults(&text, &variants).iter().map(|it| format!("{name}: {it}")));
    }
    assert!(all_faults.is_empty(), "{}", all_faults.join("\n\n"));
    let unused = ALL_REWRITES.iter().map(|it| it.key()).filter(|key| !applied.contains(key));
    // The traps have no contracts.
    assert_eq!(unused.collect::<Vec<_>>(), ["alpha-rename-contract-formals"]);
    assert_eq!(applied.len() + 1, ALL_REWRITES.len(), "two rewrites have one key");
}

#[test]
fn a_variant_that_changes_meaning_is_caught() {
    let text = format!("{OLD}{LOG}");
    let planted = [("result", "Size > 0", "Size < 0"), ("type", "var handle", "int handle")];
    let faults = faults(&text, &planted.map(|(key, old, new)| (key, text.replace(old, new))));
    assert!(faults[0].starts_with("result logs"), "{faults:?}");
    assert!(faults[1].starts_with("type does not compile"), "{faults:?}");
}

#[test]
fn no_variant_is_newer_than_its_language_version() {
    let text = format!("{OLD}{LOG}");
    for version in ["5", "6", "7", "8"] {
        let bound = Bound::new(&text, Some(version));
        for rewrite in ALL_REWRITES {
            for variant in layers(&text, &rewrite.sites(bound.source()), 1) {
                Bound::new(&variant, Some(version));
            }
        }
    }
}
