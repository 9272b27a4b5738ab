package hvx.codegen.schedule;

import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Reg;
import hvx.codegen.packet.IssueRules;
import hvx.codegen.packet.PacketFormer;
import hvx.codegen.packet.Wiring;

/** What the schedulers know of the machine, and of one function's memory. */
public record MachineModel(MachineFunction function, Wiring wiring, PacketFormer former, MemoryOrder memory) {
    public static MachineModel of(MachineFunction function, IssueRules rules) {
        Wiring wiring = new Wiring(rules, function.target().vectorBytes());
        return new MachineModel(function, wiring, new PacketFormer(wiring), new MemoryOrder(function));
    }

    /** Whether the register's value matters even where no op reads it. */
    boolean isPermanent(Reg reg) {
        return !reg.isVirtual() && !reg.equals(Reg.SCRATCH) && Wiring.overlaps(function.reserved(), reg);
    }
}
