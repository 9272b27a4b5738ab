package hvx.sim.interpreter;

import hvx.core.ir.Type;
import hvx.core.isa.Intrinsics;
import java.util.regex.Pattern;

/** Marks the floats that qfloat intrinsics give as inexact, in a run whose rules ask for that. */
final class QfloatMarks {
    private static final Pattern CONVERTS = Pattern.compile("vconv\\.[sh]f\\.qf\\d\\d.*");
    private static final Pattern KEEPS_FLOATS = Pattern.compile("vf?m(in|ax)\\.[sh]f|vand|vandvn?qv|vor|vxor");

    private QfloatMarks() {}

    static Runnable after(Runnable intrinsic, Node node, Execution execution) {
        String name = Intrinsics.hvxName(node.name());
        boolean converts = CONVERTS.matcher(name).matches();
        if (!converts && !KEEPS_FLOATS.matcher(name).matches()) {
            return intrinsic;
        }
        long half = Marks.inexact(Type.Floating.HALF) & 0xffff;
        long converted = name.contains(".sf.")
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
