//! `.editorconfig` files and global ones, read as the C# compiler reads them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use sharpgate_support::read_lossy;

use super::section::Pattern;
use super::severity::Setting;
use crate::error::{Error, Result};

/// The keys that can concern us start with one of these. The SDK's files have thousands of others.
const KEPT: [&str; 3] =
    ["dotnet_diagnostic.sp", "dotnet_analyzer_diagnostic.severity", "sharpproof_"];
/// What a file says of itself, before its first section.
const HEADING: [&str; 3] = ["root", "is_global", "global_level"];
const LEVEL_OF_GLOBALCONFIG: i32 = 100;

/// By key, in lowercase.
pub(super) type Entries = BTreeMap<String, Entry>;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub value: String,
    pub file: PathBuf,
    pub line: u32,
}

#[derive(Default)]
pub(super) struct AnalyzerConfig {
    pub global: Entries,
    /// What a global file says in a section that is named by a source's whole path.
    by_path: BTreeMap<PathBuf, Entries>,
    /// Outer folders first.
    local: Vec<Local>,
    /// Entries that are dropped, each with the reason.
    pub refused: Vec<(Entry, String)>,
}

struct Local {
    folder: PathBuf,
    is_root: bool,
    sections: Vec<(Pattern, Entries)>,
}

impl AnalyzerConfig {
    pub(super) fn read(paths: &BTreeSet<PathBuf>) -> Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            files.push((path.as_path(), read_lossy(path).map_err(Error::input)?.text));
        }
        Ok(Self::new(&files))
    }

    pub(super) fn new(files: &[(&Path, String)]) -> Self {
        let mut config = Self::default();
        let mut offers: BTreeMap<_, BTreeMap<i32, Vec<Entry>>> = BTreeMap::new();
        for (path, text) in files {
            let sections = parse(path, text, &mut config.refused);
            let heading = |key: &str| sections[0].1.get(key).map(|entry| entry.value.as_str());
            let has_global_name =
                path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(".globalconfig"));
            if has_global_name || heading("is_global").is_some() {
                let usual = if has_global_name { LEVEL_OF_GLOBALCONFIG } else { 0 };
                let level = heading("global_level").and_then(|it| it.parse().ok()).unwrap_or(usual);
                for (name, entries) in sections {
                    for (key, entry) in entries.into_iter().filter(|(key, _)| is_kept(key)) {
                        let levels = offers.entry((name, key)).or_default();
                        levels.entry(level).or_default().push(entry);
                    }
                }
            } else {
                let is_root = heading("root").is_some_and(|it| it.eq_ignore_ascii_case("true"));
                let wanted = sections.into_iter().skip(1).filter(|it| !it.1.is_empty());
                let sections = wanted.filter_map(|(name, it)| Some((Pattern::new(name)?, it)));
                let folder = path.parent().unwrap_or(path).to_owned();
                config.local.push(Local { folder, is_root, sections: sections.collect() });
            }
        }
        config.local.sort_by_key(|local| local.folder.components().count());
        for ((section, key), mut levels) in offers {
            let Some((_, mut highest)) = levels.pop_last() else { continue };
            if highest.iter().any(|entry| entry.value != highest[0].value) {
                let why = format!(
                    "{key} is ignored, because another global configuration of the same level \
                     gives it another value."
                );
                config.refused.extend(highest.into_iter().map(|entry| (entry, why.clone())));
            } else if section.is_empty() {
                config.global.insert(key, highest.remove(0));
            } else {
                config.by_path.entry(section.into()).or_default().insert(key, highest.remove(0));
            }
        }
        config
    }

    /// What is said of this source in particular. Nearer files and later sections win.
    pub(super) fn of(&self, source: &Path) -> Entries {
        let above = Vec::from_iter(self.local.iter().filter(|it| source.starts_with(&it.folder)));
        let root = above.iter().rposition(|local| local.is_root).unwrap_or(0);
        let mut entries = self.by_path.get(source).cloned().unwrap_or_default();
        for Local { folder, sections, .. } in &above[root..] {
            let path = format!("/{}", source.strip_prefix(folder).unwrap_or(source).display());
            for (_, section) in sections.iter().filter(|(pattern, _)| pattern.matches(&path)) {
                entries.extend(section.clone());
            }
        }
        entries.retain(|_, entry| !entry.value.eq_ignore_ascii_case("unset"));
        entries
    }
}

fn is_kept(key: &str) -> bool {
    KEPT.iter().any(|start| key.starts_with(start))
}

/// The first section has no name. A line of no known form is passed over.
fn parse<'t>(
    file: &Path,
    text: &'t str,
    refused: &mut Vec<(Entry, String)>,
) -> Vec<(&'t str, Entries)> {
    let mut sections = vec![("", Entries::new())];
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (content, line) in lines.map(without_comment).zip(1..) {
        if let Some(name) = content.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            sections.extend((!name.is_empty()).then(|| (name, Entries::new())));
            continue;
        }
        let Some((key, value)) = content.split_once(['=', ':']) else { continue };
        let (key, value) = (key.trim_end().to_ascii_lowercase(), value.trim_start());
        let last = sections.len() - 1;
        if !(is_kept(&key) || last == 0 && HEADING.contains(&&*key)) {
            continue;
        }
        let entry = Entry { value: value.to_owned(), file: file.to_owned(), line };
        if key.ends_with(".severity") && Setting::parse(value).is_none() {
            refused.push((entry, format!("{key} is '{value}': expected {}.", Setting::WORDS)));
        } else {
            sections[last].1.insert(key, entry);
        }
    }
    sections
}

fn without_comment(line: &str) -> &str {
    let mut marks = line.match_indices(['#', ';']).map(|(at, _)| at);
    line[..marks.find(|&at| !line[..at].ends_with('\\')).unwrap_or(line.len())].trim()
}
