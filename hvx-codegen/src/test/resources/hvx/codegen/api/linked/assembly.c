// Inline assembly of every kind. What it prints must not depend on the compiler.
typedef long long Wide;
typedef int Vector __attribute__((vector_size(128)));
typedef int Pair __attribute__((vector_size(256)));
#define CASE static __attribute__((noinline))

void print(unsigned word);
int table[8] = {3, 1, 4, 1, 5, 9, 2, 6};
Vector rows[2];
volatile int seven = 7;

CASE void show(Wide wide) { print(wide >> 32), print(wide); }
CASE void show_words(const void *words, int bytes) {
  unsigned hash = 0;
  for (int i = 0; i < bytes / 4; i++) hash = 31 * hash + ((const unsigned *)words)[i];
  print(hash);
}
CASE Wide twice(Wide x) { return 2 * x; }

CASE void pairs(int a, int b, Wide w) {
  Wide p, q, swapped = w, sum = w;
  __asm__("%0 = mpy(%1,%2)" : "=r"(p) : "r"(a), "r"(b));
  __asm__("%0 = mpy(%1,%2)" : "=r"(q) : "r"(b), "r"(b));
  show(p - q + twice(w));
  __asm__("%0 = combine(%L0,%H0)" : "+r"(swapped));
  __asm__("%0 += mpy(%1,%2)" : "+r"(sum) : "r"(a), "r"(b));
  __asm__("%L0 = %H2\n %H0 = %3\n %1 = add(%0,%2)" : "=&r"(p), "=r"(q) : "r"(w), "r"(a));
  show(swapped), show(sum), show(p), show(q);
  __asm__("{ %0 = %1; %1 = %0 }" : "+r"(p), "+r"(q));
  show(p - 3 * q);
}

CASE void vectors(int n) {
  Vector a, b;
  Pair p, q, both[2];
  for (int i = 0; i < 32; i++) a[i] = n * i, b[i] = ~n << i % 9;
  __asm__("%0.w = vmpy(%1.h,%2.h)" : "=v"(p) : "v"(a), "v"(b));
  __asm__("%0.w = vmpy(%1.h,%1.h)" : "=&v"(q) : "v"(b));
  __asm__("%0.w += vmpy(%1.h,%1.h)" : "+v"(p) : "v"(a));
  both[0] = p - q, both[1] = q;
  show_words(both, sizeof both);
  __asm__("q0 = vcmp.gt(%0.w,%1.w)\n %0 = vmux(q0,%1,%0)" : "+v"(a) : "v"(b) : "q0");
  register Vector fixed __asm__("v9") = b;
  __asm__("v9 = vnot(v9)" : "+v"(fixed));
  rows[1] = fixed + a;
  __asm__("v30 = vmem(%1)\n vmem(%0) = v30" : "=m"(rows[0]) : "m"(rows[1]) : "v30");
  show_words(rows, sizeof rows);
}

CASE void small_types(float f, double d, _Bool truth, signed char c) {
  int one, byte;
  __asm__("%0 = sfadd(%0,%0)" : "+r"(f));
  __asm__("%H0 = togglebit(%H0,#31)" : "+r"(d));
  __asm__("%0 = %2\n %1 = %3" : "=&r"(one), "=r"(byte) : "r"(truth), "r"((unsigned char)200));
  print(f), print(d), print(one), print(byte);
  __asm__("%0 = xor(%0,%1)" : "+r"(truth) : "r"(1));
  __asm__("%0 = add(%0,#1)" : "+r"(c));
  print(truth), print(c);
}

CASE void memory(int x, Wide w) {
  int got, local = x, *cursor = table;
  _Complex float z = 1;
  __asm__("%0 = memw(%1++%2)" : "=r"(got), "+r"(cursor) : "a"(4 * x) : "memory");
  print(got + *cursor);
  __asm__("%0 = memw(%1)\n memw(%2) += %0" : "=&r"(got) : "o"(table[2]), "m"(local) : "memory");
  print(local);
  __asm__("%0 = memw(%1)" : "=r"(got) : "g"(x + 1));
  __asm__("%0 = memd(%1)" : "=r"(w) : "rm"(w + got));
  __asm__("memw(%0) = %1" : "=rm"(table[0]) : "r"(got));
  __asm__("%0 = add(%0,#5)" : "+g"(local));
  __asm__("%0 = #77" : "=X"(table[1]));
  __asm__("memw(%0) += #2" : "+m,r"(table[3]));
  __asm__("%0 = combine(%L0,%H0)" : "+r"(z));
  show(w), print(local), show_words(table, sizeof table), print(__imag__ z);
}

CASE void literals(int x) {
  int a, *p;
  __asm__("%0 = add(%1,#%n2)\n %0 = asl(%0,#%s3)\n %0 = add(%0,#%c2)" : "=&r"(a) : "r"(x), "n"(3), "i"(30));
  __asm__("%0 = ##%1" : "=r"(p) : "s"(&table[5]));
  print(a + *p);
  __asm__("%0 = ##%1" : "=r"(p) : "i"(table - 1));
  __asm__(".ifc %I1,i\n %0 = #%1\n.else\n %0 = %1\n.endif" : "=r"(a) : "ri"(41));
  print(a + p[3]);
  __asm__("%0 = add(%1,#%2)" : "=r,r"(a) : "i,r"(x), "r,i"(3));
  __asm__("%0 = add(%1,#%2)" : "=r"(a) : "X"(a), "X"(5));
  print(a);
}

CASE void named(int x, Wide w) {
  register int saved __asm__("r20") = x, scratch __asm__("r28") = 5, step __asm__("m1") = 9, truth __asm__("p1") = 3;
  register int start __asm__("cs0") = 64;
  register char *stack __asm__("sp");
  int modifier;
  __asm__("r20 = add(r20,r28)\n r28 = m1\n p1 = not(p1)\n m1 = r20\n %5 = cs0"
          : "+r"(saved), "+r"(scratch), "+r"(step), "+r"(truth), "+r"(start), "=r"(modifier));
  int all = saved + 10 * scratch + 100 * step + 1000 * truth + modifier;
  __asm__("%0 = %1" : "=a"(modifier) : "r"(all));
  __asm__ volatile("" : "=r"(stack));
  print(modifier), print((unsigned)((char *)&modifier - stack) < 4096);
}

// Everything that lives across the statement must survive it.
CASE void clobbers(int x) {
  int sized[x], a = seven, b = seven * 3;
  for (int i = 0; i < x; i++) {
    sized[i] = a + i;
    __asm__ volatile("r0 = #0; r1 = #0; r16 = #0; r17 = #0; r27 = #0; r28 = #0; lc0 = r0; sa0 = r0; m0 = r0; p3:0 = r0"
                     ::: "r0", "r1", "r16", "r17", "r27", "r28", "lc0", "sa0", "m0", "p0", "p1", "p2", "p3", "memory");
    a += b * sized[i / 2];
  }
  print(a);
}

CASE void many(int x) {
  int a[13];
#define EACH(F) F(0), F(1), F(2), F(3), F(4), F(5), F(6), F(7), F(8), F(9), F(10), F(11), F(12)
#define OUT(i) "=r"(a[i])
#define IN(i) "r"(x * (i + 2))
  __asm__("{ %0 = add(%25,%13); %12 = add(%24,%14) }" : EACH(OUT) : EACH(IN));
  print(a[0] + 3 * a[12]);
}

__asm__(".set BONUS, 41\n.macro bump reg, by\n \\reg = add(\\reg,#\\by)\n.endm\n"
        ".text\nhelper: r0 = add(r0,#100)\n jumpr r31");

CASE void define_for_later(void) { __asm__ volatile(".set .Lcount, 3\n.macro double reg\n \\reg = asl(\\reg,#1)\n.endm"); }

static inline __attribute__((always_inline)) int magnitude(int x) {
  __asm__("p0 = cmp.gt(%0,#0)\n if (p0) jump .Ldone%=\n %0 = neg(%0)\n.Ldone%=:" : "+r"(x) : : "p0");
  return x;
}

CASE void with_the_file(int x) {
  int *word;
  __asm__ volatile(".ifdef BONUS\n %0 = add(%0,#BONUS)\n.endif" : "+r"(x));
  __asm__ volatile("bump %0, 2" : "+r"(x));
  __asm__ volatile(".rept .Lcount\n double %0\n.endr" : "+r"(x));
  __asm__ volatile(".pushsection .data\n.p2align 2\n7: .word 1234\n.popsection");
  __asm__ volatile("%0 = ##7b" : "=r"(word));
  register int argument __asm__("r0") = x;
  __asm__ volatile("call helper" : "+r"(argument) : : "lr");
  x = argument;
  print(x + *word + magnitude(-x) + magnitude(seven));
}

// A branch must reach over a long text, and a label must not be copied with the end of the function.
CASE int long_text(int x) {
  if (x > 3) __asm__ volatile(".rept 20000\n %0 = add(%0,#1)\n.endr" : "+r"(x));
  else print(x);
  __asm__ volatile(".Lonce%=:" :);
  return x;
}

register char *stack_pointer __asm__("sp");
register unsigned status __asm__("usr"), thread __asm__("ugp");

CASE void global_registers(int x) {
  char here;
  print((unsigned)(&here - stack_pointer) < 4096);
  thread = x, status = 0;
  print(thread + status);
  print(__builtin_HEXAGON_A2_satb(x << 8));
  print(status & 1);
}

void run(void) {
  int x = seven;
  pairs(x, -x * 100000, 0x1122334455667788 + x);
  vectors(x);
  small_types(x, x, x > 2, -x);
  memory(x - 5, 1ll << x * 5);
  literals(x), named(x, x), clobbers(x), many(x);
  define_for_later(), with_the_file(x);
  print(long_text(x) + long_text(-x));
  global_registers(x);
}
