package hvx.sim.verify;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.TargetOverride;
import hvx.core.elf.ObjectFile;
import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.IrModule;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.link.FileChoice;
import hvx.sim.verify.candidate.CandidateCode;
import hvx.sim.verify.candidate.IrCandidate;
import hvx.sim.verify.candidate.MachineCandidate;
import hvx.sim.verify.candidate.Settings;
import hvx.sim.verify.candidate.TrialExecutor;
import hvx.sim.verify.search.FunctionCheck;
import hvx.sim.verify.trial.CallGraph;
import hvx.sim.verify.trial.GlobalValues;
import hvx.sim.verify.trial.StridedRange;
import hvx.sim.verify.trial.Trial;
import hvx.sim.verify.trial.VtcmPlaces;
import hvx.sim.verify.trial.Wording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.eclipse.collections.api.list.MutableList;

/** Checks a candidate against a module, function by function. */
public final class Equivalence {
    private static final int NAMES_LISTED = 12;

    private final IrModule input;
    private final Settings settings;
    private final MutableList<Function> functions;

    /** Throws {@link InputException} if the settings name a function or an argument that the input lacks. */
    public Equivalence(IrModule input, Settings settings) {
        this.input = input;
        this.settings = settings;
        MutableList<Function> all = input.definitions();
        for (String name : settings.functions()) {
            if (input.definition(name).isEmpty()) {
                throw error("no function @" + name + " is defined; there are: " + listed(all));
            }
        }
        this.functions = settings.functions().isEmpty()
                ? all
                : all.select(function -> settings.functions().contains(function.name()));
        settings.bounds().keySet().stream().sorted().forEach(this::requireArgument);
        settings.vtcm().names().each(name -> requireMemory(name, "cannot lie in VTCM"));
        settings.spare().names().each(name -> requireMemory(name, "cannot have padding or be scratch"));
    }

    public List<Subject> against(IrModule candidate) {
        return check(
                candidate.source().name(),
                () -> new IrCandidate(input, candidate, new Globals(input, Map.of()), settings));
    }

    /** Takes what adds the candidate's files. Assembly is to be assembled for the target that it is given. */
    public List<Subject> against(BiConsumer<FileChoice, TargetOverride> candidate) {
        FileChoice choice = new FileChoice();
        candidate.accept(choice, settings.target());
        functions.collect(Function::name).each(choice::require);
        List<ObjectFile> files = choice.files();
        return check(files.get(0).name(), () -> new MachineCandidate(input, files, settings.target()));
    }

    private List<Subject> check(String candidateName, Supplier<CandidateCode> preparation) {
        CandidateCode subject;
        try {
            subject = preparation.get();
        } catch (Halt halt) {
            return functions.collect(function -> new Subject(function, settings, halt.getMessage()));
        }
        if (functions.notEmpty() && functions.noneSatisfy(subject::defines)) {
            throw new InputException(
                    Location.of(candidateName), "defines none of the functions to check: " + listed(functions));
        }
        TrialExecutor.Pool executors = new TrialExecutor.Pool(subject, settings);
        GlobalValues variables = new GlobalValues(input, subject);
        // A function that its callers' code has taken in is checked with them.
        Set<Function> absorbed = functions
                .select(subject::defines)
                .flatCollect(CallGraph::closure)
                .toSet();
        return functions
                .reject(function -> !subject.defines(function) && absorbed.contains(function))
                .collect(function -> subject.defines(function)
                        ? new Subject(
                                function,
                                boundsOf(function),
                                settings,
                                subject,
                                () -> new FunctionCheck(
                                        function, boundsOf(function), subject, variables, executors, settings))
                        : new Subject(function, settings, "the candidate does not define it"));
    }

    private Map<Argument, StridedRange> boundsOf(Function function) {
        Map<Argument, StridedRange> bounds = new HashMap<>();
        settings.bounds().keySet().stream().sorted().forEach(name -> Trial.argument(function, name)
                .ifPresent(argument -> bounds.put(argument, settings.bounds().get(name))));
        return bounds;
    }

    private void requireMemory(String name, String refusal) {
        if (input.global(name).filter(GlobalVariable.class::isInstance).isEmpty()
                && functions.noneSatisfy(
                        function -> VtcmPlaces.pointer(function, name).isPresent())) {
            throw error("'" + name + "' " + refusal + ": it is no pointer argument and no global variable");
        }
    }

    private void requireArgument(String name) {
        if (functions.noneSatisfy(function -> Trial.argument(function, name).isPresent())) {
            throw error("no function to check has an integer or pointer argument '" + name + "'; there are: "
                    + listed(functions
                            .flatCollect(Function::arguments)
                            .collect(Argument::toString)
                            .distinct()));
        }
    }

    private InputException error(String what) {
        return new InputException(Location.of(input.source().name()), what);
    }

    private static String listed(MutableList<?> names) {
        return names.isEmpty() ? "none" : Wording.firstOf(names, NAMES_LISTED);
    }
}
