use std::os::unix::fs::symlink;

use super::{class, each, ensuring};
use crate::project::Project;

/// Each file makes one true claim.
fn project_with(files: &[&str]) -> Project {
    let project = Project::new();
    for (index, file) in files.iter().enumerate() {
        project.write(file, class(&format!("C{index}"), &ensuring("true")));
    }
    project
}

fn judged(project: &Project, paths: &[&str]) -> Vec<serde_json::Value> {
    each("file", &project.gates(&[&["check", "--format", "json"], paths].concat()).exits(0))
}

#[test]
fn folders_are_searched_in_order_without_build_output_or_hidden_folders() {
    let wanted = ["B.CS", "a.cs", "mon café/é t.Cs", "objects/x.cs"];
    let unwanted = ["bin/x.cs", "src/Obj/x.cs", ".git/x.cs", "._a.cs", "a.cs.bak", "a.csproj"];
    let project = project_with(&[&wanted[..], &unwanted].concat());
    assert_eq!(judged(&project, &["."]), wanted);
    assert_eq!(judged(&project, &["bin", ".git/x.cs"]), [".git/x.cs", "bin/x.cs"]);
}

#[test]
fn a_file_counts_once_however_it_is_reached() {
    let project = project_with(&["src/a.cs", "src/b.cs"]);
    for (target, link) in
        [("..", "src/up"), ("a.cs", "src/c.cs"), ("gone", "src/dead"), ("self", "src/self")]
    {
        symlink(target, project.path(link)).unwrap();
    }
    assert_eq!(judged(&project, &["src/b.cs", "src", "src/a.cs"]), ["src/a.cs", "src/b.cs"]);
}

#[test]
fn linked_folders_are_followed() {
    let project = project_with(&["src/a.cs", "elsewhere/b.cs"]);
    symlink("../elsewhere", project.path("src/linked")).unwrap();
    assert_eq!(judged(&project, &["src"]), ["src/a.cs", "src/linked/b.cs"]);
}

#[test]
fn all_paths_form_one_compilation() {
    let project = Project::new();
    project.write("a/A.cs", class("A", &ensuring("B.N == 4")));
    project.write("b/B.cs", class("B", "public const int N = 4;"));
    project.gates(&["check", "a", "b"]).exits(0).says("1 claim in 2 files: 1 proven");
}
