//! The names of the types that a compiled assembly declares, by partition II of ECMA-335.

/// The tables that decide how wide the rows up to `TypeDef` are.
const MODULE: usize = 0x00;
const TYPE_REF: usize = 0x01;
const TYPE_DEF: usize = 0x02;
const FIELD: usize = 0x04;
const METHOD_DEF: usize = 0x06;
const MODULE_REF: usize = 0x1a;
const TYPE_SPEC: usize = 0x1b;
const ASSEMBLY_REF: usize = 0x23;

/// Each type that is not nested, as its namespace and its name without the arity. `None` if the
/// file is no assembly.
pub(super) fn type_names(file: &[u8]) -> Option<Vec<(&str, &str)>> {
    let root = metadata_root(file)?;
    let (tables, strings) = (stream(root, b"#~")?, stream(root, b"#Strings")?);
    let mut rows = [0; 64];
    let mut at = 24;
    for (table, count) in rows.iter_mut().enumerate() {
        if (tables.get(8 + table / 8)? >> (table % 8)) & 1 == 1 {
            (*count, at) = (number(tables, at, 4)?, at + 4);
        }
    }
    let heap = |bit: u8| if tables[6] & bit == 0 { 2 } else { 4 };
    let index = |targets: &[usize], tag_bits: u32| {
        if targets.iter().all(|&table| rows[table] < 1 << (16 - tag_bits)) { 2 } else { 4 }
    };
    let (string, guid) = (heap(1), heap(2));
    at += rows[MODULE] * (2 + string + 3 * guid);
    at += rows[TYPE_REF] * (index(&[MODULE, MODULE_REF, ASSEMBLY_REF, TYPE_REF], 2) + 2 * string);
    let links =
        index(&[TYPE_DEF, TYPE_REF, TYPE_SPEC], 2) + index(&[FIELD], 0) + index(&[METHOD_DEF], 0);
    let text = |at| str::from_utf8(terminated(strings.get(number(tables, at, string)?..)?)?).ok();
    let mut names = Vec::new();
    for row in (0..rows[TYPE_DEF]).map(|row| at + row * (4 + 2 * string + links)) {
        let is_nested = number(tables, row, 4)? & 7 > 1;
        if !is_nested {
            names.push((text(row + 4 + string)?, text(row + 4)?.split('`').next()?));
        }
    }
    Some(names)
}

fn metadata_root(file: &[u8]) -> Option<&[u8]> {
    let header = file.get(number(file, 0x3c, 4)?..)?.strip_prefix(b"PE\0\0")?;
    let (optional, sections) = header.get(20..)?.split_at_checked(number(header, 16, 2)?)?;
    let sections = sections.chunks_exact(40).take(number(header, 2, 2)?);
    let at_address = |address: usize| {
        sections.clone().find_map(|section| {
            let offset = address.checked_sub(number(section, 12, 4)?)?;
            (offset < number(section, 16, 4)?).then_some(())?;
            file.get(number(section, 20, 4)? + offset..)
        })
    };
    let directories = if number(optional, 0, 2)? == 0x20b { 112 } else { 96 };
    let cli_header = at_address(number(optional, directories + 14 * 8, 4)?)?;
    at_address(number(cli_header, 8, 4)?).filter(|root| root.starts_with(b"BSJB"))
}

fn stream<'a>(root: &'a [u8], wanted: &[u8]) -> Option<&'a [u8]> {
    let mut at = 20 + number(root, 12, 4)?;
    for _ in 0..number(root, at - 2, 2)? {
        let name = terminated(root.get(at + 8..)?)?;
        if name == wanted {
            return root.get(number(root, at, 4)?..)?.get(..number(root, at + 4, 4)?);
        }
        at += 8 + (name.len() + 1).next_multiple_of(4);
    }
    None
}

fn terminated(bytes: &[u8]) -> Option<&[u8]> {
    std::ffi::CStr::from_bytes_until_nul(bytes).ok().map(std::ffi::CStr::to_bytes)
}

fn number(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    let digits = bytes.get(at..)?.get(..width)?.iter().rev();
    Some(digits.fold(0, |number, &digit| number << 8 | usize::from(digit)))
}

#[cfg(test)]
mod tests {
    use sharpgate_oracles::dotnet::Sdk;

    use super::*;

    #[test]
    fn small_and_large_assemblies_are_read_and_a_damaged_one_is_no_panic() {
        let sdk = Sdk::find().unwrap();
        let small = std::fs::read(sdk.references.join("System.Collections.dll")).unwrap();
        let names = type_names(&small).unwrap();
        assert!(names.contains(&("System.Collections.Generic", "List")), "a generic type");
        assert!(names.iter().all(|(_, name)| *name != "Enumerator"), "a nested type");
        // It has wide indexes, and is compiled ahead of time.
        let large = std::fs::read(sdk.roslyn().join("Microsoft.CodeAnalysis.CSharp.dll")).unwrap();
        let wanted = ("Microsoft.CodeAnalysis.CSharp", "CSharpCompilation");
        assert!(type_names(&large).is_some_and(|it| it.contains(&wanted)), "a large assembly");
        for at in 0..1200 {
            assert_eq!(type_names(&small[..at]), None);
            let mut damaged = small.clone();
            damaged[at] = 0xff;
            type_names(&damaged);
        }
    }
}
