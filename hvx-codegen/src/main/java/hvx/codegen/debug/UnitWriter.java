package hvx.codegen.debug;

import static java.util.Objects.requireNonNull;

import hvx.codegen.select.value.SymbolNames;
import hvx.core.ir.DebugNode;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.bag.Bag;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;

/**
 * Writes {@code .debug_info} and the sections that it refers to. All units of a merged module become one, since they
 * share one line table.
 */
final class UnitWriter {
    private static final String ABBREVIATIONS = ".Ldebug$abbreviations";
    private static final String LINES = ".Ldebug$lines";
    private static final int COMPILATION_UNIT = 1;

    private final SymbolNames symbols;
    private final DebugFiles files;
    private final int version;
    private final ListIterable<Extents> functions;
    private final Set<DebugNode> onlyBodies;
    private final Descriptions descriptions;
    private final AddressLists ranges;
    private final AddressLists locations;

    UnitWriter(SymbolNames symbols, DebugFiles files, int version, ListIterable<Extents> functions) {
        this.symbols = symbols;
        this.files = files;
        this.version = version;
        this.functions = functions;
        Bag<DebugNode> instances = functions
                .flatCollect(each -> each.whole.withAllInner().toList())
                .countBy(extent -> extent.scope.node());
        this.onlyBodies = functions
                .collect(each -> each.whole.scope.node())
                .select(node -> instances.occurrencesOf(node) == 1)
                .toSet();
        this.descriptions = new Descriptions(symbols.module(), files, onlyBodies::contains);
        this.ranges = AddressLists.ofRanges(version);
        this.locations = AddressLists.ofLocations(version);
    }

    String write(ListIterable<DebugNode> units) {
        Die unit = descriptions.unit();
        describe(unit, units);
        for (Extents function : functions) {
            scope(function, function.whole, unit, function.whole.scope.node());
        }
        globals(units.flatCollect(each -> each.node("globals").elements()));
        for (String field : List.of("enums", "retainedTypes", "imports")) {
            units.flatCollect(each -> each.node(field).elements()).each(descriptions::of);
        }
        descriptions.finish();

        DebugBytes out = new DebugBytes()
                .section(".debug_info")
                .label(Die.UNIT)
                .word(Die.UNIT + "$end-" + Die.UNIT + "-4")
                .half(version);
        if (version < 5) {
            out.word(ABBREVIATIONS).bytes(Integer.BYTES);
        } else {
            out.bytes(COMPILATION_UNIT, Integer.BYTES).word(ABBREVIATIONS);
        }
        DebugBytes abbreviations = new DebugBytes().section(".debug_abbrev").label(ABBREVIATIONS);
        unit.write(out, abbreviations, new HashMap<>());
        out.label(Die.UNIT + "$end").add(abbreviations).bytes(0);
        ranges.write(out);
        locations.write(out);
        return out.section(".debug_line").label(LINES) + "\n";
    }

    private void describe(Die unit, ListIterable<DebugNode> units) {
        DebugNode file = units.getFirst().node("file");
        unit.string("producer", units.getFirst().text("producer"))
                .string("name", file.text("filename"))
                .string("comp_dir", file.text("directory"))
                .word("stmt_list", "sec_offset", LINES)
                .word("low_pc", "addr", "0");
        // A debugger reads C as C++, but not the reverse.
        units.collect(each -> each.text("language"))
                .select(language -> !language.isEmpty())
                .maxByOptional(language -> language.contains("plus"))
                .ifPresent(language -> unit.number("language", descriptions.code(language)));
        List<AddressLists.Entry> code =
                functions.flatCollect(each -> entries(each, each.whole)).toList();
        if (!code.isEmpty()) {
            ranges.attach(unit, "ranges", code);
        }
    }

    private static List<AddressLists.Entry> entries(Extents function, Extents.Extent extent) {
        return extent.runs.collect(run -> new AddressLists.Entry(function, run, null));
    }

    /** {@code owner} is the function of the source that holds the scope. */
    private void scope(Extents function, Extents.Extent extent, Die parent, DebugNode owner) {
        SourceScope scope = extent.scope;
        boolean isInlined = scope.isFunction() && scope.call().exists();
        Die die = instance(
                scope.node(), isInlined ? "inlined_subroutine" : descriptions.tagOf(scope.node()), parent, owner);
        if (isInlined) {
            die.number("call_file", files.of(scope.call().node("scope")))
                    .number("call_line", scope.call().number("line"))
                    .number("call_column", scope.call().number("column"));
        } else if (scope.isFunction()) {
            die.expression("frame_base", new DebugBytes().code("DW_OP_call_frame_cfa"));
        }
        if (extent.runs.size() == 1) {
            String start = function.label(extent.runs.getOnly().first());
            die.word("low_pc", "addr", start)
                    .word(
                            "high_pc",
                            "data4",
                            function.label(extent.runs.getOnly().end()) + "-" + start);
        } else if (extent.runs.notEmpty()) {
            ranges.attach(die, "ranges", entries(function, extent));
        }
        for (DebugNode member : owner.node("retainedNodes").elements().select(each -> SourceScope.around(each)
                .equals(scope.node()))) {
            if (member.is("DILocalVariable")) {
                extent.variables.putIfAbsent(member, Lists.mutable.empty());
            } else if (!member.is("DILabel")) {
                descriptions.of(member);
            }
        }
        extent.variables.forEach(
                (node, stays) -> locate(instance(node, descriptions.tagOf(node), die, owner), stays, function, extent));
        extent.inner.forEach(
                (inner, within) -> scope(function, within, die, inner.isFunction() ? inner.node() : owner));
    }

    /** What belongs to a function with several instances is described once, and each instance refers to that. */
    private Die instance(DebugNode node, String tag, Die parent, DebugNode owner) {
        Die description = descriptions.of(node);
        return onlyBodies.contains(owner)
                ? description
                : Descriptions.inOrder(descriptions.add(parent, tag), node).reference("abstract_origin", description);
    }

    private void locate(Die variable, List<Extents.Stay> stays, Extents function, Extents.Extent scope) {
        MutableList<AddressLists.Entry> entries = Lists.mutable.empty();
        stays.forEach(stay -> Located.describe(stay.pieces())
                .ifPresent(expression -> entries.add(new AddressLists.Entry(function, stay.run(), expression))));
        boolean neverMoves = entries.collect(AddressLists.Entry::run).equals(scope.runs)
                && entries.collect(entry -> String.valueOf(entry.expression()))
                                .distinct()
                                .size()
                        == 1;
        if (neverMoves) {
            variable.expression("location", requireNonNull(entries.getFirst().expression()));
        } else if (entries.notEmpty()) {
            locations.attach(variable, "location", entries);
        }
    }

    /** Each node pairs a variable with an expression. One that no symbol carries may still give a constant. */
    private void globals(ListIterable<DebugNode> nodes) {
        MutableListMultimap<DebugNode, Located> pieces = Multimaps.mutable.list.empty();
        for (GlobalVariable symbol : symbols.module().globals().selectInstancesOf(GlobalVariable.class)) {
            for (Instruction.Attachment attachment :
                    symbol.attachments().select(each -> each.kind().equals("dbg"))) {
                DebugNode node = symbols.module().metadata().node(attachment.node());
                DebugNode expression = node.node("expr");
                Locator.addressOf(symbol, symbols)
                        .ifPresent(address -> pieces.put(
                                node.node("var"),
                                new Located(
                                        Binding.Fragment.of(expression),
                                        Binding.ofAddress(List.of(symbol), expression),
                                        List.of(List.of(address)))));
            }
        }
        for (DebugNode node : nodes.select(each -> each.node("var").has("name")).distinctBy(each -> each.node("var"))) {
            Die die = descriptions.of(node.node("var"));
            List<String> words = node.node("expr").items().toList();
            Optional<DebugBytes> place = Located.describe(pieces.get(node.node("var"))
                    .toSortedListBy(each -> each.fragment().offset()));
            if (place.isPresent()) {
                die.expression("location", place.get());
            } else if (words.size() == 3 && words.get(0).startsWith("DW_OP_const")) {
                die.signedNumber("const_value", DebugNode.number(words, 1));
            }
        }
    }
}
