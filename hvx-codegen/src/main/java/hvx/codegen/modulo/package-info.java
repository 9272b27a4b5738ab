/** Software pipelining: finds a modulo schedule for a hardware loop, and emits its prologue, kernel and epilogue. */
package hvx.codegen.modulo;
