package hvx.sim.oracle;

import static hvx.sim.oracle.Snapshot.MODIFIER;
import static hvx.sim.oracle.Snapshot.PREDICATES;
import static hvx.sim.oracle.Snapshot.R24;
import static hvx.sim.oracle.Snapshot.R29;
import static hvx.sim.oracle.Snapshot.R30;
import static hvx.sim.oracle.Snapshot.USR;

import hvx.core.packet.Encoder;
import java.util.List;

/**
 * Writes the Linux program that runs the probes. It reads the pool of snapshots from standard input. For each trial it
 * loads one, runs the probe and saves the state as a snapshot again, and after each probe it writes those out.
 *
 * <p>A probe finds r0 to r7, r29 to r31 and v0 to v7 filled from the snapshot; noise in r24, r25 and v8; the scalar
 * window in r17; and its packet's address in r23. It may overwrite r16, r26, r27 and v8 to v31.
 */
final class GuestProgram {
    /** Where the code is linked. Its first packet goes on to the running probe's target. */
    static final int TRAMPOLINE = 0x10_0000;

    static final int WINDOW = 0x3000_0000;
    static final int VECTOR_WINDOW = WINDOW + 0x1000;

    /** The code after a probe's packet that a taken branch skips. */
    static final int SKIPPED_BYTES = 4;

    private static final int POOL = WINDOW + 0x1_0000;
    private static final int RESULTS = WINDOW + 0x10_0000;
    private static final int MAPPED_BYTES = 0x20_0000;

    /** The rounding mode alone, so that each sticky flag can be seen to rise. */
    private static final int USR_MASK = 3 << 22;

    private final StringBuilder text = new StringBuilder();

    private GuestProgram() {}

    static String assembly(List<Probe> probes) {
        GuestProgram program = new GuestProgram();
        program.start();
        for (int i = 0; i < probes.size(); i++) {
            program.probe(i, probes.get(i));
        }
        program.add("r0 = #0\nr6 = #93\ntrap0(#1)");
        for (Snapshot snapshot : Snapshot.values()) {
            program.trialLoop(snapshot);
        }
        return program.text.toString();
    }

    private void start() {
        add("""
                .text
                jumpr r18
                .globl _start
                _start:
                r0 = ##%d
                r1 = ##%d
                r3:2 = combine(#0x32,#3) // private, fixed and anonymous; read and write
                r5:4 = combine(#0,#-1)
                r6 = #222
                trap0(#1)
                r16 = ##%d
                read_more:
                r1:0 = combine(r16,#0)
                r2 = ##4096
                r6 = #63
                trap0(#1)
                r16 = add(r16,r0)
                p0 = cmp.gt(r0,#0)
                if (p0) jump read_more""", WINDOW, MAPPED_BYTES, POOL);
    }

    /** Calls the loop, which takes the probe's code from the return address and goes on at r14 when it is done. */
    private void probe(int number, Probe probe) {
        Snapshot snapshot = probe.snapshot();
        add("r20 = ##%d", POOL + snapshot.poolOffset() + probe.firstSnapshot() * snapshot.bytes);
        add("r22 = #%d\nr23 = ##packet%d\nr14 = ##end%2$d\ncall %s", probe.trials(), number, snapshot);
        probe.before().forEach(line -> text.append(line).append('\n'));
        add("r18 = add(r23,#%d)\npacket%d:", probe.packet().bytes() + SKIPPED_BYTES, number);
        for (int word : Encoder.encode(probe.packet())) {
            add(".word 0x%08x", word);
        }
        add("r15 = #1");
        probe.after().forEach(line -> text.append(line).append('\n'));
        add("jumpr r19\nend%d:", number);
    }

    /** r20 walks the pool, r21 the results, and r22 counts the trials down. */
    private void trialLoop(Snapshot snapshot) {
        add("%s:\nr13 = r31\nr17 = ##%d\nr19 = ##save_%1$s\nr21 = ##%d\nload_%1$s:", snapshot, WINDOW, RESULTS);
        if (snapshot == Snapshot.VECTOR) {
            loadVectors();
        }
        loadScalars();
        add("r15 = #0\njumpr r13\nsave_%s:", snapshot);
        saveScalars();
        if (snapshot == Snapshot.VECTOR) {
            saveVectors();
        }
        add("""
                r20 = add(r20,#%d)
                r21 = add(r21,#%1$d)
                r22 = add(r22,#-1)
                p0 = cmp.gt(r22,#0)
                if (p0) jump load_%s
                r0 = #1
                r1 = ##%d
                r2 = sub(r21,r1)
                r6 = #64
                trap0(#1)
                jumpr r14""", snapshot.bytes, snapshot, RESULTS);
    }

    private void loadScalars() {
        for (int offset = 0; offset < Snapshot.V0 - Snapshot.SCALAR_WINDOW; offset += 8) {
            add("r1:0 = memd(r20+#%d)\nmemd(r17+#%d) = r1:0", Snapshot.SCALAR_WINDOW + offset, offset);
        }
        add("r0 = memw(r20+#%d)\np3:0 = r0", PREDICATES);
        add("r0 = memw(r20+#%d)\nr0 = and(r0,##%d)\nusr = r0", USR, USR_MASK);
        add("r0 = memw(r20+#%d)\nm0 = r0\nr0 = brev(r0)\nm1 = r0", MODIFIER);
        add("r25:24 = memd(r20+#%d)\nr31:30 = memd(r20+#%d)\nr29 = memw(r20+#%d)", R24, R30, R29);
        for (int r = 0; r < 8; r += 2) {
            add("r%d:%d = memd(r20+#%d)", r + 1, r, 4 * r);
        }
    }

    private void saveScalars() {
        for (int r = 0; r < 8; r += 2) {
            add("memd(r21+#%d) = r%d:%d", 4 * r, r + 1, r);
        }
        add("memw(r21+#%d) = r15\nr0 = m1\nmemw(r21+#%d) = r0", R24, R24 + 4);
        add("memd(r21+#%d) = r31:30\nmemw(r21+#%d) = r29", R30, R29);
        add("r0 = p3:0\nmemw(r21+#%d) = r0\nr0 = usr\nmemw(r21+#%d) = r0", PREDICATES, USR);
        add("r0 = m0\nmemw(r21+#%d) = r0", MODIFIER);
        for (int offset = 0; offset < Snapshot.V0 - Snapshot.SCALAR_WINDOW; offset += 8) {
            add("r1:0 = memd(r17+#%d)\nmemd(r21+#%d) = r1:0", offset, Snapshot.SCALAR_WINDOW + offset);
        }
    }

    private void loadVectors() {
        add("r0 = add(r20,#%d)\nr1 = ##%d", Snapshot.V0, VECTOR_WINDOW);
        for (int v = 0; v <= 8; v++) {
            add("v%d = vmem(r0++#1)", v);
        }
        for (int q = 0; q < 4; q++) {
            add("r2 = ##%d\nq%d = vand(v8,r2)", 0x0101_0101 << q, q);
        }
        copyVectorWindow("r0", "r1");
    }

    private void saveVectors() {
        add("r0 = add(r21,#%d)\nr1 = ##%d\nv8 = vxor(v0,v0)", Snapshot.V0, VECTOR_WINDOW);
        for (int q = 0; q < 4; q++) {
            add("r2 = ##%d\nv8 |= vand(q%d,r2)", 0x0101_0101 << q, q);
        }
        for (int v = 0; v <= 8; v++) {
            add("vmem(r0++#1) = v%d", v);
        }
        copyVectorWindow("r1", "r0");
    }

    private void copyVectorWindow(String from, String to) {
        for (int offset = Snapshot.VECTOR_WINDOW; offset < Snapshot.VECTOR.bytes; offset += 128) {
            add("v8 = vmem(%s++#1)\nvmem(%s++#1) = v8", from, to);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among our dependencies.
    private void add(String format, Object... arguments) {
        text.append(format.formatted(arguments)).append('\n');
    }
}
