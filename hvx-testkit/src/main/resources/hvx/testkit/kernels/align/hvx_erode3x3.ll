; bytes: out=n//128*128 a=2*stride+n//128*128+2 b=0
; Nine loads from three rows.
source_filename = "align/hvx_erode3x3.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp slt i32 %3, 128
  br i1 %6, label %58, label %7

7:
  %8 = getelementptr inbounds i8, ptr %1, i32 %4
  %9 = shl nsw i32 %4, 1
  %10 = getelementptr inbounds i8, ptr %1, i32 %9
  %11 = add nsw i32 %3, -128
  %12 = lshr i32 %11, 7
  %13 = add nuw nsw i32 %12, 1
  %14 = and i32 %13, 3
  %15 = icmp ult i32 %11, 384
  br i1 %15, label %20, label %16

16:
  %17 = and i32 %13, 67108860
  br label %59

18:
  %19 = icmp eq i32 %14, 0
  br i1 %19, label %58, label %20

20:
  %21 = phi i32 [ 128, %7 ], [ %174, %18 ]
  %22 = phi i32 [ 0, %7 ], [ %146, %18 ]
  %23 = icmp ne i32 %14, 0
  tail call void @llvm.assume(i1 %23)
  br label %24

24:
  %25 = phi i32 [ %21, %20 ], [ %55, %24 ]
  %26 = phi i32 [ %22, %20 ], [ %25, %24 ]
  %27 = phi i32 [ 0, %20 ], [ %56, %24 ]
  %28 = getelementptr inbounds nuw i8, ptr %1, i32 %26
  %29 = load <32 x i32>, ptr %28, align 4, !tbaa !6
  %30 = getelementptr inbounds nuw i8, ptr %28, i32 1
  %31 = load <32 x i32>, ptr %30, align 4, !tbaa !6
  %32 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %29, <32 x i32> %31)
  %33 = getelementptr inbounds nuw i8, ptr %28, i32 2
  %34 = load <32 x i32>, ptr %33, align 4, !tbaa !6
  %35 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %32, <32 x i32> %34)
  %36 = getelementptr inbounds nuw i8, ptr %8, i32 %26
  %37 = load <32 x i32>, ptr %36, align 4, !tbaa !6
  %38 = getelementptr inbounds nuw i8, ptr %36, i32 1
  %39 = load <32 x i32>, ptr %38, align 4, !tbaa !6
  %40 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %37, <32 x i32> %39)
  %41 = getelementptr inbounds nuw i8, ptr %36, i32 2
  %42 = load <32 x i32>, ptr %41, align 4, !tbaa !6
  %43 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %40, <32 x i32> %42)
  %44 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %35, <32 x i32> %43)
  %45 = getelementptr inbounds nuw i8, ptr %10, i32 %26
  %46 = load <32 x i32>, ptr %45, align 4, !tbaa !6
  %47 = getelementptr inbounds nuw i8, ptr %45, i32 1
  %48 = load <32 x i32>, ptr %47, align 4, !tbaa !6
  %49 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %46, <32 x i32> %48)
  %50 = getelementptr inbounds nuw i8, ptr %45, i32 2
  %51 = load <32 x i32>, ptr %50, align 4, !tbaa !6
  %52 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %49, <32 x i32> %51)
  %53 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %44, <32 x i32> %52)
  %54 = getelementptr inbounds nuw i8, ptr %0, i32 %26
  store <32 x i32> %53, ptr %54, align 4, !tbaa !6
  %55 = add nuw nsw i32 %25, 128
  %56 = add i32 %27, 1
  %57 = icmp eq i32 %56, %14
  br i1 %57, label %58, label %24, !llvm.loop !7

58:
  ret void

59:
  %60 = phi i32 [ 128, %16 ], [ %174, %59 ]
  %61 = phi i32 [ 0, %16 ], [ %146, %59 ]
  %62 = phi i32 [ 0, %16 ], [ %175, %59 ]
  %63 = getelementptr inbounds nuw i8, ptr %1, i32 %61
  %64 = load <32 x i32>, ptr %63, align 4, !tbaa !6
  %65 = getelementptr inbounds nuw i8, ptr %63, i32 1
  %66 = load <32 x i32>, ptr %65, align 4, !tbaa !6
  %67 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %64, <32 x i32> %66)
  %68 = getelementptr inbounds nuw i8, ptr %63, i32 2
  %69 = load <32 x i32>, ptr %68, align 4, !tbaa !6
  %70 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %67, <32 x i32> %69)
  %71 = getelementptr inbounds nuw i8, ptr %8, i32 %61
  %72 = load <32 x i32>, ptr %71, align 4, !tbaa !6
  %73 = getelementptr inbounds nuw i8, ptr %71, i32 1
  %74 = load <32 x i32>, ptr %73, align 4, !tbaa !6
  %75 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %72, <32 x i32> %74)
  %76 = getelementptr inbounds nuw i8, ptr %71, i32 2
  %77 = load <32 x i32>, ptr %76, align 4, !tbaa !6
  %78 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %75, <32 x i32> %77)
  %79 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %70, <32 x i32> %78)
  %80 = getelementptr inbounds nuw i8, ptr %10, i32 %61
  %81 = load <32 x i32>, ptr %80, align 4, !tbaa !6
  %82 = getelementptr inbounds nuw i8, ptr %80, i32 1
  %83 = load <32 x i32>, ptr %82, align 4, !tbaa !6
  %84 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %81, <32 x i32> %83)
  %85 = getelementptr inbounds nuw i8, ptr %80, i32 2
  %86 = load <32 x i32>, ptr %85, align 4, !tbaa !6
  %87 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %84, <32 x i32> %86)
  %88 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %79, <32 x i32> %87)
  %89 = getelementptr inbounds nuw i8, ptr %0, i32 %61
  store <32 x i32> %88, ptr %89, align 4, !tbaa !6
  %90 = add nuw nsw i32 %60, 128
  %91 = getelementptr inbounds nuw i8, ptr %1, i32 %60
  %92 = load <32 x i32>, ptr %91, align 4, !tbaa !6
  %93 = getelementptr inbounds nuw i8, ptr %91, i32 1
  %94 = load <32 x i32>, ptr %93, align 4, !tbaa !6
  %95 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %92, <32 x i32> %94)
  %96 = getelementptr inbounds nuw i8, ptr %91, i32 2
  %97 = load <32 x i32>, ptr %96, align 4, !tbaa !6
  %98 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %95, <32 x i32> %97)
  %99 = getelementptr inbounds nuw i8, ptr %8, i32 %60
  %100 = load <32 x i32>, ptr %99, align 4, !tbaa !6
  %101 = getelementptr inbounds nuw i8, ptr %99, i32 1
  %102 = load <32 x i32>, ptr %101, align 4, !tbaa !6
  %103 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %100, <32 x i32> %102)
  %104 = getelementptr inbounds nuw i8, ptr %99, i32 2
  %105 = load <32 x i32>, ptr %104, align 4, !tbaa !6
  %106 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %103, <32 x i32> %105)
  %107 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %98, <32 x i32> %106)
  %108 = getelementptr inbounds nuw i8, ptr %10, i32 %60
  %109 = load <32 x i32>, ptr %108, align 4, !tbaa !6
  %110 = getelementptr inbounds nuw i8, ptr %108, i32 1
  %111 = load <32 x i32>, ptr %110, align 4, !tbaa !6
  %112 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %109, <32 x i32> %111)
  %113 = getelementptr inbounds nuw i8, ptr %108, i32 2
  %114 = load <32 x i32>, ptr %113, align 4, !tbaa !6
  %115 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %112, <32 x i32> %114)
  %116 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %107, <32 x i32> %115)
  %117 = getelementptr inbounds nuw i8, ptr %0, i32 %60
  store <32 x i32> %116, ptr %117, align 4, !tbaa !6
  %118 = add nuw nsw i32 %60, 256
  %119 = getelementptr inbounds nuw i8, ptr %1, i32 %90
  %120 = load <32 x i32>, ptr %119, align 4, !tbaa !6
  %121 = getelementptr inbounds nuw i8, ptr %119, i32 1
  %122 = load <32 x i32>, ptr %121, align 4, !tbaa !6
  %123 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %120, <32 x i32> %122)
  %124 = getelementptr inbounds nuw i8, ptr %119, i32 2
  %125 = load <32 x i32>, ptr %124, align 4, !tbaa !6
  %126 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %123, <32 x i32> %125)
  %127 = getelementptr inbounds nuw i8, ptr %8, i32 %90
  %128 = load <32 x i32>, ptr %127, align 4, !tbaa !6
  %129 = getelementptr inbounds nuw i8, ptr %127, i32 1
  %130 = load <32 x i32>, ptr %129, align 4, !tbaa !6
  %131 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %128, <32 x i32> %130)
  %132 = getelementptr inbounds nuw i8, ptr %127, i32 2
  %133 = load <32 x i32>, ptr %132, align 4, !tbaa !6
  %134 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %131, <32 x i32> %133)
  %135 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %126, <32 x i32> %134)
  %136 = getelementptr inbounds nuw i8, ptr %10, i32 %90
  %137 = load <32 x i32>, ptr %136, align 4, !tbaa !6
  %138 = getelementptr inbounds nuw i8, ptr %136, i32 1
  %139 = load <32 x i32>, ptr %138, align 4, !tbaa !6
  %140 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %137, <32 x i32> %139)
  %141 = getelementptr inbounds nuw i8, ptr %136, i32 2
  %142 = load <32 x i32>, ptr %141, align 4, !tbaa !6
  %143 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %140, <32 x i32> %142)
  %144 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %135, <32 x i32> %143)
  %145 = getelementptr inbounds nuw i8, ptr %0, i32 %90
  store <32 x i32> %144, ptr %145, align 4, !tbaa !6
  %146 = add nuw nsw i32 %60, 384
  %147 = getelementptr inbounds nuw i8, ptr %1, i32 %118
  %148 = load <32 x i32>, ptr %147, align 4, !tbaa !6
  %149 = getelementptr inbounds nuw i8, ptr %147, i32 1
  %150 = load <32 x i32>, ptr %149, align 4, !tbaa !6
  %151 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %148, <32 x i32> %150)
  %152 = getelementptr inbounds nuw i8, ptr %147, i32 2
  %153 = load <32 x i32>, ptr %152, align 4, !tbaa !6
  %154 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %151, <32 x i32> %153)
  %155 = getelementptr inbounds nuw i8, ptr %8, i32 %118
  %156 = load <32 x i32>, ptr %155, align 4, !tbaa !6
  %157 = getelementptr inbounds nuw i8, ptr %155, i32 1
  %158 = load <32 x i32>, ptr %157, align 4, !tbaa !6
  %159 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %156, <32 x i32> %158)
  %160 = getelementptr inbounds nuw i8, ptr %155, i32 2
  %161 = load <32 x i32>, ptr %160, align 4, !tbaa !6
  %162 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %159, <32 x i32> %161)
  %163 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %154, <32 x i32> %162)
  %164 = getelementptr inbounds nuw i8, ptr %10, i32 %118
  %165 = load <32 x i32>, ptr %164, align 4, !tbaa !6
  %166 = getelementptr inbounds nuw i8, ptr %164, i32 1
  %167 = load <32 x i32>, ptr %166, align 4, !tbaa !6
  %168 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %165, <32 x i32> %167)
  %169 = getelementptr inbounds nuw i8, ptr %164, i32 2
  %170 = load <32 x i32>, ptr %169, align 4, !tbaa !6
  %171 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %168, <32 x i32> %170)
  %172 = tail call <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32> %163, <32 x i32> %171)
  %173 = getelementptr inbounds nuw i8, ptr %0, i32 %118
  store <32 x i32> %172, ptr %173, align 4, !tbaa !6
  %174 = add nuw nsw i32 %60, 512
  %175 = add i32 %62, 4
  %176 = icmp eq i32 %175, %17
  br i1 %176, label %18, label %59, !llvm.loop !9
}

declare <32 x i32> @llvm.hexagon.V6.vminub.128B(<32 x i32>, <32 x i32>) #1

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
