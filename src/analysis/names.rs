//! What the well-known objects of Life are called.

use core::mem;

use super::apgcode;
use super::effective_rule::isometries;
use crate::base::fallible::{self, counted::MemoryAccount};
use crate::model::grid::Edges;
use crate::model::reference;
use crate::model::rule::Rule;
use crate::pattern::Pattern;
use crate::pattern::text::same_name;

/// Each canonical apgcode and its name. Still lifes go by population, and the rest by period.
pub(super) const NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater 1"),
    ("xs7_3lo", "long snake"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_25ak8", "long barge"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_312ko", "canoe"),
    ("xs8_32qk", "hook with tail"),
    ("xs8_31248c", "long long snake"),
    ("xs9_31ego", "integral sign"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs9_4aar", "hat"),
    ("xs9_25ako", "long long boat"),
    ("xs9_g0g853z11", "long canoe"),
    ("xs9_312453", "long shillelagh"),
    ("xs9_178kc", "cis-boat with tail"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs10_35ako", "long long ship"),
    ("xs10_g8ka52z01", "long long barge"),
    ("xs10_xg853z321", "long long canoe"),
    ("xs10_3542ac", "long integral"),
    ("xs10_178kk8", "beehive with tail"),
    ("xs10_32qr", "block on table"),
    ("xs10_69ar", "loop"),
    ("xs10_4al96", "loaf siamese barge"),
    ("xs11_g0s453z11", "elevener"),
    ("xs11_ggm952z1", "trans-loaf with tail"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs12_4alla4", "honeycomb"),
    ("xs12_raar", "table on table"),
    ("xs13_2ege1e8", "sesquihat"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs14_69bo8a6", "fourteener"),
    ("xs14_39e0e93", "bookends"),
    ("xs14_j1u066z11", "block and dock"),
    ("xs14_1no3tg", "sidewalk"),
    ("xs14_6970796", "cis-mirrored R-bee"),
    ("xs15_354cgc453", "moose antlers"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xs16_j1u0696z11", "beehive and dock"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xs17_2ege1ege2", "twin hat"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xs19_4aar0rbzx121", "eater 2"),
    ("xs20_178kai3z311w32", "spiral"),
    ("xs20_g8861688gz01168611", "small lake"),
    ("xs26_69p6o8gzcijc321", "Mickey Mouse"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp2_31ago", "bipole"),
    ("xp2_g0k053z11", "tripole"),
    ("xp2_0g0k053z32", "quadpole"),
    ("xp2_wg0k053z642", "pentapole"),
    ("xp2_xg0k053zca02", "hexapole"),
    ("xp2_31a08zy01050ko", "heptapole"),
    ("xp2_rhewehr", "spark coil"),
    ("xp2_31egge13", "test tube baby"),
    ("xp2_g8gid1e8z1226", "great on-off"),
    ("xp2_ca1n0brz330321", "fore and back"),
    ("xp2_3p606p3z0c95d", "light bulb"),
    ("xp2_j5g29jz11w11", "quad"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp3_695qc8zx33", "jam"),
    ("xp3_4hh186z07", "caterer"),
    ("xp3_32q4w8ozx11dd", "cuphook"),
    ("xp3_025qz32qq1", "candlefrobra"),
    ("xp3_04qi3s4z33w1", "trice tongs"),
    ("xp3_2524sws4252", "bent keys"),
    ("xp3_2522ewe2252", "short keys"),
    ("xp3_2524sws44a4", "odd keys"),
    ("xp3_32aczy0354c", "two eaters"),
    ("xp3_4s3ia4oggzw12e", "pulsar quadrant"),
    ("xp3_0gs46364sgz13e8ogo8e31zy11", "star"),
    ("xp3_s471174sz11744711", "cross"),
    ("xp4_37bkic", "mold"),
    ("xp4_ssj3744zw3", "mazing"),
    ("xp4_hv4a4vh", "monogram"),
    ("xp4_gg0g88bbgz11078c9a7066zy033", "pinwheel"),
    ("xp4_wgiligz25a888a52zx252", "Gray counter"),
    ("xp4_c4o796z6fvz321e96", "lightweight emulator"),
    ("xp4_c4o796zevvz643sic", "middleweight emulator"),
    ("xp4_c4o796zuvvzc97o4ozx11", "heavyweight emulator"),
    ("xp5_3pmwmp3zx11", "fumarole"),
    ("xp5_idiidiz01w1", "octagon 2"),
    ("xp5_y2g0k413zwo0a02z32", "pseudo-barberpole"),
    ("xp5_3iabp22pbai3z8llk6gg6kll8zx11w11", "toaster"),
    ("xp6_ccb7w66z066", "unix"),
    ("xp6_g80e55e08gz120ekke021", "A for all"),
    ("xp7_0g88b5oz1255kk3033zy011", "burloaferimeter"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp8_g3jgz1ut", "blocker"),
    ("xp8_4b23021eaz57840c4d2", "Kok's galaxy"),
    ("xp8_wgovnz234z33", "Coe's p8"),
    ("xp8_2erore2z07x7", "smiley"),
    ("xp8_gg0gba9jz11078987066zx3213", "Hertz oscillator"),
    ("xp9_32acxca23zy0cuczggkcxckggz1y51", "worker bee"),
    ("xp9_32acxca23zy04r4zy04r4zo8a6x6a8o", "snacker"),
    ("xp12_032acy0oge2z0g8ow77ggz23y21226", "dinner table"),
    ("xp14_j9d0d9j", "tumbler"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xp16_g8cgx7964z1110gy08kkczw1347y01", "Achim's p16"),
    ("xp30_32aczw8kqrqk8zzzy033", "queen bee shuttle"),
    ("xp138_w8gw259r84z79431y1go4iszx42rik8w12", "Gabriel's p138"),
    ("xp144_33y18kk8yb33zy8equzy9757wggzccyb1221y1cc", "Achim's p144"),
    ("xq3_mhqkzarahh0heezdhb5", "dart"),
    ("xq3_3u0228mc53bgzof0882d6koq1", "turtle"),
    ("xq3_07gg2u3t0t3u2gg7zcinjq9630369qjniczw1y71", "brain"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("xq4_3518ow8c4624zwgc2e0kt288zw33", "Canada goose"),
    ("xq4_0oorxroozdjio404oijd", "x66"),
    ("xq4_027deee6z4eqscc6", "sidecar"),
    ("xq7_3nw17862z6952", "loafer"),
    ("xq7_7dfxg88gxfd7zw123u2222u321", "weekender"),
    ("xq10_o5995ozes88sezw33", "copperhead"),
    ("xq12_fh1i0i1hfzw8sms8zxfjf", "Schick engine"),
    ("xq16_gcbgzvgg826frc", "Coe ship"),
];

/// No named object is wider or taller than this in any phase.
const MAX_SIDE: u64 = 40;
/// Nor does any get this far from the box of one of its phases within a period.
const MAX_REACH: usize = 16;

/// The name of the object that has this canonical code under `rule`, if it is a well-known object of
/// Life and goes through the same phases as it does there.
pub(crate) fn of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let listed = NAMES.iter().find(|(code, _)| *code == apgcode).map(|(_, name)| *name);
    // A totalistic rule has the symmetries of Life, and so gives the same phases the same code.
    if rule == Rule::LIFE || (rule.is_totalistic() && listed.is_none()) {
        return listed;
    }
    by_running(apgcode, rule)
}

/// Runs a code's cells for a period under both Life and `rule`, and names them if they never differ.
///
/// A rule with other symmetries may have made the code from another phase or orientation, so each
/// one is looked up.
fn by_running(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let prefix = &apgcode[..=apgcode.find('_')?];
    let candidates =
        NAMES.iter().filter_map(|&(code, name)| Some((code.strip_prefix(prefix)?, name)));
    candidates.clone().next()?;
    let number = prefix[2..prefix.len() - 1].parse().ok()?;
    let period: usize = if prefix.starts_with("xs") { 1 } else { number };

    let pattern = Pattern::from_apgcode(apgcode).ok()?;
    let bounds = pattern.bounding_box().filter(|it| it.cols.max(it.rows) <= MAX_SIDE)?;
    let margin = period.min(MAX_REACH);
    let side = bounds.cols.max(bounds.rows) as usize + 2 * margin;
    let blank = || fallible::filled(0u8, side * side).ok();
    let (mut cells, mut next, mut in_life) = (blank()?, blank()?, blank()?);
    for (x, y) in pattern.live_cells() {
        cells[(margin + (y - bounds.y) as usize) * side + margin + (x - bounds.x) as usize] = 1;
    }

    let (tables, memory, mut name) =
        (rule.against_background(), MemoryAccount::new(usize::MAX), None);
    for time in 0..period {
        let alive = (0..cells.len()).filter(|&at| cells[at] != 0);
        let alive = alive.map(|at| ((at % side) as i64, (at / side) as i64));
        for isometry in isometries(false) {
            if name.is_some() {
                break;
            }
            let turned = alive.clone().map(|cell| isometry.apply(cell));
            let code = apgcode::encode(turned, &memory).ok()?;
            name = candidates.clone().find(|(known, _)| known.as_bytes() == &*code);
        }
        reference::step(&cells, &mut next, side, side, tables[time % 2], Edges::Dead).ok()?;
        reference::step(&cells, &mut in_life, side, side, Rule::LIFE, Edges::Dead).ok()?;
        if next != in_life {
            return None;
        }
        mem::swap(&mut cells, &mut next);
    }
    name.map(|(_, name)| name)
}

/// See [`Pattern::from_object_name`].
pub(super) fn object_named(name: &str) -> Option<Pattern> {
    let (code, name) = NAMES.iter().find(|(_, known)| same_name(known, name))?;
    let mut pattern = Pattern::from_apgcode(code).ok()?;
    pattern.set_name(name);
    Some(pattern)
}

#[cfg(test)]
mod tests {
    use core::ops::ControlFlow;

    use super::*;
    use crate::analysis::census;

    #[test]
    fn each_name_opens_one_object_with_that_name_and_code() {
        for &(code, name) in NAMES {
            let typed = name.to_uppercase().replace(' ', "-");
            let pattern = Pattern::from_object_name(&typed).unwrap();
            assert_eq!(pattern.name(), Some(name));
            let (plane, keep_going) =
                (pattern.to_plane().unwrap(), &mut || ControlFlow::Continue(()));
            let census = census::of_plane(&plane, usize::MAX, keep_going).unwrap();
            let [object] = census.objects() else { panic!("{name} is not one object") };
            assert_eq!((object.apgcode(), object.name()), (Some(code), Some(name)));
        }
        assert!(Pattern::from_object_name("").is_none());
        assert!(Pattern::from_object_name("block.rle").is_none());
    }

    #[test]
    fn each_object_is_named_by_running_and_stays_within_the_limits() {
        for &(code, name) in NAMES {
            assert_eq!(by_running(code, Rule::LIFE), Some(name));
            let pattern = Pattern::from_apgcode(code).unwrap();
            let period = pattern.identify(200).unwrap().period().unwrap();
            let mut plane = pattern.to_plane().unwrap();
            let boxes = [(); 2 * 144].map(|()| {
                plane.advance(1).unwrap();
                plane.bounding_box().unwrap()
            });
            for phases in boxes.windows(period as usize + 1) {
                let (own, all) = (phases[0], phases.iter().fold(phases[0], |a, &b| a.union(b)));
                let (left, top) = ((own.x - all.x) as u64, (own.y - all.y) as u64);
                let gaps = [left, top, all.cols - own.cols - left, all.rows - own.rows - top];
                assert!(own.cols.max(own.rows) <= MAX_SIDE, "{name} {own:?}");
                assert!(gaps.iter().all(|&gap| gap < MAX_REACH as u64), "{name} {gaps:?}");
            }
        }
    }
}
