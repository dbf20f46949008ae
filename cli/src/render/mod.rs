//! `life render`.

mod canvas;
mod encode;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use life::{Automaton, Rect};

use crate::errors::{Usage, with_hint};
use crate::input::Input;
use crate::interrupt::was_interrupted;
use crate::numbers;
use crate::progress::{self, Reporter};
use canvas::Canvas;

const MAX_FRAMES: u64 = 10_000;
/// In all frames together.
const MAX_PIXELS: u64 = 1 << 32;

/// Draw generation N as a PNG, or generations 0 to N as a looping GIF
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life render pulsar -o pulsar.png
  life render gosper-gun -n 119 --window=-20,-7,48x28 --cell 8 -o gun.gif
  life render acorn -n 5206 --step 20 --fps 25 -o acorn.gif")]
pub struct Args {
    /// The last generation, such as 1000, 1e9 or 2^20 [default: 0 for a PNG, 100 for a GIF]
    #[arg(short = 'n', long, value_name = "N", value_parser = numbers::count)]
    generations: Option<u64>,

    /// The picture to write, ending in .png or .gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// The side of a cell [default: to suit the window, with several cells a pixel if need be]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    cell: Option<u32>,

    /// Frames a second, from 1 to 50
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: u32,

    /// Generations from one frame to the next
    #[arg(long, value_name = "G", default_value_t = 1, value_parser = numbers::count)]
    step: u64,

    /// The cells to show [default: a bounded grid, or else all that the pattern covers in any frame]
    #[arg(long, value_name = "X,Y,COLSxROWS", value_parser = numbers::rect, allow_hyphen_values = true)]
    window: Option<Rect>,

    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let extension = args.output.extension().map(|text| text.to_ascii_lowercase());
    match extension.as_ref().and_then(|text| text.to_str()) {
        Some("png") => picture(args),
        Some("gif") => animation(args),
        _ => bail!(Usage(format!("{}: the name must end in .png or .gif", args.output.display()))),
    }
}

fn picture(args: &Args) -> anyhow::Result<()> {
    let mut automaton = args.input.open()?;
    let known_canvas =
        fixed_window(args, &automaton).map(|cells| Canvas::new(cells, args.cell)).transpose()?;
    save(&args.output, |out| {
        progress::advance(&mut automaton, args.generations.unwrap_or(0))?;
        let canvas = match known_canvas {
            Some(canvas) => canvas,
            None => Canvas::around(automaton.bounding_box(), args.cell)?,
        };
        encode::png(out, canvas.size(), &canvas.draw(&automaton)?)
    })
}

fn animation(args: &Args) -> anyhow::Result<()> {
    let generations = args.generations.unwrap_or(100);
    if args.step == 0 {
        bail!(Usage("--step must be at least 1".into()));
    }
    let frames = generations.div_ceil(args.step).saturating_add(1);
    if frames > MAX_FRAMES {
        let step = generations.div_ceil(500);
        bail!("{frames} frames are too many, as the limit is {MAX_FRAMES}: try --step {step}");
    }

    let mut automaton = args.input.open()?;
    let canvas = match fixed_window(args, &automaton) {
        Some(cells) => Canvas::new(cells, args.cell)?,
        None => {
            let mut covered = None;
            play(&mut automaton.try_clone()?, generations, args.step, "measured", |automaton| {
                covered = covered.into_iter().chain(automaton.bounding_box()).reduce(Rect::union);
                Ok(())
            })?;
            Canvas::around(covered, args.cell)?
        }
    };
    if was_interrupted() {
        bail!(life::Error::Cancelled);
    }
    let (width, height) = canvas.size();
    if frames * u64::from(width) * u64::from(height) > MAX_PIXELS {
        bail!(
            "{frames} frames of {width}x{height} pixels are too much: raise --step, or lower --cell"
        );
    }

    save(&args.output, |out| {
        let mut gif = encode::Gif::new(out, canvas.size(), args.fps)?;
        play(&mut automaton, generations, args.step, "drawn", |automaton| {
            gif.add(&canvas.draw(automaton)?)
        })?;
        gif.finish()
    })?;
    if was_interrupted() {
        progress::note_interruption(&automaton);
    }
    Ok(())
}

/// The window, if it does not depend on the run.
fn fixed_window(args: &Args, automaton: &Automaton) -> Option<Rect> {
    args.window.or(automaton.grid().rect())
}

/// Visits the first generation, each `step` on, and the last, unless Ctrl-C comes first.
fn play(
    automaton: &mut Automaton,
    generations: u64,
    step: u64,
    unit: &'static str,
    mut visit: impl FnMut(&Automaton) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut progress = Reporter::start(generations, unit)?;
    let mut done = 0;
    loop {
        visit(automaton)?;
        if done == generations || progress.report(done).is_break() {
            return Ok(());
        }
        let report = |more| progress.report(done + more);
        done += automaton.advance_with(step.min(generations - done), report).map_err(with_hint)?;
    }
}

/// The file is opened before `write` starts its work, and replaces the old one only when whole.
fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // Kept aside, because an `io::Error` would lose its type, and with that its exit status.
    let mut failure = None;
    let saved = life::save::write(path, |out| {
        failure = write(out).err();
        if failure.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
    });
    match failure {
        Some(error) => Err(error),
        None => Ok(saved?),
    }
}
