package hvx.core.pass;

/**
 * A rewrite that leaves its unit well-formed, and computing the same. It has no name and runs no other pass: the pass
 * list names it, orders it, and prints and checks what it leaves.
 *
 * @param <U> what it rewrites: a module, or a function of IR or of machine IR
 */
@FunctionalInterface
public interface Pass<U> {
    void run(U unit, PassContext context);
}
