package hvx.bench;

import hvx.align.address.AddressInfo;
import hvx.align.api.Aligner;
import hvx.align.api.Alignment;
import hvx.cli.api.Lowerer;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.print.IrPrinter;
import hvx.core.text.IrReader;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Each stage on each shape of module, at one size and at ten times that. With {@code -prof gc}, the row {@code
 * gc.alloc.rate.norm} gives the bytes allocated for one module.
 */
public class Scaling extends Timed {
    @State(Scope.Benchmark)
    public static class Text {
        @Param
        public Shape shape = Shape.ONE_BLOCK;

        @Param({"1", "10"})
        public int scale;

        Source source;

        @Setup
        public void write() {
            source = shape.source(scale);
        }
    }

    @State(Scope.Benchmark)
    public static class Changed {
        IrModule module;

        @Setup
        public void read(Text text) {
            module = IrReader.read(text.source);
            module.definitions().forEach(Function::markChanged);
        }
    }

    @Benchmark
    public IrModule parse(Text text) {
        return IrReader.read(text.source);
    }

    @Benchmark
    public List<AddressInfo> addresses(Changed changed) {
        return changed.module
                .definitions()
                .collect(function -> new AddressInfo(function, Target.DEFAULT))
                .toList();
    }

    /** From text to text, with the cost model overridden so that every access is rewritten. */
    @Benchmark
    public Alignment align(Text text) {
        return Aligner.standard().withAlways(true).align(text.source);
    }

    /** All of {@code hvx compile}, from text to assembly. */
    @Benchmark
    public String compile(Text text) {
        return Lowerer.standard().compileToAssembly(text.source);
    }

    @Benchmark
    public String print(Changed changed) {
        return IrPrinter.print(changed.module);
    }
}
