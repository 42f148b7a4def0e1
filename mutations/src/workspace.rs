//! The copy of a project in which mutants are planted, built and tested.
//!
//! It lasts from run to run, so that builds are warm. Its sources are never trusted: before each
//! build they are compared with the tree, and only what differs is written.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{io, thread};

use sharpgate_support::process::{self, Ending, Limits, Output};
use sharpgate_support::{cache_dir, interrupt, set_executable, sha256_hex, symlink};

use crate::edit::Edit;
use crate::settings::{CommandLine, SUITE, fill};
use crate::tree::{Entry, canonical, names_in};
use crate::{Error, Mutant, Outcome, Result, Settings, Tree, Verdict, seed};

/// It is locked while a run lasts, and names the project that the workspace is for.
const OWNER: &str = "sharpgate-workspace";
/// How much of a failed command's output a verdict quotes.
const QUOTED_LINES: usize = 20;

pub struct Workspace<'a> {
    pub tree: &'a Tree,
    pub(crate) settings: &'a Settings,
    folder: PathBuf,
    /// The folders that hold the tree's files.
    folders: BTreeSet<&'a Path>,
    log: String,
    _lock: File,
}

impl<'a> Workspace<'a> {
    /// `waiting` is called if another run holds the workspace, which this one then waits for.
    pub fn open(
        tree: &'a Tree,
        settings: &'a Settings,
        root: &Path,
        waiting: impl FnOnce(&Path),
    ) -> Result<Self> {
        let root = canonical(root)?;
        let folder = match &settings.workspace {
            Some(folder) => root.join(folder),
            None => {
                let all = cache_dir().map_err(Error::at(Path::new("cache")))?.join("mutations");
                reclaim_abandoned(&all);
                all.join(&sha256_hex(root.as_os_str().as_encoded_bytes())[..16])
            }
        };
        let lock = claim(&folder, &root, waiting)?;
        let (build, staged) = (folder.join("build"), folder.join("build.partial"));
        if !build.exists() {
            remove(&folder.join("source"))?;
            remove(&staged)?;
            fs::create_dir(&staged).map_err(Error::at(&staged))?;
            seed::copy(&settings.reuse, &root, &staged)?;
            fs::rename(&staged, &build).map_err(Error::at(&build))?;
        }
        let folders = tree.entries.keys().flat_map(|path| path.ancestors().skip(1)).collect();
        Ok(Self { tree, settings, folder, folders, log: String::new(), _lock: lock })
    }

    /// Makes the sources those of the tree, but for the edit.
    pub fn plant(&self, edit: Option<&Edit>) -> Result<()> {
        let source = self.folder.join("source");
        fs::create_dir_all(&source).map_err(Error::at(&source))?;
        self.sweep(&source, Path::new(""))?;
        let edited = edit.and_then(|edit| Some((self.tree.resolve(&edit.file)?, &edit.bytes)));
        for (path, entry) in &self.tree.entries {
            let mutated = match (entry, &edited) {
                (&Entry::File { executable, .. }, Some((file, bytes))) if file == path => {
                    Some(Entry::File { bytes: bytes.to_vec(), executable })
                }
                _ => None,
            };
            let (path, entry) = (source.join(path), mutated.as_ref().unwrap_or(entry));
            if Entry::read(&path).ok().flatten().as_ref() != Some(entry) {
                remove(&path)?;
                write(&path, entry).map_err(Error::at(&path))?;
            }
        }
        Ok(())
    }

    /// Removes what an earlier commit or test left, since it could sway a later one.
    fn sweep(&self, source: &Path, folder: &Path) -> Result<()> {
        for name in names_in(&source.join(folder))? {
            let path = folder.join(&name);
            let is_folder = fs::symlink_metadata(source.join(&path)).is_ok_and(|it| it.is_dir());
            let is_kept = is_folder && self.settings.keep.iter().any(|it| name == Path::new(it));
            if is_folder && self.folders.contains(path.as_path()) {
                self.sweep(source, &path)?;
            } else if !is_kept && !self.tree.entries.contains_key(&path) {
                remove(&source.join(path))?;
            }
        }
        Ok(())
    }

    /// Says why, unless the build succeeds.
    pub fn build(&mut self, line: &CommandLine, mutant: &Mutant) -> Result<Result<(), Verdict>> {
        let output = self.run(line, mutant, self.longest_wait(), Limits::default())?;
        Ok(match output.ending {
            Ending::Exited(0) => Ok(()),
            Ending::Exited(_) => Err(Outcome::BuildFailed.because(tail(&output))),
            _ => Err(Self::mishap("the build", &output)),
        })
    }

    pub fn longest_wait(&self) -> Duration {
        Duration::from_secs(self.settings.maximum_seconds.get().into())
    }

    /// What a test or a fuzzer may use.
    pub fn limits(&self) -> Limits {
        let bytes = u64::from(self.settings.test_memory_mib.get()) << 20;
        Limits { memory: process::MEASURES_MEMORY.then_some(bytes), ..Limits::default() }
    }

    /// The verdict on a command that ended without an answer.
    pub fn mishap(what: &str, output: &Output) -> Verdict {
        let outcome = match output.ending {
            Ending::TimedOut => Outcome::TimedOut,
            Ending::OutOfMemory => Outcome::OutOfMemory,
            _ => Outcome::Crashed,
        };
        outcome.because(format!("{what} {}\n{}", output.ending, tail(output)).trim_end())
    }

    /// An empty folder, which lasts until the next call.
    pub fn scratch(&self) -> Result<PathBuf> {
        let folder = self.folder.join("scratch");
        remove(&folder)?;
        fs::create_dir(&folder).map_err(Error::at(&folder))?;
        Ok(folder)
    }

    /// What `{report}` stands for.
    pub(crate) fn report(&self) -> PathBuf {
        self.folder.join("scratch/report.xml")
    }

    /// Runs a command in the project's folder, with its placeholders filled in for the mutant.
    pub fn run(
        &mut self,
        line: &CommandLine,
        mutant: &Mutant,
        timeout: Duration,
        limits: Limits,
    ) -> Result<Output> {
        let [build, report] = [self.folder.join("build"), self.report()];
        let (build, report) = (build.to_string_lossy(), report.to_string_lossy());
        let values = [("{build}", &*build), ("{report}", &*report), ("{test}", &*mutant.test)];
        let suite = mutant.suite.as_ref().map_or(&[][..], |it| &self.settings.suites[it]);
        let words =
            line.0.iter().flat_map(|it| if it == SUITE { suite } else { std::slice::from_ref(it) });
        let words = Vec::from_iter(words.map(|word| fill(word, &values)));

        let folder = self.folder.join("source").join(&self.tree.project);
        let is_path = words[0].contains('/');
        let mut command =
            Command::new(if is_path { folder.join(&words[0]) } else { (&words[0]).into() });
        command.args(&words[1..]).current_dir(folder);
        // The workspace may lie inside the user's repository, which a build's `git` must not find.
        command.env("GIT_CEILING_DIRECTORIES", &self.folder);
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        self.settings.results.prepare(&mut command);
        command.envs(self.settings.env.iter().map(|(name, value)| (name, fill(value, &values))));

        let output = process::run(&mut command, b"", timeout, limits)
            .map_err(|cause| Error::Infrastructure(cause.to_string()))?;
        if output.ending == Ending::Interrupted {
            return Err(Error::Interrupted);
        }
        let (stderr, stdout, ending) = (output.stderr.text(), output.stdout.text(), output.ending);
        self.log += &format!("== {}\n{stderr}{stdout}== It {ending}.\n\n", words.join(" "));
        Ok(output)
    }

    /// The commands since the last call, with their output.
    pub fn take_log(&mut self) -> String {
        std::mem::take(&mut self.log)
    }
}

/// The end of what a command said.
fn tail(output: &Output) -> String {
    let text = output.stdout.text() + &output.stderr.text();
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n")
}

fn claim(folder: &Path, root: &Path, waiting: impl FnOnce(&Path)) -> Result<File> {
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    let owner = folder.join(OWNER);
    // Whatever is in it will be deleted.
    if !names_in(folder)?.is_empty() && !owner.exists() {
        let folder = folder.display();
        return Err(Error::Input(format!(
            "{folder} holds other files; give `workspace` a new folder"
        )));
    }
    let lock = File::options().append(true).create(true).open(&owner).map_err(Error::at(&owner))?;
    let mut waiting = Some(waiting);
    loop {
        match lock.try_lock() {
            Ok(()) => break,
            Err(TryLockError::Error(cause)) => return Err(Error::at(&owner)(cause)),
            Err(TryLockError::WouldBlock) if interrupt::requested() => {
                return Err(Error::Interrupted);
            }
            Err(TryLockError::WouldBlock) => waiting.take().into_iter().for_each(|it| it(folder)),
        }
        thread::sleep(Duration::from_millis(100));
    }
    fs::write(&owner, root.as_os_str().as_encoded_bytes()).map_err(Error::at(&owner))?;
    fs::write(folder.join(".gitignore"), "*\n").map_err(Error::at(folder))?;
    Ok(lock)
}

/// Deletes the workspaces in the cache that nobody holds and whose project is gone.
fn reclaim_abandoned(all: &Path) {
    for folder in names_in(all).unwrap_or_default().iter().map(|name| all.join(name)) {
        let Ok(owner) = File::open(folder.join(OWNER)) else { continue };
        let is_gone =
            |root: String| !root.is_empty() && !Path::new(&root).try_exists().unwrap_or(true);
        if owner.try_lock().is_ok() && io::read_to_string(&owner).is_ok_and(is_gone) {
            // Tidying up is no reason to fail a run.
            let _ = fs::remove_dir_all(folder);
        }
    }
}

fn remove(path: &Path) -> Result<()> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
    .map_err(Error::at(path))
}

fn write(path: &Path, entry: &Entry) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match entry {
        Entry::Link(target) => symlink(target, path),
        Entry::File { bytes, executable } => {
            fs::write(path, bytes)?;
            if *executable { set_executable(path) } else { Ok(()) }
        }
    }
}
