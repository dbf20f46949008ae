/* The life_search handle. */
#include "handle.h"

static uint64_t soups(const life_search *search) {
    uint64_t n;
    OK(life_search_soups(search, &n));
    return n;
}

static life_search *run(const char *seed, const char *rule, uint64_t first, uint64_t count) {
    life_search *search;
    OK(life_search_new(seed, NULL, rule, &search));
    OK(life_search_run(search, first, count, NULL, NULL));
    return search;
}

static void check_same(const life_search *a, const life_search *b) {
    size_t i = 0;
    for (const life_object_total *x; (x = life_search_object(a, i)); i++) {
        const life_object_total *y = life_search_object(b, i);
        CHECK(y && !strcmp(x->apgcode, y->apgcode) && x->finds.count == y->finds.count);
        CHECK(x->finds.listed == y->finds.listed);
        CHECK(!memcmp(x->finds.soups, y->finds.soups, x->finds.listed * sizeof(uint64_t)));
    }
    CHECK(i > 5 && !life_search_object(b, i));
    for (i = 0; i < 10; i++) {
        const life_long_lived *x = life_search_longest_lived(a, i);
        const life_long_lived *y = life_search_longest_lived(b, i);
        CHECK(x->soup == y->soup && x->lifespan == y->lifespan);
    }
    CHECK(!life_search_longest_lived(a, 10));
}

static void ranges_merge(void) {
    life_search *whole = run("shared", NULL, 0, 60), *parts = run("shared", NULL, 40, 20);
    life_search *start = run("shared", "Life", 0, 15), *foreign = run("other", NULL, 60, 1);
    OK(life_search_merge(parts, start));
    CHECK(soups(parts) == 35 && life_search_range(parts, 1)->first == 40);
    OK(life_search_run(parts, 15, 25, NULL, NULL));
    CHECK(life_search_range(parts, 0)->count == 60 && !life_search_range(parts, 1));

    GIVES(LIFE_ERROR_ARGUMENT, life_search_merge(parts, parts));
    GIVES(LIFE_ERROR_ARGUMENT, life_search_run(parts, 59, UINT64_MAX - 59, NULL, NULL));
    CHECK(strstr(life_search_error(parts), "overlap"));
    GIVES(LIFE_ERROR_ARGUMENT, life_search_merge(parts, foreign));
    CHECK(strstr(life_search_error(parts), "seeds"));
    check_same(whole, parts);

    const char *commonest = life_search_object(whole, 0)->name;
    CHECK(!strcmp(commonest, "block") || !strcmp(commonest, "blinker"));
    char *id;
    OK(life_search_soup_id(whole, 7, &id));
    CHECK(!strcmp(id, "soup:C1:shared7"));
    life_text_free(id);
    life_search_free(whole), life_search_free(parts);
    life_search_free(start), life_search_free(foreign);
}

struct watch {
    life_search *search;
    uint64_t done;
};

static int stop_once_begun(uint64_t done, void *context) {
    struct watch *watch = context;
    GIVES(LIFE_ERROR_BUSY, life_search_run(watch->search, 0, 1, NULL, NULL));
    CHECK(!life_search_growing(watch->search));
    watch->done = done;
    return done > 0;
}

static void cancelling_keeps_what_is_done(void) {
    struct watch watch = {run("shared", "Seeds", 0, 0), 0};
    GIVES(LIFE_ERROR_CANCELLED, life_search_run(watch.search, 5, 1000000, stop_once_begun, &watch));
    CHECK(watch.done > 0 && soups(watch.search) == watch.done);
    const life_finds *unsettled = life_search_unsettled(watch.search);
    CHECK(unsettled->count == watch.done && unsettled->soups[0] == 5);
    CHECK(life_search_growing(watch.search)->count == 0);
    life_search_free(watch.search);
}

static void bad_arguments(void) {
    life_search *search = NULL;
    GIVES(LIFE_ERROR_NULL, life_search_new(NULL, NULL, NULL, &search));
    GIVES(LIFE_ERROR_NULL, life_search_new("a", NULL, NULL, NULL));
    GIVES(LIFE_ERROR_ARGUMENT, life_search_new("a", "C3", NULL, &search));
    GIVES(LIFE_ERROR_RULE, life_search_new("a", NULL, "B3/S9", &search));
    GIVES(LIFE_ERROR_RULE, life_search_new("a", NULL, "Life:T8,8", &search));
    CHECK(!search && !life_search_object(NULL, 0) && !*life_search_error(NULL));
    GIVES(LIFE_ERROR_NULL, life_search_run(NULL, 0, 1, NULL, NULL));

    OK(life_search_new("a", "D4_+2", NULL, &search));
    OK(life_search_set_threads(search, 1));
    GIVES(LIFE_ERROR_ARGUMENT, life_search_run(search, UINT64_MAX, 1, NULL, NULL));
    GIVES(LIFE_ERROR_NULL, life_search_merge(search, NULL));
    GIVES(LIFE_ERROR_NULL, life_search_soups(search, NULL));
    GIVES(LIFE_ERROR_NULL, life_search_soup_id(search, 0, NULL));
    life_search_free(search), life_search_free(NULL);
}

int main(void) {
    ranges_merge();
    cancelling_keeps_what_is_done();
    bad_arguments();
    return 0;
}
