use std::fs;
use std::io::Write;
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
fn every_way_of_saving_is_noticed_fifty_times_in_a_row() {
    type Save = fn(&Path, &str);
    let ways: [(&str, Save); 5] = [
        ("in place", |path, text| fs::write(path, text).unwrap()),
        ("by rename", |path, text| {
            let draft = path.with_extension("tmp");
            fs::write(&draft, text).and_then(|()| fs::rename(&draft, path)).unwrap();
        }),
        ("briefly missing", |path, text| {
            fs::rename(path, path.with_extension("bak")).unwrap();
            std::thread::sleep(Duration::from_millis(40));
            fs::write(path, text).unwrap();
        }),
        ("half written", |path, text| {
            let mut file = fs::File::create(path).unwrap();
            for half in [&text[..30], &text[30..]] {
                std::thread::sleep(Duration::from_millis(35));
                file.write_all(half.as_bytes()).unwrap();
            }
        }),
        ("folder replaced", |path, text| {
            let folder = path.parent().unwrap();
            fs::remove_dir_all(folder)
                .and_then(|()| fs::create_dir(folder))
                .and_then(|()| fs::write(path, text))
                .unwrap();
        }),
    ];
    std::thread::scope(|scope| {
        for (name, save) in ways {
            let test = move || {
                let (_root, path, mut project) = opened(&text(1));
                for number in 2..52 {
                    save(&path, &text(number));
                    wait(&mut project, |project| count(project) == number);
                }
            };
            std::thread::Builder::new().name(name.to_owned()).spawn_scoped(scope, test).unwrap();
        }
    });
}

#[test]
#[cfg(unix)]
fn saves_behind_a_symlink_and_a_link_pointed_elsewhere_are_noticed() {
    let (root, path, mut project) = opened(&text(1));
    for number in (2..102).step_by(2) {
        let target = root.path().join(format!("{number}/real.yml"));
        let link = root.path().join("link");
        crate::disk::write_atomically(&target, text(number).as_bytes()).unwrap();
        std::os::unix::fs::symlink(&target, &link).and_then(|()| fs::rename(&link, &path)).unwrap();
        wait(&mut project, |project| count(project) == number);
        fs::write(&target, text(number + 1)).unwrap();
        wait(&mut project, |project| count(project) == number + 1);
    }
}

#[test]
fn with_no_events_a_save_is_found_by_polling() {
    let (_root, path, mut project) = opened(&text(1));
    project.watch.watcher = None;
    for number in [20, 3, 4] {
        fs::write(&path, text(number)).unwrap();
        wait(&mut project, |project| count(project) == number);
    }
}

#[test]
fn each_kind_of_named_file_is_followed() {
    let region = "meta: {name: t}\nsprites: {catalog: c.yml, authored: art}\nfeatures: [{id: a, instances: 9, where: {mask: m.asc}}]\n\
                  terrain: {resolution: 33, layers: [{id: h, kind: heightmap, path: maps/h.asc}]}";
    let (root, _, mut project) = opened(region);
    let write = |name: &str, bytes: &[u8]| {
        crate::disk::write_atomically(&root.path().join("world").join(name), bytes).unwrap()
    };
    let sprite = |project: &Project| Some(project.world.as_ref()?.sprites.find("elf")?.render(8));
    write("c.yml", b"units: [{id: elf}]");
    write("maps/h.asc", b"ncols 2 nrows 2 1 2 3 4");
    write("m.asc", b"ncols 2 nrows 2 1 1 1 1");
    wait(&mut project, |project| count(project) == 9);
    write("maps/h.asc", b"ncols 2 nrows 2 1 2 3 70");
    wait(&mut project, |project| project.ground().unwrap().relief().extent.1 == 70.0);
    write("m.asc", b"ncols 2 nrows 2 0 0 0 0");
    wait(&mut project, |project| count(project) == 0);
    for red in [10, 200] {
        let art = image::RgbaImage::from_pixel(8, 8, image::Rgba([red, 0, 0, 255]));
        write("art/units/elf.png", &crate::raster::encode_png(art.clone()));
        wait(&mut project, |project| sprite(project).as_ref() == Some(&art));
    }
    write("c.yml", b"units: [{id: orc}]");
    wait(&mut project, |project| sprite(project).is_none());
}

#[test]
fn an_own_save_reloads_nothing_and_never_overwrites_a_newer_file() {
    let (_root, path, mut project) = opened(&text(1));
    project.edit(&[Edit::set("features.a.instances", 2)]).unwrap();
    wait(&mut project, |project| count(project) == 2);
    let before = project.world.clone();
    project.save_as(&path).unwrap();
    std::thread::sleep(Duration::from_millis(700));
    project.poll();
    assert!(!project.is_compiling() && project.world == before);

    project.edit(&[Edit::set("features.a.instances", 3)]).unwrap();
    fs::write(&path, text(9)).unwrap();
    assert!(project.save_as(&path).is_err() && project.document().conflict().is_some());
    assert_eq!(fs::read_to_string(&path).unwrap(), text(9));
}

#[test]
fn a_running_studio_s_draft_is_not_an_orphan() {
    let folder = tempfile::tempdir().unwrap();
    let mut drafts = Drafts::start(folder.path(), Arc::new(|| ()));
    let draft = Draft {
        origin: Origin::File("gone.yml".into()),
        text: text(4),
        stored: text(1),
        libraries: [].into(),
    };
    drafts.keep(Some(draft.clone()));
    while fs::read_dir(folder.path())
        .unwrap()
        .all(|entry| entry.unwrap().path().extension().is_none_or(|ending| ending != "json"))
    {
        std::thread::yield_now();
    }
    assert!(Orphan::find(folder.path()).is_none());
    drop(drafts);
    assert_eq!(Orphan::find(folder.path()).unwrap().draft, draft);

    let mut project = Project::recover(draft, SpriteMode::Authored, &(Arc::new(|| ()) as Wake));
    wait(&mut project, |project| count(project) == 4);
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
    project.begin();
    project.edit(&[Edit::set("features.a.instances", 2)]).unwrap();
    project.edit(&[Edit::set("features.a.instances", 5)]).unwrap();
    project.commit();
    fs::write(&path, text(9)).unwrap();
    wait(&mut project, |project| project.document().conflict().is_some());
    assert_eq!(count(&project), 5);

    let theirs = project.document().conflict().unwrap().1.text(&[Side::Theirs]).unwrap();
    assert_eq!(theirs, text(9));
    project.change(|document| document.settle(OWN, theirs));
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

#[test]
fn saving_elsewhere_mends_the_paths_of_a_region_with_errors_and_no_undo_breaks_them() {
    let (root, _, mut project) =
        opened(&format!("{}sprites: {{authored: art}}\nweather: wet\n", text(1)));
    let moved = root.path().join("other.yml");
    project.save_as(&moved).unwrap();
    project.change(Document::undo);
    assert!(project.document().text().contains("authored: world/art"));
}

#[test]
fn a_stage_that_panics_is_reported_and_the_next_compile_works() {
    struct Treacherous;
    impl crate::base::files::FileSource for Treacherous {
        fn read(&self, _: &str, _: usize) -> std::io::Result<crate::base::files::Bytes> {
            panic!("a broken promise")
        }
        fn list(&self, _: &str) -> std::io::Result<Vec<String>> {
            panic!("a broken promise")
        }
    }
    let (_folder, _, mut project) = opened(&text(2));
    project.worker.compile(
        Request {
            files: Arc::new(Treacherous),
            file: YamlFile::new("region.yml", text(2) + "\ninclude: a.yml"),
            ..project.request()
        },
        None,
    );
    wait(&mut project, Project::has_errors);
    assert!(project.diagnostics[0].message.ends_with("a broken promise"));
    assert_eq!((count(&project), project.document().text()), (2, &*text(2)));
    project.change(|document| document.replace(text(3), false));
    wait(&mut project, |project| count(project) == 3);
}

#[test]
fn a_draft_that_cannot_be_written_says_so_and_is_tried_again() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("drafts");
    fs::write(&folder, "a file, where the folder should be").unwrap();
    let mut drafts = Drafts::start(&folder, Arc::new(|| ()));
    let draft = Draft {
        origin: Origin::File("r.yml".into()),
        text: text(4),
        stored: text(1),
        libraries: [].into(),
    };
    drafts.keep(Some(draft.clone()));
    let deadline = Instant::now() + Duration::from_secs(30);
    for is_failing in [true, false] {
        while drafts.failure().is_some() != is_failing {
            assert!(Instant::now() < deadline);
            std::thread::sleep(Duration::from_millis(5));
        }
        let _ = fs::remove_file(&folder);
    }
    drop(drafts);
    assert_eq!(Orphan::find(&folder).unwrap().draft, draft);
}

#[test]
fn a_save_does_not_bring_back_a_folder_that_was_renamed() {
    let (root, path, mut project) = opened(&text(1));
    let renamed = root.path().join("renamed");
    fs::write(path.with_file_name("lib.yml"), "patterns: []").unwrap();
    let edited = text(2) + "include: lib.yml\n";
    project.change(|document| document.replace(edited.clone(), false));
    fs::rename(path.parent().unwrap(), &renamed).unwrap();

    assert!(project.save_as(&path).unwrap_err().to_string().contains("moved or renamed"));
    assert!(!path.parent().unwrap().exists() && project.document().is_modified());
    project.save_as(&renamed.join("region.yml")).unwrap();
    assert_eq!(fs::read_to_string(renamed.join("region.yml")).unwrap(), edited);
}

#[test]
fn a_newly_named_file_that_is_saved_before_it_is_watched_is_read_again() {
    let (_root, path, _) = opened(&text(1));
    let (outbox, woken) = std::sync::mpsc::channel();
    let wake: Wake = Arc::new(move || _ = outbox.send(()));
    let mut project = Project::open(Origin::at(&path), SpriteMode::Authored, &wake).unwrap();
    wait(&mut project, |project| count(project) == 1);
    // In a folder of its own, which nothing watches yet.
    let library = path.with_file_name("far/away/lib.yml");
    let save = |count: usize| {
        let text = format!("patterns: [{{id: hut, instances: {count}}}]");
        crate::disk::write_atomically(&library, text.as_bytes()).unwrap();
    };
    save(2);
    while woken.try_recv().is_ok() {}
    let named = text(1).replace("instances: 1", "use: hut") + "include: far/away/lib.yml";
    project.change(|document| document.replace(named, false));
    // The compile has read the file by the time that it has any news.
    woken.recv().unwrap();
    save(30);
    wait(&mut project, |project| count(project) == 30);
}

#[test]
fn a_file_in_a_bundle_or_in_windows_1252_is_pointed_out() {
    let (root, path, mut project) = opened(&text(1));
    fs::write(&path, [text(1).as_bytes(), b"# caf\xe9"].concat()).unwrap();
    let says = |project: &Project, words: &str| {
        project.diagnostics.iter().any(|one| one.message.contains(words))
    };
    wait(&mut project, |project| says(project, "Windows-1252"));

    let bundle = root.path().join("bundle");
    let world = project.world.clone().unwrap();
    crate::disk::export(&world, Default::default(), &bundle, &mut (), &Default::default()).unwrap();
    let wake: Wake = Arc::new(|| ());
    let mut inside =
        Project::open(Origin::at(&bundle.join("source")), SpriteMode::Authored, &wake).unwrap();
    wait(&mut inside, |project| says(project, "lies in the bundle"));
}

#[test]
fn an_edit_parses_the_file_once_and_the_worker_gets_that_tree() {
    let (_root, _, mut project) = opened(&text(1));
    for count in [2, 3] {
        let before = crate::yaml::PARSED.get();
        project.edit(&[Edit::set("features.a.instances", count)]).unwrap();
        assert_eq!(crate::yaml::PARSED.get() - before, 1);
        wait(&mut project, |_| true);
        let compiled = &project.world.as_ref().unwrap().definition.tree;
        assert!(compiled.span.is(&project.written_tree().unwrap().span));
    }
}

#[test]
fn an_aborted_transaction_leaves_the_text_and_the_history_as_they_were() {
    let (_root, _, mut project) = opened(&text(1));
    let set = |project: &mut Project, count: usize| {
        project.edit(&[Edit::set("features.a.instances", count)]).unwrap();
    };
    set(&mut project, 2);
    set(&mut project, 3);
    project.change(Document::undo);

    project.begin();
    set(&mut project, 7);
    set(&mut project, 8);
    project.change(Document::abort);
    wait(&mut project, |project| count(project) == 2);
    project.change(Document::redo);
    assert_eq!(project.document().text(), text(3));
    project.change(Document::undo);
    project.change(Document::undo);
    assert_eq!(project.document().text(), text(1));
    assert!(!project.document().can_undo());
}

#[test]
fn an_outside_save_outlasts_a_transaction_that_is_aborted() {
    let (_root, path, mut project) = opened(&text(1));
    project.begin();
    fs::write(&path, text(4)).unwrap();
    wait(&mut project, |project| count(project) == 4);
    project.edit(&[Edit::set("features.a.instances", 5)]).unwrap();
    project.change(Document::abort);
    assert_eq!(project.document().text(), text(4));
}
