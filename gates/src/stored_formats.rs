//! The readers and writers of stored files, for the fuzz targets. It promises nothing.

use crate::corpus::round_trip as corpus;
use crate::fuzz::finding;
use crate::metamorph::{known, saved};

pub struct Format {
    pub name: &'static str,
    /// Reads a text and writes out what was read. The error is the line that was refused.
    pub rewrite: fn(&str) -> Result<String, usize>,
}

pub const FORMATS: &[Format] = &[
    corpus::SNAPSHOT,
    corpus::LABELS,
    corpus::MANIFEST,
    corpus::RATCHET,
    corpus::ALLOWANCES,
    corpus::DECISIONS,
    finding::FORMAT,
    known::FORMAT,
    saved::FORMAT,
];
