; bytes: out=4*n a=n b=2*n align=out:4,b:2
; A 32-bit multiply whose operands are known to be narrow.
source_filename = "lower/narrow_multiply.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %59

6:
  %7 = icmp ult i32 %3, 64
  br i1 %7, label %57, label %8

8:
  %9 = icmp ult i32 %3, 256
  br i1 %9, label %39, label %10

10:
  %11 = and i32 %3, 192
  %12 = and i32 %3, 2147483392
  br label %13

13:
  %14 = phi i32 [ 0, %10 ], [ %33, %13 ]
  %15 = getelementptr inbounds nuw i8, ptr %1, i32 %14
  %16 = getelementptr inbounds nuw i8, ptr %15, i32 128
  %17 = load <128 x i8>, ptr %15, align 1, !tbaa !6
  %18 = load <128 x i8>, ptr %16, align 1, !tbaa !6
  %19 = zext <128 x i8> %17 to <128 x i32>
  %20 = zext <128 x i8> %18 to <128 x i32>
  %21 = getelementptr inbounds nuw i16, ptr %2, i32 %14
  %22 = getelementptr inbounds nuw i8, ptr %21, i32 256
  %23 = load <128 x i16>, ptr %21, align 2, !tbaa !7
  %24 = load <128 x i16>, ptr %22, align 2, !tbaa !7
  %25 = ashr <128 x i16> %23, splat (i16 2)
  %26 = ashr <128 x i16> %24, splat (i16 2)
  %27 = sext <128 x i16> %25 to <128 x i32>
  %28 = sext <128 x i16> %26 to <128 x i32>
  %29 = mul nsw <128 x i32> %27, %19
  %30 = mul nsw <128 x i32> %28, %20
  %31 = getelementptr inbounds nuw i32, ptr %0, i32 %14
  %32 = getelementptr inbounds nuw i8, ptr %31, i32 512
  store <128 x i32> %29, ptr %31, align 4, !tbaa !2
  store <128 x i32> %30, ptr %32, align 4, !tbaa !2
  %33 = add nuw i32 %14, 256
  %34 = icmp eq i32 %33, %12
  br i1 %34, label %35, label %13, !llvm.loop !9

35:
  %36 = icmp eq i32 %3, %12
  br i1 %36, label %59, label %37

37:
  %38 = icmp eq i32 %11, 0
  br i1 %38, label %57, label %39, !prof !13

39:
  %40 = phi i32 [ %12, %37 ], [ 0, %8 ]
  %41 = and i32 %3, 2147483584
  br label %42

42:
  %43 = phi i32 [ %40, %39 ], [ %53, %42 ]
  %44 = getelementptr inbounds nuw i8, ptr %1, i32 %43
  %45 = load <64 x i8>, ptr %44, align 1, !tbaa !6
  %46 = zext <64 x i8> %45 to <64 x i32>
  %47 = getelementptr inbounds nuw i16, ptr %2, i32 %43
  %48 = load <64 x i16>, ptr %47, align 2, !tbaa !7
  %49 = ashr <64 x i16> %48, splat (i16 2)
  %50 = sext <64 x i16> %49 to <64 x i32>
  %51 = mul nsw <64 x i32> %50, %46
  %52 = getelementptr inbounds nuw i32, ptr %0, i32 %43
  store <64 x i32> %51, ptr %52, align 4, !tbaa !2
  %53 = add nuw i32 %43, 64
  %54 = icmp eq i32 %53, %41
  br i1 %54, label %55, label %42, !llvm.loop !14

55:
  %56 = icmp eq i32 %3, %41
  br i1 %56, label %59, label %57

57:
  %58 = phi i32 [ 0, %6 ], [ %12, %37 ], [ %41, %55 ]
  br label %60

59:
  ret void

60:
  %61 = phi i32 [ %71, %60 ], [ %58, %57 ]
  %62 = getelementptr inbounds nuw i8, ptr %1, i32 %61
  %63 = load i8, ptr %62, align 1, !tbaa !6
  %64 = zext i8 %63 to i32
  %65 = getelementptr inbounds nuw i16, ptr %2, i32 %61
  %66 = load i16, ptr %65, align 2, !tbaa !7
  %67 = ashr i16 %66, 2
  %68 = sext i16 %67 to i32
  %69 = mul nsw i32 %68, %64
  %70 = getelementptr inbounds nuw i32, ptr %0, i32 %61
  store i32 %69, ptr %70, align 4, !tbaa !2
  %71 = add nuw nsw i32 %61, 1
  %72 = icmp eq i32 %71, %3
  br i1 %72, label %59, label %60, !llvm.loop !15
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
!13 = !{!"branch_weights", i32 64, i32 192}
!14 = distinct !{!14, !10, !11, !12}
!15 = distinct !{!15, !10, !12, !11}
