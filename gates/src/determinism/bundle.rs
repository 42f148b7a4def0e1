//! The folder that shows the first divergence. It is written at once, as a race may not recur.

use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use serde_json::json;
use sharpgate_oracles::subject::Input;
use similar::TextDiff;

use super::cases::Case;
use super::divergence::Divergence;
use super::report::Report;
use super::sample::Sample;
use crate::error::{Error, Result};
use crate::evidence::write;

pub(super) struct Bundle {
    folder: PathBuf,
}

impl Bundle {
    /// Removes the bundle of the gate's last run, which could be taken for this one's.
    pub(super) fn clear(out: PathBuf, gate: &str) -> Result<Self> {
        let folder = out.join(format!("{gate}-bundle"));
        match fs::remove_dir_all(&folder) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(Error::infrastructure(format!("cannot remove {}: {cause}", folder.display())))
            }
            _ => Ok(Self { folder }),
        }
    }

    /// Adds the divergence to the report, and writes it out if it is the first.
    pub(super) fn add(
        &self,
        report: &mut Report,
        divergence: Divergence,
        (case, baseline): (&Case, &Sample),
        shuffled: Option<&Input>,
    ) -> Result<()> {
        if report.divergences.is_empty() {
            self.write_case(report, case, baseline)?;
            shuffled.iter().try_for_each(|input| self.write_input("shuffled", input))?;
            let Divergence { expected_text, actual_text, .. } = &divergence;
            self.write("actual.txt", actual_text)?;
            if let Some(expected_text) = expected_text {
                self.write("expected.txt", expected_text)?;
                let diff = TextDiff::from_lines(expected_text, actual_text);
                let diff = diff.unified_diff().header("expected.txt", "actual.txt").to_string();
                self.write("stage.diff", &diff)?;
            }
            let repro = report.command(&["repro", "--case", &case.id]);
            let document = json!({ "schema_version": 1, "divergence": divergence, "repro": repro });
            self.write("divergence.json", &format!("{document:#}\n"))?;
        }
        report.divergences.push(divergence);
        Ok(())
    }

    pub(super) fn write_case(
        &self,
        report: &mut Report,
        case: &Case,
        baseline: &Sample,
    ) -> Result<()> {
        report.bundle = Some(self.folder.display().to_string());
        self.write_input("input", &case.input)?;
        (1..).zip(&baseline.stages).try_for_each(|(number, digest)| {
            self.write(format!("baseline/{number}-{}.txt", digest.stage), &digest.text)
        })
    }

    fn write_input(&self, name: &str, input: &Input) -> Result<()> {
        for file in &input.files {
            let parts = Path::new(&file.path).components();
            let path = PathBuf::from_iter(parts.filter(|it| matches!(it, Component::Normal(_))));
            self.write(Path::new(name).join(path), &file.text)?;
        }
        let order = String::from_iter(input.files.iter().map(|file| format!("{}\n", file.path)));
        self.write(format!("{name}-order.txt"), &order)
    }

    fn write(&self, name: impl AsRef<Path>, text: &str) -> Result<()> {
        write(&self.folder.join(name), text)
    }
}
