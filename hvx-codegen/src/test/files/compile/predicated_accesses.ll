; run: compile
; passes:
; option: pic
; expect: if \(!q\d\) vmem\(r\d+\+#1\):nt
; expect: if \(p\d\) vmemu
; reject: vand\(
define ptr @edges(ptr noalias %out, ptr %in, i32 %n) {
entry:
  %odd = trunc i32 %n to i1
  %v = load <32 x i32>, ptr %in, align 1
  %q = call <128 x i1> @llvm.hexagon.V6.pred.scalar2.128B(i32 %n)
  %held = call <32 x i32> @llvm.hexagon.V6.vandqrt.128B(<128 x i1> %q, i32 -1)
  br i1 %odd, label %more, label %last
more:
  %p = call <128 x i1> @llvm.hexagon.V6.pred.scalar2v2.128B(i32 %n)
  %other = call <32 x i32> @llvm.hexagon.V6.vandqrt.128B(<128 x i1> %p, i32 -1)
  call void @llvm.hexagon.V6.vmaskedstoreq.128B(<128 x i1> %p, ptr %out, <32 x i32> %v)
  br label %last
last:
  %either = phi <32 x i32> [ %held, %entry ], [ %other, %more ]
  %mask = call <128 x i1> @llvm.hexagon.V6.vandvrt.128B(<32 x i32> %either, i32 -1)
  %second = getelementptr i8, ptr %out, i32 128
  call void @llvm.hexagon.V6.vS32b.nt.nqpred.ai.128B(<128 x i1> %mask, ptr %second, <32 x i32> %v)
  %far = getelementptr i8, ptr %out, i32 3001
  %next = call ptr @llvm.hexagon.V6.vS32Ub.pred.pi.128B(i1 %odd, ptr %far, i32 128, <32 x i32> %v)
  call void @llvm.hexagon.V6.vS32b.npred.ai.128B(i1 %odd, ptr %next, i32 -256, <32 x i32> %v)
  ret ptr %next
}
