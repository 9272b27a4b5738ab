; bytes: out=n//128*256 a=n//128*128 b=n//128*128
; Interleaves two planes: the permute unit is already busy.
source_filename = "align/hvx_zip.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp ugt i32 %3, 127
  br i1 %5, label %6, label %116

6:
  %7 = add i32 %3, -128
  %8 = lshr i32 %7, 7
  %9 = add nuw nsw i32 %8, 1
  %10 = and i32 %9, 7
  %11 = and i32 %7, 896
  %12 = icmp eq i32 %11, 896
  br i1 %12, label %31, label %13

13:
  %14 = phi ptr [ %28, %13 ], [ %0, %6 ]
  %15 = phi i32 [ %25, %13 ], [ %3, %6 ]
  %16 = phi ptr [ %27, %13 ], [ %2, %6 ]
  %17 = phi ptr [ %26, %13 ], [ %1, %6 ]
  %18 = phi i32 [ %29, %13 ], [ 0, %6 ]
  %19 = load <32 x i32>, ptr %16, align 4, !tbaa !6
  %20 = load <32 x i32>, ptr %17, align 4, !tbaa !6
  %21 = tail call <64 x i32> @llvm.hexagon.V6.vshuffvdd.128B(<32 x i32> %19, <32 x i32> %20, i32 -1)
  %22 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %21)
  store <32 x i32> %22, ptr %14, align 4, !tbaa !6
  %23 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %21)
  %24 = getelementptr inbounds nuw i8, ptr %14, i32 128
  store <32 x i32> %23, ptr %24, align 4, !tbaa !6
  %25 = add i32 %15, -128
  %26 = getelementptr inbounds nuw i8, ptr %17, i32 128
  %27 = getelementptr inbounds nuw i8, ptr %16, i32 128
  %28 = getelementptr inbounds nuw i8, ptr %14, i32 256
  %29 = add i32 %18, 1
  %30 = icmp eq i32 %29, %10
  br i1 %30, label %31, label %13, !llvm.loop !7

31:
  %32 = phi ptr [ %0, %6 ], [ %28, %13 ]
  %33 = phi i32 [ %3, %6 ], [ %25, %13 ]
  %34 = phi ptr [ %2, %6 ], [ %27, %13 ]
  %35 = phi ptr [ %1, %6 ], [ %26, %13 ]
  %36 = icmp ult i32 %7, 896
  br i1 %36, label %116, label %37

37:
  %38 = phi ptr [ %114, %37 ], [ %32, %31 ]
  %39 = phi i32 [ %111, %37 ], [ %33, %31 ]
  %40 = phi ptr [ %113, %37 ], [ %34, %31 ]
  %41 = phi ptr [ %112, %37 ], [ %35, %31 ]
  %42 = load <32 x i32>, ptr %40, align 4, !tbaa !6
  %43 = load <32 x i32>, ptr %41, align 4, !tbaa !6
  %44 = tail call <64 x i32> @llvm.hexagon.V6.vshuffvdd.128B(<32 x i32> %42, <32 x i32> %43, i32 -1)
  %45 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %44)
  store <32 x i32> %45, ptr %38, align 4, !tbaa !6
  %46 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %44)
  %47 = getelementptr inbounds nuw i8, ptr %38, i32 128
  store <32 x i32> %46, ptr %47, align 4, !tbaa !6
  %48 = getelementptr inbounds nuw i8, ptr %41, i32 128
  %49 = getelementptr inbounds nuw i8, ptr %40, i32 128
  %50 = getelementptr inbounds nuw i8, ptr %38, i32 256
  %51 = load <32 x i32>, ptr %49, align 4, !tbaa !6
  %52 = load <32 x i32>, ptr %48, align 4, !tbaa !6
  %53 = tail call <64 x i32> @llvm.hexagon.V6.vshuffvdd.128B(<32 x i32> %51, <32 x i32> %52, i32 -1)
  %54 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %53)
  store <32 x i32> %54, ptr %50, align 4, !tbaa !6
  %55 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %53)
  %56 = getelementptr inbounds nuw i8, ptr %38, i32 384
  store <32 x i32> %55, ptr %56, align 4, !tbaa !6
  %57 = getelementptr inbounds nuw i8, ptr %41, i32 256
  %58 = getelementptr inbounds nuw i8, ptr %40, i32 256
  %59 = getelementptr inbounds nuw i8, ptr %38, i32 512
  %60 = load <32 x i32>, ptr %58, align 4, !tbaa !6
  %61 = load <32 x i32>, ptr %57, align 4, !tbaa !6
  %62 = tail call <64 x i32> @llvm.hexagon.V6.vshuffvdd.128B(<32 x i32> %60, <32 x i32> %61, i32 -1)
  %63 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %62)
  store <32 x i32> %63, ptr %59, align 4, !tbaa !6
  %64 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %62)
  %65 = getelementptr inbounds nuw i8, ptr %38, i32 640
  store <32 x i32> %64, ptr %65, align 4, !tbaa !6
  %66 = getelementptr inbounds nuw i8, ptr %41, i32 384
  %67 = getelementptr inbounds nuw i8, ptr %40, i32 384
  %68 = getelementptr inbounds nuw i8, ptr %38, i32 768
  %69 = load <32 x i32>, ptr %67, align 4, !tbaa !6
  %70 = load <32 x i32>, ptr %66, align 4, !tbaa !6
  %71 = tail call <64 x i32> @llvm.hexagon.V6.vshuffvdd.128B(<32 x i32> %69, <32 x i32> %70, i32 -1)
  %72 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %71)
  store <32 x i32> %72, ptr %68, align 4, !tbaa !6
  %73 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %71)
  %74 = getelementptr inbounds nuw i8, ptr %38, i32 896
  store <32 x i32> %73, ptr %74, align 4, !tbaa !6
  %75 = getelementptr inbounds nuw i8, ptr %41, i32 512
  %76 = getelementptr inbounds nuw i8, ptr %40, i32 512
  %77 = getelementptr inbounds nuw i8, ptr %38, i32 1024
  %78 = load <32 x i32>, ptr %76, align 4, !tbaa !6
  %79 = load <32 x i32>, ptr %75, align 4, !tbaa !6
  %80 = tail call <64 x i32> @llvm.hexagon.V6.vshuffvdd.128B(<32 x i32> %78, <32 x i32> %79, i32 -1)
  %81 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %80)
  store <32 x i32> %81, ptr %77, align 4, !tbaa !6
  %82 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %80)
  %83 = getelementptr inbounds nuw i8, ptr %38, i32 1152
  store <32 x i32> %82, ptr %83, align 4, !tbaa !6
  %84 = getelementptr inbounds nuw i8, ptr %41, i32 640
  %85 = getelementptr inbounds nuw i8, ptr %40, i32 640
  %86 = getelementptr inbounds nuw i8, ptr %38, i32 1280
  %87 = load <32 x i32>, ptr %85, align 4, !tbaa !6
  %88 = load <32 x i32>, ptr %84, align 4, !tbaa !6
  %89 = tail call <64 x i32> @llvm.hexagon.V6.vshuffvdd.128B(<32 x i32> %87, <32 x i32> %88, i32 -1)
  %90 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %89)
  store <32 x i32> %90, ptr %86, align 4, !tbaa !6
  %91 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %89)
  %92 = getelementptr inbounds nuw i8, ptr %38, i32 1408
  store <32 x i32> %91, ptr %92, align 4, !tbaa !6
  %93 = getelementptr inbounds nuw i8, ptr %41, i32 768
  %94 = getelementptr inbounds nuw i8, ptr %40, i32 768
  %95 = getelementptr inbounds nuw i8, ptr %38, i32 1536
  %96 = load <32 x i32>, ptr %94, align 4, !tbaa !6
  %97 = load <32 x i32>, ptr %93, align 4, !tbaa !6
  %98 = tail call <64 x i32> @llvm.hexagon.V6.vshuffvdd.128B(<32 x i32> %96, <32 x i32> %97, i32 -1)
  %99 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %98)
  store <32 x i32> %99, ptr %95, align 4, !tbaa !6
  %100 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %98)
  %101 = getelementptr inbounds nuw i8, ptr %38, i32 1664
  store <32 x i32> %100, ptr %101, align 4, !tbaa !6
  %102 = getelementptr inbounds nuw i8, ptr %41, i32 896
  %103 = getelementptr inbounds nuw i8, ptr %40, i32 896
  %104 = getelementptr inbounds nuw i8, ptr %38, i32 1792
  %105 = load <32 x i32>, ptr %103, align 4, !tbaa !6
  %106 = load <32 x i32>, ptr %102, align 4, !tbaa !6
  %107 = tail call <64 x i32> @llvm.hexagon.V6.vshuffvdd.128B(<32 x i32> %105, <32 x i32> %106, i32 -1)
  %108 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %107)
  store <32 x i32> %108, ptr %104, align 4, !tbaa !6
  %109 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %107)
  %110 = getelementptr inbounds nuw i8, ptr %38, i32 1920
  store <32 x i32> %109, ptr %110, align 4, !tbaa !6
  %111 = add i32 %39, -1024
  %112 = getelementptr inbounds nuw i8, ptr %41, i32 1024
  %113 = getelementptr inbounds nuw i8, ptr %40, i32 1024
  %114 = getelementptr inbounds nuw i8, ptr %38, i32 2048
  %115 = icmp ugt i32 %111, 127
  br i1 %115, label %37, label %116, !llvm.loop !9

116:
  ret void
}

declare <64 x i32> @llvm.hexagon.V6.vshuffvdd.128B(<32 x i32>, <32 x i32>, i32) #1

declare <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32>) #1

declare <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32>) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }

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
