//! Lets the binary find Z3 without Cargo: beside it in a release archive, or else where the build
//! found it. A library's link arguments do not reach its dependents, so this has to be done here.

use std::env;

fn main() {
    let z3_folder =
        env::var("DEP_SHARPGATE_Z3_LIB_DIR").expect("`sharpgate-z3` exports its folder");
    let is_macos = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "macos");
    let archive_folder = if is_macos { "@loader_path/../lib" } else { "$ORIGIN/../lib" };
    for folder in [archive_folder, &z3_folder] {
        // Not `-Wl,`, which would split a path at its commas.
        for argument in ["-Xlinker", "-rpath", "-Xlinker", folder] {
            println!("cargo::rustc-link-arg={argument}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
