//! Any program that writes SARIF, as a subject. It runs once for each input, in a new folder that
//! holds the input's files.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use sharpgate_support::process::{self, Ending, Limits};
use sharpgate_support::{ReadError, Scratch, decode, read_bytes, sha256_hex};

use super::{Failure, Identity, Input, Observation, Outcome, Outcomes, SourceFile, Subject, sarif};

const FILES: &str = "{files}";
const ROOT: &str = "{root}";
const SARIF: &str = "{sarif}";
const DEFINES: &str = "{defines}";
const LOG: &str = "output.sarif";

pub struct SarifCommand {
    /// The program and its arguments, with the placeholders of `docs/configuration.md`. Never empty.
    pub words: Vec<String>,
    /// What `{root}` stands for. It is absolute.
    pub root: PathBuf,
    /// Those with which it ends after a whole analysis.
    pub exit_codes: Vec<i32>,
    pub timeout: Duration,
    /// Resident, together with its descendants.
    pub memory_bytes: u64,
    /// `None` for a tool that only reports diagnostics.
    pub outcomes: Option<Outcomes>,
}

impl Subject for SarifCommand {
    /// Has the hash of each file that the command names below `{root}`.
    fn identity(&self) -> Identity {
        let named = self.words.iter().filter_map(|word| word.split_once("{root}/"));
        let hashed = named.filter_map(|(_, path)| {
            Some((path.to_owned(), sha256_hex(fs::read(self.root.join(path)).ok()?)))
        });
        let mut versions = BTreeMap::from_iter(hashed);
        versions.insert("command".to_owned(), self.words.join(" "));
        versions.extend(self.outcomes.iter().map(|it| ("outcomes".to_owned(), format!("{it:?}"))));
        Identity { name: "command".into(), versions }
    }

    fn makes_claims(&self) -> bool {
        self.outcomes.is_some()
    }

    fn makes_promises(&self) -> bool {
        false
    }

    fn observe(&self, input: &Input) -> Result<Observation, Failure> {
        let unavailable = |cause: io::Error| Failure::Unavailable(cause.to_string());
        let scratch = Scratch::new().map_err(unavailable)?;
        let folder = scratch.path().canonicalize().map_err(unavailable)?;
        input.files.iter().try_for_each(|file| write(&folder, file)).map_err(unavailable)?;
        let log = self.run(&folder, input)?;
        let mut results = sarif::results(&decode(&log).text, &folder.to_string_lossy())
            .map_err(|why| Failure::Crashed(format!("its SARIF {why}")))?;
        let mut claims = Vec::new();
        if let Some(outcomes) = &self.outcomes {
            claims = outcomes.claims(input, &results)?;
            results.retain(|it| {
                outcomes.rules.get(&it.diagnostic.id).is_none_or(|it| it.outcome != Outcome::Proven)
            });
        }
        Ok(Observation {
            claims,
            diagnostics: results.into_iter().map(|it| it.diagnostic).collect(),
        })
    }
}

impl SarifCommand {
    /// The SARIF that it wrote.
    fn run(&self, folder: &Path, input: &Input) -> Result<Vec<u8>, Failure> {
        let mut words = self.words.iter().flat_map(|word| self.expand(word, input));
        let mut command = std::process::Command::new(words.next().unwrap_or_default());
        command.args(words).current_dir(folder);
        let limits = Limits { memory: Some(self.memory_bytes), ..Limits::default() };
        let output = process::run(&mut command, &[], self.timeout, limits)
            .map_err(|cause| Failure::Unavailable(cause.to_string()))?;
        match output.ending {
            Ending::Exited(code) if self.exit_codes.contains(&code) => {}
            Ending::Interrupted => return Err(Failure::Unavailable("interrupted".to_owned())),
            ending => {
                let message = format!("it {ending}\n{}", output.stderr.text());
                let message = sarif::without_folder(&message, &folder.to_string_lossy());
                return Err(Failure::Crashed(message.trim_end().to_owned()));
            }
        }
        if self.words.iter().any(|word| word.contains(SARIF)) {
            return read_bytes(&folder.join(LOG)).map_err(|error| match error {
                ReadError::Io { cause, .. } => {
                    Failure::Crashed(format!("it wrote no SARIF: {cause}"))
                }
                past_our_limit => Failure::Unavailable(past_our_limit.to_string()),
            });
        }
        match output.stdout.truncated {
            true => Err(Failure::Unavailable(format!("its output is too long; use {SARIF}"))),
            false => Ok(output.stdout.bytes),
        }
    }

    fn expand(&self, word: &str, input: &Input) -> Vec<String> {
        match word {
            // With `./`, no file's name can be taken for an option.
            FILES => input.files.iter().map(|file| format!("./{}", file.path)).collect(),
            _ if word.contains(DEFINES) && input.defines.is_empty() => Vec::new(),
            _ => {
                let word = word.replace(SARIF, LOG).replace(DEFINES, &input.defines.join(","));
                vec![word.replace(ROOT, &self.root.to_string_lossy())]
            }
        }
    }
}

fn write(folder: &Path, SourceFile { path, text }: &SourceFile) -> io::Result<()> {
    if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(io::Error::other(format!("{path} is not a plain relative path")));
    }
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    fs::write(path, text)
}
