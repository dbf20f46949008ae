/* Finding a pattern, opening one by its code, random rectangles, and jumps on a board. */
#include "handle.h"

static life_automaton *named(const char *name) {
    life_automaton *a;
    OK(life_automaton_new_builtin(name, &a));
    return a;
}

static size_t count(const life_automaton *a, const life_automaton *needle, life_find_flags flags) {
    life_occurrences *found;
    OK(life_automaton_find(a, needle, flags, &found));
    size_t n = life_occurrences_count(found);
    CHECK(life_occurrences_get(found, n) == NULL);
    life_occurrences_free(found);
    return n;
}

static int stop(uint64_t done, void *context) {
    (void)done;
    (void)context;
    return 1;
}

static void across_a_seam(void) {
    life_automaton *a, *glider = named("glider");
    life_occurrences *found;
    OK(life_automaton_new("Life:T20,10", &a));
    OK(life_automaton_paste(a, glider, 19, 8, LIFE_ORIENTATION_ROTATE_270));
    CHECK(count(a, glider, LIFE_FIND_SAME_ORIENTATION) == 0);
    /* A whole number of trips around the torus. */
    OK(life_automaton_advance(a, UINT64_C(1000000000000000)));
    OK(life_automaton_find(a, glider, 0, &found));
    life_automaton_free(a);

    const life_occurrence *it = life_occurrences_get(found, 0);
    CHECK(life_occurrences_count(found) == 1);
    CHECK(it->bounding_box.x == 19 && it->bounding_box.y == 8 && it->bounding_box.cols == 3);
    CHECK(it->orientation == LIFE_ORIENTATION_ROTATE_270 && it->phase == 0);
    life_occurrences_free(found);
    life_automaton_free(glider);
}

static void phases_and_errors(void) {
    life_automaton *a = named("r-pentomino"), *needle = named("xq4_153");
    life_occurrences *found = NULL;
    OK(life_automaton_advance(a, 1103));
    CHECK(count(a, needle, LIFE_FIND_ANY_PHASE) == 6);
    CHECK(count(a, a, 0) == 1);

    GIVES(LIFE_ERROR_NULL, life_automaton_find(NULL, needle, 0, &found));
    GIVES(LIFE_ERROR_NULL, life_automaton_find(a, NULL, 0, &found));
    GIVES(LIFE_ERROR_NULL, life_automaton_find(a, needle, 0, NULL));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_find(a, needle, 4, &found));
    OK(life_automaton_set_progress(a, stop, NULL));
    GIVES(LIFE_ERROR_CANCELLED, life_automaton_find(a, needle, 0, &found));
    OK(life_automaton_set_progress(a, NULL, NULL));
    OK(life_automaton_clear(needle));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_find(a, needle, 0, &found));
    CHECK(blames(a, "no live cells") && found == NULL);
    CHECK(life_occurrences_count(NULL) == 0 && life_occurrences_get(NULL, 0) == NULL);
    life_occurrences_free(NULL);
    life_automaton_free(a);
    life_automaton_free(needle);
}

static void codes_and_random_rectangles(void) {
    life_automaton *plane = named("soup:C1:shared0"), *board;
    uint8_t ours[16 * 9], theirs[16 * 9];
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_new_builtin("soup:C3:shared0", &board));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_new_builtin("xs5_33", &board));

    OK(life_automaton_clear(plane));
    OK(life_automaton_paste_random(plane, -100, 50, 16, 9, 0.3, 7));
    OK(life_automaton_new_random(16, 9, LIFE_EDGES_TORUS, NULL, 0.3, 7, &board));
    OK(life_automaton_read_window(plane, -100, 50, 16, 9, 0, ours));
    OK(life_automaton_read_window(board, 0, 0, 16, 9, 0, theirs));
    CHECK(memcmp(ours, theirs, sizeof ours) == 0 && population(plane) == population(board));
    GIVES(LIFE_ERROR_BOUNDS, life_automaton_paste_random(board, 0, 0, 17, 9, 0, 7));
    life_automaton_free(plane);
    life_automaton_free(board);
}

int main(void) {
    across_a_seam();
    phases_and_errors();
    codes_and_random_rectangles();
    return 0;
}
