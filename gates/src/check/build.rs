//! MSBuild's description of one compilation, as `Sharpgate.targets` writes it: a line `NAME=VALUE`
//! for each property and each item.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use sharpgate_support::{Scratch, read_text};

use crate::error::{Error, Result};
use crate::inputs::build_project;
use crate::package::TARGETS;

const VERSION: &str = "1";

#[derive(Default)]
pub(super) struct Build(BTreeMap<String, Vec<String>>);

impl Build {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = read_text(path).map_err(Error::input)?;
        Self::parse(&text).map_err(|why| Error::input(format!("{}:{why}", path.display())))
    }

    /// Builds the project, since only the compiler can run its source generators.
    pub(super) fn of_project(
        path: &Path,
        framework: Option<&str>,
        properties: &[String],
    ) -> Result<Self> {
        let shown = path.display();
        let project = path.canonicalize().map_err(|it| Error::input(format!("{shown}: {it}")))?;
        let scratch = Scratch::new().map_err(Error::infrastructure)?;
        let [targets, description] =
            ["Sharpgate.targets", "description.txt"].map(|name| scratch.path().join(name));
        // Every imported file is an input of the compiler, and a new one would make it run again.
        let written = fs::write(&targets, TARGETS).and_then(|()| {
            fs::File::options().write(true).open(&targets)?.set_modified(std::time::UNIX_EPOCH)
        });
        written.map_err(Error::infrastructure)?;
        let environment = [
            ("CustomAfterMicrosoftCSharpTargets", &*targets),
            ("_SharpgateProject", &project),
            ("_SharpgateDescription", &description),
        ];
        build_project(path, framework, properties, &environment)?;
        match description.exists() {
            true => Self::read(&description),
            false => Err(Error::input(format!(
                "{shown}: the build described no C# compilation. If the project sets \
                 CustomAfterMicrosoftCSharpTargets, it must refer to the Sharpgate package."
            ))),
        }
    }

    /// An error starts with its line.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut lines = text.lines().zip(1..);
        if lines.next().and_then(|(line, _)| line.strip_prefix("Version=")) != Some(VERSION) {
            return Err(format!(
                "1: not a description of version {VERSION}; `gates pack` writes a package that \
                 fits this `gates`"
            ));
        }
        let mut build = Self::default();
        let mut last = None;
        for (line, number) in lines {
            // A list may be written over several lines.
            let (name, value) = match (line.split_once('='), last) {
                (Some(pair), _) => pair,
                (None, Some(name)) => (name, line.trim()),
                (None, None) => return Err(format!("{number}: expected NAME=VALUE")),
            };
            last = Some(name);
            build.0.entry(name.to_owned()).or_default().push(value.to_owned());
        }
        Ok(build)
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.get(name).into_iter().flatten().map(String::as_str).filter(|it| !it.is_empty())
    }

    /// `None` if it is unset or empty, which MSBuild does not tell apart.
    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    pub(super) fn parsed<T, E: Display>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        let value = Vec::from_iter(self.values(name)).join(" ");
        let refused = |why| Error::input(format!("{name} is '{value}': {why}"));
        (!value.is_empty()).then(|| parse(&value).map_err(refused)).transpose()
    }

    /// With every spelling that MSBuild takes for a task's parameter.
    pub(super) fn switch(&self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, |value| match &*value.to_ascii_lowercase() {
            "true" | "on" | "yes" | "!false" | "!off" | "!no" => Ok(true),
            "false" | "off" | "no" | "!true" | "!on" | "!yes" => Ok(false),
            _ => Err("expected true or false"),
        })
    }

    /// The entries of a list such as `NoWarn`.
    pub(super) fn words(&self, name: &str) -> BTreeSet<String> {
        let words = self.values(name).flat_map(|it| it.split([',', ';', ' ', '\t']));
        words.filter(|it| !it.is_empty()).map(str::to_owned).collect()
    }

    pub(super) fn files(&self, item: &str) -> BTreeSet<PathBuf> {
        self.values(item).map(PathBuf::from).collect()
    }

    /// The project's.
    pub(super) fn folder(&self) -> &Path {
        Path::new(self.text("Folder").unwrap_or_default())
    }

    pub(super) fn path(&self, name: &str) -> Option<PathBuf> {
        self.text(name).map(|path| self.folder().join(path.replace('\\', "/")))
    }
}
