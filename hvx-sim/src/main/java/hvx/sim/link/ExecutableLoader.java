package hvx.sim.link;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Segment;
import hvx.sim.dwarf.DebugModule;
import hvx.sim.memory.AddressSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes an image of a static Linux program. One that is position-independent relocates itself as it starts. */
public final class ExecutableLoader {
    private final ObjectFile file;
    private final int bias;

    private ExecutableLoader(ObjectFile file) {
        this.file = file;
        this.bias = file.kind() == ObjectFile.Kind.SHARED ? AddressSpace.IMAGE : 0;
    }

    public static Image load(ObjectFile file) {
        return new ExecutableLoader(file).load();
    }

    private Image load() {
        List<ImageSegment> segments = new ArrayList<>();
        int headers = 0;
        for (Segment segment : file.segments()) {
            if (segment.type() == Segment.INTERPRETER) {
                throw error("the program is linked dynamically; link it with -static");
            } else if (segment.type() == Segment.LOAD && segment.memorySize() != 0) {
                segments.add(place(segment));
                int offset = file.programHeaderOffset() - segment.offset();
                headers =
                        offset >= 0 && offset < segment.contents().length ? bias + segment.address() + offset : headers;
            }
        }
        int entry = bias + file.entry();
        if (segments.stream().noneMatch(each -> each.isCode() && each.region().contains(entry))) {
            throw error("the entry point 0x%08x is not in the program's code".formatted(entry));
        }
        Target target = new Target(file.cpu(), file.vectorBytes().orElse(Target.DEFAULT.vectorBytes()));
        Image.Start start = new Image.Executable(entry, headers, file.segments().size());
        List<DebugModule> modules = List.of(new DebugModule(() -> file, bias));
        return new Image(file.name(), target, List.copyOf(segments), symbols(), List.of(), Map.of(), modules, start);
    }

    private ImageSegment place(Segment segment) {
        long end = bias + Integer.toUnsignedLong(segment.address()) + Integer.toUnsignedLong(segment.memorySize());
        if (end > Integer.toUnsignedLong(AddressSpace.STACK)) {
            throw error("the segment at 0x%08x reaches the stack, which starts at 0x%08x"
                    .formatted(segment.address(), AddressSpace.STACK));
        }
        return ImageSegment.of(segment, bias);
    }

    private List<ImageSymbol> symbols() {
        return file.symbols().stream()
                .filter(symbol -> ImageSymbol.isPlaced(symbol, file))
                .map(symbol -> ImageSymbol.at(bias + symbol.value(), symbol, file))
                .toList();
    }

    private InputException error(String what) {
        return new InputException(Location.of(file.name()), what);
    }
}
