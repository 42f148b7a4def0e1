//! Turns bytes into small decisions and into values near boundaries.

use arbitrary::Unstructured;

use crate::program::{Integer, Type};

/// Where widths and signs change, and where shift counts wrap.
const POWERS: [u32; 12] = [3, 5, 6, 7, 7, 8, 15, 16, 31, 31, 32, 63];

/// Once the bytes run out, every choice is the first and every chance fails.
pub(crate) struct Choices<'a, 'data>(&'a mut Unstructured<'data>);

impl<'a, 'data> Choices<'a, 'data> {
    pub(crate) fn new(data: &'a mut Unstructured<'data>) -> Self {
        Self(data)
    }

    fn byte(&mut self) -> usize {
        self.0.bytes(1).map_or(0, |bytes| bytes[0].into())
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        match count {
            0 | 1 => 0,
            2..=32 => (self.byte() * count) >> 8,
            _ => ((self.byte() << 8 | self.byte()) * count) >> 16,
        }
    }

    /// Both ends are included.
    pub(crate) fn between(&mut self, least: usize, greatest: usize) -> usize {
        least + self.below(greatest - least + 1)
    }

    pub(crate) fn percent(&mut self, chance: usize) -> bool {
        (255 - self.byte()) * 100 < chance * 256
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub(super) fn one_of<T>(&mut self, mut options: impl Iterator<Item = T> + Clone) -> Option<T> {
        let position = self.below(options.clone().count());
        options.nth(position)
    }

    /// A value of a scalar type.
    pub(crate) fn value(&mut self, ty: Type) -> i128 {
        let Some(integer) = ty.integer() else { return self.below(2) as i128 };
        let (least, greatest) = integer.range();
        let value = match self.below(16) {
            0..=3 => self.below(10) as i128,
            4 | 5 => -1 - self.below(4) as i128,
            6 | 7 => greatest - self.pick(&[0, 0, 1, 2]),
            8 | 9 => least + self.pick(&[0, 0, 1, 2]),
            10..=12 => (self.pick(&[1, 1, -1]) << self.pick(&POWERS)) + self.pick(&[0, -1, 1]),
            13 => self.byte() as i128,
            _ => (0..integer.width() / 8).fold(0, |value, _| value << 8 | self.byte() as i128),
        };
        integer.truncate(value)
    }

    pub(super) fn integer(&mut self) -> Integer {
        use Integer::*;
        self.pick(&[
            Int, Int, Int, UInt, UInt, Long, Long, ULong, ULong, SByte, Byte, Short, UShort, Char,
        ])
    }
}
