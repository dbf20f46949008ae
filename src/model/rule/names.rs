//! The best-known rules by name, and how any name that a person types is matched.

/// A line for each rule: its spelling, then its names in lower case and without spaces. One
/// string takes half the flash of an array of them.
static NAMES: [u8; LIST.len()] = *LIST.as_bytes().first_chunk().unwrap();

const LIST: &str = "\
B3/S23 life conway conwayslife
B36/S23 highlife
B3/S234c conway++
B2/S seeds
B3678/S34678 daynight dayandnight
B3/S012345678 lifewithoutdeath
B1357/S1357 replicator
B1357/S02468 fredkin
B36/S125 2x2
B34/S34 34life
B4678/S35678 anneal
B3/S45678 coral
B35678/S5678 diamoeba
B37/S23 drylife
B3/S238 eightlife
B38/S238 honeylife
B3/S13 lowlife
B3/S12 flock
B1/S1 gnarl
B3/S12345 maze
B3/S1234 mazectric
B368/S245 morley move
B38/S23 pedestrianlife
B0123478/S01234678 antilife
B3/S2-i34q tlife
B2-a/S12 justfriends
B2i34c/S2-i3 salad
B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e snowflakes
B2n3/S23-q leaplife
B2/S34H hexlife";

/// The spelling of the rule that has this name.
pub(super) fn spelling_of(name: &[u8]) -> Option<&'static [u8]> {
    NAMES.split(|&c| c == b'\n').find_map(|line| {
        let mut words = line.split(|&c| c == b' ');
        words.next().filter(|_| words.any(|word| same_name(word, name)))
    })
}

/// Whether two names differ only in letter case, spaces and the punctuation between words, as
/// `Day & Night` and `day-night` do. Other signs matter: `Conway++` and `Conway--` are not `Conway`.
pub(crate) fn same_name(a: &[u8], b: &[u8]) -> bool {
    /// Takes the next byte that matters off the start of `name`. A plain loop takes the least flash.
    fn next_letter(name: &mut &[u8]) -> Option<u8> {
        loop {
            match *name.split_off_first()? {
                b' ' | b'\t'..=b'\r' | b'-' | b'_' | b'.' | b'&' | b'"' | b'\'' => {}
                // These are the three bytes of a typographic apostrophe.
                0xe2 | 0x80 | 0x99 => {}
                letter => return Some(letter.to_ascii_lowercase()),
            }
        }
    }
    let (mut rest_of_a, mut rest_of_b) = (a, b);
    loop {
        match (next_letter(&mut rest_of_a), next_letter(&mut rest_of_b)) {
            (None, None) => return a.ends_with(b"-") == b.ends_with(b"-"),
            (of_a, of_b) if of_a != of_b => return false,
            _ => {}
        }
    }
}
