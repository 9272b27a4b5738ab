// Directives for line tables and unwind tables. The test adds a file 0 for DWARF 5.
        .file 1 "dir/a.c" md5 0x00112233445566778899aabbccddeeff
        .file 3 "/work" "c.c" md5 0x3 source "int c;\n"
        .file 2 "/usr" "include/b.h" md5 0x2
        .cfi_sections .eh_frame, .debug_frame

        .globl f
        .type f,@function
f:      .cfi_startproc
        .loc 1 2 3 prologue_end
        .loc 1 3 4 is_stmt 0
        { r0 = #1000
          .loc 2 4 1 discriminator 300 isa 2
          .cfi_def_cfa r30, 8
          r1 = sub(r2,r3) }
        .cfi_offset lr, -4
        .cfi_offset r17:16, -16
        .cfi_offset v1, 128
        .cfi_offset usr, -20
        .cfi_rel_offset r18, -16
        .loc 3 900 basic_block epilogue_begin is_stmt 1
        // Its extender moves all that follows.
        if (p0) jump .Lfar
        .cfi_remember_state
        .cfi_adjust_cfa_offset 8
        .cfi_val_offset r1, 8
        .cfi_val_offset r2, -8
        .cfi_register p1, r3
        .space 80
        .loc 1 899
        nop
        .cfi_restore_state
        .space 400
        .loc_label .Lsecond_sequence
        .loc 1 10
        .word 0
        .cfi_restore r18
        .cfi_restore v1
        .space 300000
        .loc 1 11
.Lfar:  jumpr lr
        .cfi_undefined q3
        .cfi_same_value m1
        .cfi_def_cfa_register sp
        .cfi_def_cfa_offset 200
        .cfi_llvm_def_aspace_cfa r1, 8, 3
        .cfi_escape 0x2e, 4
        .cfi_endproc
        .size f, .-f

        .section .text.g,"axG",@progbits,123,comdat
g:      .cfi_startproc
        .cfi_personality 0x9b, handler_address
        .cfi_lsda 0x1b, .Lactions
        .loc 2 7
        jumpr lr
        .cfi_endproc
h:      .cfi_startproc
        .cfi_signal_frame
        jumpr lr
        .cfi_endproc

        .section .gcc_except_table,"a",@progbits
.Lactions:
        .uleb128 .Lfar - f
        .data
handler_address:
        .word 0

        .section .debug_abbrev,"",@progbits
        .byte 1, 0x11, 0, 0x10, 0x17, 0x11, 0x01, 0x12, 0x06, 0, 0, 0
        .section .debug_info,"",@progbits
        .word 2f - 1f
1:      .half 4
        .word .debug_abbrev
        .byte 4, 1
        .word .Llines, f, .Lfar + 4 - f
2:      .section .debug_line,"",@progbits
.Llines:
        .section .places,"",@progbits
        .word .Lsecond_sequence
