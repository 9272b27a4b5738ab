// run: simulate

// case: a loop of count 0 runs once
loop0(.Lbody,#0)
.Lbody: { r0 = add(r0,#1) }:endloop0
// expect: r0 = 1

// case: one packet ends both loops
loop1(.Louter,#3)
.Louter: loop0(.Linner,#4)
.Linner: { r0 = add(r0,#1) }:endloop0:endloop1
// expect: r0 = 12
// expect: lc0 = 1

// case: a pipelined loop sets p3 after its prologue
p3 = cmp.eq(r0,r0)
p3 = sp2loop0(.Lbody,#5)
.Lbody: { r0 = add(r0,#1); if (p3) r1 = add(r1,#1) }:endloop0
// expect: r0 = 5
// expect: r1 = 3

// case: of two taken jumps the first wins
p0 = cmp.eq(r0,r0)
{ if (p0) jump .Lfirst; jump .Lsecond }
.Lfirst: r0 = #1
.Lsecond: r1 = #1
// expect: r0 = 1

// case: callr reads lr before it writes it
lr = ##.Lcallee
callr lr
r1 = #2
jump .Lend
.Lcallee: { r0 = #1; jumpr lr }
.Lend: nop
// expect: r0 = 1
// expect: r1 = 2

// case: a frame keeps the return address under the frame key
r0 = #0x55; framekey = r0; r16 = sp
call .Lcallee
r2 = sub(sp,r16)
jump .Lend
.Lcallee: allocframe(#16)
r1 = memw(fp+#4); r1 = xor(r1,lr); r3 = sub(r16,sp)
dealloc_return
.Lend: nop
// expect: r1 = 0x55
// expect: r2 = 0
// expect: r3 = 24

// case: code that the guest rewrites runs as rewritten
r0 = ##.Lpatched; r0 = and(r0,##-4096); r1 = #4096; r2 = #7; r6 = #226
trap0(#1)
loop0(.Lpatched,#2)
.Lpatched: r7 = add(r7,#1)
r0 = ##.Lpatched; r1 = memw(##.Lmodel); memw(r0+#0) = r1
{ nop }:endloop0
.Lmodel: r7 = add(r7,#100)
// expect: r7 = 201
