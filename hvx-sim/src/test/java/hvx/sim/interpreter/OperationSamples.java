package hvx.sim.interpreter;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One small function for each generic operation at each of several types. Each makes {@code %x}, {@code %y} and {@code
 * %z} from memory, computes {@code %r} with no poison and no NaN, and stores it.
 */
final class OperationSamples {
    record Sample(String name, String definition) {}

    private static final int LANES = 12;
    private static final Pattern CALL = Pattern.compile("call (\\S+|<[^>]*>|\\{[^}]*}) (@llvm[\\w.]+)\\((.*)\\)");

    private final List<Sample> samples = new ArrayList<>();

    static List<Sample> all() {
        OperationSamples made = new OperationSamples();
        for (int width : new int[] {1, 7, 8, 16, 18, 32, 33, 64, 100, 128}) {
            made.integers(width);
        }
        for (String type : List.of("half", "float", "double")) {
            made.floats(type);
        }
        return made.samples;
    }

    /** The samples as a module, with the intrinsics that they call declared. */
    static String module(List<Sample> samples) {
        String definitions = samples.stream().map(Sample::definition).collect(Collectors.joining());
        TreeSet<String> declarations = CALL.matcher(definitions)
                .results()
                .map(call -> "declare %s %s(%s)\n"
                        .formatted(
                                call.group(1),
                                call.group(2),
                                call.group(3).replaceAll(" (%\\w+|\\d+|false)(?=,|$)", "")))
                .collect(Collectors.toCollection(TreeSet::new));
        return definitions + String.join("", declarations);
    }

    private void integers(int width) {
        int stored = Math.max(8, Integer.highestOneBit(2 * width - 1));
        String lane = "i" + width;
        String setup = operands("i" + stored, stored == width ? "bitcast" : "trunc", lane);
        Family family = new Family(lane, lane, setup, stored == width ? "bitcast" : "zext", "i" + stored);
        family.each("add sub mul and or xor", "%r = OP $V %x, %y");
        family.each("shl lshr ashr", "%n = urem $V %y, splat ($L " + width + ")\n%r = OP $V %x, %n", width > 1);
        family.each("udiv urem", "%d = or $V %y, splat ($L 1)\n%r = OP $V %x, %d");
        family.each(
                "sdiv srem",
                "%e = and $V %y, splat ($L -5)\n%d = or $V %e, splat ($L 1)\n%r = OP $V %x, %d",
                width > 1);
        family.each("eq ne slt sle sgt sge ult ule ugt uge", "%c = icmp OP $V %x, %y\n%r = select $M %c, $V %y, $V %z");
        family.each(
                "smin smax umin umax uadd.sat sadd.sat usub.sat ssub.sat", "%r = call $V @llvm.OP.$S($V %x, $V %y)");
        family.each("fshl fshr", "%r = call $V @llvm.OP.$S($V %x, $V %y, $V %z)");
        family.each("abs ctlz cttz", "%r = call $V @llvm.OP.$S($V %x, i1 false)");
        family.each("ctpop bitreverse", "%r = call $V @llvm.OP.$S($V %x)");
        family.each("bswap", "%r = call $V @llvm.OP.$S($V %x)", width % 16 == 0);
        family.each("scmp ucmp", "%r = call $V @llvm.OP.$S.$S($V %x, $V %y)", width > 1);
        family.each("uadd sadd usub ssub umul smul", """
                %p = call { $V, $M } @llvm.OP.with.overflow.$S($V %x, $V %y)
                %v = extractvalue { $V, $M } %p, 0
                %o = extractvalue { $V, $M } %p, 1
                %r = select $M %o, $V %z, $V %v""");
        family.each(
                "add mul and or xor smin smax umin umax",
                "%s = call $L @llvm.vector.reduce.OP.$S($V %x)\n%r = insertelement $V %y, $L %s, i32 3");
        family.each("sext zext", """
                %w = OP $V %x to <12 x i150>
                %h = lshr <12 x i150> %w, splat (i150 1)
                %r = trunc <12 x i150> %h to $V""");
        // For x86, clang 22 shifts stray bits into an i12 that was cast from twelve i1s.
        family.each(
                "bitcast",
                "%w = bitcast $V %x to $W\n%h = lshr $W %w, 5\n%r = bitcast $W %h to $V"
                        .replace("$W", "i" + LANES * width),
                width > 1);
        family.moves();
    }

    private void floats(String type) {
        String suffix = type.equals("half") ? "f16" : type.equals("float") ? "f32" : "f64";
        String setup = operands("i16", "sitofp", type).replaceAll("%([xyz]) =", "%$1.whole =")
                + "xyz"
                        .chars()
                        .mapToObj(name -> "%%%c = fdiv $V %%%<c.whole, splat ($L 384.0)\n".formatted(name))
                        .collect(Collectors.joining());
        Family family = new Family(type, suffix, setup, "bitcast", type);
        String divisor = "%d = fadd $V %y, splat ($L 100.0)\n";
        family.each("fadd fsub fmul", "%r = OP $V %x, %y");
        family.each("fdiv frem", divisor + "%r = OP $V %x, %d");
        family.each("fneg", "%r = OP $V %x");
        family.each("sqrt", divisor + "%r = call $V @llvm.OP.$S($V %d)");
        family.each("fabs floor ceil trunc rint nearbyint round", "%r = call $V @llvm.OP.$S($V %x)");
        family.each("minnum maxnum minimum maximum copysign", "%r = call $V @llvm.OP.$S($V %x, $V %y)");
        family.each("fma", "%r = call $V @llvm.OP.$S($V %x, $V %y, $V %z)");
        family.each(
                "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno true false",
                "%q = fdiv $V %y, %z\n%c = fcmp OP $V %x, %q\n%r = select $M %c, $V %x, $V %z");
        family.each(
                "3 4 60 96 264 512",
                "%q = fdiv $V %y, %z\n%c = call $M @llvm.is.fpclass.$S($V %q, i32 OP)\n%r = select $M %c, $V %x, $V %z");
        family.each(
                "fptosi.sat fptoui.sat",
                "%i = call <12 x i5> @llvm.OP.v12i5.$S($V %x)\n%r = uitofp <12 x i5> %i to $V");
        family.each("fptosi", "%i = OP $V %x to <12 x i32>\n%r = sitofp <12 x i32> %i to $V");
        family.each(
                "sitofp uitofp",
                "%i = load <12 x i64>, ptr %a, align 1\n%r = OP <12 x i64> %i to $V",
                !type.equals("half"));
        family.each(
                "fptrunc",
                "%t = fmul $V %x, %y\n%h = fptrunc $V %t to <12 x half>\n%r = fpext <12 x half> %h to $V",
                !type.equals("half"));
        family.each("fadd", """
                %first = extractelement $V %z, i32 0
                %s = call $L @llvm.vector.reduce.OP.$S($L %first, $V %x)
                %r = insertelement $V %y, $L %s, i32 3""");
        family.moves();
    }

    private static String operands(String loaded, String cast, String lane) {
        return IntStream.range(0, 3)
                .mapToObj(index -> """
                        %p.N = getelementptr i8, ptr %a, i32 OFFSET
                        %l.N = load <12 x LOADED>, ptr %p.N, align 1
                        %N = CAST <12 x LOADED> %l.N to <12 x LANE>
                        """.replace("OFFSET", Integer.toString(index * 200))
                        .replace("LOADED", loaded)
                        .replace("CAST", cast)
                        .replace("LANE", lane)
                        .replace("N", "xyz".substring(index, index + 1)))
                .collect(Collectors.joining());
    }

    /** In a body, $L is the lane's type, $V the vector's, $M its mask's, and $S its suffix in an intrinsic's name. */
    private final class Family {
        private final String lane;
        private final String suffix;
        private final String setup;
        private final String widening;
        private final String stored;

        Family(String lane, String suffix, String setup, String widening, String stored) {
            this.lane = lane;
            this.suffix = suffix;
            this.setup = setup;
            this.widening = widening;
            this.stored = stored;
        }

        void moves() {
            each(
                    "shufflevector",
                    "%r = OP $V %x, $V %y, <12 x i32> <i32 23, i32 0, i32 0, i32 12, i32 5, i32 11, i32 13, i32 2, i32 7,"
                            + " i32 20, i32 1, i32 16>");
            each("vector.reverse", "%r = call $V @llvm.OP.$S($V %x)");
            String mask = "%bits = load <12 x i8>, ptr %b, align 1\n%m = trunc <12 x i8> %bits to $M\n";
            boolean inMemory = lane.equals(stored);
            each("matrix.transpose", "%r = call $V @llvm.OP.$S($V %x, i32 3, i32 4)", inMemory);
            each("matrix.multiply", """
                    %m = shufflevector $V %y, $V poison, <9 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8>
                    %r = call $V @llvm.OP.$S.$S.v9$T($V %x, <9 x $L> %m, i32 4, i32 3, i32 3)""", inMemory);
            each("masked.load", mask + "%r = call $V @llvm.OP.$S.p0(ptr %a, $M %m, $V %z)", inMemory);
            each("masked.expandload", mask + "%r = call $V @llvm.OP.$S(ptr %a, $M %m, $V %z)", inMemory);
        }

        void each(String operations, String body) {
            each(operations, body, true);
        }

        void each(String operations, String body, boolean applies) {
            for (String operation : applies ? operations.split(" ", -1) : new String[0]) {
                String word = body.contains("reduce") ? "reduce_" : body.contains("fpclass") ? "class_" : "";
                String name =
                        (word + operation + (body.contains("overflow") ? "_overflow_" : "_") + lane).replace('.', '_');
                String text = "define void @" + name + "(ptr %out, ptr %a, ptr %b) {\n" + setup
                        + body.replace("OP", operation)
                        + "\n%result = " + widening + " $V %r to <12 x " + stored + ">\n"
                        + "store <12 x " + stored + "> %result, ptr %out, align 1\nret void\n}\n";
                samples.add(new Sample(
                        name,
                        text.replace("$V", "<12 x $L>")
                                .replace("$M", "<12 x i1>")
                                .replace("$S", "v12$T")
                                .replace("$T", suffix)
                                .replace("$L", lane)));
            }
        }
    }
}
