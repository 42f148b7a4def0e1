//! Random C# programs, as a typed tree of our own.
//!
//! - A [`Program`] compiles under Roslyn and ends on every input. There is no other way to get one
//!   than through the check in [`Program::new`].
//! - The same bytes and [`Settings`] give the same program, as long as [`GENERATOR_VERSION`] stays.
//! - A program is stored as JSON, and is checked again when it is read.

mod check;
mod construct;
mod domain;
mod generate;
mod input;
mod origin;
mod print;
#[cfg(test)]
mod tests;
pub mod tree;
mod types;
pub(crate) mod typing;
pub(crate) mod walk;

use serde::{Deserialize, Serialize};

pub use construct::{Construct, Constructs};
pub use domain::Domain;
pub(crate) use generate::Choices;
pub use generate::{Aim, Settings};
pub use input::{Input, Value};
pub use origin::{GENERATOR_VERSION, Origin};
pub use print::Source;
use tree::{Method, Tree};
pub use types::{Element, Exception, Integer, Type};

/// The version of the stored form of a program.
const FORMAT_VERSION: u32 = 1;

/// Why a tree is not a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a valid program: {0}")]
pub struct Invalid(&'static str);

/// A tree that has been checked and typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Program {
    tree: Tree,
    pub(crate) usage: check::Usage,
}

impl Program {
    /// The static class that holds the entry and the static fields.
    pub const CLASS: &str = "P";
    /// The public static method that is run, and that makes every claim.
    pub const ENTRY: &str = "Run";

    pub fn new(mut tree: Tree) -> Result<Self, Invalid> {
        let usage = check::check(&mut tree)?;
        Ok(Self { tree, usage })
    }

    /// An entry that takes nothing and does nothing.
    pub fn empty() -> Self {
        let tree = Tree { methods: vec![Method::default()], ..Tree::default() };
        Self::new(tree).expect("a void method may be empty")
    }

    /// Any bytes give a program, and running out of them only makes it plainer. Its limits have not
    /// been fitted yet, so its claims are mostly far from tight.
    pub fn generate(data: &mut arbitrary::Unstructured, settings: Settings) -> Self {
        Self::new(generate::tree(data, settings)).expect("the generator follows the typing rules")
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn into_tree(self) -> Tree {
        self.tree
    }

    pub fn entry(&self) -> &Method {
        &self.tree.methods[self.tree.methods.len() - 1]
    }

    /// How many calls are of a method that has a precondition.
    pub fn call_sites(&self) -> usize {
        self.usage.call_sites.into()
    }

    /// How many limits there are in what the entry can reach.
    pub fn limits(&self) -> usize {
        self.usage.limits
    }

    pub fn print(&self) -> Source {
        print::Printer::new(self).source()
    }

    /// A type as the printed text spells it.
    pub fn type_name(&self, ty: Type) -> String {
        print::Printer::new(self).type_name(ty)
    }

    /// The mutable static fields that are printed. Number `n` is named `Sn`.
    pub fn mutable_statics(&self) -> impl Iterator<Item = (usize, Type)> {
        let statics = self.tree.statics.iter().enumerate();
        let printed =
            statics.filter(|(id, field)| field.value.is_none() && self.usage.statics.has(*id));
        printed.map(|(id, field)| (id, field.ty))
    }

    /// The fields of a class or struct that are printed. Number `n` is named `Fn`.
    pub fn fields(&self, record: usize) -> impl Iterator<Item = (usize, Type)> {
        let fields = self.tree.records[record].fields.iter().enumerate();
        let printed = fields.filter(move |(index, _)| self.usage.fields[record].has(*index));
        printed.map(|(index, field)| (index, field.ty))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: Version,
    tree: Tree,
}

/// Read before the tree, so that another version is reported as such and not as a damaged tree.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Version(u32);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version == FORMAT_VERSION {
            return Ok(Self(version));
        }
        Err(format!(
            "the program has format version {version}, and this build reads {FORMAT_VERSION}"
        ))
    }
}

impl TryFrom<Stored> for Program {
    type Error = Invalid;

    fn try_from(stored: Stored) -> Result<Self, Invalid> {
        Self::new(stored.tree)
    }
}

impl From<Program> for Stored {
    fn from(program: Program) -> Self {
        Self { version: Version(FORMAT_VERSION), tree: program.tree }
    }
}
