package hvx.testkit.program;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A seeded random module of LLVM IR whose behaviour is defined for any arguments. It mixes scalar control flow, calls,
 * vector loops, odd types and more live values than there are registers. Its entry is
 *
 * <pre>void @kernel(ptr noalias %out, ptr %a, ptr %b, i32 %n, i32 %stride)</pre>
 *
 * which touches at most {@link #REACH} bytes from each pointer.
 */
public final class RandomProgram {
    public static final int REACH = 1 << 15;

    private static final int LOOP_REACH = 1 << 13;
    private static final int DEEPEST_NEST = 3;

    private final Draft draft;
    private final Expressions expressions;
    private final Callees callees;
    private final List<Variable> variables = new ArrayList<>();

    private RandomProgram(long seed, int vectorBytes) {
        draft = new Draft(seed, vectorBytes);
        expressions = new Expressions(draft, variables);
        callees = new Callees(draft, expressions);
    }

    /** Equal arguments give equal text. The code is for v66, the newest HVX that QEMU 7.2 runs. */
    public static String generate(long seed, int vectorBytes) {
        return new RandomProgram(seed, vectorBytes).write();
    }

    private String write() {

        draft.start(draft.label());
        draft.line("%scratch = alloca [1024 x i8], align " + draft.pick(8, 256));
        draft.line("call void @llvm.memcpy.p0.p0.i32(ptr align 8 %scratch, ptr %b, i32 1024, i1 false)");
        declareVariables();
        statements(1 + draft.below(draft.oneIn(8) ? 7 : 2), 0);
        int offset = 2 * LOOP_REACH;
        for (Variable variable : variables) {
            expressions.store(variable.type, variable.value, draft.offset("%out", Integer.toString(offset)), 1);
            offset += variable.type.bytes();
        }
        draft.line("ret void");
        return """
                @table = internal constant [8 x i32] [i32 3, i32 -1, i32 4, i32 100000, i32 -5, i32 9, i32 2, i32 -65536], align 8

                define void @kernel(ptr noalias %%out, ptr %%a, ptr %%b, i32 %%n, i32 %%stride) #0 {
                %s}
                %s
                attributes #0 = { nounwind "target-cpu"="hexagonv66" "target-features"="+hvxv66,+hvx-length%db" }
                """.formatted(draft.text(), callees.text(), draft.vectorBytes);
    }

    private void declareVariables() {
        variables.add(new Variable(Kind.WORD, "%n"));
        variables.add(new Variable(Kind.WORD, "%stride"));
        int scalars = draft.oneIn(20) ? 34 : 1 + draft.below(4);
        int vectors = draft.oneIn(20) ? 36 : draft.below(3);
        for (int index = 0; index < scalars + vectors; index++) {
            Kind type = index < scalars ? draft.scalarKind() : vectors > 4 ? draft.registerKind() : draft.vectorKind();
            variables.add(new Variable(
                    type, expressions.load(type, draft.offset("%a", Integer.toString(draft.below(900))), 1)));
        }
    }

    private void statements(int count, int depth) {
        for (int index = 0; index < count; index++) {
            switch (draft.below(depth < DEEPEST_NEST ? 14 : 8)) {
                case 0, 1, 2, 3 -> assign();
                case 4, 5 -> store();
                case 6 -> callees.call(draft.pick(variables));
                case 7 -> fillOrCopy();
                case 8, 9 -> choose(depth);
                case 10, 11 -> loop(false, iteration -> statements(1 + draft.below(2), depth + 1));
                default -> stream();
            }
        }
    }

    private void assign() {
        Variable variable = draft.pick(variables);
        variable.value = expressions.any(variable.type, 1 + draft.below(3));
    }

    private void store() {
        Kind type = draft.oneIn(3) ? draft.pick(variables).type : draft.scalarKind();
        String value = expressions.any(type, 2);
        boolean isAligned = draft.oneIn(3) && Integer.bitCount(type.bytes()) == 1 && type.bytes() <= Long.BYTES;
        String place = expressions.place(isAligned ? "%scratch" : "%out", isAligned ? 512 - type.bytes() : 511);
        expressions.store(type, value, place, isAligned ? type.bytes() : 1);
    }

    private void fillOrCopy() {
        String size = draft.oneIn(4)
                ? draft.value("and i32 " + expressions.any(Kind.WORD, 0) + ", 63")
                : draft.pick("1", "3", "8", "23", "128", "200");
        String to = expressions.place("%out", 511);
        draft.line(
                draft.oneIn(2)
                        ? "call void @llvm.memset.p0.i32(ptr %s, i8 %s, i32 %s, i1 false)"
                                .formatted(to, expressions.any(Kind.BYTE, 1), size)
                        : "call void @llvm.memmove.p0.p0.i32(ptr %s, ptr %s, i32 %s, i1 false)"
                                .formatted(to, expressions.place(draft.pick("%out", "%a"), 511), size));
    }

    /** A branch or a switch, and the phis where its arms meet. */
    private void choose(int depth) {
        int arms = draft.oneIn(4) ? 3 + draft.below(6) : 2;
        List<String> labels = Stream.generate(draft::label).limit(arms).toList();
        if (arms == 2) {
            draft.line("br i1 %s, label %%%s, label %%%s"
                    .formatted(expressions.any(Kind.BIT, 2), labels.get(0), labels.get(1)));
        } else {
            int spacing = draft.pick(1, 1, 2, 4);
            String cases = IntStream.range(1, arms + 2)
                    .mapToObj(index -> "i32 " + (index * spacing - 2) + ", label %" + labels.get(index % arms))
                    .collect(Collectors.joining(" "));
            String tested = draft.value("srem i32 " + expressions.any(Kind.WORD, 1) + ", " + arms * spacing);
            draft.line("switch i32 %s, label %%%s [ %s ]".formatted(tested, labels.get(0), cases));
        }
        Junction join = new Junction(draft, variables);
        List<String> before = variables.stream().map(variable -> variable.value).toList();
        for (String label : labels) {
            IntStream.range(0, before.size()).forEach(index -> variables.get(index).value = before.get(index));
            draft.start(label);
            statements(arms == 2 ? draft.below(3) : 1, arms == 2 ? depth + 1 : DEEPEST_NEST);
            draft.line("br label %" + join.arrive());
        }
        join.open();
    }

    /** A loop of at most 17 trips, in one of the ways that loops count. The body gets the number of its iteration. */
    private void loop(boolean isPlain, Consumer<String> body) {
        Counter counter = Counter.random(
                draft,
                draft.oneIn(4)
                        ? Integer.toString(1 + draft.below(9))
                        : draft.value("and i32 " + expressions.any(Kind.WORD, 0) + ", " + draft.pick(3, 7, 15)));
        Junction exit = new Junction(draft, variables);
        Variable count = new Variable(Kind.WORD, counter.start());
        Variable iteration = new Variable(Kind.WORD, "0");
        Junction header = new Junction(
                draft,
                Stream.concat(variables.stream(), Stream.of(count, iteration)).toList());
        if (counter.isGuarded()) {
            draft.line("br i1 %s, label %%%s, label %%%s"
                    .formatted(counter.goesOn(count.value), header.arrive(), exit.arrive()));
        } else {
            draft.line("br label %" + header.arrive());
        }
        header.openLoop();
        body.accept(iteration.value);
        if (!isPlain && draft.oneIn(4)) {
            String rest = draft.label();
            draft.line("br i1 %s, label %%%s, label %%%s".formatted(expressions.any(Kind.BIT, 1), rest, exit.arrive()));
            draft.start(rest);
        }
        iteration.value = draft.value("add i32 " + iteration.value + ", 1");
        count.value = counter.advance(count.value);
        draft.line("br i1 %s, label %%%s, label %%%s"
                .formatted(counter.goesOn(count.value), header.arrive(), exit.label()));
        header.closeLoop();
        variables.get(0).value = draft.oneIn(3) ? count.value : variables.get(0).value;
        exit.arrive();
        exit.open();
    }

    /** A loop that walks through memory, by vectors or by scalars. */
    private void stream() {
        Kind type = draft.oneIn(4) ? draft.scalarKind() : draft.oneIn(3) ? draft.vectorKind() : draft.registerKind();
        int step = Math.min(LOOP_REACH / 32, type.bytes()) * (draft.oneIn(5) ? -1 : 1);
        List<String> bases = Stream.of("%a", draft.pick("%a", "%b", "%out"), "%out")
                .map(base -> draft.offset(expressions.place(base, 255), step < 0 ? Integer.toString(LOOP_REACH) : "0"))
                .toList();
        loop(true, iteration -> {
            String offset = draft.value("mul i32 " + iteration + ", " + step);
            int outer = variables.size();
            for (String base : bases.subList(0, 1 + draft.below(2))) {
                variables.add(new Variable(type, expressions.load(type, draft.offset(base, offset), 1)));
            }
            String result =
                    expressions.combining(type, variables.get(outer).value, variables.get(variables.size() - 1).value);
            if (draft.oneIn(2)) {
                Variable total = variables.get(draft.below(outer));
                total.value =
                        expressions.combining(total.type, total.value, expressions.converted(type, result, total.type));
            }
            expressions.store(type, result, draft.offset(bases.get(2), offset), 1);
            variables.subList(outer, variables.size()).clear();
        });
    }
}
