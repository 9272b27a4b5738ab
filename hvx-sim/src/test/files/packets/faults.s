// run: simulate

// case: an unmapped load names the line, the packet, the address and the nearest buffer
nop
r0 = memw(r21+#4)
// fault: 139 case.s:3:1: error: 4-byte load at 0x20002004 touches unmapped memory
// fault: 139 at 0x00010004: { r0 = memw(r21+#4) }
// fault: 139 0x20002004 is 7684 bytes past the end of buffer memory (512 bytes at 0x20000000)

// case: a null pointer
memb(r0+#8) = r1
// fault: 139 0x00000008 is at offset 8 from a null pointer

// case: a store to code
r0 = ##.Lhere
.Lhere: memw(r0+#0) = r0
// fault: 139 touches protected memory

// case: a store to a constant
memw(##limit) = r0
.section .rodata
.type limit,@object
limit: .word 1
.size limit, 4
// fault: 139 at offset 0 in variable limit

// case: a misaligned load
r0 = add(r20,#2); r1 = memw(r0+#0)
// fault: 139 4-byte load at 0x20000002 is misaligned

// case: a misaligned store
r0 = add(r20,#4); memd(r0+#0) = r1:0
// fault: 139 8-byte store at 0x20000004 is misaligned

// case: a misaligned update in place
r0 = add(r20,#1); memh(r0+#0) += #1
// fault: 139 is misaligned

// case: a misaligned frame
sp = add(sp,#-4); allocframe(#0)
// fault: 139 is misaligned

// case: a frame below the limit
r0 = add(sp,#-16); framelimit = r0
allocframe(#8)
allocframe(#0)
// fault: 139 case.s:4:1: error: the new frame passes framelimit

// case: an empty mask to an unmapped block
if (q0) vmem(r21+#0) = v0
// fault: 139 VL-byte vector store at 0x20002000 touches unmapped memory

// case: vmemu faults on its second block, and writes nothing to its first
r0 = add(r21,#-1); r1 = #-1; v0 = vsplat(r1)
vmemu(r0+#0) = v0
// fault: 139 0x20002000 is 7680 bytes past the end

// case: a faulting packet changes no register
r0 = #1; r1 = r21; r2 = r20
{ r0 = #2; r3 = memub(r2++#1); memw(r1++#4) = r0 }
// fault: 139 touches unmapped memory
// expect: r0 = 1
// expect: r1 = 0x20002000
// expect: r2 = 0x20000000

// case: nor the predicate that guards its access
{ p0 = cmp.eq(r0,r0); if (p0.new) r1 = memw(r21+#0) }
// fault: 139 touches unmapped memory
// expect: p0 = 0

// case: nor a vector
{ v0.cur = vmem(r20+#0); v1 = v0; vmem(r21+#0) = v1.new }
// fault: 139 touches unmapped memory
// expect: v0.ub = 0 0
// expect: v1.ub = 0 0

// case: nor memory, through its first store
r0 = #-1
{ memw(r20+#0) = r0; memw(r21+#0) = r0 }
// fault: 139 touches unmapped memory
// expect: memory.ub = 0 1

// case: nor memory, through a store before its load
r0 = #-1
{ memw(r20+#0) = r0; r1 = memw(r21+#0) }:mem_noshuf
// fault: 139 touches unmapped memory
// expect: memory.ub = 0 1

// case: nor memory, through the first elements of a scatter
r0 = #0x3fff; m0 = r0
r1 = #0x2000; v1 = vsplat(r1)
r2 = #4; q0 = vsetq(r2); v0 = vmux(q0,v0,v1)
vscatter(r20,m0,v0.w).w = v1
// fault: 139 touches unmapped memory
// expect: memory.ub = 0 1

// case: two predicated writes that both happen
p0 = cmp.eq(r0,r0); p1 = p0
{ if (p0) r1 = #1; if (p1) r1 = #2 }
// fault: 132 two instructions of the packet write r1
// expect: r1 = 0

// case: two to a vector
p0 = cmp.eq(r0,r0); p1 = p0
{ if (p0) v1 = v2; if (p1) v1 = v3 }
// fault: 132 two instructions of the packet write v1

// case: two plain writes, { r0 = #1; r0 = #2 }, fault when they are reached
r5 = #1
.word 0x78004020, 0x7800c040
// fault: 132 illegal packet
// expect: r5 = 1

// case: three loads, for two slots
.word 0x91944000, 0x91944001, 0x9194c002
// fault: 132 illegal packet

// case: a word outside the table
nop
.word 0x6fffffff
// fault: 132 the word 0x6fffffff is no user-mode instruction
// fault: 132 at 0x00010004

// case: such a word is harmless until it is reached
{ r0 = #1; jump .Lover }
.word 0x6fffffff
.Lover: nop
// expect: r0 = 1

// case: an instruction that is not simulated
memcpy(r20,r20,m0)
// fault: 132 'memcpy(r20,r20,m0)' is not simulated

// case: HMX is named
.word 0xa6e0c013
// fault: 132 the word 0xa6e0c013 belongs to HMX

// case: a gather with a negative length
r0 = #-1
m0 = r0
{ vtmp.w = vgather(r20,m0,v0.w).w; vmem(r20+#1) = vtmp.new }
// fault: 139 the region of a gather has a negative length

// case: a scatter with a negative length
r0 = #-4
m1 = r0
vscatter(r20,m1,v0.h).h += v1
// fault: 139 the region of a scatter has a negative length

// case: a gather within VTCM
// vtcm: 256
r0 = #1000
m0 = r0
{ vtmp.w = vgather(r20,m0,v0.w).w; vmem(r20+#1) = vtmp.new }
v1 = vmem(r20+#1)
// expect: v1.ub = 0 1 2 3 0 1 2 3

// case: a gather from outside VTCM
// vtcm: 256
r0 = #256
{ m0 = r0; v0 = vsplat(r0) }
{ vtmp.w = vgather(r20,m0,v0.w).w; vmem(r20+#1) = vtmp.new }
// fault: 139 a gather reads 0x20000100, outside VTCM

// case: a gather into other memory changes nothing
// vtcm: 256
r1 = add(r20,#256)
{ r2 = #1; vtmp.w = vgather(r20,m0,v0.w).w; vmem(r1++#1) = vtmp.new }
// fault: 139 a gather writes 0x20000100, outside VTCM
// expect: r1 = 0x20000100
// expect: r2 = 0

// case: a scatter that leaves VTCM changes nothing
// vtcm: 256
r0 = ##0x01000000
v0 = vsplat(r0)
r0 = #511
m0 = r0
vscatter(r20,m0,v0.h).h = v1
// fault: 139 a scatter writes 0x20000100, outside VTCM
// expect: memory = 0x03020100

// case: a jump to unmapped memory names the jump
jumpr r21
// fault: 139 instruction fetch at 0x20002000 touches unmapped memory
// fault: 139 { jumpr r21 }

// case: a jump to data
jumpr r20
// fault: 139 touches protected memory

// case: a misaligned jump
r0 = ##.Lhere + 2
.Lhere: jumpr r0
// fault: 139 jump to the misaligned address

// case: a call of a function that nobody supplies
call frobnicate
// fault: 132 'frobnicate' is called, and neither defined nor supplied
// fault: 132 case.s:2:1

// case: a load from a variable that nobody defines
r0 = memw(##table + 8)
// fault: 139 in 'table', which nothing defines

// case: a fault in a supplied routine names it and its caller
r0 = r21; r1 = r20; r2 = #4
call memcpy
// fault: 139 4-byte write at 0x20002000 touches unmapped memory
// fault: 139 in memcpy

// case: a trap of another system
trap0(#0)
// fault: 132 trap0(#0) is not Linux's system call

// case: a runaway stops exactly at the limit
.Lagain: r0 = add(r0,#1)
nop
jump .Lagain
// fault: 2 stopped at the limit of 1000 packets
// expect: r0 = 334
