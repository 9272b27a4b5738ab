// Exits with 0 if the kernel agrees with plain C on misaligned rows.
#include "average.h"

enum { VECTORS = 20, BYTES = 128 * VECTORS, LINUX_EXIT = 93 };

static unsigned char out[BYTES + 1], a[BYTES + 20], b[BYTES + 45];

int check(void) {
  for (int i = 0; i < BYTES; i++) a[20 + i] = 7 * i, b[45 + i] = 200 - i;
  average(out + 1, a + 20, b + 45, VECTORS);
  for (int i = 0; i < BYTES; i++)
    if (out[1 + i] != (a[20 + i] + b[45 + i] + 1) / 2) return 1;
  return 0;
}

void _start(void) {
  __asm__ volatile("r0 = %0; r6 = %1; trap0(#1)" : : "r"(check()), "r"(LINUX_EXIT) : "r0", "r6");
}
