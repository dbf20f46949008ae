/* A program for release 3393653 that calls each of its functions, and has the C examples of its manual.
 * Run it at the top of the repository. Usage: program SCRATCH_FILE */
#include "../c/handle.h"

static bool take_text(char *text, const char *part) {
    bool found = strstr(text, part) != NULL;
    life_text_free(text);
    return found;
}

static void library(void) {
    char *names;
    CHECK(strncmp(life_version(), "0.", 2) == 0 && *life_backend_name());
    CHECK(strcmp(life_status_message(LIFE_ERROR_IO), life_status_message(-1)) != 0);
    OK(life_builtin_names(&names));
    CHECK(take_text(names, "\ngosper-gun\n"));
}

static void arrays(void) {
    uint8_t cells[25] = {[11] = 1, 1, 1};
    life(cells, 5, 5);
    CHECK(cells[7] == 255 && cells[11] == 0);
    OK(life_steps(cells, 5, 5, 101));
    CHECK(cells[7] == 0 && cells[11] == 255);
    OK(life_step_strided(cells + 1, 3, 5, 5, "B/S2", LIFE_EDGES_DEAD));
    CHECK(cells[11] == 0 && cells[12] == 255 && cells[13] == 0);
}

static void editing(void) {
    life_automaton *a, *glider;
    life_point cells[2] = {{4, 0}, {4, 1}};
    life_grid grid;
    life_rect box;
    uint8_t pixels[2];
    size_t count;
    char *text;
    bool alive;
    OK(life_automaton_new_board(5, 4, LIFE_EDGES_DEAD, "HighLife", &a));
    OK(life_automaton_grid(a, &grid));
    CHECK(grid.cols == 5 && grid.rows == 4 && grid.edges == LIFE_EDGES_DEAD);
    OK(life_automaton_set_rule(a, "Seeds"));
    OK(life_automaton_rule(a, &text));
    CHECK(take_text(text, "B2/S"));

    OK(life_automaton_new_builtin("glider", &glider));
    OK(life_automaton_paste(a, glider, 0, 1, LIFE_ORIENTATION_MIRROR_Y));
    OK(life_automaton_set_cells(a, cells, 2, true));
    OK(life_automaton_set(a, 4, 1, false));
    OK(life_automaton_toggle(a, 4, 3, &alive));
    CHECK(alive);
    OK(life_automaton_text(a, &text));
    CHECK(take_text(text, "....O\nOOO..\n..O..\n.O..O\n"));
    OK(life_automaton_get(a, 4, 1, &alive));
    OK(life_automaton_read_window(a, 3, 0, 2, 1, 0, pixels));
    CHECK(!alive && pixels[0] == 0 && pixels[1] == 255);

    OK(life_automaton_clear(a));
    OK(life_automaton_paste_bytes(a, "2o!", 3, 3, 2, LIFE_ORIENTATION_ROTATE_90));
    OK(life_automaton_bounding_box(a, &box));
    CHECK(box.x == 3 && box.y == 2 && box.cols == 1 && box.rows == 2);
    OK(life_automaton_live_cells(a, cells, 2, &count));
    CHECK(count == 2 && cells[0].x == 3 && cells[0].y + cells[1].y == 5);
    GIVES(LIFE_ERROR_BOUNDS, life_automaton_set(a, 5, 0, true));
    life_automaton_free(a);
    life_automaton_free(glider);
}

static void random_boards(void) {
    life_automaton *a;
    uint64_t count;
    OK(life_automaton_new_random(600, 40, LIFE_EDGES_TORUS, NULL, 0.35, 0, &a));
    OK(life_automaton_population(a, &count));
    CHECK(count == 8476);
    OK(life_automaton_set_threads(a, 2));
    OK(life_automaton_randomize(a, 0.35, 9));
    CHECK(population(a) == 8559);
    life_automaton_free(a);
}

static int cancel(uint64_t done, void *context) {
    (void)done;
    return *(int *)context;
}

static void running(void) {
    life_automaton *a;
    life_cycle cycle;
    uint64_t number;
    bool moved;
    int yes = 1;
    OK(life_automaton_new_builtin("lwss", &a));
    OK(life_automaton_step(a));
    OK(life_automaton_advance(a, 99));
    OK(life_automaton_undo(a, &moved));
    CHECK(moved && generation(a) == 1);
    OK(life_automaton_redo(a, &moved));
    CHECK(moved && generation(a) == 100);
    OK(life_automaton_rewind_to(a, 40));
    OK(life_automaton_find_cycle(a, 10, &cycle));
    CHECK(cycle.start == 40 && cycle.period == 4 && llabs(cycle.dx) == 2 && cycle.dy == 0);
    OK(life_automaton_run_until_stable(a, 10, &cycle));
    OK(life_automaton_generation(a, &number));
    CHECK(cycle.period == 4 && number == 44);
    OK(life_automaton_set_history_budget(a, 0));
    OK(life_automaton_earliest_generation(a, &number));
    CHECK(number == 44);

    OK(load_text(a, "bo$3bo$2o2b3o!", LIFE_LOAD_FILE_GRID));
    OK(life_automaton_set_memory_limit(a, 1000));
    GIVES(LIFE_ERROR_MEMORY_LIMIT, life_automaton_advance(a, 5206));
    OK(life_automaton_set_memory_limit(a, 100000000));
    OK(load_text(a, "x = 3, y = 1, rule = Life:T9,9\n3o!", LIFE_LOAD_FILE_GRID));
    OK(life_automaton_set_progress(a, cancel, &yes));
    GIVES(LIFE_ERROR_CANCELLED, life_automaton_advance(a, 1000000));
    life_automaton_free(a);
}

static void files(const char *path) {
    life_automaton *a;
    size_t size;
    char *text;
    OK(life_automaton_new("HighLife:T9,9", &a));
    OK(life_automaton_load_bytes(a, "x=3,y=1\n3o", 10, LIFE_LOAD_KEEP_GRID));
    OK(life_automaton_warnings(a, &text));
    CHECK(take_text(text, "!"));
    OK(life_automaton_dropped_by(a, LIFE_FORMAT_LIFE_106, &text));
    CHECK(take_text(text, "grid\n"));
    OK(life_automaton_save_bytes(a, LIFE_FORMAT_LIFE_106, &text, &size));
    CHECK(size == strlen(text) && take_text(text, "#Life 1.06"));
    OK(life_automaton_save(a, path, LIFE_FORMAT_MACROCELL));
    OK(life_automaton_clear(a));
    OK(life_automaton_load(a, path, LIFE_LOAD_FILE_GRID));
    CHECK(population(a) == 3);
    GIVES(LIFE_ERROR_FORMAT, load_text(a, "x = 3, y = 1\noo?!", LIFE_LOAD_FILE_GRID));
    CHECK(life_automaton_error_line(a) == 2 && life_automaton_error_column(a) == 3);
    CHECK(*life_automaton_error(a));
    life_automaton_free(a);
}

static void census(void) {
    life_automaton *a;
    life_census *found;
    uint64_t count;
    OK(life_automaton_new(NULL, &a));
    OK(life_automaton_paste_bytes(a, "3o$o$bo!", 8, 10, 20, LIFE_ORIENTATION_MIRROR_X));
    OK(life_automaton_census(a, &found));
    const life_object *glider = life_census_object(found, 0);
    CHECK(life_census_count(found) == 1 && glider->kind == LIFE_KIND_SPACESHIP);
    CHECK(glider->period == 4 && glider->dx == 1 && glider->dy == -1);
    CHECK(glider->bounding_box.x == 10 && glider->bounding_box.y == 20);
    CHECK(glider->population == 5 && glider->cells[4].x / 10 == 1 && glider->cells[4].y / 10 == 2);
    CHECK(strcmp(glider->apgcode, "xq4_153") == 0 && strcmp(glider->name, "glider") == 0);
    CHECK(strcmp(glider->speed, "c/4 diagonal") == 0);
    CHECK(life_census_tally(found, 0, &count)->period == 4 && count == 1);
    life_census_free(found);
    life_automaton_free(a);
}

static void copies(void) {
    const uint8_t cells[6] = {1, 0, 0, 0, 0, 7}, all_die[512] = {0};
    life_automaton *a, *copy;
    char rule[LIFE_RULE_SIZE], *text;
    bool equal;
    OK(life_rule_from_outcomes(all_die, rule, sizeof rule));
    CHECK(strcmp(rule, "B/S") == 0);
    GIVES(LIFE_ERROR_RULE, life_automaton_new("345/2/4", &a));
    CHECK(strstr(life_constructor_error(), "Generations"));

    OK(life_automaton_new_cells(cells, 3, 2, LIFE_EDGES_DEAD, "B0/S8", &a));
    OK(life_automaton_grid_suffix(a, &text));
    CHECK(take_text(text, ":P3,2"));
    OK(life_automaton_warnings_for(a, LIFE_FORMAT_RLE, &text));
    CHECK(take_text(text, "Golly"));
    OK(life_automaton_new_copy(a, &copy));
    OK(life_automaton_equals(a, copy, &equal));
    CHECK(equal && population(copy) == 2);
    OK(life_automaton_paste_random(copy, 0, 0, 3, 1, 1.0, 0));
    CHECK(population(copy) == 4);
    life_automaton_free(a);
    life_automaton_free(copy);
}

/* The release's manual said to convert after loading a file from Golly, and before saving one for it. */
static void to_and_from_golly(void) {
    life_automaton *a;
    bool differs;
    size_t size;
    char *text;
    OK(life_automaton_new(NULL, &a));
    OK(load_text(a, "x = 3, y = 1, rule = B0123478/S01234678:T8,8\n3o!", LIFE_LOAD_FILE_GRID));
    OK(life_automaton_convert_b0(a, &differs));
    CHECK(differs && population(a) == 61);
    OK(life_automaton_step(a));
    OK(life_automaton_convert_b0(a, NULL));
    OK(life_automaton_save_bytes(a, LIFE_FORMAT_RLE, &text, &size));
    CHECK(take_text(text, "\n3$4bo$4bo$4bo!"));
    life_automaton_free(a);
}

static void load_options(const char *path) {
    life_automaton *a;
    char *saved;
    OK(life_automaton_new(NULL, &a));
    OK(life_automaton_set_read_option(a, "alive", "b"));
    OK(load_text(a, "abb\nbab\n", LIFE_LOAD_OWN_SIZE_DEAD));
    CHECK(population(a) == 4);
    life_automaton_free(a);

    OK(life_automaton_new_builtin("glider", &a));
    OK(life_automaton_set_board_limit(a, 1000));
    GIVES(LIFE_ERROR_MEMORY_LIMIT, load_text(a, "x=1,y=1,rule=Life:T4000,4000\no!", LIFE_LOAD_FILE_GRID));
    OK(life_automaton_save_beside(a, path, &saved));
    OK(life_automaton_clear(a));
    OK(life_automaton_load(a, saved, LIFE_LOAD_FILE_GRID));
    CHECK(population(a) == 5 && take_text(saved, path));
    life_automaton_free(a);
}

static void identify(void) {
    life_automaton *a;
    life_identification *gun;
    OK(life_automaton_new_builtin("gosper-gun", &a));
    OK(life_automaton_identify(a, LIFE_IDENTIFY_DEFAULT_LIMIT, &gun));
    CHECK(gun->kind == LIFE_PATTERN_GUN && gun->period == 30);
    CHECK(life_census_count(gun->output) == 1 && !life_census_is_cut_short(gun->output));
    life_identification_free(gun);
    life_automaton_free(a);
}

static void search(void) {
    life_search *first, *second;
    uint64_t soups;
    char *id;
    OK(life_search_new("mine", "C1", NULL, &first));
    OK(life_search_new("mine", "C1", NULL, &second));
    OK(life_search_set_threads(first, 2));
    OK(life_search_run(first, 0, 6, NULL, NULL));
    OK(life_search_run(second, 10, 4, NULL, NULL));
    OK(life_search_merge(first, second));
    CHECK(life_search_merge(first, second) != LIFE_OK && *life_search_error(first));
    OK(life_search_soups(first, &soups));
    CHECK(soups == 10 && life_search_range(first, 1)->first == 10);
    const life_object_total *block = life_search_object(first, 0);
    CHECK(strcmp(block->name, "block") == 0 && block->finds.count == 67 && block->finds.soups[1] == 2);
    CHECK(life_search_longest_lived(first, 0)->lifespan == 960);
    CHECK(life_search_growing(first)->count == 0 && life_search_unsettled(first)->count == 0);
    OK(life_search_soup_id(first, 13, &id));
    CHECK(take_text(id, "soup:C1:mine13"));
    life_search_free(first);
    life_search_free(second);
}

/* The manual's examples follow, with checks in place of their printing. */

static void example_of_a_blinker(void) {
    uint8_t cells[5][5] = {{0}, {0}, {0, 255, 255, 255, 0}};
    life(&cells[0][0], 5, 5);
    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 5; x++) CHECK(cells[y][x] == (x == 2 && y >= 1 && y <= 3 ? 255 : 0));
    }
}

static void example_of_a_cycle(void) {
    life_automaton *a;
    life_cycle cycle;
    OK(life_automaton_new(NULL, &a));
    OK(life_automaton_load(a, "examples/patterns/repeaters.life", LIFE_LOAD_FILE_GRID));
    OK(life_automaton_run_until_stable(a, 100000, &cycle));
    CHECK(cycle.period == 30 && cycle.start == 0);
    life_automaton_free(a);
}

static void example_of_a_batch(void) {
    static uint8_t boards[1000][25][75];
    memset(&boards[999][5][5], 1, 3);
    OK(life_steps_batch(&boards[0][0][0], 75, 25, 1000, 100, NULL, LIFE_EDGES_TORUS));
    CHECK(boards[999][5][5] == 255 && boards[999][4][6] == 0);
}

static void example_of_a_bitmap(void) {
    static uint8_t bits[128 * 64 / 8], scratch[LIFE_BITMAP_SCRATCH_SIZE(128, LIFE_LAYOUT_PAGES)];
    const life_bitmap screen = {
        .bits = bits, .cols = 128, .rows = 64, .stride = 128,
        .layout = LIFE_LAYOUT_PAGES, .edges = LIFE_EDGES_TORUS,
        .scratch = scratch, .scratch_size = sizeof scratch,
    };
    life_summary summary;
    bits[10] = bits[11] = 0x18; /* a block */
    OK(life_bitmap_step(&screen, &summary));
    CHECK(!summary.changed && summary.population == 4);
    OK(life_bitmap_step_rule(&screen, "B2/S", NULL));
    CHECK(bits[9] == 0x18 && bits[10] == 0x24);
}

static void example_of_finding(void) {
    life_automaton *a, *glider;
    life_occurrences *found;
    OK(life_automaton_new_builtin("r-pentomino", &a));
    OK(life_automaton_new_builtin("glider", &glider));
    OK(life_automaton_advance(a, 1103));
    OK(life_automaton_find(a, glider, LIFE_FIND_ANY_PHASE, &found));
    CHECK(life_occurrences_count(found) == 6 && life_occurrences_get(found, 0)->bounding_box.x == 237);
    life_occurrences_free(found);
    life_automaton_free(a);
    life_automaton_free(glider);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    library();
    arrays();
    editing();
    random_boards();
    running();
    files(argv[1]);
    census();
    copies();
    to_and_from_golly();
    load_options(argv[1]);
    identify();
    search();
    example_of_a_blinker();
    example_of_a_cycle();
    example_of_a_batch();
    example_of_a_bitmap();
    example_of_finding();
    return 0;
}
