//! Turns files into text: UTF-8, or UTF-16 with a byte order mark. No code page is guessed.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const MAX_MEBIBYTES: u64 = 64;

/// Text without its byte order mark. Line ends are as they were.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    pub text: String,
    /// Some bytes did not decode and became U+FFFD. Different characters now look alike, so
    /// whoever reads the text must refuse a U+FFFD wherever it carries meaning.
    pub lossy: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: larger than the limit of {MAX_MEBIBYTES} MiB for a text file", path.display())]
    TooLarge { path: PathBuf },
    #[error("{}:{line}: not valid UTF-8 or UTF-16; save the file as UTF-8", path.display())]
    Undecodable { path: PathBuf, line: usize },
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, _, lossy) = encoding_rs::UTF_8.decode(bytes);
    Decoded { text: text.into_owned(), lossy }
}

/// Reads a file in which every byte must decode.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    let Decoded { text, lossy } = read_lossy(path)?;
    if lossy {
        let before = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER);
        let line = 1 + before.filter(|&c| c == '\n').count();
        return Err(ReadError::Undecodable { path: path.to_owned(), line });
    }
    Ok(text)
}

/// Reads a file in which stray bytes may be harmless, as they are in a comment.
pub fn read_lossy(path: &Path) -> Result<Decoded, ReadError> {
    let limit = MAX_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| ReadError::Io { path: path.to_owned(), cause })?;
    if bytes.len() as u64 > limit {
        return Err(ReadError::TooLarge { path: path.to_owned() });
    }
    Ok(decode(&bytes))
}
