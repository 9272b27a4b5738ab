#include "average.h"

#include <hexagon_types.h>
#include <hvx_hexagon_protos.h>

void average(unsigned char *out, const unsigned char *a, const unsigned char *b, int vectors) {
  for (int i = 0; i < vectors; i++)
    ((HVX_UVector *)out)[i] = Q6_Vub_vavg_VubVub_rnd(((const HVX_UVector *)a)[i], ((const HVX_UVector *)b)[i]);
}
