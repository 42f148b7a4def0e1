#![no_main]

use sharpgate_fuzz::{run, stored};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(stored::files, bytes);
});
