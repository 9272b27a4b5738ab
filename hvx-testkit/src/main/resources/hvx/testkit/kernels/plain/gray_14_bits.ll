; bytes: out=n a=3*n b=0
; Packed RGB to gray with 14-bit coefficients and rounding.
source_filename = "plain/gray_14_bits.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  br i1 %6, label %8, label %7

7:
  ret void

8:
  %9 = phi i32 [ %28, %8 ], [ 0, %5 ]
  %10 = phi ptr [ %29, %8 ], [ %1, %5 ]
  %11 = load i8, ptr %10, align 1, !tbaa !6
  %12 = zext i8 %11 to i32
  %13 = mul nuw nsw i32 %12, 4899
  %14 = getelementptr inbounds nuw i8, ptr %10, i32 1
  %15 = load i8, ptr %14, align 1, !tbaa !6
  %16 = zext i8 %15 to i32
  %17 = mul nuw nsw i32 %16, 9617
  %18 = getelementptr inbounds nuw i8, ptr %10, i32 2
  %19 = load i8, ptr %18, align 1, !tbaa !6
  %20 = zext i8 %19 to i32
  %21 = mul nuw nsw i32 %20, 1868
  %22 = add nuw nsw i32 %13, 8192
  %23 = add nuw nsw i32 %22, %17
  %24 = add nuw nsw i32 %23, %21
  %25 = lshr i32 %24, 14
  %26 = trunc nuw i32 %25 to i8
  %27 = getelementptr inbounds nuw i8, ptr %0, i32 %9
  store i8 %26, ptr %27, align 1, !tbaa !6
  %28 = add nuw nsw i32 %9, 1
  %29 = getelementptr inbounds nuw i8, ptr %10, i32 3
  %30 = icmp eq i32 %28, %3
  br i1 %30, label %7, label %8, !llvm.loop !7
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
