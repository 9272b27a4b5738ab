package hvx.codegen.print;

import hvx.core.ir.Global;
import hvx.core.ir.Linkage;
import hvx.core.text.IrNames;

/**
 * A section, as the directive that switches to it has it.
 *
 * @param entrySize that of the strings' characters or of the constants, if a linker may merge them; otherwise zero
 * @param group its signature and, for a comdat, that word; or empty
 * @param unique what tells it from other sections of its name, or zero
 */
record Placement(String name, String flags, String type, int entrySize, String group, int unique) {
    /** The type follows from the name, if linkers give that a meaning. */
    static Placement of(String name, String flags, boolean isZeroes) {
        String type = isZeroes || name.matches("\\.[st]?bss(\\..*)?") ? "nobits" : "progbits";
        if (name.matches("\\.(init|fini|preinit)_array(\\..*)?")) {
            type = name.split("\\.", -1)[1];
        } else if (name.startsWith(".note")) {
            type = "note";
        }
        return new Placement(name, flags + (name.matches("\\.s(data|bss)(\\..*)?") ? "s" : ""), type, 0, "", 0);
    }

    Placement withFlags(String more) {
        return new Placement(name, flags + more, type, entrySize, group, unique);
    }

    Placement merging(int size) {
        return new Placement(name, flags + "M", type, size, group, unique);
    }

    Placement numbered(int number) {
        return new Placement(name, flags, type, entrySize, group, number);
    }

    /** In the symbol's comdat, if it has one. */
    Placement inGroupOf(Global global) {
        Linkage linkage = global.linkage();
        if (linkage.comdat().isEmpty()) {
            return this;
        }
        String signature = '"' + IrNames.unescape(linkage.comdat()) + '"';
        return new Placement(
                name,
                flags + "G",
                type,
                entrySize,
                signature + (linkage.hasAny("comdat(any)") ? ",comdat" : ""),
                unique);
    }

    String directive() {
        if (name.equals(".text") && flags.equals("ax") && unique == 0) {
            return "\n\t.text\n";
        }
        return "\n\t.section \"" + name + "\",\"" + flags + "\",@" + type + (entrySize == 0 ? "" : "," + entrySize)
                + (group.isEmpty() ? "" : "," + group) + (unique == 0 ? "" : ",unique," + unique) + "\n";
    }
}
