/* Calls nothing of the library but life(). With -DWITHOUT_LIFE it is the size to compare with. */
#include <life.h>

int main(void) {
    static uint8_t row[3] = {0, 1, 0};
#ifndef WITHOUT_LIFE
    life(row, 3, 1);
#endif
    return row[0] != 255;
}
