//! The gates call the verifier in process, and `gates check` through the worker.

use std::fs;
use std::path::Path;

use sharpgate_verifier::{Outcome, Report};
use sharpgate_worker::RunStatus;

use super::*;

/// Without what only one of the two ways has: proof cores, and the queries that a hit saves.
fn comparable(mut report: Report) -> Report {
    report.claims.iter_mut().for_each(|claim| (claim.core, claim.solver_queries) = (None, 0));
    report
}

/// The cache is on, so the footprint guard also sees every case that could be stored.
#[test]
#[ignore = "it judges every seed three times, so workflows/nightly runs it"]
fn both_ways_give_the_same_report_with_a_cold_cache_and_a_warm_one() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../verifier/core/tests/verify/cases");
    let (mut claims, mut hits) = (0, 0);
    for case in fs::read_dir(cases).unwrap().map(|entry| entry.unwrap().path()) {
        let (source, cache) = (fs::read_to_string(&case).unwrap(), tempfile::tempdir().unwrap());
        let verify = || sharpgate_verifier::verify(&compile(&source), &Options::default());
        let expected = comparable(with_workers(1, verify).unwrap());
        let mut settings = Settings { jobs: 3, cache: Some(cache.path().into()), ..settings() };
        settings.effort.proof_cores = true;
        let cold = launch(&source, &settings);
        assert_eq!((cold.status, cold.fault), (RunStatus::Complete, None), "{case:?}");
        let mut results = cold.report.claims.iter();
        assert!(results.all(|it| it.core.is_some() == (it.outcome == Outcome::Proven)), "{case:?}");
        assert_eq!(comparable(cold.report), expected, "{case:?}");
        claims += expected.claims.len();
        if cold.cache.written > 0 {
            (settings.jobs, settings.effort.proof_cores) = (1, false);
            let warm = launch(&source, &settings);
            assert_eq!(comparable(warm.report), expected, "{case:?}, warm");
            hits += warm.cache.hits;
        }
    }
    assert!(claims > 300 && hits > 10, "only {claims} claims and {hits} hits were compared");
}
