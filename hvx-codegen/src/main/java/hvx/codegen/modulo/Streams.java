package hvx.codegen.modulo;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.packet.Pointers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Finds the accesses of a one-block loop whose addresses move by a constant, from what a register holds at its entry. */
final class Streams {
    /** In iteration i, the op with this index accesses {@code start + offset + i * step}. */
    record Stream(int index, Op op, Reg start, int offset, int step) {}

    /** What a register held at the top of the iteration, plus a constant. */
    private record Sum(Reg start, int offset) {
        Sum plus(int bytes) {
            return new Sum(start, offset + bytes);
        }
    }

    private final Pointers pointers;
    /** Null for a register that has been given any other value. */
    private final Map<Reg, @Nullable Sum> written = new HashMap<>();

    private Streams(Pointers pointers) {
        this.pointers = pointers;
    }

    static MutableList<Stream> of(List<Op> body, Pointers pointers) {
        Streams walk = new Streams(pointers);
        MutableList<@Nullable Sum> addresses = Lists.mutable.empty();
        for (Op op : body) {
            addresses.add(walk.address(op));
            walk.pass(op);
        }
        MutableList<Stream> streams = Lists.mutable.empty();
        for (int index = 0; index < body.size(); index++) {
            Sum address = addresses.get(index);
            Sum next = address == null ? null : walk.valueOf(address.start());
            if (address != null && next != null && next.start().equals(address.start())) {
                streams.add(new Stream(index, body.get(index), address.start(), address.offset(), next.offset()));
            }
        }
        return streams;
    }

    private @Nullable Sum address(Op op) {
        Pointers.Address offset = pointers.offsetAddress(op);
        if (offset != null) {
            return moved(offset.base(), offset.bytes());
        }
        Pointers.Address advancing = pointers.advancingAddress(op);
        return advancing == null ? null : valueOf(advancing.base());
    }

    private void pass(Op op) {
        for (Reg def : op.defs()) {
            if (def.type().single() == RegClass.SCALAR) {
                Sum result = def.units() == 1 ? result(op, def) : null;
                written.put(def.low(), result);
                written.put(def.high(), result);
            }
        }
    }

    private @Nullable Sum result(Op op, Reg def) {
        if (op.isCopy()) {
            return valueOf(op.uses().get(0));
        } else if (op.is(Forms.ADD_IMMEDIATE) && op.arg(2) instanceof Arg.Imm amount) {
            return moved(op.uses().get(0), amount.value());
        }
        int step = pointers.increment(op, def);
        return step == 0 ? null : moved(def, step);
    }

    private @Nullable Sum moved(Reg reg, int bytes) {
        Sum value = valueOf(reg);
        return value == null ? null : value.plus(bytes);
    }

    private @Nullable Sum valueOf(Reg reg) {
        return written.getOrDefault(reg, new Sum(reg, 0));
    }
}
