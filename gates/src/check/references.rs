//! What a project's references declare. Their names could hide those that the verifier knows.

use std::path::PathBuf;

use sharpgate_csharp::Referenced;
use sharpgate_csharp::symbols::CONTRACT_NAMESPACE;
use sharpgate_support::read_bytes;

use super::metadata::type_names;
use crate::error::{Error, Result};

/// A project cannot stand in for the contract API, whatever its assembly is called.
pub(super) fn read(assemblies: &[PathBuf], projects: &[PathBuf]) -> Result<Referenced> {
    let is_api = |path: &&PathBuf| path.file_stem().is_some_and(|it| it == CONTRACT_NAMESPACE);
    let mut referenced = Referenced::default();
    for path in assemblies.iter().filter(|path| !is_api(path)).chain(projects) {
        let bytes = read_bytes(path).map_err(|it| Error::input(format!("the reference {it}")))?;
        let names = type_names(&bytes).ok_or_else(|| {
            Error::input(format!("the reference {}: it is no .NET assembly", path.display()))
        })?;
        names.into_iter().for_each(|(namespace, name)| referenced.add(namespace, name));
    }
    Ok(referenced)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_given_api_goes_unread() {
        let folder = tempfile::tempdir().unwrap();
        let files = [folder.path().join("SharpProof.Attributes.dll")];
        std::fs::write(&files[0], "no assembly").unwrap();
        assert!(read(&files, &[]).is_ok());
        assert!(read(&[], &files).is_err(), "a project that is named like the API");
    }

    #[test]
    fn an_assembly_past_the_limit_is_refused_unread() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(sharpgate_support::MAX_DATA_BYTES + 1).unwrap();
        let refusal = read(&[file.path().to_owned()], &[]).err().unwrap().to_string();
        assert!(refusal.ends_with("the limit is 512 MiB"), "{refusal}");
    }
}
