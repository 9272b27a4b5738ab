package hvx.sim.link;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.elf.DynamicTable;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Symbol;
import hvx.sim.memory.AddressSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Links objects and shared libraries in memory. A symbol that nothing defines is no error until the code reaches it. */
public final class Linker {
    private final List<ObjectFile> files = new ArrayList<>();
    private final Map<String, Integer> definitions = new HashMap<>();
    private int base = AddressSpace.IMAGE;

    /** Where the code starts. The data follows on pages of its own. */
    public Linker at(int address) {
        base = address;
        return this;
    }

    /** Gives an address to a symbol that the objects leave undefined. */
    public Linker define(String name, int address) {
        definitions.put(name, address);
        return this;
    }

    public Linker add(ObjectFile file) {
        if (file.kind() != ObjectFile.Kind.RELOCATABLE && !DynamicTable.isLibrary(file)) {
            throw new InputException(Location.of(file.name()), "a linked program cannot be linked with other files");
        }
        files.add(file);
        return this;
    }

    public Image link() {
        Set<String> undefined = new TreeSet<>();
        Set<String> defined = new HashSet<>(definitions.keySet());
        files.stream()
                .flatMap(file -> FileChoice.globalsOf(file).stream())
                .forEach(symbol -> (symbol.section() == Symbol.UNDEFINED ? undefined : defined).add(symbol.name()));
        undefined.removeAll(defined);
        List<ObjectFile> all = new ArrayList<>(files);
        undefined.forEach(name -> CallbackRoutines.defining(name).ifPresent(all::add));
        return new Link(all, definitions, base).image();
    }
}
