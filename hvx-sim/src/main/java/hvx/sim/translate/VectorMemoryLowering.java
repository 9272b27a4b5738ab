package hvx.sim.translate;

import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Memory;
import hvx.sim.methods.ScatterGather;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPredicate;
import hvx.sim.state.HiddenBitsCheck;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import hvx.sim.step.EffectiveAddress;
import hvx.sim.step.HiddenBitSteps;
import hvx.sim.step.Step;
import hvx.sim.step.VectorMemorySteps;
import hvx.sim.step.VectorMemorySteps.Elements;
import hvx.sim.step.VectorMemorySteps.Gather;
import hvx.sim.step.VectorMemorySteps.GuestBytes;
import hvx.sim.step.VectorMemorySteps.MaskedStore;
import hvx.sim.step.VectorMemorySteps.Place;
import hvx.sim.step.VectorMemorySteps.Rehearsal;
import hvx.sim.step.VectorMemorySteps.Scatter;
import java.util.Iterator;
import java.util.Optional;

/** Lowers vector loads, stores, gathers and scatters. */
final class VectorMemoryLowering {
    private final OperandBinding binding;
    private final Form form;
    private final Memory memory;
    private final RegisterFile registers;

    VectorMemoryLowering(OperandBinding binding) {
        this.binding = binding;
        this.form = binding.instruction.form();
        this.memory = binding.core.memory();
        this.registers = binding.core.registers();
    }

    void lower(MemoryAccess access, EffectiveAddress address) {
        boolean isAligned = access.element() == MemoryAccess.Element.VECTOR;
        binding.stores = access.direction() == MemoryAccess.Direction.STORE;
        binding.loads = !binding.stores;
        AccessType aligned = binding.stores ? AccessType.VECTOR_STORE : AccessType.VECTOR_LOAD;
        AccessType unaligned = binding.stores ? AccessType.UNALIGNED_STORE : AccessType.UNALIGNED_LOAD;
        int size = registers.vectorBytes();
        Place place = new Place(
                memory, isAligned ? aligned : unaligned, address.base(), address.offset(), isAligned ? -size : -1);
        binding.probe(new VectorMemorySteps.Probe(place, size));
        binding.emit(
                binding.stores
                        ? store(place, access.value())
                        : new VectorMemorySteps.Load(place, binding.writeVector(binding.value(access.value()))));
    }

    /** Returns whether the instruction is a gather or a scatter. */
    boolean lowerElements() {
        Optional<ScatterGather> lanes =
                form.unit().isVector() && form.op().touchesMemory() ? ScatterGather.find(form.op()) : Optional.empty();
        lanes.ifPresent(this::lowerElements);
        return lanes.isPresent();
    }

    private Step store(Place place, Operand value) {
        if (binding.value(value) == Register.GATHER_RESULT) {
            Step target = new VectorMemorySteps.GatherTarget(place, registers.vectorBytes(), binding.core.host());
            binding.probe(target);
            binding.emit(target);
            binding.newReads.set(Slot.GATHERED);
            return new MaskedStore(place, registers.gathered, registers.gatheredBytes, false);
        }
        Vector from = binding.readVector(binding.value(value), value.isNew());
        if (registers.hiddenBitsCheck != HiddenBitsCheck.NONE) {
            boolean onlyOnStack = registers.hiddenBitsCheck == HiddenBitsCheck.SPILLS;
            binding.emit(new HiddenBitSteps.RefuseStore(from.hiddenBits(), binding.value(value), place, onlyOnStack));
        }
        return form.guard().orElse(null) instanceof Guard.Mask mask
                ? new MaskedStore(place, from, binding.readMask(mask.mask()), mask.negated())
                : new VectorMemorySteps.Store(place, from);
    }

    private void lowerElements(ScatterGather lanes) {
        Iterator<Operand> arguments = form.arguments().iterator();
        VectorPredicate mask = lanes.isMasked() ? binding.readMask(arguments.next()) : null;
        int base = binding.read(arguments.next());
        int last = binding.read(arguments.next());
        Elements elements = new Elements(lanes, mask, base, last, binding.readDatum(arguments.next()));
        Rehearsal rehearsal = new Rehearsal(memory, binding.core.host());
        GuestBytes bytes = new GuestBytes(memory, binding.core.host());
        if (lanes.isGather()) {
            binding.loads = true;
            binding.writes.set(Slot.GATHERED);
            binding.probe(new Gather(elements, registers.gathered, registers.gatheredBytes, rehearsal));
            binding.emit(new Gather(elements, registers.gathered, registers.gatheredBytes, bytes));
        } else {
            binding.stores = true;
            Vector data = binding.readVector(binding.value(arguments.next()), false);
            // Even when it runs first, a scatter must not fault after writing some of its elements.
            binding.probe(new Scatter(elements, data, rehearsal));
            binding.emit(new Scatter(elements, data, rehearsal));
            binding.emit(new Scatter(elements, data, bytes));
        }
    }
}
