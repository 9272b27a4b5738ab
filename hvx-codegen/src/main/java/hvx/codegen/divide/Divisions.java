package hvx.codegen.divide;

import static java.util.Objects.requireNonNull;

import hvx.codegen.emit.HoistPoints;
import hvx.codegen.emit.LaneOps;
import hvx.codegen.narrow.Resizer;
import hvx.core.analysis.KnownBits;
import hvx.core.api.Target;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Keeps vector division and remainder in vector registers. A division and a remainder of one block share their work. */
public final class Divisions {
    private record Operands(Block block, Value dividend, Value divisor, boolean signed) {}

    private final PassContext context;
    private final HoistPoints hoisting;
    private final Resizer resizer = new Resizer();
    private final Map<Divisor.Key, MutableList<Division>> groups = new HashMap<>();
    private final Map<Divisor.Key, Divisor> prepared = new HashMap<>();
    private final Map<Operands, Division.Results> done = new HashMap<>();

    private Divisions(PassContext context, HoistPoints hoisting) {
        this.context = context;
        this.hoisting = hoisting;
    }

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        KnownBits known = new KnownBits();
        ListIterable<Division> all =
                instructions.collectIf(Division::isOfVectors, each -> Division.of(each, known, context.target()));
        if (all.notEmpty()) {
            Divisions divisions = new Divisions(
                    context, new HoistPoints(instructions.getFirst().block().function()));
            // Keys come first, because a divisor may be a division, which is then replaced.
            ListIterable<Divisor.Key> keys = all.collect(Divisor.Key::of);
            all.forEachInBoth(keys, (division, key) -> divisions
                    .groups
                    .computeIfAbsent(key, absent -> Lists.mutable.empty())
                    .add(division));
            all.forEachInBoth(keys, divisions::lower);
        }
    }

    /** Expands the divisions of words and pairs by constants, into types that need no legalizing. */
    public static void ofScalars(Function function, Target target) {
        KnownBits known = new KnownBits();
        ListIterable<Instruction> chosen = function.instructions()
                .select(each ->
                        each.opcode().divides() && Shapes.isWord(each) && each.operand(1) instanceof Constant.Int);
        for (Instruction instruction : chosen) {
            Division division = Division.of(instruction, known, target);
            division.replaceBy(new ConstantDivision(division, target)
                    .lower(new Resizer())
                    .orElseThrow()
                    .results());
        }
        if (chosen.notEmpty()) {
            DeadCode.eraseFrom(function);
        }
    }

    private void lower(Division division, Divisor.Key key) {
        Instruction instruction = division.instruction();
        Operands operands =
                new Operands(instruction.block(), instruction.operand(0), instruction.operand(1), division.signed());
        Division.Results shared = done.get(operands);
        Optional<Division.Lowered> lowered;
        if (shared != null) {
            lowered = Optional.of(new Division.Lowered(shared, "shares the work of an earlier division"));
        } else if (division.divisor().isConstant()) {
            lowered = new ConstantDivision(division, context.target()).lower(resizer);
        } else {
            lowered = division.bits() > Integer.SIZE ? Optional.empty() : Optional.of(byVariable(division, key));
        }
        context.remark(
                instruction,
                instruction.opcode() + " of " + instruction.type() + ": "
                        + lowered.map(Division.Lowered::method)
                                .orElse("left to scalar code, as its operands may need more than 32 bits"));
        lowered.map(Division.Lowered::results).ifPresent(results -> {
            if (!instruction.has(Flag.EXACT)) {
                done.put(operands, results);
            }
            division.replaceBy(results);
        });
    }

    private Division.Lowered byVariable(Division division, Divisor.Key key) {
        Value source = Divisor.sourceOf(division.instruction());
        Divisor divisor = prepared.computeIfAbsent(key, absent -> {
            MutableList<Division> group = requireNonNull(groups.get(key));
            Builder site = hoisting.toPrepare(source, group.collect(Division::instruction));
            return Divisor.prepare(group, LaneOps.of(site, context.target(), division.bits()), resizer);
        });
        return new Division.Lowered(
                divisor.divide(division, resizer, context.target()),
                divisor.method() + " in " + division.bits() + "-bit lanes"
                        + (hoisting.isInvariant(source, division.instruction()) ? ", prepared outside the loop" : ""));
    }
}
