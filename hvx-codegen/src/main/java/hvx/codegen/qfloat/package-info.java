/** Keeps the hidden bits that a qfloat has from v79 on from being lost in a copy or a spill. */
package hvx.codegen.qfloat;
