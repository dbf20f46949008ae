use std::collections::BTreeMap;
use std::path::Path;

use life::{Grid, Rule};
use rand_pcg::rand_core::{RngCore, SeedableRng};

use super::*;

fn unsaved(explorer: &Explorer) -> Option<(u64, u128, Rule)> {
    explorer.unsaved_drawing().unwrap().map(|it| (it.generation(), it.population(), it.rule()))
}

#[test]
fn unsaved_drawing_follows_the_state() {
    let mut explorer = empty("", "");
    run(&mut explorer, 5);
    stamp(&mut explorer, "glider", (0, 0));
    run(&mut explorer, 5);
    assert!(explorer.has_unsaved_drawing());
    explorer.go_to(4, go).unwrap();
    assert!(!explorer.has_unsaved_drawing());
    explorer.undo().unwrap();
    assert!(explorer.has_unsaved_drawing());
    explorer.rewind().unwrap();
    explorer.set_file(Path::new("a"));
    explorer.note_saved();
    assert!(!explorer.has_unsaved_drawing());
}

#[test]
fn an_unsaved_drawing_is_found_behind_runs_and_other_patterns() {
    let high_life = "HighLife".parse().unwrap();
    let mut explorer = empty("", "");
    run(&mut explorer, 2);
    assert_eq!(unsaved(&explorer), None);
    stamp(&mut explorer, "block", (40, 40));
    stamp(&mut explorer, "r-pentomino", (0, 0));
    assert_eq!(unsaved(&explorer), Some((2, 9, Rule::LIFE)));
    explorer.set_rule(high_life).unwrap();
    assert_eq!(unsaved(&explorer), Some((2, 9, high_life)));
    run(&mut explorer, 5);
    assert_eq!(unsaved(&explorer), Some((2, 9, high_life)));

    explorer.clear().unwrap();
    stamp(&mut explorer, "blinker", (0, 0));
    explorer.erase(Grid::Plane.extent()).unwrap();
    assert_eq!(unsaved(&explorer), Some((0, 3, high_life)));
    explorer.set_file(Path::new("a"));
    explorer.note_drawing_saved();
    assert_eq!(unsaved(&explorer), Some((2, 9, high_life)));
    explorer.set_file(Path::new("b"));
    explorer.note_drawing_saved();
    assert_eq!(unsaved(&explorer), None);
}

#[test]
fn a_file_holds_a_drawing_only_as_it_was_drawn() {
    let mut explorer = empty("", "");
    stamp(&mut explorer, "r-pentomino", (0, 0));
    explorer.set_file(Path::new("a"));
    explorer.note_saved();
    run(&mut explorer, 5);
    explorer.set_file(Path::new("b"));
    explorer.note_saved();
    assert_eq!(unsaved(&explorer), None);
    stamp(&mut explorer, "block", (40, 40));
    explorer.set_file(Path::new("a"));
    explorer.note_saved();
    assert_eq!(unsaved(&explorer), Some((0, 5, Rule::LIFE)));
}

#[test]
fn a_version_lasts_while_cells_are_added_or_erased_one_by_one() {
    let mut explorer = empty("", "");
    let mut versions = Vec::new();
    for (x, alive) in
        [(0, true), (1, true), (2, true), (2, false), (1, false), (5, true), (0, false)]
    {
        explorer.set_cells([(x, 0)], alive).unwrap();
        versions.push(explorer.version().unwrap());
    }
    assert_eq!(versions.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>(), [3, 3, 1]);
    explorer.set_cells([(5, 0)], false).unwrap();
    assert_eq!(explorer.version(), None);

    explorer.set_cells((0..9).map(|x| (x, 0)), true).unwrap();
    explorer.set_cells([(4, 0)], false).unwrap();
    let carved = explorer.version();
    explorer.set_cells([(0, 0), (1, 0)], false).unwrap();
    assert_ne!(explorer.version(), carved);
}

#[test]
fn storing_each_origin_under_its_version_loses_no_drawn_cell() {
    for seed in 0..40 {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let mut below = |bound: u32| i64::from(random.next_u32() % bound);
        let mut explorer = empty("5x5", "torus");
        let (mut stored, mut drawn) = (BTreeMap::new(), Vec::new());
        for _ in 0..80 {
            let (cell, before) = ((below(5), below(5)), explorer.revision());
            let action = below(13);
            match action {
                0..=4 => explorer.set_cells([cell], true).unwrap(),
                5 | 6 => {
                    explorer.set_cells(cells(explorer.automaton()).pop_first(), false).unwrap()
                }
                7 => run(&mut explorer, 1),
                8 | 9 => _ = explorer.undo().unwrap(),
                10 => _ = explorer.redo().unwrap(),
                11 => _ = explorer.rewind().unwrap(),
                _ => explorer.clear().unwrap(),
            }
            let origin =
                explorer.origin().unwrap_or(explorer.automaton().to_pattern().unwrap().into());
            let state = (origin.generation(), origin.live_cells().collect::<BTreeSet<_>>());
            if action <= 4 && explorer.revision() != before {
                drawn.push(state.clone());
            }
            stored.extend(explorer.version().map(|version| (version, state)));
        }
        for (generation, cells) in drawn {
            let holds = |it: &(u64, BTreeSet<_>)| it.0 == generation && it.1.is_superset(&cells);
            assert!(stored.values().any(holds), "seed {seed}: {cells:?}");
        }
    }
}
