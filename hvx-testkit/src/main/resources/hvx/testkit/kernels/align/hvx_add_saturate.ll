; bytes: out=n//128*128 a=n//128*128 b=n//128*128 overlap=yes
; Intrinsics in the style of a neural-network microkernel: an unrolled loop, then a plain one.
source_filename = "align/hvx_add_saturate.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp ugt i32 %3, 255
  br i1 %5, label %6, label %44

6:
  %7 = add i32 %3, -256
  %8 = lshr i32 %7, 8
  %9 = add nuw nsw i32 %8, 1
  %10 = and i32 %9, 7
  %11 = and i32 %7, 1792
  %12 = icmp eq i32 %11, 1792
  br i1 %12, label %34, label %13

13:
  %14 = phi ptr [ %31, %13 ], [ %0, %6 ]
  %15 = phi ptr [ %29, %13 ], [ %1, %6 ]
  %16 = phi ptr [ %30, %13 ], [ %2, %6 ]
  %17 = phi i32 [ %28, %13 ], [ %3, %6 ]
  %18 = phi i32 [ %32, %13 ], [ 0, %6 ]
  %19 = load <32 x i32>, ptr %15, align 4, !tbaa !6
  %20 = getelementptr inbounds nuw i8, ptr %15, i32 128
  %21 = load <32 x i32>, ptr %20, align 4, !tbaa !6
  %22 = load <32 x i32>, ptr %16, align 4, !tbaa !6
  %23 = getelementptr inbounds nuw i8, ptr %16, i32 128
  %24 = load <32 x i32>, ptr %23, align 4, !tbaa !6
  %25 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %19, <32 x i32> %22)
  store <32 x i32> %25, ptr %14, align 4, !tbaa !6
  %26 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %21, <32 x i32> %24)
  %27 = getelementptr inbounds nuw i8, ptr %14, i32 128
  store <32 x i32> %26, ptr %27, align 4, !tbaa !6
  %28 = add i32 %17, -256
  %29 = getelementptr inbounds nuw i8, ptr %15, i32 256
  %30 = getelementptr inbounds nuw i8, ptr %16, i32 256
  %31 = getelementptr inbounds nuw i8, ptr %14, i32 256
  %32 = add i32 %18, 1
  %33 = icmp eq i32 %32, %10
  br i1 %33, label %34, label %13, !llvm.loop !7

34:
  %35 = phi ptr [ %0, %6 ], [ %31, %13 ]
  %36 = phi ptr [ %1, %6 ], [ %29, %13 ]
  %37 = phi ptr [ %2, %6 ], [ %30, %13 ]
  %38 = phi i32 [ %3, %6 ], [ %28, %13 ]
  %39 = phi i32 [ poison, %6 ], [ %28, %13 ]
  %40 = phi ptr [ poison, %6 ], [ %29, %13 ]
  %41 = phi ptr [ poison, %6 ], [ %30, %13 ]
  %42 = phi ptr [ poison, %6 ], [ %31, %13 ]
  %43 = icmp ult i32 %7, 1792
  br i1 %43, label %44, label %50

44:
  %45 = phi i32 [ %3, %4 ], [ %39, %34 ], [ %148, %50 ]
  %46 = phi ptr [ %2, %4 ], [ %41, %34 ], [ %150, %50 ]
  %47 = phi ptr [ %1, %4 ], [ %40, %34 ], [ %149, %50 ]
  %48 = phi ptr [ %0, %4 ], [ %42, %34 ], [ %151, %50 ]
  %49 = icmp samesign ugt i32 %45, 127
  br i1 %49, label %153, label %157

50:
  %51 = phi ptr [ %151, %50 ], [ %35, %34 ]
  %52 = phi ptr [ %149, %50 ], [ %36, %34 ]
  %53 = phi ptr [ %150, %50 ], [ %37, %34 ]
  %54 = phi i32 [ %148, %50 ], [ %38, %34 ]
  %55 = load <32 x i32>, ptr %52, align 4, !tbaa !6
  %56 = getelementptr inbounds nuw i8, ptr %52, i32 128
  %57 = load <32 x i32>, ptr %56, align 4, !tbaa !6
  %58 = load <32 x i32>, ptr %53, align 4, !tbaa !6
  %59 = getelementptr inbounds nuw i8, ptr %53, i32 128
  %60 = load <32 x i32>, ptr %59, align 4, !tbaa !6
  %61 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %55, <32 x i32> %58)
  store <32 x i32> %61, ptr %51, align 4, !tbaa !6
  %62 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %57, <32 x i32> %60)
  %63 = getelementptr inbounds nuw i8, ptr %51, i32 128
  store <32 x i32> %62, ptr %63, align 4, !tbaa !6
  %64 = getelementptr inbounds nuw i8, ptr %52, i32 256
  %65 = getelementptr inbounds nuw i8, ptr %53, i32 256
  %66 = getelementptr inbounds nuw i8, ptr %51, i32 256
  %67 = load <32 x i32>, ptr %64, align 4, !tbaa !6
  %68 = getelementptr inbounds nuw i8, ptr %52, i32 384
  %69 = load <32 x i32>, ptr %68, align 4, !tbaa !6
  %70 = load <32 x i32>, ptr %65, align 4, !tbaa !6
  %71 = getelementptr inbounds nuw i8, ptr %53, i32 384
  %72 = load <32 x i32>, ptr %71, align 4, !tbaa !6
  %73 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %67, <32 x i32> %70)
  store <32 x i32> %73, ptr %66, align 4, !tbaa !6
  %74 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %69, <32 x i32> %72)
  %75 = getelementptr inbounds nuw i8, ptr %51, i32 384
  store <32 x i32> %74, ptr %75, align 4, !tbaa !6
  %76 = getelementptr inbounds nuw i8, ptr %52, i32 512
  %77 = getelementptr inbounds nuw i8, ptr %53, i32 512
  %78 = getelementptr inbounds nuw i8, ptr %51, i32 512
  %79 = load <32 x i32>, ptr %76, align 4, !tbaa !6
  %80 = getelementptr inbounds nuw i8, ptr %52, i32 640
  %81 = load <32 x i32>, ptr %80, align 4, !tbaa !6
  %82 = load <32 x i32>, ptr %77, align 4, !tbaa !6
  %83 = getelementptr inbounds nuw i8, ptr %53, i32 640
  %84 = load <32 x i32>, ptr %83, align 4, !tbaa !6
  %85 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %79, <32 x i32> %82)
  store <32 x i32> %85, ptr %78, align 4, !tbaa !6
  %86 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %81, <32 x i32> %84)
  %87 = getelementptr inbounds nuw i8, ptr %51, i32 640
  store <32 x i32> %86, ptr %87, align 4, !tbaa !6
  %88 = getelementptr inbounds nuw i8, ptr %52, i32 768
  %89 = getelementptr inbounds nuw i8, ptr %53, i32 768
  %90 = getelementptr inbounds nuw i8, ptr %51, i32 768
  %91 = load <32 x i32>, ptr %88, align 4, !tbaa !6
  %92 = getelementptr inbounds nuw i8, ptr %52, i32 896
  %93 = load <32 x i32>, ptr %92, align 4, !tbaa !6
  %94 = load <32 x i32>, ptr %89, align 4, !tbaa !6
  %95 = getelementptr inbounds nuw i8, ptr %53, i32 896
  %96 = load <32 x i32>, ptr %95, align 4, !tbaa !6
  %97 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %91, <32 x i32> %94)
  store <32 x i32> %97, ptr %90, align 4, !tbaa !6
  %98 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %93, <32 x i32> %96)
  %99 = getelementptr inbounds nuw i8, ptr %51, i32 896
  store <32 x i32> %98, ptr %99, align 4, !tbaa !6
  %100 = getelementptr inbounds nuw i8, ptr %52, i32 1024
  %101 = getelementptr inbounds nuw i8, ptr %53, i32 1024
  %102 = getelementptr inbounds nuw i8, ptr %51, i32 1024
  %103 = load <32 x i32>, ptr %100, align 4, !tbaa !6
  %104 = getelementptr inbounds nuw i8, ptr %52, i32 1152
  %105 = load <32 x i32>, ptr %104, align 4, !tbaa !6
  %106 = load <32 x i32>, ptr %101, align 4, !tbaa !6
  %107 = getelementptr inbounds nuw i8, ptr %53, i32 1152
  %108 = load <32 x i32>, ptr %107, align 4, !tbaa !6
  %109 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %103, <32 x i32> %106)
  store <32 x i32> %109, ptr %102, align 4, !tbaa !6
  %110 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %105, <32 x i32> %108)
  %111 = getelementptr inbounds nuw i8, ptr %51, i32 1152
  store <32 x i32> %110, ptr %111, align 4, !tbaa !6
  %112 = getelementptr inbounds nuw i8, ptr %52, i32 1280
  %113 = getelementptr inbounds nuw i8, ptr %53, i32 1280
  %114 = getelementptr inbounds nuw i8, ptr %51, i32 1280
  %115 = load <32 x i32>, ptr %112, align 4, !tbaa !6
  %116 = getelementptr inbounds nuw i8, ptr %52, i32 1408
  %117 = load <32 x i32>, ptr %116, align 4, !tbaa !6
  %118 = load <32 x i32>, ptr %113, align 4, !tbaa !6
  %119 = getelementptr inbounds nuw i8, ptr %53, i32 1408
  %120 = load <32 x i32>, ptr %119, align 4, !tbaa !6
  %121 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %115, <32 x i32> %118)
  store <32 x i32> %121, ptr %114, align 4, !tbaa !6
  %122 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %117, <32 x i32> %120)
  %123 = getelementptr inbounds nuw i8, ptr %51, i32 1408
  store <32 x i32> %122, ptr %123, align 4, !tbaa !6
  %124 = getelementptr inbounds nuw i8, ptr %52, i32 1536
  %125 = getelementptr inbounds nuw i8, ptr %53, i32 1536
  %126 = getelementptr inbounds nuw i8, ptr %51, i32 1536
  %127 = load <32 x i32>, ptr %124, align 4, !tbaa !6
  %128 = getelementptr inbounds nuw i8, ptr %52, i32 1664
  %129 = load <32 x i32>, ptr %128, align 4, !tbaa !6
  %130 = load <32 x i32>, ptr %125, align 4, !tbaa !6
  %131 = getelementptr inbounds nuw i8, ptr %53, i32 1664
  %132 = load <32 x i32>, ptr %131, align 4, !tbaa !6
  %133 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %127, <32 x i32> %130)
  store <32 x i32> %133, ptr %126, align 4, !tbaa !6
  %134 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %129, <32 x i32> %132)
  %135 = getelementptr inbounds nuw i8, ptr %51, i32 1664
  store <32 x i32> %134, ptr %135, align 4, !tbaa !6
  %136 = getelementptr inbounds nuw i8, ptr %52, i32 1792
  %137 = getelementptr inbounds nuw i8, ptr %53, i32 1792
  %138 = getelementptr inbounds nuw i8, ptr %51, i32 1792
  %139 = load <32 x i32>, ptr %136, align 4, !tbaa !6
  %140 = getelementptr inbounds nuw i8, ptr %52, i32 1920
  %141 = load <32 x i32>, ptr %140, align 4, !tbaa !6
  %142 = load <32 x i32>, ptr %137, align 4, !tbaa !6
  %143 = getelementptr inbounds nuw i8, ptr %53, i32 1920
  %144 = load <32 x i32>, ptr %143, align 4, !tbaa !6
  %145 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %139, <32 x i32> %142)
  store <32 x i32> %145, ptr %138, align 4, !tbaa !6
  %146 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %141, <32 x i32> %144)
  %147 = getelementptr inbounds nuw i8, ptr %51, i32 1920
  store <32 x i32> %146, ptr %147, align 4, !tbaa !6
  %148 = add i32 %54, -2048
  %149 = getelementptr inbounds nuw i8, ptr %52, i32 2048
  %150 = getelementptr inbounds nuw i8, ptr %53, i32 2048
  %151 = getelementptr inbounds nuw i8, ptr %51, i32 2048
  %152 = icmp ugt i32 %148, 255
  br i1 %152, label %50, label %44, !llvm.loop !9

153:
  %154 = load <32 x i32>, ptr %47, align 4, !tbaa !6
  %155 = load <32 x i32>, ptr %46, align 4, !tbaa !6
  %156 = tail call <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32> %154, <32 x i32> %155)
  store <32 x i32> %156, ptr %48, align 4, !tbaa !6
  br label %157

157:
  ret void
}

declare <32 x i32> @llvm.hexagon.V6.vaddubsat.128B(<32 x i32>, <32 x i32>) #1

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
