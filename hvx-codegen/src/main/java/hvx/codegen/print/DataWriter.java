package hvx.codegen.print;

import hvx.codegen.prepare.Refusals;
import hvx.codegen.prepare.SpecialAddresses;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.analysis.Indexing;
import hvx.core.api.InputException;
import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.Layout;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Optional;

/** Writes constants as data directives, on behalf of the symbol that holds them. */
record DataWriter(StringBuilder out, SymbolNames symbols, Global owner) {
    private static final int WORDS_PER_LINE = 8;
    private static final int CHARACTERS_PER_LINE = 64;

    static boolean isBlank(Constant constant) {
        return constant instanceof Constant.Zero
                || (constant instanceof Constant.Aggregate aggregate
                        && aggregate.elements().allSatisfy(DataWriter::isBlank))
                || (constant instanceof Constant.Bytes string
                        && string.bytes().chars().allMatch(each -> each == 0))
                || constant.isUndefined()
                || (constant instanceof Constant.Int number && number.value() == 0)
                || (constant instanceof Constant.Floating real && real.bits() == 0);
    }

    /** Writes as many bytes as an element of an array takes. */
    void write(Constant constant) {
        Type type = constant.type();
        long size = Layout.allocationSize(type);
        if (isBlank(constant)) {
            pad(size);
        } else if (constant instanceof Constant.Bytes string) {
            string(string.bytes());
        } else if (constant instanceof Constant.Aggregate aggregate
                && (!(type instanceof Type.Vector vector) || vector.element() instanceof Type.Pointer)) {
            elements(aggregate, size);
        } else {
            Optional<BigInteger> bits = Numbers.packed(constant);
            if (bits.isPresent()) {
                number(bits.get(), (int) size);
            } else if (size == Integer.BYTES || size == Long.BYTES) {
                out.append("\t.word ").append(expression(constant)).append('\n');
                pad(size - Integer.BYTES);
            } else {
                throw refusal();
            }
        }
    }

    private void elements(Constant.Aggregate aggregate, long size) {
        boolean isStruct = Type.isStruct(aggregate.type());
        boolean isPadded = isStruct && !Layout.structOf(aggregate.type()).packed();
        long written = 0;
        for (Constant element : aggregate.elements()) {
            long gap = isPadded ? -written & (Layout.alignment(element.type()) - 1) : 0;
            pad(gap);
            write(element);
            written += gap + Layout.allocationSize(element.type());
        }
        pad(size - written);
    }

    void pad(long bytes) {
        if (bytes > 0) {
            out.append("\t.space ").append(bytes).append('\n');
        }
    }

    private void number(BigInteger bits, int size) {
        if (size < Integer.BYTES) {
            out.append(size == 1 ? "\t.byte " : "\t.half ").append(bits).append('\n');
            return;
        }
        int words = size / Integer.BYTES;
        for (int index = 0; index < words; index++) {
            out.append(index % WORDS_PER_LINE == 0 ? "\t.word 0x" : ", 0x")
                    .append(HexFormat.of()
                            .toHexDigits(bits.shiftRight(Integer.SIZE * index).intValue()))
                    .append(index % WORDS_PER_LINE == WORDS_PER_LINE - 1 || index == words - 1 ? "\n" : "");
        }
    }

    private void string(String bytes) {
        for (int start = 0; start < bytes.length(); start += CHARACTERS_PER_LINE) {
            out.append("\t.ascii \"");
            bytes.substring(start, Math.min(bytes.length(), start + CHARACTERS_PER_LINE))
                    .chars()
                    .forEach(each -> {
                        if (each < ' ' || each > '~' || each == '"' || each == '\\') {
                            out.append('\\')
                                    .append(each >> 6)
                                    .append(each >> 3 & 7)
                                    .append(each & 7);
                        } else {
                            out.append((char) each);
                        }
                    });
            out.append("\"\n");
        }
    }

    /** An address, or a number made from addresses, for the assembler and the linker to work out. */
    String expression(Constant constant) {
        if (constant instanceof Global global) {
            return symbols.name(global);
        } else if (constant instanceof Constant.Int number) {
            return Integer.toString((int) number.value());
        } else if (isBlank(constant)) {
            return "0";
        } else if (constant instanceof Constant.Opaque special) {
            return expression(
                    SpecialAddresses.resolve(special, symbols.module()).orElseThrow(this::refusal));
        } else if (constant instanceof Constant.Expression computed && !(computed.type() instanceof Type.Vector)) {
            String first = expression(computed.operands().getFirst());
            return switch (computed.opcode()) {
                case PTRTOINT, PTRTOADDR, INTTOPTR, BITCAST, ADDRSPACECAST, TRUNC -> first;
                case GETELEMENTPTR -> "(" + first + "+" + offset(computed) + ")";
                case ADD, SUB -> {
                    if (Layout.bits(computed.type()) > Integer.SIZE) {
                        throw refusal();
                    }
                    yield "(" + first + (computed.opcode() == Opcode.ADD ? "+" : "-")
                            + expression(computed.operands().get(1)) + ")";
                }
                default -> throw refusal();
            };
        }
        throw refusal();
    }

    private int offset(Constant.Expression address) {
        int bytes = 0;
        for (Indexing.Addend addend :
                Indexing.addends(address.detail(), address.operands()).drop(1)) {
            bytes += addend.scale()
                    * (addend.value() instanceof Constant.Int index ? (int) index.value() : number(addend.value()));
        }
        return bytes;
    }

    private int number(Value index) {
        return Numbers.packed((Constant) index).orElseThrow(this::refusal).intValue();
    }

    private InputException refusal() {
        return Refusals.at(
                symbols.module().source(),
                owner,
                "cannot compile " + owner + ": no relocation gives its initial value");
    }
}
