// run: simulate

// case: a load sees memory as it was before the packet
r0 = #99
{ memb(r20+#1) = r0; r1 = memub(r20+#1) }
// expect: r1 = 1
// expect: memory.ub = 0 99

// case: so does a vector load
{ vmem(r20+#0) = v0; v1 = vmem(r20+#0) }
// expect: v1.ub = 0 1 2
// expect: memory.ub = 0 0 0

// case: with :mem_noshuf it sees the store
r0 = #99
{ memb(r20+#1) = r0; r1 = memuh(r20+#0) }:mem_noshuf
// expect: r1 = 0x6300

// case: of two stores the later wins
r0 = #-1; r1 = #7
{ memw(r20+#0) = r0; memb(r20+#1) = r1 }
// expect: memory.ub = 255 7 255 255

// case: vmem drops the low bits, and its post-increment keeps them
r0 = add(r20,#3)
v0 = vmem(r0++#1)
r0 = sub(r0,r20); r0 = add(r0,#-VL)
// expect: v0.ub = 0 1
// expect: r0 = 3

// case: vmemu takes any address
r0 = add(r20,#3)
v0 = vmemu(r0+#0)
r0 = add(r20,#1)
vmemu(r0+#0) = v0
// expect: memory.ub = 0 3 4 5

// case: an aligned vmemu touches one block
v0 = vmemu(r21+#-1)
vmemu(r21+#-1) = v0
// expect: v0.ub = 0

// case: a cancelled access neither faults nor increments
r0 = r21; r2 = r21
if (p0) r1 = memw(r0++#4)
if (p0) vmem(r2++#1) = v0
r0 = sub(r0,r21); r2 = sub(r2,r21)
// expect: r0 = 0
// expect: r2 = 0

// case: a mask chooses bytes, and an empty one still increments
r0 = #2; q0 = vsetq(r0); r1 = r20
if (!q0) vmem(r20+#0) = v0
if (q1) vmem(r1++#1) = v0
r1 = sub(r1,r20)
// expect: memory.ub = 0 1 0 0
// expect: r1 = VL

// case: a circular pointer wraps both ways
r0 = #8; m0 = r0; cs0 = r20; r1 = add(r20,#4)
r2 = memw(r1++#4:circ(m0))
r3 = memub(r1++#-1:circ(m0))
r4 = memub(r1+#0)
// expect: r3 = 0
// expect: r4 = 7

// case: a locked store needs the reservation of a locked load, once
r1 = #9
r0 = memw_locked(r20)
memw_locked(r20,p0) = r1
r1 = #8
memw_locked(r20,p1) = r1
// expect: p0 = 0xff
// expect: p1 = 0
// expect: memory.w = 9

// case: a reservation is for one address
r2 = add(r20,#64)
r0 = memw_locked(r2)
memw_locked(r20,p0) = r1
// expect: p0 = 0
// expect: memory.ub = 0 1

// case: a prefetch never faults
dcfetch(r21+#0)
l2fetch(r21,r0)
r0 = #1
// expect: r0 = 1

// case: a gather stores only the elements inside its region
r0 = #255; m0 = r0
r1 = #8; v0 = vsplat(r1)
r1 = #256; v1 = vsplat(r1)
r2 = #4; q0 = vsetq(r2); v0 = vmux(q0,v0,v1)
{ vtmp.w = vgather(r20,m0,v0.w).w; vmem(r20+#0) = vtmp.new }
// expect: memory.ub = 8 9 10 11 4 5

// case: an accumulating scatter adds every element
r0 = #255; m0 = r0; memw(r20+#0) = #0
r1 = #4; v1 = vsplat(r1)
vscatter(r20,m0,v0.w).w += v1
vmem(r20+#0):scatter_release
// expect: memory.w = VL

// case: a scatter drops the elements outside its region
r0 = #3; m0 = r0
r1 = #4; v0 = vsplat(r1); v1 = vsplat(r1)
vscatter(r20,m0,v0.w).w = v1
// expect: memory.ub = 0 1 2 3 4 5 6 7

// case: the region is rounded to whole elements
r0 = #0; m0 = r0; r21 = add(r20,#3)
r1 = #-1; v1 = vsplat(r1)
vscatter(r21,m0,v0.w).w = v1
// expect: memory.ub = 255 255 255 255 4 5

// case: a scatter release steps its pointer
r21 = r20
vmem(r21++#1):scatter_release
r0 = sub(r21,r20)
// expect: r0 = VL

// case: a release steps its pointer
r0 = r20
vmem(r0++#1):scatter_release
r0 = sub(r0,r20)
// expect: r0 = VL

// case: an accumulating scatter rounds its offsets, and not their register
r0 = #255; m0 = r0; memw(r20+#0) = #0
r1 = #3; v0 = vsplat(r1)
r1 = #4; v1 = vsplat(r1)
vscatter(r20,m0,v0.w).w += v1
// expect: memory.w = VL
// expect: v0.w = 3 3
