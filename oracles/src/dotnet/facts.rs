//! Roslyn's reading of source text, to hold our parser and binder against.

use serde::{Deserialize, Deserializer};
use sharpgate_csharp::Constant;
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
    #[serde(deserialize_with = "span")]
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
        loop {
            match self.ask(&Request::Facts { files, defines })? {
                Reply { items, death: None } => {
                    return Ok(Ok(items.into_iter().map(File::into_facts).collect()));
                }
                Reply { death: Some(death), .. } if death.doubtful => {}
                Reply { death: Some(death), .. } => return Ok(Err(death.into_failure())),
            }
        }
    }
}

/// What `FactsRequest.cs` writes. Names and calls refer to `symbols` by position.
#[derive(Deserialize)]
struct File {
    symbols: Vec<WireSymbol>,
    names: Vec<WireName>,
    expressions: Vec<WireExpression>,
    calls: Vec<WireCall>,
    shapes: Vec<Shape>,
    members_with_errors: Vec<WireSpan>,
    errors: Vec<CompileError>,
}

#[derive(Deserialize)]
struct WireSpan(#[serde(deserialize_with = "span")] Span);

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
    span: WireSpan,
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
    span: WireSpan,
    symbol: usize,
}

#[derive(Deserialize)]
struct WireExpression {
    span: WireSpan,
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
    span: WireSpan,
    target: usize,
    parameters: Vec<String>,
    arguments: Vec<usize>,
    expanded: bool,
    overloaded: bool,
    erasable: bool,
}

fn span<'de, D: Deserializer<'de>>(json: D) -> Result<Span, D::Error> {
    Deserialize::deserialize(json).map(|(start, end)| Span { start, end })
}

impl File {
    fn into_facts(self) -> FileFacts {
        let symbol = |position: usize| {
            let WireSymbol { kind, full_name, declaration } = &self.symbols[position];
            let declaration =
                declaration.as_ref().map(|at| Declaration { file: at.file, name: at.span.0 });
            Symbol { kind: *kind, full_name: full_name.clone(), declaration }
        };
        let expression = |WireExpression { span, natural_type, converted_type, constant }| {
            let constant = constant.map(|constant| constant.0);
            (span.0, Expression { natural_type, converted_type, constant })
        };
        let call = |call: WireCall| {
            let WireCall { parameters, arguments, expanded, overloaded, erasable, .. } = call;
            let target = symbol(call.target);
            (call.span.0, Call { target, parameters, arguments, expanded, overloaded, erasable })
        };
        FileFacts {
            facts: Facts {
                symbols: self.names.iter().map(|name| (name.span.0, symbol(name.symbol))).collect(),
                expressions: self.expressions.into_iter().map(expression).collect(),
                calls: self.calls.into_iter().map(call).collect(),
            },
            shapes: self.shapes,
            members_with_errors: self.members_with_errors.iter().map(|span| span.0).collect(),
            errors: self.errors,
        }
    }
}
