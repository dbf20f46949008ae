/* A glider on a torus: glider [GENERATIONS]. `make demo` builds and runs it, and so does this:
 *
 *     make
 *     cc -Iinclude examples/c/glider.c target/c/liblife.a -lm -o target/glider
 *     target/glider
 *
 * On a terminal it is animated. Into a file or a pipe, it prints the first and the last generation.
 */
#define _POSIX_C_SOURCE 199309L

#include <life.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { COLS = 24, ROWS = 12 };

static void draw(const uint8_t cells[], int generation) {
    printf("generation %d, on %s\n", generation, life_backend_name());
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLS; x++) fputs(cells[y * COLS + x] ? "[]" : " .", stdout);
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    /* By default, long enough to leave at the bottom and come back in at the top. */
    const int last = argc > 1 ? atoi(argv[1]) : 5 * ROWS;
    const bool is_animated = isatty(STDOUT_FILENO);
    const struct timespec frame_time = {0, 60 * 1000 * 1000};

    uint8_t cells[COLS * ROWS] = {0};
    const int glider[5][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    for (int i = 0; i < 5; i++) cells[glider[i][1] * COLS + glider[i][0]] = 255;

    draw(cells, 0);
    for (int generation = 1; generation <= last; generation++) {
        life(cells, COLS, ROWS);
        if (is_animated) {
            nanosleep(&frame_time, NULL);
            printf("\033[%dA", ROWS + 1); /* Moves the cursor up, to draw over the last frame. */
        }
        if (is_animated || generation == last) draw(cells, generation);
    }
    return 0;
}
