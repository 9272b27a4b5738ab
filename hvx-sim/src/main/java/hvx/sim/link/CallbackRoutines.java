package hvx.sim.link;

import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.elf.ObjectFile;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The library routines that call back into the guest. They are guest code themselves, so a callback may block, fault
 * or be traced like any other function.
 */
final class CallbackRoutines {
    private static final String FILE = "<library>";

    /** A heap sort. r16 to r19 are the arguments, r20 a node, r21 the nodes yet to sift, and r22 a child. */
    private static final String QSORT = """
                allocframe(#32)
                memd(sp+#0) = r17:16; memd(sp+#8) = r19:18; memd(sp+#16) = r21:20; memd(sp+#24) = r23:22
                { r17:16 = combine(r1,r0); r19:18 = combine(r3,r2); r21 = lsr(r1,#1) }
                p0 = cmp.eq(r18,#0); if (p0) jump .Ldone
            .Lnext:
                p0 = cmp.gtu(r17,#1); if (!p0) jump .Ldone
                p0 = cmp.eq(r21,#0); if (p0) jump .Llargest
                r21 = add(r21,#-1); { r20 = r21; jump .Lsift }
            .Llargest:
                r17 = add(r17,#-1); { r22 = r17; r20 = #0; r23 = #0 }
            .Lswap:
                { r0 = r16; r1 = r16; loop0(.Lbyte,r18) }
                { r0 += mpyi(r20,r18); r1 += mpyi(r22,r18); r20 = r23 }
            .Lbyte:
                { r2 = memub(r0+#0); r3 = memub(r1+#0) }
                { memb(r0++#1) = r3; memb(r1++#1) = r2 }:endloop0
            .Lsift:
                r22 = add(r20,r20); { r22 = add(r22,#1); r0 = add(r22,#2) }
                p0 = cmp.gtu(r17,r22); if (!p0) jump .Lnext
                p0 = cmp.gtu(r17,r0); if (!p0) jump .Lparent
                r0 = r16; r0 += mpyi(r22,r18); r1 = add(r0,r18); callr r19
                r22 += lsr(r0,#31)
            .Lparent:
                { r0 = r16; r1 = r16; r23 = r22 }
                { r0 += mpyi(r20,r18); r1 += mpyi(r22,r18) }
                callr r19
                p0 = cmp.gt(r0,#-1); if (p0) jump .Lnext
                jump .Lswap
            .Ldone:
                r17:16 = memd(sp+#0); r19:18 = memd(sp+#8); r21:20 = memd(sp+#16); r23:22 = memd(sp+#24)
                dealloc_return
            """;

    /** r16 to r20 are the arguments, and r21 the middle element. */
    private static final String BSEARCH = """
                allocframe(#24)
                memd(sp+#0) = r17:16; memd(sp+#8) = r19:18; memd(sp+#16) = r21:20
                { r17:16 = combine(r1,r0); r19:18 = combine(r3,r2); r20 = r4 }
            .Lhalve:
                { p0 = cmp.eq(r18,#0); r21 = #0 }; if (p0) jump .Ldone
                { r0 = lsr(r18,#1); r21 = r17 }; r21 += mpyi(r0,r19)
                r1:0 = combine(r21,r16); callr r20
                { p0 = cmp.eq(r0,#0); p1 = cmp.gt(r0,#0) }; if (p0) jump .Ldone
                { if (p1) r17 = add(r21,r19); if (p1) r18 = add(r18,#-1) }
                { r18 = lsr(r18,#1); jump .Lhalve }
            .Ldone:
                r0 = r21; r17:16 = memd(sp+#0); r19:18 = memd(sp+#8); r21:20 = memd(sp+#16)
                dealloc_return
            """;

    private static final String ONCE = """
                allocframe(#8)
                memd(sp+#0) = r1:0; call __cxa_guard_acquire
                p0 = cmp.eq(r0,#0); if (p0) dealloc_return
                r1 = memw(sp+#4); callr r1
                r0 = memw(sp+#0); call __cxa_guard_release
                { r0 = #0; dealloc_return }
            """;

    private static final Map<String, String> BODIES = Map.of("qsort", QSORT, "bsearch", BSEARCH, "pthread_once", ONCE);

    private CallbackRoutines() {}

    static Optional<ObjectFile> defining(String name) {
        return Optional.ofNullable(BODIES.get(name)).map(body -> {
            String text = ".globl %1$s\n.type %1$s,@function\n%1$s:\n%2$s.size %1$s,.-%1$s\n".formatted(name, body);
            return new Assembler(new TargetOverride(Optional.of(Cpu.V60), OptionalInt.empty()))
                    .assemble(new Source(FILE, text));
        });
    }

    static boolean includes(ObjectFile file) {
        return file.name().equals(FILE);
    }
}
