; A select of masks hides poison on the side that it does not take, so that side is frozen. Machine code does not pay for that.
; run: compile
; reject: vand\(
; count: 1 = and\(q\d,!q\d\)
; count: 1 = or\(q\d,q\d\)
define void @f(ptr noalias %o, ptr noalias %a, ptr noalias %b) "target-cpu"="hexagonv73" "target-features"="+hvxv73,+hvx-length128b" {
  %x = load <64 x i16>, ptr %a, align 128
  %y = load <64 x i16>, ptr %b, align 128
  %c = icmp sgt <64 x i16> %x, splat (i16 5)
  %d = icmp sle <64 x i16> %y, %x
  %m = select <64 x i1> %c, <64 x i1> %d, <64 x i1> zeroinitializer
  %e = icmp eq <64 x i16> %y, splat (i16 9)
  %n = select <64 x i1> %m, <64 x i1> splat (i1 true), <64 x i1> %e
  %r = select <64 x i1> %n, <64 x i16> %x, <64 x i16> %y
  store <64 x i16> %r, ptr %o, align 128
  ret void
}
