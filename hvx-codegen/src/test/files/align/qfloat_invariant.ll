; Computing in the store's alignment would rotate %q, and so drop its hidden bits.
; run: align
; target: v79 128
; option: always
; argument: n 1 8
; reject: vlalignb.128B\(<32 x i32> %q
define void @f(ptr noalias %out, ptr noalias %in, ptr noalias align 128 %bias, i32 %n) {
entry:
  %b = load <32 x i32>, ptr %bias, align 128
  %q = call <32 x i32> @llvm.hexagon.V6.vmpy.qf32.sf.128B(<32 x i32> %b, <32 x i32> %b)
  br label %loop

loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %from = getelementptr <32 x i32>, ptr %in, i32 %i
  %to = getelementptr <32 x i32>, ptr %out, i32 %i
  %x = load <32 x i32>, ptr %from, align 4
  %sum = call <32 x i32> @llvm.hexagon.V6.vadd.qf32.mix.128B(<32 x i32> %q, <32 x i32> %x)
  %y = call <32 x i32> @llvm.hexagon.V6.vconv.sf.qf32.128B(<32 x i32> %sum)
  store <32 x i32> %y, ptr %to, align 4
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  ret void
}

declare <32 x i32> @llvm.hexagon.V6.vmpy.qf32.sf.128B(<32 x i32>, <32 x i32>)
declare <32 x i32> @llvm.hexagon.V6.vadd.qf32.mix.128B(<32 x i32>, <32 x i32>)
declare <32 x i32> @llvm.hexagon.V6.vconv.sf.qf32.128B(<32 x i32>)
