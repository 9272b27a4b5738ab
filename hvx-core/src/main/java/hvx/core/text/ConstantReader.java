package hvx.core.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.api.InputException;
import hvx.core.check.ResultTypes;
import hvx.core.check.TypeRules;
import hvx.core.check.UncheckedOperation;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import java.math.BigInteger;
import java.util.HexFormat;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Reads constants. A scalar zero is always an integer or float constant, however it is written. */
final class ConstantReader {
    private static final int LONGEST_LONG = 18;
    private static final int LONGEST_NUMBER = 20_000;

    private final IrLexer in;
    private final TypeReader types;
    private final GlobalScope symbols;

    ConstantReader(IrLexer in, TypeReader types, GlobalScope symbols) {
        this.in = in;
        this.types = types;
        this.symbols = symbols;
    }

    Constant typedConstant() {
        return constant(types.valueType());
    }

    Constant constant(Type type) {
        int start = in.start();
        if (type instanceof Type.Special && type != Type.Special.TOKEN) {
            throw in.error("no constant has the type " + type);
        }
        Constant constant =
                switch (in.token()) {
                    case NUMBER -> number(type);
                    case GLOBAL -> symbols.readReference();
                    case WORD -> keyword(type);
                    default -> aggregate(type);
                };
        if (!constant.type().equals(type)) {
            throw in.errorAt(start, "this has the type " + constant.type() + ", not " + type);
        }
        return constant;
    }

    /** An alias may have an expression with no type before it. */
    Constant aliasee() {
        Opcode opcode = Keywords.OPCODES.get(in.text());
        return opcode == null ? typedConstant() : expression(opcode);
    }

    /** The third operand of a {@code shufflevector}. */
    Detail.Indices shuffleMask() {
        int start = in.start();
        Constant mask = typedConstant();
        if (!(mask.type() instanceof Type.Vector vector && vector.element().equals(Type.I32))) {
            throw in.errorAt(start, "a shuffle's mask must be a vector of i32");
        }
        IntArrayList lanes = new IntArrayList(vector.lanes());
        for (int lane = 0; lane < vector.lanes(); lane++) {
            Constant element = mask instanceof Constant.Aggregate list
                    ? list.elements().get(lane)
                    : mask instanceof Constant.Splat splat ? splat.element() : mask;
            if (element instanceof Constant.Int index && index.value() >= 0) {
                lanes.add((int) index.value());
            } else if (element instanceof Constant.Zero) {
                lanes.add(0);
            } else if (element.isUndefined()) {
                lanes.add(-1);
            } else {
                throw in.errorAt(start, "a shuffle's mask holds lane numbers or poison");
            }
        }
        return new Detail.Indices(lanes.toImmutable());
    }

    private Constant number(Type type) {
        String text = in.text();
        Constant constant;
        if (type instanceof Type.Int integer) {
            constant = integer(integer, text, 10);
        } else if (type instanceof Type.Floating floating) {
            constant = FloatLiterals.parse(floating, text)
                    .orElseThrow(() -> in.expected("a value that " + type + " holds exactly, such as 1.5"));
        } else {
            throw notOfType(type);
        }
        in.advance();
        return constant;
    }

    private Constant integer(Type.Int type, String digits, int radix) {
        if (digits.length() > LONGEST_NUMBER) {
            throw notOfType(type);
        }
        try {
            return type.bits() <= Long.SIZE && radix == 10 && digits.length() <= LONGEST_LONG
                    ? new Constant.Int(type, Long.parseLong(digits))
                    : wrap(type, new BigInteger(digits, radix));
        } catch (NumberFormatException malformed) {
            throw notOfType(type);
        }
    }

    private static Constant wrap(Type.Int type, BigInteger value) {
        if (type.bits() <= Long.SIZE) {
            return new Constant.Int(type, value.longValue());
        }
        BigInteger modulus = BigInteger.ONE.shiftLeft(type.bits());
        BigInteger low = value.mod(modulus);
        return new Constant.WideInt(type, low.testBit(type.bits() - 1) ? low.subtract(modulus) : low);
    }

    private Constant keyword(Type type) {
        String word = in.text();
        return switch (word) {
            case "true" -> taken(Constant.TRUE);
            case "false" -> taken(Constant.FALSE);
            case "poison" -> taken(new Constant.Poison(type));
            case "undef" -> taken(new Constant.Undef(type));
            case "zeroinitializer" -> taken(zero(type));
            case "null" -> taken(new Constant.Zero(type instanceof Type.Pointer ? type : Type.PTR));
            case "none" -> taken(new Constant.Opaque(Type.Special.TOKEN, word));
            case "splat" -> splat(type);
            case "c" -> bytes();
            case "blockaddress", "dso_local_equivalent", "no_cfi" -> symbols.readSpecialAddress();
            default -> {
                Opcode opcode = Keywords.OPCODES.get(word);
                if (opcode != null) {
                    yield expression(opcode);
                } else if (word.startsWith("u0x") && type instanceof Type.Int integer) {
                    yield taken(integer(integer, word.substring(3), 16));
                }
                throw notOfType(type);
            }
        };
    }

    private Constant taken(Constant constant) {
        in.advance();
        return constant;
    }

    private static Constant zero(Type type) {
        if (type instanceof Type.Int integer) {
            return wrap(integer, BigInteger.ZERO);
        } else if (type instanceof Type.Floating floating && floating.bits() <= Long.SIZE) {
            return new Constant.Floating(floating, 0);
        }
        return new Constant.Zero(type);
    }

    private Constant splat(Type type) {
        if (!(type instanceof Type.Vector vector)) {
            throw notOfType(type);
        }
        in.advance();
        in.expect('(');
        Constant element = element(vector.element());
        in.expect(')');
        return new Constant.Splat(vector, element);
    }

    private Constant bytes() {
        in.advance();
        String escaped = new String(in.takeString().getBytes(UTF_8), ISO_8859_1);
        StringBuilder bytes = new StringBuilder(escaped.length());
        int at = 0;
        while (at < escaped.length()) {
            if (escaped.charAt(at) == '\\'
                    && at + 2 < escaped.length()
                    && HexFormat.isHexDigit(escaped.charAt(at + 1))
                    && HexFormat.isHexDigit(escaped.charAt(at + 2))) {
                bytes.append((char) HexFormat.fromHexDigits(escaped, at + 1, at + 3));
                at += 3;
            } else {
                bytes.append(escaped.charAt(at));
                at += escaped.startsWith("\\\\", at) ? 2 : 1;
            }
        }
        return new Constant.Bytes(new Type.Array(bytes.length(), Type.I8), bytes.toString());
    }

    private Constant aggregate(Type type) {
        Type body = ResultTypes.bodyOf(type);
        if (body instanceof Type.Vector vector && in.accept('<')) {
            return elements(type, vector.lanes(), '>');
        } else if (body instanceof Type.Array array && in.accept('[')) {
            return elements(type, array.length(), ']');
        } else if (body instanceof Type.Struct struct && (!struct.packed() || in.accept('<')) && in.accept('{')) {
            Constant constant = elements(type, struct.fields().size(), '}');
            if (struct.packed()) {
                in.expect('>');
            }
            return constant;
        }
        throw notOfType(type);
    }

    private Constant elements(Type type, long count, char closer) {
        int start = in.previousEnd() - 1;
        MutableList<Constant> elements = Lists.mutable.empty();
        while (in.hasElement(closer, elements.isEmpty())) {
            if (elements.size() == count) {
                throw in.error(type + " has only " + count + " elements");
            }
            elements.add(element(
                    type instanceof Type.Vector vector ? vector.element() : ResultTypes.member(type, elements.size())));
        }
        if (elements.size() < count) {
            throw in.errorAt(start, type + " has " + count + " elements, not " + elements.size());
        }
        return new Constant.Aggregate(type, elements.toImmutable());
    }

    private Constant element(Type expected) {
        int start = in.start();
        Type type = types.valueType();
        if (!type.equals(expected)) {
            throw in.errorAt(start, "this element has the type " + type + ", not " + expected);
        }
        return constant(type);
    }

    private Constant expression(Opcode opcode) {
        int start = in.start();
        in.advance();
        ImmutableSet<Flag> flags = Keywords.readFlags(in);
        int rangeStart = in.start();
        if (opcode == Opcode.GETELEMENTPTR && in.accept("inrange")) {
            Brackets.skip(in);
        }
        String range = in.textSince(rangeStart);
        in.expect('(');
        UncheckedOperation operation = operation(opcode, range, start).withFlags(flags);
        in.expect(')');
        String fault = TypeRules.fault(operation);
        if (fault != null) {
            throw in.errorAt(start, fault);
        }
        ImmutableList<Constant> operands =
                Lists.immutable.withAll(operation.operands()).collect(Constant.class::cast);
        return new Constant.Expression(opcode, operation.type(), operands, flags, operation.detail());
    }

    private UncheckedOperation operation(Opcode opcode, String range, int start) {
        Detail detail = Detail.NONE;
        if (opcode == Opcode.GETELEMENTPTR) {
            detail = new Detail.Indexing(types.sizedType(), range);
            in.expect(',');
        }
        MutableList<Constant> operands = Lists.mutable.of(typedConstant());
        Type first = operands.getFirst().type();
        if (opcode.kind() == Opcode.Kind.CAST) {
            in.expect("to");
            return UncheckedOperation.of(opcode, types.valueType(), detail, operands);
        }
        while (in.accept(',')) {
            if (opcode == Opcode.SHUFFLEVECTOR && operands.size() == 2) {
                Detail.Indices mask = shuffleMask();
                return UncheckedOperation.of(opcode, ResultTypes.shuffled(first, mask), mask, operands);
            }
            operands.add(typedConstant());
        }
        Type type =
                switch (opcode) {
                    case GETELEMENTPTR -> ResultTypes.address(operands);
                    case EXTRACTELEMENT -> Type.scalarOf(first);
                    case ADD, SUB, MUL, XOR, INSERTELEMENT, SHUFFLEVECTOR -> first;
                    default ->
                        throw in.errorAt(start, "'" + opcode + "' is no constant expression; use an instruction");
                };
        return UncheckedOperation.of(opcode, type, detail, operands);
    }

    private InputException notOfType(Type type) {
        return in.expected("a value of type " + type);
    }
}
