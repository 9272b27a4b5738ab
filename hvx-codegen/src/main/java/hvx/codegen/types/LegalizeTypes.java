package hvx.codegen.types;

import static hvx.codegen.emit.Shapes.bits;

import hvx.codegen.emit.RegisterLoops;
import hvx.codegen.expand.Expansion;
import hvx.codegen.expand.LongDivision;
import hvx.codegen.legal.LegalForm;
import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.TypeTable;
import hvx.codegen.matrix.LowerMatrices;
import hvx.codegen.matrix.MatrixLayout;
import hvx.codegen.vector.CastSteps;
import hvx.codegen.vector.FloatSteps;
import hvx.codegen.vector.NarrowSources;
import hvx.codegen.vector.PairPhis;
import hvx.codegen.vector.PartialSums;
import hvx.codegen.vector.VectorSelection;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import java.util.HashSet;
import java.util.Set;

/**
 * Brings a function into the {@link LegalForm}. Each stage leaves well-formed IR with fewer kinds of type and operation
 * than it found:
 *
 * <pre>
 * %w = zext &lt;128 x i8&gt; %a to &lt;128 x i16&gt;       %p = vmpyub(%a, 0x03030303)
 * %m = mul &lt;128 x i16&gt; %w, splat (i16 3)      %r = vasrhubsat(hi(%p), lo(%p), 2)
 * %s = lshr &lt;128 x i16&gt; %m, splat (i16 2)
 * %r = trunc &lt;128 x i16&gt; %s to &lt;128 x i8&gt;
 * </pre>
 */
public final class LegalizeTypes implements Pass<Function> {
    private final boolean hasVectors;
    private final MatrixLayout layout;

    public LegalizeTypes() {
        this(MatrixLayout.COLUMN_MAJOR);
    }

    /** The layout is that of any matrix calls that no earlier pass took. */
    public LegalizeTypes(MatrixLayout layout) {
        this(true, layout);
    }

    private LegalizeTypes(boolean hasVectors, MatrixLayout layout) {
        this.layout = layout;
        this.hasVectors = hasVectors;
    }

    /** For a function that may not use HVX: every vector is scalarized. */
    public static LegalizeTypes withoutHvx() {
        return new LegalizeTypes(false, MatrixLayout.COLUMN_MAJOR);
    }

    @Override
    public void run(Function function, PassContext context) {
        if (!hasVectors || !new LegalForm(context.target()).admits(function)) {
            legalize(function, context);
        }
    }

    /** Also for a function that looks legal, but has conversions for a boundary that is gone. */
    public void legalize(Function function, PassContext context) {
        new LowerMatrices(layout).expandCalls(function, context);
        Legalization job = new Legalization(function, context, hasVectors);
        remarkOnTypes(job);
        new InputCleanup(job).run();
        if (hasVectors) {
            RegisterLoops.replace(function, context, new FloatSteps(job)::isLong);
            UnrolledCopies.run(job);
            NarrowSources.expose(job);
            job.sweep();
            PartialSums.run(job);
        }
        new Aggregates(job).run();
        job.sweep();
        new Boundaries(job).run();
        simplifyLanes(job);
        if (hasVectors) {
            new NarrowestLanes(job).run();
            CastSteps.run(job);
            job.sweep();
            new VectorSelection(job).run();
            job.sweep();
            PairPhis.join(job);
        }
        new Promotion(job, type -> !(type instanceof Type.Vector)).runAndTidy();
        DeadCode.eraseFrom(function);
    }

    /** Leaves lanes of 1, 8, 16 and 32 bits and scalars of up to 64, in operations that have instructions. */
    private static void simplifyLanes(Legalization job) {
        Expansion expansion = new Expansion(job);
        expansion.run();
        job.sweep();
        new Scalarizer(job).run();
        expansion.run();
        LongDivision.replaceWideScalars(job);
        new Promotion(job, type -> type instanceof Type.Vector || bits(type) > Long.SIZE).runAndTidy();
        new Limbs(job).run();
        expansion.run();
        job.sweep();
    }

    private static void remarkOnTypes(Legalization job) {
        Set<Type> seen = new HashSet<>();
        for (Instruction instruction : job.function().instructions()) {
            Type type = instruction.accessedType();
            TypeTable.Action action = job.table().action(type);
            boolean isNotable = type instanceof Type.Vector
                    ? !new LegalForm(job.target()).isLegal(type)
                    : action == TypeTable.Action.EXPAND;
            if (seen.add(type) && isNotable && action != TypeTable.Action.LEGAL) {
                job.remark(instruction, type + " is " + job.table().describe(type));
            }
        }
    }
}
