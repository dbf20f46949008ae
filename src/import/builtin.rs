//! The well-known patterns that open by name.

use crate::format::text::{parser::Parser, rle};
use crate::pattern::{Pattern, text::same_name};

/// Short name, full name and RLE body.
const CLASSICS: [(&str, &str, &str); 18] = [
    ("block", "Block", "2o$2o!"),
    ("beehive", "Beehive", "b2o$o2bo$b2o!"),
    ("eater", "Eater 1", "2o$obo$2bo$2b2o!"),
    ("blinker", "Blinker", "3o!"),
    ("toad", "Toad", "b3o$3o!"),
    ("beacon", "Beacon", "2o$2o$2b2o$2b2o!"),
    (
        "pulsar",
        "Pulsar",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
         2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    ("pentadecathlon", "Pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"),
    ("glider", "Glider", "bo$2bo$3o!"),
    ("lwss", "Lightweight spaceship", "bo2bo$o$o3bo$4o!"),
    ("mwss", "Middleweight spaceship", "3bo$bo3bo$o$o4bo$5o!"),
    ("hwss", "Heavyweight spaceship", "3b2o$bo4bo$o$o5bo$6o!"),
    (
        "gosper-gun",
        "Gosper glider gun",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
         10bo5bo7bo$11bo3bo$12b2o!",
    ),
    (
        "simkin-gun",
        "Simkin glider gun",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$\
         20b2o$20bo$21b3o$23bo!",
    ),
    ("r-pentomino", "R-pentomino", "b2o$2o$bo!"),
    ("pi-heptomino", "Pi-heptomino", "3o$obo$obo!"),
    ("acorn", "Acorn", "bo$3bo$2o2b3o!"),
    ("diehard", "Diehard", "6bo$2o$bo3b3o!"),
];

pub fn by_name(name: &str) -> Option<Pattern> {
    let (_, full_name, body) = CLASSICS
        .iter()
        .find(|(short, full, _)| same_name(short, name) || same_name(full, name))
        // With a dot it is a file's name, however much it resembles one of these.
        .filter(|_| !name.contains('.'))?;
    let mut parser = Parser::new(body);
    let mut pattern = rle::read(&mut parser, body).and_then(|()| parser.finish()).ok()?;
    pattern.set_name(full_name);
    Some(pattern)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    CLASSICS.iter().map(|&(short, ..)| short)
}
