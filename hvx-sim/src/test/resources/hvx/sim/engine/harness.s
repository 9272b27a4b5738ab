// Runs packets that arrive on standard input, each with a whole machine state, and writes the states that they leave.
// PacketCase has the layout.
        .text
        .globl _start
_start: r0 = ##0x50000000
        r1 = ##65536
        r2 = #3
        r3 = #0x32
        r4 = #-1
        r5 = #0
        r6 = #222
        trap0(#1)                       // mmap2
next:   r0 = #0
        r1 = ##0x50000000
        r2 = ##12288
        r6 = #63
        trap0(#1)                       // read
        { p0 = cmp.gt(r0,#0); if (p0.new) jump:t load }
        r0 = #0
        r6 = #93
        trap0(#1)                       // exit

load:   r2 = #3; call protect
        r0 = ##0x50000100
        r1 = ##slot
        r3:2 = memd(r0++#8); memd(r1++#8) = r3:2
        r3:2 = memd(r0++#8); memd(r1++#8) = r3:2
        r3:2 = memd(r0++#8); memd(r1++#8) = r3:2
        r3:2 = memd(r0++#8); memd(r1++#8) = r3:2
        r2 = #5; call protect
        r0 = ##0x50000200
        r1 = #-1
        v0 = vmem(r0++#1); q0 = vand(v0,r1)
        v0 = vmem(r0++#1); q1 = vand(v0,r1)
        v0 = vmem(r0++#1); q2 = vand(v0,r1)
        v0 = vmem(r0++#1); q3 = vand(v0,r1)
        r0 = ##0x50001000
        v0 = vmem(r0++#1); v1 = vmem(r0++#1); v2 = vmem(r0++#1); v3 = vmem(r0++#1)
        v4 = vmem(r0++#1); v5 = vmem(r0++#1); v6 = vmem(r0++#1); v7 = vmem(r0++#1)
        v8 = vmem(r0++#1); v9 = vmem(r0++#1); v10 = vmem(r0++#1); v11 = vmem(r0++#1)
        v12 = vmem(r0++#1); v13 = vmem(r0++#1); v14 = vmem(r0++#1); v15 = vmem(r0++#1)
        v16 = vmem(r0++#1); v17 = vmem(r0++#1); v18 = vmem(r0++#1); v19 = vmem(r0++#1)
        v20 = vmem(r0++#1); v21 = vmem(r0++#1); v22 = vmem(r0++#1); v23 = vmem(r0++#1)
        v24 = vmem(r0++#1); v25 = vmem(r0++#1); v26 = vmem(r0++#1); v27 = vmem(r0++#1)
        v28 = vmem(r0++#1); v29 = vmem(r0++#1); v30 = vmem(r0++#1); v31 = vmem(r0++#1)
        r0 = ##0x50000080
        r1 = memw(r0++#4); sa0 = r1; r1 = memw(r0++#4); lc0 = r1
        r1 = memw(r0++#4); sa1 = r1; r1 = memw(r0++#4); lc1 = r1
        r1 = memw(r0++#4); p3:0 = r1; r1 = memw(r0++#4); m0 = r1
        r1 = memw(r0++#4); m1 = r1; r1 = memw(r0++#4); ugp = r1
        r1 = memw(r0++#4); gp = r1; r1 = memw(r0++#4); cs0 = r1
        r1 = memw(r0++#4); cs1 = r1; r1 = memw(r0++#4); framekey = r1
        r1 = memw(r0++#4); usr = r1
        r0 = ##0x50000000
        r31:30 = memd(r0+#120); r29:28 = memd(r0+#112); r27:26 = memd(r0+#104); r25:24 = memd(r0+#96)
        r23:22 = memd(r0+#88); r21:20 = memd(r0+#80); r19:18 = memd(r0+#72); r17:16 = memd(r0+#64)
        r15:14 = memd(r0+#56); r13:12 = memd(r0+#48); r11:10 = memd(r0+#40); r9:8 = memd(r0+#32)
        r7:6 = memd(r0+#24); r5:4 = memd(r0+#16); r3:2 = memd(r0+#8); r1:0 = memd(r0+#0)
        jump slot

save:   memd(##0x50000000) = r1:0
        r0 = ##0x50000000
        memd(r0+#8) = r3:2; memd(r0+#16) = r5:4; memd(r0+#24) = r7:6; memd(r0+#32) = r9:8
        memd(r0+#40) = r11:10; memd(r0+#48) = r13:12; memd(r0+#56) = r15:14; memd(r0+#64) = r17:16
        memd(r0+#72) = r19:18; memd(r0+#80) = r21:20; memd(r0+#88) = r23:22; memd(r0+#96) = r25:24
        memd(r0+#104) = r27:26; memd(r0+#112) = r29:28; memd(r0+#120) = r31:30
        r0 = ##0x50000080
        r1 = sa0; memw(r0++#4) = r1; r1 = lc0; memw(r0++#4) = r1
        r1 = sa1; memw(r0++#4) = r1; r1 = lc1; memw(r0++#4) = r1
        r1 = p3:0; memw(r0++#4) = r1; r1 = m0; memw(r0++#4) = r1
        r1 = m1; memw(r0++#4) = r1; r1 = ugp; memw(r0++#4) = r1
        r1 = gp; memw(r0++#4) = r1; r1 = cs0; memw(r0++#4) = r1
        r1 = cs1; memw(r0++#4) = r1; r1 = framekey; memw(r0++#4) = r1
        r1 = usr; memw(r0++#4) = r1
        r0 = ##0x50001000
        vmem(r0++#1) = v0; vmem(r0++#1) = v1; vmem(r0++#1) = v2; vmem(r0++#1) = v3
        vmem(r0++#1) = v4; vmem(r0++#1) = v5; vmem(r0++#1) = v6; vmem(r0++#1) = v7
        vmem(r0++#1) = v8; vmem(r0++#1) = v9; vmem(r0++#1) = v10; vmem(r0++#1) = v11
        vmem(r0++#1) = v12; vmem(r0++#1) = v13; vmem(r0++#1) = v14; vmem(r0++#1) = v15
        vmem(r0++#1) = v16; vmem(r0++#1) = v17; vmem(r0++#1) = v18; vmem(r0++#1) = v19
        vmem(r0++#1) = v20; vmem(r0++#1) = v21; vmem(r0++#1) = v22; vmem(r0++#1) = v23
        vmem(r0++#1) = v24; vmem(r0++#1) = v25; vmem(r0++#1) = v26; vmem(r0++#1) = v27
        vmem(r0++#1) = v28; vmem(r0++#1) = v29; vmem(r0++#1) = v30; vmem(r0++#1) = v31
        r0 = ##0x50000200
        r1 = #-1
        v0 = vand(q0,r1); vmem(r0++#1) = v0
        v0 = vand(q1,r1); vmem(r0++#1) = v0
        v0 = vand(q2,r1); vmem(r0++#1) = v0
        v0 = vand(q3,r1); vmem(r0++#1) = v0
        r0 = #1
        r1 = ##0x50000000
        r2 = ##12288
        r6 = #64
        trap0(#1)                       // write
        jump next

protect: r0 = ##slot
        r1 = ##65536
        r6 = #226
        trap0(#1)                       // mprotect
        jumpr r31

// The packets are copied here. Each way out leaves its own mark in r28.
        .p2align 16
slot:   .word 0, 0, 0, 0, 0, 0, 0, 0
        r28 = #0; jump save
        .p2align 6
        r28 = #1; jump save
        .p2align 5
        r28 = #2; jump save
        .p2align 16
