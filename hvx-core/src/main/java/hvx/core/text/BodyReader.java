package hvx.core.text;

import hvx.core.check.UncheckedOperation;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Instruction.Attachment;
import hvx.core.ir.Opcode;
import hvx.core.ir.TextRange;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/** Reads the blocks of one function. */
final class BodyReader {
    private final Readers readers;
    private final IrLexer in;
    private final Function function;
    private final LocalScope scope;
    private final OperandReader operands;
    private final OperationReader operations;

    BodyReader(Readers readers, Function function, LocalScope scope) {
        this.readers = readers;
        this.in = readers.in();
        this.function = function;
        this.scope = scope;
        this.operands = new OperandReader(readers, scope);
        this.operations = new OperationReader(readers, operands);
    }

    /** Reads from after the opening brace to after the closing one. */
    void read() {
        do {
            block();
        } while (!in.at('}') && !in.at("uselistorder"));
        while (in.at("uselistorder")) {
            useListOrder();
        }
        in.expect('}');
        scope.close();
        function.markUnchanged();
    }

    private void block() {
        int start = in.start();
        Block block = scope.defineBlock(in.at(IrToken.LABEL) ? in.take(IrToken.LABEL, "a label") : "", start);
        Instruction instruction;
        do {
            if (in.at(IrToken.LABEL) || in.at('}')) {
                throw in.error("the block " + block + " must end with a terminator, such as 'br' or 'ret'");
            }
            instruction = instruction();
            block.insert(instruction, null);
        } while (instruction.opcode().kind() != Opcode.Kind.TERMINATOR);
    }

    private Instruction instruction() {
        ImmutableList<Value.Metadata> debugRecords = in.at(IrToken.HASH) ? debugRecords() : Lists.immutable.empty();
        int start = in.start();
        String name = "";
        if (in.at(IrToken.LOCAL)) {
            name = in.take(IrToken.LOCAL, "a name");
            in.expect('=');
        }
        UncheckedOperation operation = operations.read();
        Instruction instruction = new Instruction(
                function, operation.opcode(), operation.type(), operation.detail(), operation.operands());
        instruction.setBlocks(operation.blocks());
        instruction.setFlags(operation.flags());
        instruction.setDebugRecords(debugRecords);
        if (in.at(',')) {
            instruction.setAttachments(attachments());
        }
        int line = in.lines().lineOf(start);
        instruction.setPosition(line, in.lines().column(line, start));
        scope.usedBy(instruction);
        if (operation.type() != Type.Special.VOID) {
            scope.define(instruction, name, start);
        } else if (!name.isEmpty()) {
            throw in.errorAt(start, "this '" + operation.opcode() + "' gives no value, so it cannot have a name");
        }
        return instruction;
    }

    private ImmutableList<Value.Metadata> debugRecords() {
        MutableList<Value.Metadata> records = Lists.mutable.empty();
        while (in.at(IrToken.HASH)) {
            records.add(operands.debugRecord());
        }
        return records.toImmutable();
    }

    private ImmutableList<Attachment> attachments() {
        MutableList<Attachment> attachments = Lists.mutable.empty();
        while (in.accept(',')) {
            attachments.add(readers.metadata().attachment());
        }
        return attachments.toImmutable();
    }

    private void useListOrder() {
        int start = in.start();
        in.advance();
        if (in.at("label")) {
            operands.label();
        } else {
            operands.typedValue();
        }
        in.expect(',');
        Brackets.skip(in);
        readers.module().addUseListOrder(new TextRange(start, in.previousEnd()));
    }
}
