//! What a run is about: the configuration, the files, and the catalog among them.

use sharpgate_mutations::catalog::{self, Catalog};
use sharpgate_mutations::{Mutant, Settings, Tree};
use sharpgate_support::sha256_hex;

use super::report::Scope;
use crate::cli::Globals;
use crate::config::{self, Config};
use crate::error::{Error, Result};
use crate::evidence::Evidence;
use crate::output::quote;

pub(super) struct Project {
    pub config: Config,
    pub settings: Settings,
    pub tree: Tree,
    pub catalog: Catalog,
    /// Makes another command use the same files.
    flags: String,
}

impl Project {
    /// Without a commit, it is the working tree.
    pub(super) fn open(globals: &Globals, commit: Option<&str>) -> Result<Self> {
        let mut config = Config::load(&config::locate(globals.config.as_deref())?)?;
        let settings = config.mutations.take().ok_or_else(|| {
            Error::input(format!("{}: it has no [mutations] table", config.path.display()))
        })?;
        let tree = match commit {
            Some(commit) => Tree::of_commit(config.root(), commit)?,
            None => Tree::of_working_tree(config.root())?,
        };
        let catalog = catalog::read(&tree, &settings)?;
        let mut flags = match &tree.commit {
            Some(commit) => format!("--expected-commit {commit}"),
            None => "--working-tree".to_owned(),
        };
        if let Some(path) = &globals.config {
            flags += &format!(" --config {}", quote(&path.to_string_lossy()));
        }
        Ok(Self { config, settings, tree, catalog, flags })
    }

    pub(super) fn bind(&self, evidence: &mut Evidence) -> Result<()> {
        evidence.bind_subject(self.config.subject()?.identity());
        evidence.bind_file(&self.config.path, &self.config.text);
        for (path, text) in &self.catalog.files {
            evidence.bind_file(&self.config.root().join(path), text);
        }
        Ok(())
    }

    /// The commit covers the catalog, but need not hold the configuration.
    pub(super) fn config_sha256(&self) -> String {
        sha256_hex(&self.config.text)
    }

    /// Never empty, and in the catalog's order.
    pub(super) fn select(&self, names: &[String], scope: Scope) -> Result<Vec<&Mutant>> {
        let is_wanted = |mutant: &&Mutant| scope.detect_with.is_none() || mutant.semantic;
        let mut mutants = Vec::from_iter(self.catalog.mutants.iter().filter(is_wanted));
        let kind = if scope.detect_with.is_some() { "semantic mutant" } else { "mutant" };
        let names_it = |name: &String, mutant: &Mutant| {
            mutant.name == *name || mutant.name.split('/').next() == Some(name)
        };
        if let Some(name) = names.iter().find(|name| !mutants.iter().any(|it| names_it(name, it))) {
            return Err(Error::input(format!("no {kind} is named {name:?}; --list shows them")));
        }
        mutants.retain(|it| names.is_empty() || names.iter().any(|name| names_it(name, it)));
        if mutants.is_empty() {
            return Err(Error::input(format!("the catalog has no {kind}")));
        }
        let Some(shard) = scope.shard else { return Ok(mutants) };
        if shard.of as usize > mutants.len() {
            return Err(Error::input(format!(
                "{} shards are more than there are {kind}s",
                shard.of
            )));
        }
        // Neighbours stay together, so that a shard builds few suites.
        let end_of = |number: u32| mutants.len() * number as usize / shard.of as usize;
        Ok(mutants[end_of(shard.number - 1)..end_of(shard.number)].to_vec())
    }

    pub(super) fn repro(&self, mutant: &Mutant, scope: Scope) -> String {
        let detect = if scope.detect_with.is_some() { " --detect-with fuzz" } else { "" };
        format!("gates mutations {}{detect} --name {}", self.flags, mutant.name)
    }
}
