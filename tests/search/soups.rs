//! The soups, against their definition cell by cell.

use std::collections::BTreeSet;

use life::{Error, Pattern, Symmetry};

type Cells = BTreeSet<(i64, i64)>;

fn soup(symmetry: &str, id: &str) -> Cells {
    Pattern::from_soup_id(&format!("soup:{symmetry}:{id}")).unwrap().live_cells().collect()
}

#[test]
fn a_soup_is_the_sha_256_of_its_id() {
    // The digest of "abc" in FIPS 180.
    let digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    let row = |y: i64| u16::from_str_radix(&digest[4 * y as usize..][..4], 16).unwrap();
    let square = (0..16).flat_map(|x| (0..16).map(move |y| (x, y)));
    assert_eq!(soup("C1", "abc"), square.filter(|&(x, y)| row(y) << x >> 15 == 1).collect());
}

fn by_definition(symmetry: &str, id: &str) -> Cells {
    let mx = |v: i64| if symmetry.ends_with('1') { -v } else { -1 - v };
    let my = |v: i64| if symmetry.ends_with('4') { -1 - v } else { -v };
    let mut cells = Cells::new();
    for (x, y) in soup("C1", id) {
        let turned = |x, y| [(x, y), (mx(x), my(y))];
        let mirrored = |x, y| [(mx(x), y), (x, my(y))];
        let (upper, lower) = (x >= y, x <= y);
        cells.extend(match symmetry {
            "C1" => vec![(x, y)],
            "C2_2" if !id.starts_with("l_") => turned(y, x).into(),
            "C2_1" | "C2_2" | "C2_4" => turned(x, y).into(),
            "C4_1" | "C4_4" => [turned(x, y), mirrored(y, x)].concat(),
            "D2_+1" => vec![(x, y), (x, -y)],
            "D2_+2" => vec![(x, y), (x, -1 - y)],
            "D2_x" if upper => vec![(x, y), (y, x)],
            "D4_+1" | "D4_+2" | "D4_+4" => [turned(x, y), mirrored(x, y)].concat(),
            "D4_x1" | "D4_x4" if !lower => [turned(x, y), turned(y, x)].concat(),
            "D4_x1" | "D4_x4" if !upper => [mirrored(x, y), mirrored(y, x)].concat(),
            "D4_x1" | "D4_x4" | "D8_1" | "D8_4" if upper => {
                [turned(x, y), turned(y, x), mirrored(x, y), mirrored(y, x)].concat()
            }
            _ => vec![],
        });
    }
    cells
}

#[test]
fn each_symmetry_follows_its_definition() {
    assert_eq!(Symmetry::ALL.len(), 16);
    for symmetry in Symmetry::ALL {
        let name = symmetry.to_string();
        assert_eq!(name.to_lowercase().parse(), Ok(*symmetry));
        for id in ["shared0", "l_abc12", "with:colon é7"] {
            assert_eq!(soup(&name, id), by_definition(&name, id), "{name} {id}");
        }
    }
}

#[test]
fn a_bad_id_is_refused() {
    for id in ["", "soup:", "soup:C1", "soup:C1:", "C1:shared0"] {
        assert!(matches!(Pattern::from_soup_id(id), Err(Error::Argument(_))), "{id}");
    }
    assert!(matches!(Pattern::from_soup_id("soup:C3:shared0"), Err(Error::Symmetry(_))));
}
