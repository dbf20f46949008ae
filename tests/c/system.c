/* The handle when the system refuses memory or threads, and after fork. For Linux, and without
 * sanitizers, which need far more address space. */
#define _XOPEN_SOURCE 700
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "handle.h"

#define MIB ((rlim_t)1 << 20)

/* Runs `test` in a process of its own, so that its limits end with it, and a hang is a failure. */
static void in_child(void (*test)(void)) {
    int status;
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(60);
        test();
        _exit(0);
    }
    CHECK(waitpid(child, &status, 0) == child);
    if (WIFSIGNALED(status)) fprintf(stderr, "a child died of signal %d\n", WTERMSIG(status));
    CHECK(status == 0);
}

/* Lets the process map only `bytes` more than it has, or any amount for RLIM_INFINITY. */
static void leave_address_space(rlim_t bytes) {
    struct rlimit limit;
    unsigned long pages;
    FILE *statm = fopen("/proc/self/statm", "r");
    CHECK(statm && fscanf(statm, "%lu", &pages) == 1 && fclose(statm) == 0);
    CHECK(getrlimit(RLIMIT_AS, &limit) == 0);
    rlim_t mapped = pages * (rlim_t)sysconf(_SC_PAGESIZE);
    limit.rlim_cur = bytes == RLIM_INFINITY ? limit.rlim_max : mapped + bytes;
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
}

/* A smaller board would start no threads. */
static life_automaton *large_soup(void) {
    life_automaton *a;
    OK(life_automaton_new_random(2048, 4096, LIFE_EDGES_TORUS, NULL, 0.3, 1, &a));
    return a;
}

/* Under B0 even an empty board takes a bit for each cell. */
static void no_memory_for_a_board(void) {
    life_automaton *a, *huge = NULL;
    OK(life_automaton_new_builtin("glider", &a));
    leave_address_space(64 * MIB);
    GIVES(LIFE_ERROR_MEMORY, life_automaton_new("B03/S23:T40000,40000", &huge));
    GIVES(LIFE_ERROR_MEMORY, load_text(a, "x=1,y=1,rule=B03/S23:T40000,40000\no!", LIFE_LOAD_FILE_GRID));
    CHECK(huge == NULL && blames(a, "out of memory") && population(a) == 5);
    life_automaton_free(a);
}

static void no_memory_for_a_text(void) {
    life_automaton *a;
    char *text = NULL;
    OK(life_automaton_new("Life:T8192,8192", &a));
    leave_address_space(8 * MIB);
    GIVES(LIFE_ERROR_MEMORY, life_automaton_text(a, &text));
    CHECK(text == NULL);
    life_automaton_free(a);
}

/* A file of under 200 bytes holds 2^26 cells, whose RLE needs at least 2 bytes each. */
static void no_memory_for_saving(void) {
    life_automaton *a;
    char *text = NULL;
    OK(life_automaton_new(NULL, &a));
    load_tiling(a, "*$", 16);
    leave_address_space(64 * MIB);
    GIVES(LIFE_ERROR_MEMORY, life_automaton_save_bytes(a, LIFE_FORMAT_RLE, &text, NULL));
    CHECK(text == NULL && population(a) == 1 << 26);
    OK(life_automaton_save_bytes(a, LIFE_FORMAT_MACROCELL, &text, NULL));
    life_text_free(text);
    life_automaton_free(a);
}

/* Stepping the caller's own cells needs none. */
static void no_memory_for_steps(void) {
    enum { SIDE = 4096, STRIDE = SIDE + 1 };
    static uint8_t cells[SIDE][STRIDE] = {{0}};
    memset(&cells[1][0], 7, 3); /* a blinker */
    leave_address_space(MIB / 4);
    GIVES(LIFE_ERROR_THREADS, life_steps_strided(cells, SIDE, SIDE, STRIDE, 1, 9, NULL, 0, 2, 1));
    CHECK(cells[1][0] == 7);
    OK(life_steps_strided(cells, SIDE, SIDE, STRIDE, 1, 9, NULL, LIFE_EDGES_DEAD, 1, 1));
    CHECK(cells[0][1] == 1 && cells[1][1] == 1 && cells[2][1] == 1 && cells[1][0] == 0);
    OK(life_steps_strided(cells, 128, 128, STRIDE, SIDE / 128, 9, NULL, LIFE_EDGES_DEAD, 1, 2));
    CHECK(cells[1][0] == 2 && cells[1][1] == 2 && cells[1][2] == 2 && cells[0][1] == 0);
}

static void no_threads(void) {
    life_automaton *a = large_soup();
    /* Less than the stack of one thread. */
    leave_address_space(MIB);
    GIVES(LIFE_ERROR_THREADS, life_automaton_set_threads(a, 2));
    leave_address_space(RLIM_INFINITY);
    OK(life_automaton_step(a));
    OK(life_automaton_set_threads(a, 2));
    life_automaton_free(a);
}

/* Only the forking thread lives on in a child, so the child's handle has lost its threads. */
static life_automaton *inherited;
static uint64_t population_at_40;

static void free_inherited(void) { life_automaton_free(inherited); }

static void use_inherited(void) {
    OK(life_automaton_advance(inherited, 40 - generation(inherited)));
    CHECK(population(inherited) == population_at_40);
    OK(life_automaton_rewind_to(inherited, 3));
    OK(life_automaton_advance(inherited, 37));
    CHECK(population(inherited) == population_at_40);
}

static void use_and_fork_again(void) {
    use_inherited();
    OK(life_automaton_rewind_to(inherited, 20));
    in_child(use_inherited);
    free_inherited();
}

static void change_threads(void) {
    OK(life_automaton_set_threads(inherited, 3));
    use_inherited();
    free_inherited();
}

static void threads_across_fork(void) {
    life_automaton *twin = large_soup();
    OK(life_automaton_advance(twin, 40));
    population_at_40 = population(twin);
    life_automaton_free(twin);

    inherited = large_soup();
    OK(life_automaton_set_threads(inherited, 2));
    OK(life_automaton_advance(inherited, 20));
    in_child(free_inherited);
    in_child(use_and_fork_again);
    in_child(change_threads);
    use_inherited();
    free_inherited();
}

int main(void) {
    in_child(no_memory_for_a_board);
    in_child(no_memory_for_a_text);
    in_child(no_memory_for_saving);
    in_child(no_memory_for_steps);
    in_child(no_threads);
    in_child(threads_across_fork);
    return 0;
}
