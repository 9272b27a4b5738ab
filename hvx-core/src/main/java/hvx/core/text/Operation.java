package hvx.core.text;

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
record Operation(
        Opcode opcode,
        Type type,
        Detail detail,
        List<? extends Value> operands,
        ImmutableList<Block> blocks,
        ImmutableSet<Flag> flags) {

    static Operation of(Opcode opcode, Type type, Detail detail, List<? extends Value> operands) {
        return new Operation(opcode, type, detail, operands, Lists.immutable.empty(), Sets.immutable.empty());
    }

    static Operation of(Instruction instruction) {
        return new Operation(
                instruction.opcode(),
                instruction.type(),
                instruction.detail(),
                instruction.operands(),
                instruction.blocks(),
                instruction.flags());
    }

    Operation withBlocks(Iterable<Block> targets) {
        return new Operation(opcode, type, detail, operands, Lists.immutable.withAll(targets), flags);
    }

    Operation withFlags(ImmutableSet<Flag> keywords) {
        return keywords.isEmpty() ? this : new Operation(opcode, type, detail, operands, blocks, keywords);
    }

    /** Takes the flags that stand after an opcode. */
    static ImmutableSet<Flag> readFlags(Lexer in) {
        ImmutableSet<Flag> flags = Sets.immutable.empty();
        while (in.at(Token.WORD)) {
            Flag flag = Keywords.FLAGS.get(in.text());
            if (flag == null) {
                break;
            }
            flags = flags.newWith(flag);
            in.advance();
        }
        return flags;
    }
}
