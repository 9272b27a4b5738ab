package hvx.codegen.types;

import hvx.codegen.legal.LegalForm;
import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.PartialAccess;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Leaf;
import hvx.core.ir.Local;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/** Replaces structs and arrays by their leaves. Calls and returns keep them, and are handed or give up each leaf. */
public final class Aggregates extends Splitter {
    public Aggregates(Legalization job) {
        super(job);
    }

    @Override
    boolean covers(Type type) {
        return Type.isAggregate(type);
    }

    @Override
    boolean keeps(Instruction instruction) {
        return LegalForm.isBoundary(instruction);
    }

    @Override
    ListIterable<Type> partTypes(Type type) {
        return Leaf.of(type).collect(Leaf::type);
    }

    @Override
    ListIterable<Value> takeApart(Value value, Builder ir) {
        if (!covers(value.type())) {
            return Lists.fixedSize.of(value);
        } else if (value instanceof Local entering) {
            Builder after = job.after(entering);
            ListIterable<Value> parts = Leaf.of(value.type())
                    .collect(leaf ->
                            after.emit(Opcode.EXTRACTVALUE, leaf.type(), new Detail.Indices(leaf.path()), value));
            define(value, parts);
            return parts;
        }
        return Leaf.of(value.type()).collect(leaf -> constantAt(value, leaf.path()));
    }

    @Override
    ListIterable<Value> rewrite(Instruction instruction, Builder ir) {
        return switch (instruction.opcode()) {
            case LOAD ->
                Leaf.of(instruction.type())
                        .collect(leaf -> PartialAccess.of(instruction, job).load(leaf.type(), leaf.offset()));
            case STORE -> {
                ListIterable<Leaf> leaves = Leaf.of(instruction.operand(0).type());
                parts(instruction.operand(0), ir).forEachWithIndex((part, index) -> PartialAccess.of(instruction, job)
                        .store(part, leaves.get(index).offset()));
                yield Lists.fixedSize.empty();
            }
            case EXTRACTVALUE -> {
                int first = firstLeaf(instruction);
                yield parts(instruction.operand(0), ir).subList(first, first + leafCount(instruction.type()));
            }
            case INSERTVALUE -> {
                MutableList<Value> parts = parts(instruction.operand(0), ir).toList();
                int first = firstLeaf(instruction);
                parts(instruction.operand(1), ir).forEachWithIndex((part, index) -> parts.set(first + index, part));
                yield parts;
            }
            default -> atBoundary(instruction, ir);
        };
    }

    private ListIterable<Value> atBoundary(Instruction instruction, Builder ir) {
        for (int index = 0; index < instruction.operandCount(); index++) {
            Value operand = instruction.operand(index);
            if (covers(operand.type())) {
                ListIterable<Value> parts = parts(operand, ir);
                ListIterable<Leaf> leaves = Leaf.of(operand.type());
                Value built = new Constant.Poison(operand.type());
                for (int leaf = 0; leaf < leaves.size(); leaf++) {
                    Detail path = new Detail.Indices(leaves.get(leaf).path());
                    built = ir.emit(Opcode.INSERTVALUE, built.type(), path, built, parts.get(leaf));
                }
                instruction.setOperand(index, built);
            }
        }
        return covers(instruction.type()) ? takeApart(instruction, ir) : Lists.fixedSize.empty();
    }

    private static Value constantAt(Value constant, ImmutableIntList path) {
        return path.injectInto(
                constant, (outer, index) -> Numbers.element(outer, index, Leaf.field(outer.type(), index)));
    }

    private static int firstLeaf(Instruction access) {
        Type type = access.operand(0).type();
        int first = 0;
        for (int index : access.detail(Detail.Indices.class).values().toArray()) {
            for (int earlier = 0; earlier < index; earlier++) {
                first += leafCount(Leaf.field(type, earlier));
            }
            type = Leaf.field(type, index);
        }
        return first;
    }

    private static int leafCount(Type type) {
        return Leaf.of(type).size();
    }
}
