package hvx.align.widen;

import hvx.align.nest.Entry;
import hvx.align.nest.Strides;
import hvx.align.nest.Strip;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.OptionalInt;

/** Gives a step the values that come from outside its nest. */
interface Outside {
    /** Its value in lane zero. */
    Value scalar(Value outside);

    Value vector(Value outside, int lanes);

    /** The value of a phi that has a stride, in this iteration. */
    Value induction(Instruction phi, Value iteration, Builder ir);

    default boolean isUniform(Value value) {
        return true;
    }

    /** After how many lanes those of a load repeat, if they do. */
    default OptionalInt period(Strip loads) {
        return OptionalInt.empty();
    }

    /** Those of a nest that is vectorized as a whole. */
    record Ahead(Entry entry) implements Outside {
        @Override
        public Value scalar(Value outside) {
            return outside;
        }

        @Override
        public Value vector(Value outside, int lanes) {
            return entry.ir().splat(outside, lanes);
        }

        @Override
        public Value induction(Instruction phi, Value iteration, Builder ir) {
            return entry.valueIn(iteration, phi, ir);
        }
    }

    /** Those of narrow rows, within a step of the nest around them. */
    record Around(Widener outer, Strides across, NarrowRows rows) implements Outside {
        @Override
        public Value scalar(Value outside) {
            return outer.value(outside);
        }

        @Override
        public Value vector(Value outside, int lanes) {
            return across.isUniform(outside)
                    ? outer.ir().splat(scalar(outside), lanes)
                    : outer.ir().shuffle(outer.vector(outside), lanes, lane -> lane / rows.width());
        }

        @Override
        public boolean isUniform(Value value) {
            return across.isUniform(value);
        }

        /** One step is all that the rows have. */
        @Override
        public Value induction(Instruction phi, Value iteration, Builder ir) {
            return scalar(phi.incoming(rows.work().nest().sources(phi.block()).getOnly()));
        }

        @Override
        public OptionalInt period(Strip loads) {
            return across.isUniform(loads.leader().pointer()) ? OptionalInt.of(rows.width()) : OptionalInt.empty();
        }
    }
}
