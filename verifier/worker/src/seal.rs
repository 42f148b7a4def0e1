//! A JSON object whose first line names its format and version, and holds the SHA-256 of the
//! lines below. The digest shows damage and mix-ups. It is no signature.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sharpgate_support::sha256_hex;

pub(crate) trait Document: Serialize + DeserializeOwned {
    const FORMAT: &str;
    const VERSION: u32 = 1;
    /// Whether people read it, so that it is worth indenting.
    const IS_PUBLISHED: bool = false;
}

#[derive(Clone, Debug)]
pub(crate) struct Sealed {
    pub bytes: Vec<u8>,
    pub sha256: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: String,
    version: u32,
    sha256: String,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Broken {
    #[error("it does not start with the seal of a {0}")]
    NoSeal(&'static str),
    #[error("it has version {found}, and this Sharpgate reads version {known}")]
    Version { found: u32, known: u32 },
    #[error("it does not match its digest, so it was cut short or altered")]
    Digest,
    #[error("it is malformed: {0}")]
    Shape(#[from] serde_json::Error),
}

pub(crate) fn seal<D: Document>(document: &D) -> Sealed {
    let write = if D::IS_PUBLISHED { serde_json::to_string_pretty } else { serde_json::to_string };
    let object = write(document).expect("a document is a JSON object") + "\n";
    let members = object[1..].trim_start_matches('\n');
    let sha256 = sha256_hex(members);
    let (format, version) = (D::FORMAT, D::VERSION);
    let header = format!(r#"{{"format":"{format}","version":{version},"sha256":"{sha256}","#);
    Sealed { bytes: [&header, "\n", members].concat().into_bytes(), sha256 }
}

/// The document, and its digest.
pub(crate) fn open<D: Document>(bytes: &[u8]) -> Result<(D, String), Broken> {
    let split = || {
        let (first, members) = str::from_utf8(bytes).ok()?.split_once(",\n")?;
        let header: Header = serde_json::from_str(&format!("{first}}}")).ok()?;
        (header.format == D::FORMAT).then_some((header, members))
    };
    let (Header { version, sha256, .. }, members) = split().ok_or(Broken::NoSeal(D::FORMAT))?;
    if version != D::VERSION {
        return Err(Broken::Version { found: version, known: D::VERSION });
    }
    if sha256_hex(members) != sha256 {
        return Err(Broken::Digest);
    }
    // The line feed keeps the line numbers of errors right.
    Ok((serde_json::from_str(&format!("{{\n{members}"))?, sha256))
}
