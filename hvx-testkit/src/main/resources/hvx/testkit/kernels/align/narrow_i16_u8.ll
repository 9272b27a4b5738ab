; bytes: out=n a=2*n b=0 align=a:2
; The input stream advances twice as fast as the output.
source_filename = "align/narrow_i16_u8.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %47

6:
  %7 = icmp ult i32 %3, 16
  br i1 %7, label %45, label %8

8:
  %9 = icmp ult i32 %3, 256
  br i1 %9, label %31, label %10

10:
  %11 = and i32 %3, 240
  %12 = and i32 %3, 2147483392
  br label %13

13:
  %14 = phi i32 [ 0, %10 ], [ %25, %13 ]
  %15 = getelementptr inbounds nuw i16, ptr %1, i32 %14
  %16 = getelementptr inbounds nuw i8, ptr %15, i32 256
  %17 = load <128 x i16>, ptr %15, align 2, !tbaa !6
  %18 = load <128 x i16>, ptr %16, align 2, !tbaa !6
  %19 = lshr <128 x i16> %17, splat (i16 5)
  %20 = lshr <128 x i16> %18, splat (i16 5)
  %21 = trunc <128 x i16> %19 to <128 x i8>
  %22 = trunc <128 x i16> %20 to <128 x i8>
  %23 = getelementptr inbounds nuw i8, ptr %0, i32 %14
  %24 = getelementptr inbounds nuw i8, ptr %23, i32 128
  store <128 x i8> %21, ptr %23, align 1, !tbaa !8
  store <128 x i8> %22, ptr %24, align 1, !tbaa !8
  %25 = add nuw i32 %14, 256
  %26 = icmp eq i32 %25, %12
  br i1 %26, label %27, label %13, !llvm.loop !9

27:
  %28 = icmp eq i32 %3, %12
  br i1 %28, label %47, label %29

29:
  %30 = icmp eq i32 %11, 0
  br i1 %30, label %45, label %31, !prof !13

31:
  %32 = phi i32 [ %12, %29 ], [ 0, %8 ]
  %33 = and i32 %3, 2147483632
  br label %34

34:
  %35 = phi i32 [ %32, %31 ], [ %41, %34 ]
  %36 = getelementptr inbounds nuw i16, ptr %1, i32 %35
  %37 = load <16 x i16>, ptr %36, align 2, !tbaa !6
  %38 = lshr <16 x i16> %37, splat (i16 5)
  %39 = trunc <16 x i16> %38 to <16 x i8>
  %40 = getelementptr inbounds nuw i8, ptr %0, i32 %35
  store <16 x i8> %39, ptr %40, align 1, !tbaa !8
  %41 = add nuw i32 %35, 16
  %42 = icmp eq i32 %41, %33
  br i1 %42, label %43, label %34, !llvm.loop !14

43:
  %44 = icmp eq i32 %3, %33
  br i1 %44, label %47, label %45

45:
  %46 = phi i32 [ 0, %6 ], [ %12, %29 ], [ %33, %43 ]
  br label %48

47:
  ret void

48:
  %49 = phi i32 [ %55, %48 ], [ %46, %45 ]
  %50 = getelementptr inbounds nuw i16, ptr %1, i32 %49
  %51 = load i16, ptr %50, align 2, !tbaa !6
  %52 = lshr i16 %51, 5
  %53 = trunc i16 %52 to i8
  %54 = getelementptr inbounds nuw i8, ptr %0, i32 %49
  store i8 %53, ptr %54, align 1, !tbaa !8
  %55 = add nuw nsw i32 %49, 1
  %56 = icmp eq i32 %55, %3
  br i1 %56, label %47, label %48, !llvm.loop !15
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
!8 = !{!4, !4, i64 0}
!9 = distinct !{!9, !10, !11, !12}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{!"llvm.loop.isvectorized", i32 1}
!12 = !{!"llvm.loop.unroll.runtime.disable"}
!13 = !{!"branch_weights", i32 16, i32 240}
!14 = distinct !{!14, !10, !11, !12}
!15 = distinct !{!15, !10, !12, !11}
