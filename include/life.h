/* torus-life: Conway's Game of Life. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Generated from src/ffi. To refresh it: LIFE_UPDATE_HEADER=1 cargo test --test header */

#ifndef LIFE_H
#define LIFE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIFE_VERSION_MAJOR 0
#define LIFE_VERSION_MINOR 1
#define LIFE_VERSION_PATCH 0
#define LIFE_VERSION "0.1.0"

/**
 * `LIFE_OK`, or one of the `LIFE_ERROR_` values. Later releases may add more.
 */
typedef int32_t life_status;

/**
 * What lies beyond the edges of a bounded grid: one of the `LIFE_EDGES_` values.
 */
typedef int32_t life_edges;

/**
 * Success.
 */
#define LIFE_OK 0

/**
 * A pointer that must not be null was.
 */
#define LIFE_ERROR_NULL 1

/**
 * An argument is out of its range.
 */
#define LIFE_ERROR_ARGUMENT 2

/**
 * A size is impossible, or the sizes given do not agree.
 */
#define LIFE_ERROR_SIZE 3

/**
 * The system refused to give memory.
 */
#define LIFE_ERROR_MEMORY 4

/**
 * The rule, or the grid that it names, is not supported.
 */
#define LIFE_ERROR_RULE 5

/**
 * The opposite edge: the grid wraps both ways.
 */
#define LIFE_EDGES_TORUS 0

/**
 * Cells that are always dead.
 */
#define LIFE_EDGES_DEAD 1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Advances a torus by one generation of Conway's Life, in place.
 *
 * Cell (x, y) is `array[y * cols + x]`, and the edges wrap both ways. 0 is dead and any other
 * value alive; afterwards every byte is 0 or 255. Any size from 1 x 1 and any alignment will do.
 *
 * It cannot fail, never allocates and keeps no pointer. A null `array`, a zero dimension or more
 * than `PTRDIFF_MAX` cells make it do nothing. Threads may step separate arrays at once.
 *
 */
void life(uint8_t array[], unsigned int cols, unsigned int rows);

/**
 * Advances a torus as `generations` calls of `life` would, but faster, on the calling thread.
 *
 * A null `array` gives `LIFE_ERROR_NULL`, and more than `PTRDIFF_MAX` cells `LIFE_ERROR_SIZE`.
 * Otherwise zero generations or a zero dimension succeed and change nothing. While it runs it may
 * allocate a copy of the cells as bits, and so give `LIFE_ERROR_MEMORY`. On any error the array is
 * unchanged. Threads may step separate arrays at once. The freestanding library lacks it.
 */
life_status life_steps(uint8_t *array, uint32_t cols, uint32_t rows, uint64_t generations);

/**
 * A short description of any status. The string is static. Any thread may ask.
 */
const char *life_status_message(life_status status);

/**
 * Like `life`, for rows that start `stride` bytes apart, under any rule and edges.
 *
 * Cell (x, y) is `array[y * stride + x]`. The bytes between and after the rows are neither read
 * nor written. `rule` is a string such as "B36/S23" or "HighLife", or null for Conway's Life.
 *
 * It never allocates and keeps no pointer. A zero dimension succeeds and changes nothing. A null
 * `array` gives `LIFE_ERROR_NULL`; a stride under `cols`, or rows that span more than
 * `PTRDIFF_MAX` bytes, `LIFE_ERROR_SIZE`; a bad rule `LIFE_ERROR_RULE`; and bad edges
 * `LIFE_ERROR_ARGUMENT`. On any error the array is unchanged. Threads may step separate cells at
 * once.
 */
life_status life_step_strided(uint8_t *array,
                              uint32_t cols,
                              uint32_t rows,
                              size_t stride,
                              const char *rule,
                              life_edges edges);

/**
 * The instruction set in use: "avx512", "avx2", "sse2", "neon", "simd128" or "portable".
 *
 * The string is static. Any thread may ask.
 */
const char *life_backend_name(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LIFE_H */
