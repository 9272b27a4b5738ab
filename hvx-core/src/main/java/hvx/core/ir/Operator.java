package hvx.core.ir;

/** What an instruction computes: its opcode, or the intrinsic that it calls. Prints as IR spells it, without types. */
public sealed interface Operator permits Opcode, IntrinsicFacts {}
