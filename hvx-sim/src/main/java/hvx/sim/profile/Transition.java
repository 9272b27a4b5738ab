package hvx.sim.profile;

import hvx.core.api.TimingModel;
import hvx.core.api.TimingModel.Parameter;
import hvx.core.isa.Unit;
import hvx.core.timing.Dataflow;
import java.util.Optional;

/**
 * One packet after another, and the stalls between them. These depend on nothing else, so a run only has to count how
 * often each transition is made.
 *
 * @param branchCycles lost to the first packet's branch
 * @param operand the second packet's wait for a register, less what the branch hides
 */
record Transition(PacketRecord from, PacketRecord to, int branchCycles, Optional<Dataflow.Stall> operand) {
    static Transition of(PacketRecord from, PacketRecord to, TimingModel model) {
        boolean isTaken = to.address != from.end() && !from.packet.endsLoop0() && !from.packet.endsLoop1();
        int branch = isTaken ? (int) model.get(Parameter.TAKEN_BRANCH) : 0;
        Optional<Dataflow.Stall> operand = new Dataflow(model)
                .stall(from.packet, to.packet)
                .filter(stall -> stall.cycles() > branch)
                .map(stall -> new Dataflow.Stall(stall.register(), stall.cycles() - branch));
        return new Transition(from, to, branch, operand);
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
