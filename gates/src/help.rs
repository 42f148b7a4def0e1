//! Puts the lines of `examples.txt` at the end of each `--help`. Those above its empty line are
//! for `gates` itself.

use clap::Command;

const EXAMPLES: &str = include_str!("examples.txt");

pub(crate) fn overview() -> String {
    section(EXAMPLES.lines().take_while(|line| !line.is_empty()))
}

pub(crate) fn with_examples(parent: &str, command: Command) -> Command {
    let path = format!("{parent} {}", command.get_name());
    let lines = EXAMPLES.lines().skip_while(|line| !line.is_empty());
    let own = lines.filter(|line| line.starts_with(&format!("{path} ")));
    command.after_help(section(own)).mut_subcommands(|inner| with_examples(&path, inner))
}

fn section<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let examples = lines.filter_map(|line| line.split_once("  # "));
    let shown = examples.map(|(command, purpose)| format!("  # {purpose}\n  {command}\n"));
    format!("Examples:\n{}", Vec::from_iter(shown).join("\n"))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use clap::error::ErrorKind;
    use clap::{CommandFactory, Parser};

    use super::*;
    use crate::cli::Cli;

    fn assert_has_examples(path: &str, command: &Command) {
        let help = command.clone().render_long_help().to_string();
        assert!(help.contains(&format!("\n  {path} ")) || help.contains(&format!("\n  {path}\n")));
        for inner in command.get_subcommands().filter(|it| !it.is_hide_set()) {
            assert_has_examples(&format!("{path} {}", inner.get_name()), inner);
        }
    }

    #[test]
    fn every_help_has_an_example_of_its_command() {
        assert_has_examples("gates", &Cli::command());
    }

    /// What clap says against the `gates` commands of a line of shell.
    fn complaints(line: &str) -> Vec<String> {
        let line = line.trim_start_matches("$ ").replace("cargo run -p gates --", "gates");
        let commands = line.split("&&").filter(|it| it.trim_start().starts_with("gates "));
        // It has a parser of its own.
        let commands = commands.filter(|it| !it.starts_with("gates worker "));
        let complaint = |command: &str| {
            let words = shlex::split(command).unwrap();
            let words = words.iter().take_while(|it| !matches!(it.as_str(), ">" | "|" | "||"));
            let error = Cli::try_parse_from(words).err()?;
            let is_text =
                [ErrorKind::DisplayHelp, ErrorKind::DisplayVersion].contains(&error.kind());
            (!is_text).then(|| format!("{command}: {error}"))
        };
        commands.filter_map(complaint).collect()
    }

    #[test]
    fn every_command_in_the_help_and_the_manual_parses() {
        assert_eq!(complaints("$ gates init && gates fuzz --mode negative  # no seed").len(), 1);
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|it| it.unwrap().path());
        let pages = pages.filter(|it| it.is_file()).chain([root.join("README.md")]);
        let mut shell = EXAMPLES.to_owned();
        for page in pages.map(|it| std::fs::read_to_string(it).unwrap()) {
            let blocks = page.split("```sh\n").skip(1);
            shell.extend(blocks.map(|it| it.split_once("```").unwrap().0));
        }
        assert!(shell.len() > EXAMPLES.len());
        let all = Vec::from_iter(shell.lines().flat_map(complaints));
        assert!(all.is_empty(), "{}", all.join("\n"));
    }
}
