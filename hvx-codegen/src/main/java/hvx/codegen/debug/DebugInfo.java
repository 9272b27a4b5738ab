package hvx.codegen.debug;

import hvx.codegen.select.Selected;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.ir.DebugNode;
import hvx.core.ir.Function;
import hvx.core.ir.MetadataTable;
import hvx.core.ir.Opcode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** A module's debug information and unwind tables, as directives around its code. Functions may come on several threads. */
public final class DebugInfo {
    private static final int DEFAULT_VERSION = 4;

    private final SymbolNames symbols;
    private final MetadataTable metadata;
    private final ListIterable<DebugNode> units;
    private final int version;
    private final DebugFiles files;
    private final Map<Function, Extents> extents = new ConcurrentHashMap<>();

    public DebugInfo(SymbolNames symbols) {
        this.symbols = symbols;
        this.metadata = symbols.module().metadata();
        this.units = metadata.named("llvm.dbg.cu").collect(metadata::node).select(DebugInfo::isWanted);
        long stated = metadata.flag("Dwarf Version");
        this.version = stated == 0 ? DEFAULT_VERSION : (int) stated;
        this.files = new DebugFiles(metadata, units.getFirstOptional().orElse(DebugNode.NONE), version);
        if (units.notEmpty() && (version < 4 || version > 5 || metadata.flag("DWARF64") != 0)) {
            throw refusal("only 32-bit DWARF 4 and 5 are supported; build with -gdwarf-4 or -gdwarf-5");
        } else if (units.anySatisfy(unit -> unit.has("macros"))) {
            throw refusal("macros in debug information are not supported; build without -fdebug-macro");
        }
    }

    /** Remarks such as {@code -Rpass} bring source lines too, but ask for no tables. */
    private static boolean isWanted(DebugNode unit) {
        return unit.is("DICompileUnit")
                && unit.has("emissionKind")
                && !unit.text("emissionKind").equals("NoDebug");
    }

    /** Whether the function is to be described. */
    public static boolean describes(Function function) {
        return isWanted(subprogramOf(function).node("unit"));
    }

    private static DebugNode subprogramOf(Function function) {
        return function.attachments()
                .detectOptional(attachment -> attachment.kind().equals("dbg"))
                .map(attachment -> function.module().metadata().node(attachment.node()))
                .orElse(DebugNode.NONE);
    }

    /** Whether a table is asked for, or an exception might pass through. */
    private static boolean needsUnwindTable(Function function) {
        return function.attributes().has("uwtable")
                || (!function.attributes().has("nounwind")
                        && function.instructions().anySatisfy(each -> each.is(Opcode.CALL) && !each.callsIntrinsic()));
    }

    /** What comes before the first function. */
    public List<String> header() {
        if (units.isEmpty()) {
            return List.of();
        }
        boolean unwinds = symbols.module().definitions().anySatisfy(DebugInfo::needsUnwindTable);
        return Lists.mutable
                .withAll(files.directives())
                .with(".cfi_sections " + (unwinds ? ".eh_frame, " : "") + ".debug_frame");
    }

    /**
     * The lines that stand before each of a function's packets, and after the last.
     *
     * @param variables for a function that is to be described
     */
    public IntFunction<List<String>> annotate(Selected code, @Nullable Variables variables) {
        Function function = code.source();
        if (variables == null && !needsUnwindTable(function)) {
            return packet -> List.of();
        }
        PacketFlow flow = new PacketFlow(code.code().packets());
        CallFrames frames = new CallFrames(flow, code.frame());
        IntFunction<List<String>> described =
                variables == null ? packet -> List.of() : describe(function, variables, flow, frames);
        return packet -> {
            MutableList<String> lines = Lists.mutable.withAll(described.apply(packet));
            if (packet == 0) {
                lines.add("\t.cfi_startproc");
            }
            return packet == flow.size()
                    ? lines.with("\t.cfi_endproc")
                    : lines.withAll(indented(frames.directivesBefore(packet)));
        };
    }

    private IntFunction<List<String>> describe(
            Function function, Variables variables, PacketFlow flow, CallFrames frames) {
        DebugNode subprogram = subprogramOf(function);
        PacketLines lines = new PacketLines(flow, subprogram, files, metadata);
        Locator locator = new Locator(variables.bindings(), variables.names(), flow, frames, symbols);
        Extents found = new Extents(
                subprogram,
                flow.size(),
                lines,
                variables.bindings(),
                locator,
                packet -> symbols.label(function, "at" + packet));
        extents.put(function, found);
        return packet -> Lists.mutable
                .withAll(found.needsLabel(packet) ? List.of(found.label(packet) + ":") : List.<String>of())
                .withAll(packet < flow.size() ? indented(lines.directivesBefore(packet)) : List.of());
    }

    /** The sections that follow the code, once every function is annotated. */
    public String sections() {
        ListIterable<Extents> functions = symbols.module()
                .definitions()
                .flatCollect(
                        each -> Optional.ofNullable(extents.get(each)).stream().toList());
        return units.isEmpty() ? "" : new UnitWriter(symbols, files, version, functions).write(units);
    }

    private static List<String> indented(List<String> directives) {
        return directives.stream().map(each -> "\t" + each).toList();
    }

    private InputException refusal(String why) {
        return new InputException(Location.of(symbols.module().source().name()), "cannot compile: " + why);
    }
}
