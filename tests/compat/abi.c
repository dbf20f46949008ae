/* The numbers and layouts that released programs have compiled in. It is built with the released
 * header and with today's, and must compile with both. */
#include <life.h>

#define ASSERT(condition) _Static_assert(condition, #condition)
#define IS(expression, type) _Generic(expression, type: 1, default: 0)

/* Offsets and sizes are those of 64-bit targets. The types hold everywhere. A struct that only
 * the library allocates may grow, so its size is a least size. */
#define ON_64_BITS(condition) (sizeof(void *) != 8 || (condition))
#define FIELD(record, field, type, offset)  \
    ASSERT(IS(((record *)0)->field, type)); \
    ASSERT(ON_64_BITS(offsetof(record, field) == (offset)))

ASSERT(LIFE_OK == 0);
ASSERT(LIFE_ERROR_NULL == 1);
ASSERT(LIFE_ERROR_ARGUMENT == 2);
ASSERT(LIFE_ERROR_SIZE == 3);
ASSERT(LIFE_ERROR_MEMORY == 4);
ASSERT(LIFE_ERROR_RULE == 5);
ASSERT(LIFE_ERROR_BOUNDS == 6);
ASSERT(LIFE_ERROR_OVERFLOW == 7);
ASSERT(LIFE_ERROR_MEMORY_LIMIT == 8);
ASSERT(LIFE_ERROR_LIMIT == 9);
ASSERT(LIFE_ERROR_HISTORY == 10);
ASSERT(LIFE_ERROR_IO == 11);
ASSERT(LIFE_ERROR_FORMAT == 12);
ASSERT(LIFE_ERROR_CANCELLED == 13);
ASSERT(LIFE_ERROR_THREADS == 14);
ASSERT(LIFE_ERROR_BUSY == 15);
ASSERT(LIFE_ERROR_INTERNAL == 16);

ASSERT(LIFE_EDGES_TORUS == 0);
ASSERT(LIFE_EDGES_DEAD == 1);
ASSERT(LIFE_EDGES_OTHER == 2);

ASSERT(LIFE_FORMAT_AUTO == 0);
ASSERT(LIFE_FORMAT_RLE == 1);
ASSERT(LIFE_FORMAT_PLAINTEXT == 2);
ASSERT(LIFE_FORMAT_LIFE_105 == 3);
ASSERT(LIFE_FORMAT_LIFE_106 == 4);
ASSERT(LIFE_FORMAT_MACROCELL == 5);
ASSERT(LIFE_FORMAT_MATRIX == 6);
ASSERT(LIFE_FORMAT_CSV == 7);
ASSERT(LIFE_FORMAT_JSON == 8);
ASSERT(LIFE_FORMAT_PBM == 9);
ASSERT(LIFE_FORMAT_PGM == 10);
ASSERT(LIFE_FORMAT_NPY == 11);

ASSERT(LIFE_LOAD_FILE_GRID == 0);
ASSERT(LIFE_LOAD_KEEP_GRID == 1);
ASSERT(LIFE_LOAD_OWN_SIZE_TORUS == 2);
ASSERT(LIFE_LOAD_OWN_SIZE_DEAD == 3);

ASSERT(LIFE_ORIENTATION_IDENTITY == 0);
ASSERT(LIFE_ORIENTATION_ROTATE_90 == 1);
ASSERT(LIFE_ORIENTATION_ROTATE_180 == 2);
ASSERT(LIFE_ORIENTATION_ROTATE_270 == 3);
ASSERT(LIFE_ORIENTATION_MIRROR_X == 4);
ASSERT(LIFE_ORIENTATION_MIRROR_Y == 5);
ASSERT(LIFE_ORIENTATION_TRANSPOSE == 6);
ASSERT(LIFE_ORIENTATION_ANTI_TRANSPOSE == 7);

ASSERT(LIFE_KIND_UNSETTLED == 0);
ASSERT(LIFE_KIND_STILL_LIFE == 1);
ASSERT(LIFE_KIND_OSCILLATOR == 2);
ASSERT(LIFE_KIND_SPACESHIP == 3);

ASSERT(LIFE_PATTERN_UNKNOWN == 0);
ASSERT(LIFE_PATTERN_STILL_LIFE == 1);
ASSERT(LIFE_PATTERN_OSCILLATOR == 2);
ASSERT(LIFE_PATTERN_SPACESHIP == 3);
ASSERT(LIFE_PATTERN_GUN == 4);
ASSERT(LIFE_PATTERN_PUFFER == 5);
ASSERT(LIFE_PATTERN_SETTLES == 6);
ASSERT(LIFE_PATTERN_DIES == 7);

ASSERT(LIFE_FIND_ANY_PHASE == 1);
ASSERT(LIFE_FIND_SAME_ORIENTATION == 2);

ASSERT(LIFE_RULE_SIZE == 96);

ASSERT(IS((life_status)0, int32_t));
ASSERT(IS((life_edges)0, int32_t));
ASSERT(IS((life_load)0, int32_t));
ASSERT(IS((life_format)0, int32_t));
ASSERT(IS((life_orientation)0, int32_t));
ASSERT(IS((life_kind)0, int32_t));
ASSERT(IS((life_layout)0, int32_t));
ASSERT(IS((life_pattern_kind)0, int32_t));
ASSERT(IS((life_find_flags)0, uint32_t));
ASSERT(IS((life_progress)0, int (*)(uint64_t, void *)));

FIELD(life_grid, cols, size_t, 0);
FIELD(life_grid, rows, size_t, 8);
FIELD(life_grid, edges, life_edges, 16);
ASSERT(ON_64_BITS(sizeof(life_grid) == 24));

FIELD(life_rect, x, int64_t, 0);
FIELD(life_rect, y, int64_t, 8);
FIELD(life_rect, cols, uint64_t, 16);
FIELD(life_rect, rows, uint64_t, 24);
ASSERT(ON_64_BITS(sizeof(life_rect) == 32));

FIELD(life_point, x, int64_t, 0);
FIELD(life_point, y, int64_t, 8);
ASSERT(ON_64_BITS(sizeof(life_point) == 16));

FIELD(life_cycle, start, uint64_t, 0);
FIELD(life_cycle, period, uint64_t, 8);
FIELD(life_cycle, dx, int64_t, 16);
FIELD(life_cycle, dy, int64_t, 24);
ASSERT(ON_64_BITS(sizeof(life_cycle) == 32));

FIELD(life_object, kind, life_kind, 0);
FIELD(life_object, period, uint64_t, 8);
FIELD(life_object, dx, int64_t, 16);
FIELD(life_object, dy, int64_t, 24);
FIELD(life_object, bounding_box, life_rect, 32);
FIELD(life_object, population, size_t, 64);
FIELD(life_object, cells, const life_point *, 72);
FIELD(life_object, apgcode, const char *, 80);
FIELD(life_object, name, const char *, 88);
FIELD(life_object, speed, const char *, 96);
ASSERT(ON_64_BITS(sizeof(life_object) >= 104));

FIELD(life_occurrence, bounding_box, life_rect, 0);
FIELD(life_occurrence, phase, uint64_t, 32);
FIELD(life_occurrence, orientation, life_orientation, 40);
ASSERT(ON_64_BITS(sizeof(life_occurrence) >= 48));

FIELD(life_identification, kind, life_pattern_kind, 0);
FIELD(life_identification, period, uint64_t, 8);
FIELD(life_identification, dx, int64_t, 16);
FIELD(life_identification, dy, int64_t, 24);
FIELD(life_identification, lifespan, uint64_t, 32);
FIELD(life_identification, generation_reached, uint64_t, 40);
FIELD(life_identification, apgcode, const char *, 48);
FIELD(life_identification, name, const char *, 56);
FIELD(life_identification, speed, const char *, 64);
FIELD(life_identification, census, const life_census *, 72);
FIELD(life_identification, output, const life_census *, 80);
ASSERT(ON_64_BITS(sizeof(life_identification) >= 88));

FIELD(life_soup_range, first, uint64_t, 0);
FIELD(life_soup_range, count, uint64_t, 8);
ASSERT(ON_64_BITS(sizeof(life_soup_range) >= 16));

FIELD(life_finds, count, uint64_t, 0);
FIELD(life_finds, listed, size_t, 8);
FIELD(life_finds, soups, const uint64_t *, 16);
ASSERT(ON_64_BITS(sizeof(life_finds) == 24));

FIELD(life_object_total, apgcode, const char *, 0);
FIELD(life_object_total, name, const char *, 8);
FIELD(life_object_total, finds, life_finds, 16);
ASSERT(ON_64_BITS(sizeof(life_object_total) >= 40));

FIELD(life_long_lived, soup, uint64_t, 0);
FIELD(life_long_lived, lifespan, uint64_t, 8);
ASSERT(ON_64_BITS(sizeof(life_long_lived) >= 16));

ASSERT(LIFE_LAYOUT_ROWS_HIGH_FIRST == 0);
ASSERT(LIFE_LAYOUT_ROWS_LOW_FIRST == 1);
ASSERT(LIFE_LAYOUT_PAGES == 2);
ASSERT(LIFE_BITMAP_SCRATCH_SIZE(129, 0) == 34 && LIFE_BITMAP_SCRATCH_SIZE(129, 2) == 258);

ASSERT(ON_64_BITS(sizeof(life_bitmap) == 48));
FIELD(life_bitmap, bits, uint8_t *, 0);
FIELD(life_bitmap, cols, uint32_t, 8);
FIELD(life_bitmap, rows, uint32_t, 12);
FIELD(life_bitmap, stride, size_t, 16);
FIELD(life_bitmap, layout, int32_t, 24);
FIELD(life_bitmap, edges, int32_t, 28);
FIELD(life_bitmap, scratch, uint8_t *, 32);
FIELD(life_bitmap, scratch_size, size_t, 40);

ASSERT(ON_64_BITS(sizeof(life_summary) == 16));
FIELD(life_summary, population, uint64_t, 0);
FIELD(life_summary, hash, uint32_t, 8);
FIELD(life_summary, changed, bool, 12);

int main(void) { return 0; }
