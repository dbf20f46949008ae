//! The answers about a pattern, in the order of the fields in `_results.py`.

use life::Rect;

type Text = Option<String>;
type Name = Option<&'static str>;
type Displacement = (i64, i64);

/// x, y, columns and rows.
pub type Bounds = (i64, i64, u64, u64);
pub type Cycle = (u64, u64, Displacement);
pub type Occurrence = (Bounds, usize, u64);
pub type Object = (String, Text, Name, Option<u64>, Displacement, Text, u64, Bounds);
pub type Census = (Vec<Object>, bool);
pub type Identification = (
    String,
    Text,
    Name,
    Option<u64>,
    Option<Displacement>,
    Text,
    Option<u64>,
    Option<Census>,
    Option<Census>,
);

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
        )
    });
    (objects.collect(), census.is_cut_short())
}

pub fn identification(it: &life::Identification) -> Identification {
    (
        it.kind().to_string(),
        it.apgcode().map(String::from),
        it.name(),
        it.period(),
        it.displacement(),
        it.speed(),
        it.lifespan(),
        it.census().map(census),
        it.output().map(census),
    )
}
