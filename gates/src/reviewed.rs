//! Before a file under version control is replaced.

use std::path::Path;

use sharpgate_support::read_bytes;

use crate::error::{Error, Result};

/// False if the file holds the text already, perhaps with the line ends that git's `autocrlf` gave
/// it. It is an error if the text passes the `limit` of whoever will read it.
pub(crate) fn needs_writing(path: &Path, text: &str, limit: u64) -> Result<bool> {
    if text.len() as u64 > limit {
        return Err(Error::input(format!(
            "{} would pass the limit of {} MiB, and no run could read it\n\
             Nothing was changed. Record fewer cases or fewer rules.",
            path.display(),
            limit >> 20
        )));
    }
    let old = read_bytes(path).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    Ok(old.is_none_or(|old| old.replace("\r\n", "\n") != text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_could_not_be_read_back_is_not_written() {
        let verdict = |length| needs_writing(Path::new("absent"), &"x".repeat(length), 1 << 20);
        assert_eq!(verdict(1 << 20), Ok(true));
        assert!(verdict((1 << 20) + 1).unwrap_err().to_string().contains("the limit of 1 MiB"));
    }
}
