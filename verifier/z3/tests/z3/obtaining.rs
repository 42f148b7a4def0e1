//! Runs the real pip, offline, on a tiny wheel.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use sharpgate_support::{sha256_hex, write_atomically};
use tempfile::TempDir;

use crate::wheel::Library;

const CONTENTS: &str = "a library";
const WHEEL: &str = "tiny-1-py3-none-any.whl";

struct Fixture {
    root: TempDir,
    wheel_hash: String,
    library_hash: String,
}

impl Fixture {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("z3/lib/libz3.so", CONTENTS),
            ("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n"),
            ("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n"),
            ("tiny-1.dist-info/RECORD", ""),
        ] {
            write_atomically(&root.path().join(path), text).unwrap();
        }
        let zip = ["-m", "zipfile", "-c", WHEEL, "z3", "tiny-1.dist-info"];
        assert!(Command::new("python3").args(zip).current_dir(&root).status().unwrap().success());
        let wheel_hash = sha256_hex(fs::read(root.path().join(WHEEL)).unwrap());
        Self { root, wheel_hash, library_hash: sha256_hex(CONTENTS) }
    }

    fn cached(&self, name: &str) -> PathBuf {
        self.root.path().join("caché folder").join(name)
    }

    fn obtain(&self, python: &str) -> Result<(), String> {
        let (root, hash) = (self.root.path().display(), &self.wheel_hash);
        let requirements =
            &format!("--no-index\n--find-links {root}\ntiny==1 --hash=sha256:{hash}");
        let library = Library { requirements, name: "libz3.so", sha256: &self.library_hash };
        library.obtain(&self.cached(""), python).map_err(|error| format!("{error:#}"))
    }

    fn assert_refused(&self, python: &str, cause: &str) {
        let message = self.obtain(python).unwrap_err();
        assert!(message.contains(cause), "{message}");
        assert!(!self.cached("libz3.so").exists() && !self.cached("staging").exists());
    }
}

#[test]
fn concurrent_builds_mend_a_damaged_cache_and_later_ones_need_no_pip() {
    let fixture = Fixture::new();
    write_atomically(&fixture.cached("libz3.so"), "a libr").unwrap();
    write_atomically(&fixture.cached("staging/wheel/z3/lib/libz3.so"), "a l").unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| fixture.obtain("python3").unwrap());
        }
    });
    assert_eq!(fs::read_to_string(fixture.cached("libz3.so")).unwrap(), CONTENTS);
    assert!(!fixture.cached("staging").exists());
    fixture.obtain("no-such-python").unwrap();
}

#[test]
fn a_wrong_hash_never_passes() {
    let wrong = || sha256_hex("something else");
    Fixture { wheel_hash: wrong(), ..Fixture::new() }.assert_refused("python3", "DO NOT MATCH");
    Fixture { library_hash: wrong(), ..Fixture::new() }.assert_refused("python3", "the pinned");
}

#[test]
fn what_is_missing_is_named() {
    let fixture = Fixture::new();
    fixture.assert_refused("no-such-python", "`no-such-python` was not found");
    fs::remove_file(fixture.root.path().join(WHEEL)).unwrap();
    fixture.assert_refused("python3", "PIP_FIND_LINKS");
}
