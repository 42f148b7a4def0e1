//! The page as headless Chromium lays it out: light, dark, and as narrow as a phone.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use percent_encoding::percent_decode_str;
use serde_json::json;

use super::*;

const LIMITS: &str = include_str!("../../../starter/performance.toml");

fn browser() -> PathBuf {
    let folders = Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    // Ubuntu's `chromium` is a snap, which cannot read the temporary folder, so it comes second.
    let names = ["google-chrome", "chromium", "chromium-browser"].into_iter();
    let mut paths = names.flat_map(|name| folders.iter().map(move |it| it.join(name)));
    paths.find(|it| it.is_file()).expect("this test needs Chromium on the path")
}

fn chromium(page: &Path, options: &[&str]) -> Run {
    let profile = tempfile::tempdir().unwrap();
    let mut command = Command::new(browser());
    command.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    command.args(["--disable-background-networking", "--disable-component-update"]);
    // It does not start as root otherwise.
    command.args((profile.path().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
    command.arg(format!("--user-data-dir={}", profile.path().display())).args(options).arg(page);
    Run::from(command.output().unwrap()).exits(0)
}

/// What `browser.html` sees in the first frame, once all three have been found readable.
fn look(project: &Project, name: &str) -> Value {
    if let Some(folder) = std::env::var_os("SHARPGATE_SCREENSHOTS").map(PathBuf::from) {
        std::fs::create_dir_all(&folder).unwrap();
        let page = folder.join(format!("{name}.html"));
        std::fs::copy(project.path("target/gates/report.html"), &page).unwrap();
        let picture = format!("--screenshot={}", page.with_extension("png").display());
        chromium(&page, &[&picture, "--window-size=1200,6500"]);
    }
    project.write("target/browser.html", include_str!("browser.html"));
    let options = ["--allow-file-access-from-files", "--dump-dom"];
    let dom = chromium(&project.path("target/browser.html"), &options).stdout;
    let seen = dom.split("<pre id=\"seen\">").nth(1).and_then(|it| it.split('<').next());
    let seen = percent_decode_str(seen.unwrap()).decode_utf8().unwrap();
    let frames: [Value; 3] =
        serde_json::from_str(&seen).expect("the script has not run to its end");
    for (frame, is_dark) in frames.iter().zip([false, true, false]) {
        let flags = [&frame["isDark"], &frame["overflows"]];
        assert_eq!(flags, [is_dark, false], "whether it is dark, and wider than its window");
        assert_eq!([&frame["foreign"], &frame["deadLinks"]], [0, 0]);
        assert!(frame["leastContrast"].as_f64() >= Some(4.5), "{}", frame["leastContrast"]);
    }
    frames[0].clone()
}

#[test]
#[ignore = "nightly: it needs Chromium, and times builds"]
fn the_page_is_readable_passing_and_failing() {
    let project = shipping();
    gates(&project, "report").exits(0);
    let seen = look(&project, "passing");
    assert_eq!(seen["first"][0], "✓ This commit may ship");
    assert_eq!(seen["sections"], json!(["gates", "grid", "headroom", "mutants"]));

    let limits =
        LIMITS.replace("edits = 8", "edits = 3").replace("edit-ms = 250", "edit-ms = 0.01");
    project.write("ratchets/performance.toml", limits);
    spoil(&project);
    foreign_text::find_analyzer_bug(&project);
    gates(&project, "fuzz --mode negative --seed 5 --cases 20 --size 100 --no-dotnet").exits(0);
    project.with_dotnet(&["performance", "--smoke", "--only=build,edits"]).exits(1);
    gates(&project, "report").exits(1);
    let seen = look(&project, "failing");
    assert_eq!(seen["first"][0], "✗ This commit may not ship");
    assert!(seen["first"][1].as_str().unwrap().starts_with("corpus: failed"), "{}", seen["first"]);
    let sections = ["gates", "grid", "headroom", "findings", "mutants", "timings", "campaigns"];
    assert_eq!(seen["sections"], json!(sections));
    assert_eq!(seen["linesDrawn"], json!([2, 1, 1, 3]));
    let pairs = seen["sideBySide"].as_array().unwrap();
    assert!(!pairs.is_empty() && pairs.iter().all(|it| it == true), "{pairs:?}");
    for words in
        ["<script>alert(1)</script>", "survived: sums/c", "edit-ms is not within its limit"]
    {
        assert!(seen["text"].as_str().unwrap().contains(words), "no {words:?}");
    }
}
