//! Laws that hold for every rewrite, checked on the corpus seeds.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sharpgate_csharp::syntax::{Node, SyntaxTree};
use sharpgate_generators::rewrites::{REWRITES, apply};

use crate::with_source;

fn seeds() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus/seeds");
    let paths: BTreeSet<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    let sources = paths.iter().filter(|path| path.extension().is_some_and(|it| it == "cs"));
    sources.map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// For each method, how many contract clauses its body starts with.
fn prologue_lengths(tree: &SyntaxTree) -> Vec<usize> {
    let is_clause =
        |statement: &Node<'_>| statement.text().trim_start_matches('@').starts_with("Contract.");
    let methods = tree.root().descendants().filter(|node| node.kind() == "method_declaration");
    let bodies = methods.filter_map(|method| method.field("body"));
    bodies.map(|body| body.named_children().take_while(is_clause).count()).collect()
}

#[test]
fn every_form_applies_to_most_seeds_and_no_two_variants_are_equal() {
    let seeds = seeds();
    let mut texts: BTreeSet<String> = seeds.iter().cloned().collect();
    for rewrite in REWRITES {
        let variants = seeds.iter().map(|seed| with_source(seed, true, |it| rewrite.variant(it)));
        let before = texts.len();
        for variant in variants.flatten() {
            assert!(texts.insert(variant.text().to_owned()), "repeated:\n{}", variant.text());
        }
        assert!((texts.len() - before) * 2 > seeds.len(), "{} seldom applies", rewrite.key());
    }
}

#[test]
fn stacked_rewrites_parse_differ_and_keep_the_prologue() {
    let config = Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let steps = vec((0..REWRITES.len(), vec(any::<Index>(), 1..12)), 1..6);
    let outcome = TestRunner::new(config).run(&(select(seeds()), steps), |(mut text, steps)| {
        let prologues = with_source(&text, true, |source| prologue_lengths(source.tree));
        for (rewrite, picks) in steps {
            let sites = with_source(&text, true, |source| REWRITES[rewrite].sites(source));
            if !sites.is_empty() {
                let chosen: BTreeSet<_> = picks.iter().map(|it| it.index(sites.len())).collect();
                let variant = apply(&text, chosen.iter().map(|&index| &sites[index]));
                text = variant.expect("a site changes the text").text().to_owned();
            }
        }
        assert_eq!(with_source(&text, true, |source| prologue_lengths(source.tree)), prologues);
        Ok(())
    });
    outcome.unwrap();
}
