package hvx.sim.verify;

import hvx.core.api.InputException;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.Globals;
import hvx.sim.interpreter.Halt;
import hvx.sim.interpreter.Interpreter;
import hvx.sim.interpreter.Site;
import java.util.List;
import java.util.Optional;

/** A candidate in IR, which runs on the same interpreter as the input. */
final class IrSubject implements Subject {
    /** Unlike the input's run, so that a candidate that leans on the value of frozen poison is found out. */
    private static final byte FROZEN_NOISE = (byte) 0xa5;

    private final IrModule input;
    private final IrModule candidate;
    private final Globals inputGlobals;
    private final MemoryMap space;
    private final Globals globals;
    private final Settings settings;

    IrSubject(IrModule input, IrModule candidate, Globals inputGlobals, Settings settings) {
        this.input = input;
        this.candidate = candidate;
        this.inputGlobals = inputGlobals;
        this.globals = new Globals(candidate, inputGlobals.addresses());
        this.space = new MemoryMap(globals);
        this.settings = settings;
    }

    @Override
    public Globals inputGlobals() {
        return inputGlobals;
    }

    @Override
    public boolean defines(Function function) {
        return candidate.definition(function.name()).isPresent();
    }

    @Override
    public boolean isIr() {
        return true;
    }

    @Override
    public boolean keepsElsewhere(int address) {
        return false;
    }

    /** A callee that the input has too gets a verdict of its own. */
    @Override
    public List<VectorLoop> vectorLoops(Function function) {
        return CallGraph.closure(counterpart(function))
                .select(each -> each.name().equals(function.name())
                        || input.definition(each.name()).isEmpty())
                .flatCollect(each -> IrLoops.of(each, function));
    }

    @Override
    public boolean keepsWritable(Globals.Variable variable) {
        return space.variableAt(variable.address())
                .filter(own -> own.size() == variable.size() && own.global().kind() == GlobalVariable.Kind.VARIABLE)
                .isPresent();
    }

    @Override
    public Landmarks landmarks(Function function) {
        return Landmarks.of(counterpart(function));
    }

    @Override
    public Runner newRunner() {
        Interpreter interpreter = settings.newInterpreter(globals);
        Interpreter following = interpreter.followingQfloat();
        return (function, monitor, stepLimit) -> {
            interpreter.watch(monitor.trial.watcher(false));
            run(monitor.followsQfloat(following.qfloatUse()) ? following : interpreter, function, monitor, stepLimit);
        };
    }

    private void run(Interpreter interpreter, Function function, Monitor monitor, long stepLimit) {
        Function own = candidate.definition(function.name()).orElseThrow();
        TrialMemory memory = new TrialMemory(monitor.trial, space);
        Interpreter.Rules rules = new Interpreter.Rules(stepLimit, false, FROZEN_NOISE, 0);
        try {
            Contents result = interpreter.call(own, monitor.trial.arguments(), new Watched(monitor, memory), rules);
            monitor.finish(current(interpreter, own), function.signature().result(), result, memory);
        } catch (Halt halt) {
            if (halt.kind() == Halt.Kind.UNDEFINED) {
                throw Difference.at(
                        current(interpreter, own),
                        "the candidate is undefined where the input is not: " + halt.getMessage());
            }
            throw new Undecided(current(interpreter, own).where() + ": " + halt.getMessage());
        }
    }

    private static Place.InIr current(Interpreter interpreter, Function own) {
        return new Place.InIr(interpreter.current().orElse(own.entry().terminator()));
    }

    private Function counterpart(Function function) {
        Function own = candidate.definition(function.name()).orElseThrow();
        // Named structs are equal only within one module.
        if (!own.signature().toString().equals(function.signature().toString())) {
            throw new InputException(
                    own.locate(own.entry().instructions().getFirst()),
                    own + " has the type " + own.signature() + ", but in the input " + function.signature());
        }
        return own;
    }

    private record Watched(Monitor monitor, TrialMemory memory) implements TrialEnvironment {
        @Override
        public void read(Site site, int address, Contents into, int offset, int size) {
            touch(site, address, size);
            monitor.inIr(site, address, size, Optional::empty);
            memory.read(address, into, offset, size);
        }

        @Override
        public void write(Site site, int address, Contents from, int offset, int size) {
            touch(site, address, size);
            monitor.write(new Activity.Write(placeOf(site), address - offset, address, size));
            monitor.inIr(site, address, size, () -> Optional.of(from.slice(offset, size)));
            memory.write(address, from, offset, size);
        }

        @Override
        public void touch(Site site, int address, int size) {
            monitor.touch(placeOf(site), site.kind(), address, size);
        }

        @Override
        public void allocate(int address, int size) {
            memory.poison(address, size);
        }

        @Override
        public void fence(Instruction instruction) {
            monitor.fence(new Place.InIr(instruction), memory);
        }

        @Override
        public void call(Instruction call, String callee, List<Contents> arguments, Contents result) {
            if (CalleeEffects.of(call) == CalleeEffects.NONE) {
                PureCalls.answer(monitor.trial, callee, arguments, call.type()).copyTo(0, result, 0, result.size());
            } else {
                Contents answer = monitor.call(new Place.InIr(call), callee, arguments, memory);
                answer.copyTo(0, result, 0, Math.min(answer.size(), result.size()));
            }
        }

        private static Place placeOf(Site site) {
            return new Place.InIr(site.instruction());
        }
    }
}
