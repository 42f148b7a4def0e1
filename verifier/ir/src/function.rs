//! A function: its blocks and instructions, and the contract under which it is judged.

use serde::{Deserialize, Serialize};
pub use sharpgate_csharp::syntax::Span;

use crate::{
    Behaviour, BlockId, FieldId, FunctionId, Home, Integer, Program, Register, Sort, StringId,
    TypeId, Use,
};

/// A place in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Site {
    pub file: usize,
    pub span: Span,
}

impl Site {
    /// Inside the model of a library member. Whatever happens there is shown at the call.
    pub const LIBRARY: Self = Self { file: usize::MAX, span: Span { start: 0, end: 0 } };

    pub fn or(self, call: Self) -> Self {
        if self == Self::LIBRARY { call } else { self }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Function {
    /// The receiver, if there is one, and then the parameters.
    pub inputs: Vec<Input>,
    pub registers: Vec<Sort>,
    /// The first is the entry. Every block can be reached from it.
    pub blocks: Vec<Block>,
    /// The library member that it is a model of.
    pub model_of: Option<String>,
    /// What it promises. A caller may rely on a postcondition once that is proven.
    pub contract: Option<Box<(Callable, Vec<Postcondition>)>>,
}

impl Function {
    pub fn sort(&self, register: Register) -> Sort {
        self.registers[register.0]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub register: Register,
    pub ty: TypeId,
    pub is_receiver: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Block {
    pub instructions: Vec<(Instruction, Site)>,
    pub terminator: (Terminator, Site),
    /// With one, only the last instruction or the terminator can throw.
    pub handler: Option<Handler>,
}

impl Block {
    pub fn successors(&self) -> Vec<BlockId> {
        let handler = self.handler.map(|handler| handler.block);
        self.terminator.0.successors().into_iter().chain(handler).collect()
    }

    /// The registers that it can set.
    pub fn assigned(&self) -> impl Iterator<Item = Register> {
        let destinations = self.instructions.iter().filter_map(|each| each.0.destination());
        destinations.chain(self.handler.map(|handler| handler.exception))
    }
}

/// Where every exception of a block goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handler {
    pub block: BlockId,
    pub exception: Register,
    /// It runs a `finally` block.
    pub cleans_up: bool,
    /// This `try`, or one around it, has a filter. A filter runs before the `finally` blocks inside
    /// it and a handler after them, so the model ends where the two meet.
    pub is_filtered: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Instruction {
    Assign(Register, Operation),
    /// `object` is `None` for a static field. Objects here and below are never null.
    StoreField {
        object: Option<Register>,
        field: FieldId,
        value: Register,
    },
    /// The index is an `int` within bounds.
    StoreElement {
        array: Register,
        index: Register,
        value: Register,
    },
    /// Throws `exception` if the array is not of exactly type `ty` and cannot hold the value.
    CheckStore {
        array: Register,
        value: Register,
        ty: TypeId,
        exception: TypeId,
    },
    Lock,
    /// A model of the library knows this `bool` to be true.
    Assume(Register),
    Call {
        result: Option<Register>,
        function: FunctionId,
        arguments: Vec<Register>,
        reach: Reach,
    },
    /// A call site's claim: each clause holds of the arguments. It changes nothing.
    Require {
        clauses: Vec<FunctionId>,
        arguments: Vec<Register>,
    },
    /// Something known only by a specification.
    External {
        result: Option<Register>,
        receiver: Option<Register>,
        behaviour: Box<Behaviour>,
    },
}

impl Instruction {
    /// How it uses an object, or without one a static field, and whether it surely does.
    ///
    /// To read a static field is an effect of its own. A length is fixed, so it is only perhaps state.
    pub fn touch(&self) -> Option<(Use, Option<Register>, bool)> {
        Some(match *self {
            Self::Assign(_, Operation::LoadField { object, .. }) => {
                (Use::Read, Some(object?), true)
            }
            Self::Assign(_, Operation::LoadElement { array, .. }) => (Use::Read, Some(array), true),
            Self::Assign(_, Operation::Length(object)) => (Use::Read, Some(object), false),
            Self::StoreField { object, .. } => (Use::Write, object, true),
            Self::StoreElement { array, .. } => (Use::Write, Some(array), true),
            Self::External { receiver, ref behaviour, .. } if behaviour.writes_receiver => {
                (Use::Write, Some(receiver?), false)
            }
            _ => return None,
        })
    }

    pub fn may_throw(&self) -> bool {
        matches!(self, Self::Call { .. } | Self::External { .. } | Self::CheckStore { .. })
    }

    /// Whether it uses a record. That is a value, and not state.
    pub fn is_on_record(&self, program: &Program) -> bool {
        matches!(*self, Self::Assign(_, Operation::LoadField { field, .. }) | Self::StoreField { field, .. }
            if program[field].home == Home::Record)
    }

    pub fn destination(&self) -> Option<Register> {
        match *self {
            Self::Assign(register, _) => Some(register),
            Self::Call { result, .. } | Self::External { result, .. } => result,
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Operation {
    Bool(bool),
    Integer(i128),
    /// Null, or the zero of an opaque type.
    Default,
    String(StringId),
    Copy(Register),
    /// Logical for `bool`, bitwise for an integer.
    Not(Register),
    /// Wraps. A divisor is not zero, and a shift count is an `int` below the width.
    Arithmetic(Arithmetic, Register, Register),
    /// Whether the exact result lies outside the operands' type.
    Overflows(Arithmetic, Register, Register),
    Compare(Comparison, Register, Register),
    /// To the destination's integer type, wrapping.
    Convert(Register),
    /// Whether an integer lies in the range of a type.
    Fits(Register, Integer),
    LoadField {
        object: Option<Register>,
        field: FieldId,
    },
    /// Also of a string, and of the storage of a library's collection.
    LoadElement {
        array: Register,
        index: Register,
    },
    /// Of an array or a string.
    Length(Register),
    /// The same, for the runtime's check of an index, which does not count as a read.
    Bound(Register),
    /// A zeroed object, a box, or an array of a length that is not negative.
    New {
        ty: TypeId,
        length: Option<Register>,
    },
    /// A zeroed record or cell, which is no allocation.
    Reserve(TypeId),
    /// Whether a reference is an object of the type. `string` is given for the literals.
    IsInstance {
        value: Register,
        ty: TypeId,
        string: TypeId,
    },
    /// True only of an object of exactly this class. It may be false whenever the class is not
    /// known, so false must lead to a gap.
    IsKnownAs(Register, TypeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    /// Arithmetic for a signed type, logical for an unsigned one.
    ShiftRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comparison {
    Equal,
    Less,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Terminator {
    Jump(BlockId),
    Branch {
        condition: Register,
        then: BlockId,
        otherwise: BlockId,
    },
    Return(Option<Register>),
    /// With the exception itself, unless the runtime makes it. If the run has made that object, its
    /// class is what is thrown.
    Throw(Thrown, Option<Register>),
    /// Throws again what a handler has put in this register.
    Rethrow(Register),
    /// The model ends here. Nothing is known of what happens next.
    Gap(Box<Gap>),
}

impl Terminator {
    pub fn successors(&self) -> Vec<BlockId> {
        match *self {
            Self::Jump(target) => vec![target],
            Self::Branch { then, otherwise, .. } => vec![then, otherwise],
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Thrown {
    pub ty: TypeId,
    /// If not, the exception may be of a subclass.
    pub is_exact: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    /// A noun phrase for what is not modelled.
    pub what: String,
    pub kind: GapKind,
    pub reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GapKind {
    /// The callable as a whole.
    Callable,
    /// A clause or an attribute.
    Contract,
    Construct,
    /// Code that we cannot see.
    Unseen,
}

/// What can still happen in a function once the model has ended at some point of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reach {
    /// The source that may still run.
    pub source: Span,
    /// Call sites are numbered as they are lowered. Those below this one cannot run again.
    pub first_site: usize,
    pub may_return: bool,
}

impl Reach {
    pub const EVERYTHING: Self =
        Self { source: Span { start: 0, end: u32::MAX }, first_site: 0, may_return: true };
}

/// A function with the contract under which it is judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Callable {
    pub body: FunctionId,
    pub name: Site,
    /// The receiver is a new object, not an input.
    pub constructs: bool,
    /// It initializes its type, so no caller can have set a static field.
    pub is_type_initializer: bool,
    /// It is a field's initializer, and what runs before it may rule out any counterexample.
    pub starts_midway: bool,
    /// What may run before the body does: its type's static constructor.
    pub before_entry: Option<Behaviour>,
    pub static_constructor: Option<FunctionId>,
    /// Functions of the body's inputs that are true of every admitted input.
    pub assumptions: Vec<FunctionId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Postcondition {
    /// Functions of the body's inputs at entry.
    pub olds: Vec<FunctionId>,
    /// A function of the body's inputs at exit, then the result if there is one, then the olds.
    pub condition: FunctionId,
}
