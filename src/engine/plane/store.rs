//! Quadtree nodes, each stored once.
//!
//! A node at level k is a square of 2^k cells a side. It is named by a 32-bit [`Id`], and equal
//! squares have equal ids. Levels are not stored: whoever walks a tree counts them.

use super::leaf::{self, Leaf};
use super::table::{InternTable, NoRoom};
use crate::base::error::Error;

/// [`EMPTY`] at any level, a leaf's number with [`IS_LEAF`] set, or a branch's number.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
pub(super) const IS_LEAF: Id = 1 << 31;

/// The children of a branch: north-west, north-east, south-west and south-east.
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

/// What the result of a step of 2^exponent generations depends on, besides the cells. It holds
/// 2 × exponent, plus 1 if two rules alternate and the step starts from an odd generation.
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
pub(super) struct QuadTree {
    pub id: Id,
    pub level: u32,
}

impl QuadTree {
    /// The lowest level whose grandchildren are nodes.
    pub const MIN_LEVEL: u32 = leaf::LEVEL + 2;
    pub const EMPTY: Self = Self { id: EMPTY, level: Self::MIN_LEVEL };

    pub fn root(self) -> PlacedNode {
        let corner = -(1 << (self.level - 1));
        PlacedNode { id: self.id, level: self.level, x: corner, y: corner }
    }
}

/// A node with the place of its top-left cell.
#[derive(Clone, Copy)]
pub(super) struct PlacedNode {
    pub id: Id,
    pub level: u32,
    pub x: i128,
    pub y: i128,
}

impl PlacedNode {
    pub fn side(&self) -> i128 {
        1 << self.level
    }

    pub fn contains(&self, x: i128, y: i128) -> bool {
        (self.x..self.x + self.side()).contains(&x) && (self.y..self.y + self.side()).contains(&y)
    }
}

/// All the nodes of a plane and of its snapshots, with their cached futures.
#[derive(Clone)]
pub(super) struct NodeStore {
    pub leaves: InternTable<Leaf, ()>,
    /// Each branch's children, and its middle 2^(level−2) generations later.
    pub branches: InternTable<Quad, Memo>,
    /// The results of steps shorter than 2^(level−2) generations. The key is a branch and a
    /// [`StepKind`], and the value is the branch's middle after that step.
    pub short_steps: InternTable<[u32; 2], Memo>,
    /// The kind of the latest step. A garbage collection keeps only the short steps of its length.
    pub latest_step: StepKind,
    /// The most bytes that the tables and the plane's tiles may take together.
    pub limit: usize,
    /// The bytes that the plane's tiles take.
    pub tile_bytes: usize,
    /// The bytes that may still be taken.
    pub spare: usize,
}

impl NodeStore {
    #[inline(never)]
    pub fn new(limit: usize) -> Self {
        let (leaves, branches, short_steps) =
            (InternTable::new(), InternTable::new(), InternTable::new());
        let mut store = Self {
            leaves,
            branches,
            short_steps,
            latest_step: StepKind::default(),
            limit,
            tile_bytes: 0,
            spare: 0,
        };
        store.set_limit(limit);
        store
    }

    pub fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.bytes() + self.short_steps.bytes()
    }

    pub fn set_limit(&mut self, limit: usize) {
        (self.limit, self.spare) = (limit, limit.saturating_sub(self.bytes() + self.tile_bytes));
    }

    #[inline]
    pub fn set_tile_bytes(&mut self, bytes: usize) {
        if bytes != self.tile_bytes {
            self.tile_bytes = bytes;
            self.set_limit(self.limit);
        }
    }

    pub fn error(&self, no_room: NoRoom) -> Error {
        match no_room {
            NoRoom::Limit => Error::MemoryLimit { bytes: self.limit },
            NoRoom::System => Error::OutOfMemory,
        }
    }

    /// A branch's future and the result of its latest kind of short step, where they are cached.
    pub fn known_futures(&self, id: Id) -> impl Iterator<Item = Id> + use<> {
        let key = [id, self.latest_step.0];
        let short = self.short_steps.find(&key, self.short_steps.hash(&key)).ok();
        let short = short.and_then(|number| self.short_steps.entries[number as usize].1.get());
        self.branches.entries[id as usize].1.get().into_iter().chain(short)
    }

    /// Forgets every future, for a change of rule.
    pub fn forget_futures(&mut self) {
        self.branches.entries.iter_mut().for_each(|(_, future)| *future = Memo::default());
        self.short_steps = InternTable::new();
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

    /// The id of the leaf with these cells, which is added if it is new.
    #[inline(never)]
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, NoRoom> {
        self.add_leaf_inlined(leaf)
    }

    /// For HashLife's inner loop only, because each call site gets a copy of the hash table's code.
    #[inline(always)]
    pub fn add_leaf_inlined(&mut self, leaf: &Leaf) -> Result<Id, NoRoom> {
        if leaf.is_empty() {
            return Ok(EMPTY);
        }
        Ok(self.leaves.intern(leaf, self.leaves.hash(leaf), &mut self.spare)? | IS_LEAF)
    }

    /// The branch with these children, which is added if it is new.
    #[inline(never)]
    pub fn join(&mut self, children: Quad) -> Result<Id, NoRoom> {
        self.join_inlined(children)
    }

    /// For HashLife's inner loop only, like [`Self::add_leaf_inlined`].
    #[inline(always)]
    pub fn join_inlined(&mut self, children: Quad) -> Result<Id, NoRoom> {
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

    pub fn quadrants(&self, square: PlacedNode) -> [PlacedNode; 4] {
        let (children, half) = (self.children(square.id), square.side() / 2);
        core::array::from_fn(|i| PlacedNode {
            id: children[i],
            level: square.level - 1,
            x: square.x + half * (i % 2) as i128,
            y: square.y + half * (i / 2) as i128,
        })
    }

    /// The same cells, one level up.
    pub fn expand(&mut self, tree: QuadTree) -> Result<QuadTree, NoRoom> {
        let mut children = self.children(tree.id);
        for (i, child) in children.iter_mut().enumerate() {
            let mut padded = [EMPTY; 4];
            padded[3 - i] = *child;
            *child = self.join(padded)?;
        }
        Ok(QuadTree { id: self.join(children)?, level: tree.level + 1 })
    }

    /// The same cells, at `level` or above.
    pub fn expand_to(&mut self, mut tree: QuadTree, level: u32) -> Result<QuadTree, NoRoom> {
        while tree.level < level {
            tree = self.expand(tree)?;
        }
        Ok(tree)
    }

    /// The same cells at the lowest level that holds them. Equal patterns give equal trees.
    pub fn shrink(&mut self, mut tree: QuadTree) -> Result<QuadTree, NoRoom> {
        while tree.level > QuadTree::MIN_LEVEL {
            let grid = self.grandchildren(self.children(tree.id));
            let middle = quad_at(&grid, 1, 1);
            let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
            if occupied(grid.as_flattened()) > occupied(&middle) {
                break;
            }
            tree = QuadTree { id: self.join(middle)?, level: tree.level - 1 };
        }
        Ok(tree)
    }
}

/// The 2 × 2 nodes whose north-west one is at (`x`, `y`) in `grid`.
#[inline(always)]
pub(super) fn quad_at<const N: usize>(grid: &[[Id; N]; N], x: usize, y: usize) -> Quad {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
