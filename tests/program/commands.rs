//! The commands, their JSON and their exit statuses.

use serde_json::json;

use crate::Desk;

const FLAT: &str = "meta: {name: flat}\nterrain: {resolution: 17, sea_level: -1}\n";

#[test]
fn a_new_project_checks_and_is_never_overwritten() {
    let desk = Desk::new();
    desk.expect(0, "new isle --from caldera");
    let report = desk.report(0, "check isle/region.yml");
    assert_eq!(
        (report["fingerprint"].as_str().unwrap().len(), &report["diagnostics"]),
        (64, &json!([]))
    );
    assert!(report["timings"]["terrain"].is_number());

    let before = desk.read("isle/region.yml");
    desk.expect(2, "new isle");
    assert_eq!(desk.read("isle/region.yml"), before);
}

#[test]
fn the_exit_status_tells_a_failed_test_from_bad_input() {
    let desk = Desk::new();
    desk.write("flat.yml", format!("{FLAT}expect: [{{biome: alpine}}]"));
    assert_eq!(desk.report(1, "check flat.yml")["expectations"][0]["passed"], false);
    let grade = desk.report(1, "grade flat.yml");
    assert_eq!(
        (&grade["verdict"], &grade["axes"][6]["id"]),
        (&json!("crummy"), &json!("spatial_non_repetition"))
    );

    desk.write("bad.yml", format!("{FLAT}featurs: []"));
    let expected = json!([{"severity": "error", "file": "bad.yml", "line": 3, "column": 1, "message": "unknown key `featurs`", "hint": "did you mean `features`?"}]);
    assert_eq!(desk.report(2, "check bad.yml")["diagnostics"], expected);
    for arguments in
        ["check gone.yml", "check flat.yml --genome xyz", "export bad.yml --out b", "chek"]
    {
        desk.expect(2, arguments);
    }
    assert!(!desk.path("b").exists());
}

#[test]
fn set_changes_its_own_bytes_or_nothing() {
    let desk = Desk::new();
    let text = format!("\u{feff}{FLAT}features:\n  - id: bog # wet\n    instances: 2\n")
        .replace('\n', "\r\n");
    desk.write("r.yml", &text);
    desk.expect(2, "set r.yml features.bog.instances.max=1");
    assert_eq!(desk.read("r.yml"), text.as_bytes());
    desk.expect(0, "set r.yml features.bog.instances.max=9 meta.genome=1e3");
    let expected = text
        .replace("instances: 2", "instances: {min: 2, max: 9}")
        .replace("flat}", "flat, genome: \"1e3\"}");
    assert_eq!(String::from_utf8(desk.read("r.yml")).unwrap(), expected);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_studio_points_to_the_commands() {
    let desk = Desk::new();
    let output = desk
        .command("")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("need no window"));
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script =
            String::from_utf8(desk.expect(0, &format!("completions {shell}")).stdout).unwrap();
        assert!(script.contains("explain") && script.contains("genome"), "{shell}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_menu_entry_starts_this_program() {
    let desk = Desk::new();
    desk.expect(0, "desktop");
    let entry = String::from_utf8(desk.read("settings/applications/landwright.desktop")).unwrap();
    assert!(entry.contains("/landwright\" %f\n"), "{entry}");
    assert!(desk.read("settings/icons/hicolor/scalable/apps/landwright.svg").starts_with(b"<svg"));
}

#[test]
fn a_mistyped_command_is_named_and_a_blank_region_is_called_after_its_folder() {
    let desk = Desk::new();
    desk.expect(0, "new North-Isle --from blank");
    assert!(
        String::from_utf8(desk.read("North-Isle/region.yml"))
            .unwrap()
            .contains("name: north_isle\n")
    );
    assert!(desk.refusal("grdae North-Isle").contains("did you mean `grade`?"));
    desk.expect(0, "help");
}

#[test]
fn a_sample_s_name_with_no_folder_says_how_to_get_one() {
    assert!(Desk::new().refusal("check vale").contains("`landwright new vale --from vale`"));
}
