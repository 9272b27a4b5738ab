package hvx.core.rules;

import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.isa.HexagonOp;
import org.eclipse.collections.api.list.ImmutableList;

/**
 * Where the pattern matches and every guard holds, the replacement computes the same, or gives a value for poison.
 *
 * @param text the left side once its {@code for} names are filled in, which tells apart the rules of one line
 * @param instructions those of Hexagon in the replacement
 * @param constants those that the replacement computes
 */
public record Rule(
        Location place,
        String text,
        Kind kind,
        Term.Apply pattern,
        ImmutableList<Term> guards,
        Term replacement,
        ImmutableList<Term.Apply> instructions,
        ImmutableList<Term> constants) {
    /** What a file's replacements are made of. */
    public enum Kind {
        /** IR, on scalars and on vectors of any length alike. */
        GENERIC,
        /** HVX intrinsics, for each register of generic vectors. */
        VECTOR,
        /** Machine instructions. */
        SCALAR
    }

    public boolean existsOn(Target target) {
        return instructions.allSatisfy(each -> ((HexagonOp) each.mnemonic().variant()).existsOn(target));
    }

    @Override
    public String toString() {
        return place.file() + ":" + place.line() + ": " + text;
    }
}
