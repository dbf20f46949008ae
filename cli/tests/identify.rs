//! `life identify` and `life census --until-stable`.

use serde_json::{Value, json};

use crate::support::{json, life};

#[test]
fn each_kind_has_a_sentence() {
    for (arguments, sentence) in [
        ("block", "A still life: block (xs4_33)."),
        ("toad", "An oscillator of period 2: toad (xp2_7e)."),
        ("glider", "A spaceship of period 4, moving by (1, 1) at c/4 diagonal: glider (xq4_153)."),
        ("gosper-gun", "A gun of period 30. Each period it makes 1 glider."),
        ("r-pentomino", "It settles at generation 1103."),
        ("diehard", "It dies at generation 130."),
        (
            "acorn -n 100",
            "Unknown within the limit, at generation 100. So far its population has gone from 7 to 76. A larger -n looks further.",
        ),
    ] {
        let printed = life(&format!("identify {arguments}")).succeed().out;
        assert_eq!(printed.lines().next(), Some(sentence));
    }
}

#[test]
fn json_has_the_motion_and_the_output() {
    let glider = json("identify glider", "");
    let keys = ["kind", "period", "displacement", "speed", "apgcode", "lifespan"];
    let values = Value::from_iter(keys.map(|key| glider[key].clone()));
    assert_eq!(values, json!(["spaceship", 4, [1, 1], "c/4 diagonal", "xq4_153", 0]));
    let gun = json("identify gosper-gun", "");
    assert_eq!((&gun["output"][0]["name"], &gun["census"]), (&json!("glider"), &Value::Null));
}

#[test]
fn what_repeats_has_its_figures() {
    let figures = "population 48 to 72, heat 42.7, volatility 0.73, rotor 64, stator 24";
    assert_eq!(life("identify pulsar").succeed().out.lines().nth(1), Some(figures));
    let beacon = json("identify beacon", "");
    let keys = ["heat", "volatility", "rotor", "stator", "min_population", "max_population"];
    let values = Value::from_iter(keys.map(|key| beacon[key].clone()));
    assert_eq!(values, json!([2.0, 0.25, 2, 6, 6, 8]));
}

#[test]
fn the_census_is_that_of_the_lifespan() {
    let mut counted = json("census r-pentomino -n 1103", "");
    assert_eq!(counted["cut_short"], false);
    assert_eq!(json("identify r-pentomino", "")["census"], counted);
    counted["lifespan"] = json!(1103);
    assert_eq!(json("census r-pentomino --until-stable", ""), counted);
    assert_eq!(json("census gosper-gun --until-stable", "").get("lifespan"), Some(&Value::Null));
}

#[test]
fn a_code_that_is_untrue_under_its_rule_gets_a_warning() {
    let warning = |line: &str| life(line).succeed().err;
    assert!(warning("run xp3_7").contains("under B3/S23: its cells are xp2_7"));
    assert!(warning("run xq4_33").contains("its cells are xs4_33"));
    assert!(warning("run xq5_27").contains("do not repeat"));
    for line in ["run xq5_27 --rule tlife", "run xq4_153", "run xp2_111", "run xs4_33"] {
        assert_eq!(warning(line), "", "{line}");
    }
}
