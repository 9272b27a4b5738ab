package hvx.testkit.program;

import hvx.testkit.program.Callees.Callee;
import hvx.testkit.random.Definitions;
import hvx.testkit.random.Dice;
import java.util.List;
import java.util.function.Predicate;

/**
 * A random module of LLVM IR whose behaviour is defined for any arguments. It mixes scalar control flow, calls, vector
 * loops, odd types, intrinsics, inline assembly and more live values than there are registers. Its entry is
 *
 * <pre>void @kernel(ptr noalias %out, ptr %a, ptr %b, i32 %n, i32 %stride)</pre>
 *
 * which touches at most {@link #REACH} bytes from each pointer.
 */
public final class RandomProgram {
    public static final int REACH = 1 << 15;

    private static final String KERNEL = "void @kernel(ptr noalias %out, ptr %a, ptr %b, i32 %n, i32 %stride)";
    private static final String TABLE = "@table = internal constant [8 x i32] "
            + "[i32 3, i32 -1, i32 4, i32 100000, i32 -5, i32 9, i32 2, i32 -65536], align 8";

    private final int version;
    private final int vectorBytes;
    private final String kernel;
    private final List<Callee> callees;
    private final String text;

    /** @param version of the processor and its HVX, such as 66 */
    public RandomProgram(Dice dice, int version, int vectorBytes) {
        Callees writer = new Callees(dice);
        this.version = version;
        this.vectorBytes = vectorBytes;
        kernel = new KernelBody(new Draft(dice, vectorBytes), writer).write();
        callees = writer.written();
        text = withAssembly(module("internal ", depth -> true));
    }

    /** The {@link #reference} of a seed, for v66, the newest HVX that QEMU 7.2 runs. Equal arguments give equal text. */
    public static String generate(long seed, int vectorBytes) {
        return new RandomProgram(Dice.seeded(seed), 66, vectorBytes).reference();
    }

    /** The same program with a function of plain IR for each piece of assembly, so that it can be interpreted. */
    public String reference() {
        Definitions module = module("internal ", depth -> true);
        Primitive.ASSEMBLY.forEach(each -> module.define(each.name(), each.twinFunction(vectorBytes)));
        return module.text().replace("elementtype(i32) ", "");
    }

    public boolean hasCalls() {
        return text.contains("define internal");
    }

    /** The kernel and every other level of its callees: a module that calls {@link #otherHalf}, and is called by it. */
    public String kernelHalf() {
        return withAssembly(module("", depth -> depth % 2 == 0));
    }

    public String otherHalf() {
        return module("", depth -> depth % 2 == 1).text();
    }

    /** The whole module. */
    @Override
    public String toString() {
        return text;
    }

    private Definitions module(String linkage, Predicate<Integer> definesDepth) {
        Definitions module = new Definitions();
        module.define("table", TABLE);
        if (definesDepth.test(0)) {
            module.add("define %s #0 {\n%s}".formatted(KERNEL, kernel));
        }
        for (Callee callee : callees) {
            String definition = "define %s%s #0 {\n%s}".formatted(linkage, callee.header(), callee.body());
            if (!definesDepth.test(callee.depth())) {
                module.define(callee.name(), "declare " + callee.header());
            } else if (linkage.isEmpty() && text.contains("@" + callee.name() + "(")) {
                module.add(definition);
            } else {
                module.define(callee.name(), definition);
            }
        }
        module.add(
                "attributes #0 = { nounwind \"target-cpu\"=\"hexagonv%d\" \"target-features\"=\"+hvxv%1$d,+hvx-length%db\" }"
                        .formatted(version, vectorBytes));
        return module;
    }

    private static String withAssembly(Definitions module) {
        String text = module.text();
        for (Primitive each : Primitive.ASSEMBLY) {
            text = text.replace(
                    "@" + each.name() + "(", each.twin().orElseThrow().assembly() + "(");
        }
        return text;
    }
}
