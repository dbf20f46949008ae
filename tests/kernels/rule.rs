use life::{Edges, Error, Grid, Rule};

#[test]
fn every_rule_parses_from_its_own_text() {
    for n in 0..1u32 << 18 {
        let rule = Rule::from_masks(n as u16 & 511, (n >> 9) as u16).unwrap();
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    assert_eq!(Rule::from_masks(512, 0), None);
}

#[test]
fn spellings_and_names() {
    let life = ["B3/S23", "b3/s23", "B3S23", "S23/B3", "23/3", "32/3", "Life\n", " B3 / S23 "];
    let others = [
        ("B2/S", "B2/S"),
        ("/2", "B2/S"),
        ("Seeds", "B2/S"),
        ("B234", "B234/S"),
        ("HighLife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("B08/S8", "B08/S8"),
    ];
    for (text, canonical) in life.map(|text| (text, "B3/S23")).into_iter().chain(others) {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
    }
}

#[test]
fn other_families_are_quoted() {
    let texts =
        ["", "23", "B9/S23", "B3/B3", "B2-a/S12", "345/2/4", "B2/S34H", "B3/S23/C3", "WireWorld"];
    for text in texts {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(&format!("\"{text}\"")), "{message}");
    }
    let message = "\x1b[2J".parse::<Rule>().unwrap_err().to_string();
    assert!(message.contains("\"\u{fffd}[2J\""), "{message}");
}

#[test]
fn grids() {
    let grid = |text| Rule::parse_with_grid(text).map(|(_, grid)| grid);
    let bounded = |cols, rows, edges| Ok(Some(Grid::Bounded { cols, rows, edges }));
    assert_eq!(grid("Life"), Ok(None));
    assert_eq!(grid("B3/S23:T8,6"), bounded(8, 6, Edges::Torus));
    assert_eq!(grid("B3/S23:t8"), bounded(8, 8, Edges::Torus));
    assert_eq!(grid("23/3:P75,25"), bounded(75, 25, Edges::Dead));
    for text in ["Life:T0,5", "Life:T30+5,20", "Life:K8,8*", "Life:S8", "Life:", "Life:T-3"] {
        let error = grid(text).unwrap_err();
        assert!(matches!(error, Error::Grid(_)) && error.to_string().contains(text), "{error}");
    }
}
