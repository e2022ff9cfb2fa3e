//! The command line: one file for each command.

mod check;
mod check_library;
mod desktop;
mod diff;
mod explain;
mod export;
mod grade;
mod models;
mod new;
mod open_region;
mod report;
mod set;
mod sprites;
mod studio;
mod sweep;
mod upgrade;
mod verify;
mod watch;

use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::limits::THREADS;
use crate::base::words::closest;
use crate::disk::DiskError;
use crate::yaml::EditError;

const EXAMPLES: &str = "\
Examples:
  landwright                          open the studio
  landwright new isle --from caldera  start a project
  landwright check isle               compile it and test its expectations
  landwright export isle --out isle.zip

Exit status: 0 for success, 1 for a failed expectation or verify, a crummy grade or a difference,
2 for bad input or usage.";

/// Turns a YAML region into terrain, biomes, features and sprites.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, subcommand_precedence_over_arg = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    studio: studio::Args,
    #[command(flatten)]
    overrides: open_region::Overrides,
    /// Use this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print one JSON value on standard output
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Write a commented starter project
    #[command(
        after_help = "Examples:\n  landwright new isle\n  landwright new valley --from survey.tif"
    )]
    New(new::Args),
    /// Compile a region, print its problems and a summary, and test its expectations
    #[command(
        after_help = "Examples:\n  landwright check isle\n  landwright check isle --genome 5eed --json"
    )]
    Check(check::Args),
    /// Edit a region's file as the inspector does, changing nothing else in it
    #[command(
        after_help = "Examples:\n  landwright set isle features.fumarole.instances.max=9\n  landwright set isle terrain.erosion=    (removes the key)"
    )]
    Set(set::Args),
    /// Move a region's file to edition 2, and say what that changes
    #[command(
        after_help = "Examples:\n  landwright upgrade isle --dry-run\n  landwright upgrade isle --keep"
    )]
    Upgrade(upgrade::Args),
    /// Say why a pattern got what it got, what would give it more, and which rules hold at a spot
    #[command(
        after_help = "Examples:\n  landwright explain isle fumarole\n  landwright explain isle fumarole --at 4200,7300"
    )]
    Explain(explain::Args),
    /// Grade a region or a bare heightmap on the seven axes
    #[command(
        after_help = "Examples:\n  landwright grade isle\n  landwright grade height.png --relief 0,900"
    )]
    Grade(grade::Args),
    /// Compile a region under many genomes, and rank them
    #[command(
        after_help = "Examples:\n  landwright sweep isle --count 100\n  landwright sweep isle --count 500 --start 500 --json"
    )]
    Sweep(sweep::Args),
    /// Say what differs between two regions or bundles
    #[command(after_help = "Examples:\n  landwright diff isle isle.zip")]
    Diff(diff::Args),
    /// Write a catalog's sprites, one by one and as an atlas
    #[command(
        after_help = "Examples:\n  landwright sprites isle/sprites/catalog.yml --out art --size 64"
    )]
    Sprites(sprites::Args),
    /// Write the procedural 3D models as glTF
    #[command(after_help = "Examples:\n  landwright models --out art/models")]
    Models(models::Args),
    /// Write a snapshot bundle
    #[command(
        after_help = "Examples:\n  landwright export isle --out isle.zip\n  landwright export isle --out bundle --target godot,unreal:1009\n  landwright export isle --out bundle --target raw --spacing 1 --crop 4000,4000,2048,2048 --tile 513"
    )]
    Export(export::Args),
    /// Check a bundle's hashes, and that its source makes the same world
    #[command(after_help = "Examples:\n  landwright verify isle.zip")]
    Verify(verify::Args),
    /// Print the JSON Schema of the region file
    Schema,
    /// Print a shell's completions
    #[command(
        after_help = "Examples:\n  landwright completions bash > ~/.local/share/bash-completion/completions/landwright"
    )]
    Completions { shell: clap_complete::Shell },
    /// Add the studio to the applications menu, on Linux and the BSDs
    Desktop,
}

/// What every command is given besides its own arguments.
struct Context {
    overrides: open_region::Overrides,
    json: bool,
}

/// Whether what a command tested held.
#[derive(Clone, Copy, PartialEq)]
enum Finding {
    Passed,
    Failed,
}

/// Bad input or usage.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Disk(#[from] DiskError),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error("{0}")]
    Other(String),
    /// Its diagnostics have been printed.
    #[error("the region has errors")]
    Reported,
}

/// Runs the `landwright` program on the process's arguments.
pub fn run() -> ExitCode {
    let outcome = match mistyped_command() {
        Some(message) => Err(Failure::Other(message)),
        None => dispatch(Cli::parse()),
    };
    match outcome {
        Ok(Finding::Passed) => ExitCode::SUCCESS,
        Ok(Finding::Failed) => ExitCode::from(1),
        Err(failure) => {
            if !matches!(failure, Failure::Reported) {
                report::error(&failure.to_string());
            }
            ExitCode::from(2)
        }
    }
}

/// The parser would take a mistyped command for the studio's region, and blame whatever follows it.
fn mistyped_command() -> Option<String> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    let is_a_word = word.chars().all(char::is_alphabetic);
    if !is_a_word || Path::new(&word).symlink_metadata().is_ok() {
        return None;
    }
    let mut program = Cli::command();
    program.build();
    let meant = closest(&word, program.get_subcommands().map(clap::Command::get_name))?;
    if meant == word {
        return None;
    }
    Some(format!("`{word}` is neither a command nor a region; did you mean `{meant}`?"))
}

fn dispatch(cli: Cli) -> Result<Finding, Failure> {
    if let Some(threads) = cli.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get().min(THREADS));
        pool.build_global().map_err(|error| Failure::Other(error.to_string()))?;
    }
    let context = Context { overrides: cli.overrides, json: cli.json };
    match cli.command {
        None => studio::run(cli.studio, &context),
        Some(_) if cli.studio.is_given() => Err(Failure::Other(
            "name the command first, then the region; `--screenshot` is for the studio".into(),
        )),
        Some(Command::New(args)) => new::run(&args, &context),
        Some(Command::Check(args)) => check::run(&args, &context),
        Some(Command::Set(args)) => set::run(&args, &context),
        Some(Command::Upgrade(args)) => upgrade::run(&args, &context),
        Some(Command::Explain(args)) => explain::run(&args, &context),
        Some(Command::Grade(args)) => grade::run(&args, &context),
        Some(Command::Sprites(args)) => sprites::run(&args, &context),
        Some(Command::Models(args)) => models::run(&args, &context),
        Some(Command::Sweep(args)) => sweep::run(&args, &context),
        Some(Command::Diff(args)) => diff::run(&args, &context),
        Some(Command::Verify(args)) => verify::run(&args, &context),
        Some(Command::Export(args)) => export::run(&args, &context),
        Some(Command::Desktop) => desktop::run(&context),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "landwright", &mut script);
            report::line(String::from_utf8_lossy(&script).trim_end());
            Ok(Finding::Passed)
        }
        Some(Command::Schema) => {
            report::json(&crate::spec::json_schema());
            Ok(Finding::Passed)
        }
    }
}

/// Two finite numbers with a comma between them, as in `12,34`.
fn two_numbers(text: &str) -> Option<(f64, f64)> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let (first, second) = text.split_once(',')?;
    Some((number(first)?, number(second)?))
}
