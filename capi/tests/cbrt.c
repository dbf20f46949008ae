/* Calls the library and cbrt(), of which Rust's runtime has a copy that must not be linked. */
#include <life.h>
#include <math.h>

int main(void) {
    volatile double cube = 8;
    return life_version()[0] == '\0' || cbrt(cube) != 2;
}
