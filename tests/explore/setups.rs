use life::explore::{parse_count, parse_density, parse_size};
use life::{Edges, Error, Grid};

use super::*;

#[test]
fn another_soup_keeps_the_rule_the_grid_and_the_density() {
    let mut explorer = empty("", "");
    explorer.start(&Setup::parse("HighLife", "75x25", "", "90%").unwrap()).unwrap();
    let first = cells(explorer.automaton());
    explorer.start(&explorer.setup()).unwrap();
    let soup = explorer.automaton();
    assert_eq!(soup.rule().to_string(), "B36/S23");
    assert_eq!(soup.grid(), Grid::Bounded { cols: 75, rows: 25, edges: Edges::Torus });
    assert!(cells(soup) != first && soup.population() > 1600);
}

#[test]
fn a_grid_without_end_is_filled_to_the_size() {
    for (size, edges, population) in
        [("20x10", "plane", 200), ("8x30", "tube", 240), ("0x6", "Strip", 36)]
    {
        let mut explorer = empty("", "");
        explorer.start(&Setup::parse("", size, edges, "1").unwrap()).unwrap();
        assert_eq!(explorer.automaton().population(), population, "{edges}");
    }
}

#[test]
fn a_form_reads_its_own_texts() {
    for suffix in ["", ":T8,6", ":P8,6", ":K8*,6", ":K8,6*", ":T8+1,6", ":S8", ":C8,6", ":T0,6"] {
        let setup = Setup::parse(&format!("B2/S34H{suffix}"), "", "", "0.123").unwrap();
        let [rule, size, edges, density] = setup.texts();
        assert_eq!(density, "12.3%");
        let again = Setup::parse(&rule, &size, &edges, &density).unwrap();
        assert_eq!((again.rule, again.grid), (setup.rule, setup.grid), "{suffix}");
    }
}

#[test]
fn a_bad_setup_is_refused() {
    for [rule, size, edges, density] in [
        ["B9", "", "", ""],
        ["", "75", "", ""],
        ["", "", "torus", ""],
        ["", "0x5", "torus", ""],
        ["", "5x5", "cube", ""],
        ["", "", "", "35"],
    ] {
        assert!(Setup::parse(rule, size, edges, density).is_err(), "{rule}{size}{edges}{density}");
    }
    let mut settings = Settings::default();
    settings.board_limit = 1 << 20;
    let huge = Setup::parse("", "99999x99999", "", "35%").unwrap();
    assert!(matches!(empty_with("", "", settings).start(&huge), Err(Error::BoardLimit { .. })));
}

#[test]
fn numbers() {
    let lettered = ["1M", " 1 m ", "1000k", "0.001G", ".001b", "0.000001T", "1.000M"];
    let plain = ["1000000", "1_000_000", "1,000,000", "1e6", "10E5", "0.1e+7", "10^6", "1000^2"];
    for text in plain.into_iter().chain(lettered) {
        assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
    }
    assert_eq!((parse_count("1.5e6"), parse_count("2.25k")), (Ok(1_500_000), Ok(2250)));
    let ambiguous = ["1.000", "1,5", "1,5M", "1,500k", "1.5", "1.2345k", "1e-1"];
    let others = ["", "M", ".k", "-1", "1MM", "2^64", "2e19", "18446744073709551616"];
    for text in ambiguous.into_iter().chain(others) {
        assert!(parse_count(text).is_err(), "{text}");
    }
    assert_eq!((parse_size("75x25"), parse_size("0 × 5")), (Ok((75, 25)), Ok((0, 5))));
    assert_eq!(parse_size("1e9x2^20"), Ok((1_000_000_000, 1 << 20)));
    assert!(["75", "0x0", "5x", "-1x3"].iter().all(|text| parse_size(text).is_err()));
    assert_eq!((parse_density("0.25"), parse_density("25%")), (Ok(0.25), Ok(0.25)));
    assert!(["25", "-0.1", "nan"].iter().all(|text| parse_density(text).is_err()));
}

#[test]
fn a_large_soup_can_be_stopped_and_taken_up_and_has_the_same_cells() {
    for (size, edges) in [("2101x2100", "torus"), ("2100x2101", "plane"), ("2100x0", "tube")] {
        let setup = Setup::parse("HighLife", size, edges, "0.0625").unwrap();
        let (mut explorer, mut told) = (empty("", ""), Vec::new());
        let mut stop = |percent| {
            told.push(percent);
            ControlFlow::Break(())
        };
        while explorer.start_with(&setup, &mut stop) == Err(Error::Cancelled) {
            assert_eq!(explorer.automaton().population(), 0);
        }
        assert_eq!(told, [95, 100]);
        let whole = setup.build(&Settings::default()).unwrap();
        assert!(explorer.automaton().to_pattern() == whole.to_pattern(), "{edges}");
        assert_eq!(explorer.labels().name(), Some("Random soup"));
    }
}
