//! The symbol table: every namespace, type and member of a compilation, with resolved signatures.

mod constraints;
mod declare_members;
mod declare_types;
mod dispatch;
mod extensions;
mod hierarchy;
pub(crate) mod lookup;
mod model;
mod mutability;
mod referenced;
mod scopes;
mod signatures;
mod types;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

pub(crate) use extensions::Extensions;
pub use model::*;
pub(crate) use signatures::base_entries;
pub use types::{Real, Type};

pub use self::referenced::Referenced;
use crate::census::Counted;
use crate::syntax::{self, Node, SyntaxTree};

#[doc(hidden)]
pub const LIBRARY_SOURCE: &str = concat!(
    include_str!("../../library/models.cs"),
    include_str!("../../library/system.cs"),
    include_str!("../../library/exceptions.cs"),
    include_str!("../../library/interfaces.cs"),
    include_str!("../../library/sequences.cs"),
    include_str!("../../library/tables.cs"),
    include_str!("../../library/attributes.cs"),
);

static LIBRARY: LazyLock<SyntaxTree> =
    LazyLock::new(|| syntax::parse("library.cs", LIBRARY_SOURCE, &[]).expect("the library parses"));

/// The library names nothing of the source, so every compilation starts from one copy of it.
static LIBRARY_TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    table.namespaces.push(Namespace::default());
    table.declare_file(None, &LIBRARY);
    let mut table = Compilation::resolving(Vec::new(), table).table;
    table.resolved = Resolved {
        imports: table.imports.len(),
        types: table.types.len(),
        methods: table.methods.len(),
        fields: table.fields.len(),
        properties: table.properties.len(),
    };
    table
});

pub const CONTRACT_NAMESPACE: &str = "SharpProof.Attributes";
/// The member name of indexers, which are looked up by their getters.
pub(crate) const INDEXER: &str = "this[]";
/// Where the library keeps what .NET does not have.
pub const MODEL_NAMESPACE: &str = "__Models";
const GLOBAL: NamespaceId = NamespaceId(0);

/// The files of one assembly and what they declare.
pub struct Compilation {
    trees: Vec<SyntaxTree>,
    pub(crate) table: Table,
    /// The overflow context outside `checked` and `unchecked`.
    pub(crate) is_checked: bool,
    _counted: Counted,
}

#[derive(Clone, Default)]
pub(crate) struct Table {
    pub namespaces: Vec<Namespace>,
    pub imports: Vec<Imports>,
    pub types: Vec<TypeSymbol>,
    pub type_parameters: Vec<TypeParameter>,
    pub methods: Vec<MethodSymbol>,
    pub fields: Vec<FieldSymbol>,
    pub properties: Vec<PropertySymbol>,
    /// The `global using` directives of all files, and what they resolve to.
    pub global_directives: Vec<(NodeRef, ImportsId)>,
    pub global_usings: Vec<Using>,
    /// The extension methods of each namespace, by name.
    pub extensions: BTreeMap<(NamespaceId, String), Vec<MethodId>>,
    /// The members of an `extension` block have no symbols.
    pub has_extension_blocks: bool,
    /// The library's types by full name, with a backtick and the arity for a generic one.
    pub library_types: BTreeMap<String, TypeId>,
    /// Whether any file has the word `dynamic` as a name.
    pub names_dynamic: bool,
    pub referenced: Referenced,
    /// How many parameters each interceptor has.
    pub interceptors: BTreeSet<usize>,
    /// For each file, the symbols that it declares.
    pub files: Vec<FileSymbols>,
    pub resolved: Resolved,
}

/// How many entries of each list need no resolving.
#[derive(Clone, Copy, Default)]
pub(crate) struct Resolved {
    pub imports: usize,
    pub types: usize,
    pub methods: usize,
    pub fields: usize,
    pub properties: usize,
}

#[derive(Clone, Default)]
pub(crate) struct FileSymbols {
    /// The scope outside every namespace.
    pub scope: Option<Scope>,
    pub types: Vec<TypeId>,
    pub methods: Vec<MethodId>,
    pub fields: Vec<FieldId>,
    pub properties: Vec<PropertyId>,
}

impl Compilation {
    /// Declares and resolves everything but method bodies, which are bound on demand.
    ///
    /// Binding recurses over the syntax tree, so deeply nested code needs a large stack.
    pub fn new(trees: Vec<SyntaxTree>) -> Self {
        Self::with_references(trees, Referenced::default())
    }

    /// A name that could mean a referenced type is left unresolved.
    pub fn with_references(trees: Vec<SyntaxTree>, referenced: Referenced) -> Self {
        let mut table = Table { referenced, ..LIBRARY_TABLE.clone() };
        for (file, tree) in trees.iter().enumerate() {
            table.files.push(FileSymbols::default());
            table.declare_file(Some(file), tree);
        }
        table.add_default_constructors(&trees);
        Self::resolving(trees, table)
    }

    fn resolving(trees: Vec<SyntaxTree>, table: Table) -> Self {
        let mut compilation =
            Self { trees, table, is_checked: false, _counted: Counted::default() };
        compilation.resolve_signatures();
        compilation.table.interceptors = compilation.interceptors();
        compilation.evaluate_constants();
        compilation
    }

    /// The compiler's `-checked` option. Constants are the same either way.
    #[must_use]
    pub fn checked_by_default(self, is_checked: bool) -> Self {
        Self { is_checked, ..self }
    }

    pub fn trees(&self) -> &[SyntaxTree] {
        &self.trees
    }

    #[doc(hidden)]
    pub fn node(&self, node: NodeRef) -> Node<'_> {
        node_in(&self.trees, node)
    }

    /// The callables declared in a file, in source order.
    #[doc(hidden)]
    pub fn methods_in(&self, file: usize) -> &[MethodId] {
        &self.table.files[file].methods
    }

    /// A type of the built-in library, by its full name.
    #[doc(hidden)]
    pub fn library_type(&self, full_name: &str) -> Option<TypeId> {
        self.table.library_types.get(full_name).copied()
    }
}

fn node_in(trees: &[SyntaxTree], node: NodeRef) -> Node<'_> {
    node.file.map_or(&*LIBRARY, |file| &trees[file]).node(node.id)
}

impl Scope {
    fn new(file: Option<usize>, imports: ImportsId) -> Self {
        Self { file, imports, ty: None, method: None, base_list_of: None }
    }

    pub(crate) fn refer(self, node: Node<'_>) -> NodeRef {
        NodeRef { file: self.file, id: node.id() }
    }

    /// `None` for the built-in library.
    pub fn file(self) -> Option<usize> {
        self.file
    }
}

macro_rules! index_by {
    ($($id:ty => $list:ident: $symbol:ty),*) => {$(
        #[doc(hidden)]
        impl Index<$id> for Compilation {
            type Output = $symbol;

            fn index(&self, id: $id) -> &$symbol {
                &self.table.$list[id.0]
            }
        }

        impl Index<$id> for Table {
            type Output = $symbol;

            fn index(&self, id: $id) -> &$symbol {
                &self.$list[id.0]
            }
        }

        impl IndexMut<$id> for Table {
            fn index_mut(&mut self, id: $id) -> &mut $symbol {
                &mut self.$list[id.0]
            }
        }
    )*};
}

index_by!(
    TypeId => types: TypeSymbol,
    TypeParameterId => type_parameters: TypeParameter,
    MethodId => methods: MethodSymbol,
    FieldId => fields: FieldSymbol,
    PropertyId => properties: PropertySymbol
);
