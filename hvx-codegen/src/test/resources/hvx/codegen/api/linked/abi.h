// What caller.c and callee.c share. Either may be compiled by either compiler.
typedef int Vector __attribute__((vector_size(128)));
typedef int Pair __attribute__((vector_size(256)));
typedef struct { char tag; short value; } Small;
typedef struct { long long first; int rest[30]; } Large;
typedef struct { const char *name; int (*step)(int); const int *cell; long long wide; float real; } Row;

extern int counter, cells[5];
extern const Row rows[2];
extern int absent(void) __attribute__((weak));

void print(unsigned word);
long long scalars(signed char a, long long b, unsigned short c, _Bool d, long long e, int f, float g, double h);
Large records(Small small, Large large, int last);
Pair vectors(Vector a, Pair b, Vector c, Pair d, Pair e, Pair f, Pair g, Pair h, Pair i, int n, Vector j, Pair k);
int unnamed(int count, ...);
int calls_back(int (*callback)(int), int depth);
int dispatch(const unsigned char *code);
unsigned assembly(unsigned *word, unsigned x, long long pair);
int circular(short *ring);
signed char narrow(int x);
