/* The functions on byte arrays, against t3.c, and their errors. */
#include <life.h>
#include <string.h>

#include "check.h"

#define life t3_life
#include "t3.c"
#undef life

static uint8_t *soup(size_t size) {
    uint8_t *cells = malloc(size);
    uint32_t state = (uint32_t)size;
    CHECK(cells != NULL);
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525u + 1013904223u;
        cells[i] = state >> 31 ? (uint8_t)(state >> 20) : 0;
    }
    return cells;
}

static void agrees_with_t3(unsigned cols, unsigned rows, unsigned generations) {
    size_t size = (size_t)cols * rows;
    uint8_t *wanted = soup(size), *singly = soup(size), *strided = soup(size), *at_once = soup(size);
    for (unsigned i = 0; i < generations; i++) {
        t3_life(wanted, cols, rows);
        life(singly, cols, rows);
        CHECK(life_step_strided(strided, cols, rows, cols, NULL, LIFE_EDGES_TORUS) == LIFE_OK);
    }
    CHECK(life_steps(at_once, cols, rows, generations) == LIFE_OK);
    CHECK(memcmp(singly, wanted, size) == 0);
    CHECK(memcmp(strided, wanted, size) == 0);
    CHECK(memcmp(at_once, wanted, size) == 0);
    free(wanted), free(singly), free(strided), free(at_once);
}

static void errors_change_nothing(void) {
    uint8_t cells[6] = {1, 1, 7, 1, 0, 7};
    life(NULL, 3, 2);
    life(cells, 0, 2);
    CHECK(life_steps(cells, 3, 2, 0) == LIFE_OK);
    CHECK(life_steps(cells, 3, 0, 5) == LIFE_OK);
    CHECK(life_steps(NULL, 0, 2, 5) == LIFE_OK);
    CHECK(life_steps(NULL, 3, 2, 5) == LIFE_ERROR_NULL);
    CHECK(life_steps(cells, UINT32_MAX, UINT32_MAX, 5) == LIFE_ERROR_SIZE);
    CHECK(life_step_strided(cells, 0, 2, 3, NULL, LIFE_EDGES_DEAD) == LIFE_OK);
    CHECK(life_step_strided(NULL, 2, 2, 3, NULL, LIFE_EDGES_DEAD) == LIFE_ERROR_NULL);
    CHECK(life_step_strided(cells, 2, 2, 1, NULL, LIFE_EDGES_DEAD) == LIFE_ERROR_SIZE);
    CHECK(life_step_strided(cells, 2, 2, SIZE_MAX, NULL, LIFE_EDGES_DEAD) == LIFE_ERROR_SIZE);
    CHECK(life_step_strided(cells, 2, 2, 3, "WireWorld", LIFE_EDGES_DEAD) == LIFE_ERROR_RULE);
    CHECK(life_step_strided(cells, 2, 2, 3, NULL, 99) == LIFE_ERROR_ARGUMENT);
    CHECK(memcmp(cells, "\1\1\7\1\0\7", 6) == 0);

    CHECK(life_step_strided(cells, 2, 2, 3, "B3/S", LIFE_EDGES_DEAD) == LIFE_OK);
    CHECK(memcmp(cells, "\0\0\7\0\377\7", 6) == 0);
}

static void a_batch_agrees_with_t3(unsigned cols, unsigned rows, size_t count, unsigned generations) {
    size_t area = (size_t)cols * rows;
    uint8_t *wanted = soup(area * count), *arrays = soup(area * count);
    for (size_t i = 0; i < count * generations; i++) t3_life(wanted + i % count * area, cols, rows);
    CHECK(life_steps_batch(arrays, cols, rows, count, generations, NULL, LIFE_EDGES_TORUS) == LIFE_OK);
    CHECK(memcmp(arrays, wanted, area * count) == 0);
    free(wanted), free(arrays);
}

static void a_batch_takes_a_rule_and_edges(void) {
    uint8_t cells[2][3] = {{9, 0, 0}, {0, 0, 0}};
    uint8_t *arrays = &cells[0][0];
    CHECK(life_steps_batch(arrays, 3, 1, 2, 1, "B9", LIFE_EDGES_DEAD) == LIFE_ERROR_RULE);
    CHECK(life_steps_batch(arrays, 3, 1, 2, 1, NULL, -1) == LIFE_ERROR_ARGUMENT);
    CHECK(life_steps_batch(arrays, 3, 1, SIZE_MAX / 2, 1, NULL, LIFE_EDGES_DEAD) == LIFE_ERROR_SIZE);
    CHECK(life_steps_batch(NULL, 3, 1, 2, 1, NULL, LIFE_EDGES_DEAD) == LIFE_ERROR_NULL);
    CHECK(life_steps_batch(NULL, 3, 1, 0, 1, NULL, LIFE_EDGES_DEAD) == LIFE_OK);
    CHECK(life_steps_batch(arrays, 3, 1, 2, 0, NULL, LIFE_EDGES_DEAD) == LIFE_OK);
    CHECK(memcmp(cells, "\x09\0\0\0\0\0", 6) == 0);
    CHECK(life_steps_batch(arrays, 3, 1, 2, 1, "B1/S", LIFE_EDGES_DEAD) == LIFE_OK);
    CHECK(memcmp(cells, "\0\xff\0\0\0\0", 6) == 0);
}

/* Padded boards of any rule and edges, against life_step_strided() and so against the reference. */
static void strided_boards_agree(unsigned cols, unsigned rows, size_t padding, size_t count,
                                 unsigned generations, const char *rule, size_t threads, uint8_t alive) {
    static unsigned turn;
    const life_edges edges = turn++ % 3 ? LIFE_EDGES_DEAD : LIFE_EDGES_TORUS;
    /* The last row has no padding, so a sanitizer sees any use of it. */
    const size_t stride = cols + padding, size = count * rows * stride - padding;
    uint8_t *wanted = soup(size), *arrays = soup(size);
    /* A long run of a board that is nearly empty moves to tiles. */
    for (size_t i = 20 * stride; generations > 128 && i < size; i++) wanted[i] = arrays[i] = 0;
    for (size_t i = 0; i < count * generations; i++)
        CHECK(!life_step_strided(wanted + i % count * rows * stride, cols, rows, stride, rule, edges));
    for (size_t i = 0; i < size; i++)
        if (i % stride < cols) wanted[i] &= alive;
    CHECK(!life_steps_strided(arrays, cols, rows, stride, count, generations, rule, edges, threads, alive));
    CHECK(memcmp(arrays, wanted, size) == 0);
    free(wanted), free(arrays);
}

static void strided_boards_of_each_shape_agree(void) {
    static const unsigned shapes[][4] = {
        /* cols, rows, count, generations */
        {1, 1, 1, 1},      {3, 2, 9, 1},     {75, 25, 1, 3},   {75, 25, 3, 40}, {9, 7, 1100, 1},
        {9, 7, 1100, 6},   {130, 131, 3, 2}, {130, 131, 3, 9}, {5, 4000, 2, 5},
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        const unsigned *it = shapes[i];
        strided_boards_agree(it[0], it[1], 0, it[2], it[3], "B36/S23", 1, 1);
        strided_boards_agree(it[0], it[1], 0, it[2], it[3], NULL, 3, 255);
        strided_boards_agree(it[0], it[1], 1, it[2], it[3], "B013/S2", 1, '#');
        strided_boards_agree(it[0], it[1], 70, it[2], it[3], "B2-a/S12", 0, 1);
    }
    /* These are enough work for threads, which share out small boards, large ones, and one's rows. */
    strided_boards_agree(25, 25, 3, 1100, 30, NULL, 2, 1);
    strided_boards_agree(300, 200, 0, 11, 30, NULL, 2, 255);
    strided_boards_agree(2100, 2300, 5, 1, 9, NULL, 0, 1);
    strided_boards_agree(700, 600, 1, 1, 200, NULL, 1, 1);
    strided_boards_agree(700, 600, 0, 1, 200, "B36/S23", 2, 255);
}

static void a_bool_matrix_steps_or_changes_nothing(void) {
    bool cells[5][5] = {{false}, {false}, {false, true, true, true}};
    const life_edges dead = LIFE_EDGES_DEAD;
    CHECK(life_steps_strided(cells, 5, 5, 5, 1, 1, NULL, dead, 1, 0) == LIFE_ERROR_ARGUMENT);
    CHECK(life_steps_strided(cells, 5, 5, 4, 1, 1, NULL, dead, 1, 1) == LIFE_ERROR_SIZE);
    CHECK(life_steps_strided(cells, 5, 5, SIZE_MAX, 1, 1, NULL, dead, 1, 1) == LIFE_ERROR_SIZE);
    CHECK(life_steps_strided(cells, 1, 5, 1, SIZE_MAX, 1, NULL, dead, 1, 1) == LIFE_ERROR_SIZE);
    CHECK(life_steps_strided(NULL, 5, 5, 5, 1, 1, NULL, dead, 1, 1) == LIFE_ERROR_NULL);
    CHECK(life_steps_strided(cells, 5, 5, 5, 1, 101, NULL, dead, SIZE_MAX, 1) == LIFE_OK);
    CHECK(memcmp(cells, "\0\0\0\0\0" "\0\0\1\0\0" "\0\0\1\0\0" "\0\0\1\0\0" "\0\0\0\0\0", 25) == 0);
}

/* A blinker across the east and west edges of 10 x 3 pixels, among padding that is all ones. */
static void a_bitmap_steps_or_changes_nothing(void) {
    static const uint8_t lying[] = {0x00, 0x3f, 0xff, 0xc0, 0x7f, 0xff, 0x00, 0x3f};
    static const uint8_t standing[] = {0x80, 0x3f, 0xff, 0x80, 0x3f, 0xff, 0x80, 0x3f};
    uint8_t bits[sizeof lying], scratch[LIFE_BITMAP_SCRATCH_SIZE(10, LIFE_LAYOUT_ROWS_HIGH_FIRST)];
    const life_bitmap good = {bits, 10, 3, 3, LIFE_LAYOUT_ROWS_HIGH_FIRST, LIFE_EDGES_TORUS, scratch, sizeof scratch};
    life_summary summary = {77, 0, false};
    life_bitmap bad;
    memcpy(bits, lying, sizeof bits);

#define REFUSED(field, value, status) \
    do { bad = good, bad.field = value; CHECK(life_bitmap_step(&bad, &summary) == status); } while (0)
    REFUSED(bits, NULL, LIFE_ERROR_NULL);
    REFUSED(scratch, NULL, LIFE_ERROR_NULL);
    REFUSED(scratch_size, sizeof scratch - 1, LIFE_ERROR_SIZE);
    REFUSED(stride, 1, LIFE_ERROR_SIZE);
    REFUSED(stride, SIZE_MAX / 2, LIFE_ERROR_SIZE);
    REFUSED(layout, 3, LIFE_ERROR_ARGUMENT);
    REFUSED(edges, 2, LIFE_ERROR_ARGUMENT);
    CHECK(life_bitmap_step(NULL, &summary) == LIFE_ERROR_NULL);
    CHECK(life_bitmap_step_rule(&good, "B9", &summary) == LIFE_ERROR_RULE);
    CHECK(memcmp(bits, lying, sizeof bits) == 0 && summary.population == 77);

    CHECK(life_bitmap_step(&good, &summary) == LIFE_OK);
    CHECK(memcmp(bits, standing, sizeof bits) == 0 && summary.population == 3 && summary.changed);
    uint32_t hash = summary.hash;
    CHECK(life_bitmap_step_rule(&good, "B/S012345678", &summary) == LIFE_OK);
    CHECK(summary.hash == hash && !summary.changed);
    CHECK(life_bitmap_step_rule(&good, NULL, NULL) == LIFE_OK && bits[0] == 0xc0);
    bad = good, bad.rows = 0, bad.bits = NULL;
    CHECK(life_bitmap_step(&bad, &summary) == LIFE_OK && summary.population == 0);
}

static void a_rule_is_made_from_its_outcomes(void) {
    uint8_t outcomes[512], cells[3 * 3] = {0, 0, 0, 0, 255, 0, 0, 0, 0};
    char rule[LIFE_RULE_SIZE];
    /* Each cell copies the one to its north-east. */
    for (int n = 0; n < 512; n++) outcomes[n] = n & 64;
    CHECK(life_rule_from_outcomes(outcomes, rule, sizeof rule - 1) == LIFE_ERROR_SIZE);
    CHECK(life_rule_from_outcomes(NULL, rule, sizeof rule) == LIFE_ERROR_NULL);
    CHECK(life_rule_from_outcomes(outcomes, rule, sizeof rule) == LIFE_OK && strlen(rule) == 89);
    CHECK(life_step_strided(cells, 3, 3, 3, rule, LIFE_EDGES_DEAD) == LIFE_OK);
    for (int i = 0; i < 9; i++) CHECK(cells[i] == (i == 6 ? 255 : 0));

    for (int n = 0; n < 512; n++) outcomes[n] = n == 16;
    CHECK(life_rule_from_outcomes(outcomes, rule, sizeof rule) == LIFE_OK && strcmp(rule, "B/S0") == 0);
}

int main(void) {
    a_rule_is_made_from_its_outcomes();
    a_batch_agrees_with_t3(25, 25, 515, 3);
    a_batch_agrees_with_t3(75, 25, 1, 30);
    a_batch_takes_a_rule_and_edges();
    strided_boards_of_each_shape_agree();
    a_bool_matrix_steps_or_changes_nothing();
    a_bitmap_steps_or_changes_nothing();
    static const unsigned sides[] = {1, 2, 3, 25, 64, 75, 257};
    for (int i = 0; i < 7; i++)
        for (int j = 0; j < 7; j++) agrees_with_t3(sides[i], sides[j], j % 2 ? 1 : 50);
    errors_change_nothing();
    CHECK(strlen(life_backend_name()) > 0);
    return 0;
}
