/* The freestanding library, whose buffers and vectors are far smaller than a host's: its cells at
 * every width around them, and the most stack that it takes. */
#include <life.h>

#include "qemu.h"

enum { MAX_CELLS = 16384, WATCHED_BYTES = 40000, PAINT = 0xa5 };
enum Call { LIFE, STRIDED, BITMAP, BITMAP_RULE, CALLS };

static const struct {
    const char *name;
    unsigned max_stack;
} calls[CALLS] = {
    {"life", 2048}, {"life_step_strided", 2048}, {"life_bitmap_step", 256}, {"life_bitmap_step_rule", 768},
};

static uint8_t old[MAX_CELLS], cells[MAX_CELLS], scratch[1024];
static life_bitmap bitmap = {.bits = cells + 1, .scratch = scratch + 1};
static life_summary summary;
static unsigned deepest[CALLS];

/* The calls that take a rule run one of these with dead edges, and the others Life on a torus. Under
 * W16 a cell is born below and to the right of one that has none beside it on its right. */
static enum { HIGHLIFE, WOLFRAM } rule;
static const char *const rules[] = {"HighLife", "W16"};

static int takes_rule(enum Call call) { return call == STRIDED || call == BITMAP_RULE; }

static int expected(int x, int y, int cols, int rows, int ruled) {
    int alive = old[y * cols + x] != 0, neighbours = -alive, above = 0;
    for (int j = y - 1; j <= y + 1; j++)
        for (int i = x - 1; i <= x + 1; i++)
            if (!ruled || (i >= 0 && i < cols && j >= 0 && j < rows)) {
                int cell = old[(j + rows) % rows * cols + (i + cols) % cols] != 0;
                neighbours += cell;
                if (j < y) above |= cell << (x + 1 - i);
            }
    if (ruled && rule == WOLFRAM) return alive || above == 4;
    return neighbours == 3 || (alive ? neighbours == 2 : ruled && neighbours == 6);
}

/* Paints the unused stack first, and afterwards looks how far down the paint was scratched. */
__attribute__((noinline)) static void step(enum Call call, int cols, int rows) {
    volatile uint8_t *top;
#ifdef __riscv
    __asm__ volatile("mv %0, sp" : "=r"(top));
#else
    __asm__ volatile("mov %0, sp" : "=r"(top));
#endif
    /* A host's frame would show at the first call, so later ones can watch less. */
    unsigned depth = deepest[call] ? 2 * calls[call].max_stack : WATCHED_BYTES;
    for (unsigned i = 1; i <= depth; i++) *(top - i) = PAINT;
    if (call == LIFE) life(cells, cols, rows);
    if (call == STRIDED) life_step_strided(cells, cols, rows, cols, rules[rule], LIFE_EDGES_DEAD);
    if (call == BITMAP) life_bitmap_step(&bitmap, &summary);
    if (call == BITMAP_RULE) life_bitmap_step_rule(&bitmap, rules[rule], &summary);
    while (depth > deepest[call] && *(top - depth) == PAINT) depth--;
    if (depth > deepest[call]) deepest[call] = depth;
}

static void make_soup(int len) {
    static uint32_t state = 1;
    for (int i = 0; i < len; i++) {
        state = state * 1664525u + 1013904223u;
        old[i] = cells[i] = state >> 31 ? (uint8_t)(state >> 20) : 0;
    }
}

static int bytes_are_right(enum Call call, int cols, int rows) {
    rule = rows / 4 % 2;
    make_soup(cols * rows);
    step(call, cols, rows);
    for (int i = 0; i < cols * rows; i++)
        if (cells[i] != 255 * expected(i % cols, i / cols, cols, rows, takes_rule(call))) return 0;
    return 1;
}

static uint8_t *pixel(int x, int y, int *bit) {
    int paged = bitmap.layout == LIFE_LAYOUT_PAGES;
    *bit = paged ? y % 8 : bitmap.layout == LIFE_LAYOUT_ROWS_LOW_FIRST ? x % 8 : 7 - x % 8;
    return bitmap.bits + (paged ? y / 8 * bitmap.stride + x : y * bitmap.stride + x / 8);
}

static int bitmap_is_right(enum Call call, int cols, int rows, life_layout layout) {
    int bit;
    bitmap.cols = cols, bitmap.rows = rows, bitmap.layout = layout;
    bitmap.edges = takes_rule(call) ? LIFE_EDGES_DEAD : LIFE_EDGES_TORUS;
    bitmap.scratch_size = LIFE_BITMAP_SCRATCH_SIZE(cols, layout);
    bitmap.stride = bitmap.scratch_size / 2 + rows % 2;
    rule = rows / 3 % 2;
    make_soup(cols * rows);
    for (int i = 0; i < cols * rows; i++) {
        uint8_t *byte = pixel(i % cols, i / cols, &bit);
        *byte = (uint8_t)((*byte & ~(1 << bit)) | (old[i] != 0) << bit);
    }
    step(call, cols, rows);
    unsigned population = 0;
    for (int i = 0; i < cols * rows; i++) {
        uint8_t byte = *pixel(i % cols, i / cols, &bit);
        if ((byte >> bit & 1) != expected(i % cols, i / cols, cols, rows, takes_rule(call))) return 0;
        population += byte >> bit & 1;
    }
    return summary.population == population;
}

int main(void) {
    for (int cols = 1; cols <= 520; cols++)
        for (int rows = 1 + cols % 4; rows <= (cols < 8 ? 200 : 18); rows += 4)
            if (!bytes_are_right(LIFE, cols, rows) || !bytes_are_right(STRIDED, cols, rows)) return 1;
    for (int cols = 1; cols <= 130; cols++)
        for (int rows = 1 + cols % 3; rows <= 18; rows += 3)
            for (life_layout layout = 0; layout < 3; layout++)
                if (!bitmap_is_right(BITMAP, cols, rows, layout) || !bitmap_is_right(BITMAP_RULE, cols, rows, layout))
                    return 1;

    int status = 0;
    for (int call = 0; call < CALLS; call++) {
        put_text(calls[call].name), put_text(": "), put_number(deepest[call]), put_text(" bytes of stack\n");
        if (deepest[call] > calls[call].max_stack) status = 2;
    }
    return status;
}
