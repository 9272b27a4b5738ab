; run: lower
; passes: types
; Under -mhvx-ieee-fp each operation on halves is one instruction, fused or not, and so is each conversion.
; count: 1 V6.vcvt.hf.uh
; count: 1 V6.vmpy.hf.hf.acc
; count: 1 V6.vcvt.sf.hf
; count: 2 V6.vsub.sf.sf
; count: 1 V6.vcvt.hf.sf
; count: 0 qf|V6.vshuff|V6.vdeal
define void @f(ptr noalias %out, ptr noalias %a) "target-cpu"="hexagonv68" "target-features"="+hvxv68,+hvx-length128b,+hvx-ieee-fp" {
  %x = load <64 x i16>, ptr %a, align 1
  %h = uitofp <64 x i16> %x to <64 x half>
  %m = call <64 x half> @llvm.fma.v64f16(<64 x half> %h, <64 x half> splat (half 0xH3555), <64 x half> splat (half 0xH3C01))
  %w = fpext <64 x half> %m to <64 x float>
  %d = fsub <64 x float> %w, splat (float 0.375)
  %r = fptrunc <64 x float> %d to <64 x half>
  store <64 x half> %r, ptr %out, align 1
  ret void
}

declare <64 x half> @llvm.fma.v64f16(<64 x half>, <64 x half>, <64 x half>)
