package hvx.sim.verify.candidate;

import hvx.core.api.InputException;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.sim.interpreter.Interpreter;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.interpreter.state.RunRules;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.memory.Vtcm;
import hvx.sim.verify.contract.AccessLog;
import hvx.sim.verify.contract.CalleeEffects;
import hvx.sim.verify.contract.CodeLocation;
import hvx.sim.verify.contract.Difference;
import hvx.sim.verify.contract.Monitor;
import hvx.sim.verify.contract.PureCalls;
import hvx.sim.verify.contract.TrialEnvironment;
import hvx.sim.verify.contract.Undecided;
import hvx.sim.verify.trial.CallGraph;
import hvx.sim.verify.trial.CodeConstants;
import hvx.sim.verify.trial.MemoryMap;
import hvx.sim.verify.trial.TrialMemory;
import java.util.List;
import java.util.Optional;

/** A candidate in IR, which runs on the same interpreter as the input. */
public final class IrCandidate implements CandidateCode {
    /** Unlike the input's run, so that a candidate that leans on the value of frozen poison is found out. */
    private static final byte FROZEN_NOISE = (byte) 0xa5;

    private final IrModule input;
    private final IrModule candidate;
    private final Globals inputGlobals;
    private final MemoryMap space;
    private final Globals globals;
    private final Settings settings;

    public IrCandidate(IrModule input, IrModule candidate, Globals inputGlobals, Settings settings) {
        this.input = input;
        this.candidate = candidate;
        this.inputGlobals = inputGlobals;
        this.globals = new Globals(candidate, inputGlobals.addresses());
        this.space = new MemoryMap(globals);
        this.settings = settings;
    }

    public IrModule module() {
        return candidate;
    }

    public Globals globals() {
        return globals;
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
    public CodeConstants constants(Function function) {
        return CodeConstants.of(counterpart(function));
    }

    @Override
    public Runner newRunner() {
        return newRunner(FROZEN_NOISE);
    }

    /** Each byte of frozen poison gets this value. */
    Runner newRunner(byte frozen) {
        Interpreter interpreter = settings.newInterpreter(globals);
        Interpreter following = interpreter.followingQfloat();
        return (function, monitor, stepLimit) -> {
            interpreter.watch(monitor.trial.watcher(false));
            run(
                    monitor.followsQfloat(following.qfloatUse()) ? following : interpreter,
                    function,
                    monitor,
                    new RunRules(stepLimit, false, frozen, 0));
        };
    }

    private void run(Interpreter interpreter, Function function, Monitor monitor, RunRules rules) {
        Function own = candidate.definition(function.name()).orElseThrow();
        TrialMemory memory = new TrialMemory(monitor.trial, space);

        try {
            MarkedBytes result = interpreter.call(own, monitor.trial.arguments(), new Watched(monitor, memory), rules);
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

    private static CodeLocation.InIr current(Interpreter interpreter, Function own) {
        return new CodeLocation.InIr(interpreter.current().orElse(own.entry().terminator()));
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
        public Vtcm vtcm() {
            return monitor.vtcm();
        }

        @Override
        public void read(AccessSite site, int address, MarkedBytes into, int offset, int size) {
            touch(site, address, size);
            monitor.inIr(site, address, size, Optional::empty);
            memory.read(address, into, offset, size);
        }

        @Override
        public void write(AccessSite site, int address, MarkedBytes from, int offset, int size) {
            touch(site, address, size);
            monitor.write(new AccessLog.Write(placeOf(site), address - offset, address, size));
            monitor.inIr(site, address, size, () -> Optional.of(from.slice(offset, size)));
            memory.write(address, from, offset, size);
        }

        @Override
        public void touch(AccessSite site, int address, int size) {
            monitor.touch(placeOf(site), site.kind(), address, size);
        }

        @Override
        public void allocate(int address, int size) {
            memory.poison(address, size);
        }

        @Override
        public void fence(Instruction instruction) {
            monitor.fence(new CodeLocation.InIr(instruction), memory);
        }

        @Override
        public void call(Instruction call, String callee, List<MarkedBytes> arguments, MarkedBytes result) {
            if (CalleeEffects.of(call) == CalleeEffects.NONE) {
                PureCalls.answer(monitor.trial, callee, arguments, call.type()).copyTo(0, result, 0, result.size());
            } else {
                MarkedBytes answer = monitor.call(new CodeLocation.InIr(call), callee, arguments, memory);
                answer.copyTo(0, result, 0, Math.min(answer.size(), result.size()));
            }
        }

        private static CodeLocation placeOf(AccessSite site) {
            return new CodeLocation.InIr(site.instruction());
        }
    }
}
