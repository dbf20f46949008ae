/* Windows of bytes, groups of undo steps, and the painter. */
#include "handle.h"

static bool undo(life_automaton *a) {
    bool undone;
    OK(life_automaton_undo(a, &undone));
    return undone;
}

static void a_window_is_written_and_read_back(const char *grid) {
    life_automaton *a;
    uint8_t pixels[7];
    OK(life_automaton_new(grid, &a));
    OK(life_automaton_set(a, 2, 1, true));
    OK(life_automaton_set(a, 4, 1, true));
    OK(life_automaton_write_window(a, 1, 1, 3, 2, (const uint8_t *)"\7\0\0" "\1" "\0\1\377", 4));
    memset(pixels, 9, sizeof pixels);
    OK(life_automaton_read_window_strided(a, 1, 1, 3, 2, 0, pixels, 4));
    CHECK(memcmp(pixels, "\377\0\0" "\11" "\0\377\377", 7) == 0 && population(a) == 4);

    GIVES(LIFE_ERROR_SIZE, life_automaton_write_window(a, 0, 0, 3, 2, pixels, 2));
    GIVES(LIFE_ERROR_SIZE, life_automaton_write_window(a, 0, 0, 3, 2, pixels, SIZE_MAX));
    GIVES(LIFE_ERROR_NULL, life_automaton_write_window(a, 0, 0, 3, 2, NULL, 3));
    GIVES(LIFE_ERROR_SIZE, life_automaton_read_window_strided(a, 0, 0, 3, 2, 0, pixels, 2));
    GIVES(LIFE_ERROR_SIZE, life_automaton_read_window_strided(a, 0, 0, 3, 3, 0, pixels, SIZE_MAX / 2));
    OK(life_automaton_read_window_strided(a, 0, 0, 0, 2, 0, NULL, 5));
    if (grid) GIVES(LIFE_ERROR_BOUNDS, life_automaton_write_window(a, -1, 0, 3, 2, pixels, 4));
    CHECK(population(a) == 4 && undo(a) && population(a) == 2);
    OK(life_automaton_write_window(a, 0, 0, 0, 2, NULL, 5));
    life_automaton_free(a);
}

static void a_group_is_one_undo_step(void) {
    life_automaton *a;
    OK(life_automaton_new(NULL, &a));
    OK(life_automaton_end_group(a));
    OK(life_automaton_begin_group(a));
    for (int x = 0; x < 3; x++) OK(life_automaton_set(a, x, 0, true));
    OK(life_automaton_end_group(a));
    OK(life_automaton_begin_group(a));
    for (int i = 0; i < 50; i++) OK(life_automaton_step(a));
    OK(life_automaton_end_group(a));
    CHECK(undo(a) && generation(a) == 0 && population(a) == 3);
    CHECK(undo(a) && population(a) == 0 && !undo(a));
    GIVES(LIFE_ERROR_NULL, life_automaton_begin_group(NULL));
    life_automaton_free(a);
}

/* Whether a picture of 8 bits has these bytes, row after row. */
static bool paints(life_automaton *a, life_painter *painter, size_t width, const char *wanted) {
    char pixels[64] = {0};
    OK(life_automaton_paint(a, painter, pixels, width, strlen(wanted) / width, width, 8));
    return strcmp(pixels, wanted) == 0;
}

static void a_painter_shows_its_view(void) {
    life_automaton *a;
    life_painter *painter;
    OK(life_automaton_new("Life:T4,4", &a));
    OK(life_automaton_set(a, 1, 0, true));
    OK(life_painter_new(0x11223300 + '.', 0xaabbcc00 + 'O', &painter));
    CHECK(paints(a, painter, 6, ".O...." "......"));

    uint32_t pixels[5] = {7, 7, 7, 7, 7};
    const uint32_t dead = 0x11223300 + '.', wanted[5] = {dead, 0xaabbcc00 + 'O', 7, dead, dead};
    OK(life_automaton_paint(a, painter, pixels, 2, 2, 12, 32));
    GIVES(LIFE_ERROR_SIZE, life_automaton_paint(a, painter, pixels, 2, 2, 4, 32));
    GIVES(LIFE_ERROR_SIZE, life_automaton_paint(a, painter, pixels, 2, 2, SIZE_MAX - 3, 32));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_paint(a, painter, pixels, 2, 2, 9, 32));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_paint(a, painter, (char *)pixels + 1, 1, 1, 4, 32));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_paint(a, painter, pixels, 2, 2, 8, 16));
    CHECK(blames(a, "8 or 32"));
    GIVES(LIFE_ERROR_NULL, life_automaton_paint(a, NULL, pixels, 2, 2, 8, 32));
    GIVES(LIFE_ERROR_NULL, life_automaton_paint(a, painter, NULL, 2, 2, 8, 32));
    OK(life_automaton_paint(a, painter, NULL, 0, 2, 8, 32));
    OK(life_automaton_paint(a, painter, NULL, 2, 0, 8, 32));
    CHECK(memcmp(pixels, wanted, sizeof pixels) == 0);

    OK(life_painter_set_view(painter, -4, 4, 1, 0, LIFE_VIEW_WRAP));
    GIVES(LIFE_ERROR_ARGUMENT, life_painter_set_view(painter, 0, 0, 0, 0, 0));
    GIVES(LIFE_ERROR_ARGUMENT, life_painter_set_view(painter, 0, 0, 1, 0, 4));
    CHECK(paints(a, painter, 6, ".O...O" "......"));
    OK(life_painter_set_view(painter, 0, 0, 2, 0, 0));
    CHECK(paints(a, painter, 3, "..O" "..O" "..."));
    OK(life_painter_set_view(painter, 1, 0, 5, 0, LIFE_VIEW_GAPS));
    CHECK(paints(a, painter, 5, "OOOO."));
    life_painter_free(painter);
    life_painter_free(NULL);
    life_automaton_free(a);
}

static void a_painter_shows_ages_trails_and_densities(void) {
    static const char letters[] = ".abcdefghijklmnoABCDEFGHIJKLMNOP";
    uint32_t colours[LIFE_PAINTER_COLOURS];
    life_automaton *a;
    life_painter *painter;
    OK(life_automaton_new(NULL, &a));
    OK(life_automaton_paste_bytes(a, "3o!", 3, 0, 1, LIFE_ORIENTATION_IDENTITY));
    OK(life_painter_new('.', 'O', &painter));
    OK(life_painter_set_age(painter, 10, 'n'));
    OK(life_painter_set_trail(painter, 10, 't'));
    for (int i = 0; i < 21; i++) {
        OK(life_automaton_paint(a, painter, colours, 3, 3, 3, 8));
        OK(life_automaton_step(a));
    }
    CHECK(paints(a, painter, 3, ".n." "tOt" ".n."));

    for (int i = 0; i < LIFE_PAINTER_COLOURS; i++) colours[i] = (uint32_t)letters[i];
    GIVES(LIFE_ERROR_NULL, life_painter_set_colours(painter, NULL));
    OK(life_painter_set_colours(painter, colours));
    CHECK(paints(a, painter, 3, ".a." "AoA" ".a."));
    OK(life_painter_forget(painter));
    CHECK(paints(a, painter, 3, ".o." ".o." ".o."));

    char shades[4];
    OK(life_automaton_paste_random(a, 8, 0, 8, 8, 1, 0));
    OK(life_painter_set_view(painter, 0, 0, 1, 3, 0));
    OK(life_automaton_paint(a, painter, shades, 3, 1, 3, 8));
    CHECK('a' <= shades[0] && shades[0] < 'g' && shades[1] == 'o' && shades[2] == '.');
    life_painter_free(painter);
    life_automaton_free(a);
}

int main(void) {
    a_window_is_written_and_read_back(NULL);
    a_window_is_written_and_read_back("Life:T8,8");
    a_group_is_one_undo_step();
    a_painter_shows_its_view();
    a_painter_shows_ages_trails_and_densities();
    return 0;
}
