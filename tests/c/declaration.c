/* The header agrees with the declaration that callers write themselves, in C and in C++. */
#include <life.h>

#ifdef __cplusplus
extern "C"
#endif
void life(uint8_t array[], unsigned int cols, unsigned int rows);

int main(void) {
    uint8_t row[3] = {0, 1, 0};
    life(row, 3, 1);
    return row[0] == 255 ? 0 : 1;
}
