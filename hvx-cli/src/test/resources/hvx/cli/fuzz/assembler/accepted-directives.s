.macro step to, by=1
l\@: \to = add(\to,#\by)
.endm
.irp n, 1, 2; step r\n, by=\n; .endr
.ifdef a; .error "no"; .elseif 1 < 2; .rept 2; nop; .endr; .else; .endif
.pushsection .tdata,"awT",@progbits; t: .word 1; .popsection
.section .rodata.s,"aMS",@progbits,1; .asciz "a\x41\101"; .previous
.weak w; .hidden w; .type w,@object; .size w, 4
.comm c, 4, 4; .lcomm d, 8, 8
.set a, b + 4; .equ k, 'a' % 3
b: r0 = ##t@TPREL; r1:0 = CONST64(#k); r2 = add(pc,##a@PCREL)
.data; .fill 2, 4, 7; .space 3, 1; .balign 8, 0, 4
.uleb128 2f - 1f; 1: .sleb128 -300; 2: .float 1.5; .double inf; .word b - .
.attribute 4, 68
