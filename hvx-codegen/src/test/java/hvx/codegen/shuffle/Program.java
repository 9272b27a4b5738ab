package hvx.codegen.shuffle;

import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the text of a function of one block that reads from {@code %in} and writes to {@code %out}. */
final class Program {
    record Vector(String name, int lanes, String element) {
        String type() {
            return "<" + lanes + " x " + element + ">";
        }

        int bytes() {
            return lanes * width(element);
        }

        @Override
        public String toString() {
            return type() + " " + name;
        }
    }

    private final StringBuilder body = new StringBuilder();
    private int values;
    private int read;
    private int written;

    static int width(String element) {
        return switch (element) {
            case "half" -> 2;
            case "float" -> 4;
            default -> Integer.parseInt(element.substring(1)) / 8;
        };
    }

    /** The next bytes of the input. */
    Vector load(int lanes, String element) {
        Vector shape = new Vector("", lanes, element);
        String address = define("getelementptr i8, ptr %in, i32 " + read);
        read += shape.bytes();
        return define(
                lanes,
                element,
                "load " + shape.type() + ", ptr " + address + ", align "
                        + Integer.lowestOneBit((read - shape.bytes()) | width(element)));
    }

    void store(Vector value) {
        String address = define("getelementptr i8, ptr %out, i32 " + written);
        written += value.bytes();
        body.append("  store " + value + ", ptr " + address + ", align 1\n");
    }

    /** A negative lane is poison. */
    Vector shuffle(Vector low, Vector high, int lanes, IntUnaryOperator mask) {
        String chosen = IntStream.range(0, lanes)
                .map(mask)
                .mapToObj(lane -> lane < 0 ? "i32 poison" : "i32 " + lane)
                .collect(Collectors.joining(", "));
        return define(
                lanes,
                low.element(),
                "shufflevector " + low + ", " + high + ", <" + lanes + " x i32> <" + chosen + ">");
    }

    Vector shuffle(Vector only, int lanes, IntUnaryOperator mask) {
        return shuffle(only, new Vector("poison", only.lanes(), only.element()), lanes, mask);
    }

    Vector binary(String operation, Vector left, Vector right) {
        return define(left.lanes(), left.element(), operation + " " + left + ", " + right.name());
    }

    Vector cast(String operation, Vector value, int lanes, String element) {
        return define(lanes, element, operation + " " + value + " to " + new Vector("", lanes, element).type());
    }

    Vector define(int lanes, String element, String instruction) {
        return new Vector(define(instruction), lanes, element);
    }

    String define(String instruction) {
        String name = "%v" + values++;
        body.append("  " + name + " = " + instruction + "\n");
        return name;
    }

    String text(boolean mayOverlap) {
        return "define void @f(ptr " + (mayOverlap ? "" : "noalias ") + "%out, ptr %in, i32 %x) {\n" + body
                + "  ret void\n}\n";
    }
}
