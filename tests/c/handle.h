/* Shorthand for tests of the life_automaton handle. */
#ifndef HANDLE_H
#define HANDLE_H

#include <life.h>
#include <string.h>

#include "check.h"

#define GIVES(status, call) CHECK((call) == (status))
#define OK(call) GIVES(LIFE_OK, call)

static inline uint64_t generation(const life_automaton *a) {
    uint64_t n;
    OK(life_automaton_generation(a, &n));
    return n;
}

static inline uint64_t population(const life_automaton *a) {
    uint64_t n;
    OK(life_automaton_population(a, &n));
    return n;
}

static inline bool blames(const life_automaton *a, const char *words) {
    return strstr(life_automaton_error(a), words) != NULL;
}

static inline life_status load_text(life_automaton *a, const char *text, life_load grid) {
    return life_automaton_load_bytes(a, text, strlen(text), grid);
}

/* Loads a square of 2^level cells a side, tiled with `leaf`, a macrocell picture of 8 x 8. */
static inline void load_tiling(life_automaton *a, const char *leaf, int level) {
    char file[2048];
    int size = sprintf(file, "[M2]\n%s", leaf);
    for (int n = 1; n + 3 <= level; n++) {
        size += sprintf(file + size, "\n%d %d %d %d %d", n + 3, n, n, n, n);
    }
    OK(load_text(a, file, LIFE_LOAD_FILE_GRID));
}

#endif
