; bytes: out=2*n a=2*n b=0 align=out:2,a:2
; Division and remainder by constants.
source_filename = "lower/divide_by_constant.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %24

6:
  %7 = icmp ult i32 %3, 64
  br i1 %7, label %22, label %8

8:
  %9 = and i32 %3, 2147483584
  br label %10

10:
  %11 = phi i32 [ 0, %8 ], [ %18, %10 ]
  %12 = getelementptr inbounds nuw i16, ptr %1, i32 %11
  %13 = load <64 x i16>, ptr %12, align 2, !tbaa !6
  %14 = udiv <64 x i16> %13, splat (i16 7)
  %15 = urem <64 x i16> %13, splat (i16 10)
  %16 = add nuw nsw <64 x i16> %14, %15
  %17 = getelementptr inbounds nuw i16, ptr %0, i32 %11
  store <64 x i16> %16, ptr %17, align 2, !tbaa !6
  %18 = add nuw i32 %11, 64
  %19 = icmp eq i32 %18, %9
  br i1 %19, label %20, label %10, !llvm.loop !8

20:
  %21 = icmp eq i32 %3, %9
  br i1 %21, label %24, label %22

22:
  %23 = phi i32 [ 0, %6 ], [ %9, %20 ]
  br label %25

24:
  ret void

25:
  %26 = phi i32 [ %33, %25 ], [ %23, %22 ]
  %27 = getelementptr inbounds nuw i16, ptr %1, i32 %26
  %28 = load i16, ptr %27, align 2, !tbaa !6
  %29 = udiv i16 %28, 7
  %30 = urem i16 %28, 10
  %31 = add nuw nsw i16 %29, %30
  %32 = getelementptr inbounds nuw i16, ptr %0, i32 %26
  store i16 %31, ptr %32, align 2, !tbaa !6
  %33 = add nuw nsw i32 %26, 1
  %34 = icmp eq i32 %33, %3
  br i1 %34, label %24, label %25, !llvm.loop !12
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
!8 = distinct !{!8, !9, !10, !11}
!9 = !{!"llvm.loop.mustprogress"}
!10 = !{!"llvm.loop.isvectorized", i32 1}
!11 = !{!"llvm.loop.unroll.runtime.disable"}
!12 = distinct !{!12, !9, !11, !10}
