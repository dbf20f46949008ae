/* Draws a glider's first 33 generations on a torus of COLS x ROWS, with whichever life() is linked.
 * It declares the function itself, as a program without our header would. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void life(uint8_t array[], unsigned int cols, unsigned int rows);

static void set_pixel(uint8_t array[], unsigned cols, unsigned x, unsigned y, uint8_t grey) {
    array[y * cols + x] = grey;
}

/* Any grey but black and white shows as '?'. A blank line ends the frame. */
static void draw_image_grey(const uint8_t array[], unsigned cols, unsigned rows) {
    for (unsigned y = 0; y < rows; y++) {
        for (unsigned x = 0; x < cols; x++) {
            uint8_t grey = array[y * cols + x];
            putchar(grey == 0 ? '.' : grey == 255 ? 'O' : '?');
        }
        putchar('\n');
    }
    putchar('\n');
}

int main(int argc, char **argv) {
    static const unsigned glider[5][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    if (argc != 3) return 2;
    unsigned cols = (unsigned)atoi(argv[1]), rows = (unsigned)atoi(argv[2]);
    uint8_t *array = calloc(rows, cols);
    if (array == NULL || cols < 3 || rows < 3) return 1;

    for (int i = 0; i < 5; i++) set_pixel(array, cols, glider[i][0], glider[i][1], 255);
    for (int generation = 0; generation < 32; generation++) {
        draw_image_grey(array, cols, rows);
        life(array, cols, rows);
    }
    draw_image_grey(array, cols, rows);
    free(array);
    return 0;
}
