; run: lower
; passes: types
; Masks that come from scalars.
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %low = and i32 %n, 63
  %tail = call <40 x i1> @llvm.get.active.lane.mask.v40i1.i32(i32 7, i32 %low)
  %odd = trunc i32 %n to i1
  %m = select i1 %odd, <40 x i1> %tail, <40 x i1> splat (i1 true)
  %x = call <40 x i64> @llvm.masked.load.v40i64.p0(ptr align 1 %a, <40 x i1> %m, <40 x i64> zeroinitializer)
  %c = icmp ugt <40 x i64> %x, splat (i64 5)
  %bits = bitcast <40 x i1> %c to i40
  %all = icmp eq i40 %bits, -1
  %r = select i1 %all, i40 77, i40 %bits
  store i40 %r, ptr %out, align 1
  ret void
}

declare <40 x i1> @llvm.get.active.lane.mask.v40i1.i32(i32, i32)
declare <40 x i64> @llvm.masked.load.v40i64.p0(ptr, <40 x i1>, <40 x i64>)
