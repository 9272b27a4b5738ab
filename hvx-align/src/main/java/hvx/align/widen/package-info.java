/** Plans and emits the vector form of a scalar loop. */
package hvx.align.widen;
