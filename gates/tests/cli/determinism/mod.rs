//! `gates determinism`, on the built-in verifier and on scripts with planted faults.

mod built_in;
mod planted;

use crate::project::{Project, Run};

pub(crate) const MANIFEST: &str = "corpus/determinism/manifest.toml";
const GOLDEN: &str = "corpus/determinism/golden.toml";

impl Project {
    /// `arguments` are separated by spaces.
    pub(crate) fn determinism(&self, arguments: &str) -> Run {
        self.gates(&Vec::from_iter(["determinism"].into_iter().chain(arguments.split(' '))))
    }

    /// The drill, case and stage of each divergence of a run that must fail.
    #[track_caller]
    fn divergences(&self, arguments: &str) -> Vec<[String; 3]> {
        let json = self.determinism(&format!("{arguments} --format json")).exits(1).json();
        let named = |it: &serde_json::Value| {
            ["drill", "case", "stage"].map(|key| it[key].as_str().unwrap().to_owned())
        };
        json["divergences"].as_array().unwrap().iter().map(named).collect()
    }
}
