//! Checks a region's own fields, and that each is made before whatever reads it.

use super::Problems;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::words::suggest;
use crate::spec::model::{
    AnchorKind, COORDINATES, CustomField, Dependency, Expression, ExpressionError, FieldSource,
    Landmark, Mask, Reach, Region, SIGNALS, Signal, Stage, Water,
};
use crate::yaml::Node;

/// Something that reads a field.
struct Reader<'a> {
    /// Its id, and the key at which it names the field.
    id: &'a str,
    key: String,
    /// The stage that it is part of.
    stage: Stage,
}

impl Problems {
    pub(super) fn fields(&mut self, region: &mut Region, tree: &Node) {
        let parsed =
            Vec::from_iter(region.fields.iter().map(|field| self.field(region, field, tree)));
        for (field, expression) in region.fields.iter_mut().zip(parsed) {
            field.expression = expression;
        }
    }

    /// Gives its expression, if it has a sound one.
    fn field(&mut self, region: &Region, field: &CustomField, tree: &Node) -> Option<Expression> {
        let key = field.key();
        if Signal::named(&field.id).is_some() {
            self.error(&key, format!("`{}` is a built-in signal", field.id), "rename the field");
        }
        let sources = Vec::from_iter(field.sources());
        let [source] = sources[..] else {
            let (message, hint) = match sources[..] {
                [first, second, ..] => (
                    format!(
                        "a field has one source, and this has `{}` and `{}`",
                        first.key(),
                        second.key()
                    ),
                    "give each a field of its own, and join them with `expr`".to_owned(),
                ),
                _ => (
                    format!("`{}` has no source", field.id),
                    format!("give it one of: {}", FieldSource::KEYS.join(", ")),
                ),
            };
            self.error(key, message, hint);
            return None;
        };
        for (name, is_written, suits) in [
            ("feather", field.feather.is_some(), &["area"][..]),
            ("ruggedness", field.ruggedness.is_some(), &["area", "strokes"]),
            ("channel", field.channel.is_some(), &["image"]),
        ] {
            if is_written && !suits.contains(&source.key()) {
                let message = format!("`{name}` goes with `{}`", suits.join("` or `"));
                self.error(format!("{key}.{name}"), message, "remove it");
            }
        }
        let key = format!("{key}.{}", source.key());
        match source {
            FieldSource::Distance(name) => self.landmark(region, None, key, name),
            FieldSource::Walk(walk) => self.walk(region, walk, &key),
            FieldSource::Visible(sight) => {
                self.landmark(region, None, format!("{key}.from"), &sight.from);
            }
            FieldSource::Expr(text) => match checked_expression(text, region) {
                Ok(expression) => return Some(expression),
                Err(error) => self.0.push(at_its_column(error, text, key, tree)),
            },
            _ => {}
        }
        None
    }

    pub(super) fn walk(&mut self, region: &Region, walk: &Reach, key: &str) {
        self.landmark(region, None, format!("{key}.from"), &walk.from);
        self.obstacles_of(region, walk, key);
    }

    pub(super) fn obstacles_of(&mut self, region: &Region, walk: &Reach, key: &str) {
        for (position, name) in walk.blocked_by.iter().enumerate() {
            if region.biomes.index(name).is_none() {
                self.landmark(region, None, format!("{key}.blocked_by.{position}"), name);
            }
        }
    }

    pub(super) fn uses_of_fields(&mut self, region: &Region) {
        let terrain = &region.terrain;
        let erosion = terrain.erosion.as_ref().and_then(|erosion| erosion.mask.as_ref());
        self.use_in_a_mask(region, erosion, "erosion", "terrain.erosion");
        for layer in terrain.all_layers() {
            self.use_in_a_mask(region, layer.mask.as_ref(), &layer.id, &layer.key());
        }
        let biome_rules = region.biomes.rules.iter();
        let biome_rules = biome_rules.map(|rule| ("biomes", &rule.id, &rule.when, Stage::Biomes));
        let material_rules = region.materials.rules.iter();
        let material_rules =
            material_rules.map(|rule| ("materials", &rule.id, &rule.when, Stage::Influence));
        for (table, id, when, stage) in biome_rules.chain(material_rules) {
            for (name, _) in when {
                let key = format!("{table}.rules.{id}.when.fields.{name}");
                self.use_of(name, region, Reader { id, key, stage });
            }
        }
        for pattern in &region.patterns {
            let tested = pattern.rules.ranges().into_iter();
            let mut uses =
                Vec::from_iter(tested.map(|(name, key, _)| (format!("where.{key}"), name)));
            for (name, _) in &pattern.prefer {
                uses.push((format!("prefer.fields.{name}"), name.clone()));
            }
            uses.extend(pattern.thin.clone().map(|name| ("thin".to_owned(), name)));
            for (key, name) in uses {
                let key = format!("{}.{key}", pattern.key());
                self.use_of(
                    &name,
                    region,
                    Reader { id: &pattern.id, key, stage: Stage::Influence },
                );
            }
        }
    }

    fn use_in_a_mask(&mut self, region: &Region, mask: Option<&Mask>, id: &str, owner: &str) {
        if let Some(Mask { field: Some(name), .. }) = mask {
            let key = format!("{owner}.mask.field");
            self.use_of(name, region, Reader { id, key, stage: Stage::Relief });
        }
    }

    /// A signal may stand wherever a field does.
    fn use_of(&mut self, name: &str, region: &Region, reader: Reader) {
        let Some(stage) = stage_of_name(name, region) else {
            let ids = region.fields.iter().map(|field| field.id.as_str());
            return self.known(reader.key, "field", name, ids);
        };
        if stage < reader.stage {
            return;
        }
        let (result, hint) = match reader.stage {
            Stage::Relief => (
                "the terrain",
                "a mask's field can be drawn, or made of images, noise and distances to points; its own `height` and `slope` read the ground so far",
            ),
            _ => (
                "the biomes",
                "biomes are chosen before costs and patterns; a pattern's own `biome` repaints the ground under it",
            ),
        };
        let mut chain = vec![reader.id, name];
        while let Some(field) = region.field(chain[chain.len() - 1])
            && let Some((latest, _)) =
                inputs_of(field, region).into_iter().max_by_key(|(_, stage)| *stage)
        {
            chain.push(latest);
            // A field may share its id with the pattern that it measures.
            if field.expression.is_none() {
                break;
            }
        }
        chain.extend([result, reader.id]);
        let message = format!("`{name}` is made too late, in a loop: {}", chain.join(" → "));
        self.error(reader.key, message, hint);
    }
}

fn checked_expression(text: &str, region: &Region) -> Result<Expression, ExpressionError> {
    let expression = Expression::parse(text)?;
    let own = region.fields.iter().map(|field| field.id.as_str());
    let known =
        Vec::from_iter(own.chain(SIGNALS.iter().map(|signal| signal.name)).chain(COORDINATES));
    if let Some(&(name, offset)) = expression.names().iter().find(|(name, _)| !known.contains(name))
    {
        let message = format!("no signal or field is called `{name}`");
        return Err(ExpressionError { offset, message, hint: suggest(name, known) });
    }
    Ok(expression)
}

/// Points into the expression, unless YAML has folded or escaped it. The message has the column anyway.
fn at_its_column(error: ExpressionError, text: &str, key: String, tree: &Node) -> Diagnostic {
    let (before, rest) = text.split_at(error.offset);
    let column = before.chars().count() + 1;
    let message = format!("{}, at column {column} of `expr`", error.message);
    let diagnostic = Diagnostic::error(message).with_hint(error.hint);
    let Some(span) = tree.find(&key).map(|node| &node.span) else { return diagnostic.about(key) };
    let Some(start) = span.text().find(text) else { return diagnostic.about(key) };
    let first = span.bytes.start + start + error.offset;
    let word =
        rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    let marked = first..first + word.max(1);
    diagnostic.about(key).at(Place::new(&span.source.path, &span.source.text, marked))
}

fn stage_of_name(name: &str, region: &Region) -> Option<Stage> {
    let of_signal = || Signal::named(name).map(|signal| signal.stage);
    region.field(name).map(|field| field.stage).or_else(of_signal)
}

/// The stage after which a landmark's place is known.
fn stage_of_landmark(name: &str, region: &Region) -> Stage {
    match region.landmark(name, None) {
        Some(Landmark::Anchor(anchor)) if region.anchors[anchor].kind() == AnchorKind::Point => {
            Stage::Import
        }
        Some(Landmark::Patterns(_) | Landmark::Route(_)) => Stage::Features,
        _ => Stage::Water,
    }
}

/// What a field reads, each with its stage.
fn inputs_of<'a>(field: &'a CustomField, region: &Region) -> Vec<(&'a str, Stage)> {
    let mut inputs = Vec::new();
    for name in field.names_read() {
        inputs.extend(stage_of_name(name, region).map(|stage| (name, stage)));
    }
    for name in field.landmark_names() {
        let is_a_biome = Water::named(name).is_none() && region.landmark(name, None).is_none();
        inputs
            .push((name, if is_a_biome { Stage::Biomes } else { stage_of_landmark(name, region) }));
    }
    if matches!(field.source(), Some(FieldSource::Walk(_) | FieldSource::Visible(_))) {
        inputs.push(("the water", Stage::Water));
    }
    inputs
}

/// In `order`, each field comes after those that it reads.
pub(super) fn set_stages(region: &mut Region, order: &[Dependency]) {
    for &part in order {
        if let Dependency::Field(position) = part {
            let stages =
                inputs_of(&region.fields[position], region).into_iter().map(|(_, stage)| stage);
            region.fields[position].stage = stages.max().unwrap_or_default();
        }
    }
}
