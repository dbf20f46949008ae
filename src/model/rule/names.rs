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
    fn letters(name: &[u8]) -> impl Iterator<Item = u8> {
        let is_ignored = |c: &u8| c.is_ascii_whitespace() || "-_.&\"'’".as_bytes().contains(c);
        name.iter().filter(move |c| !is_ignored(c)).map(u8::to_ascii_lowercase)
    }
    letters(a).eq(letters(b)) && a.ends_with(b"-") == b.ends_with(b"-")
}
