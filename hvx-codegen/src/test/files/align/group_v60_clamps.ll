; run: align
; option: always
; remark: (v60, 128-byte vectors)
; count: 3 = load .* align 128
; count: 0 vL32b.pred
define void @f(ptr align 128 %out, ptr %a) "target-cpu"="hexagonv60" "target-features"="+hvxv60,+hvx-length128b" {
  %x = load <32 x i32>, ptr %a, align 1
  %second = getelementptr i8, ptr %a, i32 128
  %y = load <32 x i32>, ptr %second, align 1
  %sum = add <32 x i32> %x, %y
  store <32 x i32> %sum, ptr %out, align 128
  ret void
}
