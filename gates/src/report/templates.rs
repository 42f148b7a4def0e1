//! The HTML page and the JUnit file. The engine escapes every value, and no template marks one safe.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};

use super::overview::Overview;
use crate::error::{Error, Result};
use crate::output::printable;
use crate::wording::count;

macro_rules! templates {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("templates/", $name)))),*]
    };
}

const TEMPLATES: [(&str, &str); 5] =
    templates!("report.html", "findings.html", "plot.html", "style.css", "junit.xml");

pub(super) fn render(name: &str, overview: &Overview) -> Result<String> {
    let text = environment().and_then(|it| it.get_template(name)?.render(Serde(overview)));
    let text = text.map_err(|cause| {
        Error::infrastructure(format!("cannot make {name}, which is a bug in Sharpgate: {cause}"))
    })?;
    // XML has no way to write most controls, nor these two.
    Ok(printable(&text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

fn environment() -> Result<Environment<'static>, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    let mut syntax = SyntaxConfig::builder();
    environment.set_syntax(
        syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build()?,
    );
    environment.add_filter("exactly", |value: f64| value.to_string());
    environment.add_filter("decimals", |value: f64, places: usize| format!("{value:.places$}"));
    environment.add_filter("counted", count);
    TEMPLATES.iter().try_for_each(|(name, text)| environment.add_template(name, text))?;
    Ok(environment)
}
