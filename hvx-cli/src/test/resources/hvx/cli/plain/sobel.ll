; bytes: out=3*stride+n//4 a=5*stride+n//4 b=0
; Sobel magnitude min(|gx|+|gy|, 255) of 4 rows of n/4 pixels; the first and last column are skipped.
source_filename = "plain/sobel.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 4
  %7 = icmp sgt i32 %3, 11
  %8 = tail call i32 @llvm.smax.i32(i32 %6, i32 3)
  %9 = add nsw i32 %8, -2
  %10 = icmp slt i32 %3, 520
  %11 = and i32 %9, -128
  %12 = or disjoint i32 %11, 1
  %13 = icmp eq i32 %9, %11
  br label %15

14:
  ret void

15:
  %16 = phi i32 [ 0, %5 ], [ %95, %94 ]
  %17 = mul nsw i32 %16, %4
  %18 = getelementptr inbounds i8, ptr %1, i32 %17
  %19 = getelementptr inbounds i8, ptr %18, i32 %4
  %20 = getelementptr inbounds i8, ptr %19, i32 %4
  br i1 %7, label %21, label %94

21:
  %22 = getelementptr i8, ptr %0, i32 %17
  %23 = load i8, ptr %18, align 1, !tbaa !6
  %24 = load i8, ptr %20, align 1, !tbaa !6
  %25 = getelementptr inbounds nuw i8, ptr %20, i32 1
  %26 = load i8, ptr %25, align 1, !tbaa !6
  %27 = getelementptr inbounds nuw i8, ptr %18, i32 1
  %28 = load i8, ptr %27, align 1, !tbaa !6
  br i1 %10, label %88, label %29

29:
  %30 = insertelement <128 x i8> poison, i8 %28, i64 127
  %31 = insertelement <128 x i8> poison, i8 %26, i64 127
  %32 = insertelement <128 x i8> poison, i8 %24, i64 127
  %33 = insertelement <128 x i8> poison, i8 %23, i64 127
  br label %34

34:
  %35 = phi i32 [ 0, %29 ], [ %81, %34 ]
  %36 = phi <128 x i8> [ %30, %29 ], [ %43, %34 ]
  %37 = phi <128 x i8> [ %31, %29 ], [ %51, %34 ]
  %38 = phi <128 x i8> [ %32, %29 ], [ %52, %34 ]
  %39 = phi <128 x i8> [ %33, %29 ], [ %44, %34 ]
  %40 = or disjoint i32 %35, 1
  %41 = or disjoint i32 %35, 2
  %42 = getelementptr inbounds nuw i8, ptr %18, i32 %41
  %43 = load <128 x i8>, ptr %42, align 1, !tbaa !6
  %44 = shufflevector <128 x i8> %36, <128 x i8> %43, <128 x i32> <i32 127, i32 128, i32 129, i32 130, i32 131, i32 132, i32 133, i32 134, i32 135, i32 136, i32 137, i32 138, i32 139, i32 140, i32 141, i32 142, i32 143, i32 144, i32 145, i32 146, i32 147, i32 148, i32 149, i32 150, i32 151, i32 152, i32 153, i32 154, i32 155, i32 156, i32 157, i32 158, i32 159, i32 160, i32 161, i32 162, i32 163, i32 164, i32 165, i32 166, i32 167, i32 168, i32 169, i32 170, i32 171, i32 172, i32 173, i32 174, i32 175, i32 176, i32 177, i32 178, i32 179, i32 180, i32 181, i32 182, i32 183, i32 184, i32 185, i32 186, i32 187, i32 188, i32 189, i32 190, i32 191, i32 192, i32 193, i32 194, i32 195, i32 196, i32 197, i32 198, i32 199, i32 200, i32 201, i32 202, i32 203, i32 204, i32 205, i32 206, i32 207, i32 208, i32 209, i32 210, i32 211, i32 212, i32 213, i32 214, i32 215, i32 216, i32 217, i32 218, i32 219, i32 220, i32 221, i32 222, i32 223, i32 224, i32 225, i32 226, i32 227, i32 228, i32 229, i32 230, i32 231, i32 232, i32 233, i32 234, i32 235, i32 236, i32 237, i32 238, i32 239, i32 240, i32 241, i32 242, i32 243, i32 244, i32 245, i32 246, i32 247, i32 248, i32 249, i32 250, i32 251, i32 252, i32 253, i32 254>
  %45 = shufflevector <128 x i8> %39, <128 x i8> %44, <128 x i32> <i32 127, i32 128, i32 129, i32 130, i32 131, i32 132, i32 133, i32 134, i32 135, i32 136, i32 137, i32 138, i32 139, i32 140, i32 141, i32 142, i32 143, i32 144, i32 145, i32 146, i32 147, i32 148, i32 149, i32 150, i32 151, i32 152, i32 153, i32 154, i32 155, i32 156, i32 157, i32 158, i32 159, i32 160, i32 161, i32 162, i32 163, i32 164, i32 165, i32 166, i32 167, i32 168, i32 169, i32 170, i32 171, i32 172, i32 173, i32 174, i32 175, i32 176, i32 177, i32 178, i32 179, i32 180, i32 181, i32 182, i32 183, i32 184, i32 185, i32 186, i32 187, i32 188, i32 189, i32 190, i32 191, i32 192, i32 193, i32 194, i32 195, i32 196, i32 197, i32 198, i32 199, i32 200, i32 201, i32 202, i32 203, i32 204, i32 205, i32 206, i32 207, i32 208, i32 209, i32 210, i32 211, i32 212, i32 213, i32 214, i32 215, i32 216, i32 217, i32 218, i32 219, i32 220, i32 221, i32 222, i32 223, i32 224, i32 225, i32 226, i32 227, i32 228, i32 229, i32 230, i32 231, i32 232, i32 233, i32 234, i32 235, i32 236, i32 237, i32 238, i32 239, i32 240, i32 241, i32 242, i32 243, i32 244, i32 245, i32 246, i32 247, i32 248, i32 249, i32 250, i32 251, i32 252, i32 253, i32 254>
  %46 = zext <128 x i8> %43 to <128 x i32>
  %47 = getelementptr inbounds nuw i8, ptr %19, i32 %41
  %48 = load <128 x i8>, ptr %47, align 1, !tbaa !6
  %49 = zext <128 x i8> %48 to <128 x i32>
  %50 = getelementptr inbounds nuw i8, ptr %20, i32 %41
  %51 = load <128 x i8>, ptr %50, align 1, !tbaa !6
  %52 = shufflevector <128 x i8> %37, <128 x i8> %51, <128 x i32> <i32 127, i32 128, i32 129, i32 130, i32 131, i32 132, i32 133, i32 134, i32 135, i32 136, i32 137, i32 138, i32 139, i32 140, i32 141, i32 142, i32 143, i32 144, i32 145, i32 146, i32 147, i32 148, i32 149, i32 150, i32 151, i32 152, i32 153, i32 154, i32 155, i32 156, i32 157, i32 158, i32 159, i32 160, i32 161, i32 162, i32 163, i32 164, i32 165, i32 166, i32 167, i32 168, i32 169, i32 170, i32 171, i32 172, i32 173, i32 174, i32 175, i32 176, i32 177, i32 178, i32 179, i32 180, i32 181, i32 182, i32 183, i32 184, i32 185, i32 186, i32 187, i32 188, i32 189, i32 190, i32 191, i32 192, i32 193, i32 194, i32 195, i32 196, i32 197, i32 198, i32 199, i32 200, i32 201, i32 202, i32 203, i32 204, i32 205, i32 206, i32 207, i32 208, i32 209, i32 210, i32 211, i32 212, i32 213, i32 214, i32 215, i32 216, i32 217, i32 218, i32 219, i32 220, i32 221, i32 222, i32 223, i32 224, i32 225, i32 226, i32 227, i32 228, i32 229, i32 230, i32 231, i32 232, i32 233, i32 234, i32 235, i32 236, i32 237, i32 238, i32 239, i32 240, i32 241, i32 242, i32 243, i32 244, i32 245, i32 246, i32 247, i32 248, i32 249, i32 250, i32 251, i32 252, i32 253, i32 254>
  %53 = shufflevector <128 x i8> %38, <128 x i8> %52, <128 x i32> <i32 127, i32 128, i32 129, i32 130, i32 131, i32 132, i32 133, i32 134, i32 135, i32 136, i32 137, i32 138, i32 139, i32 140, i32 141, i32 142, i32 143, i32 144, i32 145, i32 146, i32 147, i32 148, i32 149, i32 150, i32 151, i32 152, i32 153, i32 154, i32 155, i32 156, i32 157, i32 158, i32 159, i32 160, i32 161, i32 162, i32 163, i32 164, i32 165, i32 166, i32 167, i32 168, i32 169, i32 170, i32 171, i32 172, i32 173, i32 174, i32 175, i32 176, i32 177, i32 178, i32 179, i32 180, i32 181, i32 182, i32 183, i32 184, i32 185, i32 186, i32 187, i32 188, i32 189, i32 190, i32 191, i32 192, i32 193, i32 194, i32 195, i32 196, i32 197, i32 198, i32 199, i32 200, i32 201, i32 202, i32 203, i32 204, i32 205, i32 206, i32 207, i32 208, i32 209, i32 210, i32 211, i32 212, i32 213, i32 214, i32 215, i32 216, i32 217, i32 218, i32 219, i32 220, i32 221, i32 222, i32 223, i32 224, i32 225, i32 226, i32 227, i32 228, i32 229, i32 230, i32 231, i32 232, i32 233, i32 234, i32 235, i32 236, i32 237, i32 238, i32 239, i32 240, i32 241, i32 242, i32 243, i32 244, i32 245, i32 246, i32 247, i32 248, i32 249, i32 250, i32 251, i32 252, i32 253, i32 254>
  %54 = zext <128 x i8> %51 to <128 x i32>
  %55 = zext <128 x i8> %45 to <128 x i32>
  %56 = getelementptr i8, ptr %19, i32 %40
  %57 = getelementptr i8, ptr %56, i32 -1
  %58 = load <128 x i8>, ptr %57, align 1, !tbaa !6
  %59 = zext <128 x i8> %58 to <128 x i32>
  %60 = zext <128 x i8> %53 to <128 x i32>
  %61 = sub nsw <128 x i32> %49, %59
  %62 = shl nsw <128 x i32> %61, splat (i32 1)
  %63 = add nuw nsw <128 x i32> %54, %46
  %64 = add nuw nsw <128 x i32> %55, %60
  %65 = sub nsw <128 x i32> %63, %64
  %66 = add nsw <128 x i32> %65, %62
  %67 = zext <128 x i8> %52 to <128 x i32>
  %68 = zext <128 x i8> %44 to <128 x i32>
  %69 = sub nsw <128 x i32> %67, %68
  %70 = shl nsw <128 x i32> %69, splat (i32 1)
  %71 = add nuw nsw <128 x i32> %46, %55
  %72 = sub nsw <128 x i32> %54, %71
  %73 = add nsw <128 x i32> %72, %60
  %74 = add nsw <128 x i32> %73, %70
  %75 = tail call <128 x i32> @llvm.abs.v128i32(<128 x i32> %66, i1 true)
  %76 = tail call <128 x i32> @llvm.abs.v128i32(<128 x i32> %74, i1 true)
  %77 = add nuw nsw <128 x i32> %76, %75
  %78 = tail call <128 x i32> @llvm.umin.v128i32(<128 x i32> %77, <128 x i32> splat (i32 255))
  %79 = trunc nuw <128 x i32> %78 to <128 x i8>
  %80 = getelementptr i8, ptr %22, i32 %40
  store <128 x i8> %79, ptr %80, align 1, !tbaa !6
  %81 = add nuw i32 %35, 128
  %82 = icmp eq i32 %81, %11
  br i1 %82, label %83, label %34, !llvm.loop !7

83:
  %84 = extractelement <128 x i8> %43, i64 127
  %85 = extractelement <128 x i8> %51, i64 127
  %86 = extractelement <128 x i8> %51, i64 126
  %87 = extractelement <128 x i8> %43, i64 126
  br i1 %13, label %94, label %88

88:
  %89 = phi i8 [ %28, %21 ], [ %84, %83 ]
  %90 = phi i8 [ %26, %21 ], [ %85, %83 ]
  %91 = phi i8 [ %24, %21 ], [ %86, %83 ]
  %92 = phi i8 [ %23, %21 ], [ %87, %83 ]
  %93 = phi i32 [ 1, %21 ], [ %12, %83 ]
  br label %97

94:
  %95 = add nuw nsw i32 %16, 1
  %96 = icmp eq i32 %95, 4
  br i1 %96, label %14, label %15, !llvm.loop !11

97:
  %98 = phi i8 [ %105, %97 ], [ %89, %88 ]
  %99 = phi i8 [ %111, %97 ], [ %90, %88 ]
  %100 = phi i8 [ %99, %97 ], [ %91, %88 ]
  %101 = phi i8 [ %98, %97 ], [ %92, %88 ]
  %102 = phi i32 [ %103, %97 ], [ %93, %88 ]
  %103 = add nuw nsw i32 %102, 1
  %104 = getelementptr inbounds nuw i8, ptr %18, i32 %103
  %105 = load i8, ptr %104, align 1, !tbaa !6
  %106 = zext i8 %105 to i32
  %107 = getelementptr inbounds nuw i8, ptr %19, i32 %103
  %108 = load i8, ptr %107, align 1, !tbaa !6
  %109 = zext i8 %108 to i32
  %110 = getelementptr inbounds nuw i8, ptr %20, i32 %103
  %111 = load i8, ptr %110, align 1, !tbaa !6
  %112 = zext i8 %111 to i32
  %113 = zext i8 %101 to i32
  %114 = getelementptr i8, ptr %19, i32 %102
  %115 = getelementptr i8, ptr %114, i32 -1
  %116 = load i8, ptr %115, align 1, !tbaa !6
  %117 = zext i8 %116 to i32
  %118 = zext i8 %100 to i32
  %119 = sub nsw i32 %109, %117
  %120 = shl nsw i32 %119, 1
  %121 = add nuw nsw i32 %112, %106
  %122 = add nuw nsw i32 %113, %118
  %123 = sub nsw i32 %121, %122
  %124 = add nsw i32 %123, %120
  %125 = zext i8 %99 to i32
  %126 = zext i8 %98 to i32
  %127 = sub nsw i32 %125, %126
  %128 = shl nsw i32 %127, 1
  %129 = add nuw nsw i32 %106, %113
  %130 = sub nsw i32 %112, %129
  %131 = add nsw i32 %130, %118
  %132 = add nsw i32 %131, %128
  %133 = tail call range(i32 0, 1021) i32 @llvm.abs.i32(i32 range(i32 -1020, 1021) %124, i1 true)
  %134 = tail call range(i32 0, 1021) i32 @llvm.abs.i32(i32 range(i32 -1020, 1021) %132, i1 true)
  %135 = add nuw nsw i32 %134, %133
  %136 = tail call i32 @llvm.umin.i32(i32 %135, i32 255)
  %137 = trunc nuw i32 %136 to i8
  %138 = getelementptr i8, ptr %22, i32 %102
  store i8 %137, ptr %138, align 1, !tbaa !6
  %139 = icmp eq i32 %102, %9
  br i1 %139, label %94, label %97, !llvm.loop !12
}

declare i32 @llvm.abs.i32(i32, i1 immarg) #1

declare i32 @llvm.umin.i32(i32, i32) #2

declare i32 @llvm.smax.i32(i32, i32) #2

declare <128 x i32> @llvm.abs.v128i32(<128 x i32>, i1 immarg) #1

declare <128 x i32> @llvm.umin.v128i32(<128 x i32>, <128 x i32>) #2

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
!11 = distinct !{!11, !8}
!12 = distinct !{!12, !8, !10, !9}
