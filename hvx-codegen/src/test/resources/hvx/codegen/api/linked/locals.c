// Thread-local variables, constructors and destructors, for startup.c to run.
void print(unsigned word);

extern __thread int theirs;
__thread int counter = 0x40;
__thread long long blank;
static __thread short table[3] __attribute__((aligned(16))) = {1, 2, 3};

void work(int step) {
  counter += step;
  blank += counter;
  table[step] += theirs++;
  print(counter << 16 | (int)blank << 8 | table[step] | (unsigned)table % 16 << 28);
}

__attribute__((constructor)) static void plain(void) { print(0xc3); }
__attribute__((constructor(1000))) static void second(void) { print(0xc2); }
__attribute__((constructor(200))) static void first(void) { print(0xc1); }
__attribute__((destructor(200))) static void last(void) { print(0xd2); }
__attribute__((destructor)) static void early(void) { print(0xd1); }
