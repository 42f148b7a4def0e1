//! Tiny projects on which the gate passes.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::project::{Project, Run};

pub(super) const SNAPSHOT: &str = "corpus/seeds/expected.canonical.snapshot";
pub(super) const LABELS: &str = "corpus/seeds/labels.json";
pub(super) const DECISIONS: &str = "corpus/seeds/decisions.json";
pub(super) const RATCHET: &str = "ratchets/seeds/unknown-reason-ratchet.json";
pub(super) const ALLOWANCES: &str = "ratchets/seeds/proven-to-unknown.json";
pub(super) const MANIFEST: &str = "corpus/own/oss-methods.json";
pub(super) const EVIDENCE: &str = "target/gates/corpus.json";

pub(super) const PROVEN: &str = "return a;";
pub(super) const REFUTED: &str = "return a ^ 1;";
/// No verifier can decide a call into a library that it cannot see.
pub(super) const UNKNOWN: &str = "return Unseen.Library.Call(a);";

pub(super) fn seed(body: &str) -> String {
    format!(
        "using SharpProof.Attributes;
public static class Sample
{{
    [EnforcePure]
    public static int Same(int a)
    {{
        Contract.Ensures(Contract.Result<int>() == a);
        {body}
    }}
}}
"
    )
}

/// Two methods that are pure and one that is Unknown, in the order One, Two, Opaque.
pub(super) const LIBRARY: [(&str, &str); 3] = [
    ("LICENSE", "Anyone may use this test library.\n"),
    (
        "src/A.cs",
        "static class A\n{\n    public static int One() => B.Two() - 1;\n\n    \
         public static int Opaque()\n    {\n        return Unseen.Library.Call();\n    }\n}\n",
    ),
    ("src/B.cs", "static class B\n{\n    public static int Two() => 2;\n}\n"),
];

/// The configuration of a project whose only suite, `own`, reads the source that `pin` describes.
pub(super) fn real_config(pin: &str) -> String {
    format!(
        "[corpus.seeds]\nenabled = false\n\n[sources.own]\n{pin}\nlicense = 'MIT'\n\
         license-file = 'LICENSE'\n\n[corpus.suites.own]\nsource = 'own'\n"
    )
}

impl Project {
    /// The seed `Good` is Proven and Supported, and `Hard` is Unknown on purpose.
    pub(crate) fn with_seeds() -> Self {
        let project = Self::new();
        project.write("gates.toml", "");
        project.write_seed("Good", PROVEN).write_seed("Hard", UNKNOWN);
        project.label("Good --verdict Proven").exits(0);
        project.label("Hard --verdict Unknown --support IntentionallyUnsupported").exits(0);
        project.corpus("--update").exits(0);
        project
    }

    pub(super) fn with_real_code() -> Self {
        let project = Self::new();
        project.write("gates.toml", real_config("path = 'library'")).write_library("library");
        project.corpus("import").exits(0);
        project
    }

    pub(super) fn write_seed(&self, name: &str, body: &str) -> &Self {
        self.write(&format!("corpus/seeds/{name}.cs"), seed(body))
    }

    pub(super) fn write_library(&self, folder: &str) -> &Self {
        LIBRARY.iter().fold(self, |it, (path, text)| it.write(&format!("{folder}/{path}"), text))
    }

    /// `arguments` are separated by spaces.
    pub(crate) fn corpus(&self, arguments: &str) -> Run {
        self.gates(&Vec::from_iter(["corpus"].into_iter().chain(arguments.split_whitespace())))
    }

    pub(super) fn label(&self, arguments: &str) -> Run {
        self.corpus(&format!("label {arguments} --reason tested"))
    }

    /// The failures of a run that must fail.
    #[track_caller]
    pub(super) fn failures(&self, arguments: &str) -> Vec<Value> {
        let json = self.corpus(&format!("{arguments} --format json")).exits(1).json();
        assert_eq!(json["status"], "failed");
        json["failures"].as_array().unwrap().clone()
    }

    /// The distinct rules that a run breaks, in the order of its report.
    #[track_caller]
    pub(super) fn broken_rules(&self, arguments: &str) -> Vec<String> {
        let failures = self.failures(arguments);
        let mut rules = Vec::from_iter(failures.iter().map(|it| text(&it["rule"]).to_owned()));
        rules.dedup();
        rules
    }

    pub(crate) fn text_of(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub(crate) fn json_of(&self, path: &str) -> Value {
        serde_json::from_str(&self.text_of(path)).unwrap()
    }

    #[track_caller]
    pub(crate) fn replace(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.text_of(path);
        assert!(text.contains(old), "no {old:?} in {path}:\n{text}");
        self.write(path, text.replacen(old, new, 1))
    }

    pub(super) fn edit_json(&self, path: &str, edit: impl FnOnce(&mut Value)) -> &Self {
        let mut json = self.json_of(path);
        edit(&mut json);
        self.write(path, format!("{json:#}\n"))
    }

    pub(crate) fn remove(&self, path: &str) -> &Self {
        let path = self.path(path);
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
        self
    }

    /// Every file that the gate might write, apart from evidence.
    pub(crate) fn stored_files(&self) -> BTreeMap<String, Vec<u8>> {
        let walks = ["corpus", "ratchets"].map(|it| walkdir::WalkDir::new(self.path(it)));
        let files = walks.into_iter().flatten().flatten().filter(|it| it.file_type().is_file());
        let name = |path: &std::path::Path| {
            path.strip_prefix(self.path("")).unwrap().to_str().unwrap().to_owned()
        };
        files.map(|it| (name(it.path()), fs::read(it.path()).unwrap())).collect()
    }

    /// Commits all that is in a folder and not ignored.
    pub(crate) fn commit_folder(&self, folder: &str) -> String {
        let repository = git2::Repository::init(self.path(folder)).unwrap();
        let mut index = repository.index().unwrap();
        index.add_all(["*"], git2::IndexAddOption::DEFAULT, None).unwrap();
        index.write().unwrap();
        let tree = repository.find_tree(index.write_tree().unwrap()).unwrap();
        let author = git2::Signature::now("Test", "test@example.invalid").unwrap();
        let parent = repository.head().and_then(|head| head.peel_to_commit()).ok();
        let parents = Vec::from_iter(&parent);
        let commit = repository.commit(Some("HEAD"), &author, &author, "Test", &tree, &parents);
        commit.unwrap().to_string()
    }
}

#[track_caller]
pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
