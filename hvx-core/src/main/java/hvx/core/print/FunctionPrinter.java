package hvx.core.print;

import hvx.core.ir.Argument;
import hvx.core.ir.Attributes;
import hvx.core.ir.Block;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.text.IrNames;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Writes one function from its IR, in LLVM's own layout. Its header, bar the parameters, stays as it was read. */
final class FunctionPrinter {
    private static final String CONTINUATION = "\n          ";

    private final StringBuilder out;
    private final Function function;
    private final LocalNames names;
    private final ValuePrinter values;

    FunctionPrinter(StringBuilder out, Function function) {
        this.out = out;
        this.function = function;
        this.names = new LocalNames(function);
        this.values = new ValuePrinter(out, names);
    }

    void print() {
        function.origin().ifPresentOrElse(this::headerAsRead, this::newHeader);
        if (!function.isDeclaration()) {
            out.append(" {\n");
            function.blocks().forEach(this::block);
            out.append('}');
        }
    }

    private void headerAsRead(Function.Origin origin) {
        String text = function.module().source().text();
        out.append(text, origin.header().start(), origin.parameters().start());
        parameters();
        out.append(text, origin.parameters().end(), origin.attributesEnd());
        optional(function.addedAttributes());
        out.append(text, origin.attributesEnd(), origin.header().end());
    }

    private void newHeader() {
        out.append(function.isDeclaration() ? "declare " : "define ")
                .append(function.signature().result());
        out.append(' ');
        values.bare(function);
        out.append('(');
        parameters();
        out.append(')');
        optional(function.attributes().text());
        optional(function.addedAttributes());
    }

    private void parameters() {
        for (Argument argument : function.arguments()) {
            out.append(argument.id() == 0 ? "" : ", ").append(argument.type());
            optional(argument.attributes().text());
            if (!function.isDeclaration()) {
                out.append(" %").append(names.of(argument));
            }
        }
        if (function.signature().variadic()) {
            out.append(function.arguments().isEmpty() ? "..." : ", ...");
        }
    }

    private void block(Block block) {
        boolean entry = block.equals(function.entry());
        if (!entry || !IrNames.isNumber(names.of(block))) {
            out.append(entry ? "" : "\n").append(names.of(block)).append(":\n");
        }
        for (Instruction each = block.first(); each != null; each = each.next()) {
            instruction(each);
        }
    }

    private void instruction(Instruction instruction) {
        for (Value.Metadata record : instruction.debugRecords()) {
            out.append("    ");
            values.bare(record);
            out.append('\n');
        }
        out.append("  ");
        if (instruction.type() != Type.Special.VOID) {
            out.append('%').append(names.of(instruction)).append(" = ");
        }
        if (instruction.detail() instanceof Detail.Call call && !call.tail().isEmpty()) {
            out.append(call.tail()).append(' ');
        }
        out.append(instruction.opcode());
        values.flags(instruction.flags());
        afterFlags(instruction, instruction.operands());
        for (Instruction.Attachment attachment : instruction.attachments()) {
            out.append(", !").append(attachment.kind()).append(' ').append(attachment.node());
        }
        out.append('\n');
    }

    private void afterFlags(Instruction instruction, MutableList<Value> operands) {
        switch (instruction.opcode()) {
            case CALL, INVOKE, CALLBR -> call(instruction, operands);
            case LOAD, STORE, FENCE, CMPXCHG, ATOMICRMW -> access(instruction, operands);
            case ALLOCA -> alloca(instruction, operands);
            case PHI -> phi(instruction);
            case LANDINGPAD -> landingPad(instruction);
            case SWITCH -> switchTable(instruction);
            case GETELEMENTPTR -> {
                out.append(' ')
                        .append(instruction.detail(Detail.Indexing.class).source())
                        .append(',');
                operands(operands);
            }
            case ICMP, FCMP -> {
                out.append(' ').append(instruction.detail());
                pair(operands);
            }
            default -> {
                if (instruction.opcode().kind() == Opcode.Kind.BINARY) {
                    pair(operands);
                } else {
                    operands(operands);
                    afterOperands(instruction);
                }
            }
        }
    }

    private void afterOperands(Instruction instruction) {
        switch (instruction.opcode()) {
            case SHUFFLEVECTOR -> values.shuffleMask(instruction.detail(Detail.Indices.class));
            case EXTRACTVALUE, INSERTVALUE ->
                out.append(", ")
                        .append(instruction
                                .detail(Detail.Indices.class)
                                .values()
                                .makeString(", "));
            case VA_ARG -> out.append(", ").append(instruction.type());
            case RET -> out.append(instruction.operandCount() == 0 ? " void" : "");
            case BR -> labels(instruction.operandCount() == 0 ? " " : ", ", instruction.blocks(), "");
            case INDIRECTBR -> labels(", [", instruction.blocks(), "]");
            default -> {
                if (instruction.opcode().kind() == Opcode.Kind.CAST) {
                    out.append(" to ").append(instruction.type());
                }
            }
        }
    }

    private void call(Instruction instruction, MutableList<Value> operands) {
        Detail.Call call = instruction.detail(Detail.Call.class);
        optional(call.convention());
        optional(call.result().text());
        out.append(' ')
                .append(call.signature().variadic() ? call.signature() : instruction.type())
                .append(' ');
        values.bare(operands.getLast());
        arguments(call, operands);
        optional(call.function().text());
        bundles(call, operands);
        if (!instruction.is(Opcode.CALL)) {
            boolean invoke = instruction.is(Opcode.INVOKE);
            labels(CONTINUATION + "to ", instruction.blocks().take(1), "");
            labels(invoke ? " unwind " : " [", instruction.blocks().drop(1), invoke ? "" : "]");
        }
    }

    private void arguments(Detail.Call call, MutableList<Value> operands) {
        out.append('(');
        ListIterable<Attributes> attributes = call.arguments();
        for (int index = 0; index < attributes.size(); index++) {
            out.append(index == 0 ? "" : ", ").append(operands.get(index).type());
            optional(attributes.get(index).text());
            out.append(' ');
            values.bare(operands.get(index));
        }
        if (call.tail().equals("musttail") && function.signature().variadic()) {
            out.append(attributes.isEmpty() ? "..." : ", ...");
        }
        out.append(')');
    }

    private void bundles(Detail.Call call, MutableList<Value> operands) {
        int next = call.arguments().size();
        String separator = " [ ";
        for (Detail.Bundle bundle : call.bundles()) {
            out.append(separator).append('"').append(bundle.tag()).append("\"(");
            values.list(operands.subList(next, next + bundle.operandCount()));
            out.append(')');
            next += bundle.operandCount();
            separator = ", ";
        }
        out.append(call.bundles().isEmpty() ? "" : " ]");
    }

    private void access(Instruction instruction, MutableList<Value> operands) {
        Detail.Memory memory = instruction.detail(Detail.Memory.class);
        optional(memory.update().toString());
        if (instruction.is(Opcode.LOAD)) {
            out.append(' ').append(instruction.type()).append(',');
        }
        operands(operands);
        optional(memory.ordering());
        if (!instruction.is(Opcode.FENCE)) {
            out.append(", align ").append(memory.alignment());
        }
    }

    private void alloca(Instruction instruction, MutableList<Value> count) {
        Detail.Allocation allocation = instruction.detail(Detail.Allocation.class);
        out.append(' ').append(allocation.allocated()).append(count.isEmpty() ? "" : ",");
        operands(count);
        out.append(", align ").append(allocation.alignment());
        if (instruction.type() instanceof Type.Pointer pointer && pointer.addressSpace() != 0) {
            out.append(", addrspace(").append(pointer.addressSpace()).append(')');
        }
    }

    private void phi(Instruction phi) {
        out.append(' ').append(phi.type());
        for (int index = 0; index < phi.operandCount(); index++) {
            out.append(index == 0 ? " [ " : ", [ ");
            values.bare(phi.operand(index));
            out.append(", %").append(names.of(phi.blocks().get(index))).append(" ]");
        }
    }

    private void landingPad(Instruction pad) {
        Detail.Clauses clauses = pad.detail(Detail.Clauses.class);
        out.append(' ').append(pad.type()).append(clauses.cleanup() ? CONTINUATION + "cleanup" : "");
        clauses.kinds().forEachWithIndex((kind, index) -> {
            out.append(CONTINUATION).append(kind).append(' ');
            values.typed(pad.operand(index));
        });
    }

    private void switchTable(Instruction table) {
        for (int index = 0; index < table.operandCount(); index++) {
            out.append(index == 0 ? " " : "    ");
            values.typed(table.operand(index));
            out.append(", label %").append(names.of(table.blocks().get(index))).append(index == 0 ? " [\n" : "\n");
        }
        out.append("  ]");
    }

    /** Two operands that share one type. */
    private void pair(MutableList<Value> operands) {
        out.append(' ');
        values.typed(operands.getFirst());
        out.append(", ");
        values.bare(operands.getLast());
    }

    private void operands(MutableList<Value> operands) {
        out.append(operands.isEmpty() ? "" : " ");
        values.list(operands);
    }

    private void labels(String before, ListIterable<Block> blocks, String after) {
        out.append(before);
        for (int index = 0; index < blocks.size(); index++) {
            out.append(index == 0 ? "label %" : ", label %").append(names.of(blocks.get(index)));
        }
        out.append(after);
    }

    private void optional(String text) {
        if (!text.isEmpty()) {
            out.append(' ').append(text);
        }
    }
}
