//! `gates.toml`: finding it, reading it strictly, and making the subject that it names.

mod corpus;
mod inputs;
mod qualify;
mod subject;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use sharpgate_support::read_toml_text;

pub(crate) use corpus::{CorpusConfig, SEEDS, SeedsConfig, SuiteConfig, symbols};
pub(crate) use subject::load_analyzers;

use self::inputs::InputsConfig;
use self::qualify::QualifyConfig;
use self::subject::SubjectConfig;
use crate::error::{Error, Result};
use crate::inputs::CompilerOptions;
use crate::schema::SchemaVersion;
use crate::sources::Source;

pub(crate) const FILE_NAME: &str = "gates.toml";

pub(crate) struct Config {
    pub path: PathBuf,
    pub text: String,
    pub sources: BTreeMap<String, Source>,
    pub corpus: CorpusConfig,
    pub compiler: CompilerOptions,
    pub inputs: InputsConfig,
    pub metamorph: crate::metamorph::Settings,
    pub qualify: QualifyConfig,
    pub mutations: Option<sharpgate_mutations::Settings>,
    subject: SubjectConfig,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
struct Document {
    schema_version: SchemaVersion<1>,
    subject: SubjectConfig,
    compiler: CompilerOptions,
    inputs: InputsConfig,
    metamorph: crate::metamorph::Settings,
    qualify: QualifyConfig,
    sources: BTreeMap<Name, Source>,
    corpus: CorpusConfig,
    mutations: Option<sharpgate_mutations::Settings>,
}

/// The name of a suite or a source. It is safe as a folder name on every file system.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Name(pub String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let plain = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit();
        match name.starts_with(plain) && name.chars().all(|it| plain(it) || "-_".contains(it)) {
            true => Ok(Self(name)),
            false => Err(format!("{name:?} is not a name: use a-z, 0-9, `-` and `_`")),
        }
    }
}

/// The path that `--config` gives, or else the nearest `gates.toml` at or above the working
/// directory. It is relative, so that messages are short and alike in every checkout.
pub(crate) fn locate(explicit: Option<&Path>) -> Result<PathBuf> {
    if let Some(path) = explicit {
        return Ok(path.to_owned());
    }
    let start = std::env::current_dir()
        .map_err(|cause| Error::infrastructure(format!("no working directory: {cause}")))?;
    let depth = start.ancestors().position(|folder| folder.join(FILE_NAME).exists());
    let depth = depth.ok_or_else(|| {
        Error::input(format!(
            "no {FILE_NAME} in {} or above it\n\
             Pass --config FILE, or start a project with `gates init`.",
            start.display()
        ))
    })?;
    Ok(std::iter::repeat_n("..", depth).chain([FILE_NAME]).collect())
}

/// The folder that the paths in a configuration file start from.
pub(crate) fn root_of(config: &Path) -> &Path {
    config.parent().unwrap_or(config)
}

/// The project's folder, or else the working directory.
pub(crate) fn project_root(explicit: Option<&Path>) -> PathBuf {
    locate(explicit).map(|path| root_of(&path).to_owned()).unwrap_or_default()
}

impl Config {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let (document, text): (Document, _) = parse_toml(path)?;
        let SchemaVersion = document.schema_version;
        let config = Self {
            path: path.to_owned(),
            text,
            sources: document.sources.into_iter().map(|(Name(name), it)| (name, it)).collect(),
            corpus: document.corpus,
            compiler: document.compiler,
            inputs: document.inputs,
            metamorph: document.metamorph,
            qualify: document.qualify,
            mutations: document.mutations,
            subject: document.subject,
        };
        config.corpus.check(&config)?;
        Ok(config)
    }

    /// For the commands that also work without one.
    pub(crate) fn find(explicit: Option<&Path>) -> Result<Option<Self>> {
        locate(explicit).ok().as_deref().map(Self::load).transpose()
    }

    pub(crate) fn seed_folder(&self) -> PathBuf {
        let configured = self.corpus.seeds.path.as_ref().map(|it| it.get_ref().clone());
        self.root().join(configured.unwrap_or_else(|| self.corpus.folder.join(SEEDS)))
    }

    pub(crate) fn root(&self) -> &Path {
        root_of(&self.path)
    }

    /// Bad input, blamed on the line that holds `value`.
    pub(crate) fn error_at<T>(&self, value: &toml::Spanned<T>, message: impl Display) -> Error {
        error_at(&self.path, &self.text, value.span().start, message)
    }
}

/// With the file's text. An error names the line.
pub(crate) fn parse_toml<T: DeserializeOwned>(path: &Path) -> Result<(T, String)> {
    let text = read_toml_text(path).map_err(Error::input)?;
    let value = toml::from_str(&text).map_err(|error| {
        let offset = error.span().map_or(0, |it| it.start);
        let start = text.get(..offset).and_then(|it| it.rfind('\n')).map_or(0, |at| at + 1);
        // It comes with text copied from a web page, and cannot be seen.
        let hint = match text[start..].lines().next().is_some_and(|it| it.contains('\u{a0}')) {
            true => " (the line has a no-break space, U+00A0)",
            false => "",
        };
        error_at(path, &text, offset, format_args!("{}{hint}", error.message()))
    })?;
    Ok((value, text))
}

pub(crate) fn error_at(path: &Path, text: &str, offset: usize, message: impl Display) -> Error {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    Error::input(format!("{}:{line}: {message}", path.display()))
}
