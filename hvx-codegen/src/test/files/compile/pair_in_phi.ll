; run: compile
; passes:
; option: pic
; The halves of a pair meet in phis, and are put together again at once.
; argument: n 0 3
define <64 x i32> @sums(<64 x i32> %start, i32 %n) {
entry:
  br label %loop
loop:
  %sum = phi <64 x i32> [ %start, %entry ], [ %next, %loop ]
  %left = phi i32 [ %n, %entry ], [ %less, %loop ]
  %next = call <64 x i32> @llvm.hexagon.V6.vaddw.dv.128B(<64 x i32> %sum, <64 x i32> %start)
  %less = add i32 %left, -1
  %more = icmp sgt i32 %less, 0
  br i1 %more, label %loop, label %done
done:
  %inverse = xor <64 x i32> %next, splat (i32 -1)
  ret <64 x i32> %inverse
}
