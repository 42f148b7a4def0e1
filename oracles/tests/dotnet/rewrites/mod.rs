//! The rewrites with Roslyn's details: what they write, and that .NET finds it to mean the same.

mod behaviour;
mod expressions;
mod names;
mod statements;

use sharpgate_csharp::facts::Facts;
use sharpgate_csharp::syntax::{Span, SyntaxTree, parse};
use sharpgate_generators::rewrites::{ALL_REWRITES, Site, Source, Variant, apply};

use crate::host;

/// A file that compiles, with all that Roslyn knows of it.
struct Bound {
    tree: SyntaxTree,
    facts: Facts,
}

impl Bound {
    #[track_caller]
    fn new(text: &str, language_version: Option<&str>) -> Self {
        let file =
            host().detailed_facts(&[text], &[], language_version).unwrap().unwrap().remove(0);
        assert_eq!(file.errors, [], "in\n{text}");
        Self { tree: parse("input.cs", text, &[]).unwrap(), facts: file.facts }
    }

    fn source(&self) -> Source<'_> {
        Source { tree: &self.tree, facts: &self.facts, standalone: true }
    }

    fn sites(&self, key: &str) -> Vec<Site> {
        let rewrite = ALL_REWRITES.iter().find(|rewrite| rewrite.key() == key);
        rewrite.expect("a rewrite has this key").sites(self.source())
    }

    /// One for each site.
    fn variants(&self, key: &str) -> Vec<Variant> {
        let sites = self.sites(key);
        sites.iter().map(|site| apply(self.tree.text(), [site]).unwrap()).collect()
    }

    /// The first place where `code` stands.
    fn span_of(&self, code: &str) -> Span {
        let start = self.tree.text().find(code).unwrap() as u32;
        Span { start, end: start + code.len() as u32 }
    }
}

/// A rewrite under test, and the text that surrounds each sample where `$` stands.
struct Check {
    key: &'static str,
    frame: &'static str,
}

impl Check {
    /// The sites in the sample give just these, each by itself. Runs of spaces count as one.
    #[track_caller]
    fn gives(&self, before: &str, after: &[&str]) {
        let bound = Bound::new(&self.frame.replacen('$', &format!("/*<*/{before}/*>*/"), 1), None);
        let variants = bound.variants(self.key);
        let samples = variants.iter().map(|variant| {
            let sample = variant.text().split("/*<*/").last().unwrap().split("/*>*/").next();
            sample.unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
        });
        let unchanged = before.split_whitespace().collect::<Vec<_>>().join(" ");
        let changed: Vec<_> = samples.filter(|sample| *sample != unchanged).collect();
        assert_eq!(changed, after, "{} of `{before}`", self.key);
    }

    #[track_caller]
    fn leaves(&self, text: &str) {
        self.gives(text, &[]);
    }
}

const fn in_a_file(key: &'static str) -> Check {
    Check { key, frame: "$" }
}

const fn in_a_class(key: &'static str) -> Check {
    Check { key, frame: "using System; using System.Threading.Tasks; class C { $ }" }
}

const fn in_a_method(key: &'static str) -> Check {
    let frame = "using System; using System.Linq; using System.Threading.Tasks;
        abstract class C {
            int count;
            protected abstract int Next();
            protected abstract Task Start(int n);
            protected abstract void Use(object first, object second = null);
            async void M(int a, int b, bool c, string s, object o, double d, int[] items) { $ }
        }";
    Check { key, frame }
}
