use std::hint::black_box;

use sharpgate_support::with_workers;

#[test]
fn the_pool_has_the_size_asked_for_and_deep_stacks() {
    fn descend(depth: u32) -> u32 {
        let frame = [1u8; 16 << 10];
        if depth == 0 { 0 } else { descend(depth - 1) + u32::from(black_box(&frame)[0]) }
    }
    let seen = with_workers(3, || (rayon::current_num_threads(), descend(2_000))).unwrap();
    assert_eq!(seen, (3, 2_000));
}
