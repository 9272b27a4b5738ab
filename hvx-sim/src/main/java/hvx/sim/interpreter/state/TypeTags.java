package hvx.sim.interpreter.state;

import hvx.core.ir.MetadataTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Type-based aliasing, as the Language Reference defines it for {@code !tbaa}. */
record TypeTags(MetadataTable metadata) {
    private static final Pattern PLACE = Pattern.compile("(!\\d+)(?:, !\\d+)?, i\\d+ (\\d{1,18})");
    private static final int DEEPEST = 100;

    /** So many bytes into a type. */
    private record Place(String type, long offset) {}

    /** Whether accesses with these tags are promised not to overlap. */
    boolean areApart(String one, String other) {
        List<Place> first = ancestry(one);
        List<Place> second = ancestry(other);
        return first.size() > 1
                && second.size() > 1
                && first.get(first.size() - 1).equals(second.get(second.size() - 1))
                && !first.contains(second.get(0))
                && !second.contains(first.get(0));
    }

    /** A tag's place, then the field that holds it and so on down to a scalar, and then that scalar's parents. */
    private List<Place> ancestry(String tag) {
        List<Place> chain = new ArrayList<>();
        // The newer format starts a type with its parent, and not with its name.
        Optional<Place> next = placesIn(tag).stream().findFirst().filter(place -> metadata.text(place.type())
                .filter(text -> text.contains("{!\""))
                .isPresent());
        while (next.isPresent() && chain.size() < DEEPEST) {
            Place place = next.get();
            chain.add(place);
            next = placesIn(place.type()).stream()
                    .filter(field -> field.offset() <= place.offset())
                    .reduce((earlier, later) -> later)
                    .map(field -> new Place(field.type(), place.offset() - field.offset()));
        }
        return chain;
    }

    private List<Place> placesIn(String node) {
        return PLACE.matcher(metadata.text(node).orElse(""))
                .results()
                .map(found -> new Place(found.group(1), Long.parseLong(found.group(2))))
                .toList();
    }
}
