//! `gates mutations`. Most tests mutate a shell script, whose build and tests take no time.

mod bad_input;
mod checkout;
mod detection;
mod outcomes;
mod shards;
mod stopping;

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::project::{Project, Run};

const EVIDENCE: &str = "target/gates/mutations.json";
pub(crate) const CATALOG: &str = "mutations/catalog/sums.toml";

const CONFIG: &str = r#"[mutations]
build = ["sh", "-n", "code.sh"]
test = ["sh", "test.sh", "{test}", "{report}"]
results = "junit"
"#;

/// Each run of a test adds a line to the file `$CALLS`.
const TESTS: &str = r#". ./code.sh
echo "$1 $a$b$c" >>"$CALLS"
eval "value=\$$1"
[ "$value" = 1 ] || mark="<failure message='$1 is $value'/>"
echo "<testsuite><testcase classname='Sums' name='$1'>$mark</testcase></testsuite>" >"$2"
[ -z "$mark" ]
"#;

const MUTANTS: &str = r#"schema-version = 1
file = "code.sh"
test = "a"
assertion = " is 2"

[mutant.a]
find = "a=1"
replace = "a=2"

[mutant.b]
find = "b=1"
replace = "b=2"
test = "b"
semantic = true

[mutant.c]
find = "c=1"
replace = "c=3 a=2"
"#;

impl Project {
    /// It has three mutants, all of which die, and no commit yet.
    fn with_mutants() -> Self {
        let project = Self::new();
        project.write_mutants();
        project
    }

    pub(crate) fn write_mutants(&self) -> &Self {
        self.write(".gitignore", ".cache\ncalls\nout\n").write("gates.toml", CONFIG);
        self.write("code.sh", "a=1\nb=1\nc=1\n").write("test.sh", TESTS).write(CATALOG, MUTANTS)
    }

    fn mutations_command(&self, arguments: &str) -> std::process::Command {
        let mut command = self.command(&["mutations"]);
        command.args(arguments.split_whitespace()).env("CALLS", self.path("calls"));
        command
    }

    pub(crate) fn mutations(&self, arguments: &str) -> Run {
        self.mutations_command(arguments).output().unwrap().into()
    }

    /// Commits everything, and gives the flag that names the commit.
    pub(crate) fn committed(&self) -> String {
        format!("--expected-commit {}", self.commit_folder(""))
    }

    /// The tests that have run since the last look, each with the values that it saw.
    fn take_calls(&self) -> Vec<String> {
        let calls = fs::read_to_string(self.path("calls")).unwrap_or_default();
        self.write("calls", "");
        calls.lines().map(str::to_owned).collect()
    }

    /// Every file of the checkout that a run must leave alone.
    fn sources(&self) -> BTreeMap<String, (Vec<u8>, std::time::SystemTime)> {
        let is_output = |name: &str| [".cache", "target", "calls"].contains(&name);
        let entries = walkdir::WalkDir::new(self.path("")).into_iter();
        let entries = entries.filter_entry(|it| !is_output(&it.file_name().to_string_lossy()));
        let files = entries.map(Result::unwrap).filter(|it| it.file_type().is_file());
        let state = |it: walkdir::DirEntry| {
            let modified = it.metadata().unwrap().modified().unwrap();
            (it.path().display().to_string(), (fs::read(it.path()).unwrap(), modified))
        };
        files.map(state).collect()
    }
}

/// Each mutant's name without its boundary, and one of its fields.
fn column(document: &Value, field: &str) -> Vec<String> {
    let row = |it: &Value| {
        let (name, value) = (it["name"].as_str().unwrap(), it[field].to_string());
        format!("{} {}", name.split_once('/').unwrap().1, value.trim_matches('"'))
    };
    document["mutations"].as_array().unwrap().iter().map(row).collect()
}
