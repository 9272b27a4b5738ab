package hvx.sim.methods;

import hvx.sim.operand.Status;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method as the meaning of some operations of the instruction table.
 *
 * <p>The parameters are, in order: constants that the name binds, the {@link Status} if the method needs it, the vector
 * results, and the arguments in the order of the syntax. A scalar result is returned. An accumulator is both a result
 * and an argument. The method writes each vector result whole, may assume that no result is also an argument, and
 * allocates nothing.
 *
 * <p>A name can stand for a family. Each pair of braces lists spellings and binds the next constant, and any further
 * constants follow the name in parentheses:
 *
 * <table>
 *   <caption>Names and what they bind</caption>
 *   <tr><td><code>V6_vcvt_hf_{h|uh}</code><td>the enum constant of that name; likewise an {@code int}
 *   <tr><td><code>F2_conv_sf2w{|_chop}</code><td>a {@code boolean}: whether there is any text
 *   <tr><td><code>V6_vf{min=false|max=true}_hf</code><td>the value after the equals sign
 *   <tr><td><code>name(w,h)</code><td>two constants that the name does not spell out
 * </table>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Semantics {
    String[] value();

    /** How many results there are. A second scalar result goes to {@link Status#predicate()}. */
    int results() default 1;
}
