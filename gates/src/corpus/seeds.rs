//! Makes the suite of seeds: each `.cs` file in every source form that applies to it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rayon::prelude::*;
use sharpgate_csharp::Compilation;
use sharpgate_generators::rewrites::{BASELINE, REWRITES, Source};
use sharpgate_oracles::subject::Input;
use sharpgate_support::Decoded;

use super::suite::{
    CaseId, Cases, Floors, Inapplicable, Suite, Unit, is_csharp_source, source_text,
};
use crate::check::source::parse_decoded;
use crate::config::{Config, SEEDS, SeedsConfig};
use crate::error::{Error, Result};
use crate::sources::folder;

/// The name under which every variant is compiled, so that no location depends on a path.
const FILE_NAME: &str = "input.cs";

pub(super) struct Seed {
    pub name: String,
    pub path: PathBuf,
    pub source: Decoded,
}

pub(super) fn find(config: &Config) -> Result<Vec<Seed>> {
    let configured = config.corpus.seeds.path.as_ref();
    let folder = config.seed_folder();
    let files = match folder.is_dir() {
        true => folder::read(&folder, &is_csharp_source).map_err(Error::input)?.by_path,
        false => BTreeMap::new(),
    };
    if files.is_empty() {
        let shown = folder.display();
        let lack = if folder.is_dir() { "holds no .cs file" } else { "is not a folder" };
        let message = format!(
            "{shown} {lack}, so there are no seeds\n\
             Put a C# file with a claim in it and run `gates corpus`, \
             or set `enabled = false` under [corpus.seeds]."
        );
        return Err(match configured {
            Some(path) => config.error_at(path, message),
            None => Error::input(message),
        });
    }
    let mut seeds: BTreeMap<String, Seed> = BTreeMap::new();
    for (relative, bytes) in files {
        let path = folder.join(&relative);
        let file_name = relative.rsplit('/').next().unwrap_or(&relative);
        let name = file_name[..file_name.len() - ".cs".len()].to_owned();
        if !is_seed_name(&name) {
            return Err(Error::input(format!(
                "{}: {name:?} cannot begin a case ID\n\
                 Rename the file, leaving out `|`, control characters, a leading `#` or `-`, \
                 and spaces at either end.",
                path.display()
            )));
        }
        // Names that differ only in case would be one file in some checkouts.
        let key = name.to_lowercase();
        if let Some(other) = seeds.get(&key) {
            let (other, path) = (other.path.display(), path.display());
            return Err(Error::input(format!(
                "{other} and {path} would have the same case IDs\nRename one of them."
            )));
        }
        seeds.insert(key, Seed { name, path, source: source_text(&bytes) });
    }
    Ok(seeds.into_values().collect())
}

fn is_seed_name(name: &str) -> bool {
    name.trim() == name
        && !name.starts_with(['#', '-'])
        && !name.contains(|it: char| it == '|' || it.is_control())
}

pub(super) fn suite(seeds: &[Seed], config: &SeedsConfig) -> Result<Suite> {
    let floors = Floors { variants: config.minimum_variants, ..Floors::default() };
    let mut suite = Suite { name: SEEDS.into(), floors, ..Suite::default() };
    let all_forms: Vec<_> = seeds.par_iter().map(|seed| forms(seed, &config.defines)).collect();
    for (seed, forms) in seeds.iter().zip(all_forms) {
        for Form { key, text } in forms? {
            let id = CaseId { base: seed.name.clone(), form: key };
            match text {
                Ok(text) => suite.units.push(Unit {
                    input: Input {
                        defines: config.defines.clone(),
                        ..Input::single(FILE_NAME, text)
                    },
                    origin: seed.path.display().to_string(),
                    cases: Cases::Variant(id),
                }),
                Err(reason) => {
                    suite.inapplicable.push(Inapplicable { case: id.to_string(), reason });
                }
            }
        }
    }
    Ok(suite)
}

struct Form {
    key: &'static str,
    /// Or why the seed has no such form.
    text: Result<String, String>,
}

fn forms(seed: &Seed, defines: &[String]) -> Result<Vec<Form>> {
    let tree = parse_decoded(&seed.path.to_string_lossy(), &seed.source, defines);
    let compilation = Compilation::new(vec![tree.map_err(Error::input)?]);
    let facts = compilation.facts(0);
    let source = Source { tree: &compilation.trees()[0], facts: &facts, standalone: true };
    let mut forms = vec![Form { key: BASELINE, text: Ok(seed.source.text.clone()) }];
    for rewrite in REWRITES {
        let text = rewrite.variant(source).map(|it| it.text().to_owned());
        forms.push(Form { key: rewrite.key(), text: text.map_err(|it| it.to_string()) });
    }
    Ok(forms)
}
