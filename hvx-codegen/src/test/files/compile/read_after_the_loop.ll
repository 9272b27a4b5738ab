; run: compile
; passes:
; option: pic
; Each phi's last value is read after the loop, where its next one, a constant or poison, has been written already.
; argument: n 0 3
define i64 @last(i32 %n, i64 %wide) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %any = phi i32 [ 0, %entry ], [ 1, %loop ]
  %first = phi i1 [ true, %entry ], [ false, %loop ]
  %once = phi i32 [ %n, %entry ], [ poison, %loop ]
  %pair = phi i64 [ %wide, %entry ], [ 5, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  %kept = select i1 %first, i32 %once, i32 100
  %sum = add i32 %kept, %any
  %long = zext i32 %sum to i64
  %all = add i64 %long, %pair
  ret i64 %all
}
