/** Helpers on the builder that the aligner and the code generator share: HVX intrinsics, fences and loop hints. */
package hvx.core.emit;
