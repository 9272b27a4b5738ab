package hvx.sim.link;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.elf.Archive;
import hvx.core.elf.DynamicTable;
import hvx.core.elf.ElfReader;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Symbol;
import hvx.core.source.InputBytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Chooses the files of a link: those given, the libraries that they need, and each archive member that defines a name
 * which is still undefined. As with lld, an archive serves the files after it too.
 */
public final class FileChoice {
    /** The simulator supplies their routines, and could not run their start-up code. */
    private static final Pattern SYSTEM_LIBRARY = Pattern.compile("(lib(c|m|dl|rt|pthread|gcc(_s)?)|ld-.*)\\.so.*");

    private static final String ORIGIN = "\\$(ORIGIN|\\{ORIGIN})";

    private final List<ObjectFile> chosen = new ArrayList<>();
    private final List<ObjectFile> members = new ArrayList<>();
    /** For each name, the first member or library that defines it. */
    private final Map<String, ObjectFile> offers = new HashMap<>();

    private final Set<String> defined = new HashSet<>();
    private final Deque<String> wanted = new ArrayDeque<>();
    private final List<String> roots = new ArrayList<>();
    private Optional<String> firstArchive = Optional.empty();

    public void add(ObjectFile file) {
        chosen.add(file);
        for (Symbol symbol : globalsOf(file)) {
            if (symbol.section() == Symbol.UNDEFINED) {
                if (symbol.binding() == Symbol.Binding.GLOBAL) {
                    wanted.add(symbol.name());
                }
            } else if (file.kind() == ObjectFile.Kind.RELOCATABLE) {
                defined.add(symbol.name());
            } else {
                offers.putIfAbsent(symbol.name(), file);
            }
        }
    }

    public void add(Archive archive) {
        if (chosen.isEmpty() && firstArchive.isEmpty()) {
            firstArchive = Optional.of(archive.path());
        }
        for (ObjectFile member : archive.objects()) {
            members.add(member);
            definitionsOf(member).forEach(symbol -> offers.putIfAbsent(symbol.name(), member));
        }
    }

    /** Counts a name as undefined from the start, as the linker's {@code -u} does. */
    public void require(String name) {
        roots.add(name);
    }

    /** If the first file is an archive, and has nothing that is required, all members come that do not clash. */
    public List<ObjectFile> files() {
        List<ObjectFile> given = List.copyOf(chosen);
        roots.forEach(this::pull);
        if (firstArchive.isPresent() && chosen.size() == given.size()) {
            for (ObjectFile member : members) {
                if (member.name().startsWith(firstArchive.get() + "(") && !clashes(member)) {
                    add(member);
                }
            }
        }
        if (firstArchive.isPresent()) {
            Collections.rotate(chosen, -given.size());
        }
        for (int index = 0; index < chosen.size(); index++) {
            addNeededBy(chosen.get(index));
        }
        while (!wanted.isEmpty()) {
            pull(wanted.remove());
        }
        if (chosen.isEmpty()) {
            throw new InputException(Location.of(firstArchive.orElseThrow()), "the archive is empty");
        }
        return List.copyOf(chosen);
    }

    private void pull(String name) {
        ObjectFile offer = offers.get(name);
        if (offer != null && offer.kind() == ObjectFile.Kind.RELOCATABLE && !defined.contains(name)) {
            add(offer);
        }
    }

    private boolean clashes(ObjectFile member) {
        return definitionsOf(member)
                .anyMatch(symbol -> symbol.binding() == Symbol.Binding.GLOBAL
                        && symbol.section() != Symbol.COMMON
                        && defined.contains(symbol.name()));
    }

    /** One that is not found is no error: its routines count as missing. */
    private void addNeededBy(ObjectFile library) {
        if (!DynamicTable.isLibrary(library)) {
            return;
        }
        DynamicTable table = new DynamicTable(library);
        for (String name : table.needed()) {
            if (!SYSTEM_LIBRARY.matcher(name).matches()
                    && chosen.stream().noneMatch(file -> new DynamicTable(file).answersTo(name))) {
                find(name, library, table).map(FileChoice::read).ifPresent(this::add);
            }
        }
    }

    private static Optional<Path> find(String name, ObjectFile library, DynamicTable table) {
        Path own = Path.of(library.name());
        String origin = Matcher.quoteReplacement(own.resolveSibling(".").toString());
        Stream<Path> asked =
                table.searchPath().stream().map(folder -> Path.of(folder.replaceAll(ORIGIN, origin), name));
        return Stream.concat(
                        asked, Stream.of(own.resolveSibling(name), own.resolveSibling(name.replaceFirst(".*/", ""))))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private static ObjectFile read(Path file) {
        try {
            return ElfReader.read(file.toString(), InputBytes.of(file));
        } catch (IOException failure) {
            throw new InputException(Location.of(file.toString()), "cannot read: not a readable file");
        }
    }

    static List<Symbol> globalsOf(ObjectFile file) {
        List<Symbol> all = DynamicTable.isLibrary(file) ? new DynamicTable(file).symbols() : file.symbols();
        return all.stream()
                .filter(symbol -> symbol.binding() != Symbol.Binding.LOCAL)
                .toList();
    }

    static Stream<Symbol> definitionsOf(ObjectFile file) {
        return globalsOf(file).stream().filter(symbol -> symbol.section() != Symbol.UNDEFINED);
    }
}
