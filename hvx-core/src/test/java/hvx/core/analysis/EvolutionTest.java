package hvx.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvolutionTest {
    private static final Function NEST = ScalarRun.parse("""
            define void @f(ptr %base, i32 %start, i32 %stride) {
            entry:
              %start64 = sext i32 %start to i64
              br label %rows
            rows:
              %y = phi i32 [ 0, %entry ], [ %nextY, %rowEnd ]
              %row = phi ptr [ %base, %entry ], [ %nextRow, %rowEnd ]
              %resumed = phi i32 [ %start, %entry ], [ %nextUp, %rowEnd ]
              br label %columns
            columns:
              %x = phi i32 [ 0, %rows ], [ %nextX, %join ]
              %up = phi i32 [ %resumed, %rows ], [ %nextUp, %join ]
              %down = phi i32 [ %start, %rows ], [ %nextDown, %join ]
              %wraps = phi i32 [ %start, %rows ], [ %nextWraps, %join ]
              %wide = phi i64 [ %start64, %rows ], [ %nextWide, %join ]
              %narrow = phi i8 [ 126, %rows ], [ %nextNarrow, %join ]
              %leads = phi i32 [ 128, %rows ], [ %nextLeads, %join ]
              %trails = phi i32 [ 0, %rows ], [ %leads, %join ]
              %startsApart = phi i32 [ 1, %rows ], [ %leads, %join ]
              %square = phi i32 [ 0, %rows ], [ %nextSquare, %join ]
              %doubles = phi i32 [ 1, %rows ], [ %nextDoubles, %join ]
              %swaps = phi i32 [ 0, %rows ], [ %swapped, %join ]
              %swapped = phi i32 [ 4, %rows ], [ %swaps, %join ]
              %byRow = phi i32 [ 0, %rows ], [ %nextByRow, %join ]
              %sometimes = phi i32 [ 0, %rows ], [ %either, %join ]
              %nextX = add i32 %x, 1
              %nextUp = add i32 %up, 4
              %nextDown = sub i32 %down, 3
              %nextWraps = add i32 %wraps, -2147483648
              %nextWide = add i64 %wide, 4294967301
              %nextNarrow = add i8 %narrow, 1
              %nextLeads = add i32 %leads, 128
              %nextSquare = add i32 %square, %x
              %nextDoubles = shl i32 %doubles, 1
              %nextByRow = add i32 %byRow, %y
              %complement = xor i32 %down, -1
              %flipped = xor i32 %down, 1
              %eightfold = shl i32 %down, 3
              %disjoint = or i32 %eightfold, 7
              %overlapping = or i32 %eightfold, 8
              %shiftedOut = shl i64 %wide, 32
              %high = lshr i64 %wide, 32
              %low = trunc i64 %wide to i32
              %widened = sext i8 %narrow to i32
              %byNarrow = getelementptr i32, ptr %row, i8 %narrow
              %backward = getelementptr i16, ptr %row, i32 %down
              %rowOffset = mul i32 %y, %stride
              %columnOffset = mul i32 %nextX, %stride
              %product = mul i32 %x, %y
              %byVarying = mul i32 %x, %widened
              %quotient = udiv i32 %start, 3
              %odd = trunc i32 %x to i1
              br i1 %odd, label %bump, label %join
            bump:
              %bumped = add i32 %sometimes, 4
              %bumpedMore = add i32 %sometimes, 12
              br label %join
            join:
              %either = phi i32 [ %bumped, %bump ], [ %sometimes, %columns ]
              %apart = phi i32 [ %bumpedMore, %bump ], [ %sometimes, %columns ]
              %moreColumns = icmp ult i32 %x, 4
              br i1 %moreColumns, label %columns, label %rowEnd
            rowEnd:
              %last = add i32 %nextDown, %y
              %nextY = add i32 %y, 1
              %nextRow = getelementptr i8, ptr %row, i32 %stride
              %moreRows = icmp ult i32 %y, 2
              br i1 %moreRows, label %rows, label %out
            out:
              %after = add i32 %last, %nextY
              ret void
            }
            """);

    private final Analyses analyses = Analyses.of(NEST);
    private final Evolution evolution = analyses.evolution();
    private final Loop<Block> columns = analyses.loops().all().detect(Loop::isInnermost);
    private final Loop<Block> rows = analyses.loops().all().detect(loop -> !loop.isInnermost());

    @ParameterizedTest
    @CsvSource({
        "up, 4",
        "down, -3",
        "wraps, -2147483648",
        "wide, 5",
        "low, 5",
        "trails, 128",
        "complement, 3",
        "disjoint, -24",
        "shiftedOut, 0",
        "backward, -6",
        "rowOffset, 0"
    })
    void findsAConstantStep(String name, int step) {
        assertThat(evolution.constantStep(value(name), columns)).hasValue(step);
    }

    @ParameterizedTest
    @CsvSource({
        "narrow",
        "widened",
        "byNarrow",
        "startsApart",
        "square",
        "doubles",
        "swaps",
        "sometimes",
        "flipped",
        "overlapping",
        "high",
        "byVarying",
        "byRow",
        "columnOffset"
    })
    void findsNoneWhereThereIsNone(String name) {
        assertThat(evolution.constantStep(value(name), columns)).isEqualTo(OptionalInt.empty());
    }

    @Test
    void aStepMayBeAValueThatTheLoopDoesNotChange() {
        Linear stride = evolution.of(value("stride"));

        assertThat(evolution.step(evolution.of(value("row")), rows)).contains(stride);
        assertThat(evolution.step(evolution.of(value("rowOffset")), rows)).contains(stride);
        assertThat(evolution.step(evolution.of(value("columnOffset")), columns)).contains(stride);
        assertThat(evolution.step(evolution.of(value("backward")), rows)).isEmpty();
    }

    @Test
    void anInvariantCanBeComputedAheadOfItsLoop() {
        assertThat(evolution.isInvariant(value("rowOffset"), columns)).isTrue();
        assertThat(evolution.isInvariant(value("rowOffset"), rows)).isFalse();
        assertThat(evolution.isInvariant(value("last"), rows)).isFalse();
        assertThat(evolution.isInvariant(value("quotient"), columns))
                .as("a division may trap")
                .isFalse();
    }

    @Test
    void eachSumGivesTheLowBitsOfItsValue() {
        Random random = new Random(1);
        for (int start : new int[] {0, 5, -6, Integer.MAX_VALUE - 6, Integer.MIN_VALUE + 6, random.nextInt()}) {
            ScalarRun run = new ScalarRun(NEST, random.nextInt(), start, random.nextInt());
            Map<Loop<Block>, Integer> finished = new HashMap<>();

            assertThat(run.run(100, instruction -> {
                        finished.put(rows, (int) run.of(value("y")));
                        finished.put(columns, (int) run.of(value("x")));
                        check(instruction, run, finished);
                    }))
                    .isTrue();
        }
    }

    private void check(Instruction instruction, ScalarRun run, Map<Loop<Block>, Integer> finished) {
        Linear sum = evolution.of(instruction);
        long total = sum.constant();
        for (LinearTerm term : sum.terms()) {
            total += sum.coefficient(term)
                    * (term instanceof LinearTerm.Steps steps
                            ? finished.get(steps.loop()) * run.of(steps.stride())
                            : run.of(((LinearTerm.Symbol) term).value()));
        }
        assertThat((int) total).as("%s = %s", instruction.name(), sum).isEqualTo((int) run.of(instruction));
    }

    private static Value value(String name) {
        return ScalarRun.named(NEST, name);
    }
}
