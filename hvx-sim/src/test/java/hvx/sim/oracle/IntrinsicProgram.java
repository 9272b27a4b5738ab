package hvx.sim.oracle;

import static hvx.sim.oracle.Prototype.TYPES;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Constant;
import hvx.core.ir.IntrinsicFolding;
import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Meaning;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Writes IR whose {@code run(pool, out)} calls each intrinsic on snapshots of the pool and stores the results. */
final class IntrinsicProgram {
    private static final String TO_PREDICATE = "<128 x i1> @llvm.hexagon.V6.vandvrt.128B";
    private static final String TO_BYTES = "<32 x i32> @llvm.hexagon.V6.vandqrt.128B";

    private final StringBuilder text = new StringBuilder();
    private int temporaries;

    private IntrinsicProgram() {}

    static String of(List<Prototype> prototypes) {
        IntrinsicProgram program = new IntrinsicProgram();
        prototypes.forEach(program::define);
        program.line("define void @run(ptr %pool, ptr %out) #0 {");
        int written = 0;
        for (Prototype prototype : prototypes) {
            String in = program.offset("%pool", snapshot(prototype).poolOffset());
            program.line(
                    "call void @%s(ptr %s, ptr %s)".formatted(prototype.name(), in, program.offset("%out", written)));
            written += resultBytes(prototype);
        }
        program.line("""
                ret void
                }
                attributes #0 = { nounwind "target-cpu"="hexagonv73" "target-features"="+hvxv73,+hvx-length128b,+audio" }""");
        return program.text.toString();
    }

    static int resultBytes(Prototype prototype) {
        return trials(prototype) * variants(prototype) * bytes(prototype.result());
    }

    /** Makes the same calls in the compiler's constant folder, and appends their results. */
    static void fold(Prototype prototype, ByteBuffer results) {
        HexagonOp op = HexagonOp.valueOf(prototype.name());
        ByteBuffer pool = ByteBuffer.wrap(Snapshot.pool()).order(ByteOrder.LITTLE_ENDIAN);
        for (int call = 0; call < trials(prototype) * variants(prototype); call++) {
            int in = snapshot(prototype).poolOffset() + call / variants(prototype) * snapshot(prototype).bytes;
            List<Value> arguments = new ArrayList<>();
            for (String letter : prototype.parameters()) {
                int index = arguments.size();
                arguments.add(
                        TYPES.containsKey(letter)
                                ? constant(letter, pool, in + place(letter, index))
                                : Constant.i32(immediate(letter, call % variants(prototype) + index)));
            }
            Type type = type(prototype.result());
            Value result = IntrinsicFolding.evaluate(op, 128, type, arguments);
            if (result == null) {
                Meaning.Outcome outcome = op.meaning(128)
                        .orElseThrow()
                        .evaluate(arguments.stream()
                                .map(each -> Numbers.lane(each, 0))
                                .toList());
                assertThat(outcome.overflows()).as(op.name()).isTrue();
                result = Numbers.of(type, outcome.results().get(0));
            }
            int bits = Shapes.bits(type);
            for (int lane = 0; lane < Shapes.lanes(type); lane++) {
                long value = Numbers.lane(result, lane).longValue();
                for (int bit = 0; bit < bits; bit += Byte.SIZE) {
                    results.put((byte) (bits == 1 ? -value : value >> bit));
                }
            }
        }
    }

    private static Value constant(String letter, ByteBuffer pool, int at) {
        return Numbers.tabulate(
                type(letter),
                lane -> BigInteger.valueOf(
                        letter.equals("q")
                                ? pool.get(at + lane) & 1
                                : letter.equals("p") ? pool.getLong(at) : pool.getInt(at + 4 * lane)));
    }

    private static Type type(String letter) {
        return switch (letter) {
            case "r" -> Type.I32;
            case "p" -> Type.I64;
            case "q" -> new Type.Vector(128, Type.I1);
            default -> new Type.Vector(bytes(letter) / 4, Type.I32);
        };
    }

    /** Where in a snapshot an argument lies. */
    private static int place(String letter, int index) {
        return bytes(letter) < 128 ? 8 * index : Snapshot.V0 + 256 * index;
    }

    private static Snapshot snapshot(Prototype prototype) {
        return prototype.isVector() ? Snapshot.VECTOR : Snapshot.SCALAR;
    }

    private static int trials(Prototype prototype) {
        return prototype.isVector() ? 32 : 128;
    }

    /** Immediates take their least value, their greatest and one between. */
    private static int variants(Prototype prototype) {
        return TYPES.keySet().containsAll(prototype.parameters()) ? 1 : 3;
    }

    private static int bytes(String letter) {
        return switch (letter) {
            case "r", "f" -> 4;
            case "p", "d" -> 8;
            case "v", "q" -> 128;
            default -> 256;
        };
    }

    private void define(Prototype prototype) {
        List<String> types = prototype.parameters().stream()
                .map(letter -> TYPES.getOrDefault(letter, "i32"))
                .toList();
        String callee = TYPES.get(prototype.result()) + " @" + prototype.llvmName();
        line("declare %s(%s)".formatted(callee, String.join(", ", types)));
        line("define void @%s(ptr %%pool, ptr %%results) #0 {".formatted(prototype.name()));
        line("""
                entry:
                br label %loop
                loop:
                %trial = phi i32 [0, %entry], [%next, %loop]""");
        String in = value("getelementptr [%d x i8], ptr %%pool, i32 %%trial".formatted(snapshot(prototype).bytes));
        int size = bytes(prototype.result());
        String out = value("getelementptr [%d x i8], ptr %%results, i32 %%trial".formatted(variants(prototype) * size));
        for (int variant = 0; variant < variants(prototype); variant++) {
            List<String> arguments = new ArrayList<>();
            for (String letter : prototype.parameters()) {
                int index = arguments.size();
                arguments.add(types.get(index) + " "
                        + (TYPES.containsKey(letter) ? load(letter, in, index) : immediate(letter, variant + index)));
            }
            String result = value("call %s(%s)".formatted(callee, String.join(", ", arguments)));
            store(prototype.result(), result, offset(out, variant * size));
        }
        line("%next = add i32 %trial, 1\n%more = icmp ult i32 %next, " + trials(prototype));
        line("br i1 %more, label %loop, label %done\ndone:\nret void\n}");
    }

    private String load(String letter, String in, int index) {
        if (letter.equals("q")) {
            return value("call %s(<32 x i32> %s, i32 %d)".formatted(TO_PREDICATE, load("v", in, index), 0x0101_0101));
        }
        int bytes = bytes(letter);
        String address = offset(in, place(letter, index));
        return value("load %s, ptr %s, align %d".formatted(TYPES.get(letter), address, Math.min(bytes, 128)));
    }

    private void store(String letter, String result, String out) {
        switch (letter) {
            case "q" -> store("v", value("call %s(<128 x i1> %s, i32 -1)".formatted(TO_BYTES, result)), out);
            case "vq" -> {
                String member = "extractvalue %s %s, ".formatted(TYPES.get(letter), result);
                store("v", value(member + 0), out);
                store("q", value(member + 1), offset(out, 128));
            }
            default ->
                line("store %s %s, ptr %s, align %d"
                        .formatted(TYPES.get(letter), result, out, Math.min(bytes(letter), 128)));
        }
    }

    /** {@code m9} is a sign and a magnitude. */
    private static int immediate(String kind, int variant) {
        String[] parts = kind.substring(1).split("_", 2);
        int count = 1 << Integer.parseInt(parts[0]);
        int least = kind.startsWith("u") ? 0 : -count / 2;
        int value =
                new int[] {kind.startsWith("m") ? least + 1 : least, least + count - 1, least + count / 3}[variant % 3];
        return parts.length == 1 ? value : value << Integer.parseInt(parts[1]);
    }

    private String offset(String pointer, int bytes) {
        return value("getelementptr i8, ptr %s, i32 %d".formatted(pointer, bytes));
    }

    private String value(String operation) {
        String name = "%t" + temporaries++;
        line(name + " = " + operation);
        return name;
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
