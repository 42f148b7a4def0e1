//! What the files of a compilation declare.

use std::collections::{BTreeMap, BTreeSet};

use super::Type;
use crate::Constant;
use crate::syntax::NodeId;

macro_rules! identifiers {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) usize);
    )*};
}

identifiers!(NamespaceId, ImportsId, TypeId, TypeParameterId, MethodId, FieldId, PropertyId);

/// A syntax node of the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeRef {
    /// `None` for the built-in library.
    pub file: Option<usize>,
    pub id: NodeId,
}

/// The place from which a name is looked up.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub(crate) file: Option<usize>,
    pub(crate) imports: ImportsId,
    pub(crate) ty: Option<TypeId>,
    pub(crate) method: Option<MethodId>,
    /// A base list sees its type's parameters, but none of its members.
    pub(crate) base_list_of: Option<TypeId>,
}

#[derive(Clone, Default)]
pub(crate) struct Namespace {
    pub full_name: String,
    pub namespaces: BTreeMap<String, NamespaceId>,
    pub types: BTreeMap<String, Vec<TypeId>>,
}

/// One namespace declaration, or a whole file, with its using directives.
#[derive(Clone)]
pub(crate) struct Imports {
    pub parent: Option<ImportsId>,
    pub namespace: NamespaceId,
    pub directives: Vec<NodeRef>,
    pub usings: Vec<Using>,
}

#[derive(Clone)]
pub(crate) enum Using {
    Namespace(Option<NamespaceId>),
    Static(Type),
    Alias(String, Named),
}

/// What a namespace-or-type name means. `Type::Unknown` stands for "don't know".
#[derive(Clone, Debug)]
pub(crate) enum Named {
    Namespace(NamespaceId),
    Type(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Class,
    Struct,
    Interface,
    Enum,
    Delegate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Private,
    Protected,
    Internal,
    Public,
}

#[derive(Clone)]
pub struct TypeSymbol {
    pub name: String,
    pub full_name: String,
    pub kind: TypeKind,
    pub access: Access,
    pub container: Option<TypeId>,
    /// One for each part, with the scope around that part.
    pub declarations: Vec<(NodeRef, Scope)>,
    /// Those of the containing types first.
    pub type_parameters: Vec<TypeParameterId>,
    pub(crate) arity: usize,
    /// The base class, or an enum's underlying type. `Type::Unknown` if it did not resolve.
    pub base: Option<Type>,
    pub(crate) base_is_pending: bool,
    pub(crate) interfaces: Vec<Type>,
    pub(crate) members: BTreeMap<String, Vec<Member>>,
    pub constructors: Vec<MethodId>,
    /// All that are declared, with accessors and explicit implementations.
    pub methods: Vec<MethodId>,
    /// In declaration order, with the hidden fields of automatic properties.
    pub fields: Vec<FieldId>,
    pub is_sealed: bool,
    pub is_abstract: bool,
    pub is_library: bool,
    pub(crate) is_file_local: bool,
    /// It has members that are not listed: those the compiler writes for a record, or those that
    /// the built-in library leaves out.
    pub(crate) has_unlisted_members: bool,
    /// The names for which the opposite holds.
    pub(crate) exceptional_names: BTreeSet<String>,
    pub(crate) has_operators: bool,
    pub has_finalizer: bool,
    pub static_constructor: Option<MethodId>,
    pub is_record_class: bool,
    /// It has a field-like event with an initializer, which construction would run.
    pub has_event_initializer: bool,
}

#[derive(Clone)]
pub struct TypeParameter {
    pub name: String,
    pub declaration: NodeRef,
    /// The types that it converts to, with `Type::Unknown` for any that we cannot see.
    pub bounds: Vec<Type>,
    pub is_class: bool,
    pub is_struct: bool,
    /// It has `new()`, `unmanaged` or another constraint that is not checked.
    pub has_other_constraint: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Member {
    Type(TypeId),
    Method(MethodId),
    Field(FieldId),
    Property(PropertyId),
    /// An event, or an indexer without a plain getter. It only matters because it hides others.
    Unmodelled(Access),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Ordinary,
    Constructor,
    StaticConstructor,
    Finalizer,
    Operator,
    /// An accessor of a property, an indexer or an event.
    Accessor,
    /// The assignment that a field's or property's initializer stands for.
    Initializer(FieldId),
}

#[derive(Clone)]
pub struct MethodSymbol {
    pub name: String,
    pub kind: MethodKind,
    pub owner: TypeId,
    pub access: Access,
    /// `None` for a default constructor.
    pub declaration: Option<NodeRef>,
    /// The token that diagnostics point at.
    pub name_token: NodeRef,
    /// A block, an arrow clause or an initializer's expression.
    pub body: Option<NodeRef>,
    pub scope: Scope,
    pub type_parameters: Vec<TypeParameterId>,
    pub parameters: Vec<Parameter>,
    pub return_type: Type,
    pub(crate) return_syntax: Option<NodeRef>,
    /// Those on the method and on its return value. An accessor also has its property's.
    pub attributes: Vec<Attribute>,
    /// The field that an automatic accessor reads or writes.
    pub backing_field: Option<FieldId>,
    /// For an indexer's getter, its setter.
    pub setter: Option<MethodId>,
    /// The interface whose member it implements explicitly.
    pub implements: Option<Type>,
    pub is_static: bool,
    pub is_extension: bool,
    /// A call may reach another body: it is virtual, abstract or an unsealed override.
    pub is_overridable: bool,
    pub is_override: bool,
    pub is_async: bool,
    pub is_partial: bool,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    /// `None` for `value`.
    pub name_token: Option<NodeRef>,
    pub ty: Type,
    pub(crate) type_syntax: Option<NodeRef>,
    pub passing: Passing,
    pub is_params: bool,
    pub(crate) default: Option<NodeRef>,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Value,
    Ref,
    Out,
    In,
    RefReadonly,
}

impl Parameter {
    pub fn is_by_reference(&self) -> bool {
        self.passing != Passing::Value
    }

    pub fn is_optional(&self) -> bool {
        self.is_params || self.default.is_some()
    }
}

#[derive(Clone)]
pub struct Attribute {
    pub node: NodeRef,
    /// `None` if the name did not resolve.
    pub class: Option<TypeId>,
    pub on_return: bool,
}

#[derive(Clone)]
pub struct FieldSymbol {
    /// The property's name, for a hidden field.
    pub name: String,
    pub owner: TypeId,
    pub access: Access,
    pub name_token: NodeRef,
    pub(crate) scope: Scope,
    pub ty: Type,
    pub(crate) type_syntax: Option<NodeRef>,
    pub attributes: Vec<Attribute>,
    pub initializer: Option<MethodId>,
    pub(crate) constant: Option<ConstantField>,
    pub is_static: bool,
    pub is_readonly: bool,
    /// Code outside the type can give it any value.
    pub is_freely_assignable: bool,
    /// Its setter is an `init` accessor.
    pub is_init_only: bool,
}

#[derive(Clone)]
pub(crate) struct ConstantField {
    pub definition: ConstantDefinition,
    pub state: Evaluation,
}

#[derive(Clone, Copy)]
pub(crate) enum ConstantDefinition {
    Expression(NodeRef),
    /// An enum member without a value: one more than the member before, or zero.
    After(Option<FieldId>),
}

#[derive(Clone)]
pub(crate) enum Evaluation {
    Pending,
    Started,
    Done(Option<Constant>),
}

#[derive(Clone)]
pub struct PropertySymbol {
    pub name: String,
    pub owner: TypeId,
    pub(crate) access: Access,
    pub name_token: NodeRef,
    pub(crate) scope: Scope,
    pub(crate) type_syntax: Option<NodeRef>,
    pub ty: Type,
    pub getter: Option<MethodId>,
    pub setter: Option<MethodId>,
    pub backing_field: Option<FieldId>,
    pub is_static: bool,
}
