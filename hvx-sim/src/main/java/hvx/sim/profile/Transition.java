package hvx.sim.profile;

import hvx.core.api.TimingModel;
import hvx.core.api.TimingModel.Parameter;
import hvx.core.isa.Unit;
import hvx.core.timing.Dataflow;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One packet after another, and the stalls between them. These depend only on the code, so a run only has to count how
 * often each transition is made.
 *
 * @param branchCycles lost to the first packet's branch
 * @param operand the second packet's wait for a register, less what the branch hides
 */
record Transition(PacketRecord from, PacketRecord to, int branchCycles, Optional<Dataflow.Stall> operand) {
    /** Takes the transition that led to the first packet, if that is known. In scalar code a wait may reach back to it. */
    static Transition of(Optional<Transition> earlier, PacketRecord from, PacketRecord to, Dataflow flow) {
        boolean isTaken = to.address != from.end() && !from.packet.endsLoop0() && !from.packet.endsLoop1();
        int branch = isTaken ? (int) flow.model().get(Parameter.TAKEN_BRANCH) : 0;
        Optional<Dataflow.Stall> far = earlier.filter(known -> flow.isScalar())
                .flatMap(known -> waitAfter(known.from, to, known.cycles() + 1 + branch, flow));
        return new Transition(
                from,
                to,
                branch,
                Stream.concat(waitAfter(from, to, branch, flow).stream(), far.stream())
                        .max(Comparator.comparingInt(Dataflow.Stall::cycles)));
    }

    private static Optional<Dataflow.Stall> waitAfter(
            PacketRecord producer, PacketRecord reader, int hidden, Dataflow flow) {
        return flow.stall(producer.packet, reader.packet)
                .filter(stall -> stall.cycles() > hidden)
                .map(stall -> new Dataflow.Stall(stall.register(), stall.cycles() - hidden));
    }

    /** The stall that a packet has wherever it stands. */
    static int ownCycles(PacketRecord packet, TimingModel model) {
        if (packet.isSupplied) {
            return (int) model.get(Parameter.LIBRARY_CALL);
        }
        return packet.has(form -> form.unit() == Unit.VEXTRACT) ? (int) model.get(Parameter.VEXTRACT) : 0;
    }

    int cycles() {
        return branchCycles + operand.map(Dataflow.Stall::cycles).orElse(0);
    }
}
