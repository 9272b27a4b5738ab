package hvx.core.asm;

import hvx.core.asm.Packer.Bundle;
import hvx.core.asm.Packer.Packed;
import java.util.ArrayList;
import java.util.List;

/** A piece of a section. */
sealed interface Fragment {
    /** Where it is written. */
    Token place();

    record Mark(Label label) implements Fragment {
        @Override
        public Token place() {
            return label.firstMention;
        }
    }

    /** A pattern, a number of times. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes it.
    record Bytes(byte[] pattern, int count, Token place) implements Fragment {}

    record Datum(int size, Expression value) implements Fragment {
        @Override
        public Token place() {
            return value.place();
        }
    }

    /** Padding up to a boundary, unless that takes more than {@code limit} bytes. */
    record Alignment(int boundary, byte fill, int limit, Token place) implements Fragment {
        int sizeAt(int offset) {
            int size = -offset & (boundary - 1);
            return size <= limit ? size : 0;
        }
    }

    /** Padding up to an offset in the section. */
    final class Origin implements Fragment {
        final Expression target;
        final byte fill;
        long size;

        Origin(Expression target, byte fill) {
            this.target = target;
            this.fill = fill;
        }

        @Override
        public Token place() {
            return target.place();
        }
    }

    /** A LEB128 number. It never shrinks, so that the layout settles. */
    final class Leb implements Fragment {
        final boolean signed;
        final Expression value;
        int size = 1;

        Leb(boolean signed, Expression value) {
            this.signed = signed;
            this.value = value;
        }

        @Override
        public Token place() {
            return value.place();
        }
    }

    /** A packet, whose length depends on how far its branches go. */
    final class Code implements Fragment {
        final Bundle bundle;

        /** The branch targets that have been out of reach. They stay so, so that the layout settles. */
        final List<Expression> far = new ArrayList<>();

        Packed packed;
        int offset;

        Code(Bundle bundle, Packed packed) {
            this.bundle = bundle;
            this.packed = packed;
        }

        @Override
        public Token place() {
            return bundle.place();
        }
    }
}
