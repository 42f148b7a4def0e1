//! What is known about each node of one file: its symbol, type, constant value and call target.
//!
//! A missing fact means "don't know", never "no". The structure names nothing of our binder, so
//! that another compiler can supply it too.

use std::collections::BTreeMap;

use crate::Constant;
use crate::details::Details;
use crate::syntax::Span;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// By the span of an identifier token, where it declares a symbol or refers to one. The name
    /// of a constructor or finalizer maps to its type, and an argument's name to the parameter.
    pub symbols: BTreeMap<Span, Symbol>,
    /// By the span of an expression.
    pub expressions: BTreeMap<Span, Expression>,
    /// By the span of an invocation, an object creation or a constructor initializer.
    pub calls: BTreeMap<Span, Call>,
    /// `None` from the built-in binder.
    pub details: Option<Details>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol {
    pub kind: SymbolKind,
    /// Namespaces, containing types and the name, joined by dots, without type arguments. Only
    /// the name for locals, parameters and type parameters.
    pub full_name: String,
    /// The identifier that declares it, or the first of several for a partial type. `None` for
    /// namespaces, for library symbols, and for what is declared implicitly, such as `value`.
    pub declaration: Option<Declaration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Declaration {
    /// The file's position among the compilation's files.
    pub file: usize,
    pub name: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SymbolKind {
    Namespace,
    Type,
    TypeParameter,
    Method,
    Constructor,
    Property,
    Field,
    Parameter,
    Local,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    /// The type before any conversion, spelled so that it means the same anywhere in the member:
    /// `int`, `string[]`, `global::Shop.Order`. `None` for `null`, `default`, `throw` and `void`.
    pub natural_type: Option<String>,
    /// The type after the implicit conversion that its context applies.
    pub converted_type: Option<String>,
    /// `None` here does mean "not a constant".
    pub constant: Option<Constant>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub target: Symbol,
    /// The names of all the target's parameters, in order.
    pub parameters: Vec<String>,
    /// For each written argument, the position of its parameter.
    pub arguments: Vec<usize>,
    /// Whether trailing arguments are packed into a `params` array.
    pub expanded: bool,
    /// Whether other methods of this name, or other constructors, may have been candidates.
    pub overloaded: bool,
    /// Whether the target is `[Conditional]` or partial, so that the call may be erased together
    /// with its arguments.
    pub erasable: bool,
}
