use std::fs;

use sharpgate_support::Scratch;

#[test]
fn only_what_a_dead_owner_left_is_reclaimed() {
    let parent = tempfile::tempdir().unwrap();
    let at = |path: &str| parent.path().join(path);
    let living = Scratch::new_in(parent.path()).unwrap();
    let others = ["sharpgate-scratch-starting", "elsewhere/sharpgate-scratch-link"];
    for folder in others.iter().chain(&["sharpgate-scratch-dead/sharpgate-scratch-dead/work"]) {
        fs::create_dir_all(at(folder)).unwrap();
    }
    std::os::unix::fs::symlink(at("elsewhere"), at("sharpgate-scratch-link")).unwrap();

    let next = Scratch::new_in(parent.path()).unwrap();

    assert!(!at("sharpgate-scratch-dead").exists());
    assert!(living.path().exists() && others.iter().all(|it| at(it).exists()));
    assert_eq!(fs::read_dir(next.path()).unwrap().count(), 0);
    drop((living, next));
    assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 3);
}
