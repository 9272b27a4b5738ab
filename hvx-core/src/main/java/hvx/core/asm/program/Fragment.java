package hvx.core.asm.program;

import hvx.core.asm.syntax.AsmToken;
import hvx.core.packet.Packet;
import java.util.ArrayList;
import java.util.List;

/** A piece of a section. */
public sealed interface Fragment {
    /** Where it is written. */
    AsmToken place();

    record Mark(Label label) implements Fragment {
        @Override
        public AsmToken place() {
            return label.firstMention;
        }
    }

    /** A pattern, a number of times. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes it.
    record Bytes(byte[] pattern, int count, AsmToken place) implements Fragment {}

    record Datum(int size, Expression value) implements Fragment {
        @Override
        public AsmToken place() {
            return value.place();
        }
    }

    /** Padding up to a boundary, unless that takes more than {@code limit} bytes. */
    record Alignment(int boundary, byte fill, int limit, AsmToken place) implements Fragment {
        public int sizeAt(int offset) {
            int size = -offset & (boundary - 1);
            return size <= limit ? size : 0;
        }
    }

    /** Padding up to an offset in the section. */
    final class Origin implements Fragment {
        public final Expression target;
        public final byte fill;
        public long size;

        public Origin(Expression target, byte fill) {
            this.target = target;
            this.fill = fill;
        }

        @Override
        public AsmToken place() {
            return target.place();
        }
    }

    /** A LEB128 number. It never shrinks, so that the layout settles. */
    final class Leb implements Fragment {
        public final boolean signed;
        public final Expression value;
        public int size = 1;

        public Leb(boolean signed, Expression value) {
            this.signed = signed;
            this.value = value;
        }

        @Override
        public AsmToken place() {
            return value.place();
        }
    }

    /** A packet as written. */
    record Bundle(
            List<MatchedForm> members,
            boolean endsLoop0,
            boolean endsLoop1,
            boolean keepsMemoryOrder,
            AsmToken place) {}

    /** A legal packet, and for each of its instructions the selection. */
    record Packed(Packet packet, List<MatchedForm> members) {}

    /** A packet, whose length depends on how far its branches go. */
    final class Code implements Fragment {
        public final Bundle bundle;

        /** The branch targets that have been out of reach. They stay so, so that the layout settles. */
        public final List<Expression> far = new ArrayList<>();

        public Packed packed;
        public int offset;

        public Code(Bundle bundle, Packed packed) {
            this.bundle = bundle;
            this.packed = packed;
        }

        @Override
        public AsmToken place() {
            return bundle.place();
        }
    }
}
