//! The corpus, run: its variants behave as their baselines do, and its verdicts are true.

mod accesses;
mod inputs;
mod names;
mod variants;
mod verdicts;

use std::fs;
use std::path::{Path, PathBuf};

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{MethodId, MethodSymbol};
use sharpgate_csharp::syntax::{SyntaxTree, parse};
use sharpgate_oracles::dotnet::{Failure, Options, Program, Ran};

const SEEDS: &str = "corpus/seeds";

/// One C# file, which is a compilation by itself.
struct File {
    name: String,
    code: Compilation,
}

impl File {
    fn new(name: &str, text: &str) -> Self {
        let tree = parse(name, text, &[]).unwrap_or_else(|error| panic!("{error} in\n{text}"));
        Self { name: name.to_owned(), code: Compilation::new(vec![tree]) }
    }

    fn seed(name: &str) -> Self {
        Self::new(name, &fs::read_to_string(repository(SEEDS).join(format!("{name}.cs"))).unwrap())
    }

    fn all_in(folder: &str) -> Vec<Self> {
        let entries = fs::read_dir(repository(folder)).unwrap();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|it| it == "cs"));
        paths.sort();
        let read = |path: &PathBuf| {
            let name = path.file_stem().unwrap().to_str().unwrap();
            Self::new(name, &fs::read_to_string(path).unwrap())
        };
        paths.iter().map(read).collect()
    }

    fn tree(&self) -> &SyntaxTree {
        &self.code.trees()[0]
    }

    fn text(&self) -> &str {
        self.tree().text()
    }

    fn methods(&self) -> impl Iterator<Item = &MethodSymbol> {
        self.code.methods_in(0).iter().map(|&id: &MethodId| &self.code[id])
    }
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn run_all(programs: &[Program], options: Options) -> Vec<Result<Ran, Failure>> {
    crate::host().run(programs, options).unwrap()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
