//! The `life` command.

#[cfg(unix)]
mod abort;
mod apgcode;
mod census;
mod destination;
mod edges;
mod edit;
mod errors;
mod find;
mod identify;
mod input;
mod interrupt;
mod numbers;
mod output;
mod play;
mod progress;
mod render;
mod run;
mod search;
mod series;
#[cfg(target_os = "linux")]
mod stack;
mod threads;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Conway's Game of Life and its relatives, on a torus, Golly's other grids or the unbounded plane.
#[derive(Parser)]
#[command(name = "life", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: CliCommand,
}

const EXAMPLES: &str = "\
Examples:
  life play                                 Watch a random soup
  life run gosper-gun -n 10^17 --json       Count the cells of a far generation
  life edit glider --rotate 90              Turn, move, crop or combine patterns
  life census r-pentomino -n 1103           List what it has become
  life identify acorn                       Say what it is, and how long it lives
  life find block r-pentomino -n 1103       List where a small pattern occurs
  life search --soups 10000 --seed mine     Total the objects of random soups
  life render glider -n 32 -o glider.gif    Make an animation";

#[derive(Subcommand)]
enum CliCommand {
    Play(play::Args),
    Run(run::Args),
    Edit(edit::Args),
    Census(census::Args),
    Find(find::Args),
    Identify(identify::Args),
    Search(search::Args),
    Render(render::Args),
    /// Print a script that completes this command in a shell
    #[command(
        after_help = "Example:\n  life completions bash > ~/.local/share/bash-completion/completions/life"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let status = match execute() {
        Err(error) if !errors::is_closed_pipe(&error) => {
            output::note(errors::describe(&error));
            ExitCode::from(if error.is::<errors::Usage>() { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    };
    if let Some(signal) = interrupt::signal() {
        _ = io::stdout().flush();
        interrupt::die_of(signal);
    }
    status
}

fn execute() -> anyhow::Result<()> {
    #[cfg(unix)]
    abort::catch()?;
    #[cfg(unix)]
    interrupt::survive_file_size_limit()?;
    #[cfg(target_os = "linux")]
    stack::claim()?;
    match Cli::parse().command {
        CliCommand::Play(args) => play::run(&args),
        CliCommand::Run(args) => run::run(&args),
        CliCommand::Edit(args) => edit::run(&args),
        CliCommand::Census(args) => census::run(&args),
        CliCommand::Find(args) => find::run(&args),
        CliCommand::Identify(args) => identify::run(&args),
        CliCommand::Search(args) => search::run(&args),
        CliCommand::Render(args) => render::run(&args),
        CliCommand::Completions { shell } => print_completions(shell),
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "life", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
