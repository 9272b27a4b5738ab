// The routines that the linked tests' programs call, and their way in and out.
typedef unsigned long long u64;

void *memmove(void *to, const void *from, unsigned size) {
  char *t = to;
  const char *f = from;
  for (unsigned i = 0; i < size; i++) {
    unsigned at = t < f ? i : size - 1 - i;
    t[at] = f[at];
  }
  return to;
}
void *memcpy(void *to, const void *from, unsigned size) { return memmove(to, from, size); }
void *__hexagon_memcpy_likely_aligned_min32bytes_mult8bytes(void *to, const void *from, unsigned size) {
  return memmove(to, from, size);
}
void *memset(void *to, int byte, unsigned size) {
  while (size) ((char *)to)[--size] = byte;
  return to;
}

u64 __hexagon_udivdi3(u64 a, u64 b) {
  u64 quotient = 0;
  for (int bit = 63; bit >= 0; bit--)
    if (a >> bit >= b) a -= b << bit, quotient |= 1ull << bit;
  return quotient;
}
long long __hexagon_divdi3(long long a, long long b) {
  u64 quotient = __hexagon_udivdi3(a < 0 ? -(u64)a : a, b < 0 ? -(u64)b : b);
  return (a ^ b) < 0 ? -quotient : quotient;
}
u64 __hexagon_umoddi3(u64 a, u64 b) { return a - b * __hexagon_udivdi3(a, b); }
long long __hexagon_moddi3(long long a, long long b) { return a - (u64)b * __hexagon_divdi3(a, b); }
unsigned __hexagon_udivsi3(unsigned a, unsigned b) { return __hexagon_udivdi3(a, b); }
unsigned __hexagon_umodsi3(unsigned a, unsigned b) { return __hexagon_umoddi3(a, b); }
int __hexagon_divsi3(int a, int b) { return __hexagon_divdi3(a, b); }
int __hexagon_modsi3(int a, int b) { return __hexagon_moddi3(a, b); }

static void system_call(int number, int first, const void *second, int third) {
  register int r6 __asm__("r6") = number, r0 __asm__("r0") = first, r2 __asm__("r2") = third;
  register const void *r1 __asm__("r1") = second;
  __asm__ volatile("trap0(#1)" : "+r"(r0) : "r"(r6), "r"(r1), "r"(r2) : "memory");
}

void print(unsigned word) {
  char line[9];
  for (int digit = 0; digit < 8; digit++) line[digit] = "0123456789abcdef"[word >> (28 - 4 * digit) & 15];
  line[8] = '\n';
  system_call(64, 1, line, sizeof line);
}

void run(void);

void _start(void) {
  run();
  system_call(93, 0, 0, 0);
}
