; run: compile
; passes:
; option: pic
; This guard lets a count of zero through, which means 2^32 trips.
; reject: loop0\(
; argument: n 1 14
define i32 @f(i32 %n, i32 %x) {
entry:
  %before = add i32 %n, -1
  %half = lshr i32 %before, 1
  %all = add i32 %half, 1
  %over = and i32 %all, 7
  %low = and i32 %before, 14
  %none = icmp eq i32 %low, 12
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %y = phi i32 [ %x, %entry ], [ %z, %loop ]
  %z = mul i32 %y, %x
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %over
  br i1 %done, label %exit, label %loop
exit:
  %result = phi i32 [ 0, %entry ], [ %z, %loop ]
  ret i32 %result
}
