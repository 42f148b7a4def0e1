use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use sharpgate_support::{ReadError, decode, read_lossy, read_text, sha256_hex, write_atomically};

#[test]
fn every_unicode_encoding_gives_the_same_text() {
    let text = "é\r\n𝄞";
    let marked = format!("\u{feff}{text}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
        let decoded = decode(bytes);
        assert_eq!((decoded.text.as_str(), decoded.lossy), (text, false));
    }
}

#[test]
fn a_code_page_byte_is_flagged_or_refused_with_its_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, b"one\ncaf\xe9\n").unwrap();
    assert!(read_lossy(file.path()).unwrap().lossy);
    assert!(matches!(read_text(file.path()), Err(ReadError::Undecodable { line: 2, .. })));
}

#[test]
fn an_oversized_file_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 30).unwrap();
    assert!(matches!(read_text(file.path()), Err(ReadError::TooLarge { .. })));
}

#[test]
fn the_hash_matches_the_published_vector() {
    let expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_eq!(sha256_hex("abc"), expected);
}

#[test]
fn an_atomic_write_replaces_the_file_and_keeps_links_and_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("new/file"), folder.path().join("link"));
    write_atomically(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o754)).unwrap();
    symlink(&file, &link).unwrap();
    let reader = fs::File::open(&file).unwrap();

    write_atomically(&link, "new").unwrap();

    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o754);
    assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
}
