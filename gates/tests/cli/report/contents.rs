//! What is shown of each gate.

use super::*;

#[test]
fn failures_show_in_the_grid_the_headroom_a_diff_and_the_table_of_mutants() {
    let project = shipping();
    spoil(&project);
    gates(&project, "report").exits(1).says("mutations: failed, with 1 finding");
    let files = Files::of(&project);
    let page = files.page();
    let [grid, headroom, findings, mutants] =
        ["grid", "headroom", "findings", "mutants"].map(|id| rows(by_id(&page, id)));
    assert!(grid[0].starts_with("2 seeds|baseline|alpha-rename-contract-formals|"), "{grid:?}");
    assert!(
        grid[1].starts_with("Good|U ✗|– ✗|U ✗|") && grid[2].starts_with("Hard|U|–|U|"),
        "{grid:?}"
    );
    assert_eq!(headroom[1], "seeds|Supported cases|7|≥ 9||✗ 2 too few");
    assert_eq!(headroom[2], "seeds|Unknown cases|14|≤ 7||✗ 7 too many");
    let changed = "−|verdict Proven, outcome Proven|+|verdict Unknown, outcome Unknown";
    assert!(findings.iter().any(|it| it == changed), "{findings:?}");
    assert_eq!(mutants[1], "sums/ccode.sh|✗ survived|a|never|");
    assert!(mutants[2].contains("|killed|") && mutants[2].ends_with(" s|"), "{mutants:?}");

    let (tests, run) = (files.tests(), files.run());
    let results = run["results"].as_array().unwrap();
    assert_eq!(results.len(), all(page.root(), "details").len());
    assert_eq!(all(tests.root(), "failure").len(), results.len() + 3);
    let survivor = results.last().unwrap();
    assert_eq!([&survivor["ruleId"], &survivor["level"]], ["mutations/survived", "error"]);
    assert_eq!(survivor["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "code.sh");
    assert_eq!(run["invocations"][0]["executionSuccessful"], true);

    gates(&project, "report --jobs 3").exits(1);
    assert_eq!(Files::of(&project), files, "the same evidence gives other bytes");
}

#[test]
fn a_campaign_is_plotted_without_a_configuration_or_git() {
    let project = Project::new();
    let line = "fuzz --mode negative --seed 5 --cases 7 --size 100 --no-dotnet --format json";
    let campaign = gates(&project, line).exits(0).json();
    let progress = campaign["progress"].as_array().unwrap();
    assert_eq!(Vec::from_iter(progress.iter().map(|it| &it["cases"])), [1, 2, 3, 4, 6, 7]);
    let evaluated =
        campaign["constructs"].as_object().unwrap().values().filter(|it| **it != 0).count();
    let first = gates(&project, &(line.replace('7', "1") + " --out one")).json();
    assert_eq!(
        (&progress[0], &progress[5]["constructs"]),
        (&first["progress"][0], &evaluated.into())
    );

    gates(&project, "report").exits(1).says("no git commit");
    let files = Files::of(&project);
    let page = files.page();
    assert!(rows(by_id(&page, "gates"))[1].contains(
        "! stale||it was made outside a git repository, or before its first commit7 cases"
    ));
    let lines = all(all(by_id(&page, "campaigns"), "svg")[0], "polyline");
    let points = lines.iter().map(|it| it.attribute("points").unwrap().matches(',').count());
    assert_eq!(Vec::from_iter(points), [6; 3]);
}

#[test]
fn evidence_that_is_not_required_is_shown_and_a_part_of_a_run_is_no_pass() {
    let project = Project::new();
    project.write_mutants().commit_folder("");
    project.mutations(&format!("{} --shard 1/2", project.committed())).exits(0);
    project.mutations("--working-tree --name sums/a").exits(0);
    gates(&project, "report").exits(1);
    let markdown = Files::of(&project).markdown;
    let expected = "| `mutations-partial` (not required) | **partial** |  | `it is not the run that qualifies a release` |\n\
                    | `mutations-shard-1-of-2` (not required) | **partial** |  | `it is one shard of a run` |\n";
    assert!(markdown.ends_with(expected), "{markdown}");
}

#[test]
fn a_rewritten_program_faces_its_original_and_a_divergence_names_its_case() {
    let project = Project::new();
    // The rule that it reports follows the text, so any rewrite changes it.
    let tool = r#"rule=R$(cksum <"$1" | tr -d ' ')
        echo '{"version": "2.1.0", "runs": [{"results": [{"ruleId": "'$rule'", "message": {"text": ""}}]}]}'"#;
    project.write("tool", tool).write("src/A.cs", "class A { }");
    project.write(
        "gates.toml",
        "[subject]\nkind = 'command'\ncommand = ['sh', '{root}/tool', '{files}']",
    );
    project
        .write(crate::determinism::MANIFEST, "[scenarios.a]\neach-file = 'src'")
        .determinism("record")
        .exits(0);
    project.replace("tool", "=R", "=S").determinism("run").exits(1);
    gates(
        &project,
        "fuzz --mode metamorphic --seed 1 --cases 1 --size 50 --reduce-attempts 0 --no-dotnet",
    )
    .exits(1);
    gates(&project, "report").exits(1);
    let files = Files::of(&project);
    let page = files.page();
    let divergence = text(by_id(&page, "findings-determinism-run"));
    assert!(divergence.contains("gates determinism repro --case a/A"), "{divergence}");
    let diff = rows(by_id(&page, "findings-fuzz-metamorphic"));
    assert_eq!(diff[0], "Program|Rewritten");
    assert!(diff.iter().any(|row| row.contains(" +|")), "{diff:?}");
    let results = files.run()["results"].take();
    let place = &results[1]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
    assert!(project.path(place.as_str().unwrap()).is_file(), "{place}");
}
