; run: interpret
; What an x86 build cannot answer.

%pair = type { i8, i32 }

@table = constant [3 x i16] [i16 1, i16 2, i16 3]
@links = global { ptr, ptr } { ptr getelementptr (i8, ptr @table, i32 4), ptr @factorial }
@block = global [256 x i8] zeroinitializer, align 128
@other = alias [3 x i16], ptr @table

; Poison

; expect: 7f ?? ?? 00
define <4 x i8> @overflow_poisons_its_lane_alone() {
  %r = add nsw <4 x i8> <i8 126, i8 127, i8 poison, i8 -1>, splat (i8 1)
  ret <4 x i8> %r
}

; expect: 01 ?? 03 04
define i32 @a_bitcast_keeps_poison_to_its_byte() {
  %r = bitcast <4 x i8> <i8 1, i8 poison, i8 3, i8 4> to i32
  ret i32 %r
}

; expect: ??*4
define i32 @arithmetic_spreads_poison_over_the_lane() {
  %w = bitcast <4 x i8> <i8 1, i8 poison, i8 3, i8 4> to i32
  %r = add i32 %w, 0
  ret i32 %r
}

; expect: 01 ?? 06
define <3 x i8> @select_takes_only_the_chosen_side() {
  %r = select <3 x i1> <i1 true, i1 poison, i1 false>, <3 x i8> <i8 1, i8 2, i8 poison>, <3 x i8> <i8 poison, i8 5, i8 6>
  ret <3 x i8> %r
}

; expect: ??*6 00
define <7 x i8> @broken_flags_give_poison() {
  %a = or disjoint i8 3, 1
  %b = trunc nuw i16 256 to i8
  %c = zext nneg i4 -1 to i8
  %d = udiv exact i8 5, 2
  %s = icmp samesign ult i8 -1, 1
  %e = zext i1 %s to i8
  %f = fptoui float 256.0 to i8
  %g = freeze i8 poison
  %r0 = insertelement <7 x i8> zeroinitializer, i8 %a, i32 0
  %r1 = insertelement <7 x i8> %r0, i8 %b, i32 1
  %r2 = insertelement <7 x i8> %r1, i8 %c, i32 2
  %r3 = insertelement <7 x i8> %r2, i8 %d, i32 3
  %r4 = insertelement <7 x i8> %r3, i8 %e, i32 4
  %r5 = insertelement <7 x i8> %r4, i8 %f, i32 5
  %r6 = insertelement <7 x i8> %r5, i8 %g, i32 6
  ret <7 x i8> %r6
}

; expect: ??*4
define ptr @an_address_that_wraps_against_its_promise() {
  %r = getelementptr nuw i8, ptr @table, i32 -1
  ret ptr %r
}

; expect: ??
define i8 @a_load_outside_its_range() {
  %r = load i8, ptr @table, !range !0
  ret i8 %r
}

; expect: 07 ?? ?? ??
define i32 @a_fresh_stack_slot_is_poison() {
  %p = alloca i32
  store i8 7, ptr %p
  %r = load i32, ptr %p
  ret i32 %r
}

; Poison through HVX intrinsics, in both vector lengths

; expect: 11*123 ??*5
define <32 x i32> @valign_moves_poison_by_bytes() {
  %r = call <32 x i32> @llvm.hexagon.V6.valignb.128B(<32 x i32> poison, <32 x i32> splat (i32 286331153), i32 5)
  ret <32 x i32> %r
}

; expect: ??*3 11*61
define <16 x i32> @vlalign_moves_poison_by_bytes() {
  %r = call <16 x i32> @llvm.hexagon.V6.vlalignb(<16 x i32> splat (i32 286331153), <16 x i32> poison, i32 67)
  ret <16 x i32> %r
}

; expect: ??*64
define <16 x i32> @a_poison_shift_spoils_all() {
  %r = call <16 x i32> @llvm.hexagon.V6.vror(<16 x i32> zeroinitializer, i32 poison)
  ret <16 x i32> %r
}

; expect: ??*7 00*57
define <16 x i32> @vmux_takes_only_the_chosen_bytes() {
  %q = call <64 x i1> @llvm.hexagon.V6.pred.scalar2(i32 7)
  %r = call <16 x i32> @llvm.hexagon.V6.vmux(<64 x i1> %q, <16 x i32> poison, <16 x i32> zeroinitializer)
  ret <16 x i32> %r
}

; expect: ??*4 22*60
define <16 x i32> @a_halfword_add_poisons_halfwords() {
  %v = call <16 x i32> @vlalign_moves_poison_by_bytes()
  %r = call <16 x i32> @llvm.hexagon.V6.vaddh(<16 x i32> %v, <16 x i32> %v)
  ret <16 x i32> %r
}

; expect: ??*3 ff*61
define <16 x i32> @poison_passes_through_a_predicate() {
  %v = call <16 x i32> @vlalign_moves_poison_by_bytes()
  %q = call <64 x i1> @llvm.hexagon.V6.vandvrt(<16 x i32> %v, i32 -1)
  %r = call <16 x i32> @llvm.hexagon.V6.vandqrt(<64 x i1> %q, i32 -1)
  ret <16 x i32> %r
}

; expect: ??*64
define <16 x i32> @a_sum_across_lanes_spoils_all() {
  %r = call <16 x i32> @llvm.hexagon.V6.vprefixqb(<64 x i1> poison)
  ret <16 x i32> %r
}

; expect: 0f 00*6 f0
define <64 x i1> @a_lane_of_a_short_predicate_stands_for_its_bytes() {
  %m = bitcast i16 32769 to <16 x i1>
  %r = call <64 x i1> @llvm.hexagon.V6.pred.typecast.v64i1.v16i1(<16 x i1> %m)
  ret <64 x i1> %r
}

; Memory

; expect: 00*3 11*61
define <16 x i32> @a_masked_store_drops_low_address_bits_and_masked_poison() {
  %v = call <16 x i32> @vlalign_moves_poison_by_bytes()
  %q = call <64 x i1> @llvm.hexagon.V6.pred.scalar2(i32 3)
  call void @llvm.hexagon.V6.vS32b.nqpred.ai(<64 x i1> %q, ptr getelementptr (i8, ptr @block, i32 9), <16 x i32> %v)
  %r = call <16 x i32> @llvm.hexagon.V6.vL32b.pred.ai(i1 true, ptr getelementptr (i8, ptr @block, i32 65), i32 -64)
  ret <16 x i32> %r
}

; expect: ??*64
define <16 x i32> @a_load_that_does_not_run() {
  %r = call <16 x i32> @llvm.hexagon.V6.vL32b.pred.ai(i1 false, ptr null, i32 0)
  ret <16 x i32> %r
}

; expect: 02 00 03 00 02 00 03 00
define i64 @a_gather_reads_at_offsets() {
  %to = getelementptr i8, ptr @block, i32 128
  %base = ptrtoint ptr @table to i32
  call void @llvm.hexagon.V6.vgathermh(ptr %to, i32 %base, i32 5, <16 x i32> splat (i32 262146))
  %r = load i64, ptr %to
  ret i64 %r
}

; expect: 09 00 02 00 03 00 09 00
define <4 x i16> @the_older_masked_load_reads_no_lane_that_is_off() {
  %r = call <4 x i16> @llvm.masked.load.v4i16.p0(ptr @table, i32 2, <4 x i1> <i1 0, i1 1, i1 1, i1 0>, <4 x i16> splat (i16 9))
  ret <4 x i16> %r
}

; expect: 03 00 01 00
define <2 x i16> @a_gather_of_pointers() {
  %p = getelementptr i16, ptr @other, <2 x i32> <i32 2, i32 0>
  %r = call <2 x i16> @llvm.masked.gather.v2i16.v2p0(<2 x ptr> align 2 %p, <2 x i1> splat (i1 true), <2 x i16> poison)
  ret <2 x i16> %r
}

; expect: 01 00 03 00
define <2 x i16> @a_matrix_with_a_stride() {
  %r = call <2 x i16> @llvm.matrix.column.major.load.v2i16.i32(ptr @table, i32 2, i1 false, i32 1, i32 2)
  ret <2 x i16> %r
}

; expect: 05 ?? ?? ?? 06 00 00 00
define %pair @a_copy_by_value_leaves_the_original() {
  %p = alloca %pair
  store %pair { i8 5, i32 6 }, ptr %p
  call void @clear(ptr byval(%pair) %p)
  %r = load %pair, ptr %p
  ret %pair %r
}

define void @clear(ptr byval(%pair) %p) {
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 8, i1 false)
  ret void
}

; expect: 0c 00 00 00
define i32 @atomics_update_memory() {
  %p = alloca i32
  store i32 5, ptr %p
  %old = atomicrmw add ptr %p, i32 2 seq_cst
  %missed = cmpxchg ptr %p, i32 %old, i32 0 seq_cst seq_cst
  %now = extractvalue { i32, i1 } %missed, 0
  %r = add i32 %old, %now
  ret i32 %r
}

; Control and calls

; expect: 06 00 00 00
define i32 @pointers_in_an_initializer_lead_to_data_and_code() {
  %data = load ptr, ptr @links
  %code = load ptr, ptr getelementptr (i8, ptr @links, i32 4)
  %half = load i16, ptr %data
  %n = zext i16 %half to i32
  %r = call i32 %code(i32 %n)
  ret i32 %r
}

define i32 @factorial(i32 %n) {
  switch i32 %n, label %more [ i32 0, label %done ]
more:
  %less = sub i32 %n, 1
  %rest = call i32 @factorial(i32 %less)
  %r = mul i32 %rest, %n
  ret i32 %r
done:
  ret i32 1
}

; expect: 02
define i8 @phis_change_at_once() {
entry:
  br label %loop
loop:
  %a = phi i8 [ 1, %entry ], [ %b, %loop ]
  %b = phi i8 [ 2, %entry ], [ %a, %loop ]
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, 3
  br i1 %again, label %loop, label %done
done:
  ret i8 %b
}

; expect: 00 00 40 40
define float @the_c_library_has_maths() {
  %r = call float @log2f(float 8.0)
  ret float %r
}

; Halts

; expect: UNDEFINED: a branch's condition is poison
define void @branch_on_poison() {
  br i1 poison, label %done, label %done
done:
  ret void
}

; expect: UNDEFINED: a division overflows
define i8 @lowest_by_minus_one() {
  %r = srem i8 -128, -1
  ret i8 %r
}

; expect: UNDEFINED: the address 0x00010002 lacks the stated alignment of 4
define <16 x i32> @half_a_vector_keeps_its_alignment() {
  %r = load <16 x i32>, ptr inttoptr (i32 65538 to ptr), align 4
  ret <16 x i32> %r
}

; expect: 00*128
define <32 x i32> @a_whole_vector_promises_nothing_by_four() {
  %r = load <32 x i32>, ptr inttoptr (i32 65538 to ptr), align 4
  ret <32 x i32> %r
}

; expect: UNDEFINED: the address 0x00010004 lacks the stated alignment of 8
define <32 x i32> @a_whole_vector_promises_eight() {
  %r = load <32 x i32>, ptr inttoptr (i32 65540 to ptr), align 8
  ret <32 x i32> %r
}

; expect: UNDEFINED: an assumption does not hold
define void @a_false_alignment_assumption() {
  call void @llvm.assume(i1 true) [ "align"(ptr @block, i32 128, i32 4) ]
  ret void
}

; expect: UNDEFINED: an access is at offset 6 of a variable of 6 bytes
define i8 @past_the_end_of_a_variable() {
  %r = load i8, ptr getelementptr (i8, ptr @table, i32 6)
  ret i8 %r
}

; expect: UNDEFINED: accesses overlap that noalias, a scope or their types keep apart
define void @one_buffer_for_two_restricted_parameters() {
  call void @copy(ptr @block, ptr @block)
  ret void
}

define void @copy(ptr noalias %to, ptr %from) {
  %v = load i8, ptr %from
  store i8 %v, ptr %to
  ret void
}

; expect: UNDEFINED: accesses overlap that noalias, a scope or their types keep apart
define void @a_broken_scope() {
  %v = load i8, ptr @block, !alias.scope !3
  store i8 %v, ptr @block, !noalias !3
  ret void
}

; expect: 00
define i8 @a_scope_declared_anew_forgets() {
  %v = load i8, ptr @block, !alias.scope !3
  call void @llvm.experimental.noalias.scope.decl(metadata !3)
  store i8 %v, ptr @block, !noalias !3
  ret i8 %v
}

; expect: UNDEFINED: a store's byte mask holds poison
define void @a_poison_mask() {
  call void @llvm.hexagon.V6.vS32b.nqpred.ai(<64 x i1> poison, ptr @block, <16 x i32> zeroinitializer)
  ret void
}

; expect: UNSUPPORTED: cannot run llvm.sponentry.p0
define ptr @an_intrinsic_with_no_meaning() {
  %r = call ptr @llvm.sponentry.p0()
  ret ptr %r
}

; expect: UNSUPPORTED: cannot run inline assembly that leaves its statement or uses the machine's state
define i32 @assembly() {
  call void asm sideeffect " l2fetch($0,$1) ", "r,r"(ptr @block, i32 0)
  %r = call i32 asm "$0 = usr", "=r"()
  ret i32 %r
}

; expect: UNSUPPORTED: cannot run calls more than 500 deep
define i32 @deep_recursion() {
  %r = call i32 @factorial(i32 -1)
  ret i32 %r
}

; expect: LIMIT: still running after 1000000 steps
define void @endless() {
  br label %loop
loop:
  br label %loop
}

declare <32 x i32> @llvm.hexagon.V6.valignb.128B(<32 x i32>, <32 x i32>, i32)
declare <16 x i32> @llvm.hexagon.V6.vlalignb(<16 x i32>, <16 x i32>, i32)
declare <16 x i32> @llvm.hexagon.V6.vror(<16 x i32>, i32)
declare <16 x i32> @llvm.hexagon.V6.vmux(<64 x i1>, <16 x i32>, <16 x i32>)
declare <16 x i32> @llvm.hexagon.V6.vaddh(<16 x i32>, <16 x i32>)
declare <16 x i32> @llvm.hexagon.V6.vprefixqb(<64 x i1>)
declare <16 x i32> @llvm.hexagon.V6.vandqrt(<64 x i1>, i32)
declare <64 x i1> @llvm.hexagon.V6.vandvrt(<16 x i32>, i32)
declare <64 x i1> @llvm.hexagon.V6.pred.scalar2(i32)
declare <64 x i1> @llvm.hexagon.V6.pred.typecast.v64i1.v16i1(<16 x i1>)
declare <16 x i32> @llvm.hexagon.V6.vL32b.pred.ai(i1, ptr, i32)
declare void @llvm.hexagon.V6.vS32b.nqpred.ai(<64 x i1>, ptr, <16 x i32>)
declare void @llvm.hexagon.V6.vgathermh(ptr, i32, i32, <16 x i32>)
declare <4 x i16> @llvm.masked.load.v4i16.p0(ptr, i32, <4 x i1>, <4 x i16>)
declare <2 x i16> @llvm.masked.gather.v2i16.v2p0(<2 x ptr>, <2 x i1>, <2 x i16>)
declare <2 x i16> @llvm.matrix.column.major.load.v2i16.i32(ptr, i32, i1, i32, i32)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare void @llvm.assume(i1)
declare void @llvm.experimental.noalias.scope.decl(metadata)
declare ptr @llvm.sponentry.p0()
declare float @log2f(float)

!0 = !{i8 2, i8 1}
!1 = distinct !{!1}
!2 = distinct !{!2, !1}
!3 = !{!2}
