/* Compares a life() of your own with the library's, and prints the smallest board on which they
 * differ: check [SHORTEST_SIDE]. Both functions have the same name, so yours is renamed as it is
 * compiled. From the top of the repository:
 *
 *     make
 *     cc -c -Dlife=your_life -Dmain=your_main examples/check/plain.c -o target/yours.o
 *     cc -Iinclude examples/check/check.c target/yours.o target/c/liblife.a -lm -o target/check
 *     target/check
 *
 * docs/check.md explains the output. */
#define _POSIX_C_SOURCE 200809L

#include <life.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void your_life(uint8_t array[], unsigned int cols, unsigned int rows);

enum {
    ALIVE = 255,
    MAX_EXHAUSTIVE_CELLS = 16, /* Up to this many cells, every board is tried. */
    RANDOM_BOARDS = 4,         /* Beyond that, this many of each size. */
    MAX_SIDE = 70,             /* Every size up to this is tried, and then LARGE_SIZES. */
    MAX_CELLS = 1 << 16,
    /* Your board lies between two margins of this many bytes, which must not change. */
    MARGIN = 2048,
    MARGIN_BYTE = 0xa5
};

static const unsigned LARGE_SIZES[][2] = {{75, 25}, {1025, 5}, {5, 1025}, {257, 129}, {256, 256}};

static unsigned cols, rows;
static uint8_t board[MAX_CELLS], expected[MAX_CELLS], padded[MARGIN + MAX_CELLS + MARGIN];
static uint8_t margin[MARGIN];
static uint8_t *const actual = padded + MARGIN;
static unsigned long boards_tried;

/* It is written beforehand, because a signal handler may not call printf. */
static char crash_message[80];

static void report_crash(int signal_number) {
    if (write(STDOUT_FILENO, crash_message, strlen(crash_message)) < 0) _exit(1);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static bool margins_are_intact(void) {
    return !memcmp(padded, margin, MARGIN) && !memcmp(actual + cols * rows, margin, MARGIN);
}

/* Steps `board` with both functions, into `expected` and `actual`. */
static bool board_fails(void) {
    size_t cells = cols * rows;
    memset(padded, MARGIN_BYTE, MARGIN + cells + MARGIN);
    life(memcpy(expected, board, cells), cols, rows);
    your_life(memcpy(actual, board, cells), cols, rows);
    boards_tried++;
    return memcmp(expected, actual, cells) != 0 || !margins_are_intact();
}

/* Kills cells of a failing board until it would pass without any one of those that are left. */
static void shrink_board(void) {
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        for (unsigned i = 0; i < cols * rows; i++) {
            if (!board[i]) continue;
            board[i] = 0;
            if (board_fails()) has_shrunk = true;
            else board[i] = ALIVE;
        }
    }
}

static void print_row(const uint8_t *cells, unsigned y) {
    for (unsigned x = 0; x < cols; x++) {
        uint8_t cell = cells[y * cols + x];
        putchar(cell == 0 ? '.' : cell == ALIVE ? 'O' : '?');
    }
}

static void report_failure(void) {
    shrink_board();
    board_fails();
    printf("Your life() fails on this board of %ux%u (columns x rows).\n", cols, rows);
    printf("From the left: the board, the right result, and yours.\n\n");
    for (unsigned y = 0; y < rows; y++) {
        const uint8_t *pictures[] = {board, expected, actual};
        for (int i = 0; i < 3; i++) {
            printf("    ");
            print_row(pictures[i], y);
        }
        putchar('\n');
    }
    putchar('\n');
    for (unsigned i = 0; i < cols * rows; i++) {
        if (actual[i] == expected[i]) continue;
        printf("The cell in column %u, row %u is %d, and should be %d.\n", i % cols, i / cols,
               actual[i], expected[i]);
        break;
    }
    if (!margins_are_intact()) printf("It wrote outside the array.\n");
}

/* Tries boards of one size, and ends the program if one fails. */
static void check_size(unsigned new_cols, unsigned new_rows) {
    cols = new_cols;
    rows = new_rows;
    snprintf(crash_message, sizeof crash_message,
             "Your life() did not return from a board of %ux%u (columns x rows).\n", cols, rows);

    bool is_exhaustive = cols * rows <= MAX_EXHAUSTIVE_CELLS;
    unsigned long count = is_exhaustive ? 1ul << (cols * rows) : RANDOM_BOARDS;
    for (unsigned long n = 0; n < count; n++) {
        for (unsigned i = 0; i < cols * rows; i++) {
            /* The random boards are a fifth, two, three and four fifths full. */
            bool is_alive = is_exhaustive ? n >> i & 1 : rand() % (RANDOM_BOARDS + 1ul) <= n;
            board[i] = is_alive ? ALIVE : 0;
        }
        if (board_fails()) {
            report_failure();
            exit(1);
        }
    }
}

int main(int argc, char **argv) {
    char *end = "";
    unsigned long shortest = argc > 1 ? strtoul(argv[1], &end, 10) : 1;
    if (argc > 2 || *end || shortest < 1 || shortest > MAX_SIDE) {
        fprintf(stderr, "usage: check [SHORTEST_SIDE], which is from 1 to %d\n", MAX_SIDE);
        return 2;
    }
    memset(margin, MARGIN_BYTE, MARGIN);
    const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGINT};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) signal(signals[i], report_crash);

    /* In order of the number of cells, so that the first failure is on the smallest board. */
    for (unsigned cells = 1; cells <= MAX_SIDE * MAX_SIDE; cells++) {
        for (unsigned height = shortest; height <= MAX_SIDE; height++) {
            unsigned width = cells / height;
            bool is_in_range = width >= shortest && width <= MAX_SIDE;
            if (width * height == cells && is_in_range) check_size(width, height);
        }
    }
    for (size_t i = 0; i < sizeof LARGE_SIZES / sizeof *LARGE_SIZES; i++) {
        const unsigned *size = LARGE_SIZES[i];
        if (size[0] >= shortest && size[1] >= shortest) check_size(size[0], size[1]);
    }
    printf("Your life() agrees with the library's on all %lu boards.\n", boards_tried);
    return 0;
}
