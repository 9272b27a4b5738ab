package hvx.codegen.driver;

import hvx.align.cost.BackEnd;
import hvx.codegen.print.ModuleNeeds;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.asm.Assembler;
import hvx.core.ir.IrModule;
import hvx.core.pass.PassContext;

/**
 * Takes a module through the {@link PassList}, and changes it on the way. Each method throws {@link InputException} at
 * the first thing that it cannot take.
 */
public record CodeGenerator(CompileSettings settings) {
    /** IR text for {@code llc}. */
    public String lowered(IrModule module) {
        return run(module, BackEnd.LLC);
    }

    public String assembly(IrModule module) {
        return run(module, BackEnd.OWN);
    }

    /** A relocatable ELF object. */
    public byte[] object(IrModule module) {
        Source assembly = new Source(module.source().name(), assembly(module));
        try {
            return new Assembler(new ModuleNeeds(module, settings.target()).assemblerTarget()).file(assembly);
        } catch (InputException fault) {
            throw new InputException(
                    Location.of(assembly.name()),
                    "in line " + fault.location().line() + " of its assembly: " + fault.what());
        }
    }

    private String run(IrModule module, BackEnd backEnd) {
        ModuleJob job = new ModuleJob(module, settings, backEnd);
        PassList.route(backEnd, settings.lowerings())
                .run(job, PassContext.quiet(settings.target().applyTo(Target.DEFAULT)));
        return job.text();
    }
}
