//! Every sketch compiles, and our parser reads it.

use sharpgate_generators::program::Origin;
use sharpgate_generators::sketch::{Purpose, Sketch};

fn all_compile(cases: u64) {
    // A large one uses some grammar twice.
    let kinds = [(1152, Purpose::Claims), (1152, Purpose::Runs), (12_000, Purpose::Claims)];
    let print = |case| {
        let (size, purpose) = kinds[case as usize % kinds.len()];
        Sketch::generate(Origin { seed: 2, stream: 0, case }, size, purpose).print(&[]).text
    };
    let sources = Vec::from_iter((0..cases).map(print));
    let results = crate::host().compile(&Vec::from_iter(sources.iter().map(String::as_str)));
    let mut faults = Vec::new();
    for (case, (source, compiled)) in sources.iter().zip(results.unwrap()).enumerate() {
        faults.extend(compiled.err().map(|failure| format!("case {case} {failure}")));
        let parsed = sharpgate_csharp::syntax::parse("sketch.cs", source, &[]);
        faults.extend(parsed.err().map(|error| format!("case {case} is not read: {error}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn sketches_compile() {
    all_compile(18);
}

#[test]
#[ignore = "it takes minutes to reach the rare choices of each grammar"]
fn many_sketches_compile() {
    all_compile(1500);
}
