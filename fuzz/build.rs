//! Lets the targets find Z3 when libFuzzer runs them, which is without Cargo's loader path.

use std::env;

fn main() {
    let folder = env::var("DEP_SHARPGATE_Z3_LIB_DIR").expect("`sharpgate-z3` exports its folder");
    println!("cargo::rustc-link-arg=-Xlinker\ncargo::rustc-link-arg=-rpath");
    println!("cargo::rustc-link-arg=-Xlinker\ncargo::rustc-link-arg={folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
