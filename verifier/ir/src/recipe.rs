//! How a caller can build the inputs of a callable, so that it can simply be run on some.

use serde::{Deserialize, Serialize};

use crate::{Callable, FieldId, FunctionId, Postcondition, TypeId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trial {
    /// For a generic callable, one instantiation of it.
    pub instance: Option<(Callable, Vec<Postcondition>)>,
    /// Each of its type parameters, with its argument.
    pub type_arguments: Vec<(String, String)>,
    pub recipes: Vec<Recipe>,
}

/// One way to get a value for an input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    pub wanted: TypeId,
    /// The class of the object, which is `wanted` or derives from it.
    pub class: TypeId,
    pub making: Making,
    /// Returns the object. Without it, a struct starts as zeros.
    pub make: Option<FunctionId>,
    /// What a collection initializer calls, with the object first.
    pub add: Option<FunctionId>,
    /// What an object initializer can assign. A setter takes the object and the value.
    pub fields: Vec<FieldId>,
    pub setters: Vec<(String, FunctionId)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Making {
    Constructor,
    /// An array of two dimensions, from its lengths. This is the name of its elements' type.
    Grid(String),
    /// A static property of `wanted`.
    Property(String),
}
