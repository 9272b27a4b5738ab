package hvx.cli.pass;

import hvx.align.cost.BackEnd;
import hvx.align.pass.AlignVectors;
import hvx.codegen.driver.CodeGenerator;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.ir.IrModule;
import hvx.core.text.IrReader;
import java.util.List;
import java.util.Locale;

/** A way to treat unaligned accesses. Every other pass, and the back end, is the same for all. */
public enum Strategy {
    /** Leaves them as they are written. */
    VMEMU,
    /** Realigns each group within one iteration, whatever the cost. */
    GROUPS,
    /** Carries streams from one iteration to the next, whatever the cost. */
    STREAMS,
    /** What {@code hvx compile} chooses. */
    COMPILE;

    /** Returns an ELF object. */
    public byte[] compile(Source source, TargetOverride target) {
        IrModule module = IrReader.read(source);
        for (Pass pass : Pass.all()) {
            if ((pass != Pass.ALIGN && pass != Pass.MASKS) || this == STREAMS || this == COMPILE) {
                new Pipeline(List.of(pass), target, this == STREAMS)
                        .forOwnBackEnd()
                        .run(module, Pipeline.Listener.NONE);
            } else if (this == GROUPS && pass == Pass.ALIGN) {
                module.definitions()
                        .select(function -> function.mayUseHvx(target))
                        .each(new AlignVectors(target, BackEnd.OWN, true)::runOnGroups);
            }
        }
        return new CodeGenerator(target, false, (place, text) -> {}).object(module);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
