//! How `gates.toml` describes a source.

use std::fmt;
use std::path::PathBuf;

use serde::Deserialize;

/// One `[sources.NAME]` table.
#[derive(Deserialize)]
#[serde(try_from = "Table")]
pub(crate) struct Source {
    pub pin: Pin,
    /// Only a path may go without.
    pub license: Option<License>,
}

pub(crate) struct License {
    pub spdx: String,
    pub file: Subtree,
}

pub(crate) enum Pin {
    Path(PathBuf),
    Git { url: String, commit: String },
    Package(Package),
}

pub(crate) struct Package {
    pub registry: Registry,
    pub name: String,
    pub version: String,
    /// Of the archive, in lowercase.
    pub sha256: String,
}

#[derive(Clone, Copy)]
pub(crate) enum Registry {
    Pypi,
    Npm,
}

impl Pin {
    /// The hash that fixes the contents. A path has none.
    pub(crate) fn revision(&self) -> Option<&str> {
        match self {
            Self::Path(_) => None,
            Self::Git { commit, .. } => Some(commit),
            Self::Package(package) => Some(&package.sha256),
        }
    }
}

/// Where the source lives. A package is written as a package URL.
impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => write!(f, "{}", path.display()),
            Self::Git { url, .. } => f.write_str(url),
            Self::Package(Package { registry, name, version, .. }) => {
                let registry = match registry {
                    Registry::Pypi => "pypi",
                    Registry::Npm => "npm",
                };
                write!(f, "pkg:{registry}/{}@{version}", name.replace('@', "%40"))
            }
        }
    }
}

/// A file or folder within a source, with `/` between its parts. Empty for the whole source.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Subtree(String);

impl From<String> for Subtree {
    fn from(path: String) -> Self {
        let parts = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        Self(Vec::from_iter(parts).join("/"))
    }
}

impl Subtree {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn contains(&self, path: &str) -> bool {
        let rest = path.strip_prefix(&self.0);
        self.0.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Table {
    path: Option<PathBuf>,
    git: Option<String>,
    commit: Option<String>,
    pypi: Option<String>,
    npm: Option<String>,
    version: Option<String>,
    sha256: Option<String>,
    license: Option<String>,
    license_file: Option<Subtree>,
}

impl TryFrom<Table> for Source {
    type Error = String;

    fn try_from(table: Table) -> Result<Self, String> {
        let Table { path, git, commit, pypi, npm, version, sha256, license, license_file } = table;
        let pin = match (path, git, commit, pypi, npm, version, sha256) {
            (Some(path), None, None, None, None, None, None) => Pin::Path(path),
            (None, Some(url), Some(commit), None, None, None, None) => {
                Pin::Git { url, commit: hex(&commit, 40, "commit")? }
            }
            (None, None, None, Some(name), None, Some(version), Some(sha256)) => {
                package(Registry::Pypi, name, version, &sha256)?
            }
            (None, None, None, None, Some(name), Some(version), Some(sha256)) => {
                package(Registry::Npm, name, version, &sha256)?
            }
            _ => {
                return Err("a source has `path` alone, `git` with `commit`, \
                            or `pypi` or `npm` with `version` and `sha256`"
                    .into());
            }
        };
        let license = match (license, license_file, &pin) {
            (Some(spdx), Some(file), _) => Some(License { spdx, file }),
            (None, None, Pin::Path(_)) => None,
            _ => return Err("give both `license`, an SPDX ID, and `license-file`".into()),
        };
        Ok(Self { pin, license })
    }
}

/// The name and version go to a client, which would also take options and addresses there.
fn package(registry: Registry, name: String, version: String, sha256: &str) -> Result<Pin, String> {
    let is_plain = |word: &str| {
        word.starts_with(|it: char| it.is_ascii_alphanumeric())
            && word.chars().all(|it| it.is_ascii_alphanumeric() || "._-+".contains(it))
    };
    let name_is_plain = match (registry, name.strip_prefix('@').and_then(|it| it.split_once('/'))) {
        (Registry::Npm, Some((scope, rest))) => is_plain(scope) && is_plain(rest),
        _ => is_plain(&name),
    };
    if !name_is_plain || !is_plain(&version) {
        return Err(format!("{name:?} {version:?} is not a package name with an exact version"));
    }
    Ok(Pin::Package(Package { registry, name, version, sha256: hex(sha256, 64, "sha256")? }))
}

fn hex(text: &str, digits: usize, key: &str) -> Result<String, String> {
    match text.len() == digits && text.chars().all(|it| it.is_ascii_hexdigit()) {
        true => Ok(text.to_ascii_lowercase()),
        false => Err(format!("`{key}` must be all {digits} hexadecimal digits")),
    }
}
