//! Types as expressions and signatures have them.

use super::{Compilation, TypeId, TypeKind, TypeParameterId};
use crate::Integer;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    /// Unresolved, or of a shape that is not modelled: nullable values, tuples, pointers, `ref`
    /// types, `dynamic`, native integers and arrays of three or more dimensions. Two unknown types
    /// are not known to be the same.
    Unknown,
    /// `null`, `default` and `throw`, which take their type from their context.
    Typeless,
    Void,
    Bool,
    Integer(Integer),
    Real(Real),
    String,
    Object,
    Array(Box<Type>),
    /// The arguments are for all of the definition's type parameters, outer ones included.
    Named(TypeId, Vec<Type>),
    Parameter(TypeParameterId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Real {
    Float,
    Double,
    Decimal,
}

const KEYWORD_TYPES: [(&str, &str, Type); 15] = [
    ("bool", "System.Boolean", Type::Bool),
    ("sbyte", "System.SByte", Type::Integer(Integer::SByte)),
    ("byte", "System.Byte", Type::Integer(Integer::Byte)),
    ("short", "System.Int16", Type::Integer(Integer::Short)),
    ("ushort", "System.UInt16", Type::Integer(Integer::UShort)),
    ("char", "System.Char", Type::Integer(Integer::Char)),
    ("int", "System.Int32", Type::INT),
    ("uint", "System.UInt32", Type::Integer(Integer::UInt)),
    ("long", "System.Int64", Type::Integer(Integer::Long)),
    ("ulong", "System.UInt64", Type::Integer(Integer::ULong)),
    ("float", "System.Single", Type::Real(Real::Float)),
    ("double", "System.Double", Type::Real(Real::Double)),
    ("decimal", "System.Decimal", Type::Real(Real::Decimal)),
    ("string", "System.String", Type::String),
    ("object", "System.Object", Type::Object),
];

const GRID: &str = "__Models.Grid`1";

impl Type {
    pub const INT: Type = Type::Integer(Integer::Int);

    pub(crate) fn from_keyword(keyword: &str) -> Type {
        let known = KEYWORD_TYPES.iter().find(|row| row.0 == keyword);
        known
            .map_or(if keyword == "void" { Type::Void } else { Type::Unknown }, |row| row.2.clone())
    }

    /// Whether no part of it is unknown.
    pub fn is_known(&self) -> bool {
        match self {
            Type::Unknown => false,
            Type::Array(element) => element.is_known(),
            Type::Named(_, arguments) => arguments.iter().all(Type::is_known),
            _ => true,
        }
    }

    /// Whether it is known, and has no type parameter in it.
    pub fn is_closed(&self) -> bool {
        match self {
            Type::Unknown | Type::Parameter(_) => false,
            Type::Array(element) => element.is_closed(),
            _ => self.arguments().iter().all(Type::is_closed),
        }
    }

    pub fn arguments(&self) -> &[Type] {
        match self {
            Type::Named(_, arguments) => arguments,
            _ => &[],
        }
    }

    pub fn substitute(&self, parameters: &[TypeParameterId], arguments: &[Type]) -> Type {
        match self {
            Type::Parameter(id) => {
                let argument = parameters.iter().zip(arguments).find(|(known, _)| *known == id);
                argument.map_or(self, |(_, argument)| argument).clone()
            }
            Type::Array(element) => {
                Type::Array(Box::new(element.substitute(parameters, arguments)))
            }
            Type::Named(id, own) => Type::Named(
                *id,
                own.iter().map(|ty| ty.substitute(parameters, arguments)).collect(),
            ),
            _ => self.clone(),
        }
    }

    /// How many nodes it has. Substitution can double this at each level of a hierarchy.
    pub fn size(&self) -> usize {
        match self {
            Type::Array(element) => 1 + element.size(),
            _ => 1 + self.arguments().iter().map(Type::size).sum::<usize>(),
        }
    }
}

#[doc(hidden)]
impl Compilation {
    /// The type that a definition and its arguments make. `System.Int32` is `int`.
    pub fn construct(&self, id: TypeId, arguments: Vec<Type>) -> Type {
        let symbol = &self[id];
        let mut keywords = KEYWORD_TYPES.iter();
        match keywords.find(|row| symbol.is_library && row.1 == symbol.full_name) {
            Some(row) => row.2.clone(),
            None => Type::Named(id, arguments),
        }
    }

    /// `T[,]` is a class of the library.
    pub(crate) fn grid_of(&self, element: Type) -> Type {
        self.library_type(GRID).map_or(Type::Unknown, |id| Type::Named(id, vec![element]))
    }

    /// The elements' type, for an array of two dimensions.
    pub fn grid_element<'t>(&self, ty: &'t Type) -> Option<&'t Type> {
        let Type::Named(id, arguments) = ty else { return None };
        arguments.first().filter(|_| self[*id].is_library && self[*id].name == "Grid")
    }

    /// The type of `this` inside a definition.
    pub fn own_type(&self, id: TypeId) -> Type {
        self.construct(id, self[id].type_parameters.iter().copied().map(Type::Parameter).collect())
    }

    pub fn definition(&self, ty: &Type) -> Option<TypeId> {
        match ty {
            Type::Named(id, _) => Some(*id),
            _ => self.library_type(KEYWORD_TYPES.iter().find(|row| row.2 == *ty)?.1),
        }
    }

    pub fn kind_of(&self, ty: &Type) -> Option<TypeKind> {
        self.definition(ty).map(|id| self[id].kind)
    }

    /// Whether it is surely a reference type.
    pub fn is_reference(&self, ty: &Type) -> bool {
        match ty {
            Type::String | Type::Object | Type::Array(_) => true,
            Type::Named(id, _) => !matches!(self[*id].kind, TypeKind::Struct | TypeKind::Enum),
            _ => false,
        }
    }

    pub fn is_ref_struct(&self, ty: &Type) -> bool {
        let parts = self.definition(ty).into_iter().flat_map(|id| &self[id].declarations);
        let mut heads = parts.map(|part| self.node(part.0));
        heads.any(|head| head.has_modifier("ref") || head.child_of_kind("ref").is_some())
    }

    /// The underlying type, if it is an enum.
    pub fn enum_underlying(&self, ty: &Type) -> Option<Integer> {
        match ty {
            Type::Named(id, _) if self[*id].kind == TypeKind::Enum => match self[*id].base {
                Some(Type::Integer(underlying)) => Some(underlying),
                _ => None,
            },
            _ => None,
        }
    }

    /// How an integer, a `char` or an enum is stored.
    pub fn integer_of(&self, ty: &Type) -> Option<Integer> {
        match ty {
            Type::Integer(integer) => Some(*integer),
            _ => self.enum_underlying(ty),
        }
    }

    /// A type for people to read: `Order`, `List<int>`.
    pub fn display(&self, ty: &Type) -> String {
        self.spell_with(ty, false)
    }

    /// A type as C# source that means the same in any scope where its type parameters do.
    pub(crate) fn spell(&self, ty: &Type) -> Option<String> {
        (ty.is_known() && !matches!(ty, Type::Void | Type::Typeless))
            .then(|| self.spell_with(ty, true))
    }

    fn spell_with(&self, ty: &Type, qualified: bool) -> String {
        let escape = |name: &str| {
            // Every keyword is in lower case, and `@` on any other name does no harm.
            let escaped = qualified && name.bytes().all(|byte| byte.is_ascii_lowercase());
            format!("{}{name}", if escaped { "@" } else { "" })
        };
        // C# writes the outermost array's brackets first.
        let (mut ty, mut ranks) = (ty, String::new());
        loop {
            let (element, rank) = match (ty, self.grid_element(ty)) {
                (Type::Array(element), _) => (&**element, "[]"),
                (_, Some(element)) => (element, "[,]"),
                _ => break,
            };
            ranks += rank;
            ty = element;
        }
        let element = match ty {
            Type::Void => "void".to_owned(),
            Type::Parameter(id) => escape(&self.table.type_parameters[id.0].name),
            Type::Named(id, arguments) => {
                let symbol = &self[*id];
                let (outer, own) = arguments.split_at(arguments.len() - symbol.arity);
                let mut text = match symbol.container {
                    Some(container) => {
                        let container = Type::Named(container, outer.to_vec());
                        let container = self.spell_with(&container, qualified);
                        format!("{container}.{}", escape(&symbol.name))
                    }
                    None if qualified => {
                        let parts: Vec<String> = symbol.full_name.split('.').map(escape).collect();
                        format!("global::{}", parts.join("."))
                    }
                    None => symbol.name.clone(),
                };
                if !own.is_empty() {
                    let own: Vec<String> =
                        own.iter().map(|ty| self.spell_with(ty, qualified)).collect();
                    text += &format!("<{}>", own.join(", "));
                }
                text
            }
            _ => KEYWORD_TYPES.iter().find(|row| row.2 == *ty).map_or("?", |row| row.0).to_owned(),
        };
        element + &ranks
    }
}
