// run: simulate

// case: sources are read before the packet
r0 = #1; r1 = #2; r2 = #3
{ r0 = r1; r1 = r2; r2 = r0; r3 = add(r0,r1) }
// expect: r0 = 2
// expect: r1 = 3
// expect: r2 = 1
// expect: r3 = 3

// case: so are vectors, and the halves of a pair
r0 = #1; r1 = #2
v0 = vsplat(r0); v1 = vsplat(r1)
{ v0 = v1; v1 = v0 }
v1:0 = vcombine(v0,v1)
// expect: v0.w = 1 1
// expect: v1.w = 2 2

// case: a reversed pair has its low half in the odd register
r0 = #1; r1 = #2
v0 = vsplat(r0); v1 = vsplat(r1)
v2:3 = vcombine(v1,v0)
// expect: v3.w = 1
// expect: v2.w = 2

// case: a permute may write the vector that it reads
v0 = vmem(r20+#0); r0 = #3
v0 = vror(v0,r0)
// expect: v0.ub = 3 4 5

// case: a predicate is old unless it is .new
r0 = #1
{ p0 = cmp.eq(r0,#1); if (p0) r1 = #7; if (p0.new) r2 = #8 }
// expect: r1 = 0
// expect: r2 = 8
// expect: p0 = 0xff

// case: only the lowest bit of a predicate decides
r0 = #0xfe; p0 = r0
{ if (p0) r1 = #1; if (!p0) r1 = #2 }
// expect: r1 = 2

// case: compares into one predicate are ANDed, also for .new
r0 = #1
{ p0 = cmp.eq(r0,#1); p0 = cmp.gt(r0,#5); if (!p0.new) r1 = #9 }
// expect: p0 = 0
// expect: r1 = 9

// case: a cancelled write keeps the old value while another instruction reads it
r0 = #1; r1 = #2
{ if (p0) r0 = add(r1,#0); r1 = r0 }
// expect: r0 = 1
// expect: r1 = 1

// case: two predicated writes are legal while one is cancelled
p0 = cmp.eq(r0,r0)
{ if (p0) r1 = #1; if (p1) r1 = #2 }
// expect: r1 = 1

// case: the four predicates are one control register
r0 = ##0x04030201; p3:0 = r0
{ r1 = p3:0; p1 = cmp.eq(r0,r0) }
// expect: r1 = 0x04030201
// expect: p2 = 3
// expect: p1 = 0xff

// case: saturation sets the sticky bit of usr, after the packet
r0 = ##0x7fffffff
{ r1 = add(r0,r0):sat; r2 = usr }
r3 = usr
// expect: r2 = 0
// expect: r3 = 1

// case: the counters count packets
nop; nop
r1:0 = upcycle
r3:2 = pktcount
// expect: r0 = 2
// expect: r2 = 3
