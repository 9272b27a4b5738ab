package hvx.codegen.loop;

import hvx.codegen.loop.Draft.Vector;
import hvx.core.api.Source;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a loop over three buffers: in either direction, perhaps unrolled, mirrored, widening, reducing, masked or nested. */
final class RandomLoop {
    private enum Extra {
        NONE,
        SECOND_STORE,
        MASKED_STORE,
        REDUCTION,
        SCALAR_STORE,
        LANE_PATTERN
    }

    /** What keeps it from having streams as it stands. */
    enum Shape {
        PLAIN,
        UNCHANGING_BRANCH,
        CHANGING_BRANCH,
        CONDITIONAL_STORE,
        RUN_TIME_STEP
    }

    private record Tap(String base, int lane, String operation) {}

    private final Draft draft;
    private final Vector in;
    private final Vector out;
    private final int direction;
    private final int copies;
    private final boolean nested;
    private final boolean mirrorsB;
    private final Extra extra;
    private final String commonOperation;
    private final List<Tap> taps;
    private final Shape shape;
    private String sum = "%sum";
    private String block = "loop";

    RandomLoop(Draft draft, Shape shape) {
        this.shape = shape;
        this.draft = draft;
        int inBytes = draft.oneOf(1, 1, 2, 4);
        int outBytes = draft.oneIn(4) ? draft.oneOf(1, 2, 4) : inBytes;
        int lanes = draft.target.vectorBytes() / 4 * draft.oneOf(4, 4, 4, 4, 4, 8, 8, 3) / Math.min(inBytes, outBytes);
        in = new Vector(lanes, inBytes);
        out = new Vector(lanes, outBytes);
        direction = draft.oneIn(3) ? -1 : 1;
        copies = draft.oneOf(1, 1, 2, 3, 4);
        nested = draft.oneIn(4);
        extra = draft.oneIn(3) ? Extra.NONE : draft.oneOf(Extra.values());
        commonOperation = operation();
        taps = Stream.generate(this::tap).limit(1 + draft.random.nextInt(5)).toList();
        mirrorsB = draft.oneIn(3);
    }

    private Tap tap() {
        String base = draft.oneIn(5) && in.equals(out) ? "%out" : draft.oneOf("%a", "%a", "%b");
        int lane = draft.oneIn(3) ? 0 : draft.oneOf(1, 1, 1, -1, 5, in.lanes(), -in.lanes(), 9 * in.lanes() - 2);
        return new Tap(base, lane, draft.oneIn(3) ? operation() : commonOperation);
    }

    private String operation() {
        return draft.oneOf("add", "sub", "xor", "vavgub", "vaddhsat", "vshuffeb", "vminuh");
    }

    Source write() {
        int step = direction * copies * in.lanes();
        String limit = draft.value("mul i32", draft.value("and i32 %n, 31"), ",", step);
        String test = direction > 0 ? draft.oneOf("ne", "ult", "slt", "sle") : draft.oneOf("ne", "sgt", "sge");
        draft.line("br i1", draft.value("icmp eq i32", limit, ", 0"), ", label %exit, label %row");
        draft.label("row");
        draft.line("%y = phi i32 [ 0, %entry ]", nested ? ", [ %down, %end ]" : "");
        draft.line("%start = mul i32 %y, %stride");
        draft.line("%flag = trunc i32 %stride to i1");
        draft.line("%pitch = and i32 %stride, 3");
        draft.line("br label %loop");
        draft.label("loop");
        String latch = shape == Shape.PLAIN || shape == Shape.RUN_TIME_STEP ? "%loop" : "%join" + (copies - 1);
        draft.line("%i = phi i32 [ 0, %row ], [ %next,", latch, "]");
        draft.line("%sum = phi", out, "[ zeroinitializer, %row ], [ %total,", latch, "]");
        for (int copy = 0; copy < copies; copy++) {
            body(copy, direction * copy * in.lanes());
        }
        draft.line("%total = bitcast", out, extra == Extra.REDUCTION ? sum : "zeroinitializer", "to", out);
        draft.line("%next = add", draft.oneOf("", "nsw"), "i32 %i,", step);
        draft.line("br i1", draft.value("icmp", test, "i32 %next,", limit), ", label %loop, label %end");
        finishRow();
        return draft.finish(Stream.of("%out", "%a", "%b", "%more")
                .map(draft::pointer)
                .collect(Collectors.joining(", ", "", ", i32 %n, i32 %stride")));
    }

    private void finishRow() {
        draft.label("end");
        if (extra == Extra.REDUCTION) {
            draft.store(out, "%total", "%more");
        }
        draft.line("%down = add i32 %y, 1");
        draft.line(nested ? "br i1 " + draft.value("icmp ult i32 %down, 2") + ", label %row," : "br", "label %exit");
        draft.label("exit");
        draft.line("ret i32", draft.value("phi i32 [ -1, %entry ], [", draft.oneOf("%i", "%next"), ", %end ]"));
    }

    private void body(int copy, int lane) {
        String value = null;
        for (Tap tap : taps) {
            String loaded = mirrorsB && tap.base().equals("%b")
                    ? mirrored(lane + tap.lane())
                    : draft.load(in, address(tap.base(), in, lane + tap.lane()));
            value = value == null ? loaded : combine(tap.operation(), value, loaded);
        }
        if (!in.equals(out)) {
            value = draft.value(in.bytes() < out.bytes() ? "sext" : "trunc", in, value, "to", out);
        }
        if (shape != Shape.PLAIN && shape != Shape.RUN_TIME_STEP) {
            value = branch(copy, value, lane);
        }
        String pointer = address("%out", out, lane);
        if (extra == Extra.MASKED_STORE) {
            String mask = draft.value("icmp ugt", out, value, ",", draft.load(out, pointer));
            draft.maskedStore(out, value, pointer, mask);
            return;
        }
        draft.store(out, extra == Extra.LANE_PATTERN ? draft.value("add", out, value, ",", ramp()) : value, pointer);
        if (extra == Extra.SECOND_STORE) {
            draft.store(out, draft.value("mul", out, value, ",", value), address("%more", out, lane));
        } else if (extra == Extra.SCALAR_STORE) {
            draft.line("store i8 1, ptr", address("%more", out, lane));
        } else if (extra == Extra.REDUCTION) {
            sum = draft.value("add", out, sum, ",", value);
        }
    }

    private String branch(int copy, String value, int lane) {
        String condition = shape == Shape.UNCHANGING_BRANCH ? "%flag" : draft.value("icmp ult i32 %i,", 3 * in.lanes());
        draft.line("br i1", condition, ", label %then" + copy + ", label %join" + copy);
        draft.label("then" + copy);
        String changed = draft.value("add", out, value, ",", value);
        if (shape == Shape.CONDITIONAL_STORE) {
            draft.store(out, changed, address("%more", out, lane));
        }
        draft.line("br label %join" + copy);
        draft.label("join" + copy);
        String merged = draft.value("phi", out, "[", changed, ", %then" + copy, "], [", value, ", %" + block, "]");
        block = "join" + copy;
        return merged;
    }

    /** Reads {@code %b} from its far end. */
    private String mirrored(int lane) {
        String index = draft.value("sub i32", -lane, ", %i");
        String loaded = draft.load(in, draft.value("getelementptr", in.element(), ", ptr %b, i32", index));
        String mask = IntStream.range(0, in.lanes())
                .mapToObj(each -> "i32 " + (in.lanes() - 1 - each))
                .collect(Collectors.joining(", ", "<", ">"));
        return draft.value("shufflevector", in, loaded, ",", in, "poison, <" + in.lanes() + " x i32>", mask);
    }

    private String combine(String operation, String left, String right) {
        if (!operation.startsWith("v") || in.bytes() != draft.target.vectorBytes()) {
            return draft.value(operation.startsWith("v") ? "add" : operation, in, left, ",", right);
        }
        String result = draft.intrinsic(
                operation,
                draft.value("bitcast", in, left, "to", draft.register()),
                draft.value("bitcast", in, right, "to", draft.register()));
        return draft.value("bitcast", draft.register(), result, "to", in);
    }

    private String address(String base, Vector type, int lane) {
        String index = draft.value(
                "add i32", shape == Shape.RUN_TIME_STEP ? draft.value("mul i32 %i, %pitch") : "%i", ",", lane);
        return draft.value("getelementptr", type.element(), ", ptr", draft.offset(base, "%start"), ", i32", index);
    }

    private String ramp() {
        return IntStream.range(0, out.lanes())
                .mapToObj(lane -> out.element() + " " + lane % 101)
                .collect(Collectors.joining(", ", "<", ">"));
    }
}
