; bytes: out=n//128*128 a=n//128*128 b=n//128*128
; Widening multiplies and a rounding, saturating narrow.
source_filename = "align/hvx_requantize.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp ugt i32 %3, 127
  br i1 %5, label %6, label %125

6:
  %7 = add i32 %3, -128
  %8 = lshr i32 %7, 7
  %9 = add nuw nsw i32 %8, 1
  %10 = and i32 %9, 7
  %11 = and i32 %7, 896
  %12 = icmp eq i32 %11, 896
  br i1 %12, label %32, label %13

13:
  %14 = phi ptr [ %29, %13 ], [ %0, %6 ]
  %15 = phi i32 [ %26, %13 ], [ %3, %6 ]
  %16 = phi ptr [ %28, %13 ], [ %2, %6 ]
  %17 = phi ptr [ %27, %13 ], [ %1, %6 ]
  %18 = phi i32 [ %30, %13 ], [ 0, %6 ]
  %19 = load <32 x i32>, ptr %17, align 4, !tbaa !6
  %20 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32> %19, i32 724249387)
  %21 = load <32 x i32>, ptr %16, align 4, !tbaa !6
  %22 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.acc.128B(<64 x i32> %20, <32 x i32> %21, i32 353703189)
  %23 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %22)
  %24 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %22)
  %25 = tail call <32 x i32> @llvm.hexagon.V6.vasrhubrndsat.128B(<32 x i32> %23, <32 x i32> %24, i32 6)
  store <32 x i32> %25, ptr %14, align 4, !tbaa !6
  %26 = add i32 %15, -128
  %27 = getelementptr inbounds nuw i8, ptr %17, i32 128
  %28 = getelementptr inbounds nuw i8, ptr %16, i32 128
  %29 = getelementptr inbounds nuw i8, ptr %14, i32 128
  %30 = add i32 %18, 1
  %31 = icmp eq i32 %30, %10
  br i1 %31, label %32, label %13, !llvm.loop !7

32:
  %33 = phi ptr [ %0, %6 ], [ %29, %13 ]
  %34 = phi i32 [ %3, %6 ], [ %26, %13 ]
  %35 = phi ptr [ %2, %6 ], [ %28, %13 ]
  %36 = phi ptr [ %1, %6 ], [ %27, %13 ]
  %37 = icmp ult i32 %7, 896
  br i1 %37, label %125, label %38

38:
  %39 = phi ptr [ %123, %38 ], [ %33, %32 ]
  %40 = phi i32 [ %120, %38 ], [ %34, %32 ]
  %41 = phi ptr [ %122, %38 ], [ %35, %32 ]
  %42 = phi ptr [ %121, %38 ], [ %36, %32 ]
  %43 = load <32 x i32>, ptr %42, align 4, !tbaa !6
  %44 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32> %43, i32 724249387)
  %45 = load <32 x i32>, ptr %41, align 4, !tbaa !6
  %46 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.acc.128B(<64 x i32> %44, <32 x i32> %45, i32 353703189)
  %47 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %46)
  %48 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %46)
  %49 = tail call <32 x i32> @llvm.hexagon.V6.vasrhubrndsat.128B(<32 x i32> %47, <32 x i32> %48, i32 6)
  store <32 x i32> %49, ptr %39, align 4, !tbaa !6
  %50 = getelementptr inbounds nuw i8, ptr %42, i32 128
  %51 = getelementptr inbounds nuw i8, ptr %41, i32 128
  %52 = getelementptr inbounds nuw i8, ptr %39, i32 128
  %53 = load <32 x i32>, ptr %50, align 4, !tbaa !6
  %54 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32> %53, i32 724249387)
  %55 = load <32 x i32>, ptr %51, align 4, !tbaa !6
  %56 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.acc.128B(<64 x i32> %54, <32 x i32> %55, i32 353703189)
  %57 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %56)
  %58 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %56)
  %59 = tail call <32 x i32> @llvm.hexagon.V6.vasrhubrndsat.128B(<32 x i32> %57, <32 x i32> %58, i32 6)
  store <32 x i32> %59, ptr %52, align 4, !tbaa !6
  %60 = getelementptr inbounds nuw i8, ptr %42, i32 256
  %61 = getelementptr inbounds nuw i8, ptr %41, i32 256
  %62 = getelementptr inbounds nuw i8, ptr %39, i32 256
  %63 = load <32 x i32>, ptr %60, align 4, !tbaa !6
  %64 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32> %63, i32 724249387)
  %65 = load <32 x i32>, ptr %61, align 4, !tbaa !6
  %66 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.acc.128B(<64 x i32> %64, <32 x i32> %65, i32 353703189)
  %67 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %66)
  %68 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %66)
  %69 = tail call <32 x i32> @llvm.hexagon.V6.vasrhubrndsat.128B(<32 x i32> %67, <32 x i32> %68, i32 6)
  store <32 x i32> %69, ptr %62, align 4, !tbaa !6
  %70 = getelementptr inbounds nuw i8, ptr %42, i32 384
  %71 = getelementptr inbounds nuw i8, ptr %41, i32 384
  %72 = getelementptr inbounds nuw i8, ptr %39, i32 384
  %73 = load <32 x i32>, ptr %70, align 4, !tbaa !6
  %74 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32> %73, i32 724249387)
  %75 = load <32 x i32>, ptr %71, align 4, !tbaa !6
  %76 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.acc.128B(<64 x i32> %74, <32 x i32> %75, i32 353703189)
  %77 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %76)
  %78 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %76)
  %79 = tail call <32 x i32> @llvm.hexagon.V6.vasrhubrndsat.128B(<32 x i32> %77, <32 x i32> %78, i32 6)
  store <32 x i32> %79, ptr %72, align 4, !tbaa !6
  %80 = getelementptr inbounds nuw i8, ptr %42, i32 512
  %81 = getelementptr inbounds nuw i8, ptr %41, i32 512
  %82 = getelementptr inbounds nuw i8, ptr %39, i32 512
  %83 = load <32 x i32>, ptr %80, align 4, !tbaa !6
  %84 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32> %83, i32 724249387)
  %85 = load <32 x i32>, ptr %81, align 4, !tbaa !6
  %86 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.acc.128B(<64 x i32> %84, <32 x i32> %85, i32 353703189)
  %87 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %86)
  %88 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %86)
  %89 = tail call <32 x i32> @llvm.hexagon.V6.vasrhubrndsat.128B(<32 x i32> %87, <32 x i32> %88, i32 6)
  store <32 x i32> %89, ptr %82, align 4, !tbaa !6
  %90 = getelementptr inbounds nuw i8, ptr %42, i32 640
  %91 = getelementptr inbounds nuw i8, ptr %41, i32 640
  %92 = getelementptr inbounds nuw i8, ptr %39, i32 640
  %93 = load <32 x i32>, ptr %90, align 4, !tbaa !6
  %94 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32> %93, i32 724249387)
  %95 = load <32 x i32>, ptr %91, align 4, !tbaa !6
  %96 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.acc.128B(<64 x i32> %94, <32 x i32> %95, i32 353703189)
  %97 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %96)
  %98 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %96)
  %99 = tail call <32 x i32> @llvm.hexagon.V6.vasrhubrndsat.128B(<32 x i32> %97, <32 x i32> %98, i32 6)
  store <32 x i32> %99, ptr %92, align 4, !tbaa !6
  %100 = getelementptr inbounds nuw i8, ptr %42, i32 768
  %101 = getelementptr inbounds nuw i8, ptr %41, i32 768
  %102 = getelementptr inbounds nuw i8, ptr %39, i32 768
  %103 = load <32 x i32>, ptr %100, align 4, !tbaa !6
  %104 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32> %103, i32 724249387)
  %105 = load <32 x i32>, ptr %101, align 4, !tbaa !6
  %106 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.acc.128B(<64 x i32> %104, <32 x i32> %105, i32 353703189)
  %107 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %106)
  %108 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %106)
  %109 = tail call <32 x i32> @llvm.hexagon.V6.vasrhubrndsat.128B(<32 x i32> %107, <32 x i32> %108, i32 6)
  store <32 x i32> %109, ptr %102, align 4, !tbaa !6
  %110 = getelementptr inbounds nuw i8, ptr %42, i32 896
  %111 = getelementptr inbounds nuw i8, ptr %41, i32 896
  %112 = getelementptr inbounds nuw i8, ptr %39, i32 896
  %113 = load <32 x i32>, ptr %110, align 4, !tbaa !6
  %114 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32> %113, i32 724249387)
  %115 = load <32 x i32>, ptr %111, align 4, !tbaa !6
  %116 = tail call <64 x i32> @llvm.hexagon.V6.vmpybus.acc.128B(<64 x i32> %114, <32 x i32> %115, i32 353703189)
  %117 = tail call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %116)
  %118 = tail call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %116)
  %119 = tail call <32 x i32> @llvm.hexagon.V6.vasrhubrndsat.128B(<32 x i32> %117, <32 x i32> %118, i32 6)
  store <32 x i32> %119, ptr %112, align 4, !tbaa !6
  %120 = add i32 %40, -1024
  %121 = getelementptr inbounds nuw i8, ptr %42, i32 1024
  %122 = getelementptr inbounds nuw i8, ptr %41, i32 1024
  %123 = getelementptr inbounds nuw i8, ptr %39, i32 1024
  %124 = icmp ugt i32 %120, 127
  br i1 %124, label %38, label %125, !llvm.loop !9

125:
  ret void
}

declare <64 x i32> @llvm.hexagon.V6.vmpybus.acc.128B(<64 x i32>, <32 x i32>, i32) #1

declare <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32>, i32) #1

declare <32 x i32> @llvm.hexagon.V6.vasrhubrndsat.128B(<32 x i32>, <32 x i32>, i32) #1

declare <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32>) #1

declare <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32>) #1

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
