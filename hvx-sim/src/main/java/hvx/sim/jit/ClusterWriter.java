package hvx.sim.jit;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.RETURN;

import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import hvx.sim.step.PacketBlock;
import hvx.sim.step.StepWriter;
import hvx.sim.step.VectorCode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.Label;

/**
 * Compiles a cluster to a method that runs from its entry, until control leaves it or too little fuel is left for the
 * next block. Each packet burns one unit.
 *
 * <p>A step faults only while its packet has changed nothing. So writing the locals back, as on any other exit, gives
 * the state before the packet.
 */
final class ClusterWriter {
    /** HotSpot never compiles a larger method. */
    private static final int MAX_BYTES = 8000;

    private final Cluster cluster;
    private final StepWriter code;
    private final Map<Integer, Label> labels = new HashMap<>();
    private final Label exit = new Label();

    private ClusterWriter(Cluster cluster, StepWriter code) {
        this.cluster = cluster;
        this.code = code;
        cluster.blocks().forEach(block -> labels.put(block.address, new Label()));
    }

    /** Empty if the method would be too large to gain anything. */
    static Optional<Runnable> compile(Cluster cluster, RegisterFile registers, VectorCode vectors) {
        String name = vectors.prefix().concat(Integer.toHexString(cluster.entry().address));
        return new ClusterWriter(cluster, new StepWriter(name, registers.words, vectors)).write();
    }

    /** The entry comes last, when it is known which registers it must load. */
    private Optional<Runnable> write() {
        Label entry = new Label();
        Label blocks = new Label();
        Label handler = new Label();
        Label done = new Label();
        int thrown = code.draft.newLocal();
        code.draft.code().visitTryCatchBlock(blocks, handler, handler, null);

        code.jump(GOTO, entry).place(blocks);
        cluster.blocks().forEach(this::write);

        code.place(handler).local(ASTORE, thrown).place(exit);
        code.storeSlots();
        code.vectors.leave(code);
        code.local(ALOAD, thrown).jump(IFNULL, done).local(ALOAD, thrown).op(ATHROW);
        code.place(done).op(RETURN);

        code.place(entry).op(ACONST_NULL).local(ASTORE, thrown);
        code.loadSlots();
        code.vectors.enter(code);
        code.jump(GOTO, blocks);
        return code.draft.size() <= MAX_BYTES ? Optional.of(code.draft.finish()) : Optional.empty();
    }

    private void write(PacketBlock block) {
        code.place(labels.getOrDefault(block.address, exit));
        code.constant(block.address).set(Slot.NEXT_PC);
        code.get(Slot.FUEL).constant(block.length).jump(IF_ICMPLT, exit);
        code.vectors.beginBlock(code, block, exit);
        code.constant(block.end).set(Slot.NEXT_PC);

        for (PacketBlock.Translation packet : block.packets) {
            code.beginPacket(packet.address());
            code.vectors.stepsFor(packet.steps()).forEach(step -> step.compile(code));
            code.decrement(Slot.FUEL);
        }
        code.vectors.endBlock(code);
        for (int successor : block.successors()) {
            Label label = labels.get(successor);
            if (label != null) {
                code.get(Slot.NEXT_PC).constant(successor).jump(IF_ICMPEQ, label);
            }
        }
        code.showPacket().jump(GOTO, exit);
    }
}
