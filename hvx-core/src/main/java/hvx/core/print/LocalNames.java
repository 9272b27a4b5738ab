package hvx.core.print;

import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Type;
import hvx.core.text.IrNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The spelling of each value and block of a function, without its {@code %}. Unnamed ones are numbered in order, and
 * of those that share a name, all but the first get a suffix.
 *
 * <p>A block whose address is taken keeps its label, because text that is not printed again refers to it. Where that
 * label is a number, counting could run past it, so everything else unnamed gets a name.
 */
final class LocalNames {
    private final String[] values;
    private final String[] blocks;
    private final Set<String> taken;
    private final Map<String, Integer> suffixes = new HashMap<>();
    private final boolean counting;
    private int nextNumber;

    LocalNames(Function function) {
        values = new String[function.valueIdLimit()];
        blocks = new String[function.blockIdLimit()];
        taken = new HashSet<>(2 * (values.length + blocks.length));
        function.blocks().select(Block::isAddressTaken).collect(Block::name, taken);
        counting = taken.stream().noneMatch(IrNames::isNumber);
        function.arguments().forEach(argument -> values[argument.id()] = choose(argument.name()));
        for (Block block : function.blocks()) {
            blocks[block.id()] = block.isAddressTaken() ? IrNames.spell(block.name()) : choose(block.name());
            for (Instruction each = block.first(); each != null; each = each.next()) {
                if (each.type() != Type.Special.VOID) {
                    values[each.id()] = choose(each.name());
                }
            }
        }
    }

    String of(Local value) {
        return values[value.id()];
    }

    String of(Block block) {
        return blocks[block.id()];
    }

    private String choose(String wish) {
        if (IrNames.isNumber(wish)) {
            return counting ? Integer.toString(nextNumber++) : choose("v" + wish);
        }
        String name = wish;
        while (!taken.add(name)) {
            name = wish + "." + suffixes.merge(wish, 1, Integer::sum);
        }
        return IrNames.spell(name);
    }
}
