/**
 * The one pass list, {@link hvx.codegen.driver.PassList}, and what runs it, prints what it makes and checks that. No
 * other package knows the order of passes.
 */
package hvx.codegen.driver;
