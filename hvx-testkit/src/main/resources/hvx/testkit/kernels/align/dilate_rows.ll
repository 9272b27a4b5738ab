; bytes: out=3*stride+n a=5*stride+n b=0
; Nested loops over rows whose stride changes the misalignment from row to row.
source_filename = "align/dilate_rows.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  %7 = shl nsw i32 %4, 1
  %8 = icmp ult i32 %3, 128
  %9 = icmp ult i32 %3, 256
  %10 = and i32 %3, 128
  %11 = and i32 %3, 2147483392
  %12 = icmp eq i32 %3, %11
  %13 = icmp eq i32 %10, 0
  %14 = and i32 %3, 2147483520
  %15 = icmp eq i32 %3, %14
  br label %16

16:
  %17 = phi i32 [ 0, %5 ], [ %66, %65 ]
  %18 = phi ptr [ %0, %5 ], [ %68, %65 ]
  %19 = phi ptr [ %1, %5 ], [ %67, %65 ]
  br i1 %6, label %20, label %65

20:
  br i1 %8, label %62, label %21

21:
  br i1 %9, label %46, label %22

22:
  %23 = phi i32 [ %42, %22 ], [ 0, %21 ]
  %24 = getelementptr inbounds nuw i8, ptr %19, i32 %23
  %25 = getelementptr inbounds nuw i8, ptr %24, i32 128
  %26 = load <128 x i8>, ptr %24, align 1, !tbaa !6
  %27 = load <128 x i8>, ptr %25, align 1, !tbaa !6
  %28 = getelementptr i8, ptr %24, i32 %4
  %29 = getelementptr i8, ptr %28, i32 128
  %30 = load <128 x i8>, ptr %28, align 1, !tbaa !6
  %31 = load <128 x i8>, ptr %29, align 1, !tbaa !6
  %32 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %26, <128 x i8> %30)
  %33 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %27, <128 x i8> %31)
  %34 = getelementptr i8, ptr %24, i32 %7
  %35 = getelementptr i8, ptr %34, i32 128
  %36 = load <128 x i8>, ptr %34, align 1, !tbaa !6
  %37 = load <128 x i8>, ptr %35, align 1, !tbaa !6
  %38 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %32, <128 x i8> %36)
  %39 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %33, <128 x i8> %37)
  %40 = getelementptr inbounds nuw i8, ptr %18, i32 %23
  %41 = getelementptr inbounds nuw i8, ptr %40, i32 128
  store <128 x i8> %38, ptr %40, align 1, !tbaa !6
  store <128 x i8> %39, ptr %41, align 1, !tbaa !6
  %42 = add nuw i32 %23, 256
  %43 = icmp eq i32 %42, %11
  br i1 %43, label %44, label %22, !llvm.loop !7

44:
  br i1 %12, label %65, label %45

45:
  br i1 %13, label %62, label %46, !prof !11

46:
  %47 = phi i32 [ %11, %45 ], [ 0, %21 ]
  br label %48

48:
  %49 = phi i32 [ %47, %46 ], [ %59, %48 ]
  %50 = getelementptr inbounds nuw i8, ptr %19, i32 %49
  %51 = load <128 x i8>, ptr %50, align 1, !tbaa !6
  %52 = getelementptr i8, ptr %50, i32 %4
  %53 = load <128 x i8>, ptr %52, align 1, !tbaa !6
  %54 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %51, <128 x i8> %53)
  %55 = getelementptr i8, ptr %50, i32 %7
  %56 = load <128 x i8>, ptr %55, align 1, !tbaa !6
  %57 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %54, <128 x i8> %56)
  %58 = getelementptr inbounds nuw i8, ptr %18, i32 %49
  store <128 x i8> %57, ptr %58, align 1, !tbaa !6
  %59 = add nuw i32 %49, 128
  %60 = icmp eq i32 %59, %14
  br i1 %60, label %61, label %48, !llvm.loop !12

61:
  br i1 %15, label %65, label %62

62:
  %63 = phi i32 [ 0, %20 ], [ %11, %45 ], [ %14, %61 ]
  br label %70

64:
  ret void

65:
  %66 = add nuw nsw i32 %17, 1
  %67 = getelementptr inbounds i8, ptr %19, i32 %4
  %68 = getelementptr inbounds i8, ptr %18, i32 %4
  %69 = icmp eq i32 %66, 4
  br i1 %69, label %64, label %16, !llvm.loop !13

70:
  %71 = phi i32 [ %81, %70 ], [ %63, %62 ]
  %72 = getelementptr inbounds nuw i8, ptr %19, i32 %71
  %73 = load i8, ptr %72, align 1, !tbaa !6
  %74 = getelementptr i8, ptr %72, i32 %4
  %75 = load i8, ptr %74, align 1, !tbaa !6
  %76 = tail call i8 @llvm.umax.i8(i8 %73, i8 %75)
  %77 = getelementptr i8, ptr %72, i32 %7
  %78 = load i8, ptr %77, align 1, !tbaa !6
  %79 = tail call i8 @llvm.umax.i8(i8 %76, i8 %78)
  %80 = getelementptr inbounds nuw i8, ptr %18, i32 %71
  store i8 %79, ptr %80, align 1, !tbaa !6
  %81 = add nuw nsw i32 %71, 1
  %82 = icmp eq i32 %81, %3
  br i1 %82, label %65, label %70, !llvm.loop !15
}

declare i8 @llvm.umax.i8(i8, i8) #1

declare <128 x i8> @llvm.umax.v128i8(<128 x i8>, <128 x i8>) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
!13 = distinct !{!13, !8, !14}
!14 = !{!"llvm.loop.unroll.disable"}
!15 = distinct !{!15, !8, !10, !9}
