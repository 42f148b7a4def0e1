//! The published files, under damage, interruption and company.

use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::thread;

use sharpgate_worker::Publication;
use tempfile::TempDir;

use crate::*;

const OTHER: &str = "[return: Positive] static int Two() => 2;";

fn published(run: &Run) -> (TempDir, Publication) {
    let folder = tempfile::tempdir().unwrap();
    let publication = Publication::in_folder(&folder.path().join("obj/Sharp Proof"));
    publication.publish(run, &[]).unwrap();
    (folder, publication)
}

fn paths(publication: &Publication) -> [&Path; 3] {
    [&publication.manifest, &publication.request, &publication.result]
}

#[test]
fn the_files_say_what_was_asked_and_answered_in_the_same_bytes_each_time() {
    let ((_one, first), (_two, second)) = (published(&run(MIXED)), published(&run(MIXED)));
    let texts = |it| paths(it).map(|path| fs::read(path).unwrap());
    assert_eq!(texts(&first), texts(&second));
    let [manifest, request, result] = texts(&first).map(|text| json(&text));
    assert_eq!(json(&first.read().unwrap()), result);
    assert_eq!(request["artifactSha256"], json(&artifact(MIXED))["sha256"]);
    assert_eq!(result["claimResults"][1]["claimId"], manifest["callables"][1]["claims"][0]["id"]);
    assert_eq!(result["claimResults"][1]["model"][0]["name"], "x");
    assert_eq!(result["callableResults"][2]["coverage"], "Incomplete");
    assert_eq!(result["runStatus"], "Complete");
    assert_eq!(result["summary"]["outcomes"]["Refuted"], 1);
}

#[test]
fn a_failed_run_replaces_an_earlier_success() {
    let (_folder, publication) = published(&run(OTHER));
    publication.publish(&answered(OTHER, b"", "exit 1"), &[]).unwrap();
    let result = json(&publication.read().unwrap());
    assert_eq!(result["runStatus"], "Failed");
    assert_eq!(result["claimResults"][0]["outcome"], "Unknown");
    publication.withdraw().unwrap();
    assert!(!publication.result.exists(), "a withdrawn result is still there");
    publication.withdraw().unwrap();
}

/// A file that cannot be written stops the publisher just where a kill before that write would.
#[test]
fn a_publisher_that_stops_at_any_file_leaves_no_result() {
    let (earlier, later) = (run(OTHER), run(MIXED));
    for stop in 0..3 {
        let (folder, mut publication) = published(&earlier);
        let mut sarif = folder.path().join("log.sarif");
        *[&mut publication.manifest, &mut publication.request, &mut sarif][stop] =
            folder.path().into();
        assert!(publication.publish(&later, &[(&sarif, "{}")]).is_err());
        assert!(!publication.result.exists(), "a result outlived a stop at file {stop}");
    }
}

#[test]
fn one_path_for_two_files_is_refused() {
    let run = run(OTHER);
    let (_folder, publication) = published(&run);
    let error = publication.publish(&run, &[(&publication.request, "{}")]).unwrap_err();
    assert!(error.to_string().contains("request.json: two of the published files"), "{error}");
    assert!(!publication.result.exists());
}

#[test]
fn a_damaged_file_or_one_of_another_run_spoils_the_set() {
    let ((_one, ours), (_two, theirs)) =
        (published(&run(MIXED)), published(&run(&format!("{MIXED} "))));
    for (path, foreign) in paths(&ours).into_iter().zip(paths(&theirs)) {
        let whole = fs::read(path).unwrap();
        for bytes in damaged(&whole).chain([fs::read(foreign).unwrap()]) {
            fs::write(path, bytes).unwrap();
            assert!(ours.read().is_err(), "a bad {:?} was read", path.file_name().unwrap());
        }
        fs::write(path, whole).unwrap();
    }
    let without =
        resealed(&ours.read().unwrap(), |it| drop(list(&mut it["claimResults"]).remove(1)));
    fs::write(&ours.result, without).unwrap();
    assert!(ours.read().is_err(), "a result that lacks a claim was read");
}

#[test]
fn a_publisher_touches_nothing_while_another_has_the_lock() {
    let (_folder, publication) = published(&run(OTHER));
    let (later, before) = (run(MIXED), publication.read().unwrap());
    let lock = File::open(publication.result.with_extension("json.lock")).unwrap();
    let inode = format!(":{} ", lock.metadata().unwrap().ino());
    let is_waiting = |line: &str| line.contains("->") && line.contains(&inode);
    lock.lock().unwrap();
    let meanwhile = thread::scope(|scope| {
        let publisher = scope.spawn(|| publication.publish(&later, &[]).unwrap());
        while !publisher.is_finished()
            && !fs::read_to_string("/proc/locks").unwrap().lines().any(is_waiting)
        {
            thread::sleep(std::time::Duration::from_millis(1));
        }
        let meanwhile = fs::read(&publication.result).ok();
        lock.unlock().unwrap();
        meanwhile
    });
    assert!(meanwhile.as_ref() == Some(&before), "the publisher did not wait");
    assert_ne!(publication.read().unwrap(), before);
}

#[test]
fn publishers_at_once_never_show_a_mixed_set() {
    let runs = [run(MIXED), run(OTHER)];
    let (_folder, publication) = published(&runs[0]);
    thread::scope(|scope| {
        for run in &runs {
            scope.spawn(|| {
                for _ in 0..5 {
                    publication.publish(run, &[]).unwrap();
                    publication.read().unwrap();
                }
            });
        }
    });
}
