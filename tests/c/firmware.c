/* The freestanding library, whose buffers are far smaller than a host's: its cells at
 * every width around them, and the most stack that it takes. */
#include <life.h>

#include "qemu.h"

enum { MAX_CELLS = 16384, WATCHED_BYTES = 8192, PAINT = 0xa5, STACK_LIMIT = 2048 };

static uint8_t old[MAX_CELLS], cells[MAX_CELLS];
static unsigned most_stack;

/* HighLife with dead edges, or else Life on a torus. */
static uint8_t expected(int x, int y, int cols, int rows, int highlife) {
    int alive = old[y * cols + x] != 0, neighbours = -alive;
    for (int j = y - 1; j <= y + 1; j++)
        for (int i = x - 1; i <= x + 1; i++)
            if (!highlife || (i >= 0 && i < cols && j >= 0 && j < rows))
                neighbours += old[(j + rows) % rows * cols + (i + cols) % cols] != 0;
    return neighbours == 3 || (alive ? neighbours == 2 : highlife && neighbours == 6) ? 255 : 0;
}

/* Paints the unused stack first, and afterwards looks how far down the paint was scratched. */
__attribute__((noinline)) static void step(int cols, int rows, int highlife) {
    volatile uint8_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (int i = 1; i <= WATCHED_BYTES; i++) top[-i] = PAINT;
    if (highlife) life_step_strided(cells, cols, rows, cols, "HighLife", LIFE_EDGES_DEAD);
    else life(cells, cols, rows);
    unsigned depth = WATCHED_BYTES;
    while (depth > most_stack && *(top - depth) == PAINT) depth--;
    most_stack = depth;
}

static int is_right(int cols, int rows, int highlife) {
    static uint32_t state = 1;
    for (int i = 0; i < cols * rows; i++) {
        state = state * 1664525u + 1013904223u;
        old[i] = cells[i] = state >> 31 ? (uint8_t)(state >> 20) : 0;
    }
    step(cols, rows, highlife);
    for (int i = 0; i < cols * rows; i++)
        if (cells[i] != expected(i % cols, i / cols, cols, rows, highlife)) return 0;
    return 1;
}

static void put_number(unsigned number) {
    if (number > 9) put_number(number / 10);
    put((char)('0' + number % 10));
}

int main(void) {
    for (int cols = 1; cols <= 520; cols++)
        for (int rows = 1 + cols % 4; rows <= (cols < 8 ? 200 : 18); rows += 4)
            if (!is_right(cols, rows, 0) || !is_right(cols, rows, 1)) return 1;
    put_number(most_stack);
    for (const char *text = " bytes of stack\n"; *text; text++) put(*text);
    return most_stack < STACK_LIMIT ? 0 : 2;
}
