// Each variable always holds the number in its name.
__attribute__((noinline)) int next(int value) {
  volatile int step = 1;
  return value + step;
}

static inline int twice(int v102) {
  int v204 = next(v102) + v102 - 1;
  return next(v204) - 1;
}

#define FOLLOW(name, before) int name = next(before)

__attribute__((noinline)) int crowded(int v100, long long v5000000000, int v1, int v2, int v3, int v4) {
  if (v100 < 0)
    return v4;
  FOLLOW(v101, v100);
  FOLLOW(v102, v101);
  int v204 = twice(v102);
  FOLLOW(v205, v204); FOLLOW(v206, v205); FOLLOW(v207, v206); FOLLOW(v208, v207); FOLLOW(v209, v208);
  FOLLOW(v210, v209); FOLLOW(v211, v210); FOLLOW(v212, v211); FOLLOW(v213, v212); FOLLOW(v214, v213);
  int sum = 0;
  for (int trip = 0; trip < v3; trip++) {
    int v7 = next(v2 + v4);
    sum += next(v7) * v7;
  }
  int low = next(sum) * v101 ^ v102 * v204 ^ v205 * v206 ^ v207 * v208 ^ v209 * v210 ^ v211 * v212 ^ v213 * v214;
  return next(low) + (v5000000000 >> v1 >> low % 8) + v100 * v4;
}

int start(int v99) { return next(crowded(v99 + 1, v99 + 4999999901ll, v99 - 98, v99 - 97, v99 - 96, v99 - 95)); }
