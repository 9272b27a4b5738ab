package hvx.sim.oracle;

import hvx.core.api.Cpu;
import hvx.core.isa.Form;
import java.util.regex.Pattern;

/** The forms for which QEMU 10 is no oracle. */
final class QemuGaps {
    private static final Pattern VECTOR_FLOATS = Pattern.compile("\\.(sf|hf|bf|qf16|qf32)\\b|vfmv");

    /** Traps, and the forms that the simulator refuses by name. */
    private static final Pattern NO_RESULT = Pattern.compile("trap[01]|brkpt|Y6_dm.*|z");

    private static final Pattern NOT_DECODED =
            Pattern.compile(":deprecated|^(trace|diag|unpause|memcpy)|vrmpy\\(Vu.u?b,Rtt");

    private static final Pattern NO_INCREMENT = Pattern.compile("\\+\\+.*:scatter_release");

    private QemuGaps() {}

    static boolean runs(Form form) {
        return !form.since().isAtLeast(Cpu.V79)
                && !VECTOR_FLOATS.matcher(form.syntax()).find()
                && !NOT_DECODED.matcher(form.syntax()).find()
                && !NO_INCREMENT.matcher(form.syntax()).find()
                && !NO_RESULT.matcher(form.op().name()).matches();
    }
}
