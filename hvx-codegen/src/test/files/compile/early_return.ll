; run: compile
; passes:
; option: pic
; The path that only returns makes no frame, and the last call is a jump.
; expect: (?s)jumpr(:n?t)? r31.*allocframe|allocframe.*jumpr(:n?t)? r31
; expect: jump twice
define internal i32 @twice(i32 %x) noinline {
  %r = shl i32 %x, 1
  ret i32 %r
}

define i32 @maybe(i32 %x) {
entry:
  %small = icmp ult i32 %x, 20
  br i1 %small, label %done, label %work
work:
  %a = call i32 @twice(i32 %x)
  %b = add i32 %a, 1
  %c = tail call i32 @twice(i32 %b)
  ret i32 %c
done:
  ret i32 %x
}
