package hvx.codegen.select;

import hvx.core.ir.Function;
import hvx.core.ir.Global;

/** Which symbols get a section each, so that a linker can drop those that nothing uses. */
public record Sections(boolean forFunctions, boolean forData) {
    public static final Sections SHARED = new Sections(false, false);

    public String nameFor(Global global, String usual) {
        boolean isSeparate = global instanceof Function ? forFunctions : forData;
        return isSeparate && global.name().matches("[\\w.$]+") ? usual + "." + global.name() : usual;
    }
}
