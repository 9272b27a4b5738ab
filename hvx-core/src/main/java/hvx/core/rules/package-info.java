/**
 * The one notation for rewrites, with its reader, matcher and type checker. Algebra, expansion, vector selection and
 * scalar selection are all {@code .rules} files in it; docs/design/rules.md is the reference.
 */
package hvx.core.rules;
