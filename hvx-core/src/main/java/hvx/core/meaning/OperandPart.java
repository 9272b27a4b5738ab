package hvx.core.meaning;

/**
 * A row of lanes: a whole operand, or one vector of a pair.
 *
 * @param position the operand's place among the arguments, or for the target of an assignment among the results
 * @param half 1 for the upper vector of a pair, else 0
 */
public record OperandPart(int position, ValueKind kind, int half, int bits) {}
