/* life() once more, as a textbook would write it. It shares nothing with the library, so it serves
 * as a second opinion in the tests. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void life(uint8_t array[], unsigned int cols, unsigned int rows);

void life(uint8_t array[], unsigned int cols, unsigned int rows) {
    size_t size = (size_t)cols * rows;
    if (array == NULL || size == 0) return;

    uint8_t *old = malloc(size);
    if (old == NULL) abort();
    memcpy(old, array, size);

    for (size_t y = 0; y < rows; y++) {
        const size_t ys[3] = {(y == 0 ? rows : y) - 1, y, y + 1 == rows ? 0 : y + 1};
        for (size_t x = 0; x < cols; x++) {
            const size_t xs[3] = {(x == 0 ? cols : x) - 1, x, x + 1 == cols ? 0 : x + 1};
            int alive = old[y * cols + x] != 0;
            int neighbours = -alive;
            for (int j = 0; j < 3; j++)
                for (int i = 0; i < 3; i++) neighbours += old[ys[j] * cols + xs[i]] != 0;
            array[y * cols + x] = neighbours == 3 || (alive && neighbours == 2) ? 255 : 0;
        }
    }
    free(old);
}
