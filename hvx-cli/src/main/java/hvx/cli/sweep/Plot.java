package hvx.cli.sweep;

import static hvx.cli.report.Figures.format;
import static j2html.TagCreator.tag;
import static java.util.stream.Collectors.joining;

import hvx.cli.report.Figures;
import hvx.cli.report.Report;
import hvx.cli.report.TextTable;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.IntStream;

/** A sweep as SVG: each build's speed over the first's, by size or, if there is only one size, by misalignment. */
public final class Plot {
    private static final List<String> COLOURS =
            List.of("#5b6575", "#e69f00", "#0072b2", "#009e73", "#cc79a7", "#d55e00", "#56b4e9");
    private static final int LEFT = 60;
    private static final int TOP = 60;
    private static final int WIDTH = 560;
    private static final int HEIGHT = 300;
    private static final int LINE = 20;
    private static final int MAX_TICKS = 10;

    private final Sweep sweep;
    private final boolean isBySize;
    private final List<NavigableMap<Integer, Double>> curves;
    private final List<Integer> xs;
    private final double highest;
    private final List<DomContent> shapes = new ArrayList<>();

    private Plot(Sweep sweep) {
        this.sweep = sweep;
        this.isBySize =
                sweep.rows().stream().map(row -> row.point().size()).distinct().count() > 1;
        this.curves = IntStream.range(0, sweep.builds().size())
                .mapToObj(build -> isBySize
                        ? Sweep.speedups(build, sweep.misaligned(), Point::size)
                        : Sweep.speedups(build, sweep.rows(), Point::misalignment))
                .toList();
        this.xs = List.copyOf(curves.get(0).keySet());
        this.highest = Math.ceil(
                curves.stream().flatMap(curve -> curve.values().stream()).reduce(1.0, Math::max) * 1.02);
    }

    public static String of(Sweep sweep) {
        return new Plot(sweep).svg();
    }

    private String svg() {
        List<String> verdicts = sweep.verdicts();
        int height = TOP + HEIGHT + LINE * (4 + verdicts.size());
        shapes.add(tag("rect").attr("width", "100%").attr("height", "100%").attr("fill", "white"));
        shapes.add(text(
                        LEFT,
                        LINE,
                        "start",
                        sweep.subject() + ": speed over " + sweep.builds().get(0))
                .attr("font-weight", "bold"));
        shapes.add(text(LEFT, 2 * LINE, "start", Report.caveat(sweep.model())));
        drawAxes();
        IntStream.range(0, curves.size()).forEach(this::drawCurve);
        for (int i = 0; i < verdicts.size(); i++) {
            shapes.add(text(LEFT, TOP + HEIGHT + LINE * (4 + i) - LINE / 2, "start", verdicts.get(i)));
        }
        return tag("svg")
                        .with(shapes)
                        .attr("xmlns", "http://www.w3.org/2000/svg")
                        .attr("viewBox", "0 0 900 " + height)
                        .attr("font-family", "sans-serif")
                        .attr("font-size", 13)
                        .render()
                + "\n";
    }

    private void drawAxes() {
        for (int tick = 0; tick <= 4; tick++) {
            double speedup = highest * tick / 4;
            shapes.add(tag("path")
                    .attr("d", format("M%d %d h%d", LEFT, y(speedup), WIDTH))
                    .attr("stroke", "#dfe3e9"));
            shapes.add(text(LEFT - 8, y(speedup) + 4, "end", format("%.2f", speedup)));
        }
        for (int i = 0; i < xs.size(); i += 1 + (xs.size() - 1) / MAX_TICKS) {
            shapes.add(text(x(i), TOP + HEIGHT + LINE, "middle", Figures.count(xs.get(i))));
        }
        shapes.add(text(LEFT + WIDTH / 2, TOP + HEIGHT + 2 * LINE, "middle", isBySize ? "size" : "misalignment"));
    }

    private void drawCurve(int build) {
        String colour = COLOURS.get(build % COLOURS.size());
        List<Double> speedups = List.copyOf(curves.get(build).values());
        String points = IntStream.range(0, xs.size())
                .mapToObj(i -> x(i) + "," + y(speedups.get(i)))
                .collect(joining(" "));
        shapes.add(tag("polyline")
                .attr("points", points)
                .attr("fill", "none")
                .attr("stroke", colour)
                .attr("stroke-width", 2));
        for (int i = 0; i < xs.size(); i++) {
            shapes.add(tag("circle")
                    .attr("cx", x(i))
                    .attr("cy", y(speedups.get(i)))
                    .attr("r", 3)
                    .attr("fill", colour));
        }
        shapes.add(text(
                        LEFT + WIDTH + LINE,
                        TOP + LINE * (build + 1),
                        "start",
                        sweep.builds().get(build))
                .attr("fill", colour));
    }

    private int x(int index) {
        return LEFT + WIDTH * index / Math.max(1, xs.size() - 1);
    }

    private int y(double speedup) {
        return TOP + (int) Math.round(HEIGHT * (1 - speedup / highest));
    }

    private static ContainerTag<?> text(int x, int y, String anchor, String words) {
        return tag("text")
                .withText(TextTable.printable(words))
                .attr("x", x)
                .attr("y", y)
                .attr("text-anchor", anchor);
    }
}
