/* Life on a 128 x 64 display with an SSD1306's pages, on a microcontroller with no C library and no
 * allocator. When the board is stuck, it seeds a new one. It takes under 2 KB of RAM in all. */
#include <life.h>

#include "qemu.h"

enum { COLS = 128, ROWS = 64, SOUPS = 3 };

static uint8_t frame[ROWS / 8][COLS];
static uint8_t scratch[LIFE_BITMAP_SCRATCH_SIZE(COLS, LIFE_LAYOUT_PAGES)];

static const life_bitmap display = {
    .bits = &frame[0][0],
    .cols = COLS,
    .rows = ROWS,
    .stride = COLS,
    .layout = LIFE_LAYOUT_PAGES,
    .edges = LIFE_EDGES_TORUS,
    .scratch = scratch,
    .scratch_size = sizeof scratch,
};

static void seed(void) {
    static uint32_t state = 1;
    for (int page = 0; page < ROWS / 8; page++)
        for (int x = 0; x < COLS; x++) {
            state = state * 1664525u + 1013904223u;
            frame[page][x] = (uint8_t)(state >> 24);
        }
}

/* A real board sends `frame` over I2C or SPI as it is. This draws two rows to a line of text. */
static void show(void) {
    for (int y = 0; y < ROWS; y += 2) {
        for (int x = 0; x < COLS; x++) put(" '.:"[frame[y / 8][x] >> y % 8 & 3]);
        put('\n');
    }
}

/* Runs until the board repeats. Keeping the hash of generations 1, 2, 4 and so on notices any
 * period, even that of a glider going round the torus. */
static int run_until_stuck(void) {
    life_summary summary;
    uint32_t kept = 0;
    for (unsigned generation = 1; life_bitmap_step(&display, &summary) == LIFE_OK; generation++) {
        if (!summary.changed || summary.hash == kept) {
            show();
            put_number((unsigned)summary.population), put_text(" cells, stuck by generation ");
            put_number(generation), put('\n');
            return 1;
        }
        if ((generation & (generation - 1)) == 0) kept = summary.hash;
    }
    return 0;
}

int main(void) {
    for (int soup = 0; soup < SOUPS; soup++) {
        seed();
        if (!run_until_stuck()) return 1;
    }
    return 0;
}
