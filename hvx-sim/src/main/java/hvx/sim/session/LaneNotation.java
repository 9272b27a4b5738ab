package hvx.sim.session;

import java.util.List;

/** Spells bytes as lanes of the type that has a suffix in assembly, such as {@code uh}. */
public interface LaneNotation {
    List<String> format(String suffix, byte[] bytes);
}
