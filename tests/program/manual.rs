//! The manual's examples work, and its links lead somewhere.

use std::path::{Path, PathBuf};

use crate::{Desk, files_in};

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = files_in(&root.join("docs"))
        .into_keys()
        .map(|name| root.join("docs").join(name))
        .chain([root.join("README.md")]);
    paths
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn every_yaml_example_compiles() {
    let desk = Desk::new();
    let pages = pages();
    let others = pages.iter().filter(|(path, _)| !path.ends_with("tutorial.md"));
    let how_tos = pages.iter().filter(|(path, _)| path.parent().unwrap().ends_with("how-to"));
    for example in how_tos.flat_map(|(_, page)| blocks(page, "yaml")) {
        assert!(
            example.contains("\nmeta:") && example.contains("\nterrain:"),
            "a how-to shows a whole region"
        );
    }
    let examples: Vec<_> = others.flat_map(|(_, page)| blocks(page, "yaml")).collect();
    assert!(examples.len() > 3);
    for example in examples {
        if example.starts_with("# catalog.yml") {
            desk.write("catalog.yml", example);
            desk.expect(0, "sprites catalog.yml --out sprites");
            continue;
        }
        // An example may leave out the two sections that every region has.
        let usual = [
            "meta: {name: example}\n",
            "terrain: {resolution: 257, layers: [{id: land, kind: island}]}\n",
        ];
        let lacking = usual.into_iter().filter(|line| {
            !example.lines().any(|own| own.split(':').next() == line.split(':').next())
        });
        desk.write("r.yml", lacking.chain([example]).collect::<String>());
        desk.expect(0, "check r.yml");
    }
}

#[test]
fn the_tutorial_s_steps_add_up_to_its_vale() {
    let desk = Desk::new();
    let (_, page) = pages().into_iter().find(|(path, _)| path.ends_with("tutorial.md")).unwrap();
    let mut region = String::new();
    for step in blocks(&page, "yaml") {
        region += step;
        desk.write("dale/region.yml", &region);
        // Only the towers, which it has the reader mend, are a problem.
        let report = desk.report(0, "check dale");
        let problems = report["diagnostics"].as_array().unwrap();
        assert_eq!(problems.len(), usize::from(region.contains("watchtower")), "{report:#}");
    }
    assert!(region.contains("high_road"));
    let export =
        blocks(&page, "sh").into_iter().find_map(|block| block.strip_prefix("landwright export"));
    desk.expect(0, &format!("export{}", export.unwrap().lines().next().unwrap()));
    assert!(desk.path("dale-bundle/engines/blender/import_landwright.py").is_file());
}

#[test]
fn the_book_has_every_page() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let summary = std::fs::read_to_string(root.join("book/pages/SUMMARY.md")).unwrap();
    for page in files_in(&root.join("docs")).into_keys() {
        assert!(summary.contains(&format!("(docs/{page})")), "{page}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.starts_with("http"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            let slug = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(['`', '\'', ',', '/'], "")
            };
            assert!(
                heading.is_empty()
                    || std::fs::read_to_string(target)
                        .unwrap()
                        .lines()
                        .any(|line| line.starts_with('#') && slug(line) == heading),
                "{}: {link}",
                path.display()
            );
        }
    }
}
