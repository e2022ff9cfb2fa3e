//! `landwright grade`

use std::path::PathBuf;

use serde_json::json;

use super::source::Source;
use super::{Context, Failure, Finding, report};
use crate::disk::Origin;
use crate::grade::{Grade, ReliefReadings, Verdict};
use crate::spec::{Edit, Word};
use crate::yaml::Change;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, the folder that holds it, or a heightmap
    #[arg(value_name = "REGION or HEIGHTMAP")]
    path: PathBuf,
    /// The relief budget in metres, which a picture's black and white also stand for
    #[arg(long, value_name = "MIN,MAX", value_parser = rising_pair, allow_hyphen_values = true)]
    relief: Option<(f64, f64)>,
}

fn rising_pair(text: &str) -> Result<(f64, f64), &'static str> {
    super::two_numbers(text)
        .filter(|(min, max)| min < max)
        .ok_or("give two numbers, the lower first, as in 0,600")
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let mut source = Source::open(&args.path, &context.overrides)?;
    if let Some((min, max)) = args.relief {
        source.edit(&Edit::set("terrain.elevation", json!({"min": min, "max": max})))?;
    }
    let grade = if let Origin::Heightmap(_) = source.origin {
        source.edit(&Edit::new("anchors", Change::Remove))?;
        Grade::new(&ReliefReadings::measure(source.world()?.ground.relief(), false), None, &[])
    } else {
        source.world()?.grade.clone()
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
        report::line(&format!("\n{} ({:.2})", grade.verdict.name(), grade.score));
    }
    Ok(if grade.verdict == Verdict::Crummy { Finding::Failed } else { Finding::Passed })
}
