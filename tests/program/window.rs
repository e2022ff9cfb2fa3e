//! The real window, on a real display. `.ci/run` provides one with Xvfb.

use std::process::{Child, Command};
use std::time::{Duration, Instant};

use image::{GenericImageView, RgbImage};

use crate::Desk;

/// Left, top, width and height of the inside of each view in the usual layout at 1440 × 900.
const HEIGHTMAP: [u32; 4] = [500, 200, 180, 140];
const BIOMES: [u32; 4] = [1060, 200, 180, 140];
const RADAR: [u32; 4] = [1160, 590, 260, 170];
const CHUNKS: [u32; 4] = [460, 670, 220, 90];
const SPRITES: [u32; 4] = [840, 620, 280, 140];

fn view(window: &RgbImage, [left, top, width, height]: [u32; 4]) -> RgbImage {
    window.view(left, top, width, height).to_image()
}

/// The share of pixels that differ clearly from the one to their right. A blank pane, and a sky's
/// gradient, have none.
fn detail(picture: &RgbImage) -> f64 {
    let differs = |(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
        picture.get_pixel_checked(x + 1, *y).is_some_and(|next| pixel[1].abs_diff(next[1]) > 2)
    };
    picture.enumerate_pixels().filter(differs).count() as f64 / picture.pixels().len() as f64
}

fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 12).count() as f64
        / a.pixels().len() as f64
}

/// Land in the biome colours is greener than it is blue, as no sky, sea or empty pane is.
fn holds_terrain(picture: &RgbImage) -> bool {
    let green = picture.pixels().filter(|pixel| pixel[1] > pixel[2].saturating_add(15)).count();
    5 * green > picture.pixels().len() && detail(picture) > 0.15
}

fn shows_five_views(window: &RgbImage) -> bool {
    [HEIGHTMAP, BIOMES, RADAR, SPRITES].iter().all(|&pane| detail(&view(window, pane)) > 0.02)
        && holds_terrain(&view(window, CHUNKS))
}

struct Studio(Child);

impl Drop for Studio {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// What is on the screen, from `xwd`'s dump: a header, a colour table, then BGRX rows.
fn screen() -> RgbImage {
    let dump =
        Command::new("xwd").args(["-root", "-silent"]).output().expect("xwd is installed").stdout;
    let field = |number: usize| u32::from_be_bytes(dump.as_chunks().0[number]) as usize;
    let pixels = &dump[field(0) + 12 * field(19)..];
    let row_bytes = field(12);
    RgbImage::from_fn(1440, 900, |x, y| {
        let at = y as usize * row_bytes + x as usize * field(11) / 8;
        image::Rgb([pixels[at + 2], pixels[at + 1], pixels[at]])
    })
}

/// The deadline only keeps a failure from hanging.
#[track_caller]
fn wait_for_screen(wanted: impl Fn(&RgbImage) -> bool) -> RgbImage {
    let deadline = Instant::now() + Duration::from_secs(90);
    let mut before = screen();
    loop {
        std::thread::sleep(Duration::from_millis(500));
        let now = screen();
        if now == before && wanted(&now) {
            return now;
        }
        assert!(Instant::now() < deadline, "the window never showed what was expected");
        before = now;
    }
}

#[test]
#[ignore = "needs a display with no window manager"]
fn the_window_follows_a_save_from_outside() {
    let desk = Desk::new();
    desk.expect(0, "new isle");
    let _studio = Studio(desk.command("isle --window 1440x900").spawn().unwrap());
    let first = wait_for_screen(shows_five_views);

    let text = String::from_utf8(desk.read("isle/region.yml")).unwrap();
    desk.write("isle/region.yml", text.replace("04a2fc988f4dee38", "5eed"));
    let changed = |now: &RgbImage, pane| difference(&view(now, pane), &view(&first, pane));
    wait_for_screen(|now| {
        shows_five_views(now)
            && [HEIGHTMAP, BIOMES, CHUNKS].iter().all(|&pane| changed(now, pane) > 0.3)
            && changed(now, RADAR) > 0.0
    });
}

#[test]
#[ignore = "needs a display"]
fn unsaved_edits_outlive_a_kill() {
    let desk = Desk::new();
    desk.expect(0, "new isle");
    let studio = Studio(desk.command("isle --genome 5eed --window 1440x900").spawn().unwrap());
    let plain = wait_for_screen(shows_five_views);
    drop(studio);
    let drafts = crate::files_in(&desk.path("settings/landwright/drafts"));
    assert!(
        drafts.values().any(|draft| String::from_utf8_lossy(draft).contains("0000000000005eed"))
    );

    // The offer dims all that is behind it.
    let _studio = Studio(desk.command("isle --window 1440x900").spawn().unwrap());
    let brightest = |window: &RgbImage| {
        view(window, [0, 0, 300, 30]).pixels().map(|pixel| pixel[1]).max().unwrap()
    };
    wait_for_screen(|now| (60..brightest(&plain) - 40).contains(&brightest(now)));
}

#[test]
#[ignore = "needs a display, and the outside heightmaps in the folder that LANDWRIGHT_DATA names"]
fn outside_heightmaps_show_in_all_five_views_and_export() {
    let data = std::path::PathBuf::from(std::env::var("LANDWRIGHT_DATA").unwrap());
    for (file, columns, rows) in
        [("dem/bigtujunga.tif", 1197, 643), ("game/panda3d_heightfield.png", 1024, 1024)]
    {
        let desk = Desk::new();
        let path = serde_json::to_string(&data.join(file)).unwrap();
        let patterns =
            "[{id: village, use: village}, {id: mill, use: mill}, {id: rocks, use: boulder_field}]";
        desk.write("r.yml", format!("meta: {{name: real}}\nterrain: {{layers: [{{id: a, kind: heightmap, path: {path}}}]}}\nfeatures: {patterns}"));
        desk.expect(0, "r.yml --screenshot window.png");
        assert!(
            shows_five_views(&image::open(desk.path("window.png")).unwrap().into_rgb8()),
            "{file}"
        );

        desk.expect(0, "export r.yml --out b");
        let grid = &desk.json("b/manifest.json")["grid"];
        assert_eq!((&grid["columns"], &grid["rows"]), (&columns.into(), &rows.into()));
        assert!(
            ["village", "mill", "rocks"]
                .iter()
                .all(|pattern| desk.path(&format!("b/features/{pattern}/0.json")).exists())
        );
    }
}

#[test]
#[ignore = "needs a display with no window manager, and xdotool"]
fn trees_and_buildings_change_the_picture_and_the_key_swaps_an_authored_model() {
    let desk = Desk::new();
    desk.expect(0, "models --out art");
    let mut region = "edition: 2\nmeta: {name: t}\nviewpoints: [{id: here, at: [1000, 1040]}]\n\
        terrain: {size: 2000, resolution: 129, layers: [{id: land, kind: island, height: 10}]}\n"
        .to_owned();
    desk.write("r.yml", &region);
    let mut studio = desk.command("r.yml --window 1440x900");
    let _studio = Studio(studio.args(["--run", "viewpoint: here"]).spawn().unwrap());
    let scene = |window: &RgbImage| view(window, [420, 590, 300, 200]);
    // From eye level, the lower corners of the pane are land.
    let is_standing = |window: &RgbImage| {
        [320, 810].iter().all(|&x| window[(x, 795)][1] > window[(x, 795)][2].saturating_add(15))
    };
    let mut before = scene(&wait_for_screen(is_standing));
    let mut change = |act: &dyn Fn()| {
        act();
        let after = scene(&wait_for_screen(|now| difference(&scene(now), &before) > 0.04));
        std::mem::replace(&mut before, after)
    };

    region += "features:\n  - {id: pine, type: feature.terrain.pine, density: 3000, where: {avoid: [{of: eye, within: 70}]}}\n";
    region = region.replace("features:", "anchors: [{id: eye, at: [1000, 1030]}]\nfeatures:");
    change(&|| desk.write("r.yml", &region));
    region += "  - {id: inn, use: house, instances: 1, pins: [{index: 0, at: [1000, 1020]}]}\n";
    change(&|| desk.write("r.yml", &region));
    let procedural = change(&|| {
        desk.write(
            "r.yml",
            region.replace("use: house,", "use: house, model: art/lighthouse_0.glb,"),
        )
    });
    // With no window manager, nothing else gives the window the keyboard.
    for words in ["search --name Landwright windowfocus --sync", "key b"] {
        assert!(Command::new("xdotool").args(words.split(' ')).status().unwrap().success());
    }
    change(&|| ());
    assert!(difference(&before, &procedural) < 0.01);
}
