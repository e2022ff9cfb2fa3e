use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::*;

fn text(count: usize) -> String {
    format!(
        "meta: {{name: t}}\nterrain: {{resolution: 33, sea_level: -1}}\nfeatures: [{{id: a, instances: {count}}}]\n"
    )
}

/// Polls until `done`. The deadline only keeps a failure from hanging.
#[track_caller]
fn wait(project: &mut Project, done: impl Fn(&Project) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while project.is_compiling() || !done(project) {
        assert!(Instant::now() < deadline, "gave up with {:?}", project.diagnostics);
        std::thread::sleep(Duration::from_millis(2));
        project.poll();
    }
}

fn count(project: &Project) -> usize {
    project.world.as_ref().map_or(0, |world| world.instances("a").len())
}

fn opened(text: &str) -> (tempfile::TempDir, PathBuf, Project) {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("world/region.yml");
    crate::disk::write_atomically(&path, text.as_bytes()).unwrap();
    let mut project =
        Project::open(Origin::at(&path), SpriteMode::Authored, &(Arc::new(|| ()) as Wake)).unwrap();
    wait(&mut project, |_| true);
    (root, path, project)
}

#[test]
fn every_way_of_saving_is_noticed() {
    let (root, path, mut project) = opened(&text(1));
    for number in 2..32 {
        let (draft, folder) = (root.path().join("draft"), root.path().join("world"));
        match number % 3 {
            0 => fs::write(&path, text(number)).unwrap(),
            1 => fs::write(&draft, text(number)).and_then(|()| fs::rename(&draft, &path)).unwrap(),
            _ => {
                fs::remove_dir_all(&folder).and_then(|()| fs::create_dir(&folder)).unwrap();
                fs::write(&path, text(number)).unwrap();
            }
        }
        wait(&mut project, |project| count(project) == number);
    }
}

#[test]
fn a_broken_file_keeps_the_last_good_world_and_names_its_line() {
    let (_root, path, mut project) = opened(&text(3));
    fs::write(&path, text(4) + "wether: 1\n").unwrap();
    wait(&mut project, |project| project.diagnostics.iter().any(|problem| problem.place.line == 4));
    assert_eq!(count(&project), 3);
}

#[test]
fn a_missing_library_is_noticed_when_it_arrives() {
    let (root, _, mut project) = opened(
        "include: ../lib/house.yml\nmeta: {name: t}\nterrain: {resolution: 33, sea_level: -1}\nfeatures: [{id: a, use: b}]",
    );
    assert!(project.has_errors());
    fs::create_dir(root.path().join("lib")).unwrap();
    fs::write(root.path().join("lib/house.yml"), "patterns: [{id: b, instances: 7}]").unwrap();
    wait(&mut project, |project| count(project) == 7);
}

#[test]
fn a_change_on_disk_never_takes_unsaved_edits() {
    let (_root, path, mut project) = opened(&text(1));
    project.edit(&[Edit::set("features.a.instances", 2)], false).unwrap();
    project.edit(&[Edit::set("features.a.instances", 5)], true).unwrap();
    fs::write(&path, text(9)).unwrap();
    wait(&mut project, |project| project.document().conflict() == Some(&text(9)));
    assert_eq!(count(&project), 5);

    project.change(Document::take_stored);
    wait(&mut project, |project| count(project) == 9);
    project.change(Document::undo);
    wait(&mut project, |project| count(project) == 5);
    project.change(Document::undo);
    assert_eq!(project.document().text(), text(1));
}

#[test]
fn saving_elsewhere_keeps_the_encoding_and_mends_the_paths() {
    let (root, _, mut project) =
        opened(&format!("\u{feff}{}sprites: {{authored: art}} # ours\n", text(1)));
    let moved = root.path().join("other.yml");
    project.save_as(&moved).unwrap();
    assert_eq!(
        fs::read_to_string(moved).unwrap(),
        format!("\u{feff}{}sprites: {{authored: world/art}} # ours\n", text(1))
    );
    assert!(!project.document().is_modified());
}
