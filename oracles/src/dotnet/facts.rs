//! Roslyn's reading of source text, to hold our parser and binder against.

use serde::{Deserialize, Serialize};
use sharpgate_csharp::Constant;
use sharpgate_csharp::details::Details;
use sharpgate_csharp::facts::{Call, Declaration, Expression, Facts, Symbol, SymbolKind};
use sharpgate_csharp::syntax::Span;

use super::host::{Reply, Request};
use super::{CompileError, Error, Failure, Host};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileFacts {
    /// Whatever Roslyn could not bind is missing.
    pub facts: Facts,
    /// Every expression in source order, each before those inside it. The spans give the tree.
    pub shapes: Vec<Shape>,
    /// The methods and other members that hold an error, or use something of a missing type.
    /// Roslyn's facts inside them are guesses.
    pub members_with_errors: Vec<Span>,
    pub errors: Vec<CompileError>,
}

/// An expression. A type where only a type can stand is none, nor is the name after a dot.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Shape {
    pub span: Span,
    pub kind: ShapeKind,
}

/// The strings are the operator's or keyword's text.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShapeKind {
    /// `as`, and `is` before a plain type, are among these.
    Binary(String),
    Assignment(String),
    Prefix(String),
    Postfix(String),
    Checked(String),
    Cast,
    Conditional,
    Parenthesized,
    Invocation,
    MemberAccess,
    ElementAccess,
    ConditionalAccess,
    ObjectCreation,
    ArrayCreation,
    IsPattern,
    Switch,
    Lambda,
    Literal,
    /// An identifier, `this`, `base`, or a type's keyword before a dot.
    Name,
    Other,
}

impl Host {
    /// Binds the texts as one compilation and answers for each, in order. Errors in the source are
    /// part of the answer; the failure is always [`Failure::Lost`].
    pub fn facts(
        &mut self,
        files: &[&str],
        defines: &[&str],
    ) -> Result<Result<Vec<FileFacts>, Failure>, Error> {
        self.bind(Question { files, defines, language_version: None, details: false })
    }

    /// As [`Self::facts`], with the [`Details`] that most rewrites need. `language_version` is
    /// written as for `csc`, such as `7.3`.
    pub fn detailed_facts(
        &mut self,
        files: &[&str],
        defines: &[&str],
        language_version: Option<&str>,
    ) -> Result<Result<Vec<FileFacts>, Failure>, Error> {
        self.bind(Question { files, defines, language_version, details: true })
    }

    fn bind(&mut self, question: Question<'_>) -> Result<Result<Vec<FileFacts>, Failure>, Error> {
        loop {
            match self.ask(&Request::Facts(question))? {
                Reply { items, death: None } => {
                    return Ok(Ok(items.into_iter().map(File::into_facts).collect()));
                }
                Reply { death: Some(death), .. } if death.doubtful => {}
                Reply { death: Some(death), .. } => return Ok(Err(death.into_failure())),
            }
        }
    }
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Question<'a> {
    files: &'a [&'a str],
    defines: &'a [&'a str],
    language_version: Option<&'a str>,
    details: bool,
}

/// What `FactsRequest.cs` writes. Names and calls refer to `symbols` by position.
#[derive(Deserialize)]
pub(super) struct File {
    symbols: Vec<WireSymbol>,
    names: Vec<WireName>,
    expressions: Vec<WireExpression>,
    calls: Vec<WireCall>,
    details: Option<Details>,
    #[serde(default)]
    shapes: Vec<Shape>,
    #[serde(default)]
    members_with_errors: Vec<Span>,
    #[serde(default)]
    errors: Vec<CompileError>,
}

#[derive(Deserialize)]
struct WireSymbol {
    #[serde(with = "WireKind")]
    kind: SymbolKind,
    full_name: String,
    declaration: Option<WireDeclaration>,
}

#[derive(Deserialize)]
struct WireDeclaration {
    file: usize,
    span: Span,
}

#[derive(Deserialize)]
#[serde(remote = "SymbolKind", rename_all = "snake_case")]
enum WireKind {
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

#[derive(Deserialize)]
struct WireName {
    span: Span,
    symbol: usize,
}

#[derive(Deserialize)]
struct WireExpression {
    span: Span,
    natural_type: Option<String>,
    converted_type: Option<String>,
    constant: Option<WireConstant>,
}

#[derive(Deserialize)]
struct WireConstant(#[serde(with = "ConstantFields")] Constant);

#[derive(Deserialize)]
#[serde(remote = "Constant", rename_all = "snake_case")]
enum ConstantFields {
    Null,
    Bool(bool),
    Integer(i128),
    String(Vec<u16>),
    Real,
}

#[derive(Deserialize)]
struct WireCall {
    span: Span,
    target: usize,
    parameters: Vec<String>,
    arguments: Vec<usize>,
    expanded: bool,
    overloaded: bool,
    erasable: bool,
}

impl File {
    pub(super) fn into_facts(self) -> FileFacts {
        let symbol = |position: usize| {
            let WireSymbol { kind, full_name, declaration } = &self.symbols[position];
            let declaration =
                declaration.as_ref().map(|at| Declaration { file: at.file, name: at.span });
            Symbol { kind: *kind, full_name: full_name.clone(), declaration }
        };
        let expression = |WireExpression { span, natural_type, converted_type, constant }| {
            let constant = constant.map(|constant| constant.0);
            (span, Expression { natural_type, converted_type, constant })
        };
        let call = |call: WireCall| {
            let WireCall { parameters, arguments, expanded, overloaded, erasable, .. } = call;
            let target = symbol(call.target);
            (call.span, Call { target, parameters, arguments, expanded, overloaded, erasable })
        };
        FileFacts {
            facts: Facts {
                symbols: self.names.iter().map(|name| (name.span, symbol(name.symbol))).collect(),
                expressions: self.expressions.into_iter().map(expression).collect(),
                calls: self.calls.into_iter().map(call).collect(),
                details: self.details,
            },
            shapes: self.shapes,
            members_with_errors: self.members_with_errors,
            errors: self.errors,
        }
    }
}
