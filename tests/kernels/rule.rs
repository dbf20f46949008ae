//! Rules and grids, to and from their spellings.

use std::array::from_fn;

use life::{Edges, Error, Grid, Orientation, Rule};
use proptest::prelude::*;

use crate::{config, tables};

const LETTERS: [&str; 9] =
    ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""];

const LIFE_AS_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDo\
                           gIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn live_outcomes(rule: Rule) -> Vec<u16> {
    (0..512).filter(|&cells| rule.outcome(cells)).collect()
}

#[test]
fn every_birth_survival_rule_parses_from_its_own_text() {
    for n in 0..1u32 << 18 {
        let rule = Rule::from_masks(n as u16 & 511, (n >> 9) as u16).unwrap();
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    assert_eq!(Rule::from_masks(512, 0), None);
}

#[test]
fn spellings_and_names() {
    let families: [(_, &[_]); _] = [
        ("B3/S23", &["b3/s23", "B3S23", "S23/B3", "23/3", "32/3", "Life\n", " B3 / S23 "]),
        ("B3/S23", &["B3/23", "23/B3", "S23/3", "3/S23", "B3-/S2 3", "B3aceijknqry/S23"]),
        ("B3/S23", &["LifeHistory", "lifesuper", "B3/S23History", LIFE_AS_MAP]),
        ("B2/S", &["/2", "Seeds", "B2"]),
        ("B/S23", &["S23"]),
        ("B36/S23", &["HighLife", "B36/S23Super"]),
        ("B3678/S34678", &["Day & Night"]),
        ("B08/S8", &["B80/S88"]),
        ("B2-a/S12", &["b2-as12", "12/2-a", "B2ceikn_S12", "Just Friends"]),
        ("B3/S2-i34q", &["tlife", "B3/S4q32-I", "B3/S2-i34qHistory"]),
        ("B4aceijkn/S2aci", &["B4-qrtwyz/S2-ekn"]),
        ("B4-rtwyz/S2-kn", &["B4aceijknq/S2acei"]),
        ("B2/S34H", &["34/2h", "b2s34h"]),
        ("B13/S012V", &["012/13v"]),
        ("W110", &["w110", "W0110"]),
        ("W2", &[]),
        ("MAPAP8A/w", &["MAPAP8A/w==", "MAPAP8A/z"]),
    ];
    for (canonical, others) in families {
        for text in others.iter().chain([&canonical]) {
            assert_eq!(rule(text).to_string(), canonical, "{text}");
        }
    }
}

#[test]
fn hensels_classes_divide_the_neighbourhoods_by_symmetry() {
    for (count, letters) in LETTERS.into_iter().enumerate().filter(|(_, it)| !it.is_empty()) {
        let mut all = Vec::new();
        for letter in letters.chars() {
            let class = rule(&format!("B{count}{letter}/S"));
            assert!(Orientation::ALL.into_iter().all(|turn| class.is_symmetric_under(turn)));
            assert!(!class.is_born(count as u8) && !class.is_totalistic());
            all.extend(live_outcomes(class));

            // Swapping live and dead neighbours keeps the letter, but for five pairs at 4.
            let swapped = "ceitjynrqw".find(letter).filter(|_| count == 4);
            let other = swapped.map_or(letter, |at| "ceitjynrqw".as_bytes()[at ^ 1].into());
            let other = rule(&format!("B/S{}{other}", 8 - count));
            assert!((0..512).all(|cells| class.outcome(cells) == other.outcome(!cells)), "{class}");
        }
        all.sort();
        assert_eq!(all, live_outcomes(rule(&format!("B{count}/S"))));
    }
}

#[test]
fn each_family_reads_the_cells_that_it_should() {
    let in_line = [0b000_101_000, 0b010_000_010];
    assert_eq!(live_outcomes(rule("B2i/S")), in_line);
    assert_eq!(live_outcomes(rule("B2n/S")), [0b001_000_100, 0b100_000_001]);
    assert!(rule("B6/SH").outcome(0b110_101_011) && !rule("B1/SH").outcome(0b001_000_100));
    assert!(rule("B4/SV").outcome(0b010_101_010) && !rule("B1/SV").outcome(0b101_000_101));
    assert!(rule("W16").outcome(0b100_000_000) && !rule("W16").outcome(0b001_000_000));
    assert!(rule("W0").outcome(0b000_010_000));
    // The second outcome of each is for its last cell alone: SE, N and S.
    for (len, cell) in [(86, 0b000_000_001), (22, 0b010_000_000), (6, 0b000_000_010)] {
        assert_eq!(live_outcomes(rule(&format!("MAPQ{}", "A".repeat(len - 1))))[0], cell);
    }

    let tlife = rule("tlife");
    assert!(tlife.is_born(3) && tlife.survives(3) && !tlife.survives(2) && !tlife.survives(9));
    let hexagonal = ["B2/S34H", "MAPQAAAAAAAAAAAAAAAAAAAAA", "Life", "tlife", "B1/S1V", "W60"];
    assert_eq!(
        hexagonal.map(|it| rule(it).is_hexagonal()),
        [true, true, false, false, false, false]
    );
    let kept = |text| Orientation::ALL.map(|turn| u8::from(rule(text).is_symmetric_under(turn)));
    assert_eq!(kept("B2/S34H"), [1, 0, 1, 0, 0, 0, 1, 1]);
    assert_eq!(kept("W90"), [1, 0, 0, 0, 1, 0, 0, 0]);
    assert_eq!(kept("W110"), [1, 0, 0, 0, 0, 0, 0, 0]);
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn every_table_parses_from_its_own_text(table in tables(), cells in 0..512u16) {
        // Leaving cells out reaches the shorter notations.
        for kept in [511, 0b110_111_011, 0b010_111_010, cells] {
            let outcomes = from_fn(|cells| table.outcome(cells as u16 & kept));
            let made = Rule::from_outcomes(&outcomes);
            prop_assert_eq!(from_fn(|cells| made.outcome(cells as u16)), outcomes);
            prop_assert_eq!(rule(&made.to_string()), made);
        }
    }

    #[test]
    fn every_isotropic_rule_parses_from_its_own_text(chosen in any::<[[u16; 9]; 2]>()) {
        let side = |chosen: [u16; 9]| -> String {
            let term = |count: usize| {
                let letters = LETTERS[count].char_indices().filter(|(i, _)| chosen[count] >> i & 1 == 1);
                format!("{count}{}", letters.map(|(_, letter)| letter).collect::<String>())
            };
            (0..9).filter(|&count| chosen[count] >> 14 != 0).map(term).collect()
        };
        let made = rule(&format!("B{}/S{}", side(chosen[0]), side(chosen[1])));
        prop_assert_eq!(rule(&made.to_string()), made);
    }
}

#[test]
fn a_refusal_quotes_the_text_and_names_the_cause() {
    let causes: [(_, &[_]); _] = [
        ("Generations", &["345/2/4", "B2/S/3", "B2/S/C3", "g3b2s", "MAPAP8A/w/3", "B2-a/S12/3"]),
        (
            "Larger than Life",
            &["R5,C0,M1,S34..58,B34..45,NM", "R5,C2,S33-57,B34-45", "5,34,45,34,58"],
        ),
        ("rule tables", &["WireWorld", "Langtons-Loops", "Banks-I", "Sand-Margolus", "JvN29"]),
        ("such as B3/S23", &["", "23", "B3/B3", "History"]),
        ("8 neighbours", &["B9/S23", "B7/SH", "B/S5V"]),
        ("not its own", &["B1a/S", "B3/S2z", "B0c/S"]),
        ("only once", &["B22a/S", "B2a2/S", "B2a2c/S"]),
        ("H or V", &["B2a/S34H"]),
        ("even number", &["W111", "W256"]),
        ("base64", &["MAPAP8A/", "MAPAP8A/!"]),
    ];
    for (cause, texts) in causes {
        for text in texts {
            let error = text.parse::<Rule>().unwrap_err();
            let message = error.to_string();
            assert!(
                message.contains(&format!("\"{text}\"")) && message.contains(cause),
                "{message}"
            );
            assert!(matches!(error, Error::Rule(_)));
        }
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
    assert_eq!(grid("23/3History:P75,25"), bounded(75, 25, Edges::Dead));

    let spellings: [(_, &[_]); _] = [
        ("", &[":", ":T", "T0", ":T0,0", ":P0"]),
        (":T8,6", &["T8+8,6", "T8,6-12"]),
        (":T8-1,6", &["t8-9,6"]),
        (":T8+1,8", &["T8+1"]),
        (":T8,6+2", &["T8+16,6+2"]),
        (":T8,0", &[]),
        (":P0,6", &[]),
        (":K8,6*", &["K8,6", "K8,6*+6"]),
        (":K8*+1,6", &["K8*-3,6"]),
        (":K7*,6", &["K7*+1,6"]),
        (":C8,8", &["c8"]),
        (":S8", &[]),
    ];
    for (canonical, others) in spellings {
        for text in others.iter().chain([&canonical]) {
            assert_eq!(text.parse::<Grid>().unwrap().suffix().to_string(), canonical, "{text}");
        }
    }
    let refused =
        "X8 T-3 T8*,6 T8+1,6+1 T8+1,0 P8+1,6 K8*,6* K8+1,6* K0,6 C8,0 C8+1,6 S8,8 S T8,6,4";
    for text in refused.split(' ').map(|suffix| format!("Life:{suffix}")) {
        let error = Rule::parse_with_grid(&text).unwrap_err();
        assert!(matches!(error, Error::Grid(_)) && error.to_string().contains(&text), "{error}");
    }
}

#[test]
fn a_grid_in_another_size_keeps_its_kind() {
    let resized = |text: &str, cols, rows| text.parse::<Grid>()?.with_size(cols, rows);
    for (text, wanted) in
        [("P8,6", "P4,9"), ("T8+5,6", "T4+1,9"), ("T0,6", "T0,9"), ("K8*", "K4*,9")]
    {
        assert_eq!(resized(text, 4, 9), wanted.parse());
    }
    assert!(matches!(resized("S8", 4, 9), Err(Error::Argument(_))));
    assert_eq!(resized("C8", 0, 9), Err(Error::Size { cols: 0, rows: 9 }));
    assert_eq!(Grid::shifted_torus(8, 6, -8), "T8,6".parse());
}
