//! `landwright grade`

mod companions;

use std::path::PathBuf;

use serde_json::json;

use super::open_region::OpenRegion;
use super::{Context, Failure, Finding, report};
use crate::disk::Origin;
use crate::grade::{BiomeShares, Grade, ReliefMeasurements, Verdict};
use crate::spec::{Edit, Word};
use crate::terrain::Relief;
use crate::yaml::Change;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, the folder that holds it, or a heightmap
    #[arg(value_name = "REGION or HEIGHTMAP")]
    path: PathBuf,
    /// The relief budget in metres, which a picture's black and white also stand for
    #[arg(long, value_name = "MIN,MAX", value_parser = rising_pair, allow_hyphen_values = true)]
    relief: Option<(f64, f64)>,
    /// For a heightmap: a PNG with one flat colour or index for each biome
    #[arg(long, value_name = "FILE")]
    biome_map: Option<PathBuf>,
    /// For a heightmap: its colours, as a picture or as a list such as #rrggbb lines
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// For a heightmap: the horizon's angles all the way round, in degrees
    #[arg(long, value_name = "FILE")]
    horizon: Option<PathBuf>,
}

fn rising_pair(text: &str) -> Result<(f64, f64), &'static str> {
    match super::two_numbers(text) {
        Some((min, max)) if min < max => Ok((min, max)),
        _ => Err("give two numbers, the lower first, as in 0,600"),
    }
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let mut source = OpenRegion::open(&args.path, &context.overrides)?;
    if let Some((min, max)) = args.relief {
        source.edit(&Edit::set("terrain.elevation", json!({"min": min, "max": max})))?;
    }
    let grade = if let Origin::Heightmap(_) = source.origin {
        source.edit(&Edit::new("anchors", Change::Remove))?;
        of_heightmap(args, source.world()?.ground.relief())?
    } else if args.biome_map.is_some() || args.palette.is_some() || args.horizon.is_some() {
        return Err(Failure::Other(
            "a region has its own biomes, colours and horizon; those flags are for a heightmap"
                .to_owned(),
        ));
    } else {
        source.world()?.grade().clone()
    };
    if context.json {
        report::json(&grade);
    } else {
        for axis in &grade.axes {
            let verdict = if axis.counts() { Verdict::of(axis.score).name() } else { "" };
            report::line(&format!(
                "{:<23} {:>7} {verdict:<9} {}",
                axis.id.name(),
                axis.standing(),
                axis.hint
            ));
        }
        report::line(&format!("\n{}", grade.in_words()));
    }
    Ok(if grade.verdict == Verdict::Crummy { Finding::Failed } else { Finding::Passed })
}

fn of_heightmap(args: &Args, relief: &Relief) -> Result<Grade, Failure> {
    let biomes = match &args.biome_map {
        Some(path) => Some(companions::biome_map(path, relief)?),
        None => None,
    };
    let colors = match &args.palette {
        Some(path) => Some(companions::palette(path, biomes.as_deref())?),
        None => None,
    };
    let shares = biomes.map(|biomes| Vec::from_iter(biomes.iter().map(|&(share, _)| share)));
    let mut measurements = ReliefMeasurements::measure(relief, false);
    if let Some(path) = &args.horizon {
        measurements = measurements.with_skyline(companions::skyline(path)?);
    }
    let cover = BiomeShares { shares: shares.as_deref(), colors: colors.as_deref() };
    Ok(Grade::new(&measurements, cover, None))
}
