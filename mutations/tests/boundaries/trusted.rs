//! `trusted.toml` against the sources and the catalog.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use sharpgate_mutations::{Settings, Tree, catalog};

use crate::{Planted, crates, files_below, repository};

const LIST: &str = "mutations/trusted.toml";
/// They make inputs and run processes, and judge nothing. Any other crate is trusted.
const UNTRUSTED_CRATES: [&str; 3] = ["fuzz", "generators", "support"];
/// What a crate is built from. `csharp` embeds its `library`.
const SOURCE_FOLDERS: [&str; 2] = ["src", "library"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    reasons: BTreeMap<String, String>,
    crates: BTreeMap<String, Files>,
}

/// From the crate's `src`, so `../library/` leads to its library.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Files {
    trusted: Vec<String>,
    #[serde(default)]
    not_trusted: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Config {
    mutations: Settings,
}

fn read<T: DeserializeOwned>(path: &Path) -> T {
    toml::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

fn mutated_files(root: &Path) -> BTreeSet<PathBuf> {
    let Config { mutations } = read(&root.join("gates.toml"));
    let catalog = catalog::read(&Tree::of_working_tree(root).unwrap(), &mutations).unwrap();
    catalog.mutants.into_iter().map(|mutant| mutant.file.into()).collect()
}

fn sources(root: &Path) -> BTreeSet<PathBuf> {
    let trusted = crates::of(root).into_keys().filter(|it| !UNTRUSTED_CRATES.contains(&&**it));
    let below = |folder: PathBuf| {
        files_below(&root.join(&folder)).into_iter().map(move |file| folder.join(file))
    };
    let folders = trusted.flat_map(|it| SOURCE_FOLDERS.map(|name| Path::new(&it).join(name)));
    folders.filter(|it| root.join(it).is_dir()).flat_map(below).collect()
}

fn faults(root: &Path) -> Vec<String> {
    let (list, mutated, sources) =
        (read::<List>(&root.join(LIST)), mutated_files(root), sources(root));
    let (mut listed, mut faults) = (BTreeSet::new(), Vec::new());
    for (folder, Files { trusted, not_trusted }) in &list.crates {
        let others = not_trusted.iter().map(|(reason, files)| (Some(reason), files));
        for (reason, files) in others.chain([(None, trusted)]) {
            for file in files {
                let path = PathBuf::from(format!("{folder}/src/{file}").replace("/src/../", "/"));
                let fault = match reason {
                    _ if !listed.insert(path.clone()) => "is listed twice",
                    _ if !sources.contains(&path) => "is listed, and does not exist",
                    None if !mutated.contains(&path) => "is trusted, and has no mutant",
                    Some(_) if mutated.contains(&path) => "has a mutant, and is not trusted",
                    Some(reason) if !list.reasons.contains_key(reason) => "has an unknown reason",
                    _ => continue,
                };
                faults.push(format!("{} {fault}", path.display()));
            }
        }
    }
    let unlisted = sources.difference(&listed);
    faults.extend(unlisted.map(|path| format!("{} is not in {LIST}", path.display())));
    faults
}

#[test]
fn every_source_file_is_listed_and_each_trusted_one_has_a_mutant() {
    assert_eq!(faults(repository()), [""; 0]);
}

#[test]
fn a_trusted_file_that_loses_its_mutants_is_found() {
    let copy = Planted::new();
    fs::remove_file(copy.root().join("mutations/catalog/scalars.toml")).unwrap();
    let faults = faults(copy.root());
    let expected = "verifier/ir/src/scalar.rs is trusted, and has no mutant";
    assert!(faults.iter().any(|it| it == expected), "{faults:?}");
}

#[test]
fn a_listed_file_that_is_gone_is_found() {
    for file in ["verifier/ir/src/scalar.rs", "verifier/ir/src/recipe.rs"] {
        let copy = Planted::new();
        fs::remove_file(copy.root().join(file)).unwrap();
        assert_eq!(faults(copy.root()), [format!("{file} is listed, and does not exist")]);
    }
}

#[test]
fn a_new_file_is_found_in_the_library_in_a_new_folder_and_in_a_new_crate() {
    let copy = Planted::new();
    copy.write("verifier/ir/src/planted/rules.toml", "").add_crate("verifier/planted");
    copy.write("csharp/library/planted.cs", "");
    let new = [
        "csharp/library/planted.cs",
        "verifier/ir/src/planted/rules.toml",
        "verifier/planted/src/lib.rs",
    ];
    assert_eq!(faults(copy.root()), new.map(|file| format!("{file} is not in {LIST}")));
}

#[test]
fn a_file_is_set_aside_only_once_with_a_known_reason_and_without_a_mutant() {
    let table = "[crates.\"verifier/ir\"]\n";
    let rows = [
        ("tests = ['recipe.rs']", "recipe.rs is listed twice"),
        ("tests = ['scalar.rs']", "scalar.rs has a mutant, and is not trusted"),
        ("a-whim = ['recipe.rs']", "recipe.rs has an unknown reason"),
    ];
    for (entry, fault) in rows {
        let copy = Planted::new();
        let faults =
            faults(copy.replace(LIST, table, &format!("{table}not-trusted.{entry}\n")).root());
        assert!(faults.contains(&format!("verifier/ir/src/{fault}")), "{faults:?}");
    }
}
