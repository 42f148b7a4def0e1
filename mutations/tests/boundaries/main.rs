//! Sharpgate's own boundaries: which crate may use which, and which files a verdict rests on.

mod crates;
mod trusted;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// As paths from `folder`, without hidden files and build output.
fn files_below(folder: &Path) -> Vec<PathBuf> {
    let is_source = |name: &str| !name.starts_with('.') && name != "target";
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|it| is_source(&it.file_name().to_string_lossy()));
    let files = entries.map(Result::unwrap).filter(|it| !it.file_type().is_dir());
    files.map(|it| it.path().strip_prefix(folder).unwrap().to_owned()).collect()
}

/// A copy of the workspace, to plant a fault in.
struct Planted(TempDir);

impl Planted {
    fn new() -> Self {
        let copy = Self(tempfile::tempdir().unwrap());
        let mut paths = vec![PathBuf::from("Cargo.toml"), PathBuf::from("gates.toml")];
        for folder in crates::of(repository()).keys() {
            let files = files_below(&repository().join(folder));
            paths.extend(files.iter().map(|file| Path::new(folder).join(file)));
        }
        for path in paths {
            copy.write(&path, fs::read(repository().join(&path)).unwrap());
        }
        copy
    }

    fn root(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.root().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    #[track_caller]
    fn replace(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = fs::read_to_string(self.root().join(path)).unwrap();
        assert!(text.contains(old), "no {old:?} in {path}");
        self.write(path, text.replacen(old, new, 1))
    }

    fn add_crate(&self, folder: &str) -> &Self {
        let manifest = "[package]\nname = 'planted'\nedition = '2024'\n";
        self.write(format!("{folder}/Cargo.toml"), manifest);
        self.write(format!("{folder}/src/lib.rs"), "")
    }
}
