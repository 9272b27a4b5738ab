package hvx.codegen.debug;

import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Layout;
import hvx.core.ir.Numbers;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.jspecify.annotations.Nullable;

/** Finds the variables of a function at its packets. */
final class Locator {
    private final BindingHistory bindings;
    private final ValueNames names;
    private final CallFrames frames;
    private final SymbolNames symbols;
    private final Holdings holdings;

    Locator(BindingHistory bindings, ValueNames names, PacketFlow flow, CallFrames frames, SymbolNames symbols) {
        this.bindings = bindings;
        this.names = names;
        this.frames = frames;
        this.symbols = symbols;
        IntSet wanted = IntSets.immutable.ofAll(bindings.operands()
                .flatMap(value -> names.partsOf(Binding.survivor(value)).stream())
                .mapToInt(names::of));
        this.holdings = new Holdings(flow, names, wanted);
    }

    /** Those of its pieces that are to be had, in order and apart. */
    List<Located> find(BindingHistory.Variable variable, BindingHistory.@Nullable Point point, int packet) {
        MutableList<Located> found = Lists.mutable.empty();
        for (BindingHistory.Piece piece : bindings.piecesOf(variable)) {
            if (found.noneSatisfy(other -> other.fragment().overlaps(piece.fragment))) {
                find(piece, piece.home, packet)
                        .or(() -> point == null ? Optional.empty() : find(piece, bindings.at(piece, point), packet))
                        .ifPresent(found::add);
            }
        }
        return found.sortThisByLong(each -> each.fragment().offset());
    }

    private Optional<Located> find(BindingHistory.Piece piece, Binding binding, int packet) {
        List<List<Whereabouts>> operands = new ArrayList<>(1);
        for (Value operand : binding.operands()) {
            operands.add(find(operand, packet));
        }
        return operands.isEmpty() || operands.contains(List.<Whereabouts>of())
                ? Optional.empty()
                : Optional.of(new Located(piece.fragment, binding, operands));
    }

    /** All its parts, or none. */
    private List<Whereabouts> find(Value original, int packet) {
        Value value = Binding.survivor(original);
        FrameSlot slot = names.selected().slots().get(value);
        if (value.isUndefined() || !Layout.isSized(original.type())) {
            return List.of();
        } else if (slot != null) {
            return addressOf(slot, 0, packet).stream()
                    .map(Whereabouts.class::cast)
                    .toList();
        } else if (value instanceof Global global) {
            return addressOf(global, symbols).stream().toList();
        } else if (value instanceof Constant) {
            return Numbers.packed(value).<Whereabouts>map(Whereabouts.Known::new).stream()
                    .toList();
        }
        List<Reg> all = names.partsOf(value);
        List<Reg> parts = all.size() > 1 && Layout.bits(original.type()) <= Integer.SIZE ? all.subList(0, 1) : all;
        List<Whereabouts> found = parts.stream()
                .filter(part -> part.type() != RegClass.VECTOR_PREDICATE
                        && (part.type() != RegClass.PREDICATE || value.type().equals(Type.I1)))
                .flatMap(part -> holdings.find(names.of(part), packet).flatMap(holder -> of(holder, packet)).stream())
                .toList();
        return found.size() == parts.size() ? found : List.of();
    }

    /** To name a symbol that the module does not define might change what is linked. */
    static Optional<Whereabouts> addressOf(Global global, SymbolNames symbols) {
        boolean isDefined = global instanceof Function function
                ? !function.isDeclaration()
                : ((GlobalVariable) global).initializer().isPresent();
        return isDefined && !global.linkage().hasAny("available_externally", "appending", "thread_local")
                ? Optional.of(new Whereabouts.SymbolAddress(symbols.name(global)))
                : Optional.empty();
    }

    private Optional<Whereabouts> of(Holdings.Holder holder, int packet) {
        return holder instanceof Holdings.Holder.InSlot in
                ? addressOf(in.slot(), in.offset(), packet).map(Whereabouts.InMemory::new)
                : Optional.of(new Whereabouts.InRegister(((Holdings.Holder.InRegister) holder).reg()));
    }

    private Optional<Whereabouts.FrameAddress> addressOf(FrameSlot slot, int offset, int packet) {
        return names.selected()
                .frame()
                .placeOf(slot)
                .filter(place -> place.base().equals(Reg.FP) || frames.isSettled(packet))
                .map(place -> place.base().equals(Reg.FP)
                        ? new Whereabouts.FrameAddress(null, place.offset() + offset - CallFrames.LINK_BYTES)
                        : new Whereabouts.FrameAddress(place.base(), place.offset() + offset));
    }
}
