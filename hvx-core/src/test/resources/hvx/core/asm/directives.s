// Directives whose effect on sections, symbols and relocations must be that of llvm-mc.
	.file "directives.c"
	.ident "one"
	.ident "two"
base:	{ nop }
	.weak weak_alias
	.set weak_alias, base
	.globl later_alias
	.set later_alias, base + 4
	.set local_alias, weak_alias
	{ call weak_alias }
	{ call later_alias }
	{ call local_alias }
	.org 0x40
	.hidden only_declared

	.data
	.word weak_alias + 4, later_alias, weak_alias - base
	.word counter
	.set counter, 1
	.set counter, counter + 1
	.word counter
	.org 0x18, 0x55
	.org . + 4
	.equiv fixed, 7
	.macro row first:req, rest:vararg
	.byte \first
	.ifnb \rest
	row \rest
	.endif
	.endm
	row 1, 2, fixed
	.if 0
	.ifgt 1
	.else
	.byte 0x99
	.endif
	.endif
	.ifc same,same
	.byte 3
	.endif
	.iflt 0
	.byte 4
	.endif

	.section .text.one,"axG",@progbits,one,comdat
	.weak one
one:	{ call elsewhere }
	.section .rodata.one,"a?"
	.word 1
	.section .text.one,"axG",@progbits,other
	{ nop }
	.section hooks,"aw",@progbits
	.word 2
	.section hooks,"awR",@progbits,unique,1
	.word 3
	.section linked,"ao",@progbits,base
	.word 4
	.section .note.mine,"a"
	.word 5
	.section .preinit_array
	.word 6
	.section excluded,"e",@progbits
	.word 7
	.section .debug_mine,"",@progbits
	.word 8
	.section .rodata.cst4,"aM",@progbits,4
	.pushsection .tbss,"awT",@nobits
	.space 4
	.popsection
	.previous
	.word 9

	.comm plain_common, 100, 4
	.lcomm plain_local, 100, 4
