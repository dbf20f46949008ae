/* Tests the life_automaton handle from C. Usage: automaton SCRATCH_DIRECTORY
 * Build it with -fsanitize=address to find leaks too. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "handle.h"

#define REFUSED(call) GIVES(LIFE_ERROR_NULL, call)

static const char GLIDER[] = "bo$2bo$3o!";
static const char *scratch;

/* The result lasts until the next call. */
static const char *in_scratch(const char *name) {
    static char path[4096];
    CHECK(snprintf(path, sizeof path, "%s/%s", scratch, name) < (int)sizeof path);
    return path;
}

/* Whether `ask` gives exactly this text. */
static bool says(life_status (*ask)(const life_automaton *, char **), const life_automaton *a,
                 const char *expected) {
    char *text;
    OK(ask(a, &text));
    bool same = strcmp(text, expected) == 0;
    life_text_free(text);
    return same;
}

static life_automaton *glider_on(const char *rule) {
    life_automaton *a;
    OK(life_automaton_new(rule, &a));
    OK(life_automaton_paste_bytes(a, GLIDER, strlen(GLIDER), 0, 0, LIFE_ORIENTATION_IDENTITY));
    return a;
}

static void test_versions_and_messages(void) {
    char version[64];
    sprintf(version, "%d.%d.%d", LIFE_VERSION_MAJOR, LIFE_VERSION_MINOR, LIFE_VERSION_PATCH);
    CHECK(strcmp(life_version(), LIFE_VERSION) == 0);
    CHECK(strncmp(life_version(), version, strlen(version)) == 0);
    for (life_status status = LIFE_OK; status <= LIFE_ERROR_INTERNAL; status++) {
        CHECK(strcmp(life_status_message(status), life_status_message(-1)) != 0);
    }
}

static void test_creating(void) {
    life_automaton *a = NULL, *twin;
    GIVES(LIFE_ERROR_RULE, life_automaton_new("B9/S", &a));
    GIVES(LIFE_ERROR_RULE, life_automaton_new("\xff", &a));
    GIVES(LIFE_ERROR_SIZE, life_automaton_new_board(0, 5, LIFE_EDGES_DEAD, NULL, &a));
    GIVES(LIFE_ERROR_SIZE, life_automaton_new_board(SIZE_MAX, SIZE_MAX, LIFE_EDGES_DEAD, NULL, &a));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_new_board(5, 5, 99, NULL, &a));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_new_random(5, 5, LIFE_EDGES_DEAD, NULL, 2, 0, &a));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_new_builtin("unicorn", &a));
    CHECK(a == NULL);

    life_grid grid;
    OK(life_automaton_new_random(40, 30, LIFE_EDGES_DEAD, "HighLife", 0.5, 9, &a));
    OK(life_automaton_grid(a, &grid));
    CHECK(grid.cols == 40 && grid.rows == 30 && grid.edges == LIFE_EDGES_DEAD);
    CHECK(says(life_automaton_rule, a, "B36/S23") && population(a) > 500);
    OK(life_automaton_new_board(40, 30, LIFE_EDGES_TORUS, NULL, &twin));
    OK(life_automaton_randomize(twin, 0.5, 9));
    CHECK(says(life_automaton_rule, twin, "B3/S23") && population(twin) == population(a));
    life_automaton_free(a);
    life_automaton_free(twin);

    char *names;
    OK(life_builtin_names(&names));
    CHECK(strstr(names, "\nglider\n") != NULL);
    for (char *name = strtok(names, "\n"); name; name = strtok(NULL, "\n")) {
        OK(life_automaton_new_builtin(name, &a));
        OK(life_automaton_grid(a, &grid));
        CHECK(population(a) > 0 && grid.cols == 0);
        life_automaton_free(a);
    }
    life_text_free(names);
}

static void test_surfaces(void) {
    life_automaton *a;
    life_grid grid;
    OK(life_automaton_new("Life:k5*,4", &a));
    OK(life_automaton_grid(a, &grid));
    CHECK(grid.cols == 5 && grid.rows == 4 && grid.edges == LIFE_EDGES_OTHER);
    CHECK(says(life_automaton_grid_suffix, a, ":K5*,4"));

    /* A blinker, which is pasted across the twisted seam. */
    OK(life_automaton_paste_bytes(a, "3o!", 3, 1, -1, LIFE_ORIENTATION_ROTATE_90));
    CHECK(says(life_automaton_text, a, ".O...\n.O...\n.....\n...O.\n"));
    OK(life_automaton_advance(a, 1));
    CHECK(says(life_automaton_text, a, "OOO..\n.....\n.....\n.....\n"));
    OK(life_automaton_advance(a, 1));
    CHECK(says(life_automaton_text, a, ".O...\n.O...\n.....\n...O.\n"));

    OK(load_text(a, "x = 1, y = 1, rule = B3/S23:S7\no!", LIFE_LOAD_FILE_GRID));
    CHECK(says(life_automaton_grid_suffix, a, ":S7"));
    GIVES(LIFE_ERROR_ARGUMENT,
          life_automaton_paste_bytes(a, GLIDER, strlen(GLIDER), -1, -1, LIFE_ORIENTATION_IDENTITY));
    CHECK(population(a) == 1 && blames(a, "overlap"));
    OK(load_text(a, GLIDER, LIFE_LOAD_FILE_GRID));
    CHECK(says(life_automaton_grid_suffix, a, ""));
    REFUSED(life_automaton_grid_suffix(a, NULL));
    life_automaton_free(a);
}

static void test_cells(void) {
    life_automaton *a = glider_on("Life:P5,4");
    CHECK(says(life_automaton_text, a, ".O...\n..O..\nOOO..\n.....\n"));

    bool alive;
    OK(life_automaton_toggle(a, 4, 3, &alive));
    CHECK(alive);
    OK(life_automaton_set(a, 1, 0, false));
    OK(life_automaton_get(a, 1, 0, &alive));
    CHECK(!alive);
    life_rect box;
    OK(life_automaton_bounding_box(a, &box));
    CHECK(box.x == 0 && box.y == 1 && box.cols == 5 && box.rows == 3);

    uint8_t pixels[4];
    OK(life_automaton_read_window(a, 2, 0, 2, 2, 1, pixels));
    CHECK(memcmp(pixels, "\xff\x00\xff\xff", 4) == 0);
    GIVES(LIFE_ERROR_SIZE, life_automaton_read_window(a, 0, 0, SIZE_MAX, 2, 0, pixels));

    life_point cells[6];
    size_t count;
    OK(life_automaton_live_cells(a, cells, 2, &count));
    CHECK(count == 2);
    OK(life_automaton_live_cells(a, cells, 6, &count));
    CHECK(count == 5);
    cells[5] = (life_point){5, 0};
    GIVES(LIFE_ERROR_BOUNDS, life_automaton_set_cells(a, cells, 6, false));
    CHECK(population(a) == 5 && blames(a, "(5, 0)") && life_automaton_error_line(a) == 0);
    OK(life_automaton_set_cells(a, cells, 5, false));
    OK(life_automaton_bounding_box(a, &box));
    CHECK(box.cols == 0 && box.rows == 0);
    life_automaton_free(a);
}

static void test_pasting(void) {
    static const char *const pictures[] = {
        "OOO\nO..\n...\n", "OO.\n.O.\n.O.\n", "..O\nOOO\n...\n", "O..\nO..\nOO.\n",
        "OOO\n..O\n...\n", "O..\nOOO\n...\n", "OO.\nO..\nO..\n", ".O.\n.O.\nOO.\n",
    };
    life_automaton *a, *hook;
    OK(life_automaton_new("Life:P3,3", &a));
    OK(life_automaton_new(NULL, &hook));
    OK(load_text(hook, "3o$o!", LIFE_LOAD_FILE_GRID));
    for (life_orientation turn = 0; turn <= LIFE_ORIENTATION_ANTI_TRANSPOSE; turn++) {
        OK(life_automaton_clear(a));
        OK(life_automaton_paste(a, hook, 0, 0, turn));
        CHECK(says(life_automaton_text, a, pictures[turn]));
    }
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_paste(a, hook, 0, 0, 8));
    GIVES(LIFE_ERROR_BOUNDS, life_automaton_paste(a, hook, 1, 0, LIFE_ORIENTATION_IDENTITY));
    OK(life_automaton_paste(hook, hook, 100, 100, LIFE_ORIENTATION_IDENTITY));
    CHECK(population(hook) == 8);
    life_automaton_free(a);
    life_automaton_free(hook);
}

static void test_history(void) {
    life_automaton *a = glider_on(NULL);
    bool moved;
    OK(life_automaton_step(a));
    OK(life_automaton_advance(a, 1000));
    OK(life_automaton_set_rule(a, "Seeds"));
    OK(life_automaton_undo(a, &moved));
    CHECK(moved && says(life_automaton_rule, a, "B3/S23"));
    OK(life_automaton_rewind_to(a, 400));
    life_rect box;
    OK(life_automaton_bounding_box(a, &box));
    CHECK(generation(a) == 400 && box.x == 100 && box.y == 100);
    OK(life_automaton_redo(a, &moved));
    CHECK(moved && generation(a) == 1001);
    GIVES(LIFE_ERROR_HISTORY, life_automaton_rewind_to(a, 1002));
    GIVES(LIFE_ERROR_OVERFLOW, life_automaton_advance(a, UINT64_MAX));
    GIVES(LIFE_ERROR_RULE, life_automaton_set_rule(a, "Wireworld"));
    CHECK(blames(a, "Wireworld"));

    uint64_t earliest;
    OK(life_automaton_earliest_generation(a, &earliest));
    CHECK(earliest == 0);
    OK(life_automaton_set_history_budget(a, 0));
    OK(life_automaton_earliest_generation(a, &earliest));
    OK(life_automaton_undo(a, &moved));
    CHECK(earliest == 1001 && !moved);

    /* The settings outlast a load. */
    OK(load_text(a, GLIDER, LIFE_LOAD_FILE_GRID));
    OK(life_automaton_step(a));
    OK(life_automaton_undo(a, &moved));
    CHECK(!moved);
    life_automaton_free(a);
}

static void test_rewinding_to_undone_edits(void) {
    for (int on_board = 0; on_board < 2; on_board++) {
        life_automaton *a;
        OK(life_automaton_new(on_board ? "Life:T8,8" : "Life", &a));
        OK(life_automaton_set(a, 0, 0, true));
        OK(life_automaton_undo(a, NULL));
        CHECK(population(a) == 0);
        OK(life_automaton_rewind_to(a, 0));
        CHECK(population(a) == 1);
        life_automaton_free(a);
    }
}

static int stop_at_100(uint64_t done, void *automaton) {
    GIVES(LIFE_ERROR_BUSY, life_automaton_step(automaton));
    return done >= 100;
}

static int stop_at_once(uint64_t done, void *calls) {
    (void)done;
    return ++*(int *)calls;
}

static void test_progress(void) {
    life_automaton *a = glider_on("Life:T64,64");
    OK(life_automaton_set_progress(a, stop_at_100, a));
    GIVES(LIFE_ERROR_CANCELLED, life_automaton_advance(a, UINT64_MAX));
    uint64_t reached = generation(a);
    CHECK(reached >= 100 && reached < 1000 && population(a) == 5);

    int calls = 0;
    life_cycle cycle = {7, 7, 7, 7};
    OK(life_automaton_set_progress(a, stop_at_once, &calls));
    GIVES(LIFE_ERROR_CANCELLED, life_automaton_rewind_to(a, 50));
    GIVES(LIFE_ERROR_CANCELLED, life_automaton_run_until_stable(a, 1000, &cycle));
    CHECK(calls == 2 && generation(a) == reached && cycle.period == 7);
    OK(life_automaton_set_progress(a, NULL, NULL));
    OK(life_automaton_rewind_to(a, 50));
    life_automaton_free(a);
}

/* The outputs of every call that reports progress. */
struct outputs {
    life_cycle cycle;
    life_census *census;
    bool moved;
    int calls;
};

static int expect_no_outputs_yet(uint64_t done, void *context) {
    struct outputs *outputs = context;
    (void)done;
    CHECK(outputs->cycle.period == 0 && outputs->census == NULL && !outputs->moved);
    outputs->calls++;
    return 0;
}

static void test_progress_reads_outputs(void) {
    static const struct outputs blank;
    struct outputs out = blank;
    life_automaton *a = glider_on("Life:T8,6");
    OK(life_automaton_set_progress(a, expect_no_outputs_yet, &out));
    OK(life_automaton_find_cycle(a, 1000, &out.cycle));
    CHECK(out.calls > 0 && out.cycle.period == 96);
    out = blank;
    OK(life_automaton_run_until_stable(a, 1000, &out.cycle));
    CHECK(out.calls > 0 && out.cycle.period == 96);

    /* These two have generations to replay, and so something to report. */
    out = blank;
    OK(life_automaton_advance(a, 7));
    OK(life_automaton_advance(a, 7));
    out = blank;
    OK(life_automaton_undo(a, &out.moved));
    CHECK(out.calls > 0 && out.moved);
    out = blank;
    OK(life_automaton_redo(a, &out.moved));
    CHECK(out.calls > 0 && out.moved);

    out = blank;
    OK(load_text(a, "b2o$2o$bo!", LIFE_LOAD_FILE_GRID));
    OK(life_automaton_advance(a, 1103));
    out = blank;
    OK(life_automaton_census(a, &out.census));
    CHECK(out.calls > 0 && life_census_count(out.census) == 25);
    life_census_free(out.census);
    life_automaton_free(a);
}

/* A binding in another language may declare a bool as a byte, and pass any. */
static void test_bytes_as_bools(void) {
    typedef void (*function)(void);
    typedef life_status (*set_one)(life_automaton *, int64_t, int64_t, uint8_t);
    typedef life_status (*set_many)(life_automaton *, const life_point *, size_t, uint8_t);
    volatile function set = (function)life_automaton_set;
    volatile function set_cells = (function)life_automaton_set_cells;
    for (int on_board = 0; on_board < 2; on_board++) {
        life_automaton *a;
        OK(life_automaton_new(on_board ? "Life:T256,2" : "Life", &a));
        for (int byte = 0; byte < 256; byte++) {
            life_point below = {byte, 1};
            OK(((set_one)set)(a, byte, 0, (uint8_t)byte));
            OK(((set_many)set_cells)(a, &below, 1, (uint8_t)byte));
            CHECK(population(a) == 2 * (uint64_t)byte);
        }
        life_automaton_free(a);
    }
}

static void test_cycles(void) {
    life_cycle cycle;
    life_automaton *a = glider_on("Life:T8,6");
    OK(life_automaton_find_cycle(a, 95, &cycle));
    CHECK(cycle.period == 0 && generation(a) == 0);
    OK(life_automaton_run_until_stable(a, 1000, &cycle));
    CHECK(cycle.start == 0 && cycle.period == 96 && generation(a) == 96);

    OK(load_text(a, "6bo$2o$bo3b3o!", LIFE_LOAD_FILE_GRID));
    OK(life_automaton_run_until_stable(a, 1000, &cycle));
    CHECK(cycle.start == 130 && cycle.period == 1 && population(a) == 0);
    OK(load_text(a, "bo2bo$o$o3bo$4o!", LIFE_LOAD_FILE_GRID));
    OK(life_automaton_run_until_stable(a, 1000, &cycle));
    CHECK(cycle.period == 4 && cycle.dx == -2 && cycle.dy == 0);
    life_automaton_free(a);
}

static void test_census(void) {
    life_automaton *a;
    life_census *census;
    OK(life_automaton_new_builtin("r-pentomino", &a));
    OK(life_automaton_census(a, &census));
    const life_object *object = life_census_object(census, 0);
    CHECK(object->kind == LIFE_KIND_UNSETTLED && !object->period && !object->apgcode);
    life_census_free(census);

    OK(life_automaton_advance(a, 1103));
    OK(life_automaton_census(a, &census));
    size_t cells = 0, objects = 0;
    for (; (object = life_census_object(census, objects)); objects++) {
        for (size_t i = 0; i < object->population; i++, cells++) {
            bool alive;
            OK(life_automaton_get(a, object->cells[i].x, object->cells[i].y, &alive));
            CHECK(alive);
        }
    }
    CHECK(cells == 116 && objects == 25 && life_census_count(census) == 25);
    life_automaton_free(a);

    uint64_t count;
    object = life_census_tally(census, 0, &count);
    CHECK(count == 8 && strcmp(object->name, "block") == 0 && object->speed == NULL);
    CHECK(object->kind == LIFE_KIND_STILL_LIFE && object->bounding_box.cols == 2);
    object = life_census_tally(census, 1, &count);
    CHECK(count == 6 && strcmp(object->apgcode, "xq4_153") == 0 && object->period == 4);
    CHECK(object->kind == LIFE_KIND_SPACESHIP && strcmp(object->speed, "c/4 diagonal") == 0);
    CHECK(life_census_tally(census, 6, NULL) && !life_census_tally(census, 7, &count));
    life_census_free(census);
}

static void test_files(void) {
    static const char picture[] = "......\n..O...\n...O..\n.OOO..\n......\n";
    life_automaton *a = glider_on("Life:P6,5"), *b;
    OK(life_automaton_new(NULL, &b));
    OK(life_automaton_advance(a, 4));
    OK(life_automaton_save(a, in_scratch("glider.rle.gz"), LIFE_FORMAT_AUTO));
    OK(life_automaton_load(b, in_scratch("glider.rle.gz"), LIFE_LOAD_FILE_GRID));
    CHECK(generation(b) == 4 && says(life_automaton_text, b, picture));
    OK(life_automaton_save(a, in_scratch("glider"), LIFE_FORMAT_LIFE_105));
    OK(life_automaton_load(b, in_scratch("glider"), LIFE_LOAD_KEEP_GRID));
    CHECK(generation(b) == 4 && says(life_automaton_text, b, picture));

    GIVES(LIFE_ERROR_FORMAT, load_text(b, "x = 3, y = 1\no?o!", LIFE_LOAD_FILE_GRID));
    CHECK(life_automaton_error_line(b) == 2 && life_automaton_error_column(b) == 2);
    CHECK(blames(b, "line 2, column 2") && strcmp(life_automaton_error(a), "") == 0);
    GIVES(LIFE_ERROR_IO, life_automaton_load(b, in_scratch("missing.rle"), LIFE_LOAD_FILE_GRID));
    CHECK(blames(b, "missing.rle") && life_automaton_error_line(b) == 0);
    GIVES(LIFE_ERROR_BOUNDS, load_text(b, "7o!", LIFE_LOAD_KEEP_GRID));
    GIVES(LIFE_ERROR_ARGUMENT, load_text(b, GLIDER, 99));
    GIVES(LIFE_ERROR_IO, life_automaton_save(b, in_scratch("missing/b.rle"), LIFE_FORMAT_AUTO));
    GIVES(LIFE_ERROR_FORMAT, life_automaton_save(b, in_scratch("b.docx"), LIFE_FORMAT_AUTO));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_save(b, in_scratch("b.rle"), 99));
    CHECK(says(life_automaton_text, b, picture) && says(life_automaton_warnings, b, ""));
    OK(load_text(b, "#CXRLE Pos=50,50\nx = 1, y = 1\no!", LIFE_LOAD_KEEP_GRID));
    CHECK(says(life_automaton_warnings, b, "the pattern lay partly outside the grid, so it was centred\n"));

    for (life_format format = LIFE_FORMAT_AUTO; format <= LIFE_FORMAT_MACROCELL; format++) {
        static const char *const starts[] = {"#CX", "#CX", "!Rule", "#Life 1.05", "#Life 1.06", "[M2]"};
        char *bytes;
        size_t size;
        OK(life_automaton_dropped_by(a, format, &bytes));
        CHECK(strcmp(bytes, format == LIFE_FORMAT_LIFE_106 ? "grid\ngeneration\n" : "") == 0);
        life_text_free(bytes);
        OK(life_automaton_save_bytes(a, format, &bytes, &size));
        CHECK(size == strlen(bytes) && strncmp(bytes, starts[format], strlen(starts[format])) == 0);
        OK(life_automaton_clear(b));
        OK(life_automaton_load_bytes(b, bytes, size, LIFE_LOAD_FILE_GRID));
        CHECK(population(b) == 5);
        life_text_free(bytes);
    }
    OK(load_text(b, "x = 3, y = 1\n3o", LIFE_LOAD_FILE_GRID));
    CHECK(!says(life_automaton_warnings, b, ""));
    life_automaton_free(a);
    life_automaton_free(b);
}

static void test_boards_that_people_save(void) {
    life_automaton *a;
    char *text;
    size_t size;
    OK(life_automaton_new(NULL, &a));
    GIVES(LIFE_ERROR_FORMAT, load_text(a, "1 1\n1 0", LIFE_LOAD_FILE_GRID));
    CHECK(blames(a, "set input-format to matrix") && blames(a, "set input-format to coordinates"));
    OK(life_automaton_set_read_option(a, "input-format", "coordinates"));
    OK(load_text(a, "1 1\n1 0", LIFE_LOAD_FILE_GRID));
    CHECK(population(a) == 2);
    OK(life_automaton_set(a, INT64_C(1) << 40, 0, true));
    OK(life_automaton_warnings_for(a, LIFE_FORMAT_RLE, &text));
    CHECK(strstr(text, "Golly"));
    life_text_free(text);
    OK(life_automaton_set_read_option(a, "input-format", "matrix"));
    OK(load_text(a, "1 1\n1 0", LIFE_LOAD_OWN_SIZE_DEAD));
    CHECK(says(life_automaton_text, a, "OO\nO.\n") && says(life_automaton_warnings, a, ""));

    OK(life_automaton_set_read_option(a, "input-format", ""));
    GIVES(LIFE_ERROR_ARGUMENT, life_automaton_set_read_option(a, "origin", "left"));
    GIVES(LIFE_ERROR_ARGUMENT, load_text(a, "3o!", LIFE_LOAD_OWN_SIZE_TORUS));
    OK(life_automaton_save_bytes(a, LIFE_FORMAT_PGM, &text, &size));
    CHECK(size == 15 && memcmp(text, "P5\n2 2\n255\n\xff\xff\xff\0", size) == 0);
    OK(life_automaton_set_read_option(a, "alive", "black"));
    OK(life_automaton_load_bytes(a, text, size, LIFE_LOAD_OWN_SIZE_TORUS));
    life_text_free(text);
    CHECK(says(life_automaton_text, a, "..\n.O\n"));

    OK(life_automaton_set_read_option(a, "alive", ""));
    OK(life_automaton_save_beside(a, in_scratch("large.rle"), &text));
    OK(life_automaton_load(a, text, LIFE_LOAD_FILE_GRID));
    CHECK(strstr(text, "large") && population(a) == 1 && remove(text) == 0);
    life_text_free(text);
    life_automaton_free(a);
}

static void test_resources(void) {
    life_automaton *a, *twin;
    OK(life_automaton_new_random(2048, 4096, LIFE_EDGES_TORUS, NULL, 0.3, 1, &a));
    OK(life_automaton_new_random(2048, 4096, LIFE_EDGES_TORUS, NULL, 0.3, 1, &twin));
    OK(life_automaton_set_threads(a, 2));
    OK(life_automaton_advance(a, 20));
    OK(life_automaton_advance(twin, 20));
    CHECK(population(a) == population(twin));

    OK(load_text(a, "bo$3bo$2o2b3o!", LIFE_LOAD_FILE_GRID));
    OK(life_automaton_set_memory_limit(a, 1000));
    GIVES(LIFE_ERROR_MEMORY_LIMIT, life_automaton_advance(a, 5206));
    OK(life_automaton_set_memory_limit(a, 100000000));
    OK(life_automaton_advance(a, 5206 - generation(a)));
    CHECK(population(a) == 633);

    uint64_t count = 7;
    load_tiling(a, "********$********$********$********$********$********$********$********$", 33);
    GIVES(LIFE_ERROR_OVERFLOW, life_automaton_population(a, &count));
    CHECK(count == 7);
    char *text = NULL;
    GIVES(LIFE_ERROR_LIMIT, life_automaton_save_bytes(a, LIFE_FORMAT_RLE, &text, NULL));
    CHECK(text == NULL && blames(a, ".mc"));
    life_automaton_free(a);
    life_automaton_free(twin);
}

static void test_board_limit(void) {
    /* Under B0 a board needs a bit for every cell. */
    static const char huge[] = "x=1,y=1,rule=B03/S23:T40000,40000\no!";
    static const char *const others[] = {
        "x=1,y=1,rule=B03/S23:P1,100000000\no!",
        "[M2]\n#R B03/S23:T40000,40000\n*$\n4 0 0 0 1\n",
    };
    static const char large[] = "x=1,y=1,rule=B03/S23:T4000,4000\no!";
    life_automaton *a = glider_on(NULL);
    OK(life_automaton_set_board_limit(a, 1 << 20));
    GIVES(LIFE_ERROR_MEMORY_LIMIT, load_text(a, huge, LIFE_LOAD_FILE_GRID));
    CHECK(blames(a, "40000x40000") && population(a) == 5);
    GIVES(LIFE_ERROR_MEMORY_LIMIT, load_text(a, others[0], LIFE_LOAD_FILE_GRID));
    GIVES(LIFE_ERROR_MEMORY_LIMIT, load_text(a, others[1], LIFE_LOAD_FILE_GRID));

    /* These make no board of that size, and the limit outlasts them. */
    OK(life_automaton_paste_bytes(a, huge, strlen(huge), 9, 9, LIFE_ORIENTATION_IDENTITY));
    OK(load_text(a, "x=1,y=1,rule=B3/S23:T1000,1000\no!", LIFE_LOAD_FILE_GRID));
    OK(load_text(a, huge, LIFE_LOAD_KEEP_GRID));
    GIVES(LIFE_ERROR_MEMORY_LIMIT, load_text(a, large, LIFE_LOAD_FILE_GRID));

    /* The plane's limit does not bind a board. */
    OK(life_automaton_set_board_limit(a, SIZE_MAX));
    OK(life_automaton_set_memory_limit(a, 1 << 20));
    OK(load_text(a, large, LIFE_LOAD_FILE_GRID));
    OK(life_automaton_save(a, in_scratch("large.rle.gz"), LIFE_FORMAT_AUTO));

    OK(life_automaton_set_board_limit(a, 0));
    OK(life_automaton_step(a));
    GIVES(LIFE_ERROR_MEMORY_LIMIT,
          life_automaton_load(a, in_scratch("large.rle.gz"), LIFE_LOAD_FILE_GRID));
    GIVES(LIFE_ERROR_MEMORY_LIMIT, load_text(a, GLIDER, LIFE_LOAD_KEEP_GRID));
    CHECK(generation(a) == 1);
    OK(load_text(a, GLIDER, LIFE_LOAD_FILE_GRID));

    /* The limit also holds for the present board, and can be raised for it. */
    OK(life_automaton_set_board_limit(a, 1 << 20));
    OK(load_text(a, "x=1,y=1,rule=B3/S23:T4000,4000\no!", LIFE_LOAD_FILE_GRID));
    GIVES(LIFE_ERROR_MEMORY_LIMIT, life_automaton_randomize(a, 1, 0));
    OK(life_automaton_set_board_limit(a, 1 << 23));
    OK(life_automaton_randomize(a, 1, 0));
    CHECK(population(a) == 4000 * 4000);
    life_automaton_free(a);
}

static void test_a_huge_board_costs_what_lives_on_it(void) {
    life_automaton *a = glider_on("Life:T1000000000,1000000000"), *refused = NULL;
    char *text;
    OK(life_automaton_advance(a, UINT64_C(4000000000000)));
    OK(life_automaton_text(a, &text));
    CHECK(strcmp(text, ".O.\n..O\nOOO\n") == 0);
    life_text_free(text);

    /* A 32-bit target cannot even count the bytes of the whole area. */
    const life_status too_large = sizeof(size_t) < 8 ? LIFE_ERROR_SIZE : LIFE_ERROR_MEMORY_LIMIT;
    GIVES(too_large, life_automaton_randomize(a, 0.5, 0));
    GIVES(too_large, life_automaton_set_rule(a, "B03/S23"));
    GIVES(too_large, life_automaton_new("B03/S23:T1000000,1000000", &refused));
    GIVES(LIFE_ERROR_LIMIT, life_automaton_save_bytes(a, LIFE_FORMAT_PBM, &text, NULL));
    CHECK(refused == NULL && population(a) == 5);
    life_automaton_free(a);
}

static void test_a_load_keeps_the_board_unless_the_file_names_a_grid(void) {
    life_automaton *a = glider_on("Life:P75,25");
    OK(load_text(a, GLIDER, LIFE_LOAD_AUTO));
    GIVES(LIFE_ERROR_BOUNDS, load_text(a, "76o!", LIFE_LOAD_AUTO));
    CHECK(says(life_automaton_grid_suffix, a, ":P75,25") && population(a) == 5);
    OK(load_text(a, "x = 3, y = 1, rule = B3/S23:T8,8\n3o!", LIFE_LOAD_AUTO));
    CHECK(says(life_automaton_grid_suffix, a, ":T8,8") && population(a) == 3);
    life_automaton_free(a);
}

/* Each call has null for one pointer. */
static void test_null(void) {
    life_automaton *a = glider_on("Life:T8,8"), *made;
    life_census *census;
    life_point point = {0, 0};
    life_cycle cycle;
    life_grid grid;
    life_rect box;
    uint64_t number;
    uint8_t pixel;
    size_t size;
    char *text;
    bool flag;

    REFUSED(life_automaton_new("Life", NULL));
    REFUSED(life_automaton_new_board(4, 4, LIFE_EDGES_TORUS, "Life", NULL));
    REFUSED(life_automaton_new_random(4, 4, LIFE_EDGES_TORUS, "Life", 0.5, 0, NULL));
    REFUSED(life_automaton_new_builtin(NULL, &made));
    REFUSED(life_automaton_new_builtin("glider", NULL));
    REFUSED(life_builtin_names(NULL));

    REFUSED(life_automaton_grid(NULL, &grid));
    REFUSED(life_automaton_rule(NULL, &text));
    REFUSED(life_automaton_generation(NULL, &number));
    REFUSED(life_automaton_earliest_generation(NULL, &number));
    REFUSED(life_automaton_population(NULL, &number));
    REFUSED(life_automaton_bounding_box(NULL, &box));
    REFUSED(life_automaton_get(NULL, 0, 0, &flag));
    REFUSED(life_automaton_live_cells(NULL, &point, 1, &size));
    REFUSED(life_automaton_read_window(NULL, 0, 0, 1, 1, 0, &pixel));
    REFUSED(life_automaton_text(NULL, &text));
    REFUSED(life_automaton_set(NULL, 0, 0, true));
    REFUSED(life_automaton_toggle(NULL, 0, 0, &flag));
    REFUSED(life_automaton_set_cells(NULL, &point, 1, true));
    REFUSED(life_automaton_clear(NULL));
    REFUSED(life_automaton_randomize(NULL, 0.5, 0));
    REFUSED(life_automaton_set_rule(NULL, "Life"));
    REFUSED(life_automaton_paste(NULL, a, 0, 0, 0));
    REFUSED(life_automaton_paste_bytes(NULL, "2o!", 3, 0, 0, 0));
    REFUSED(life_automaton_step(NULL));
    REFUSED(life_automaton_advance(NULL, 1));
    REFUSED(life_automaton_undo(NULL, &flag));
    REFUSED(life_automaton_redo(NULL, &flag));
    REFUSED(life_automaton_rewind_to(NULL, 0));
    REFUSED(life_automaton_run_until_stable(NULL, 1, &cycle));
    REFUSED(life_automaton_find_cycle(NULL, 1, &cycle));
    REFUSED(life_automaton_census(NULL, &census));
    REFUSED(life_automaton_load(NULL, in_scratch("a.rle"), 0));
    REFUSED(life_automaton_load_bytes(NULL, "2o!", 3, 0));
    REFUSED(life_automaton_warnings(NULL, &text));
    REFUSED(life_automaton_save(NULL, in_scratch("a.rle"), 0));
    REFUSED(life_automaton_save_bytes(NULL, 0, &text, &size));
    REFUSED(life_automaton_dropped_by(NULL, 0, &text));
    REFUSED(life_automaton_set_progress(NULL, stop_at_once, &number));
    REFUSED(life_automaton_set_history_budget(NULL, 0));
    REFUSED(life_automaton_set_memory_limit(NULL, 0));
    REFUSED(life_automaton_set_board_limit(NULL, 0));
    REFUSED(life_automaton_set_threads(NULL, 1));

    REFUSED(life_automaton_grid(a, NULL));
    REFUSED(life_automaton_rule(a, NULL));
    REFUSED(life_automaton_generation(a, NULL));
    REFUSED(life_automaton_earliest_generation(a, NULL));
    REFUSED(life_automaton_population(a, NULL));
    REFUSED(life_automaton_bounding_box(a, NULL));
    REFUSED(life_automaton_get(a, 0, 0, NULL));
    REFUSED(life_automaton_live_cells(a, NULL, 1, &size));
    REFUSED(life_automaton_live_cells(a, &point, 1, NULL));
    REFUSED(life_automaton_read_window(a, 0, 0, 1, 1, 0, NULL));
    REFUSED(life_automaton_text(a, NULL));
    REFUSED(life_automaton_set_cells(a, NULL, 1, true));
    REFUSED(life_automaton_paste(a, NULL, 0, 0, 0));
    REFUSED(life_automaton_paste_bytes(a, NULL, 3, 0, 0, 0));
    REFUSED(life_automaton_run_until_stable(a, 1, NULL));
    REFUSED(life_automaton_find_cycle(a, 1, NULL));
    REFUSED(life_automaton_census(a, NULL));
    REFUSED(life_automaton_load(a, NULL, 0));
    REFUSED(life_automaton_load_bytes(a, NULL, 3, 0));
    REFUSED(life_automaton_warnings(a, NULL));
    REFUSED(life_automaton_save(a, NULL, 0));
    REFUSED(life_automaton_dropped_by(a, 0, NULL));
    REFUSED(life_automaton_save_bytes(a, 0, NULL, &size));
    CHECK(blames(a, "\"bytes\" is null") && generation(a) == 0 && population(a) == 5);

    OK(life_automaton_live_cells(a, NULL, 0, &size));
    OK(life_automaton_read_window(a, 0, 0, 0, 9, 0, NULL));
    OK(life_automaton_set_cells(a, NULL, 0, true));
    OK(life_automaton_set_rule(a, NULL));
    OK(life_automaton_toggle(a, 0, 0, NULL));
    OK(life_automaton_undo(a, NULL));
    OK(life_automaton_redo(a, NULL));
    OK(life_automaton_save_bytes(a, 0, &text, NULL));
    CHECK(size == 0 && population(a) == 6);
    life_text_free(text);
    life_automaton_free(a);

    CHECK(strcmp(life_automaton_error(NULL), "") == 0);
    CHECK(life_automaton_error_line(NULL) == 0 && life_automaton_error_column(NULL) == 0);
    CHECK(life_census_count(NULL) == 0);
    CHECK(!life_census_object(NULL, 0) && !life_census_tally(NULL, 0, &number));
    life_automaton_free(NULL);
    life_census_free(NULL);
    life_text_free(NULL);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s SCRATCH_DIRECTORY\n", argv[0]);
        return 2;
    }
    scratch = argv[1];
    test_versions_and_messages();
    test_creating();
    test_surfaces();
    test_cells();
    test_pasting();
    test_history();
    test_rewinding_to_undone_edits();
    test_progress();
    test_progress_reads_outputs();
    test_bytes_as_bools();
    test_cycles();
    test_census();
    test_files();
    test_boards_that_people_save();
    test_resources();
    test_board_limit();
    test_a_huge_board_costs_what_lives_on_it();
    test_a_load_keeps_the_board_unless_the_file_names_a_grid();
    test_null();
    return 0;
}
