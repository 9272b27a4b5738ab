/** Which types and operations the back end takes, and what the stages of legalization share. */
package hvx.codegen.legal;
