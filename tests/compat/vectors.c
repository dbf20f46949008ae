/* Holds the C functions to the test vectors, and prints how many it ran. Usage: vectors FILE */
#include <inttypes.h>

#include "../c/handle.h"

#define MODULUS INT64_C(2147483647)
#define MULTIPLIER 48271

struct vector {
    char name[64], rule[128], grid[64];
    unsigned cols, rows, percent;
    int64_t seed, digest;
    uint64_t generations;
    size_t population;
};

static uint8_t *soup(const struct vector *v) {
    uint8_t *cells = malloc((size_t)v->cols * v->rows);
    int64_t state = v->seed;
    CHECK(cells);
    for (size_t i = 0; i < (size_t)v->cols * v->rows; i++) {
        state = state * MULTIPLIER % MODULUS;
        cells[i] = state % 100 < v->percent;
    }
    return cells;
}

/* Lists the live cells among the bytes, and frees those. */
static life_point *live_cells(const struct vector *v, uint8_t *bytes, size_t *count) {
    life_point *cells = malloc(sizeof *cells * v->cols * v->rows);
    CHECK(cells);
    *count = 0;
    for (unsigned y = 0; y < v->rows; y++) {
        for (unsigned x = 0; x < v->cols; x++) {
            if (bytes[(size_t)y * v->cols + x]) cells[(*count)++] = (life_point){x, y};
        }
    }
    free(bytes);
    return cells;
}

/* Checks cells that are sorted by row, and frees them. */
static void check_cells(const struct vector *v, const char *function, life_point *cells,
                        size_t count) {
    int64_t digest = 0;
    for (size_t i = 0; i < count; i++) {
        digest = (digest * MULTIPLIER + cells[i].x + (1 << 30)) % MODULUS;
        digest = (digest * MULTIPLIER + cells[i].y + (1 << 30)) % MODULUS;
    }
    free(cells);
    if (count != v->population || digest != v->digest) {
        fprintf(stderr, "%s: wrong cells from %s\n", v->name, function);
        exit(1);
    }
}

static void check_bytes(const struct vector *v, const char *function, uint8_t *bytes) {
    size_t count;
    life_point *cells = live_cells(v, bytes, &count);
    check_cells(v, function, cells, count);
}

static void run_arrays(const struct vector *v, life_edges edges) {
    uint8_t *bytes = soup(v);
    for (uint64_t i = 0; i < v->generations; i++) {
        OK(life_step_strided(bytes, v->cols, v->rows, v->cols, v->rule, edges));
    }
    check_bytes(v, "life_step_strided", bytes);
    if (edges != LIFE_EDGES_TORUS || strcmp(v->rule, "B3/S23") != 0) return;

    bytes = soup(v);
    for (uint64_t i = 0; i < v->generations; i++) life(bytes, v->cols, v->rows);
    check_bytes(v, "life", bytes);

    bytes = soup(v);
    OK(life_steps(bytes, v->cols, v->rows, v->generations));
    check_bytes(v, "life_steps", bytes);
}

static int by_row(const void *first, const void *second) {
    const life_point *a = first, *b = second;
    if (a->y != b->y) return a->y < b->y ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

static void run_automaton(const struct vector *v, life_automaton *a) {
    size_t count;
    life_point *cells = live_cells(v, soup(v), &count);
    OK(life_automaton_set_cells(a, cells, count, true));
    OK(life_automaton_advance(a, v->generations));
    /* One more, so that a cell too many shows. */
    cells = realloc(cells, sizeof *cells * (v->population + 1));
    OK(life_automaton_live_cells(a, cells, v->population + 1, &count));
    qsort(cells, count, sizeof *cells, by_row);
    check_cells(v, "life_automaton_advance", cells, count);
}

static void run(const struct vector *v) {
    life_automaton *a;
    if (strcmp(v->grid, "plane") == 0) {
        OK(life_automaton_new(v->rule, &a));
    } else {
        life_edges edges = strcmp(v->grid, "torus") == 0 ? LIFE_EDGES_TORUS : LIFE_EDGES_DEAD;
        run_arrays(v, edges);
        OK(life_automaton_new_board(v->cols, v->rows, edges, v->rule, &a));
    }
    run_automaton(v, a);
    life_automaton_free(a);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    FILE *file = fopen(argv[1], "r");
    char line[512];
    int count = 0;
    CHECK(file);
    while (fgets(line, sizeof line, file)) {
        struct vector v;
        if (line[0] == '#') continue;
        CHECK(sscanf(line, "%63s %127s %63s %u %u %u %" SCNd64 " %" SCNu64 " %zu %" SCNd64, v.name,
                     v.rule, v.grid, &v.cols, &v.rows, &v.percent, &v.seed, &v.generations,
                     &v.population, &v.digest) == 10);
        run(&v);
        count++;
    }
    fclose(file);
    printf("%d", count);
    return 0;
}
