//! `gates pack`: the NuGet packages that put `gates check` into `dotnet build`.
//!
//! They hold no path and no binary of ours, so their bytes depend only on our version and the SDK's.

use std::error::Error as StdError;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;
use sharpgate_oracles::dotnet::{Sdk, portable_attributes};
use sharpgate_support::write_atomically;

use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::output::Answer;

pub(crate) const TARGETS: &str = include_str!("Sharpgate.targets");

const VERSION: &str = env!("CARGO_PKG_VERSION");
const BUILD: &str = "Sharpgate";
const ATTRIBUTES: &str = "Sharpgate.Attributes";

/// Each of SharpProof's packages, with the one of ours that does its job.
const STAND_INS: [(&str, &str); 3] = [
    ("SharpProof.Attributes", ATTRIBUTES),
    ("SharpProof", BUILD),
    ("SharpProof.Verifier.Win-x64", BUILD),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write them into, which NuGet can use as a package source
    #[arg(value_name = "FEED")]
    feed: PathBuf,
    /// Also write packages of SharpProof's names that lead to ours, so that a project which
    /// refers to them needs no edit
    #[arg(
        long,
        value_name = "VERSION",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "1.0.0-preview.1",
        value_parser = version,
    )]
    stand_ins: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<Answer> {
    let mut packages = write_feed(&args.feed)?;
    if let Some(version) = &args.stand_ins {
        for (id, ours) in STAND_INS {
            let description = &format!("Not SharpProof's package: it only refers to {ours}.");
            let package = Package { id, version, description, needs: Some(ours), file: None };
            packages.push(package.write(&args.feed)?);
        }
    }
    let packages = Vec::from_iter(packages.iter().map(|path| path.display().to_string()));
    Ok(Answer::new(Exit::Passed, &json!({ "packages": packages }), packages.join("\n")))
}

/// Writes our two packages, and returns their files.
pub(crate) fn write_feed(feed: &Path) -> Result<Vec<PathBuf>> {
    let assembly = portable_attributes(&Sdk::find().map_err(Error::infrastructure)?)?;
    let attributes = Package {
        id: ATTRIBUTES,
        version: VERSION,
        description: "The contract API that Sharpgate verifies.",
        needs: None,
        file: Some(("lib/netstandard2.0/SharpProof.Attributes.dll", &assembly)),
    };
    let build = Package {
        id: BUILD,
        version: VERSION,
        description: "Runs Sharpgate's verifier after the C# compiler.",
        needs: Some(ATTRIBUTES),
        file: Some(("buildTransitive/Sharpgate.targets", TARGETS.as_bytes())),
    };
    [attributes, build].iter().map(|package| package.write(feed)).collect()
}

struct Package<'a> {
    id: &'a str,
    version: &'a str,
    description: &'a str,
    /// One of ours, at exactly this version of Sharpgate.
    needs: Option<&'a str>,
    file: Option<(&'a str, &'a [u8])>,
}

impl Package<'_> {
    fn write(&self, feed: &Path) -> Result<PathBuf> {
        let path = feed.join(format!("{}.{}.nupkg", self.id, self.version));
        let written = self.archive().and_then(|bytes| Ok(write_atomically(&path, bytes)?));
        written.map_err(|cause| Error::infrastructure(format!("{}: {cause}", path.display())))?;
        Ok(path)
    }

    fn archive(&self) -> Result<Vec<u8>, Box<dyn StdError>> {
        let (manifest_name, manifest) = (format!("{}.nuspec", self.id), self.manifest());
        let mut bytes = Vec::new();
        let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
        for (name, contents) in
            [(&*manifest_name, manifest.as_bytes())].into_iter().chain(self.file)
        {
            let (mut entry, checksum) = archive.new_file(name).start()?;
            let mut writer = checksum.wrap(&mut entry);
            writer.write_all(contents)?;
            let (_, descriptor) = writer.finish()?;
            entry.finish(descriptor)?;
        }
        archive.finish()?;
        Ok(bytes)
    }

    fn manifest(&self) -> String {
        let Self { id, version, description, .. } = self;
        let dependency = |id| format!(r#"<dependency id="{id}" version="[{VERSION}]" />"#);
        let dependencies = self.needs.map(dependency).unwrap_or_default();
        format!(
            r#"<?xml version="1.0" encoding="utf-8"?>
<package xmlns="http://schemas.microsoft.com/packaging/2013/05/nuspec.xsd">
  <metadata>
    <id>{id}</id>
    <version>{version}</version>
    <authors>Sharpgate</authors>
    <description>{description}</description>
    <license type="expression">MIT</license>
    <dependencies>{dependencies}</dependencies>
  </metadata>
</package>
"#
        )
    }
}

/// It goes into XML and a file's name.
fn version(text: &str) -> Result<String, &'static str> {
    let form = regex::Regex::new(r"^[0-9]+(\.[0-9]+){2}(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$");
    match form.expect("the pattern is valid").is_match(text) {
        true => Ok(text.to_owned()),
        false => Err("expected a version such as 1.0.0-preview.1"),
    }
}
