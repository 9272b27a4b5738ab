package hvx.core.text;

import hvx.core.check.ResultTypes;
import hvx.core.check.TypeRules;
import hvx.core.check.UncheckedOperation;
import hvx.core.ir.Block;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.List;
import java.util.Locale;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Reads an instruction from its opcode up to its attachments. Whether the types fit is for {@link TypeRules}. */
final class OperationReader {
    private static final Type VOID = Type.Special.VOID;

    private final Readers readers;
    private final IrLexer in;
    private final TypeReader types;
    private final OperandReader operands;
    private final CallReader calls;

    OperationReader(Readers readers, OperandReader operands) {
        this.readers = readers;
        this.in = readers.in();
        this.types = readers.types();
        this.operands = operands;
        this.calls = new CallReader(readers, operands);
    }

    UncheckedOperation read() {
        String tail =
                in.accept("tail") ? "tail" : in.accept("musttail") ? "musttail" : in.accept("notail") ? "notail" : "";
        Opcode opcode = Keywords.OPCODES.get(in.text());
        if (opcode == null || (!tail.isEmpty() && opcode != Opcode.CALL)) {
            throw in.expected(tail.isEmpty() ? "an instruction" : "'call'");
        }
        in.advance();
        ImmutableSet<Flag> flags = Keywords.readFlags(in);
        return afterFlags(opcode, tail).withFlags(flags);
    }

    private UncheckedOperation afterFlags(Opcode opcode, String tail) {
        return switch (opcode) {
            case CALL, INVOKE, CALLBR -> calls.read(opcode, tail);
            case LOAD -> load();
            case STORE, CMPXCHG, ATOMICRMW -> write(opcode);
            case FENCE ->
                UncheckedOperation.of(opcode, VOID, new Detail.Memory(1, Detail.Update.NONE, ordering()), List.of());
            case ALLOCA -> alloca();
            case GETELEMENTPTR -> address();
            case ICMP, FCMP -> comparison(opcode);
            case PHI -> phi();
            case LANDINGPAD -> landingPad();
            case BR -> branch();
            case SWITCH -> switchTable();
            case RET -> plain(opcode, VOID, in.accept("void") ? new Value[0] : new Value[] {operands.typedValue()});
            case UNREACHABLE -> plain(opcode, VOID);
            default -> afterFirstOperand(opcode, operands.typedValue());
        };
    }

    private UncheckedOperation afterFirstOperand(Opcode opcode, Value first) {
        if (opcode.kind() == Opcode.Kind.CAST) {
            in.expect("to");
            return plain(opcode, types.valueType(), first);
        } else if (opcode == Opcode.FNEG || opcode == Opcode.FREEZE || opcode == Opcode.RESUME) {
            return plain(opcode, opcode == Opcode.RESUME ? VOID : first.type(), first);
        }
        in.expect(',');
        return switch (opcode) {
            case SELECT -> {
                Value chosen = operands.typedValue();
                yield plain(opcode, chosen.type(), first, chosen, operands.nextTypedValue());
            }
            case EXTRACTELEMENT -> plain(opcode, Type.scalarOf(first.type()), first, operands.typedValue());
            case INSERTELEMENT -> plain(opcode, first.type(), first, operands.typedValue(), operands.nextTypedValue());
            case SHUFFLEVECTOR -> shuffle(first);
            case EXTRACTVALUE -> {
                Detail.Indices path = path(first.type());
                yield UncheckedOperation.of(opcode, ResultTypes.member(first.type(), path), path, List.of(first));
            }
            case INSERTVALUE -> {
                Value member = operands.typedValue();
                in.expect(',');
                yield UncheckedOperation.of(opcode, first.type(), path(first.type()), List.of(first, member));
            }
            case VA_ARG -> plain(opcode, types.valueType(), first);
            case INDIRECTBR -> plain(opcode, VOID, first).withBlocks(operands.labels());
            default -> plain(opcode, first.type(), first, operands.value(first.type()));
        };
    }

    private static UncheckedOperation plain(Opcode opcode, Type type, Value... values) {
        return UncheckedOperation.of(opcode, type, Detail.NONE, List.of(values));
    }

    /** Takes a comma, unless it is the one before an attachment. */
    private boolean continues() {
        return in.at(',') && in.peek() != '!' && in.accept(',');
    }

    private UncheckedOperation load() {
        Type type = types.sizedType();
        Value address = operands.nextTypedValue();
        return UncheckedOperation.of(Opcode.LOAD, type, memory(type, ""), List.of(address));
    }

    private UncheckedOperation write(Opcode opcode) {
        String operation = "";
        if (opcode == Opcode.ATOMICRMW) {
            if (!Keywords.ATOMIC_OPERATIONS.contains(in.text())) {
                throw in.expected("an atomic operation such as 'add'");
            }
            operation = in.take(IrToken.WORD, "an operation");
        }
        MutableList<Value> values = Lists.mutable.of(operands.typedValue(), operands.nextTypedValue());
        if (opcode == Opcode.CMPXCHG) {
            values.add(operands.nextTypedValue());
        }
        Type written = values.get(opcode == Opcode.STORE ? 0 : 1).type();
        Type result =
                opcode == Opcode.STORE ? VOID : opcode == Opcode.CMPXCHG ? ResultTypes.exchanged(written) : written;
        return UncheckedOperation.of(opcode, result, memory(written, operation), values);
    }

    private Detail.Memory memory(Type accessed, String operation) {
        Detail.Update update =
                operation.isEmpty() ? Detail.Update.NONE : Detail.Update.valueOf(operation.toUpperCase(Locale.ROOT));
        String ordering = ordering();
        if (!continues()) {
            return new Detail.Memory(Layout.isSized(accessed) ? Layout.alignment(accessed) : 1, update, ordering);
        }
        in.expect("align");
        return new Detail.Memory(readers.attributes().alignment(), update, ordering);
    }

    private String ordering() {
        int start = in.start();
        if (in.accept("syncscope")) {
            in.expect('(');
            in.takeString();
            in.expect(')');
        }
        while (in.at(IrToken.WORD) && Keywords.ORDERINGS.contains(in.text())) {
            in.advance();
        }
        return in.textSince(start);
    }

    private UncheckedOperation alloca() {
        Type allocated = types.sizedType();
        int alignment = Layout.alignment(allocated);
        Type pointer = Type.PTR;
        MutableList<Value> count = Lists.mutable.empty();
        while (continues()) {
            if (in.accept("align")) {
                alignment = readers.attributes().alignment();
            } else if (in.at("addrspace")) {
                pointer = types.pointer();
            } else {
                count.add(operands.typedValue());
            }
        }
        return UncheckedOperation.of(Opcode.ALLOCA, pointer, new Detail.Allocation(allocated, alignment), count);
    }

    private UncheckedOperation address() {
        Detail indexing = new Detail.Indexing(types.sizedType(), "");
        MutableList<Value> values = Lists.mutable.of(operands.nextTypedValue());
        while (continues()) {
            values.add(operands.typedValue());
        }
        return UncheckedOperation.of(Opcode.GETELEMENTPTR, ResultTypes.address(values), indexing, values);
    }

    private UncheckedOperation comparison(Opcode opcode) {
        Detail.Comparison comparison = Keywords.COMPARISONS.get(in.text());
        if (comparison == null) {
            throw in.expected("a comparison such as 'ult'");
        }
        in.advance();
        Value left = operands.typedValue();
        in.expect(',');
        List<Value> values = List.of(left, operands.value(left.type()));
        return UncheckedOperation.of(opcode, ResultTypes.shapedLike(left.type(), Type.I1), comparison, values);
    }

    private UncheckedOperation shuffle(Value first) {
        List<Value> sources = List.of(first, operands.typedValue());
        in.expect(',');
        Detail.Indices mask = readers.constants().shuffleMask();
        return UncheckedOperation.of(Opcode.SHUFFLEVECTOR, ResultTypes.shuffled(first.type(), mask), mask, sources);
    }

    private Detail.Indices path(Type aggregate) {
        int start = in.start();
        IntArrayList steps = new IntArrayList();
        do {
            steps.add((int) in.takeCount("an index", 0, Integer.MAX_VALUE));
        } while (continues());
        Detail.Indices path = new Detail.Indices(steps.toImmutable());
        if (ResultTypes.member(aggregate, path) == VOID) {
            throw in.errorAt(start, aggregate + " has no such member");
        }
        return path;
    }

    private UncheckedOperation phi() {
        Type type = types.valueType();
        MutableList<Value> values = Lists.mutable.empty();
        MutableList<Block> blocks = Lists.mutable.empty();
        while (values.isEmpty() ? in.at('[') : continues()) {
            in.expect('[');
            values.add(operands.value(type));
            in.expect(',');
            blocks.add(operands.block());
            in.expect(']');
        }
        return UncheckedOperation.of(Opcode.PHI, type, Detail.NONE, values).withBlocks(blocks);
    }

    private UncheckedOperation landingPad() {
        Type type = types.valueType();
        boolean cleanup = in.accept("cleanup");
        MutableList<String> kinds = Lists.mutable.empty();
        MutableList<Value> values = Lists.mutable.empty();
        while (in.at("catch") || in.at("filter")) {
            kinds.add(in.take(IrToken.WORD, "a clause"));
            values.add(readers.constants().typedConstant());
        }
        return UncheckedOperation.of(Opcode.LANDINGPAD, type, new Detail.Clauses(cleanup, kinds.toImmutable()), values);
    }

    private UncheckedOperation branch() {
        if (in.at("label")) {
            return plain(Opcode.BR, VOID).withBlocks(List.of(operands.label()));
        }
        Value condition = operands.typedValue();
        in.expect(',');
        Block taken = operands.label();
        in.expect(',');
        return plain(Opcode.BR, VOID, condition).withBlocks(List.of(taken, operands.label()));
    }

    private UncheckedOperation switchTable() {
        MutableList<Value> values = Lists.mutable.of(operands.typedValue());
        in.expect(',');
        MutableList<Block> blocks = Lists.mutable.of(operands.label());
        in.expect('[');
        while (!in.accept(']')) {
            values.add(readers.constants().typedConstant());
            in.expect(',');
            blocks.add(operands.label());
        }
        return UncheckedOperation.of(Opcode.SWITCH, VOID, Detail.NONE, values).withBlocks(blocks);
    }
}
