/* The baseline for life(): plain C, with no intrinsics, in loops that the compiler vectorises. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void plain_life(uint8_t array[], unsigned int cols, unsigned int rows);

/* Copies a row as 0 and 1. */
static void read_row(uint8_t *restrict to, const uint8_t *restrict from, size_t cols) {
    for (size_t x = 0; x < cols; x++) to[x] = from[x] != 0;
}

/* Inlined, this would show Clang that the three sums overlap, and it would carry them from one cell
 * to the next instead of vectorising. */
__attribute__((noinline)) static void apply_rule(uint8_t *restrict next, const uint8_t *own,
                                                 const uint8_t *west, const uint8_t *middle,
                                                 const uint8_t *east, size_t cols) {
    for (size_t x = 0; x < cols; x++) {
        uint8_t neighbours = (uint8_t)(west[x] + middle[x] + east[x] - own[x]);
        next[x] = (uint8_t)(neighbours | own[x]) == 3 ? 255 : 0;
    }
}

/* `sums` has room for each column's sum, with one more at either end. */
static void step_row(uint8_t *next, const uint8_t *above, const uint8_t *own, const uint8_t *below,
                     uint8_t *restrict sums, size_t cols) {
    for (size_t x = 0; x < cols; x++) sums[x + 1] = (uint8_t)(above[x] + own[x] + below[x]);
    sums[0] = sums[cols];
    sums[cols + 1] = sums[1];
    apply_rule(next, own, sums, sums + 1, sums + 2, cols);
}

void plain_life(uint8_t array[], unsigned int cols, unsigned int rows) {
    size_t width = cols;
    uint8_t *first = malloc(5 * width + 2);
    if (first == NULL) abort();
    uint8_t *above = first + width, *own = above + width, *below = own + width;
    uint8_t *sums = below + width;

    read_row(first, array, width);
    read_row(above, array + (rows - 1) * width, width);
    memcpy(own, first, width);
    for (size_t y = 0; y < rows; y++) {
        read_row(below, y + 1 < rows ? array + (y + 1) * width : first, width);
        step_row(array + y * width, above, own, below, sums, width);
        uint8_t *spare = above;
        above = own;
        own = below;
        below = spare;
    }
    free(first);
}
