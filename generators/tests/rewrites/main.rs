//! The rewrites, judged by their output on small sources, with the built-in binder's facts.

mod escaped;
mod if_true;
mod named_arguments;
mod parentheses;
mod properties;
mod rename;
mod reorder;
mod sites;
mod temporary;
mod trivia;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::parse;
use sharpgate_generators::rewrites::{REWRITES, Rewrite, Source};

fn rewrite(key: &str) -> &'static dyn Rewrite {
    *REWRITES.iter().find(|rewrite| rewrite.key() == key).expect("a rewrite has this key")
}

fn with_source<T>(text: &str, standalone: bool, ask: impl FnOnce(Source<'_>) -> T) -> T {
    let tree = parse("input.cs", text, &[]).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    let compilation = Compilation::new(vec![tree]);
    ask(Source { tree: &compilation.trees()[0], facts: &compilation.facts(0), standalone })
}

/// A rewrite under test, and the text that surrounds each sample where `$` stands.
struct Check {
    key: &'static str,
    frame: &'static str,
}

impl Check {
    #[track_caller]
    fn gives(&self, before: &str, after: &str) {
        let input = self.frame.replacen('$', &before.replace(['«', '»'], ""), 1);
        let bound = self.frame.replacen('$', &blank_marked(before), 1);
        let facts = &with_source(&bound, true, |source| source.facts.clone());
        let variant =
            with_source(&input, true, |it| rewrite(self.key).variant(Source { facts, ..it }));
        let output = variant.map_or(input, |variant| variant.text().to_owned());
        // Only the sample is compared, as the frame may be rewritten too.
        let sample = output.split("/*<*/").last().and_then(|rest| rest.split("/*>*/").next());
        assert_eq!(sample, Some(after));
        with_source(&output, true, |_| ());
    }

    #[track_caller]
    fn leaves(&self, text: &str) {
        self.gives(text, &text.replace(['«', '»'], ""));
    }
}

/// Text in «guillemets» is hidden from the binder, which would give up on it. The rewrite then has
/// the facts that a compiler would supply, and only its own guard can stop it.
fn blank_marked(text: &str) -> String {
    let parts = text.split(['«', '»']).enumerate();
    parts.map(|(at, part)| if at % 2 == 1 { " ".repeat(part.len()) } else { part.into() }).collect()
}

const FILE: &str = "using System; using System.Runtime.CompilerServices; \
    using SharpProof.Attributes; /*<*/$";

const MEMBERS: &str = "using System; using System.Diagnostics; \
    using System.Runtime.CompilerServices; using SharpProof.Attributes; class C { /*<*/$/*>*/ }";

const STATEMENTS: &str = "using System; using SharpProof.Attributes; class C {
    int count; int[] items; C next;
    static int Id(int number) => number;
    static bool Both(bool p, bool q) => p && q;
    int M(int a, int b, bool c, string s) { /*<*/$/*>*/ throw null; } }";
