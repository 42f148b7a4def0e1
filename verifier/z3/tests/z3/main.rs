mod obtaining;
#[path = "../../build/wheel.rs"]
mod wheel;

use z3::ast::BV;
use z3::{SatResult, Solver};

#[test]
fn the_library_loaded_is_the_one_supplied() {
    let loaded = sharpgate_z3::loaded_version();
    match option_env!("SHARPGATE_Z3_PINNED") {
        Some(pinned) => assert_eq!(loaded, pinned),
        None => {
            let numbers: Vec<u32> = loaded.split('.').map_while(|part| part.parse().ok()).collect();
            assert!(numbers >= vec![5, 3], "Z3 {loaded} numbers its operators differently");
        }
    }
}

#[test]
fn it_finds_the_one_byte_that_wraps() {
    let (solver, x) = (Solver::new(), BV::new_const("x", 8));
    solver.assert(x.bvadd(BV::from_u64(1, 8)).bvult(&x));
    assert_eq!(solver.check(), SatResult::Sat);
    assert_eq!(solver.get_model().unwrap().eval(&x, true).unwrap().as_u64(), Some(255));
}
