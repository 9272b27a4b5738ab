package hvx.cli.report;

import static hvx.cli.report.Figures.count;
import static hvx.cli.report.Figures.format;
import static hvx.cli.report.Figures.share;
import static java.util.stream.Collectors.joining;

import hvx.core.api.TimingModel;
import hvx.core.source.SourceText;
import hvx.sim.api.Profile;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import org.eclipse.collections.api.factory.Lists;

/** The parts of a profile that the text and the page share. */
final class ProfileTables {
    private static final int HOT_LOOPS = 4;
    private static final int HOT_PERCENT = 5;
    private static final double STEADY = 0.5;

    final Profile profile;
    private final Map<Long, Profile.Packet> packets = new HashMap<>();

    ProfileTables(Profile profile) {
        this.profile = profile;
        profile.listing().forEach(packet -> packets.put(packet.address(), packet));
    }

    List<String> totals(OptionalDouble hertz) {
        Profile.Cost total = profile.total();
        long stalled = total.cycles() - total.packets();
        List<String> lines = Lists.mutable.of(
                format(
                        "Cycles: %,d = packets %,d + stalls %,d%s",
                        total.cycles(),
                        total.packets(),
                        stalled,
                        stalled == 0 ? "" : " (" + Figures.stalls(total.stalls()) + ")"),
                "Slots 3 to 0 in use: " + Figures.slots(total),
                "Vector unit in use: " + (Figures.units(total).isEmpty() ? "none" : Figures.units(total)));
        hertz.ifPresent(clock -> lines.add(
                1,
                format(
                        "Modelled time: %s at %,.0f MHz, with %d clocks a cycle",
                        Figures.time(total.secondsAt(clock)), clock / 1e6, TimingModel.CLOCKS_PER_CYCLE)));
        return lines;
    }

    TextTable functions() {
        return new TextTable(
                List.of("function", "calls", "cycles", "share", "packets", "slots 3 to 0", "stalls"),
                profile.functions().stream()
                        .map(each -> List.of(
                                each.name(),
                                count(each.calls()),
                                count(each.cost().cycles()),
                                shareOf(each.cost().cycles()),
                                count(each.cost().packets()),
                                Figures.slots(each.cost()),
                                Figures.stalls(each.cost().stalls())))
                        .toList());
    }

    TextTable threads() {
        return new TextTable(
                List.of("thread", "cycles", "share"),
                profile.threads().stream()
                        .map(each -> List.of(count(each.number()), count(each.cycles()), shareOf(each.cycles())))
                        .toList());
    }

    TextTable loops() {
        return new TextTable(
                List.of(
                        "loop",
                        "depth",
                        "entries",
                        "iterations",
                        "cycles",
                        "share",
                        "each",
                        "floor",
                        "limit",
                        "stalls"),
                profile.loops().stream()
                        .map(loop -> List.of(
                                loop.name(),
                                count(loop.depth()),
                                count(loop.entries()),
                                count(loop.iterations()),
                                count(loop.cost().cycles()),
                                shareOf(loop.cost().cycles()),
                                format("%.1f", loop.cyclesPerIteration()),
                                format("%.1f", loop.floor()),
                                loop.limit(),
                                Figures.stalls(loop.cost().stalls())))
                        .toList());
    }

    TextTable lines(List<Profile.Line> shown) {
        SourceText source = new SourceText();
        return new TextTable(
                List.of("line", "cycles", "share", "source", "packets", "stalls"),
                shown.stream()
                        .map(line -> List.of(
                                withoutFolder(line.file()) + ":" + line.line(),
                                count(line.cycles()),
                                shareOf(line.cycles()),
                                source.line(line.file(), line.line()),
                                count(line.packets()),
                                Figures.stalls(line.stalls())))
                        .toList());
    }

    private static String withoutFolder(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Those that move the most come first. */
    TextTable accesses() {
        return new TextTable(
                List.of("access", "at", "in", "aligned", "unaligned", "split", "stride", "used", "again"),
                profile.accesses().stream()
                        .sorted(Comparator.comparingLong(access -> -access.bytesMoved()))
                        .map(access -> List.of(
                                access.instruction(),
                                packet(access.packet()).place(),
                                access.region(),
                                count(access.aligned()),
                                count(access.unaligned()),
                                count(access.split()),
                                access.steadiness() >= STEADY ? count(access.stride()) : "-",
                                share(access.bytesUsed(), access.bytesMoved()),
                                count(access.blocksLoadedAgain())))
                        .toList());
    }

    TextTable listing(List<Profile.Packet> shown) {
        return new TextTable(
                List.of("at", "runs", "cycles", "packet", "stalls"),
                shown.stream()
                        .map(packet -> List.of(
                                place(packet),
                                count(packet.count()),
                                count(packet.cycles()),
                                text(packet),
                                stalls(packet)))
                        .toList());
    }

    List<Profile.Loop> hotLoops() {
        return profile.loops().stream()
                .filter(loop -> loop.innermost()
                        && 100 * loop.cost().cycles()
                                >= HOT_PERCENT * profile.total().cycles())
                .limit(HOT_LOOPS)
                .toList();
    }

    /** The costliest packets, by address. */
    List<Profile.Packet> hotPackets(int count) {
        return profile.listing().stream()
                .sorted(Comparator.comparingLong(packet -> -packet.cycles()))
                .limit(count)
                .sorted(Comparator.comparingLong(Profile.Packet::address))
                .toList();
    }

    List<Profile.Packet> body(Profile.Loop loop) {
        return loop.packets().stream().map(this::packet).toList();
    }

    static String summary(Profile.Loop loop) {
        return format(
                "%.1f cycles an iteration, floor %.1f, limited by %s",
                loop.cyclesPerIteration(), loop.floor(), loop.limit());
    }

    static String stalls(Profile.Packet packet) {
        return Figures.stalls(packet.stalls())
                + (packet.waitsFor().isEmpty() ? "" : " (on " + String.join(", ", packet.waitsFor()) + ")");
    }

    private static String place(Profile.Packet packet) {
        return packet.source().isEmpty() ? packet.place() : packet.place() + " " + withoutFolder(packet.source());
    }

    private static String text(Profile.Packet packet) {
        return packet.instructions().isEmpty()
                ? "(supplied)"
                : packet.instructions().stream()
                        .map(Profile.Instruction::text)
                        .collect(joining("; ", "{ ", " }" + packet.ending()));
    }

    private Profile.Packet packet(long address) {
        return Objects.requireNonNull(packets.get(address));
    }

    private String shareOf(long cycles) {
        return share(cycles, profile.total().cycles());
    }
}
