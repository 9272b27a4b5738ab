package hvx.codegen.schedule;

import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Reg;
import hvx.codegen.packet.Bypasses;
import hvx.codegen.packet.IssueRules;
import hvx.codegen.packet.PacketFormer;
import hvx.core.api.Cpu;

/** What the schedulers know of the machine, and of one function's memory. */
public record MachineModel(MachineFunction function, Bypasses bypasses, PacketFormer former, MemoryOrder memory) {
    public static MachineModel of(MachineFunction function, IssueRules rules) {
        Bypasses bypasses = new Bypasses(rules, function.target().vectorBytes());
        return new MachineModel(function, bypasses, new PacketFormer(bypasses), new MemoryOrder(function));
    }

    /** Whether the register's value matters even where no op reads it. */
    boolean isPermanent(Reg reg) {
        return !reg.isVirtual() && !reg.equals(Reg.SCRATCH) && Bypasses.overlaps(function.reserved(), reg);
    }

    public Cpu cpu() {
        return function.target().cpu();
    }
}
