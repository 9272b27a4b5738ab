; bytes: out=n a=n b=n overlap=yes
; No restrict: the compiler guards the vector loop with a run-time check and scoped alias metadata.
source_filename = "align/max_may_alias.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = ptrtoint ptr %2 to i32
  %6 = ptrtoint ptr %1 to i32
  %7 = ptrtoint ptr %0 to i32
  %8 = icmp sgt i32 %3, 0
  br i1 %8, label %9, label %77

9:
  %10 = icmp ult i32 %3, 128
  br i1 %10, label %57, label %11

11:
  %12 = sub i32 %7, %6
  %13 = icmp ult i32 %12, 256
  %14 = sub i32 %7, %5
  %15 = icmp ult i32 %14, 256
  %16 = or i1 %13, %15
  br i1 %16, label %57, label %17

17:
  %18 = icmp ult i32 %3, 256
  br i1 %18, label %42, label %19

19:
  %20 = and i32 %3, 128
  %21 = and i32 %3, 2147483392
  br label %22

22:
  %23 = phi i32 [ 0, %19 ], [ %36, %22 ]
  %24 = getelementptr inbounds nuw i8, ptr %1, i32 %23
  %25 = getelementptr inbounds nuw i8, ptr %24, i32 128
  %26 = load <128 x i8>, ptr %24, align 1, !tbaa !6
  %27 = load <128 x i8>, ptr %25, align 1, !tbaa !6
  %28 = getelementptr inbounds nuw i8, ptr %2, i32 %23
  %29 = getelementptr inbounds nuw i8, ptr %28, i32 128
  %30 = load <128 x i8>, ptr %28, align 1, !tbaa !6
  %31 = load <128 x i8>, ptr %29, align 1, !tbaa !6
  %32 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %26, <128 x i8> %30)
  %33 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %27, <128 x i8> %31)
  %34 = getelementptr inbounds nuw i8, ptr %0, i32 %23
  %35 = getelementptr inbounds nuw i8, ptr %34, i32 128
  store <128 x i8> %32, ptr %34, align 1, !tbaa !6
  store <128 x i8> %33, ptr %35, align 1, !tbaa !6
  %36 = add nuw i32 %23, 256
  %37 = icmp eq i32 %36, %21
  br i1 %37, label %38, label %22, !llvm.loop !7

38:
  %39 = icmp eq i32 %3, %21
  br i1 %39, label %77, label %40

40:
  %41 = icmp eq i32 %20, 0
  br i1 %41, label %57, label %42, !prof !11

42:
  %43 = phi i32 [ %21, %40 ], [ 0, %17 ]
  %44 = and i32 %3, 2147483520
  br label %45

45:
  %46 = phi i32 [ %43, %42 ], [ %53, %45 ]
  %47 = getelementptr inbounds nuw i8, ptr %1, i32 %46
  %48 = load <128 x i8>, ptr %47, align 1, !tbaa !6
  %49 = getelementptr inbounds nuw i8, ptr %2, i32 %46
  %50 = load <128 x i8>, ptr %49, align 1, !tbaa !6
  %51 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %48, <128 x i8> %50)
  %52 = getelementptr inbounds nuw i8, ptr %0, i32 %46
  store <128 x i8> %51, ptr %52, align 1, !tbaa !6
  %53 = add nuw i32 %46, 128
  %54 = icmp eq i32 %53, %44
  br i1 %54, label %55, label %45, !llvm.loop !12

55:
  %56 = icmp eq i32 %3, %44
  br i1 %56, label %77, label %57

57:
  %58 = phi i32 [ 0, %9 ], [ 0, %11 ], [ %21, %40 ], [ %44, %55 ]
  %59 = and i32 %3, 7
  %60 = icmp eq i32 %59, 0
  br i1 %60, label %73, label %61

61:
  %62 = phi i32 [ %70, %61 ], [ %58, %57 ]
  %63 = phi i32 [ %71, %61 ], [ 0, %57 ]
  %64 = getelementptr inbounds nuw i8, ptr %1, i32 %62
  %65 = load i8, ptr %64, align 1, !tbaa !6
  %66 = getelementptr inbounds nuw i8, ptr %2, i32 %62
  %67 = load i8, ptr %66, align 1, !tbaa !6
  %68 = tail call i8 @llvm.umax.i8(i8 %65, i8 %67)
  %69 = getelementptr inbounds nuw i8, ptr %0, i32 %62
  store i8 %68, ptr %69, align 1, !tbaa !6
  %70 = add nuw nsw i32 %62, 1
  %71 = add i32 %63, 1
  %72 = icmp eq i32 %71, %59
  br i1 %72, label %73, label %61, !llvm.loop !13

73:
  %74 = phi i32 [ %58, %57 ], [ %70, %61 ]
  %75 = sub nsw i32 %58, %3
  %76 = icmp ugt i32 %75, -8
  br i1 %76, label %77, label %78

77:
  ret void

78:
  %79 = phi i32 [ %135, %78 ], [ %74, %73 ]
  %80 = getelementptr inbounds nuw i8, ptr %1, i32 %79
  %81 = load i8, ptr %80, align 1, !tbaa !6
  %82 = getelementptr inbounds nuw i8, ptr %2, i32 %79
  %83 = load i8, ptr %82, align 1, !tbaa !6
  %84 = tail call i8 @llvm.umax.i8(i8 %81, i8 %83)
  %85 = getelementptr inbounds nuw i8, ptr %0, i32 %79
  store i8 %84, ptr %85, align 1, !tbaa !6
  %86 = add nuw nsw i32 %79, 1
  %87 = getelementptr inbounds nuw i8, ptr %1, i32 %86
  %88 = load i8, ptr %87, align 1, !tbaa !6
  %89 = getelementptr inbounds nuw i8, ptr %2, i32 %86
  %90 = load i8, ptr %89, align 1, !tbaa !6
  %91 = tail call i8 @llvm.umax.i8(i8 %88, i8 %90)
  %92 = getelementptr inbounds nuw i8, ptr %0, i32 %86
  store i8 %91, ptr %92, align 1, !tbaa !6
  %93 = add nuw nsw i32 %79, 2
  %94 = getelementptr inbounds nuw i8, ptr %1, i32 %93
  %95 = load i8, ptr %94, align 1, !tbaa !6
  %96 = getelementptr inbounds nuw i8, ptr %2, i32 %93
  %97 = load i8, ptr %96, align 1, !tbaa !6
  %98 = tail call i8 @llvm.umax.i8(i8 %95, i8 %97)
  %99 = getelementptr inbounds nuw i8, ptr %0, i32 %93
  store i8 %98, ptr %99, align 1, !tbaa !6
  %100 = add nuw nsw i32 %79, 3
  %101 = getelementptr inbounds nuw i8, ptr %1, i32 %100
  %102 = load i8, ptr %101, align 1, !tbaa !6
  %103 = getelementptr inbounds nuw i8, ptr %2, i32 %100
  %104 = load i8, ptr %103, align 1, !tbaa !6
  %105 = tail call i8 @llvm.umax.i8(i8 %102, i8 %104)
  %106 = getelementptr inbounds nuw i8, ptr %0, i32 %100
  store i8 %105, ptr %106, align 1, !tbaa !6
  %107 = add nuw nsw i32 %79, 4
  %108 = getelementptr inbounds nuw i8, ptr %1, i32 %107
  %109 = load i8, ptr %108, align 1, !tbaa !6
  %110 = getelementptr inbounds nuw i8, ptr %2, i32 %107
  %111 = load i8, ptr %110, align 1, !tbaa !6
  %112 = tail call i8 @llvm.umax.i8(i8 %109, i8 %111)
  %113 = getelementptr inbounds nuw i8, ptr %0, i32 %107
  store i8 %112, ptr %113, align 1, !tbaa !6
  %114 = add nuw nsw i32 %79, 5
  %115 = getelementptr inbounds nuw i8, ptr %1, i32 %114
  %116 = load i8, ptr %115, align 1, !tbaa !6
  %117 = getelementptr inbounds nuw i8, ptr %2, i32 %114
  %118 = load i8, ptr %117, align 1, !tbaa !6
  %119 = tail call i8 @llvm.umax.i8(i8 %116, i8 %118)
  %120 = getelementptr inbounds nuw i8, ptr %0, i32 %114
  store i8 %119, ptr %120, align 1, !tbaa !6
  %121 = add nuw nsw i32 %79, 6
  %122 = getelementptr inbounds nuw i8, ptr %1, i32 %121
  %123 = load i8, ptr %122, align 1, !tbaa !6
  %124 = getelementptr inbounds nuw i8, ptr %2, i32 %121
  %125 = load i8, ptr %124, align 1, !tbaa !6
  %126 = tail call i8 @llvm.umax.i8(i8 %123, i8 %125)
  %127 = getelementptr inbounds nuw i8, ptr %0, i32 %121
  store i8 %126, ptr %127, align 1, !tbaa !6
  %128 = add nuw nsw i32 %79, 7
  %129 = getelementptr inbounds nuw i8, ptr %1, i32 %128
  %130 = load i8, ptr %129, align 1, !tbaa !6
  %131 = getelementptr inbounds nuw i8, ptr %2, i32 %128
  %132 = load i8, ptr %131, align 1, !tbaa !6
  %133 = tail call i8 @llvm.umax.i8(i8 %130, i8 %132)
  %134 = getelementptr inbounds nuw i8, ptr %0, i32 %128
  store i8 %133, ptr %134, align 1, !tbaa !6
  %135 = add nuw nsw i32 %79, 8
  %136 = icmp eq i32 %135, %3
  br i1 %136, label %77, label %78, !llvm.loop !15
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
!13 = distinct !{!13, !14}
!14 = !{!"llvm.loop.unroll.disable"}
!15 = distinct !{!15, !8, !9}
