package hvx.cli.sweep;

import static java.util.stream.Collectors.joining;

import hvx.core.api.Source;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A built-in loop, {@code kernel(out, a, b, n)}, that writes the whole vectors among {@code n} bytes of {@code out}. */
public enum AccessPattern {
    COPY("""
              %x = load <VL x i8>, ptr %pa, align 1
              store <VL x i8> %x, ptr %po, align 1
            """),
    ADD("""
              %x = load <VL x i8>, ptr %pa, align 1
              %y = load <VL x i8>, ptr %pb, align 1
              %sum = add <VL x i8> %x, %y
              store <VL x i8> %sum, ptr %po, align 1
            """),
    STENCIL("""
              %pa1 = getelementptr inbounds i8, ptr %pa, i32 1
              %pa2 = getelementptr inbounds i8, ptr %pa, i32 2
              %x = load <VL x i8>, ptr %pa, align 1
              %y = load <VL x i8>, ptr %pa1, align 1
              %z = load <VL x i8>, ptr %pa2, align 1
              %two = add <VL x i8> %x, %y
              %sum = add <VL x i8> %two, %z
              store <VL x i8> %sum, ptr %po, align 1
            """),
    STRIDED("""
              %far = getelementptr inbounds i16, ptr %a, i32 %i
              %x = load <VL x i8>, ptr %far, align 1
              store <VL x i8> %x, ptr %po, align 1
            """),
    INTERLEAVED("""
              %low = getelementptr inbounds i16, ptr %a, i32 %i
              %high = getelementptr inbounds i8, ptr %low, i32 VL
              %x = load <VL x i8>, ptr %low, align 1
              %y = load <VL x i8>, ptr %high, align 1
              %even = shufflevector <VL x i8> %x, <VL x i8> %y, <VL x i32> EVEN
              %odd = shufflevector <VL x i8> %x, <VL x i8> %y, <VL x i32> ODD
              %sum = add <VL x i8> %even, %odd
              store <VL x i8> %sum, ptr %po, align 1
            """),
    MASKED("""
              %x = load <VL x i8>, ptr %pa, align 1
              %y = load <VL x i8>, ptr %pb, align 1
              %mask = icmp ugt <VL x i8> %x, %y
              call void @llvm.masked.store.vVLi8.p0(<VL x i8> %x, ptr align 1 %po, <VL x i1> %mask)
            """);

    /** The arguments of every pattern. Each buffer has a misalignment of its own. */
    public static final List<String> VALUES =
            List.of("out:{n}+{m}", "a:{2*n+2}+{3*m%128}=random", "b:{n}+{5*m%128}=random:2", "{n}");

    private static final String FRAME = """
            target triple = "hexagon"

            define void @kernel(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) {
            entry:
              %end = and i32 %n, -VL
              %none = icmp eq i32 %end, 0
              br i1 %none, label %done, label %loop
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %loop ]
              %po = getelementptr inbounds i8, ptr %out, i32 %i
              %pa = getelementptr inbounds i8, ptr %a, i32 %i
              %pb = getelementptr inbounds i8, ptr %b, i32 %i
            BODY
              %next = add nuw i32 %i, VL
              %last = icmp eq i32 %next, %end
              br i1 %last, label %done, label %loop
            done:
              ret void
            }

            declare void @llvm.masked.store.vVLi8.p0(<VL x i8>, ptr, <VL x i1>)
            """;

    private final String body;

    AccessPattern(String body) {
        this.body = body;
    }

    public Source ir(int vectorBytes) {
        return new Source(
                this + ".ll",
                FRAME.replace("BODY", body)
                        .replace("EVEN", everyOther(0, vectorBytes))
                        .replace("ODD", everyOther(1, vectorBytes))
                        .replace("VL", Integer.toString(vectorBytes)));
    }

    private static String everyOther(int first, int lanes) {
        return IntStream.range(0, lanes)
                .mapToObj(lane -> "i32 " + (first + 2 * lane))
                .collect(joining(", ", "<", ">"));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
