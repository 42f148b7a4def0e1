use super::{JSON, MATH, check, class, ensuring};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// `¤` stands for the byte that is `é` in Windows-1252.
fn with_legacy_byte(text: &str) -> Vec<u8> {
    text.split('¤').map(str::as_bytes).collect::<Vec<_>>().join(&0xe9)
}

#[test]
fn the_way_a_file_was_saved_changes_no_byte() {
    let windows = format!("\u{feff}{}", MATH.replace('\n', "\r\n"));
    let saved = [
        format!("\u{feff}{MATH}").into_bytes(),
        MATH.replace('\n', "\r").into_bytes(),
        MATH.trim_end().into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        windows.into_bytes(),
        with_legacy_byte(&format!("{MATH}// caf¤\n#region caf¤\n#endregion\n")),
    ];
    for options in [&[], JSON] {
        let clean = check(MATH, options).exits(5);
        for bytes in &saved {
            assert_eq!(check(bytes, options), clean);
        }
    }
}

#[test]
fn a_legacy_byte_that_could_change_a_verdict_is_refused() {
    for members in [
        ensuring("'¤' == 65533"),
        ensuring("\"¤\" != null"),
        ensuring("@\"¤\" != null"),
        ensuring("$\"¤{1}\" != null"),
        "static int caf¤;".to_owned(),
        // The comment makes the compiler read the whole file in a code page, the literal too.
        ensuring("/* ¤ */ \"é\".Length == 1"),
    ] {
        let source = with_legacy_byte(&class("A", &members));
        check(source, &[]).exits(2).says("A.cs:2:").says("save it as UTF-8");
    }
}

#[test]
fn unicode_literals_are_judged_and_a_real_replacement_character_is_one_of_them() {
    let source = class("A", &ensuring("'é' == 233 && '\u{fffd}' == 65533"));
    check(source, &[]).exits(0).says("1 proven");
}

#[test]
fn utf16_without_a_mark_is_refused_by_name() {
    check(utf16(MATH, u16::to_le_bytes), &[]).exits(2).says("save it as UTF-8");
}
