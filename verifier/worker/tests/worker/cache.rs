//! The cache of counterexamples.

use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use crate::*;

/// Its only counterexample is 13, and takes the solver to find.
const UNLUCKY: &str = "
    static int Next(byte x) => x + 1;
    int M(byte x, string s) { Contract.Requires(s == null); Contract.Ensures(Contract.Result<int>() != 14); return Next(x); }";

const HIT: [u32; 3] = [1, 0, 0];
const WRITTEN: [u32; 3] = [0, 1, 1];

struct Cache {
    folder: TempDir,
    bytes: u64,
}

impl Cache {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), bytes: u64::MAX }
    }

    fn serve(&self, artifact: &[u8]) -> Vec<u8> {
        let cache = Some(self.folder.path().to_owned());
        serve(artifact, Resources { jobs: 1, cache, cache_bytes: self.bytes }).unwrap()
    }

    fn run(&self, members: &str) -> Run {
        answered(members, &self.serve(&artifact(members)), "exit 0")
    }

    /// Hits, misses and writes.
    fn counts(&self, artifact: &[u8]) -> [u32; 3] {
        let response = json(&self.serve(artifact));
        ["hits", "misses", "written"].map(|it| response["cache"][it].as_u64().unwrap() as u32)
    }

    fn files(&self) -> Vec<PathBuf> {
        fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    /// A cache that holds one entry, and that entry's path and bytes.
    fn holding(artifact: &[u8]) -> (Self, PathBuf, Vec<u8>) {
        let cache = Self::new();
        assert_eq!(cache.counts(artifact), WRITTEN);
        let path = cache.files().remove(0);
        let bytes = fs::read(&path).unwrap();
        (cache, path, bytes)
    }
}

#[test]
fn a_hit_gives_the_same_report_without_the_solver() {
    let cache = Cache::new();
    let (mut cold, warm) = (cache.run(UNLUCKY), cache.run(UNLUCKY));
    assert_eq!((cold.cache.written, warm.cache.hits), (1, 1));
    assert_eq!(cold.report.claims[0].model[0], ("x".to_owned(), "13".to_owned()));
    assert_ne!(std::mem::take(&mut cold.report.claims[0].solver_queries), 0);
    assert_eq!(warm.report, cold.report);
}

#[test]
fn an_edit_outside_the_footprint_keeps_the_hit() {
    let (cache, ..) = Cache::holding(&artifact(UNLUCKY));
    let before = r#"long n; [DoesNotThrow] string Other(char c) => n > c ? "a" : null;"#;
    let edited = format!("{before}\n{}", UNLUCKY.replace(' ', "  "));
    assert_eq!(cache.counts(&artifact(&edited)), HIT);
}

/// Each edit leaves the stored counterexample good, so only the key can tell.
#[test]
fn the_key_covers_all_that_the_result_read() {
    let members = r#"
        static int f; enum E : byte { }
        static int Inner() => "ab".Length; static int Outer() => Inner();
        void M(E e) { Contract.Requires((int)e < 99); Contract.Ensures(Outer() > 7); f = 1; }"#;
    let whole = artifact(members);
    let (cache, ..) = Cache::holding(&whole);
    for (old, new) in [
        (".Length", ".Length | 1"),
        ("\"ab\"", "\"cd\""),
        ("< 99", "< 98"),
        ("> 7", "> 8"),
        ("f = 1", "f = 2"),
        ("static int f", "public static int f"),
        (": byte", ": ushort"),
    ] {
        let counts = cache.counts(&artifact(&members.replace(old, new)));
        assert_eq!(counts, WRITTEN, "{new} is not in the key");
    }
    for budget in ["queryRlimit", "methodRlimit"] {
        let other = resealed(&whole, |it| it["effort"][budget] = 999_999.into());
        assert_eq!(cache.counts(&other), WRITTEN, "{budget} is not in the key");
    }
    assert_eq!(cache.counts(&whole), HIT);
}

#[test]
fn damage_is_a_miss_and_is_mended() {
    let artifact = artifact("[return: Positive] static int Same(int x) => x;");
    let (cache, path, whole) = Cache::holding(&artifact);
    let misfiled = resealed(&whole, |it| it["key"] = "0".into());
    let newer = resealed(&whole, |it| it["version"] = 2.into());
    for bytes in damaged(&whole).chain([misfiled, newer]) {
        fs::write(&path, bytes).unwrap();
        assert_eq!(cache.counts(&artifact), WRITTEN, "damage was a hit");
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    assert_eq!(cache.counts(&artifact), [0, 1, 0]);
}

#[test]
fn a_well_sealed_entry_must_still_break_the_claim() {
    let artifact = artifact(UNLUCKY);
    let (cache, path, whole) = Cache::holding(&artifact);
    let holding = |counterexamples: Value| {
        fs::write(&path, resealed(&whole, |it| it["counterexamples"] = counterexamples)).unwrap();
        cache.counts(&artifact)
    };
    assert_eq!(holding(json!([["New", { "Integer": 13 }, "Null"]])), HIT);
    for (name, counterexamples) in [
        ("a harmless input", json!([["New", { "Integer": 12 }, "Null"]])),
        ("a value outside its type", json!([["New", { "Integer": 13 + (1_i64 << 32) }, "Null"]])),
        ("a null receiver", json!([["Null", { "Integer": 13 }, "Null"]])),
        ("an input too many", json!([["New", { "Integer": 13 }, "Null", "Null"]])),
        ("an input of another type", json!([["New", { "Bool": true }, "Null"]])),
        ("no counterexample", json!([])),
    ] {
        assert_eq!(holding(counterexamples), WRITTEN, "{name} was a hit");
    }
}

#[test]
fn an_input_that_the_preconditions_rule_out_is_no_hit() {
    let artifact = artifact("[return: Positive] static int M([InRange(0, 9)] int x) => x;");
    let (cache, path, whole) = Cache::holding(&artifact);
    fs::write(path, resealed(&whole, |it| it["counterexamples"][0][0]["Integer"] = json!(-1)))
        .unwrap();
    assert_eq!(cache.counts(&artifact), WRITTEN);
}

#[test]
fn only_callables_whose_claims_are_all_refuted_postconditions_are_stored() {
    let cache = Cache::new();
    let run = cache.run(
        "[return: Positive] static int Proven() => 1;
        [return: Positive] static int Unknown(double x) => (int)x;
        static void Half() { Contract.Ensures(false); Contract.Ensures(true); }
        [DoesNotThrow] static int Effect(int x) => 1 / x;
        public int f; void Heap() { Contract.Ensures(f != 5); }",
    );
    assert_eq!(outcomes(&run).iter().filter(|&&it| it == Outcome::Refuted).count(), 3);
    assert_eq!(cache.files().len(), 0, "something else was stored");
}

#[test]
fn entries_are_dropped_to_fit_and_other_files_stay() {
    let (mut cache, _, entry) = Cache::holding(&artifact("void A() { Contract.Ensures(false); }"));
    let other = cache.folder.path().join("notes.json");
    fs::write(&other, [0; 9999]).unwrap();
    cache.bytes = entry.len() as u64;
    assert_eq!(cache.counts(&artifact("void A() { Contract.Ensures(this == null); }")), WRITTEN);
    assert_eq!((cache.files().len(), other.exists()), (2, true));
}
