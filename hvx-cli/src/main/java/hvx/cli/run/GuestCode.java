package hvx.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.codegen.driver.CodeGenerator;
import hvx.codegen.driver.CompileSettings;
import hvx.codegen.driver.Strategy;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.elf.Archive;
import hvx.core.elf.ElfReader;
import hvx.core.text.IrReader;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** GuestCode that a command names, which can be loaded any number of times. */
sealed interface GuestCode {
    /** What messages call it. */
    String name();

    void addTo(Setup setup);

    default boolean isIr() {
        return false;
    }

    default OptionalInt recordedVectorBytes() {
        return OptionalInt.empty();
    }

    /** Whether it is an object that has this symbol, defined or not. */
    default boolean names(String symbol) {
        return false;
    }

    /** How IR that is linked with it is to be compiled. */
    default Strategy strategy() {
        return Strategy.VMEMU;
    }

    /** Machine code: IR is compiled, and anything else stays as it is. */
    default GuestCode compiled(Strategy strategy, TargetOverride target) {
        return this;
    }

    static GuestCode of(Source text) {
        return new Contents(text.name(), text.text().getBytes(UTF_8));
    }

    /** The function that the user chose, or else the only one. */
    default String function(Simulator loaded, @Nullable String chosen) {
        List<String> functions = loaded.functions();
        if (chosen == null && functions.size() != 1) {
            String choice = functions.isEmpty() ? "none is global" : String.join(", ", functions);
            throw new InputException(Location.of(name()), "choose a function with -f: " + choice);
        }
        return chosen != null ? chosen : functions.get(0);
    }

    /** A file for the C preprocessor, which reads it itself. */
    record Unprocessed(String name) implements GuestCode {
        @Override
        public void addTo(Setup setup) {
            setup.add(Path.of(name));
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes it.
    record Contents(String name, byte[] bytes, Strategy strategy) implements GuestCode {
        Contents(String name, byte[] bytes) {
            this(name, bytes, Strategy.VMEMU);
        }

        @Override
        public void addTo(Setup setup) {
            setup.add(name, bytes);
        }

        @Override
        public boolean isIr() {
            return !ElfReader.isElf(bytes) && !Archive.isArchive(bytes) && IrReader.isMeantFor(Source.of(name, bytes));
        }

        @Override
        public OptionalInt recordedVectorBytes() {
            return ElfReader.isElf(bytes) ? ElfReader.read(name, bytes).vectorBytes() : OptionalInt.empty();
        }

        @Override
        public boolean names(String symbol) {
            return ElfReader.isElf(bytes)
                    && ElfReader.read(name, bytes).symbols().stream()
                            .anyMatch(each -> each.name().equals(symbol));
        }

        @Override
        public GuestCode compiled(Strategy strategy, TargetOverride target) {
            if (!isIr()) {
                return this;
            }
            CodeGenerator generator = new CodeGenerator(
                    CompileSettings.STANDARD.withTarget(target).withStrategy(strategy));
            return new Contents(name, generator.object(IrReader.read(Source.of(name, bytes))), strategy);
        }
    }
}
