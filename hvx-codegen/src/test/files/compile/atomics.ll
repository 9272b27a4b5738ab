; run: compile
; passes:
; option: pic
; expect: memw_locked
; expect: memd_locked
; expect: barrier
@words = global [4 x i64] [i64 -3, i64 81985529216486895, i64 7, i64 0], align 8

define i64 @update(i32 %x, i8 %y, i64 %z, i32 %where) {
  %at = and i32 %where, 3
  %byte = getelementptr i8, ptr @words, i32 %at
  %a = atomicrmw add ptr @words, i32 %x seq_cst
  %b = atomicrmw umax ptr %byte, i8 %y monotonic
  %c = atomicrmw nand ptr getelementptr (i64, ptr @words, i32 1), i64 %z acq_rel
  %d = atomicrmw xchg ptr %byte, i8 %y monotonic
  fence seq_cst
  %wanted = and i32 %x, 7
  %try = cmpxchg ptr getelementptr (i64, ptr @words, i32 2), i32 %wanted, i32 %where seq_cst seq_cst
  %old = extractvalue { i32, i1 } %try, 0
  %won = extractvalue { i32, i1 } %try, 1
  %first = load atomic i64, ptr @words acquire, align 8
  %b.d = xor i8 %b, %d
  %wide = zext i8 %b.d to i32
  %chosen = select i1 %won, i32 %a, i32 %old
  %sum = add i32 %chosen, %wide
  %long = sext i32 %sum to i64
  %both = add i64 %long, %c
  %all = xor i64 %both, %first
  ret i64 %all
}
