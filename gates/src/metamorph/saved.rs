//! A finding's folder: the pair, and all that `csc` or `gates repro` needs to show it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sharpgate_oracles::dotnet::{AnalyzerSource, Equivalence, Portable, Sdk, Settings, Unit};
use sharpgate_oracles::subject::SourceFile;
use sharpgate_support::read_text;
use similar::TextDiff;

use super::matching::Direction;
use super::pair::Pair;
use crate::error::{Error, Result};
use crate::evidence::write;
use crate::json::read_json;
use crate::output::quote;
use crate::schema::SchemaVersion;
use crate::stored_formats::Format;

const RECORD: &str = "pair.json";
pub(super) const SIDES: [&str; 2] = ["baseline", "variant"];
pub(super) const RESPONSE_FILE: &str = "csc.rsp";
pub(super) const GLOBAL_OPTIONS: &str = "rules.globalconfig";
pub(super) const FILE_OPTIONS: &str = "files.editorconfig";
pub(super) const REPORT: &str = "report.md";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    pub schema_version: SchemaVersion<1>,
    pub rule: String,
    pub rewrite: String,
    pub direction: Direction,
    /// The input that it was found in.
    pub file: String,
    /// The diagnostic's, or for a crash the exception.
    pub message: String,
    pub equivalence: Equivalence,
    /// Where the rule fires as often on both sides: the file and the span, on each side, of the
    /// code that has a diagnostic on only one.
    pub moved: Option<[(usize, u32, u32); 2]>,
    pub sdk: String,
    pub analyzers: Vec<AnalyzerSource>,
    /// Whether they came from `gates.toml`, which a replay then asks again.
    pub configured: bool,
    /// For `csc`, in the folder. The SDK's own assemblies are left out.
    pub arguments: Vec<String>,
    /// Below the folder of each side.
    pub files: Vec<String>,
}

pub(crate) const FORMAT: Format = Format {
    name: "metamorph-pair",
    rewrite: |text| Ok(serde_json::from_str::<Record>(text).map_err(|it| it.line())?.json()),
};

pub(super) struct Saved {
    pub folder: PathBuf,
    pub record: Record,
    /// Of each file, for each side.
    pub texts: [Vec<String>; 2],
}

impl Record {
    fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }
}

/// The folder that `path` is, or is in, if that holds a finding.
pub(crate) fn folder_of(path: &Path) -> Option<&Path> {
    path.ancestors().take(3).filter(|_| path.exists()).find(|it| it.join(RECORD).exists())
}

/// Each file keeps its own name, which some rules read. Namesakes get a numbered folder.
pub(super) fn file_names(unit: &Unit) -> Vec<String> {
    let mut taken = BTreeSet::new();
    Vec::from_iter(unit.files.iter().enumerate().map(|(at, file)| {
        let name = file.path.rsplit(['/', '\\']).next().unwrap_or_default();
        // These mean something to `csc` or to an .editorconfig.
        let name = name.replace(|it: char| it.is_control() || "\"*?,;:#[]{}".contains(it), "_");
        if taken.insert(name.to_lowercase()) { name } else { format!("{at}/{name}") }
    }))
}

pub(super) fn texts(pair: &Pair) -> [Vec<String>; 2] {
    let baseline = Vec::from_iter(pair.unit.files.iter().map(|file| file.text.clone()));
    let mut variant = baseline.clone();
    for (file, text) in pair.edit.apply(&pair.unit).changes() {
        variant[file] = text.to_owned();
    }
    [baseline, variant]
}

impl Saved {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let record: Record = read_json(&folder.join(RECORD))?;
        if record.files.is_empty() {
            return Err(Error::input(format!(
                "{}: it lists no file",
                folder.join(RECORD).display()
            )));
        }
        let side = |side: &str| -> Result<Vec<String>> {
            let text = |name| read_text(&folder.join(side).join(name)).map_err(Error::input);
            record.files.iter().map(|name| Ok(text(name)?.replace("\r\n", "\n"))).collect()
        };
        Ok(Self { folder: folder.to_owned(), texts: [side(SIDES[0])?, side(SIDES[1])?], record })
    }

    /// The options files, by name, that `portable` calls for.
    pub(super) fn options(&self, portable: &Portable) -> Vec<(&'static str, String)> {
        let head = [
            "is_global = true".to_owned(),
            "dotnet_analyzer_diagnostic.severity = none".to_owned(),
            format!("dotnet_diagnostic.{}.severity = warning", self.record.rule),
        ];
        let global = [&head[..], &portable.global_options].concat().join("\n") + "\n";
        let sections = self.record.files.iter().zip(&portable.file_options);
        let sections = sections.filter(|(_, options)| !options.is_empty());
        let local = String::from_iter(sections.map(|(name, it)| format!("[*/{name}]\n{it}")));
        let both = [(GLOBAL_OPTIONS, global), (FILE_OPTIONS, local)];
        both.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }

    /// The record goes last, so a folder that has one is whole.
    pub(super) fn write(&self, others: &[(&str, String)]) -> Result<()> {
        for (side, texts) in SIDES.iter().zip(&self.texts) {
            for (name, text) in self.record.files.iter().zip(texts) {
                write(&self.folder.join(side).join(name), text)?;
            }
        }
        others.iter().try_for_each(|(name, text)| write(&self.folder.join(name), text))?;
        write(&self.folder.join(RECORD), &self.record.json())
    }

    pub(super) fn units(&self) -> Result<[Unit; 2]> {
        let folder = std::path::absolute(Path::new(".").join(&self.folder));
        let folder = folder.map_err(Error::infrastructure)?;
        let settings = Settings { folder, arguments: self.record.arguments.clone() };
        Ok([0, 1].map(|side| {
            let files = self.paths(side).zip(self.texts[side].clone());
            let files = files.map(|(path, text)| SourceFile { path, text }).collect();
            Unit { files, settings: settings.clone() }
        }))
    }

    fn paths(&self, side: usize) -> impl Iterator<Item = String> {
        self.record.files.iter().map(move |name| format!("{}/{name}", SIDES[side]))
    }

    pub(super) fn diff(&self) -> String {
        let names = self.paths(0).zip(self.paths(1));
        let pairs = names.zip(self.texts[0].iter().zip(&self.texts[1]));
        String::from_iter(pairs.map(|((from, to), (old, new))| {
            let diff = TextDiff::from_lines(old, new);
            diff.unified_diff().context_radius(2).header(&from, &to).to_string()
        }))
    }

    /// For each side, to be run in the folder.
    pub(super) fn commands(&self, sdk: &Sdk) -> [String; 2] {
        let (dotnet, csc) = (sdk.root.join("dotnet"), sdk.roslyn().join("csc.dll"));
        let start = [dotnet, csc].map(|path| path.display().to_string());
        [0, 1].map(|side| {
            let files = Vec::from_iter(self.paths(side).map(|path| quote(&path).into_owned()));
            let (dotnet, csc, files) = (quote(&start[0]), quote(&start[1]), files.join(" "));
            format!(
                "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 {dotnet} {csc} -nologo -noconfig @{RESPONSE_FILE} {files}"
            )
        })
    }
}
