//! Meaning-preserving rewrites of C# source.
//!
//! A rewrite lists its sites, each a set of text edits that is safe by itself. The promises:
//!
//! - If the input compiles, so does every variant, and it behaves alike.
//! - Where a needed fact is missing, there is no site.
//! - A contract prologue stays first and contiguous.
//! - The same input gives the same sites, and no variant equals its input.

mod alpha_rename;
mod bodies;
mod braces;
mod comparisons;
mod conditional_access;
mod const_local;
mod declarations;
mod early_values;
mod edit;
mod escaped;
mod form;
mod hoisting;
mod if_true;
mod imports;
mod layout;
mod local_function;
mod members;
mod named_arguments;
mod names;
mod operands;
mod order;
mod parentheses;
mod pins;
mod precedence;
mod qualifiers;
mod regions;
mod renamable;
mod rename;
mod reorder;
mod reordered_arguments;
mod statements;
mod storage;
mod survey;
mod temporary;
mod trivia;
mod verbatim;
mod wrappers;

use sharpgate_csharp::facts::Facts;
use sharpgate_csharp::syntax::SyntaxTree;

pub use edit::{Site, Variant, apply};

/// The key of the source form that is the input itself.
pub const BASELINE: &str = "baseline";

/// The source forms that follow the baseline, in SharpProof's order.
pub const REWRITES: &[&dyn Rewrite] = &[
    &rename::Rename,
    &escaped::Escaped,
    &trivia::Trivia,
    &parentheses::Parentheses,
    &temporary::Temporary,
    &if_true::IfTrue,
    &named_arguments::NamedArguments,
    &alpha_rename::AlphaRename,
    &reorder::Reorder,
];

/// [`REWRITES`], and then the forms for analyzers. These need a compiler's
/// [details](sharpgate_csharp::details), and have no site without them.
pub const ALL_REWRITES: &[&dyn Rewrite] = &[
    &rename::Rename,
    &escaped::Escaped,
    &trivia::Trivia,
    &parentheses::Parentheses,
    &temporary::Temporary,
    &if_true::IfTrue,
    &named_arguments::NamedArguments,
    &alpha_rename::AlphaRename,
    &reorder::Reorder,
    &reordered_arguments::REORDERED_NAMED_ARGUMENTS,
    &wrappers::IDENTITY_CAST,
    &const_local::CONST_LOCAL,
    &declarations::SPLIT_DECLARATION,
    &comparisons::IS_PATTERN,
    &comparisons::SWAPPED_OPERANDS,
    &wrappers::NULL_FORGIVING,
    &wrappers::UNCHECKED,
    &braces::ADD_BRACES,
    &braces::DROP_BRACES,
    &if_true::NESTED_BLOCK,
    &imports::USING_ALIAS,
    &qualifiers::GLOBAL_QUALIFIED,
    &imports::USING_STATIC,
    &escaped::UNICODE_ESCAPES,
    &qualifiers::ADD_THIS,
    &qualifiers::DROP_THIS,
    &declarations::VAR,
    &declarations::EXPLICIT_TYPE,
    &declarations::TARGET_TYPED_NEW,
    &declarations::EXPLICIT_NEW,
    &bodies::EXPRESSION_BODY,
    &bodies::BLOCK_BODY,
    &qualifiers::STATIC_EXTENSION_CALL,
    &conditional_access::CONDITIONAL_ACCESS,
    &storage::LOCAL_TO_FIELD,
    &storage::FIELD_TO_LOCAL,
    &local_function::LOCAL_FUNCTION,
    &members::PARTIAL_SPLIT,
    &members::MEMBER_ORDER,
];

/// One file to rewrite.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub tree: &'a SyntaxTree,
    pub facts: &'a Facts,
    /// Whether the file is the whole compilation. If not, names that another file could mention
    /// are left as they are.
    pub standalone: bool,
}

pub trait Rewrite: Sync {
    /// The name of the form in case IDs and reports, such as `if-true`.
    fn key(&self) -> &'static str;

    /// What a file must hold for the rewrite to apply, as a noun phrase without an article.
    fn needs(&self) -> &'static str;

    /// Whether the form is a pure respelling, so that a diagnostic lost under it is a likely bug.
    /// The others hide code behind a temporary, a cast or a wrapper, as few analyzers expect.
    fn is_respelling(&self) -> bool;

    /// Every place where the rewrite is safe. Any selection of them may be given to [`apply`].
    fn sites(&self, source: Source<'_>) -> Vec<Site>;

    /// The file with the rewrite applied throughout.
    fn variant(&self, source: Source<'_>) -> Result<Variant, NotApplicable> {
        apply(source.tree.text(), &self.sites(source)).ok_or(NotApplicable { needs: self.needs() })
    }
}

/// Why a rewrite has no variant of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no {needs}")]
pub struct NotApplicable {
    needs: &'static str,
}
