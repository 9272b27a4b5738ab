package hvx.codegen.modulo;

import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.schedule.Pressure;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.set.primitive.MutableIntSet;

/** The registers that a loop's kernel may use: those that there are, or as many as the plain loop needs. */
final class KernelRegisters {
    private final int[] limits;

    KernelRegisters(List<Op> plain) {
        limits = pressure(plain);
        // Beside the scalars that are spilled anyway, one more costs little.
        limits[Pressure.SCALARS] += limits[Pressure.SCALARS] > Pressure.capacity(Pressure.SCALARS) ? 1 : 0;
        Arrays.setAll(limits, file -> Math.max(limits[file], Pressure.capacity(file)));
        limits[Pressure.VECTORS] =
                Math.max(limits[Pressure.VECTORS], Pressure.capacity(Pressure.VECTORS) + Pressure.spareVectors(plain));
    }

    boolean hold(List<Op> kernel) {
        int[] needed = pressure(kernel);
        return IntStream.range(0, Pressure.FILES).allMatch(file -> needed[file] <= limits[file]);
    }

    /** The vectors and their predicates for which it would find no register. */
    static int spills(List<Op> kernel) {
        int spare = Pressure.spareVectors(kernel);
        int[] needed = pressure(kernel);
        int masks = Pressure.file(RegClass.VECTOR_PREDICATE);
        return Math.max(0, needed[Pressure.VECTORS] - Pressure.capacity(Pressure.VECTORS) - spare)
                + Math.max(0, needed[masks] - Pressure.capacity(masks));
    }

    static int vectors(List<Op> kernel) {
        return pressure(kernel)[Pressure.VECTORS];
    }

    /** Goes backward round the kernel twice: the first turn finds what is live at its end. */
    private static int[] pressure(List<Op> kernel) {
        int[] peaks = new int[Pressure.FILES];
        MutableIntSet live = IntSets.mutable.empty();
        int[] counts = new int[Pressure.FILES];
        for (int at = 2 * kernel.size() - 1; at >= 0; at--) {
            Op op = kernel.get(at % kernel.size());
            for (Reg def : op.defs()) {
                for (int unit = def.unit(); unit < def.unit() + def.units(); unit++) {
                    counts[Pressure.file(def.type())] -= live.remove(unit) ? 1 : 0;
                }
            }
            for (Reg use : op.uses()) {
                int file = Pressure.file(use.type());
                for (int unit = use.unit(); use.isVirtual() && unit < use.unit() + use.units(); unit++) {
                    peaks[file] = live.add(unit) ? Math.max(peaks[file], ++counts[file]) : peaks[file];
                }
            }
        }
        return peaks;
    }
}
