; run: align
; option: always
; remark: %a + 3, offsets 0 128, constant shifts
; count: 3 = load .* align 128
; count: 2 valignbi.*i32 3
define void @f(ptr align 128 %out, ptr align 128 %a) {
  %first = getelementptr i8, ptr %a, i32 3
  %x = load <32 x i32>, ptr %first, align 1
  %second = getelementptr i8, ptr %first, i32 128
  %y = load <32 x i32>, ptr %second, align 1
  %sum = add <32 x i32> %x, %y
  store <32 x i32> %sum, ptr %out, align 128
  ret void
}
