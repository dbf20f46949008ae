/* What a player or a page does: one generation at a time, with the history on, and the population
 * read after each. It prints the last one.
 *     single_steps FILE GENERATIONS */
#include <inttypes.h>
#include <life.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    life_automaton *automaton;
    uint64_t population = 0;
    if (argc != 3 || life_automaton_new(NULL, &automaton) != LIFE_OK) return 2;
    life_status status = life_automaton_load(automaton, argv[1], LIFE_LOAD_FILE_GRID);
    for (long left = atol(argv[2]); left > 0 && status == LIFE_OK; left--) {
        status = life_automaton_step(automaton);
        if (status == LIFE_OK) status = life_automaton_population(automaton, &population);
    }
    if (status == LIFE_OK) printf("%" PRIu64 "\n", population);
    else fprintf(stderr, "%s\n", life_automaton_error(automaton));
    life_automaton_free(automaton);
    return status != LIFE_OK;
}
