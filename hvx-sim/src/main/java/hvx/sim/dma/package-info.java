/** User DMA: descriptors, the engine that moves their bytes, and the check that code waits for it. */
package hvx.sim.dma;
