//! `life render`.

mod canvas;
mod encode;
mod file;
mod film;
mod framing;
mod palette;

use std::path::PathBuf;

use anyhow::bail;
use life::{Automaton, Image, Painter, Rect};

use crate::errors::Usage;
use crate::input::Input;
use crate::interrupt::was_interrupted;
use crate::numbers;
use crate::output::note;
use crate::progress;
use canvas::{Canvas, Style};
use film::Film;
use palette::Colours;

const MAX_FRAMES: u64 = 10_000;
/// In all frames together.
const MAX_PIXELS: u64 = 1 << 32;
/// In all generations of the trails or ages together.
const MAX_VIEWED_CELLS: u64 = 1 << 35;

/// Draw generation N as a PNG, or generations 0 to N as a looping GIF
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life render pulsar -o pulsar.png
  life render gosper-gun -n 119 --window=-20,-7,48x28 --cell 8 -o gun.gif
  life render acorn -n 5206 --step 20 --fps 25 -o acorn.gif
  life render --random 0.3 --size 160x90 -n 300 --age --trails 8 -o soup.gif
  life render r-pentomino -n 1103 --ash --trails --colour black --background white -o r.png")]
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

    /// The cells to show [default: a bounded grid of up to 2^30 cells, or else all that the pattern covers in any frame]
    #[arg(long, value_name = "X,Y,COLSxROWS", value_parser = numbers::rect, allow_hyphen_values = true)]
    window: Option<Rect>,

    /// Show what stays, without the gliders and other spaceships that have left
    #[arg(long, conflicts_with = "window")]
    ash: bool,

    /// Show where cells have lived, or with G where they did in the last G generations, fading
    #[arg(long, value_name = "G", num_args = 0..=1, default_missing_value = "all", value_parser = trail_length)]
    trails: Option<u64>,

    /// Colour live cells by their age, up to G generations [default: 30]
    #[arg(long, value_name = "G", num_args = 0..=1, default_missing_value = "30", value_parser = generations)]
    age: Option<u64>,

    /// Draw squares even under a hexagonal rule
    #[arg(long)]
    squares: bool,

    #[command(flatten)]
    colours: Colours,

    #[command(flatten)]
    input: Input,
}

fn trail_length(text: &str) -> Result<u64, String> {
    if text == "all" { Ok(u64::MAX) } else { generations(text) }
}

/// The value of an option that may go without one, and so may have taken the pattern's name for it.
fn generations(text: &str) -> Result<u64, String> {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        numbers::positive_count(text)
    } else {
        Err("expected a number of generations; a pattern must come before this option".into())
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let extension = args.output.extension().map(|text| text.to_ascii_lowercase());
    let is_gif = match extension.as_ref().and_then(|text| text.to_str()) {
        Some("png") => false,
        Some("gif") => true,
        _ => bail!(Usage(format!("{}: the name must end in .png or .gif", args.output.display()))),
    };
    let mut film = plan(args, is_gif)?;
    let views = film.views()?;
    life::save::check(&args.output)?;

    let mut automaton = args.input.open()?;
    let canvas = match fixed_window(args, &automaton) {
        Some(cells) => Canvas::new(cells, style(args, &automaton))?,
        // With one generation to look at, the run that measures it is the only one.
        None if film.frames() == 1 && film.memory == 0 => {
            let canvas = measure(args, &mut automaton, film)?;
            film = Film { first: 0, last: 0, ..film };
            canvas
        }
        None => {
            let canvas = measure(args, &mut automaton.try_clone()?, film)?;
            if was_interrupted() {
                bail!(life::Error::Cancelled);
            }
            canvas
        }
    };
    let (frames, (width, height)) = (film.frames(), canvas.size);
    if frames * u64::from(width) * u64::from(height) > MAX_PIXELS {
        bail!(
            "{frames} frames of {width}x{height} pixels are too much: raise --step, or lower --cell"
        );
    }
    let window = canvas.view.window;
    if args.age.is_some() && window.zoom > 0 {
        note("cells share pixels, which show density and not age: try --cell 1 or --window");
    }
    if views * (window.cols * window.rows) as u64 > MAX_VIEWED_CELLS {
        bail!(
            "trails or ages over {views} generations are too much for this picture: \
             try --trails 100 or --age 100"
        );
    }

    let mut painter = Painter::new(args.colours.palette(args.age.is_some()));
    (painter.age, painter.trail) = (args.age.unwrap_or(0), args.trails.unwrap_or(0));
    let (palette, drawing) = painter.use_indices(canvas.view);
    file::save(&args.output, |out| {
        if !is_gif {
            return draw(&mut automaton, film, canvas, painter, &mut |automaton, pixels| {
                let record = drawing.record(&automaton.to_pattern()?)?;
                encode::png(out, canvas.size, &palette, record, pixels)
            });
        }
        let mut gif = encode::Gif::new(out, canvas.size, &palette, args.fps)?;
        draw(&mut automaton, film, canvas, painter, &mut |_, pixels| gif.add(pixels))?;
        gif.finish()
    })?;
    if was_interrupted() {
        progress::note_interruption(&automaton);
    }
    Ok(())
}

fn plan(args: &Args, is_gif: bool) -> anyhow::Result<Film> {
    if args.step == 0 && is_gif {
        bail!(Usage("--step must be at least 1".into()));
    }
    let last = args.generations.unwrap_or(if is_gif { 100 } else { 0 });
    let (first, memory) = (if is_gif { 0 } else { last }, args.trails.max(args.age).unwrap_or(0));
    let film = Film { first, step: args.step.max(1), last, memory };
    if let frames @ MAX_FRAMES.. = film.frames() - 1 {
        let (frames, step) = (frames + 1, last.div_ceil(500));
        bail!("{frames} frames are too many, as the limit is {MAX_FRAMES}: try --step {step}");
    }
    Ok(film)
}

fn style(args: &Args, automaton: &Automaton) -> Style {
    Style { cell_size: args.cell, is_hexagonal: automaton.rule().is_hexagonal() && !args.squares }
}

/// The window, if it does not depend on the run.
fn fixed_window(args: &Args, automaton: &Automaton) -> Option<Rect> {
    args.window.or(automaton.grid().rect_to_draw().filter(|_| !args.ash))
}

/// Runs the automaton to find the cells to show.
fn measure(args: &Args, automaton: &mut Automaton, film: Film) -> anyhow::Result<Canvas> {
    // Trails take room in the picture, and ages do not.
    let film = Film { memory: args.trails.unwrap_or(0), ..film };
    let cells =
        if args.ash { framing::ash(automaton, film) } else { framing::everything(automaton, film) };
    Canvas::around(cells?, style(args, automaton))
}

/// Runs the automaton, and passes it on with the pixels of each frame.
fn draw(
    automaton: &mut Automaton,
    film: Film,
    canvas: Canvas,
    mut painter: Painter,
    frame: &mut dyn FnMut(&Automaton, &[u8]) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (width, height) = (usize::from(canvas.size.0), usize::from(canvas.size.1));
    let mut pixels = Vec::new();
    pixels.try_reserve_exact(width * height).map_err(life::Error::from)?;
    pixels.resize(width * height, 0);
    film.play(automaton, "generations", &mut |automaton, is_frame| {
        if !is_frame {
            return Ok(painter.watch(automaton, canvas.view)?);
        }
        painter.paint_bytes(automaton, canvas.view, Image::new(&mut pixels, width, height))?;
        frame(automaton, &pixels)
    })
}
