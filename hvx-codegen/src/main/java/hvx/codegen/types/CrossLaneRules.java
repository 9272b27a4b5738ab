package hvx.codegen.types;

import static hvx.codegen.emit.Shapes.bits;
import static hvx.codegen.emit.Shapes.isFloat;
import static hvx.codegen.emit.Shapes.lanes;
import static hvx.codegen.emit.Shapes.listOf;
import static hvx.codegen.emit.Shapes.withLanes;

import hvx.codegen.emit.Generic;
import hvx.codegen.emit.Numbers;
import hvx.codegen.emit.Shapes;
import hvx.core.ir.Attributes;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Sets;
import org.jspecify.annotations.Nullable;

/** The intrinsics that number lanes, fold them or recast predicates, and the matrix intrinsics. */
record CrossLaneRules(Legalization job) implements Expansion.Rules {
    @Override
    public @Nullable Value expand(Instruction call, Generic ir) {
        String family = Families.of(call);
        if (family.isEmpty()) {
            return null;
        }
        return family.startsWith("matrix.") ? matrix(family, call, ir) : moved(family, call, ir);
    }

    private static @Nullable Value moved(String family, Instruction call, Generic ir) {
        Value first = call.operand(0);
        int lanes = lanes(call);
        return switch (family) {
            case "hexagon.V6.pred.typecast" -> ir.shuffle(first, lanes, lane -> lane * lanes(first) / lanes);
            case "vector.partial.reduce.add" ->
                listOf(lanes(call.operand(1)) / lanes, part -> ir.window(call.operand(1), part * lanes, lanes))
                        .injectInto(first, ir::add);
            case "stepvector" -> Numbers.counting(call.type());
            case "get.active.lane.mask" -> {
                Value left = ir.call("usub.sat", call.operand(1), first);
                Value wide = ir.zext(left, Math.max(Integer.SIZE, bits(left)));
                yield compareToLanes(
                        Comparison.ULT, ir.call("umin", wide, Numbers.of(wide.type(), lanes)), lanes, Byte.SIZE, ir);
            }
            default -> null;
        };
    }

    /** Compares each lane's number with a scalar that is at most the count of lanes, in lanes of at least some bits. */
    static Value compareToLanes(Comparison comparison, Value scalar, int lanes, int leastBits, Generic ir) {
        int needed = Shapes.ceilingPowerOfTwo(Integer.SIZE - Integer.numberOfLeadingZeros(lanes));
        Value bound = ir.splat(ir.zext(scalar, Math.max(leastBits, needed)), lanes);
        return ir.compare(comparison, Numbers.counting(bound.type()), bound);
    }

    private @Nullable Value matrix(String family, Instruction call, Generic ir) {
        return switch (family) {
            case "matrix.transpose" -> {
                int rows = immediate(call, 1);
                int columns = immediate(call, 2);
                yield ir.shuffle(call.operand(0), lanes(call), lane -> lane % columns * rows + lane / columns);
            }
            case "matrix.multiply" -> multiply(call, immediate(call, 2), immediate(call, 3), ir);
            case "matrix.column.major.load" -> {
                Type column = withLanes(call.type(), immediate(call, 3));
                yield ir.concatenate(listOf(
                        immediate(call, 4),
                        index -> withVolatility(
                                ir.builder().load(column, columnAt(call, 0, index, ir), columnAlignment(call, 0)),
                                call.operand(2))));
            }
            case "matrix.column.major.store" -> {
                int rows = immediate(call, 4);
                for (int index = 0; index < immediate(call, 5); index++) {
                    Value column = ir.window(call.operand(0), index * rows, rows);
                    withVolatility(
                            ir.builder().store(column, columnAt(call, 1, index, ir), columnAlignment(call, 1)),
                            call.operand(3));
                }
                yield call.operand(0);
            }
            default -> null;
        };
    }

    /** One product of whole matrices for each step of the inner dimension. */
    private static Value multiply(Instruction call, int rows, int inner, Generic ir) {
        boolean floats = isFloat(call);
        return listOf(
                        inner,
                        step -> ir.binary(
                                floats ? Opcode.FMUL : Opcode.MUL,
                                ir.shuffle(call.operand(0), lanes(call), lane -> step * rows + lane % rows),
                                ir.shuffle(call.operand(1), lanes(call), lane -> lane / rows * inner + step)))
                .reduce((sum, product) -> ir.binary(floats ? Opcode.FADD : Opcode.ADD, sum, product))
                .orElseThrow();
    }

    /** The stride, in elements, is the argument after the pointer. */
    private static Value columnAt(Instruction call, int pointer, int column, Generic ir) {
        Value stride = ir.zext(call.operand(pointer + 1), Integer.SIZE);
        long size = Layout.allocationSize(element(call, pointer));
        return ir.builder().offset(call.operand(pointer), ir.mul(stride, Constant.i32(column * size)));
    }

    private static int columnAlignment(Instruction call, int pointer) {
        Attributes stated = call.detail(Detail.Call.class).arguments().get(pointer);
        int natural = Layout.alignment(element(call, pointer));
        return stated.has("align") ? Math.min(natural, stated.alignment()) : natural;
    }

    private static Type element(Instruction access, int pointer) {
        return Type.scalarOf(pointer == 0 ? access.type() : access.operand(0).type());
    }

    private static Value withVolatility(Instruction access, Value isVolatile) {
        if (isVolatile.equals(Constant.TRUE)) {
            access.setFlags(Sets.immutable.of(Flag.VOLATILE));
        }
        return access;
    }

    private static int immediate(Instruction call, int index) {
        return Numbers.uniformSigned(call.operand(index)).orElseThrow().intValue();
    }
}
