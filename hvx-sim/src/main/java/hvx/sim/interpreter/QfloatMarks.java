package hvx.sim.interpreter;

import hvx.core.ir.Type;
import java.util.regex.Pattern;

/** Marks the floats that qfloat intrinsics give as inexact, in a run whose rules ask for that. */
final class QfloatMarks {
    private static final Pattern CONVERTS = Pattern.compile(".*\\.V6\\.vconv\\.[sh]f\\.qf\\d\\d.*");
    private static final Pattern KEEPS_FLOATS =
            Pattern.compile(".*\\.V6\\.(vf?m(in|ax)\\.[sh]f|vand|vandvn?qv|vor|vxor)(\\.128B)?");

    private QfloatMarks() {}

    static Runnable after(Runnable intrinsic, Node node, Execution execution) {
        boolean converts = CONVERTS.matcher(node.name()).matches();
        if (!converts && !KEEPS_FLOATS.matcher(node.name()).matches()) {
            return intrinsic;
        }
        long half = Marks.inexact(Type.Floating.HALF) & 0xffff;
        long converted = node.name().contains(".sf.")
                ? Marks.inexact(Type.Floating.FLOAT) & Shape.lowBits(Integer.SIZE)
                : half << Short.SIZE | half;
        long[] marks = node.result().marks;
        return () -> {
            intrinsic.run();
            for (int word = 0; execution.rules().looseQfloat() && word < marks.length; word++) {
                if (!Marks.anyPoison(marks[word])) {
                    marks[word] = converts ? converted : firstMarked(node, word);
                }
            }
        };
    }

    private static long firstMarked(Node node, int word) {
        Cell first = node.operand(0);
        return (first.width() > 1 && first.marks[word] != 0 ? first : node.operand(1)).marks[word];
    }
}
