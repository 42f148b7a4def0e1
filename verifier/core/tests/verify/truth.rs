//! The claims of known truth: never a wrong answer, and the first tier is decided.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use sharpgate_verifier::{Options, Outcome, Report};

use crate::verify_files;

/// How many claims of each tier are decided. Raise these as the verifier grows.
const DECIDED: [usize; 3] = [48, 50, 32];

#[test]
fn no_answer_is_wrong_and_no_decided_claim_is_lost() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/truth");
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let table = read("expected.tsv");
    let mut reports: BTreeMap<&str, Report> = BTreeMap::new();
    let mut decided = [0; 3];
    for row in table.lines().skip(1) {
        let [file, method, kind, tier, truth, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let report = reports
            .entry(file)
            .or_insert_with(|| verify_files(&[(file, &read(file))], &Options::default()));
        let mut claims = report
            .claims
            .iter()
            .filter(|claim| claim.method == method && claim.kind.name() == kind);
        let (Some(claim), None) = (claims.next(), claims.next()) else {
            panic!("not one claim: {row}")
        };
        assert!(!claim.reason.is_fatal(), "{row}");
        if claim.outcome != Outcome::Unknown || tier == "1" {
            let right = if truth == "holds" { Outcome::Proven } else { Outcome::Refuted };
            assert_eq!(claim.outcome, right, "{row}");
            decided[tier.parse::<usize>().unwrap() - 1] += 1;
        }
    }
    assert_eq!(decided, DECIDED);
}
