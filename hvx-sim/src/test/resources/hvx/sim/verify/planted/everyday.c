// Everyday C for planting bugs in. Each footprint line starts a kernel that is compiled by itself, after kernel.h.
// "fields=" gives the first words behind the third pointer, and the harness fills the global array "state".

// bytes: out=4 a=2*n b=0 align=out:4,a:2
// Argmax of int16 scores: the index of the first greatest.

void kernel(int32_t *restrict out, const int16_t *restrict a, const void *b, int n, int stride) {
  int best = INT16_MIN, at = 0;
  for (int i = 0; i < n; i++)
    if (a[i] > best) {
      best = a[i];
      at = i;
    }
  *out = at;
}

// bytes: out=n a=n b=n
// Blends plane a into out by the alpha plane b, dividing by 255 with rounding; no restrict.

void kernel(uint8_t *out, const uint8_t *a, const uint8_t *alpha, int n, int stride) {
  for (int i = 0; i < n; i++) out[i] = (a[i] * alpha[i] + out[i] * (255 - alpha[i]) + 127) / 255;
}

// bytes: out=n//256*4 a=15*stride+n//256*16 b=15*stride+n//256*16 align=out:4
// Sum of absolute differences of each of n/256 blocks of 16x16 pixels along a row of two frames.

static inline int iabs(int v) { return v < 0 ? -v : v; }

void kernel(uint32_t *restrict out, const uint8_t *restrict a, const uint8_t *restrict b, int n, int stride) {
  for (int block = 0; block < n / 256; block++) {
    uint32_t sad = 0;
    for (int y = 0; y < 16; y++)
      for (int x = 0; x < 16; x++) sad += iabs(a[y * stride + 16 * block + x] - b[y * stride + 16 * block + x]);
    out[block] = sad;
  }
}

// bytes: out=3*stride+n//4 a=7*stride+n//4*2 b=0
// 2x downscale by a rounded 2x2 box: 4 output rows of n/4 pixels.

void kernel(uint8_t *restrict out, const uint8_t *restrict a, const void *b, int n, int stride) {
  int width = n / 4;
  for (int y = 0; y < 4; y++) {
    const uint8_t *s = a + 2 * y * stride, *t = s + stride;
    for (int x = 0; x < width; x++) out[y * stride + x] = (s[2 * x] + s[2 * x + 1] + t[2 * x] + t[2 * x + 1] + 2) >> 2;
  }
}

// bytes: out=128 a=n//8*32 b=n//8 align=out:4
// GEMV: 32 rows of n/8 int8 weights times a uint8 vector, into int32.

void kernel(int32_t *restrict out, const int8_t *restrict weights, const uint8_t *restrict input, int n, int stride) {
  int depth = n / 8;
  for (int row = 0; row < 32; row++) {
    int32_t sum = 0;
    for (int k = 0; k < depth; k++) sum += weights[row * depth + k] * input[k];
    out[row] = sum;
  }
}

// bytes: out=2*n a=2*n b=0 align=out:2,a:2
// Inclusive prefix sum of 16-bit deltas, with wrap-around (delta decoding).

void kernel(uint16_t *restrict out, const uint16_t *restrict a, const void *b, int n, int stride) {
  uint16_t sum = 0;
  for (int i = 0; i < n; i++) {
    sum += a[i];
    out[i] = sum;
  }
}

// bytes: out=n a=4*n b=12 align=a:4,b:4
// Requantizes int32 to int8: rounded Q31 multiply, rounding shift (ties away from zero), zero point and clamp; parameters at run time.

static inline int clamp(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }

void kernel(int8_t *restrict out, const int32_t *restrict acc, const uint32_t *restrict params, int n, int stride) {
  int32_t multiplier = 0x40000000 | (params[0] & 0x3fffffff);
  int shift = 20 + (params[1] & 7), zero_point = (int8_t)params[2];
  int32_t mask = (1 << shift) - 1;
  for (int i = 0; i < n; i++) {
    int32_t high = (int32_t)(((int64_t)acc[i] * multiplier + (1 << 30)) >> 31);
    int32_t threshold = (mask >> 1) + (high < 0);
    int32_t scaled = (high >> shift) + ((high & mask) > threshold);
    out[i] = clamp(scaled + zero_point, -128, 127);
  }
}

// bytes: out=3*stride+n//4 a=5*stride+n//4 b=0
// Sobel magnitude min(|gx|+|gy|, 255) of 4 rows of n/4 pixels; the first and last column are skipped.

static inline int iabs(int v) { return v < 0 ? -v : v; }

void kernel(uint8_t *restrict out, const uint8_t *restrict a, const void *b, int n, int stride) {
  int width = n / 4;
  for (int y = 0; y < 4; y++) {
    const uint8_t *up = a + y * stride, *row = up + stride, *down = row + stride;
    for (int x = 1; x < width - 1; x++) {
      int gx = (up[x + 1] + 2 * row[x + 1] + down[x + 1]) - (up[x - 1] + 2 * row[x - 1] + down[x - 1]);
      int gy = (down[x - 1] + 2 * down[x] + down[x + 1]) - (up[x - 1] + 2 * up[x] + up[x + 1]);
      int magnitude = iabs(gx) + iabs(gy);
      out[y * stride + x] = magnitude > 255 ? 255 : magnitude;
    }
  }
}

// bytes: out=n a=n b=256
// Maps bytes through a 256-entry table (gamma, or a quantized activation).

void kernel(uint8_t *restrict out, const uint8_t *restrict a, const uint8_t *restrict table, int n, int stride) {
  for (int i = 0; i < n; i++) out[i] = table[a[i]];
}

// bytes: out=2*n a=2*n b=2*n align=out:2,a:2,b:2
// A rounded, saturating Q15 product.
void kernel(i16 *restrict out, const i16 *restrict a, const i16 *restrict b, int n) {
  for (int i = 0; i < n; i++) {
    int product = (a[i] * b[i] + 16384) >> 15;
    out[i] = product > 32767 ? 32767 : product;
  }
}

// bytes: out=4*n a=4*n b=4*n align=out:4,a:4,b:4
// A saturating sum of words, with a dead zone.
void kernel(i32 *restrict out, const i32 *restrict a, const i32 *restrict b, int n) {
  for (int i = 0; i < n; i++) {
    int64_t sum = (int64_t)a[i] + b[i];
    if (sum > -100000 && sum < 250000) sum = 0;
    out[i] = sum > 2147483647 ? 2147483647 : sum < -2147483647 ? -2147483647 : sum;
  }
}

// bytes: out=4 a=n b=0 align=out:4
// CRC-32, a bit at a time.
void kernel(u32 *restrict out, const u8 *restrict a, const void *b, int n) {
  u32 crc = ~0u;
  for (int i = 0; i < n; i++) {
    crc ^= a[i];
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  }
  *out = ~crc;
}

// bytes: out=n a=n b=0 overlap=yes
// Upper case, up to the end of the string.
void kernel(u8 *out, const u8 *a, const void *b, int n) {
  for (int i = 0; i < n && a[i] != 0; i++) out[i] = a[i] >= 97 && a[i] <= 122 ? a[i] - 32 : a[i];
}

// bytes: out=3*n a=2*n b=0 align=a:2
// UTF-16 units as UTF-8.
void kernel(u8 *restrict out, const u16 *restrict a, const void *b, int n) {
  for (int i = 0; i < n; i++) {
    u32 code = a[i];
    if (code < 0x80) {
      *out++ = code;
      continue;
    }
    if (code >= 0x800) *out++ = 0xe0 | code >> 12;
    *out++ = (code < 0x800 ? 0xc0 : 0x80) | (code >> 6 & 0x3f);
    *out++ = 0x80 | (code & 0x3f);
  }
}

// bytes: out=2*n a=n b=0
// Run-length coding.
void kernel(u8 *restrict out, const u8 *restrict a, const void *b, int n) {
  for (int i = 0; i < n;) {
    int run = 1;
    while (i + run < n && run < 255 && a[i + run] == a[i]) run++;
    *out++ = run;
    *out++ = a[i];
    i += run;
  }
}

// bytes: out=256 a=2*n b=0 align=out:4,a:2
// A histogram that leaves out the outliers.
void kernel(u32 *restrict out, const i16 *restrict a, const void *b, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] >= -16000 && a[i] < 16000) out[(a[i] + 16000) / 500] += 1;
}

// bytes: out=4*n a=4*n b=4*n align=out:4,a:4,b:4
// Merges two lists.
void kernel(i32 *restrict out, const i32 *restrict a, const i32 *restrict b, int n) {
  int left = 0, right = 0;
  for (int i = 0; i < n; i++) out[i] = a[left] >> 4 <= b[right] >> 4 ? a[left++] : b[right++];
}

// bytes: out=2*n a=2*n b=0 align=out:2,a:2
// A filter that keeps its gain and its memory in global variables.
void kernel(i16 *restrict out, const i16 *restrict a, const void *b, int n) {
  int gain = state[0] & 255, last = (i16)state[1];
  for (int i = 0; i < n; i++) {
    last = last + (((a[i] - last) * gain + 128) >> 8);
    out[i] = state[2] > 1000 ? last : last / 2;
  }
  state[1] = last;
}

// bytes: out=4*n a=4*n b=4*n align=out:4,a:4,b:4
// A leaky, clipped activation of floats.
void kernel(float *restrict out, const float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++) {
    float sum = a[i] * 3 + b[i];
    out[i] = sum > 6 ? 6 : sum < 0 ? sum / 8 : sum;
  }
}

// bytes: out=n a=4*n b=0 align=a:4
// Quantizes floats to bytes.
void kernel(u8 *restrict out, const float *restrict a, const void *b, int n) {
  for (int i = 0; i < n; i++) {
    float scaled = a[i] * 16 + 128;
    out[i] = scaled >= 255 ? 255 : scaled > 0 ? (int)(scaled + 0.5f) : 0;
  }
}

// bytes: out=2*n a=2*n b=20 align=out:2,a:2,b:4 fields=0x10801,2,40,3,120
// Works only if its parameters pass their checks.
typedef struct { u32 kind; int rank, width, channels, step; } Layout;

void kernel(u16 *restrict out, const u16 *restrict a, const Layout *restrict b, int n) {
  if (b->kind != 0x10801 || b->rank != 2) return;
  if (b->width < 16 || b->width > 4096 || b->channels != 3) return;
  if (b->step != b->width * b->channels) return;
  for (int i = 0; i < n; i++) out[i] = (a[i] * 3 + b->width + 2) >> 2;
}
