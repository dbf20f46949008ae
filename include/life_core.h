// torus-life: Conway's Game of Life on your own memory. life.h adds files, the plane and analysis.
// SPDX-License-Identifier: MIT OR Apache-2.0. `make headers` writes this file from src/ffi.

#ifndef LIFE_CORE_H
#define LIFE_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Advances a torus by one generation of Conway's Life, in place.
///
/// Cell (x, y) is `array[y * cols + x]`, and the edges wrap both ways. 0 is dead and any other
/// value alive; afterwards every byte is 0 or 255. Any size from 1 x 1 and any alignment will do.
///
/// It cannot fail, never allocates and keeps no pointer. A null `array`, a zero dimension or more
/// than `PTRDIFF_MAX` cells make it do nothing. Threads may step separate arrays at once.
void life(uint8_t array[], unsigned int cols, unsigned int rows);

// Pointers, in every function: one that is not null must be aligned, and valid for as much as the
// function's comment says. Until the call returns, nothing else may change what it reads, or use
// what it writes. So an output may not overlap another argument, as if each were `restrict`.

// ---- Statuses

/// `LIFE_OK`, or one of the `LIFE_ERROR_` values. Later releases may add more.
typedef int32_t life_status;

/// Success.
#define LIFE_OK 0

/// A pointer that must not be null was.
#define LIFE_ERROR_NULL 1

/// An argument is out of its range.
#define LIFE_ERROR_ARGUMENT 2

/// A size is impossible, or the sizes given do not agree.
#define LIFE_ERROR_SIZE 3

/// The system refused to give memory.
#define LIFE_ERROR_MEMORY 4

/// The rule, or the grid that it names, is not supported.
#define LIFE_ERROR_RULE 5

/// A cell or a pattern does not fit on the board.
#define LIFE_ERROR_BOUNDS 6

/// A coordinate, a generation or a population does not fit in 64 bits.
#define LIFE_ERROR_OVERFLOW 7

/// The plane or a census has outgrown the memory limit, or a board the board limit.
#define LIFE_ERROR_MEMORY_LIMIT 8

/// A file, a picture or a census is beyond one of the library's fixed limits.
#define LIFE_ERROR_LIMIT 9

/// The history does not reach the generation.
#define LIFE_ERROR_HISTORY 10

/// The system could not read or write a file.
#define LIFE_ERROR_IO 11

/// A file is broken, or has a format, rule or grid that is not supported.
#define LIFE_ERROR_FORMAT 12

/// The progress function stopped the call.
#define LIFE_ERROR_CANCELLED 13

/// Threads could not be started.
#define LIFE_ERROR_THREADS 14

/// The call came from the handle's own progress function.
#define LIFE_ERROR_BUSY 15

/// A bug in the library stopped the call. Free the handle.
#define LIFE_ERROR_INTERNAL 16

/// A short description of any status. The string is static. Any thread may ask.
const char *life_status_message(life_status status);

// ---- Arrays of one byte a cell

/// What lies beyond the edges of a bounded grid: one of the `LIFE_EDGES_` values.
typedef int32_t life_edges;

/// The opposite edge: the grid wraps both ways.
#define LIFE_EDGES_TORUS 0

/// Cells that are always dead.
#define LIFE_EDGES_DEAD 1

/// Edges that are joined with a shift or a twist. life_automaton_grid() may report it, but no
/// function takes it: such a grid is spelled after the rule.
#define LIFE_EDGES_OTHER 2

/// Like `life`, for rows that start `stride` bytes apart, under any rule and edges.
///
/// Cell (x, y) is `array[y * stride + x]`. The bytes between and after the rows are neither read
/// nor written. `rule` is a string such as "B36/S23" or "HighLife", or null for Conway's Life.
///
/// It never allocates and keeps no pointer. A zero dimension succeeds and changes nothing. A null
/// `array` gives `LIFE_ERROR_NULL`; a stride under `cols`, or rows that span more than
/// `PTRDIFF_MAX` bytes, `LIFE_ERROR_SIZE`; a bad rule `LIFE_ERROR_RULE`; and bad edges
/// `LIFE_ERROR_ARGUMENT`. On any error the array is unchanged. Threads may step separate cells at
/// once.
life_status life_step_strided(uint8_t *array,
                              uint32_t cols,
                              uint32_t rows,
                              size_t stride,
                              const char *rule,
                              life_edges edges);

/// Advances a torus as `generations` calls of `life` would, but faster, on the calling thread.
///
/// It is life_steps_strided() for one board of Life without padding, whose live cells become 255.
life_status life_steps(uint8_t *array, uint32_t cols, uint32_t rows, uint64_t generations);

/// Advances `count` separate boards, which lie one after another, on the calling thread.
///
/// It is life_steps_strided() for rows without padding, whose live cells become 255.
life_status life_steps_batch(uint8_t *arrays,
                             uint32_t cols,
                             uint32_t rows,
                             size_t count,
                             uint64_t generations,
                             const char *rule,
                             life_edges edges);

/// Advances `count` separate boards of one byte a cell by `generations`, in place.
///
/// Cell (x, y) of board i is the byte at `(i * rows + y) * stride + x`. 0 is dead and any other
/// value alive. Afterwards each cell is 0 or `alive`, so with an `alive` of 1 the cells may be
/// `bool`s. The bytes between and after the rows are neither read nor written. `rule` is a string
/// such as "B36/S23" or "HighLife", or null for Conway's Life.
///
/// `threads` is the most that it may use: 1 for only the calling thread, or 0 for one on each core.
/// They share out the boards, and the rows of a board of over 2048 x 2048 cells. Other threads may
/// step separate cells at once.
///
/// A zero dimension, `count` or `generations` changes nothing. A null `arrays` gives
/// LIFE_ERROR_NULL, unless there are no cells; a stride under `cols`, or rows that span more than
/// PTRDIFF_MAX bytes, LIFE_ERROR_SIZE; a bad rule LIFE_ERROR_RULE; bad edges or an `alive` of 0
/// LIFE_ERROR_ARGUMENT; and a stated number of threads that cannot start, LIFE_ERROR_THREADS. On any
/// error the cells are unchanged.
///
/// It allocates memory that does not grow with `count`, and if it gets none it is only slower. The
/// freestanding library lacks the three life_steps functions.
life_status life_steps_strided(void *arrays,
                               uint32_t cols,
                               uint32_t rows,
                               size_t stride,
                               size_t count,
                               uint64_t generations,
                               const char *rule,
                               life_edges edges,
                               size_t threads,
                               uint8_t alive);

// ---- Framebuffers of one bit a cell

/// The bytes of scratch that a life_bitmap of this width needs: two rows, or two pages. It is a
/// constant expression if its arguments are.
#define LIFE_BITMAP_SCRATCH_SIZE(cols, layout) \
  ((size_t)2 * ((layout) == LIFE_LAYOUT_PAGES ? (size_t)(cols) : ((size_t)(cols) + 7) / 8))

/// How a framebuffer keeps eight pixels in a byte: one of the `LIFE_LAYOUT_` values.
typedef int32_t life_layout;

/// Your own framebuffer of one bit a pixel. A set bit is a live cell.
typedef struct life_bitmap {
  /// The first row or page, at any alignment.
  uint8_t *bits;
  /// The width in pixels.
  uint32_t cols;
  /// The height in pixels.
  uint32_t rows;
  /// The bytes from row to row, or from page to page. The last needs no padding.
  size_t stride;
  life_layout layout;
  life_edges edges;
  /// Memory for a step to work in, apart from `bits`. What it holds does not matter.
  uint8_t *scratch;
  /// Its size in bytes: at least LIFE_BITMAP_SCRATCH_SIZE(cols, layout).
  size_t scratch_size;
} life_bitmap;

/// What a step of a bitmap led to, so that firmware can notice a stuck board.
typedef struct life_summary {
  /// The number of live cells.
  uint64_t population;
  /// A hash of the cells. If it equals an earlier one, the board has almost surely repeated. It
  /// does not depend on the stride, the padding or the platform, but may on the release.
  uint32_t hash;
  /// Whether any cell was born or died.
  bool changed;
} life_summary;

/// Rows, with the leftmost pixel in the high bit, as in PBM files and on e-paper.
#define LIFE_LAYOUT_ROWS_HIGH_FIRST 0

/// Rows, with the leftmost pixel in the low bit, as in XBM files.
#define LIFE_LAYOUT_ROWS_LOW_FIRST 1

/// Pages, in which a byte is eight rows of one column with the top in the low bit, as on the
/// SSD1306.
#define LIFE_LAYOUT_PAGES 2

/// Advances a 1-bit framebuffer by one generation of Conway's Life, in place.
///
/// Any size will do, and padding bits and bytes keep their values. `summary` may be null, which is
/// faster. It never allocates and keeps no pointer.
///
/// A zero dimension succeeds and changes nothing. A null `bitmap`, `bits` or `scratch` gives
/// LIFE_ERROR_NULL; a bad layout or bad edges LIFE_ERROR_ARGUMENT; and too short a stride or
/// scratch, or rows that span more than PTRDIFF_MAX bytes, LIFE_ERROR_SIZE. On any error nothing is
/// changed. Threads may step separate bitmaps at once, each with its own scratch.
life_status life_bitmap_step(const struct life_bitmap *bitmap, struct life_summary *summary);

/// Like `life_bitmap_step`, under any rule.
///
/// `rule` is a string such as "B36/S23" or "HighLife", or null for Conway's Life. A bad one gives
/// LIFE_ERROR_RULE.
life_status life_bitmap_step_rule(const struct life_bitmap *bitmap,
                                  const char *rule,
                                  struct life_summary *summary);

// ---- Rules

/// The bytes that hold the text of any rule, with its final zero.
#define LIFE_RULE_SIZE 96

/// Writes the text of the rule that has these 512 outcomes, for any function that takes a rule.
///
/// A cell is alive in the next generation if `outcomes[n]` is not 0. The nine bits of n are the 3x3
/// cells around it, row by row: 256 is the north-west neighbour, 16 the cell itself, and 1 the
/// south-east. `rule` has `size` bytes, and receives a string such as "B3/S23" or "MAP...".
///
/// It never allocates and keeps no pointer. A null pointer gives LIFE_ERROR_NULL, and a `size`
/// under LIFE_RULE_SIZE gives LIFE_ERROR_SIZE. Any thread may call this.
life_status life_rule_from_outcomes(const uint8_t *outcomes, char *rule, size_t size);

// ---- The library

#define LIFE_VERSION_MAJOR 0
#define LIFE_VERSION_MINOR 1
#define LIFE_VERSION_PATCH 0
#define LIFE_VERSION "0.1.0"

/// The version of the library that is linked, in the form of LIFE_VERSION.
///
/// The string is static. Any thread may ask.
const char *life_version(void);

/// The instruction set in use: "avx512", "avx512bw", "avx2", "sse2", "neon", "simd128" or
/// "portable". Later releases may add more.
///
/// The string is static. Any thread may ask.
const char *life_backend_name(void);

#ifdef __cplusplus
}
#endif

#endif
