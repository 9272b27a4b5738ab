; bytes: out=128 a=n//128*128 b=n//128*128
; A dot product whose multiply adds across lanes, so that shifts cannot move past it.
source_filename = "align/hvx_dot.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = tail call <32 x i32> @llvm.hexagon.V6.vd0.128B()
  %6 = lshr i32 %3, 7
  %7 = icmp eq i32 %6, 0
  br i1 %7, label %32, label %8

8:
  %9 = and i32 %6, 7
  %10 = icmp ult i32 %3, 1024
  br i1 %10, label %15, label %11

11:
  %12 = and i32 %6, 33554424
  br label %34

13:
  %14 = icmp eq i32 %9, 0
  br i1 %14, label %32, label %15

15:
  %16 = phi i32 [ 0, %8 ], [ %93, %13 ]
  %17 = phi <32 x i32> [ %5, %8 ], [ %92, %13 ]
  %18 = icmp ne i32 %9, 0
  tail call void @llvm.assume(i1 %18)
  br label %19

19:
  %20 = phi i32 [ %29, %19 ], [ %16, %15 ]
  %21 = phi <32 x i32> [ %28, %19 ], [ %17, %15 ]
  %22 = phi i32 [ %30, %19 ], [ 0, %15 ]
  %23 = shl nuw i32 %20, 7
  %24 = getelementptr inbounds nuw i8, ptr %1, i32 %23
  %25 = load <32 x i32>, ptr %24, align 4, !tbaa !6
  %26 = getelementptr inbounds nuw i8, ptr %2, i32 %23
  %27 = load <32 x i32>, ptr %26, align 4, !tbaa !6
  %28 = tail call <32 x i32> @llvm.hexagon.V6.vrmpyubv.acc.128B(<32 x i32> %21, <32 x i32> %25, <32 x i32> %27)
  %29 = add nuw nsw i32 %20, 1
  %30 = add i32 %22, 1
  %31 = icmp eq i32 %30, %9
  br i1 %31, label %32, label %19, !llvm.loop !7

32:
  %33 = phi <32 x i32> [ %5, %4 ], [ %92, %13 ], [ %28, %19 ]
  store <32 x i32> %33, ptr %0, align 4, !tbaa !6
  ret void

34:
  %35 = phi i32 [ 0, %11 ], [ %93, %34 ]
  %36 = phi <32 x i32> [ %5, %11 ], [ %92, %34 ]
  %37 = phi i32 [ 0, %11 ], [ %94, %34 ]
  %38 = shl nuw i32 %35, 7
  %39 = getelementptr inbounds nuw i8, ptr %1, i32 %38
  %40 = load <32 x i32>, ptr %39, align 4, !tbaa !6
  %41 = getelementptr inbounds nuw i8, ptr %2, i32 %38
  %42 = load <32 x i32>, ptr %41, align 4, !tbaa !6
  %43 = tail call <32 x i32> @llvm.hexagon.V6.vrmpyubv.acc.128B(<32 x i32> %36, <32 x i32> %40, <32 x i32> %42)
  %44 = shl i32 %35, 7
  %45 = or disjoint i32 %44, 128
  %46 = getelementptr inbounds nuw i8, ptr %1, i32 %45
  %47 = load <32 x i32>, ptr %46, align 4, !tbaa !6
  %48 = getelementptr inbounds nuw i8, ptr %2, i32 %45
  %49 = load <32 x i32>, ptr %48, align 4, !tbaa !6
  %50 = tail call <32 x i32> @llvm.hexagon.V6.vrmpyubv.acc.128B(<32 x i32> %43, <32 x i32> %47, <32 x i32> %49)
  %51 = shl i32 %35, 7
  %52 = or disjoint i32 %51, 256
  %53 = getelementptr inbounds nuw i8, ptr %1, i32 %52
  %54 = load <32 x i32>, ptr %53, align 4, !tbaa !6
  %55 = getelementptr inbounds nuw i8, ptr %2, i32 %52
  %56 = load <32 x i32>, ptr %55, align 4, !tbaa !6
  %57 = tail call <32 x i32> @llvm.hexagon.V6.vrmpyubv.acc.128B(<32 x i32> %50, <32 x i32> %54, <32 x i32> %56)
  %58 = shl i32 %35, 7
  %59 = or disjoint i32 %58, 384
  %60 = getelementptr inbounds nuw i8, ptr %1, i32 %59
  %61 = load <32 x i32>, ptr %60, align 4, !tbaa !6
  %62 = getelementptr inbounds nuw i8, ptr %2, i32 %59
  %63 = load <32 x i32>, ptr %62, align 4, !tbaa !6
  %64 = tail call <32 x i32> @llvm.hexagon.V6.vrmpyubv.acc.128B(<32 x i32> %57, <32 x i32> %61, <32 x i32> %63)
  %65 = shl i32 %35, 7
  %66 = or disjoint i32 %65, 512
  %67 = getelementptr inbounds nuw i8, ptr %1, i32 %66
  %68 = load <32 x i32>, ptr %67, align 4, !tbaa !6
  %69 = getelementptr inbounds nuw i8, ptr %2, i32 %66
  %70 = load <32 x i32>, ptr %69, align 4, !tbaa !6
  %71 = tail call <32 x i32> @llvm.hexagon.V6.vrmpyubv.acc.128B(<32 x i32> %64, <32 x i32> %68, <32 x i32> %70)
  %72 = shl i32 %35, 7
  %73 = or disjoint i32 %72, 640
  %74 = getelementptr inbounds nuw i8, ptr %1, i32 %73
  %75 = load <32 x i32>, ptr %74, align 4, !tbaa !6
  %76 = getelementptr inbounds nuw i8, ptr %2, i32 %73
  %77 = load <32 x i32>, ptr %76, align 4, !tbaa !6
  %78 = tail call <32 x i32> @llvm.hexagon.V6.vrmpyubv.acc.128B(<32 x i32> %71, <32 x i32> %75, <32 x i32> %77)
  %79 = shl i32 %35, 7
  %80 = or disjoint i32 %79, 768
  %81 = getelementptr inbounds nuw i8, ptr %1, i32 %80
  %82 = load <32 x i32>, ptr %81, align 4, !tbaa !6
  %83 = getelementptr inbounds nuw i8, ptr %2, i32 %80
  %84 = load <32 x i32>, ptr %83, align 4, !tbaa !6
  %85 = tail call <32 x i32> @llvm.hexagon.V6.vrmpyubv.acc.128B(<32 x i32> %78, <32 x i32> %82, <32 x i32> %84)
  %86 = shl i32 %35, 7
  %87 = or disjoint i32 %86, 896
  %88 = getelementptr inbounds nuw i8, ptr %1, i32 %87
  %89 = load <32 x i32>, ptr %88, align 4, !tbaa !6
  %90 = getelementptr inbounds nuw i8, ptr %2, i32 %87
  %91 = load <32 x i32>, ptr %90, align 4, !tbaa !6
  %92 = tail call <32 x i32> @llvm.hexagon.V6.vrmpyubv.acc.128B(<32 x i32> %85, <32 x i32> %89, <32 x i32> %91)
  %93 = add nuw nsw i32 %35, 8
  %94 = add i32 %37, 8
  %95 = icmp eq i32 %94, %12
  br i1 %95, label %13, label %34, !llvm.loop !9
}

declare <32 x i32> @llvm.hexagon.V6.vd0.128B() #1

declare <32 x i32> @llvm.hexagon.V6.vrmpyubv.acc.128B(<32 x i32>, <32 x i32>, <32 x i32>) #1

declare void @llvm.assume(i1 noundef) #2

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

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
!8 = !{!"llvm.loop.unroll.disable"}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
