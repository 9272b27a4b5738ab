// Each function is right as it stands, and has one mistake with -DBUG unless its name starts with right_.
#ifdef BUG
#define PICK(right, wrong) wrong
#else
#define PICK(right, wrong) right
#endif
#define EACH for (int i = 0; i < n; i++)
#define MIN(x, y) ((x) < (y) ? (x) : (y))
#define MAX(x, y) ((x) > (y) ? (x) : (y))
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef u8 Bytes __attribute__((vector_size(128), aligned(1)));
typedef short Halves __attribute__((vector_size(128), aligned(2)));
typedef int Words __attribute__((vector_size(128), aligned(4)));
typedef float Floats __attribute__((vector_size(128), aligned(4)));
