package hvx.cli.run;

import hvx.sim.api.Lanes;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Lays out lanes and masks for a terminal, lowest lane first. */
record LaneTable(boolean isHex) {
    private static final int LINE_WIDTH = 112;
    private static final int MAX_COLUMNS = 16;
    private static final int MASK_GROUP = 8;
    private static final int MASK_ROW = 64;

    /** A few lanes go on one line; more go in rows, each after the number of its first lane. */
    String lanes(String name, Lanes lanes, byte[] bytes, int maxLanes) {
        int count = bytes.length / lanes.bytes();
        List<String> words = words(lanes, Arrays.copyOf(bytes, Math.min(count, maxLanes) * lanes.bytes()));
        int width = words.stream().mapToInt(String::length).max().orElse(1) + 1;
        int columns = Math.min(MAX_COLUMNS, Integer.highestOneBit(LINE_WIDTH / width));
        StringBuilder text = new StringBuilder(name + "." + lanes + " =");
        for (int lane = 0; lane < words.size(); lane++) {
            if (count > columns && lane % columns == 0) {
                text.append("\n%6d:".formatted(lane));
            }
            text.append(" ".repeat(count > columns ? width - words.get(lane).length() : 1))
                    .append(words.get(lane));
        }
        if (count > words.size()) {
            text.append("\n    ... %d more; --print %s shows all".formatted(count - words.size(), name));
        }
        return text.append('\n').toString();
    }

    /** Such as {@code r0 = 0xfffffffe (-2)}. */
    static String scalar(String name, Lanes lanes, byte[] bytes) {
        String decimal = bytes.length == 1 ? "" : " (" + lanes.format(bytes).get(0) + ")";
        return name + " = 0x" + hex(lanes, bytes, 0) + decimal + "\n";
    }

    /** A digit for each lane, or {@code ~} where the bits of a lane differ. */
    static String mask(String name, Optional<Lanes> lanes, byte[] bits) {
        int laneBytes = lanes.map(Lanes::bytes).orElse(1);
        StringBuilder text =
                new StringBuilder(name + lanes.map(type -> "." + type).orElse("") + " =");
        int count = bits.length / laneBytes;
        for (int lane = 0; lane < count; lane++) {
            if (count > MASK_ROW && lane % MASK_ROW == 0) {
                text.append("\n%6d:".formatted(lane));
            }
            int set = IntStream.range(lane * laneBytes, (lane + 1) * laneBytes)
                    .map(i -> bits[i])
                    .sum();
            text.append(lane % MASK_GROUP == 0 ? " " : "").append(set == 0 ? '0' : set == laneBytes ? '1' : '~');
        }
        return text.append('\n').toString();
    }

    private List<String> words(Lanes lanes, byte[] bytes) {
        return isHex
                ? IntStream.range(0, bytes.length / lanes.bytes())
                        .mapToObj(lane -> hex(lanes, bytes, lane))
                        .toList()
                : lanes.format(bytes);
    }

    private static String hex(Lanes lanes, byte[] bytes, int lane) {
        return HexFormat.of().toHexDigits(lanes.bits(bytes, lane), 2 * lanes.bytes());
    }
}
