package hvx.testkit.program;

import hvx.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the statements of a {@link RandomProgram}'s entry. At its end, each variable is stored to the output. */
final class KernelBody {
    private static final int LOOP_REACH = RandomProgram.REACH / 4;
    private static final int DEEPEST_NEST = 3;

    private final Draft draft;
    private final Dice dice;
    private final Callees callees;
    private final List<Variable> variables = new ArrayList<>();
    private final Expressions expressions;
    private final Loops loops;
    private final Junction end;

    KernelBody(Draft draft, Callees callees) {
        this.draft = draft;
        this.dice = draft.dice;
        this.callees = callees;
        expressions = new Expressions(draft, variables);
        loops = new Loops(draft, expressions, variables);
        declareVariables();
        end = new Junction(draft, variables);
    }

    String write() {
        statements(1 + dice.below(dice.oneIn(12) ? 7 : 2), 0);
        if (end.isReached()) {
            draft.jump(end.arrive());
            end.open();
        }
        int offset = 2 * LOOP_REACH;
        for (Variable variable : variables) {
            if (dice.isKept()) {
                expressions.store(variable.type, variable.value, draft.offset("%out", Integer.toString(offset)), 1);
            }
            offset += variable.type.bytes();
        }
        draft.line("ret void");
        String text = draft.text();
        if (!text.contains("%scratch")) {
            return text;
        }
        String scratch = """
                  %%scratch = alloca [1024 x i8], align %d
                  call void @llvm.memcpy.p0.p0.i32(ptr align 8 %%scratch, ptr %%b, i32 1024, i1 false)
                """.formatted(dice.pick(8, 256));
        return text.replaceFirst("\n", "\n" + scratch);
    }

    private void declareVariables() {
        variables.add(new Variable(Kind.WORD, "%n"));
        variables.add(new Variable(Kind.WORD, "%stride"));
        dice.repeat("variable", dice.oneIn(25) ? 34 : 1 + dice.below(4), () -> declare(draft.scalarKind()));
        boolean isCrowded = dice.oneIn(25);
        dice.repeat(
                "variable",
                isCrowded ? 36 : dice.below(3),
                () -> declare(isCrowded && !dice.oneIn(8) ? draft.registerKind() : draft.vectorKind()));
    }

    private void declare(Kind type) {
        String place = draft.offset("%a", Integer.toString(dice.below(900)));
        variables.add(new Variable(type, expressions.load(type, place, 1)));
    }

    private void statements(int count, int depth) {
        dice.repeat("statement", count, () -> {
            switch (dice.below(depth < DEEPEST_NEST ? 17 : 11)) {
                case 0, 1, 2, 3 -> assign();
                case 4, 5 -> store();
                case 6 -> call();
                case 7 -> fillOrCopy();
                case 8 -> setOrCopy();
                case 9, 10 -> {
                    if (depth > 0) {
                        loops.leave(end);
                    } else {
                        stream();
                    }
                }
                case 11, 12 -> choose(depth);
                case 13, 14, 15 -> loops.loop(iteration -> statements(1 + dice.below(2), depth + 1));
                default -> stream();
            }
        });
    }

    private void call() {
        Variable target = dice.pick(variables);
        target.value = callees.call(draft, expressions, target.type, 1);
    }

    private void setOrCopy() {
        if (dice.oneIn(2)) {
            loops.setConstant();
        } else {
            Variable variable = dice.pick(variables);
            variable.value = expressions.any(variable.type, 0);
        }
    }

    private void assign() {
        Variable variable = dice.pick(variables);
        variable.value = expressions.any(variable.type, 1 + dice.below(3));
    }

    private void store() {
        Kind type = dice.oneIn(3) ? dice.pick(variables).type : draft.scalarKind();
        String value = expressions.any(type, 2);
        boolean isAligned = dice.oneIn(3) && Integer.bitCount(type.bytes()) == 1 && type.bytes() <= Long.BYTES;
        String place = expressions.place(isAligned ? "%scratch" : "%out", isAligned ? 512 - type.bytes() : 511);
        expressions.store(type, value, place, isAligned ? type.bytes() : 1);
    }

    private void fillOrCopy() {
        String size = dice.oneIn(4)
                ? draft.value("and i32 " + expressions.any(Kind.WORD, 0) + ", 63")
                : dice.pick("1", "3", "8", "23", "128", "200");
        String to = expressions.place("%out", 511);
        draft.line(
                dice.oneIn(2)
                        ? "call void @llvm.memset.p0.i32(ptr %s, i8 %s, i32 %s, i1 false)"
                                .formatted(to, expressions.any(Kind.BYTE, 1), size)
                        : "call void @llvm.memmove.p0.p0.i32(ptr %s, ptr %s, i32 %s, i1 false)"
                                .formatted(to, expressions.place(dice.pick("%out", "%a"), 511), size));
    }

    /** A branch or a switch, and the phis where its arms meet. */
    private void choose(int depth) {
        int arms = dice.oneIn(4) ? 3 + dice.below(6) : 2;
        List<String> labels = Stream.generate(draft::label).limit(arms).toList();
        if (arms == 2) {
            draft.branch(expressions.any(Kind.BIT, 2), labels.get(0), labels.get(1));
        } else {
            int spacing = dice.pick(1, 1, 2, 4);
            String cases = IntStream.range(1, arms + 2)
                    .mapToObj(index -> "i32 " + (index * spacing - 2) + ", label %" + labels.get(index % arms))
                    .collect(Collectors.joining(" "));
            String tested = draft.value("srem i32 " + expressions.any(Kind.WORD, 1) + ", " + arms * spacing);
            draft.line("switch i32 %s, label %%%s [ %s ]".formatted(tested, labels.get(0), cases));
        }
        Junction join = new Junction(draft, variables);
        List<String> before = Variable.values(variables);
        for (String label : labels) {
            Variable.restore(variables, before);
            draft.start(label);
            statements(arms == 2 ? dice.below(3) : 1, arms == 2 ? depth + 1 : DEEPEST_NEST);
            draft.jump(join.arrive());
        }
        join.open();
    }

    /** A loop that walks through memory, by vectors or by scalars. */
    private void stream() {
        Kind type = dice.oneIn(4) ? draft.scalarKind() : dice.oneIn(3) ? draft.vectorKind() : draft.registerKind();
        int step = Math.min(LOOP_REACH / 32, type.bytes()) * (dice.oneIn(5) ? -1 : 1);
        List<String> bases = Stream.of("%a", dice.pick("%a", "%b", "%out"), "%out")
                .map(base -> draft.offset(expressions.place(base, 255), step < 0 ? Integer.toString(LOOP_REACH) : "0"))
                .toList();
        loops.loop(iteration -> {
            String offset = draft.value("mul i32 " + iteration + ", " + step);
            int outer = variables.size();
            for (String base : bases.subList(0, 1 + dice.below(2))) {
                variables.add(new Variable(type, expressions.load(type, draft.offset(base, offset), 1)));
            }
            String result =
                    expressions.combining(type, variables.get(outer).value, variables.get(variables.size() - 1).value);
            if (dice.oneIn(2)) {
                Variable total = variables.get(dice.below(outer));
                total.value =
                        expressions.combining(total.type, total.value, expressions.converted(type, result, total.type));
            }
            expressions.store(type, result, draft.offset(bases.get(2), offset), 1);
            variables.subList(outer, variables.size()).clear();
        });
    }
}
