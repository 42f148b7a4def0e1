//! Hashes again the files that a gate read, since git does not see all of them.

use std::path::PathBuf;

use sharpgate_support::{decode, sha256_hex};

use crate::config::Config;
use crate::evidence::Stored;
use crate::sources::Pin;

/// Names the first that is no longer as it was.
pub(super) fn changed(config: &Config, stored: &Stored) -> Option<String> {
    let own = config.path.file_name().unwrap_or_default().to_string_lossy();
    if !stored.inputs.contains_key(&*own) {
        return Some(format!("it was not configured by {own}"));
    }
    let differs = |(name, hash): &(&String, &String)| {
        let Some(path) = file_of(config, name) else { return false };
        let Ok(bytes) = std::fs::read(path) else { return true };
        let text = decode(&bytes).text;
        // Some gates make line ends LF before they use a text.
        sha256_hex(&text) != **hash && sha256_hex(text.replace("\r\n", "\n")) != **hash
    };
    stored.inputs.iter().find(differs).map(|(name, _)| format!("{name} has changed since"))
}

/// `None` for what the commit or a pin vouches for.
fn file_of(config: &Config, name: &str) -> Option<PathBuf> {
    let in_source = name.split_once(':').and_then(|(source, path)| {
        let Pin::Path(folder) = &config.sources.get(source)?.pin else { return None };
        let folder = config.root().join(folder);
        folder.is_dir().then(|| folder.join(path))
    });
    in_source.or(Some(config.root().join(name)).filter(|path| path.is_file()))
}
