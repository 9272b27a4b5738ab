package hvx.core.check;

import hvx.core.ir.Block;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.ImmutableSet;

/** What instructions and constant expressions have in common, so that one set of rules types both. */
public record UncheckedOperation(
        Opcode opcode,
        Type type,
        Detail detail,
        List<? extends Value> operands,
        ImmutableList<Block> blocks,
        ImmutableSet<Flag> flags) {

    public static UncheckedOperation of(Opcode opcode, Type type, Detail detail, List<? extends Value> operands) {
        return new UncheckedOperation(opcode, type, detail, operands, Lists.immutable.empty(), Sets.immutable.empty());
    }

    static UncheckedOperation of(Instruction instruction) {
        return new UncheckedOperation(
                instruction.opcode(),
                instruction.type(),
                instruction.detail(),
                instruction.operands(),
                instruction.blocks(),
                instruction.flags());
    }

    public UncheckedOperation withBlocks(Iterable<Block> targets) {
        return new UncheckedOperation(opcode, type, detail, operands, Lists.immutable.withAll(targets), flags);
    }

    public UncheckedOperation withFlags(ImmutableSet<Flag> keywords) {
        return keywords.isEmpty() ? this : new UncheckedOperation(opcode, type, detail, operands, blocks, keywords);
    }
}
