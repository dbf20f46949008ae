//! What a search reports, however its work is divided.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use life::{Automaton, LongLived, ObjectTotal, Pattern, Search, SearchTotals, Symmetry};

fn search(seed: &str, symmetry: Symmetry, rule: &str) -> Search {
    let mut search = Search::new(seed);
    (search.symmetry, search.rule) = (symmetry, rule.parse().unwrap());
    search
}

fn soup(totals: &SearchTotals, number: u64) -> Pattern {
    let mut pattern = Pattern::from_soup_id(&totals.soup_id(number)).unwrap();
    pattern.set_rule(totals.rule);
    pattern
}

#[test]
fn the_totals_are_those_of_each_soup_run_alone() {
    // Among the symmetric soups are pulsars, which take the general path.
    for (symmetry, soups) in [(Symmetry::C1, 150), (Symmetry::D8_1, 60)] {
        let totals = search("shared", symmetry, "Life").run(0..soups).unwrap();
        let (mut objects, mut lifespans) = (BTreeMap::new(), Vec::new());
        for number in 0..soups {
            let pattern = soup(&totals, number);
            let lifespan = pattern.identify(100_000).unwrap().lifespan().unwrap();
            lifespans.push(LongLived { soup: number, lifespan });
            let mut automaton = Automaton::from_pattern(&pattern).unwrap();
            automaton.advance(lifespan + 1000).unwrap();
            for (object, count) in automaton.census().unwrap().tally() {
                let apgcode = object.apgcode().unwrap().to_owned();
                let new = ObjectTotal::new(apgcode.clone(), 0, Vec::new());
                let total = objects.entry(apgcode).or_insert(new);
                (total.name, total.count) = (object.name(), total.count + count);
                total.samples.push(number);
                total.samples.truncate(3);
            }
        }
        let mut objects: Vec<_> = objects.into_values().collect();
        objects.sort_by_key(|object| Reverse(object.count));
        lifespans.sort_by_key(|it| Reverse(it.lifespan));
        assert_eq!(totals.objects, objects);
        assert_eq!(totals.longest_lived, lifespans[..10]);
        assert_eq!((totals.soups(), totals.growing.count, totals.unsettled.count), (soups, 0, 0));
    }
}

#[test]
fn threads_and_ranges_change_nothing() {
    for (rule, soups) in [("Life", 400), ("B3/S234", 130)] {
        let mut search = search("split", Symmetry::C1, rule);
        let whole = search.run(0..soups).unwrap();
        search.threads = 3;
        assert_eq!(search.run(0..soups).unwrap(), whole);

        let mut parts = search.run(70..soups).unwrap();
        parts.merge(&search.run(0..1).unwrap()).unwrap();
        assert_eq!(parts.ranges, [0..1, 70..soups]);
        parts.merge(&search.run(5..5).unwrap()).unwrap();
        parts.merge(&search.run(1..70).unwrap()).unwrap();
        assert_eq!(parts, whole);
    }
}

#[test]
fn a_stopped_search_has_the_totals_of_the_soups_done() {
    let mut search = Search::new("stop");
    search.threads = 2;
    let mut last = 0;
    let stopped = search.run_with(1000..u64::MAX, |done| {
        last = done;
        if done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert!(last > 0);
    assert_eq!(stopped, search.run(1000..1000 + last));
    assert_eq!(search.run_with(0..9, |_| ControlFlow::Break(())), Ok(SearchTotals::new(&search)));
}

/// Soup 44 here grows steadily, so the general path follows it for tens of thousands of generations.
#[test]
fn a_search_can_be_stopped_in_the_middle_of_a_slow_soup() {
    for threads in [1, 2] {
        let mut search = search("slow", Symmetry::C1, "B3/S012345678");
        search.threads = threads;
        let (mut calls, mut told) = (0, 0);
        let stopped = search.run_with(40..45, |done| {
            (calls, told) = (calls + 1, done);
            if calls < 6 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!((calls, told < 5), (6, true), "{threads} threads");
        assert_eq!(stopped, search.run(40..40 + told), "{threads} threads");
    }
}

/// A stop within a round takes back the objects, lists and lifespans of the soups counted in it.
#[test]
fn a_search_that_is_stopped_at_any_call_resumes_exactly() {
    const SOUPS: u64 = 60;
    for rule in ["Life", "B3/S234"] {
        let search = search("resume", Symmetry::C2_4, rule);
        let mut calls = 0;
        let whole = search.run_with(0..SOUPS, |_| {
            calls += 1;
            ControlFlow::Continue(())
        });
        for last_call in [2, calls / 3, calls / 2, calls] {
            let (mut call, mut told) = (0, 0);
            let stopped = search.run_with(0..SOUPS, |done| {
                (call, told) = (call + 1, done);
                if call < last_call { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            let mut totals = stopped.unwrap();
            assert_eq!((call, totals.soups()), (last_call, told), "{rule}");
            totals.merge(&search.run(told..SOUPS).unwrap()).unwrap();
            assert_eq!(Ok(totals), whole, "{rule}, stopped at call {last_call}");
        }
    }
}

#[test]
fn explosive_soups_are_unsettled() {
    for rule in ["Seeds", "B3/S012345678", "B34/S34"] {
        let totals = search("boom", Symmetry::C2_4, rule).run(0..8).unwrap();
        assert!(totals.unsettled.count >= 4, "{rule}");
        let settled = totals.longest_lived.len() as u64;
        assert_eq!(totals.unsettled.count + totals.growing.count + settled, 8, "{rule}");
    }
}

#[test]
fn a_switch_engine_counts_as_one_puffer_and_its_trail_as_nothing() {
    let totals = Search::new("shared").run(19444..19445).unwrap();
    assert_eq!((totals.growing.count, totals.growing.soups), (1, vec![19444]));
    assert_eq!((totals.unsettled.count, totals.longest_lived.len()), (0, 0));
    let [puffer] = &totals.objects[..] else { panic!("{:?}", totals.objects) };
    assert_eq!((puffer.name, puffer.count, &*puffer.samples), (Some("puffer"), 1, &[19444][..]));
    assert_eq!(puffer.apgcode, "yl384_32_32_8bd0464c");
}

#[test]
fn puffers_of_one_sort_share_a_code_that_has_their_period() {
    let totals = search("r", Symmetry::C1, "Morley").run(0..430).unwrap();
    let total = |code: &str| totals.objects.iter().find(|it| it.apgcode.starts_with(code)).unwrap();
    assert_eq!((total("yl").count, &*total("yl170_13_0_").samples), (3, &[120, 276, 429][..]));
    assert_eq!((totals.growing.count, total("xp2_ff").samples[0]), (3, 189));
}

#[test]
fn what_cannot_be_merged_changes_nothing() {
    let before = Search::new("a").run(0..4).unwrap();
    let mut huge = Search::new("a").run(4..8).unwrap();
    huge.objects.iter_mut().for_each(|object| object.count = u64::MAX);
    for (other, cause) in [
        (Search::new("b").run(4..5).unwrap(), "seeds"),
        (search("a", Symmetry::C2_1, "Life").run(4..5).unwrap(), "symmetries"),
        (search("a", Symmetry::C1, "HighLife").run(4..5).unwrap(), "rules"),
        (Search::new("a").run(3..5).unwrap(), "overlap"),
        (huge, "64 bits"),
    ] {
        let mut totals = before.clone();
        assert!(totals.merge(&other).unwrap_err().to_string().contains(cause), "{cause}");
        assert_eq!(totals, before);
    }
}

#[test]
fn the_last_soups_run() {
    assert_eq!(Search::new("").run(u64::MAX - 3..u64::MAX).unwrap().soups(), 3);
}

#[test]
fn life_on_a_live_background_has_the_objects_of_life() {
    let [life, inverse] = ["Life", "B0123478/S01234678"].map(|rule| {
        let totals = search("b0", Symmetry::C1, rule).run(0..12).unwrap();
        let objects = totals.objects.into_iter().map(|it| (it.apgcode, it.count, it.samples));
        (objects.collect::<Vec<_>>(), totals.longest_lived)
    });
    assert_eq!(life, inverse);
}
