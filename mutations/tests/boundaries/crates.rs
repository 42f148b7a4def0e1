//! Dependencies run one way, so the verifier cannot lean on what judges it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use crate::{Planted, repository};

/// Each crate's folder, with what it may use besides `support`. `verifier` stands for all the
/// crates below it.
const MAY_USE: [(&str, &[&str]); 14] = [
    ("support", &[]),
    ("csharp", &[]),
    ("verifier/z3", &[]),
    ("verifier/ir", &["csharp"]),
    ("verifier/lower", &["csharp", "verifier/ir"]),
    ("verifier/domains", &["csharp", "verifier/ir", "verifier/lower"]),
    ("verifier/smt", &["csharp", "verifier/domains", "verifier/ir", "verifier/z3"]),
    ("verifier/core", &["csharp", "verifier"]),
    ("verifier/worker", &["csharp", "verifier/core"]),
    ("generators", &["csharp"]),
    ("oracles", &["csharp", "verifier", "generators"]),
    ("mutations", &[]),
    ("gates", &["csharp", "verifier", "generators", "oracles", "mutations"]),
    ("fuzz", &["csharp", "verifier", "generators", "oracles", "mutations", "gates"]),
];

#[derive(Deserialize)]
struct Metadata {
    workspace_root: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    path: Option<PathBuf>,
}

/// The folder of each crate, with those of the local crates that it uses in any way. Cargo is
/// asked, since a manifest has many ways to spell a dependency.
pub(crate) fn of(root: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(root);
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let Metadata { workspace_root, packages } = serde_json::from_slice(&output.stdout).unwrap();
    let folder = |path: &Path| {
        path.strip_prefix(&workspace_root).unwrap_or(path).to_string_lossy().replace('\\', "/")
    };
    let with_uses = |package: &Package| {
        let used = package.dependencies.iter().filter_map(|it| it.path.as_deref());
        (folder(package.manifest_path.parent().unwrap()), used.map(folder).collect())
    };
    packages.iter().map(with_uses).collect()
}

fn breaches(root: &Path) -> Vec<String> {
    let mut breaches = Vec::new();
    for (user, used) in of(root) {
        let Some((_, allowed)) = MAY_USE.iter().find(|row| row.0 == user) else {
            breaches.push(format!("{user} has no row in MAY_USE"));
            continue;
        };
        let is_allowed = |used: &str| {
            used == "support" || allowed.iter().any(|it| Path::new(used).starts_with(it))
        };
        let forbidden = used.iter().filter(|it| !is_allowed(it));
        breaches.extend(forbidden.map(|it| format!("{user} may not use {it}")));
    }
    breaches
}

#[test]
fn each_crate_uses_only_what_it_may() {
    assert_eq!(breaches(repository()), [""; 0]);
}

#[test]
fn a_forbidden_dependency_is_found_however_it_is_spelled() {
    for table in [
        "[dependencies.sharpgate-verifier]\nworkspace = true",
        "[dev-dependencies.sharpgate-verifier]\nworkspace = true",
        "[build-dependencies.sharpgate-verifier]\nworkspace = true",
        "[target.'cfg(windows)'.dependencies.sharpgate-verifier]\nworkspace = true",
        "[dependencies.other]\npackage = 'sharpgate-verifier'\npath = '../verifier/core'",
    ] {
        let manifest = std::fs::read_to_string(repository().join("generators/Cargo.toml")).unwrap();
        let copy = Planted::new();
        copy.write("generators/Cargo.toml", format!("{manifest}\n{table}\n"));
        assert_eq!(breaches(copy.root()), ["generators may not use verifier/core"], "{table}");
    }
}

#[test]
fn a_new_crate_needs_a_row() {
    let copy = Planted::new();
    copy.add_crate("verifier/planted");
    assert_eq!(breaches(copy.root()), ["verifier/planted has no row in MAY_USE"]);
}
