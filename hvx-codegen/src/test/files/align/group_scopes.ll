; run: align
; option: always
; remark: %a, offsets 0 128, run-time shift
define void @f(ptr %out, ptr %a) {
  %x = load <32 x i32>, ptr %a, align 1, !noalias !0
  store <32 x i32> %x, ptr %out, align 1, !alias.scope !0
  %second = getelementptr i8, ptr %a, i32 128
  %y = load <32 x i32>, ptr %second, align 1, !noalias !0
  store <32 x i32> %y, ptr %out, align 1, !alias.scope !0
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
