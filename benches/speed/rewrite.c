#include <stddef.h>
#include <stdint.h>

void rewrite(uint8_t array[], unsigned int cols, unsigned int rows);

/* The speed limit for life(): it reads and writes each byte once, and computes no generation. */
void rewrite(uint8_t array[], unsigned int cols, unsigned int rows) {
    const uint8_t *end = array + (size_t)cols * rows;
    for (uint8_t *cell = array; cell != end; cell++) *cell = (uint8_t)-(*cell != 0);
}
