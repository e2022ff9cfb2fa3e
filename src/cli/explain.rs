//! `landwright explain`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::open_region::OpenRegion;
use super::{Context, Failure, Finding, report};
use crate::base::cancel::Cancel;
use crate::base::geometry::Point;
use crate::base::math::round_to;
use crate::base::words::{counted, grouped, suggest};
use crate::compile::World;
use crate::placement::{Check, Placed};
use crate::spec::Edit;
use crate::study::{Remedy, remedies, route_remedies};
use crate::yaml::{Change, flow};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, or the folder that holds it
    region: PathBuf,
    /// The id of a pattern or a route
    pattern: String,
    /// Also test each rule at this spot, in metres east and south of the north-west corner
    #[arg(long, value_name = "X,Z", value_parser = position, allow_hyphen_values = true)]
    at: Option<Point>,
}

fn position(text: &str) -> Result<Point, &'static str> {
    let (x, z) = super::two_numbers(text).ok_or("give two numbers, as in 4200,7300")?;
    Ok(Point::new(x, z))
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let world = OpenRegion::open(&args.region, &context.overrides)?.world()?;
    let region = world.region();
    let lattice = world.ground.lattice();
    if let Some(position) = region.route_index(&args.pattern) {
        return explain_route(&world, position, args, context);
    }
    let Some(index) = region.pattern_index(&args.pattern) else {
        let ids = region.patterns.iter().map(|pattern| pattern.id.as_str());
        let hint =
            suggest(&args.pattern, ids.chain(region.routes.iter().map(|route| route.id.as_str())));
        return Err(Failure::Other(format!("no pattern is called `{}`; {hint}", args.pattern)));
    };
    if args.at.is_some_and(|at| !lattice.contains(at)) {
        return Err(Failure::Other(format!(
            "that spot is off the map, which is {:.0} by {:.0} m",
            lattice.width(),
            lattice.depth()
        )));
    }
    let placed = &world.placed[index];
    let checks = args.at.map(|at| world.inquire(index).at(at));
    let remedies = remedies(&world, index, &Cancel::default()).unwrap_or_default();
    if context.json {
        let funnel =
            placed.funnel.iter().map(|(samples, rule)| json!({"rule": rule, "samples": samples}));
        report::json(&json!({
            "pattern": args.pattern,
            "instances": placed.instances.len(),
            "shortfall": placed.shortfall,
            "absence": placed.absence,
            "funnel": Value::from_iter(funnel),
            "fixes": Value::from_iter(remedies.iter().map(remedy_json)),
            "checks": checks,
        }));
    } else {
        print(args, placed, &remedies, checks.as_deref().unwrap_or_default());
    }
    Ok(Finding::Passed)
}

fn explain_route(
    world: &World,
    position: usize,
    args: &Args,
    context: &Context,
) -> Result<Finding, Failure> {
    if args.at.is_some() {
        return Err(Failure::Other(format!(
            "`--at` tests a pattern's rules, and `{}` is a route",
            args.pattern
        )));
    }
    let laid = world.laid(position);
    let figures = laid.figures();
    let remedies = route_remedies(world, position, &Cancel::default()).unwrap_or_default();
    if context.json {
        let cut_off = laid
            .cut_off
            .iter()
            .map(|one| json!({"place": one.name, "at": one.at, "reason": one.reason}));
        let fix = |remedy: &Remedy| json!({"summary": remedy.summary, "set": Value::from_iter(remedy.edits.iter().map(assignment)), "joins_all": remedy.suffices});
        report::json(&json!({
            "route": args.pattern,
            "places": laid.places,
            "length": round_to(figures.length, 2),
            "cost": round_to(figures.cost, 2),
            "steepest": round_to(figures.steepest, 2),
            "deepest_cut": round_to(figures.deepest_cut, 2),
            "highest_fill": round_to(figures.highest_fill, 2),
            "bridges": figures.bridges,
            "cut_off": Value::from_iter(cut_off),
            "fixes": Value::from_iter(remedies.iter().map(fix)),
        }));
        return Ok(Finding::Passed);
    }
    report::line(&format!("{}: {}", args.pattern, laid.in_words()));
    report::line(&format!("  {}", laid.costs_in_words()));
    for one in &laid.cut_off {
        report::line(&format!("  {} is cut off {}.", one.name, one.reason));
    }
    for remedy in &remedies {
        let outcome = if remedy.suffices { "To build all of it" } else { "To build more of it" };
        print_remedy(outcome, remedy, args);
    }
    Ok(Finding::Passed)
}

fn print_remedy(outcome: &str, remedy: &Remedy, args: &Args) {
    report::line(&format!("\n{outcome}, change {}", remedy.summary));
    let mut words = vec![shell_quoted(&args.region.to_string_lossy())];
    for edit in &remedy.edits {
        words.push(shell_quoted(&assignment(edit)));
    }
    report::line(&format!("  landwright set {}", words.join(" ")));
}

fn remedy_json(remedy: &Remedy) -> Value {
    json!({
        "summary": remedy.summary,
        "set": Value::from_iter(remedy.edits.iter().map(assignment)),
        "instances": remedy.instances,
    })
}

/// An edit as `set` takes it.
fn assignment(edit: &Edit) -> String {
    let value = if let Change::Set(value) = &edit.change { flow(value) } else { String::new() };
    format!("{}={value}", edit.key())
}

fn shell_quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

fn print(args: &Args, placed: &Placed, remedies: &[Remedy], checks: &[Check]) {
    let lacking = if placed.shortfall > 0 {
        format!(", {} too few", grouped(placed.shortfall))
    } else {
        String::new()
    };
    let instances = counted(placed.instances.len(), "instance");
    report::line(&format!("{}: {instances}{lacking}", args.pattern));
    if let Some(reason) = &placed.absence {
        report::line(&format!("  Chance placed none: {reason}."));
    }
    if !placed.funnel.is_empty() {
        report::line(&format!("  {}", placed.funnel_text()));
    }
    for remedy in remedies {
        print_remedy(&format!("For {}", counted(remedy.instances, "instance")), remedy, args);
    }
    if let Some(at) = &args.at {
        report::line(&format!("\nAt [{}, {}]:", at.x, at.z));
    }
    for check in checks {
        let result = if check.passed { "pass" } else { "FAIL" };
        report::line(&format!("  {result}  {}", check.reading));
    }
}
