//! The catalog: a TOML file for each boundary, with a table for each mutant.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use serde::Deserialize;
use sharpgate_support::{MAX_TOML_BYTES, decode};
use toml::Spanned;

use crate::{Error, Result, Settings, Tree};

const SCHEMA_VERSION: u32 = 1;
/// In an assertion, it stands for any text.
const GAP: &str = " ... ";

#[derive(Clone, Debug)]
pub struct Mutant {
    /// `BOUNDARY/NAME`.
    pub name: String,
    /// Where the catalog declares it, as `FILE:LINE`.
    pub declared: String,
    /// From the project's folder.
    pub file: String,
    pub(crate) find: String,
    pub(crate) replace: String,
    pub suite: Option<String>,
    pub test: String,
    pub assertion: String,
    /// It changes what the subject takes a program to do.
    pub semantic: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Boundary {
    schema_version: Spanned<u32>,
    folder: Option<String>,
    file: Option<String>,
    suite: Option<String>,
    test: Option<String>,
    assertion: Option<String>,
    #[serde(default)]
    semantic: bool,
    #[serde(default)]
    mutant: BTreeMap<Spanned<String>, Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    file: Option<String>,
    find: String,
    replace: String,
    suite: Option<String>,
    test: Option<String>,
    assertion: Option<String>,
    semantic: Option<bool>,
}

pub struct Catalog {
    /// In the order in which they run. Neighbours share a suite and a file, so little is rebuilt.
    pub mutants: Vec<Mutant>,
    /// The text of each boundary's file, by its path.
    pub files: BTreeMap<String, String>,
}

pub fn read(tree: &Tree, settings: &Settings) -> Result<Catalog> {
    let mut catalog = Catalog { mutants: Vec::new(), files: BTreeMap::new() };
    for (name, bytes) in tree.files_in(&settings.catalog) {
        let split = name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("toml"));
        let Some((boundary, _)) = split else { continue };
        let path = Path::new(&settings.catalog).join(name).to_string_lossy().into_owned();
        let Some(bytes) = bytes.filter(|_| !name.contains('/')) else {
            let why = "a boundary is a file directly in the catalog's folder, and not a link";
            return Err(Error::Input(format!("{path}: {why}")));
        };
        if bytes.len() as u64 > MAX_TOML_BYTES {
            let limit = MAX_TOML_BYTES >> 20;
            return Err(Error::Input(format!(
                "{path}: the file is too large: the limit is {limit} MiB"
            )));
        }
        let decoded = decode(bytes);
        if decoded.lossy {
            return Err(Error::Input(format!("{path}: not valid UTF-8 or UTF-16")));
        }
        catalog.mutants.extend(parse(boundary, &path, &decoded.text, settings)?);
        catalog.files.insert(path, decoded.text);
    }
    if catalog.mutants.is_empty() {
        let folder = &settings.catalog;
        return Err(Error::Input(format!("{folder}: no .toml file with a mutant is {tree}")));
    }
    catalog.mutants.sort_by(|a, b| (&a.suite, &a.file, &a.name).cmp(&(&b.suite, &b.file, &b.name)));
    let mut changes = BTreeMap::new();
    for mutant @ Mutant { name, declared, file, find, replace, .. } in &catalog.mutants {
        if let Some(Mutant { name: other, .. }) = changes.insert((file, find, replace), mutant) {
            return Err(Error::Input(format!("{declared}: {name} is the same change as {other}")));
        }
    }
    Ok(catalog)
}

fn parse(boundary: &str, path: &str, text: &str, settings: &Settings) -> Result<Vec<Mutant>> {
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    let place =
        |offset: usize| format!("{path}:{}", 1 + line_ends.partition_point(|&at| at < offset));
    let refusal = |offset, why: &dyn Display| Error::Input(format!("{}: {why}", place(offset)));
    let defaults: Boundary = toml::from_str(text)
        .map_err(|error| refusal(error.span().map_or(0, |it| it.start), &error.message()))?;
    let version = &defaults.schema_version;
    if *version.get_ref() != SCHEMA_VERSION {
        let why = format!("this build reads only schema version {SCHEMA_VERSION}");
        return Err(refusal(version.span().start, &why));
    }
    let mutants = defaults.mutant.iter().map(|(name, entry)| {
        let offset = name.span().start;
        complete([boundary, name.get_ref()], place(offset), entry, &defaults, settings)
            .map_err(|why| refusal(offset, &why))
    });
    mutants.collect()
}

fn complete(
    names: [&str; 2],
    declared: String,
    entry: &Entry,
    defaults: &Boundary,
    settings: &Settings,
) -> Result<Mutant, String> {
    if let Some(name) = names.iter().find(|name| !is_name(name)) {
        return Err(format!("{name:?} is not a name: use a-z, 0-9, `-` and `_`"));
    }
    let required = |key: &str, own: &Option<String>, default: &Option<String>| {
        let value = own.as_ref().or(default.as_ref()).filter(|it| !it.trim().is_empty());
        value.cloned().ok_or(format!("it needs `{key}`, here or at the top of the file"))
    };
    let file = required("file", &entry.file, &defaults.file)?;
    let file = match defaults.folder.as_deref() {
        Some(folder) => format!("{}/{file}", folder.trim_end_matches('/')),
        None => file,
    };
    let [find, replace] = [&entry.find, &entry.replace].map(|it| it.replace("\r\n", "\n"));
    if find.is_empty() || find == replace {
        return Err("`find` must not be empty, and `replace` must differ from it".to_owned());
    }
    let suite = entry.suite.clone().or(defaults.suite.clone());
    if !suite.as_ref().map_or(settings.suites.is_empty(), |it| settings.suites.contains_key(it)) {
        let known = Vec::from_iter(settings.suites.keys());
        return Err(format!("`suite` must be one of [mutations.suites], which has {known:?}"));
    }
    let assertion = required("assertion", &entry.assertion, &defaults.assertion)?;
    if assertion.replace("...", "").trim().is_empty() {
        return Err("`assertion` must hold some text".to_owned());
    }
    Ok(Mutant {
        name: names.join("/"),
        declared,
        file,
        find,
        replace,
        suite,
        test: required("test", &entry.test, &defaults.test)?,
        assertion,
        semantic: entry.semantic.unwrap_or(defaults.semantic),
    })
}

/// It is safe as a file name everywhere.
fn is_name(name: &str) -> bool {
    let plain = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit();
    name.starts_with(plain) && name.chars().all(|it| plain(it) || "-_".contains(it))
}

impl Mutant {
    /// Whether a failure's message is that of the designated assertion. Runs of white space are
    /// alike, so that one line of the catalog can quote several of a message.
    pub(crate) fn is_killed_by(&self, message: &str) -> bool {
        let [message, assertion] =
            [message, &self.assertion].map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
        let mut parts = assertion.split(GAP);
        parts.try_fold(message.as_str(), |rest, part| Some(rest.split_once(part)?.1)).is_some()
    }
}
