//! Quadtree nodes, each stored once.
//!
//! A node at level k is a square of 2^k cells a side. It is named by a 32-bit [`Id`], and equal
//! squares have equal ids. Levels are not stored: whoever walks a tree counts them.

use super::leaf::{self, Leaf};
use super::table::{NoRoom, Table};
use crate::base::error::Error;

/// [`EMPTY`] at any level, a leaf's number with [`IS_LEAF`] set, or a branch's number.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
pub(super) const IS_LEAF: Id = 1 << 31;

/// North-west, north-east, south-west and south-east.
pub(super) type Quad = [Id; 4];

/// A memoised result: an id plus 1, or 0 while it is unknown.
#[derive(Clone, Copy, Default)]
pub(super) struct Memo(u32);

impl Memo {
    #[inline]
    pub fn new(id: Id) -> Self {
        Self(id + 1)
    }

    #[inline]
    pub fn get(self) -> Option<Id> {
        self.0.checked_sub(1)
    }
}

/// What a short step's result depends on besides the cells: its exponent, doubled, plus 1 if it
/// starts from an odd generation under a rule to which that matters.
#[derive(Clone, Copy, Default)]
pub(super) struct StepKind(pub u32);

impl StepKind {
    pub fn new(exponent: u32, is_from_odd: bool) -> Self {
        Self(2 * exponent + u32::from(is_from_odd))
    }

    pub fn exponent(self) -> u32 {
        self.0 / 2
    }
}

/// A node centred on the origin: it covers −2^(level−1) to 2^(level−1) − 1 both ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tree {
    pub id: Id,
    pub level: u32,
}

impl Tree {
    /// The lowest level whose grandchildren are nodes.
    pub const MIN_LEVEL: u32 = leaf::LEVEL + 2;
    pub const EMPTY: Self = Self { id: EMPTY, level: Self::MIN_LEVEL };

    pub fn square(self) -> Square {
        let corner = -(1 << (self.level - 1));
        Square { id: self.id, level: self.level, x: corner, y: corner }
    }
}

/// A node with the place of its top-left cell.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub id: Id,
    pub level: u32,
    pub x: i128,
    pub y: i128,
}

impl Square {
    pub fn side(&self) -> i128 {
        1 << self.level
    }

    pub fn contains(&self, x: i128, y: i128) -> bool {
        (self.x..self.x + self.side()).contains(&x) && (self.y..self.y + self.side()).contains(&y)
    }
}

#[derive(Clone)]
pub(super) struct Store {
    pub leaves: Table<Leaf, ()>,
    /// Each branch's children, and its middle 2^(level−2) generations later.
    pub branches: Table<Quad, Memo>,
    /// From a branch and a [`StepKind`] with a smaller exponent to its middle after that step.
    pub short_steps: Table<[u32; 2], Memo>,
    /// A collection drops the short steps of any other length than this one's.
    pub latest_step: StepKind,
    pub limit: usize,
    /// The bytes of the limit that tiles have taken.
    pub lent: usize,
    /// The bytes that may still be taken.
    pub spare: usize,
}

impl Store {
    pub fn new(limit: usize) -> Self {
        let (leaves, branches, short_steps) = (Table::new(), Table::new(), Table::new());
        let mut store = Self {
            leaves,
            branches,
            short_steps,
            latest_step: StepKind::default(),
            limit,
            lent: 0,
            spare: 0,
        };
        store.set_limit(limit);
        store
    }

    pub fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.bytes() + self.short_steps.bytes()
    }

    pub fn set_limit(&mut self, limit: usize) {
        (self.limit, self.spare) = (limit, limit.saturating_sub(self.bytes() + self.lent));
    }

    #[inline]
    pub fn lend(&mut self, bytes: usize) {
        if bytes != self.lent {
            self.lent = bytes;
            self.set_limit(self.limit);
        }
    }

    pub fn error(&self, no_room: NoRoom) -> Error {
        match no_room {
            NoRoom::Limit => Error::MemoryLimit { bytes: self.limit },
            NoRoom::System => Error::OutOfMemory,
        }
    }

    /// What is known of a branch's future, and of its short step of the latest length.
    pub fn known_futures(&self, id: Id) -> impl Iterator<Item = Id> + use<> {
        let key = [id, self.latest_step.0];
        let short = self.short_steps.find(&key, self.short_steps.hash(&key)).ok();
        let short = short.and_then(|number| self.short_steps.entries[number as usize].1.get());
        self.branches.entries[id as usize].1.get().into_iter().chain(short)
    }

    /// Forgets every future, for a change of rule.
    pub fn forget_futures(&mut self) {
        self.branches.entries.iter_mut().for_each(|(_, future)| *future = Memo::default());
        self.short_steps = Table::new();
        self.set_limit(self.limit);
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.entries[(id & !IS_LEAF) as usize].0
    }

    #[inline(always)]
    pub fn leaves(&self, [nw, ne, sw, se]: Quad) -> [&Leaf; 4] {
        [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)]
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> Quad {
        self.branches.entries[id as usize].0
    }

    #[inline(always)]
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, NoRoom> {
        if leaf.is_empty() {
            return Ok(EMPTY);
        }
        Ok(self.leaves.intern(leaf, self.leaves.hash(leaf), &mut self.spare)? | IS_LEAF)
    }

    #[inline(always)]
    pub fn join(&mut self, children: Quad) -> Result<Id, NoRoom> {
        self.join_hashed(&children, self.branches.hash(&children))
    }

    #[inline(always)]
    pub fn join_hashed(&mut self, children: &Quad, hash: u64) -> Result<Id, NoRoom> {
        if *children == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        self.branches.intern(children, hash, &mut self.spare)
    }

    /// The 4 × 4 children of four branches, row by row.
    #[inline(always)]
    pub fn grandchildren(&self, [nw, ne, sw, se]: Quad) -> [[Id; 4]; 4] {
        let (a, b, c, d) =
            (self.children(nw), self.children(ne), self.children(sw), self.children(se));
        [
            [a[0], a[1], b[0], b[1]],
            [a[2], a[3], b[2], b[3]],
            [c[0], c[1], d[0], d[1]],
            [c[2], c[3], d[2], d[3]],
        ]
    }

    pub fn quadrants(&self, square: Square) -> [Square; 4] {
        let (children, half) = (self.children(square.id), square.side() / 2);
        core::array::from_fn(|i| Square {
            id: children[i],
            level: square.level - 1,
            x: square.x + half * (i % 2) as i128,
            y: square.y + half * (i / 2) as i128,
        })
    }

    /// The same cells, one level up.
    pub fn expand(&mut self, tree: Tree) -> Result<Tree, NoRoom> {
        let mut children = self.children(tree.id);
        for (i, child) in children.iter_mut().enumerate() {
            let mut padded = [EMPTY; 4];
            padded[3 - i] = *child;
            *child = self.join(padded)?;
        }
        Ok(Tree { id: self.join(children)?, level: tree.level + 1 })
    }

    /// The same cells, at `level` or above.
    pub fn expand_to(&mut self, mut tree: Tree, level: u32) -> Result<Tree, NoRoom> {
        while tree.level < level {
            tree = self.expand(tree)?;
        }
        Ok(tree)
    }

    /// The same cells at the lowest level that holds them. Equal patterns give equal trees.
    pub fn shrink(&mut self, mut tree: Tree) -> Result<Tree, NoRoom> {
        while tree.level > Tree::MIN_LEVEL {
            let grid = self.grandchildren(self.children(tree.id));
            let middle = quad_at(&grid, 1, 1);
            let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
            if occupied(grid.as_flattened()) > occupied(&middle) {
                break;
            }
            tree = Tree { id: self.join(middle)?, level: tree.level - 1 };
        }
        Ok(tree)
    }
}

/// The 2 × 2 nodes whose north-west one is at (`x`, `y`) in `grid`.
#[inline(always)]
pub(super) fn quad_at<const N: usize>(grid: &[[Id; N]; N], x: usize, y: usize) -> Quad {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
