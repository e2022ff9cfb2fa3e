//! Random edits to one region, written in random styles.

use serde_json::{Value, json};

use crate::base::files::MemoryFiles;
use crate::base::genome::Genome;
use crate::spec::{Edit, load};
use crate::yaml::YamlFile;
use crate::yaml::{self, Change};

fn region() -> Value {
    json!({
        "meta": {"name": "isle", "title": "Ísland: a #1 place"},
        "terrain": {"sea_level": 2, "erosion": {"strength": 0.5}, "layers": [{"id": "land", "kind": "island", "height": 90}, {"id": "hill", "kind": "peak", "at": [10, 20]}]},
        "climate": {"step": 20},
        "features": [
            {"id": "bog", "presence": 0.5, "instances": {"min": 1, "max": 9}, "where": {"slope": {"max": 4}, "biomes": ["wetland", "tundra"]}},
            {"spacing": 30, "id": "camp", "properties": {"note": "plain words"}},
            {"id": "well", "where": {"near": [{"of": "sea", "within": 5}, {"of": "river", "within": 6}]}, "spacing": 7},
        ],
    })
}

/// Writes YAML with no help from the code under test.
struct Scribe {
    chance: Genome,
    indent: usize,
    /// The dotted key of what each comment is about, by its number.
    comments: Vec<String>,
}

/// Each member of a collection: its key if it has one, its dotted key, and its value.
fn members<'a>(path: &str, value: &'a Value) -> Vec<(Option<&'a String>, String, &'a Value)> {
    let step = |(position, item): (usize, &'a Value)| {
        let step = item["id"].as_str().map_or(position.to_string(), str::to_owned);
        (None, format!("{path}{step}."), item)
    };
    match value {
        Value::Object(keys) => {
            keys.iter().map(|(key, value)| (Some(key), format!("{path}{key}."), value)).collect()
        }
        _ => value.as_array().unwrap().iter().enumerate().map(step).collect(),
    }
}

impl Scribe {
    fn pick(&mut self, count: usize) -> usize {
        self.chance = self.chance.at(0);
        self.chance.pick(count)
    }

    fn comment(&mut self, about: &str) -> String {
        self.comments.push(about.to_owned());
        format!("# note {}: [x]", self.comments.len() - 1)
    }

    fn trailing(&mut self, about: &str) -> String {
        if self.pick(3) == 0 { format!("  {}", self.comment(about)) } else { String::new() }
    }

    /// In brackets, with a line for each member.
    fn tall_flow(&mut self, path: &str, value: &Value) -> Vec<String> {
        let [open, close] = if value.is_object() { ["{", "}"] } else { ["[", "]"] };
        let mut lines = Vec::new();
        let all = members(path, value);
        for (position, (key, path, member)) in all.iter().enumerate() {
            if position > 0 && self.pick(5) == 0 {
                lines.push(format!("    {}", self.comment(path)));
            }
            let lead = if position == 0 { open } else { "    " };
            let key = key.map_or(String::new(), |key| format!("{key}: "));
            let line = format!("{lead}{key}{}", self.flow(member));
            // A comment on the first line, or after the bracket, may be about the whole.
            lines.push(match position {
                _ if position + 1 == all.len() => line + close,
                0 => line + ",",
                _ => line + "," + &self.trailing(path),
            });
        }
        lines
    }

    fn flow(&mut self, value: &Value) -> String {
        let (pad, comma) = [("", ", "), (" ", ", "), ("", " ,  ")][self.pick(3)];
        match value {
            Value::Array(items) => format!(
                "[{pad}{}{pad}]",
                Vec::from_iter(items.iter().map(|item| self.flow(item))).join(comma)
            ),
            Value::Object(keys) => format!(
                "{{{pad}{}{pad}}}",
                Vec::from_iter(
                    keys.iter().map(|(key, value)| format!("{key}: {}", self.flow(value)))
                )
                .join(comma)
            ),
            Value::String(text) if self.pick(3) > 0 && !text.contains(':') => text.clone(),
            Value::String(text) if self.pick(2) == 0 => format!("'{text}'"),
            other => other.to_string(),
        }
    }

    fn block(&mut self, path: &str, value: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for (key, path, member) in members(path, value) {
            let lead = key.map_or("-".to_owned(), |key| format!("{key}:"));
            match self.pick(5) {
                0 if !lines.is_empty() => lines.push(String::new()),
                1 if !lines.is_empty() => lines.push(self.comment(&path)),
                _ => {}
            }
            let style = if member.is_object() || member.is_array() { self.pick(5) } else { 0 };
            if style == 0 {
                lines.push(format!("{lead} {}{}", self.flow(member), self.trailing(&path)));
            } else if style == 1 {
                let mut tall = self.tall_flow(&path, member);
                tall[0] = format!("{lead} {}", tall[0]);
                lines.extend(tall);
            } else if lead == "-" {
                let item = self.block(&path, member).into_iter().enumerate();
                lines.extend(
                    item.map(|(row, line)| format!("{} {line}", if row == 0 { '-' } else { ' ' })),
                );
            } else {
                let indent = if member.is_array() && self.pick(2) == 0 { 0 } else { self.indent };
                lines.push(lead + &self.trailing(&path));
                let nested = self.block(&path, member).into_iter();
                lines.extend(nested.map(|line| format!("{}{line}", " ".repeat(indent))));
            }
        }
        lines
    }
}

/// The region in a style of its own, and the scribe who knows what its comments are about.
fn written(chance: Genome) -> (String, Scribe) {
    let mut scribe = Scribe { chance, indent: 2 + 2 * chance.pick(2), comments: Vec::new() };
    let newline = ["\n", "\r\n"][scribe.pick(2)];
    let text = ["", "---\n", "# top\n\n"][scribe.pick(3)].replace('\n', newline)
        + &scribe.block("", &region()).join(newline)
        + ["", newline][scribe.pick(2)];
    (text, scribe)
}

/// An edit, and what it does to the data.
fn random_edit(chance: Genome, data: &mut Value) -> Edit {
    let number = chance.derive("number").pick(80) + 10;
    let pattern = chance.derive("pattern").pick(data["features"].as_array().unwrap().len());
    let key = format!("features.{}", data["features"][pattern]["id"].as_str().unwrap());
    let patterns = data["features"].as_array().unwrap().len();
    let set = |slot: &mut Value, key: &str, value: Value| {
        *slot = value.clone();
        Edit::set(key, value)
    };
    match chance.pick(9) {
        0 => set(
            &mut data["meta"]["title"],
            "meta.title",
            json!(["no", "a: b", "it's", "12", "# \"x\"", "Ωmega"][number % 6]),
        ),
        1 => set(
            &mut data["terrain"]["layers"][1]["at"][1],
            "terrain.layers.hill.at.1",
            json!(number),
        ),
        2 => set(
            &mut data["terrain"]["erosion"]["talus"],
            "terrain.erosion.talus",
            json!(number.min(80)),
        ),
        3 => {
            set(&mut data["features"][pattern]["spacing"], &format!("{key}.spacing"), json!(number))
        }
        4 => set(
            &mut data["features"][pattern]["where"]["slope"]["max"],
            &format!("{key}.where.slope.max"),
            json!(number),
        ),
        5 if patterns > 1 => {
            data["features"].as_array_mut().unwrap().remove(pattern);
            Edit::new(&key, Change::Remove)
        }
        6 if pattern + 1 < patterns => {
            data["features"].as_array_mut().unwrap().swap(pattern, pattern + 1);
            Edit::new("features", Change::Swap(pattern))
        }
        7 if data["features"][pattern].as_object_mut().unwrap().remove("spacing").is_some() => {
            Edit::new(&format!("{key}.spacing"), Change::Remove)
        }
        _ => {
            let position = pattern + number % 2;
            let new = json!({"id": format!("p{chance}"), "use": "camp"});
            data["features"].as_array_mut().unwrap().insert(position, new.clone());
            Edit::new("features", Change::Insert(position, new))
        }
    }
}

#[test]
fn a_random_edit_gives_the_intended_region_and_changes_only_its_own_bytes() {
    let files = MemoryFiles::default();
    let meaning = |text: &str| {
        load(&YamlFile::new("r.yml", text), &files)
            .unwrap_or_else(|errors| panic!("{}\n{text}", errors[0]))
            .region
    };
    for chance in (0..300).map(|case| Genome::from_name("edits").at(case)) {
        let mut text = written(chance).0;
        let newline = if text.contains('\r') { "\r\n" } else { "\n" };
        let mut data = region();
        for step in 0..6 {
            let before = text.clone();
            let edit = random_edit(chance.at(step), &mut data);
            text = edit
                .apply_to_text("r.yml", &before, &files)
                .unwrap_or_else(|error| panic!("{error}: {edit:?}\n{before}"));
            let story = format!("{edit:?}\n{before}\n-----\n{text}");
            assert!(meaning(&text) == meaning(&data.to_string()), "{story}");
            assert_eq!(text.matches('\n').count(), text.matches(newline).count(), "{story}");

            let head = before.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
            let tail = before.as_bytes()[head..]
                .iter()
                .rev()
                .zip(text.as_bytes()[head..].iter().rev())
                .take_while(|(a, b)| a == b)
                .count();
            let taken = head..before.len() - tail;
            let added = text.len() - tail - head;
            let old = yaml::parse("", &before)
                .unwrap()
                .find(&edit.key())
                .map(|node| node.span.bytes.clone());
            let sorted = |text: &str| {
                Vec::from_iter(std::collections::BTreeSet::from_iter(
                    text.split_whitespace()
                        .map(|word| word.trim_matches([',', '[', ']', '{', '}']).to_owned()),
                ))
            };
            match (&edit.change, old) {
                (Change::Set(_), Some(old)) => assert!(
                    taken.is_empty() || old.start <= taken.start && taken.end <= old.end,
                    "{story}"
                ),
                (Change::Set(_) | Change::Insert(..), _) => assert!(taken.is_empty(), "{story}"),
                (Change::Remove, _) => assert_eq!(added, 0, "{story}"),
                _ => assert!(
                    text.len() == before.len() && sorted(&text) == sorted(&before),
                    "{story}"
                ),
            }
        }
    }
}

/// The dotted key of every member, at any depth.
fn all_keys(path: &str, value: &Value) -> Vec<String> {
    if !(value.is_object() || value.is_array()) {
        return Vec::new();
    }
    let with_its_own =
        |(_, path, member): (_, String, _)| [all_keys(&path, member), vec![path]].concat();
    members(path, value).into_iter().flat_map(with_its_own).collect()
}

#[test]
fn removing_any_key_takes_its_own_comments_and_no_others() {
    let files = MemoryFiles::default();
    let meaning =
        |text: &str| load(&YamlFile::new("r.yml", text), &files).ok().map(|found| found.region);
    let plain = region().to_string();
    for path in all_keys("", &region()) {
        let edit = Edit::new(path.trim_end_matches('.'), Change::Remove);
        let intended = meaning(&edit.apply_to_text("r.yml", &plain, &files).unwrap());
        for chance in (0..40).map(|case| Genome::from_name(&path).at(case)) {
            let (before, scribe) = written(chance);
            let after = edit
                .apply_to_text("r.yml", &before, &files)
                .unwrap_or_else(|error| panic!("{error}\n{before}"));
            let story = format!("{path}\n{before}\n-----\n{after}");
            assert!(meaning(&after) == intended, "{story}");
            for (number, about) in scribe.comments.iter().enumerate() {
                let is_kept = after.contains(&format!("# note {number}:"));
                assert!(is_kept || about.starts_with(&path), "note {number} is lost: {story}");
                // Above the first key of an item, or of a bracket, a comment is about the whole.
                let stands_apart = before
                    .lines()
                    .any(|line| line.trim().starts_with(&format!("# note {number}:")));
                assert!(
                    !is_kept || *about != path || stands_apart,
                    "note {number} is left: {story}"
                );
            }
        }
    }
}

#[test]
fn whatever_is_typed_for_a_value_is_in_the_file_as_it_was_typed() {
    const PIECES: [&str; 14] = [
        "Room",
        " ",
        "#5",
        "1.10",
        "007",
        "1e3",
        "&",
        "!",
        "*",
        "é",
        "True",
        ",",
        "12345678901234567890123",
        "-0.0",
    ];
    let files = MemoryFiles::default();
    for chance in (0..600).map(|case| Genome::from_name("typing").at(case)) {
        let pieces = (0..=chance.pick(3) as u64).map(|at| PIECES[chance.at(at).pick(PIECES.len())]);
        let typed = pieces.collect::<String>().trim().to_owned();
        let keys = [
            "meta.title",
            "features.camp.properties.note",
            "features.bog.properties.new",
            "sprites.authored",
        ];
        let key = keys[chance.derive("key").pick(keys.len())];
        if !typed.is_empty() {
            let text = Edit::typed(key, &typed)
                .apply_to_text("r.yml", &written(chance).0, &files)
                .unwrap();
            let tree = yaml::parse("", &text).unwrap();
            assert_eq!(tree.find(key).and_then(yaml::Node::text), Some(&*typed), "{text}");
        }
    }
    let listed = Edit::typed("features.camp.properties.note", "{v: [1.10, 2.0]}");
    assert!(
        listed
            .apply_to_text("r.yml", &region().to_string(), &files)
            .unwrap()
            .contains("{v: [1.10, 2.0]}")
    );
}
