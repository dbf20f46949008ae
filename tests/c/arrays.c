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

int main(void) {
    static const unsigned sides[] = {1, 2, 3, 25, 64, 75, 257};
    for (int i = 0; i < 7; i++)
        for (int j = 0; j < 7; j++) agrees_with_t3(sides[i], sides[j], j % 2 ? 1 : 50);
    errors_change_nothing();
    CHECK(strlen(life_backend_name()) > 0);
    return 0;
}
