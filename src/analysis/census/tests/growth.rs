//! Guns and puffers, whose output must not use up the work of a census.

use super::*;

#[test]
fn a_gun_is_whole_however_long_its_stream() {
    for generation in [1500, 1517, 30_000] {
        let census = on_plane(&after(generation, picture(GOSPER_GUN)), Rule::LIFE);
        let (glider, count) = census.tally()[0];
        assert_eq!((glider.name(), census.is_cut_short()), (Some("glider"), false));
        assert!(count.abs_diff(generation / 30) <= 1, "{count} at {generation}");
        assert!(census.objects().is_sorted_by_key(|it| (it.cells()[0].1, it.cells()[0].0)));
    }
}

#[test]
fn an_oscillator_is_found_beside_guns_with_long_streams() {
    let parts = [
        (GOSPER_GUN, (0, 0)),
        (GOSPER_GUN, (100, 0)),
        (PENTADECATHLON, (0, -100)),
        ("O../.OO/OO.", (16, -97)),
        (PENTADECATHLON, (85, -36)),
    ];
    let census = on_plane(&after(30_000, scene(&parts)), Rule::LIFE);
    let relays = census.objects().iter().filter(|object| object.period() == Some(540));
    assert_eq!((relays.count(), census.is_cut_short()), (1, false), "{}", summary(&census));
}
