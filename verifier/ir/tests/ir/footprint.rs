//! The guard that holds a reader to its footprint.

use sharpgate_ir::{Footprint, Program, StringId};

/// Two strings, of which the second is declared.
fn confined() -> Program {
    let mut program = Program::default();
    program.strings = vec![vec![1], vec![2]];
    program.confined_to(Footprint::of(&program, &StringId(1)).0)
}

#[test]
fn an_undeclared_read_panics_in_a_debug_build() {
    assert_eq!(confined()[StringId(1)], [2]);
    let undeclared = std::panic::catch_unwind(|| confined()[StringId(0)].len());
    assert_eq!(undeclared.is_err(), cfg!(debug_assertions), "the undeclared read");
}
