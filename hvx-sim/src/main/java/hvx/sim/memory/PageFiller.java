package hvx.sim.memory;

/** Gives a page its first contents, when it is first touched. */
@FunctionalInterface
public interface PageFiller {
    PageFiller ZEROES = new PageFiller() {
        @Override
        public void fill(int pageAddress, byte[] page) {}
    };

    /** The page arrives full of zeroes. */
    void fill(int pageAddress, byte[] page);
}
