package hvx.sim.profile;

import hvx.core.source.SourceText;
import hvx.sim.link.Image;
import hvx.sim.link.ImageSymbol;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** What a report calls an address. A label without a size starts a function only if it is global or was called. */
public final class AddressNames {
    private final Image image;
    private final IntFunction<String> regions;
    private final NavigableMap<Long, String> functions = new TreeMap<>();
    private final Map<Long, ImageSymbol> labels = new TreeMap<>();

    AddressNames(Image image, Tally tally, IntFunction<String> regions) {
        this.image = image;
        this.regions = regions;
        Set<Long> called = new HashSet<>();
        for (Tally.PacketTotals node : tally.nodes()) {
            if (node.calls > 0) {
                called.add(node.address());
                functions.put(node.address(), "0x%x".formatted(node.address()));
            }
        }
        image.imports().forEach(symbol -> functions.put(start(symbol), symbol.name()));
        for (ImageSymbol symbol : image.symbols()) {
            if (symbol.isFunction()) {
                labels.merge(start(symbol), symbol, (one, other) -> rank(other) > rank(one) ? other : one);
            }
        }
        labels.forEach((address, symbol) -> {
            if (rank(symbol) > 0 || called.contains(address)) {
                functions.put(address, symbol.name());
            }
        });
    }

    /** The address of the function that holds a packet. */
    public long functionStart(long address) {
        return Optional.ofNullable(functions.floorKey(address)).orElse(0L);
    }

    public String function(long address) {
        return functions.getOrDefault(functionStart(address), "0x0");
    }

    public String place(long address) {
        long offset = address - functionStart(address);
        ImageSymbol label = labels.get(address);
        if (offset == 0) {
            return function(address);
        }
        return label != null ? label.name() : "%s+0x%x".formatted(function(address), offset);
    }

    public String source(long address) {
        return image.line((int) address).map(SourceText::fileAndLine).orElse("");
    }

    public String region(int address) {
        return regions.apply(address);
    }

    private static int rank(ImageSymbol symbol) {
        return (symbol.size() > 0 ? 2 : 0) + (symbol.isGlobal() ? 1 : 0);
    }

    private static long start(ImageSymbol symbol) {
        return Integer.toUnsignedLong(symbol.address());
    }
}
