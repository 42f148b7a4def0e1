//! Builds `Planted.cs`. The tests of `gates` use this module too.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use sharpgate_oracles::dotnet::Sdk;
use sharpgate_support::{sha256_hex, write_atomically};

pub(crate) static SDK: LazyLock<Sdk> =
    LazyLock::new(|| Sdk::find().unwrap_or_else(|missing| panic!("{missing}")));

pub(crate) static PLANTED: LazyLock<PathBuf> =
    LazyLock::new(|| library("Planted", include_str!("Planted.cs")));

/// Compiles against Roslyn, and keeps the result between runs.
pub(crate) fn library(name: &str, source: &str) -> PathBuf {
    let key = sha256_hex(format!("{} {source}", SDK.version));
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&key[..16]).join(format!("{name}.dll"));
    if !path.exists() {
        let scratch = tempfile::tempdir().unwrap();
        fs::write(scratch.path().join(format!("{name}.cs")), source).unwrap();
        let roslyn = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
        let needed = [
            "Runtime",
            "Collections",
            "Collections.Immutable",
            "Linq",
            "Threading",
            "Threading.Thread",
        ];
        let libraries = needed.map(|it| SDK.references.join(format!("System.{it}.dll")));
        let references = roslyn.map(|it| SDK.roslyn().join(it)).into_iter().chain(libraries);
        let mut csc = SDK.exec(&SDK.roslyn().join("csc.dll"));
        csc.current_dir(&scratch).args(["-noconfig", "-target:library", &format!("{name}.cs")]);
        let output =
            csc.args(references.map(|it| format!("-r:{}", it.display()))).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        let built = fs::read(scratch.path().join(format!("{name}.dll"))).unwrap();
        write_atomically(&path, built).unwrap();
    }
    path
}
