//! Prints types and literals.

use std::fmt::Write;

use super::Printer;
use crate::program::tree::Spelling;
use crate::program::{Integer, Type};

impl Printer<'_> {
    pub(super) fn ty(&mut self, ty: Type) -> &mut Self {
        match ty {
            Type::Void => self.put("void"),
            Type::Null => self.put("null"),
            Type::Bool => self.put("bool"),
            Type::Integer(integer) => self.put(integer.keyword()),
            Type::Enum(id, _) => self.name('E', id.into()),
            Type::String => self.put("string"),
            Type::Object => self.put("object"),
            Type::Class(id) | Type::Struct(id) => self.name('T', id.into()),
            Type::Array(element) => self.ty(element.into()).put("[]"),
        }
    }

    pub(super) fn decimal(&mut self, value: i128) -> &mut Self {
        match u8::try_from(value) {
            Ok(digit @ 0..10) => self.text.push((b'0' + digit).into()),
            _ => _ = write!(self.text, "{}{}", sign(value), value.unsigned_abs() as u64),
        }
        self
    }

    /// Prints a constant where C# converts it to `ty`, so that a small integer needs no cast.
    pub(super) fn converted_constant(&mut self, ty: Type, value: i128) -> &mut Self {
        match ty {
            Type::Integer(Integer::SByte | Integer::Byte | Integer::Short | Integer::UShort) => {
                self.decimal(value)
            }
            _ => self.literal(ty, value, Spelling::Plain),
        }
    }

    /// Prints a constant that has exactly this type.
    pub(super) fn literal(&mut self, ty: Type, value: i128, spelling: Spelling) -> &mut Self {
        let (least, greatest) = ty.range().unwrap_or_default();
        match ty {
            Type::Enum(id, _) => {
                let members = &self.program.tree.enums[usize::from(id)].members;
                match members.iter().position(|&member| member == value) {
                    Some(index) => self.ty(ty).put(".").name('K', index),
                    None if value < 0 => self.put("(").ty(ty).put(")(").decimal(value).put(")"),
                    None => self.put("(").ty(ty).put(")").decimal(value),
                }
            }
            Type::Integer(_) if spelling == Spelling::Named && value == least => {
                self.ty(ty).put(".MinValue")
            }
            Type::Integer(_) if spelling == Spelling::Named && value == greatest => {
                self.ty(ty).put(".MaxValue")
            }
            Type::Integer(Integer::Char) => self.character(value as u16, spelling),
            Type::Integer(integer) => self.integer(integer, value, spelling),
            _ => self.put(if value == 0 { "false" } else { "true" }),
        }
    }

    fn character(&mut self, value: u16, spelling: Spelling) -> &mut Self {
        _ = match (spelling, u8::try_from(value)) {
            (Spelling::Hexadecimal, _) => write!(self.text, "'\\x{value:X}'"),
            (_, Ok(0)) => write!(self.text, "'\\0'"),
            (_, Ok(b'\n')) => write!(self.text, "'\\n'"),
            (_, Ok(plain)) if plain.is_ascii_alphanumeric() => {
                write!(self.text, "'{}'", char::from(plain))
            }
            _ => write!(self.text, "'\\u{value:04X}'"),
        };
        self
    }

    fn integer(&mut self, ty: Integer, value: i128, spelling: Spelling) -> &mut Self {
        let suffix = match ty {
            Integer::Int => "",
            Integer::UInt => "u",
            Integer::Long => "L",
            Integer::ULong => "UL",
            _ => {
                self.put("(").ty(Type::Integer(ty)).put(")");
                ""
            }
        };
        // Only in decimal is the negation of a type's least value a literal of that type.
        let spelling = if value == ty.range().0 && value < 0 { Spelling::Plain } else { spelling };
        let (sign, magnitude) = (sign(value), value.unsigned_abs() as u64);
        match spelling {
            Spelling::Hexadecimal => _ = write!(self.text, "{sign}0x{magnitude:X}"),
            Spelling::Binary if magnitude <= 0xFFFF => {
                _ = write!(self.text, "{sign}0b{magnitude:b}")
            }
            Spelling::Separated if magnitude >= 1000 => {
                _ = write!(self.text, "{sign}{}_{:03}", magnitude / 1000, magnitude % 1000);
            }
            Spelling::Bare if natural_type(magnitude) == ty => return self.decimal(value),
            _ => _ = self.decimal(value),
        }
        self.put(suffix)
    }
}

fn sign(value: i128) -> &'static str {
    if value < 0 { "-" } else { "" }
}

/// The type of a literal that has no suffix.
fn natural_type(magnitude: u64) -> Integer {
    [Integer::Int, Integer::UInt, Integer::Long]
        .into_iter()
        .find(|ty| ty.holds(magnitude.into()))
        .unwrap_or(Integer::ULong)
}
