package hvx.sim.verify.planted;

import static hvx.sim.verify.planted.Bug.Kind.BOUND;
import static hvx.sim.verify.planted.Bug.Kind.CONSTANT;
import static hvx.sim.verify.planted.Bug.Kind.OPERATOR;
import static hvx.sim.verify.planted.Bug.Kind.PREDICATE;
import static hvx.sim.verify.planted.Bug.Kind.SATURATION_OR_ROUNDING;
import static hvx.sim.verify.planted.Bug.Kind.TYPE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ordinary slips: one token of the source changed or dropped. */
final class Mutations {
    static final String NUMBER = "(?<![\\w.])(0x\\p{XDigit}+|\\d+)(?![\\w.])";

    private record Rule(Bug.Kind kind, String pattern, String replacement) {}

    private static final List<Rule> RULES = List.of(
            new Rule(OPERATOR, " \\+(=?) ", " -$1 "),
            new Rule(OPERATOR, " -(=?) ", " +$1 "),
            new Rule(OPERATOR, " \\* ", " + "),
            new Rule(OPERATOR, " / ", " % "),
            new Rule(OPERATOR, " [&^](=?) ", " |$1 "),
            new Rule(OPERATOR, " \\| ", " ^ "),
            new Rule(OPERATOR, " >> ", " << "),
            new Rule(OPERATOR, " && ", " || "),
            new Rule(OPERATOR, "MAX\\(", "MIN("),
            new Rule(OPERATOR, "(_v?)max", "$1min"),
            new Rule(OPERATOR, "(_v?)min", "$1max"),
            new Rule(CONSTANT, NUMBER, "($1 + 1)"),
            new Rule(CONSTANT, NUMBER, "($1 - 1)"),
            new Rule(PREDICATE, " ([<>]) (?![^(]*;.*\\))", " $1= "),
            new Rule(PREDICATE, " ([<>])= (?![^(]*;.*\\))", " $1 "),
            new Rule(PREDICATE, " == ", " >= "),
            new Rule(PREDICATE, " != ", " > "),
            new Rule(BOUND, "(?<=; \\w{1,9}) < ", " <= "),
            new Rule(BOUND, "(?<=; \\w{1,9}) < ", " + 1 < "),
            new Rule(BOUND, "(?<=; [\\w +]{1,12}) ([<>])= ", " $1 "),
            new Rule(SATURATION_OR_ROUNDING, "_(sat|rnd)(?=[_(])", ""),
            new Rule(SATURATION_OR_ROUNDING, "\\w+ [<>]=? -?(\\w+) \\? -?\\1 : ", ""),
            new Rule(SATURATION_OR_ROUNDING, " \\+ (\\d+|0\\.5f|\\(1 << \\d+\\))(?=\\)( >>| /| :))", ""),
            new Rule(SATURATION_OR_ROUNDING, " >> (\\d+)(?=[;)])", " / (1 << $1)"),
            new Rule(TYPE, "(?<=^ {2,8})(int|[iu]32|u?int32_t) ", "short "),
            new Rule(TYPE, "(?<=^ {2,8})(int|i32|int32_t) ", "unsigned "),
            new Rule(TYPE, "\\(u?int64_t\\)", ""));

    private Mutations() {}

    /** All of them, shuffled, with the kinds taking turns. */
    static Stream<Bug> of(Sample sample, List<Call> calls, Random random) {
        List<Bug> bugs = new ArrayList<>();
        for (Rule rule : RULES) {
            Pattern pattern = Pattern.compile(rule.pattern(), Pattern.MULTILINE);
            int count = (int) pattern.matcher(sample.code()).results().count();
            for (int site = 0; site < count; site++) {
                String code = replace(sample.code(), pattern, site, rule.replacement());
                bugs.add(new Bug(rule.kind(), changedLine(sample.code(), code), code, calls, List.of()));
            }
        }
        Collections.shuffle(bugs, random);
        Map<Bug.Kind, Integer> seen = new EnumMap<>(Bug.Kind.class);
        return bugs.stream()
                .map(bug -> Map.entry(seen.merge(bug.kind(), 1, Integer::sum), bug))
                .sorted(Comparator.comparing(Map.Entry::getKey))
                .map(Map.Entry::getValue);
    }

    /** Replaces one match, counted from 0. */
    static String replace(String code, Pattern pattern, int site, String replacement) {
        MatchResult match =
                pattern.matcher(code).results().skip(site).findFirst().orElseThrow();
        return pattern.matcher(code).replaceAll(found -> found.start() == match.start() ? replacement : "$0");
    }

    static String changedLine(String before, String after) {
        List<String> old = before.lines().toList();
        return String.join(
                " ... ",
                after.lines()
                        .filter(line -> !old.contains(line))
                        .map(String::strip)
                        .toList());
    }
}
