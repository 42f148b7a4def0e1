//! `gates mutations --list`.

use serde::Serialize;
use serde_json::json;
use sharpgate_mutations::Mutant;

use super::project::Project;
use crate::exit::Exit;
use crate::output::Answer;

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    file: &'a str,
    test: &'a str,
    semantic: bool,
    /// Why it cannot be planted.
    problem: Option<String>,
}

pub(super) fn run(project: &Project, mutants: &[&Mutant]) -> Answer {
    let listed = Vec::from_iter(mutants.iter().map(|mutant| Listed {
        name: &mutant.name,
        file: &mutant.file,
        test: &mutant.test,
        semantic: mutant.semantic,
        problem: mutant.edit(&project.tree).err().map(|verdict| {
            format!("{}: {}: {}: {}", mutant.declared, mutant.name, verdict.outcome, verdict.detail)
        }),
    }));
    let width = listed.iter().map(|it| it.name.len()).max().unwrap_or(0);
    let mut lines =
        Vec::from_iter(listed.iter().map(|it| format!("{:width$}  {}", it.name, it.file)));
    let problems = Vec::from_iter(listed.iter().filter_map(|it| it.problem.as_ref()));
    lines.extend(problems.iter().map(|problem| format!("error: {problem}")));
    let (all, semantic) = (listed.len(), listed.iter().filter(|it| it.semantic).count());
    lines.push(format!(
        "{} of {all} targets occur exactly once. Marked semantic: {semantic}.",
        all - problems.len()
    ));
    let exit = if problems.is_empty() { Exit::Passed } else { Exit::Failed };
    let fields = json!({ "commit": project.tree.commit, "mutations": listed });
    Answer::new(exit, &fields, lines.join("\n"))
}
