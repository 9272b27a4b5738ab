; run: compile
; passes:
; option: pic
; expect: \.word \.Ldense
; argument: x -3 12
define i32 @dense(ptr %p, i32 %x) {
entry:
  switch i32 %x, label %other [ i32 -1, label %a  i32 0, label %b  i32 1, label %b  i32 3, label %c  i32 4, label %a
                                i32 6, label %done  i32 7, label %c ]
a:
  store i8 1, ptr %p
  br label %done
b:
  store i8 2, ptr %p
  br label %done
c:
  store i8 3, ptr %p
  br label %other
other:
  br label %done
done:
  %r = phi i32 [ 10, %a ], [ 20, %b ], [ %x, %other ], [ 60, %entry ]
  ret i32 %r
}

define i32 @sparse(i32 %x) {
entry:
  %wide = sext i32 %x to i64
  %far = shl i64 %wide, 61
  switch i64 %far, label %other [ i64 -9223372036854775808, label %a  i64 0, label %b  i64 2305843009213693952, label %a
                                  i64 6917529027641081856, label %b  i64 9223372036854775807, label %a ]
a:
  ret i32 1
b:
  ret i32 2
other:
  ret i32 %x
}
