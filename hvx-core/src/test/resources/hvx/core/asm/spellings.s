/* Assembly as people write it.
   llvm-mc makes the same instructions and data of it. */
	.file "spellings.S"
	.text
	.global spellings
	.balign 32
	.type spellings, @function
	.set STEP, 4
	.equ WIDTH, 2 * STEP
spellings:
	{ allocframe(#(WIDTH + 8)); R8 = ADD(R0, #STEP) }	// upper case
	{ memd(sp + #0) = r17:16; r9:8 = combine(#0, #-1) }
	r11:10 = memd(fp)
	{ v0 = #0; V3:2 = #0 }
	{ v5:4 .uh = vmpy(v1 .ub, r8.ub) }
	{ v6 = vaddh(v0, v1):sat; q1 = vand(v21 r5) }
	{ if p0 r1 = r2; if !p0 r1 = #3 }
	{ r2.h = #HI(0x12345678); r3.l = #LO(0x12345678) }
	{ r4 = ##1; r5 = #0x12345 }
	{ r6 = neg(r1); r7 = not(r1); p1 = cmp.ge(r0, #5); p2 = cmp.lt(r0, r1) }
	{ r12 = mpyi(r1, #-3); r15:14 = r1:0 }
	r0 = add(pc, ##table@PCREL)
	r1 = memw(r0 + ##outside@GOT)
	{ loop1(.Louter, #3) }; m0 = r1
	.falign
.Louter:
	{ p3 = sp1loop0(1f, r2) }
	.p2align 5
1:	{ v1.tmp = vmem(r0++m0); v2.w += vrmpy(v1.ub, r4.b) }
	{ if (p3) vmem(r1++#1):nt = v2 }:endloop0:endloop1
	{ p0 = cmp.eq(r2, #0); if (p0.new) jump:nt 1b }
	{ p0 = cmp.gt(r2, #1); if (!p0.new) jump:t .Lfar }
	{ r2 = add(r2, #-1); if (cmp.eq(r2.new, #0)) jump:t outside }
	call outside
	.rept 300
	nop
	.endr
.Lfar:
	{ r17:16 = memd(sp); dealloc_return }
	jumpr lr
	.size spellings, . - spellings

	.macro scale to, from, by=2
	.if \by == 1
	\to = \from
	.elseif \by == 2
	\to = asl(\from, #1)
	.else
.Lscale\@:
	\to = mpyi(\from, #\by)
	.endif
	.endm
	scale r0, r1
	scale r2, r3, 1
	scale r4, r5, by=7
	.irp n, 8, 9
	{ v\n\().h = vadd(v0.h, v1.h) }
	.endr
	.ifdef STEP
	nop
	.endif
	.ifndef STEP
	this is never read
	.endif

	.section .rodata, "a", @progbits
	.p2align 3
table:
	.word 1, -2, 0x30, 010, 0b11, 'a', 1 << 4 | 1, .Lfar - spellings, outside + 8
	.half 0xffff
	.byte 1, 2
	.quad 0x0123456789abcdef
	.float 1.5, -2e3
	.double 0.1
	.ascii "a\tb\101"
	.asciz "\"end\""
	.uleb128 300
	.sleb128 -300
	.space 3, 7
	.fill 2, 2, 0x1234
	.comm shared, 64, 8
