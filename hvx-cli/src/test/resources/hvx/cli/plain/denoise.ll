; bytes: out=n a=n b=n
; Temporal denoise on bytes: the rounded average where two frames differ little, else a saturating add of the difference.
source_filename = "plain/denoise.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  br i1 %6, label %7, label %67

7:
  %8 = icmp ult i32 %3, 16
  br i1 %8, label %65, label %9

9:
  %10 = icmp ult i32 %3, 128
  br i1 %10, label %39, label %11

11:
  %12 = and i32 %3, 112
  %13 = and i32 %3, 2147483520
  br label %14

14:
  %15 = phi i32 [ 0, %11 ], [ %33, %14 ]
  %16 = getelementptr inbounds nuw i8, ptr %1, i32 %15
  %17 = load <128 x i8>, ptr %16, align 1, !tbaa !6
  %18 = zext <128 x i8> %17 to <128 x i32>
  %19 = getelementptr inbounds nuw i8, ptr %2, i32 %15
  %20 = load <128 x i8>, ptr %19, align 1, !tbaa !6
  %21 = zext <128 x i8> %20 to <128 x i32>
  %22 = sub nsw <128 x i32> %18, %21
  %23 = tail call <128 x i32> @llvm.abs.v128i32(<128 x i32> %22, i1 true)
  %24 = icmp samesign ult <128 x i32> %23, splat (i32 40)
  %25 = add nuw nsw <128 x i32> %23, %18
  %26 = tail call <128 x i32> @llvm.umin.v128i32(<128 x i32> %25, <128 x i32> splat (i32 255))
  %27 = add nuw nsw <128 x i32> %18, splat (i32 1)
  %28 = add nuw nsw <128 x i32> %27, %21
  %29 = lshr <128 x i32> %28, splat (i32 1)
  %30 = select <128 x i1> %24, <128 x i32> %29, <128 x i32> %26
  %31 = trunc nuw <128 x i32> %30 to <128 x i8>
  %32 = getelementptr inbounds nuw i8, ptr %0, i32 %15
  store <128 x i8> %31, ptr %32, align 1, !tbaa !6
  %33 = add nuw i32 %15, 128
  %34 = icmp eq i32 %33, %13
  br i1 %34, label %35, label %14, !llvm.loop !7

35:
  %36 = icmp eq i32 %3, %13
  br i1 %36, label %67, label %37

37:
  %38 = icmp eq i32 %12, 0
  br i1 %38, label %65, label %39, !prof !11

39:
  %40 = phi i32 [ %13, %37 ], [ 0, %9 ]
  %41 = and i32 %3, 2147483632
  br label %42

42:
  %43 = phi i32 [ %40, %39 ], [ %61, %42 ]
  %44 = getelementptr inbounds nuw i8, ptr %1, i32 %43
  %45 = load <16 x i8>, ptr %44, align 1, !tbaa !6
  %46 = zext <16 x i8> %45 to <16 x i32>
  %47 = getelementptr inbounds nuw i8, ptr %2, i32 %43
  %48 = load <16 x i8>, ptr %47, align 1, !tbaa !6
  %49 = zext <16 x i8> %48 to <16 x i32>
  %50 = sub nsw <16 x i32> %46, %49
  %51 = tail call <16 x i32> @llvm.abs.v16i32(<16 x i32> %50, i1 true)
  %52 = icmp samesign ult <16 x i32> %51, splat (i32 40)
  %53 = add nuw nsw <16 x i32> %51, %46
  %54 = tail call <16 x i32> @llvm.umin.v16i32(<16 x i32> %53, <16 x i32> splat (i32 255))
  %55 = add nuw nsw <16 x i32> %46, splat (i32 1)
  %56 = add nuw nsw <16 x i32> %55, %49
  %57 = lshr <16 x i32> %56, splat (i32 1)
  %58 = select <16 x i1> %52, <16 x i32> %57, <16 x i32> %54
  %59 = trunc nuw <16 x i32> %58 to <16 x i8>
  %60 = getelementptr inbounds nuw i8, ptr %0, i32 %43
  store <16 x i8> %59, ptr %60, align 1, !tbaa !6
  %61 = add nuw i32 %43, 16
  %62 = icmp eq i32 %61, %41
  br i1 %62, label %63, label %42, !llvm.loop !12

63:
  %64 = icmp eq i32 %3, %41
  br i1 %64, label %67, label %65

65:
  %66 = phi i32 [ 0, %7 ], [ %13, %37 ], [ %41, %63 ]
  br label %68

67:
  ret void

68:
  %69 = phi i32 [ %90, %86 ], [ %66, %65 ]
  %70 = getelementptr inbounds nuw i8, ptr %1, i32 %69
  %71 = load i8, ptr %70, align 1, !tbaa !6
  %72 = zext i8 %71 to i32
  %73 = getelementptr inbounds nuw i8, ptr %2, i32 %69
  %74 = load i8, ptr %73, align 1, !tbaa !6
  %75 = zext i8 %74 to i32
  %76 = sub nsw i32 %72, %75
  %77 = tail call range(i32 0, 256) i32 @llvm.abs.i32(i32 range(i32 -255, 256) %76, i1 true)
  %78 = icmp samesign ult i32 %77, 40
  br i1 %78, label %79, label %83

79:
  %80 = add nuw nsw i32 %72, 1
  %81 = add nuw nsw i32 %80, %75
  %82 = lshr i32 %81, 1
  br label %86

83:
  %84 = add nuw nsw i32 %77, %72
  %85 = tail call i32 @llvm.umin.i32(i32 %84, i32 255)
  br label %86

86:
  %87 = phi i32 [ %82, %79 ], [ %85, %83 ]
  %88 = trunc nuw i32 %87 to i8
  %89 = getelementptr inbounds nuw i8, ptr %0, i32 %69
  store i8 %88, ptr %89, align 1, !tbaa !6
  %90 = add nuw nsw i32 %69, 1
  %91 = icmp eq i32 %90, %3
  br i1 %91, label %67, label %68, !llvm.loop !13
}

declare i32 @llvm.abs.i32(i32, i1 immarg) #1

declare i32 @llvm.umin.i32(i32, i32) #2

declare <128 x i32> @llvm.abs.v128i32(<128 x i32>, i1 immarg) #1

declare <128 x i32> @llvm.umin.v128i32(<128 x i32>, <128 x i32>) #2

declare <16 x i32> @llvm.abs.v16i32(<16 x i32>, i1 immarg) #1

declare <16 x i32> @llvm.umin.v16i32(<16 x i32>, <16 x i32>) #2

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
!11 = !{!"branch_weights", i32 16, i32 112}
!12 = distinct !{!12, !8, !9, !10}
!13 = distinct !{!13, !8, !10, !9}
