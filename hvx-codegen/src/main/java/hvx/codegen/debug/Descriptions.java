package hvx.codegen.debug;

import static java.util.Objects.requireNonNull;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.ir.DebugNode;
import hvx.core.ir.IrModule;
import hvx.core.isa.TableFile;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;

/** Makes the entries for types, declarations and the like as they are asked for, by the rows of {@code nodes.table}. */
final class Descriptions {
    private static final MutableListMultimap<String, List<String>> ROWS = Lists.mutable
            .withAll(TableFile.rows(Descriptions.class, "nodes.table"))
            .groupBy(row -> row.get(0));

    /** LLVM shares these between their parents. */
    private static final Set<String> OWNED =
            Set.of("DISubrange", "DIEnumerator", "DITemplateTypeParameter", "DITemplateValueParameter");

    private final IrModule module;
    private final DebugFiles files;
    private final Die unit = new Die("compile_unit", 0);
    private final Map<DebugNode, Die> entries = new HashMap<>();

    /** Types refer to each other without end, so an entry is made at once and filled in later. */
    private final Queue<Runnable> unfilled = new ArrayDeque<>();

    private final Predicate<DebugNode> isOnlyBody;
    private int count;

    /** Takes the test for a function whose one entry both describes it and has its code. */
    Descriptions(IrModule module, DebugFiles files, Predicate<DebugNode> isOnlyBody) {
        this.module = module;
        this.files = files;
        this.isOnlyBody = isOnlyBody;
    }

    Die unit() {
        return unit;
    }

    Die add(Die parent, String tag) {
        return parent.adopt(new Die(tag, ++count));
    }

    Die of(DebugNode node) {
        if (!node.exists() || node.is("DIFile") || node.is("DICompileUnit")) {
            return unit;
        } else if (!entries.containsKey(node)) {
            // A scope that holds itself ends here.
            entries.put(node, unit);
            entries.put(node, make(node.has("declaration") ? unit : of(SourceScope.around(node)), node));
        }
        return requireNonNull(entries.get(node));
    }

    void finish() {
        while (!unfilled.isEmpty()) {
            unfilled.remove().run();
        }
    }

    /** The tag of a variable's entry, or of any other node's. */
    String tagOf(DebugNode node) {
        String tag = node.has("arg")
                ? "DW_TAG_formal_parameter"
                : ROWS.get("kind")
                        .detectOptional(row -> node.is(row.get(1)) && !node.has("tag"))
                        .map(row -> "DW_TAG_" + row.get(2))
                        .orElse(node.text("tag"));
        code(tag.isEmpty() ? "!" + node.kind() : tag);
        return tag.substring("DW_TAG_".length());
    }

    int code(String name) {
        if (!Dwarf.has(name)) {
            throw new InputException(
                    Location.of(module.source().name()),
                    "cannot compile: debug information with '" + name + "' is not supported");
        }
        return Dwarf.code(name);
    }

    static Die inOrder(Die die, DebugNode variable) {
        return variable.has("arg") ? die.ranked((int) variable.number("arg")) : die;
    }

    private Die make(Die parent, DebugNode node) {
        Die die = inOrder(add(parent, tagOf(node)), node);
        unfilled.add(() -> fill(die, node));
        return die;
    }

    private void fill(Die die, DebugNode node) {
        applyRows(die, node);
        if (node.number("line") > 0 && !node.is("DILexicalBlock")) {
            die.number("decl_file", files.of(node)).number("decl_line", node.number("line"));
        }
        if (node.number("align") > 0) {
            die.number("alignment", node.number("align") / Byte.SIZE);
        }
        switch (node.kind()) {
            case "DISubprogram" -> function(die, node);
            case "DISubroutineType" -> signature(die.flag("prototyped"), node, true);
            case "DIEnumerator" -> constant(die, "const_value", node, "value", node.isSet("isUnsigned"));
            case "DIDerivedType" -> derived(die, node);
            case "DITemplateValueParameter" ->
                constant(typed(die, node.node("type")), "const_value", node, "value", false);
            case "DIGlobalVariable" ->
                linkage(typed(die, node.node("type")), !node.isSet("isLocal"), node.isSet("isDefinition"));
            default -> typed(die, node.node("type"));
        }
        if (!node.is("DIDerivedType") && node.has("size") && (!die.is("array_type") || node.isSet("DIFlagVector"))) {
            die.number("byte_size", (node.number("size") + Byte.SIZE - 1) / Byte.SIZE);
        }
        for (String field : List.of("templateParams", "elements", "value")) {
            node.node(field).elements().select(DebugNode::exists).each(child -> element(die, child));
        }
    }

    private void element(Die parent, DebugNode child) {
        if (OWNED.contains(child.kind())) {
            make(parent, child);
        } else {
            entries.computeIfAbsent(child, absent -> make(parent, child));
        }
    }

    private void applyRows(Die die, DebugNode node) {
        ROWS.get("string")
                .select(row -> !node.text(row.get(1)).isEmpty())
                .each(row -> die.string(row.get(2), node.text(row.get(1))));
        ROWS.get("node")
                .select(row -> node.node(row.get(1)).exists())
                .each(row -> die.reference(row.get(2), of(node.node(row.get(1)))));
        for (List<String> row : ROWS.get("flag").select(each -> node.isSet(each.get(1)))) {
            if (row.size() > 3) {
                die.number(row.get(2), Long.parseLong(row.get(3)));
            } else {
                die.flag(row.get(2));
            }
        }
        for (List<String> row : ROWS.get("number").select(each -> node.has(each.get(1)))) {
            String text = node.text(row.get(1));
            DebugNode holder = node.node(row.get(1));
            if (text.startsWith("DW_")) {
                die.number(row.get(2), code(text));
            } else if (holder.kind().endsWith("Variable")) {
                die.reference(row.get(2), of(holder));
            } else if (!row.get(1).equals("count") || !text.startsWith("-")) {
                constant(die, row.get(2), node, row.get(1), !text.startsWith("-"));
            }
        }
    }

    private void function(Die die, DebugNode node) {
        boolean isDefinition = node.isSet("DISPFlagDefinition") || node.isSet("isDefinition");
        linkage(die, !node.isSet("DISPFlagLocalToUnit") && !node.isSet("isLocal"), isDefinition);
        signature(die, node.node("type"), !isDefinition);
        if (isDefinition && !isOnlyBody.test(node)) {
            die.number("inline", 1);
        }
        if (node.has("virtualIndex")) {
            die.expression(
                    "vtable_elem_location",
                    new DebugBytes().code("DW_OP_constu").unsigned(node.number("virtualIndex")));
        }
    }

    private static void linkage(Die die, boolean isExternal, boolean isDefinition) {
        if (isExternal) {
            die.flag("external");
        }
        if (!isDefinition) {
            die.flag("declaration");
        }
    }

    /** The first type is the result's, and a missing last one stands for {@code ...}. */
    private void signature(Die die, DebugNode type, boolean listsParameters) {
        type.node("types").elements().forEachWithIndex((each, index) -> {
            if (index == 0) {
                typed(die, each);
            } else if (!each.exists()) {
                add(die, "unspecified_parameters").ranked(Integer.MAX_VALUE - 1);
            } else if (listsParameters) {
                Die parameter = typed(add(die, "formal_parameter").ranked(index), each);
                if (each.isSet("DIFlagArtificial")) {
                    parameter.flag("artificial");
                }
            }
        });
    }

    private void derived(Die die, DebugNode node) {
        long offset = node.number("offset");
        if (node.isSet("DIFlagStaticMember")) {
            constant(die, "const_value", node, "extraData", false);
        } else if (node.isSet("DIFlagBitField")) {
            die.number("bit_size", node.number("size")).number("data_bit_offset", offset);
        } else if (node.isSet("DIFlagVirtual")) {
            // The place of a virtual base is in the virtual table, this many bytes before its start.
            DebugBytes place = new DebugBytes()
                    .code("DW_OP_dup")
                    .code("DW_OP_deref")
                    .code("DW_OP_constu")
                    .unsigned(offset);
            die.expression(
                    "data_member_location",
                    place.code("DW_OP_minus").code("DW_OP_deref").code("DW_OP_plus"));
        } else if (die.is("member") || die.is("inheritance")) {
            die.number("data_member_location", offset / Byte.SIZE);
        } else if (die.is("ptr_to_member_type")) {
            die.reference("containing_type", of(node.node("extraData")));
        }
    }

    /** Only an integer. */
    private static void constant(Die die, String attribute, DebugNode node, String field, boolean isUnsigned) {
        if (!node.text(field).matches("(i\\d+ )?(-?\\d+|true|false)")) {
            return;
        } else if (isUnsigned) {
            die.number(attribute, node.number(field));
        } else {
            die.signedNumber(attribute, node.number(field));
        }
    }

    private Die typed(Die die, DebugNode type) {
        return type.exists() ? die.reference("type", of(type)) : die;
    }
}
