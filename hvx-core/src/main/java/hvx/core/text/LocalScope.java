package hvx.core.text;

import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The local names of one function while it is read. A value used before its definition gets a stand-in. */
final class LocalScope {
    private record ForwardUse(Value standIn, String name, int offset) {}

    private final IrLexer in;
    private final Function function;
    private final Map<String, Local> values = new HashMap<>();
    private final Map<String, Block> blocks = new HashMap<>();
    private final Map<String, Integer> awaitedBlocks = new LinkedHashMap<>();
    private final List<ForwardUse> forwardUses = new ArrayList<>();
    private final List<Instruction> unfinished = new ArrayList<>();
    private int forwardUsesSeen;
    private long nextNumber;

    LocalScope(IrLexer in, Function function) {
        this.in = in;
        this.function = function;
    }

    /** An empty name stands for the next number. */
    void define(Local value, String name, int offset) {
        value.setName(claim(name, offset));
        values.put(value.name(), value);
    }

    /** Appends the block of this label to the function. */
    Block defineBlock(String label, int offset) {
        String name = claim(label, offset);
        awaitedBlocks.remove(name);
        Block block = blocks.computeIfAbsent(name, absent -> new Block(function, name));
        function.append(block);
        return block;
    }

    Block readBlock() {
        int start = in.start();
        String name = in.take(IrToken.LOCAL, "a label such as %exit");
        Block block = blocks.get(name);
        if (block == null) {
            block = new Block(function, name);
            blocks.put(name, block);
            awaitedBlocks.put(name, start);
        }
        return block;
    }

    Value readValue(Type type) {
        int start = in.start();
        String name = in.take(IrToken.LOCAL, "a value");
        Local value = values.get(name);
        if (value != null) {
            return typed(value, type, start);
        }
        Value standIn = new Constant.Opaque(type, name);
        forwardUses.add(new ForwardUse(standIn, name, start));
        return standIn;
    }

    /** Notes that the values read since the last call went into this instruction. */
    void usedBy(Instruction instruction) {
        if (forwardUses.size() > forwardUsesSeen) {
            forwardUsesSeen = forwardUses.size();
            unfinished.add(instruction);
        }
    }

    /** Replaces the stand-ins, and refuses names that were never defined. */
    void close() {
        for (Map.Entry<String, Integer> awaited : awaitedBlocks.entrySet()) {
            throw in.errorAt(awaited.getValue(), function + " has no block %" + awaited.getKey());
        }
        IdentityHashMap<Value, Value> meanings = new IdentityHashMap<>();
        for (ForwardUse use : forwardUses) {
            Local value = values.get(use.name());
            if (value == null) {
                throw in.errorAt(use.offset(), "%" + use.name() + " is not a value defined in " + function);
            }
            meanings.put(use.standIn(), typed(value, use.standIn().type(), use.offset()));
        }
        for (Instruction instruction : unfinished) {
            for (int index = 0; index < instruction.operandCount(); index++) {
                Value operand = instruction.operand(index);
                if (operand instanceof Value.Metadata metadata) {
                    instruction.setOperand(index, resolve(metadata, meanings));
                } else if (operand instanceof Constant.Opaque) {
                    instruction.setOperand(index, meanings.getOrDefault(operand, operand));
                }
            }
            instruction.setDebugRecords(instruction.debugRecords().collect(record -> resolve(record, meanings)));
        }
    }

    private static Value.Metadata resolve(Value.Metadata metadata, IdentityHashMap<Value, Value> meanings) {
        return new Value.Metadata(
                metadata.pieces(), metadata.wrapped().collect(value -> meanings.getOrDefault(value, value)));
    }

    private Local typed(Local value, Type type, int offset) {
        if (!value.type().equals(type)) {
            throw in.errorAt(offset, value + " has the type " + value.type() + ", not " + type);
        }
        return value;
    }

    private String claim(String name, int offset) {
        if (name.isEmpty()) {
            return Long.toString(nextNumber++);
        } else if (values.containsKey(name) || (blocks.containsKey(name) && !awaitedBlocks.containsKey(name))) {
            throw in.errorAt(offset, "%" + name + " is defined twice");
        } else if (IrNames.isNumber(name)) {
            if (name.length() > 9 || Long.parseLong(name) < nextNumber) {
                throw in.errorAt(offset, "numbered values must rise in order; expected %" + nextNumber + " here");
            }
            nextNumber = Long.parseLong(name) + 1;
        }
        return name;
    }
}
