package hvx.sim.engine;

import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.Instruction;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.sim.engine.VectorMemorySteps.Elements;
import hvx.sim.engine.VectorMemorySteps.Gather;
import hvx.sim.engine.VectorMemorySteps.GuestBytes;
import hvx.sim.engine.VectorMemorySteps.MaskedStore;
import hvx.sim.engine.VectorMemorySteps.Place;
import hvx.sim.engine.VectorMemorySteps.Rehearsal;
import hvx.sim.engine.VectorMemorySteps.Scatter;
import hvx.sim.memory.Access;
import hvx.sim.memory.Memory;
import hvx.sim.methods.ScatterGather;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPredicate;
import java.util.Iterator;
import java.util.Optional;

/** Lowers vector loads, stores, gathers and scatters. */
final class VectorMemoryLowering {
    private final Wiring wiring;
    private final Form form;
    private final Memory memory;
    private final Registers registers;

    VectorMemoryLowering(Wiring wiring) {
        this.wiring = wiring;
        this.form = wiring.instruction.form();
        this.memory = wiring.core.memory();
        this.registers = wiring.core.registers();
    }

    void lower(MemoryAccess access, Address address) {
        boolean isAligned = access.element() == MemoryAccess.Element.VECTOR;
        wiring.stores = access.direction() == MemoryAccess.Direction.STORE;
        wiring.loads = !wiring.stores;
        Access aligned = wiring.stores ? Access.VECTOR_STORE : Access.VECTOR_LOAD;
        Access unaligned = wiring.stores ? Access.UNALIGNED_STORE : Access.UNALIGNED_LOAD;
        int size = registers.vectorBytes();
        Place place = new Place(
                memory, isAligned ? aligned : unaligned, address.base(), address.offset(), isAligned ? -size : -1);
        wiring.probe(new VectorMemorySteps.Probe(place, size));
        wiring.emit(
                wiring.stores
                        ? store(place, access.value())
                        : new VectorMemorySteps.Load(place, wiring.writeVector(wiring.value(access.value()))));
    }

    /** Returns whether the instruction is a gather or a scatter. */
    boolean lowerElements() {
        Optional<ScatterGather> lanes =
                form.unit().isVector() && form.op().touchesMemory() ? ScatterGather.find(form.op()) : Optional.empty();
        lanes.ifPresent(this::lowerElements);
        return lanes.isPresent();
    }

    private Step store(Place place, Operand value) {
        if (wiring.value(value) == Instruction.GATHER_RESULT) {
            wiring.newReads.set(Slots.GATHERED);
            return new MaskedStore(place, registers.gathered, registers.gatheredBytes, false);
        }
        Vector from = wiring.readVector(wiring.value(value), value.isNew());
        return form.guard().orElse(null) instanceof Guard.Mask mask
                ? new MaskedStore(place, from, wiring.readMask(mask.mask()), mask.negated())
                : new VectorMemorySteps.Store(place, from);
    }

    private void lowerElements(ScatterGather lanes) {
        Iterator<Operand> arguments = form.arguments().iterator();
        VectorPredicate mask = lanes.isMasked() ? wiring.readMask(arguments.next()) : null;
        int base = wiring.read(arguments.next());
        int last = wiring.read(arguments.next());
        Elements elements = new Elements(lanes, mask, base, last, wiring.readDatum(arguments.next()));
        if (lanes.isGather()) {
            wiring.loads = true;
            wiring.writes.set(Slots.GATHERED);
            wiring.probe(new Gather(elements, registers.gathered, registers.gatheredBytes, new Rehearsal(memory)));
            wiring.emit(new Gather(elements, registers.gathered, registers.gatheredBytes, new GuestBytes(memory)));
        } else {
            wiring.stores = true;
            Vector data = wiring.readVector(wiring.value(arguments.next()), false);
            // Even when it runs first, a scatter must not fault after writing some of its elements.
            wiring.probe(new Scatter(elements, data, new Rehearsal(memory)));
            wiring.emit(new Scatter(elements, data, new Rehearsal(memory)));
            wiring.emit(new Scatter(elements, data, new GuestBytes(memory)));
        }
    }
}
