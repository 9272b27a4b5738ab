/** What has been read of an assembly source: sections of fragments, labels, and expressions over them. */
package hvx.core.asm.program;
