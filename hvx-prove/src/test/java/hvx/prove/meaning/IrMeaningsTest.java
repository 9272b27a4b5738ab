package hvx.prove.meaning;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.text.IrReader;
import hvx.prove.term.BitVector;
import hvx.prove.term.EdgeValues;
import hvx.prove.term.Formulas;
import hvx.prove.term.Limits;
import hvx.prove.term.Valuation;
import hvx.sim.interpreter.compute.Computations;
import hvx.sim.interpreter.compute.PureIntrinsics;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.WordLayout;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the values, the poison and the undefined divisions of the formulas for IR to the reference interpreter. */
class IrMeaningsTest {
    private static final int TRIALS = 16 * Integer.getInteger("hvx.rounds", 1);
    private static final String ALL = "1 2 7 8 16 24 32 64 100";

    /** $V is a vector of three $L, $M its mask, $W has wider lanes, and $S is the suffix of an intrinsic on $V. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            add,sub,mul,shl,add nsw,sub nsw,mul nsw,shl nsw,add nuw,sub nuw,mul nuw,shl nuw | | OP $V %a, %b
            and,or,xor,or disjoint,lshr,ashr,lshr exact,ashr exact | | OP $V %a, %b
            udiv,sdiv,urem,srem,udiv exact,sdiv exact | | OP $L %x, %y
            eq,ne,slt,sle,sgt,sge,ult,ule,ugt,uge,samesign ult,samesign sge | | icmp OP $V %a, %b
            zext,sext,zext nneg | | OP $V %a to $W
            trunc,trunc nsw,trunc nuw | | OP $W %w to $V
            smin,smax,umin,umax,sadd.sat,uadd.sat,ssub.sat,usub.sat,sshl.sat,ushl.sat | | call $V @llvm.OP.$S($V %a, $V %b)
            scmp,ucmp | | call <3 x i8> @llvm.OP.v3i8.$S($V %a, $V %b)
            abs,ctlz,cttz | | call $V @llvm.OP.$S($V %a, i1 false)
            abs,ctlz,cttz | | call $V @llvm.OP.$S($V %a, i1 true)
            ctpop,bitreverse,vector.reverse | | call $V @llvm.OP.$S($V %a)
            bswap | 16 32 48 64 128 | call $V @llvm.OP.$S($V %a)
            fshl,fshr | | call $V @llvm.OP.$S($V %a, $V %b, $V %c)
            smul.fix,umul.fix,smul.fix.sat,umul.fix.sat | 7 16 32 | call $V @llvm.OP.$S($V %a, $V %b, i32 5)
            sadd,uadd,ssub,usub,smul,umul | | call { $V, $M } @llvm.OP.with.overflow.$S($V %a, $V %b); extractvalue { $V, $M } %0, 0
            sadd,uadd,ssub,usub,smul,umul | | call { $V, $M } @llvm.OP.with.overflow.$S($V %a, $V %b); extractvalue { $V, $M } %0, 1
            add,mul,and,or,xor,smin,smax,umin,umax | | call $L @llvm.vector.reduce.OP.$S($V %a)
            get.active.lane.mask | 8 32 64 | call $M @llvm.OP.v3i1.$L($L %x, $L %y)
            $M %m,i1 %t | | select OP, $V %a, $V %b
            i2 %i,$L %y | 1 8 32 64 | extractelement $V %a, OP
            i2 %i,$L %y | 1 8 32 64 | insertelement $V %a, $L %x, OP
            0,2,5,poison | | shufflevector $V %a, $V %b, <5 x i32> <i32 OP, i32 1, i32 2, i32 poison, i32 4>
            0,3,poison | | shufflevector $V %a, $V %b, <3 x i32> <i32 poison, i32 OP, i32 2>
            i48,<2 x i24>,<6 x i8>,<48 x i1> | 16 | bitcast $V %a to OP
            i8,i32,[5 x i16] | 7 32 64 | getelementptr OP, ptr %p, $L %x
            [5 x i16] | 7 32 64 | getelementptr OP, ptr %p, $L %x, $L %y
            ptrtoint | | OP ptr %p to $L
            inttoptr | | OP $L %x to ptr
            ptrmask | 32 | call ptr @llvm.OP.p0.i32(ptr %p, i32 %x)
            fneg | 32 | bitcast $L %x to float; OP float %0
            fabs | 32 | bitcast $L %x to float; call float @llvm.OP.f32(float %0)
            copysign | 32 | bitcast $L %x to float; bitcast $L %y to float; call float @llvm.OP.f32(float %0, float %1)
            """)
    void eachFormulaGivesWhatTheInterpreterDoes(String operations, @Nullable String widths, String steps) {
        MutableList<String> bodies =
                Lists.mutable.of(operations.split(",", -1)).collect(operation -> steps.replace("OP", operation));
        MutableList<String> functions = Lists.mutable
                .of((widths == null ? ALL : widths).split(" ", -1))
                .flatCollect(width -> bodies.collect(body -> function(body, Integer.parseInt(width))));

        assertThat(functions.reject(text -> new Trials(text).agree())).isEmpty();
    }

    private static String function(String steps, int width) {
        String body = Lists.mutable
                .of(steps.split(";", -1))
                .collectWithIndex((step, number) -> "%" + number + " = " + step)
                .makeString("\n");
        return ("define void @f($V %a, $V %b, $V %c, $W %w, $M %m, $L %x, $L %y, i1 %t, i2 %i, ptr %p) {\nentry:\n"
                        + body + "\nret void\n}\n")
                .replace("$V", "<3 x $L>")
                .replace("$M", "<3 x i1>")
                .replace("$W", "<3 x i" + (width + 3) + ">")
                .replace("$S", "v3$L")
                .replace("$L", "i" + width);
    }

    private static final class Trials {
        private final Formulas all = new Formulas(new Limits(Duration.ofHours(1), 2048));
        private final Map<Value, List<LaneRow>> rows = new HashMap<>();
        private final Map<Value, Cell> cells = new HashMap<>();
        private final Function function;
        private final MutableList<Instruction> steps;
        private final Random random;

        Trials(String text) {
            this.function =
                    IrReader.read(new Source("sample.ll", text)).definitions().getOnly();
            this.steps = function.instructions().toList().reject(each -> each.is(Opcode.RET));
            this.random = new Random(text.hashCode());
        }

        boolean agree() {
            IrMeanings meanings = new IrMeanings(all, new HexagonMeanings(all, Target.DEFAULT));
            for (Instruction step : steps) {
                rows.put(step, meanings.apply(step, step.arguments().collect(this::rowsOf), type -> {
                    throw new AssertionError("nothing is frozen");
                }));
            }
            return IntStream.range(0, TRIALS).allMatch(trial -> agreeOnce(steps.getLast()));
        }

        private boolean agreeOnce(Instruction last) {
            cells.clear();
            boolean halts = !interpret();
            Valuation values = new Valuation((unknown, operands) -> {
                Cell cell = cellOf(
                        function.arguments().detect(each -> unknown.name().startsWith(each.name())));
                int lane = operands.get(0).intValue();
                // A lane past the end is asked for only where the result is poison.
                return lane >= cell.lanes()
                        ? BigInteger.TEN
                        : unknown.name().endsWith("?")
                                ? BigInteger.valueOf(cell.isPoison(lane) ? 1 : 0)
                                : cell.number(lane);
            });
            boolean isUndefined = last.opcode().divides()
                    && values.holds(IntegerMeanings.cannotDivide(
                            last.is(Opcode.SDIV) || last.is(Opcode.SREM),
                            rowsOf(last.operand(0)).get(0),
                            rowsOf(last.operand(1)).get(0)));
            if (halts || isUndefined) {
                // A poison dividend may be the one that overflows, which the interpreter lets pass.
                return isUndefined && (halts || cellOf(last.operand(0)).hasPoison());
            }
            Cell wanted = cellOf(last);
            LaneRow found = rowsOf(last).get(0);
            return found.lanes() == wanted.lanes()
                    && found.width() == wanted.width()
                    && IntStream.range(0, wanted.lanes())
                            .allMatch(lane -> values.holds(found.lane(lane).poison()) == wanted.isPoison(lane)
                                    && (wanted.isPoison(lane)
                                            || values.of(found.lane(lane).value())
                                                    .equals(wanted.number(lane))));
        }

        private boolean interpret() {
            try {
                for (Instruction step : steps) {
                    Cell result = new Cell(new WordLayout(step.type()));
                    CellOperation node = new CellOperation(
                            step.operator(),
                            "",
                            step.detail(),
                            step.flags(),
                            result,
                            step.arguments().collect(this::cellOf),
                            null);
                    (step.is(Opcode.CALL)
                                    ? PureIntrinsics.decode(node).orElseThrow()
                                    : Computations.decode(step.opcode(), node))
                            .run();
                    cells.put(step, result);
                }
                return true;
            } catch (Halt halt) {
                assertThat(halt.kind()).as(halt.getMessage()).isEqualTo(Halt.Kind.UNDEFINED);
                return false;
            }
        }

        private List<LaneRow> rowsOf(Value value) {
            if (value instanceof Instruction) {
                return requireNonNull(rows.get(value));
            } else if (value instanceof Constant.Int number) {
                return List.of(LaneRow.of(all.constant(Shapes.bits(value), number.value())));
            }
            String name = function.arguments().detect(value::equals).name();
            List<BitVector> lane = List.of(LaneRow.index(all, Shapes.lanes(value)));
            return List.of(new LaneRow(
                    Shapes.lanes(value),
                    all.function(name, Shapes.bits(value), lane),
                    all.function(name + "?", 1, lane)));
        }

        private Cell cellOf(Value value) {
            return cells.computeIfAbsent(value, absent -> {
                Cell cell = new Cell(new WordLayout(value.type()));
                for (int lane = 0; lane < cell.lanes(); lane++) {
                    if (value instanceof Constant.Int number) {
                        cell.setNumber(lane, BigInteger.valueOf(number.value()), false);
                    } else {
                        cell.setNumber(lane, EdgeValues.draw(random, cell.width()), random.nextInt(12) == 0);
                    }
                }
                return cell;
            });
        }
    }
}
