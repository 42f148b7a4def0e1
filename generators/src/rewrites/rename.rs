//! Types, members, parameters and locals get new names.

use super::renamable::{renamable, rename};
use super::survey::Survey;
use super::{Rewrite, Site, Source};

pub(super) struct Rename;

impl Rewrite for Rename {
    fn key(&self) -> &'static str {
        "rename"
    }

    fn needs(&self) -> &'static str {
        "symbol whose every mention is known and whose name does not matter"
    }

    fn is_respelling(&self) -> bool {
        true
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        rename(source.tree, renamable(&survey, source.standalone), |old| format!("{old}Renamed"))
    }
}
