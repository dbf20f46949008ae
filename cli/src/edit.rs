//! `life edit`.

use std::path::PathBuf;

use anyhow::Context;
use clap::{Arg, ArgAction, ArgMatches, Command};
use life::{Orientation, Pattern, Rect, Rule};

use crate::destination::OutputArgs;
use crate::input::Input;
use crate::numbers;
use crate::output::{Summary, note, print_json};

/// Rotate, mirror, move, crop, add and subtract patterns
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life edit gosper-gun --rotate 90 --mirror x
  life edit gosper-gun --add eater@9,9 -o stopped.rle
  life edit after.rle --subtract before.rle
  life edit glider --move 10,0 --add glider@-10,0,mirror-x | life run - -n 100
  life edit board.pgm --edges torus --crop 0,0,16x16 -o corner.pgm

The edits are made in the order given, after the input options. Coordinates are those that
--json reports: x grows to the right and y downward. An image or a table is centred on (0, 0),
unless --edges or --origin top-left makes that its top left.")]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,

    /// Print one JSON object about the result instead of its cells
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    edits: Operations,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone)]
enum Operation {
    Turn(Orientation),
    Move((i64, i64)),
    Crop(Rect),
    Combine { how: Combine, path: PathBuf, corner: Option<(i64, i64)>, orientation: Orientation },
}

/// [`Pattern::paste`] or [`Pattern::subtract`].
type Combine = fn(&mut Pattern, &Pattern, i64, i64, Orientation) -> Result<(), life::Error>;

type Parse = fn(&str) -> Result<Operation, String>;

/// Each option's name, its value's name, its help and its parser.
const OPTIONS: [(&str, &str, &str, Parse); 6] = [
    ("rotate", "DEGREES", "Turn clockwise by 90, 180 or 270; a bounded grid turns too", rotate),
    (
        "mirror",
        "AXIS",
        "Swap left and right (x), top and bottom (y), or mirror in a diagonal (transpose, anti-transpose)",
        mirror,
    ),
    ("move", "DX,DY", "Move right and down, around the edges where they wrap", |text| {
        numbers::point(text).map(Operation::Move)
    }),
    ("crop", "X,Y,COLSxROWS", "Keep only this rectangle; a bounded grid shrinks to it", |text| {
        numbers::rect(text).map(Operation::Crop)
    }),
    (
        "add",
        "PATTERN[@X,Y[,TURN]]",
        "Add a file, -, a name, an apgcode or RLE such as 3o!, with its top left at X,Y, and turned as by rotate-90 or mirror-x [default: where it lies]",
        |text| combine(Pattern::paste, text),
    ),
    ("subtract", "PATTERN[@X,Y[,TURN]]", "Kill the cells that --add would land on", |text| {
        combine(Pattern::subtract, text)
    }),
];

/// The edits in the order of the command line, which a derived parser would lose.
struct Operations(Vec<(&'static str, Operation)>);

impl clap::Args for Operations {
    fn augment_args(command: Command) -> Command {
        command.args(OPTIONS.map(|(name, value_name, help, parse)| {
            let option = Arg::new(name).long(name).value_name(value_name).value_parser(parse);
            option
                .help(help)
                .help_heading("Edits")
                .action(ArgAction::Append)
                .allow_hyphen_values(true)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Operations {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut edits = Vec::new();
        for (name, ..) in OPTIONS {
            let values = matches
                .get_many::<Operation>(name)
                .into_iter()
                .flatten()
                .map(|edit| (name, edit.clone()));
            edits.extend(matches.indices_of(name).into_iter().flatten().zip(values));
        }
        edits.sort_by_key(|&(index, _)| index);
        Ok(Self(edits.into_iter().map(|(_, edit)| edit).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|edits| *self = edits)
    }
}

fn rotate(degrees: &str) -> Result<Operation, String> {
    use Orientation::{Identity, Rotate90, Rotate180, Rotate270};
    let degrees = degrees.parse().ok().filter(|degrees: &i32| degrees % 90 == 0);
    let quarters = degrees.ok_or("expected 90, 180, 270 or -90")?.rem_euclid(360) / 90;
    Ok(Operation::Turn([Identity, Rotate90, Rotate180, Rotate270][quarters as usize]))
}

fn mirror(axis: &str) -> Result<Operation, String> {
    Ok(Operation::Turn(match axis {
        "x" | "left-right" => Orientation::MirrorX,
        "y" | "top-bottom" => Orientation::MirrorY,
        "transpose" => Orientation::Transpose,
        "anti-transpose" => Orientation::AntiTranspose,
        _ => return Err("expected x, y, transpose or anti-transpose".into()),
    }))
}

fn combine(how: Combine, text: &str) -> Result<Operation, String> {
    // A file's name may have an @ too.
    let Some((path, place)) = text.rsplit_once('@').filter(|(_, place)| place.contains(',')) else {
        return Ok(Operation::Combine {
            how,
            path: text.into(),
            corner: None,
            orientation: Orientation::Identity,
        });
    };
    let (point, orientation) = match place.rsplit_once(',').filter(|(point, _)| point.contains(','))
    {
        Some((point, turn)) => (point, turn.parse().map_err(|error| format!("{error}"))?),
        None => (place, Orientation::Identity),
    };
    Ok(Operation::Combine {
        how,
        path: path.into(),
        corner: Some(numbers::point(point)?),
        orientation,
    })
}

impl Operation {
    fn apply(&self, pattern: &mut Pattern, input: &Input) -> anyhow::Result<()> {
        match *self {
            Self::Turn(orientation) => {
                pattern.turn(orientation)?;
                warn_of_asymmetry(pattern.rule(), orientation);
            }
            Self::Move((dx, dy)) => pattern.translate(dx, dy)?,
            Self::Crop(rect) => {
                let before = pattern.bounding_box();
                pattern.crop(rect)?;
                if let (Some(Rect { x, y, cols, rows }), 0) = (before, pattern.population()) {
                    note(format_args!(
                        "warning: --crop leaves no live cells; they lay in {x},{y},{cols}x{rows}"
                    ));
                }
            }
            Self::Combine { how, ref path, corner, orientation } => {
                let mut other = input.read_other(path)?;
                if corner.is_none() {
                    other.set_grid(pattern.grid())?;
                }
                let name = path.display();
                other
                    .warnings()
                    .for_each(|warning| note(format_args!("warning: {name}: {warning}")));
                if other.rule() != pattern.rule() {
                    note(format_args!(
                        "warning: {name} has the rule {}, and the result {}",
                        other.rule(),
                        pattern.rule()
                    ));
                }
                let (x, y) =
                    corner.or(other.bounding_box().map(|it| (it.x, it.y))).unwrap_or_default();
                how(pattern, &other, x, y, orientation)?;
                warn_of_asymmetry(pattern.rule(), orientation);
            }
        }
        Ok(())
    }
}

fn warn_of_asymmetry(rule: Rule, orientation: Orientation) {
    if !rule.is_symmetric_under(orientation) {
        note(format_args!(
            "warning: the rule is not symmetric under {orientation}, so the turned cells may evolve differently"
        ));
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let destination = args.output.check(&args.input)?;
    let mut pattern = args.input.open_pattern()?;
    for (name, edit) in &args.edits.0 {
        edit.apply(&mut pattern, &args.input).with_context(|| format!("--{name}"))?;
    }
    let summary = Summary::of_pattern(&pattern);
    let wants_cells = destination.path.is_some() || !args.json;
    let saved = if wants_cells { destination.write(&pattern) } else { Ok(()) };
    saved.and(if args.json { print_json(&summary) } else { Ok(()) })
}
