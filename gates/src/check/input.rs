//! What is to be checked: the files of one compilation, and how the compiler reads them.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use sharpgate_csharp::Compilation;

use super::build::Build;
use super::{csharp_files, references, source, symbol};
use crate::error::{Error, Result};
use crate::inputs::relative;

#[derive(Default)]
pub(super) struct Input {
    pub files: Vec<File>,
    pub defines: Vec<String>,
    pub is_checked: bool,
    /// Absolute paths of `.editorconfig` files and global ones.
    pub configurations: BTreeSet<PathBuf>,
    /// Apart from the framework: the assemblies, and those that projects have built.
    references: [Vec<PathBuf>; 2],
    /// Why the compiler may read the files otherwise than we would.
    obstacle: Option<&'static str>,
    /// The folder that names start from, and how that is itself shown.
    base: (PathBuf, PathBuf),
}

pub(super) struct File {
    /// As reports show it.
    pub name: String,
    /// Absolute. Links are not followed, since an `.editorconfig` governs the folder that it is in.
    pub path: PathBuf,
}

impl Input {
    /// With the configuration that MSBuild would find for them.
    pub(super) fn of_paths(paths: &[PathBuf]) -> Result<Self> {
        let mut files = Vec::new();
        for file in csharp_files(paths)? {
            files.push(File { name: file.to_string_lossy().into_owned(), path: absolute(&file)? });
        }
        let folders = BTreeSet::from_iter(files.iter().flat_map(|it| it.path.ancestors().skip(1)));
        let candidates =
            folders.iter().flat_map(|it| [it.join(".editorconfig"), it.join(".globalconfig")]);
        let configurations = candidates.filter(|path| path.is_file()).collect();
        let base = (absolute(Path::new("."))?, PathBuf::new());
        Ok(Self { files, configurations, base, ..Self::default() })
    }

    /// Files are named from the project's folder, which is itself shown as `shown`.
    pub(super) fn of_build(build: &Build, shown: &Path) -> Result<Self> {
        let obstacle = match (build.text("CompilerResponseFile"), build.text("CodePage")) {
            (Some(_), _) => Some("CompilerResponseFile is set, and its options are not read"),
            (_, Some("0" | "65001") | None) => None,
            (_, Some(_)) => Some("CodePage is set, and only Unicode is read"),
        };
        let mut input = Self {
            files: Vec::new(),
            // The compiler, too, passes over a word that is not a symbol.
            defines: build.words("DefineConstants").iter().flat_map(|it| symbol(it)).collect(),
            is_checked: build.switch("CheckForOverflowUnderflow")?.unwrap_or(false),
            configurations: build.files("EditorConfigFiles"),
            references: ["Reference", "ProjectReference"].map(|it| Vec::from_iter(build.files(it))),
            obstacle,
            base: (build.folder().to_owned(), shown.to_owned()),
        };
        for path in build.files("Compile") {
            input.files.push(File { name: input.name(&path), path });
        }
        input.files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(input)
    }

    /// How reports show an absolute path.
    pub(super) fn name(&self, path: &Path) -> String {
        let name = self.base.1.join(relative(path, &self.base.0));
        name.strip_prefix(".").unwrap_or(&name).display().to_string()
    }

    pub(super) fn compile(&self) -> Result<Compilation> {
        if let Some(obstacle) = self.obstacle {
            return Err(Error::input(obstacle));
        }
        let trees = source::parse_all(&self.files, &self.defines)?;
        let referenced = references::read(&self.references[0], &self.references[1])?;
        Ok(Compilation::with_references(trees, referenced).checked_by_default(self.is_checked))
    }
}

/// `std::path::absolute` keeps `..`, which would count folders that the file is not in.
fn absolute(path: &Path) -> Result<PathBuf> {
    let unreadable = |cause| Error::input(format!("{}: {cause}", path.display()));
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).map_err(unreadable)?.components() {
        whole.push(part);
        if part == Component::ParentDir {
            whole = whole.canonicalize().map_err(unreadable)?;
        }
    }
    Ok(whole)
}
