package hvx.codegen.prepare;

import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;

/**
 * The addresses that IR spells with a keyword. A program can do nothing with a {@code blockaddress} but branch to it, so
 * it is a small number here, and the branch is a switch.
 */
public final class SpecialAddresses {
    private static final String NAME = "(?:\"([^\"]*)\"|([-\\w.$]+))";
    private static final Pattern BLOCK =
            Pattern.compile("blockaddress\\s*\\(\\s*@" + NAME + "\\s*,\\s*%" + NAME + "\\s*\\)");
    private static final Pattern SYMBOL = Pattern.compile("(?:dso_local_equivalent|no_cfi)\\s+@" + NAME);

    private SpecialAddresses() {}

    public static Optional<Constant> resolve(Constant.Opaque constant, IrModule module) {
        Matcher symbol = SYMBOL.matcher(constant.text());
        Matcher address = BLOCK.matcher(constant.text());
        if (symbol.matches()) {
            return module.global(name(symbol, 1)).map(Constant.class::cast);
        } else if (address.matches() && module.global(name(address, 1)).orElse(null) instanceof Function function) {
            return function.blocks()
                    .detectOptional(
                            block -> block.isAddressTaken() && block.name().equals(name(address, 3)))
                    .map(block -> new Constant.Expression(
                            Opcode.INTTOPTR,
                            Type.PTR,
                            Lists.immutable.of(number(block)),
                            Sets.immutable.empty(),
                            Detail.NONE));
        }
        return Optional.empty();
    }

    static Constant.Int number(Block block) {
        return Constant.i32(block.id() + 1L);
    }

    private static String name(Matcher found, int group) {
        return Objects.requireNonNullElse(found.group(group), found.group(group + 1));
    }
}
