; run: align
; remark: left load group: realigning would not pay
; count: 2 = load .* align 1$
define void @f(ptr align 128 %out, ptr %a) {
  %x = load <32 x i32>, ptr %a, align 1
  %second = getelementptr i8, ptr %a, i32 128
  %y = load <32 x i32>, ptr %second, align 1
  %sum = add <32 x i32> %x, %y
  store <32 x i32> %sum, ptr %out, align 128
  ret void
}
