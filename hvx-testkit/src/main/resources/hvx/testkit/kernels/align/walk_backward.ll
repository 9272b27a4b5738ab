; bytes: out=n//128*128 a=n//128*128 b=n//128*128
; Streams that run toward lower addresses.
source_filename = "align/walk_backward.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 127
  br i1 %5, label %6, label %8

6:
  %7 = lshr i32 %3, 7
  br label %9

8:
  ret void

9:
  %10 = phi i32 [ %11, %9 ], [ %7, %6 ]
  %11 = add nsw i32 %10, -1
  %12 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %11
  %13 = load <128 x i8>, ptr %12, align 1, !tbaa !6
  %14 = getelementptr inbounds nuw <128 x i8>, ptr %2, i32 %11
  %15 = load <128 x i8>, ptr %14, align 1, !tbaa !6
  %16 = xor <128 x i8> %15, %13
  %17 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %11
  store <128 x i8> %16, ptr %17, align 1, !tbaa !6
  %18 = icmp samesign ugt i32 %10, 1
  br i1 %18, label %9, label %8, !llvm.loop !7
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
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.mustprogress"}
