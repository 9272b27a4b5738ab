package hvx.bench;

import hvx.core.api.Source;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ways in which a module can be large. In the templates, {@code #} stands for the number of the repetition. */
public enum Shape {
    /** One block of 2,000 unaligned load and store pairs for each unit of scale. */
    ONE_BLOCK {
        @Override
        String text(int scale) {
            return function(
                    "copy", repeat(2000 * scale, pair -> numbered(PAIR, pair).replace("OFFSET", "" + 128 * pair)));
        }
    },
    /** One function of 100 loops, one after another, for each unit of scale. */
    MANY_LOOPS {
        @Override
        String text(int scale) {
            return function("sums", repeat(100 * scale, loop -> numbered(LOOP, loop)));
        }
    },
    /** 100 functions of one loop for each unit of scale. */
    MANY_FUNCTIONS {
        @Override
        String text(int scale) {
            return repeat(100 * scale, index -> function("sum" + index, numbered(LOOP, 0)));
        }
    };

    private static final String PAIR = """
              %from# = getelementptr inbounds i8, ptr %a, i32 OFFSET
              %value# = load <32 x i32>, ptr %from#, align 1
              %to# = getelementptr inbounds i8, ptr %out, i32 OFFSET
              store <32 x i32> %value#, ptr %to#, align 1
            """;

    private static final String LOOP = """
              br label %before#
            before#:
              br label %loop#
            loop#:
              %i# = phi i32 [ 0, %before# ], [ %next#, %loop# ]
              %at.a# = getelementptr inbounds i8, ptr %a, i32 %i#
              %at.b# = getelementptr inbounds i8, ptr %b, i32 %i#
              %at.out# = getelementptr inbounds i8, ptr %out, i32 %i#
              %a# = load <128 x i8>, ptr %at.a#, align 1
              %b# = load <128 x i8>, ptr %at.b#, align 1
              %sum# = add <128 x i8> %a#, %b#
              store <128 x i8> %sum#, ptr %at.out#, align 1
              %next# = add nuw i32 %i#, 128
              %more# = icmp ult i32 %next#, %n
              br i1 %more#, label %loop#, label %after#
            after#:
            """;

    abstract String text(int scale);

    public Source source(int scale) {
        return new Source(name(), text(scale));
    }

    private static String function(String name, String body) {
        return "define void @" + name + "(ptr noalias %out, ptr %a, ptr %b, i32 %n) {\n" + body + "  ret void\n}\n";
    }

    private static String numbered(String template, int number) {
        return template.replace("#", Integer.toString(number));
    }

    private static String repeat(int count, IntFunction<String> piece) {
        return IntStream.range(0, count).mapToObj(piece).collect(Collectors.joining());
    }
}
