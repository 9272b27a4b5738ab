// setjmp and longjmp as naked functions, and callers whose unchanged variables must outlast the second return.
typedef int Vector __attribute__((vector_size(128)));
void print(unsigned word);

static long long saved[8];

__attribute__((naked, noinline, returns_twice)) static int mark(long long *to) {
  __asm__("memd(r0+#0) = r17:16; memd(r0+#8) = r19:18; memd(r0+#16) = r21:20; memd(r0+#24) = r23:22\n"
          "memd(r0+#32) = r25:24; memd(r0+#40) = r27:26; memd(r0+#48) = r29:28; memd(r0+#56) = r31:30\n"
          "r0 = #0; jumpr r31");
}

__attribute__((naked, noinline)) static void back(long long *from) {
  __asm__("r17:16 = memd(r0+#0); r19:18 = memd(r0+#8); r21:20 = memd(r0+#16); r23:22 = memd(r0+#24)\n"
          "r25:24 = memd(r0+#32); r27:26 = memd(r0+#40); r29:28 = memd(r0+#48); r31:30 = memd(r0+#56)\n"
          "r0 = #1; jumpr r31");
}

__attribute__((naked, noinline)) int seventh(int a, int b, int c, int d, int e, int f, int g, ...) {
  __asm__("{ r0 = memw(r29+#0); jumpr r31 }" ::: "r16");
}

static volatile int next, sum, rounds = 3;
__attribute__((noinline)) static int get(void) { return ++next; }
__attribute__((noinline)) static void use(int value) { sum = 3 * sum + value; }

#define EACH(f) f(a) f(b) f(c) f(d) f(e) f(g) f(h) f(i) f(j) f(k) f(l) f(m) f(n) f(o) f(p) f(q)
#define FIRST(x) int x = get();
#define SECOND(x) int x##2 = get();
#define COPY(x) int x##2 = x;
#define STEP(x) x##2 += get();
#define USE(x) use(x);
#define USE2(x) use(x##2);

// The later values could take the slots of the first.
__attribute__((noinline)) int shares(void) {
  EACH(FIRST)
  int again = mark(saved);
  EACH(USE)
  if (again) return sum;
  EACH(SECOND) EACH(USE2)
  back(saved);
  return 0;
}

// The copies could be merged with their originals, which seem dead where the copies change.
__attribute__((noinline)) int merges(void) {
  EACH(FIRST)
  if (mark(saved)) {
    EACH(USE)
    return sum;
  }
  EACH(COPY)
  for (int round = 0; round < rounds; round++) { EACH(STEP) }
  EACH(USE2)
  back(saved);
  return 0;
}

static volatile Vector cell;

__attribute__((noinline)) int vectors(void) {
  cell = (Vector){0} + get();
  Vector first = cell;
  long long wide = (long long)get() << 32 | 5;
  _Bool isOdd = get() & 1;
  if (mark(saved)) {
    cell = first;
    return ((volatile int *)&cell)[3] + (isOdd ? (int)(wide >> 32) : get());
  }
  Vector changed = first;
  for (int round = 0; round < rounds; round++) changed += get();
  cell = changed;
  back(saved);
  return 0;
}

void run(void) {
  print(seventh(1, 2, 3, 4, 5, 6, 7, 8));
  print(shares());
  print(merges());
  print(vectors());
}
