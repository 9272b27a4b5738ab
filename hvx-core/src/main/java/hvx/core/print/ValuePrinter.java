package hvx.core.print;

import hvx.core.check.ResultTypes;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Global;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.text.FloatLiterals;
import hvx.core.text.IrNames;
import java.util.HexFormat;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.ImmutableSet;

/** Writes the operands of one function's instructions. */
final class ValuePrinter {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final StringBuilder out;
    private final LocalNames names;

    ValuePrinter(StringBuilder out, LocalNames names) {
        this.out = out;
        this.names = names;
    }

    void typed(Value value) {
        out.append(value.type()).append(' ');
        bare(value);
    }

    /** With types, and commas between. */
    void list(ListIterable<? extends Value> values) {
        for (int index = 0; index < values.size(); index++) {
            out.append(index == 0 ? "" : ", ");
            typed(values.get(index));
        }
    }

    void bare(Value value) {
        if (value instanceof Local local) {
            out.append('%').append(names.of(local));
        } else if (value instanceof Constant constant) {
            constant(constant);
        } else if (value instanceof Value.InlineAssembly assembly) {
            out.append(assembly.text());
        } else {
            metadata((Value.Metadata) value);
        }
    }

    /** Each after a blank. */
    void flags(ImmutableSet<Flag> flags) {
        if (flags.notEmpty()) {
            flags.toSortedList().forEach(flag -> out.append(' ').append(flag));
        }
    }

    /** With the comma before it. */
    void shuffleMask(Detail.Indices mask) {
        IntList lanes = mask.values();
        out.append(", <").append(lanes.size()).append(" x i32> ");
        if (lanes.allSatisfy(lane -> lane == 0)) {
            out.append("zeroinitializer");
            return;
        }
        for (int index = 0; index < lanes.size(); index++) {
            out.append(index == 0 ? "<i32 " : ", i32 ");
            out.append(lanes.get(index) < 0 ? "poison" : Integer.toString(lanes.get(index)));
        }
        out.append('>');
    }

    private void metadata(Value.Metadata metadata) {
        metadata.wrapped().forEachWithIndex((value, index) -> {
            out.append(metadata.pieces().get(index));
            boolean erased = value instanceof Instruction instruction && !instruction.isPlaced();
            typed(erased ? new Constant.Poison(value.type()) : value);
        });
        out.append(metadata.pieces().getLast());
    }

    private void constant(Constant constant) {
        if (constant instanceof Constant.Int integer) {
            out.append(
                    integer.type().bits() == 1
                            ? Boolean.toString(integer.value() != 0)
                            : Long.toString(integer.value()));
        } else if (constant instanceof Global global) {
            out.append('@').append(IrNames.spell(global.name()));
        } else if (constant instanceof Constant.WideInt wide) {
            out.append(wide.value());
        } else if (constant instanceof Constant.Floating floating) {
            out.append(FloatLiterals.spell(floating));
        } else if (constant instanceof Constant.Zero) {
            out.append(constant.type() instanceof Type.Pointer ? "null" : "zeroinitializer");
        } else if (constant instanceof Constant.Splat splat) {
            out.append("splat (");
            typed(splat.element());
            out.append(')');
        } else if (constant instanceof Constant.Aggregate aggregate) {
            aggregate(aggregate);
        } else if (constant instanceof Constant.Bytes bytes) {
            string(bytes.bytes());
        } else if (constant instanceof Constant.Expression expression) {
            expression(expression);
        } else if (constant instanceof Constant.Opaque opaque) {
            out.append(opaque.text());
        } else {
            out.append(constant instanceof Constant.Undef ? "undef" : "poison");
        }
    }

    private void aggregate(Constant.Aggregate aggregate) {
        Type body = ResultTypes.bodyOf(aggregate.type());
        if (body instanceof Type.Struct struct) {
            out.append(struct.packed() ? "<{ " : "{ ");
            list(aggregate.elements());
            out.append(struct.packed() ? " }>" : " }");
        } else {
            out.append(body instanceof Type.Vector ? '<' : '[');
            list(aggregate.elements());
            out.append(body instanceof Type.Vector ? '>' : ']');
        }
    }

    private void string(String bytes) {
        out.append("c\"");
        for (int index = 0; index < bytes.length(); index++) {
            char c = bytes.charAt(index);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                out.append('\\').append(HEX.toHexDigits((byte) c));
            } else {
                out.append(c);
            }
        }
        out.append('"');
    }

    private void expression(Constant.Expression expression) {
        out.append(expression.opcode());
        flags(expression.flags());
        if (expression.detail() instanceof Detail.Indexing indexing) {
            out.append(indexing.range().isEmpty() ? "" : " " + indexing.range());
            out.append(" (").append(indexing.source()).append(", ");
        } else {
            out.append(" (");
        }
        list(expression.operands());
        if (expression.opcode().kind() == Opcode.Kind.CAST) {
            out.append(" to ").append(expression.type());
        } else if (expression.detail() instanceof Detail.Indices mask) {
            shuffleMask(mask);
        }
        out.append(')');
    }
}
