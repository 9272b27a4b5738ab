package hvx.codegen.pass;

import hvx.core.ir.Function;

/** A rewrite of one function, from well-formed IR to well-formed IR that computes the same. */
@FunctionalInterface
public interface FunctionPass {
    void run(Function function, PassContext context);
}
