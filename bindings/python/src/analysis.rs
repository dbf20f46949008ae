//! The answers about a pattern, as the fields of the classes in `_results.py`.

use life::Rect;
use pyo3::prelude::*;
use pyo3::types::PyDict;

type Text = Option<String>;
type Name = Option<&'static str>;
type Displacement = (i64, i64);

/// x, y, columns and rows.
pub type Bounds = (i64, i64, u64, u64);
pub type Cycle = (u64, u64, Displacement);
pub type Occurrence = (Bounds, usize, u64);
/// It ends with the x and y of each cell, as little-endian bytes.
pub type Object = (String, Text, Name, Option<u64>, Displacement, Text, u64, Bounds, Vec<u8>);
pub type Census = (Vec<Object>, bool);

pub fn bounds(Rect { x, y, cols, rows }: Rect) -> Bounds {
    (x, y, cols, rows)
}

pub fn census(census: &life::Census) -> Census {
    let objects = census.objects().iter().map(|it| {
        (
            it.kind().to_string(),
            it.apgcode().map(String::from),
            it.name(),
            it.period(),
            it.displacement(),
            it.speed(),
            it.population(),
            bounds(it.bounding_box()),
            it.cells().iter().flat_map(|&(x, y)| [x, y]).flat_map(i64::to_le_bytes).collect(),
        )
    });
    (objects.collect(), census.is_cut_short())
}

pub fn identification<'py>(
    py: Python<'py>,
    it: &life::Identification,
) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("kind", it.kind().to_string())?;
    fields.set_item("apgcode", it.apgcode())?;
    fields.set_item("name", it.name())?;
    fields.set_item("period", it.period())?;
    fields.set_item("displacement", it.displacement())?;
    fields.set_item("speed", it.speed())?;
    fields.set_item("lifespan", it.lifespan())?;
    fields.set_item("census", it.census().map(census))?;
    fields.set_item("output", it.output().map(census))?;
    fields.set_item("lifespan_is_exact", it.is_lifespan_exact())?;
    fields.set_item("heat", it.heat())?;
    fields.set_item("rotor", it.rotor())?;
    fields.set_item("stator", it.stator())?;
    fields.set_item("volatility", it.volatility())?;
    fields.set_item("min_population", it.min_population())?;
    fields.set_item("max_population", it.max_population())?;
    fields.set_item("generation_reached", it.generation_reached())?;
    fields.set_item("growth", it.growth())?;
    fields.set_item("observation", it.observation())?;
    Ok(fields)
}
