/* life_automaton_identify. */
#include "handle.h"

static life_identification *identify(life_automaton *a, const char *text, uint64_t limit) {
    life_identification *found = NULL;
    OK(load_text(a, text, LIFE_LOAD_FILE_GRID));
    OK(life_automaton_identify(a, limit, &found));
    CHECK(generation(a) == 0);
    return found;
}

int main(void) {
    life_automaton *a = NULL;
    OK(life_automaton_new("B3/S23", &a));

    life_identification *found = identify(a, "b2o$2o$bo!", LIFE_IDENTIFY_DEFAULT_LIMIT);
    CHECK(found->kind == LIFE_PATTERN_SETTLES && found->lifespan == 1103 && !found->output);
    CHECK(life_census_count(found->census) == 25 && !life_census_is_cut_short(found->census));
    life_identification_free(found);

    found = identify(a, "b2o$2o$bo!", 100);
    CHECK(found->kind == LIFE_PATTERN_UNKNOWN && !found->census && found->generation_reached == 100);
    life_identification_free(found);

    found = identify(a, "bo$2bo$3o!", 100);
    CHECK(found->kind == LIFE_PATTERN_SPACESHIP && found->period == 4 && found->dx == 1);
    CHECK(!strcmp(found->apgcode, "xq4_153") && !strcmp(found->speed, "c/4 diagonal"));
    life_identification_free(found);

    found = identify(a, "3obo$o$3b2o$b2obo$obobo!", LIFE_IDENTIFY_DEFAULT_LIMIT);
    CHECK(found->kind == LIFE_PATTERN_PUFFER && found->period == 288 && !found->census);
    CHECK(!strcmp(life_census_object(found->output, 0)->name, "block"));
    life_identification_free(found);

    GIVES(LIFE_ERROR_NULL, life_automaton_identify(a, 1, NULL));
    GIVES(LIFE_ERROR_NULL, life_automaton_identify(NULL, 1, &found));
    life_identification_free(NULL);
    life_automaton_free(a);
    return 0;
}
