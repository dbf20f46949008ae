//! The Rust examples in the manual of release 3393653, with checks in place of their printing.

use life::{Automaton, Board, Error, Pattern};

#[test]
fn the_readme() -> Result<(), Error> {
    let mut cells = vec![0u8; 75 * 25];
    cells[..3].fill(255);
    life::step(&mut cells, 75, 25)?;
    assert_eq!(super::vectors::live_cells(&cells, 75), [(1, 0), (1, 1), (1, 24)]);

    let mut board = Board::new(1024, 1024)?.with_rule("HighLife".parse()?);
    board.randomize(0.5, 42)?;
    board.advance(1000);
    assert_eq!(board.population(), 28226);

    let mut plane = Automaton::from_pattern(&"b2o$2o$bo!".parse::<Pattern>()?)?;
    plane.advance(1103)?;
    let mut lines = Vec::new();
    for (object, count) in plane.census()?.tally() {
        lines.push(format!("{count} × {}", object.name().unwrap_or("unnamed")));
    }
    assert_eq!(
        lines.join(", "),
        "8 × block, 6 × glider, 4 × beehive, 4 × blinker, 1 × boat, 1 × loaf, 1 × ship"
    );
    Ok(())
}

#[test]
fn the_install_page() -> Result<(), Error> {
    let acorn = life::Pattern::builtin("acorn").expect("it is built in");
    let mut plane = acorn.to_plane()?;
    plane.advance(5206)?;
    assert_eq!(plane.population(), 633);
    Ok(())
}

#[cfg(all(feature = "files", not(target_family = "wasm")))]
#[test]
fn the_formats_page() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let [source, target] = ["gun.lif", "gun.rle.gz"].map(|name| folder.path().join(name));
    let gun = Pattern::builtin("gosper-gun").unwrap();
    gun.save(&source)?;

    let pattern = life::Pattern::load(&source)?;
    pattern.warnings().for_each(|warning| eprintln!("{warning}"));
    assert_eq!(pattern.warnings().count(), 0);
    pattern.save(&target)?;
    assert_eq!(std::fs::read(&target).unwrap()[..2], [0x1f, 0x8b]);
    assert_eq!(Pattern::load(&target)?, gun);
    Ok(())
}
