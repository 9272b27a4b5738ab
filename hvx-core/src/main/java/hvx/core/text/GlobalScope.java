package hvx.core.text;

import hvx.core.api.InputException;
import hvx.core.ir.Attributes;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IrModule;
import hvx.core.ir.TextRange;
import hvx.core.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The module's global names while it is read. */
final class GlobalScope {
    private static final TextRange NOWHERE = new TextRange(0, 0);

    private record BlockAddress(Global function, String label, int offset) {}

    private final IrLexer in;
    private final IrModule module;
    private final List<BlockAddress> blockAddresses = new ArrayList<>();

    GlobalScope(IrLexer in, IrModule module) {
        this.in = in;
        this.module = module;
    }

    void define(Global global, int offset) {
        if (module.global(global.name()).isPresent()) {
            throw in.errorAt(offset, global + " is defined twice");
        }
        module.add(global);
    }

    Global readReference() {
        int start = in.start();
        String name = in.take(IrToken.GLOBAL, "a global name");
        Optional<Global> global = module.global(name);
        if (global.isEmpty()) {
            throw undefined(name, start);
        }
        return global.get();
    }

    /** What a call names. As in LLVM, an intrinsic needs no declaration: the call gives its signature. */
    Global callee(String name, Type.Signature signature, int offset) {
        Optional<Global> known = module.global(name);
        if (known.isPresent()) {
            return known.get();
        } else if (!IntrinsicTable.isReserved(name)) {
            throw undefined(name, offset);
        }
        Function intrinsic = new Function(
                module, name, signature, signature.parameters().collect(type -> Attributes.NONE), Attributes.NONE);
        intrinsic.setOrigin(new Function.Origin(NOWHERE, NOWHERE, 0, 0));
        module.add(intrinsic);
        return intrinsic;
    }

    /** Reads {@code blockaddress(@f, %label)}, or a keyword such as {@code no_cfi} and a name. */
    Constant readSpecialAddress() {
        int start = in.start();
        if (in.accept("blockaddress")) {
            in.expect('(');
            Global function = readReference();
            in.expect(',');
            blockAddresses.add(new BlockAddress(function, in.take(IrToken.LOCAL, "a label"), start));
            in.expect(')');
        } else {
            in.advance();
            readReference();
        }
        return new Constant.Opaque(Type.PTR, in.textSince(start));
    }

    /** To be called once every body is read. */
    void markTakenAddresses() {
        Map<Global, Map<String, Block>> labels = new HashMap<>();
        for (BlockAddress address : blockAddresses) {
            Block block = labels.computeIfAbsent(address.function(), GlobalScope::blocksByLabel)
                    .get(address.label());
            if (block == null) {
                throw in.errorAt(address.offset(), address.function() + " has no block %" + address.label());
            }
            block.markAddressTaken();
        }
    }

    private static Map<String, Block> blocksByLabel(Global global) {
        return global instanceof Function function ? function.blocks().toMap(Block::name, block -> block) : Map.of();
    }

    private InputException undefined(String name, int offset) {
        return in.errorAt(offset, "@" + name + " is neither defined nor declared; is the file truncated?");
    }
}
