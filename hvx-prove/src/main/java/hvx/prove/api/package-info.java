/** The supported way to prove that code does what its source does. */
package hvx.prove.api;
