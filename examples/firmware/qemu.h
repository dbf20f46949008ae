/* All the board support that qemu-arm needs: it passes Linux system calls to the host. On a real
 * board, your start-up code and a UART or an LED panel take this file's place. */
#ifndef QEMU_H
#define QEMU_H

int main(void);

static long system_call(long number, long a, long b, long c) {
    register long r0 __asm__("r0") = a, r1 __asm__("r1") = b, r2 __asm__("r2") = c;
    __asm__ volatile("push {r7}; mov r7, %3; svc 0; pop {r7}"
                     : "+r"(r0)
                     : "r"(r1), "r"(r2), "r"(number)
                     : "memory");
    return r0;
}

static void put(char character) { system_call(4, 1, (long)&character, 1); }

void _start(void) { system_call(1, main(), 0, 0); }

#endif
