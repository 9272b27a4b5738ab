package hvx.codegen.select.value;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.Numbers;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Register;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/**
 * Puts constants and fixed addresses in registers. One that a loop needs is made ahead of the outermost loop; elsewhere
 * a scalar is made again in each block, which is cheaper than keeping it.
 */
public final class ConstantSelector {
    /** One pointer reaches this many vectors of the pool, half of them below it. */
    private static final int POOL_WINDOW = 16;

    private static final Arg.Symbol OFFSET_TABLE = new Arg.Symbol("_GLOBAL_OFFSET_TABLE_", 0, "");

    private record Made(Reg reg, Block block) {}

    private final Selection selection;
    private final MutableMap<Object, Made> made = Maps.mutable.empty();
    private final MutableList<Constant> pool = Lists.mutable.empty();
    private final MutableObjectIntMap<Constant> poolIndices = ObjectIntMaps.mutable.empty();

    ConstantSelector(Selection selection) {
        this.selection = selection;
    }

    /** The bits of a scalar constant, sign-extended. */
    public static OptionalLong bits(Value value) {
        if (value instanceof Constant.Int number) {
            return OptionalLong.of(number.value());
        } else if (value instanceof Constant.Floating real) {
            return OptionalLong.of(real.type() == Type.Floating.DOUBLE ? real.bits() : (int) real.bits());
        }
        boolean isBlank = value instanceof Constant.Zero || value.isUndefined();
        return isBlank && !(value.type() instanceof Type.Vector) ? OptionalLong.of(0) : OptionalLong.empty();
    }

    /** The vectors that the function loads from its {@linkplain SymbolNames#pool pool}, in order. */
    public ListIterable<Constant> pool() {
        return pool;
    }

    /** Takes a constant that is one leaf, or the address of a frame slot. */
    Reg reg(Value value) {
        if (value.isUndefined()) {
            return undefined(selection.classOf(value.type()));
        }
        return shared(value, () -> make(value));
    }

    /** The address of something that this module defines for its own use. */
    public Reg address(Arg.Symbol symbol) {
        return shared(
                symbol,
                () -> selection.symbols().isPositionIndependent() || symbol.equals(OFFSET_TABLE)
                        ? selection.apply(HexagonOp.C4_addipc, new Arg.Symbol(symbol.name(), symbol.addend(), "PCREL"))
                        : selection.apply(HexagonOp.A2_tfrsi, symbol));
    }

    /** A pointer moved by some bytes, which the accesses of one block share. */
    public Reg moved(Value pointer, int bytes) {
        Optional<FrameSlot> slot = selection.slot(pointer);
        if (slot.isPresent()) {
            Arg.Slot place = new Arg.Slot(slot.get(), bytes);
            return shared(place, () -> selection.apply(HexagonOp.A2_addi, Reg.SP, place));
        }
        Reg base = selection.reg(pointer);
        Block block = selection.block();
        return made.getIfAbsentPut(
                        List.of(base, bytes, block),
                        () -> new Made(selection.apply(HexagonOp.A2_addi, base, Arg.imm(bytes)), block))
                .reg();
    }

    private Reg shared(Object key, Supplier<Reg> maker) {
        Block home = home();
        Made known = made.get(key);
        boolean lasts = known != null && known.reg().type().single() == RegClass.VECTOR;
        if (known == null
                || !(known.block().equals(home)
                        || (lasts && selection.analyses().dominators().dominates(known.block(), home)))) {
            known = new Made(selection.within(home, maker), home);
            made.put(key, known);
        }
        return known.reg();
    }

    private Block home() {
        Block home = selection.block();
        for (Loop<Block> loop = selection.analyses().loops().around(home); loop != null; loop = loop.parent()) {
            home = selection.analyses().dominators().immediate(loop.header()).orElseThrow();
        }
        return home;
    }

    /** Makes the value afresh, at the current place. */
    Reg make(Value value) {
        Optional<FrameSlot> slot = selection.slot(value);
        if (slot.isPresent()) {
            return selection.apply(HexagonOp.A2_addi, Reg.SP, new Arg.Slot(slot.get(), 0));
        } else if (value instanceof Global global) {
            return address(global);
        }
        RegClass type = selection.classOf(value.type());
        if (type == RegClass.VECTOR_PREDICATE && value instanceof Constant.Zero) {
            return selection.apply(HexagonOp.V6_pred_scalar2, reg(Constant.i32(0)));
        }
        ListIterable<Constant> words = words((Constant) value, type);
        return switch (type) {
            case PREDICATE -> {
                Reg zero = reg(Constant.i32(0));
                yield selection.apply(HexagonOp.C2_cmpeqi, zero, Arg.imm(word(words, 0) == 0 ? 1 : 0));
            }
            case SCALAR -> selection.apply(HexagonOp.A2_tfrsi, Arg.imm(word(words, 0)));
            case PAIR -> pair(word(words, 1), word(words, 0));
            case VECTOR -> vector(words);
            case VECTOR_PAIR ->
                selection.apply(
                        HexagonOp.V6_vcombine,
                        vector(words.drop(words.size() / 2)),
                        vector(words.take(words.size() / 2)));
            default -> throw selection.refusal("it has a constant of type " + value.type());
        };
    }

    private ListIterable<Constant> words(Constant constant, RegClass type) {
        int count = type.units() * (type.single() == RegClass.VECTOR ? selection.vectorBytes() / Integer.BYTES : 1);
        BigInteger bits = Numbers.packed(constant)
                .orElseThrow(() -> selection.refusal(
                        "it has a constant of type " + constant.type() + " that is not made of numbers"));
        if (constant instanceof Constant.Int number) {
            bits = BigInteger.valueOf(number.value());
        }
        MutableList<Constant> words = Lists.mutable.empty();
        for (int index = 0; index < count; index++) {
            words.add(Constant.i32(bits.shiftRight(Integer.SIZE * index).intValue()));
        }
        return words;
    }

    private static int word(ListIterable<Constant> words, int index) {
        return (int) ((Constant.Int) words.get(index)).value();
    }

    private Reg pair(int high, int low) {
        if (low == (byte) low || high == (byte) high) {
            return selection.apply(
                    low == (byte) low ? HexagonOp.A2_combineii : HexagonOp.A4_combineii, Arg.imm(high), Arg.imm(low));
        }
        return selection.apply(HexagonOp.A2_combinew, make(Constant.i32(high)), make(Constant.i32(low)));
    }

    private Reg vector(ListIterable<Constant> words) {
        if (words.allSatisfy(Constant.i32(0)::equals)) {
            Reg any = undefined(RegClass.VECTOR);
            return selection.apply(HexagonOp.V6_vxor, any, any);
        } else if (words.allSatisfy(words.getFirst()::equals)) {
            return splat(word(words, 0));
        }
        Constant vector =
                new Constant.Aggregate(new Type.Vector(words.size(), Type.I32), Lists.immutable.withAll(words));
        int index = poolIndices.getIfAbsentPut(vector, () -> pool.with(vector).size() - 1);
        int centre = (index + POOL_WINDOW / 2) & -POOL_WINDOW;
        Reg base = address(new Arg.Symbol(
                selection.symbols().pool(selection.analyses().function()), centre * selection.vectorBytes(), ""));
        return load(RegClass.VECTOR, base, Arg.imm(index - centre));
    }

    /** A splat of bytes or halves spares the word a constant extender. */
    Reg splat(int word) {
        boolean hasNarrow = selection.has(HexagonOp.V6_lvsplatb.form()) && word != (short) word;
        if (hasNarrow && word == (word & 0xff) * 0x01010101) {
            return selection.apply(HexagonOp.V6_lvsplatb, reg(Constant.i32((byte) word)));
        } else if (hasNarrow && word == (word & 0xffff) * 0x00010001) {
            return selection.apply(HexagonOp.V6_lvsplath, reg(Constant.i32((short) word)));
        }
        return selection.apply(HexagonOp.V6_lvsplatw, reg(Constant.i32(word)));
    }

    private Reg address(Global global) {
        SymbolNames symbols = selection.symbols();
        String name = symbols.name(global);
        if (global.linkage().hasAny("thread_local")) {
            return switch (symbols.threadModel(global)) {
                case DYNAMIC -> foundAtRunTime(name);
                case INITIAL_EXEC -> fromThreadPointer(fromOffsetTable(name, "IEGOT"));
                case LOCAL_EXEC ->
                    fromThreadPointer(selection.apply(HexagonOp.A2_tfrsi, new Arg.Symbol(name, 0, "TPREL")));
            };
        }
        return symbols.isPositionIndependent() && symbols.isPreemptible(global)
                ? fromOffsetTable(name, "GOT")
                : address(new Arg.Symbol(name, 0, ""));
    }

    private Reg fromThreadPointer(Reg offset) {
        Reg thread = selection.fresh(RegClass.SCALAR);
        selection.emit(Op.of(
                HexagonOp.A2_tfrcrr.form(), thread, Reg.of(Register.named("ugp").orElseThrow())));
        return selection.apply(HexagonOp.A2_add, thread, offset);
    }

    /** The linker turns the call into one of {@code __tls_get_addr}, which takes the variable's entry in the table. */
    private Reg foundAtRunTime(String name) {
        Reg entry = selection.apply(HexagonOp.A2_addi, address(OFFSET_TABLE), new Arg.Symbol(name, 0, "GDGOT"));
        Reg first = Reg.of(Register.named("r0").orElseThrow());
        selection.emit(Op.copy(first, entry));
        selection.emit(Op.of(Forms.CALL, selection.callee(name, "GDPLT")).withImplicit(List.of(first), List.of(first)));
        return selection.copy(first);
    }

    private Reg fromOffsetTable(String name, String variant) {
        return load(RegClass.SCALAR, address(OFFSET_TABLE), new Arg.Symbol(name, 0, variant));
    }

    private Reg load(RegClass type, Reg base, Arg offset) {
        Reg result = selection.fresh(type);
        selection.emit(Op.load(result, base, offset).accessing(new OpAccess.Constant()));
        return result;
    }

    public Reg undefined(RegClass type) {
        Reg any = selection.fresh(type);
        selection.emit(Op.undefined(any));
        return any;
    }
}
