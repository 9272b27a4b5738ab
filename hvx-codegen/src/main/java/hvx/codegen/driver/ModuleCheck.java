package hvx.codegen.driver;

import hvx.codegen.prepare.Refusals;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Attributes;
import hvx.core.ir.Attributes.Attribute;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IrModule;
import hvx.core.ir.MetadataTable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Holds all that a module says, besides its operations and types, against {@link Supported}. */
final class ModuleCheck {
    private final IrModule module;
    private final TargetOverride override;
    /** Most requests come many times. */
    private final Set<List<Object>> seen = new HashSet<>();
    /** Makes the error for what is being looked at. */
    private java.util.function.Function<String, InputException> refuser;

    private ModuleCheck(IrModule module, TargetOverride override) {
        this.module = module;
        this.override = override;
        this.refuser = why -> new InputException(Location.of(module.source().name()), "cannot compile: " + why);
    }

    /** Throws {@link InputException} at the first request that the back end would otherwise ignore. */
    static void run(IrModule module, TargetOverride override) {
        module.globals().each(new ModuleCheck(module, override)::symbol);
        new ModuleCheck(module, override).metadata();
    }

    private void metadata() {
        MetadataTable metadata = module.metadata();
        metadata.names().stream()
                .filter(name -> metadata.named(name).notEmpty())
                .forEach(name -> require(Supported.METADATA, name));
        metadata.flags().each(flag -> require(Supported.MODULE_FLAG, flag));
    }

    private void symbol(Global global) {
        refuser = why -> Refusals.at(module.source(), global, "cannot compile " + global + ": " + why);
        if (global instanceof GlobalVariable && IntrinsicTable.isReserved(global.name())) {
            require(Supported.VARIABLE, global.name());
            return;
        }
        global.linkage().keywords().toSortedList().each(keyword -> require(Supported.KEYWORD, keyword));
        global.attachments().each(attachment -> require(Supported.METADATA, attachment.kind()));
        attributes(global.properties());
        if (global instanceof Function function) {
            attributes(function.attributes());
            attributes(function.resultAttributes());
            function.arguments().each(argument -> attributes(argument.attributes()));
            function.instructions().each(this::instruction);
        }
    }

    private void instruction(Instruction instruction) {
        refuser = why -> Refusals.at(instruction, "cannot compile '" + instruction.opcode() + "': " + why);
        instruction.attachments().each(attachment -> require(Supported.METADATA, attachment.kind()));
        if (instruction.detail() instanceof Detail.Call call) {
            if (!call.convention().isEmpty()) {
                require(Supported.KEYWORD, call.convention());
            }
            call.arguments().newWith(call.result()).newWith(call.function()).each(this::attributes);
            call.bundles().each(bundle -> require(Supported.OPERAND_BUNDLE, bundle.tag()));
        }
    }

    private void attributes(Attributes attributes) {
        // The shield's mark names an attribute that is there for LLVM alone.
        String forLlvm = attributes.value("hvx-shield").orElse("");
        for (Attribute attribute : attributes.all().reject(each -> each.name().equals(forLlvm))) {
            if (attribute.name().equals("target-features")) {
                Arrays.stream(attribute.value().split(",", -1))
                        .filter(feature -> !feature.isEmpty())
                        .forEach(feature -> require(Supported.FEATURE, feature));
            } else if (!attribute.name().equals("target-cpu") || override.cpu().isEmpty()) {
                require(
                        Supported.ATTRIBUTE,
                        attribute.name() + (attribute.value().isEmpty() ? "" : "=" + attribute.value()));
            }
        }
    }

    private void require(Supported kind, String request) {
        if (seen.add(List.of(kind, request))) {
            kind.refusal(request).ifPresent(why -> {
                throw refuser.apply(why);
            });
        }
    }
}
