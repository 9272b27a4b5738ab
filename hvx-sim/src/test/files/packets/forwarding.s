// run: simulate

// case: a plain load is seen from the next packet
{ v0 = vmem(r20+#0); v1 = v0 }
// expect: v0.ub = 0 1 2
// expect: v1.ub = 0 0 0

// case: .cur is seen in its packet, and stays
{ v1.b = vadd(v0.b,v0.b); v0.cur = vmem(r20+#0) }
// expect: v0.ub = 0 1 2
// expect: v1.ub = 0 2 4

// case: .tmp is seen in its packet alone
{ v0.tmp = vmem(r20+#0); v1.b = vadd(v0.b,v0.b) }
// expect: v0.ub = 0 0 0
// expect: v1.ub = 0 2 4

// case: the reader of a .tmp may write its register
{ v0.tmp = vmem(r20+#0); v0.b = vadd(v0.b,v0.b) }
// expect: v0.ub = 0 2 4

// case: .tmp serves as half of a pair
{ v1.tmp = vmem(r20+#0); v3:2.b = vadd(v1:0.b,v1:0.b) }
// expect: v2.ub = 0 0 0
// expect: v3.ub = 0 2 4

// case: a .tmp copy
v2 = vmem(r20+#0)
{ v0.tmp = v2; v1.b = vadd(v0.b,v0.b) }
// expect: v0.ub = 0 0 0
// expect: v1.ub = 0 2 4

// case: a cancelled .cur hands on the old value
r0 = #5; v0 = vsplat(r0)
{ if (p0) v0.cur = vmem(r20+#0); v1.w = vadd(v0.w,v0.w) }
// expect: v0.w = 5
// expect: v1.w = 10

// case: so does a cancelled .tmp
r0 = #5; v0 = vsplat(r0)
{ if (p0) v0.tmp = vmem(r20+#0); v1.w = vadd(v0.w,v0.w) }
// expect: v1.w = 10

// case: load, compute and store in one packet
{ v0.cur = vmem(r20+#0); v1.b = vadd(v0.b,v0.b); vmem(r20+#0) = v1.new }
// expect: memory.ub = 0 2 4

// case: a store without .new takes the old value
r0 = #1
{ r0 = #2; memw(r20+#0) = r0 }
{ r0 = #3; memw(r20+#4) = r0.new }
// expect: memory.w = 1 3

// case: a jump compares a new value
{ r0 = memub(r20+#7); if (cmp.eq(r0.new,#7)) jump:t .Lover }
r1 = #1
.Lover: r2 = #1
// expect: r1 = 0
// expect: r2 = 1

// case: a histogram counts the bytes of the .tmp load
vmem(r20+#0) = v0
{ v5.tmp = vmem(r20+#0); vhist }
// expect: v0.h = 16 0
// expect: v5.h = 0
