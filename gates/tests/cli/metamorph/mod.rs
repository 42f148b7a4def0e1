//! `gates metamorph`, mostly on analyzers with planted faults. Each run starts a host, which costs
//! seconds, so one run checks many things.

mod bad_input;
mod baseline;
mod findings;
mod packing;
mod projects;

use serde_json::Value;

use crate::planted::PLANTED;
use crate::project::{Project, Run};

/// With the planted analyzers and one host, and JSON out.
fn metamorph(project: &Project, arguments: &str) -> Run {
    let fixed = ["metamorph", "--jobs=1", "--format=json", "--analyzer", PLANTED.to_str().unwrap()];
    project.with_dotnet(&Vec::from_iter(fixed.into_iter().chain(arguments.split_whitespace())))
}

/// `direction rule rewrite file` for each entry of a list.
fn listed(list: &Value) -> Vec<String> {
    let line = |it: &Value| {
        ["direction", "rule", "rewrite", "file"].map(|field| it[field].as_str().unwrap()).join(" ")
    };
    list.as_array().unwrap().iter().map(line).collect()
}

fn class(body: &str) -> String {
    format!(
        "using System;\n\nclass C\n{{\n    static void M(int x)\n    {{\n        {body}\n    }}\n}}\n"
    )
}

fn read(project: &Project, finding: &Value, file: &str) -> String {
    let folder = project.path(finding["path"].as_str().unwrap());
    std::fs::read_to_string(folder.join(file)).unwrap()
}
