#![no_main]

use sharpgate_fuzz::{generated, run};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(generated::metamorphic, bytes);
});
