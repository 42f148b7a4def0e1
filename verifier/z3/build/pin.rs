//! The Z3 release in use. Resource counts and models are stable only within one release.
//! Both requirements files and `.cargo/config.toml` name it too.

use crate::wheel::Library;

pub(crate) const VERSION: &str = "5.4.0.0";

/// The library inside the wheel for a target, under the name by which the loader asks for it.
pub(crate) fn library(os: &str, arch: &str) -> Option<Library<'static>> {
    let sha256 = match (os, arch) {
        ("linux", "x86_64") => "da9801be21405652344e42697e9e2e08e66e2c69d719dd2ea6e52eaeda3596eb",
        ("linux", "aarch64") => "44a58c337b4d7adb19da46e941f2ef9a1b951a7dfb71b22bb87b7e659f205a1a",
        ("linux", "riscv64") => "b2e8adebb699e52888359d2b05c9642631d55179fbf6b401efd89faee1654875",
        ("macos", "x86_64") => "06c0cfc9b0e608b5d39e3e9f41cf7a07cc0cb94821ee8dd244094a8cae9136d9",
        ("macos", "aarch64") => "bb9b8dd08c99aa7a4eda0510e6f873eb2a804f9f982cce946b70b9efa178da22",
        _ => return None,
    };
    let name = if os == "macos" { "libz3.5.4.dylib" } else { "libz3.so.5.4" };
    Some(Library { requirements: include_str!("requirements.txt"), name, sha256 })
}
