package hvx.sim.simd;

/** The types of lane in the host's vectors. */
enum HostElement {
    BYTE("Byte", byte.class, Byte.BYTES),
    SHORT("Short", short.class, Short.BYTES),
    INT("Int", int.class, Integer.BYTES),
    FLOAT("Float", float.class, Float.BYTES);

    /** As in {@code ByteVector}. */
    final String title;

    final Class<?> primitive;
    final int bytes;

    HostElement(String title, Class<?> primitive, int bytes) {
        this.title = title;
        this.primitive = primitive;
        this.bytes = bytes;
    }

    static HostElement of(int bits) {
        return bits == Byte.SIZE ? BYTE : bits == Short.SIZE ? SHORT : INT;
    }

    /** The internal name of the API's class for such vectors. */
    String vector() {
        return PublicCalls.PACKAGE + title + "Vector";
    }
}
