package hvx.codegen.debug;

import hvx.codegen.mir.Reg;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Where a debugger finds a value, or one register's worth of it. */
sealed interface Whereabouts {
    record InRegister(Reg reg) implements Whereabouts {}

    record InMemory(FrameAddress address) implements Whereabouts {}

    /** The value is this address. Without a base, it counts from the canonical frame address. */
    record FrameAddress(@Nullable Reg base, int offset) implements Whereabouts {}

    record SymbolAddress(String name) implements Whereabouts {}

    record Known(BigInteger bits) implements Whereabouts {}
}
