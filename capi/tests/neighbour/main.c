/* Uses liblife.a and another Rust archive in one program. */
#include <life.h>

bool neighbour_catches_a_panic(void);

int main(void) {
    life_automaton *acorn;
    uint64_t population = 0;
    if (life_automaton_new_builtin("acorn", &acorn)) return 1;
    int failed = life_automaton_advance(acorn, 5206) || !neighbour_catches_a_panic() ||
                 life_automaton_population(acorn, &population);
    life_automaton_free(acorn);
    return failed || population != 633;
}
