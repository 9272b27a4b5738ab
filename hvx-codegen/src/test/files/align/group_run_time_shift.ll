; run: align
; option: always
; remark: %a, offsets 0 128, run-time shift
; count: 2 = load .* align 128
; count: 1 vL32b.pred
; count: 2 valignb
define void @f(ptr align 128 %out, ptr %a) {
  %x = load <32 x i32>, ptr %a, align 1
  %second = getelementptr i8, ptr %a, i32 128
  %y = load <32 x i32>, ptr %second, align 1
  %sum = add <32 x i32> %x, %y
  store <32 x i32> %sum, ptr %out, align 128
  ret void
}
