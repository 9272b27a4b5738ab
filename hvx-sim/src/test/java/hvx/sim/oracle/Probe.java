package hvx.sim.oracle;

import hvx.core.isa.Form;
import hvx.core.packet.Packet;
import java.util.List;

/**
 * A packet that holds one form, to be run from each of some snapshots of the pool.
 *
 * @param before assembly that steers addresses into the window
 * @param after assembly that brings results into the snapshot, free of the packet's own address
 */
record Probe(Form form, List<String> before, Packet packet, List<String> after, int firstSnapshot, int trials) {
    Snapshot snapshot() {
        return snapshotOf(form);
    }

    static Snapshot snapshotOf(Form form) {
        return form.unit().isVector() ? Snapshot.VECTOR : Snapshot.SCALAR;
    }

    int resultBytes() {
        return trials * snapshot().bytes;
    }

    /** What the record calls a form. */
    static String nameOf(Form form) {
        return form.unit().isDuplexHalf() ? "duplex " + form.syntax() : form.syntax();
    }
}
