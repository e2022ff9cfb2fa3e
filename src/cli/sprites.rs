//! `landwright sprites`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Context, Failure, Finding, report};
use crate::base::diagnostic::Diagnostic;
use crate::base::words::counted;
use crate::disk::{Folder, write_sprites};
use crate::spec::{AtlasKeys, Sprites};
use crate::sprite::{Atlas, AtlasLayout, LARGEST, Sources, SpriteMode, SpriteSet};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A catalog file, or a folder of a game's JSON
    catalog: PathBuf,
    /// The folder for <group>/<id>.png and the atlas
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The folder of authored art
    #[arg(long, value_name = "DIR")]
    authored: Option<PathBuf>,
    /// Pixels along each side
    #[arg(long, value_name = "PX", default_value_t = 64, value_parser = clap::value_parser!(u32).range(8..=i64::from(LARGEST)))]
    size: u32,
    /// Keep the size, the shape and the frames of authored art
    #[arg(long)]
    native: bool,
    /// Repeat each sprite's edge around it in the atlas, opacity and all, as --native does
    #[arg(long)]
    extrude: bool,
    /// A further folder to read in a game's JSON, such as resources. May be repeated
    #[arg(long, value_name = "NAME")]
    group: Vec<String>,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    if let Some(folder) = &args.authored
        && !folder.is_dir()
    {
        return Err(Failure::Other(format!("there is no folder {}", folder.display())));
    }
    let text = |path: &PathBuf| path.to_string_lossy().replace('\\', "/");
    let keys = Sprites {
        catalog: vec![text(&args.catalog)],
        authored: args.authored.as_ref().map(text),
        groups: args.group.clone(),
        atlas: AtlasKeys { native: args.native, extrude: Some(args.native || args.extrude) },
        ..Sprites::default()
    };
    let sources = Sources::gather(&keys, &[], context.overrides.sprite_mode(), &Folder(".".into()));
    let set = SpriteSet::new(&sources);
    for problem in sources.problems.iter().chain(&set.remarks) {
        report::diagnostic(problem, Path::new("."));
    }
    if sources.problems.iter().any(Diagnostic::is_error) {
        return Err(Failure::Reported);
    }
    if would_overwrite_art(args, &sources, &set) {
        return Err(Failure::Other(format!(
            "{} holds the authored art, which would be overwritten; choose another folder",
            args.out.display()
        )));
    }
    let largest = Atlas::largest_size(&set);
    if args.size > largest {
        let message = format!("so many sprites fit one atlas only up to --size {largest}");
        return Err(Failure::Other(message));
    }

    let atlas = Atlas::new(&set, AtlasLayout { size: args.size, keys: keys.atlas })
        .map_err(|error| Failure::Other(error.to_string()))?;
    write_sprites(&set, atlas, &args.out)?;
    let authored =
        set.sprites.iter().filter(|sprite| sprite.source() == SpriteMode::Authored).count();
    if context.json {
        report::json(&json!({
            "path": args.out.to_string_lossy(), "sprites": set.sprites.len(),
            "authored": authored,
        }))
    } else {
        report::line(&format!(
            "Wrote {} to {}, {authored} of them authored.",
            counted(set.sprites.len(), "sprite"),
            args.out.display()
        ))
    }
    Ok(Finding::Passed)
}

fn would_overwrite_art(args: &Args, sources: &Sources, set: &SpriteSet) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    if let Some(authored) = args.authored.as_deref().and_then(real)
        && real(&args.out) == Some(authored)
    {
        return true;
    }
    let art = BTreeSet::from_iter(sources.files.keys().filter_map(|path| real(Path::new(path))));
    set.sprites
        .iter()
        .filter_map(|sprite| real(&args.out.join(sprite.name() + ".png")))
        .any(|target| art.contains(&target))
}
