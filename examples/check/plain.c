/* A plain and correct life(), to try check.c on. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void life(uint8_t array[], unsigned int cols, unsigned int rows) {
    size_t cells = (size_t)cols * rows;
    uint8_t *old = malloc(cells);
    if (!old) abort();
    memcpy(old, array, cells);

    for (unsigned y = 0; y < rows; y++) {
        size_t ys[3] = {(y + rows - 1) % rows, y, (y + 1) % rows};
        for (unsigned x = 0; x < cols; x++) {
            size_t xs[3] = {(x + cols - 1) % cols, x, (x + 1) % cols};
            int neighbours = 0;
            for (int i = 0; i < 9; i++) neighbours += i != 4 && old[ys[i / 3] * cols + xs[i % 3]];
            size_t here = ys[1] * cols + x;
            array[here] = neighbours == 3 || (neighbours == 2 && old[here]) ? 255 : 0;
        }
    }
    free(old);
}
