//! What `kill -9` leaves of a campaign.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::project::{Project, Run};

/// It crashes, but hangs the first time that it sees a finding on disk.
const TOOL: &str = r#"cd "$(dirname "$0")"
if ls out/findings/*/*/program.cs && mkdir hung; then exec sleep 600; fi
exit 7"#;

#[test]
fn its_finding_is_kept_and_replays_and_its_scratch_space_is_reclaimed() {
    let project = Project::new();
    project.write("gates.toml", "[subject]\nkind = 'command'\ncommand = ['sh', '{root}/tool']");
    fs::create_dir(project.write("tool", TOOL).path("tmp")).unwrap();
    let gates = |line: &str| {
        let mut command = project.command(&Vec::from_iter(line.split(' ')));
        command.args(["--no-dotnet", "--jobs", "1"]).env("TMPDIR", project.path("tmp"));
        command
    };
    let entries = |folder| Vec::from_iter(fs::read_dir(project.path(folder)).unwrap().flatten());
    let mut campaign = gates("fuzz --mode metamorphic --seed 1 --cases 500 --size 300 --out out");
    let mut campaign = campaign.stderr(Stdio::null()).spawn().unwrap();
    while !project.path("hung").exists() {
        assert!(campaign.try_wait().unwrap().is_none(), "nothing was saved while it ran");
        std::thread::sleep(Duration::from_millis(20));
    }
    let finding = entries("out/findings/metamorphic-1")[0].path();
    let replay = || Run::from(gates("repro").arg(&finding).output().unwrap());

    replay().exits(1).says("exited with code 7");
    let while_it_lives = entries("tmp").len();
    campaign.kill().and_then(|()| campaign.wait()).unwrap();
    assert_eq!(while_it_lives, 1, "the folder of a living campaign was taken");
    assert_eq!(project.json_of("out/fuzz-metamorphic.json")["status"], "incomplete");
    replay().exits(1).says("exited with code 7");
    assert_eq!(entries("tmp").len(), 0, "the dead campaign's folder is left");
}
