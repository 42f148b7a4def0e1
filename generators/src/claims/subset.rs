//! The subset of C# in which the verifier promises an answer.

use super::ClaimKind;
use crate::program::Construct::*;
use crate::program::{Constructs, Program};

/// With one of these in a program, nothing is promised.
const UNMODELLED: Constructs =
    Constructs::of(&[Concatenation, StringEquality, CovariantStore, WideIndex, CoalesceAssign]);

/// With one of these, only effect claims that no instruction could violate are promised.
const SUMMARISED: Constructs = Constructs::of(&[For, While, Do]);

pub(crate) fn is_promised(program: &Program, kind: ClaimKind) -> bool {
    let used = program.usage.executable | program.usage.in_contracts;
    let needs_loops_decided = used.intersects(SUMMARISED) && could_be_violated(program, kind);
    !used.intersects(UNMODELLED) && !needs_loops_decided
}

/// Whether the program holds any construct that could break a claim of this kind. If not, the claim
/// is true by construction, on every input.
pub fn could_be_violated(program: &Program, kind: ClaimKind) -> bool {
    const ALLOCATING: Constructs = Constructs::of(&[
        New,
        NewArray,
        ArrayInitializer,
        Boxing,
        Concatenation,
        Throw,
        ThrowUnspecified,
    ]);
    const THROWING: Constructs = Constructs::of(&[
        Divide,
        DivideAssign,
        Remainder,
        RemainderAssign,
        Checked,
        CheckedBlock,
        Field,
        Element,
        Length,
        InstanceCall,
        NewArray,
        ArrayInitializer,
        Constructor,
        Lock,
        Throw,
        ThrowUnspecified,
    ]);
    program.usage.executable.intersects(match kind {
        ClaimKind::Postcondition | ClaimKind::Precondition => return true,
        ClaimKind::Pure => {
            Constructs::of(&[StaticField, FieldWrite, ElementWrite, RefArgument, Lock])
        }
        ClaimKind::ZeroAllocations => ALLOCATING,
        ClaimKind::DoesNotThrow | ClaimKind::AllowedExceptions => THROWING,
        ClaimKind::AllowedCapabilities => Constructs::of(&[Lock]),
    })
}
