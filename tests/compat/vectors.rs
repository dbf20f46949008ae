//! Reads vectors.tsv, whose head defines the soup and the digest.

use std::sync::{LazyLock, OnceLock};

use life::{Edges, Grid, Rule};

pub type Point = (i64, i64);

const MODULUS: i64 = (1 << 31) - 1;
const MULTIPLIER: i64 = 48271;

pub struct Vector {
    pub name: &'static str,
    pub rule: Rule,
    /// `None` on the plane.
    pub edges: Option<Edges>,
    pub cols: usize,
    pub rows: usize,
    percent: i64,
    seed: i64,
    pub generations: u64,
    population: usize,
    digest: i64,
    /// Some soups have millions of cells, and every engine asks for them.
    soup: OnceLock<Vec<u8>>,
}

impl Vector {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        static ALL: LazyLock<Vec<Vector>> = LazyLock::new(|| {
            let rows = include_str!("vectors.tsv").lines().filter(|line| !line.starts_with('#'));
            rows.map(Vector::parse).collect()
        });
        ALL.iter()
    }

    fn parse(line: &'static str) -> Self {
        let fields: Vec<_> = line.split('\t').collect();
        Self {
            name: fields[0],
            rule: fields[1].parse().unwrap(),
            edges: match fields[2] {
                "torus" => Some(Edges::Torus),
                "dead" => Some(Edges::Dead),
                "plane" => None,
                other => panic!("unknown grid {other}"),
            },
            cols: fields[3].parse().unwrap(),
            rows: fields[4].parse().unwrap(),
            percent: fields[5].parse().unwrap(),
            seed: fields[6].parse().unwrap(),
            generations: fields[7].parse().unwrap(),
            population: fields[8].parse().unwrap(),
            digest: fields[9].parse().unwrap(),
            soup: OnceLock::new(),
        }
    }

    pub fn grid(&self) -> Grid {
        let (cols, rows) = (self.cols, self.rows);
        self.edges.map_or(Grid::Plane, |edges| Grid::Bounded { cols, rows, edges })
    }

    /// The starting cells, a byte each, row by row.
    pub fn soup(&self) -> &[u8] {
        self.soup.get_or_init(|| self.make_soup())
    }

    fn make_soup(&self) -> Vec<u8> {
        let mut state = self.seed;
        let mut cells = vec![0; self.cols * self.rows];
        for cell in &mut cells {
            state = state * MULTIPLIER % MODULUS;
            *cell = u8::from(state % 100 < self.percent);
        }
        cells
    }

    /// Panics, naming `source`, unless these are the cells that the vector ends with.
    pub fn check(&self, cells: Vec<Point>, source: &str) {
        let found = (cells.len(), digest(cells));
        assert_eq!(found, (self.population, self.digest), "{} from {source}", self.name);
    }
}

pub fn digest(mut cells: Vec<Point>) -> i64 {
    cells.sort_unstable_by_key(|&(x, y)| (y, x));
    let mut digest = 0;
    for (x, y) in cells {
        digest = (digest * MULTIPLIER + x + (1 << 30)) % MODULUS;
        digest = (digest * MULTIPLIER + y + (1 << 30)) % MODULUS;
    }
    digest
}

/// The live cells among rows of `cols` bytes.
pub fn live_cells(bytes: &[u8], cols: usize) -> Vec<Point> {
    let mut cells = Vec::new();
    for (row, y) in bytes.chunks(cols).zip(0..) {
        cells.extend(row.iter().zip(0..).filter(|&(&cell, _)| cell != 0).map(|(_, x)| (x, y)));
    }
    cells
}
