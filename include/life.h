// torus-life: all of the C API. life() and the other calls on your own memory are in life_core.h.
// This file adds handles, which own their cells: files, the unbounded plane, undo and analysis.
// SPDX-License-Identifier: MIT OR Apache-2.0. `make headers` writes this file from src/ffi.
//
// The rules for pointers in life_core.h hold here too. The two exceptions are stated at
// life_automaton_paste() and life_progress.

#ifndef LIFE_H
#define LIFE_H

#include "life_core.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The number of colours that life_painter_set_colours() takes.
#define LIFE_PAINTER_COLOURS 32

/// A limit of generations for life_automaton_identify() that covers the known methuselahs.
#define LIFE_IDENTIFY_DEFAULT_LIMIT 100000

/// A board or the unbounded plane, with its rule, generation and history.
///
/// These rules hold for every function that takes one, unless its comment says otherwise.
/// - Null: no pointer may be null, and one that is gives LIFE_ERROR_NULL.
/// - Ownership: nothing that you pass in is kept, and outputs are written only on success.
/// - Threads: one thread at a time may use a handle, even a const one. Handles are independent.
/// - Errors: a call that fails changes nothing, and life_automaton_error() tells why.
typedef struct life_automaton life_automaton;

/// The objects on an automaton at one time. It never changes, so threads may share it.
typedef struct life_census life_census;

/// The places where a needle was found. It never changes, so threads may share it.
typedef struct life_occurrences life_occurrences;

/// The colours and the view for life_automaton_paint(), and the ages of the cells that it has shown.
///
/// A colour is a pixel's value in your own format, such as 0xffff0000 for red in ARGB. Each byte is
/// blended on its own, and a pixel of 8 bits is the lowest byte. One thread at a time may use a
/// painter. A null one gives LIFE_ERROR_NULL.
typedef struct life_painter life_painter;

/// A search of Catagolue's soups, and the totals of those that it has run.
///
/// The rules of life_automaton for null, ownership, threads and errors hold here too, with
/// life_search_error() for the message. What a function returns as a pointer belongs to the search,
/// until it is next run, merged into or freed. Such a function gives null for a null search, past the end
/// of a list, and within a progress function.
typedef struct life_search life_search;

/// Which grid a loaded pattern goes on: one of the LIFE_LOAD_ values.
typedef int32_t life_load;

/// A format to save in: one of the LIFE_FORMAT_ values. Loading tells the format by content.
typedef int32_t life_format;

/// The size and edges of a board. On the unbounded plane all its fields are 0.
typedef struct life_grid {
  size_t cols;
  size_t rows;
  life_edges edges;
} life_grid;

/// A rectangle of `cols` x `rows` cells, with its top left at (x, y).
typedef struct life_rect {
  int64_t x;
  int64_t y;
  uint64_t cols;
  uint64_t rows;
} life_rect;

/// A cell. x grows to the right and y downward.
typedef struct life_point {
  int64_t x;
  int64_t y;
} life_point;

/// How to lay a pattern down: one of the LIFE_ORIENTATION_ values. Rotations are clockwise.
typedef int32_t life_orientation;

/// Called during long work, on the calling thread, perhaps very often. `done` counts the
/// generations that the call has got through; in a census or life_automaton_find() it is 0. Return 0
/// to go on, or anything else to stop the call with LIFE_ERROR_CANCELLED.
///
/// It must return: no longjmp and no exception. It must not free the automaton, and other calls on
/// that automaton give LIFE_ERROR_BUSY. It may use the call's outputs, which are written only after
/// its last return.
typedef int (*life_progress)(uint64_t done, void *context);

/// How a pattern repeats.
typedef struct life_cycle {
  /// The first generation that is later repeated, at or after the one where the search began.
  uint64_t start;
  /// The generations from one repeat to the next: 1 if dead or still, 0 if no cycle was found.
  uint64_t period;
  /// How far right the pattern moves in a period, where the grid has no end that way.
  int64_t dx;
  /// How far down.
  int64_t dy;
} life_cycle;

/// Any of the LIFE_VIEW_ values, joined by |, or 0.
typedef uint32_t life_view_flags;

/// What an object does: one of the LIFE_KIND_ values. Later releases may add more.
typedef int32_t life_kind;

/// One object of a census, which owns it and all that it points to. Later releases may add fields
/// at the end.
typedef struct life_object {
  life_kind kind;
  /// 0 if it is unsettled.
  uint64_t period;
  /// How far right it moves in a period.
  int64_t dx;
  /// How far down.
  int64_t dy;
  /// On a torus it may reach past the right or bottom edge.
  struct life_rect bounding_box;
  /// The number of `cells`.
  size_t population;
  const struct life_point *cells;
  /// Such as "xq4_153", or null if it has none.
  const char *apgcode;
  /// Such as "glider", or null if it has no common name.
  const char *name;
  /// Such as "c/4 diagonal", or null if it is no spaceship.
  const char *speed;
} life_object;

/// Which forms of the needle, the pattern that is looked for, to find: LIFE_FIND_ values joined with
/// `|`, or 0 for any orientation in the needle's own phase.
typedef uint32_t life_find_flags;

/// A place where a needle was found. Its list owns it. Later releases may add fields at the end.
typedef struct life_occurrence {
  /// The box around its live cells. On a torus it may reach past the right or bottom edge.
  struct life_rect bounding_box;
  /// How many generations the needle is advanced: the fewest that give these cells.
  uint64_t phase;
  /// How it is then turned: the lowest value that gives these cells.
  life_orientation orientation;
} life_occurrence;

/// What a whole pattern is: one of the LIFE_PATTERN_ values. Later releases may add more.
typedef int32_t life_pattern_kind;

/// What a pattern is. It owns all that it points to, and never changes, so threads may share it.
/// Later releases may add fields at the end.
typedef struct life_identification {
  life_pattern_kind kind;
  /// Of a still life, an oscillator, a spaceship, a gun or a puffer. Otherwise 0.
  uint64_t period;
  /// How far right it moves in a period.
  int64_t dx;
  /// How far down.
  int64_t dy;
  /// If there is a `census`, the first generation from which there are only still lifes,
  /// oscillators and spaceships that never meet again. Otherwise 0.
  uint64_t lifespan;
  /// The generation up to which the pattern was followed.
  uint64_t generation_reached;
  /// Such as "xq4_153", or null if it has none.
  const char *apgcode;
  /// Such as "glider", or null if it has no common name.
  const char *name;
  /// Such as "c/4 diagonal", or null if it is neither a spaceship nor a puffer.
  const char *speed;
  /// The objects at generation `lifespan`. Null for a gun, a puffer and an unknown pattern.
  const struct life_census *census;
  /// The objects that a gun or a puffer adds in each period. Otherwise null.
  const struct life_census *output;
} life_identification;

/// Consecutive soups.
typedef struct life_soup_range {
  /// The number of the first.
  uint64_t first;
  uint64_t count;
} life_soup_range;

/// How many of something a search found, and the first soups that show it.
typedef struct life_finds {
  uint64_t count;
  /// The number of `soups`.
  size_t listed;
  /// The soups' numbers, in rising order. See life_search_soup_id().
  const uint64_t *soups;
} life_finds;

/// All the objects with one apgcode. Later releases may add fields at the end.
typedef struct life_object_total {
  /// Such as "xq4_153".
  const char *apgcode;
  /// Such as "glider", or null if it has no common name.
  const char *name;
  /// How many objects there were, and up to 3 soups that made one.
  struct life_finds finds;
} life_object_total;

/// A soup and its lifespan. Later releases may add fields at the end.
typedef struct life_long_lived {
  uint64_t soup;
  /// The first generation from which it is only objects that never meet again.
  uint64_t lifespan;
} life_long_lived;

/// The format of the path's extension, or RLE when saving to memory.
#define LIFE_FORMAT_AUTO 0

/// Run-length encoding (.rle), which keeps cells, place, rule, grid and generation.
#define LIFE_FORMAT_RLE 1

/// A picture of the cells (.cells).
#define LIFE_FORMAT_PLAINTEXT 2

/// Life 1.05 (.lif, .life): cells, place and rule.
#define LIFE_FORMAT_LIFE_105 3

/// Life 1.06: a list of coordinates.
#define LIFE_FORMAT_LIFE_106 4

/// Golly's quadtree (.mc), which keeps what RLE keeps and suits huge patterns.
#define LIFE_FORMAT_MACROCELL 5

/// Rows of 0 and 1 with spaces between (.txt).
#define LIFE_FORMAT_MATRIX 6

/// Rows of 0 and 1 with commas between (.csv).
#define LIFE_FORMAT_CSV 7

/// An array of rows of 0 and 1 (.json).
#define LIFE_FORMAT_JSON 8

/// A binary PBM image (.pbm), which keeps what RLE keeps. As a file it may exceed 256 MiB.
#define LIFE_FORMAT_PBM 9

/// A binary PGM image of 0 and 255 (.pgm).
#define LIFE_FORMAT_PGM 10

/// NumPy's array of uint8 0 and 1 (.npy).
#define LIFE_FORMAT_NPY 11

/// The grid that the file names, or else the unbounded plane.
#define LIFE_LOAD_FILE_GRID 0

/// The automaton's present grid. The pattern is centred if it would lie partly outside, and gives
/// LIFE_ERROR_BOUNDS if it is too large.
#define LIFE_LOAD_KEEP_GRID 1

/// The file's grid, or else a torus of the file's own size, as an image or a table has one. Each
/// cell keeps its place. A file with neither gives LIFE_ERROR_ARGUMENT.
#define LIFE_LOAD_OWN_SIZE_TORUS 2

/// The same with dead edges.
#define LIFE_LOAD_OWN_SIZE_DEAD 3

/// The usual choice: the grid that the file names, or else the present grid, as with
/// LIFE_LOAD_KEEP_GRID. So a board stays a board unless the file says otherwise.
#define LIFE_LOAD_AUTO 4

/// As it is.
#define LIFE_ORIENTATION_IDENTITY 0

/// A quarter turn.
#define LIFE_ORIENTATION_ROTATE_90 1

/// A half turn.
#define LIFE_ORIENTATION_ROTATE_180 2

/// Three quarters of a turn.
#define LIFE_ORIENTATION_ROTATE_270 3

/// Left and right swapped.
#define LIFE_ORIENTATION_MIRROR_X 4

/// Top and bottom swapped.
#define LIFE_ORIENTATION_MIRROR_Y 5

/// Mirrored in the diagonal through the top-left corner.
#define LIFE_ORIENTATION_TRANSPOSE 6

/// Mirrored in the diagonal through the top-right corner.
#define LIFE_ORIENTATION_ANTI_TRANSPOSE 7

/// The grid repeats beyond joined edges, with any shift or twist. Otherwise all there is dead.
#define LIFE_VIEW_WRAP 1

/// Cells of 5 pixels or more have a gap of one pixel to their right and below.
#define LIFE_VIEW_GAPS 2

/// It was not seen to repeat, or is about to be disturbed.
#define LIFE_KIND_UNSETTLED 0

/// It never changes.
#define LIFE_KIND_STILL_LIFE 1

/// It repeats in place.
#define LIFE_KIND_OSCILLATOR 2

/// It repeats somewhere else.
#define LIFE_KIND_SPACESHIP 3

/// Also find the needle's later generations, under the automaton's rule, until it comes back. It
/// must do so within 4,096 generations, as an oscillator, a spaceship or a gun does.
#define LIFE_FIND_ANY_PHASE 1

/// Do not turn or mirror the needle.
#define LIFE_FIND_SAME_ORIENTATION 2

/// None of the others was proved within the limit.
#define LIFE_PATTERN_UNKNOWN 0

/// It never changes.
#define LIFE_PATTERN_STILL_LIFE 1

/// It repeats in place.
#define LIFE_PATTERN_OSCILLATOR 2

/// It repeats somewhere else.
#define LIFE_PATTERN_SPACESHIP 3

/// It is or becomes something that repeats in place and sends out spaceships for ever.
#define LIFE_PATTERN_GUN 4

/// It is or becomes something that moves and leaves objects behind for ever.
#define LIFE_PATTERN_PUFFER 5

/// It becomes still lifes, oscillators and spaceships that never meet again.
#define LIFE_PATTERN_SETTLES 6

/// No cell is left.
#define LIFE_PATTERN_DIES 7

/// Why the last failed call on this handle failed, as UTF-8 fit for an end user. It is "" until a
/// call fails, and for a null handle.
///
/// The handle owns the text, until its next failure or until it is freed.
const char *life_automaton_error(const struct life_automaton *automaton);

/// The line of that failure in a pattern file, from 1. It is 0 if the failure has no place, and for
/// a null handle.
size_t life_automaton_error_line(const struct life_automaton *automaton);

/// The column of that failure, in characters from 1. It is 0 if the failure has no place, and for a
/// null handle.
size_t life_automaton_error_column(const struct life_automaton *automaton);

/// Makes an empty automaton at generation 0, on the unbounded plane unless the rule names a grid.
///
/// `rule` is a string such as "B36/S23", "HighLife" or "Life:T80,60", or null for Conway's Life. The
/// grid is spelled as in Golly: ":T80,60" is a torus, ":T80+5,60" a shifted one, ":P75,25" has dead
/// edges, ":K80*,60" is a Klein bottle, ":C80,60" a cross-surface and ":S80" a sphere. After T or P,
/// a side of 0 is infinite.
///
/// A null `automaton` gives LIFE_ERROR_NULL. You own the handle: free it with life_automaton_free().
/// Any thread may call this.
life_status life_automaton_new(const char *rule,
                               struct life_automaton **automaton);

/// Makes an empty board of `cols` x `rows` cells. Cell (0, 0) is at its top left. Its memory
/// follows what lives on it, so a side may have up to 2^63 - 1 cells.
///
/// `rule` names no grid, and null stands for Conway's Life. A null `automaton` gives
/// LIFE_ERROR_NULL. You own the handle. Any thread may call this.
life_status life_automaton_new_board(size_t cols,
                                     size_t rows,
                                     life_edges edges,
                                     const char *rule,
                                     struct life_automaton **automaton);

/// Makes a board on which each cell is alive with probability `density`, from 0 to 1. The same
/// size, density and seed give the same cells on every platform. For one beyond the default
/// board limit, make an empty board, raise its limit, and call life_automaton_randomize().
///
/// Null, ownership and threads are as for life_automaton_new_board().
life_status life_automaton_new_random(size_t cols,
                                      size_t rows,
                                      life_edges edges,
                                      const char *rule,
                                      double density,
                                      uint64_t seed,
                                      struct life_automaton **automaton);

/// Makes a board that holds a copy of `cols` x `rows` bytes, row by row. As for life(), 0 is dead
/// and any other byte alive.
///
/// A null `cells` gives LIFE_ERROR_NULL. The rest is as for life_automaton_new_board().
life_status life_automaton_new_cells(const uint8_t *cells,
                                     size_t cols,
                                     size_t rows,
                                     life_edges edges,
                                     const char *rule,
                                     struct life_automaton **automaton);

/// Makes a copy of `source` with its settings, but without its history or its progress function.
///
/// A null pointer gives LIFE_ERROR_NULL. You own the handle. This counts as a use of `source`.
life_status life_automaton_new_copy(const struct life_automaton *source,
                                    struct life_automaton **automaton);

/// The message of this thread's last failed constructor, as UTF-8 fit for an end user. The
/// constructors are the life_automaton_new functions, life_painter_new() and life_search_new(). It is
/// "" until one fails.
///
/// The text stays valid until the next such failure on this thread, or until the thread ends.
const char *life_constructor_error(void);

/// Makes an automaton that holds a built-in pattern, such as "glider", on the unbounded plane. The
/// name may also be one that a census gives, an apgcode such as "xq4_153", or a soup's id such as
/// "soup:C1:shared0".
///
/// An unknown name gives LIFE_ERROR_ARGUMENT, and a null pointer LIFE_ERROR_NULL. You own the
/// handle. Any thread may call this.
life_status life_automaton_new_builtin(const char *name, struct life_automaton **automaton);

/// Frees an automaton, which no thread may be using. Null is allowed. A census or text that came
/// from it stays valid.
void life_automaton_free(struct life_automaton *automaton);

/// Lists the built-in patterns' names, each followed by a line feed.
///
/// A null `names` gives LIFE_ERROR_NULL. You own the text: free it with life_text_free(). Any
/// thread may call this.
life_status life_builtin_names(char **names);

/// Replaces the cells, rule and generation with those of a pattern file in any format, gzipped or
/// not. The history starts afresh; its budget, the memory and board limits, the threads and the
/// progress function stay. A load that fails changes nothing.
life_status life_automaton_load(struct life_automaton *automaton,
                                const char *path,
                                life_load grid);

/// Like life_automaton_load(), for a file of `size` bytes in memory.
///
/// The bytes are not kept. `bytes` may be null if `size` is 0.
life_status life_automaton_load_bytes(struct life_automaton *automaton,
                                      const void *bytes,
                                      size_t size,
                                      life_load grid);

/// Answers a question that a file may leave open, for all later loads. An empty value takes the
/// answer back. A load of a file with several readings fails, and its message names the options.
///
/// - "input-format": a format's name, such as "matrix" or "coordinates".
/// - "alive": the live mark of a table, such as "#". In an image, a colour such as "#ff0000", a
///   sample's value, "dark" or "light".
/// - "origin": where the file's coordinates lie on a board. "middle", "top-left", or the cell that
///   is the top left, such as "1,1".
/// - "size-line": whether the numbers above a table or a list are its size. "yes" or "no".
/// - "row-first": whether each pair in a list is a row and a column, and not x and y. "yes" or "no".
/// - "from-golly": "yes" if a bounded grid under a B0 rule has Golly's states without saying so.
life_status life_automaton_set_read_option(struct life_automaton *automaton,
                                           const char *name,
                                           const char *value);

/// Lists what the last successful load skipped or assumed, such as a missing '!', each followed by a line
/// feed.
///
/// You own the text: free it with life_text_free().
life_status life_automaton_warnings(const struct life_automaton *automaton,
                                    char **warnings);

/// Saves the present state, gzipped if the path ends in ".gz". The file is replaced atomically:
/// after a failure the old one is whole.
life_status life_automaton_save(const struct life_automaton *automaton,
                                const char *path,
                                life_format format);

/// Saves the present state in memory. A zero byte follows it, which `size` does not count. Every
/// format is text but PBM, PGM and .npy.
///
/// `size` may be null. You own the text: free it with life_text_free().
life_status life_automaton_save_bytes(const struct life_automaton *automaton,
                                      life_format format,
                                      char **bytes,
                                      size_t *size);

/// Saves a state that was too large for the format of `path` beside it, as macrocell or PBM, and
/// gives the new path. For "gun.rle" that is "gun.mc", or "gun-2.mc": no file is ever replaced.
///
/// You own the text: free it with life_text_free().
life_status life_automaton_save_beside(const struct life_automaton *automaton,
                                       const char *path,
                                       char **saved_path);

/// Lists how a file in `format` would be misread, by Golly or without an option, each followed by
/// a line feed. LIFE_FORMAT_AUTO stands for RLE.
///
/// You own the text: free it with life_text_free().
life_status life_automaton_warnings_for(const struct life_automaton *automaton,
                                        life_format format,
                                        char **warnings);

/// Lists what saving in `format` would lose: some of "name", "author", "comments", "rule", "grid",
/// "position" and "generation", each followed by a line feed. LIFE_FORMAT_AUTO stands for RLE.
///
/// You own the text: free it with life_text_free().
life_status life_automaton_dropped_by(const struct life_automaton *automaton,
                                      life_format format,
                                      char **parts);

/// Says that the file just loaded held Golly's states under a rule with B0 on a bounded grid, though
/// it did not show that: the cells that differ from the background, where this library keeps true
/// states. RLE and macrocell are converted as they are loaded and saved, so this is seldom needed. It
/// never flips cells that are known to be true states.
///
/// `flipped`, which may be null, tells whether the two ways differ for this rule, grid and generation.
/// If so, the history starts afresh as after a load.
life_status life_automaton_convert_b0(struct life_automaton *automaton,
                                      bool *flipped);

/// Gives the grid, which only a load can change. If its edges are LIFE_EDGES_OTHER,
/// life_automaton_grid_suffix() tells how they are joined.
life_status life_automaton_grid(const struct life_automaton *automaton, struct life_grid *grid);

/// Gives the grid as it is spelled after a rule, such as ":T80,60" or ":K80*,60". For the unbounded
/// plane the text is empty. The rule followed by this text makes life_automaton_new() give the same
/// grid.
///
/// You own the text: free it with life_text_free().
life_status life_automaton_grid_suffix(const struct life_automaton *automaton, char **suffix);

/// Gives the rule in the form "B3/S23".
///
/// You own the text: free it with life_text_free().
life_status life_automaton_rule(const struct life_automaton *automaton, char **rule);

/// Changes the rule from now on, as one undo step. It names no grid.
///
/// A null `rule` stands for Conway's Life.
life_status life_automaton_set_rule(struct life_automaton *automaton, const char *rule);

/// Sets the memory that the history may take: 64 MB at first, and 0 turns it off. To stay within
/// it, the history first keeps fewer copies of the cells, which makes going back slower, and then
/// forgets its oldest part. It needs room for at least one copy.
life_status life_automaton_set_history_budget(struct life_automaton *automaton, size_t bytes);

/// Limits the memory of the unbounded plane, history included, and of a census of it. It does not
/// apply to a board: see life_automaton_set_board_limit().
life_status life_automaton_set_memory_limit(struct life_automaton *automaton, size_t bytes);

/// Limits the memory of a board's cells, without its history, and of an image that is loaded. At
/// first it is 2 GiB, or 512 MiB on a 32-bit target. SIZE_MAX lifts the limit. A higher one holds at
/// once, and a lower one from the next load on, even with LIFE_LOAD_KEEP_GRID.
///
/// A board of any size fits while little lives on it. A random fill and a rule with B0 need a bit for
/// every cell, and beyond the limit give LIFE_ERROR_MEMORY_LIMIT before any memory is taken.
life_status life_automaton_set_board_limit(struct life_automaton *automaton,
                                           size_t bytes);

/// Steps a large pattern on up to `threads` threads, which the handle owns: 1 at first, and 0 means one for
/// each core. The cells come out the same. The plane always uses the calling thread.
///
/// It gives LIFE_ERROR_THREADS if a stated number cannot be started, or the library was built without
/// threads. With 0 they start when there is work for them, and are done without if they cannot.
life_status life_automaton_set_threads(struct life_automaton *automaton,
                                       size_t threads);

/// Counts the live cells exactly. Past 2^64 - 1 of them it gives LIFE_ERROR_OVERFLOW.
life_status life_automaton_population(const struct life_automaton *automaton, uint64_t *population);

/// Gives the smallest rectangle around the live cells. With none alive, all its fields are 0.
life_status life_automaton_bounding_box(const struct life_automaton *automaton,
                                        struct life_rect *bounds);

/// Tells whether a cell is alive. Outside a board none is, on a torus too.
life_status life_automaton_get(const struct life_automaton *automaton,
                               int64_t x,
                               int64_t y,
                               bool *alive);

/// Copies up to `capacity` live cells into your array, in no particular order, and sets `count` to
/// the number copied. The population is the capacity that holds them all.
///
/// `cells` may be null if `capacity` is 0.
life_status life_automaton_live_cells(const struct life_automaton *automaton,
                                      struct life_point *cells,
                                      size_t capacity,
                                      size_t *count);

/// Draws `cols` x `rows` pixels into your array, a byte each, row by row.
///
/// A pixel is a square of 2^zoom cells a side, and is 255 if any of them is alive, else 0. Pixels
/// lie on multiples of their size, and the top-left one holds cell (x, y). A zoom over 63 counts as
/// 63. `pixels` may be null if there are none.
life_status life_automaton_read_window(const struct life_automaton *automaton,
                                       int64_t x,
                                       int64_t y,
                                       size_t cols,
                                       size_t rows,
                                       uint32_t zoom,
                                       uint8_t *pixels);

/// Like life_automaton_read_window(), for rows that start `stride` bytes apart. A stride under `cols`
/// gives LIFE_ERROR_SIZE. The bytes between the rows stay as they are, but count as part of the output.
life_status life_automaton_read_window_strided(const struct life_automaton *automaton,
                                               int64_t x,
                                               int64_t y,
                                               size_t cols,
                                               size_t rows,
                                               uint32_t zoom,
                                               uint8_t *pixels,
                                               size_t stride);

/// Replaces the `cols` x `rows` cells whose top left is (x, y), dead ones included, with your bytes.
/// 0 is dead and any other byte alive, and rows start `stride` bytes apart. This is one undo step,
/// which takes about a bit for each cell.
///
/// It is the inverse of life_automaton_read_window_strided() at a zoom of 0. So the rectangle does not
/// wrap, and a live cell outside a board gives LIFE_ERROR_BOUNDS. A stride under `cols` gives
/// LIFE_ERROR_SIZE. The bytes between the rows mean nothing, but count as part of the input. `cells`
/// may be null if there are none.
life_status life_automaton_write_window(struct life_automaton *automaton,
                                        int64_t x,
                                        int64_t y,
                                        size_t cols,
                                        size_t rows,
                                        const uint8_t *cells,
                                        size_t stride);

/// Draws the board, or the live part of the plane, as lines of 'O' for alive and '.' for dead. A
/// board of more than 2^30 cells is drawn as the plane is.
///
/// You own the text: free it with life_text_free().
life_status life_automaton_text(const struct life_automaton *automaton, char **text);

/// Makes a cell alive or dead, as one undo step. A cell outside a board gives LIFE_ERROR_BOUNDS, on
/// a torus too.
life_status life_automaton_set(struct life_automaton *automaton, int64_t x, int64_t y, bool alive);

/// Flips a cell, as life_automaton_set() would, and tells whether it is now alive.
///
/// `alive` may be null.
life_status life_automaton_toggle(struct life_automaton *automaton,
                                  int64_t x,
                                  int64_t y,
                                  bool *alive);

/// Sets all of `count` cells or none, as one undo step. The array is copied.
///
/// `cells` may be null if `count` is 0.
life_status life_automaton_set_cells(struct life_automaton *automaton,
                                     const struct life_point *cells,
                                     size_t count,
                                     bool alive);

/// Kills every cell, as one undo step. The generation stays.
life_status life_automaton_clear(struct life_automaton *automaton);

/// Refills a board as life_automaton_new_random() fills it, as one undo step. On the plane it gives
/// LIFE_ERROR_ARGUMENT: use life_automaton_paste_random().
life_status life_automaton_randomize(struct life_automaton *automaton,
                                     double density,
                                     uint64_t seed);

/// Adds the live cells of `source`, turned, with the top left of their bounding box at (x, y), as
/// one undo step.
///
/// They wrap around a torus, and follow any twist or shift. If they would cross a dead edge, or are
/// wider or taller than the board, it gives LIFE_ERROR_BOUNDS. If their box would overlap itself
/// around a corner of a sphere or a cross-surface, it gives LIFE_ERROR_ARGUMENT.
///
/// `source` is only read, and may be `automaton` itself. No other thread may be using it.
life_status life_automaton_paste(struct life_automaton *automaton,
                                 const struct life_automaton *source,
                                 int64_t x,
                                 int64_t y,
                                 life_orientation orientation);

/// Like life_automaton_paste(), for a pattern file of `size` bytes in memory, such as "bo$2bo$3o!".
///
/// The bytes are not kept. `bytes` may be null if `size` is 0.
life_status life_automaton_paste_bytes(struct life_automaton *automaton,
                                       const void *bytes,
                                       size_t size,
                                       int64_t x,
                                       int64_t y,
                                       life_orientation orientation);

/// Like life_automaton_paste(), for a rectangle of random cells with its top left at (x, y). They
/// are those that life_automaton_new_random() gives a board of that size.
///
/// An area of over 2^30 cells gives LIFE_ERROR_ARGUMENT.
life_status life_automaton_paste_random(struct life_automaton *automaton,
                                        int64_t x,
                                        int64_t y,
                                        uint64_t cols,
                                        uint64_t rows,
                                        double density,
                                        uint64_t seed);

/// Gives whether the two have the same grid, rule, generation and cells.
///
/// `other` is only read, and may be `automaton` itself. No other thread may be using it.
life_status life_automaton_equals(const struct life_automaton *automaton,
                                  const struct life_automaton *other,
                                  bool *equal);

/// Sets the function that long calls report to: those that advance, undo, redo, rewind, look for a
/// cycle, take a census, identify or find.
///
/// A null `progress` removes it. `context` is only passed on: it stays yours, and may be null.
life_status life_automaton_set_progress(struct life_automaton *automaton,
                                        life_progress progress,
                                        void *context);

/// Gives the generation. Edits leave it alone.
life_status life_automaton_generation(const struct life_automaton *automaton, uint64_t *generation);

/// Advances one generation, as life_automaton_advance() does.
life_status life_automaton_step(struct life_automaton *automaton);

/// Advances `generations` generations, as one undo step.
///
/// After LIFE_ERROR_CANCELLED, LIFE_ERROR_MEMORY_LIMIT or LIFE_ERROR_MEMORY the automaton is at the
/// last generation reached. When memory runs short, the history is discarded before the call fails.
life_status life_automaton_advance(struct life_automaton *automaton, uint64_t generations);

/// Makes the advances and edits from now until life_automaton_end_group() one undo step, such as all
/// the frames of a run or all the cells of a stroke.
///
/// Groups nest, and only the outermost counts. An undo, redo or rewind inside a group ends the step
/// so far, and what follows it is another. A load ends all groups.
life_status life_automaton_begin_group(struct life_automaton *automaton);

/// Ends the group that began last. If there is none, it does nothing.
life_status life_automaton_end_group(struct life_automaton *automaton);

/// Takes back the last advance, edit or group. If the history does not reach its start, the call
/// succeeds and `undone` is false.
///
/// `undone` may be null.
life_status life_automaton_undo(struct life_automaton *automaton, bool *undone);

/// Repeats one action that was undone or rewound. A new advance or edit discards those. If there
/// is none, the call succeeds and `redone` is false.
///
/// `redone` may be null.
life_status life_automaton_redo(struct life_automaton *automaton, bool *redone);

/// Goes to a generation in the history, as it was after the edits made in it. It may lie inside an
/// advance, or ahead among what can be redone. Any other gives LIFE_ERROR_HISTORY.
life_status life_automaton_rewind_to(struct life_automaton *automaton, uint64_t generation);

/// Gives the first generation that life_automaton_rewind_to() can reach.
life_status life_automaton_earliest_generation(const struct life_automaton *automaton,
                                               uint64_t *generation);

/// Advances until the whole pattern dies, stands still or repeats, but at most `limit` generations.
/// It may have moved in any direction in which the grid has no end. The answer is exact, and this is
/// one undo step.
///
/// The automaton is left at the first repeat, start + period. If there is none within the limit,
/// the call succeeds with a period of 0 and leaves it at the limit. A search that is cancelled or
/// fails leaves it at the furthest generation reached.
life_status life_automaton_run_until_stable(struct life_automaton *automaton,
                                            uint64_t limit,
                                            struct life_cycle *cycle);

/// Gives the answer of life_automaton_run_until_stable(), but leaves the automaton where it is.
life_status life_automaton_find_cycle(struct life_automaton *automaton,
                                      uint64_t limit,
                                      struct life_cycle *cycle);

/// Makes a painter of two colours, with a pixel for each cell from (0, 0) on, and no ages or trails.
///
/// You own the handle: free it with life_painter_free(). Any thread may call this.
life_status life_painter_new(uint32_t dead,
                             uint32_t alive,
                             struct life_painter **painter);

/// Paints the painter's view into `width` x `height` pixels of `bits` bits, which is 8 or 32. Rows
/// start `pitch` bytes apart. The bytes between them stay as they are, but count as part of the output.
///
/// A pitch that is shorter than a row gives LIFE_ERROR_SIZE. Other `bits`, pixels of 32 bits whose
/// address or pitch is no multiple of 4, or a view of over 2^28 squares give LIFE_ERROR_ARGUMENT.
/// `pixels` may be null if there are none.
life_status life_automaton_paint(const struct life_automaton *automaton,
                                 struct life_painter *painter,
                                 void *pixels,
                                 size_t width,
                                 size_t height,
                                 size_t pitch,
                                 uint32_t bits);

/// Puts cell (x, y) at the top left, and makes each square `cell_size` pixels wide.
///
/// With a `zoom` of 0 a square is a cell. Otherwise it stands for 2^zoom x 2^zoom cells, as in
/// life_automaton_read_window(), and is shaded by their density. A `cell_size` of 0 or an unknown flag
/// gives LIFE_ERROR_ARGUMENT.
life_status life_painter_set_view(struct life_painter *painter,
                                  int64_t x,
                                  int64_t y,
                                  uint32_t cell_size,
                                  uint32_t zoom,
                                  life_view_flags flags);

/// Colours live cells by age: they are born in `newborn`, and turn to the live colour in
/// `generations`. 0 turns that off.
///
/// A painter knows only the generations that it paints. It takes a cell that is alive in two frames
/// to have lived all the time between, and forgets all when the generation goes back.
life_status life_painter_set_age(struct life_painter *painter,
                                 uint64_t generations,
                                 uint32_t newborn);

/// Makes cells that die leave a trail, which fades from `colour` to the dead colour in `generations`.
/// 0 turns that off, and with UINT64_MAX it never fades.
life_status life_painter_set_trail(struct life_painter *painter,
                                   uint64_t generations,
                                   uint32_t colour);

/// Replaces the blended colours with LIFE_PAINTER_COLOURS of your own, such as a rainbow or the
/// indices of a palette. Call it after life_painter_set_age() and life_painter_set_trail().
///
/// Colour 0 is dead. 1 to 15 are alive, from the newborn to the oldest, or zoomed out from the
/// sparsest to the densest. 16 to 31 are a trail, from the latest to the faintest.
life_status life_painter_set_colours(struct life_painter *painter, const uint32_t *colours);

/// Forgets all ages and trails, as is right after a load or before painting another automaton.
life_status life_painter_forget(struct life_painter *painter);

/// Frees a painter. Null is allowed.
void life_painter_free(struct life_painter *painter);

/// Splits the pattern into objects, and runs each to tell what it is. Every live cell is in one.
///
/// You own the census: free it with life_census_free().
life_status life_automaton_census(const struct life_automaton *automaton,
                                  struct life_census **census);

/// The number of objects, or 0 for a null census. Any thread may ask.
size_t life_census_count(const struct life_census *census);

/// Whether a limit ended the work early. If so, what is unsettled may yet repeat, objects may be
/// parts of a larger one, or an apgcode may be missing. False for a null census. Any thread may ask.
bool life_census_is_cut_short(const struct life_census *census);

/// An object, counted from 0. It is null past the last one, and for a null census.
///
/// The census owns it. Any thread may ask.
const struct life_object *life_census_object(const struct life_census *census, size_t index);

/// Groups the objects by apgcode, commonest first and unsettled last. Returns one object of a
/// group, counted from 0, and sets `count` to the group's size. It is null past the last group, and
/// for a null census.
///
/// `count` may be null. The census owns the object. Any thread may ask.
const struct life_object *life_census_tally(const struct life_census *census,
                                            size_t index,
                                            uint64_t *count);

/// Frees a census and its objects, which no thread may be using. Null is allowed.
void life_census_free(struct life_census *census);

/// Lists where the cells of `needle` occur with their dead border: its live cells are alive, and
/// every other cell that touches one of them is dead. They may lie across a torus's seams.
///
/// The list is in reading order of the boxes' top left. A needle that is empty, has over 65,536 live
/// cells, or has no phases when they are asked for gives LIFE_ERROR_ARGUMENT. Over 2^30 live cells
/// to search give LIFE_ERROR_LIMIT.
///
/// `needle` is only read, and may be `automaton` itself. No other thread may be using it. You own
/// the list: free it with life_occurrences_free().
life_status life_automaton_find(const struct life_automaton *automaton,
                                const struct life_automaton *needle,
                                life_find_flags flags,
                                struct life_occurrences **occurrences);

/// The number of occurrences, or 0 for a null list. Any thread may ask.
size_t life_occurrences_count(const struct life_occurrences *occurrences);

/// An occurrence, counted from 0. It is null past the last one, and for a null list.
///
/// The list owns it. Any thread may ask.
const struct life_occurrence *life_occurrences_get(const struct life_occurrences *occurrences,
                                                   size_t index);

/// Frees a list and its occurrences, which no thread may be using. Null is allowed.
void life_occurrences_free(struct life_occurrences *occurrences);

/// Finds out what the pattern is, by following a copy for at most `limit` generations. What cannot
/// be proved by then is LIFE_PATTERN_UNKNOWN. The automaton and its history stay as they are.
///
/// You own the result: free it with life_identification_free().
life_status life_automaton_identify(const struct life_automaton *automaton,
                                    uint64_t limit,
                                    struct life_identification **identification);

/// Frees an identification with its texts and censuses, which no thread may be using. Null is
/// allowed.
void life_identification_free(struct life_identification *identification);

/// Makes a search that has run no soups. Soup n is made from the SHA-256 of `seed` followed by n in
/// decimal.
///
/// `symmetry` is one of Catagolue's, such as "D4_+2", or null for "C1". `rule` names no grid, and
/// null stands for Conway's Life. You own the handle: free it with life_search_free().
/// Any thread may call this.
life_status life_search_new(const char *seed,
                            const char *symmetry,
                            const char *rule,
                            struct life_search **search);

/// Sets how many threads run the soups, or 0 for one a core. It is 1 at first, and never changes
/// the totals.
life_status life_search_set_threads(struct life_search *search, size_t threads);

/// Runs `count` soups from number `first`, and adds them to the totals. A soup that is in them
/// already gives LIFE_ERROR_ARGUMENT.
///
/// `progress` may be null, and its `done` counts soups. If it stops the call, the status is
/// LIFE_ERROR_CANCELLED, and the first `done` soups are added.
life_status life_search_run(struct life_search *search,
                            uint64_t first,
                            uint64_t count,
                            life_progress progress,
                            void *context);

/// Adds the totals of `other`, with exactly the result of one search of both. Another seed, symmetry
/// or rule, or a soup that is in both, gives LIFE_ERROR_ARGUMENT.
life_status life_search_merge(struct life_search *search,
                              const struct life_search *other);

/// Gives how many soups the totals cover.
life_status life_search_soups(const struct life_search *search, uint64_t *soups);

/// A range of the soups that the totals cover, counted from 0 in rising order. No two touch.
const struct life_soup_range *life_search_range(const struct life_search *search, size_t index);

/// One kind of object that the soups made, counted from 0, commonest first.
const struct life_object_total *life_search_object(const struct life_search *search, size_t index);

/// One of the 10 soups that took longest to settle, counted from 0, longest first.
const struct life_long_lived *life_search_longest_lived(const struct life_search *search,
                                                        size_t index);

/// The soups that were shown to grow for ever. Up to 100 are listed.
const struct life_finds *life_search_growing(const struct life_search *search);

/// The soups that reached a limit with no verdict. Up to 100 are listed.
const struct life_finds *life_search_unsettled(const struct life_search *search);

/// Gives the id of a soup, such as "soup:C1:shared0". Free it with life_text_free().
life_status life_search_soup_id(const struct life_search *search, uint64_t soup, char **id);

/// Why the last failed call on this search failed, as for life_automaton_error().
const char *life_search_error(const struct life_search *search);

/// Frees a search and its totals. Null is allowed.
void life_search_free(struct life_search *search);

/// Frees a text that this library gave you through a char ** output. Do not use free() for it.
///
/// Null is allowed. Any thread may free a text.
void life_text_free(char *text);

#ifdef __cplusplus
}
#endif

#endif
