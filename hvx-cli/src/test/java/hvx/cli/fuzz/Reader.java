package hvx.cli.fuzz;

import hvx.cli.api.Lowerer;
import hvx.core.api.Assembly;
import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.elf.ElfReader;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.packet.DecodeException;
import hvx.core.packet.Decoder;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketChecker;
import hvx.core.packet.PacketPrinter;
import hvx.core.print.IrPrinter;
import hvx.core.text.IrReader;
import hvx.sim.api.Setup;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Locale;

/**
 * The parts that take users' bytes, as fuzz targets. Each may refuse its input. Anything else that it throws is a fault,
 * and so is output that cannot be read back. None runs guest code or touches a file.
 */
public enum Reader {
    IR {
        @Override
        Runnable read(byte[] bytes) {
            IrModule module = IrReader.read(Source.of("fuzz.ll", bytes));
            module.definitions().each(Function::markChanged);
            return () -> IrReader.read(new Source("printed.ll", IrPrinter.print(module)));
        }
    },
    LOWER {
        @Override
        Runnable read(byte[] bytes) {
            String lowered = Lowerer.standard()
                    .withAlways(true)
                    .lower(Source.of("fuzz.ll", bytes))
                    .ir();
            return () -> IrReader.read(new Source("lowered.ll", lowered));
        }
    },
    ASSEMBLER {
        @Override
        Runnable read(byte[] bytes) {
            byte[] object = Assembly.assemble(Source.of("fuzz.s", bytes), TargetOverride.NONE);
            return () -> ElfReader.read("fuzz.o", object);
        }
    },
    DECODER {
        @Override
        Runnable read(byte[] bytes) {
            IntBuffer words = ByteBuffer.wrap(Arrays.copyOf(bytes, 2 * Packet.MAX_WORDS * Integer.BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asIntBuffer();
            Packet packet = new Decoder(Cpu.V73).decode(address -> words.get(address / Integer.BYTES), 0);
            return () -> {
                PacketChecker.check(packet, Cpu.V73);
                PacketPrinter.line(packet, 0);
            };
        }
    },
    ELF {
        @Override
        Runnable read(byte[] bytes) {
            Assembly.disassemble("fuzz.o", bytes, TargetOverride.NONE, Assembly.UnknownWords.PRINT_AS_DATA);
            new Setup().add("fuzz.o", bytes).load();
            return () -> {};
        }
    };

    /** Jazzer's entry, for the reader that the property {@code hvx.reader} names. */
    public static void fuzzerTestOneInput(byte[] bytes) {
        valueOf(System.getProperty("hvx.reader").toUpperCase(Locale.ROOT)).accepts(bytes);
    }

    boolean accepts(byte[] bytes) {
        Runnable rest;
        try {
            rest = read(bytes);
        } catch (InputException | DecodeException refusal) {
            return false;
        }
        rest.run();
        return true;
    }

    /** Gives what must not fail once the input is accepted. */
    abstract Runnable read(byte[] bytes);
}
