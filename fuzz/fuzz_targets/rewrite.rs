#![no_main]

use sharpgate_fuzz::{run, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(source::rewrite, bytes);
});
