package hvx.codegen.debug;

import hvx.core.ir.DebugNode;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Local;
import hvx.core.ir.MetadataTable;
import hvx.core.ir.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Reads the {@code #dbg_} records before an instruction, and the calls that stood for them until LLVM 19. */
final class DebugRecords {
    /** @param holdsThroughout whether it declares the variable's home for all its life */
    record Statement(
            SourceScope scope,
            DebugNode variable,
            Binding.Fragment fragment,
            Binding binding,
            boolean holdsThroughout) {}

    private static final Map<Intrinsic, String> CALLS = Map.of(
            Intrinsic.DBG_VALUE,
            "dbg_value",
            Intrinsic.DBG_DECLARE,
            "dbg_declare",
            Intrinsic.DBG_ASSIGN,
            "dbg_assign",
            Intrinsic.DBG_LABEL,
            "dbg_label");

    /** Stands in a record's text for a value that it wraps. */
    private static final String VALUE = "%";

    private DebugRecords() {}

    static boolean isRecord(Instruction instruction) {
        return CALLS.containsKey(instruction.intrinsic());
    }

    static MutableList<Statement> at(Instruction instruction, MetadataTable metadata) {
        MutableList<Statement> statements = Lists.mutable.empty();
        for (Value.Metadata record : instruction.debugRecords()) {
            read("!" + record.pieces().makeString(VALUE).substring(1), record.wrapped(), metadata)
                    .ifPresent(statements::add);
        }
        if (isRecord(instruction)) {
            MutableList<Value.Metadata> arguments = instruction.arguments().selectInstancesOf(Value.Metadata.class);
            String text = arguments
                    .collect(argument -> argument.pieces().makeString(VALUE))
                    .with(instruction.attachment("dbg").orElse("null"))
                    .makeString("!" + CALLS.get(instruction.intrinsic()) + "(", ", ", ")");
            read(text, arguments.flatCollect(Value.Metadata::wrapped), metadata).ifPresent(statements::add);
        }
        return statements;
    }

    /** The items are the value, the variable and the expression; for an assignment also its number, the address and an expression for that; and the location. */
    private static Optional<Statement> read(String text, ListIterable<Value> wrapped, MetadataTable metadata) {
        DebugNode record = metadata.node(text);
        ListIterable<DebugNode> items = record.elements();
        if (items.size() < 4 || !items.get(1).is("DILocalVariable")) {
            return Optional.empty();
        }
        DebugNode expression = items.get(2);
        boolean hasHome = record.is("dbg_assign") && items.size() == 7 && wrapped.getLast() instanceof Local;
        List<Value> operands = wrapped.take(record.items().getFirst().split(VALUE, -1).length - 1)
                .toList();
        Binding binding = hasHome
                ? Binding.ofAddress(List.of(wrapped.getLast()), items.get(5))
                : record.is("dbg_declare")
                        ? Binding.ofAddress(operands, expression)
                        : Binding.ofValue(operands, expression);

        boolean declares = record.is("dbg_declare") || hasHome;
        SourceScope scope = SourceScope.of(items.get(1), items.getLast().node("inlinedAt"));
        return Optional.of(new Statement(scope, items.get(1), Binding.Fragment.of(expression), binding, declares));
    }
}
