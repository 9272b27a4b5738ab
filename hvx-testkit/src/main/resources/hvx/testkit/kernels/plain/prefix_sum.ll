; bytes: out=2*n a=2*n b=0 align=out:2,a:2
; Inclusive prefix sum of 16-bit deltas, with wrap-around (delta decoding).
source_filename = "plain/prefix_sum.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  br i1 %6, label %8, label %7

7:
  ret void

8:
  %9 = phi i32 [ %15, %8 ], [ 0, %5 ]
  %10 = phi i16 [ %13, %8 ], [ 0, %5 ]
  %11 = getelementptr inbounds nuw i16, ptr %1, i32 %9
  %12 = load i16, ptr %11, align 2, !tbaa !6
  %13 = add i16 %12, %10
  %14 = getelementptr inbounds nuw i16, ptr %0, i32 %9
  store i16 %13, ptr %14, align 2, !tbaa !6
  %15 = add nuw nsw i32 %9, 1
  %16 = icmp eq i32 %15, %3
  br i1 %16, label %7, label %8, !llvm.loop !8
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!7, !7, i64 0}
!7 = !{!"short", !4, i64 0}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.mustprogress"}
