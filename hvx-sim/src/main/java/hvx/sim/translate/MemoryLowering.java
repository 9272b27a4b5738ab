package hvx.sim.translate;

import static hvx.sim.step.ScalarMemorySteps.CACHE_LINE_BYTES;
import static hvx.sim.step.ScalarMemorySteps.FRAME_RECORD_BYTES;

import hvx.core.isa.Form;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Memory;
import hvx.sim.state.Slot;
import hvx.sim.step.ControlSteps;
import hvx.sim.step.EffectiveAddress;
import hvx.sim.step.RegisterSteps;
import hvx.sim.step.RegisterSteps.Add;
import hvx.sim.step.ScalarInput;
import hvx.sim.step.ScalarMemorySteps;
import hvx.sim.step.ScalarMemorySteps.Load;
import hvx.sim.step.ScalarMemorySteps.Store;
import hvx.sim.step.VectorMemorySteps;

/** Lowers the scalar instructions that touch memory, and hands on the vector ones. */
final class MemoryLowering {
    private final OperandBinding binding;
    private final Form form;
    private final Memory memory;

    MemoryLowering(OperandBinding binding) {
        this.binding = binding;
        this.form = binding.instruction.form();
        this.memory = binding.core.memory();
    }

    /** Returns whether the instruction is one of these. */
    boolean lower() {
        switch (form.op()) {
            case scatter_release -> release();
            case allocframe -> allocateFrame();
            case deallocframe -> freeFrame();
            case dealloc_return -> {
                binding.branches = true;
                binding.emit(new Add(Slot.NEXT_PC, freeFrame(), 0));
            }
            case Y2_dczeroa -> {
                binding.stores = true;
                int pointer = binding.read(form.arguments().get(0));
                binding.probe(new VectorMemorySteps.Probe(
                        new VectorMemorySteps.Place(memory, AccessType.STORE, pointer, 0, -CACHE_LINE_BYTES),
                        CACHE_LINE_BYTES));
                binding.emit(new ScalarMemorySteps.ZeroLine(memory, pointer));
            }
            default -> {
                if (form.has(Property.DMA)) {
                    transfer();
                    return true;
                } else if (form.memory().isEmpty()) {
                    return form.has(Property.HINT) || new VectorMemoryLowering(binding).lowerElements();
                }
                access(form.memory().get());
            }
        }
        return true;
    }

    /** Each DMA instruction has a packet to itself. */
    private void transfer() {
        int[] arguments = {Slot.ZERO, Slot.ZERO};
        for (int index = 0; index < form.arguments().size(); index++) {
            arguments[index] = binding.read(form.arguments().get(index));
        }
        int status = form.results().isEmpty()
                ? Slot.DISCARD
                : binding.write(form.results().get(0));
        binding.emit(new ControlSteps.Dma(binding.core.host(), form.op(), arguments[0], arguments[1], status));
    }

    private void access(MemoryAccess access) {
        Addressing addressing = new Addressing(binding, access);
        if (addressing.isVector()) {
            new VectorMemoryLowering(binding).lower(access, addressing.address());
        } else {
            switch (access.direction()) {
                case LOAD -> load(access, addressing.address(), addressing.size());
                case STORE -> store(access, addressing.address(), addressing.size());
                case MODIFY -> modify(access, addressing.address(), addressing.size());
            }
        }
        addressing.update();
    }

    private void load(MemoryAccess access, EffectiveAddress address, int size) {
        probe(AccessType.LOAD, address, size);
        int low = binding.write(access.value());
        int high = binding.writeHigh(access.value());
        Element element = access.element();
        switch (element) {
            case BYTES_TO_HALVES, UNSIGNED_BYTES_TO_HALVES -> {
                loadTemporary(address, size);
                binding.emit(new ScalarMemorySteps.Widen(element == Element.BYTES_TO_HALVES, low, high));
            }
            case BYTE_FIFO, HALF_FIFO -> {
                loadTemporary(address, size);
                binding.emit(new ScalarMemorySteps.ShiftIn(size * Byte.SIZE, binding.input(access.value()), low, high));
            }
            default -> {
                int unusedBits = element == Element.BYTE || element == Element.HALF ? Long.SIZE - size * Byte.SIZE : 0;
                Load load = new Load(memory, address, size, unusedBits, low, high);
                binding.emit(form.has(Property.ORDERED) ? new ScalarMemorySteps.LoadLocked(load) : load);
            }
        }
    }

    private void store(MemoryAccess access, EffectiveAddress address, int size) {
        probe(AccessType.STORE, address, size);
        ScalarInput value = binding.input(access.value());
        if (access.element() == Element.HIGH_HALF) {
            binding.emit(new RegisterSteps.Merge(Slot.TEMPORARY, value.low(), Short.SIZE, -1, Slot.ZERO));
            value = ScalarInput.word(Slot.TEMPORARY);
        }
        Store store = new Store(memory, address, size, value);
        if (form.has(Property.ORDERED)) {
            int predicate = binding.value(form.results().get(0));
            binding.writePredicate(predicate, to -> new ScalarMemorySteps.StoreLocked(store, to));
        } else {
            binding.emit(store);
        }
    }

    private void modify(MemoryAccess access, EffectiveAddress address, int size) {
        probe(AccessType.STORE, address, size);
        ScalarInput old = ScalarInput.word(Slot.TEMPORARY);
        loadTemporary(address, size);
        binding.emit(new MeaningLowering(binding).combine(form.op(), old.low(), old, binding.input(access.value())));
        binding.emit(new Store(memory, address, size, old));
    }

    private void loadTemporary(EffectiveAddress address, int size) {
        binding.emit(new Load(memory, address, size, 0, Slot.TEMPORARY, Slot.DISCARD));
    }

    /** Scatters complete at once here, so all that is left of waiting for them is the post-increment. */
    private void release() {
        Operand pointer = form.operands().get(0);
        Operand step = form.operands().get(1);
        if (pointer.role().writes()) {
            int from = binding.read(pointer);
            binding.emit(
                    step.kind() == Operand.Kind.MODIFIER
                            ? new RegisterSteps.AddRegisters(binding.write(pointer), from, binding.read(step))
                            : new Add(
                                    binding.write(pointer),
                                    from,
                                    binding.value(step)
                                            * binding.core.registers().vectorBytes()));
        }
    }

    private void allocateFrame() {
        Operand stack = form.arguments().get(0);
        int pointer = binding.read(stack);
        for (int slot : new int[] {Slot.FP, Slot.LR, Slot.FRAMEKEY, Slot.FRAMELIMIT}) {
            binding.read(slot);
        }
        probe(AccessType.STORE, EffectiveAddress.of(pointer, -FRAME_RECORD_BYTES), FRAME_RECORD_BYTES);
        int bytes = binding.value(form.arguments().get(1));
        binding.emit(new ScalarMemorySteps.AllocateFrame(
                memory, pointer, bytes, binding.write(stack), binding.write(Slot.FP)));
    }

    /** Returns the slot that gets the return address. */
    private int freeFrame() {
        Operand saved = form.results().get(0);
        int frame = binding.read(form.arguments().get(0));
        int link = binding.writeHigh(saved);
        binding.read(Slot.FRAMEKEY);
        probe(AccessType.LOAD, EffectiveAddress.of(frame, 0), FRAME_RECORD_BYTES);
        binding.emit(
                new ScalarMemorySteps.FreeFrame(memory, frame, binding.write(saved), link, binding.write(Slot.SP)));
        return link;
    }

    private void probe(AccessType kind, EffectiveAddress address, int size) {
        binding.stores = kind.isStore();
        binding.loads = !kind.isStore();
        binding.probe(new ScalarMemorySteps.Probe(memory, kind, address, size));
    }
}
