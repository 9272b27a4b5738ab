package hvx.codegen.select.inline;

import hvx.codegen.abi.FrameNeeds;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.select.inline.AssemblyConstraint.Role;
import hvx.codegen.select.value.Selection;
import hvx.codegen.select.value.StackSelector;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * The physical registers of one statement of inline assembly.
 *
 * <p>The allocator cannot put a value in {@code m0}, {@code usr} or {@code sp}. Such an operand travels in an ordinary
 * register, its <i>carrier</i>, and lines around the text move it: {@code m0 = r2}, then the text, then {@code r2 = m0}.
 */
final class AssemblyRegisters {
    /** Where the text finds an operand, and where the code around the text has it. */
    record Place(Reg shown, Reg carrier) {}

    private final Selection selection;
    private final MutableList<Reg> clobbered;
    private final MutableList<Reg> taken;
    private final MutableList<Reg> outputs = Lists.mutable.empty();
    private final MutableList<Reg> lateOutputs = Lists.mutable.empty();
    private final Map<Reg, Reg> inputs = new LinkedHashMap<>();
    private final Map<Reg, Place> places = new LinkedHashMap<>();
    private final StringBuilder before = new StringBuilder();
    private final StringBuilder after = new StringBuilder();
    private final boolean keepsBase;

    AssemblyRegisters(Selection selection, MutableList<AssemblyConstraint> constraints) {
        this.selection = selection;
        this.taken = named(constraints);
        this.clobbered = named(constraints.select(each -> each.role() == Role.CLOBBER));
        this.keepsBase = taken.anySatisfy(FrameNeeds.BASE::overlaps) && frameHasBase();
    }

    /** The frame itself learns this only when selection reaches the instruction. */
    private boolean frameHasBase() {
        return selection.analyses().function().instructions().anySatisfy(AssemblyRegisters::movesStack);
    }

    private static MutableList<Reg> named(MutableList<AssemblyConstraint> constraints) {
        return constraints.flatCollect(each -> each.named().map(Register::parts).orElse(List.of()).stream()
                .map(Reg::of)
                .toList());
    }

    private static boolean movesStack(Instruction instruction) {
        return instruction.is(Opcode.ALLOCA)
                ? !StackSelector.isFixed(instruction)
                : instruction.calls(Intrinsic.STACKSAVE);
    }

    /** Keeps a register from being chosen for another operand. */
    void take(Reg reg) {
        taken.add(reg);
    }

    /** The place of an operand that must be in this register. */
    Place fixed(Reg shown) {
        RegClass type = shown.type();
        boolean isOrdinary = type.single() == RegClass.SCALAR
                ? !isReserved(shown)
                : type.single() == RegClass.VECTOR || type == RegClass.VECTOR_PREDICATE;
        return places.computeIfAbsent(
                shown,
                absent -> new Place(
                        shown, isOrdinary ? shown : any(shown.units() == 2 ? RegClass.PAIR : RegClass.SCALAR)));
    }

    /** An input shares the register of an output only when no other is left. */
    Place choose(RegClass type, boolean isInput) {
        return fixed(
                free(type).or(() -> isInput ? share(type) : Optional.empty()).orElseThrow(this::tooMany));
    }

    Reg any(RegClass type) {
        return free(type).orElseThrow(this::tooMany);
    }

    private RuntimeException tooMany() {
        return selection.refusal("its inline assembly needs too many registers");
    }

    private Optional<Reg> free(RegClass type) {
        int count =
                switch (type) {
                    case SCALAR, PAIR -> Reg.SCRATCH.number();
                    case VECTOR_PREDICATE -> 4;
                    case MODIFIER -> 2;
                    default -> 32;
                };
        Optional<Reg> found = IntStream.range(0, count / type.units())
                .mapToObj(index -> Reg.physical(type, index * type.units()))
                .filter(reg -> taken.noneSatisfy(reg::overlaps) && !isReserved(reg))
                .findFirst();
        found.ifPresent(taken::add);
        return found;
    }

    private Optional<Reg> share(RegClass type) {
        Optional<Reg> found = lateOutputs.detectOptional(reg -> reg.type() == type);
        found.ifPresent(lateOutputs::remove);
        return found;
    }

    private boolean isReserved(Reg reg) {
        return selection.function().reserved().anySatisfy(reg::overlaps)
                || (reg.overlaps(FrameNeeds.BASE) && frameHasBase());
    }

    void read(Place place, Reg value) {
        inputs.put(place.carrier(), selection.as(place.carrier().type(), value));
        if (!place.shown().equals(place.carrier())) {
            // As for clang, a named predicate holds a truth value.
            boolean isPredicate = place.shown().type() == RegClass.PREDICATE;
            addBefore((isPredicate ? "%s = tstbit(%s,#0)" : "%s = %s").formatted(place.shown(), place.carrier()));
        }
    }

    /** {@code isLate} says that the text writes it only after reading all its inputs, and that no input is tied to it. */
    void write(Place place, boolean isLate) {
        outputs.add(place.carrier());
        if (isLate) {
            lateOutputs.add(place.shown());
        }
        if (!place.shown().equals(place.carrier())) {
            boolean isPredicate = place.shown().type() == RegClass.PREDICATE;
            addAfter((isPredicate ? "%s = mux(%s,#1,#0)" : "%s = %s").formatted(place.carrier(), place.shown()));
        }
    }

    /** A register that holds this value at the start of the text. */
    Reg holding(Reg value) {
        Reg reg = any(value.type());
        inputs.put(reg, value);
        return reg;
    }

    void addBefore(String line) {
        before.append(line).append("\n\t");
    }

    void addAfter(String line) {
        after.append("\n\t").append(line);
    }

    /** The text with its moves. The base of a frame whose stack pointer moves outlives a text that names it. */
    String around(String text) {
        String whole = before + text + after;
        if (!keepsBase) {
            return whole;
        }
        Reg spare = any(RegClass.SCALAR);
        outputs.add(spare);
        return "%s = %s\n\t%s\n\t%2$s = %1$s".formatted(spare, FrameNeeds.BASE, whole);
    }

    /** Whether an instruction that uses the register keeps to what the statement declares. */
    boolean permits(Reg reg, Operand.Role role) {
        for (int part = 0; part < reg.units(); part++) {
            Reg single = reg.part(part);
            boolean isOwn = writable().anySatisfy(single::overlaps);
            boolean isReadable =
                    single.type() == RegClass.CONTROL || read().stream().anyMatch(single::overlaps);
            if (!isOwn && (role.writes() || !isReadable)) {
                return false;
            }
        }
        return true;
    }

    private MutableList<Reg> writable() {
        MutableList<Reg> own = outputs.toList();
        own.addAll(clobbered.select(reg -> reg.type() != RegClass.CONTROL && !isReserved(reg)));
        places.keySet().stream().filter(reg -> reg.type() == RegClass.MODIFIER).forEach(own::add);
        return own;
    }

    /** The registers that the text may write, and that have no value before it. */
    ListIterable<Reg> undefinedAtStart() {
        return writable()
                .flatCollect(reg -> reg.units() == 1 ? List.of(reg) : List.of(reg.low(), reg.high()))
                .distinct()
                .reject(reg -> read().stream().anyMatch(reg::overlaps));
    }

    List<Reg> read() {
        return List.copyOf(inputs.keySet());
    }

    /** Besides those that any call may write. */
    List<Reg> written() {
        return savedClobbers().withAll(outputs);
    }

    MutableList<Reg> savedClobbers() {
        return clobbered.select(reg -> Reg.isCalleeSaved(reg.unit()) && !isReserved(reg));
    }

    Optional<Reg> valueIn(Reg reg) {
        return Optional.ofNullable(inputs.get(reg));
    }

    void enter() {
        inputs.forEach((register, value) -> selection.emit(Op.copy(register, value)));
    }
}
