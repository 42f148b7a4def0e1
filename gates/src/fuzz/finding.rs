//! A finding's folder. `finding.json` holds all that a replay needs; the C# files are for reading.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sharpgate_generators::program::{GENERATOR_VERSION, Input, Program};
use sharpgate_generators::sketch::Sketch;
use sharpgate_oracles::fuzz::{Finding, Trial};
use sharpgate_support::{read_text, sha256_hex};

use super::plan::Generation;
use super::tally::Listed;
use crate::error::{Error, Result};
use crate::evidence::write;
use crate::json::read_json;
use crate::output::quote;
use crate::schema::SchemaVersion;
use crate::stored_formats::Format;

const RECORD: &str = "finding.json";
const PROGRAM: &str = "program.cs";
const VARIANT: &str = "variant.cs";

/// Of a signature, in a folder's name.
const MOST_LETTERS: usize = 48;

#[derive(Clone)]
pub(super) struct Stored {
    pub folder: PathBuf,
    pub record: Record,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    schema_version: SchemaVersion<1>,
    pub finding: Finding,
    /// The command that makes the unreduced case again.
    repro: String,
    pub generation: Generation,
    pub case: u64,
    versions: BTreeMap<String, String>,
    /// Whether the reducer has run out of edits to try.
    pub reduced: bool,
    /// If there is one, it is the case, and `program` is empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sketch: Option<Sketch>,
    inputs: Vec<Input>,
    program: Program,
}

impl Record {
    pub(super) fn new(
        generation: Generation,
        versions: BTreeMap<String, String>,
        trial: &Trial,
        finding: &Finding,
    ) -> Self {
        let case = trial.origin.case;
        Self {
            schema_version: SchemaVersion,
            finding: finding.clone(),
            repro: format!("gates repro {}", generation.flags(case)),
            generation,
            case,
            versions,
            reduced: false,
            sketch: trial.sketch.clone(),
            inputs: trial.inputs_to_keep(&*generation.mode),
            program: trial.case.program.clone(),
        }
    }

    pub(super) fn trial(&self) -> Trial {
        let origin = self.generation.origin(self.case);
        match self.sketch.clone() {
            Some(sketch) => Trial::of_sketch(origin, sketch),
            None => {
                Trial::restore(&*self.generation.mode, origin, self.program.clone(), &self.inputs)
            }
        }
    }
}

/// It also restores the case, as a replay would, because the inputs are checked no earlier.
pub(crate) const FORMAT: Format = Format {
    name: "finding",
    rewrite: |text| {
        let record: Record = serde_json::from_str(text).map_err(|cause| cause.line())?;
        record.trial();
        Ok(Stored { folder: PathBuf::new(), record }.json().expect("a record is JSON"))
    },
};

/// Readable, and safe on every file system. The hash tells apart what the rest does not.
pub(super) fn folder_name(signature: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
    let words: String = signature.chars().take(MOST_LETTERS).map(plain).collect();
    format!("{words}-{}", &sha256_hex(signature)[..8])
}

impl Stored {
    /// `path` is the folder or one of its files.
    pub(super) fn read(path: &Path) -> Result<Self> {
        let is_part = [RECORD, PROGRAM, VARIANT].iter().any(|name| path.ends_with(name));
        let folder = path.parent().filter(|_| is_part).unwrap_or(path);
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let file = folder.join(RECORD);
        if !file.exists() {
            let path = path.display();
            return Err(Error::input(format!("{path}: not a finding: a folder with a {RECORD}")));
        }
        let stored = Self { folder: folder.to_owned(), record: read_json(&file)? };
        stored.check_program()?;
        Ok(stored)
    }

    /// An edit to the text would otherwise be ignored in silence.
    fn check_program(&self) -> Result<()> {
        let path = self.folder.join(PROGRAM);
        // Another version may print the same tree in another way.
        if !path.exists() || self.record.generation.generator_version != GENERATOR_VERSION {
            return Ok(());
        }
        let (text, printed) = (read_text(&path).map_err(Error::input)?, self.source());
        match text.split_whitespace().eq(printed.split_whitespace()) {
            true => Ok(()),
            false => Err(Error::input(format!(
                "{}: not the program that {RECORD} holds, so one of them was edited\n\
                 Delete {PROGRAM} to replay {RECORD}, or run `gates check` on the edited text.",
                path.display()
            ))),
        }
    }

    pub(super) fn source(&self) -> String {
        let Record { sketch, program, .. } = &self.record;
        sketch.as_ref().map_or_else(|| program.print().text, |sketch| sketch.print(&[]).text)
    }

    /// The texts go first and come back last, so a kill never leaves them at odds with the record.
    pub(super) fn save(&self) -> Result<()> {
        let (program, variant) = (self.folder.join(PROGRAM), self.folder.join(VARIANT));
        let _ = (fs::remove_file(&program), fs::remove_file(&variant));
        write(&self.folder.join(RECORD), &self.json().map_err(Error::infrastructure)?)?;
        write(&program, &self.source())?;
        self.record.finding.variant.as_ref().map_or(Ok(()), |text| write(&variant, text))
    }

    /// Indented for reading, but for the tree, which would take thousands of lines.
    fn json(&self) -> serde_json::Result<String> {
        let json = serde_json::to_string_pretty(&self.record)?;
        let head = json.split("\n  \"inputs\": ").next().unwrap_or_default();
        let inputs = serde_json::to_string(&self.record.inputs)?;
        let program = serde_json::to_string(&self.record.program)?;
        Ok(format!("{head}\n  \"inputs\": {inputs},\n  \"program\": {program}\n}}\n"))
    }

    /// `finding` is what the stored program shows.
    pub(super) fn list(&self, finding: &Finding) -> Listed {
        let (path, source) = (self.folder.display().to_string(), self.source());
        Listed {
            repro: Some(format!("gates repro {}", quote(&path))),
            path: Some(path),
            case: Some(self.record.case),
            lines: Some(source.lines().count()),
            bytes: Some(source.len()),
            reduced: self.record.reduced,
            program: Some(source),
            variant: finding.variant.clone(),
            ..finding.into()
        }
    }
}

/// `folder` is a finding, or every folder in it must be one, so that a damaged one is not passed over.
pub(super) fn read_pinned(folder: &Path) -> Result<Vec<Stored>> {
    if folder.join(RECORD).exists() {
        return Ok(vec![Stored::read(folder)?]);
    }
    entries(folder)?.iter().filter(|path| path.is_dir()).map(|path| Stored::read(path)).collect()
}

/// Sorted, and without hidden ones.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|it| Error::input(format!("{}: {it}", folder.display())))?;
    let shown = entries.iter().filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    let mut paths = Vec::from_iter(shown.map(fs::DirEntry::path));
    paths.sort();
    Ok(paths)
}
