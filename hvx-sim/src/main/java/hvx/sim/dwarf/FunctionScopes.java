package hvx.sim.dwarf;

import hvx.core.api.Location;
import hvx.core.packet.AccessTag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** The functions that have code, and the calls that have been inlined into them. */
final class FunctionScopes {
    /** A name is at most at the declaration of the origin of an entry. More steps than this are a cycle. */
    private static final int MAX_REFERENCES = 8;

    /** A function, which goes by the offset of its entry. If it is inlined, it has a caller, which calls it at a line. */
    private record FunctionScope(
            long entry,
            List<DwarfUnit.Range> ranges,
            @Nullable FunctionScope caller,
            Location call) {
        boolean contains(long address) {
            return ranges.stream().anyMatch(range -> range.contains(address));
        }

        List<FunctionScope> outward() {
            List<FunctionScope> chain = new ArrayList<>();
            for (FunctionScope scope = this; scope != null; scope = scope.caller) {
                chain.add(scope);
            }
            return chain;
        }

        List<Location> calls() {
            List<FunctionScope> chain = outward();
            return chain.subList(0, chain.size() - 1).stream()
                    .map(FunctionScope::call)
                    .toList();
        }
    }

    /** In the order of the entries, so a callee follows its caller. */
    private final MutableList<FunctionScope> scopes = Lists.mutable.empty();

    private final Map<Long, String> names = new HashMap<>();
    private final Map<Long, Long> references = new HashMap<>();

    /** Reads the rest of a unit. */
    void add(DwarfSections sections, DwarfUnit unit, LineProgram lines) {
        Deque<Optional<FunctionScope>> parents = new ArrayDeque<>(List.of(Optional.empty()));
        while (unit.hasMore() && !parents.isEmpty()) {
            long offset = unit.position();
            DwarfEntry entry = unit.next().orElse(null);
            if (entry == null) {
                parents.pop();
                continue;
            }
            Optional<FunctionScope> scope = parents.getFirst();
            if (entry.tag() == DwarfEntry.SUBPROGRAM) {
                noteName(unit, entry, offset);
                scope = Optional.of(new FunctionScope(offset, unit.ranges(entry), null, Location.of("")))
                        .filter(found -> found.ranges.stream().anyMatch(range -> sections.isCode(range.start())));
                scope.ifPresent(scopes::add);
            } else if (entry.tag() == DwarfEntry.INLINED_SUBROUTINE) {
                noteName(unit, entry, offset);
                scope = scope.map(
                        caller -> new FunctionScope(offset, unit.ranges(entry), caller, callOf(entry, lines)));
                scope.ifPresent(scopes::add);
            }
            if (entry.hasChildren()) {
                parents.push(scope);
            }
        }
    }

    private static Location callOf(DwarfEntry entry, LineProgram lines) {
        int line = (int) entry.number(DwarfEntry.CALL_LINE);
        return lines.location(entry.number(DwarfEntry.CALL_FILE), line, (int) entry.number(DwarfEntry.CALL_COLUMN));
    }

    private void noteName(DwarfUnit unit, DwarfEntry entry, long offset) {
        entry.find(DwarfEntry.NAME).ifPresent(name -> names.put(offset, unit.text(name)));
        entry.find(DwarfEntry.ABSTRACT_ORIGIN)
                .or(() -> entry.find(DwarfEntry.SPECIFICATION))
                .ifPresent(to -> references.put(
                        offset, to.number() + (to.meaning() == FormValue.Meaning.UNIT_REFERENCE ? unit.start : 0)));
    }

    /** The frames of a row at an address, from the innermost. A tagged row may lie in another call than its packet. */
    List<SourceFrame> frames(long address, LineRow row) {
        FunctionScope own = scopes.asReversed().detect(scope -> scope.contains(address));
        Optional<AccessTag> tag = AccessTag.in(row.discriminator());
        if (own == null) {
            return List.of(new SourceFrame("", row.location(), false));
        } else if (tag.isEmpty()) {
            return frames(own, row.location());
        }
        FunctionScope outermost = own.outward().get(own.calls().size());
        return scopes.detectOptional(scope -> scope.outward().get(scope.calls().size()).entry == outermost.entry
                        && tag.get().isInlinedAt(scope.calls()))
                .map(scope -> frames(scope, row.location()))
                .orElseGet(() -> List.of(
                        new SourceFrame("", row.location(), true),
                        new SourceFrame(name(outermost), Location.of(""), false)));
    }

    private List<SourceFrame> frames(FunctionScope innermost, Location line) {
        List<SourceFrame> frames = new ArrayList<>();
        Location location = line;
        for (FunctionScope scope : innermost.outward()) {
            frames.add(new SourceFrame(name(scope), location, scope.caller != null));
            location = scope.call;
        }
        return frames;
    }

    private String name(FunctionScope scope) {
        long entry = scope.entry;
        for (int steps = 0; steps < MAX_REFERENCES && !names.containsKey(entry); steps++) {
            entry = references.getOrDefault(entry, entry);
        }
        return names.getOrDefault(entry, "");
    }
}
