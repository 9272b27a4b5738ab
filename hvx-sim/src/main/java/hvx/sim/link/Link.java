package hvx.sim.link;

import static hvx.core.elf.Symbol.ABSOLUTE;
import static hvx.core.elf.Symbol.COMMON;
import static hvx.core.elf.Symbol.UNDEFINED;
import static java.util.Objects.requireNonNull;

import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.elf.DynamicTable;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Relocation;
import hvx.core.elf.Section;
import hvx.core.elf.Symbol;
import hvx.core.elf.Symbol.Binding;
import hvx.sim.dwarf.DebugModule;
import hvx.sim.link.GlobalSymbols.Definition;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Region;
import hvx.sim.runtime.Library;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One run of the linker. The order in memory is: code; a page for each undefined symbol, within reach of a call;
 * shared libraries; read-only data; then, from GP on, a page for each undefined small variable, small data, other data, and last the global offset table.
 */
final class Link implements LinkedFile.Addresses {
    private static final List<String> SMALL_DATA = List.of(".sdata", ".sbss", ".scommon", ".lit", ".gnu.linkonce.l");
    private static final String GOT = "_GLOBAL_OFFSET_TABLE_";
    private static final String SMALL_DATA_BASE = "_SDA_BASE_";
    private static final int WORD = Integer.BYTES;

    /** A section of a file, by their positions. */
    private record Place(int file, int section) {}

    private record Placed(Area area, int address) {}

    /** The libraries too. */
    private final List<ObjectFile> allFiles;

    private final List<ObjectFile> files;
    private final SharedLibraries libraries;
    private final Set<String> exported;
    private final Map<String, Integer> definitions;
    private final GlobalSymbols globals;
    /** The addresses of the global names that lie in no section. */
    private final Map<String, Integer> fixed;

    private final Map<Place, Placed> placed = new LinkedHashMap<>();
    private final Map<Integer, Integer> gotSlots = new HashMap<>();
    private final Map<Integer, Integer> threadSlots = new HashMap<>();
    private final List<ImageSymbol> imports = new ArrayList<>();
    private final Area code;
    private final Area constants;
    private final Area data;
    private final int globalPointer;
    private final int threadBlock;
    private final int threadPointer;
    private final int got;

    Link(List<ObjectFile> allFiles, Map<String, Integer> definitions, int base) {
        this.allFiles = allFiles;
        this.files =
                allFiles.stream().filter(file -> !DynamicTable.isLibrary(file)).toList();
        this.definitions = definitions;
        List<ObjectFile> shared =
                allFiles.stream().filter(DynamicTable::isLibrary).toList();
        this.exported = SharedLibraries.namesDefinedIn(shared);
        this.fixed = new HashMap<>(definitions);
        this.globals = new GlobalSymbols(files);
        code = new Area(base, Permissions.READ_EXECUTE);
        place(code, Section::isExecutable);
        Area undefined = code.next(Permissions.NONE);
        Set<String> small = files.stream()
                .flatMap(file -> file.namesReachedFromGp().stream())
                .collect(Collectors.toSet());
        placeImports(undefined, name -> !small.contains(name));
        Area mapped = undefined.next(Permissions.NONE);
        libraries = new SharedLibraries(shared, mapped);
        constants = (shared.isEmpty() ? undefined : mapped).next(Permissions.READ);
        place(constants, section -> !section.isWritable() && !section.isThreadLocal() && !isSmall(section));
        Area undefinedSmall = constants.next(Permissions.NONE);
        placeImports(undefinedSmall, small::contains);
        data = (undefinedSmall.end() == undefinedSmall.start() ? constants : undefinedSmall)
                .next(Permissions.READ_WRITE);
        globalPointer = undefinedSmall.start();
        place(data, Link::isSmall);
        globals.commons().forEach(this::placeCommon);
        place(data, section -> !section.isThreadLocal());
        threadBlock = data.end();
        place(data, Section::isThreadLocal);
        libraries.all.forEach(library -> library.placeThreadBlock(data));
        libraries.exports().forEach(fixed::putIfAbsent);
        threadPointer = data.end();
        got = data.reserve(0, WORD, name());
        fixed.put(GOT, got);
        fixed.put(SMALL_DATA_BASE, globalPointer);
    }

    Image image() {
        Map<Integer, Location> lines = new HashMap<>();
        List<Region> constructors = new ArrayList<>();
        placed.forEach((place, at) -> {
            Section section = section(place);
            at.area().write(at.address(), relocated(place, at.address()));
            if (!CallbackRoutines.includes(files.get(place.file()))) {
                section.lines().forEach(line -> lines.put(at.address() + line.offset(), line.location()));
            }
            if (Constructors.areIn(section)) {
                constructors.add(new Region(section.name(), at.address(), section.size()));
            }
        });
        libraries.all.forEach(library -> library.relocate(this::addressForLibrary, threadPointer, data));
        List<Integer> slots = libraries.constructors(this::slotHolding);
        slots.addAll(Constructors.slots(constructors));
        if (Integer.toUnsignedLong(data.end() - code.start()) > Area.LIMIT_BYTES) {
            throw Area.tooLarge(name());
        }

        Stream<Area> areas = Stream.of(code, constants, data).filter(area -> area.end() != area.start());
        List<ImageSegment> segments =
                Stream.concat(areas.map(Area::segment), libraries.segments()).toList();
        Region threadLocals = new Region("the thread's variables", threadBlock, threadPointer - threadBlock);
        Image.Start start = new Image.Linked(globalPointer, threadLocals, firstCode(), List.copyOf(slots));
        DebugModule objects = new DebugModule(() -> LinkedFile.of(name(), files, this, segments, target().cpu()), 0);
        List<DebugModule> modules =
                Stream.concat(Stream.of(objects), libraries.debugModules()).toList();
        return new Image(
                name(), target(), segments, symbols(), List.copyOf(imports), Map.copyOf(lines), modules, start);
    }

    @Override
    public OptionalInt addressOfSection(int file, int section) {
        Placed at = placed.get(new Place(file, section));
        return at == null ? OptionalInt.empty() : OptionalInt.of(at.address());
    }

    @Override
    public int addressOfSymbol(int file, Symbol symbol) {
        return addressOf(globals.resolve(file, symbol));
    }

    /** Places the chosen ones of the sections that are still without an address. */
    private void place(Area area, Predicate<Section> isChosen) {
        for (int file = 0; file < files.size(); file++) {
            List<Section> sections = files.get(file).sections();
            for (int index = 0; index < sections.size(); index++) {
                Section section = sections.get(index);
                Place place = new Place(file, index);
                if (section.isAllocated()
                        && globals.keeps(file, section)
                        && !placed.containsKey(place)
                        && isChosen.test(section)) {
                    int alignment = section.isExecutable() ? Math.max(WORD, section.alignment()) : section.alignment();
                    int address = area.reserve(section.size(), alignment, nameOf(file));
                    placed.put(place, new Placed(area, address));
                }
            }
        }
    }

    private void placeImports(Area area, Predicate<String> isChosen) {
        for (ObjectFile file : allFiles) {
            for (Symbol symbol : FileChoice.globalsOf(file)) {
                String name = symbol.name();
                boolean isSupplied =
                        name.equals(GOT) || name.equals(SMALL_DATA_BASE) || Library.VARIABLES.containsKey(name);
                if (symbol.section() == UNDEFINED
                        && symbol.binding() == Binding.GLOBAL
                        && !isSupplied
                        && isChosen.test(name)
                        && !exported.contains(name)
                        && !globals.defines(name)) {
                    placeImport(name, area, file);
                    if (name.equals(Library.START_THREAD)) {
                        placeImport(Library.END_THREAD, area, file);
                    }
                }
            }
            if (file.sections().stream()
                    .flatMap(section -> section.relocations().stream())
                    .anyMatch(Link::findsThreadLocal)) {
                placeImport(Library.FIND_THREAD_LOCAL, area, file);
            }
        }
    }

    private void placeImport(String name, Area area, ObjectFile file) {
        if (!fixed.containsKey(name)) {
            int address = area.reserve(Memory.PAGE_BYTES, 1, file.name());
            fixed.put(name, address);
            imports.add(new ImageSymbol(name, address, 0, true, true));
        }
    }

    private void placeCommon(Definition common) {
        Symbol symbol = common.symbol();
        fixed.put(symbol.name(), data.reserve(symbol.size(), symbol.value(), nameOf(common.file())));
    }

    private byte[] relocated(Place place, int address) {
        Section section = section(place);
        byte[] contents = section.contents().clone();
        for (Relocation relocation : section.relocations()) {
            Symbol symbol = files.get(place.file()).symbols().get(relocation.symbol());
            if (section.isExecutable() && symbol.binding() == Binding.LOCAL && !globals.keeps(place.file(), symbol)) {
                throw error(
                        place.file(), "'" + symbol.name() + "' lies in a comdat group that an earlier file has too");
            }
            int target = findsThreadLocal(relocation)
                    ? requireNonNull(fixed.get(Library.FIND_THREAD_LOCAL))
                    : addressOf(globals.resolve(place.file(), symbol));
            String where = "%s+0x%x: %s".formatted(section.name(), relocation.offset(), relocation.type());
            int value = relocation.addend()
                    + switch (relocation.type().base()) {
                        case ABSOLUTE -> target;
                        case PC_RELATIVE -> target - (address + relocation.offset());
                        case GOT_SLOT -> slotHolding(target) - got;
                        case THREAD_SLOT -> threadSlotHolding(target - threadPointer) - got;
                        case THREAD_SLOT_ADDRESS -> threadSlotHolding(target - threadPointer);
                        case GOT_RELATIVE -> target - got;
                        case GP_RELATIVE -> target - globalPointer;
                        case THREAD_POINTER -> target - threadPointer;
                        case OTHER -> throw error(place.file(), where + " is not supported");
                    };
            if (!relocation.type().fits(value)) {
                throw error(place.file(), where + " cannot reach '" + symbol.name() + "'");
            }
            relocation.type().patch(contents, relocation.offset(), value);
        }
        return contents;
    }

    /** A library sees the objects' definitions first, unless they are hidden. */
    private int addressForLibrary(Symbol symbol) {
        Definition found = globals.resolve(0, symbol);
        boolean isInObject = globals.defines(symbol.name()) && !(found.isHidden() && exported.contains(symbol.name()));
        return isInObject ? addressOf(found) : addressOutside(symbol.name());
    }

    /** What the caller has defined gives way only to the first file. */
    private boolean isReplaced(Definition definition) {
        return definitions.containsKey(definition.symbol().name())
                && definition.symbol().binding() != Binding.LOCAL
                && definition.file() > 0;
    }

    private int addressOf(Definition definition) {
        Symbol symbol = definition.symbol();
        if (isReplaced(definition)) {
            return addressOutside(symbol.name());
        } else if (symbol.section() == ABSOLUTE) {
            return symbol.value();
        } else if (ImageSymbol.isInSection(symbol)) {
            Placed section = placed.get(new Place(definition.file(), symbol.section()));
            return symbol.value() + (section == null ? 0 : section.address());
        }
        return addressOutside(symbol.name());
    }

    private int addressOutside(String name) {
        return Library.VARIABLES.containsKey(name)
                ? fixed.computeIfAbsent(name, absent -> appendWord(Library.valueOf(name)))
                : fixed.getOrDefault(name, 0);
    }

    /** Such a call names the variable, and goes to the routine that finds it. */
    private static boolean findsThreadLocal(Relocation relocation) {
        return relocation.type().shortName().startsWith("GD_PLT");
    }

    private int slotHolding(int value) {
        return gotSlots.computeIfAbsent(value, this::appendWord);
    }

    /** An offset of zero follows, which makes it the pair that {@code __tls_get_addr} takes. */
    private int threadSlotHolding(int distance) {
        return threadSlots.computeIfAbsent(distance, value -> {
            int address = appendWord(value);
            appendWord(0);
            return address;
        });
    }

    private int appendWord(int value) {
        int address = data.reserve(WORD, WORD, name());
        data.write(
                address,
                ByteBuffer.allocate(WORD)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(value)
                        .array());
        return address;
    }

    private List<ImageSymbol> symbols() {
        List<ImageSymbol> symbols = new ArrayList<>();
        for (int index = 0; index < files.size(); index++) {
            ObjectFile file = files.get(index);
            for (Symbol symbol : file.symbols()) {
                Definition own = new Definition(index, symbol);
                if (globals.resolve(index, symbol).equals(own)
                        && globals.keeps(index, symbol)
                        && (ImageSymbol.isPlaced(symbol, file) || symbol.section() == COMMON)) {
                    ImageSymbol placedSymbol = ImageSymbol.at(addressOf(own), symbol, file);
                    symbols.add(CallbackRoutines.includes(file) ? placedSymbol.local() : placedSymbol);
                }
            }
        }
        libraries.addSymbolsTo(symbols);
        symbols.removeIf(symbol ->
                symbol.isGlobal() && !globals.defines(symbol.name()) && definitions.containsKey(symbol.name()));
        return List.copyOf(symbols);
    }

    private Region firstCode() {
        return placed.entrySet().stream()
                .filter(entry -> section(entry.getKey()).isExecutable())
                .map(entry -> new Region(
                        "the code",
                        entry.getValue().address(),
                        section(entry.getKey()).size()))
                .filter(region -> region.size() > 0)
                .findFirst()
                .orElse(new Region("the code", code.start(), 0));
    }

    private Target target() {
        Cpu cpu = allFiles.stream()
                .map(ObjectFile::cpu)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        int vectorBytes = allFiles.stream()
                .flatMapToInt(file -> file.vectorBytes().stream())
                .findFirst()
                .orElse(Target.DEFAULT.vectorBytes());
        return new Target(cpu, vectorBytes);
    }

    private static boolean isSmall(Section section) {
        return SMALL_DATA.stream().anyMatch(section.name()::startsWith);
    }

    private Section section(Place place) {
        return files.get(place.file()).sections().get(place.section());
    }

    private String name() {
        return allFiles.get(0).name();
    }

    private String nameOf(int file) {
        return files.get(file).name();
    }

    private InputException error(int file, String what) {
        return new InputException(Location.of(nameOf(file)), what);
    }
}
