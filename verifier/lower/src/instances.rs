//! A method is lowered once for each set of type arguments, and for each kind of variable that it
//! gets by reference.

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{MethodId, Passing, Type, TypeParameterId};
use sharpgate_ir::{FieldId, Sort};

use crate::Lowerer;

/// Generic code can instantiate itself without end.
const MAXIMUM_TYPE_SIZE: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Instance {
    pub method: MethodId,
    /// Those of its type, and then its own.
    pub type_arguments: Vec<Type>,
    /// For a struct's `this`, and then for each parameter that is passed by reference.
    pub routes: Vec<Route>,
}

/// The way to a variable, without the object and the index that it starts from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Route {
    pub root: Root,
    /// The fields of structs that lead on from there, each with its struct's type.
    pub path: Vec<(Type, FieldId)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Root {
    /// Of an object or a cell.
    Field(FieldId),
    Static(FieldId),
    Element(Sort),
}

pub(crate) fn type_parameters(code: &Compilation, method: MethodId) -> Vec<TypeParameterId> {
    [&code[code[method].owner].type_parameters[..], &code[method].type_parameters].concat()
}

impl Instance {
    pub(crate) fn apply(&self, code: &Compilation, ty: &Type) -> Type {
        match self.type_arguments.is_empty() {
            true => ty.clone(),
            false => ty.substitute(&type_parameters(code, self.method), &self.type_arguments),
        }
    }

    pub(crate) fn owner(&self, code: &Compilation) -> Type {
        self.apply(code, &code.own_type(code[self.method].owner))
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.type_arguments.iter().any(|ty| ty.size() > MAXIMUM_TYPE_SIZE)
            || self.routes.iter().any(|route| route.path.len() > MAXIMUM_TYPE_SIZE)
    }

    /// The same for a companion's method, whose receiver is a parameter.
    pub(crate) fn in_source(&self, source: MethodId) -> Self {
        Self { method: source, ..self.clone() }
    }
}

impl Lowerer<'_> {
    /// As it is written, for any type arguments and any caller.
    pub(crate) fn generic_instance(&mut self, method: MethodId) -> Instance {
        let arguments = type_parameters(self.code, method).into_iter().map(Type::Parameter);
        self.entry_instance(method, arguments.collect())
    }

    /// What it gets by reference is in cells.
    pub(crate) fn entry_instance(
        &mut self,
        method: MethodId,
        type_arguments: Vec<Type>,
    ) -> Instance {
        let (code, symbol) = (self.code, &self.code[method]);
        let mut instance = Instance { method, type_arguments, routes: Vec::new() };
        let receiver =
            Some(instance.owner(code)).filter(|it| !symbol.is_static && self.is_record(it));
        let parameters = symbol.parameters.iter().filter(|it| it.passing != Passing::Value);
        let types: Vec<Type> =
            receiver.into_iter().chain(parameters.map(|it| instance.apply(code, &it.ty))).collect();
        for ty in types {
            instance.routes.push(Route { root: Root::Field(self.cell(&ty).1), path: Vec::new() });
        }
        instance
    }
}
