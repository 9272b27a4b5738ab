// Needs a constructor, a jump table, pointers in data, small and thread-local data, and the runtime.
int printf(const char *, ...);
unsigned strlen(const char *);
void *malloc(unsigned);
void free(void *);
double sqrt(double);

struct table { int cells[100]; };

int constructed;
volatile int seven = 7;
_Thread_local int per_thread = 3;

__attribute__((constructor)) static void construct(void) { constructed = seven - 6; }

static int triple(int x) { return 3 * x; }
int (*volatile pointer)(int) = triple;

__attribute__((noinline)) int choose(int x) {
  switch (x) {
  case 0: return seven + 104;
  case 1: return seven * 2;
  case 2: return seven ^ 5;
  case 3: return pointer(1);
  case 4: return constructed;
  case 5: return seven << 3;
  default: return -1;
  }
}

int main(int argc, char **argv) {
  printf("constructed %d, %s has %u letters\n", constructed, argv[1], strlen(argv[1]));
  printf("switch %d %d %d, pointer %d\n", choose(0), choose(1), choose(argc), pointer(seven));
  printf("divide %d %d, %lld, %.3f, %.3e\n", 1000000 / seven, 1000000 % seven, (1LL << 40) / argc,
         (double)argc / seven, sqrt(argc));
  struct table *volatile first = malloc(sizeof *first), *volatile second = malloc(sizeof *second);
  for (int i = 0; i < 100; i++) first->cells[i] = i;
  *second = *first;
  int sum = 0;
  for (int i = 0; i < 100; i++) sum += second->cells[i];
  free(first);
  per_thread += argc;
  printf("copy %d, thread %d\n", sum, per_thread);
  return 3;
}
