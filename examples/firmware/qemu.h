/* All the board support that qemu's user mode needs: it passes Linux system calls to the host. On a
 * real board, your start-up code and a UART or a display take this file's place. */
#ifndef QEMU_H
#define QEMU_H

int main(void);

#ifdef __riscv
enum { SYSTEM_EXIT = 93, SYSTEM_WRITE = 64 };

static long system_call(long number, long a, long b, long c) {
    register long a0 __asm__("a0") = a, a1 __asm__("a1") = b, a2 __asm__("a2") = c;
    register long a7 __asm__("a7") = number;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
    return a0;
}
#else
enum { SYSTEM_EXIT = 1, SYSTEM_WRITE = 4 };

static long system_call(long number, long a, long b, long c) {
    register long r0 __asm__("r0") = a, r1 __asm__("r1") = b, r2 __asm__("r2") = c;
    __asm__ volatile("push {r7}; mov r7, %3; svc 0; pop {r7}"
                     : "+r"(r0)
                     : "r"(r1), "r"(r2), "r"(number)
                     : "memory");
    return r0;
}
#endif

static inline void put(char character) { system_call(SYSTEM_WRITE, 1, (long)&character, 1); }

static inline void put_text(const char *text) {
    while (*text) put(*text++);
}

static inline void put_number(unsigned number) {
    if (number > 9) put_number(number / 10);
    put((char)('0' + number % 10));
}

void _start(void) { system_call(SYSTEM_EXIT, main(), 0, 0); }

#endif
