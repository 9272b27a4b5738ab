; bytes: out=2*n a=n b=n align=out:2
; The output stream advances twice as fast as the inputs.
source_filename = "align/widen_u8_i16.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %56

6:
  %7 = icmp ult i32 %3, 128
  br i1 %7, label %54, label %8

8:
  %9 = icmp ult i32 %3, 256
  br i1 %9, label %37, label %10

10:
  %11 = and i32 %3, 128
  %12 = and i32 %3, 2147483392
  br label %13

13:
  %14 = phi i32 [ 0, %10 ], [ %31, %13 ]
  %15 = getelementptr inbounds nuw i8, ptr %1, i32 %14
  %16 = getelementptr inbounds nuw i8, ptr %15, i32 128
  %17 = load <128 x i8>, ptr %15, align 1, !tbaa !6
  %18 = load <128 x i8>, ptr %16, align 1, !tbaa !6
  %19 = zext <128 x i8> %17 to <128 x i16>
  %20 = zext <128 x i8> %18 to <128 x i16>
  %21 = getelementptr inbounds nuw i8, ptr %2, i32 %14
  %22 = getelementptr inbounds nuw i8, ptr %21, i32 128
  %23 = load <128 x i8>, ptr %21, align 1, !tbaa !6
  %24 = load <128 x i8>, ptr %22, align 1, !tbaa !6
  %25 = zext <128 x i8> %23 to <128 x i16>
  %26 = zext <128 x i8> %24 to <128 x i16>
  %27 = sub nsw <128 x i16> %19, %25
  %28 = sub nsw <128 x i16> %20, %26
  %29 = getelementptr inbounds nuw i16, ptr %0, i32 %14
  %30 = getelementptr inbounds nuw i8, ptr %29, i32 256
  store <128 x i16> %27, ptr %29, align 2, !tbaa !7
  store <128 x i16> %28, ptr %30, align 2, !tbaa !7
  %31 = add nuw i32 %14, 256
  %32 = icmp eq i32 %31, %12
  br i1 %32, label %33, label %13, !llvm.loop !9

33:
  %34 = icmp eq i32 %3, %12
  br i1 %34, label %56, label %35

35:
  %36 = icmp eq i32 %11, 0
  br i1 %36, label %54, label %37, !prof !13

37:
  %38 = phi i32 [ %12, %35 ], [ 0, %8 ]
  %39 = and i32 %3, 2147483520
  br label %40

40:
  %41 = phi i32 [ %38, %37 ], [ %50, %40 ]
  %42 = getelementptr inbounds nuw i8, ptr %1, i32 %41
  %43 = load <128 x i8>, ptr %42, align 1, !tbaa !6
  %44 = zext <128 x i8> %43 to <128 x i16>
  %45 = getelementptr inbounds nuw i8, ptr %2, i32 %41
  %46 = load <128 x i8>, ptr %45, align 1, !tbaa !6
  %47 = zext <128 x i8> %46 to <128 x i16>
  %48 = sub nsw <128 x i16> %44, %47
  %49 = getelementptr inbounds nuw i16, ptr %0, i32 %41
  store <128 x i16> %48, ptr %49, align 2, !tbaa !7
  %50 = add nuw i32 %41, 128
  %51 = icmp eq i32 %50, %39
  br i1 %51, label %52, label %40, !llvm.loop !14

52:
  %53 = icmp eq i32 %3, %39
  br i1 %53, label %56, label %54

54:
  %55 = phi i32 [ 0, %6 ], [ %12, %35 ], [ %39, %52 ]
  br label %57

56:
  ret void

57:
  %58 = phi i32 [ %67, %57 ], [ %55, %54 ]
  %59 = getelementptr inbounds nuw i8, ptr %1, i32 %58
  %60 = load i8, ptr %59, align 1, !tbaa !6
  %61 = zext i8 %60 to i16
  %62 = getelementptr inbounds nuw i8, ptr %2, i32 %58
  %63 = load i8, ptr %62, align 1, !tbaa !6
  %64 = zext i8 %63 to i16
  %65 = sub nsw i16 %61, %64
  %66 = getelementptr inbounds nuw i16, ptr %0, i32 %58
  store i16 %65, ptr %66, align 2, !tbaa !7
  %67 = add nuw nsw i32 %58, 1
  %68 = icmp eq i32 %67, %3
  br i1 %68, label %56, label %57, !llvm.loop !15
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
!7 = !{!8, !8, i64 0}
!8 = !{!"short", !4, i64 0}
!9 = distinct !{!9, !10, !11, !12}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{!"llvm.loop.isvectorized", i32 1}
!12 = !{!"llvm.loop.unroll.runtime.disable"}
!13 = !{!"branch_weights", i32 128, i32 128}
!14 = distinct !{!14, !10, !11, !12}
!15 = distinct !{!15, !10, !12, !11}
