// Does for locals.c what a C library would, with two threads that take turns.
typedef void (*hook)(void);
struct segment { unsigned type, offset, address, physical, file_size, size, flags, alignment; };
enum { PT_TLS = 7, BLOCK = 256 };

extern hook __init_array_start[], __init_array_end[], __fini_array_start[], __fini_array_end[];
extern const unsigned __ehdr_start[];
void *memcpy(void *to, const void *from, unsigned size);
void work(int step);

__thread int theirs = 0x10;
static char blocks[2][BLOCK] __attribute__((aligned(BLOCK)));

// A thread's variables end where its thread pointer points.
static void as_thread(int thread, int step) {
  __asm__ volatile("ugp = %0" : : "r"(blocks[thread] + BLOCK) : "memory");
  work(step);
}

void run(void) {
  const struct segment *tls = (const void *)((const char *)__ehdr_start + __ehdr_start[7]);
  while (tls->type != PT_TLS) tls++;
  unsigned size = (tls->size + tls->alignment - 1) & -tls->alignment;
  for (int thread = 0; thread < 2; thread++)
    memcpy(blocks[thread] + BLOCK - size, (const void *)tls->address, tls->file_size);

  for (hook *each = __init_array_start; each != __init_array_end; each++) (*each)();
  as_thread(0, 1);
  as_thread(1, 2);
  as_thread(0, 1);
  for (hook *each = __fini_array_end; each != __fini_array_start;) (*--each)();
}
