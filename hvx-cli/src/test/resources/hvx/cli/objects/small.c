int word = 3, zero, pair[2], *pointer = &word;
long long wide;
short half = 1;
const int constant = 4;
static int own;
struct { char a; short b; } mixed = {1};
struct { int a, b, c; } large;
__attribute__((weak)) float soft = 1;
__attribute__((section(".other"))) int placed;
int *all(void) { return zero++ ? &own : &word; }
