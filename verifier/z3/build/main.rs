//! Puts Z3 where the linker and Cargo's loader path find it, and tells the build scripts of direct
//! dependents its lasting folder in `DEP_SHARPGATE_Z3_LIB_DIR`, for their rpath.

mod pin;
mod wheel;

use std::env;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sharpgate_support::{CACHE_VARIABLE, cache_dir};

/// Names a folder with the user's own shared Z3 library.
const OWN_Z3: &str = "SHARPGATE_Z3_DIR";

fn main() {
    if let Err(error) = provide() {
        let advice = format!("To use a Z3 of your own, set {OWN_Z3} to its library's folder.");
        for line in format!("cannot provide Z3: {error:#}\n{advice}").lines() {
            println!("cargo::error={line}");
        }
    }
}

fn provide() -> Result<()> {
    let os = env::var("CARGO_CFG_TARGET_OS")?;
    let link_name = if os == "macos" { "libz3.dylib" } else { "libz3.so" };
    let library = match folder_from(OWN_Z3)? {
        Some(folder) => folder.join(link_name),
        None => obtain_pinned(&os)?,
    };
    let folder = library.parent().context("the library has no folder")?;
    ensure!(library.is_file(), "{} does not exist", library.display());
    // Cargo also runs this script again when a watched file is gone.
    println!("cargo::rerun-if-changed={}", library.display());
    println!("cargo::metadata=lib_dir={}", folder.display());

    // Cargo puts search paths inside `target/` ahead of the system's, and only those on the
    // loader path of tests.
    let links = PathBuf::from(env::var("OUT_DIR")?).join("lib");
    link_libraries(folder, &links)?;
    if !links.join(link_name).exists() {
        symlink(&library, links.join(link_name))?;
    }
    println!("cargo::rustc-link-search=native={}", links.display());
    Ok(())
}

fn obtain_pinned(os: &str) -> Result<PathBuf> {
    let arch = env::var("CARGO_CFG_TARGET_ARCH")?;
    let library = pin::library(os, &arch).with_context(|| format!("no wheel for {arch} {os}"))?;
    let cache = folder_from(CACHE_VARIABLE)?.map_or_else(cache_dir, Ok)?;
    let folder = cache.join(format!("z3-{}-{arch}-{os}", pin::VERSION));
    library.obtain(&folder, "python3")?;
    println!("cargo::rustc-env=SHARPGATE_Z3_PINNED={}", pin::VERSION);
    Ok(folder.join(library.name))
}

fn folder_from(variable: &str) -> Result<Option<PathBuf>> {
    println!("cargo::rerun-if-env-changed={variable}");
    let folder = env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
    // A build script does not run in the folder where the user typed the command.
    ensure!(folder.as_deref().is_none_or(Path::is_absolute), "{variable} must be an absolute path");
    Ok(folder)
}

/// Makes `links` hold a link to each Z3 file of `folder`, and nothing else.
fn link_libraries(folder: &Path, links: &Path) -> Result<()> {
    let _ = fs::remove_dir_all(links);
    fs::create_dir(links)?;
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if name.to_string_lossy().starts_with("libz3.") {
            symlink(folder.join(&name), links.join(&name))?;
        }
    }
    Ok(())
}
