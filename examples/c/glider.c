/* A glider on a torus, in the terminal: glider [GENERATIONS]. From the top of the repository:
 *
 *     make
 *     cc -Iinclude examples/c/glider.c target/c/liblife.a -lm -o target/glider
 *     target/glider
 */
#define _POSIX_C_SOURCE 199309L

#include <life.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COLS = 32, ROWS = 16 };

int main(int argc, char **argv) {
    /* By default, until it is back where it started. */
    int generations = argc > 1 ? atoi(argv[1]) : 4 * COLS;
    const struct timespec pause = {0, 60 * 1000 * 1000};

    uint8_t cells[COLS * ROWS] = {0};
    const int glider[5][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    for (int i = 0; i < 5; i++) cells[glider[i][1] * COLS + glider[i][0]] = 255;

    printf("\033[2J");
    for (int generation = 0; generation <= generations; generation++) {
        printf("\033[Hgeneration %d, on %s\n", generation, life_backend_name());
        for (int y = 0; y < ROWS; y++) {
            for (int x = 0; x < COLS; x++) fputs(cells[y * COLS + x] ? "██" : " .", stdout);
            putchar('\n');
        }
        nanosleep(&pause, NULL);
        life(cells, COLS, ROWS);
    }
    return 0;
}
