//! The answers about a pattern, as the plain objects of `lib/types.js`.

use life::{Census, Cycle, Identification, Occurrence};
use wasm_bindgen::JsValue;

use crate::values::{array, object, rect};

fn displacement((x, y): (i64, i64)) -> JsValue {
    object! { x: x, y: y }
}

pub fn cycle(it: Cycle) -> JsValue {
    object! { start: it.start(), period: it.period(), displacement: displacement(it.displacement()) }
}

pub fn census(census: &Census) -> JsValue {
    let objects = census.objects().iter().map(|it| {
        object! {
            kind: it.kind().to_string(),
            apgcode: it.apgcode(),
            name: it.name(),
            period: it.period(),
            displacement: displacement(it.displacement()),
            speed: it.speed(),
            population: it.population(),
            boundingBox: rect(it.bounding_box()),
        }
    });
    object! { objects: array(objects), cutShort: census.is_cut_short() }
}

pub fn identification(it: &Identification) -> JsValue {
    object! {
        kind: it.kind().to_string(),
        apgcode: it.apgcode(),
        name: it.name(),
        period: it.period(),
        displacement: it.displacement().map(displacement),
        speed: it.speed(),
        heat: it.heat(),
        volatility: it.volatility(),
        rotor: it.rotor(),
        stator: it.stator(),
        minPopulation: it.min_population(),
        maxPopulation: it.max_population(),
        lifespan: it.lifespan(),
        isLifespanExact: it.is_lifespan_exact(),
        growth: it.growth(),
        observation: it.observation(),
        census: it.census().map(census),
        output: it.output().map(census),
    }
}

pub fn occurrence(it: &Occurrence) -> JsValue {
    object! {
        boundingBox: rect(it.bounding_box),
        orientation: it.orientation.to_string(),
        phase: it.phase,
    }
}
