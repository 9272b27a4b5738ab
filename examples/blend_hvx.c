// blend.c by hand. It reads up to 127 bytes past the ends of a and b, so callers must pad those.
#include <hexagon_types.h>
#include <hvx_hexagon_protos.h>

typedef long Unaligned __attribute__((vector_size(128), aligned(1)));

void blend(unsigned char *restrict out, const unsigned char *a, const unsigned char *b, int n) {
  for (int i = 0; i < n; i += 128) {
    HVX_Vector x = *(const Unaligned *)(a + i);
    HVX_Vector y = *(const Unaligned *)(b + i);
    HVX_VectorPair sum = Q6_Wh_vmpa_WubRb(Q6_W_vcombine_VV(y, x), 0x01030103);
    HVX_Vector mixed = Q6_Vub_vasr_VhVhR_rnd_sat(Q6_V_hi_W(sum), Q6_V_lo_W(sum), 2);
    __builtin_memcpy(out + i, &mixed, n - i < 128 ? n - i : 128);
  }
}
