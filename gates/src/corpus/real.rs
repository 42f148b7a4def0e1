//! Makes a suite of real code: chosen methods, each judged as pure within its whole project.

use std::path::Path;

use rayon::prelude::*;
use sharpgate_csharp::syntax::SyntaxError;
use sharpgate_oracles::subject::{ClaimKind, ImpliedClaim, Input, SourceFile};
use sharpgate_support::sha256_hex;

use super::selection::{candidates, select};
use super::store::{Manifest, ManifestFile, ManifestMethod, ManifestSource, Mode};
use super::suite::{CaseId, Cases, Floors, Suite, Unit, is_csharp_source, source_text};
use crate::check::source::parse_decoded;
use crate::config::{Config, SuiteConfig};
use crate::error::{Error, Result};
use crate::sources;

pub(super) struct RealSuite {
    pub suite: Suite,
    /// Describes what was read just now, and has no labels.
    pub manifest: Manifest,
    pub matches_pin: bool,
}

/// The compilation of a suite, with its implied claims. `None` if there is no such suite.
pub(crate) fn suite_input(config: &Config, name: &str) -> Result<Option<Input>> {
    let Some((_, settings)) = config.corpus.suites().find(|it| it.0 == name) else {
        return Ok(None);
    };
    Ok(read(config, name, settings, None)?.suite.units.pop().map(|unit| unit.input))
}

/// The files of a suite, whether or not it has been imported.
pub(crate) fn suite_files(
    config: &Config,
    settings: &SuiteConfig,
    local: Option<&Path>,
) -> Result<Vec<SourceFile>> {
    let units = read(config, "", settings, local)?.suite.units;
    Ok(units.into_iter().flat_map(|unit| unit.input.files).collect())
}

pub(super) fn read(
    config: &Config,
    name: &str,
    settings: &SuiteConfig,
    local: Option<&Path>,
) -> Result<RealSuite> {
    let source_id = settings.source.get_ref();
    let source = &config.sources[source_id];
    let license = source.license.as_ref();
    let is_code = |path: &str| {
        is_csharp_source(path)
            && (settings.include.is_empty()
                || settings.include.iter().any(|it| it.get_ref().contains(path)))
            && !settings.exclude.iter().any(|it| it.contains(path))
    };
    let wanted = |path: &str| is_code(path) || license.is_some_and(|it| it.file.as_str() == path);
    let contents = sources::read(source_id, &source.pin, config.root(), local, &wanted)?;
    let by_path = &contents.files.by_path;

    let lacks = |what: String| format!("source `{source_id}` has no {what}");
    let license_sha256 = license.map(|license| match by_path.get(license.file.as_str()) {
        Some(bytes) => Ok(sha256_hex(source_text(bytes).text)),
        None => {
            let message = lacks(format!("licence file {}", license.file.as_str()));
            Err(config.error_at(&settings.source, message))
        }
    });
    let code = Vec::from_iter(by_path.iter().filter(|(path, _)| is_code(path)));
    for include in &settings.include {
        if !code.iter().any(|(path, _)| include.get_ref().contains(path)) {
            let message = lacks(format!(".cs file under {}", include.get_ref().as_str()));
            return Err(config.error_at(include, message));
        }
    }

    let parsed: Vec<_> = code
        .par_iter()
        .map(|&(path, bytes)| {
            let decoded = source_text(bytes);
            let methods = candidates(&parse_decoded(path, &decoded, &settings.defines)?);
            Ok((SourceFile { path: path.clone(), text: decoded.text }, methods))
        })
        .collect();
    let (files, found): (Vec<_>, Vec<_>) =
        parsed
            .into_iter()
            .collect::<Result<_, SyntaxError>>()
            .map_err(|error| Error::input(format!("source `{source_id}`: {error}")))?;
    let methods: Vec<_> = (1..)
        .zip(select(found, settings.methods))
        .map(|(number, (file, method))| {
            (CaseId::baseline(&format!("OSS{number:04}")), file, method)
        })
        .collect();
    if methods.is_empty() {
        return Err(config.error_at(&settings.source, lacks("method to choose".into())));
    }

    let manifest = Manifest {
        sources: vec![ManifestSource {
            id: source_id.clone(),
            repository: source.pin.to_string(),
            commit: source.pin.revision().map(str::to_owned),
            license_spdx: license.map(|it| it.spdx.clone()),
            license_file: license.map(|it| it.file.as_str().to_owned()),
            license_sha256: license_sha256.transpose()?,
        }],
        files: Vec::from_iter(files.iter().map(|file| ManifestFile {
            source_id: source_id.clone(),
            path: file.path.clone(),
            content_sha256: sha256_hex(&file.text),
        })),
        methods: Vec::from_iter(methods.iter().map(|(id, file, method)| ManifestMethod {
            id: id.base.clone(),
            source_id: source_id.clone(),
            path: files[*file].path.clone(),
            start_line: method.start.line,
            end_line: method.end.line,
            declaration_sha256: method.sha256.clone(),
            method_name: method.name.clone(),
            mode: Mode::Effects,
            expected_verdict: None,
            support: None,
        })),
        ..Manifest::default()
    };
    let implied = Vec::from_iter(methods.iter().map(|(_, file, method)| ImpliedClaim {
        kind: ClaimKind::Pure,
        file: *file,
        name: method.name_span,
    }));
    let unit = Unit {
        input: Input { files, defines: settings.defines.clone(), implied },
        origin: format!("source `{source_id}`"),
        cases: Cases::Methods(methods),
    };
    let floors = Floors {
        methods: settings.minimum_methods,
        files: settings.minimum_files,
        decided: settings.minimum_decided,
        ..Floors::default()
    };
    let suite = Suite { name: name.to_owned(), units: vec![unit], floors, ..Suite::default() };
    Ok(RealSuite { suite, manifest, matches_pin: contents.matches_pin })
}

/// A way in which the source is not what the stored manifest pins.
pub(super) struct Mismatch {
    /// A string that stands on the manifest's offending line.
    pub marker: String,
    pub message: String,
}

/// The first difference, labels aside. Since `read` chooses the methods afresh, this also shows
/// that nobody has picked them by hand.
pub(super) fn mismatch(stored: &Manifest, read: &Manifest) -> Option<Mismatch> {
    let at = |marker: &str, message: String| Some(Mismatch { marker: marker.to_owned(), message });
    if stored.sources != read.sources {
        return at("sources", "the source's pin or licence is not the one recorded here".into());
    }
    if let Some((old, new)) = first_difference(&stored.files, &read.files) {
        return match (old, new) {
            (Some(old), Some(new)) if old.path == new.path => {
                let ManifestFile { path, content_sha256: pinned, .. } = old;
                let hash = &new.content_sha256;
                at(path, format!("the SHA-256 of {path} is {hash}, but {pinned} is pinned"))
            }
            (Some(old), _) if read.files.iter().all(|it| it.path != old.path) => {
                at(&old.path, format!("{} is pinned, but the suite has no such file", old.path))
            }
            (_, Some(new)) => at("files", format!("{} is not pinned in its place", new.path)),
            _ => at("files", "a file is listed twice".into()),
        };
    }
    let unlabelled = stored.with_labels(&Default::default());
    match first_difference(&unlabelled.methods, &read.methods)? {
        (Some(old), _) => at(&old.id, format!("{} is not what the selection rule gives", old.id)),
        (None, _) => at("methods", "the selection rule gives more methods than these".into()),
    }
}

fn first_difference<'a, T: PartialEq>(
    old: &'a [T],
    new: &'a [T],
) -> Option<(Option<&'a T>, Option<&'a T>)> {
    (0..old.len().max(new.len())).map(|at| (old.get(at), new.get(at))).find(|(a, b)| a != b)
}
