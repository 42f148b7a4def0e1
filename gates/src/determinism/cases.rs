//! The compilations that the scenarios stand for.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sharpgate_generators::program::Settings;
use sharpgate_oracles::fuzz::Trial;
use sharpgate_oracles::subject::{Input, SourceFile, Stage};
use sharpgate_support::sha256_hex;
use toml::Spanned;

use super::manifest::{Generate, Manifest, Origin, Scenario};
use super::projection::Scope;
use crate::config::Config;
use crate::corpus::{is_csharp_source, source_text, suite_input};
use crate::error::{Error, Result};
use crate::evidence::Evidence;
use crate::sources::folder;

/// Everything, if it names nothing.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Selection {
    pub scenarios: Vec<String>,
    pub case: Option<String>,
}

impl Selection {
    /// `id` need not be that of a case that still exists.
    pub(super) fn has(&self, id: &str) -> bool {
        self.has_scenario(scenario_of(id)) && self.case.as_ref().is_none_or(|case| case == id)
    }

    fn has_scenario(&self, name: &str) -> bool {
        match &self.case {
            Some(case) => scenario_of(case) == name,
            None => self.scenarios.is_empty() || self.scenarios.iter().any(|it| it == name),
        }
    }
}

pub(super) fn scenario_of(id: &str) -> &str {
    id.split('/').next().unwrap_or(id)
}

pub(super) struct Case {
    /// `SCENARIO/NAME`, or the scenario's name if it is one compilation.
    pub id: String,
    pub input: Input,
    /// The first stage: what was read or generated.
    pub origin: Stage,
    pub scope: Scope,
    /// The project's folder that holds its files, if one does.
    folder: Option<PathBuf>,
}

impl Case {
    fn read(id: String, input: Input, scope: Scope, folder: Option<PathBuf>) -> Self {
        Self { id, origin: source_stage(&input), input, scope, folder }
    }

    pub(super) fn bind(&self, evidence: &mut Evidence) {
        match &self.folder {
            Some(folder) => self.input.files.iter().for_each(|SourceFile { path, text }| {
                evidence.bind_file(&folder.join(path), text);
            }),
            None => evidence.bind_input(format!("case:{}", self.id), &self.origin.text),
        }
    }
}

pub(super) fn source_stage(input: &Input) -> Stage {
    let mut text = format!("defines {}\n", input.defines.join(","));
    for file in &input.files {
        let _ = writeln!(text, "{} {}", sha256_hex(&file.text), file.path);
    }
    for claim in &input.implied {
        let _ = writeln!(text, "{} {} {:?}", claim.kind.name(), claim.file, claim.name.range());
    }
    Stage { name: "source", text }
}

/// Never empty.
pub(super) fn load(
    config: &Config,
    manifest: &Manifest,
    selection: &Selection,
) -> Result<Vec<Case>> {
    let names = Vec::from_iter(manifest.scenarios.keys().map(|name| name.0.as_str()));
    let unknown = |what: &str, name: &str| {
        let (path, names) = (manifest.path.display(), names.join(", "));
        Error::input(format!("{path}: there is no {what} {name:?}\nThe scenarios are {names}."))
    };
    if let Some(name) = selection.scenarios.iter().find(|it| !names.contains(&it.as_str())) {
        return Err(unknown("scenario", name));
    }
    let mut cases = Vec::new();
    for (name, scenario) in &manifest.scenarios {
        if selection.has_scenario(&name.0) {
            cases.extend(cases_of(config, manifest, &name.0, scenario)?);
        }
    }
    cases.retain(|case| selection.has(&case.id));
    match &selection.case {
        Some(id) if cases.is_empty() => Err(unknown("case", id)),
        _ => Ok(cases),
    }
}

fn cases_of(
    config: &Config,
    manifest: &Manifest,
    name: &str,
    scenario: &Spanned<Scenario>,
) -> Result<Vec<Case>> {
    let Scenario { origin, defines, scope } = scenario.get_ref();
    let files = |folder| {
        read_folder(&config.root().join(folder)).map_err(|why| manifest.error_at(scenario, why))
    };
    let case = |id, files, folder| {
        let input = Input { files, defines: defines.clone(), implied: Vec::new() };
        Case::read(id, input, *scope, Some(config.root().join(folder)))
    };
    Ok(match origin {
        Origin::EachFile(folder) => {
            let alone =
                |file: SourceFile| case(format!("{name}/{}", file.path), vec![file], folder);
            files(folder)?.into_iter().map(alone).collect()
        }
        Origin::Compilation(folder) => vec![case(name.to_owned(), files(folder)?, folder)],
        Origin::Suite(suite) => {
            let lacking =
                || manifest.error_at(scenario, format!("there is no [corpus.suites.{suite}]"));
            let input = suite_input(config, suite)?.ok_or_else(lacking)?;
            vec![Case::read(name.to_owned(), input, *scope, None)]
        }
        Origin::Generate(generate) => {
            let numbers = (0..generate.cases.get()).into_par_iter();
            numbers.map(|number| generated(name, generate, number, *scope)).collect()
        }
    })
}

fn read_folder(path: &Path) -> Result<Vec<SourceFile>, String> {
    let files = folder::read(path, &is_csharp_source)?.by_path;
    if files.is_empty() {
        return Err(format!("{} is not a folder with a .cs file", path.display()));
    }
    Ok(files
        .into_iter()
        .map(|(path, it)| SourceFile { path, text: source_text(&it).text })
        .collect())
}

fn generated(
    name: &str,
    Generate { mode, seed, .. }: &Generate,
    number: u16,
    scope: Scope,
) -> Case {
    let case = Trial::generate(&**mode, *seed, number.into(), Settings::default().size).case;
    let text = format!("{}\n{:#?}\n{:#?}\n", case.source, case.claims, case.inputs);
    Case {
        id: format!("{name}/{number:03}"),
        input: Input::single("input.cs", case.source),
        origin: Stage { name: "program", text },
        scope,
        folder: None,
    }
}
