//! `landwright sweep`

use std::path::PathBuf;
use std::sync::mpsc::channel;

use serde_json::json;

use super::open_region::OpenRegion;
use super::{Context, Failure, Finding, report};
use crate::base::cancel::Cancel;
use crate::base::diagnostic::Diagnostic;
use crate::base::words::{counted, percent};
use crate::spec::{Edition, Number, Word};
use crate::study::sweep::{Failed, Summary, Swept, sweep};

const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, or the folder that holds it
    region: PathBuf,
    /// How many genomes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The place in the sequence to start from
    #[arg(long, value_name = "K", default_value_t = 0)]
    start: u32,
    /// Exit with 1 unless every expectation holds in this share of the worlds, such as 100%
    #[arg(long, value_name = "SHARE", value_parser = share)]
    require: Option<f64>,
}

fn share(text: &str) -> Result<f64, String> {
    Number::SHARE
        .parse(text)
        .map_err(|(message, _)| format!("{message}; write a share such as 95% or 0.95"))
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let source = OpenRegion::open(&args.region, &context.overrides)?;
    let base = source.world()?;
    let (sender, receiver) = channel();
    let bar = report::bar(args.count.into(), "genomes");
    let start = u64::from(args.start);
    let places = start..start + u64::from(args.count);
    let swept = sweep(&base, places, &Cancel::default(), |world, _| {
        bar.inc(1);
        let _ = sender.send(world);
    });
    bar.finish_and_clear();
    let failed = swept.expect("nothing can cancel this sweep");
    for Failed { genome, error, .. } in failed.iter().take(MOST_LISTED) {
        let message = format!("with genome {genome}, {}", error.message);
        source.print(&[Diagnostic { message, ..error.clone() }]);
    }
    let mut worlds: Vec<Swept> = receiver.try_iter().collect();
    worlds.sort_by(Swept::ranking);
    if base.region().edition > Edition::First {
        worlds.sort_by_key(|world| !world.passed);
    }
    let summary = Summary::new(&base, worlds.iter());
    if context.json {
        report::json(&json!({"worlds": worlds, "summary": summary, "failed": failed}));
    } else {
        print(&worlds, &summary);
        if base.region().terrain.genome.is_some() {
            report::line("`terrain.genome` is set, so they all have the same ground.");
        }
    }
    if !failed.is_empty() {
        return Err(Failure::Other(format!("{} gave no world", counted(failed.len(), "genome"))));
    }
    // A little is added, so that 29 of 100 is 29%.
    let is_enough = |share: f64| summary.passed as f64 + 1e-9 >= share * f64::from(args.count);
    Ok(if args.require.is_none_or(is_enough) { Finding::Passed } else { Finding::Failed })
}

fn print(worlds: &[Swept], summary: &Summary) {
    report::line("genome            verdict   weakest  score  expect");
    for Swept { genome, verdict, weakest, score, passed, .. } in worlds.iter().take(MOST_LISTED) {
        report::line(&format!(
            "{genome}  {:<9} {weakest:>7.2} {score:>6.2}  {}",
            verdict.name(),
            if *passed { "holds" } else { "FAILS" }
        ));
    }
    let verdicts: Vec<_> = summary
        .verdicts
        .iter()
        .rev()
        .map(|(verdict, count)| format!("{count} {}", verdict.name()))
        .collect();
    report::line(&format!("\n{}: {}", counted(summary.count, "world"), verdicts.join(", ")));
    for axis in &summary.axes {
        report::line(&format!(
            "  {:<23} {:.2} to {:.2}, median {:.2}",
            axis.id.name(),
            axis.min,
            axis.max,
            axis.median
        ));
    }
    for one in &summary.expectations {
        report::line(&format!("  {}, in {} of worlds", one.words, percent(one.share)));
    }
    if !summary.expectations.is_empty() {
        report::line(&format!("  {}", summary.passes_in_words()));
    }
}
