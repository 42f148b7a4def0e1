//! Each figure beside its limit, and the timings that it came from.

use serde::{Deserialize, Serialize};

use super::{Content, Finding, Pass};
use crate::report::plot::{Plot, Scale};
use crate::wording::count;

#[derive(Deserialize)]
pub(super) struct Run {
    optimized: bool,
    figures: Vec<Figure>,
    raw: Raw,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Figure {
    name: String,
    value: Option<f64>,
    maximum: f64,
    holds: bool,
}

#[derive(Deserialize)]
struct Raw {
    build: Option<Build>,
    edits: Option<Edits>,
}

#[derive(Deserialize)]
struct Build {
    samples: Option<Samples>,
}

#[derive(Deserialize)]
struct Samples {
    pairs: Vec<Pair>,
    ratios: Vec<f64>,
}

#[derive(Deserialize)]
struct Pair {
    baseline_ms: f64,
    subject_ms: f64,
}

#[derive(Deserialize)]
struct Edits {
    milliseconds: Vec<f64>,
}

pub(super) fn content(Run { optimized, figures, raw }: Run) -> Content {
    let (held, broken): (Vec<_>, Vec<_>) = figures.iter().partition(|it| it.holds);
    let debug = (!optimized).then(|| "A debug build of `gates` measured this.".to_owned());
    Content {
        extent: format!("{} of {} within the limit", held.len(), count(figures.len(), "figure")),
        notes: Vec::from_iter(debug),
        passes: held.iter().map(|it| Pass { name: it.name.clone(), milliseconds: None }).collect(),
        findings: broken.into_iter().map(finding).collect(),
        timings: plots(raw, &figures),
        figures,
        ..Content::default()
    }
}

fn finding(Figure { name, value, maximum, .. }: &Figure) -> Finding {
    let value = value.map_or("It has no value".to_owned(), |it| format!("It is {it:.3}"));
    Finding {
        rule: format!("performance/{name}"),
        title: format!("{name} is not within its limit"),
        message: format!("{value}, and may be at most {maximum}."),
        ..Finding::default()
    }
}

fn plots(Raw { build, edits }: Raw, figures: &[Figure]) -> Vec<Plot> {
    let limits = |start: &str| {
        let own = figures.iter().filter(|it| it.name.starts_with(start));
        Vec::from_iter(own.map(|it| (it.name.as_str(), it.maximum)))
    };
    let mut plots = Vec::new();
    if let Some(Samples { pairs, ratios }) = build.and_then(|it| it.samples) {
        let times = [
            ("With the subject", numbered(pairs.iter().map(|it| it.subject_ms))),
            ("Without it", numbered(pairs.iter().map(|it| it.baseline_ms))),
        ];
        let (x, y) = (("Pair", Scale::Counts), Scale::Linear);
        plots.extend(Plot::new("Paired builds, in ms", x, y, &times, &[]));
        let ratios = [("Ratio", numbered(ratios))];
        plots.extend(Plot::new("With the subject, over without", x, y, &ratios, &limits("build-")));
    }
    if let Some(Edits { milliseconds }) = edits {
        let (x, times) = (("Edit", Scale::Counts), [("Analysis", numbered(milliseconds))]);
        plots.extend(Plot::new("After an edit, in ms", x, Scale::Linear, &times, &limits("edit-")));
    }
    plots
}

fn numbered(values: impl IntoIterator<Item = f64>) -> Vec<(f64, f64)> {
    (1..).map(f64::from).zip(values).collect()
}
