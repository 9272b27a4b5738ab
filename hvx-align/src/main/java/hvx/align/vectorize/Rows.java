package hvx.align.vectorize;

import static java.util.Objects.requireNonNull;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.align.nest.Reference;
import hvx.align.nest.Strides;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Linear;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.MetadataTable;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;

/** Copies a nest with each instruction once for each row, or just once if all rows would compute the same. */
final class Rows {
    private record Scope(Linear base, int row) {}

    private final Nest nest;
    private final Strides strides;
    private final int rows;
    private final Entry entry;
    private final MutableMap<Block, Builder> blocks;
    private final MutableMap<Value, ListIterable<Value>> made = Maps.mutable.empty();

    Rows(Nest nest, Strides strides, int rows, Entry entry) {
        this.nest = nest;
        this.strides = strides;
        this.rows = rows;
        this.entry = entry;
        this.blocks = nest.blocks().toMap(block -> block, entry::newBlockLike);
    }

    /**
     * Emits a loop over so many rows, and returns its header.
     *
     * @param wasTested whether only tests show that the rows are apart, which alias scopes then record
     */
    Block emit(Value total, Block exit, boolean wasTested) {
        Builder header = place(nest.header());
        boolean isOnce = total.equals(Constant.i32(rows));
        Value first = isOnce ? Constant.i32(0) : header.phi(Type.I32);
        nest.header()
                .phis()
                .each(phi ->
                        made.put(phi, Shapes.listOf(rows, row -> entry.valueIn(header.add(first, row), phi, header))));
        ListIterable<Instruction> rest = nest.instructions()
                .reject(each -> made.containsKey(each)
                        || Effect.of(each) == Effect.ANNOTATION
                        || each.equals(nest.latch().terminator()));
        rest.each(each -> made.put(each, Shapes.listOf(strides.isUniform(each) ? 1 : rows, row -> copy(each, row))));
        for (Instruction phi : rest.select(each -> each.is(Opcode.PHI))) {
            copies(phi).forEachWithIndex((copy, row) -> phi.blocks()
                    .each(from -> copy.addIncoming(
                            value(phi.incoming(from), row), place(from).block())));
        }
        Builder latch = place(nest.latch());
        if (first instanceof Instruction counter) {
            Value next = latch.add(first, rows);
            counter.addIncoming(Constant.i32(0), entry.ir().block());
            counter.addIncoming(next, latch.block());
            latch.branch(latch.compare(Comparison.NE, next, total), header.block(), exit);
        } else {
            latch.jump(exit);
        }
        if (wasTested) {
            declareApart(Builder.before(header.block().instructions().detect(each -> !each.is(Opcode.PHI))));
        }
        return header.block();
    }

    private Value copy(Instruction original, int row) {
        Builder ir = place(original.block());
        if (original.is(Opcode.PHI)) {
            return ir.phi(original.type());
        }
        Instruction copy = ir.copy(original, original.operands().collect(operand -> value(operand, row)));
        copy.setBlocks(original.blocks().collect(target -> place(target).block()));
        copy.setAttachments(original.attachments().select(each -> !Nest.isScope(each) || nest.hasLastingScopes()));
        return copy;
    }

    /** What one row stores through one base is touched by no other row, and through no other base. */
    private void declareApart(Builder ir) {
        MetadataTable metadata = nest.header().function().module().metadata();
        ListIterable<Reference> references = Reference.all(nest);
        String domain = metadata.add(self -> "distinct !{" + self + "}");
        Map<Scope, String> scopes = new LinkedHashMap<>();
        for (Linear base : references
                .select(Reference::isStore)
                .collect(each -> each.address().symbolic())
                .distinct()) {
            for (int row = 0; row < rows; row++) {
                String scope = metadata.add(self -> "distinct !{" + self + ", " + domain + "}");
                scopes.put(new Scope(base, row), scope);
                ir.call(
                        Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL,
                        Type.Special.VOID,
                        new Value.Metadata(
                                Lists.immutable.of(metadata.add(self -> "!{" + scope + "}")), Lists.immutable.empty()));
            }
        }
        Map<String, String> lists = new HashMap<>();
        UnaryOperator<String> list =
                text -> lists.computeIfAbsent(text, absent -> metadata.add(self -> "!{" + text + "}"));
        for (Reference reference : references) {
            copies(reference.access()).forEachWithIndex((copy, row) -> {
                String own = scopes.get(new Scope(reference.address().symbolic(), row));
                ImmutableList<Instruction.Attachment> attachments = copy.attachments()
                        .reject(Nest::isScope)
                        .newWith(new Instruction.Attachment(
                                "noalias",
                                list.apply(Lists.mutable
                                        .withAll(scopes.values())
                                        .without(own)
                                        .makeString(", "))));
                copy.setAttachments(
                        own == null
                                ? attachments
                                : attachments.newWith(new Instruction.Attachment("alias.scope", list.apply(own))));
            });
        }
    }

    private ListIterable<Instruction> copies(Instruction original) {
        return requireNonNull(made.get(original)).selectInstancesOf(Instruction.class);
    }

    private Value value(Value original, int row) {
        ListIterable<Value> copies = made.get(original);
        return copies == null ? original : copies.get(Math.min(row, copies.size() - 1));
    }

    private Builder place(Block original) {
        return requireNonNull(blocks.get(original));
    }
}
