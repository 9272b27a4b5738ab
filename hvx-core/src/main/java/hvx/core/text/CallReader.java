package hvx.core.text;

import hvx.core.check.UncheckedOperation;
import hvx.core.ir.Attributes;
import hvx.core.ir.Block;
import hvx.core.ir.Detail;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/** Reads what follows the opcode and flags of a {@code call}, {@code invoke} or {@code callbr}. */
final class CallReader {
    private static final Set<String> ASSEMBLY_OPTIONS = Keywords.words("sideeffect alignstack inteldialect unwind");

    /** A callee stands before the arguments, which give the signature of an intrinsic that has no declaration. */
    private interface Callee {
        Value calledAs(Type.Signature signature);
    }

    private final Readers readers;
    private final IrLexer in;
    private final OperandReader operands;

    CallReader(Readers readers, OperandReader operands) {
        this.readers = readers;
        this.in = readers.in();
        this.operands = operands;
    }

    UncheckedOperation read(Opcode opcode, String tail) {
        String convention = readers.attributes().callingConvention();
        Attributes result = readers.attributes().attributes();
        Type stated = readers.types().type();
        Callee callee = callee();
        MutableList<Value> values = Lists.mutable.empty();
        ImmutableList<Attributes> arguments = arguments(values);
        Type.Signature signature = stated instanceof Type.Signature full
                ? full
                : new Type.Signature(stated, values.collect(Value::type).toImmutable(), false);
        Attributes function = readers.attributes().attributes();
        Detail detail = new Detail.Call(signature, tail, convention, result, arguments, function, bundles(values));
        UncheckedOperation call =
                UncheckedOperation.of(opcode, signature.result(), detail, values.with(callee.calledAs(signature)));
        return opcode == Opcode.CALL ? call : call.withBlocks(destinations(opcode));
    }

    private Callee callee() {
        int start = in.start();
        if (in.at(IrToken.GLOBAL)) {
            String name = in.take(IrToken.GLOBAL, "a function");
            return signature -> readers.symbols().callee(name, signature, start);
        }
        Value callee = in.at("asm") ? inlineAssembly() : operands.value(Type.PTR);
        return signature -> callee;
    }

    private Value inlineAssembly() {
        int start = in.start();
        do {
            in.advance();
        } while (ASSEMBLY_OPTIONS.contains(in.text()));
        in.takeString();
        in.expect(',');
        in.takeString();
        return new Value.InlineAssembly(in.textSince(start));
    }

    private ImmutableList<Attributes> arguments(MutableList<Value> values) {
        in.expect('(');
        MutableList<Attributes> attributes = Lists.mutable.empty();
        while (in.hasElement(')', attributes.isEmpty())) {
            // A musttail call passes its own variable arguments on.
            if (in.accept("...")) {
                in.expect(')');
                break;
            }
            Type type = readers.types().valueType();
            attributes.add(readers.attributes().attributes());
            values.add(operands.argument(type));
        }
        return attributes.toImmutable();
    }

    private ImmutableList<Detail.Bundle> bundles(MutableList<Value> values) {
        if (!in.accept('[')) {
            return Lists.immutable.empty();
        }
        MutableList<Detail.Bundle> bundles = Lists.mutable.empty();
        while (in.hasElement(']', bundles.isEmpty())) {
            String tag = in.takeString();
            int before = values.size();
            in.expect('(');
            while (in.hasElement(')', values.size() == before)) {
                values.add(operands.argument(readers.types().valueType()));
            }
            bundles.add(new Detail.Bundle(tag, values.size() - before));
        }
        return bundles.toImmutable();
    }

    private MutableList<Block> destinations(Opcode opcode) {
        in.expect("to");
        MutableList<Block> blocks = Lists.mutable.of(operands.label());
        if (opcode == Opcode.CALLBR) {
            return blocks.withAll(operands.labels());
        }
        in.expect("unwind");
        return blocks.with(operands.label());
    }
}
