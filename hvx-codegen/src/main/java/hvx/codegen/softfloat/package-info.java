/** IEEE sums, products, quotients, roots and roundings of float vectors, in integer instructions. */
package hvx.codegen.softfloat;
