//! `landwright check`

use std::path::PathBuf;

use serde_json::{Map, json};

use super::open_region::{Compiled, OpenRegion};
use super::{Context, Failure, Finding, report};
use crate::base::math::round_to;
use crate::base::words::{counted, grouped};
use crate::compile::{Tested, World};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, the folder that holds it, or a library
    region: PathBuf,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let source = OpenRegion::open(&args.region, &context.overrides)?;
    if source.is_library() {
        return super::check_library::run(&source, context);
    }
    let Compiled { mut outcome, timings } = source.compile();
    let expectations = outcome.world.as_ref().map_or(&[][..], |world| &world.expectations);
    let failures: Vec<_> =
        expectations.iter().filter_map(|tested| tested.failure.clone()).collect();
    source.print(&failures);
    let finding = if failures.is_empty() { Finding::Passed } else { Finding::Failed };
    outcome.diagnostics.extend(failures);
    if context.json {
        let timings: Map<_, _> = timings
            .into_iter()
            .map(|(stage, ms)| (stage.to_owned(), round_to(ms, 2).into()))
            .collect();
        report::json(&json!({
            "fingerprint": outcome.world.as_ref().map(|world| world.fingerprint()),
            "genome": outcome.world.as_ref().map(|world| world.region().genome()),
            "attempt": outcome.world.as_ref().map(|world| world.region().attempt),
            "timings": timings,
            "diagnostics": outcome.diagnostics,
            "expectations": expectations,
        }));
    } else if let Some(world) = &outcome.world {
        for line in &summary(world, expectations) {
            report::line(line);
        }
    }
    if outcome.world.is_none() {
        return Err(Failure::Reported);
    }
    Ok(finding)
}

fn summary(world: &World, expectations: &[Tested]) -> Vec<String> {
    let region = world.region();
    let ground = &world.ground;
    let lattice = ground.lattice();
    let (low, high) = ground.relief().extent;
    let shape = lattice.shape.unwrapped();
    let mut lines = vec![
        format!("{} ({}), {}", region.title(), region.meta.name, region.genome_in_words()),
        format!(
            "  ground    {:.0} × {:.0} m in {} × {} samples, {low:.0} to {high:.0} m high",
            lattice.width(),
            lattice.depth(),
            shape.columns,
            shape.rows
        ),
        format!("  water     {}", counted(ground.drainage().rivers.len(), "river")),
    ];
    let shares = ground
        .biomes
        .ranked()
        .into_iter()
        .map(|(biome, share)| format!("{} {:.1}%", biome.id, 100.0 * share));
    lines.push(format!("  biomes    {}", shares.collect::<Vec<_>>().join(", ")));
    for (anchor, located) in region.anchors.iter().zip(&world.anchors) {
        let place = match located {
            Ok(site) => format!("at [{:.0}, {:.0}], {:.0} m", site.at.x, site.at.z, site.height),
            Err(_) => "absent".to_owned(),
        };
        lines.push(format!("  anchor    {}: {place}", anchor.id));
    }
    for (pattern, placed) in world.patterns() {
        let count = grouped(placed.instances.len());
        let reason = match &placed.absence {
            Some(reason) => format!(" ({reason})"),
            None => String::new(),
        };
        lines.push(format!("  pattern   {}: {count}{reason}", pattern.id));
    }
    for (route, laid) in world.routes() {
        lines.push(format!("  route     {}: {}", route.id, laid.in_words()));
    }
    lines.push(format!("  grade     {}", world.grade().in_words()));
    if !expectations.is_empty() {
        let held = expectations.iter().filter(|tested| tested.passed).count();
        lines.push(format!("  expect    {held} of {} hold", expectations.len()));
    }
    for comparison in
        expectations.iter().flat_map(|tested| &tested.comparison).filter(|one| !one.unit.is_empty())
    {
        lines.push(format!(
            "  spread    {:.3}, {}: {}",
            comparison.spread,
            comparison.measure,
            comparison.in_words()
        ));
    }
    lines
}
