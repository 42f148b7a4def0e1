//! Looks through the working directory for analyzers and their tests.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use sharpgate_csharp::syntax::{SyntaxTree, parse};
use sharpgate_support::read_lossy;
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};
use crate::inputs::{has_snippets, is_project};

const SKIPPED: [&str; 4] = ["bin", "obj", "target", "node_modules"];

/// Paths start from the working directory, and are sorted.
pub(super) struct Survey {
    /// The projects that declare a C# analyzer and are not tests.
    pub analyzers: Vec<String>,
    /// The folders of the test projects that hold snippets, or else the files themselves.
    pub tests: Vec<String>,
    pub has_project_at_top: bool,
}

#[derive(Default)]
struct Traits {
    declares_analyzer: bool,
    has_tests: bool,
    has_snippets: bool,
}

impl Survey {
    pub(super) fn take() -> Result<Self> {
        let files = files()?;
        let projects = Vec::from_iter(files.iter().filter(|file| is_project(file)));
        let owner = |file: &Path| {
            let in_folder = |folder| projects.iter().find(|it| it.parent() == Some(folder));
            file.ancestors().find_map(in_folder).map(|it| it.as_path())
        };
        let is_source =
            |file: &&PathBuf| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("cs"));
        let sources: Vec<_> =
            files.par_iter().filter(is_source).map(|it| (it, owner(it), traits(it))).collect();
        let owners = |has: fn(&Traits) -> bool| {
            BTreeSet::from_iter(sources.iter().filter(|it| has(&it.2)).filter_map(|it| it.1))
        };
        let test_projects = owners(|it| it.has_tests);
        let analyzers = &owners(|it| it.declares_analyzer) - &test_projects;
        // An analyzer's own strings are what it generates or shows, and not its test cases.
        let with_snippets = sources.iter().filter(|(_, owner, traits)| {
            traits.has_snippets
                && (traits.has_tests || owner.is_some_and(|it| !analyzers.contains(it)))
        });
        let tests = with_snippets.map(|(file, owner, _)| {
            owner.and_then(Path::parent).filter(|it| *it != Path::new("")).unwrap_or(file)
        });
        let shown =
            |paths: BTreeSet<&Path>| paths.iter().map(|it| it.display().to_string()).collect();
        Ok(Self {
            tests: shown(tests.collect()),
            analyzers: shown(analyzers),
            has_project_at_top: projects.iter().any(|it| it.parent() == Some(Path::new(""))),
        })
    }
}

fn files() -> Result<Vec<PathBuf>> {
    let is_skipped = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        name.starts_with('.') || SKIPPED.contains(&name.as_str())
    };
    let entries = WalkDir::new(".").min_depth(1).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(|entry| !is_skipped(entry)) {
        let entry = entry.map_err(Error::input)?;
        let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
        files.extend(entry.file_type().is_file().then(|| path.to_owned()));
    }
    Ok(files)
}

/// A file that cannot be read has none.
fn traits(file: &Path) -> Traits {
    let Some(tree) = read_lossy(file).ok().and_then(|it| parse("", &it.text, &[]).ok()) else {
        return Traits::default();
    };
    let is_for_csharp = |text: &str| text.contains("CSharp") || text.contains("C#");
    let marks_test = ["Fact", "Theory", "Test", "TestCase", "TestMethod"];
    Traits {
        declares_analyzer: attributes(&tree)
            .any(|(name, text)| name == "DiagnosticAnalyzer" && is_for_csharp(text)),
        has_tests: attributes(&tree).any(|(name, _)| marks_test.contains(&name)),
        has_snippets: has_snippets(&tree),
    }
}

/// The short name and the whole text of each.
fn attributes(tree: &SyntaxTree) -> impl Iterator<Item = (&str, &str)> {
    tree.root().descendants().filter(|it| it.kind() == "attribute").filter_map(|attribute| {
        let name = attribute.field("name")?.text().rsplit('.').next()?;
        Some((name.strip_suffix("Attribute").unwrap_or(name), attribute.text()))
    })
}
