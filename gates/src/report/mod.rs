//! `gates report`: the evidence, for people and for CI. It runs no gate.
//!
//! The [`overview`] has the verdict of `gates qualify`, and the [`content`] of each piece of
//! evidence. The [`templates`], the [`sarif`] log and the [`summary`] only put it into words.

mod content;
mod diff;
mod overview;
mod plot;
mod sarif;
mod summary;
mod templates;
#[cfg(test)]
mod tests;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::json;
use sharpgate_support::read_text;

use self::overview::Overview;
use crate::cli::Globals;
use crate::config::{self, Config};
use crate::error::{Error, Result};
use crate::evidence::{Evidence, write};
use crate::misuse::Misuse;
use crate::output::Answer;
use crate::qualify;

/// Its field in the JSON, its name, and what makes its text.
type File = (&'static str, &'static str, fn(&Overview) -> Result<String>);

const SUMMARY: &str = "summary.md";
const FILES: [File; 4] = [
    ("html", "report.html", |it| templates::render("report.html", it)),
    ("junit", "junit.xml", |it| templates::render("junit.xml", it)),
    ("sarif", "findings.sarif", |it| Ok(sarif::log(it))),
    ("markdown", SUMMARY, |it| Ok(summary::markdown(it))),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A step of your workflow that has failed, so that the commit may not ship (repeatable)
    #[arg(long, value_name = "STEP")]
    failed: Vec<String>,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    let located = config::locate(globals.config.as_deref()).ok();
    let root = located.as_deref().map_or(Path::new(""), config::root_of);
    let out = globals.out.as_deref();
    let folder = Evidence::folder_of(out, root);
    let paths = FILES.map(|(_, name, _)| folder.join(name));
    withdraw(&paths)?;
    Evidence::hide_folder_from_git(out, root)?;

    let config = located.as_deref().map(Config::load).transpose();
    // A subject that does not build is just when somebody needs to see the evidence.
    let (survey, error) = match config.and_then(|it| qualify::survey(it.as_ref(), out, root)) {
        Ok(survey) => (survey, None),
        Err(error) => (qualify::survey(None, out, root)?, Some(error)),
    };
    let overview = Overview::new(survey, error.as_ref(), &args.failed);
    for ((.., text), path) in FILES.iter().zip(&paths) {
        write(path, &text(&overview)?)?;
    }
    error.map_or_else(|| Ok(answer(&overview, &paths)), Err)
}

/// The words may be mistaken, so the folder is touched only if it plainly holds a report of ours.
pub(crate) fn withdraw_after_misuse(misuse: &Misuse) -> Result<()> {
    let root = config::project_root(misuse.config.as_deref());
    let folder = Evidence::folder_of(misuse.out.as_deref(), &root);
    let is_ours =
        || read_text(&folder.join(SUMMARY)).is_ok_and(|it| it.starts_with(summary::HEADING));
    match misuse.is_of_report && is_ours() {
        true => withdraw(&FILES.map(|(_, name, _)| folder.join(name))),
        false => Ok(()),
    }
}

/// An earlier "may ship" must not outlive a run that fails to replace it.
fn withdraw(paths: &[PathBuf; FILES.len()]) -> Result<()> {
    // Every one is tried, whatever becomes of the others.
    paths.each_ref().map(|it| remove(it)).into_iter().collect()
}

fn remove(path: &Path) -> Result<()> {
    match std::fs::remove_file(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::infrastructure(format!(
            "cannot replace {}: {cause}\nChoose a folder with --out.",
            path.display()
        ))),
        _ => Ok(()),
    }
}

fn answer(overview: &Overview, paths: &[PathBuf]) -> Answer {
    let (mut files, mut lines) = (serde_json::Map::new(), Vec::new());
    for ((field, ..), path) in FILES.iter().zip(paths) {
        files.insert((*field).to_owned(), json!(path.to_string_lossy()));
        lines.push(format!("Wrote {}", path.display()));
    }
    lines.push(format!("{}.", overview.headline));
    lines.extend(overview.reasons.iter().map(|reason| format!("  {reason}")));
    Answer::new(
        overview.exit(),
        &json!({ "files": files, "reasons": overview.reasons }),
        lines.join("\n"),
    )
}
