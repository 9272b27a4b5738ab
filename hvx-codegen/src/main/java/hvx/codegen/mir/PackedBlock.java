package hvx.codegen.mir;

import java.util.List;

/**
 * The packets that follow a block's label. Control falls from the last into the next block of the layout.
 *
 * @param successors where control may go after the last packet
 */
public record PackedBlock(MachineBlock label, List<Bundle> bundles, List<MachineBlock> successors) {}
