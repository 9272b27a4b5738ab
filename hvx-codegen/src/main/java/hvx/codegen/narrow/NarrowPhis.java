package hvx.codegen.narrow;

import hvx.core.analysis.KnownBits;
import hvx.core.emit.Vectors;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Narrows the vectors that a loop only chooses among, such as a running maximum of bytes that C keeps in an {@code int}.
 * {@link LaneNarrowing} then narrows the choices themselves.
 */
public final class NarrowPhis {
    private NarrowPhis() {}

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        KnownBits known = new KnownBits();
        Set<Value> seen = new HashSet<>();
        for (Instruction phi : instructions) {
            if (phi.is(Opcode.PHI)
                    && Shapes.isLongVector(phi)
                    && KnownBits.covers(phi.type())
                    && !Shapes.fitsRegister(phi, context.target())
                    && !seen.contains(phi)) {
                MutableList<Instruction> web = Lists.mutable.of(phi);
                MutableList<Value> inputs = gather(web);
                seen.addAll(web);
                int signed = Shapes.laneFor(
                        inputs.collectInt(each -> known.of(each).signedBits()).maxIfEmpty(1));
                int unsigned = Shapes.laneFor(
                        inputs.collectInt(each -> Math.max(1, known.of(each).unsignedBits()))
                                .maxIfEmpty(1));
                int bits = Math.min(signed, unsigned);
                if (bits < Shapes.bits(phi)
                        && inputs.allSatisfy(each -> Vectors.isAnyWidth(each)
                                || (Shapes.isExtension(each)
                                        && Shapes.bits(((Instruction) each).operand(0)) <= bits))) {
                    context.remark(phi, "phi of " + phi.type() + ": narrowed to " + bits + "-bit lanes");
                    web.select(each -> each.is(Opcode.PHI)).each(each -> narrow(each, bits, signed < unsigned));
                }
            }
        }
    }

    /** Adds the choices that lead to or from the first, and returns what they choose among. */
    private static MutableList<Value> gather(MutableList<Instruction> web) {
        Set<Instruction> members = new HashSet<>(web);
        MutableList<Value> inputs = Lists.mutable.empty();
        for (int next = 0; next < web.size(); next++) {
            Instruction member = web.get(next);
            for (Value each : Vectors.dataOperands(member)
                    .toList()
                    .withAll(member.users()
                            .select(user ->
                                    chooses(user) && Vectors.dataOperands(user).contains(member)))) {
                if (!(each instanceof Instruction made && chooses(made))) {
                    inputs.add(each);
                } else if (members.add(made)) {
                    web.add(made);
                }
            }
        }
        return inputs.reject(Constant.Poison.class::isInstance);
    }

    private static boolean chooses(Instruction instruction) {
        return instruction.is(Opcode.PHI)
                || instruction.is(Opcode.SELECT)
                || (instruction.intrinsic().isExtreme() && instruction.has(IntrinsicTrait.LANE_WISE));
    }

    private static void narrow(Instruction phi, int bits, boolean signed) {
        Instruction narrow = Builder.before(phi).phi(Shapes.withBits(phi.type(), bits));
        Map<Block, Value> incoming = new HashMap<>();
        for (Block from : phi.blocks()) {
            narrow.addIncoming(
                    incoming.computeIfAbsent(
                            from, block -> Builder.before(block.terminator()).trunc(phi.incoming(block), bits)),
                    from);
        }
        phi.replaceUsesWith(Builder.after(phi).resize(narrow, Shapes.bits(phi), signed));
    }
}
