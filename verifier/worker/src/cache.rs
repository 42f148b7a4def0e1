//! The cache on disk: a sealed file for each key. Whatever goes wrong here is a miss.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sharpgate_verifier::stages::{Argument, Cache};

use crate::seal::{self, Document};

const SUFFIX: &str = ".counterexamples.json";
const LARGEST_ENTRY: u64 = 1 << 20;

pub(crate) struct Folder(pub PathBuf);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    key: String,
    counterexamples: Vec<Vec<Argument>>,
}

impl Document for Entry {
    const FORMAT: &str = "sharpgate-cache-entry";
}

impl Cache for Folder {
    fn get(&self, key: &str) -> Option<Vec<Vec<Argument>>> {
        let path = self.path(key);
        fs::metadata(&path).ok().filter(|it| it.is_file() && it.len() <= LARGEST_ENTRY)?;
        let (entry, _) = seal::open::<Entry>(&fs::read(path).ok()?).ok()?;
        (entry.key == key).then_some(entry.counterexamples)
    }

    /// A torn entry fails its seal, so this needs neither a lock nor a flush.
    fn put(&self, key: &str, counterexamples: Vec<Vec<Argument>>) -> bool {
        let sealed = seal::seal(&Entry { key: key.to_owned(), counterexamples });
        let path = self.path(key);
        // Whatever is there has been a miss. If it is a link, its target is not ours.
        let _ = fs::remove_file(&path);
        fs::create_dir_all(&self.0).and_then(|()| fs::write(path, sealed.bytes)).is_ok()
    }
}

impl Folder {
    fn path(&self, key: &str) -> PathBuf {
        self.0.join(format!("{key}{SUFFIX}"))
    }

    /// Deletes the oldest entries until the rest fit. Other files are left alone.
    #[expect(clippy::disallowed_methods, reason = "the entries are sorted, and decide no verdict")]
    pub(crate) fn trim(&self, bytes: u64) {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let entries = files.filter(|it| it.file_name().to_string_lossy().ends_with(SUFFIX));
        let mut entries = Vec::from_iter(entries.filter_map(|entry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, entry.path(), metadata.len()))
        }));
        entries.sort();
        let mut kept = 0;
        for (_, path, length) in entries.into_iter().rev() {
            kept += length;
            if kept > bytes {
                let _ = fs::remove_file(path);
            }
        }
    }
}
