//! Every fast path, on every back end that this CPU has, against the reference step.

mod batch;
mod bitmap;
mod board;
#[allow(unsafe_code, reason = "it calls the C function")]
mod bytes;
mod circuits;
#[allow(unsafe_code, reason = "it maps pages")]
mod fenced;
mod plane;
mod rule;
mod surfaces;

use std::io::Write;

use life::{Backend, Edges, Rule, reference};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Life half the time, since it has circuits of its own.
fn rules() -> impl Strategy<Value = Rule> {
    let any = (0..512u16, 0..512u16).prop_map(|(b, s)| Rule::from_masks(b, s).unwrap());
    prop_oneof![2 => Just(Rule::LIFE), 1 => any, 1 => tables()]
}

/// Rules with no symmetry, which show up an engine that mistakes one direction for another.
fn tables() -> impl Strategy<Value = Rule> {
    any::<[u64; 8]>().prop_map(|bits| {
        Rule::from_outcomes(&std::array::from_fn(|i| bits[i / 64] >> (i % 64) & 1 == 1))
    })
}

fn edges() -> impl Strategy<Value = Edges> {
    prop_oneof![Just(Edges::Torus), Just(Edges::Dead)]
}

/// About two bytes in five are alive, with any value.
fn soup(len: usize, seed: u64) -> Vec<u8> {
    let mut random = Pcg32::new(seed, 0);
    let mut byte = || Some(random.next_u32()).filter(|n| (n >> 8) % 5 < 2).unwrap_or(0) as u8;
    (0..len).map(|_| byte()).collect()
}

fn expected(cells: &[u8], cols: usize, rule: Rule, edges: Edges, generations: u64) -> Vec<u8> {
    let (mut cells, mut next) = (cells.to_vec(), cells.to_vec());
    for _ in 0..generations {
        reference::step(&cells, &mut next, cols, cells.len() / cols, rule, edges).unwrap();
        std::mem::swap(&mut cells, &mut next);
    }
    cells
}

#[test]
fn back_ends_under_test() {
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    // Not `eprintln!`, which the harness would swallow.
    let _ = writeln!(std::io::stderr(), "back ends under test: {}", names.join(", "));
    #[cfg(target_arch = "x86_64")]
    {
        let has_avx512 = is_x86_feature_detected!("avx512bw");
        let has_ice_lake = has_avx512
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("gfni");
        let has = [has_ice_lake, has_avx512, is_x86_feature_detected!("avx2"), true];
        let all = ["avx512", "avx512bw", "avx2", "sse2"].into_iter().zip(has);
        let mut expected: Vec<_> = all.filter_map(|(name, has)| has.then_some(name)).collect();
        match option_env!("LIFE_BACKEND") {
            None | Some("" | "all") => {}
            Some("portable") => expected = vec!["portable"],
            Some(chosen) => expected.retain(|&name| name == chosen || name == "sse2"),
        }
        assert_eq!(names, expected);
    }
    // A wasm program has no environment, so there it is set when compiling.
    let expected = std::env::var("LIFE_EXPECT_BACKEND").ok();
    if let Some(best) = expected.as_deref().or(option_env!("LIFE_EXPECT_WASM_BACKEND")) {
        assert_eq!(Backend::best().name(), best);
    }
}
