package hvx.sim.engine;

import static hvx.sim.engine.ScalarMemorySteps.CACHE_LINE_BYTES;
import static hvx.sim.engine.ScalarMemorySteps.FRAME_RECORD_BYTES;

import hvx.core.isa.Form;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.sim.engine.RegisterSteps.Add;
import hvx.sim.engine.ScalarMemorySteps.Load;
import hvx.sim.engine.ScalarMemorySteps.Store;
import hvx.sim.memory.Access;
import hvx.sim.memory.Memory;

/** Lowers the scalar instructions that touch memory, and hands on the vector ones. */
final class MemoryLowering {
    private final Wiring wiring;
    private final Form form;
    private final Memory memory;

    MemoryLowering(Wiring wiring) {
        this.wiring = wiring;
        this.form = wiring.instruction.form();
        this.memory = wiring.core.memory();
    }

    /** Returns whether the instruction is one of these. */
    boolean lower() {
        switch (form.op()) {
            case scatter_release -> release();
            case allocframe -> allocateFrame();
            case deallocframe -> freeFrame();
            case dealloc_return -> {
                wiring.branches = true;
                wiring.emit(new Add(Slots.NEXT_PC, freeFrame(), 0));
            }
            case Y2_dczeroa -> {
                wiring.stores = true;
                int pointer = wiring.read(form.arguments().get(0));
                wiring.probe(new VectorMemorySteps.Probe(
                        new VectorMemorySteps.Place(memory, Access.STORE, pointer, 0, -CACHE_LINE_BYTES),
                        CACHE_LINE_BYTES));
                wiring.emit(new ScalarMemorySteps.ZeroLine(memory, pointer));
            }
            default -> {
                if (form.memory().isEmpty()) {
                    return form.has(Property.HINT) || new VectorMemoryLowering(wiring).lowerElements();
                }
                access(form.memory().get());
            }
        }
        return true;
    }

    private void access(MemoryAccess access) {
        Addressing addressing = new Addressing(wiring, access);
        if (addressing.isVector()) {
            new VectorMemoryLowering(wiring).lower(access, addressing.address());
        } else {
            switch (access.direction()) {
                case LOAD -> load(access, addressing.address(), addressing.size());
                case STORE -> store(access, addressing.address(), addressing.size());
                case MODIFY -> modify(access, addressing.address(), addressing.size());
            }
        }
        addressing.update();
    }

    private void load(MemoryAccess access, Address address, int size) {
        probe(Access.LOAD, address, size);
        int low = wiring.write(access.value());
        int high = wiring.writeHigh(access.value());
        Element element = access.element();
        switch (element) {
            case BYTES_TO_HALVES, UNSIGNED_BYTES_TO_HALVES -> {
                loadTemporary(address, size);
                wiring.emit(new ScalarMemorySteps.Widen(element == Element.BYTES_TO_HALVES, low, high));
            }
            case BYTE_FIFO, HALF_FIFO -> {
                loadTemporary(address, size);
                wiring.emit(new ScalarMemorySteps.ShiftIn(size * Byte.SIZE, wiring.input(access.value()), low, high));
            }
            default -> {
                int unusedBits = element == Element.BYTE || element == Element.HALF ? Long.SIZE - size * Byte.SIZE : 0;
                Load load = new Load(memory, address, size, unusedBits, low, high);
                wiring.emit(form.has(Property.ORDERED) ? new ScalarMemorySteps.LoadLocked(load) : load);
            }
        }
    }

    private void store(MemoryAccess access, Address address, int size) {
        probe(Access.STORE, address, size);
        Input value = wiring.input(access.value());
        if (access.element() == Element.HIGH_HALF) {
            wiring.emit(new RegisterSteps.Merge(Slots.TEMPORARY, value.low(), Short.SIZE, -1, Slots.ZERO));
            value = Input.word(Slots.TEMPORARY);
        }
        Store store = new Store(memory, address, size, value);
        if (form.has(Property.ORDERED)) {
            int predicate = wiring.value(form.results().get(0));
            wiring.writePredicate(predicate, to -> new ScalarMemorySteps.StoreLocked(store, to));
        } else {
            wiring.emit(store);
        }
    }

    private void modify(MemoryAccess access, Address address, int size) {
        probe(Access.STORE, address, size);
        Input old = Input.word(Slots.TEMPORARY);
        loadTemporary(address, size);
        wiring.emit(new MeaningLowering(wiring).combine(form.op(), old.low(), old, wiring.input(access.value())));
        wiring.emit(new Store(memory, address, size, old));
    }

    private void loadTemporary(Address address, int size) {
        wiring.emit(new Load(memory, address, size, 0, Slots.TEMPORARY, Slots.DISCARD));
    }

    /** Scatters complete at once here, so all that is left of waiting for them is the post-increment. */
    private void release() {
        Operand pointer = form.operands().get(0);
        Operand step = form.operands().get(1);
        if (pointer.role().writes()) {
            int from = wiring.read(pointer);
            wiring.emit(
                    step.kind() == Operand.Kind.MODIFIER
                            ? new RegisterSteps.AddRegisters(wiring.write(pointer), from, wiring.read(step))
                            : new Add(
                                    wiring.write(pointer),
                                    from,
                                    wiring.value(step) * wiring.core.registers().vectorBytes()));
        }
    }

    private void allocateFrame() {
        Operand stack = form.arguments().get(0);
        int pointer = wiring.read(stack);
        for (int slot : new int[] {Slots.FP, Slots.LR, Slots.FRAMEKEY, Slots.FRAMELIMIT}) {
            wiring.read(slot);
        }
        probe(Access.STORE, Address.of(pointer, -FRAME_RECORD_BYTES), FRAME_RECORD_BYTES);
        int bytes = wiring.value(form.arguments().get(1));
        wiring.emit(new ScalarMemorySteps.AllocateFrame(
                memory, pointer, bytes, wiring.write(stack), wiring.write(Slots.FP)));
    }

    /** Returns the slot that gets the return address. */
    private int freeFrame() {
        Operand saved = form.results().get(0);
        int frame = wiring.read(form.arguments().get(0));
        int link = wiring.writeHigh(saved);
        wiring.read(Slots.FRAMEKEY);
        probe(Access.LOAD, Address.of(frame, 0), FRAME_RECORD_BYTES);
        wiring.emit(new ScalarMemorySteps.FreeFrame(memory, frame, wiring.write(saved), link, wiring.write(Slots.SP)));
        return link;
    }

    private void probe(Access kind, Address address, int size) {
        wiring.stores = kind.isStore();
        wiring.loads = !kind.isStore();
        wiring.probe(new ScalarMemorySteps.Probe(memory, kind, address, size));
    }
}
