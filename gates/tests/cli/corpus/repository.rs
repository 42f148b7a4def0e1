//! This repository's own seeds. Its real code needs a download, so `workflows/test` judges that.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::project::Project;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

#[test]
#[ignore = "workflows/test runs the whole gate by itself"]
fn the_seeds_pass() {
    let config = repository().join("gates.toml");
    let arguments = ["corpus", "--suite=seeds", "--out=out", "--config", config.to_str().unwrap()];
    Project::new().gates(&arguments).exits(0);
}

#[test]
fn each_label_is_the_truth_that_its_seed_states_and_each_kind_has_its_share() {
    let seeds = repository().join("corpus/seeds");
    let file: Value =
        serde_json::from_slice(&fs::read(seeds.join("labels.json")).unwrap()).unwrap();
    let mut supported = BTreeMap::new();
    for (name, label) in file["labels"].as_object().unwrap() {
        let text = fs::read_to_string(seeds.join(format!("{name}.cs"))).unwrap();
        let expected = match text.split([' ', ':', ',']).nth(1).unwrap() {
            "Holds" => ["Proven", "Supported"],
            "Fails" => ["Refuted", "Supported"],
            "Unsupported" => ["Unknown", "IntentionallyUnsupported"],
            other => panic!("{name} begins with {other:?}, which does not state its truth"),
        };
        assert_eq!([&label["expectedVerdict"], &label["support"]], expected, "{name}");
        *supported.entry((&name[..1], expected[0])).or_insert(0) += 1;
    }
    for (kind, floor) in [("E", 18), ("C", 10), ("P", 12)] {
        assert!(supported[&(kind, "Proven")] + supported[&(kind, "Refuted")] >= floor, "{kind}");
    }
}
