package hvx.codegen.rules;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.listOf;
import static hvx.core.ir.Shapes.withBits;
import static java.util.Objects.requireNonNull;

import hvx.core.api.Target;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.HexagonSignatures;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.QfloatForms;
import hvx.core.rules.Bindings;
import hvx.core.rules.Mnemonic;
import hvx.core.rules.Rule;
import hvx.core.rules.Term;
import hvx.core.rules.TypedPattern;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Writes a typed pattern as a function, whose instruction {@code %root} the rule is to match. Inputs reach it through
 * phis, which known bits see through and patterns do not.
 */
final class SampleWriter {
    /** The signed bounds of an input, and how many of its low bits are zero. */
    record Confinement(BigInteger least, BigInteger most, int zeros) {
        Confinement including(BigInteger number) {
            return new Confinement(least.min(number), most.max(number), zeros);
        }
    }

    private static final Type REGISTER = new HexagonSignatures(TypedPattern.VECTOR_BYTES).registers(1);

    private final Rule rule;
    private final Bindings constants;
    private final Target target;
    private final IdentityHashMap<Term, Confinement> inputs;
    private final IdentityHashMap<Term, String> names = new IdentityHashMap<>();
    private final MutableList<String> parameters = Lists.mutable.empty();
    private final StringBuilder entry = new StringBuilder();
    private final StringBuilder phis = new StringBuilder();
    private final StringBuilder body = new StringBuilder();
    private int count;

    SampleWriter(Rule rule, Bindings constants, IdentityHashMap<Term, Confinement> inputs, Target target) {
        this.rule = rule;
        this.constants = constants;
        this.target = target;
        this.inputs = inputs;
    }

    static boolean shifts(TypedPattern part) {
        return part.term() instanceof Term.Apply apply
                && (apply.mnemonic().opcode().shifts()
                        || Set.of(Intrinsic.SSHL_SAT, Intrinsic.USHL_SAT, Intrinsic.POWI)
                                .contains(apply.mnemonic().variant()));
    }

    String function(String name, TypedPattern pattern, String attributes) {
        String result = value(pattern, false);
        Type type = pattern.type();
        if (rule.kind() == Rule.Kind.VECTOR) {
            // Vectors of any length cross a function's boundary in memory.
            Type stored = bits(type) == 1 ? withBits(type, Byte.SIZE) : type;
            String lanes = bits(type) == 1 ? emit(body, "sext " + type + " " + result + " to " + stored) : result;
            parameters.add("ptr noalias %out");
            body.append("store %s %s, ptr %%out, align 128\n".formatted(stored, lanes));
            type = Type.Special.VOID;
            result = "";
        } else if (isBarePredicate(type)) {
            result = emit(body, call(HexagonOp.V6_vandqrt, REGISTER, List.of(type, Type.I32), List.of(result, "-1")));
            type = REGISTER;
        } else if (givesQfloat()) {
            HexagonOp convert = isOnHalves() ? HexagonOp.V6_vconv_hf_qf16 : HexagonOp.V6_vconv_sf_qf32;
            result = emit(body, call(convert, type, List.of(type), List.of(result)));
            result = emit(body, "bitcast " + type + " " + result + " to " + floats());
            result = emit(body, "fadd " + floats() + " " + result + ", splat (" + Type.scalarOf(floats()) + " 32.5)");
            type = withBits(floats(), Short.SIZE);
            result = emit(body, "fptosi " + floats() + " " + result + " to " + type);
        }
        return "define %s @\"%s\"(%s) %s {\nentry:\n%sbr label %%body\nbody:\n%s%sret %1$s %s\n}\n"
                .formatted(type, name, parameters.makeString(), attributes, entry, phis, body, result);
    }

    private String value(TypedPattern part, boolean isAmount) {
        Term term = part.term();
        if (term.isConstant()) {
            return constant(part.type(), requireNonNull(constants.evaluate(term)));
        }
        String name = names.get(term);
        if (name == null) {
            name = term instanceof Term.Apply apply
                    ? operation(apply, part, isAmount)
                    : term instanceof Term.Choice
                            ? value(part.parts().getFirst(), isAmount)
                            : input(part.type(), inputs.get(term), isAmount);
            names.put(term, name);
        }
        return name;
    }

    private String input(Type type, @Nullable Confinement bounds, boolean isAmount) {
        String value = "%p" + parameters.size();
        if (rule.kind() == Rule.Kind.VECTOR && type instanceof Type.Vector) {
            Type stored = bits(type) == 1 ? withBits(type, Byte.SIZE) : type;
            parameters.add("ptr noalias " + value);
            value = emit(entry, "load " + stored + ", ptr " + value + ", align 128");
            value = bits(type) == 1 ? emit(entry, "icmp slt " + stored + " " + value + ", zeroinitializer") : value;
        } else if (isBarePredicate(type)) {
            parameters.add(REGISTER + " " + value);
            value = emit(
                    entry, call(HexagonOp.V6_vandvrt, type, List.of(REGISTER, Type.I32), List.of(value, "16843009")));
        } else {
            parameters.add(type + " " + value);
        }
        if (givesQfloat() && rule.kind() == Rule.Kind.GENERIC) {
            value = wholeFloats(type, value);
        } else if (bounds != null) {
            value = confined(type, value, bounds);
        }
        if (isAmount) {
            value = withConstant("and", type, value, BigInteger.valueOf(Integer.highestOneBit(bits(type)) - 1));
        }
        return emit(phis, "phi " + type + " [" + value + ", %entry]");
    }

    /** Selection expects that an earlier pass has taken predicates out of signatures. */
    private boolean isBarePredicate(Type type) {
        return rule.kind() == Rule.Kind.SCALAR && type instanceof Type.Vector && bits(type) == 1;
    }

    /** Qfloat rounds in its own way, so such rules are tried on small whole numbers, and their results rounded. */
    private boolean givesQfloat() {
        return rule.pattern().mnemonic().variant() instanceof HexagonOp op
                && op.findForm().filter(QfloatForms::givesQfloat).isPresent();
    }

    private boolean isOnHalves() {
        return rule.pattern().mnemonic().toString().endsWith("hf");
    }

    private Type floats() {
        return isOnHalves() ? new Type.Vector(64, Type.Floating.HALF) : new Type.Vector(32, Type.Floating.FLOAT);
    }

    private String wholeFloats(Type register, String input) {
        Type integers = withBits(floats(), bits(floats()));
        String value = emit(entry, "bitcast " + register + " " + input + " to " + integers);
        value = withConstant("and", integers, value, BigInteger.valueOf(7));
        value = emit(entry, "sitofp " + integers + " " + value + " to " + floats());
        return emit(entry, "bitcast " + floats() + " " + value + " to " + register);
    }

    /** A shift first, so that values fall between the bounds as well as on them. Scalars are mostly drawn small. */
    private String confined(Type type, String input, Confinement bounds) {
        int needed = 2 + Math.max(bounds.least().bitLength(), bounds.most().bitLength());
        String value = type instanceof Type.Vector
                ? input
                : withConstant("mul", type, input, BigInteger.valueOf(0x9e3779b97f4a7c15L));
        value = withConstant("ashr", type, value, BigInteger.valueOf(Math.max(0, bits(type) - needed)));
        for (Intrinsic extreme : List.of(Intrinsic.SMAX, Intrinsic.SMIN)) {
            String bound = constant(type, extreme == Intrinsic.SMAX ? bounds.least() : bounds.most());
            value = emit(entry, call(extreme, type, List.of(type, type), List.of(value, bound)));
        }
        // Known bits lose a negative bound through a mask.
        return bounds.zeros() == 0
                ? value
                : withConstant("and", type, value, BigInteger.valueOf(-1L << bounds.zeros()));
    }

    private String operation(Term.Apply apply, TypedPattern part, boolean isAmount) {
        Mnemonic mnemonic = apply.mnemonic();
        Type type = part.type();
        boolean isSplat = mnemonic.variant() == Mnemonic.Helper.SPLAT;
        MutableList<Type> types = part.parts().toList().collect(TypedPattern::type);
        MutableList<String> values = part.parts()
                .toList()
                .collectWithIndex((operand, index) -> value(operand, isSplat ? isAmount : shifts(part) && index == 1));
        if (mnemonic.variant() == HexagonOp.V6_vconv_sf_qf32 || mnemonic.variant() == HexagonOp.V6_vconv_hf_qf16) {
            HexagonOp sum = isOnHalves() ? HexagonOp.V6_vadd_hf : HexagonOp.V6_vadd_sf;
            values.set(
                    0, emit(body, call(sum, type, List.of(type, type), List.of(values.getOnly(), values.getOnly()))));
        }
        String first = types.getFirst() + " " + values.getFirst();
        String flags = apply.flags().makeString(" ");
        String text;
        if (isSplat) {
            String one = emit(body, "insertelement " + type + " poison, " + first + ", i32 0");
            text = "shufflevector %s %s, %1$s poison, %s zeroinitializer"
                    .formatted(type, one, withBits(type, Integer.SIZE));
        } else if (mnemonic.variant() == Mnemonic.Helper.OFFSET) {
            text = "getelementptr i8, " + typed(types, values);
        } else if (mnemonic.variant() == Intrinsic.PTRMASK) {
            values.set(0, emit(body, "inttoptr " + first + " to ptr"));
            String masked = emit(body, call(Intrinsic.PTRMASK, Type.PTR, List.of(Type.PTR, Type.I32), values));
            return emit(body, "ptrtoint ptr " + masked + " to " + type);
        } else if (mnemonic.opcode() == Opcode.CALL) {
            if (mnemonic.hasPoisonFlag()) {
                types.add(Type.I1);
                values.add("false");
            }
            text = call(mnemonic.variant(), type, types, values).replaceFirst("call", "call " + flags);
        } else if (mnemonic.opcode().kind() == Opcode.Kind.CAST) {
            text = mnemonic.opcode() + " " + flags + " " + first + " to " + type;
        } else if (mnemonic.opcode() == Opcode.SELECT) {
            text = "select " + typed(types, values);
        } else {
            String condition = mnemonic.variant() instanceof Comparison comparison ? comparison.toString() : "";
            text = String.join(
                    " ", mnemonic.opcode().toString(), flags, condition, types.getFirst() + " " + values.makeString());
        }
        if (apply.equals(rule.pattern())) {
            body.append("%root = ").append(text).append('\n');
            return "%root";
        }
        return emit(body, text);
    }

    private String call(Enum<?> callee, Type result, List<Type> types, List<String> values) {
        String name = callee instanceof HexagonOp op
                ? IntrinsicTable.name(op, target.vectorBytes())
                : IntrinsicTable.name(
                        (Intrinsic) callee, new Type.Signature(result, Lists.immutable.ofAll(types), false));
        return "call " + result + " @" + name + "(" + typed(types, values) + ")";
    }

    private static String typed(List<Type> types, List<String> values) {
        return listOf(types.size(), index -> types.get(index) + " " + values.get(index))
                .makeString();
    }

    private String withConstant(String opcode, Type type, String value, BigInteger constant) {
        return emit(entry, opcode + " " + type + " " + value + ", " + constant(type, constant));
    }

    private String emit(StringBuilder place, String operation) {
        String name = "%t" + count++;
        place.append(name).append(" = ").append(operation).append('\n');
        return name;
    }

    private static String constant(Type type, BigInteger number) {
        if (type instanceof Type.Vector vector) {
            return "splat (" + vector.element() + " " + constant(vector.element(), number) + ")";
        } else if (type instanceof Type.Pointer) {
            return "null";
        }
        return type instanceof Type.Floating
                ? number.mod(BigInteger.TEN) + ".0"
                : Numbers.signed(number, bits(type)).toString();
    }
}
