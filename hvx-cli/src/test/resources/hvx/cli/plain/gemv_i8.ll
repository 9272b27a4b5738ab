; bytes: out=128 a=n//8*32 b=n//8 align=out:4
; GEMV: 32 rows of n/8 int8 weights times a uint8 vector, into int32.
source_filename = "plain/gemv_i8.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 8
  %7 = icmp sgt i32 %3, 7
  %8 = icmp ult i32 %6, 128
  %9 = icmp ult i32 %6, 256
  %10 = and i32 %6, 128
  %11 = and i32 %6, 268435200
  %12 = icmp eq i32 %6, %11
  %13 = icmp eq i32 %10, 0
  %14 = and i32 %6, 268435328
  %15 = icmp eq i32 %6, %14
  br label %16

16:
  %17 = phi i32 [ 0, %5 ], [ %74, %71 ]
  br i1 %7, label %18, label %71

18:
  %19 = mul nuw nsw i32 %17, %6
  %20 = getelementptr i8, ptr %1, i32 %19
  br i1 %8, label %67, label %21

21:
  br i1 %9, label %48, label %22

22:
  %23 = phi i32 [ %42, %22 ], [ 0, %21 ]
  %24 = phi <128 x i32> [ %40, %22 ], [ zeroinitializer, %21 ]
  %25 = phi <128 x i32> [ %41, %22 ], [ zeroinitializer, %21 ]
  %26 = getelementptr i8, ptr %20, i32 %23
  %27 = getelementptr i8, ptr %26, i32 128
  %28 = load <128 x i8>, ptr %26, align 1, !tbaa !6
  %29 = load <128 x i8>, ptr %27, align 1, !tbaa !6
  %30 = sext <128 x i8> %28 to <128 x i32>
  %31 = sext <128 x i8> %29 to <128 x i32>
  %32 = getelementptr inbounds nuw i8, ptr %2, i32 %23
  %33 = getelementptr inbounds nuw i8, ptr %32, i32 128
  %34 = load <128 x i8>, ptr %32, align 1, !tbaa !6
  %35 = load <128 x i8>, ptr %33, align 1, !tbaa !6
  %36 = zext <128 x i8> %34 to <128 x i32>
  %37 = zext <128 x i8> %35 to <128 x i32>
  %38 = mul nsw <128 x i32> %36, %30
  %39 = mul nsw <128 x i32> %37, %31
  %40 = add <128 x i32> %38, %24
  %41 = add <128 x i32> %39, %25
  %42 = add nuw i32 %23, 256
  %43 = icmp eq i32 %42, %11
  br i1 %43, label %44, label %22, !llvm.loop !7

44:
  %45 = add <128 x i32> %41, %40
  %46 = tail call i32 @llvm.vector.reduce.add.v128i32(<128 x i32> %45)
  br i1 %12, label %71, label %47

47:
  br i1 %13, label %67, label %48, !prof !11

48:
  %49 = phi i32 [ %11, %47 ], [ 0, %21 ]
  %50 = phi i32 [ %46, %47 ], [ 0, %21 ]
  %51 = insertelement <128 x i32> <i32 poison, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>, i32 %50, i64 0
  br label %52

52:
  %53 = phi i32 [ %49, %48 ], [ %63, %52 ]
  %54 = phi <128 x i32> [ %51, %48 ], [ %62, %52 ]
  %55 = getelementptr i8, ptr %20, i32 %53
  %56 = load <128 x i8>, ptr %55, align 1, !tbaa !6
  %57 = sext <128 x i8> %56 to <128 x i32>
  %58 = getelementptr inbounds nuw i8, ptr %2, i32 %53
  %59 = load <128 x i8>, ptr %58, align 1, !tbaa !6
  %60 = zext <128 x i8> %59 to <128 x i32>
  %61 = mul nsw <128 x i32> %60, %57
  %62 = add <128 x i32> %61, %54
  %63 = add nuw i32 %53, 128
  %64 = icmp eq i32 %63, %14
  br i1 %64, label %65, label %52, !llvm.loop !12

65:
  %66 = tail call i32 @llvm.vector.reduce.add.v128i32(<128 x i32> %62)
  br i1 %15, label %71, label %67

67:
  %68 = phi i32 [ 0, %18 ], [ %11, %47 ], [ %14, %65 ]
  %69 = phi i32 [ 0, %18 ], [ %46, %47 ], [ %66, %65 ]
  br label %76

70:
  ret void

71:
  %72 = phi i32 [ 0, %16 ], [ %66, %65 ], [ %46, %44 ], [ %86, %76 ]
  %73 = getelementptr inbounds nuw i32, ptr %0, i32 %17
  store i32 %72, ptr %73, align 4, !tbaa !2
  %74 = add nuw nsw i32 %17, 1
  %75 = icmp eq i32 %74, 32
  br i1 %75, label %70, label %16, !llvm.loop !13

76:
  %77 = phi i32 [ %87, %76 ], [ %68, %67 ]
  %78 = phi i32 [ %86, %76 ], [ %69, %67 ]
  %79 = getelementptr i8, ptr %20, i32 %77
  %80 = load i8, ptr %79, align 1, !tbaa !6
  %81 = sext i8 %80 to i32
  %82 = getelementptr inbounds nuw i8, ptr %2, i32 %77
  %83 = load i8, ptr %82, align 1, !tbaa !6
  %84 = zext i8 %83 to i32
  %85 = mul nsw i32 %84, %81
  %86 = add nsw i32 %85, %78
  %87 = add nuw nsw i32 %77, 1
  %88 = icmp eq i32 %87, %6
  br i1 %88, label %71, label %76, !llvm.loop !14
}

declare i32 @llvm.vector.reduce.add.v128i32(<128 x i32>) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8, !9, !10}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!"llvm.loop.isvectorized", i32 1}
!10 = !{!"llvm.loop.unroll.runtime.disable"}
!11 = !{!"branch_weights", i32 128, i32 128}
!12 = distinct !{!12, !8, !9, !10}
!13 = distinct !{!13, !8}
!14 = distinct !{!14, !8, !10, !9}
