package hvx.align.pipeline;

import hvx.align.address.Span;
import hvx.align.loop.Stream;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;

/** A test, ahead of a loop, that two of the input's streams do not overlap in a way that realigning would change. */
sealed interface OverlapTest {
    /** Emits whether the test passes, for so many iterations of the input. */
    Value emit(Builder ir, FirstIteration first, Value trips);

    /** For equal steps: the second stream's start, less the first's, must lie outside a fixed span. */
    record Distance(Stream one, Stream other, Span unsafe) implements OverlapTest {
        @Override
        public Value emit(Builder ir, FirstIteration first, Value trips) {
            Value distance =
                    ir.binary(Opcode.SUB, ir.address(other.emitStart(ir, first)), ir.address(one.emitStart(ir, first)));
            return ir.compare(Detail.Comparison.UGE, ir.add(distance, -unsafe.start()), Constant.i32(unsafe.length()));
        }
    }

    /** For different steps: all that the one touches must lie apart from all that the other does. */
    record Disjoint(Stream one, Stream other) implements OverlapTest {
        @Override
        public Value emit(Builder ir, FirstIteration first, Value trips) {
            Value steps = ir.add(trips, -1);
            Value distance = ir.binary(Opcode.SUB, lowest(other, ir, first, steps), lowest(one, ir, first, steps));
            Value below = ir.add(length(other, ir, steps), -1);
            return ir.compare(
                    Detail.Comparison.UGE,
                    ir.binary(Opcode.ADD, distance, below),
                    ir.binary(Opcode.ADD, length(one, ir, steps), below));
        }

        private static Value lowest(Stream stream, Builder ir, FirstIteration first, Value steps) {
            Value start = ir.address(stream.emitStart(ir, first));
            return stream.step() < 0
                    ? ir.binary(Opcode.ADD, start, ir.binary(Opcode.MUL, steps, stream.step()))
                    : start;
        }

        private static Value length(Stream stream, Builder ir, Value steps) {
            return ir.add(ir.binary(Opcode.MUL, steps, stream.stride()), stream.length());
        }
    }
}
