//! Reads files of a bounded size. Text is UTF-8, or UTF-16 with a byte order mark. No code page is guessed.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// For a file that a person writes.
pub const MAX_TEXT_BYTES: u64 = 64 << 20;
/// The TOML parser can take a hundred times a text's size in memory.
pub const MAX_TOML_BYTES: u64 = 16 << 20;
/// For a file that a tool writes, which grows with the job.
pub const MAX_DATA_BYTES: u64 = 512 << 20;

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
    #[error("{}: the file is too large: the limit is {} MiB", path.display(), limit >> 20)]
    TooLarge { path: PathBuf, limit: u64 },
    #[error("{}:{line}: not valid UTF-8 or UTF-16; save the file as UTF-8", path.display())]
    Undecodable { path: PathBuf, line: usize },
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, _, lossy) = encoding_rs::UTF_8.decode(bytes);
    Decoded { text: text.into_owned(), lossy }
}

/// Reads a file in which every byte must decode.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    whole(path, read_lossy(path)?)
}

/// The same for a file that goes to the TOML parser.
pub fn read_toml_text(path: &Path) -> Result<String, ReadError> {
    whole(path, decode(&read_up_to(path, MAX_TOML_BYTES)?))
}

/// The same for a file that a tool has written, such as a snapshot.
pub fn read_stored(path: &Path) -> Result<String, ReadError> {
    whole(path, decode(&read_bytes(path)?))
}

/// Reads a file in which stray bytes may be harmless, as they are in a comment.
pub fn read_lossy(path: &Path) -> Result<Decoded, ReadError> {
    Ok(decode(&read_up_to(path, MAX_TEXT_BYTES)?))
}

/// Reads an archive, an assembly or a log.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    read_up_to(path, MAX_DATA_BYTES)
}

fn whole(path: &Path, Decoded { text, lossy }: Decoded) -> Result<String, ReadError> {
    if lossy {
        let before = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER);
        let line = 1 + before.filter(|&c| c == '\n').count();
        return Err(ReadError::Undecodable { path: path.to_owned(), line });
    }
    Ok(text)
}

fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let failed = |cause| ReadError::Io { path: path.to_owned(), cause };
    let file = File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    if length <= limit {
        let mut bytes = Vec::with_capacity(length as usize);
        // A pipe tells no length.
        file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
        if bytes.len() as u64 <= limit {
            return Ok(bytes);
        }
    }
    Err(ReadError::TooLarge { path: path.to_owned(), limit })
}
