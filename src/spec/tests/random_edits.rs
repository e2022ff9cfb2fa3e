//! Random edits to one region, written in random styles.

use serde_json::{Value, json};

use crate::base::files::MemoryFiles;
use crate::base::genome::Genome;
use crate::spec::{Edit, load};
use crate::yaml::{self, Change};

fn region() -> Value {
    json!({
        "meta": {"name": "isle", "title": "Ísland: a #1 place"},
        "terrain": {"sea_level": 2, "layers": [{"id": "land", "kind": "island", "height": 90}, {"id": "hill", "kind": "peak", "at": [10, 20]}]},
        "features": [
            {"id": "bog", "presence": 0.5, "instances": {"min": 1, "max": 9}, "where": {"slope": {"max": 4}, "biomes": ["wetland", "tundra"]}},
            {"id": "camp", "spacing": 30, "properties": {"note": "plain words"}},
            {"id": "well", "where": {"near": [{"of": "sea", "within": 5}, {"of": "river", "within": 6}]}},
        ],
    })
}

/// Writes YAML with no help from the code under test.
struct Scribe {
    chance: Genome,
    indent: usize,
    comments: usize,
}

impl Scribe {
    fn pick(&mut self, count: usize) -> usize {
        self.chance = self.chance.at(0);
        self.chance.pick(count)
    }

    fn comment(&mut self) -> String {
        self.comments += 1;
        format!("# note {}: [x]", self.comments)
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

    fn inline(&mut self, value: &Value) -> String {
        let trailing =
            if self.pick(4) == 0 { format!("  {}", self.comment()) } else { String::new() };
        self.flow(value) + &trailing
    }

    fn block(&mut self, value: &Value) -> Vec<String> {
        let members: Vec<(String, &Value)> = match value {
            Value::Object(keys) => {
                keys.iter().map(|(key, value)| (format!("{key}:"), value)).collect()
            }
            _ => value.as_array().unwrap().iter().map(|item| ("-".to_owned(), item)).collect(),
        };
        let mut lines = Vec::new();
        for (lead, member) in members {
            match self.pick(8) {
                0 if !lines.is_empty() => lines.push(String::new()),
                1 if !lines.is_empty() => lines.push(self.comment()),
                _ => {}
            }
            if !(member.is_object() || member.is_array()) || self.pick(3) == 0 {
                lines.push(format!("{lead} {}", self.inline(member)));
            } else if lead == "-" {
                lines.extend(
                    self.block(member)
                        .into_iter()
                        .enumerate()
                        .map(|(row, line)| format!("{} {line}", if row == 0 { '-' } else { ' ' })),
                );
            } else {
                let indent = if member.is_array() && self.pick(2) == 0 { 0 } else { self.indent };
                lines.push(lead);
                lines.extend(
                    self.block(member)
                        .into_iter()
                        .map(|line| format!("{}{line}", " ".repeat(indent))),
                );
            }
        }
        lines
    }
}

/// An edit, and what it does to the data.
fn random_edit(chance: Genome, data: &mut Value) -> Edit {
    let (number, pattern) = (
        chance.derive("number").pick(80) + 10,
        chance.derive("pattern").pick(data["features"].as_array().unwrap().len()),
    );
    let (key, patterns) = (
        format!("features.{}", data["features"][pattern]["id"].as_str().unwrap()),
        data["features"].as_array().unwrap().len(),
    );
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
            let (position, new) =
                (pattern + number % 2, json!({"id": format!("p{chance}"), "use": "camp"}));
            data["features"].as_array_mut().unwrap().insert(position, new.clone());
            Edit::new("features", Change::Insert(position, new))
        }
    }
}

#[test]
fn a_random_edit_gives_the_intended_region_and_changes_only_its_own_bytes() {
    let files = MemoryFiles::default();
    let meaning = |text: &str| {
        load("r.yml", text, &files).unwrap_or_else(|errors| panic!("{}\n{text}", errors[0])).region
    };
    for chance in (0..300).map(|case| Genome::from_name("edits").at(case)) {
        let mut scribe = Scribe { chance, indent: 2 + 2 * chance.pick(2), comments: 0 };
        let (newline, mut data) = (["\n", "\r\n"][scribe.pick(2)], region());
        let mut text = ["", "---\n", "# top\n\n"][scribe.pick(3)].replace('\n', newline)
            + &scribe.block(&data).join(newline)
            + ["", newline][scribe.pick(2)];
        for step in 0..6 {
            let (before, edit) = (text.clone(), random_edit(chance.at(step), &mut data));
            text = edit
                .apply("r.yml", &before, &files)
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
            let (taken, added) = (head..before.len() - tail, text.len() - tail - head);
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
