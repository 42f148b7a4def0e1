//! `--stats`.

use serde_json::json;

use super::{JSON, check};

const SOURCE: &str = "using SharpProof.Attributes;
static class A {
    [DoesNotThrow] static void Fill([NotNull] int[] a) { for (int i = 0; i < a.Length; i++) a[i] = 0; }
    [DoesNotThrow] static void Print() => System.Console.WriteLine();
    [DoesNotThrow] static void Read() => System.Console.Read();
    [DoesNotThrow] static int Add(int a, int b) => a + b;
}";

#[test]
fn blockers_aids_and_facts_are_counted_on_request() {
    assert_eq!(check(SOURCE, JSON).json()["stats"], json!(null));
    let stats = &check(SOURCE, &[JSON, &["--stats"]].concat()).json()["stats"];
    let blockers = json!([{ "blocker": "the unresolved name `_`", "claims": 2 }]);
    assert_eq!(stats["unknown_by_blocker"], blockers);
    assert_eq!(stats["proofs_by_aid"], json!({ "intervals": 1 }));
    assert_eq!([&stats["additions_without_wrap"], &stats["additions"]], [1, 2]);
    assert!(stats["points_with_octagons"].as_u64() > Some(0));
}

#[test]
fn a_domain_that_finds_nothing_is_called_inert() {
    check(SOURCE, &["--stats"]).says("polyhedra, which are inert on this code");
}
