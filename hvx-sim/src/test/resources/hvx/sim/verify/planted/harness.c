// harness CALLS NUMBER: makes each call in the file with kernel 0 and with kernel NUMBER, until the two differ.
typedef unsigned u32;
typedef void Kernel(void *, void *, void *, int, int);
enum { PATTERN = 1024, WORDS = 10 * PATTERN, MARGIN = 2048, OPEN = 56, READ = 63, WRITE = 64, EXIT = 93, TIMER = 103, LIMIT = 164 };

extern Kernel *const kernels[];
int state[4];
static struct { int n, stride, offsets[3], overlaps; u32 patterns[3][PATTERN]; } call;
static u32 buffers[3][WORDS] __attribute__((aligned(4096)));

static int ask(int number, long a, long b, long c) {
  register long r6 __asm__("r6") = number, r0 __asm__("r0") = a, r1 __asm__("r1") = b, r2 __asm__("r2") = c;
  __asm__ volatile("trap0(#1)" : "+r"(r0) : "r"(r1), "r"(r2), "r"(r6) : "memory");
  return r0;
}

static u32 digest(Kernel *kernel) {
  char *pointers[3];
  for (int which = 0; which < 3; which++) {
    for (int i = 0; i < WORDS; i++) buffers[which][i] = call.patterns[which][i % PATTERN];
    pointers[which] = (char *)buffers[call.overlaps && which == 0 ? 1 : which] + MARGIN + call.offsets[which];
  }
  for (int i = 0; i < 4; i++) state[i] = call.patterns[0][i];
  kernel(pointers[0], pointers[1], pointers[2], call.n, call.stride);
  u32 hash = 0;
  for (int which = 0; which < 3; which++)
    for (int i = 0; i < WORDS; i++) hash = (hash ^ hash >> 15 ^ buffers[which][i]) * 0x9e3779b1;
  for (int i = 0; i < 4; i++) hash = (hash ^ state[i]) * 0x9e3779b1;
  return hash;
}

void start(char **stack) {
  static const long no_core[2], one_second[4] = {0, 0, 1, 0};
  ask(LIMIT, 4, (long)no_core, 0);
  ask(TIMER, 1, (long)one_second, 0); // Of processor time, so that a busy machine changes nothing.
  int file = ask(OPEN, -100, (long)stack[2], 0), number = 0;
  for (char *digit = stack[3]; *digit; digit++) number = 10 * number + *digit - '0';
  while (ask(READ, file, (long)&call, sizeof call) == sizeof call) {
    u32 right = digest(kernels[0]);
    ask(WRITE, 1, (long)".", 1);
    int differs = digest(kernels[number]) != right;
    ask(WRITE, 1, (long)(differs ? "1" : "0"), 1);
    if (differs) break;
  }
  ask(EXIT, 0, 0, 0);
}
__asm__(".globl _start\n_start: r0 = r29\nr29 = and(r29,#-8)\njump start");

// What compiled kernels call.
void *memcpy(char *to, const char *from, u32 n) { for (u32 i = 0; i < n; i++) to[i] = from[i]; return to; }
void *memset(char *to, int byte, u32 n) { for (u32 i = 0; i < n; i++) to[i] = byte; return to; }
void *memmove(char *to, const char *from, u32 n) {
  for (u32 i = 0; i < n; i++) to[to < from ? i : n - 1 - i] = from[to < from ? i : n - 1 - i];
  return to;
}
void __hexagon_memcpy_likely_aligned_min32bytes_mult8bytes(char *to, const char *from, u32 n) { memcpy(to, from, n); }
u32 __hexagon_udivsi3(u32 a, u32 b) {
  u32 quotient = 0;
  for (int bit = 31; bit >= 0; bit--)
    if (a >> bit >= b) a -= b << bit, quotient |= 1u << bit;
  return quotient;
}
u32 __hexagon_umodsi3(u32 a, u32 b) { return a - __hexagon_udivsi3(a, b) * b; }
int __hexagon_divsi3(int a, int b) {
  u32 quotient = __hexagon_udivsi3(a < 0 ? -(u32)a : a, b < 0 ? -(u32)b : b);
  return (a ^ b) < 0 ? -quotient : quotient;
}
int __hexagon_modsi3(int a, int b) { return a - (u32)__hexagon_divsi3(a, b) * b; }
