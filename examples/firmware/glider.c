/* A glider on a Cortex-M with no C library and no allocator. It prints every eighth generation. */
#include <life.h>

#include "qemu.h"

enum { COLS = 10, ROWS = 9 };

static uint8_t panel[ROWS][COLS] = {{0, 255, 0}, {0, 0, 255}, {255, 255, 255}};

int main(void) {
    for (int generation = 0; generation <= 32; generation++) {
        for (int y = 0; y < ROWS && generation % 8 == 0; y++) {
            if (y == 0) put('\n');
            for (int x = 0; x < COLS; x++) put(panel[y][x] ? 'O' : '.');
            put('\n');
        }
        life(&panel[0][0], COLS, ROWS);
    }
    return 0;
}
