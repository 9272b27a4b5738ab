// Mistakes that show only when a global variable has changed.
#include "mistakes.h"

int gain = 1, limit = 100;
short taps[4] = {1, 1, 1, 1};
struct { int enabled; u32 mask; } settings;
static int calls, mode;
static u32 position;
static short history[4];
void update(void);

int amplify(int x) { return PICK((u32)x * gain, gain ? x : 0); }
int at_limit(int x) { return x PICK(>, >=) limit; }
int filter(short *a) { return a[0] * taps[0] + a[1] * taps[PICK(1, 2)]; }
u32 masked(u32 x) { return settings.enabled == 0x5151 ? x PICK(&, |) settings.mask : x; }
int every_thousandth(void) { return ++calls % 1000 == 0 ? PICK(1, 2) : 0; }
int by_mode(int x) { int old = mode; mode = x > 0 ? 3 : x < -5 ? 9 : 4; return old == 9 ? PICK(1, 2) : old; }
int delay(short x) { int old = history[position]; history[position] = x; position = (position + 1) & 3; return PICK(old, (u16)old); }
u32 after_update(void) { u32 before = gain; update(); return before + PICK(gain, before); }
